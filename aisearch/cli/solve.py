"""`aisearch solve`: search a file, print the path and the table, and save the run."""

import argparse
import inspect
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import aisearch as ai
from aisearch.engine.conventions import BOOKS
from aisearch.support.wording import suggest

SEARCHES = [
    *("breadth_first", "depth_first", "depth_limited", "iterative_deepening", "uniform_cost"),
    *("bidirectional", "backtracking", "greedy", "astar", "ida_star", "rbfs", "beam"),
    *("branch_and_bound", "hill_climbing", "simulated_annealing", "online_dfs"),
    *("online_iterative_deepening", "online_hill_climbing", "random_walk", "lrta_star"),
]
GAME_SEARCHES = ["minimax", "alpha_beta", "expectiminimax", "mcts"]
SEARCH_OPTIONS = ("book", "depth", "width", "seed", "limit")
SAVE_OPTIONS = ("step", "steps", "view", "large", "grey")
READ_OPTIONS = ("weight", "nodes", "directed", "diagonal", "wall", "columns", "sheet")
FLAGS = "|".join(("start", "goal", *READ_OPTIONS, *SEARCH_OPTIONS, *SAVE_OPTIONS))

DESCRIPTION = """Search the graph, maze or game tree in FILE. Print the path and the hand-trace
table, and save the run as a web page, slides or a handout."""
EPILOG = """examples:
  aisearch solve roads.csv --start Arad --goal Bucharest --book aima4 --save run.html
  aisearch solve roads.dot --start S --goal G --algorithm uniform_cost --save table.tex
  aisearch solve arena.map --start 1,11 --goal 40,30 --steps 20 --large --save slides.pdf
  aisearch solve tree.json --algorithm alpha_beta

exit status: 0 if solved, 1 if the search ends with no solution, 2 after an error"""


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "solve",
        help="search a graph, a maze or a game tree in a file",
        usage="aisearch solve FILE [--start A --goal B] [--algorithm NAME] [--save PATH] [options]",
        description=DESCRIPTION,
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.error = lambda fault: parser.exit(2, f"aisearch: {fault}. See aisearch solve --help.\n")
    parser.set_defaults(run=run)
    either = argparse.BooleanOptionalAction

    add = parser.add_argument_group("the problem").add_argument
    add("file", metavar="FILE", help="a table, a graph or a maze: .csv, .xlsx, .txt, .dot, ...")
    add("--start", metavar="A", help="a node's name, or X,Y in a maze, from 0,0 at the top left")
    add("--goal", metavar="B", action="append", help="likewise; repeat it for several nodes")
    add("--weight", metavar="NAME", help="the column or attribute that holds the cost")
    add("--no-weight", dest="weight", action="store_const", const=False, help="every cost is 1")
    add("--columns", metavar="FROM,TO", help="the two columns that hold the nodes")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--wall", metavar="MARK", help="what stands for a wall in a maze")
    add("--nodes", metavar="TABLE", help="a second file, with the columns node, h, x and y")
    add("--directed", action=either, help="make every edge one-way, or two-way")
    add("--diagonal", action=either, help="allow or forbid diagonal steps in a maze")

    add = parser.add_argument_group("the search").add_argument
    add(
        "--algorithm",
        metavar="NAME",
        help=f"{', '.join(SEARCHES)} (default: astar); for a game tree, "
        f"{', '.join(GAME_SEARCHES)} (default: alpha_beta, or expectiminimax if there is chance)",
    )
    add("--book", metavar="NAME", help=f"follow a textbook's conventions: {', '.join(BOOKS)}")
    add("--depth", metavar="N", type=int, help="how deep depth_limited or a game search goes")
    add("--width", metavar="N", type=int, help="how many nodes beam keeps")
    add("--seed", metavar="N", type=int, help="for a search that makes random choices")
    add("--limit", metavar="N", type=int, help="give up after generating so many nodes")

    add = parser.add_argument_group("saving").add_argument
    add(
        "--save",
        metavar="PATH",
        action="append",
        default=[],
        help="a player (.html), a page a step (.pdf), an animation (.gif), one step (.png, .svg) "
        "or the table (.csv, .md, .tex); repeat it for several files",
    )
    add("--step", metavar="N", type=int, help="the step in a .png or .svg (default: the last)")
    add("--steps", type=_steps, help="20 for so many over the run; 5-30 for a range; or 0,4,9")
    add("--view", metavar="NAME", help="the picture to save, such as space or tree")
    add("--large", action="store_true", default=None, help="large type, for a projector")
    add("--grey", "--gray", action="store_true", default=None, help="greyscale, for print")


