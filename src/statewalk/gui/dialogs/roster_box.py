"""A class list that is typed, pasted from a spreadsheet, opened or dropped."""

import csv
import io
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from statewalk.classroom.homework.roster import RosterEntry, parse_roster, read_roster
from statewalk.gui.base import theme
from statewalk.gui.widgets.controls import Button, column, label, row
from statewalk.gui.widgets.prompts import pick_file
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, ngettext


class RosterBox(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.students: list[RosterEntry] = []
        self.problem = ""
        self.names = QPlainTextEdit(tabChangesFocus=True)
        self.names.setAccessibleName(_("Students"))
        self.names.setPlaceholderText(_("Type a name on each line, or paste them from a spreadsheet."))
        self.names.setFixedHeight(theme.px(116))
        self.names.setAcceptDrops(False)  # or a dropped file would become its address
        self.names.textChanged.connect(self._read)
        self.tally = label(role="muted", wrap=False)
        self.setAcceptDrops(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.names, row(self.tally, None, Button(_("Open a roster…"), self._browse))))

    def _read(self) -> None:
        text = self.names.toPlainText()
        try:
            self.students, self.problem = parse_roster(text) if text.strip() else [], ""
        except StatewalkError as error:
            self.students, self.problem = [], str(error)
        count = len(self.students)
        self.tally.setText(
            ngettext("{count:,} student", "{count:,} students", count).format(count=count) if count else ""
        )
        self.changed.emit()

    def _browse(self) -> None:
        filters = [_("Rosters") + " (*.csv *.xlsx *.tsv *.txt)", _("All files") + " (*)"]
        pick_file(self, _("Open a roster"), filters, self.open)

    def open(self, path: Path) -> None:
        """Only names and numbers are shown: the file may hold grades, and the screen be a projector."""
        try:
            self.names.setPlainText(_as_text(read_roster(path)))
        except StatewalkError as error:
            self.problem = str(error)
            self.changed.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))
        event.acceptProposedAction()


def _as_text(students: list[RosterEntry]) -> str:
    """Bare names where they read back the same; otherwise a table."""
    names = "\n".join(student.name for student in students)
    with suppress(StatewalkError):
        if parse_roster(names) == students:
            return names
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows([("name", "id"), *students])
    return table.getvalue().rstrip("\n")
