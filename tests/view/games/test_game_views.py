"""The pictures of games, and of searches of them."""

import itertools
import math
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings

import aisearch as ai
from aisearch.engine.games.steps import Enter, Leaf, Root, by_move
from aisearch.engine.steps import End
from aisearch.games import ConnectFour, Nim, TicTacToe
from aisearch.view.draw import frame_of
from aisearch.view.drawing.shapes import Text, text_width, ungrouped
from aisearch.view.games import draw, panels
from aisearch.view.games.editor import TreeEditor, explore, read_tree
from aisearch.view.games.layout import FoldedTree
from aisearch.view.games.picture import TreeNode
from aisearch.view.games.quiz import NextValue
from aisearch.view.games.replay import Replay
from aisearch.view.trace import Trace
from tests.game_graphs import GraphGame, nested_lists, plain_value

TREE = ai.GameTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
DICE = ai.GameTree([3, ai.Chance([(1 / 36, [8, 9]), (35 / 36, 2)])])


def texts(frame):
    placed = ungrouped(frame.picture.shapes)
    return [s._replace(x=s.x + dx, y=s.y + dy) for s, dx, dy in placed if isinstance(s, Text)]


def words(frame):
    return [shape.text.strip() for shape in texts(frame)]


def assert_readable(frame):
    boxes = []
    for text in texts(frame):
        width = text_width(text.text, text.size)
        left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        boxes.append((left, left + width, text.y - 0.4 * text.size, text.y + 0.4 * text.size, text))
        assert 0 <= left <= left + width <= frame.picture.width, text
        assert 0 < text.y < frame.picture.height, text
    for a, b in itertools.combinations(boxes, 2):
        assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2], (a[4], b[4])


def range_at(replay, visit, step):
    return replay.ranges(step).get(visit) or visit.range(step)


def test_the_ranges_narrow_as_in_the_textbook():
    trace = ai.trace(ai.alpha_beta, TREE)
    replay = Replay(trace.steps)
    root = replay.roots[0]

    def history(visit):
        ranges = (panels.range_note(range_at(replay, visit, step)) for step in range(len(trace)))
        return " ".join(note for note, _ in itertools.groupby(ranges))

    assert history(root) == "[−∞, +∞] [3, +∞] [3, 14] [3, 5] [3, 3]"
    assert [history(child) for child in root.children] == [
        "[−∞, +∞] [−∞, 3] [3, 3]",
        "[−∞, +∞] [−∞, 2]",
        "[−∞, +∞] [−∞, 14] [−∞, 5] [2, 2]",
    ]
    assert trace.leaves == [3, 12, 8, 2, 14, 5, 2]
    assert trace.expanded == [(), (0,), (1,), (2,)]
    assert [row["cut"] for row in trace.table()] == ["", "2 ≤ α = 3", "", ""]
    assert "2 ≤ α = 3" in words(trace.frame(-1))


@pytest.mark.parametrize("seed", range(20))
def test_every_range_shown_holds_the_true_value(seed):
    game = GraphGame(seed, size=11)
    for depth, table, soonest in itertools.product([None, 2], [False, True], [False, True]):
        options = {"depth": depth, "table": table, "win_soonest": soonest, "quiescence": True}
        trace = ai.trace(ai.alpha_beta, game, **options)
        replay = Replay(trace.steps)
        for step in range(len(trace)):
            for visit, (low, high) in replay.ranges(step).items():
                true = plain_value(game, visit.state, (depth or math.inf) - visit.ply, True)
                assert low[1] <= true <= high[1]
        assert panels.value_note(replay.roots[0].final) == panels.number(trace.result.value)
        moves = [visit.action for visit in replay.variation[1:]]
        assert moves
        assert moves == trace.result.line[: len(moves)]


