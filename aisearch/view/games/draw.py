"""What `draw` makes of a game, of a decision, and of an estimate."""

from dataclasses import replace
from functools import partial
from typing import Any

import networkx as nx

from aisearch.engine.games.result import Decision
from aisearch.engine.games.rules import Rules
from aisearch.model.built_in_game import Coordinates, setup_of
from aisearch.model.evaluation import Breakdown
from aisearch.model.game import CHANCE, Game
from aisearch.model.game_tree import GameTree
from aisearch.model.problem import overrides
from aisearch.model.state_space import problem_of
from aisearch.model.states import Action, State, looks
from aisearch.support.wording import count, number
from aisearch.view.drawing import theme
from aisearch.view.drawing.glyphs import board_size, glyph_of, ink_on
from aisearch.view.drawing.pages import in_rows
from aisearch.view.drawing.shapes import (
    FAINT,
    INK,
    Outline,
    Picture,
    Shape,
    Text,
    box,
    line,
    shorten,
)
from aisearch.view.frames import PICTURE_SIZE, WIDTH, Frame
from aisearch.view.games.layout import MOST_WHOLE, FoldedTree, block_of, whole
from aisearch.view.games.picture import FOOTER, Block, Style, TreeNode, footer

SMALL_PAGE, PAGE = (PICTURE_SIZE[0], 380), (WIDTH, 640)
MOST_BOARDS = 24  # of a line of play
MOST_NAMED = 8  # any more, and they are drawn small, with no coordinates
NAMED, MARGIN = 203, 14  # the width of a board with coordinates, and the room for them
HEAD = 24  # the room over a board


def frame(thing: Any) -> Frame | None:
    """The picture of the thing, if it is one of ours and has one."""
    match thing:
        case Game():
            return _top(thing, thing.initial, [])
        case nx.DiGraph():
            return _space(thing)
        case Breakdown():
            return _shares(thing)
        case Decision(game=Game() as game):
            draw = _top if isinstance(game, GameTree) else _strip
            sentence = thing.say(lambda state: looks(game, "label", state))
            return draw(game, thing.state, thing.line)._replace(sentence=sentence)
    return None


def _top(game: Game, state: State, moves: list[Action]) -> Frame:
    """As many levels of the tree as can be read, with these moves lit."""
    rules, root = Rules(game, any_players=True), TreeNode(game, state)
    note = partial(_utility, rules)

    def style(node: TreeNode) -> Style:
        is_lit = moves and [step.action for step in node.path()[1:]] == moves[: node.ply]
        look = theme.PATH if is_lit else theme.PLAIN
        return Style(look, look, note(node))

    nodes, level, layout = [root], [root], None
    while level and len(nodes) <= MOST_WHOLE:
        folded = [node for node in level if node.player]
        fitted = whole(nodes, SMALL_PAGE, note, folded) if len(nodes) <= 16 else None
        fitted = fitted or whole(nodes, PAGE, note, folded)
        if not fitted and not root.is_typed:  # a typed tree may yet fit, with its leaves in columns
            break
        layout = fitted or layout
        level = [node.add(action) for node in folded for action in rules.actions(node.state)]
        nodes += level
    if not layout or (len(layout.blocks) == 1 and root.children):  # too wide: its first moves
        first_moves = FoldedTree(nodes[:MOST_WHOLE], (WIDTH, 400), ["0"], 1)
        layout = first_moves.layout([root], lambda node: bool(node.player))
    status = layout.remark
    if any(block.folded for block in layout.blocks.values()):
        status = f"The tree is folded below ply {max(node.ply for node in layout.blocks)}."
    legend = [theme.PATH._replace(name="principal variation")] if moves else []
    return Frame(layout.picture(style, status, layout.size), legend=legend)


def _utility(rules: Rules, node: TreeNode, dense: bool = False) -> list[str]:
    """The note under a finished game. A typed leaf has its utility inside."""
    return [] if node.is_typed or node.player else [number(rules.utility(node.state))]


def _space(space: nx.DiGraph) -> Frame | None:
    """A state space ply by ply, if it fits and every move leads down one ply."""
    game = problem_of(space)
    if game.initial not in space or len(space) > MOST_WHOLE:
        return None
    nodes = {game.initial: TreeNode(game, game.initial)}
    for state, child in nx.bfs_edges(space, game.initial):
        nodes[child] = nodes[state].add("", child)  # with several parents, it has no one move
    if len(nodes) < len(space) or any(node.player == CHANCE for node in nodes.values()):
        return None
    edges = [(nodes[tail], nodes[head]) for tail, head in space.edges]
    note = partial(_utility, Rules(game, any_players=True))
    layout = whole(list(nodes.values()), PAGE, note)
    if not layout or layout.dense or any(head.ply != tail.ply + 1 for tail, head in edges):
        return None
    layout.edges = edges
    picture = layout.picture(lambda n: Style(notes=note(n)), "Moves lead downward.", layout.size)
    sentence = f"{count(len(space), 'state')} and {count(len(edges), 'edge')}."
    return Frame(picture._replace(alt="The state space of a game."), sentence)


