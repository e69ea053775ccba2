"""Where does an online agent walk?"""

from collections.abc import Callable
from typing import Any

from aisearch.engine.online.steps import Backtrack
from aisearch.engine.recording import record
from aisearch.homework.questions.answers import Unsuitable
from aisearch.homework.questions.graphs import GraphQuestion
from aisearch.homework.questions.question import Working
from aisearch.model.states import State
from aisearch.search.online import lrta_star, online_dfs

UNKNOWN = (
    "The agent learns where a move leads only by making it: having gone from X to Y, it has not "
    "yet tried the move from Y to X."
)


class WalkQuestion(GraphQuestion):
    task = (
        "An agent starts at {start}, and follows {name} until it reaches {goal}. What is its walk?"
    )
    form = "Write every state that the agent stands in, from start to goal, repeats included."
    columns = (2, 3, 2)
    agent: Callable[..., Any]

    def solve(self) -> None:
        super().solve()
        run = record(type(self).agent, self.problem, limit=self.longest, **self.switches)
        self.acts: list[Any] = run.steps[1:-1]
        self.entries = run.result.path
        if run.result.status == "limit":
            raise Unsuitable(f"The agent makes over {self.longest} moves. Use a smaller problem.")
        if run.result.status != "solved":
            raise Unsuitable(f"The agent reaches no goal. {run.result.reason}")

    def working(self) -> Working:
        return [{"Move": str(n), "Why": act.say(self.names)} for n, act in enumerate(self.acts, 1)]

    def why_not(self, before: list[State], entry: State) -> str:
        if len(before) in (0, len(self.entries)):
            return f"The walk starts at {self.start}, and ends as soon as it reaches {self.goal}."
        move = f"from {self.names(before[-1])} to {self.names(entry)}"
        if not self.space.has_edge(before[-1], entry):
            return f"No edge leads {move}, and the agent cannot jump."
        tried = (before[-1], entry) in zip(before, before[1:])
        status = "has been tried before" if tried else "is untried"
        why = self.acts[len(before) - 1].say(self.names)
        return f"The move {move} {status}, but another comes first. {why}"


class OnlineDfs(WalkQuestion):
    title, agent, dearest = "Online depth-first search", online_dfs, 1

    def is_worth_asking(self) -> bool:
        return 7 <= len(self.acts) <= 13 and any(isinstance(act, Backtrack) for act in self.acts)

    def rules(self) -> list[str]:
        return [
            f"{self.edge_rule()} {UNKNOWN}",
            f"If the state has untried moves, take the first in {self.child_order()}, even if it "
            "leads somewhere known. Put the state just left on top of the new state's stack.",
            "If it has none, backtrack: take the top state off this state's stack, and walk there. "
            "A backtracking move puts nothing on any stack.",
        ]


class LrtaStar(WalkQuestion):
    title, agent, dearest = "LRTA*", lrta_star, 5
    needs_h, options = True, ("h", "lookahead")

    def solve(self) -> None:
        super().solve()
        self.chosen = {"lookahead": bool(self.switches.get("lookahead"))}

    def is_worth_asking(self) -> bool:
        pairs = [(act.origin, act.state) for act in self.acts]
        uses_what_it_learned = len(set(pairs)) < len(pairs)
        return 6 <= len(pairs) <= 10 and uses_what_it_learned and len(set(self.entries)) >= 5

    def rules(self) -> list[str]:
        knows, moves = UNKNOWN, "an untried move is worth h(s), and a tried one"
        if self.chosen["lookahead"]:
            knows, moves = "The agent sees each move's cost, and where it leads.", "a move"
        return [
            f"{self.edge_rule()} {knows}",
            f"H starts as h. In a state s, {moves} is worth its cost + H of the state that it "
            "leads to.",
            f"Take the move that is worth least; on a tie, the first in {self.child_order()}.",
            "After each move from s, set H(s) to the least that any move from s is now worth. "
            "Then choose the next move.",
        ]
