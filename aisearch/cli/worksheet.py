"""`aisearch worksheet`: a blank paper and its worked key, for one seed or for a whole class."""

import argparse
import ast
import secrets
import warnings
from functools import cached_property
from itertools import cycle
from pathlib import Path
from typing import Any

from aisearch.engine.conventions import BOOKS
from aisearch.homework.class_list import Student, file_names, read_class
from aisearch.homework.exercise import Exercise, exercise, spelling
from aisearch.homework.questions import KINDS, question_type
from aisearch.support.progress import progress
from aisearch.support.wording import count

EXAMPLES = """examples:
  aisearch worksheet astar --seed 42 --book aima4
  aisearch worksheet astar alpha_beta labelling --versions 2 --title Midterm --format tex
  aisearch worksheet uniform_cost --problem roads.csv --start S --goal G --ties alphabetical
  aisearch worksheet alpha_beta --class students.csv --secret "a few words" --out week5"""
FORMATS = "pdf", "tex", "xml", "zip"
QUIZZES = FORMATS[2:]
LETTERS = "ABCDEFGH"
MOST_TRIES = 400  # at other versions of one question
SWITCHES = list(dict.fromkeys(s for kind in KINDS.values() for s in kind.options if s != "h"))


def add_parser(subparsers: Any) -> None:
    summary = "write a worksheet or an exam, and its worked key, for one seed or a whole class"
    parser = add_command(subparsers, "worksheet", summary, EXAMPLES)
    add = parser.add_argument
    add("--class", dest="students", type=Path, metavar="LIST", help="a class list")
    add("--title", help="the paper's heading")
    add("--format", choices=FORMATS, default="pdf", help="xml is for Moodle, and zip for Canvas")
    add("--out", type=Path, default=Path(), metavar="FOLDER", help="where to write (default: here)")
    parser.set_defaults(run=run)


def add_command(subparsers: Any, name: str, summary: str, examples: str) -> argparse.ArgumentParser:
    """A command with the arguments that say what is asked, which `aisearch mark` takes too."""
    parser = subparsers.add_parser(name, help=summary, epilog=examples)
    parser.description = f"{summary[0].upper()}{summary[1:]}."
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    add = parser.add_argument
    add("kinds", nargs="+", metavar="KIND", help=", ".join(KINDS))
    add("--seed", help="any number or text; without one, each student's ID is their seed")
    add("--versions", type=int, metavar="N", help="papers A, B, … of like difficulty")
    add("--problem", type=Path, metavar="FILE", help="your own graph or tree, in place of a seed")
    add("--start", metavar="NODE", help="of that graph, if the file does not say")
    add("--goal", metavar="NODE", help="likewise")
    add("--points", type=float, nargs="+", metavar="N", help="for all questions, or for each")
    add("--column", metavar="HEADING", help="the class's column of IDs, if it is not found")
    add("--sheet", metavar="NAME", help="the class's sheet, if its workbook has several")
    add("--book", choices=BOOKS, help="follow this textbook's conventions")
    add("--secret", metavar="TEXT", help="mixed into each seed, so that keys cannot be computed")
    add("--practice", action="store_true", help="do without a secret: anyone can compute the keys")
    add("--overwrite", action="store_true", help="replace files of the same names")
    group = parser.add_argument_group("switches, for the kinds that take them")
    for switch in SWITCHES:
        flag = f"--{switch.replace('_', '-')}"
        group.add_argument(flag, type=_value, nargs="?", const=True, metavar="VALUE")
    return parser


class Papers:
    """The papers that the arguments describe."""

    def __init__(self, options: argparse.Namespace) -> None:
        from aisearch.homework.exam import POINTS, exam

        self.options, self.is_personal = options, options.seed is None and not options.problem
        self.switches = {s: value for s in SWITCHES if (value := vars(options)[s]) is not None}
        if options.problem and (options.seed, options.secret, options.versions) != (None,) * 3:
            raise ValueError("--problem takes the place of --seed, --secret and --versions.")
        if not options.problem and (options.start or options.goal):
            raise ValueError("--start and --goal belong to a graph, so they need --problem.")
        self.first = self.exercises(spelling(0 if options.seed is None else options.seed))
        for switch in self.switches:
            if not any(switch in each.asked.switches for each in self.first):
                raise ValueError(f"None of these kinds takes --{switch.replace('_', '-')}.")
        self.stem = "exam" if options.kinds[1:] else options.kinds[0]
        points = options.points or [POINTS]
        self.points = exam(self.first, points=points if points[1:] else points[0]).points

    @property
    def is_exam(self) -> bool:
        options = self.options
        return bool(options.kinds[1:] or options.versions or options.title or options.points)

    def exercises(self, seed: str) -> list[Exercise]:
        """An exercise of each kind. A kind that comes again gets another seed."""
        kinds, made = self.options.kinds, []
        for n, kind in enumerate(kinds, 1):
            time = kinds[:n].count(kind)
            made.append(self._make(kind, seed if time == 1 else f"{seed} #{time}"))
        return made

    @cached_property
    def versions(self) -> dict[str, list[Exercise]]:
        """Each by its letter. The only one has none."""
        if (number := self.options.versions) is None:
            return {"": self.first}
        if not 1 <= number <= len(LETTERS):
            raise ValueError(f"A paper has from 1 to {len(LETTERS)} versions, not {number}.")
        columns = (self._alike(model, number) for model in self.first)
        return dict(zip(LETTERS, map(list, zip(*columns))))

    def for_student(self, student: Student, version: str) -> list[Exercise]:
        return self.exercises(student.seed) if self.is_personal else self.versions[version]

    def paper(self, exercises: list[Exercise], letter: str) -> Any:
        from aisearch.homework.worksheet import Paper  # Matplotlib would make --help slow

        questions, title = [each.asked for each in exercises], self.options.title or "Exam"
        if not self.is_exam:
            return Paper(questions, questions[0].title)
        return Paper(questions, f"{title}, version {letter}" if letter else title, self.points)

    def _alike(self, model: Exercise, number: int) -> list[Exercise]:
        """So many versions of the exercise, which take as much work but have other answers."""
        found = {model.asked.written: model}
        for attempt in range(1, MOST_TRIES + 1):
            if len(found) == number:
                return list(found.values())
            other = self._make(model.kind, f"{model.seed} v{attempt}")
            if other.asked.effort == model.asked.effort:
                found.setdefault(other.asked.written, other)
        raise ValueError(f"This {model.kind} question has too few like it. Try another seed.")

    def _make(self, kind: str, seed: str) -> Exercise:
        options = self.options
        takes = question_type(kind, self.switches).options if kind in KINDS else ()
        switches = {name: value for name, value in self.switches.items() if name in takes}
        if options.problem:
            switches |= {"problem": options.problem, "start": options.start, "goal": options.goal}
            return exercise(kind, None, options.book, **switches)
        return exercise(kind, seed, options.book, secret=options.secret, **switches)