def run(options: argparse.Namespace) -> int:
    with _in_command_line_words():
        files = _files(options)
        goal = options.goal[0] if options.goal and len(options.goal) == 1 else options.goal
        problem = ai.load(options.file, options.start, goal, **_given(options, READ_OPTIONS))
        settings = _given(options, SEARCH_OPTIONS)
        trace = ai.trace(_algorithm(options.algorithm, problem, settings), problem, **settings)
        for path, wanted in files.items():
            trace.save(path, **wanted)
    result, is_game = trace.result, isinstance(problem, ai.Game)
    if not is_game:
        print(problem.as_read, end="\n\n")
    print(repr(trace.table()), result.say(trace.name), sep="\n\n")
    if getattr(result, "path", None):
        print("Path:", " -> ".join(map(trace.name, result.path)))
    print(f"{result.stats.expanded:,} expanded, {result.stats.generated:,} generated")
    for path in files:
        print("Saved", path)
    has_move = is_game and result.status == "cutoff"
    return 0 if result.status == "solved" or has_move else 1


def _files(options: argparse.Namespace) -> dict[str, dict[str, Any]]:
    """Each file to save, with the options that suit it. Faults show before the search runs."""
    from aisearch.export import options_for  # Matplotlib would make --help slow

    given = _given(options, SAVE_OPTIONS)
    files = {
        path: {name: given[name] for name in options_for(path) if name in given}
        for path in options.save
    }
    for name in given:
        if not any(name in wanted for wanted in files.values()):
            raise ValueError(f"--{name} applies to none of the files to --save. See --help.")
    sources = [Path(path).expanduser() for path in (options.file, options.nodes) if path]
    for path in files:
        target = Path(path).expanduser()
        if target.exists() and any(s.exists() and s.samefile(target) for s in sources):
            raise ValueError(f"Saving to {path!r} would replace the input. Choose another name.")
    return files


def _algorithm(name: str | None, problem: Any, settings: dict[str, Any]) -> Any:
    is_game = isinstance(problem, ai.Game)
    usual = "expectiminimax" if is_game and problem.has_chance() else "alpha_beta"
    name = (name or (usual if is_game else "astar")).lower().replace("-", "_")
    choices = GAME_SEARCHES if is_game else SEARCHES
    if name not in choices:
        kind = "a game tree" if is_game else "a graph or a maze"
        raise ValueError(f"There is no algorithm {name!r} for {kind}. {suggest(name, choices)}")
    algorithm = getattr(ai, name)
    _, *parameters = inspect.signature(algorithm).parameters.values()
    for p in parameters:
        if p.kind == p.KEYWORD_ONLY and p.default is p.empty and p.name not in settings:
            raise ValueError(f"{name} needs --{p.name}.")
    takes = {p.name for p in parameters}
    if any(p.kind == p.VAR_KEYWORD for p in parameters):
        takes |= {"book", "limit"}
    if spare := [setting for setting in settings if setting not in takes]:
        raise ValueError(f"{name} takes no --{spare[0]}. Leave it out.")
    return algorithm


def _given(options: argparse.Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def _steps(text: str) -> int | range | list[int]:
    if match := re.fullmatch(r"(\d+)-(\d+)", text):
        return range(int(match[1]), int(match[2]) + 1)
    if re.fullmatch(r"\d+(,\d+)*", text):
        return [int(step) for step in text.split(",")] if "," in text else int(text)
    raise argparse.ArgumentTypeError(f"write 20, 5-30 or 0,4,9, not {text!r}")


@contextmanager
def _in_command_line_words() -> Iterator[None]:
    """Show warnings as plain lines, and say `--start` where the library says `start=`."""

    def reword(message: object) -> str:
        text = re.sub(r"\b(start|goal)=\((\d+), (\d+)\)", r"\1=\2,\3", str(message))
        text = re.sub(r"\bcolumns=\('(.*?)', '(.*?)'\)", r"columns='\1,\2'", text)
        text = re.sub(rf"\b({FLAGS})=False", r"--no-\1", text)
        text = re.sub(rf"\b({FLAGS})=(True|(?=[\s.,]|$))", r"--\1", text)
        return re.sub(rf"\b({FLAGS})=", r"--\1 ", text.replace("=(x, y)", "=X,Y"))

    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(
            f"aisearch: {reword(message)}", file=sys.stderr
        )
        try:
            yield
        except (ValueError, TypeError) as error:
            raise ValueError(reword(error)) from None
