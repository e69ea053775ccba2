"""`aisearch lab`: put the course in a folder, and open it in JupyterLab."""

import argparse
from pathlib import Path
from typing import Any

from aisearch.export.files import files_in, write

FIRST = "00_start_here.ipynb"
FOLDER = "aisearch-course"


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "lab",
        help="open the course in JupyterLab",
        description="Copy the course to a folder and open it. A file that is there already is "
        "never overwritten. Other options, written --name=value, go to JupyterLab.",
        allow_abbrev=False,
    )
    where = f"default: notebooks/ in a checkout, else ./{FOLDER}"
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=where)
    parser.add_argument("--port", type=int, help="the port to listen on")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.set_defaults(run=run, others=[])


def run(options: argparse.Namespace) -> None:
    folder = options.folder
    if folder is None and Path("pyproject.toml").is_file() and Path("notebooks", FIRST).is_file():
        folder = Path("notebooks")
    else:
        folder = (folder or Path(FOLDER)).expanduser()
        if kept := copy_course(folder):
            print(f"Kept your own version of {', '.join(kept)}. Rename one to get a fresh copy.")
    print(f"The course is in {folder.resolve()}", flush=True)
    if not options.copy_only:
        from jupyterlab.labapp import LabApp

        flags = [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{FIRST}",
        ]
        flags += [] if options.port is None else [f"--port={options.port}"]
        LabApp.launch_instance([*flags, *options.others])


def course() -> Path:
    """The notebooks: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent.parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def copy_course(folder: Path) -> list[str]:
    """Copy the files that `folder` lacks, and list those that it has in another version."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for the course.")
    kept = []
    for name, data in files_in(course()):
        target = folder / name
        if not target.exists():
            write(target, data)
        elif target.read_bytes() != data:
            kept.append(name)
    return kept
