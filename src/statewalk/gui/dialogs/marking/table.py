"""The class's marks, a row for each student, and a card on which the selected one can be overruled."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QItemSelection, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QSpinBox

from statewalk.classroom.marking.marks import Mark, Verdict
from statewalk.classroom.marking.report import ClassRow
from statewalk.gui.base import theme
from statewalk.gui.families.path_view import PathView
from statewalk.gui.widgets.controls import Button, Choice, column, framed, label, row, scrolling
from statewalk.gui.widgets.lazy_table import Cell, Column, LazyTable
from statewalk.support.i18n import _

_TONES = {Verdict.RIGHT: "good", Verdict.WRONG: "bad"}
_PICTURE_WIDTH, _CARD_HEIGHT = 170, 160
_SCORE_STEP = 5
_NO_SCORE = -_SCORE_STEP


def open_button_text(mark: Mark) -> str:
    """Empty if the mark has nothing to open."""
    if mark.puzzle is None or mark.kind == "program":
        return ""
    if mark.kind == "heuristic":
        return _("Open the report")
    if mark.mistake_at:
        return _("Show the mistake")
    return _("Show the search") if mark.kind in ("trace", "exercise") else _("Show the game")


class MarksTable(LazyTable):
    picked = Signal()
    opened = Signal()

    def __init__(self) -> None:
        super().__init__(_("Marks"), row_height=28)
        self.entries: Sequence[ClassRow] = ()
        self._is_final = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.doubleClicked.connect(self.opened)

    @property
    def entry(self) -> ClassRow | None:
        chosen = self.selectionModel().selectedRows()
        return self.entries[chosen[0].row()] if chosen else None

    def show_marks(self, entries: Sequence[ClassRow], is_final: bool) -> None:
        """Until the marks are final, nobody is said to have handed in nothing."""
        chosen, scrolled = self.entry, self.verticalScrollBar().value()
        self.entries, self._is_final = entries, is_final
        columns = [
            Column(_("Student"), 190),
            Column(_("File"), 150),
            Column(_("Verdict"), 150),
            Column(_("Score"), 70),
            Column(_("Reason")),
        ]
        self.fill(len(entries), self._cells, columns)
        self.setColumnHidden(0, not any(entry.label for entry in entries))
        self.select_key(chosen.key if chosen else None)
        self.verticalScrollBar().setValue(scrolled)
        self.picked.emit()

    def refresh_marks(self, entries: Sequence[ClassRow]) -> None:
        """For a changed score. The selection stays, so the box that is being edited keeps the focus."""
        if [each.key for each in entries] != [each.key for each in self.entries]:
            self.show_marks(entries, self._is_final)
            return
        self.entries = entries
        self.refresh()
        self.picked.emit()

    def select_key(self, key: str | None) -> None:
        self.mark(next((place for place, entry in enumerate(self.entries) if entry.key == key), None))

    def select_first_problem(self) -> None:
        def urgency(entry: ClassRow) -> tuple[bool, bool]:
            return entry.is_in_doubt, entry.overruled is None and entry.score != 1

        if (marked := [entry for entry in self.entries if entry.marks]) and self.entry is None:
            self.select_key(max(marked, key=urgency).key)

    def _cells(self, place: int) -> list[Cell]:
        entry = self.entries[place]
        name, mark, score = entry.label, entry.mark, Cell(entry.score_text(), is_bold=True)
        if mark is None:
            verdict = entry.verdict_text() if self._is_final else "…"
            return [Cell(name, "muted", name), Cell(""), Cell(verdict, "muted"), score, Cell("")]
        files = f"({len(entry.marks)}) " * (len(entry.marks) > 1) + mark.hand_in.short_name
        owner = Cell(name or "–", tip=name)
        if entry.is_in_doubt:
            doubts = " ".join(each.doubt for each in entry.marks)
            owner = Cell(f"? {name}".strip(), "warm", doubts.strip(), is_bold=True)
        return [
            owner,
            Cell(files, "muted", "\n".join(each.shown for each in entry.marks)),
            Cell(
                entry.verdict_text(),
                "warm" if 0 < mark.score < 1 else _TONES.get(mark.verdict, "text"),
                is_bold=True,
            ),
            score,
            Cell(mark.reason),
        ]

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        if event.key() in (keys.Key_Return, keys.Key_Enter):
            self.opened.emit()
        elif event.key() in (keys.Key_PageUp, keys.Key_PageDown):
            super(LazyTable, self).keyPressEvent(event)  # in a dialog, the window has no use for them
        else:
            super().keyPressEvent(event)


class MarkCard(QFrame):
    opened = Signal()
    score_set = Signal(str, object)  # the row's key, and a score or None
    score_typed = Signal(str, object)  # the same, after each key
    owner_set = Signal(object, object)  # a Mark, and a student's key or None

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._entry: ClassRow | None = None
        self._student_keys: Sequence[str] = ()
        self._is_final = False
        self._pictured: object = None
        self.picture = PathView(_("Puzzle"))
        self.picture.setFixedWidth(theme.px(_PICTURE_WIDTH))
        self.heading, self.reason, self.doubt = label(role="heading"), label(), label(role="bad")
        self.reason.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.open_button = Button("", self.opened.emit, "primary")
        self.score = QSpinBox(minimum=_NO_SCORE, maximum=100, singleStep=_SCORE_STEP, suffix="%")
        self.score.setSpecialValueText("–")
        self.score.setKeyboardTracking(False)
        self.score.setAccessibleName(_("Score"))
        self.reset_button = Button(_("Reset"), lambda: self._set_score(_NO_SCORE))
        self.reset_button.setToolTip(_("Go back to the score that marking gave."))
        self.file, self.owner = Choice(_("File")), Choice(_("Owner"))
        self.confirm_button = Button(_("Confirm"), self._confirm_owner)
        self.confirm_button.setToolTip(_("This is the right owner."))
        self._lay_out()
        for control in (self.score, self.owner):
            control.installEventFilter(self)
        self.score.valueChanged.connect(self._set_score)
        self.score.lineEdit().textEdited.connect(self._score_typed)
        self.file.chosen.connect(self._show_mark)
        self.owner.chosen.connect(lambda key: self.owner_set.emit(self.mark, key))

    def _lay_out(self) -> None:
        self._file_row, self._owner_row = (
            framed(row(label(each.accessibleName(), wrap=False), each)) for each in (self.file, self.owner)
        )
        for each in (self.file, self.owner):
            each.setMinimumContentsLength(9)
        controls = (
            label(_("Score"), wrap=False),
            self.score,
            self.reset_button,
            self._file_row,
            self._owner_row,
        )
        self._controls = framed(row(*controls, self.confirm_button, None, spacing=10))
        words = scrolling(column(self.heading, self.doubt, self.reason, None, spacing=3))
        right = column(row(words, self.open_button, spacing=14), self._controls, spacing=6)
        self.setLayout(row(self.picture, right, spacing=14, margin=10))
        self.setFixedHeight(theme.px(_CARD_HEIGHT))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Scrolling the marks must not overrule one if the pointer strays."""
        return event.type() == QEvent.Type.Wheel

    @property
    def mark(self) -> Mark | None:
        """The one of the student's files that is shown."""
        return self._entry.marks[self.file.value] if self._entry and self._entry.marks else None

    def show_entry(self, entry: ClassRow | None, student_keys: Sequence[str], is_final: bool) -> None:
        self._entry, self._is_final = entry, is_final
        if student_keys is not self._student_keys:
            self._student_keys = student_keys
            self.owner.offer({None: _("Automatic"), **{key: key for key in student_keys}})
        marks = entry.marks if entry else ()
        in_doubt = next((place for place, mark in enumerate(marks) if mark.doubt), 0)
        self.file.offer(dict(enumerate(mark.hand_in.short_name for mark in marks)), in_doubt)
        self._file_row.setVisible(len(marks) > 1)
        self._owner_row.setVisible(bool(marks and student_keys))
        self._controls.setVisible(entry is not None and is_final)
        self.reset_button.setVisible(entry is not None and entry.overruled is not None)
        with QSignalBlocker(self.score):
            self.score.setValue(
                _NO_SCORE if entry is None or entry.score is None else round(100 * entry.score)
            )
        self._show_mark()

    def _show_mark(self) -> None:
        entry, mark = self._entry, self.mark
        heading, reason = "", _("Choose a row to read all of it.")
        if entry and mark:
            kind = "" if mark.kind == "unreadable" else mark.kind_text()  # the reason says what is amiss
            heading, reason = " · ".join(filter(None, (entry.label, kind, mark.shown))), mark.reason
            if mark is not entry.mark:
                reason = f"{_('Another of this student’s files counts.')} {reason}"
            self.owner.show_value(entry.key if mark.is_owner_overruled else None)
        elif entry:
            heading, reason = (
                entry.label,
                _("Nothing was handed in.") if self._is_final else _("Not marked yet."),
            )
        puzzle = mark.puzzle if mark else entry.student.puzzle if entry and entry.student else None
        shown = puzzle and (puzzle, mark.path.end if mark and mark.path else puzzle.start)
        if shown and shown != self._pictured:
            self._pictured = shown
            self.picture.set_puzzle(*shown)
        self.picture.setVisible(puzzle is not None)
        self.heading.setText(heading)
        self.heading.setVisible(bool(heading))
        self.reason.setText(reason)
        doubt, action = (mark.doubt, open_button_text(mark)) if mark else ("", "")
        self.doubt.setText(_("Check the owner. {doubt}").format(doubt=doubt) if doubt else "")
        self.doubt.setVisible(bool(doubt))
        self.confirm_button.setVisible(bool(doubt and entry and entry.student))
        self.open_button.relabel(action)
        self.open_button.setVisible(bool(action))

    def _confirm_owner(self) -> None:
        assert self._entry
        self.owner_set.emit(self.mark, self._entry.key)

    def _score_typed(self) -> None:
        """Gives the score that the row would have if the teacher left the box now."""
        text = self.score.cleanText()
        is_new = text.isdecimal() and self.score.hasAcceptableInput() and int(text) != self.score.value()
        if self._entry:
            self.score_typed.emit(self._entry.key, int(text) / 100 if is_new else self._entry.overruled)

    def _set_score(self, percent: int) -> None:
        if self._entry:
            self.score_set.emit(self._entry.key, None if percent < 0 else percent / 100)
