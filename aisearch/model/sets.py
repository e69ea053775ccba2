"""Set-based search: a state is a set of facts, and a rule swaps some facts for others."""

import copy
import inspect
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import combinations, islice, product
from math import comb
from typing import Any, NamedTuple, Self

from aisearch.model.problem import Problem
from aisearch.model.states import Action, SavedAsText, State, is_hashable
from aisearch.support.wording import brief, count, require_function, require_whole

MOST_FACTS = 10_000
MOST_RULES = 250_000  # listed, or tried against the conditions on rules

Fact = Hashable
Test = Callable[[State], object]
Conditions = Mapping[str, Callable[..., object]]


class Facts(frozenset[Fact]):
    """A set of facts that prints in the same order in every run."""

    def __repr__(self) -> str:
        return "{" + ", ".join(map(_steady, _in_order(self))) + "}"

    def __str__(self) -> str:
        return "{" + ", ".join(map(_spell, _in_order(self))) + "}"


class Rule(NamedTuple("Sides", [("old", Facts), ("new", Facts)]), metaclass=SavedAsText):
    """The extension rule `old` → `new`."""

    __slots__ = ()

    def __repr__(self) -> str:
        return " → ".join(_spell(*side) if len(side) == 1 else str(side) for side in self)

    def applied_to(self, state: frozenset[Fact]) -> Facts:
        """The set that the rule leaves, be it a state or not."""
        return Facts((state - self.old) | self.new)


