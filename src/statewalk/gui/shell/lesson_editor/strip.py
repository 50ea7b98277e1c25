"""The row of a lesson's thumbnails. It emits requests, and the editor makes the changes."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPainterPath, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from statewalk.classroom.lessons import Slide
from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import grown
from statewalk.gui.base.drawing.shapes import draw_box, pen, saved, smooth
from statewalk.gui.base.drawing.text import draw_text, text_width
from statewalk.gui.modes.registry import TABS
from statewalk.gui.shell.thumbnails import Thumbnails
from statewalk.gui.widgets.controls import tooltip
from statewalk.gui.widgets.lazy_table import Index
from statewalk.search.methods import algorithm_title
from statewalk.support.i18n import _

_GAP, _NAME_HEIGHT, _CORNER = 5, 20, 7
_SHAPE = 1.6
_EDGE, _EDGE_STEP = 36, 14  # a drag this near either end scrolls the strip
_LONGEST_TIP = 300


def slide_name(slide: Slide) -> str:
    spec = slide.spec
    if slide.is_text:
        return _("Text")
    if spec.mode == "compare" and spec.searches:
        return " · ".join(algorithm_title(search.algorithm, short=True) for search in spec.searches)
    if spec.mode == "search":
        return algorithm_title(spec.options.for_tracing().algorithm, short=True)
    return _("Your turn") if spec.mode == "turn" else _(TABS[spec.mode])


class _SlideCard(QStyledItemDelegate):
    def __init__(self, strip: "SlideStrip") -> None:
        super().__init__(strip)
        self._strip = strip

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._strip.picture_size + QSize(2 * _GAP, _GAP + _NAME_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        strip, colours, number = self._strip, theme.current(), index.row()
        slide, is_chosen = strip.slides[number], number == strip.currentRow()
        box = QRectF(QRect(option.rect.topLeft() + QPoint(_GAP, _GAP), strip.picture_size))
        picture = strip.pictures.picture(slide, strip.picture_size, strip.devicePixelRatio())
        outline = QPainterPath()
        outline.addRoundedRect(box, _CORNER, _CORNER)
        with saved(painter):
            smooth(painter)
            painter.setOpacity(0.35 if number == strip.dragged else 1)
            with saved(painter):
                painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
                painter.drawPixmap(box.topLeft(), picture)
            style = Qt.PenStyle.SolidLine if strip.is_on_stage else Qt.PenStyle.DotLine
            painter.strokePath(
                outline, pen(colours.accent, 3, style) if is_chosen else pen(colours.border, 1)
            )
            if slide.spec.quiz:
                tag = QRectF(0, 0, text_width(_("Quiz"), 12, bold=True) + 12, 18)
                tag.moveTopRight(grown(box, -4).topRight())
                draw_box(painter, tag, 9, colours.warm_soft, pen(colours.warm, 1))
                draw_text(painter, tag, _("Quiz"), 12, colours.warm, bold=True)
            line = QRectF(box.left() + 2, box.bottom() + 2, box.width() - 4, _NAME_HEIGHT - 2)
            name, ink = f"{number + 1}  {slide_name(slide)}", colours.accent if is_chosen else colours.muted
            draw_text(painter, line, name, 12, ink, bold=is_chosen, align=Qt.AlignmentFlag.AlignLeft, least=1)
            if strip.dragged is not None and number == strip.target != strip.dragged:
                left = box.left() - _GAP if number < strip.dragged else box.right() + 1
                draw_box(painter, QRectF(left, box.top(), 4, box.height()), 2, colours.warm)


class SlideStrip(QListWidget):
    chosen = Signal(int)
    move_wanted = Signal(int)  # of the chosen slide, to this place
    duplicate_wanted, delete_wanted, edit_wanted = Signal(), Signal(), Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pictures = Thumbnails(self)
        self.pictures.ready.connect(self.viewport().update)
        self.slides: Sequence[Slide] = ()
        self.picture_size = QSize(128, 80)
        self.is_on_stage = True  # the window is showing the selected slide
        self.dragged: int | None = None
        self.target = 0
        self._pressed: QPoint | None = None
        self._pointer = QPoint()
        self._scroller = QTimer(self, interval=16)
        self._scroller.timeout.connect(self._follow_drag)
        self.setAccessibleName(_("Scenes"))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_SlideCard(self))

    def set_height(self, height: int) -> None:
        self.setFixedHeight(height)
        tall = height - _GAP - _NAME_HEIGHT - 13  # the frame and the scroll bar
        self.picture_size = QSize(round(tall * _SHAPE), tall)
        self.reset()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def show_slides(self, slides: Sequence[Slide], index: int, *, is_on_stage: bool) -> None:
        before, self.slides, self.is_on_stage = self.slides, slides, is_on_stage
        while self.count() > len(slides):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(slides) - self.count()))
        for number, slide in enumerate(slides):
            if number >= len(before) or before[number] is not slide:
                item, caption = self.item(number), slide.caption[:_LONGEST_TIP]
                item.setText(f"{number + 1} {slide_name(slide)} {caption}")  # for screen readers
                item.setToolTip(tooltip(caption))
        self.setCurrentRow(index)
        self.scrollTo(self.currentIndex())
        self.viewport().update()

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (number := self.indexAt(point).row()) >= 0:
            self._pressed = point
            self.chosen.emit(number)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.indexAt(event.position().toPoint()).isValid():
            self.edit_wanted.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint()
        if self._pressed is None:
            return
        if (
            self.dragged is None
            and abs(self._pointer.x() - self._pressed.x()) > QApplication.startDragDistance()
        ):
            self.dragged = self.currentRow()
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._scroller.start()
        if self.dragged is not None:
            self._follow_drag()

    def _follow_drag(self) -> None:
        bar, across = self.horizontalScrollBar(), self._pointer.x()
        bar.setValue(
            bar.value() + _EDGE_STEP * ((across > self.viewport().width() - _EDGE) - (across < _EDGE))
        )
        place = (across + bar.value()) // (self.picture_size.width() + 2 * _GAP)
        self.target = max(0, min(self.count() - 1, place))
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_dragging = self.dragged is not None
        self._end_drag()
        if was_dragging:
            self.move_wanted.emit(self.target)

    def _end_drag(self) -> None:
        self.dragged = self._pressed = None
        self._scroller.stop()
        self.viewport().unsetCursor()
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar, turn = self.horizontalScrollBar(), event.angleDelta()
        bar.setValue(bar.value() - (turn.x() or turn.y()))

    # The keyboard

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and _is_ctrl_d(event)
        ):
            event.accept()  # elsewhere it opens the daily puzzle
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, here, last = Qt.Key, self.currentRow(), self.count() - 1
        places: dict[int, int] = {
            keys.Key_Left: here - 1,
            keys.Key_Right: here + 1,
            keys.Key_Home: 0,
            keys.Key_End: last,
        }
        if event.key() == keys.Key_Escape and self.dragged is not None:
            self._end_drag()
        elif event.key() in places:
            is_moving = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if 0 <= places[event.key()] <= last:
                (self.move_wanted if is_moving else self.chosen).emit(places[event.key()])
        elif event.key() in (keys.Key_Delete, keys.Key_Backspace):
            self.delete_wanted.emit()
        elif event.key() in (keys.Key_Return, keys.Key_Enter, keys.Key_F2):
            self.edit_wanted.emit()
        elif _is_ctrl_d(event):
            self.duplicate_wanted.emit()
        else:
            event.ignore()


def _is_ctrl_d(event: QKeyEvent) -> bool:
    return event.key() == Qt.Key.Key_D and event.modifiers() == Qt.KeyboardModifier.ControlModifier
