"""The course as a static site. nbclient runs each notebook, and nbconvert writes its page."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from aisearch.export.site import folder, lite
from aisearch.export.site.packages import wheel
from aisearch.export.site.pages import Site, SitePage, contents, render
from aisearch.export.site.repository import Repository

QUESTION = "ai.exercise("
PATIENCE = 600  # seconds for one cell
FIRST_CELL = f"__import__('importlib').import_module('{__name__}.displays').install()"


def build(
    course: Path,
    target: Path,
    repository: str | None = None,
    say: Callable[[str], None] = print,
    *,
    with_lite: bool = False,
    with_colab: bool = False,
) -> None:
    """Write the site of the notebooks in `course`. Nothing in `target` changes until all is run."""
    public = None if repository is None else Repository(repository)
    if with_colab and not (public and public.is_on_github):
        raise ValueError("Colab reads from GitHub. Add --repository https://github.com/OWNER/NAME.")
    if target.resolve().is_relative_to(course.resolve()):
        raise ValueError(f"{target} is among the notebooks. Name a folder outside {course}.")
    pages = contents(course)
    sources = [page.source for page in pages]
    folder.require_free(target, [*sources, *(page.address for page in pages)])
    files = {source: (course / source).read_bytes() for source in sources}
    if with_lite:
        say("JupyterLite")
        files |= {f"lite/{name}": data for name, data in lite.build(course).items()}
    if public and with_colab:
        files |= {f"colab/{p.source}": public.colab_copy(*p, sources) for p in pages}
    download = ""
    if not public:  # the site is then the only place to get the course
        download, files[download] = wheel("aisearch", course)
    folder.require_free(target, files)
    site = Site(pages, public, with_lite, with_colab, download)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:  # notebooks may write files
        copy = Path(shutil.copytree(course, Path(scratch, "course")))
        for number, page in enumerate(pages, start=1):
            say(f"[{number}/{len(pages)}] {page.source}")
            _run(page, copy)
            files[page.address] = render(page, site, copy, say).encode(errors="replace")
    folder.publish(target, files)


def _run(page: SitePage, course: Path) -> None:
    """Fill the page's notebook with fresh outputs, in which a web page stands for each widget."""
    cells = [cell for cell in page.notebook.cells if cell.cell_type == "code"]
    if page.is_homework:  # only the questions, for the sample student, and the setting up for them
        first_answer = next((n for n, c in enumerate(cells) if "NotImplemented" in c.source), 0)
        cells = cells[:first_answer] + [c for c in cells[first_answer:] if QUESTION in c.source]
    if not cells:
        return
    to_run = nbformat.v4.new_notebook(metadata=page.notebook.metadata)
    to_run.cells = [nbformat.v4.new_code_cell(FIRST_CELL), *cells]
    client = NotebookClient(to_run, timeout=PATIENCE, store_widget_state=False)
    # With no folders of kernels to look in, the kernel is this very Python, which has the package.
    client.km = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if os.name == "posix":  # a socket in our private folder, where TCP would be open to other users
        client.km.transport, client.km.ip = "ipc", str(course.with_name("kernel"))
    client.on_cell_executed = lambda cell, **_: _require_no_error(page, cell)
    place = (course / page.source).parent
    try:
        client.execute(cwd=str(place), env=os.environ | {"AISEARCH_PROGRESS": "0"})
    except (CellTimeoutError, DeadKernelError) as error:
        raise ValueError(f"{page.source} did not finish: {str(error).splitlines()[0]}") from None
    except AssertionError as error:  # on Ctrl-C, nbclient tries to stop the kernel twice
        if client.km is None:
            raise KeyboardInterrupt from error
        raise


def _require_no_error(page: SitePage, cell: nbformat.NotebookNode) -> None:
    """An error while a result is displayed does not fail its cell, so look at the outputs."""
    is_meant_to_fail = "raises-exception" in cell.metadata.get("tags", [])
    for output in cell.outputs:
        if output.output_type == "error" and not is_meant_to_fail:
            start = cell.source.strip().partition("\n")[0]
            raise ValueError(
                f"{page.source} fails in the cell that starts {start!r}, so no page was written. "
                f"{output.ename}: {output.evalue}"
            )