class SetProblem(Problem):
    """A model: facts, the named `conditions` that make a set of them a state, and rules.

    `rules` lists (old, new) pairs of sets. Or it names conditions on such a pair, and the rules
    are all the pairs of the given `sizes` that meet them. A rule applies to a state that holds
    `old`, if putting `new` in its place leaves a state. `instance` adds a start and a goal, and
    `with_control` says which rule to try next.
    """

    how_to_start = "It is only a model: search `model.instance(start, goal)`."

    def __init__(
        self,
        facts: Iterable[Fact],
        conditions: Conditions,
        rules: Iterable[tuple[Iterable[Fact], Iterable[Fact]]] | Conditions,
        *,
        sizes: Iterable[tuple[int, int]] = ((1, 1),),
        label: Callable[[State], str] | None = None,
        picture: Callable[[State], Any] | None = None,
    ) -> None:
        self.facts = list(dict.fromkeys(_list_facts(facts)))
        self._known = frozenset(self.facts)
        self.conditions = _read_conditions("conditions", conditions, "state")
        self._label = label and require_function("label", label, "state")
        self._picture = picture and require_function("picture", picture, "state")
        self._goal: Test | None = None
        self._dead: Test | None = None
        self._control: Callable[[State, Rule], Any] | None = None
        self._rule_conditions: Conditions = {}
        self._sizes: list[tuple[int, int]] | None = None
        if isinstance(rules, Mapping):
            self._rule_conditions = _read_conditions("rules", rules, "old, new")
            self._sizes = _read_sizes(sizes, len(self.facts))
            found = (r for r in self._candidates() if _all_hold(self._rule_conditions, *r))
        else:
            found = (self._listed_rule(pair) for pair in _read_list("rules", rules, MOST_RULES))
        self.rules = list(dict.fromkeys(found))
        self._rules = frozenset(self.rules)

    def instance(self, start: Iterable[Fact], goal: Test, *, dead: Test | None = None) -> Self:
        """A problem in this model. `goal` and `dead` are tests on a state."""
        problem = copy.copy(self)
        problem._start(start, goal, dead)
        return problem

    def with_control(self, control: Callable[[State, Rule], Any]) -> Self:
        """The same problem, trying rules from the lowest `control(state, rule)` to the highest."""
        problem = copy.copy(self)
        problem._control = require_function("control", control, "state, rule")
        return problem

    def why_not_state(self, facts: Iterable[Fact]) -> str:
        """Why the set is not a state, or "" if it is one."""
        facts = _read_facts(facts)
        return self._why_unknown(facts) or _failures(self.conditions, facts)

    def why_not_rule(self, old: Iterable[Fact], new: Iterable[Fact]) -> str:
        """Why old → new is not a rule, or "" if it is one."""
        rule = Rule(_read_facts(old), _read_facts(new))
        if rule in self._rules:
            return ""
        if why := self._why_unknown(rule.old | rule.new):
            return why
        if self._sizes is not None and (len(rule.old), len(rule.new)) not in self._sizes:
            allowed = " or ".join(f"{taken} for {given}" for taken, given in self._sizes)
            return f"It swaps {count(len(rule.old), 'fact')} for {len(rule.new)}, not {allowed}."
        return _failures(self._rule_conditions, *rule) or "It is not in the list of rules."

    def why_not_apply(self, state: Iterable[Fact], old: Iterable[Fact], new: Iterable[Fact]) -> str:
        """Why old → new cannot be used in the state, or "" if it can."""
        state, rule = _read_facts(state), Rule(_read_facts(old), _read_facts(new))
        if why := self.why_not_rule(*rule):
            return f"{rule} is not a rule. {why}"
        if why := self.why_not_state(state):
            return f"{rule} is a rule, but the set that it is tried on is not a state. {why}"
        refusal = f"{rule} is a rule, but does not apply:"
        if absent := rule.old - state:
            return f"{refusal} the state does not hold {_spell(_in_order(absent)[0])}."
        if why := self.why_not_state(rule.applied_to(state)):
            return f"{refusal} the result is not a state. {why}"
        return ""

    def actions(self, state: State) -> list[Rule]:
        """The rules that apply and would change the state, in the control's order."""
        tried = ((rule, rule.applied_to(state)) for rule in self.rules if rule.old <= state)
        rules = [r for r, after in tried if after != state and _all_hold(self.conditions, after)]
        if control := self._control:
            priorities = {rule: control(state, rule) for rule in rules}
            try:
                rules.sort(key=priorities.__getitem__)
            except TypeError:
                given = brief(list(priorities.values()))
                raise TypeError(f"The control returned {given}. Return numbers.") from None
        return rules

    def result(self, state: State, action: Action) -> Facts:
        rule = action if isinstance(action, Rule) else self._listed_rule(action)
        after = rule.applied_to(state)
        if rule in self._rules and rule.old <= state and _all_hold(self.conditions, after):
            return after
        raise ValueError(self.why_not_apply(state, *rule))

    def is_goal(self, state: State) -> bool:
        return bool(self._goal(state)) if self._goal else super().is_goal(state)

    def is_dead(self, state: State) -> bool:
        return bool(self._dead and self._dead(state))

    def label(self, state: State) -> str:
        return self._label(state) if self._label else str(Facts(state))

    def picture(self, state: State) -> Any:
        return self._picture(state) if self._picture else None

    def _start(self, start: Iterable[Fact], goal: Test, dead: Test | None) -> None:
        self.initial = _read_facts(start)
        if why := self.why_not_state(self.initial):
            raise ValueError(f"The start is not a state. {why}")
        self._goal = require_function("goal", goal, "state")
        self._dead = dead and require_function("dead", dead, "state")

    def _candidates(self) -> Iterable[Rule]:
        for size in self._sizes or ():
            olds, news = ([Facts(some) for some in combinations(self.facts, n)] for n in size)
            yield from map(Rule._make, product(olds, news))

    def _listed_rule(self, pair: Any) -> Rule:
        if not isinstance(pair, (tuple, list)) or len(pair) != 2:
            raise TypeError(f"A rule is a pair of sets, (old, new), not {brief(pair)}.")
        rule = Rule(*map(_read_facts, pair))
        if why := self._why_unknown(rule.old | rule.new):
            raise ValueError(f"{rule} cannot be a rule. {why}")
        return rule

    def _why_unknown(self, facts: frozenset[Fact]) -> str:
        unknown = _in_order(facts - self._known)
        return f"{brief(unknown[0])} is not one of the model's facts." if unknown else ""


