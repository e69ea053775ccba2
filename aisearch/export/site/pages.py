"""Which notebooks become pages, in what order, and the page of each."""

import posixpath
import re
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

import nbformat
from jinja2 import pass_context
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter  # type: ignore[import-untyped, unused-ignore]

from aisearch.export.site.repository import Repository, linked_from
from aisearch.view.drawing.viewer import asset

FIRST, LAST = "00_start_here.ipynb", ("glossary.ipynb", "teaching.ipynb")
LIVE_ONLY = re.compile(r'<span class="live">.*?</span>', re.DOTALL)  # words for a kernel's controls
WIDE = re.compile(r'<table>.*?</table>|<math [^>]*"block".*?</math>', re.DOTALL)  # scrolls in a box
CHAPTERS = {
    "1_uninformed": "1. Uninformed search",
    "2_informed": "2. Informed search",
    "3_online": "3. Online search",
    "4_adversarial": "4. Adversarial search",
    "5_and_or": "5. AND/OR search",
}


class SitePage(NamedTuple):
    source: str  # the notebook's path within the course
    notebook: nbformat.NotebookNode

    @property
    def address(self) -> str:
        return "index.html" if self.source == FIRST else self.source.removesuffix("ipynb") + "html"

    @property
    def title(self) -> str:
        prose = "\n".join(c.source for c in self.notebook.cells if c.cell_type == "markdown")
        heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
        return re.sub(r"\\(\W)", r"\1", heading[1]) if heading else Path(self.source).stem

    @property
    def chapter(self) -> str:
        folder = posixpath.dirname(self.source)
        return CHAPTERS.get(folder, folder.replace("_", " "))

    @property
    def is_homework(self) -> bool:
        return posixpath.basename(self.source) == "homework.ipynb"

    def link(self, address: str) -> str:
        """A relative link from this page, so that the site works from any folder."""
        return quote(posixpath.relpath(f"/{address}", posixpath.dirname(f"/{self.address}")))


class Site(NamedTuple):
    """The pages, and where else a reader can go from them."""

    pages: Sequence[SitePage]
    repository: Repository | None = None
    has_lite: bool = False
    has_colab: bool = False
    wheel: str = ""  # the name of the file to install, if there is no repository

    @property
    def chapters(self) -> list[tuple[str, list[SitePage]]]:
        return [(name, list(group)) for name, group in groupby(self.pages, lambda p: p.chapter)]

    @property
    def install(self) -> str:
        """One line that installs the course and opens it."""
        public = self.repository
        source = f"aisearch[chess] @ git+{public.address}" if public else f"./{self.wheel}[chess]"
        return f'pip install "{source}" && aisearch lab'

    def ways_to_run(self, page: SitePage) -> list[tuple[str, str, str]]:
        """The name, the link and a note for each place to run the notebook, the quickest first."""
        ways, source = [], page.source
        if self.has_lite:
            link = f"{page.link('lite/lab/index.html')}?path={quote(source)}"
            ways.append(("Run it here", link, "Nothing to install. Your browser keeps your work."))
        if self.repository and self.has_colab:
            note = "Needs a Google account. Save a copy in Drive to keep your work."
            ways.append(("Colab", self.repository.colab(source), note))
        if self.repository:
            note = "Slow to start, and keeps nothing after you leave."
            ways.append(("Binder", self.repository.binder(source), note))
        return ways


def contents(course: Path) -> list[SitePage]:
    """The pages, in reading order."""
    if not (course / FIRST).is_file():
        raise ValueError(f"There is no course in {course}: it lacks {FIRST}.")
    chapters = [*course.glob("[0-9]*/[0-9]*.ipynb"), *course.glob("[0-9]*/homework.ipynb")]
    paths = [course / FIRST, *sorted(chapters), *(course / name for name in LAST)]
    return [
        SitePage(path.relative_to(course).as_posix(), nbformat.read(path, as_version=4))
        for path in paths
        if path.is_file()
    ]


def render(page: SitePage, site: Site, course: Path, say: Callable[[str], None]) -> str:
    """The whole page, in one file."""

    @pass_context
    def markdown(context: Any, source: str) -> str:
        folder, attached = (course / page.source).parent, context["cell"].get("attachments", {})
        prose = Prose(page, site, say, path=str(folder), attachments=attached)
        html = MarkdownWithMath(renderer=prose).render(LIVE_ONLY.sub("", source))
        return WIDE.sub(r'<div class="wide" tabindex="0">\g<0></div>', html)

    exporter = HTMLExporter(
        template_name="basic",
        raw_template=asset("export/site/page.html.j2"),
        filters={"markdown2html": markdown},
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    css = asset("export/site/page.css") + HtmlFormatter(style="xcode").get_style_defs(".highlight")
    exporter.environment.globals.update(page=page, site=site, ways=site.ways_to_run(page), css=css)
    return exporter.from_notebook_node(page.notebook)[0]


class Prose(IPythonRenderer):
    """Markdown whose links lead to pages, and whose formulas need no script."""

    def __init__(self, page: SitePage, site: Site, say: Callable[[str], None], **more: Any) -> None:
        super().__init__(escape=False, embed_images=True, **more)
        self.page, self.say = page, say
        self.addresses = {each.source: each.address for each in site.pages}

    def link(self, text: str, url: str, title: str | None = None) -> str:
        parts = urlsplit(url)
        if parts.path and not (parts.scheme or parts.netloc):
            source = linked_from(self.page.source, parts.path)
            if source not in self.addresses:
                self.say(f"  {url} is not a page of the site, so its link is left as text.")
                return text
            url = parts._replace(path=self.page.link(self.addresses[source])).geturl()
        return super().link(text, url, title)

    def block_html(self, html: str) -> str:
        return html + "\n"  # embedding images would close an open <details>, and show its answer

    def inline_html(self, html: str) -> str:
        return html

    def inline_math(self, body: str) -> str:
        return self._mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return self._mathml(body, "block")

    def _mathml(self, latex: str, display: str) -> str:
        try:
            return convert(latex, display=display)
        except Exception:  # the converter's errors have no base class of their own
            self.say(f"  The formula {latex} cannot be read, so it is left as text.")
            return f"<code>{self.escape_html(latex)}</code>"
