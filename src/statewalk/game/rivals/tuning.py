"""Tunes the three imperfect rivals to a puzzle.

Each tries several searches of its own kind, and races with the one whose cost is nearest its target.
The limits count nodes, so a puzzle has the same rivals everywhere. The timeouts guard against slow puzzles.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise, product
from math import log

from statewalk.game.rivals import searches
from statewalk.game.rivals.rival import DUCKLING, FOX, RABBIT, Rival, RivalSearch, RivalSolution
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import Options
from statewalk.search.puzzle import NamedHeuristic, Puzzle, State, Successor
from statewalk.search.result import Path, Result
from statewalk.search.run import Search
from statewalk.support.exact import Cost, exact
from statewalk.support.i18n import _
from statewalk.support.work import Progress, Work, with_timeout

TARGETS = {DUCKLING: 4.0, RABBIT: 2.0, FOX: 1.3}  # times par
_SEARCHES = {DUCKLING: searches.noisy_greedy, RABBIT: searches.greedy_or_dfs, FOX: searches.weighted_astar}
_MOST_WALKS, _LONGEST_WALK = 400, 8  # the second is times par
_QUICK_SEARCH_SECONDS = 0.3
_FURTHEST_UNSTAGED = 48  # by the heuristic
_GUESSED_PAR = 1.45  # times the heuristic, where A* cannot find par quickly
NODES = 3_000  # for a series of searches, once one of them has found a solution
_NODES_FOR_A_FIRST_SOLUTION = 12_000
_NODES_EACH = 4_000
_SECONDS, _SECONDS_TO_IMPROVE = 0.5, 0.25
_MOST_SEARCHES = 60
_NEAR_ENOUGH = 0.12  # to its target, for a rival to stop trying


class CachedPuzzle(Puzzle):
    """Remembers each state's successors, because many searches will ask for the same ones."""

    def __init__(self, model: PuzzleModel) -> None:
        self.model, self.start, self.unit_costs = model, model.start, model.unit_costs
        self._successors, self._heuristics = cache(model.successors), model.heuristics()

    def is_goal(self, state: State) -> bool:
        return self.model.is_goal(state)

    def successors(self, state: State) -> list[Successor]:
        return self._successors(state)

    def heuristics(self) -> dict[str, NamedHeuristic]:
        return self._heuristics


class RivalTuner:
    """Runs candidate searches to find a solution near one rival's target cost."""

    def __init__(
        self,
        rival: Rival,
        puzzle: CachedPuzzle,
        target: float,
        opening: Result | None = None,
        step: Cost = 1,
    ) -> None:
        """`target` is the cost to aim for. With `opening`, the searches go on from where that stopped."""
        self._least = min(1, step)  # a cost of zero has no ratio to a target
        self.rival, self._target, self._opening = rival, max(self._least, target), opening
        self._puzzle = puzzle.starting_at(opening.path.end) if opening and opening.path else puzzle
        self.solutions: dict[Cost, RivalSolution] = {}  # by cost

    def distance_from_target(self, cost: Cost) -> float:
        return abs(log(max(self._least, cost) / self._target))

    def trying(
        self, searches: Iterator[Options], most: int = _MOST_SEARCHES, nodes_each: int = _NODES_EACH
    ) -> Work[None]:
        work = self._trying(searches, most, nodes_each)
        yield from with_timeout(_SECONDS_TO_IMPROVE if self.solutions else _SECONDS, work)

    def _trying(self, searches: Iterator[Options], most: int, nodes_each: int) -> Work[None]:
        spent = 0
        for options in islice(searches, most):
            left = (NODES if self.solutions else _NODES_FOR_A_FIRST_SOLUTION) - spent
            if left <= 0 or any(self.distance_from_target(cost) < _NEAR_ENOUGH for cost in self.solutions):
                return
            search = Search(self._puzzle, options)
            found = yield from search.run(min(left, nodes_each))
            spent += found.expanded
            self.add(found, search)
            yield Progress(_("Searching"), spent)

    def add(self, found: Result, recorded: Search | None) -> None:
        if not found.path:
            return
        path, after = found.path, 0
        if self._opening and (lead := self._opening.path):
            path, after = lead.then(path), lead.length
            found = replace(found, path=path, optimal=False, expanded=found.expanded + self._opening.expanded)
        if path.cost not in self.solutions:
            search = RivalSearch(recorded.options, after) if recorded else None
            self.solutions[path.cost] = RivalSolution.of(
                self.rival, self._puzzle.model, found, recorded, search
            )