@settings(max_examples=20)
@given(nested_lists)
def test_entering_and_reading_are_enough_for_the_same_picture(tree):
    game = ai.GameTree(tree)
    full = ai.trace(ai.alpha_beta, game)
    steps = [Root(game, ())]
    for step in full.steps:
        if isinstance(step, Enter):
            steps.append(Enter(step.ply, step.action, step.state))
        elif isinstance(step, Leaf):
            steps.append(Leaf(step.value))
    bare = Trace("mine", game, [*steps, End(full.result)], full.result)

    def outcome(trace):
        visits = Replay(trace.steps).roots[:1]
        for visit in visits:
            visits += visit.unfold()
        return [(visit.state, visit.final, visit.pruned < math.inf) for visit in visits]

    assert outcome(bare) == outcome(full)
    assert bare.frame(len(bare) // 2).sentence


@pytest.mark.parametrize("view", ["ranges", "window", "values"])
@pytest.mark.parametrize(("b", "d"), [(3, 2), (3, 3), (3, 4), (9, 2), (2, 6)])
def test_a_tree_of_up_to_81_leaves_is_whole_and_readable(b, d, view):
    trace = ai.trace(ai.alpha_beta, ai.GameTree.random(b, d, seed=1))
    for frame in trace.frame(len(trace) // 2, view), trace.frame(-1, view):
        assert {str(leaf + 1) for leaf in range(b**d)} <= set(words(frame))
        assert min(text.size for text in texts(frame)) >= 10
        assert_readable(frame)


@pytest.mark.parametrize(
    ("search", "game", "options"),
    [
        (ai.alpha_beta, ai.GameTree.random(3, 6, seed=0), {}),
        (ai.alpha_beta, ai.GameTree(5), {}),
        (ai.alpha_beta, TREE, {"order": "reversed", "depth": 1, "evaluate": sum}),
        (ai.alpha_beta, TREE, {"limit": 5}),
        (ai.alpha_beta, TicTacToe("X...O...."), {"table": True}),
        (ai.alpha_beta, ConnectFour(), {"nodes": 60}),
        (ai.alpha_beta, GraphGame(3), {"depth": 1, "quiescence": True}),
        (ai.minimax, Nim(), {"limit": 200}),
        (ai.expectiminimax, DICE, {}),
        (ai.mcts, DICE, {"iterations": 20, "seed": 0}),
        (ai.mcts, TicTacToe(), {"iterations": 40, "seed": 0}),
        (ai.mcts, TicTacToe(), {"limit": 0, "seed": 0}),
    ],
)
def test_every_view_draws_from_start_to_end(search, game, options):
    trace = ai.trace(search, game, **options)
    assert trace.result == search(game, **options)
    assert len(trace.leaves) == trace.result.stats.leaves
    str(trace.table())
    for view in trace.views:
        frames = [trace.frame(s, view) for s in [*range(0, len(trace), 1 + len(trace) // 7), -1]]
        assert len({(frame.page().width, frame.picture.height) for frame in frames}) == 1
        assert_readable(frames[-1])
    assert_readable(frame_of(trace.result))


def test_a_large_tree_folds_and_says_so():
    tree = ai.GameTree.random(3, 6, seed=0)
    for frame in frame_of(tree), ai.trace(ai.alpha_beta, tree).frame(100):
        assert "folded" in frame.picture.alt.lower()


@pytest.mark.parametrize("game", [TicTacToe(), ai.GameTree.random(300, 1, seed=0)])
def test_a_game_too_large_to_draw_shows_its_first_moves(game):
    assert_readable(frame := frame_of(game))
    assert "The tree is folded below ply 1." in words(frame) or "more" in words(frame)


def test_an_unfinished_round_is_not_shown_as_the_answer():
    trace = ai.trace(ai.alpha_beta, ConnectFour(), nodes=60)
    line = Replay(trace.steps).variation
    assert [visit.action for visit in line[1:]] == trace.result.line


def test_edges_from_a_chance_node_carry_their_probabilities():
    assert {"1/36", "35/36"} <= set(words(frame_of(DICE)))


def test_mcts_shows_the_visits_that_it_counted():
    trace = ai.trace(ai.mcts, TicTacToe(), iterations=90, seed=1)
    assert [(row["move"], row["visits"]) for row in trace.table()] == trace.result.visits
    assert {str(visits) for _, visits in trace.result.visits} <= set(words(trace.frame(-1)))


def test_a_state_space_and_an_estimate_are_drawn():
    game = TicTacToe("XOX.O..X.")
    assert_readable(frame := frame_of(ai.state_space(game, key=game.canonical)))
    assert "MIN" in words(frame)
    assert "3 × 2 =" in words(frame_of(ai.WeightedSum(ConnectFour("414"), {"centre": 3}).explain()))


def test_leaves_can_be_edited_and_reordered():
    editor = TreeEditor(TREE)
    editor.chosen.value = (2, 2)
    for _ in range(3):
        editor.shift(-1)
    assert editor.text.value == "[[3, 12, 8], [2, 4, 6], [2, 14, 5]]"
    assert editor.player.playable.leaves == [3, 12, 8, 2, 2]
    editor.text.value = "[[−1, 2], [4, 5]]"
    assert editor.player.playable.result.value == 4
    with pytest.raises(ValueError, match="brackets"):
        editor.text.value = "[[1, 2"
    assert "brackets" in editor.screen.value


def test_the_editor_reads_dice_and_fractions_but_no_code():
    tree = ai.GameTree(read_tree("[-inf, ai.Chance([(1/3, 3), (2/3, 1.5)])]"))
    assert ai.expectiminimax(ai.GameTree(read_tree(tree.text()))).value == 2
    with pytest.raises(ValueError, match="not a number"):
        read_tree("[len([1])]")


def test_any_game_can_be_explored():
    explorer = explore(ConnectFour())
    explorer.controls["depth"].value = 1
    assert len(explorer.player.playable.leaves) == 7


def test_an_outcome_of_the_dice_is_told_by_its_probability_and_not_as_a_move():
    run = ai.trace(ai.expectiminimax, ai.GameTree([ai.Chance([(0.25, 8), (0.75, 2)])]))
    told = [run.frame(step, "values").sentence for step in range(len(run))]
    assert "Go down to the leaf 2, an outcome with probability 0.75." in told
    assert sum("by move" in sentence for sentence in told[:-1]) == 1


def test_a_line_of_play_names_the_squares_that_its_moves_do():
    crowning = ai.games.Checkers("..../..../w.../..../..../..../..b./....")
    frame = draw.frame(ai.alpha_beta(crowning, depth=1))
    assert_readable(frame)
    ones = [text for text in texts(frame) if text.text == "1"]
    fours = [text for text in texts(frame) if text.text == "4"]
    before, after = (four.x - one.x for one, four in zip(ones, fours))
    assert after == pytest.approx(before, rel=0.06)  # a king does not swell the board
    assert words(frame).count("27") == 2

    pytest.importorskip("chess")
    frame = draw.frame(ai.WeightedSum(ai.games.Chess("7k/8/8/8/8/8/3Q4/K7 w - - 0 1")).explain())
    assert_readable(frame)
    board = {text.text: text for text in texts(frame) if text.x < 230}
    assert (board["♕"].x, board["♕"].y) == pytest.approx((board["d"].x, board["2"].y))


def test_a_game_with_a_picture_of_its_own_gets_no_coordinates():
    class Plain(ai.games.ConnectFour):
        def picture(self, state):
            return [["?"]]

    assert "7" in words(draw.frame(ai.alpha_beta(ai.games.ConnectFour(), depth=1)))
    assert "7" not in words(draw.frame(ai.alpha_beta(Plain(), depth=1)))


def test_a_folded_tree_shrinks_a_board_that_is_larger_than_those_it_measured():
    game = ai.games.Checkers("..../..../w.../..../..../..../..b./....")
    root = TreeNode(game, game.initial)
    kings = [root.add(move, game.result(root.state, move)) for move in game.actions(root.state)]
    layout = FoldedTree([root], (610, 430), ["0"], 1).layout([root], lambda node: False)
    left, right = (layout.at[king][0] for king in kings)
    assert layout.blocks[kings[0]].extent.breadth <= right - left


def test_the_edges_do_not_betray_a_cut_that_is_yet_to_come():
    edges = ai.trace(ai.alpha_beta, TREE).frame(0).picture.shapes[:12]
    forks = {re.findall(r"[\d.]+", edge.path)[3] for edge in edges}
    assert len(forks) == 2  # one height under the root, and one under B, C and D alike


def test_a_move_in_words_is_quoted():
    assert by_move("take 1") == 'by the move "take 1"'
    assert by_move("left") == 'by the move "left"'
    assert by_move((0, 2)) == "by move (0, 2)"


NAMED = ai.GameTree({"B": {"e": 3, "f": 12}, "Charlie": {"g": 2, "h": 4}})
THREE = ai.GameTree([[(1, 6, 6), (7, 1, 2)], [(6, 1, 2), (7, 2, 1)]], players=3)
GAMBLERS = ai.GameTree([(2, 9), [(1, 0), (4, 1)]], players=2, turns=[1, ai.CHANCE])
ODDS = ai.GameTree([6, ai.Chance([(0.5, [1, 4]), (0, 9), (0.3, 10), (0.2, 10)])])
VARIANTS = {
    "named": (ai.alpha_beta, NAMED, {}),
    "turns": (ai.alpha_beta, ai.GameTree([[[3, 5]], [[2, 9], 4]], turns=["MAX", "MIN", "MIN"]), {}),
    "players": (ai.minimax, THREE, {}),
    "gamblers": (ai.expectiminimax, GAMBLERS, {}),
    "hard": (ai.alpha_beta, TREE, {"fail": "hard"}),
    "window": (ai.alpha_beta, TREE, {"window": (0, 2)}),
    "bounded": (ai.expectiminimax, ODDS, {"prune": True, "bounds": (0, 10)}),
    "unbounded": (ai.expectiminimax, ODDS, {"prune": True}),
}


def run_of(variant):
    search, game, options = VARIANTS[variant]
    return ai.trace(search, game, **options)


def questions(variant):
    run = run_of(variant)
    asked = map(NextValue(run).ask, range(1, len(run)))
    return [(question.prompt, question.right) for question in asked if question]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_step_of_a_variant_is_readable(variant):
    run = run_of(variant)
    for view, step in itertools.product(run.views, range(len(run))):
        assert_readable(run.frame(step, view))
    assert_readable(frame_of(run.result))


def test_a_named_leaf_shows_its_name_and_its_value():
    run = run_of("named")
    assert {"Charlie", "e", "3", "h", "4"} <= set(words(run.frame(0)))
    assert run.frame(2).sentence.startswith("Go down by move 0 to the leaf e,")
    assert [row["node"] for row in run.table()] == ["B", "Charlie", "A"]


def test_several_players_are_drawn_tabulated_and_asked_about():
    run = run_of("players")
    assert {"player 1", "player 2", "(7, 2, 1)"} <= set(words(run.frame(-1)))
    assert [(row["player"], row["value"]) for row in run.table()] == [
        ("player 2", "(1, 6, 6)"),
        ("player 2", "(7, 2, 1)"),
        ("player 1", "(7, 2, 1)"),
    ]
    prompt = "Player 2 has (1, 6, 6), and (7, 1, 2) comes up. Which is kept?"
    assert questions("players")[0] == (prompt, "(1, 6, 6)")


def test_failing_hard_shows_what_each_node_returns():
    run = run_of("hard")
    assert [(row["value"], row["returns"]) for row in run.table()][1:3] == [("≤ 2", 3), ("2", 3)]
    assert words(run.frame(-1)).count("returns 3") == 4
    assert questions("hard").count(("What does this node return?", "3")) == 2


def test_the_table_keeps_a_fraction_that_is_returned():
    third = Fraction(1, 3)
    table = ai.trace(ai.alpha_beta, ai.GameTree([third, [0, 1]]), fail="hard").table()
    assert (table[0]["α on entry"], table[0]["returns"]) == (third, third)


def test_values_that_differ_late_do_not_read_alike_in_a_reason():
    tree = ai.GameTree([0.1231, 0.1234, [0.1232, 5]])
    run = ai.trace(ai.alpha_beta, tree, cut_on_equality=False)
    assert run.table()[0]["cut"] == "0.1232 < α = 0.1234"
    assert run.say(6).startswith("The value 0.1234 comes up to A: MAX prefers it to 0.1231")


def test_a_pruned_chance_node_shows_its_window_its_range_and_its_reason():
    run = run_of("bounded")
    chance = run.table()[1]
    assert (chance["α on entry"], chance["value"], chance["cut"]) == (6, "[0, 5.5]", "5.5 ≤ α = 6")
    assert {"α = 6", "α = 2", "9", "[0, 5.5]"} <= set(words(run.frame(-1, "window")))
    assert Replay(run.steps).roots[0].children[1].window(len(run))[0].value == 6
    assert questions("bounded")[-1] == ("What does the search do next?", "Prune the rest")
    assert ("What does the search do next?", "Try the next outcome") in questions("unbounded")


def test_the_ranges_of_a_pruned_search_with_chance_hold_the_true_values():
    for seed in range(30):
        game = GraphGame(seed, size=9, dice=True)
        run = ai.trace(ai.expectiminimax, game, prune=True, bounds=(-2, 2) if seed % 2 else None)
        replay = Replay(run.steps)
        for step in range(len(run)):
            for visit, (low, high) in replay.ranges(step).items():
                assert low.value - 1e-9 <= plain_value(game, visit.state) <= high.value + 1e-9
        assert replay.roots[0].final[0] == replay.roots[0].final[1]


def test_the_editor_keeps_names_turns_and_players():
    editor = TreeEditor(ai.GameTree({"B": {"e": 3, "f": 12}, "C": 5}, turns=[ai.MAX]))
    editor.chosen.value = (0, 1)
    editor.shift(-1)
    assert editor.text.value == "{'B': {'f': 12, 'e': 3}, 'C': 5}"
    assert editor.player.playable.result.value == 12
    assert TreeEditor(THREE).player.playable.result.value == (7, 2, 1)
    with pytest.raises(ValueError, match="a name twice"):
        read_tree("{'B': 1, 'B': 2}")


def test_a_students_search_of_several_players_is_watched():
    def first_moves(game):
        state = game.initial
        while not game.is_terminal(state):
            state = game.result(state, game.actions(state)[0])
        return game.utility(state)

    run = ai.trace(first_moves, GAMBLERS)
    assert (run.leaves, run.result.value, run.result.move) == ([(2, 9)], (2, 9), None)
    assert_readable(run.frame(-1))


def test_the_key_gives_way_to_a_long_status():
    tree = ai.GameTree(
        eval(ai.GameTree.random(3, 4, seed=1).text()), turns=["MAX", "CHANCE", "MIN"]
    )
    run = ai.trace(ai.expectiminimax, tree, prune=True, bounds=(0, 81))
    assert_readable(run.frame(len(run) // 3, "window"))
