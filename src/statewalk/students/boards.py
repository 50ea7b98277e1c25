"""Works out what kind of tile board a student's heuristic was written for: its form, its goal and its blank.

The function is tried on sample boards in each form. That it runs without an error proves little:
`state != goal` compares each tile in NumPy arrays, but is just True for tuples. So the answers are compared
with the boards' Manhattan distances. Admissibility is never used, because that is what is being judged.
"""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, product
from math import isfinite
from statistics import StatisticsError, correlation
from typing import Any, NamedTuple

from statewalk.puzzles.model import SampleBoards
from statewalk.students.function import StudentFunction
from statewalk.support.i18n import _

Cells = Sequence[Any]
_MOST_LINES = 200_000  # of Python in one call: `while state != goal` never ends if only one is a list
_PLAIN = ("tuple", "list", "rows", "tuple-rows")
_ARRAYS = ("array", "flat-array")
_WRONG_SHAPE = (TypeError, AttributeError, IndexError, ValueError)
_CORRELATION_MARGIN = 0.03  # how much better a less usual form must correlate with the distances
_BLANKS = (None, -1, "0", "_", " ", "", "b", "B", "x", "X", "*", "-", ".", "#")


def _rows(cells: Cells, width: int) -> list[list[Any]]:
    return [list(cells[first : first + width]) for first in range(0, len(cells), width)]


def _flat_array(cells: Cells, width: int) -> Any:
    import numpy  # slow to load, and most functions never need it

    return numpy.array(cells)


# Each makes a new board, so a function that changes its arguments spoils nothing.
FORMS: dict[str, Callable[[Cells, int], Any]] = {
    "tuple": lambda cells, width: tuple(cells),
    "list": lambda cells, width: list(cells),
    "rows": _rows,
    "tuple-rows": lambda cells, width: tuple(map(tuple, _rows(cells, width))),
    "array": lambda cells, width: _flat_array(cells, width).reshape(-1, width),
    "flat-array": _flat_array,
}


def form_names() -> dict[str, str]:
    return {
        "tuple": _("a flat tuple"),
        "list": _("a flat list"),
        "rows": _("a list of rows"),
        "tuple-rows": _("a tuple of rows"),
        "array": _("a 2-D NumPy array"),
        "flat-array": _("a flat NumPy array"),
    }


class TooManyLines(BaseException):
    """A call ran for too many lines. It is not an Exception, which the student's own code might catch."""


class HeuristicValues(NamedTuple):
    values: list[float]  # as far as the first error
    error: BaseException | None


class HeuristicCaller:
    """Calls a function with boards in forms that it may not have been written for, and survives that."""

    def __init__(self, function: StudentFunction, samples: SampleBoards) -> None:
        self.function, self.samples = function, samples
        self.boards = list(samples.distances)
        self.goal = self.boards[0]

    def ask(self, form: str, boards: Iterable[Cells], goal: Cells | None = None) -> HeuristicValues:
        shape, width, values = FORMS[form], self.samples.width, []
        try:
            for board in boards:
                arguments = shape(board, width), shape(goal or self.goal, width)
                with _line_limit():
                    values.append(self.function(*arguments))
        except BaseException as error:
            if isinstance(error, TooManyLines):
                self.function.reload()
            return HeuristicValues(values, error)
        return HeuristicValues(values, None)


