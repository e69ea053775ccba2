"""What to tell someone whose rules cannot be read, or use more of Prolog than we support."""

import re
from functools import cache
from importlib.resources import files

from aisearch.logic import terms
from aisearch.logic.arithmetic import is_test
from aisearch.logic.terms import Term, Variable, predicate

Predicates = set[tuple[str, int]]  # each a name, and a number of arguments

CONTROL = {
    "!": "cut (`!`)",
    "not": "negation (`not`)",
    "tnot": "negation (`tnot`)",
    ";": "disjunction (`;`)",
    "->": "if-then-else (`->`)",
    ",": "a quoted comma as a goal",
    ":-": "a quoted `:-`",
    "?-": "a quoted `?-`",
    "call": "calling a term (`call`)",
}

PROBLOG = {
    "evidence": "Here `::` is a certainty, not a probability. State what is known as a fact, "
    "and leave out what is false.",
    "query": "Give the query apart from the rules: ai.prove(rules, query).",
}

# Tried in order, on the text from the place where reading stopped.
HINTS = [
    (r"!=|<>|≠", "write `\\=` for 'not equal', or `=\\=` between numbers."),
    (r"<=(?!=)|≤", "write `=<` for 'at most'."),
    (r"=>|≥", "write `>=` for 'at least', and `head :- body.` for a rule."),
    (r"!", "cut (`!`) is not supported. Every rule that matches is tried."),
    (r"\\\+|~|¬", "negation (`\\+`) is not supported. State the opposite as a fact of its own."),
    (r"[\[\]]", "lists are not supported. Use a compound term, such as cons(a, nil)."),
    (r"[;|]|or\b", "disjunction (`;`) is not supported. Write one rule for each alternative."),
    (r"-->", "grammar rules (`-->`) are not supported."),
    (r"\*?->", "if-then-else (`->`) is not supported. A rule is written `head :- body.`"),
    (r"\"|`", "strings are not supported. Put a name in single quotes: 'Zhang San'."),
    (r"0'|0[xob]", "character codes and other bases are not supported. Write a decimal number."),
    (r"-?[0-9][0-9.]*(?![eE][-+]?[0-9])[^\W0-9]", "a name cannot start with a digit."),
    (r"'", "a quoted name ends on its own line, and backslashes in it are not supported."),
    (r"/\*", "this comment is never closed with `*/`."),
    (r"#(?![=<>\\])", "a comment starts with `%`."),
    (r"\?-", "give the query apart from the rules: ai.prove(rules, query)."),
    (r"and\b|&|∧", "put a comma between goals."),
    (r"if\b|<-(?![0-9])|←", "a rule is written `head :- body.`"),
    (r"::", "a certainty is a number from 0 to 1 before a clause: `r1: 0.8 :: head :- body.`"),
    (r"[-+*/<>=:\\]+-", "put a space before the minus sign."),
    (r"(\*\*|\^|=\.\.|=@=|[@#][-=<>\\]+|>>|<<|/\\|\\/|div\b|xor\b)", "`{}` is not supported."),
    (r"\.\S", "put a space or a new line after the full stop."),
]


@cache
def _library() -> frozenset[str]:
    """Prolog answers these itself, so to treat one as a missing fact would be to misread it."""
    return frozenset(files("aisearch.logic").joinpath("built_in.txt").read_text("ascii").split())


def goal_fault(goal: Term, defined: Predicates) -> str:
    """Why the term cannot be a goal, or ""."""
    if isinstance(goal, Variable):
        advice = "as a goal (`call`) is not supported. Start a name with a small letter."
        return f"`{goal.name}` is a variable, and a variable {advice}"
    name, arity = predicate(goal)
    if not isinstance(name, str) or arity and terms.LOOSENESS.get(name) in (1, 2):
        return "a number or a sum is neither true nor false. Compare it, or use `is`."
    if name in CONTROL and (arity or not name.isalpha()):
        return f"{CONTROL[name]} is not supported."
    if (name, arity) not in defined and f"{name}/{arity}" in _library():
        own = "If you mean a predicate of your own, give it a clause or another name."
        return f"Prolog's built-in `{name}/{arity}` is not supported. {own}"
    try:
        terms.substitute(goal, {})
    except terms.TooLarge:
        return f"a term may have at most {terms.MOST_SYMBOLS:,} symbols."
    return ""


def head_fault(head: Term, defined: Predicates, called: Predicates) -> str:
    """Why the author cannot define this: it is built in, or a directive of ProbLog's. Or ""."""
    name, arity = predicate(head)
    if is_test(head):
        return f"`{name}` is built in. For a rule, write `:-`."
    is_directive = (name, arity) == ("evidence", 2) and head[2] in ("true", "false")
    if name in PROBLOG and arity == 1 and (name, arity) not in called:
        about = predicate(head[1])
        is_directive = isinstance(head[1], Variable) or about in defined or about in called
    return f"ProbLog's `{name}/{arity}` is not supported. {PROBLOG[name]}" if is_directive else ""


def hint(text: str, position: int, ended: bool) -> tuple[int, str]:
    """Where the fault probably lies, and what to do about it."""
    code = re.sub(r"'[^'\n]*'|%[^\n]*|/\*.*?(\*/|$)", _blank, text[:position], flags=re.S)
    clause = re.split(r"\.\s", code)[-1].strip()
    rest, unclosed = "" if ended else text[position:], clause.count("(") - clause.count(")")
    if negation := re.search(r"\bnot\s+$", code[-200:]):
        return position - len(negation[0]), f"{CONTROL['not']} is not supported."
    if rest.startswith(":-") and not clause:
        return position, "directives are not supported, or needed: every goal is tabled."
    for pattern, advice in HINTS:
        if found := re.match(pattern, rest[:200]):
            return position, advice.format(found[0])
    if not clause and re.match(r"\w", rest):  # in rules, this would simply be the next clause
        return position, "give one query, with commas between its goals."
    if not clause:
        return position, "a fact or a goal was expected here, such as `male(zhang)`."
    if not re.search(r"[\w')]$", clause[-1]):
        return position, f"a name, a number or a term was expected after `{clause[-1]}`."
    if rest.startswith("("):
        return position, "a bracket follows its name with no space, or else needs a comma first."
    if unclosed and rest.startswith(","):
        return position, "brackets round several goals are not supported. Take them away."
    if unclosed:
        return position, "a comma or a closing bracket is missing."
    if rest.startswith(")"):
        return position, "this bracket closes nothing."
    if rest.startswith(","):
        return position, "a fact or a rule has one head. End each fact with a full stop."
    if ended or re.match(r"[\w']", rest):
        return len(code.rstrip()), "a full stop is missing, or a comma between goals."
    return position, f"{rest[0]!r} was not expected here. Is the full stop before it missing?"


def _blank(found: re.Match[str]) -> str:
    return ("'" if found[0][0] == "'" else " ") * len(found[0])
