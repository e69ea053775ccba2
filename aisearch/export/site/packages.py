"""What the course needs in somebody else's kernel, and wheels made from what is installed here."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib import metadata
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.requirements import Requirement

from aisearch.export.files import files_in

PACKAGE = Path(__file__).parents[2]
ONLY_HERE = ("RECORD", "INSTALLER", "REQUESTED", "direct_url.json")  # of this one installation


def kernel_requirements() -> list[Requirement]:
    """Our requirements, with chess. Those that serve or convert notebooks are marked."""
    place = {"sys_platform": "emscripten", "extra": "chess"}
    found = map(Requirement, metadata.requires("aisearch") or ())
    return [each for each in found if not each.marker or each.marker.evaluate(place)]


def wheel(name: str, course: Path | None = None) -> tuple[str, bytes]:
    """The file name and the bytes of a pure Python package, without its tests."""
    installed = metadata.distribution(name)
    stem = f"{name.replace('-', '_')}-{installed.version}"
    files = {
        str(path): path.read_binary()
        for path in installed.files or ()
        if not {"..", "tests", "__pycache__", *ONLY_HERE} & set(path.parts)
        and (name != "aisearch" or path.parts[0].endswith(".dist-info"))
    }
    if name == "aisearch":  # whose files are not on record if it is installed in place
        files |= {f"aisearch/{n}": d for n, d in files_in(PACKAGE) if not n.startswith("notebooks")}
        files |= {f"aisearch/notebooks/{n}": d for n, d in (files_in(course) if course else ())}
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{path},sha256={_digest(data)},{len(data)}\n" for path, data in files.items()]
    files[record] = f"{''.join(lines)}{record},,\n".encode()
    with ZipFile(packed := BytesIO(), "w") as archive:
        for path, data in files.items():
            archive.writestr(ZipInfo(path), data, ZIP_DEFLATED, 9)  # undated, so that builds agree
    return f"{stem}-py3-none-any.whl", packed.getvalue()


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