def needs_stages(puzzle: PuzzleModel) -> bool:
    """Whether only a search in stages has any hope of being quick."""
    return bool(puzzle.staged_searches()) and _estimate(puzzle) > _FURTHEST_UNSTAGED


def tuning(puzzle: PuzzleModel) -> Work[dict[Rival, RivalSolution]]:
    """A solution for each rival that can race. None costs more than that of an easier rival."""
    ladder = {} if needs_stages(puzzle) else _in_order((yield from _all_at_once(puzzle)))
    if len(ladder) < len(TARGETS) and puzzle.staged_searches():
        return max(ladder, _in_order((yield from _in_stages(puzzle))), key=len)
    return ladder


def _all_at_once(model: PuzzleModel) -> Work[list[RivalTuner]]:
    puzzle = CachedPuzzle(model)
    quick_search = yield from with_timeout(_QUICK_SEARCH_SECONDS, Search(puzzle, Options("astar")).run(NODES))
    best = quick_search.path if quick_search else None
    par = best.cost if best else _GUESSED_PAR * _estimate(model)
    step = _usual_step(best) if best else 1
    heuristic = Options().heuristic_for(model) if best else _highest_heuristic(model)
    tuners = [RivalTuner(rival, puzzle, target * par, step=step) for rival, target in TARGETS.items()]
    if best:
        yield from tuners[0].trying(searches.random_dfs(), _MOST_WALKS, _LONGEST_WALK * best.length)
    for tuner in tuners:
        yield from tuner.trying(_SEARCHES[tuner.rival](heuristic, step))
        if not tuner.solutions and model.staged_searches():
            break
        if not tuner.solutions and tuner.rival is FOX:
            yield from tuner.trying(searches.heavily_weighted_astar(heuristic, step))
    return tuners


def _in_stages(model: PuzzleModel) -> Work[list[RivalTuner]]:
    """The family's own searches get near the goal, and each rival finishes in its usual way."""
    openings = []
    for search in model.staged_searches():
        openings.append((yield from search))
    openings.sort(key=lambda opening: opening.cost or 0, reverse=True)
    puzzle, heuristic, tuners = CachedPuzzle(model), Options().heuristic_for(model), []
    for (rival, target), opening in zip(TARGETS.items(), openings, strict=True):
        assert opening.path
        rest = model.starting_at(opening.path.end)
        tuner = RivalTuner(
            rival, puzzle, opening.path.cost + target * _GUESSED_PAR * _estimate(rest), opening
        )
        yield from tuner.trying(_SEARCHES[rival](heuristic, 1))
        if not tuner.solutions and (fast := rest.fast_solving(Options(seconds=0))):
            tuner.add((yield from fast), None)
        tuners.append(tuner)
    return tuners


def _usual_step(best: Path) -> Cost:
    """What a move costs, roughly, and never nothing."""
    if all(isinstance(total, int) for total in best.totals):
        return max(1, round(best.cost / max(1, best.length)))
    return exact(f"{best.cost / best.length:.2g}")


def _estimate(puzzle: PuzzleModel) -> float:
    return Options().heuristic_for(puzzle)(puzzle.start)


def _highest_heuristic(puzzle: PuzzleModel) -> NamedHeuristic:
    """The heuristic that is highest at the start. Of equals, the later is usually the finer."""
    return max(reversed(puzzle.heuristics().values()), key=lambda h: h(puzzle.start))


def _in_order(tuners: list[RivalTuner]) -> dict[Rival, RivalSolution]:
    """As many rivals as can be put in order of cost, each as near its target as that allows."""

    def chosen(costs: Iterable[Cost | None]) -> list[tuple[RivalTuner, Cost]]:
        return [(each, cost) for each, cost in zip(tuners, costs, strict=True) if cost is not None]

    ladders = map(chosen, product(*([*each.solutions, None] for each in tuners)))
    ordered = (ladder for ladder in ladders if all(low[1] >= high[1] for low, high in pairwise(ladder)))
    best = min(
        ordered,
        key=lambda ladder: (-len(ladder), sum(each.distance_from_target(cost) for each, cost in ladder)),
    )
    return {each.rival: each.solutions[cost] for each, cost in best}
