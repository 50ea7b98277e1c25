"""The “Mark homework” dialog, which marks a class’s work and lets the teacher overrule and save it."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from statewalk.classroom.homework.assignment import Assignment, read_assignment
from statewalk.classroom.marking import report
from statewalk.classroom.marking.gradebook import Gradebook
from statewalk.classroom.marking.hand_ins import GRADEBOOK_NAME, HandIn, assignment_near, gather
from statewalk.classroom.marking.marks import Mark
from statewalk.classroom.marking.overrules import Overrules
from statewalk.classroom.marking.programs import temporary_copy
from statewalk.classroom.marking.run import Marking
from statewalk.gui.base import theme
from statewalk.gui.base.jobs import Runner, calling
from statewalk.gui.dialogs.marking.gradebook import GradebookDialog
from statewalk.gui.dialogs.marking.table import MarkCard, MarksTable, open_button_text
from statewalk.gui.dialogs.marking.task_form import TaskForm
from statewalk.gui.dialogs.progress_meter import ProgressMeter
from statewalk.gui.widgets.controls import Button, column, framed, label, row, set_role
from statewalk.gui.widgets.prompts import open_once, pick_file, pick_folder
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import Options
from statewalk.support.errors import StatewalkError
from statewalk.support.file_names import escape_surrogates
from statewalk.support.i18n import _, ngettext
from statewalk.support.text import excerpt
from statewalk.support.work import Progress
from statewalk.support.writing import write_atomically

_SIZE, _FOR_THE_FRAME = QSize(1100, 760), QSize(40, 70)
_REDRAW_SECONDS = 0.15
_MISTAKES_SHOWN = 3


class MarkingDialog(QDialog):
    """It keeps its marks while hidden, so that a row can be looked at in the window."""

    opened = Signal(object, str)  # a Mark, and whose it is
    folder_wanted = Signal()

    def __init__(self, parent: QWidget, paths: Sequence[Path], puzzle: PuzzleModel, options: Options) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Mark homework"))
        self._key_to_select: str | None = None
        self.marking: Marking | None = None
        self._is_final, self._redraw_due = False, 0.0
        self._runner, self._consent = Runner(self), PythonConsent(self)
        self.task_form, self.table, self.card = TaskForm(puzzle, options), MarksTable(), MarkCard()
        self._title, self.message, self.mistakes = label(role="title"), label(), label(role="muted")
        self._meter = ProgressMeter()
        self._use(paths)
        self.mark_button = Button(_("Mark the work"), self._mark_again)
        self.stop_button = Button(_("Stop"), self._stop)
        self.save_button = Button(_("Save the marks…"), self._pick_marks_file)
        self.gradebook_button = Button(_("Fill a gradebook…"), self._pick_gradebook)
        self._lay_out()
        self.task_form.changed.connect(self._task_changed)
        self.task_form.failed.connect(self._fail)
        self.table.picked.connect(self._show_row)
        self.table.opened.connect(self._open_row)
        self.card.opened.connect(self._open_row)
        self.card.score_set.connect(self._set_score)
        self.card.score_typed.connect(self._store_typed_score)
        self.card.owner_set.connect(self._set_owner)
        self._runner.progressed.connect(self._progressed)
        self._runner.failed.connect(self._fail)
        self._runner.busy_changed.connect(self._show_busy)
        self._show_marks()
        self._runner.start(calling(self._assignment), self._found)

    def _lay_out(self) -> None:
        other = Button(_("Another folder…"), self._pick_folder, icon="open")
        files = Button(_("A zip or a table…"), self._pick_work)
        top = row(self._title, other, files)
        top.setStretch(0, 1)
        saving = (self.gradebook_button, self.save_button, Button(_("Close"), self.reject))
        buttons = row(self.mark_button, self.stop_button, self._meter, None, *saving)
        self._meter.setFixedWidth(theme.px(220))
        marks = framed(column(self.table, margin=8), "card")
        said = column(self.message, self.mistakes, spacing=2)
        whole = column(top, self.task_form, said, marks, self.card, buttons, spacing=10, margin=18)
        whole.setStretchFactor(marks, 1)
        self.setLayout(whole)
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - _FOR_THE_FRAME))
        self.table.setFocus()

    # Marking

    def _use(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self.folder = paths[0] if paths[0].is_dir() else paths[0].parent
        named = paths[0] if len(paths) == 1 else self.folder
        name = excerpt(escape_surrogates(named.name or str(named)))
        self._title.setText(_("Marks for {folder}").format(folder=name))

    def _pick_folder(self) -> None:
        """An assignment that has no work yet is kept, since the work was evidently saved elsewhere."""
        if self._is_final and self.marking and not self.marking.marks:
            pick_folder(self, _("The folder of the work"), str(self.folder.parent), self._take_work)
        else:
            self.folder_wanted.emit()

    def _pick_work(self) -> None:
        filters = [_("Zips and tables of responses") + " (*.zip *.csv *.xlsx *.tsv)", _("All files") + " (*)"]
        pick_file(self, _("Mark homework"), filters, self._take_work)

    def _take_work(self, path: Path) -> None:
        """It is marked against its own assignment if it has one, and otherwise against the chosen task."""
        self._clear_marks()
        self._use([path])
        self._runner.start(calling(self._assignment), lambda own: self._found(own) if own else self._start())

    def _assignment(self) -> tuple[Assignment, Path] | None:
        file = assignment_near(self._paths)
        return (read_assignment(file), file) if file else None

    def _found(self, assignment: tuple[Assignment, Path] | None) -> None:
        if assignment:
            self.task_form.offer(*assignment)
            self._start()
        else:
            self._say(_("There is no assignment.toml in or beside this folder. Choose what to mark against."))
            set_role(self.mark_button, "primary")

    def _task_changed(self) -> None:
        if self.marking or self.task_form.task().students:
            self._start()

    def _mark_again(self) -> None:
        self._consent.forget_refusal()
        self._start()

    def _start(self) -> None:
        """The folder is read anew each time, since work comes in late."""
        self._clear_marks()
        anchor = self.task_form.assignment_file or self._paths[0]
        self._runner.start(calling(lambda: (gather(self._paths), Overrules.beside(anchor))), self._gathered)

    def _clear_marks(self) -> None:
        self.card.score.interpretText()  # a score that is still being typed belongs to the old marks
        self.marking, self._is_final = None, False
        set_role(self.mark_button, "")
        self._show_marks()
        self._say("")

    def _gathered(self, found: tuple[list[HandIn], Overrules]) -> None:
        hand_ins, overrules = found

        def run(runs_python: bool) -> None:
            self.marking = Marking(self.task_form.task(), hand_ins, runs_python, overrules)
            self.mark_button.relabel(_("Mark again"))
            self._runner.start(self.marking.run(), lambda _marks: self._finished())

        if self.task_form.task().wants_python:
            self._consent.ask(hand_ins, run)
        else:
            run(False)

    def _progressed(self, progress: Progress) -> None:
        self._meter.show_progress(progress)
        if monotonic() > self._redraw_due:
            self._show_marks()
            words = _("Files marked: {done:,} of {count:,}")
            self._say(words.format(done=progress.done, count=progress.total or 0), "muted")
            self._redraw_due = monotonic() + _REDRAW_SECONDS

    def _finished(self) -> None:
        assert self.marking
        self._is_final = True
        self._show_marks()
        self.table.select_key(self._key_to_select)
        self.table.select_first_problem()
        self._key_to_select = None
        self._say_summary()

    def _say_summary(self) -> None:
        has_work = self.marking and self.marking.marks
        no_work = _("There is no work here to mark. Choose the folder or the zip that holds it.")
        self._say(report.summary(self.table.entries) if has_work else no_work, "heading")

    def _stop(self) -> None:
        if self._runner.is_busy:
            self._runner.cancel()
            self._show_marks()
            self._say(_("Stopped before the end. Mark again to finish, and to save the marks."))

    def _fail(self, problem: str) -> None:
        self._say(escape_surrogates(problem), "bad")

    def reject(self) -> None:
        self._stop()
        super().reject()

    # Showing

    def _say(self, text: str, role: str = "") -> None:
        self.message.setText(text)
        set_role(self.message, role)

    def _show_busy(self) -> None:
        is_busy = self._runner.is_busy
        self._meter.setVisible(is_busy and self.marking is not None)
        self.stop_button.setVisible(is_busy)
        self.mark_button.setVisible(not is_busy)

    def _show_marks(self) -> None:
        marking = self.marking
        rows = report.class_rows(marking) if marking else []
        self.table.show_marks(rows, self._is_final)
        self.save_button.setEnabled(self._is_final and bool(rows))
        self.gradebook_button.setEnabled(self._is_final and any(each.student for each in rows))
        commonest = report.common_mistakes(rows)[:_MISTAKES_SHOWN] if self._is_final else []
        listing = " · ".join(f"{mistake} ({count:,})" for mistake, count in commonest)
        self.mistakes.setText(_("Commonest mistakes: {mistakes}").format(mistakes=listing) if listing else "")
        self.mistakes.setVisible(bool(listing))

    def _show_row(self) -> None:
        self.card.setVisible(bool(self.table.entries))
        self.card.show_entry(
            self.table.entry, self.marking.task.student_keys if self.marking else (), self._is_final
        )

    def _open_row(self) -> None:
        entry, mark = self.table.entry, self.card.mark
        if entry and mark and open_button_text(mark):
            self.opened.emit(mark, entry.label or mark.shown)

    def copy_of_program(self, mark: Mark) -> Path:
        """A temporary copy of the Python that was marked. It is deleted with this dialog."""
        folder = temporary_copy(mark.sources)
        self.destroyed.connect(lambda: folder.cleanup())
        return Path(folder.name, mark.file.name)

    # Overruling

    def _set_score(self, key: str, score: float | None) -> None:
        assert self.marking
        try:
            self.marking.overrules.set_score(key, score)
        except StatewalkError as error:
            self._show_row()
            self._fail(str(error))
        else:
            self.table.refresh_marks(report.class_rows(self.marking))
            self._say_summary()

    def _store_typed_score(self, key: str, score: float | None) -> None:
        """So that a crash does not lose it. The table waits until the typing is over."""
        assert self.marking
        with suppress(StatewalkError):  # `_set_score` will report it
            self.marking.overrules.set_score(key, score)

    def _set_owner(self, mark: Mark, key: str | None) -> None:
        """The work is marked again, on its new owner's puzzle."""
        assert self.marking
        try:
            self.marking.overrules.set_owner(mark.fingerprint, mark.hand_in.folder, key)
        except StatewalkError as error:
            self._show_row()
            self._fail(str(error))
        else:
            self._key_to_select = key
            self.table.setFocus()
            self._start()

    # Saving

    def _pick_marks_file(self) -> None:
        filters = [_("Gradebook") + " (*.csv)", "JSON (*.json)"]
        suggested = str(self.folder / f"{GRADEBOOK_NAME}.csv")
        pick_file(self, _("Save the marks"), filters, self._save, save_as=suggested)

    def _save(self, path: Path) -> None:
        assert self.marking
        if path.suffix.lower() == ".json":
            content = json.dumps(report.marks_json(self.marking), ensure_ascii=False, indent=2).encode()
        else:
            content = report.marks_csv(self.table.entries).encode()
        try:
            write_atomically(path, content)
        except StatewalkError as error:
            self._fail(str(error))
        else:
            saved = _("Saved {file}").format(file=escape_surrogates(path.name))
            self._say(f"{report.summary(self.table.entries)} · {saved}", "heading")

    def _pick_gradebook(self) -> None:
        def read(path: Path) -> None:
            self._runner.start(calling(lambda: Gradebook(path)), self._ask_for_column)

        filters = [_("Gradebook") + " (*.csv *.xlsx *.tsv *.txt)", _("All files") + " (*)"]
        pick_file(self, _("Fill a gradebook"), filters, read)

    def _ask_for_column(self, gradebook: Gradebook) -> None:
        dialog = GradebookDialog(self, gradebook, self.table.entries, self.task_form.title)
        dialog.filled.connect(self._filled)
        open_once(dialog)

    def _filled(self, said: list[str]) -> None:
        self._say(" ".join(said), "bad" if len(said) > 1 else "heading")


