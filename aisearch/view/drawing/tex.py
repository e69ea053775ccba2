"""Any text as LaTeX that prints it as it was typed."""

import re
import unicodedata
import warnings
from collections.abc import Sequence

TEX = {sign: "\\" + sign for sign in "#$%&_{}"}
TEX |= {sign: "{" + sign + "}" for sign in "[]*-"}  # plain after \\, and no dashes made of hyphens
TEX |= {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", '"': r"\texttt{\char34}"}
TEX |= {"`": r"\`{}", "…": r"\dots{}", "–": "--", "—": "---"}
TEX |= {"‘": "`", "’": "'", "“": "``", "”": "''"}
TEX |= {"ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}"}
TEX |= {"æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}"}
MATHS = r"""<:< >:> |:| −:- ∞:\infty ≤:\leq ≥:\geq ≠:\neq ×:\times ÷:\div ±:\pm ·:\cdot
→:\rightarrow ←:\leftarrow ↑:\uparrow ↓:\downarrow ↔:\leftrightarrow ⇒:\Rightarrow √:\surd
∧:\wedge ∨:\vee ¬:\neg ∅:\emptyset ∈:\in ∪:\cup ∩:\cap ≈:\approx ²:^2 ³:^3 •:\bullet
α:\alpha β:\beta γ:\gamma δ:\delta ε:\varepsilon θ:\theta λ:\lambda μ:\mu π:\pi σ:\sigma
Δ:\Delta Σ:\Sigma △:\bigtriangleup ▽:\bigtriangledown ○:\bigcirc ′:' ₀:_0 ₁:_1 ₂:_2 ₃:_3"""
TEX |= {pair[0]: f"${pair[2:]}$" for pair in MATHS.split()}
ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", "`'^~=u.\"rHv")
) | {"\u0323": "d", "\u0326": "textcommabelow", "\u0327": "c"}
FILE = r"""%% Compile this file, or \input it. %(advice)s
\ifdefined\section\def\traceend{}\else
  \documentclass{article}
  %(preamble)s
  \renewcommand\arraystretch{1.25}
  \begin{document}\def\traceend{\end{document}}
\fi
\providecommand\traceletter[2]{\ifdefined\Umathchar#1\else[U+#2]\fi}
\edef\tracetable{\ifdefined\longtable longtable\else tabular\fi}
%(body)s%%
\traceend
"""


def tex(text: str) -> str:
    """The text on one line, with no sign that LaTeX would obey."""
    return "".join(map(_letter, one_line(text)))


def tex_file(body: str, advice: str, *preamble: str) -> bytes:
    """A file that compiles alone, with this preamble, and can also go into another by `\\input`."""
    if r"\traceletter{" in body:
        warnings.warn(
            "pdfLaTeX lacks some of the letters, and will print their codes. "
            "Use LuaLaTeX or XeLaTeX, with a font that has them.",
            stacklevel=5,
        )
    parts = {"advice": advice, "preamble": "\n  ".join(preamble), "body": body}
    return (FILE % parts).encode(errors="replace")


def tabular(rows: Sequence[Sequence[str]], line: int) -> str:
    """A table under its headings. If it is more than `line` letters wide, the widest wrap."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) + 4 for column in zip(*cells)]
    cap = next((c for c in range(line, 1, -1) if sum(min(w, c) for w in widths) <= line), 1)
    starts = [r"\raggedright " if width > cap else "" for width in widths]
    heading, *body = [
        " & ".join(start + tex(cell) for start, cell in zip(starts, row)) + r" \tabularnewline"
        for row in cells
    ]
    widths = [min(width, cap) for width in widths]
    # Plain columns if they fit any page. Otherwise shares of the line, in proportion.
    shares = (rf"p{{\dimexpr{w / sum(widths) - 0.001:.3f}\linewidth-2\tabcolsep}}" for w in widths)
    columns = "l" * max(len(widths), 1) if sum(widths) <= 62 else "".join(shares)
    # A longtable lines plain columns up only on a second run, so a short table is none.
    kind = "tabular" if sum(widths) <= 62 and len(body) <= 15 else r"\tracetable"
    again = "" if kind == "tabular" else r" \csname endhead\endcsname"
    opening = rf"\noindent\begin{{{kind}}}{{{columns}}}"
    return "\n".join([opening, rf"\hline {heading} \hline{again}", *body, rf"\hline\end{{{kind}}}"])


def _letter(letter: str) -> str:
    if letter in TEX or letter.isascii():
        return TEX.get(letter, letter)
    parts = unicodedata.normalize("NFD", letter)
    base, marks = parts[0], parts[1:]
    if base.isascii() and base.isalpha() and marks in ACCENTS:
        return "\\" + ACCENTS[marks] + "{" + base + "}"
    return rf"\traceletter{{{letter}}}{{{ord(letter):04X}}}"


def one_line(text: str) -> str:
    """The text with single spaces for its line breaks and control characters."""
    words = re.sub(r"[\x00-\x1f\x7f]", " ", text).split()
    return unicodedata.normalize("NFC", " ".join(words))
