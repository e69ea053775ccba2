"""The course in JupyterLite: JupyterLab and Python in the reader's browser, with no server."""

import json
import subprocess
import sys
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_core.paths import jupyter_path

from aisearch.export.files import files_in
from aisearch.export.site.packages import kernel_requirements, wheel

KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager"]
# These come from Pyodide's own distribution. The first all load at once, beside our wheels.
AT_START = ["micropip", "ipython", "jedi", "numpy", "pygments"]
ON_FIRST_IMPORT = ["matplotlib", "pillow"]  # see support/pyodide.py
SETTINGS = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5}}  # seconds


def build(course: Path) -> dict[str, bytes]:
    """The files of a JupyterLite site that holds the course, by their paths."""
    extensions, wheels = [_extension(name) for name in EXTENSIONS], _wheels()
    # The kernel's worker resolves these, from its own folder.
    up = "../" * len(f"extensions/{KERNEL}/static".split("/"))
    kernel = {
        "loadPyodideOptions": {"packages": [*AT_START, *(f"{up}wheels/{name}" for name in wheels)]}
    }
    page = {
        "appName": "aisearch",
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": SETTINGS,
    }
    options = {
        "apps": ["lab"],
        "contents": [str(course.resolve())],
        "federated_extensions": extensions,
        "ignore_sys_prefix": True,  # or every extension installed here would be shipped
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name, content in {
            "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
            "jupyter_lite_config.json": {"LiteBuildConfig": options},
        }.items():
            Path(scratch, name).write_text(json.dumps(content), encoding="utf-8")
        command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir=out"]
        done = subprocess.run(command, cwd=scratch, capture_output=True)
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace")
            raise ValueError(f"JupyterLite could not be built. It ended with: {said[-600:]}")
        files = dict(files_in(Path(scratch, "out")))
    return files | {f"wheels/{name}": data for name, data in wheels.items()}


def _wheels() -> dict[str, bytes]:
    """The package and the pure Python that it needs, in the versions that built the site."""
    names = {each.name for each in kernel_requirements()} - {*AT_START, *ON_FIRST_IMPORT}
    wheels = []
    for name in sorted({"aisearch", "comm", "et-xmlfile", *names}):  # two that those need in turn
        with suppress(metadata.PackageNotFoundError):  # chess is optional
            wheels.append(wheel(name))
    return dict(wheels)


def _extension(name: str) -> str:
    for folder in jupyter_path("labextensions"):
        if Path(folder, name).is_dir():
            return str(Path(folder, name))
    raise ImportError('--lite needs JupyterLite. In the repository, run: pip install ".[lite]"')
