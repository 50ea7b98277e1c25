"""The view in which a puzzle is drawn by hand in the editor, and the toolbar above it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainterPath,
    QPaintEvent,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QWidget

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import grown
from statewalk.gui.base.drawing.shapes import CARD_CORNER, draw_box, pen, saved, smooth_painter
from statewalk.gui.view.camera import Camera
from statewalk.gui.view.zoom_view import ZoomView
from statewalk.gui.widgets.controls import Button, column, framed, row
from statewalk.gui.widgets.fitted_label import FittedLabel, announce
from statewalk.support.i18n import _
from statewalk.support.undo import UndoHistory

ARROW_KEYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class EditorCanvas(ZoomView):
    """A zoomable drawing with a line of help under it. The camera stays still while the drawing changes."""

    margin = 12  # pixels round a fitted drawing
    largest_fitted_zoom = 64
    largest_zoom = 128

    pasted = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.message = FittedLabel(None, 2)
        self._help = ""
        self._window_size_at_focus = QSize()

    # The camera

    def room(self) -> QRectF:
        return grown(QRectF(self.rect()), -theme.px(self.margin))

    def fitted_camera(self) -> Camera:
        return Camera.fitting(self.room(), self.bounds(), theme.px(self.largest_fitted_zoom))

    def zoom_limits(self) -> tuple[float, float]:
        return self.fitted_camera().zoom / 2, theme.px(self.largest_zoom)

    def fit_if_out_of_view(self) -> None:
        """An undo may bring back a drawing that lies somewhere else."""
        drawing = self.camera.box_to_screen(self.bounds())
        corners = drawing.topLeft(), drawing.bottomRight()
        if self.is_fitted and not all(map(QRectF(self.rect()).contains, corners)):
            self.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The canvas also shrinks when the verdict below it grows by a line.
        # That must not move what the user is about to click, so only a new window size fits it again.
        if self.is_fitted and self.window().size() != self._window_size_at_focus:
            self._window_size_at_focus = QSize()
            self.fit()
        else:
            self.set_camera(self.camera.with_room(self.room()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._window_size_at_focus = self.window().size()
        super().focusInEvent(event)

    # Messages

    def show_help(self, text: str = "") -> None:
        """Shows a line of help. With no text, the last help replaces any error."""
        self._help = text or self._help
        self._show_message(self._help, "muted")

    def show_error(self, text: str) -> None:
        self._show_message(text, "bad")
        announce(self.message, text)

    def show_notes(self, notes: Sequence[str]) -> None:
        """Say what had to be guessed in reading pasted text."""
        if text := " ".join(notes):
            self._show_message(text, "text")
            announce(self.message, text)

    def _show_message(self, text: str, tone: str) -> None:
        self.message.tone = tone
        self.message.setText(text)
        self.message.update()

    def describe(self, text: str) -> None:
        """Tell a screen reader what is selected."""
        self.setAccessibleDescription(text)
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.DescriptionChanged))

    # Events

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.pasted.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        card = grown(QRectF(self.rect()), -1)
        outline = QPainterPath()
        outline.addRoundedRect(card, CARD_CORNER, CARD_CORNER)
        with smooth_painter(self) as painter:
            draw_box(painter, card, CARD_CORNER, colours.surface)
            with saved(painter):
                painter.setClipPath(outline)
                self.paint(painter)
            edge = pen(colours.accent, 2) if self.hasFocus() else pen(colours.border, 1)
            painter.strokePath(outline, edge)


def with_toolbar(canvas: EditorCanvas, history: UndoHistory[Any], actions: list[Button]) -> QWidget:
    """The canvas under a toolbar of Undo, Redo, the given `actions` and the zoom buttons."""
    undo = Button(_("Undo"), history.undo, "flat", "undo", compact=True)
    redo = Button(_("Redo"), history.redo, "flat", "redo", compact=True)
    toolbar = row(undo, redo, *actions, None, *canvas.zoom_buttons(), spacing=2)
    whole = framed(column(toolbar, canvas, canvas.message, spacing=4))
    QShortcut(QKeySequence.StandardKey.Undo, whole).activated.connect(history.undo)
    redo_keys = QShortcut(whole)
    redo_keys.setKeys([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    redo_keys.activated.connect(history.redo)

    def refresh() -> None:
        canvas.show_help()
        canvas.fit_if_out_of_view()
        for button, possible in ((undo, history.can_undo), (redo, history.can_redo)):
            if button.hasFocus() and not possible:
                canvas.setFocus()
            button.setEnabled(possible)

    history.on_change(refresh)
    refresh()
    return whole
