"""A student's h(state, goal): loading it in the child process, and asking it for values."""

import copy
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from statewalk.puzzles.model import PuzzleModel, SampleBoards
from statewalk.puzzles.user_code import UserCodeError
from statewalk.search.puzzle import State
from statewalk.students.boards import (
    FORMS,
    HeuristicCaller,
    choose_form,
    expected_blank,
    expected_goal,
    form_names,
)
from statewalk.students.function import SourceFile, StudentFunction
from statewalk.students.process import StudentProcess, TimedOut
from statewalk.support.exact import exact
from statewalk.support.i18n import _
from statewalk.support.text import one_line
from statewalk.support.work import Progress, Work

ANSWER_SECONDS = 10.0  # in a search: for loading the file, and then for each state
_BATCH = 2000
_REMEMBERED_STATES = 80_000  # a slider, or IDA*, asks about the same states again and again
_LARGEST_EXACT = 1e15


class HeuristicFile(NamedTuple):
    file: Path  # an absolute path
    goal: Any  # the function's second argument
    samples: SampleBoards | None = None  # if the states are tiles
    function: str | None = None  # this and the form are worked out if they are not given
    form: str | None = None


class FunctionReading(NamedTuple):
    """How a file was understood."""

    function: str
    form: str | None = None  # None unless the states are tiles
    expected_blank: str | None = None  # as Python writes it
    expected_goal: str | None = None  # as --goal takes it

    def summary(self) -> str:
        if self.form is None:
            return _("The function is {name}.").format(name=self.function)
        words = _("The function is {name}, and it was given each board as {form}.")
        return words.format(name=self.function, form=form_names()[self.form])

    def warnings(self) -> list[str]:
        lines = []
        if self.expected_blank:
            words = _(
                "It seems to expect {blank} as the blank. Here tiles are whole numbers, and the blank is 0."
            )
            lines.append(words.format(blank=self.expected_blank))
        if self.expected_goal:
            words = _(
                "It seems to expect another goal: {goal}. "
                "Choose a puzzle with that goal, or use the goal that h(state, goal) is given."
            )
            lines.append(words.format(goal=self.expected_goal))
        return lines


def load_heuristic(source: HeuristicFile) -> tuple[Callable[[Any], float], FunctionReading]:
    """The loader for the child process. It runs the file, and gives a function of `puzzle.plain(state)`."""
    goal, samples = source.goal, source.samples
    function = StudentFunction(SourceFile(source.file), source.function, samples.width if samples else None)
    if samples is None:
        # A river's goal is a dictionary, which one call must not be able to change for the next.
        fresh: Callable[[Any], Any] = copy.deepcopy if isinstance(goal, dict) else lambda same: same
        return lambda state: function(state, fresh(goal)), FunctionReading(function.name)

    probe = HeuristicCaller(function, samples)
    form = source.form or choose_form(probe)
    other_goal = expected_goal(probe, form)
    other_blank = None if other_goal else expected_blank(probe, form)
    function.reload()  # or a cache of its own would keep the answers to boards of other forms
    shape, width = FORMS[form], samples.width
    reading = FunctionReading(function.name, form, other_blank, other_goal)
    return lambda state: function(shape(state, width), shape(goal, width)), reading


def evaluating(
    source: HeuristicFile, puzzle: PuzzleModel, states: Sequence[State], seconds: float
) -> Work[tuple[list[float], FunctionReading]]:
    """For a check: h of every one of `states`, within so many seconds in all."""
    process, task, values = StudentProcess(source.file, seconds), _("Trying h on every state"), list[float]()
    try:
        reading = yield from _loading(process, source, seconds)
        try:
            for first in range(0, len(states), _BATCH):
                batch = [puzzle.plain(state) for state in states[first : first + _BATCH]]
                values += map(float, (yield from process.calling(batch, task, len(states))))
                yield Progress(task, len(values), len(states))
        except UserCodeError as error:
            problem = str(error)
            if isinstance(error, TimedOut):
                problem = _(
                    "{place}: the time limit of {seconds:g} s ran out after {done:,} of {total:,} states. "
                    "Either h never ends, or it is too slow."
                ).format(place=error, seconds=seconds, done=process.answered, total=len(states))
            raise _with_state(problem, puzzle.plain(states[process.answered]), reading) from None
    finally:
        process.close()
    return values, reading


class RemoteHeuristic:
    """For a search: h of one state at a time. Searches may share it. Its process ends when it is freed."""

    def __init__(self, process: StudentProcess, puzzle: PuzzleModel, reading: FunctionReading) -> None:
        self.reading = reading
        self._process, self._plain = process, puzzle.plain
        self._known: dict[State, float] = {}

    @classmethod
    def starting(cls, source: HeuristicFile, puzzle: PuzzleModel) -> Work["RemoteHeuristic"]:
        process = StudentProcess(source.file, ANSWER_SECONDS, per_batch=True)
        return cls(process, puzzle, (yield from _loading(process, source, ANSWER_SECONDS)))

    def __call__(self, state: State) -> float:
        if (h := self._known.get(state)) is None:
            h = self._ask(self._plain(state))
            if len(self._known) >= _REMEMBERED_STATES:
                self._known.clear()
            self._known[state] = h
        return h

    def _ask(self, plain: Any) -> float:
        try:
            (h,) = self._process.call([plain])
        except UserCodeError as error:
            problem = str(error)
            if isinstance(error, TimedOut):
                problem = _(
                    "{place}: there was no answer within {seconds:g} s. "
                    "Either it never ends, or it is too slow."
                ).format(place=error, seconds=ANSWER_SECONDS)
            raise _with_state(problem, plain, self.reading) from None
        return exact(h) if abs(h) < _LARGEST_EXACT else float(h)


def _loading(process: StudentProcess, source: HeuristicFile, seconds: float) -> Work[FunctionReading]:
    try:
        return FunctionReading(*(yield from process.loading(load_heuristic, source)))
    except TimedOut as error:
        message = _(
            "{place}: the time limit of {seconds:g} s ran out before the first state. "
            "Either this code never ends, or it is too slow."
        )
        raise UserCodeError(message.format(place=error, seconds=seconds)) from None
    except UserCodeError:
        process.close()
        raise


def _with_state(problem: str, plain: Any, reading: FunctionReading) -> UserCodeError:
    text = _("{problem}\nThe state was {state}.").format(problem=problem, state=one_line(repr(plain)))
    return UserCodeError("\n".join([text, reading.summary(), *reading.warnings()]))
