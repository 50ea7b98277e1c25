"""The “Set homework” dialog, which makes a folder of sheets and keys from a puzzle and a roster."""

import os
from dataclasses import replace
from datetime import date
from itertools import count
from pathlib import Path

from PySide6.QtCore import QRegularExpression, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QRegularExpressionValidator
from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit, QSpinBox, QWidget

from statewalk.classroom.homework import KEYS_FILE, SHEETS_FILE, STUDENTS_FOLDER
from statewalk.classroom.homework.assignment import check_free, task_title
from statewalk.classroom.homework.setting import LONGEST_TITLE, MOST_STEPS, TASKS, setting
from statewalk.gui.base import theme
from statewalk.gui.dialogs.roster_box import RosterBox
from statewalk.gui.dialogs.writing import WritingDialog, documents_folder, suggested_name, typed_path
from statewalk.gui.handouts.class_sheets import HomeworkExport, font_warning
from statewalk.gui.handouts.paper import local_paper
from statewalk.gui.widgets.controls import Button, Choice, check_box, column, framed, label, row, set_role
from statewalk.gui.widgets.prompts import pick_folder
from statewalk.puzzles.catalogue import read_library
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import algorithm_title
from statewalk.search.options import Options
from statewalk.solvers.lockstep_summaries import switches_text
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _

_WIDTH, _WIDEST = 620, 980


class HomeworkDialog(WritingDialog):
    def __init__(self, parent: QWidget | None, puzzle: PuzzleModel, options: Options) -> None:
        super().__init__(parent, _("Set homework"))
        self._homework: HomeworkExport | None = None
        self._fields = self.form = HomeworkForm(puzzle, options)
        self.keys_button = Button(_("Open the keys"), lambda: self._open(KEYS_FILE))
        self.files_button = Button(_("Open the students’ files"), lambda: self._open(STUDENTS_FOLDER))
        self.sheets_button = Button(_("Open the sheets"), lambda: self._open(SHEETS_FILE), "primary")
        self._start_button = self.set_button = Button(
            _("Make the sheets"), lambda: self._start(_("Matching puzzles")), "primary"
        )
        self.warning = label(role="bad")
        self._lay_out()
        self.form.changed.connect(self._edited)
        self._show_busy(False)
        self._edited()
        self.form.roster.names.setFocus()

    def _lay_out(self) -> None:
        self._title = label(_("Set homework"), "title")
        self._about = label(
            _("Each student gets a different version, with the same amount of work."), "muted"
        )
        buttons = row(
            None, self.cancel_button, self.keys_button, self.files_button, self.sheets_button, self.set_button
        )
        words = (self.message, self.warning, self._meter)
        self._whole = column(
            self._title, self._about, self.form, *words, None, buttons, spacing=12, margin=20
        )
        self.setLayout(self._whole)
        self.setMinimumWidth(min(_WIDEST, theme.px(_WIDTH)))
        for button in (self.keys_button, self.files_button, self.sheets_button):
            button.hide()

    def _edited(self) -> None:
        self.set_button.setEnabled(self.form.is_complete)
        self.warning.setText(font_warning([student.name for student in self.form.roster.students]))
        self.warning.setVisible(bool(self.warning.text()))
        self._say(self.form.roster.problem, "bad")

    def _export(self) -> HomeworkExport:
        self._homework = self.form.export()
        return self._homework

    def _succeed(self, folder: Path) -> None:
        assert self._homework
        for widget in (self.form, self._meter, self.set_button):
            widget.hide()
        for button in (self.keys_button, self.files_button, self.sheets_button):
            button.show()
        self.sheets_button.setFocus()
        self.cancel_button.relabel(_("Close"))
        self._title.setText(_("The homework is ready"))
        self._about.setText(self._homework.summary)
        words = _(
            "It is in {folder}. Give each student their own two files from “students”. To mark what they "
            "hand in, put it or its zip beside “students”, and choose “Mark homework” in the Teach menu."
        )
        self._say(words.format(folder=folder))

    def _open(self, name: str) -> None:
        assert self._homework
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self._homework.path / name)):
            self._say(_("No program could open {file}.").format(file=self._homework.path / name), "bad")


