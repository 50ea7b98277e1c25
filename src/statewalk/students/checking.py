"""Checks a learner's own solver from start to finish: reads or runs it, and judges each likely reading."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from statewalk.puzzles.catalogue import built_in
from statewalk.puzzles.families import FAMILIES, learners_of
from statewalk.puzzles.loading import parse
from statewalk.puzzles.model import PuzzleModel
from statewalk.students.judge import Answer, Judge, Judgement, NotAState, Stop, replaying
from statewalk.students.orders import Visits
from statewalk.students.printed.lines import answer_lines
from statewalk.students.printed.output import (
    MOST_MEGABYTES,
    Kind,
    OutputReader,
    Reading,
    without_added_children,
)
from statewalk.students.printed.states import NotationFinder, OwnNotation
from statewalk.students.solver_file import TIME_LIMIT, name_of_seen_states, running
from statewalk.support.documents import at_line
from statewalk.support.errors import StatewalkError, located
from statewalk.support.i18n import _
from statewalk.support.tables import plain_lines
from statewalk.support.text import excerpt, read_text
from statewalk.support.work import Progress, Work

_READ_AFTER_A_STOP = 50_000  # characters
_TELLING_STEPS = 2  # legal ones, which another text seldom has by chance
_READ_FOR_OTHER_PUZZLES = 4000  # characters
_SHARE_THAT_FITS = 0.8
_TRACEBACK = re.compile(r"(?:\^C)?Traceback \(most recent call last\):\s*?\n((?:[ \t].*\n)+)(\w.*)")
_LIKE_OUTPUT = re.compile(r"\(\d+,|path|visit|経路|訪問", re.IGNORECASE)


class Checked(NamedTuple):
    """`readings[0]` is the likeliest. `Judge.judging` takes the `answer` of any that the learner prefers."""

    judgement: Judgement | None  # None if the learner must say which reading is meant
    readings: Sequence[Reading]
    text: str = ""  # that was read; empty for a function
    other_puzzle: PuzzleModel | None = None  # one that the text fits better


class OtherPuzzle(StatewalkError):
    """The text says nothing about the puzzle that was given, and fits this one."""

    def __init__(self, puzzle: PuzzleModel) -> None:
        super().__init__(about_other_puzzle(puzzle))
        self.puzzle = puzzle


def about_other_puzzle(puzzle: PuzzleModel) -> str:
    words = _("This output fits another puzzle: {title} ({code}).")
    return words.format(title=puzzle.title, code=puzzle.name or puzzle.code())


def checking_file(
    file: Path,
    puzzle: PuzzleModel,
    algorithm: str | None = None,
    *,
    kind: Kind | None = None,
    function: str | None = None,
    seconds: float = TIME_LIMIT,
) -> Work[Checked]:
    """A .py file is run, so the learner must have named or confirmed it. Any other is printed output."""
    judge = Judge(puzzle, algorithm)
    if file.suffix.lower() != ".py":
        with located(file):
            text = read_text(file, MOST_MEGABYTES)
        return (yield from checking_text(text, puzzle, algorithm, kind=kind))
    run = yield from running(file, puzzle, algorithm, function, seconds)
    answer = run.answer._replace(seen_name=name_of_seen_states(file))
    if run.function:
        return Checked((yield from judge.judging(answer)), [Reading(answer, [])])
    if run.printed.strip():
        return (yield from _checking_output(judge, run.printed, kind, answer))
    advice = _("It printed nothing. Print each state as the search visits it, or print the path.")
    if answer.stop is None:
        raise StatewalkError(advice)
    answer = answer._replace(reading=advice if answer.stop.may_be_loop else "")
    return Checked((yield from judge.judging(answer)), [Reading(answer, [])])


def checking_text(
    text: str, puzzle: PuzzleModel, algorithm: str | None = None, *, kind: Kind | None = None
) -> Work[Checked]:
    refuse_program(text)
    text, stop = _before_traceback(text)
    return (yield from _checking_output(Judge(puzzle, algorithm), text, kind, Answer(stop=stop)))


def refuse_program(text: str) -> None:
    """A program has tuples of numbers in it too, and they must not be judged as its output."""
    if re.search(r"^(?:def|while|for|class) .*:", text, re.MULTILINE):
        with suppress(SyntaxError, ValueError, RecursionError):
            ast.parse(text)
            raise StatewalkError(
                _("This is a program, and not its output. Save it as a .py file, and check that file.")
            )


def recognising_output(text: str, puzzle: PuzzleModel, *, beyond_doubt: bool = False) -> Work[bool]:
    """Whether a text that nobody has vouched for is a solver's output for this puzzle.

    The reader finds some meaning in most texts, and single letters pass for moves, so more is asked here.
    """
    text, stop = _before_traceback(text)
    if stop and not beyond_doubt:
        return True
    try:
        reading = (yield from OutputReader(puzzle).reading(text))[0]
    except StatewalkError:
        return False
    answer = reading.answer
    if answer.moves is not None and not answer.order:
        path = (yield from replaying(puzzle, None, answer.moves)).path
        is_whole = path.length == len(answer.moves) > 0 and puzzle.is_goal(path.end)
        if beyond_doubt:
            return is_whole and path.length >= _TELLING_STEPS
        return is_whole or path.length >= _TELLING_STEPS or bool(path.length and not reading.skipped)
    steps = yield from _counting_legal_steps(puzzle, answer)
    steps = max(steps, (yield from _counting_legal_steps(puzzle, answer._replace(order=None))))
    if beyond_doubt:
        return steps >= _TELLING_STEPS
    states = answer.states or answer.order or ()
    is_wrong_at_once = len(states) > 1 and states[0] == puzzle.start and _LIKE_OUTPUT.search(text)
    return bool(steps or is_wrong_at_once or answer.says_no_solution)


def finding_other_puzzle(text: str, puzzle: PuzzleModel, steps: int = 0) -> Work[PuzzleModel | None]:
    """The well-known puzzle on which the most of the text is legal, if that is clearly more than `steps`."""
    if puzzle.file:  # nobody has a puzzle in Python open by chance
        return None
    if len(text) > _READ_FOR_OTHER_PUZZLES:
        text = text[:_READ_FOR_OTHER_PUZZLES].rpartition("\n")[0] or text[:_READ_FOR_OTHER_PUZZLES]
    best, most = None, steps + _TELLING_STEPS if steps else _TELLING_STEPS - 1
    for other in _other_puzzles(text, puzzle):
        yield Progress(_("Reading"), 0)
        with suppress(StatewalkError):
            answer = (yield from OutputReader(other).reading(text))[0].answer
            found = yield from _counting_legal_steps(other, answer)
            # Stray words and numbers pass for a few steps, so the rest of the text must fit too.
            if found > most and (_mostly_fits(other, answer) or (yield from _is_solution(other, answer))):
                best, most = other, found
    return best


def _other_puzzles(text: str, puzzle: PuzzleModel) -> Iterator[PuzzleModel]:
    """The classic puzzles, and those like them whose sizes or starts the text suggests."""
    classics = [built_in(name) for family in FAMILIES.values() for name in family.classics]
    yield from (classic for classic in classics if classic.code() != puzzle.code())
    codes: list[str] = []
    for classic in classics:
        with suppress(StatewalkError):
            lines = without_added_children(answer_lines(text))
            for records in NotationFinder(classic, OwnNotation(classic)).record_lists(lines):
                codes += learners_of(classic).puzzles_like(records)
    for code in dict.fromkeys(codes):
        with suppress(StatewalkError):
            yield parse(code)


def _mostly_fits(puzzle: PuzzleModel, answer: Answer) -> bool:
    """Whether nearly every state is one move from an earlier one, even if that move breaks a rule."""
    states, near, fitting = answer.order or answer.states or (), {puzzle.start}, 0
    for state in states:
        fitting += state in near
        if not isinstance(state, NotAState):
            near.update(attempt.state for attempt in puzzle.attempts(state))
    return fitting > _SHARE_THAT_FITS * len(states)


def _is_solution(puzzle: PuzzleModel, answer: Answer) -> Work[bool]:
    return puzzle.is_goal((yield from replaying(puzzle, answer.states, answer.moves)).path.end)


def _counting_legal_steps(puzzle: PuzzleModel, answer: Answer) -> Work[int]:
    """In its order of visits or else in its path, before the first that is not legal."""
    if answer.order:
        return len((yield from Visits(puzzle, answer.order).linking())) - 1
    return (yield from replaying(puzzle, answer.states, answer.moves)).path.length


def _before_traceback(text: str) -> tuple[str, Stop | None]:
    """What a program printed before it failed or Ctrl+C was pressed, and why it stopped."""
    found = _TRACEBACK.search(text)
    if found is None:
        return text, None
    error = found[2].strip()
    is_interrupted = error.startswith("KeyboardInterrupt")
    reason = _("It was stopped with Ctrl+C.") if is_interrupted else error[:200]
    if places := re.findall(r'([^"/\\]{1,200})", line (\d+)', found[1]):
        words = _("{file}, line {line}: {problem}")
        reason = words.format(file=places[-1][0], line=places[-1][1], problem=reason)
    may_be_loop = is_interrupted or error.startswith(("RecursionError", "MemoryError"))
    return text[: found.start()], Stop("timeout" if is_interrupted else "error", reason, may_be_loop)


def _checking_output(judge: Judge, text: str, kind: Kind | None, known: Answer) -> Work[Checked]:
    """`known` has what the text does not say: why the program stopped, and what it calls its seen states."""
    puzzle, stop = judge.puzzle, known.stop
    if stop:  # a loop prints megabytes, and its last line may be cut short
        text = text[:_READ_AFTER_A_STOP].rpartition("\n")[0] or text[:_READ_AFTER_A_STOP]
    # What a program printed before it failed is its search so far.
    reader = OutputReader(puzzle, kind or ("order" if stop else None), has_algorithm=bool(judge.algorithm))
    try:
        readings = yield from reader.reading(text)
    except StatewalkError as error:
        if other := (yield from finding_other_puzzle(text, puzzle)):
            raise OtherPuzzle(other) from error
        if stop is None:
            raise
        readings = [Reading(Answer(), [])]
    readings = [
        each._replace(answer=each.answer._replace(stop=stop, seen_name=known.seen_name)) for each in readings
    ]
    answer, other = readings[0].answer, None
    steps = yield from _counting_legal_steps(puzzle, answer)
    is_weak = steps < _TELLING_STEPS or (answer.moves is not None and not answer.order)
    has_mistake = steps < len(answer.order or answer.states or ()) - 1
    if (is_weak or has_mistake) and not (yield from _is_solution(puzzle, answer)):
        other = yield from finding_other_puzzle(text, puzzle, steps)
    if other and is_weak:
        raise OtherPuzzle(other)
    return (yield from _judging(judge, readings, text))._replace(other_puzzle=other)


def _judging(judge: Judge, readings: list[Reading], text: str) -> Work[Checked]:
    first = yield from judge.judging(readings[0].answer)
    if not first.correct and first.fault not in ("error", "timeout") and readings[0].unclear_line:
        line = plain_lines(text)[readings[0].unclear_line - 1]
        raise at_line(readings[0].unclear_line, _("“{text}” was not understood.").format(text=excerpt(line)))
    for reading in readings[1:]:
        if reading.is_likely and (yield from judge.judging(reading.answer)).correct != first.correct:
            return Checked(None, readings, text)
    return Checked(first, readings, text)
