import hashlib
import json
import math
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aisearch as ai
from aisearch.engine.conventions import BOOKS
from aisearch.homework.questions.seeded import StableRandom
from tests.homework.questions.solver import SOLVERS, solve

KINDS = list(SOLVERS)  # those that a seed can make

ORDERS = ["breadth_first", "depth_first", "iterative_deepening", "uniform_cost", "greedy", "astar"]
SEQUENCES = [*ORDERS, "cheapest_path", "online_dfs", "lrta_star", "ao_star"]
CASES = [(kind, None) for kind in KINDS]
CASES += [(kind, book) for kind in [*ORDERS, "alpha_beta"] for book in BOOKS]
PINS = Path(__file__).with_name("pinned.json")


def fingerprint(kind, book):
    """A hash of some problems and their answers. It leaves out the wording, which may change."""
    facts = []
    for seed, secret in [*((n, None) for n in range(6)), ("Zoë 007", None), (42, "tea")]:
        made = ai.exercise(kind, seed, book, secret=secret)
        problem = made.problem
        if isinstance(problem, ai.GraphProblem):
            data = [(n, problem.h(n), list(near.items())) for n, near in problem.graph.adj.items()]
        elif isinstance(problem, ai.GameTree):
            data = repr(problem)
        else:
            ways = lambda n, p=problem: [(way, p.cost(n, way)) for way in p.alternatives(n)]
            data = [(n, problem.h(n), problem.is_goal(n), ways(n)) for n in "ABCDEFGHJKLMN"]
        facts.append((data, made.answer))
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("kind", "book"), CASES)
def test_a_seed_gives_the_same_exercise_for_ever(kind, book):
    # Lecturers hold printed sheets with these seeds. Never change a pin: add a new kind instead.
    assert fingerprint(kind, book) == json.loads(PINS.read_text("utf-8"))[f"{kind} {book}"]


def test_the_random_numbers_are_sha256_and_nothing_else():
    key = hashlib.sha256(b"astar").digest() + hashlib.sha256(b"42").digest()
    throws = [hashlib.sha256(key + bytes(7) + bytes([n])).hexdigest() for n in range(5)]
    random = StableRandom("astar", "42")
    assert [random.between(1, 1000) for _ in throws] == [1 + int(t, 16) % 1000 for t in throws]


def test_the_hash_seed_changes_nothing():
    code = f"import aisearch as ai; print(ascii([ai.exercise(k, 1) for k in {list(KINDS)}]))"
    env = os.environ | {"PYTHONHASHSEED": "77"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert printed.strip() == ascii([ai.exercise(kind, 1) for kind in KINDS])


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 100), marks=pytest.mark.slow)])
@pytest.mark.parametrize(("kind", "book"), CASES)
def test_the_printed_question_alone_leads_to_the_answer(kind, book, seeds):
    for seed in seeds:
        made = ai.exercise(kind, seed, book)
        assert made.answer == solve(kind, made.question), seed
        assert made.check(made.answer) and made.check(made.asked.written)
        assert made.check(str(made.answer))


def test_instances_are_worth_asking():
    for seed in range(15):
        made = ai.exercise("astar", seed)
        assert ai.trace(ai.astar, made.problem).expanded == made.answer
        assert ai.greedy(made.problem).cost > ai.astar(made.problem).cost
        assert ai.astar(made.problem).cost == ai.uniform_cost(made.problem).cost
        assert len(ai.exercise("alpha_beta", seed).answer) >= 2
        assert (
            ai.exercise("admissible", problem=ai.exercise("consistent", seed).problem).answer == []
        )
    verdicts = {bool(ai.exercise("admissible", seed).answer) for seed in range(30)}
    assert verdicts == {True, False}


def test_spellings_of_a_seed():
    data = lambda seed, **more: ai.exercise("minimax", seed, **more).question
    assert data(42) == data("42") == data(" 42\n") == data("４２") != data("042")
    assert data("Zoë  B") == data("zoe\u0308 b") != data("Zoe B")
    assert len({data(42), data(42, secret="a"), data(42, secret="b"), data("42a")}) == 4
    assert "tea" not in repr(ai.exercise("minimax", 42, secret="tea"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("a_star", 1), "greedy, astar"),
        ((["astar"], 1), "Choose from breadth_first"),
        (("astar", None), "whole number or text"),
        (("astar", 4.2), "whole number or text"),
        (("astar", " "), "seed is empty"),
        (("astar", 1, "aima9"), "aima4"),
    ],
)
def test_bad_arguments_say_what_to_change(arguments, words):
    with pytest.raises((ValueError, TypeError), match=words):
        ai.exercise(*arguments)


