"""A lecturer's own problem: the stated conventions, the names, the refusals and the part marks."""

import math
import random
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import pytest

import aisearch as ai
from aisearch.engine.conventions import BOOKS, CHOICES
from tests.homework.questions.solver import solve

BOOKISH = "A-E 4, A-S 1, B-D 2, B-E 2, B-F 1, B-S 4, C-D 1, C-G 4, C-S 1, D-E 2, F-G 4"
TIED = ai.graph("S>A 1, S>C 2, A>B 1, B>G 5, C>G 5", "S", "G")
TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
ORDERS = ["breadth_first", "depth_first", "iterative_deepening", "uniform_cost", "greedy", "astar"]


def random_map(chance):
    """One-way and two-way edges, typed in no order, with many ties and a careless h."""
    names = ["S", *chance.sample("ABCDE", 5), "G"]
    pairs = {(names[chance.randrange(n)], names[n]) for n in range(1, 7)}
    pairs |= {tuple(sorted(chance.sample(names, 2), key=names.index)) for _ in range(4)}
    edges = [f"{a}{chance.choice('->')}{b} {chance.randint(1, 3)}" for a, b in sorted(pairs)]
    h = {name: chance.randint(1, 4) * (name != "G") for name in names}
    return ai.graph(", ".join(chance.sample(edges, len(edges))), "S", "G", h)


@pytest.mark.parametrize("kind", [*ORDERS, "beam"])
def test_the_stated_conventions_alone_lead_to_the_searchs_own_order(kind):
    chance, asked = random.Random(kind), 0
    functions = [lambda node: -node.g, lambda node: -ord(node.state)]
    for _ in range(40):
        switches = {
            name: chance.choice(CHOICES[name]) for name in ("goal_test", "repeats", "order")
        }
        switches["ties"] = chance.choice([*CHOICES["ties"], *functions])
        switches |= {"weight": chance.randint(1, 3)} if kind == "astar" else {}
        if kind == "beam":
            switches |= {"width": chance.randint(1, 3), "rank": chance.choice("fh")}
            switches["repeats"] = chance.choice(["path", "reached", "replace"])
        problem = random_map(chance)
        try:
            made = ai.exercise(kind, problem=problem, **switches)
        except ValueError as error:
            assert "may never end" in str(error) and switches["repeats"] == "none"
            continue
        asked += 1
        assert made.answer == ai.trace(getattr(ai, kind), problem, **switches).expanded
        assert made.answer == solve(kind, made.question), made.question
        assert [
            r["Node"][0] for r in made.asked.working() if r["Outcome"] == "expanded"
        ] == made.answer
    assert asked > 30


@pytest.mark.parametrize("kind", ["cheapest_path", "admissible", "consistent", "lrta_star"])
def test_the_other_questions_on_a_graph_can_be_answered_from_their_words(kind):
    chance, asked = random.Random(kind), 0
    for n in range(30):
        switches = {"lookahead": bool(n % 2)} if kind == "lrta_star" else {}
        try:
            made = ai.exercise(kind, problem=random_map(chance), **switches)
        except ValueError as error:
            assert "paths tie" in str(error) or "reaches no goal" in str(error)
            continue
        asked += 1
        assert made.answer == solve(kind, made.question), made.question
    assert asked > 10


def test_switches_work_with_a_seed_too():
    for seed in range(5):
        made = ai.exercise("uniform_cost", seed, ties="alphabetical", order="reversed")
        assert "reverse alphabetical" in made.question and "name is first" in made.question
        assert made.answer == solve("uniform_cost", made.question)
    assert ai.exercise("astar", 3, ties="oldest").question == ai.exercise("astar", 3).question
    first_way_only = ai.exercise("uniform_cost", 3, repeats="reached")  # it finds no better way
    assert first_way_only.answer == solve("uniform_cost", first_way_only.question)
    pruning = ai.exercise("expectiminimax", 3, prune=True, bounds=(1, 20))
    read = ai.trace(ai.expectiminimax, pruning.problem, prune=True, bounds=(1, 20)).leaves
    assert sorted(pruning.answer + read) == sorted(pruning.problem.utilities()) != sorted(read)