class HomeworkForm(QFrame):
    """The teacher's choices: the puzzle, the class, the task, the paper and the folder."""

    changed = Signal()

    def __init__(self, puzzle: PuzzleModel, options: Options) -> None:
        super().__init__()
        set_role(self, "card")
        self._options = options
        self._suggestion = ""  # the folder's name, which follows the puzzle until the user changes it
        others = [each for each in read_library()[0] if not each.name or each.name != puzzle.name]
        self.puzzle = Choice(_("Puzzle"), {each: each.title for each in (puzzle, *others) if _can_vary(each)})
        self.roster = RosterBox()
        self.task = Choice(_("Task"), {kind: task_title(kind) for kind in TASKS})
        self.title = QLineEdit(maxLength=LONGEST_TITLE, placeholderText=_("Optional"))
        self.title.setAccessibleName(_("Title"))
        self.due = QLineEdit(maxLength=LONGEST_TITLE, placeholderText=_("Optional"))
        self.due.setAccessibleName(_("Due"))
        self.no_code = check_box(_("For an exam: leave the code off the sheets"), lambda _on: None)
        self.algorithm = Choice(_("Algorithm"))
        self.steps = QSpinBox(maximum=MOST_STEPS)
        self.steps.setSpecialValueText(_("Automatic"))
        self.steps.setAccessibleName(_("Expansions"))
        self._switches = label(role="muted")
        self._switches.setToolTip(_("These are chosen in Search."))
        self.paper = Choice(_("Paper"), {"a4": "A4", "letter": _("US Letter")}, local_paper())
        self.seed = QLineEdit(placeholderText=_("A new set"))
        self.seed.setAccessibleName(_("Seed"))
        self.seed.setToolTip(_("The same seed gives the same puzzles again."))
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,18}"), self))
        self.folder = QLineEdit()
        self.folder.setAccessibleName(_("Folder"))
        self._lay_out()
        self._puzzle_chosen()
        self.puzzle.chosen.connect(self._puzzle_chosen)
        self.task.chosen.connect(self._task_chosen)
        self.algorithm.chosen.connect(self._algorithm_chosen)
        self.roster.changed.connect(self.changed)
        self.folder.textChanged.connect(self.changed)

    def _lay_out(self) -> None:
        self._rows = rows = QFormLayout(self, horizontalSpacing=14, verticalSpacing=10)
        rows.setContentsMargins(16, 16, 16, 16)
        self._steps_row = framed(row(_name_of(self.steps), self.steps, spacing=10))
        search = row(self.algorithm, self._steps_row, spacing=10)
        search.setStretch(0, 1)
        self._search = framed(column(search, self._switches, spacing=4))
        paper = row(self.paper, _name_of(self.seed), self.seed, spacing=10)
        rows.addRow(_name_of(self.puzzle), self.puzzle)
        rows.addRow(_name_of(self.roster.names), self.roster)
        rows.addRow(_name_of(self.task), self.task)
        rows.addRow(_name_of(self.algorithm), self._search)
        rows.addRow(_name_of(self.title), row(self.title, _name_of(self.due), self.due, spacing=10))
        rows.addRow(_name_of(self.paper), column(paper, self.no_code, spacing=6))
        rows.addRow(_name_of(self.folder), row(self.folder, Button(_("Browse…"), self._browse)))

    @property
    def is_complete(self) -> bool:
        return bool(self.roster.students and self.folder.text().strip())

    def export(self) -> HomeworkExport:
        self.steps.interpretText()
        steps, seed = self.steps.value() or None, int(self.seed.text()) if self.seed.text() else None
        task, texts = self.task.value, {"title": self.title.text(), "due": self.due.text()}
        puzzle, students, steps = self.puzzle.value, self.roster.students, steps if task == "trace" else None
        work = setting(puzzle, students, self._chosen_options(), steps, seed, task=task, **texts)
        return HomeworkExport(work, self.path(), self.paper.value, shows_code=not self.no_code.isChecked())

    def _task_chosen(self) -> None:
        self._rows.setRowVisible(self._search, self.task.value != "solve")
        self._steps_row.setVisible(self.task.value == "trace")
        self._algorithm_chosen()

    def _chosen_options(self) -> Options:
        """A sheet can explain only the puzzle's own heuristics."""
        heuristic = self._options.heuristic
        is_own = isinstance(heuristic, str) and heuristic in self.puzzle.value.heuristics()
        return replace(self._options, algorithm=self.algorithm.value, heuristic=heuristic if is_own else None)

    def _puzzle_chosen(self) -> None:
        puzzle = self.puzzle.value
        usable = self._options.algorithms_for(puzzle)
        self.algorithm.offer({name: algorithm_title(name) for name in usable}, self._options.algorithm)
        if self.folder.text() == self._suggestion:
            self._suggestion = str(_new_folder(documents_folder(), puzzle))
            self.folder.setText(self._suggestion)
        self._algorithm_chosen()

    def _algorithm_chosen(self) -> None:
        self._options, puzzle = replace(self._options, algorithm=self.algorithm.value), self.puzzle.value
        self._switches.setText(switches_text(puzzle, self._chosen_options()))
        self._switches.setVisible(bool(self._switches.text()) and self.task.value == "trace")
        self.changed.emit()

    def path(self) -> Path:
        return typed_path(self.folder.text())

    def _browse(self) -> None:
        pick_folder(self, _("Set homework"), str(self.path().parent), self._folder_picked)

    def _folder_picked(self, folder: Path) -> None:
        try:
            check_free(folder)
        except StatewalkError:
            folder = _new_folder(folder, self.puzzle.value)
        self.folder.setText(str(folder))


def _can_vary(puzzle: PuzzleModel) -> bool:
    return type(puzzle).variants is not PuzzleModel.variants


def _name_of(control: QWidget) -> QWidget:
    name = label(control.accessibleName(), wrap=False)
    name.setFixedHeight(theme.px(32))  # level with the text in its field
    return name


def _new_folder(within: Path, puzzle: PuzzleModel) -> Path:
    name = suggested_name(puzzle.name or puzzle.title, str(date.today()))
    folders = (within / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    return next(folder for folder in folders if not os.path.lexists(folder))
