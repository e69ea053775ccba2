"""Short forms of names, in which different names stay different."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise
from os.path import commonprefix

from aisearch.view.drawing.glyphs import WIDEST_LABEL
from aisearch.view.drawing.shapes import FONT, shorten, text_width

BRACKETED = re.compile(r"[\w.<>]*([(\[{])(.*)[)\]}]", re.DOTALL)  # perhaps after a class's name
WORD = re.compile(r"[^\W\d_]+")
CLASSES_AND_QUOTES, FIELD_NAMES = re.compile(r"[\w.<>]+(?=\(\w+=)|'"), re.compile(r"\w+=")
LONGEST_TAKEN_APART = 2000  # letters


def short_names(names: Iterable[str], width: float, size: float = FONT) -> list[dict[str, str]]:
    """One or more ways to write all the names within `width`, each far shorter than the last."""
    whole = list(dict.fromkeys(names))
    ways, form = [], whole
    for shorter in _forms(whole):
        if len(set(shorter)) == len(whole) and all(shorter):
            form = shorter
            if (widest := max((text_width(name[:400], size) for name in form), default=0)) <= width:
                ways.append(dict(zip(whole, form)))
                if (width := 0.75 * widest) < 3.5 * size:
                    break
    return ways or [dict(zip(whole, _cut(form, width, size)))]


def listed_names(names: Collection[str], drawn: Mapping[str, str]) -> Mapping[str, str]:
    """Names for a panel: as the picture has them, if it has them all, or else cut to differ."""
    return drawn if all(name in drawn for name in names) else short_names(names, WIDEST_LABEL)[0]


def _forms(names: list[str]) -> Iterator[list[str]]:
    """The names, and then, if they are tuples, sets or records, ever shorter forms of them."""
    yield names
    found = [BRACKETED.fullmatch(name) for name in names if len(name) <= LONGEST_TAKEN_APART]
    if len(brackets := list(filter(None, found))) < len(names) or not names:
        return
    texts = _unshared([_members(match[2]) for match in brackets], are_sets=brackets[0][1] == "{")
    texts = [re.sub(r"frozenset\(({.*?})?\)", lambda m: m[1] or "{}", text) for text in texts]
    for needless in (CLASSES_AND_QUOTES, FIELD_NAMES):
        texts = [needless.sub("", text) for text in texts]
        yield texts
    yield _abbreviated(texts, 3)
    texts = _abbreviated(texts, 1)
    yield texts
    # ((3, 2), (), (1,)) becomes 32|–|1.
    comma = "," if any(re.search(r"[\w.-]{2}", text) for text in texts) else ""
    texts = [re.sub(r"\(\)|\[]|{}", "(–)", text).replace(",)", ")") for text in texts]
    texts = [re.sub(r"[)\]}], [(\[{]?|, [(\[{]", "|", text).replace(", ", comma) for text in texts]
    if not any(re.search(r"\w\(", text) for text in texts):
        yield [re.sub(r"^[(\[{]+|[)\]}]+$", "", text) for text in texts]


def _unshared(rows: list[list[str]], are_sets: bool) -> list[str]:
    """The members of each name, with an ellipsis for those that all the names have."""
    if len(rows) > 1 and are_sets and (shared := set(rows[0]).intersection(*rows)):
        rows = [["…", *(member for member in row if member not in shared)] for row in rows]
    elif len(rows) > 1 and not are_sets and len(set(map(len, rows))) == 1:
        columns = [c if len(set(c)) > 1 else ("…",) * len(rows) for c in zip(*rows)]
        rows = [re.sub("…(, …)+", "…", ", ".join(row)).split(", ") for row in zip(*columns)] or rows
    return [("{%s}" if are_sets or not row else "%s") % ", ".join(row) for row in rows]


def _members(text: str) -> list[str]:
    """The text, split at the commas that are in no bracket."""
    members, depth = [""], 0
    for letter in text:
        depth += (letter in "([{") - (letter in ")]}")
        if letter == "," and not depth:
            members.append("")
        else:
            members[-1] += letter
    return [member.strip() for member in members if member]


def _abbreviated(texts: list[str], least: int) -> list[str]:
    """Each word cut to as few letters as tell it from the others."""
    lengths = dict.fromkeys(sorted({word for text in texts for word in WORD.findall(text)}), least)
    for pair in pairwise(list(lengths)):
        for word in pair:
            lengths[word] = max(lengths[word], len(commonprefix(pair)) + 1)
    return [WORD.sub(lambda word: word[0][: lengths[word[0]]], text) for text in texts]


def _cut(names: list[str], width: float, size: float) -> list[str]:
    """Names that begin alike show the place where they part. Any that still clash are numbered."""
    alike = defaultdict(list)
    for name in names:
        alike[shorten(name, width, size)].append(name)
    cuts = {}
    for cut, group in alike.items():
        start = len(commonprefix(group))
        start -= len(re.split(r"\W", group[0][:start][-8:])[-1])  # with the rest of its word
        for name in group:
            cuts[name] = shorten("…" + name[start:], width, size) if group[1:] else cut
    clashes = Counter(cuts.values())
    return [
        cut if clashes[cut] == 1 else f"{shorten(cut, width - 3.5 * size, size)} #{number}"
        for number, cut in enumerate(map(cuts.__getitem__, names), start=1)
    ]