def test_states_are_taken_as_people_type_them():
    made = ai.exercise("astar", 3)
    order = made.answer
    typed = [joint.join(order) for joint in (" ", ",", ", ", " -> ", "→", "-", "", "\n", " then ")]
    numbered = " ".join(f"{n}. {state} (f={n + 9})" for n, state in enumerate(order, 1))
    for answer in [*typed, *map(str.lower, typed), numbered, tuple(order), [*order, "G"]]:
        assert made.check(answer), answer
    assert "no order" in made.check(set(order)).diagnosis
    assert "no node 'Z'" in made.check("S Z").diagnosis
    made.answer.clear()
    assert made.answer == order


def test_numbers_sets_and_labels_are_taken_as_people_type_them():
    made = next(e for seed in range(9) if (e := ai.exercise("expectiminimax", seed)).answer % 1)
    value = str(made.answer)
    for answer in (value.replace(".", ","), Fraction(value), f"A = {value}0", made.answer + 1e-12):
        assert made.check(answer), answer
    assert not made.check(round(made.answer))

    made = ai.exercise("alpha_beta", 1)
    for joint in (",", " and ", "-", "; "):
        assert made.check(joint.join(map(str, made.answer[::-1])))
    assert made.check(set(made.answer))

    made = ai.exercise("labelling", 1)
    assert made.check(list(made.answer.values()))
    assert made.check(" ".join(f"{n.lower()}: {cost}" for n, cost in made.answer.items()))

    many = [ai.exercise("admissible", seed) for seed in range(30)]
    sound, unsound = (next(e for e in many if bool(e.answer) == bad) for bad in (False, True))
    for answer in ("none", "Yes", "yes, none", "it is admissible", [], set(), True):
        assert sound.check(answer) and not unsound.check(answer), answer
    assert unsound.check(f"No, at {' and '.join(unsound.answer[::-1])}.")
    assert not sound.check("no") and not sound.check("not admissible") and not unsound.check("no")


@pytest.mark.parametrize("kind", KINDS)
def test_a_placeholder_earns_nothing(kind):
    for answer in (None, ..., "", " ", "..."):
        assert "no answer yet" in ai.exercise(kind, 0).check(answer).diagnosis


@pytest.mark.parametrize("kind", SEQUENCES)
def test_every_slip_in_a_sequence_is_placed(kind):
    for seed, book in enumerate([None, *BOOKS]):
        made = ai.exercise(kind, seed, book)
        right = made.answer
        for place in range(len(right) + 1):
            for state in sorted(set(right) - set(right[place : place + 1])):
                report = made.check([*right[:place], state, *right[place + 1 :]])
                assert not report and f"ntry {place + 1}, {state}, is" in report.diagnosis
        assert f"entry {len(right)} is missing" in made.check(right[:-1]).diagnosis


def test_wrong_answers_are_told_why():
    made = ai.exercise("astar", 7)  # after S and D: B has f = 3 + 4, and C has f = 9 + 3
    assert "C has f = 9 + 3 = 12, so it is not" in made.check("S D C").diagnosis
    assert "E is not on the frontier" in made.check("S D E").diagnosis
    assert "S has been expanded already" in made.check("S D S").diagnosis

    made = ai.exercise("alpha_beta", 7)  # E is [13, 20], and its elder sibling is worth 12
    assert "leaf 20, which is never read" in made.check(made.answer[1:]).diagnosis
    assert "13 ≥ β = 12" in made.check(made.answer[1:]).diagnosis
    assert "leaf 13, which is read" in made.check([13, *made.answer]).diagnosis

    made = ai.exercise("expectiminimax", 7)  # max(min(40/3, 20/3), min(25/3, 41/3))
    assert "count equally" in made.check("25/3").diagnosis
    assert "min(10.9, 13.8)" in made.check(13.8).diagnosis

    made = ai.exercise("labelling", 7)
    last = max(made.answer)
    assert f"label is {last}=99" in made.check(made.answer | {"A": 99, last: 99}).diagnosis


ANYTHING = st.recursive(
    st.text("SABGH019 ,.-/=∞:()infe") | st.text() | st.floats() | st.integers() | st.binary(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("kind", ["astar", "admissible", "minimax", "alpha_beta", "labelling"])
def test_no_answer_makes_check_raise(kind):
    made = ai.exercise(kind, 1)

    @settings(max_examples=60, deadline=None, derandomize=True)
    @given(ANYTHING)
    def judged(answer):
        assert made.check(answer).diagnosis

    judged()
    for answer in (math.nan, "9" * 400, "1/0", 10**5000, "S " * 10**6, range(10**12), print):
        assert not made.check(answer)