def test_a_function_for_ties_is_stated_by_its_docstring():
    def vowels_last(node):
        """Consonants go before vowels."""
        return node.state in "AEIOU", -len(node.path)

    made = ai.exercise("uniform_cost", problem=TIED, ties=vowels_last)
    assert "Consonants go before vowels" in made.question and made.answer == list("SABC")


def test_a_file_is_a_problem(tmp_path):
    (roads := tmp_path / "roads.csv").write_text("from,to,km\nS,A,1\nA,G,1\nS,G,5\n", "utf-8")
    assert ai.exercise("cheapest_path", problem=roads, start="S", goal="G").answer == list("SAG")
    (tree := tmp_path / "tree.json").write_text(str(TREE), "utf-8")
    assert ai.exercise("alpha_beta", problem=str(tree)).answer == [4, 6]


@pytest.mark.parametrize(
    ("names", "typed"),
    [
        (
            ["Arad", "Rimnicu Vilcea", "Iași"],
            ["arad rimnicu  vilcea IASI", "Arad->Rimnicu Vilcea-Iași"],
        ),
        ([1, 2, 12], ["1 2 12", "1,2,12", "1-2-12", "1 (g=0), 2 (g=1), 12 (g=2)"]),
        ([(0, 0), (0, 1), (1, 1)], ["(0,0) (0,1) (1,1)", "(0, 0), (0, 1), (1, 1)"]),
        (["a", "A", "none"], ["a A none"]),
        (["to", "and", "A*"], ["TO, AND, a*"]),
        (["New", "York", "New York"], ["New, York, New York"]),
        (["<b>", "$x_1$", "50%"], ["<b> $x_1$ 50%"]),
    ],
)
def test_any_names_are_read_as_they_are_typed(names, typed):
    problem = ai.GraphProblem(nx.path_graph([*names, "End"]), names[0], "End")
    made = ai.exercise("breadth_first", problem=problem)
    assert made.answer == names
    for answer in [*typed, names, [*names, "End"], made.asked.written]:
        assert made.check(answer), answer
    assert made.check([names[0], names[2], names[1]]).score == pytest.approx(1 / 3)
    assert "no node 'Paris'" in made.check(f"{typed[0]} Paris").diagnosis


def test_built_in_problems_and_beliefs_are_graphs_too():
    romania = ai.exercise("astar", problem=ai.problems.Romania())
    assert romania.check("Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti")
    lost = ai.beliefs(ai.problems.Grid(["S.G"]), [(0, 0), (1, 0)])
    for problem in ai.problems.WaterJugs((4, 3), goal=(2, 0)), lost:
        made = ai.exercise("breadth_first", problem=problem)
        assert made.answer == ai.trace(ai.breadth_first, problem).expanded
        assert made.check(made.answer) and not made.check(made.answer[::-1])


def test_trees_with_names_turns_and_players():
    named = ai.GameTree({"B": {"e": 3, "f": 12}, "C": {"g": 2, "h": 3, "i": 12}})
    made = ai.exercise("alpha_beta", problem=named)
    assert made.answer == ["h", "i"] and made.check("I, H") and made.check("3 12")
    assert "leaf e, which is read" in made.check("e h i").diagnosis

    twice = ai.GameTree([[[1, 9], [5, 6]], [[7, 3], [8, 4]]], turns=[ai.MAX, ai.MIN, ai.MIN])
    assert ai.exercise("minimax", problem=twice).answer == 3

    three = ai.GameTree([[(1, 6, 6), (7, 1, 2)], [(6, 1, 2), (7, 2, 1)]], players=3)
    made = ai.exercise("minimax", problem=three)
    assert made.answer == (7, 2, 1) and made.check("(7,2,1)") and made.check([7, 2, 1])
    assert "goes no higher" in made.check("7 1 2").diagnosis


def test_a_window_and_failing_hard_are_stated_and_in_the_key():
    made = ai.exercise("alpha_beta", problem=TREE, window=(5, 20), fail="hard")
    assert "α = 5 and β = 20" in made.question and "Fail hard" in made.question
    assert made.answer == [12, 8, 4, 6, 2]
    assert [row["Returns"] for row in made.asked.working()] == ["5"] * 4


