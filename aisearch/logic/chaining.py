"""What backward chaining stands on: the tables of goals, and the attempts that are waiting."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from aisearch.engine.and_or.labelling import Labelling
from aisearch.engine.and_or.steps import AndOrStart
from aisearch.engine.running import current_run
from aisearch.logic import steps, terms
from aisearch.logic.arithmetic import BadSum
from aisearch.logic.attempts import GoalAnswer, GoalTable, ProofAttempt, attempts_behind, missing
from aisearch.logic.parser import read
from aisearch.logic.proof_graph import ProofGraph
from aisearch.logic.terms import Term, TooLarge, renamed, shape, unify, write
from aisearch.model.explicit import survey
from aisearch.model.labels import Certainty
from aisearch.support.wording import require_whole

LIMIT = 100_000  # steps, and ten more for each clause
SPARE_STEPS = 10_000  # for finding what is missing, besides a few times what the failure took
MOST_VARIANTS = 8  # sets of missing facts kept for one conclusion
SIZE_OF_A_STEP = 40  # characters: a longer term counts as several steps towards the limit
OUTGROWN = (
    f"A term outgrew the limit ({terms.MOST_LEVELS} levels, {terms.MOST_SYMBOLS:,} symbols, "
    f"{terms.MOST_DIGITS:,} digits), so proofs may be missed. Bound the rule that builds it."
)
Task = tuple[ProofAttempt, GoalAnswer | None] | GoalTable  # to carry on, or to suppose


class ProofSearch:
    """The work that is waiting is sorted by how many facts it has to suppose."""

    def __init__(self, rules: str, query: str, scale: Certainty, limit: int | None) -> None:
        self.program, self.query = read(rules, query)
        usual = LIMIT + 10 * len(self.program.clauses)
        self.limit = require_whole("limit", usual if limit is None else limit)
        self.graph, self.root = ProofGraph(self.query, scale), GoalTable(self.query.head)
        self.supposing, self.why_cut = False, ""
        self._tables: dict[str, GoalTable] = {}
        self._agenda: dict[int, list[Task]] = defaultdict(list)
        self._agenda[0].append((ProofAttempt(self.root, self.query, {}), None))
        self._work, self._record = 0, current_run().record
        self._proving: list[steps.ProofStep] = []
        self._supposing: list[steps.ProofStep] = []  # the steps after the query has failed
        if self._record:
            task = "Start from the goal, {start}, and work back to the facts."
            self._record(AndOrStart(self.graph, task, {}))

    def attempts(self) -> Iterator[tuple[ProofAttempt, Term]]:
        """Each attempt that can go on, with its next condition, or None if it has no more."""
        while task := self._next_task():
            with self._terms_bounded():
                if isinstance(task, GoalTable):
                    self._share(GoalAnswer(task.goal, (task.goal,), None, shape(task.goal), task))
                    continue
                attempt = self._take_up(*task)
                is_done = attempt.done == len(attempt.clause.body)
                yield attempt, None if is_done else attempt.goal()

    def table_of(self, goal: Term) -> GoalTable:
        """The goal's table. Goals that differ only in their variables' names share one."""
        if (key := self._shape(goal)) not in self._tables:
            self._tables[key] = GoalTable(renamed(goal))
        return self._tables[key]

    def match_clauses(self, table: GoalTable) -> None:
        """Start an attempt for each clause whose head unifies with the table's goal."""
        attempts = []
        for clause in self.program.candidates(table.goal):
            self._work += 1
            with self._terms_bounded():
                if (bindings := unify(table.goal, clause.head, {})) is not None:
                    attempts.append(ProofAttempt(table, clause, bindings))
        self._agenda[0] += [(attempt, None) for attempt in reversed(attempts)]
        if not any(attempt.clause.body for attempt in attempts):
            self._agenda[1].append(table)  # no rule gives it, so only a fact could
        table.matches = len(attempts)

    def wait_for(self, table: GoalTable, attempt: ProofAttempt) -> None:
        """Have the attempt go on with each answer that the table has, or will have."""
        matches = table.matches if table.is_new else None
        self._note(steps.AskGoal(attempt, table, matches))
        table.waiting.append(attempt)
        for answer in reversed(table.answers.values()):
            self._schedule(attempt, answer)

    def decide(self, attempt: ProofAttempt, test: Term) -> None:
        """Work out a comparison or a sum. If it is false, the attempt ends here."""
        self._shape(test)
        with self._terms_bounded():
            try:
                after = attempt.past(test)
            except BadSum as error:
                after, clause = None, attempt.clause
                if not self.supposing:
                    where = "the query" if clause.is_query else f"the rules, line {clause.line}"
                    fault = f"In {where}, `{write(test)}` has no result: {error}."
                    raise ValueError(fault) from None
            if after:
                self._agenda[0].append((after, None))  # so that it goes on at once
            self._note(steps.DecideTest(attempt, after))

    def conclude(self, attempt: ProofAttempt) -> None:
        """The clause's head holds. If that is news, tell every attempt that waits for it."""
        with self._terms_bounded():
            if conclusion := attempt.conclusion():
                head, supposed = conclusion
                answer = GoalAnswer(head, supposed, attempt, self._shape(head), attempt.table)
                self._share(answer)
                self._note(steps.Conclude(attempt, answer))

    def has_failed(self) -> bool:
        """Whether everything was tried, and the query has no answer."""
        if self._agenda[0]:
            self.why_cut = (
                f"The search stopped at its limit of {self.limit:,} steps, and may have missed "
                "proofs. If a rule can go on for ever, bound it with a comparison; if not, "
                "raise limit=."
            )
        return not (self.root.answers or self.why_cut)

    def suppose_missing_facts(self) -> None:
        """From now on, suppose facts, as few as possible, until the query would hold."""
        self.supposing, self.limit = True, 3 * self._work + SPARE_STEPS

    def nearest_answers(self) -> list[GoalAnswer]:
        """The answers to the query that suppose the fewest facts."""
        answers = self.root.answers.values()
        least = min((missing(answer.supposed) for answer in answers), default=0)
        return [answer for answer in answers if missing(answer.supposed) == least]

    def tried(self) -> Labelling:
        """The attempts as an AND/OR graph. Of the supposing, only what came nearest is kept."""
        if self.supposing:
            needed = attempts_behind(self.nearest_answers())
            self.graph.add(step for step in self._supposing if step.attempt in needed)
            if self._record:
                idle = {id(step) for step in self._supposing if step.attempt not in needed}
                self._record.steps[:] = [s for s in self._record.steps if id(s) not in idle]
        self.graph.add(self._proving)
        if not self.why_cut:
            asks = [step for step in self._proving if isinstance(step, steps.AskGoal)]
            self.graph.add_dead_ends(asks, every_use=self.supposing)
        return Labelling(self.graph, survey(self.graph, math.inf)[0], self._record)

    def _next_task(self) -> Task | None:
        levels = [n for n, tasks in self._agenda.items() if tasks and (self.supposing or n == 0)]
        if self._work > self.limit or not levels:
            return None
        answers = self.root.answers.values() if self.supposing else ()
        if any(missing(answer.supposed) < min(levels) for answer in answers):
            return None
        return self._agenda[min(levels)].pop()

    def _take_up(self, attempt: ProofAttempt, answer: GoalAnswer | None) -> ProofAttempt:
        """Begin an attempt at a rule, or go on from an answer that it was waiting for."""
        if answer:
            attempt = attempt.given(answer)
            self._note(steps.Resume(attempt) if answer.attempt else steps.Suppose(attempt))
        elif attempt.clause.body and not (attempt.done or attempt.clause.is_query):
            self._note(steps.MatchHead(attempt))
        return attempt

    def _share(self, answer: GoalAnswer) -> None:
        """If the answer is new, pass it to every attempt that waits on the table."""
        table, key, plain = answer.table, answer.shape, answer.shape
        if answer.supposed:
            key = self._shape(("if", answer.term, *sorted(answer.supposed, key=shape)))
            if plain in table.answers or table.variants[plain] == MOST_VARIANTS:
                return
        if key not in table.answers:
            table.variants[plain] += 1
            table.answers[key] = answer
            for waiting in reversed(table.waiting):
                self._schedule(waiting, answer)

    def _schedule(self, attempt: ProofAttempt, answer: GoalAnswer) -> None:
        self._work += 1
        self._agenda[missing((*attempt.supposed, *answer.supposed))].append((attempt, answer))

    def _shape(self, term: Term) -> str:
        text = shape(term)
        self._work += 1 + len(text) // SIZE_OF_A_STEP
        return text

    def _note(self, step: steps.ProofStep) -> None:
        (self._supposing if self.supposing else self._proving).append(step)
        if self._record:
            self._record(step)

    @contextmanager
    def _terms_bounded(self) -> Iterator[None]:
        """Give up an attempt whose terms outgrow the limits, and go on with the rest."""
        try:
            yield
        except TooLarge:
            self._work += terms.MOST_SYMBOLS // 10
            self.why_cut = "" if self.supposing else OUTGROWN