@contextmanager
def _line_limit() -> Iterator[None]:
    lines, earlier = 0, sys.gettrace()

    def count(*_event: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > _MOST_LINES:
            raise TooManyLines
        return count

    with warnings.catch_warnings():
        # Or NumPy, which only warns of a division by zero, would seem to suit a function that has one.
        warnings.simplefilter("error", RuntimeWarning)
        sys.settrace(count)
        try:
            yield
        finally:
            sys.settrace(earlier)


def choose_form(probe: HeuristicCaller) -> str:
    """The key in FORMS of the form in which the function's answers make most sense."""
    answers = {form: probe.ask(form, probe.boards) for form in _PLAIN}
    uses_numpy = probe.function.source.uses_numpy
    if uses_numpy or not any(_is_promising(found) for found in answers.values()):
        answers |= {form: probe.ask(form, probe.boards) for form in _ARRAYS}
    working = {form: found.values for form, found in answers.items() if found.error is None}
    if not working:
        return max(answers, key=lambda form: _how_far(answers[form]))
    best, *others = (form for form in _by_preference(working, uses_numpy) if form in working)
    for form in others:
        if _is_better(working[form], working[best], probe):
            best = form
    if _is_promising(answers[best]):
        return best
    # A function that builds a table in its first call is cut short in just the form that suits it.
    return next((form for form, found in answers.items() if isinstance(found.error, TooManyLines)), best)


def _is_promising(found: HeuristicValues) -> bool:
    return isinstance(found.error, TooManyLines) or (found.error is None and len(set(found.values)) > 2)


def _how_far(found: HeuristicValues) -> tuple[bool, int]:
    """Ranks failures, so that the error shown is the student's own, and not one that a wrong form caused."""
    return not isinstance(found.error, _WRONG_SHAPE), len(found.values)


def _by_preference(working: dict[str, list[float]], uses_numpy: bool) -> tuple[str, ...]:
    if not uses_numpy:
        return _PLAIN + _ARRAYS
    flat = working.get("tuple") or working.get("list")
    if working.get("flat-array", flat) != flat:  # it works on whole boards at once, as only arrays do
        return _ARRAYS + _PLAIN
    return _PLAIN[:2] + _ARRAYS + _PLAIN[2:]


def _is_better(new: list[float], best: list[float], probe: HeuristicCaller) -> bool:
    if len(set(new)) == 1:
        return False
    if len(set(best)) == 1:
        return True
    distances = [float(distance) for distance in probe.samples.distances.values()]
    gain = _correlation(new, distances) - _correlation(best, distances)
    if (new[0] == 0) != (best[0] == 0):
        return new[0] == 0 and gain > -_CORRELATION_MARGIN
    # A function that compares cells will compare whole rows too, which gives only a few values.
    return gain > _CORRELATION_MARGIN and len(set(new)) > len(probe.goal) // probe.samples.width + 1


def _correlation(values: list[float], distances: list[float]) -> float:
    try:
        return correlation(values, distances) if all(map(isfinite, values)) else 0
    except (StatisticsError, OverflowError):
        return 0


def expected_goal(probe: HeuristicCaller, form: str) -> str | None:
    """If h is 0 at another board and not at the puzzle's goal, that board, written as `--goal` takes it."""
    ours, names = bytes(probe.goal), probe.samples.goal_names

    def h(cells: bytes) -> float:
        return (probe.ask(form, [tuple(cells)]).values or [float("inf")])[0]

    if probe.ask(form, probe.boards).error or h(ours) <= 0:
        return None
    board = min([ours, *names], key=h)
    for _swap in range(2 * len(ours)):  # downhill, two cells at a time
        nearby = min(_swaps(board), key=h)
        if h(nearby) >= h(board):
            is_goal = h(board) == 0 < h(nearby)
            return names.get(board, probe.samples.text(board)) if is_goal else None
        board = nearby
    return None


def _swaps(cells: bytes) -> Iterator[bytes]:
    for pair in map(bytes, combinations(cells, 2)):
        yield cells.translate(bytes.maketrans(pair, pair[::-1]))


def expected_blank(probe: HeuristicCaller, form: str) -> str | None:
    """The repr of a blank with which the function makes more sense than with 0, if there is one."""
    ours = probe.ask(form, probe.boards)
    if isinstance(ours.error, TooManyLines):
        return None
    # A function that fails, or tells no boards apart, has not shown its form.
    forms = list(FORMS) if ours.error or len(set(ours.values)) == 1 else [form]
    forms = [one for one in forms if one == form or "array" not in one or probe.function.source.uses_numpy]
    # Code that merely forgets the blank also fits the highest number, so that must be in the file.
    highest = len(probe.goal)
    blanks = [*_BLANKS, highest] if probe.function.source.mentions(highest) else _BLANKS
    for one, blank, tile_type in product(forms, blanks, (int, str)):
        if tile_type is str and not isinstance(blank, str):
            continue
        boards: list[Cells] = [
            [tile_type(tile) if tile else blank for tile in board] for board in probe.boards
        ]
        theirs = probe.ask(one, boards, goal=boards[0])
        if isinstance(theirs.error, TooManyLines):
            break
        if _makes_more_sense(theirs, ours):
            return repr(blank)
    return None


def _makes_more_sense(theirs: HeuristicValues, ours: HeuristicValues) -> bool:
    if theirs.error or theirs.values[0] != 0 or len(set(theirs.values)) <= 2:
        return False
    if ours.error or ours.values[0] != 0:
        return True
    # Lower values mean that it left this blank out of its count, while it counted 0 as a tile.
    pairs = list(zip(theirs.values, ours.values, strict=True))
    return all(new <= old for new, old in pairs) and any(new < old for new, old in pairs)
