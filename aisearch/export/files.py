"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error."""
    target = Path(os.path.realpath(Path(path).expanduser()))  # a link still leads to the file
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {str(Path(path).parent)!r}. Make it first.")
    if target.exists() and not target.is_file():
        raise IsADirectoryError(f"{str(path)!r} is not a file. Choose another name.")
    draft = target.with_name(f".aisearch-{secrets.token_hex(6)}.part")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except PermissionError:
        raise PermissionError(
            f"{str(path)!r} cannot be written. Close it in other programs, or save elsewhere."
        ) from None
    finally:
        if draft.exists():
            draft.unlink()


def write(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, and make its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(data)


def files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    """Each file's path within the folder, and its bytes. Hidden files and caches are left out."""
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(p.startswith(".") or p == "__pycache__" for p in parts):
            yield "/".join(parts), path.read_bytes()
