import random
from itertools import product
from xml.etree import ElementTree

import networkx as nx
import pytest

import aisearch as ai
from aisearch.view.and_or.picture import GraphDrawing
from aisearch.view.and_or.replay import ProofReplay, final_paint
from aisearch.view.draw import frame_of
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import Group, Outline, Text, text_width
from tests.and_or_graphs import nilsson, random_graph
from tests.logic.test_prove import ZHANG, ladder, random_program
from tests.search.test_strategies import TREE, Table


def shapes(frame):
    found = list(frame.picture.shapes)
    for shape in found:
        found += shape.shapes if isinstance(shape, Group) else ()
    return found


def texts(frame):
    return [shape.text for shape in shapes(frame) if isinstance(shape, Text)]


def filled(frame, look):
    return sum(isinstance(s, Outline) and s.fill == look.fill for s in shapes(frame))


def play(trace, most=25):
    """Every view, at steps from first to last: the page keeps its size, and is well formed."""
    for view in trace.views:
        steps = [*range(0, len(trace), 1 + len(trace) // most), -1]
        frames = [trace.frame(step, view) for step in steps]
        assert len({part[:2] for frame in frames for part in frame.parts()[:1]}) == 1
        assert all(frame.sentence and "nan" not in frame.html() for frame in frames)
    assert len(trace.table()) == len(trace)


def test_ao_star_shows_its_revised_costs_and_lights_the_solution():
    trace = ai.trace(ai.ao_star, nilsson())
    assert trace.expanded == ["n0", "n1", "n4", "n5"]
    revisions = [t for n in range(len(trace)) for t in texts(trace.frame(n)) if "→" in t]
    assert revisions == ["0→3", "2→5", "3→4", "1→2 ✓", "4→5 ✓"]
    assert "n1" not in texts(trace.frame(0))
    assert filled(trace.frame(-1), theme.PATH) == 5


def test_labels_rise_from_the_leaves():
    trace = ai.trace(ai.strategy, ai.GameTree(TREE))
    counts = [
        sum(text in ("WIN", "DRAW", "LOSS") for text in texts(trace.frame(step)))
        for step in range(len(trace) - 1)
    ]
    assert counts == list(range(counts[0], len(trace.result.labels) + 1))


def test_a_binding_is_not_shown_before_it_is_made():
    trace = ai.trace(ai.prove, ZHANG + "male(zhang).", "retired(zhang)")
    made = next(n for n in range(len(trace)) if "65" in trace.say(n))
    assert not any("65" in text for n in range(made) for text in texts(trace.frame(n)))
    assert "A = 65" in texts(trace.frame(-1))


def test_a_binding_of_one_rule_is_not_shown_early_on_the_edge_of_the_next():
    trace = ai.trace(ai.prove, "p :- q(X), r.  p :- q(Y).  q(1).", "p")
    asked = next(n for n in range(len(trace)) if "needs q(Y)" in trace.say(n))
    assert "Y = ?" in "".join(texts(trace.frame(asked)))
    assert "Y = 1" in "".join(texts(trace.frame(-1)))


def test_a_failed_proof_picks_out_the_missing_fact():
    frame = frame_of(ai.prove(ZHANG, "retired(zhang)"))
    assert filled(frame, theme.PRUNED) == 1
    assert "male(zhang)" in frame.sentence


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 14))]
)
def test_random_graphs_games_and_programs_play(seed):
    ways, goals, cost = random_graph(seed)
    graph = ai.AndOrGraph(ways, 0, goals, cost=cost)
    for trace in (
        ai.trace(ai.ao_star, graph),
        ai.trace(ai.bottom_up, graph),
        ai.trace(ai.solution_graphs, graph),
        ai.trace(ai.strategy, Table(seed), ai.MIN),
        ai.trace(ai.prove, *random_program(random.Random(seed))),
    ):
        play(trace, most=8)
        assert trace.result == [] or frame_of(trace.result).sentence
    assert frame_of(ai.projection(graph, lambda node: node // 2)).sentence


@pytest.mark.parametrize(
    "run",
    [
        (ai.strategy, ai.games.TicTacToe("X...O....")),
        (ai.prove, ladder(30), "d0"),
        (ai.prove, "", "1 < 2"),
        (ai.prove, "", "nothing"),
        (ai.prove, "p(X) :- p(f(X)).", "p(a)"),
        (ai.ao_star, ai.AndOrGraph({}, "a", ["a"])),
        (ai.ao_star, ai.AndOrGraph({"a": [range(500)]}, "a", range(500))),
        (ai.and_or_search, ai.problems.ErraticVacuum(slippery=True)),
    ],
)
def test_tiny_and_large_runs_play(run):
    trace = ai.trace(*run)
    play(trace, most=3)
    assert frame_of(trace.result).sentence


def test_an_endless_graph_is_drawn_in_part_and_says_so():
    endless = ai.AndOrGraph(lambda n: [[2 * n, 2 * n + 1]], 1, [])
    assert "Only the top" in frame_of(endless).sentence
    for search in (ai.ao_star, ai.bottom_up):
        assert "limit" in ai.trace(search, endless, limit=50).frame(-1).sentence


def test_every_given_cost_is_shown():
    graph = ai.AndOrGraph({"a": [["b"], ["c", "d"]]}, "a", [*"bcd"], cost=lambda node, members: 2)
    assert texts(frame_of(graph)).count("cost 2") == 2


def test_arcs_are_explained_only_where_there_are_some():
    assert "arc" in frame_of(ai.prove("a :- b, c.  b.  c.", "a")).picture.alt
    assert "arc" not in frame_of(ai.prove("a :- b.  b.", "a")).picture.alt


def test_names_stay_text():
    html = frame_of(ai.prove("'<b>$x$&'.", "'<b>$x$&'")).html()
    assert "'<b>$x$&'" in "".join(ElementTree.fromstring(html).itertext())


def test_the_last_step_of_ao_star_still_shows_what_was_never_expanded():
    last = ai.trace(ai.ao_star, nilsson()).frame(-1, "graph")
    assert filled(last, theme.FRONTIER) == 3  # n2, n3 and n6
    assert filled(last, theme.EXPANDED) == 1  # n1


def places(frame, names):
    """Where each of these texts is written."""
    return {s.text: (s.x, s.y) for s in shapes(frame) if isinstance(s, Text) and s.text in names}


def test_each_listed_solution_graph_has_its_edges_lit():
    trace = ai.trace(ai.solution_graphs, ai.AndOrGraph({"a": [["b"], ["c"]]}, "a", ["b", "c"]))
    for step in (1, 2, -1):
        outlines = [s for s in shapes(trace.frame(step)) if isinstance(s, Outline)]
        assert sum(s.stroke == theme.PATH.stroke and not s.fill for s in outlines) == 1


def test_no_node_moves_when_only_a_certainty_changes():
    rules = "0.9 :: a :- b, c.  0.5 :: a :- d.  {} :: b.  c.  d."
    first, *others = (
        places(frame_of(ai.prove(rules.format(certainty), "a")), [*"abcd"])
        for certainty in (0, 0.85, 1)
    )
    assert len(first) == 4 and others == [first, first]


def test_no_node_moves_when_only_an_estimate_changes():
    ways = {"a": [["b"], ["c"]], "b": [["d", "e"]], "c": [["e"]]}
    honest, misled = (
        places(ai.trace(ai.ao_star, ai.AndOrGraph(ways, "a", ["d", "e"], h)).frame(-1), [*"abcde"])
        for h in ({"b": 2}, {"c": 5})
    )
    assert honest.pop("d", None) is None  # b was never expanded
    assert len(misled) == 5 and honest.items() <= misled.items()


def test_no_label_lies_on_an_arc():
    result = ai.prove(ZHANG + "male(zhang).", "retired(zhang)")
    drawing = GraphDrawing(result.graph, result.connectors, result.graph.start, {}, [(930, 412)])
    drawn = drawing.picture(final_paint(result, result.connectors)).shapes
    points = [arc.at(t / 8) for arc in drawing._arc_curves(drawing.diagram) for t in range(9)]
    labels = [s for s in drawn if isinstance(s, Text) and " = " in s.text]
    assert len(labels) == 8 and points
    for label, (x, y) in product(labels, points):
        assert abs(x - label.x) > text_width(label.text, label.size) / 2 or abs(y - label.y) > 9


def test_a_tangled_proof_is_drawn_as_a_tree_that_lights_only_what_the_proof_uses():
    rules = "a :- b, c.  a :- c, none.  b :- c, d.  c :- d.  d."
    frame = frame_of(ai.prove(rules, "a"))
    assert texts(frame).count("c") == 3 and texts(frame).count("1 *") == 2
    assert filled(frame, theme.PATH) == 6  # a, b, c twice and d twice
    assert any("* Its edges are drawn elsewhere." in text for text in texts(frame))


def test_a_goal_has_room_for_its_name_before_its_variables_are_bound():
    trace = ai.trace(ai.prove, "p(X) :- q(X).  q(1).", "p(Whoever)")
    frame = next(f for f in map(trace.frame, range(len(trace))) if "p(Whoever)" in texts(f))
    replay = ProofReplay(trace.steps, trace.result.graph, trace.result.connectors)
    assert replay.room([trace.result])["p(1)"] == "p(Whoever)" and "p(1)" not in texts(frame)


def test_an_alternative_that_cannot_be_solved_is_still_listed():
    trace = ai.trace(ai.bottom_up, ai.AndOrGraph({"a": [["b"], ["c"]]}, "a", ["c"]))
    assert trace.frame(-2).panels[0].rows == [("c", "1"), ("b", "∞")]


def test_a_goals_h_is_not_drawn_since_it_is_not_counted():
    ways = {"a": [["b"]]}
    graph = ai.AndOrGraph(ways, "a", ["b"], {"a": 1, "b": 12})
    assert ai.ao_star(graph).cost == 1
    assert not any("12" in text for text in texts(frame_of(graph)))
    assert any("goal's h is not used (b)" in text for text in texts(frame_of(graph)))
    priced = ai.AndOrGraph(ways, "a", {"b": 12})
    assert ai.ao_star(priced).cost == 13 and "cost 12" in texts(frame_of(priced))


def test_each_edges_cost_is_drawn_on_it_and_added_in_the_table():
    graph = ai.AndOrGraph({"A": [{"B": 31}, {"C": 11, "D": 12}]}, "A", [*"BCD"])
    trace = ai.trace(ai.ao_star, graph)
    for frame in (frame_of(graph), trace.frame(1), trace.frame(-1)):
        assert {"31", "11", "12"} <= set(texts(frame))
    assert "(11 + 0) + (12 + 0) = 23 by C and D" in str(trace.table())


def test_a_search_for_a_plan_that_retries_plays_and_can_be_predicted():
    trace = ai.trace(ai.and_or_search, ai.problems.ErraticVacuum(slippery=True), loops=True)
    play(trace)
    assert filled(trace.frame(-1), theme.PATH) == 6  # five states, and the retry of one
    questions = filter(None, map(trace.quiz().ask, range(len(trace))))
    assert [each.right for each in questions] == ["(at L, R dirty)", "(at R, R dirty)"]


FAMILY = """parent(tom, bob). parent(ann, bob). parent(bob, cy). parent(bob, di). female(ann).
mother(M, C) :- parent(M, C), female(M).
ancestor(X, Y) :- parent(X, Y).  ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y)."""
ANIMALS = "has_fur(rex). is_a(X, bird) :- flies(X). is_a(X, mammal) :- has_fur(X)."


def test_no_two_alternatives_share_an_edge():
    result = ai.prove(FAMILY, "ancestor(tom, di)")
    drawing = GraphDrawing(result.graph, result.connectors, result.graph.start, {})
    edges = [pair for way in drawing.ways.values() for pair in way.values()]
    assert len(edges) == len(set(edges))
    of_parent = [way for way in drawing.ways if "parent(bob, di)" in way.members]
    assert [way.node for way in of_parent] == ["ancestor(bob, di)"] * 2


@pytest.mark.parametrize(
    ("rules", "query", "failed"),
    [(ANIMALS, "is_a(rex, What)", "flies(rex)"), (FAMILY, "mother(M, C)", "female(tom)")],
)
def test_a_query_with_a_variable_shows_the_attempts_that_failed(rules, query, failed):
    trace = ai.trace(ai.prove, rules, query)
    asked = next(n for n in range(len(trace)) if f"needs {failed}" in trace.say(n))
    drawn = [failed in "".join(texts(trace.frame(n))) for n in (asked - 1, asked, -1)]
    assert drawn == [False, True, True]
    assert filled(trace.frame(asked + 1), theme.DEAD) == 1
    assert trace.result.labels[failed] == 0


def test_every_step_of_a_proof_is_drawn_and_hangs_from_the_query():
    for seed in range(60):
        trace = ai.trace(ai.prove, *random_program(random.Random(seed)))
        result = trace.result
        if result.status != "solved" or len(trace) > 150:
            continue
        replay = ProofReplay(trace.steps, result.graph, result.connectors)
        ways = [way for each in result.connectors.values() for way in each]
        for step in range(1, len(trace) - 1):
            paint = replay.paint(step, result.connectors, ways)
            drawn = nx.Graph((w.node, m) for w, n in paint.reached.items() for m in w.members[:n])
            drawn.add_nodes_from(paint.looks)
            assert step in replay.focus and nx.is_connected(drawn), (seed, step)


def test_a_table_lists_every_answer():
    trace = ai.trace(ai.prove, "".join(f"n({n}). " for n in range(7)), "n(X)")
    assert trace.say(len(trace) - 1).endswith("X = 3; 3 others.")
    assert "X = 3; X = 4; X = 5; X = 6." in str(trace.table())


def test_a_proof_too_large_to_read_still_shows_each_failure_under_its_attempt():
    chain = "".join(f"parent({n}, {n + 1}). " for n in range(9))
    trace = ai.trace(ai.prove, chain + FAMILY, "ancestor(0, Who)")
    step = next(n for n in range(len(trace)) if "No fact or rule" in trace.say(n))
    written = "".join(texts(trace.frame(step)))
    assert all(goal in written for goal in ("parent(9, Who)", "parent(8, 9)", "latest attempts"))
    assert all(f"(0, {n})" in "".join(texts(trace.frame(-1))) for n in (1, 5))
