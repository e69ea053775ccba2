"""`trace(state_space, problem)`: the space grows, one action at a time."""

from dataclasses import dataclass

import networkx as nx

from aisearch.engine.recording import Recording
from aisearch.engine.steps import Name, Step
from aisearch.model.problem import Problem
from aisearch.model.rules import RuleProblem
from aisearch.model.state_space import Key, state_space
from aisearch.model.states import Action, State, written
from aisearch.support.wording import count
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import Size
from aisearch.view.family import Family
from aisearch.view.frames import Frame, Panel, Scene
from aisearch.view.spaces import MOST_STATES, space_diagram
from aisearch.view.surfaces.space_diagram import SpaceDiagram
from aisearch.view.table import Table

WAITING, DONE = theme.FRONTIER._replace(name="waiting"), theme.EXPANDED._replace(name="done")


@dataclass(slots=True)
class Growth(Step):
    """How far the space has grown. States take their turns in the order in which they are found."""

    sentence: str
    turn: int
    known: int  # states
    edge: tuple[State, Action, State] | None = None

    def say(self, name: Name) -> str:
        return self.sentence


def record_growth(problem: Problem, key: Key | None = None, limit: int = MOST_STATES) -> Recording:
    """Retell `state_space`, which keeps its states and edges in the order that it found them."""
    space = state_space(problem, key, limit)
    run = Recording("state_space", problem, [], space)
    name, steps, known = run.name, run.steps, {problem.initial}
    steps.append(Growth(f"At first the space holds only the start, {name(problem.initial)}.", 0, 1))
    for turn, state in enumerate(space):
        if space.nodes[state]["dead"]:
            sentence = f"{name(state)} is dead, so we go no further from it."
            steps.append(Growth(sentence, turn, len(known)))
        for _, result, action in space.out_edges(state, data="action"):
            how = f"Action {written(action)}"
            if isinstance(problem, RuleProblem) and action in problem.rules:
                how = f"Rule {action} ({' '.join(problem.rules[action].split())})"
            news = (
                "which we have already: only the edge is new" if result in known else "a new state"
            )
            known.add(result)
            sentence = f"{how} turns {name(state)} into {name(result)}, {news}."
            steps.append(Growth(sentence, turn, len(known), (state, action, result)))
    size = f"{count(len(space), 'state')} and {count(len(space.edges), 'edge')}"
    sentence = f"Every state has had its turn and nothing is new. The space has {size}."
    steps.append(Growth(sentence, len(space), len(space)))
    return run


def table(trace: Recording) -> Table:
    steps = _steps(trace)
    return Table(
        {
            "State": trace.name(step.edge[0]),
            "Action": written(step.edge[1]),
            "Result": trace.name(step.edge[2]),
            "New": "yes" if step.known > before.known else "no",
        }
        for before, step in zip(steps, steps[1:])
        if step.edge
    )


def _steps(trace: Recording) -> list[Growth]:
    return [step for step in trace.steps if isinstance(step, Growth)]


def _scene(trace: Recording, size: Size) -> Scene:
    space: nx.DiGraph = trace.result
    diagram, states, steps = space_diagram(space, size), list(space), _steps(trace)
    surface = SpaceDiagram(space, diagram)

    def frame(number: int) -> Frame:
        step = steps[number]
        edges = [(s.edge[0], s.edge[2]) for s in steps[: number + 1] if s.edge]
        waiting = states[step.turn + 1 : step.known]
        looks = {s: theme.DEAD if space.nodes[s]["dead"] else DONE for s in states[: step.turn]}
        looks |= dict.fromkeys(states[step.turn : step.turn + 1], theme.CURRENT)
        looks |= dict.fromkeys(waiting, WAITING)
        lit = dict.fromkeys(edges[-1:] if step.edge else [], theme.CURRENT)
        shapes = diagram.shapes(looks, lit, shown=looks, shown_edges=edges)
        current = states[min(step.turn, len(states) - 1)]
        picture = diagram.picture(shapes, "State space.", current, looks)
        panels = [
            Panel("Waiting for their turn", [diagram.names[trace.name(s)] for s in waiting], 12),
            Panel("So far", [("states", str(step.known)), ("edges", str(len(edges)))], 2),
        ]
        drawn = surface.frame(picture, [WAITING, theme.CURRENT, DONE], step.sentence)
        return drawn._replace(panels=panels)

    return frame


FAMILY = Family(lambda trace, size: {"space": lambda: _scene(trace, size)}, table)