def test_a_value_that_no_decimal_gives_is_written_as_a_fraction():
    made = ai.exercise("expectiminimax", problem=[2, ai.Chance([(1 / 3, 1), (2 / 3, 12_000)])])
    assert made.asked.written == "24001/3" and "1/3 × 1 + 2/3 × 12000" in str(made.asked.working())
    assert made.check(Fraction(24001, 3)) and made.check(made.answer) and not made.check(8000)


def test_a_wrong_value_is_diagnosed_when_leaves_mix_decimals_and_floats():
    tree = [1, ai.Chance([(0.25, Decimal("1.5")), (0.75, 2.5)])]
    assert "count equally" in ai.exercise("expectiminimax", problem=tree).check(2).diagnosis


def test_a_quiz_takes_a_value_of_minus_infinity(tmp_path):
    ai.exercise("minimax", problem=[[-math.inf, 1]]).save(tmp_path / "quiz.xml")
    assert "<text>-inf</text>" in (tmp_path / "quiz.xml").read_text("utf-8")


def test_and_or_graphs_with_edge_costs_ties_and_cycles():
    ways = {"top": [{"b": 1}, {"c": 1, "d": 2}], "b": [{"top": 1}, {"e": 9}], "c": [{"e": 1}]}
    graph = ai.AndOrGraph(ways | {"d": [{"lost": 1}, {"e": 5}]}, "top", {"e": 2}, {"b": 2})
    made = ai.exercise("labelling", problem=graph)
    assert (
        made.answer == {"top": 12, "b": 11, "c": 3, "d": 7} and "sum of its edges" in made.question
    )
    assert made.check("Top = 12, b = 11, c = 3, d = 7, e = 2, lost = ∞")
    assert made.check("top 13 b 11 c 3 d 7").score == 3 / 4
    assert "no node" in made.check("z=1, top=12").diagnosis

    made = ai.exercise("ao_star", problem=graph)
    assert made.answer == ai.trace(ai.ao_star, graph).expanded and "On a tie" in made.question


class Slippery(ai.Problem):
    """Either door leads from the hall to the garden, but may stick."""

    initial = "hall"

    def actions(self, state):
        return ["push", "pull", "jump"] if state == "hall" else []

    def results(self, state, action):
        return ["garden", "pit" if action == "jump" else "hall"]

    def is_goal(self, state):
        return state == "garden"


def test_any_plan_that_is_as_good_as_the_keys_is_right():
    made = ai.exercise("and_or_search", problem=Slippery(), loops=True)
    assert made.check(made.answer) and made.check("hall: pull") and made.check("Hall -> Push")
    assert "may never reach a goal" in made.check({"hall": "jump"}).diagnosis

    vacuum = ai.exercise("and_or_search", problem=ai.problems.ErraticVacuum())
    assert list(vacuum.answer.values()) == ["Suck", "Right", "Suck"]
    assert vacuum.check(dict(list(vacuum.answer.items())[:2])).score == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("kind", "problem", "switches", "words"),
    [
        ("astar", ai.GameTree(TREE), {}, "needs a graph"),
        ("astar", nx.path_graph(3), {}, "needs a graph"),
        ("minimax", TIED, {}, "needs a game tree"),
        ("ao_star", TIED, {}, "AndOrGraph"),
        ("astar", TIED, {}, "needs a heuristic"),
        ("uniform_cost", TIED, {"ties": "lowest_h"}, "needs a heuristic"),
        ("cheapest_path", TIED, {}, "Two paths tie"),
        ("cheapest_path", ai.graph("S-A, G>A", "S", "G"), {}, "No path leads"),
        ("breadth_first", ai.graph("S-A", "S", "S"), {}, "start is a goal"),
        ("breadth_first", ai.GraphProblem(nx.path_graph(500), 0, 9), {}, "over 100 states"),
        ("breadth_first", ai.GraphProblem(nx.path_graph([1, "1"]), 1, "1"), {}, "its own name"),
        ("depth_first", ai.graph("S-A, A-G", "S", "G"), {"repeats": "none"}, "may never end"),
        ("online_dfs", ai.graph("S>A, S>G", "S", "G"), {}, "reaches no goal"),
        ("uniform_cost", TIED, {"ties": lambda node: node.path[-2:]}, "docstring"),
        ("uniform_cost", TIED, {"tie": "newest"}, "Did you mean 'ties'"),
        ("uniform_cost", TIED, {"ties": "first"}, "Choose from 'oldest'"),
        ("uniform_cost", TIED, {"seed": 1}, "place of a seed"),
        ("minimax", [1, ai.Chance([(1, 2)])], {}, "'expectiminimax'"),
        ("expectiminimax", TREE, {}, "no chance node"),
        ("alpha_beta", ai.GameTree([(1, 2), (2, 1)], players=2), {}, "Nothing is pruned"),
        ("alpha_beta", ai.GameTree.random(5, 5), {}, "over 100 leaves"),
        ("and_or_search", Slippery(), {}, "loops=True"),
        ("and_or_search", None, {"seed": 1}, "Give it a problem="),
        ("uniform_cost", None, {"seed": 1, "ties": "lowest_h"}, "needs a heuristic"),
    ],
)
def test_a_problem_that_does_not_suit_is_refused_with_the_reason(kind, problem, switches, words):
    with pytest.raises((ValueError, TypeError), match=words):
        ai.exercise(kind, problem=problem, **switches)


