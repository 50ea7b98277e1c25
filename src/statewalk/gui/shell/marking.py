"""Opens the marking dialog, shows a student's work in the window, and then restores the teacher's game."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt

from statewalk.classroom.lessons import SlideSpec
from statewalk.game.events import Notice
from statewalk.game.game import Game
from statewalk.gui.base.jobs import stop_jobs
from statewalk.gui.families.registry import view_of
from statewalk.gui.shell.exercises import Exercises
from statewalk.gui.shell.lesson_player import LessonPlayer
from statewalk.gui.shell.workspace import Workspace
from statewalk.gui.widgets.prompts import open_once, pick_folder
from statewalk.search.options import Options
from statewalk.search.puzzle import Heuristic
from statewalk.support.i18n import _

if TYPE_CHECKING:  # they are imported when first asked for, which keeps start-up short
    from statewalk.classroom.marking.marks import Mark
    from statewalk.gui.dialogs.marking.dialog import MarkingDialog


class TeacherView(NamedTuple):
    """What the teacher had open."""

    game: Game
    options: Options
    tab: str
    is_temporary: bool


class MarkingController(QObject):
    def __init__(self, workspace: Workspace, lessons: LessonPlayer, exercises: Exercises) -> None:
        super().__init__(workspace)
        self._exercises = exercises
        self._workspace, self._session, self._lessons = workspace, workspace.session, lessons
        self.dialog: MarkingDialog | None = None
        self._teacher_view: TeacherView | None = None
        self._wanted_step: int | None = None  # the step to show, once the search has reached it
        workspace.position_changed.connect(self._seek, Qt.ConnectionType.QueuedConnection)
        workspace.mode_changed.connect(self._stop_waiting)

    # The marks

    def show_marks(self) -> None:
        """Reopen the last marks, or ask for a folder if there are none."""
        self.dialog.open() if self.dialog else self._pick_folder()

    def _pick_folder(self) -> None:
        from statewalk.gui.dialogs.writing import documents_folder

        last = self.dialog
        parent = last if last and last.isVisible() else self._workspace
        start = str(last.folder.parent if last else documents_folder())  # where homework is put by default
        pick_folder(parent, _("The folder of the work"), start, lambda folder: self.mark([folder]))

    def mark(self, paths: Sequence[Path]) -> None:
        from statewalk.gui.dialogs.marking.dialog import MarkingDialog

        if self.dialog:
            stop_jobs(self.dialog, timeout=0)
            self.dialog.hide()
            self.dialog.deleteLater()
        own = self._current_teacher_view()
        self.dialog = MarkingDialog(self._workspace, paths, own.game.puzzle, own.options)
        self.dialog.opened.connect(self._open)
        self.dialog.folder_wanted.connect(self._pick_folder)
        self.dialog.rejected.connect(self._restore_teacher_view)
        self.dialog.open()

    # A student's work

    def _open(self, mark: "Mark", owner: str) -> None:
        from statewalk.classroom.exercise.score import score

        assert mark.puzzle
        game = Game(mark.puzzle)
        if mark.kind == "heuristic":
            self._show_heuristic_report(mark, owner)
        elif mark.attempt:
            self._exercises.prepare_review(mark.attempt)
            reason = "" if score(mark.attempt).slips else mark.reason  # the caption tells the slips
            self._show(game, mark.attempt.exercise.options, "turn", owner, reason)
        elif mark.options:
            self._show(game, mark.options, "search", owner, mark.reason)
            self._wanted_step = (mark.step or 0) + (not mark.mistake_at)  # so the next step is the one missed
        else:
            game.follow(mark.path or game.line)
            self._show(game, Options(), "play", owner, mark.reason)
            words = _("This is the position before move {number}.").format(number=mark.mistake_at)
            self._workspace.mode.say(words if mark.mistake_at else _("This is where the moves end."))

    def _show_heuristic_report(self, mark: "Mark", owner: str) -> None:
        from statewalk.gui.dialogs.heuristic import HeuristicDialog

        marks, puzzle = self.dialog, mark.puzzle
        assert marks and puzzle

        def watch(heuristic: Heuristic) -> None:
            self._show(Game(puzzle), Options("astar", heuristic=heuristic), "search", owner, mark.reason)

        report = HeuristicDialog(marks, marks.copy_of_program(mark), puzzle)
        report.watch_wanted.connect(watch)
        open_once(report)

    def _show(self, game: Game, options: Options, mode: str, owner: str, reason: str) -> None:
        assert self.dialog
        workspace, self._teacher_view = self._workspace, self._current_teacher_view()
        self.dialog.hide()
        if self._lessons.lesson:
            self._lessons.close()
        if mode == "search":
            has_places = view_of(game.puzzle.kind).map_layout  # otherwise a trace by hand is lost on the map
            slide = SlideSpec(mode="search", stride="expansion", view="map" if has_places else "tree")
            workspace.mode_called(mode).set_view(slide)
        workspace.open_in(mode, partial(self._session.open_temporary, game, options, keeps_records=False))
        words = _("{student}: {reason}") if reason else _("This is the work of {student}.")
        words = words.format(student=owner, reason=reason)
        self._session.post(Notice(words, _("Back to the marks"), self.show_marks))

    def _seek(self) -> None:
        mode, step = self._workspace.mode, self._wanted_step
        if step is not None and mode.last and (mode.last >= step or not mode.runner.is_busy):
            self._wanted_step = None
            mode.seek(step)

    def _stop_waiting(self) -> None:
        self._wanted_step = None

    # The teacher's own game

    def _current_teacher_view(self) -> TeacherView:
        session = self._session
        if self._teacher_view and not session.keeps_records:
            return self._teacher_view
        options = Options() if session.setup.is_temporary else session.setup.options
        return TeacherView(
            session.interrupted_game or session.game, options, self._workspace.mode.tab, session.is_temporary
        )

    def _restore_teacher_view(self) -> None:
        own, session = self._teacher_view, self._session
        if own and not session.keeps_records:
            reopen = partial(session.open, own.game.puzzle, own.game, options=own.options)
            self._workspace.open_in(
                own.tab,
                partial(session.open_temporary, own.game, own.options) if own.is_temporary else reopen,
            )
        self._teacher_view = None
