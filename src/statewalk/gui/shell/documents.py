"""Opening, pasting and saving: puzzles, games and lessons. A failure leaves the open game untouched."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from statewalk.classroom.homework import ASSIGNMENT_FILE
from statewalk.game import saves
from statewalk.game.events import Notice
from statewalk.game.game import Game
from statewalk.game.settings import MOST_RECENT_FILES
from statewalk.gui.base.jobs import Runner, calling
from statewalk.gui.shell.exercises import Exercises
from statewalk.gui.shell.lesson_player import LessonPlayer
from statewalk.gui.shell.workspace import Workspace
from statewalk.gui.widgets.prompts import confirm_python, open_once, pick_file
from statewalk.puzzles.catalogue import move_puzzle_file, own_file, user_folder
from statewalk.puzzles.families import FAMILIES
from statewalk.puzzles.files import shareable_text, to_toml
from statewalk.puzzles.loading import file_named_by, is_python, load_file, parse
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import Options
from statewalk.support.errors import StatewalkError
from statewalk.support.file_names import escape_surrogates, stored_name, stored_path
from statewalk.support.i18n import _
from statewalk.support.paths import resource
from statewalk.support.writing import write_atomically

if TYPE_CHECKING:
    from statewalk.classroom.opening import Opened
    from statewalk.gui.shell.marking import MarkingController
    from statewalk.gui.shell.own_solver import OwnSolver

FIRST_PUZZLE = "wolf-goat-cabbage"
_MOST_LESSONS = 40


class Documents(QObject):
    puzzle_saved = Signal(object)

    def __init__(self, workspace: Workspace, lessons: LessonPlayer) -> None:
        super().__init__(workspace)
        self._workspace, self._session, self._lessons = workspace, workspace.session, lessons
        self.runner = Runner(self)  # a Python file may be slow to run, or never end
        self.runner.failed.connect(lambda reason: self._session.post(Notice(reason, expires=True)))
        self.exercises = Exercises(workspace)
        self.exercises.save_wanted.connect(self.save_game)
        workspace.adapter.puzzle_changed.connect(self.runner.cancel)
        workspace.other_work.append((self.runner, self.runner.cancel))

    @cached_property
    def marking(self) -> "MarkingController":
        from statewalk.gui.shell.marking import MarkingController

        return MarkingController(self._workspace, self._lessons, self.exercises)

    @cached_property
    def own_solver(self) -> "OwnSolver":
        from statewalk.gui.shell.own_solver import OwnSolver

        return OwnSolver(self._workspace)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a StatewalkError from the block as a notice."""
        try:
            yield
        except StatewalkError as error:
            self._session.post(Notice(str(error), expires=True))

    # Opening

    def resume(self) -> None:
        """Go back to where the last window was."""
        settings = self._session.settings
        stored, mode = settings.last_puzzle, settings.last_mode

        def reopen(puzzle: PuzzleModel) -> None:
            self._workspace.open_in(mode, lambda: self._session.open(puzzle))

        if stored and not stored.python:
            with self.reporting():
                reopen(stored.build())
                return
        self._show_default_puzzle()
        if stored and stored.python:
            self._run_python(stored_path(stored.python), reopen)

    def _show_default_puzzle(self) -> None:
        self._session.open(parse(FIRST_PUZZLE))

    def show_first(self, opened: "Opened", mode: str, options: Options) -> None:
        """As `show`, for a window that is still empty."""
        from statewalk.classroom.opening import waits_for_the_user

        if waits_for_the_user(opened):
            self._show_default_puzzle()
        self.show(opened, mode, options)

    def show(self, opened: "Opened", mode: str = "play", options: Options | None = None) -> None:
        """Show a lesson, an exercise, a saved game, or a puzzle from its start with an offer to resume."""
        from statewalk.classroom.exercise.attempt import ExerciseAttempt

        session = self._session
        if isinstance(opened, Game):
            self._workspace.open_in(mode, lambda: session.open(opened.puzzle, opened, options=options))
        elif isinstance(opened, saves.SavedGame):
            path = stored_path(opened.puzzle.python or "")
            self._run_python(path, lambda puzzle: self.show(opened.restore(puzzle)))
        elif isinstance(opened, PuzzleModel) and opened.text_to_confirm:
            self._preview(opened, lambda puzzle: self.show(puzzle, mode, options))
        elif isinstance(opened, PuzzleModel):
            self._workspace.open_in(mode, lambda: session.open(opened, resume=False, options=options))
            if opened.reading:
                session.post(Notice(opened.reading, expires=True))
        elif isinstance(opened, ExerciseAttempt):
            self.exercises.open(opened)
        else:
            self._lessons.start(opened)
            if opened.path:
                self.remember_lesson(opened.path)

    def open_built_in_lesson(self, path: Path) -> None:
        from statewalk.classroom.lessons import read_lesson

        self._lessons.start(read_lesson(path))

    def _preview(self, puzzle: PuzzleModel, then: Callable[[PuzzleModel], None]) -> None:
        from statewalk.gui.dialogs.preview import PreviewDialog

        def open_confirmed(confirmed: PuzzleModel) -> None:
            with self.reporting():
                then(confirmed)

        dialog = PreviewDialog(self._workspace, puzzle)
        dialog.confirmed.connect(open_confirmed)
        open_once(dialog)

    def _run_python(self, path: Path, then: Callable[[PuzzleModel], None]) -> None:
        def loaded(puzzle: PuzzleModel) -> None:
            with self.reporting():
                then(puzzle)

        work = calling(lambda: load_file(path))
        confirm_python(self._workspace, path, lambda: self.runner.start(work, loaded))

    def open_dropped(self, paths: Sequence[Path]) -> None:
        """Several things at once are a class's work, unless the first is a puzzle or a lesson."""
        is_work = len(paths) > 1 and (paths[0].suffix.lower() != ".toml" or paths[0].name == ASSIGNMENT_FILE)
        if is_work:
            self.marking.mark([path for path in paths if path.name != ASSIGNMENT_FILE] or paths)
        else:
            self.open_file(paths[0])

    def open_file(self, path: Path) -> None:
        from statewalk.classroom.opening import opened_file

        def show_and_remember(opened: "Opened") -> None:
            with self.reporting():
                self.show(opened)
                self.remember(path)

        if os.path.isdir(path) or path.suffix.lower() == ".zip":  # noqa: PTH112  # Path's may raise
            self.marking.mark([path])
        elif path.name == ASSIGNMENT_FILE and os.path.isfile(path):  # noqa: PTH113
            self.marking.mark([path.parent])
        elif is_python(path):
            self._run_python(path, show_and_remember)
        else:
            self._open_or_check(path, lambda: opened_file(path), show_and_remember)

    def open_text(self, text: str) -> None:
        from statewalk.classroom.opening import opened_text

        with self.reporting():
            if not text.strip():
                message = _("There is no text to paste. Copy a code, a board or a puzzle file’s text.")
                raise StatewalkError(message)
            if path := file_named_by(text.strip()):
                self.open_file(path)
            else:
                self._open_or_check(text, lambda: opened_text(text), self.show)

    def _open_or_check(
        self, source: Path | str, read: Callable[[], "Opened"], show: Callable[["Opened"], None]
    ) -> None:
        """Shows what a file or a text holds, unless it is a learner's solver for the open puzzle."""
        from statewalk.classroom.opening import SolverFound, opening_or_recognising

        def go_on(found: "Opened | SolverFound") -> None:
            if not isinstance(found, SolverFound):
                show(found)
            elif isinstance(source, Path) and source.suffix.lower() == ".py":
                confirm_python(self._workspace, source, lambda: self.own_solver.check(source))
            else:
                self.own_solver.check(source)
                if puzzle := found.as_puzzle:
                    words = _("This text was checked as your solver’s output, but it could also be a puzzle.")
                    self._session.post(Notice(words, _("Open it as a puzzle"), lambda: show(puzzle)))

        self.runner.start(opening_or_recognising(source, read, self._session.puzzle), go_on)

    def pick_and_open(self) -> None:
        texts = [family.text_reader for family in FAMILIES.values() if family.text_reader]
        own = "".join(f" *{end}" for text in texts for end in text.suffixes)
        known = _("Puzzles, games and lessons") + f" (*.toml *.statewalk *.txt *.csv *.tsv *.json *.py{own})"
        filters = [known, _("All files") + " (*)"]
        pick_file(self._workspace, _("Open"), filters, self.open_file)

    def remember(self, path: Path) -> None:
        name = stored_name(path.resolve())
        others = [other for other in self._session.settings.recent_files if other != name]
        self._session.remember(recent_files=(name, *others[: MOST_RECENT_FILES - 1]))

    def remember_lesson(self, path: Path) -> None:
        """Lists a teacher's lesson with the built-in ones from now on."""
        if path.parent != resource("lessons"):
            names = dict.fromkeys([stored_name(path.resolve()), *self._session.settings.lessons])
            self._session.remember(lessons=tuple(names)[:_MOST_LESSONS])

    # The clipboard

    def paste(self) -> None:
        self.open_text(QGuiApplication.clipboard().text())

    def copy(self) -> None:
        with self.reporting():
            QGuiApplication.clipboard().setText(shareable_text(self._session.puzzle))
            code = self._session.puzzle.code()
            words = _("Copied {code}").format(code=code) if code else _("Copied the puzzle’s file as text.")
            self._workspace.mode.say(words)

    # Saving

    def save_game(self) -> None:
        if self.exercises.shown:
            name, text, then = self.exercises.saving()
            self._save(_("Save to hand in"), saves.SUFFIX, text, then, name)
        else:
            self._save(_("Save game"), saves.SUFFIX, lambda: saves.save_text(self._session.game))

    def save_puzzle(self) -> None:
        puzzle = self._session.puzzle
        self._save(_("Save puzzle"), ".toml", lambda: to_toml(puzzle), lambda: self.puzzle_saved.emit(puzzle))

    def remove_from_library(self) -> None:
        """The file is only moved to another folder, so a slip loses nothing."""
        library, puzzle = self._workspace.library, self._session.puzzle

        def put_back() -> None:
            with self.reporting():
                move_puzzle_file(removed, user_folder())
            library.reload()

        with self.reporting():
            if path := own_file(puzzle):
                removed = move_puzzle_file(path, user_folder() / "removed")
                words = _("“{title}” was removed from your library.").format(title=puzzle.title)
                self._session.post(Notice(words, _("Put it back"), put_back))
        library.reload()

    def _save(
        self,
        title: str,
        suffix: str,
        text: Callable[[], str],
        then: Callable[[], object] = lambda: None,
        name: str = "",
    ) -> None:
        def write(path: Path) -> None:
            with self.reporting():
                write_atomically(path, text())
                self.remember(path)
                self._workspace.mode.say(_("Saved {file}").format(file=escape_surrogates(path.name)), "good")
                then()

        name = name or self._session.puzzle.name or self._session.puzzle.kind
        pick_file(self._workspace, title, [f"Statewalk (*{suffix})"], write, save_as=name + suffix)