def _all_hold(conditions: Conditions, *sets: Facts) -> bool:
    return all(holds(*sets) for holds in conditions.values())


def _failures(conditions: Conditions, *sets: Facts) -> str:
    """A sentence for each condition that fails, quoting the first line of its docstring."""
    sentences = []
    for name, holds in conditions.items():
        if not holds(*sets):
            meaning = (holds.__doc__ or "").strip() if inspect.isroutine(holds) else ""
            quoted = f' ("{meaning.splitlines()[0].rstrip(".")}")' if meaning else ""
            sentences.append(f"{name} fails{quoted}.")
    return " ".join(sentences)


def _in_order(facts: Iterable[Fact]) -> list[Any]:
    """The facts sorted, by their spelling if they cannot be compared."""
    by_spelling: list[Any] = sorted(facts, key=_steady)
    try:
        return sorted(by_spelling)
    except TypeError:
        return by_spelling


def _steady(fact: Any) -> str:
    """`repr`, but for sets, whose own order changes with the hash seed."""
    if isinstance(fact, tuple):
        return f"({', '.join(map(_steady, fact))}{',' if len(fact) == 1 else ''})"
    return repr(Facts(fact) if isinstance(fact, frozenset) else fact)


def _spell(fact: Fact) -> str:
    """A fact as it is written on a blackboard: (1,2,X)."""
    if isinstance(fact, tuple):
        return f"({','.join(map(_spell, fact))})"
    return str(Facts(fact) if isinstance(fact, frozenset) else fact)


def _read_facts(facts: Any) -> Facts:
    """A set or a list of facts. A tuple is refused, since it is far more likely to be one fact."""
    if (isinstance(facts, (str, tuple)) and facts) or not isinstance(facts, Iterable):
        raise TypeError(f"This needs a set of facts. For one, write {{{brief(facts)}}}.")
    return Facts(_list_facts(facts))


def _list_facts(facts: Any) -> list[Fact]:
    listed = _read_list("facts", facts, MOST_FACTS)
    for fact in listed:
        if not is_hashable(fact):
            raise TypeError(f"The fact {brief(fact)} cannot go in a set. Use a tuple.")
    return listed


def _read_list(what: str, items: Any, most: int) -> list[Any]:
    """The facts, the rules or the sizes, in an order that is the same in every run."""
    if not isinstance(items, Iterable):
        raise TypeError(f"{what} must be a list, not {brief(items)}.")
    listed = list(islice(items, most + 1))
    if len(listed) > most:
        raise ValueError(f"A model has at most {most:,} {what}. Subclass ai.Problem for more.")
    return _in_order(listed) if isinstance(items, (set, frozenset)) else listed


def _read_conditions(option: str, conditions: Any, parameters: str) -> Conditions:
    """A dict from names to tests."""
    if not isinstance(conditions, Mapping):
        raise TypeError(f'{option} must name each test: {{"Name": lambda {parameters}: …}}.')
    return {name: require_function(name, test, parameters) for name, test in conditions.items()}


def _read_sizes(sizes: Any, facts: int) -> list[tuple[int, int]]:
    """How many facts a rule may take out and put in, if that leaves few enough rules to try."""
    pairs = _read_list("sizes", sizes, 100)
    for pair in pairs:
        if not isinstance(pair, (tuple, list)) or len(pair) != 2:
            raise TypeError("sizes must list (facts out, facts in) pairs, such as [(1, 1)].")
        for size in pair:
            require_whole("Each of the sizes", size)
    pairs = [(old, new) for old, new in pairs if max(old, new) <= facts]
    if sum(comb(facts, old) * comb(facts, new) for old, new in pairs) > MOST_RULES:
        raise ValueError(
            f"{facts:,} facts make over {MOST_RULES:,} pairs of sets to try as rules. "
            "List the rules instead, as (old, new) pairs."
        )
    return pairs
