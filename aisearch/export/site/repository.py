"""The course's public repository: how Binder, Colab and pip reach it."""

import posixpath
import re
from collections.abc import Collection
from copy import deepcopy
from urllib.parse import quote, unquote

import nbformat

from aisearch.export.site.packages import kernel_requirements

ADDRESS = re.compile(r"https://(?:www\.)?([\w.-]+(?::\d+)?)/([\w.~/-]+?)(?:\.git)?/?", re.ASCII)
COLAB_BRANCH = "colab"
# Without --no-deps, JupyterLab would come too, and might replace the server that Colab runs on.
INSTALL = """\
# Run this first: it installs the course, unless it is here already.
from importlib.util import find_spec

if not find_spec("aisearch"):
    %pip install -q {needs}
    %pip install -q --no-deps "aisearch @ git+{address}\""""


class Repository:
    """Each link takes a notebook's path within the course."""

    def __init__(self, address: str) -> None:
        match = ADDRESS.fullmatch(address.strip())
        self.host, self.path = (match[1].lower(), match[2]) if match else ("", "")
        self.is_on_github = self.host == "github.com"
        if not match or "/-/" in self.path or (self.is_on_github and self.path.count("/") != 1):
            raise ValueError(
                "Give the address of the repository's front page, with no password or branch, "
                "such as https://github.com/OWNER/NAME."
            )
        self.address = match[0].rstrip("/")

    def binder(self, notebook: str) -> str:
        if self.is_on_github:
            spec = f"gh/{self.path}"
        elif self.host == "gitlab.com":
            spec = f"gl/{quote(self.path, safe='')}"
        else:
            spec = f"git/{quote(self.address, safe='')}"
        opened = quote(f"lab/tree/notebooks/{notebook}")
        return f"https://mybinder.org/v2/{spec}/HEAD?urlpath={opened}"

    def colab(self, notebook: str) -> str:
        file = f"{self.path}/blob/{COLAB_BRANCH}/{quote(notebook)}"
        return f"https://colab.research.google.com/github/{file}"

    def colab_copy(
        self, source: str, notebook: nbformat.NotebookNode, others: Collection[str]
    ) -> bytes:
        """Colab opens one file alone, so this installs the course, and links to other copies."""

        def link(match: re.Match[str]) -> str:
            target = linked_from(source, match[1])
            return f"]({self.colab(target)})" if target in others else match[0]

        copy = deepcopy(notebook)
        for cell in copy.cells:
            if cell.cell_type == "markdown":
                cell.source = re.sub(r"\]\(([^()#]+\.ipynb)(?:#[^()]*)?\)", link, cell.source)
        needs = " ".join(f'"{each.name}{each.specifier}"' for each in kernel_requirements())
        code = INSTALL.format(needs=needs, address=self.address)
        copy.cells.insert(0, nbformat.v4.new_code_cell(code, id="install"))
        if copy.nbformat_minor < 5:
            del copy.cells[0]["id"]
        return nbformat.writes(copy).encode()


def linked_from(notebook: str, link: str) -> str:
    """The path within the course of the file to which a notebook's relative link leads."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(notebook), unquote(link)))