class PythonConsent:
    """Asks before students' Python is run, and asks again when a file is new or has changed."""

    def __init__(self, parent: QWidget) -> None:
        self._parent = parent
        self._allowed: set[tuple[Path, str]] = set()
        self._refused: set[tuple[Path, str]] = set()

    def forget_refusal(self) -> None:
        self._refused.clear()

    def ask(self, hand_ins: Iterable[HandIn], then: Callable[[bool], None]) -> None:
        files = {(each.path, each.fingerprint()) for each in hand_ins if each.is_python}
        if files <= self._allowed | self._refused:
            then(files <= self._allowed)
            return
        question = ngettext(
            "The work includes {count:,} Python file. Run it?",
            "The work includes {count:,} Python files. Run them?",
            len(files),
        ).format(count=len(files))
        box = QMessageBox(QMessageBox.Icon.Question, "Statewalk", question, parent=self._parent)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setInformativeText(
            _(
                "Each file runs from a temporary copy, but this is no sandbox: its code can read, change and "
                "send anything that you can, including your answer keys."
            )
        )
        run = box.addButton(_("Run the Python"), QMessageBox.ButtonRole.AcceptRole)
        box.setDefaultButton(box.addButton(_("Mark only the rest"), QMessageBox.ButtonRole.RejectRole))

        def answered() -> None:
            is_allowed = box.clickedButton() is run
            (self._allowed if is_allowed else self._refused).update(files)
            then(is_allowed)

        box.finished.connect(answered)
        open_once(box)
