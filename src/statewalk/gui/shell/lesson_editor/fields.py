"""The fields for the selected slide's caption, text, notes and steps."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QSpinBox, QWidget

from statewalk.classroom.lessons import Slide
from statewalk.gui.widgets.controls import check_box, column, framed, label, row, tooltip
from statewalk.support.i18n import _

_MOST_STEPS = 200
_CAPTION_HEIGHT = 48  # two lines, as on the projector


class UndoKeyFilter(QObject):
    """Stops a field from handling Undo and Redo, since the lesson has one history for all edits."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
        return isinstance(event, QKeyEvent) and any(map(event.matches, keys))


class TextField(QPlainTextEdit):
    entered = Signal()

    def __init__(self, *, is_one_paragraph: bool = False) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self._is_one_paragraph = is_one_paragraph
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        """The strip decides how much room there is."""
        return QSize(60, 30)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @property
    def value(self) -> str:
        """Unlike `toPlainText`, this keeps a no-break space."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def show_value(self, words: str) -> None:
        if words != self.value:
            with QSignalBlocker(self):
                self.setPlainText(words)
                if self.hasFocus():
                    self.moveCursor(self.textCursor().MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self._is_one_paragraph and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.entered.emit()
        else:
            super().keyPressEvent(event)
            if event.key() != Qt.Key.Key_Escape:
                event.accept()  # or an arrow at the end of the text would step the stage


class SlideFields(QWidget):
    """The text and the notes, which stand beside the strip. `caption_line` takes the bar's whole width."""

    edited = Signal(str, object)  # a key of the slide, and its new value

    def __init__(self) -> None:
        super().__init__()
        self.caption, self.text, self.notes = TextField(is_one_paragraph=True), TextField(), TextField()
        self._names = {
            field: label(role="small", wrap=False) for field in (self.caption, self.text, self.notes)
        }
        self.steps = QSpinBox(maximum=_MOST_STEPS)
        self.steps.valueChanged.connect(lambda count: self.edited.emit("steps", count))
        self.steps.setAccessibleName(_("Steps"))
        self.steps.setToolTip(tooltip(_("How many steps the clicker goes through, one at a time.")))
        self._steps_name = label(_("Steps"), "small", wrap=False)
        self._undo_filter = UndoKeyFilter(self)
        self.steps.installEventFilter(self._undo_filter)
        for key, field in (("caption", self.caption), ("text", self.text), ("notes", self.notes)):
            field.textChanged.connect(lambda key=key, field=field: self.edited.emit(key, field.value))
            field.installEventFilter(self._undo_filter)
        self._name(self.text, _("Text"), _("What the class reads"))
        self._name(self.notes, _("Notes"), _("For your eyes only"))
        self.show_par = check_box(_("Show par"), lambda is_on: self.edited.emit("show_par", is_on))
        self.to_end = check_box(_("Then jump to the end"), lambda is_on: self.edited.emit("to_end", is_on))
        self.to_end.setToolTip(tooltip(_("Without this, the click after the steps opens the next scene.")))
        self.caption_line = framed(row(self._names[self.caption], self.caption))
        self.caption.setFixedHeight(_CAPTION_HEIGHT)
        self._text_box = framed(column(self._names[self.text], self.text, spacing=0))
        notes = column(self._names[self.notes], self.notes, spacing=0)
        parts = row(
            self._text_box,
            notes,
            column(self._steps_name, self.steps, self.to_end, self.show_par, None, spacing=0),
        )
        parts.setStretch(0, 3)
        parts.setStretch(1, 2)
        self.setLayout(parts)

    def _name(self, field: TextField, name: str, hint: str) -> None:
        self._names[field].setText(name)
        field.setAccessibleName(name)
        field.setPlaceholderText(hint)

    def show_slide(self, slide: Slide) -> None:
        spec = slide.spec
        self._name(self.caption, _("Heading") if slide.is_text else _("Caption"), _("What the class reads"))
        for field, words in ((self.caption, spec.caption), (self.text, spec.text), (self.notes, spec.notes)):
            field.show_value(words)
        self._text_box.setVisible(slide.is_text)
        for part in (self.steps, self._steps_name, self.to_end):
            part.setVisible(spec.mode in ("solution", "search", "turn") or bool(spec.searches))
        with QSignalBlocker(self.steps):
            self.steps.setValue(spec.steps)
        self.to_end.setChecked(spec.to_end)
        self.show_par.setVisible(spec.mode == "play" and not slide.is_text)
        self.show_par.setChecked(spec.show_par)
