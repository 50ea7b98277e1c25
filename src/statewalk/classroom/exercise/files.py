"""An exercise's file, which with a learner's actions is also what they hand in; and its one-line code."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from statewalk.classroom.exercise.attempt import MOST_ACTIONS, ExerciseAttempt
from statewalk.classroom.exercise.exercise import EVERYTHING, Action, Exercise, Part
from statewalk.classroom.search_spec import SearchSpec
from statewalk.game.saves import LARGEST_MEGABYTES, StoredPuzzle
from statewalk.puzzles.files import identity, to_table
from statewalk.puzzles.loading import parse
from statewalk.puzzles.model import PuzzleModel
from statewalk.support.documents import Table, checked, parse_json, within_limit, without_format
from statewalk.support.errors import StatewalkError, located
from statewalk.support.i18n import _
from statewalk.support.text import folded, printable, read_text

FORMAT = 1

_CODE_WORD = "exercise"
_WORDS = ("title", "due", "student", "student_id")


class _TaskSpec(SearchSpec, frozen=True):
    """The search and the settings of an exercise: everything but its puzzle and its wording."""

    parts: tuple[Part, ...] = EVERYTHING
    order: Literal["any", "fixed"] = "any"
    corrections: bool = False
    expansions: int | None = None

    @classmethod
    def of(cls, exercise: Exercise) -> "_TaskSpec":
        return cls(
            **cls.search_keys_of(exercise.options),
            parts=EVERYTHING if exercise.parts == EVERYTHING else exercise.parts,
            order="fixed" if exercise.fixed_order else "any",
            corrections=exercise.corrections,
            expansions=exercise.expansions,
        )

    def table(self) -> dict[str, Any]:
        """The keys that differ from their defaults."""
        usual = msgspec.structs.asdict(_TaskSpec(""))
        return {key: value for key, value in msgspec.structs.asdict(self).items() if value != usual[key]}

    def build(self, puzzle: PuzzleModel, **words: str) -> Exercise:
        options = self.options()
        is_fixed = self.order == "fixed"
        return Exercise(puzzle, options, self.parts, is_fixed, self.corrections, self.expansions, **words)


class _FileSpec(Table, frozen=True):
    kind: Literal["exercise"]
    task: _TaskSpec
    puzzle: StoredPuzzle
    title: str = ""
    due: str = ""
    student: str = ""
    student_id: str = ""
    actions: Annotated[tuple[Action, ...], msgspec.Meta(max_length=MOST_ACTIONS)] = ()


def exercise_text(exercise: Exercise, actions: Sequence[Action] = ()) -> str:
    table = {
        "format": FORMAT,
        "kind": "exercise",
        **{key: getattr(exercise, key) for key in _WORDS if getattr(exercise, key)},
        "task": _TaskSpec.of(exercise).table(),
        "puzzle": StoredPuzzle(to_table(exercise.puzzle), exercise.puzzle.name),
        "actions": actions,
    }
    return within_limit(msgspec.json.encode(table).decode() + "\n", LARGEST_MEGABYTES)


def is_exercise_text(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"', text) and re.search(r'"kind"\s*:\s*"exercise"', text))


def parse_exercise(text: str) -> tuple[Exercise, tuple[Action, ...]]:
    """It never runs Python. The actions are checked only when an attempt replays them."""
    spec = checked(without_format(parse_json(text), FORMAT), _FileSpec)
    words = {key: printable(getattr(spec, key)) for key in _WORDS}
    return spec.task.build(spec.puzzle.build(), **words), spec.actions


def is_exercise(path: Path) -> bool:
    with located(path):
        return is_exercise_text(read_text(path, LARGEST_MEGABYTES))


def read_attempt(path: Path) -> ExerciseAttempt:
    with located(path):
        return ExerciseAttempt(*parse_exercise(read_text(path, LARGEST_MEGABYTES)))


def task_identity(exercise: Exercise) -> str:
    """The same for two exercises that ask for the same work, whatever their titles and students."""
    return f"{_task_code(exercise)}@{identity(exercise.puzzle)}"


# Codes, such as exercise:astar,expansions=10@romania


def exercise_code(exercise: Exercise) -> str | None:
    """None if the puzzle has neither a code nor a name in the library."""
    puzzle = exercise.puzzle.code() or exercise.puzzle.name
    return puzzle and f"{_CODE_WORD}:{_task_code(exercise)}@{puzzle}"


def _task_code(exercise: Exercise) -> str:
    table = _TaskSpec.of(exercise).table()
    algorithm = table.pop("algorithm")
    texts = {key: "+".join(value) if key == "parts" else str(value).lower() for key, value in table.items()}
    return ",".join([algorithm, *(f"{key}={text}" for key, text in texts.items())])


def is_exercise_code(text: str) -> bool:
    return bool(re.match(rf"\s*{_CODE_WORD}\s*:", folded(text[:100])))


def parse_exercise_code(text: str) -> Exercise:
    task, *puzzle = re.split("[@＠]", text, maxsplit=1)
    algorithm, *pairs = "".join(folded(task).split()).partition(":")[2].split(",")
    if not puzzle or not puzzle[0].strip() or not all("=" in pair for pair in pairs):
        message = _("This is not a whole exercise code, such as {example}. Copy all of it from the sheet.")
        raise StatewalkError(message.format(example="exercise:bfs@jugs:3,5:goal=4"))
    table: dict[str, Any] = dict(pair.split("=", 1) for pair in pairs)
    if "parts" in table:
        table["parts"] = table["parts"].split("+")
    return checked({**table, "algorithm": algorithm}, _TaskSpec).build(parse(puzzle[0].strip()))
