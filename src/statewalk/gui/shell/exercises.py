"""Opens an exercise in Your turn, keeps a copy of the work as it goes, and saves the file to hand in."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from math import inf
from time import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from statewalk.game.events import Notice
from statewalk.game.game import Game
from statewalk.gui.shell.autosave import AutosaveFile, AutosaveTimer
from statewalk.gui.shell.workspace import Workspace
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import short_hash

if TYPE_CHECKING:
    from statewalk.classroom.exercise.attempt import ExerciseAttempt
    from statewalk.gui.modes.turn.mode import TurnMode

_OFFERED_FOR_SECONDS = 14 * 24 * 3600


class _ExerciseAutosave(AutosaveFile):
    suffix = ".exercise"

    @classmethod
    def of(cls, attempt: "ExerciseAttempt") -> "_ExerciseAutosave":
        """Named after the exercise, so that opening the exercise again finds it."""
        from statewalk.classroom.exercise.files import task_identity

        exercise = attempt.exercise
        key = "\n".join([task_identity(exercise), exercise.student, exercise.student_id])
        return cls(short_hash(key))

    def age(self) -> float:
        with suppress(OSError):
            return time() - self.path.stat().st_mtime
        return inf

    def read(self) -> "ExerciseAttempt | None":
        from statewalk.classroom.exercise.files import read_attempt

        with suppress(StatewalkError):
            return read_attempt(self.path)
        return None


class Exercises(QObject):
    """The autosaved copy exists only while some of the work is not in the learner's own file."""

    save_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._session = workspace, workspace.session
        self._copy: _ExerciseAutosave | None = None
        self._unsaved: ExerciseAttempt | None = None  # changed since its copy was written
        self._timer = AutosaveTimer(self, self._write_copy)

    @cached_property
    def _mode(self) -> "TurnMode":
        from statewalk.gui.modes.turn.mode import TurnMode

        mode = self._workspace.mode_called("turn")
        assert isinstance(mode, TurnMode)
        mode.attempt_changed.connect(self._note_change)
        mode.save_wanted.connect(self.save_wanted)
        return mode

    @property
    def shown(self) -> "ExerciseAttempt | None":
        """The attempt on the screen, if it is the learner's own, from a file or a code."""
        is_shown = (
            self._workspace.mode_name == "turn" and self._copy is not None and self._mode.is_handed_over
        )
        return self._mode.attempt if is_shown else None

    def open(self, attempt: "ExerciseAttempt") -> None:
        """If unsaved work goes on from where this attempt stops, that is opened in its place."""
        self.close()
        copy = _ExerciseAutosave.of(attempt)
        is_free = not copy.path.exists() or copy.lock()  # or another window is working on it
        earlier = copy.read() if is_free else None
        if earlier and earlier.actions[: len(attempt.actions)] == attempt.actions:
            self._show(earlier, copy)
        elif earlier:
            copy.unlock()
            self._show(attempt, _ExerciseAutosave())
            self._offer(_("You also have unsaved work on this exercise."), copy)
        else:
            self._show(attempt, copy if is_free else _ExerciseAutosave())

    def _show(self, attempt: "ExerciseAttempt", copy: _ExerciseAutosave) -> None:
        self._copy, exercise = copy, attempt.exercise
        self._mode.hand_over(attempt)
        self._workspace.open_in(
            "turn", partial(self._session.open_temporary, Game(exercise.puzzle), exercise.options)
        )

    def prepare_review(self, attempt: "ExerciseAttempt") -> None:
        """Once the session opens this attempt's puzzle, Your turn shows its first slip."""
        self.close()
        self._mode.review(attempt)

    def offer_recovery(self) -> None:
        """Offers the latest work. Any other comes back when its exercise is opened."""
        copy = min(_ExerciseAutosave.existing(), key=_ExerciseAutosave.age, default=None)
        if copy and copy.age() < _OFFERED_FOR_SECONDS and not self._copy and copy.lock():
            copy.unlock()
            self._offer(_("You have homework that is not yet saved to hand in."), copy)

    def _offer(self, words: str, copy: _ExerciseAutosave) -> None:
        self._session.post(Notice(words, _("Resume"), partial(self._resume, copy)))

    def _resume(self, copy: _ExerciseAutosave) -> None:
        if copy.lock() and (attempt := copy.read()):
            self.close()
            self._show(attempt, copy)
        else:
            copy.unlock()
            self._session.post(Notice(_("That work cannot be opened just now."), expires=True))

    def undo(self) -> None:
        self._mode.undo()

    def _note_change(self) -> None:
        if self.shown:
            self._unsaved = self.shown
            self._timer.note_change()

    def _write_copy(self) -> None:
        from statewalk.classroom.exercise.files import exercise_text

        attempt, self._unsaved = self._unsaved, None
        if attempt and self._copy:
            try:
                self._copy.write(exercise_text(attempt.exercise, attempt.actions))
            except StatewalkError as error:
                self._session.post(Notice(str(error), expires=True))

    def saving(self) -> tuple[str, Callable[[], str], Callable[[], None]]:
        """For the shown attempt: a name for its file, what gives its text, and what to call afterwards."""
        from statewalk.classroom.exercise.files import exercise_text

        attempt, copy = self.shown, self._copy
        assert attempt and copy
        exercise = attempt.exercise

        def drop_copy() -> None:
            self._unsaved = None
            copy.remove()

        name = "-".join([*re.findall(r"\w+", exercise.student[:60]), exercise.options.algorithm, _("answer")])
        return name, lambda: exercise_text(exercise, attempt.actions), drop_copy

    def close(self) -> None:
        if self._unsaved:
            self._write_copy()
        if self._copy:
            self._copy.unlock()
        self._copy = None
