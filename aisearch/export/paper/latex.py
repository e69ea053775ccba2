"""A paper as LaTeX, with its pictures in TikZ."""

from aisearch.export.paper.document import Blank, Block, Document, Paragraph
from aisearch.view.drawing.shapes import Picture
from aisearch.view.drawing.tex import tabular, tex, tex_file
from aisearch.view.drawing.tikz import tikzpicture

TALLEST = 420  # pixels, of a picture
LINE = 80  # small letters that fit across a page, even one with LaTeX's wide margins
PREAMBLE = r"\usepackage[a4paper,margin=2cm]{geometry}", r"\usepackage{tikz,longtable}"
STYLES = {
    "title": r"\noindent{\LARGE\bfseries TEXT\par}\smallskip",
    "heading": r"\medskip\noindent{\large\bfseries TEXT\par}\nopagebreak",
    "bold": r"\medskip\noindent{\bfseries TEXT\par}\nopagebreak",
    "body": r"\medskip\noindent TEXT\par",
    "bullet": r"\smallskip\noindent\hangindent=1em\makebox[1em][l]{$\bullet$}TEXT\par",
    "note": r"\noindent{\small TEXT\par}",
    "room": r"\medskip\noindent{\small TEXT}\rule[-25mm]{0pt}{0pt}\par",
}


def latex(document: Document) -> bytes:
    """A file that compiles alone, or goes into another by `\\input`."""
    sections = ("\n".join(map(_block, section)) for section in document.sections)
    body = "\n\n\\newpage\n".join(sections)
    needs = r"The other file needs \usepackage{tikz}."
    return tex_file(f"\\par\\begingroup\\raggedright\n{body}\n\\endgroup", needs, *PREAMBLE)


def _block(block: Block) -> str:
    match block:
        case Paragraph(text, style):
            return STYLES[style].replace("TEXT", tex(text))
        case Picture():
            drawn = tikzpicture(block, largest=min(1, TALLEST / block.height))
            return f"\\begin{{center}}\n{drawn}\n\\end{{center}}"
        case Blank(label, lines):
            starts = [rf"\textbf{{{tex(label)}}} ", *[""] * (lines - 1)]
            rule = r"\noindent\rule{0pt}{8mm}START\hrulefill\null\par"
            return "\n".join(rule.replace("START", start) for start in starts)
        case list(cells):
            return f"\\medskip{{\\small\n{tabular(cells, LINE)}\\par}}"
