"""Tries a student's h(state, goal) on every state of a puzzle, against the exact distances."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from pathlib import Path

from statewalk.classroom.heuristic_report import Counterexample, Drop, HeuristicReport, HeuristicTrial
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import STATE_LIMIT, Options, check_choice
from statewalk.search.puzzle import State
from statewalk.search.statemap import StateMap
from statewalk.solvers.heuristic_file import goal_argument
from statewalk.solvers.maps import mapping
from statewalk.solvers.solve import solving
from statewalk.students.boards import FORMS
from statewalk.students.heuristic import HeuristicFile, evaluating
from statewalk.support.errors import LimitReached, StatewalkError, located
from statewalk.support.i18n import _
from statewalk.support.text import read_text
from statewalk.support.work import Pacer, Progress, Work

TIME_LIMIT = 60.0
_LONGEST_TIME_LIMIT = 86_400.0
_ALMOST_ALL = 0.95
_ROUNDING = 1e-9  # 0.1 * 30 is a little over 3, which is no fault of the heuristic


def checking(
    file: Path,
    puzzle: PuzzleModel,
    *,
    function: str | None = None,
    form: str | None = None,
    seconds: float = TIME_LIMIT,
    limit: int = STATE_LIMIT,
) -> Work[HeuristicReport]:
    """`seconds` is for all of the student's code together. Closing the work ends that code."""
    if not seconds > 0:
        raise StatewalkError(_("The time limit must be more than 0 seconds."))
    boards = puzzle.sample_boards()
    if form is not None:
        check_choice("--form", form, tuple(FORMS))
        if boards is None:
            raise StatewalkError(_("--form is only for sliding tiles."))
    with located(file):
        read_text(file)  # refuses a file that is missing or too large, before any long work
    options = Options("astar", limit=limit)
    try:
        state_map = yield from mapping(puzzle, options.limit)
    except LimitReached as error:
        message = _("{problem} A heuristic is tried on every state, so choose a smaller puzzle.")
        raise LimitReached(message.format(problem=error)) from error
    states, goal = state_map.states(), goal_argument(puzzle, state_map)
    source = HeuristicFile(file.resolve(), goal, boards, function, form)
    values, reading = yield from evaluating(source, puzzle, states, min(seconds, _LONGEST_TIME_LIMIT))
    table = yield from _tabulating(states, values)
    audit = _Audit(state_map, table)
    yield from audit.run()

    def heuristic(state: State) -> float:
        return table.get(state, 0.0)  # the window may be given a position that this start cannot reach

    best, trials = state_map.distance(puzzle.start), []
    built_in = [(name, h.function) for name, h in puzzle.heuristics().items()]
    for name, h in [(file.name, heuristic), *built_in] if best else []:
        result = yield from solving(puzzle, Options("astar", h, limit=limit))
        trials.append(HeuristicTrial(name, result.expanded, result.cost))
    return HeuristicReport(
        puzzle,
        heuristic,
        reading,
        states=state_map.size,
        usual_value=audit.usual_value(),
        overestimates=audit.overestimates,
        counterexample=audit.counterexample,
        inconsistent_edge=audit.drop,
        nonzero_goal=audit.nonzero_goal,
        negatives=audit.negatives,
        best_cost=best.cost if best else None,
        trials=tuple(trials),
    )


def _tabulating(states: Sequence[State], values: Sequence[float]) -> Work[dict[State, float]]:
    table, pacer = dict[State, float](), Pacer()
    for state, value in zip(states, values, strict=True):
        table[state] = value
        if pacer.is_due():
            yield Progress(_("Collecting the values"), len(table), len(states))
    return table


class _Audit:
    """Looks at every state and every move, and keeps the fault of each kind that is nearest the goal."""

    def __init__(self, state_map: StateMap, table: dict[State, float]) -> None:
        self._map, self._table = state_map, table
        self.overestimates = self.negatives = 0
        self.counterexample: Counterexample | None = None
        self.nonzero_goal: Counterexample | None = None
        self.drop: Drop | None = None
        self._tally = Counter[float]()  # of the values away from the goal

    def usual_value(self) -> float | None:
        """The value that h has in almost every state, if it has one."""
        for h, count in self._tally.most_common(1):
            if count > 1 and count >= _ALMOST_ALL * self._tally.total():
                return h
        return None

    def run(self) -> Work[None]:
        puzzle, table, pacer = self._map.puzzle, self._table, Pacer()
        far: tuple[float, float] = (inf, inf)  # no goal can be reached, so no estimate is too high
        over_at = drop_at = far
        for done, (state, h) in enumerate(table.items()):
            distance = self._map.distance(state) or far
            self._tally[h] += distance[1] != 0
            self.negatives += h < -_ROUNDING
            if h > distance[0] + _ROUNDING:
                self.overestimates += 1
                if distance < over_at:
                    over_at, self.counterexample = distance, Counterexample(state, h, distance[0])
            if distance[1] == 0 and abs(h) > _ROUNDING and self.nonzero_goal is None:
                self.nonzero_goal = Counterexample(state, h, 0)
            if self.drop is None or distance < drop_at:
                for move, child, cost in puzzle.successors(state):
                    if h > cost + table[child] + _ROUNDING:
                        drop_at, self.drop = distance, Drop(state, h, move, cost, child, table[child])
                        break
            if pacer.is_due():
                yield Progress(_("Comparing with the true costs"), done, len(table))
