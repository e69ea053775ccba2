"""Whatever is typed gives a result, or an error that the package worded itself.

Files, drawn problems, Prolog's syntax and answers to exercises have such tests beside their others.
"""

import dis
import random

import pytest

import aisearch as ai
from aisearch.cli import main
from aisearch.cli.solve import GAME_SEARCHES, SEARCHES
from aisearch.engine.running import PACKAGE
from aisearch.export.site.repository import Repository
from aisearch.homework.class_list import file_names, read_class
from aisearch.view.games.editor import read_tree
from tests.formats.test_any_input import mangle

each_size = pytest.mark.parametrize("rounds", [200, pytest.param(3000, marks=pytest.mark.slow)])


def outcome(read, text):
    try:
        read(text)
    except (ValueError, TypeError) as error:
        trace = error.__traceback__
        while trace.tb_next:
            trace = trace.tb_next
        code = trace.tb_frame.f_code
        is_raise = dis.opname[code.co_code[trace.tb_lasti]] in ("RAISE_VARARGS", "RERAISE")
        assert is_raise and code.co_filename.startswith(PACKAGE), text
        assert len(str(error)) < 600, text
        return "refused"
    return "read"


def played(make):
    return lambda text: repr(ai.expectiminimax(make(text), depth=1, evaluate=lambda state: 0))


def chess(fen):
    pytest.importorskip("chess")
    return ai.games.Chess(fen)


READERS = {
    "tic-tac-toe": (played(ai.games.TicTacToe), "XO./.X./..O"),
    "connect four": (played(ai.games.ConnectFour), "4453 4411"),
    "checkers": (played(ai.games.Checkers), "bbbb/b.../..../.w../..B./..../w.../wwwW"),
    "backgammon": (played(lambda text: ai.games.Backgammon((text, "6:3"))), "19:2 bar:1, off:12"),
    "chess": (played(chess), "4r3/6k1/8/3p3P/4N3/8/8/4K3 w - - 0 1"),
    "game tree": (
        lambda text: repr(ai.expectiminimax(ai.GameTree(read_tree(text)))),
        "[[3, -inf], Chance([(1/4, 8), (0.75, [2, 1.5])])]",
    ),
    "landscape": (lambda text: ai.hill_climbing(ai.problems.Landscape(text)), "1, 3 2.5 10"),
    "repository": (Repository, "https://example.org:8/owner/name.git"),
}


@each_size
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("name", READERS)
def test_mangled_text_is_read_or_refused(name, rounds):
    (read, sample), dice = READERS[name], random.Random(name)
    assert outcome(read, sample) == "read"
    assert "refused" in {outcome(read, mangle(sample, dice)) for _ in range(rounds)}


@each_size
def test_any_sum_is_worked_out_or_refused(rounds):
    dice = random.Random(0)

    def term(depth):
        if not depth:
            return dice.choice(["0", "2", "-7", "0.5", "1.0e308", "9" * 90, "Y", "a"])
        forms = [f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "//", "mod", "rem")]
        form = dice.choice([*forms, "min({}, {})", "max({}, {})", "abs({})", "-({})"])
        return form.format(term(dice.randrange(depth)), term(dice.randrange(depth)))

    queries = (f"{dice.choice(['X is', '1 <', '2.0 =:='])} {term(4)}" for _ in range(rounds))
    prove = lambda query: repr(ai.prove("a.", query))
    assert {outcome(prove, query) for query in queries} == {"read", "refused"}


@each_size
def test_a_mangled_class_list_is_read_or_refused(tmp_path, rounds):
    sample = 'Spring term\nName;Student ID;Email\n"Ng, Zoë";="0042";z@x\nLi;7.0;l@x\nTotal;2\n'
    dice, path = random.Random(0), tmp_path / "class.csv"

    def read(text):
        path.write_text(text, encoding="utf-8")
        students, *_ = read_class(path, dice.choice([None, None, "email"]))
        assert len(set(file_names("astar", students))) == len(students)

    assert {outcome(read, mangle(sample, dice)) for _ in range(rounds)} == {"read", "refused"}


NUMBERS = ["0", "1", "3", "-1", "2.5", "x"]
FLAGS = {
    "--algorithm": [*SEARCHES, *GAME_SEARCHES, "", "A*"],
    **dict.fromkeys(["--depth", "--width", "--seed", "--limit", "--step"], NUMBERS),
    **dict.fromkeys(["--start", "--goal"], ["S", "G", "0,0", "9,9", "", "é"]),
    "--book": ["aima4", "poole", "x"],
    "--weight": ["km", ""],
    "--nodes": ["g.csv", "m.txt", ".", "none"],
    "--save": ["a.md", "a.csv", "a", "no/a.md", "g.csv"],
    "--steps": ["0", "5-2", "1,99", "²"],
    **{flag: [] for flag in ("--directed", "--no-diagonal", "--no-weight", "--grey", "--what")},
}


@each_size
def test_any_command_line_ends_in_a_report_or_one_line(tmp_path, monkeypatch, capsys, rounds):
    monkeypatch.chdir(tmp_path)
    for name, text in {"g.csv": "S,A,1\nA,G,3", "m.txt": "S.\n#G", "t.json": "[[3, 1], 2]"}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    dice, codes = random.Random(0), set()
    for _ in range(rounds):
        words = dice.choice([["g.csv", "--start=S", "--goal=G"], ["m.txt"], ["t.json"]])
        for flag in ["--algorithm", *dice.sample(list(FLAGS), 2)][dice.randrange(2) :][:2]:
            words.append(f"{flag}={dice.choice(FLAGS[flag])}" if FLAGS[flag] else flag)
        try:
            code = main(["solve", *words])
        except SystemExit as stop:
            code = stop.code
        printed = capsys.readouterr()
        assert "aisearch: " in printed.err if code == 2 else "generated" in printed.out, words
        codes.add(code)
    assert codes == {0, 1, 2}
