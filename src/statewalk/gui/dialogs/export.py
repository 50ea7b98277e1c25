"""Export: choose a handout, a format and a file, and watch it being made."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QFormLayout, QLayout, QLineEdit, QSpinBox, QWidget

from statewalk.classroom.lessons import Lesson
from statewalk.gui.base import theme
from statewalk.gui.dialogs.writing import WritingDialog, documents_folder, suggested_name, typed_path
from statewalk.gui.handouts import DEFAULT_STEPS, FORMATS, Export
from statewalk.gui.handouts.export import Exportable
from statewalk.gui.handouts.handout import MOST_NODES, MOST_PICTURES
from statewalk.gui.handouts.lesson import LessonExport
from statewalk.gui.widgets.controls import Button, Choice, column, framed, label, row
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import algorithm_title
from statewalk.search.options import STATE_LIMIT, Options
from statewalk.solvers.lockstep import MOST_SIDE_BY_SIDE, ComparedSearch, lineup_from
from statewalk.solvers.lockstep_summaries import switches_text
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import N_, _

_KINDS = {
    "solution": (N_("Solution"), N_("A numbered picture of each move, or an animation for slides.")),
    "tree": (N_("Search tree"), N_("The tree that a search has grown after its first expansions.")),
    "search": (N_("Searches side by side"), N_("Up to four searches side by side, still or in motion.")),
    "map": (N_("Map"), N_("Every position and every move, with the best solutions marked.")),
    "worksheet": (N_("Worksheet"), N_("An empty table to trace a search in, and then its answer key.")),
    "lesson": (N_("Lesson as slides"), N_("A page for each click of the open lesson, as the class sees it.")),
}
_FORMAT_NAMES = {
    ".svg": N_("SVG picture, sharp at any size"),
    ".png": N_("PNG picture"),
    ".pdf": N_("PDF, for printing"),
    ".gif": N_("GIF animation"),
    ".dot": N_("Graphviz text"),
}
_WIDTH = 560
_WIDEST = 960


class ExportDialog(WritingDialog):
    saved = Signal(object)  # the Path; the dialog has closed

    def __init__(
        self,
        parent: QWidget | None,
        puzzle: PuzzleModel,
        options: Options,
        kind: str,
        lineup: Sequence[Options] = (),
        lesson: Lesson | None = None,
        view: str = "map",
    ) -> None:
        """`lineup` is the searches that are on show side by side, if any are, and `lesson` the open one."""
        super().__init__(parent, _("Export"))
        self._lineup = list(lineup) or lineup_from(options.algorithm, puzzle, options)
        self._puzzle, self._options, self._lesson = puzzle, options, lesson
        self._suggestion = ""  # the file's name follows the kind until the user changes it
        self.view = Choice(_("Diagram"), {"tree": _("Tree"), "map": _("State space")}, view)
        self._make_controls(kind)
        self._lay_out()
        self.kind.chosen.connect(self._kind_chosen)
        self.format.chosen.connect(self._name_file)
        self.algorithm.chosen.connect(self._algorithm_chosen)
        self.file.textChanged.connect(self._file_changed)
        self.file.returnPressed.connect(self.export_button.click)
        self._kind_chosen()
        self._show_busy(False)

    def _make_controls(self, kind: str) -> None:
        titles = {name: _(words[0]) for name, words in _KINDS.items() if self._lesson or name != "lesson"}
        self.kind = Choice(_("Handout"), titles, kind)
        self.format = Choice(_("Format"))
        self.algorithm = Choice(_("Algorithm"))
        self.searches = [
            Choice(_("Search {number}").format(number=number + 1)) for number in range(MOST_SIDE_BY_SIDE)
        ]
        for number, choice in enumerate(self.searches):
            self._offer_searches(
                choice, self._lineup[number] if number < len(self._lineup) else None, number > 0
            )
        self.steps = QSpinBox()
        self.steps.setAccessibleName(_("Steps"))
        self.file = QLineEdit()
        self.file.setAccessibleName(_("File"))
        self._browse_button = Button(_("Browse…"), self._browse)
        self._start_button = self.export_button = Button(
            _("Export"), lambda: self._start(_("Searching")), "primary"
        )
        self._about, self._steps_mean = label(role="muted"), label(role="muted")

    def _offer_searches(self, choice: Choice, shown: Options | None, may_be_empty: bool) -> None:
        titles: dict[Options | None, str] = {None: "–"} if may_be_empty else {}
        for options in [
            *(replace(self._options, algorithm=name) for name in self._options.usable_algorithms()),
            *self._lineup,
        ]:
            if not (search := ComparedSearch(self._puzzle, options)).obstacle:
                parts = (_(search.method.short_title), switches_text(self._puzzle, options))
                titles[options] = " · ".join(filter(None, parts))
        choice.offer(titles, shown)

    def _lay_out(self) -> None:
        self._searches_box = framed(column(row(*self.searches[:2]), row(*self.searches[2:])))
        self._searches_box.setAccessibleName(_("Side by side"))
        self._steps_row = row(self.steps, self._steps_mean, spacing=10)
        self._steps_row.setStretch(1, 1)
        self._form = form = QFormLayout(horizontalSpacing=14, verticalSpacing=10)
        form.setContentsMargins(16, 16, 16, 16)
        rows: list[tuple[QWidget, QWidget | QLayout]] = [
            (self.kind, self.kind),
            (self._about, self._about),
            (self.algorithm, self.algorithm),
            (self._searches_box, self._searches_box),
            (self.view, self.view),
            (self.steps, self._steps_row),
            (self.format, self.format),
            (self.file, row(self.file, self._browse_button)),
        ]
        for control, field in rows:
            name = label(control.accessibleName(), wrap=False)
            if name.text():
                name.setMinimumHeight(theme.px(30))  # level with the text in its field
            form.addRow(name, field)
        self._fields = framed(form, "card")
        buttons = row(None, self.cancel_button, self.export_button)
        title = label(_("Export a handout"), "title")
        parts = (title, self._fields, self.message, self._meter, None, buttons)
        self._whole = column(*parts, spacing=12, margin=20)
        self.setLayout(self._whole)
        self.setMinimumWidth(min(_WIDEST, theme.px(_WIDTH)))

    # Choosing

    def _kind_chosen(self) -> None:
        kind = self.kind.value
        self._about.setText(_(_KINDS[kind][1]))
        suffix = self.format.value if self.format.count() else None
        self.format.offer({each: _(_FORMAT_NAMES[each]) for each in FORMATS.get(kind, [".pdf"])}, suffix)
        usable = self._options.algorithms_for(self._puzzle)
        is_solution = kind == "solution"
        names = ["auto", *usable] if is_solution else usable
        self.algorithm.offer({name: algorithm_title(name) for name in names}, self._options.algorithm)
        ranges = {"solution": (0, MOST_PICTURES - 1), "search": (0, STATE_LIMIT)}
        self.steps.setRange(*ranges.get(kind, (1, MOST_NODES)))
        self.steps.setSpecialValueText(_("All") if kind in ranges else "")
        self.steps.setValue(DEFAULT_STEPS.get(kind, 0))
        self.steps.setMinimumWidth(theme.px(96))
        self._steps_mean.setText(_("moves, from the start") if is_solution else _("expansions, at most"))
        self._form.setRowVisible(self.algorithm, kind not in ("map", "search", "lesson"))
        self._form.setRowVisible(self._searches_box, kind == "search")
        self._form.setRowVisible(self.view, kind == "search")
        self._form.setRowVisible(self._steps_row, kind not in ("map", "lesson"))
        self._name_file()

    def _algorithm_chosen(self, algorithm: str) -> None:
        self._options = replace(self._options, algorithm=algorithm)

    def _name_file(self) -> None:
        name = self._puzzle.name or self._puzzle.title
        if self.kind.value == "lesson" and self._lesson:
            name = self._lesson.title
        path, previous = self._path(), self._suggestion
        self._suggestion = suggested_name(name, self.kind.value)
        if not self.file.text().strip() or not path.name:
            path = documents_folder() / self._suggestion
        elif path.stem == previous:
            path = path.with_name(self._suggestion)
        self.file.setText(str(self._with_format(path)))
        self._file_changed()

    def _path(self) -> Path:
        return typed_path(self.file.text())

    def _with_format(self, path: Path) -> Path:
        if path.suffix.lower() == self.format.value:
            return path
        stem = path.stem if path.suffix.lower() in _FORMAT_NAMES else path.name
        return Path(path.parent, stem + self.format.value)

    def _file_changed(self) -> None:
        named = bool(self.file.text().strip())
        self.format.show_value(self._path().suffix.lower())
        exists = named and os.path.isfile(self._with_format(self._path()))  # noqa: PTH113 (it never raises)
        self.export_button.relabel(_("Replace") if exists else _("Export"))
        self.export_button.setEnabled(named)
        self._say(_("A file of this name exists, and will be replaced.") if exists else "", "muted")

    def _browse(self) -> None:
        picker = QFileDialog(self, _("Export"), str(self._path().parent), f"*{self.format.value}")
        picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        picker.setOption(QFileDialog.Option.DontConfirmOverwrite)  # this dialog says so itself
        picker.setOption(QFileDialog.Option.DontUseNativeDialog, sys.platform == "darwin")  # it asks anyway
        picker.setDefaultSuffix(self.format.value[1:])
        picker.selectFile(self._path().name)
        picker.fileSelected.connect(self.file.setText)
        picker.open()

    # Exporting

    def _export(self) -> Exportable:
        self.steps.interpretText()
        if os.path.isdir(self._path()):  # noqa: PTH112 (it never raises)
            raise StatewalkError(_("{file} is a folder. Add a name for the file.").format(file=self._path()))
        path = self._with_format(self._path())
        if self.kind.value == "lesson" and self._lesson:
            return LessonExport(self._lesson, path)
        options = replace(self._options, algorithm=self.algorithm.value)
        lineup = [search.value for search in self.searches if search.value]
        return Export(
            self.kind.value, self._puzzle, path, options, self.steps.value() or None, lineup, self.view.value
        )

    def _succeed(self, path: Path) -> None:
        self._show_busy(False)
        self.accept()
        self.saved.emit(path)
