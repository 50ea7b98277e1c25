"""The controls that say what was set: the kind of work, and an assignment or a puzzle."""

from dataclasses import replace
from pathlib import Path
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from statewalk.classroom.homework.assignment import Assignment, TaskKind, read_assignment, task_title
from statewalk.classroom.marking.marks import Task
from statewalk.gui.base.jobs import Runner, calling
from statewalk.gui.widgets.controls import Choice, check_box, column, framed, label, row
from statewalk.gui.widgets.prompts import pick_file
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import algorithm_title
from statewalk.search.options import Options
from statewalk.solvers.lockstep_summaries import switches_text
from statewalk.students.printed.sheet import MOST_STATES
from statewalk.support.i18n import _
from statewalk.support.text import excerpt


class TaskForm(QWidget):
    changed = Signal()  # by the user
    failed = Signal(str)

    def __init__(self, puzzle: PuzzleModel, options: Options) -> None:
        super().__init__()
        self._puzzle, self._options = puzzle, options
        self._assignment: Assignment | None = None
        self._file: Path | None = None
        self._source = "puzzle"
        self._reader = Runner(self)
        self._reader.failed.connect(self.failed)
        self.source, self.algorithm = Choice(_("Mark against")), Choice(_("Algorithm"))
        usable = options.algorithms_for(puzzle)
        self.algorithm.offer({name: algorithm_title(name) for name in usable}, options.algorithm)
        self.kind = Choice(_("Task"), {kind: task_title(kind) for kind in get_args(TaskKind)})
        self.kind.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.steps = QSpinBox(maximum=MOST_STATES)
        self.steps.setSpecialValueText(_("All"))
        self.steps.setKeyboardTracking(False)
        self.steps.setAccessibleName(_("Expansions"))
        self.best = check_box(_("Accept only the best solutions"), lambda _on: self.changed.emit())
        self._switches = label(role="muted")
        search = row(label(_("Algorithm"), wrap=False), self.algorithm, self._switches, spacing=10)
        self._steps_row = framed(row(label(_("Expansions"), wrap=False), self.steps, spacing=10))
        search.addWidget(self._steps_row)
        self._kind_row = framed(row(label(_("Task"), wrap=False), self.kind, spacing=10))
        top = row(label(_("Mark against"), wrap=False), self.source, self._kind_row, spacing=10)
        for line, stretchy in ((top, 1), (search, 1), (search, 2)):
            line.setStretch(stretchy, 1)
        self._search = framed(search)
        self.setLayout(column(top, self._search, self.best))
        self.source.chosen.connect(self._choose)
        self.kind.chosen.connect(self._edited)
        self.algorithm.chosen.connect(self._edited)
        self.steps.valueChanged.connect(self._edited)
        self.offer(None)

    def task(self) -> Task:
        if self._source == "assignment" and self._assignment:
            task = replace(Task.of(self._assignment), kind=self.kind.value)
        elif self._source == "puzzle":
            task = Task(self.kind.value, self._puzzle, self._chosen_options(), self.steps.value() or None)
        else:
            task = Task()
        return replace(task, wants_best=self.best.isChecked())

    @property
    def assignment_file(self) -> Path | None:
        """That of the assignment that is being marked against."""
        return self._file if self._source == "assignment" else None

    @property
    def title(self) -> str:
        return self._assignment.title if self._assignment else ""

    def offer(self, assignment: Assignment | None, file: Path | None = None) -> None:
        self._file = file
        self._assignment, self._source = assignment, "assignment" if assignment else "puzzle"
        sources = {
            "puzzle": _("The open puzzle, “{title}”").format(title=excerpt(self._puzzle.title)),
            "own": _("The puzzle that each file holds"),
            "browse": _("An assignment’s file…"),
        }
        if assignment:
            self.kind.show_value(assignment.task)
            words = _("The assignment: “{title}”, {search}")
            search = algorithm_title(assignment.options.algorithm)
            if assignment.task == "solve":
                words = _("The assignment: “{title}”")
            sources = {"assignment": words.format(title=excerpt(assignment.title), search=search), **sources}
        self.source.offer(sources)
        self._show()

    def _chosen_options(self) -> Options:
        return replace(self._options, algorithm=self.algorithm.value)

    def _choose(self, source: str) -> None:
        if source == "browse":
            self._show()
            pick_file(self, _("Mark against"), [_("Assignments") + " (*.toml)"], self._read)
        else:
            self._source = source
            self._edited()

    def _read(self, path: Path) -> None:
        def take(assignment: Assignment) -> None:
            self.offer(assignment, path)
            self.changed.emit()

        self._reader.start(calling(lambda: read_assignment(path)), take)

    def _edited(self) -> None:
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        self.source.show_value(self._source)
        self._kind_row.setVisible(self._source != "own")
        self._search.setVisible(self._source == "puzzle" and self.kind.value in ("trace", "program"))
        self._steps_row.setVisible(self.kind.value == "trace")
        self._switches.setVisible(self.kind.value == "trace")
        self.best.setVisible(self.task().accepts("solve"))
        self._switches.setText(switches_text(self._puzzle, self._chosen_options()))