def test_the_score_is_the_share_of_entries_before_the_first_mistake():
    made = ai.exercise("uniform_cost", problem=TIED, ties="alphabetical")
    scores = {"S A B C": 1, "S A B C G": 1, "A S B C": 0, "S A C B": 2 / 4, "S A C B G": 2 / 4}
    scores |= {"S A B": 3 / 4, "S A B C A": 4 / 5, "S A G": 2 / 4, "": 0, "Z": 0, "G": 0}
    assert {typed: made.check(typed).score for typed in scores} == scores

    made = ai.exercise("alpha_beta", problem=TREE)
    scores = {"6 4": 1, "4": 1 / 2, "6": 0, "none": 0, "4 6 5": 2 / 3, "8 4 6": 0}
    assert {typed: made.check(typed).score for typed in scores} == scores
    assert [ai.exercise("minimax", problem=TREE).check(n).score for n in (3, 2, math.inf)] == [
        1,
        0,
        0,
    ]


def test_an_answer_that_is_right_under_another_convention_is_told_which():
    made = ai.exercise("uniform_cost", problem=TIED)
    assert "ties=" in made.check("S A B C").diagnosis and not made.check("S A B C")
    assert "would be right" not in made.check("S C A B").diagnosis

    problem = ai.graph(BOOKISH, "S", "G")
    for kind in "breadth_first", "depth_first", "uniform_cost":
        made = ai.exercise(kind, problem=problem)
        for book in BOOKS:
            report = made.check(ai.trace(getattr(ai, kind), problem, book=book).expanded)
            assert report or f"book={book!r}" in report.diagnosis
    early = ai.exercise("breadth_first", problem=problem).check("S A B C G").diagnosis
    assert "goal_test='generation'" in early and "as soon as a child is generated" in early

    made = ai.exercise("alpha_beta", problem=[[3, 5], [3, 9], [1, 7]])
    assert "cut_on_equality=False (or with book='cs188')" in made.check([7]).diagnosis
    assert "right to left" in made.check("none").diagnosis


def test_a_beams_rank_and_an_agents_lookahead_are_conventions_too():
    problem = ai.graph("S>A 9, S>B 1, A>G 1, B>G 3", "S", "G", {"S": 3, "A": 1, "B": 2, "G": 0})
    made = ai.exercise("beam", problem=problem, width=1)
    assert made.answer == ["S", "B"] and "rank='h'" in made.check("S A").diagnosis
    made = ai.exercise("lrta_star", problem=problem)
    assert made.answer == list("SAG") and "lookahead=True" in made.check(iter("SBG")).diagnosis


def test_a_picture_for_labelling_shows_no_h():
    graph = ai.AndOrGraph({"A": [["B"], ["C"]], "B": [["C"]]}, "A", ["C"], {"B": 7})
    shown = lambda kind: ai.exercise(kind, problem=graph)._repr_mimebundle_()["text/html"]
    assert "h=7" in shown("ao_star") and "h=7" not in shown("labelling") and graph.has_estimates
