"""Checks a student's heuristic, and shows what is right and wrong with it."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QHBoxLayout, QStackedWidget, QWidget

from statewalk.classroom.heuristic_check import checking
from statewalk.classroom.heuristic_report import HeuristicReport
from statewalk.gui.base import theme
from statewalk.gui.base.jobs import Runner
from statewalk.gui.dialogs.heuristic_findings import findings
from statewalk.gui.dialogs.progress_meter import ProgressMeter
from statewalk.gui.widgets.controls import Button, Choice, column, framed, label, row, scrolling, set_role
from statewalk.puzzles.model import PuzzleModel
from statewalk.students.boards import form_names
from statewalk.students.function import SourceFile
from statewalk.support.i18n import _
from statewalk.support.text import excerpt
from statewalk.support.work import Progress

_WIDTH, _HEIGHT = 780, 640
_WIDEST, _TALLEST = 1000, 700


class HeuristicDialog(QDialog):
    """Making it runs the file, so ask the user first."""

    watch_wanted = Signal(object)  # the heuristic, for Options(heuristic=…); the dialog has closed

    def __init__(self, parent: QWidget | None, file: Path, puzzle: PuzzleModel) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Check a heuristic"))
        self._file, self._puzzle = file, puzzle
        self.report: HeuristicReport | None = None
        self._runner, self._meter = Runner(self), ProgressMeter()
        self._runner.progressed.connect(self._meter.show_progress)
        self._runner.failed.connect(self._show_problem)

        self.message = label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._advice = label(_("You can change the file, save it, and check again."), "muted")
        waiting = column(None, self.message, self._advice, self._meter, None, spacing=14, margin=32)
        self._waiting = framed(waiting, "card")
        self._findings = scrolling(column())
        self._findings.setAccessibleName(_("Findings"))
        self._findings.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._waiting)
        self._pages.addWidget(self._findings)

        self.again_button = Button(_("Check again"), self._check, icon="restart")
        self.cancel_button = Button(_("Cancel"), self._cancel)
        self.watch_button = Button(_("Watch A* use it"), self._watch, "primary", "play")
        self.function_choice = Choice(_("Function"), {None: _("automatic")})
        self.form_choice = Choice(_("Boards as"), {None: _("automatic")} | form_names())
        self._subtitle = label(role="muted")
        title = column(label(excerpt(file.name), "title"), self._subtitle, spacing=2)
        buttons = row(self.again_button, None, self.cancel_button, self.watch_button)
        self.setLayout(column(title, self._choices(), self._pages, buttons, spacing=12, margin=20))
        self.resize(min(_WIDEST, theme.px(_WIDTH)), min(_TALLEST, theme.px(_HEIGHT)))
        self._check()

    def _choices(self) -> QHBoxLayout:
        line, has_forms = row(), self._puzzle.sample_boards() is not None
        for choice in [self.function_choice, *[self.form_choice] * has_forms]:
            choice.chosen.connect(self._check)
            line.addWidget(label(choice.accessibleName(), "muted", wrap=False))
            line.addWidget(choice, 1)
        return line

    def _check(self) -> None:
        self.report = None
        functions = {
            name: excerpt(name) for name in SourceFile(self._file).names
        }  # the file may have changed
        self.function_choice.offer({None: _("automatic")} | functions, self.function_choice.value)
        function, form = self.function_choice.value, self.form_choice.value
        work = checking(self._file, self._puzzle, function=function, form=form)
        self._runner.start(work, self._show_report)
        self._meter.show_progress(Progress(_("Mapping"), 0))
        self._say(_("Checking h(state, goal) on every state of the puzzle."), "heading")

    def _cancel(self) -> None:
        """Stop the check if one is running, and otherwise close."""
        if not self._runner.is_busy:
            self.reject()
            return
        self._runner.cancel()
        self._say(_("The check was cancelled."), "heading")

    def _watch(self) -> None:
        assert self.report
        heuristic = self.report.heuristic
        self.accept()
        self.watch_wanted.emit(heuristic)

    def _show_problem(self, problem: str) -> None:
        self._say(problem, "bad")

    def _say(self, text: str, role: str) -> None:
        self.message.setText(text)
        set_role(self.message, role)
        self._refresh()

    def _show_report(self, report: HeuristicReport) -> None:
        self.report = report
        self._findings.setWidget(framed(findings(report)))
        self._refresh()

    def _refresh(self) -> None:
        is_busy, report, title = self._runner.is_busy, self.report, excerpt(self._puzzle.title)
        self._pages.setCurrentWidget(self._findings if report else self._waiting)
        if report:
            title = _("{puzzle}: {coverage}").format(puzzle=title, coverage=report.coverage())
        self._subtitle.setText(title)
        self._meter.setVisible(is_busy)
        self._advice.setVisible(not is_busy)
        self.cancel_button.relabel(_("Cancel") if is_busy else _("Close"))
        self.again_button.setEnabled(not is_busy)
        self.watch_button.setEnabled(report is not None)
        (self.cancel_button if is_busy else self.watch_button if report else self.again_button).setFocus()

    def done(self, result: int) -> None:
        self._runner.cancel()
        super().done(result)
