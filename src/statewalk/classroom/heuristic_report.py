"""What the check of a student's heuristic found, as data, as JSON and in words."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from statewalk.puzzles.model import PuzzleModel
from statewalk.search.puzzle import Heuristic, State
from statewalk.students.heuristic import FunctionReading
from statewalk.support.exact import Cost
from statewalk.support.i18n import _, ngettext


class Counterexample(NamedTuple):
    state: State
    h: float
    distance: Cost  # the least cost from here to a goal


class Drop(NamedTuple):
    """A move along which h falls by more than the move costs."""

    state: State
    h: float
    move: str
    cost: Cost
    child: State
    child_h: float


class HeuristicTrial(NamedTuple):
    """A* from the puzzle's start, under one heuristic."""

    heuristic: str  # a built-in one's name, or the name of the student's file
    expanded: int
    cost: Cost | None  # None if the search reached its limit


@dataclass(frozen=True)
class HeuristicReport:
    puzzle: PuzzleModel = field(repr=False)
    heuristic: Heuristic = field(repr=False)
    reading: FunctionReading
    states: int
    usual_value: float | None  # if h is almost constant
    overestimates: int  # how many states
    counterexample: Counterexample | None  # the overestimate nearest the goal
    inconsistent_edge: Drop | None  # the one nearest the goal
    nonzero_goal: Counterexample | None
    negatives: int
    best_cost: Cost | None  # None if the puzzle has no solution
    trials: tuple[HeuristicTrial, ...]  # the student's first; none if the puzzle has no solution

    @property
    def admissible(self) -> bool:
        return self.counterexample is None

    @property
    def consistent(self) -> bool:
        """Without h(goal) = 0, being consistent would not imply being admissible."""
        return self.inconsistent_edge is None and self.nonzero_goal is None

    def as_json(self) -> dict[str, Any]:
        as_json, over, drop = self.puzzle.state_json, self.counterexample, self.inconsistent_edge
        found: dict[str, Any] = {
            "states": self.states,
            "admissible": self.admissible,
            "consistent": self.consistent,
            "counterexample": None,
            "inconsistent_edge": None,
            "overestimates": self.overestimates,
            "astar": [trial._asdict() for trial in self.trials],
            **self.reading._asdict(),
            "almost_constant": self.usual_value is not None,
            "warnings": self.warnings(),
        }
        if over:
            found["counterexample"] = {
                "state": as_json(over.state),
                "h": _json_number(over.h),
                "distance": over.distance,
            }
        if drop:
            found["inconsistent_edge"] = drop._asdict() | {
                "state": as_json(drop.state),
                "h": _json_number(drop.h),
                "child": as_json(drop.child),
                "child_h": _json_number(drop.child_h),
            }
        return found

    def sentences(self) -> list[str]:
        lines = [self.coverage(), self.reading.summary(), *self.warnings(), *self.admissibility()]
        text = self.puzzle.state_text
        if over := self.counterexample:
            lines.append(_("That state is “{state}”.").format(state=text(over.state)))
        lines += self.consistency()
        if drop := self.inconsistent_edge:
            words = _("That move leads from “{state}” to “{child}”.")
            lines.append(words.format(state=text(drop.state), child=text(drop.child)))
        return lines + self.remarks() + [self._about(trial) for trial in self.trials]

    def coverage(self) -> str:
        return ngettext(
            "h was tried on the {count:,} state there is.",
            "h was tried on all {count:,} states.",
            self.states,
        ).format(count=self.states)

    def warnings(self) -> list[str]:
        """Reasons to doubt that the verdict is about the function that the student meant to write."""
        lines = self.reading.warnings()
        if self.usual_value is not None:
            words = _(
                "It is almost constant: h is {h} in all or nearly all states, so it cannot guide a search."
            )
            lines.append(words.format(h=value_text(self.usual_value)))
        return lines

    def admissibility(self) -> list[str]:
        """The verdict and its reasons, with no state spelt out, so that a picture can show it."""
        if (over := self.counterexample) is None:
            return [_("It is admissible."), _("It never overestimates the cost of reaching the goal.")]
        count = ngettext(
            "It overestimates in {count:,} state.",
            "It overestimates in {count:,} states.",
            self.overestimates,
        )
        words = _("In the one nearest the goal, h is {h} but the true cost is {cost}.")
        nearest = words.format(h=value_text(over.h), cost=self.puzzle.cost_text(over.distance))
        return [_("It is not admissible."), count.format(count=self.overestimates), nearest]

    def consistency(self) -> list[str]:
        """The verdict and its reasons, with no state spelt out, so that a picture can show it."""
        if self.consistent:
            return [_("It is consistent."), _("No move lowers it by more than the move costs.")]
        lines = [_("It is not consistent.")]
        if goal := self.nonzero_goal:
            lines.append(_("At a goal h is {h}, and it should be 0.").format(h=value_text(goal.h)))
        if drop := self.inconsistent_edge:
            words = _("Along a move that costs {cost:,}, h falls from {h} to {child_h}.")
            lines.append(words.format(cost=drop.cost, h=value_text(drop.h), child_h=value_text(drop.child_h)))
        return lines

    def remarks(self) -> list[str]:
        lines = []
        if self.negatives:
            words = ngettext(
                "It is negative in {count:,} state, where 0 would be a better estimate.",
                "It is negative in {count:,} states, where 0 would be a better estimate.",
                self.negatives,
            )
            lines.append(words.format(count=self.negatives))
        if self.best_cost is None:
            lines.append(_("This puzzle has no solution, so no estimate is too high. Try one that has."))
        elif (cost := self.trials[0].cost) is not None and cost > self.best_cost:
            words = _("It misleads A*, which finds {found} where {best} would do.")
            found, best = map(self.puzzle.cost_text, (cost, self.best_cost))
            lines.append(words.format(found=found, best=best))
        return lines

    def _about(self, trial: HeuristicTrial) -> str:
        if trial.cost is None:
            words = _("A* with {heuristic} reaches the search's limit. Nodes expanded: {count:,}.")
            return words.format(heuristic=trial.heuristic, count=trial.expanded)
        return ngettext(
            "A* with {heuristic} expands {count:,} node and finds a solution of {cost}.",
            "A* with {heuristic} expands {count:,} nodes and finds a solution of {cost}.",
            trial.expanded,
        ).format(heuristic=trial.heuristic, count=trial.expanded, cost=self.puzzle.cost_text(trial.cost))


def value_text(h: float) -> str:
    """With enough digits that a slight overestimate does not look like the true cost."""
    return f"{h:,.12g}".replace("inf", "∞")


def _json_number(h: float) -> float | str:
    if math.isinf(h):
        return "Infinity" if h > 0 else "-Infinity"  # JSON has no such number
    return int(h) if h == int(h) else h
