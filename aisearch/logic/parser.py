"""Reading facts and rules, in a subset of Prolog. The text is only ever parsed, never run."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Any

from lark import Lark, Token, UnexpectedInput

from aisearch.logic import terms
from aisearch.logic.clauses import Clause, Program
from aisearch.logic.hints import Predicates, goal_fault, head_fault, hint
from aisearch.logic.terms import Term, Variable, is_variable_name, predicate
from aisearch.support.wording import brief

MOST_CHARACTERS = 5_000_000
MOST_GOALS = 1_000  # in one rule

# An operator must not run on into another symbol: in Prolog `=..` and `->` are single words.
GRAMMAR = r"""
rules: clause*
query: "?-"? _body _END?
clause: [NAME _COLON] [NUMBER "::"] term (":-" _body)? _END
_body: term ("," term)*
?term: sum | sum TEST sum -> infix
?sum: product | sum (PLUS | MINUS) product -> infix
?product: factor | product TIMES factor -> infix
?factor: NAME | QUOTED | NUMBER | NEGATIVE
    | (PLUS | MINUS) factor -> prefix
    | FUNCTOR term ("," term)* ")" -> prefix
    | "(" term ")" -> bracketed

NAME: /[^\W\d]\w*/
QUOTED: /'([^'\\\n]|'')*'/
FUNCTOR.2: (NAME | QUOTED) "("
NUMBER: /[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?(?![\w'])/
NEGATIVE.2: "-" NUMBER
ALONE: /(?![-+*\/\\^<>=~:.?@#&$])/
TEST.3: /(=:=|=\\=|\\==|\\=|==|=<|>=|<|>|=)/ ALONE | /is\b/
TIMES.3: /(\/\/|\*|\/)/ ALONE | /(mod|rem)\b/
PLUS: "+" ALONE
MINUS: "-" ALONE
_COLON: /:(?![-:])/
_END: /\.(?=\s|%|$)/
%ignore /\s+/
%ignore /%[^\n]*/
COMMENT.4: /\/\*.*?\*\//s
%ignore COMMENT
"""
Parsed = Any  # a term as Lark gives it: a `Token`, or a `_Tree` of them
Named = dict[str, Variable]  # the variables of one clause


class SyntaxFault(Exception):
    """Something wrong with a term that the grammar allows."""

    def __init__(self, parsed: Parsed, advice: str) -> None:
        self.position, self.advice = _first_token(parsed).start_pos, advice


class _Tree:
    """Lighter than Lark's own, and a term that is too deep stops the parse at once."""

    __slots__ = ("children", "data", "levels")

    def __init__(self, data: str, children: list[Parsed]) -> None:
        self.data, self.children = data, children
        if data in ("infix", "prefix", "bracketed"):
            self.levels: int = 1 + max(getattr(child, "levels", 0) for child in children)
            if self.levels > terms.MOST_LEVELS:
                raise SyntaxFault(self, f"terms may be nested at most {terms.MOST_LEVELS} deep.")


def read(rules: str, query: str) -> tuple[Program, Clause]:
    """The program, and the query as a rule whose head holds the query's variables."""
    clauses, defined = _read_rules(rules)
    named: Named = {}
    with _parsing(query, "query") as goals:
        body = _goals(goals, named, defined)
    asked = tuple(variable for name, variable in named.items() if name[0] != "_")
    return Program(clauses), Clause(("?-", *asked), body, "the query", 1.0, 1, asked)


def _read_rules(rules: str) -> tuple[list[Clause], Predicates]:
    with _parsing(rules, "rules") as trees:
        heads, numbers = [tree.children[2] for tree in trees], count(1)
        defined = {predicate(_term(head, {})) for head in heads}
        clauses = [_clause(tree, numbers, defined) for tree in trees]
        called = {predicate(goal) for clause in clauses for goal in clause.body}
        for head, clause in zip(heads, clauses):
            if advice := head_fault(clause.head, defined, called):
                raise SyntaxFault(head, advice)
    return clauses, defined


@contextmanager
def _parsing(text: str, kind: str) -> Iterator[list[Any]]:
    """Give the text's clauses or goals. A fault in them becomes an error that points at it."""
    if not isinstance(text, str):
        raise TypeError(f"The {kind} must be text, such as 'male(zhang).', not {brief(text)}.")
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"The {kind} may have at most {MOST_CHARACTERS:,} characters.")
    text = text.removeprefix("\ufeff")
    try:
        yield _parser().parse(text, start=kind).children
        return
    except UnexpectedInput as error:
        token: Any = getattr(error, "token", None)
        ended = token is not None and token.type == "$END"
        position, advice = hint(text, (token.end_pos if ended else error.pos_in_stream) or 0, ended)
    except SyntaxFault as fault:
        position, advice = fault.position, fault.advice
    start = text.rfind("\n", 0, position) + 1
    shown = max(start, position - 60)
    excerpt = text[shown : position + 30].partition("\n")[0].replace("\t", " ")
    line, column = text.count("\n", 0, position) + 1, position - start + 1
    raise ValueError(
        f"In the {kind}, line {line}, column {column}: {advice}\n"
        f"    {excerpt}\n    {' ' * (position - shown)}^"
    ) from None


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", start=["rules", "query"], tree_class=_Tree)


def _clause(tree: Parsed, numbers: Iterator[int], defined: Predicates) -> Clause:
    name, certainty, head, *body = tree.children
    if (strength := float(certainty or 1)) > 1:
        raise SyntaxFault(certainty, "a certainty is a number from 0 to 1.")
    named: Named = {}
    (conclusion,), goals = _goals([head], named, defined), _goals(body, named, defined)
    unnamed, line = f"rule {next(numbers)}" if body else "fact", _first_token(head).line
    return Clause(conclusion, goals, str(name or unnamed), strength, line, tuple(named.values()))


def _goals(body: list[Parsed], named: Named, defined: Predicates) -> tuple[Term, ...]:
    if len(body) > MOST_GOALS:
        raise SyntaxFault(body[MOST_GOALS], f"a rule has at most {MOST_GOALS:,} goals.")
    goals = tuple(_term(parsed, named) for parsed in body)
    for parsed, goal in zip(body, goals):
        if advice := goal_fault(goal, defined):
            raise SyntaxFault(parsed, advice)
    return goals


def _term(parsed: Parsed, named: Named) -> Term:
    if isinstance(parsed, Token):
        return _number(parsed) if parsed.type in ("NUMBER", "NEGATIVE") else _word(parsed, named)
    parts = list(parsed.children)
    if parsed.data == "bracketed":
        return _term(parts[0], named)
    name = parts.pop(1 if parsed.data == "infix" else 0)
    if is_variable_name(name):
        raise SyntaxFault(name, "a name that has arguments starts with a small letter.")
    return (_word(name.removesuffix("("), named), *[_term(part, named) for part in parts])


def _word(text: str, named: Named) -> Term:
    """An atom or a variable. In one clause a name is one variable, but each `_` is a new one."""
    if text[0] == "'":
        return text[1:-1].replace("''", "'")
    if not is_variable_name(text := str(text)):
        return text
    return Variable(text) if text == "_" else named.setdefault(text, Variable(text))


def _number(token: Token) -> float:
    whole = token.lstrip("-").isdigit()
    if len(token) > terms.MOST_DIGITS or not (whole or math.isfinite(float(token))):
        raise SyntaxFault(token, "this number is too large.")
    return int(token) if whole else float(token)


def _first_token(parsed: Parsed) -> Any:
    while isinstance(parsed, _Tree):
        parsed = parsed.children[0]
    return parsed