def run(options: argparse.Namespace) -> None:
    options.out = options.out.expanduser()
    is_fresh = options.versions is not None and options.seed is None and not options.problem
    if is_fresh:
        options.seed = secrets.token_hex(8)
    papers = Papers(options)  # refuses before any writing
    if options.students and not (options.secret or options.practice or options.problem or is_fresh):
        raise ValueError(
            "Without a secret, any student who has aisearch can compute their answers. Add "
            f"--secret {secrets.token_hex(8)} (a fresh one: keep it for marking), or --practice."
        )
    with warnings.catch_warnings(record=True) as caught:
        (_for_class if options.students else _for_all)(options, papers)
    warned = " ".join(str(warning.message) for warning in caught)
    if "No installed font" in warned:
        print("No installed font has all the letters of some names, so boxes are drawn for them.")
    if "pdfLaTeX lacks" in warned:
        print("pdfLaTeX lacks some of the letters. Use LuaLaTeX, with a font that has them.")
    if is_fresh:
        print(f"To mark these papers, or to make them again, pass --seed {options.seed}.")


def make_way(paths: list[Path], overwrite: bool) -> None:
    for path in paths:
        if path.exists() and not overwrite:
            raise FileExistsError(f"{path} exists. Choose another --out, or pass --overwrite.")
    for folder in dict.fromkeys(path.parent for path in paths):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            raise OSError(f"The folder {folder} cannot be made. Choose another --out.") from None


def _for_all(options: argparse.Namespace, papers: Papers) -> None:
    if options.column:
        raise ValueError("--column names a column of a class list, so it needs --class.")
    if papers.is_personal:
        raise ValueError("Say what to ask: give --seed, --versions, --problem or --class.")
    stem = papers.stem
    if options.problem or not papers.is_exam:  # students see an exam's name, so it has no seed
        label = spelling(options.problem.stem if options.problem else options.seed)
        (stem,) = file_names(stem, [Student(label, "")])
    files = {}
    for letter in papers.versions:
        name = f"{stem}-{letter}" if letter else stem
        files[options.out / f"{name}.{options.format}"] = letter, False
        if options.format not in QUIZZES:
            files[options.out / f"{name}-key.{options.format}"] = letter, True
    make_way(list(files), options.overwrite)
    for path, (letter, key) in files.items():
        papers.paper(papers.versions[letter], letter).save(path, key=key)
    print(f"Wrote {' and '.join(map(str, files))}.")


def _for_class(options: argparse.Namespace, papers: Papers) -> None:
    from aisearch.export.files import replacing
    from aisearch.export.tables import csv_bytes

    if options.format in QUIZZES:
        raise ValueError("A quiz file serves the whole class, so give --seed in place of --class.")
    students, column, notes = read_class(options.students, options.column, options.sheet)
    stems, letters = file_names(papers.stem, students), cycle(papers.versions)
    # The keys have a folder of their own, so that the other can be handed out whole.
    handouts, private = options.out / "worksheets", options.out / "keys"
    blanks = [handouts / f"{stem}.{options.format}" for stem in stems]
    keys = [private / f"{stem}-key.{options.format}" for stem in stems]
    summary, size = private / f"{papers.stem}-answers.csv", len(options.kinds)
    answers = [f"answer {n + 1}" for n in range(size)] if size > 1 else ["answer"]
    rows = [["seed", "name", "file", *answers, *(["version"] if options.versions else [])]]
    make_way([*blanks, *keys, summary], options.overwrite)
    with progress("Writing", "worksheets", len(students)) as report:
        for student, letter, blank, key in zip(students, letters, blanks, keys):
            paper = papers.paper(papers.for_student(student, letter), letter)
            paper.save(blank, name=student.name)
            paper.save(key, key=True, name=student.name)
            answers = [question.written for question in paper.questions]
            rows.append([student.seed, student.name, blank.name, *answers, *letter])
            report(len(rows) - 1)
    with replacing(summary) as file:
        file.write(csv_bytes(rows))
    print(
        f"Wrote {count(len(students), 'worksheet')} to {handouts}, "
        f"{'seeded' if papers.is_personal else 'named'} by the column {column}. "
        f"The keys and {summary.name} are in {private}.",
        *notes,
    )


def _value(text: str) -> Any:
    """`alphabetical`, `2`, `false` or `0,10` as Python would have it."""
    try:
        return ast.literal_eval(text.lower().replace("inf", "1e999").capitalize())
    except (ValueError, SyntaxError):
        return text
