"""The steps of a run, indexed so that the paint of any moment is quick to find."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping
from itertools import filterfalse
from typing import Any

from aisearch.engine.and_or.result import AndOrResult, follow_marks
from aisearch.engine.and_or.steps import AndOrStart, ExpandTip, Mark
from aisearch.engine.steps import Step
from aisearch.logic.attempts import GoalTable, ProofAttempt
from aisearch.logic.proof_graph import ProofGraph
from aisearch.logic.result import ProofResult
from aisearch.logic.steps import AskGoal, Conclude, DecideTest, ProofStep, Suppose
from aisearch.logic.terms import write
from aisearch.model.and_or import AndOrGraph, Connectors
from aisearch.model.labels import Certainty, Connector, Label, Payoff
from aisearch.model.states import State
from aisearch.view.and_or.captions import note, two_lines
from aisearch.view.and_or.fitting import top
from aisearch.view.and_or.picture import Paint
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import text_width

NEAR = 9  # edges shown round the current node of a graph too large for the page
WAITING = theme.FRONTIER._replace(name="not labelled yet")
LABELLED = theme.EXPANDED._replace(name="labelled")
HOPELESS = theme.DEAD._replace(name="unsolvable")
MISSING = theme.PRUNED._replace(name="missing", width=2.4, ink=theme.PLAIN.ink)
SOLUTION = theme.PATH._replace(name="solution graph")


class History(dict[Any, list[tuple[int, Any]]]):
    """For each key, its values, each with the step from which it held."""

    def set(self, key: Any, step: int, value: Any) -> None:
        self.setdefault(key, []).append((step, value))

    def last(self, key: Any) -> Any:
        return self[key][-1][1] if key in self else None

    def at(self, step: int, keys: Iterable[Any]) -> dict[Any, Any]:
        found = {}
        for key in keys:
            if index := bisect_right(self.get(key, []), step, key=lambda change: change[0]):
                found[key] = self[key][index - 1][1]
        return found


class AndOrReplay:
    """What each node and connector looked like after each step."""

    def __init__(self, steps: list[Step], graph: AndOrGraph, connectors: Connectors) -> None:
        self.graph, self.connectors = graph, connectors
        self.looks, self.notes, self.marks, self.reached = (History() for _ in range(4))
        self.focus: dict[int, State] = {}  # the node that a step is about
        self.grows = any(isinstance(step, ExpandTip | ProofStep) for step in steps[:2])
        for node in [graph.start] if self.grows else nodes_of(connectors, graph.start):
            self.looks.set(node, 0, WAITING)
        for number, step in enumerate(steps):
            self._take(number, step)

    def room(self, results: Iterable[AndOrResult]) -> dict[State, str]:
        """For each node, a note as wide as anything that it will show."""
        texts = {node: [text for _, text in changes] for node, changes in self.notes.items()}
        for result in results:
            for node, label in result.marks.items():
                texts.setdefault(node, []).append(note(self.graph, label))
        room = {node: max(own, key=text_width) for node, own in texts.items()}
        if self.grows and self.graph.scale.is_cost:  # or a wide tip would betray a revision to come
            tips = filterfalse(self.graph.is_goal, room)
            room |= dict.fromkeys(tips, max(room.values(), key=text_width))
        return room

    def legend(self) -> list[theme.Look]:
        """The looks of nodes that are neither current nor in the solution."""
        if self.grows:
            tip, done = WAITING._replace(name="tip"), LABELLED._replace(name="expanded, or a goal")
            return [tip, done, HOPELESS]
        if isinstance(self.graph.scale, Payoff):
            return [WAITING, LABELLED]
        return [WAITING, LABELLED, hopeless(self.graph)]

    def paint(self, step: int, nodes: Collection[State], ways: Collection[Connector]) -> Paint:
        """The paint of these nodes and connectors."""
        paint = Paint(self.looks.at(step, nodes), self.notes.at(step, nodes))
        if self.graph.scale.is_cost:
            paint.lit = set(self.marks.at(step, nodes).values())
        if self.grows:
            paint.reached = self.reached.at(step, ways)
        if step in self.focus:
            paint.looks[self.focus[step]] = theme.CURRENT
        return paint

    def near(self, step: int) -> tuple[Connectors, State, str]:
        """What to draw of a graph too large for the page, with its root and a remark."""
        root = self.focus.get(step, self.graph.start)
        return top(self.connectors, root, NEAR), root, "Only part is drawn."

    def _take(self, number: int, step: Step) -> None:
        if isinstance(step, AndOrStart):
            self._estimate(number, step.labels)
        elif isinstance(step, ExpandTip):
            self.focus[number] = step.node
            self.looks.set(step.node, number, LABELLED)
            self._estimate(number, step.estimates)
            for way in step.connectors:
                self.reached.set(way, number, len(way.members))
        elif isinstance(step, Mark):
            self._mark(number, step)

    def _estimate(self, number: int, labels: Mapping[State, Label]) -> None:
        for node, label in labels.items():
            is_tip = not label.solved and label.value is not None
            self.looks.set(node, number, WAITING if is_tip else _look_of(label))
            self.notes.set(node, number, note(self.graph, label))

    def _mark(self, number: int, step: Mark) -> None:
        node, label, earlier = step.node, step.label, step.earlier
        text = note(self.graph, label) + (" ✓" if earlier and label.solved else "")
        change = f"{note(self.graph, earlier)}→" if earlier and earlier.value != label.value else ""
        self.notes.set(node, number, change + text)
        if change:  # which shows for one step
            self.notes.set(node, number + 1, text)
        self.focus[number] = node
        self.marks.set(node, number, label.marked)
        if self.looks.last(node) != MISSING:
            self.looks.set(node, number, _look_of(label))


class ProofReplay(AndOrReplay):
    """A proof is laid out from the goals as they end up, which at first have unbound variables."""

    def __init__(self, steps: list[Step], graph: AndOrGraph, connectors: Connectors) -> None:
        assert isinstance(graph, ProofGraph)
        self._names, self._bound = History(), History()  # of goals, and of connectors
        self._above: dict[State, Connector] = {}  # by which a goal first came up
        self._ways: dict[int, Connector] = {}  # the connector that a step works on
        self._uses: dict[tuple[ProofAttempt, State], Connector] = {}  # by an attempt's next member
        self._follow_attempts(steps, graph.ends)
        super().__init__(steps, graph, connectors)

    def room(self, results: Iterable[AndOrResult]) -> dict[State, str]:
        room = super().room(results)
        for node, changes in self._names.items():
            for name in {name for _, name in changes if name}:
                if text_width(name) > text_width(node):
                    lines = room.get(node, ""), *two_lines(self.graph, node, name)
                    room[node] = max(lines, key=text_width).strip()
        return room

    def legend(self) -> list[theme.Look]:
        to_prove, holds = WAITING._replace(name="to prove"), LABELLED._replace(name="holds")
        return [to_prove, holds, MISSING, hopeless(self.graph)]

    def paint(self, step: int, nodes: Collection[State], ways: Collection[Connector]) -> Paint:
        paint = super().paint(step, nodes, ways)
        paint.bound, paint.names = self._bound.at(step, ways), self._names.at(step, nodes)
        return paint

    def near(self, step: int) -> tuple[Connectors, State, str]:
        """The attempt in hand, and two that wait for it."""
        if not (way := self._ways.get(step)) or way.node not in self.connectors:
            return super().near(step)
        latest: Connectors = {}
        while way and way.node not in latest and len(latest) < 3:
            latest[root := way.node] = [way]
            way = self._above.get(root)
        return latest, root, "Only the latest attempts are drawn."

    def _take(self, number: int, step: Step) -> None:
        super()._take(number, step)
        if isinstance(step, Mark):
            self._names.set(step.node, number, None)
            for way in self.connectors[step.node]:
                self._reach(number, way, len(way.members), len(way.members))
        elif isinstance(step, ProofStep) and number in self._ways:
            self._reason(number, step, self._ways[number])

    def _reason(self, number: int, step: ProofStep, way: Connector) -> None:
        attempt = step.attempt
        is_asking = isinstance(step, (AskGoal, DecideTest))
        if way.node not in self.connectors or len(way.members) < attempt.done + is_asking:
            return  # a dead end that is not drawn
        self._attach(number, way.node, attempt.table)
        node = self.focus[number] = way.members[attempt.done] if is_asking else way.node
        if isinstance(step, AskGoal) and not self.looks.last(node):
            self._names.set(node, number, write(attempt.goal()))
        is_test = isinstance(step, DecideTest)
        self._reach(number, way, attempt.done + is_asking, attempt.done + is_test)
        if isinstance(step, Suppose):
            self.looks.set(way.members[attempt.done - 1], number, MISSING)
        elif isinstance(step, AskGoal) and step.matches == 0:
            self.looks.set(node, number, HOPELESS)
        elif is_test and self.graph.is_goal(node):
            self.looks.set(node, number, LABELLED)
            self.notes.set(node, number, "1")
        elif isinstance(step, DecideTest):
            self.looks.set(node, number, MISSING if step.after else HOPELESS)
        elif isinstance(step, Conclude):
            self._names.set(node, number, None)
            if not attempt.supposed:
                self.looks.set(node, number, LABELLED)

    def _attach(self, number: int, node: State, table: GoalTable) -> None:
        """Hang a goal's next try under the attempt that asked for it, and so on up to the root."""
        links = []
        while not self.looks.last(node):
            self.looks.set(node, number, WAITING)
            self._names.set(node, number, write(table.goal))
            if way := self._uses.get((asker := table.waiting[0], node)):
                links.append((way, asker.done))
                node, table = way.node, asker.table
        for way, done in links:
            self._reach(number, way, done + 1, done)

    def _follow_attempts(self, steps: list[Step], ends: Mapping[ProofAttempt, Connector]) -> None:
        """An attempt forks at each answer. Draw each step on the branch that is worked on next."""
        for end, drawn in ends.items():
            self._uses.update(dict.fromkeys(zip(end.history(), drawn.members), drawn))
        ahead: dict[ProofAttempt | None, Connector] = {}
        next_try: dict[GoalTable, State] = {}
        for number, step in reversed(list(enumerate(steps))):
            if not isinstance(step, ProofStep):
                continue
            attempt, way = step.attempt, None
            if isinstance(step, AskGoal) and step.matches:
                way = self._uses.get((attempt, next_try.get(step.table)))
            if way := way or ahead.get(attempt) or ends.get(attempt):
                self._ways[number] = ahead[attempt] = ahead[attempt.previous] = way
                next_try[attempt.table] = way.node
                if attempt.previous:
                    self._uses[attempt.previous, way.members[attempt.done - 1]] = way

    def _reach(self, number: int, way: Connector, edges: int, bound: int) -> None:
        """Show the connector's first edges, and the bindings on the first few of those."""
        self.reached.set(way, number, max(edges, self.reached.last(way) or 0))
        self._bound.set(way, number, max(bound, self._bound.last(way) or 0))
        for node in (way.node, *way.members[:edges]):
            if not self.looks.last(node):
                self.looks.set(node, number, WAITING)
        for member in way.members[:edges]:
            self._above.setdefault(member, way)
        for member in way.members[:bound]:
            self._names.set(member, number, None)