def _strip(game: Game, state: State, moves: list[Action]) -> Frame:
    """The positions of a line of play, left to right."""
    nodes = [TreeNode(game, state)]
    for move in moves[: MOST_BOARDS - 1]:
        nodes.append(nodes[-1].add(move))
    blocks = [block_of(node, glyph_of(game, node.state)) for node in nodes]
    names = _coordinates(game) if len(nodes) <= MOST_NAMED else {}
    widest = max(block.extent.breadth for block in blocks)
    scale = min(max(min(WIDTH / len(nodes) - 16, 190) / widest, 1.2), 1.9)
    blocks = [_enlarged(block) if names else replace(block, scale=scale) for block in blocks]
    blocks[1:] = [replace(block, head=f"after {block.head}") for block in blocks[1:]]
    strip = in_rows([_position(block, names) for block in blocks], WIDTH)
    size, status = (WIDTH, strip.height + FOOTER), "The line of play that the search expects"
    if rest := len(moves) + 1 - len(blocks):
        status += f", and {rest:,} more"
    key = footer({node.player for node in nodes} - {None}, status, size, " to move")
    return Frame(Picture(*size, [*strip.shapes, *key], f"{status}."))


def _enlarged(block: Block) -> Block:
    """A position at a size that leaves room for coordinates."""
    return replace(block, scale=min(NAMED / block.width, 3 if block.glyph.board else 2))


def _coordinates(game: Game) -> Coordinates:
    """A built-in game's names for its squares. A subclass with its own picture has none."""
    named = next((kind for kind in type(game).__mro__ if "play_setup" in vars(kind)), Game)
    return {} if overrides(game, named, "picture") else setup_of(game).coordinates


def _position(block: Block, names: Coordinates) -> Picture:
    """A position with its coordinates. They give way to a cell's own text."""
    margin = MARGIN if names else 0
    width = block.extent.breadth + max(14, margin + 8)
    x, y = (width + margin) / 2, HEAD + block.height / 2
    shapes = block.shapes(x, y, Style())
    if names and (board := block.glyph.board):
        side = board_size(board)[1] * block.scale / len(board.rows)
        for (row, column), name in names.items():
            across = x + (column - (len(board.rows[0]) - 1) / 2) * side
            down = y + (row - (len(board.rows) - 1) / 2) * side
            if column < 0:
                shapes.append(Text(x - (block.width + MARGIN) / 2, down, name, 12, FAINT))
            elif row == len(board.rows):
                shapes.append(Text(across, y + (block.height + MARGIN) / 2 + 2, name, 12, FAINT))
            elif not (cell := board.rows[row][column]).text:
                ink = ink_on(cell.disc) if cell.disc else "#4d3f26"
                shapes.append(Text(across, down, name, 11, ink))
    return Picture(width, HEAD + block.height + margin + 8, shapes)


def _shares(breakdown: Breakdown) -> Frame:
    """The position, and a bar for each feature: to the right is good for MAX."""
    game, state = breakdown.game, breakdown.state
    block = _enlarged(block_of(TreeNode(game, state), glyph_of(game, state)))
    position = _position(block, _coordinates(game))
    rows = [
        (str(name), f"{number(weight)} × {number(value)} =", weight * value)
        for name, (weight, value) in breakdown.terms.items()
    ]
    rows.append(("total", "", breakdown.total))
    zero, reach = 680, 150 / (max(abs(share) for *_, share in rows) or 1)
    shapes: list[Shape] = [
        position.at((236 - position.width) / 2, 0),
        Text(zero - 8, 12, "◀ good for MIN", 12, FAINT, "end"),
        Text(zero + 8, 12, "good for MAX ▶", 12, FAINT, "start"),
    ]
    for index, (name, product, share) in enumerate(rows):
        y, is_total = 40 + 28 * index, index == len(rows) - 1
        fill = theme.BLUE if share > 0 else theme.ORANGE
        bar = box(zero + min(share, 0) * reach, y - 8, abs(share) * reach, 16)
        shapes += [
            Text(236, y, shorten(name, 100, 14), 14, anchor="start", bold=is_total),
            Text(456, y, product, 14, anchor="end"),
            Text(512, y, number(share), 14, anchor="end", bold=is_total),
            Outline(bar, INK if is_total else fill),
        ]
    shapes.append(Outline(line([(zero, 24), (zero, 28 * len(rows) + 26)]), "", FAINT))
    words = "; ".join(f"{name} {number(share)}" for name, _, share in rows)
    height = max(position.height, 28 * len(rows) + 34)
    return Frame(Picture(zero + 160, height, shapes, f"Shares of the estimate: {words}."))
