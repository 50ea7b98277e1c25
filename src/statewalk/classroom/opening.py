"""Whatever a file holds: a puzzle, a saved game, a lesson or an exercise; or a learner's solver."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from statewalk.classroom.exercise.attempt import ExerciseAttempt
from statewalk.classroom.exercise.files import (
    is_exercise,
    is_exercise_code,
    parse_exercise_code,
    read_attempt,
)
from statewalk.classroom.lessons import BUILT_IN, Lesson, built_in_lesson, is_lesson, read_lesson
from statewalk.game.game import Game
from statewalk.game.loading import load_amended
from statewalk.game.saves import SavedGame, is_save, read_save
from statewalk.puzzles.families import FAMILIES
from statewalk.puzzles.loading import file_named_by, load_file, parse
from statewalk.puzzles.model import Amendments, PuzzleModel
from statewalk.support.errors import StatewalkError, located
from statewalk.support.i18n import _
from statewalk.support.text import read_text
from statewalk.support.work import Work, with_timeout

# A SavedGame is one whose puzzle is in Python: the user must agree before it can be restored.
Opened = PuzzleModel | Game | SavedGame | Lesson | ExerciseAttempt

_TAKES_A_PROBLEM = re.compile(r"^def \w+\(\s*problem\b", re.MULTILINE)
_HAS_CODE = re.compile(r"^def |\bprint\(", re.MULTILINE)
_KEY_OF_A_FILE = re.compile(r"""^(?:kind|format) *= *["'\d]""", re.MULTILINE)
_BRACKETED_NUMBERS = re.compile(r"[(\[] ?\d+,")
_MOST_ROWS_OF_A_BOARD = 5
_HEAD = 10_000  # characters; a large puzzle should not have to wait for a second reading
_SECOND_READING_SECONDS = 0.5  # real output is recognised at once, but a maze has thousands of false starts


def opened_file(path: Path) -> Opened:
    if is_lesson(path):
        return read_lesson(path)
    if is_exercise(path):
        return read_attempt(path)
    if not is_save(path):
        return load_file(path)
    saved = read_save(path)
    with located(path):
        return saved if saved.puzzle.python else saved.restore(saved.puzzle.build())


def opened_text(text: str) -> Opened:
    return ExerciseAttempt(parse_exercise_code(text)) if is_exercise_code(text) else parse(text)


class SolverFound(NamedTuple):
    """A file or a text is a learner's solver for the open puzzle, or what one printed."""

    as_puzzle: PuzzleModel | None = None  # if it can be read as a puzzle too


def opening_or_recognising(
    source: Path | str, read: Callable[[], Opened], puzzle: PuzzleModel
) -> Work[Opened | SolverFound]:
    """What `read` makes of a file or a text, unless it is about solving `puzzle`. No Python is run."""
    from statewalk.students.checking import finding_other_puzzle, recognising_output, refuse_program

    text, is_program = _free_text(source), isinstance(source, Path) and source.suffix.lower() == ".py"
    if is_program and _TAKES_A_PROBLEM.search(text):
        return SolverFound()
    try:
        found = read()
    except StatewalkError as error:
        if is_program and _HAS_CODE.search(text):
            return SolverFound()
        if not is_program:
            refuse_program(text)
            if (yield from recognising_output(text, puzzle)) or (
                yield from finding_other_puzzle(text, puzzle)
            ):
                return SolverFound()
        if not is_program and len(_BRACKETED_NUMBERS.findall(text)) > _MOST_ROWS_OF_A_BOARD:
            words = _("If it is your solver’s output, open its puzzle first: it does not begin at {state}.")
            raise StatewalkError(f"{error} {words.format(state=puzzle.short_text(puzzle.start))}") from error
        raise
    if is_program or not isinstance(found, PuzzleModel):
        return found
    # Columns of numbers can pass for a graph or a maze, and so can a route, as a graph that does not branch.
    may_be_output = found.kind != puzzle.kind or len(found.successors(found.start)) < 2
    recognising = recognising_output(text[:_HEAD], puzzle, beyond_doubt=True)
    if may_be_output and (yield from with_timeout(_SECOND_READING_SECONDS, recognising)):
        return SolverFound(found)
    return found


def _free_text(source: Path | str) -> str:
    """Empty for one of Statewalk's own formats, and for a file that cannot be read."""
    from statewalk.students.printed.output import MOST_MEGABYTES

    try:
        text = source if isinstance(source, str) else read_text(source, MOST_MEGABYTES)
    except StatewalkError:
        return ""
    is_program = isinstance(source, Path) and source.suffix.lower() == ".py"
    word, _colon, rest = text.strip().partition(":")
    is_code = "\n" not in rest and any(word in family.codes for family in FAMILIES.values())
    return "" if not is_program and (is_code or _KEY_OF_A_FILE.search(text)) else text


def waits_for_the_user(contents: Opened) -> bool:
    """Whether the window must ask before it shows this: to run Python, or to confirm how a text was read."""
    is_unconfirmed = isinstance(contents, PuzzleModel) and bool(contents.text_to_confirm)
    return is_unconfirmed or isinstance(contents, SavedGame)


def named_lesson(source: str) -> Lesson:
    """A built-in lesson by its name, or else a lesson's file."""
    if (name := source.strip().lower()) in BUILT_IN:
        return read_lesson(built_in_lesson(name))
    path = file_named_by(source)
    if path is None or not is_lesson(path):
        message = _("“{name}” is not a lesson. Give a lesson’s file, or one of these: {choices}.")
        raise StatewalkError(message.format(name=source, choices=", ".join(BUILT_IN)))
    return read_lesson(path)


def opened(source: str, amendments: Amendments) -> Opened:
    """What `statewalk open` was given."""
    if source.strip().lower() in BUILT_IN:
        return named_lesson(source)
    path = file_named_by(source)
    if amendments.given:
        return load_amended(source, amendments)
    return opened_text(source) if path is None else opened_file(path)
