"""Putting a site in a folder that may hold other files, and an earlier site."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from aisearch.export.files import write

RECORD = ".aisearch-site.json"  # each file that a build wrote, with the digests it may have


def require_free(folder: Path, names: Iterable[str]) -> None:
    """Refuse if writing these files would replace anything but a file as a build left it."""
    record = _record(folder)
    for name in names:
        path = folder / name
        if blocker := next((p for p in path.parents if p.exists() and not p.is_dir()), None):
            raise ValueError(f"{blocker} is a file. Move it, or name another folder for the site.")
        if (path.exists() or path.is_symlink()) and not _is_ours(path, record.get(name, [])):
            raise ValueError(
                f"{path} is your own file, or has been edited, and the site would replace it. "
                "Move it, or name another folder."
            )


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files, and remove those of the earlier site that this one lacks."""
    require_free(folder, files)
    old, new = _record(folder), {name: [_digest(data)] for name, data in files.items()}
    # Both versions are on record meanwhile, so that the next build can finish an interrupted one.
    both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
    for name, data in {RECORD: json.dumps(both).encode(), **files}.items():
        write(folder / name, data)
    for name in old.keys() - new.keys():
        path = folder / name
        if path.resolve().is_relative_to(folder.resolve()) and _is_ours(path, old[name]):
            path.unlink()
    write(folder / RECORD, json.dumps(new, indent=1).encode())


def _record(folder: Path) -> dict[str, list[str]]:
    path = folder / RECORD
    try:
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}
    except (ValueError, TypeError):
        raise ValueError(f"{path} is damaged. Name another folder for the site.") from None


def _is_ours(path: Path, digests: list[str]) -> bool:
    return path.is_file() and not path.is_symlink() and _digest(path.read_bytes()) in digests


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
