"""A learner's own solver in the window: checks it, shows it, and checks it again when its file is saved."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy

from statewalk.game.events import Notice
from statewalk.gui.base.jobs import Runner
from statewalk.gui.dialogs.reading import ReadingDialog
from statewalk.gui.shell.workspace import Workspace
from statewalk.gui.widgets.controls import Button, Choice, column, label, row, set_role, tooltip
from statewalk.gui.widgets.prompts import open_once, pick_file
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import METHODS, algorithm_title
from statewalk.students.checking import Checked, OtherPuzzle, checking_file, checking_text
from statewalk.students.judge import Judge, Judgement
from statewalk.students.playback import LearnerSolver, preparing_solver
from statewalk.students.printed.output import Reading
from statewalk.students.solver_file import algorithm_meant, starter_text
from statewalk.support.errors import StatewalkError
from statewalk.support.file_names import escape_surrogates
from statewalk.support.i18n import _
from statewalk.support.text import printable
from statewalk.support.work import Work
from statewalk.support.writing import write_atomically

_WATCH_MILLISECONDS = 250
_LONGEST_NOTE = 240
_STARTER_NAME = "my_solver.py"

_Version = tuple[int, int, int] | None


def _version_of(source: Path | str | None) -> _Version:
    """Changes whenever a file is saved. Asking by name also follows an editor that saves by renaming."""
    with suppress(OSError):
        if isinstance(source, Path):
            status = source.stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
    return None


def _checking(
    source: Path | str, puzzle: PuzzleModel, meant: str | None, picked: str
) -> Work[tuple[Checked, LearnerSolver | None]]:
    """`picked` describes the reading that the learner chose. With no solver, they have a choice to make."""
    try:
        if isinstance(source, Path):
            checked = yield from checking_file(source, puzzle, meant)
        else:
            checked = yield from checking_text(source, puzzle, meant)
    except OtherPuzzle as other:
        checked = Checked(None, [], other_puzzle=other.puzzle)
    except StatewalkError as error:  # shown like any bug, so that an earlier verdict does not stay up
        checked = Checked(Judgement(str(error), "error"), [])
    judged = checked.judgement
    for reading in checked.readings:
        if reading.answer.reading == picked:
            judged = yield from Judge(puzzle, meant).judging(reading.answer)
    return checked, (yield from preparing_solver(puzzle, judged, meant)) if judged else None


class SolverBar(QFrame):
    """Whether the solver is correct, how it was read, and what it was meant to be."""

    def __init__(self, show_readings: Callable[[], None], close: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.verdict, self.source = label(wrap=False), label(wrap=False)
        self.source.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.note = label(role="small")
        self.meant = Choice(_("Meant to be"))
        self.meant.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.reading_button = Button(_("How it was read…"), show_readings)
        self.close_button = Button(_("Put your solver away"), close, "flat", "close", compact=True)
        heading = row(self.verdict, self.source)
        heading.setStretch(1, 1)
        meant = label(_("Meant to be"), "small", wrap=False)
        line = row(
            column(heading, self.note, spacing=0), meant, self.meant, self.reading_button, self.close_button
        )
        line.setContentsMargins(12, 5, 6, 5)
        line.setStretch(0, 1)
        self.setLayout(line)
        self.hide()

    def offer_algorithms(self, puzzle: PuzzleModel, meant: str | None) -> None:
        usable = (name for name, method in METHODS.items() if not method.obstacle(puzzle))
        titles = {name: algorithm_title(name, short=True) for name in usable}
        self.meant.offer({None: _("Any search"), **titles}, meant)

    def show_check(self, source: Path | str, judged: Judgement, has_text: bool) -> None:
        self.verdict.setText(_("Correct.") if judged.correct else _("Not correct."))
        set_role(self.verdict, "good" if judged.correct else "bad")
        if isinstance(source, Path):
            words = _("{file} is checked again whenever you save it.")
            self.source.setText(words.format(file=printable(escape_surrogates(source.name))))
            self.source.setToolTip(tooltip(escape_surrogates(str(source))))
        else:
            self.source.setText(_("Your solver’s pasted output"))
            self.source.setToolTip("")
        note = judged.reading
        self.note.setText(note[:_LONGEST_NOTE] + "…" * (len(note) > _LONGEST_NOTE))
        self.note.setVisible(bool(note))
        self.reading_button.setVisible(has_text)


class OwnSolver(QObject):
    checked = Signal(object)  # a Judgement

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._session = workspace, workspace.session
        self._source: Path | str | None = None  # a file, or pasted text
        self._meant: str | None = None
        self._picked = ""
        self._invitation = ""  # the notice that stays until the starter file is first saved
        self._other_puzzle_notice = ""
        self._latest = Checked(None, [])
        self._checked_version = self._seen_version = _version_of(None)
        self.runner = Runner(self)
        self.runner.failed.connect(self._post)
        self.bar = SolverBar(self.show_readings, self.put_away)
        self.bar.meant.chosen.connect(self._choose_meant)
        self._watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watch.timeout.connect(self._check_if_saved)
        workspace.add_bar(self.bar)
        workspace.other_work.append((self.runner, self.runner.cancel))
        workspace.adapter.puzzle_changed.connect(self._stop)
        workspace.position_changed.connect(self._show_or_hide_bar)
        workspace.arranged.connect(self._show_or_hide_bar)

    def write(self) -> None:
        """Asks where to save a starter file for the open puzzle, and then follows that file."""

        def save(path: Path) -> None:
            try:
                write_atomically(path, starter_text(self._session.puzzle))
            except StatewalkError as error:
                self._post(str(error))
            else:
                self.check(path)
                words = _("Open {file} in any editor, write the missing step, and save it.")
                self._invitation = words.format(file=escape_surrogates(str(path)))
                self._post(self._invitation)

        pick_file(self._workspace, _("Write your own solver"), ["Python (*.py)"], save, save_as=_STARTER_NAME)

    def pick(self) -> None:
        filters = [
            _("Python to run, or printed output") + " (*.py *.txt *.out *.log)",
            _("All files") + " (*)",
        ]
        pick_file(self._workspace, _("Check your solver"), filters, self.check)

    def check(self, source: Path | str) -> None:
        """A .py file is run, so the learner must have named or confirmed it."""
        self._source, self._picked = source, ""
        if isinstance(source, Path):
            self._meant = algorithm_meant(source)
        self._watch.start()
        self._check(is_new=True)

    def put_away(self) -> None:
        self._stop()
        self._take_off_stage()

    def _take_off_stage(self) -> None:
        if self._workspace.mode.shows_learner:  # first, or the mode would show the textbook's answer
            self._workspace.show_mode("play")
        self._session.setup.use_learner(None)

    def show_readings(self) -> None:
        """Lets the learner see which lines were used, and choose another reading."""
        learner = self._session.setup.learner
        current = learner.judgement.reading if learner else ""
        dialog = ReadingDialog(self._workspace, self._latest, current, is_question=self._is_undecided())
        dialog.chosen.connect(self._choose_reading)
        dialog.rejected.connect(self._withdraw_verdict)
        open_once(dialog)

    def _withdraw_verdict(self) -> None:
        """If the question was left open, the last verdict is not about the present text."""
        if self._is_undecided():
            self._take_off_stage()
            words = _("Your solver’s output has no verdict until you say how to read it.")
            self._session.post(Notice(words, _("How it was read…"), self.show_readings))

    def _is_undecided(self) -> bool:
        sentences = (reading.answer.reading for reading in self._latest.readings)
        return self._latest.judgement is None and self._picked not in sentences

    def _post(self, words: str) -> None:
        self._session.post(Notice(words, expires=True))

    def _stop(self) -> None:
        self._watch.stop()
        self.runner.cancel()
        self._source = self._meant = None

    def _choose_meant(self, algorithm: str | None) -> None:
        self._meant = algorithm
        self._check()

    def _choose_reading(self, reading: Reading) -> None:
        self._picked = reading.answer.reading
        self._check(is_new=True)

    def _check_if_saved(self) -> None:
        """It waits until the file has stopped changing, and until a race or a dialog is over."""
        before, self._seen_version = self._seen_version, _version_of(self._source)
        is_saved = before == self._seen_version and before not in (None, self._checked_version)
        is_busy = self._workspace.mode_name == "race" or QApplication.activeModalWidget()
        if is_saved and not is_busy:
            self._workspace.banner.withdraw(self._invitation)
            self._check()

    def _check(self, *, is_new: bool = False) -> None:
        if self._source is not None:
            self._checked_version = _version_of(self._source)
            work = _checking(self._source, self._session.puzzle, self._meant, self._picked)
            self.runner.start(work, lambda found: self._show(*found, is_new=is_new))

    def _show(self, checked: Checked, solver: LearnerSolver | None, *, is_new: bool) -> None:
        workspace, session = self._workspace, self._session
        assert self._source is not None
        if session.is_racing:  # a verdict is help, even if it only says that a move is wrong
            session.solution_was_seen()
        self._latest = checked
        if solver is None and not checked.other_puzzle:
            self.show_readings()
        elif solver is None:
            self._take_off_stage()
        else:
            self._show_solver(solver, is_new=is_new)
        workspace.banner.withdraw(self._other_puzzle_notice)
        if other := checked.other_puzzle:
            words = _("Your solver’s output fits another puzzle: {title}.")
            self._other_puzzle_notice = words.format(title=other.title)
            offer = _("Check it on that puzzle")
            session.post(
                Notice(self._other_puzzle_notice, offer, partial(self._check_on, other, self._source))
            )

    def _check_on(self, puzzle: PuzzleModel, source: Path | str) -> None:
        self._workspace.open_to_play(puzzle)
        self.check(source)

    def _show_solver(self, solver: LearnerSolver, *, is_new: bool) -> None:
        workspace, session, checked = self._workspace, self._session, self._latest
        assert self._source is not None
        judged = solver.judgement
        self.bar.offer_algorithms(session.puzzle, self._meant)
        self.bar.show_check(self._source, judged, has_text=bool(checked.text and checked.readings))
        keeps_mode = workspace.mode.shows_learner and not is_new
        session.setup.use_learner(solver)
        if not (keeps_mode and workspace.mode_name == "compare"):
            name = _mode_for(judged)
            workspace.show_mode(workspace.mode_name if keeps_mode and judged.correct else name)
        if workspace.mode_name == "solution":
            workspace.mode.toggle_playing()
        else:
            workspace.mode.seek_end()
        self.checked.emit(judged)

    def _show_or_hide_bar(self) -> None:
        self.bar.setVisible(self._workspace.mode.shows_learner and not self._workspace.is_presenting)


def _mode_for(judged: Judgement) -> str:
    """The mode that shows the mistake; or, with none, the most of what the solver did."""
    is_about_path = judged.mistake_in == "path" or judged.refused_move or (judged.path and not judged.order)
    return "solution" if is_about_path else "search"
