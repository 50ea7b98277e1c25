"""The lesson editor's widgets: a card under the stage, with buttons, the slide strip and the fields."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QFrame, QLineEdit

from statewalk.classroom.lesson_draft import LessonDraft
from statewalk.gui.shell.lesson_editor.fields import SlideFields, UndoKeyFilter
from statewalk.gui.shell.lesson_editor.strip import SlideStrip
from statewalk.gui.widgets.controls import Button, column, label, row, tooltip
from statewalk.support.file_names import escape_surrogates
from statewalk.support.i18n import _

_LEAST_HEIGHT, _MOST_HEIGHT = 108, 156
_SPACING = 4


class LessonBar(QFrame):
    add_view_wanted, add_text_wanted, retake_wanted = Signal(), Signal(), Signal()
    duplicate_wanted, delete_wanted, undo_wanted, redo_wanted = Signal(), Signal(), Signal(), Signal()
    save_wanted, present_wanted, close_wanted = Signal(), Signal(), Signal()
    typing_finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.title = QLineEdit(placeholderText=_("The lesson’s title"))
        self.title.setAccessibleName(_("The lesson’s title"))
        self.title.setMaximumWidth(420)
        self.title.installEventFilter(UndoKeyFilter(self))
        self.strip, self.fields = SlideStrip(), SlideFields()
        self.strip.duplicate_wanted.connect(self.duplicate_wanted)
        self.strip.delete_wanted.connect(self.delete_wanted)
        self.strip.edit_wanted.connect(self.fields.caption.setFocus)
        self.fields.caption.entered.connect(self._leave_caption)
        self.invitation = label(
            _("Set up any puzzle in any mode above, then add that view as the first scene."), "muted"
        )
        self.invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)

        small = partial(Button, role="flat", compact=True)
        add = Button(_("Add this view"), self.add_view_wanted.emit, "primary", "plus")
        self._retake = Button(_("Retake"), self.retake_wanted.emit, icon="camera")
        self._retake.setToolTip(tooltip(_("Give the chosen scene this view, and keep its words.")))
        self._duplicate = small(_("Duplicate the scene"), self.duplicate_wanted.emit, icon="duplicate")
        self._delete = small(_("Delete the scene"), self.delete_wanted.emit, icon="bin")
        self._undo = small(_("Undo in the lesson"), self.undo_wanted.emit, icon="undo")
        self._redo = small(_("Redo in the lesson"), self.redo_wanted.emit, icon="redo")
        self.save = Button(_("Save"), self.save_wanted.emit)
        self._present = small(_("Present"), self.present_wanted.emit, icon="present")
        commands = row(
            self.title,
            add,
            Button(_("Add text"), self.add_text_wanted.emit, icon="text"),
            self._retake,
            row(self._duplicate, self._delete, self._undo, self._redo, spacing=0),
            None,
            self._present,
            self.save,
            small(_("Stop preparing"), self.close_wanted.emit, icon="close"),
            spacing=6,
        )
        commands.setStretch(0, 100)
        commands.setStretch(5, 1)
        self._body = row(self.fields, self.strip, self.invitation)
        self._body.setDirection(
            QBoxLayout.Direction.RightToLeft
        )  # so Tab goes from the caption to the fields
        self._body.setStretch(1, 6)
        self._body.setStretch(2, 1)
        self.setLayout(column(commands, self.fields.caption_line, self._body, spacing=_SPACING, margin=8))

    def _leave_caption(self) -> None:
        self.fields.text.setFocus() if self.fields.text.isVisible() else self.typing_finished.emit()

    def fit(self, window_height: int) -> None:
        height = max(_LEAST_HEIGHT, min(_MOST_HEIGHT, window_height // 6 - 4))
        # Without scenes the card is as high as with them, so that its buttons stay under the pointer.
        with_caption = height + self.fields.caption.height() + _SPACING
        if with_caption != self.invitation.maximumHeight():
            chosen = self.strip.currentRow()
            self.strip.set_height(height)
            self.strip.setCurrentRow(chosen)
            self.invitation.setFixedHeight(with_caption)

    def show_draft(self, draft: LessonDraft, index: int, *, is_on_stage: bool) -> None:
        slides = draft.slides
        if self.title.text() != draft.title:
            self.title.setText(draft.title)
            self.title.setCursorPosition(len(draft.title) * self.title.hasFocus())
        self.invitation.setVisible(not slides)
        for part in (self.strip, self.fields, self.fields.caption_line):
            part.setVisible(bool(slides))
        self.strip.show_slides(slides, index, is_on_stage=is_on_stage)
        if slides:
            self.fields.show_slide(slides[index])
            self._body.setStretch(0, 12 if slides[index].is_text else 5)
        for button in (self._duplicate, self._delete, self._present):
            button.setEnabled(bool(slides))
        self._retake.setEnabled(bool(slides) and not slides[index].is_text)
        self._undo.setEnabled(draft.can_undo)
        self._redo.setEnabled(draft.can_redo)
        is_saved = draft.path is not None and not draft.is_changed
        self.save.relabel(_("Saved") if is_saved else _("Save") if draft.path else _("Save…"))
        self.save.setEnabled(bool(slides) and not is_saved)
        self.save.setToolTip(tooltip(escape_surrogates(str(draft.path or ""))))