def hopeless(graph: AndOrGraph) -> theme.Look:
    """The legend's word for a node with no solution."""
    return HOPELESS._replace(name="not proved") if isinstance(graph.scale, Certainty) else HOPELESS


def _look_of(label: Label) -> theme.Look:
    return HOPELESS if label.value is None else LABELLED


def nodes_of(connectors: Connectors, start: State) -> list[State]:
    members = (m for ways in connectors.values() for way in ways for m in way.members)
    return list(dict.fromkeys([start, *members, *connectors]))


def final_paint(result: AndOrResult, seen: Connectors) -> Paint:
    """All that was `seen`, labelled, with the solution lit, or else the facts that are missing."""
    graph, labels = result.graph, result.marks
    paint = Paint(dict.fromkeys(nodes_of(seen, graph.start), theme.PLAIN))
    paint.reached = {way: len(way.members) for ways in seen.values() for way in ways}
    for node in paint.looks.keys() & labels.keys():
        paint.notes[node] = note(graph, labels[node])
        paint.looks[node] = HOPELESS if labels[node].value is None else theme.PLAIN
    marks = list(result.solution.graph.get("marks", {}).items())
    if isinstance(result, ProofResult) and isinstance(graph, ProofGraph):
        paint.looks |= dict.fromkeys(graph.supposed & paint.looks.keys(), MISSING)
        marks += [(graph.start, root) for root in result.roots]
        proved = [member for root in result.roots if root.marked for member in root.marked.members]
        marks += follow_marks(labels, proved).items()
    paint.looks |= {node: theme.PATH for node, _ in marks if node in paint.looks}
    paint.lit = {label.marked for _, label in marks}
    return paint
