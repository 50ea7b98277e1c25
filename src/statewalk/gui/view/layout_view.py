"""The widget that shows a snapshot in any layout. It has a legend, follows the search and reports picks."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import grown
from statewalk.gui.base.drawing.gesture import NEAR
from statewalk.gui.base.drawing.layers import Layers
from statewalk.gui.base.drawing.motion import eased
from statewalk.gui.base.drawing.shapes import saved, scaled_at
from statewalk.gui.base.jobs import Runner
from statewalk.gui.view.camera import Camera
from statewalk.gui.view.layout import EVERYTHING, NO_QUIZ, Layout, Pick, QuizMarks, ScreenState
from statewalk.gui.view.legend import LegendItem, legend_height, paint_legend
from statewalk.gui.view.speech import spoken_pick
from statewalk.gui.view.zoom_view import ZoomView
from statewalk.gui.widgets.controls import Button, column, framed, label, row
from statewalk.search.snapshot import Snapshot
from statewalk.support.i18n import _

_GLIDE_MILLISECONDS = 320
_MARGIN = 6
_COMFORT = 24  # pixels; a zoomed camera moves when its subject comes this near the edge


class LayoutView(ZoomView):
    picked = Signal(object)  # a Pick, or None for empty space
    activated = Signal(object)  # a Pick, by double click or Enter
    snapshot_shown = Signal()  # later than `show_snapshot`, if the layout needed time

    state_layout: Layout | None = None  # QWidget has taken the name `layout`
    snapshot: Snapshot | None = None  # the one on the screen

    def __init__(self, name: str, *, has_legend: bool = True) -> None:
        super().__init__(name)
        self.selected: Pick | None = None
        self.was_clicked = False  # the last pick was by mouse, not by key
        self._wanted: tuple[Snapshot, QuizMarks] | None = None
        self._zoom: float | None = None  # as `Layout.frame` takes it
        self._pointer: QPointF | None = None
        self._hovered: Pick | None = None
        self._pressed: Pick | None = None
        self._pressed_at = QPointF()
        self._has_legend = has_legend
        self._legend: list[LegendItem] = []
        self._layers = Layers()
        self._runner = Runner(self)
        self._camera_from = self.camera
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_GLIDE_MILLISECONDS)
        self._glide.valueChanged.connect(lambda: self.update())

        self.message = label(role="muted")
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.message.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        follow = Button(_("Follow the current position"), self.follow, "flat", "follow", compact=True)
        # Beside the legend, where the buttons cover nothing.
        self.controls = framed(row(*self.zoom_buttons(), follow, spacing=0, margin=1), "well")
        parts = column(self.message, row(None, self.controls), margin=_MARGIN)
        parts.setStretch(0, 1)
        self.setLayout(parts)

    def set_layout(self, layout: Layout | None, message: str = "") -> None:
        """Start afresh. The message shows until there is a snapshot to paint."""
        self._runner.cancel()
        self.state_layout, self._legend, self._layers = layout, [], Layers()
        self.snapshot = self._wanted = self._zoom = self.selected = self._hovered = self._pressed = None
        self.message.setText(message)
        self.update()

    def show_snapshot(self, snapshot: Snapshot, quiz: QuizMarks = NO_QUIZ, *, glide: bool = False) -> None:
        """Where the layout needs time to prepare, the last picture stays until it is ready."""
        if self.state_layout is None:
            return
        self._wanted = snapshot, quiz
        work = self.state_layout.preparation(snapshot)
        if work is None:
            self._show(snapshot, quiz, glide=glide)
        elif not self._runner.is_busy:
            self._runner.start(work, partial(self._prepared, snapshot, quiz))

    def _prepared(self, snapshot: Snapshot, quiz: QuizMarks, _result: object) -> None:
        assert self.state_layout and self._wanted
        if self.state_layout.preparation(self._wanted[0]):
            self._show(snapshot, quiz)  # a running search is always ahead, and must still be seen to move
        self.show_snapshot(*self._wanted)

    def _show(self, snapshot: Snapshot, quiz: QuizMarks, *, glide: bool = False) -> None:
        assert self.state_layout
        glide = glide and self.state_layout.glides and self.snapshot is not None
        self.state_layout.show(snapshot, quiz)
        self.snapshot, self._camera_from = snapshot, self.camera
        self.message.clear()
        self._aim(follows=True)
        self._hover(self._pointer)
        if glide:
            self._glide.start()
        self.snapshot_shown.emit()

    @property
    def _shown(self) -> Layout | None:
        """The layout, once it has something to paint."""
        return None if self.snapshot is None else self.state_layout

    def select(self, pick: Pick | None) -> None:
        self.selected = pick
        if pick and self.snapshot and self._wanted:
            self.setAccessibleDescription(spoken_pick(self.snapshot, pick, self._wanted[1]))
        box = self.box(pick)
        if self._shown and box is not None and not self.camera.room.contains(box):
            centred = replace(self.camera, centre=self.camera.to_drawing(box.center()))
            self.set_camera(centred.kept_within(self.bounds()))
        self.update()

    def box(self, pick: Pick | None) -> QRectF | None:
        return self._shown.box(self.camera, pick) if self._shown and pick else None

    def pick_at(self, point: QPointF) -> Pick | None:
        is_inside = self.camera.room.contains(point)
        return self._shown.pick_at(self.camera, point) if self._shown and is_inside else None

    def pick_next(self, direction: int) -> None:
        if self._shown:
            self.picked.emit(self._shown.next_pick(self.selected, direction))

    # The camera

    def room(self) -> QRectF:
        """What the legend and the buttons leave."""
        buttons = 0 if self.controls.isHidden() else self.controls.sizeHint().height() + 4
        inner = QRectF(self.rect()).adjusted(_MARGIN, 4, -_MARGIN, -4)
        inner.setHeight(max(1, round(inner.height() - max(buttons, self._legend_height()))))
        return inner

    def bounds(self) -> QRectF:
        return self._shown.bounds(self.camera.room) if self._shown else QRectF(0, 0, 1, 1)

    def zoom_limits(self) -> tuple[float, float]:
        return self._shown.zoom_limits(self.camera.room) if self._shown else (1, 1)

    def set_camera(self, camera: Camera) -> None:
        self._glide.stop()
        super().set_camera(camera)

    def _aim(self, *, follows: bool = False) -> None:
        """A camera that the user has placed stays put, unless it `follows` a subject that has left it."""
        layout = self._shown
        if layout is None:
            return
        self._legend = layout.legend() if self._has_legend else []
        camera = layout.frame(self.room(), self._zoom)
        if self._zoom and self.camera.zoom >= camera.zoom:
            held = replace(self.camera, room=camera.room).kept_within(layout.bounds(camera.room))
            if not follows or grown(held.room, -_COMFORT).contains(layout.subject_box(held)):
                camera = held
        self.set_camera(camera)

    def fit(self) -> None:
        self._zoom = EVERYTHING
        self._aim()
        self.camera_moved.emit()

    def follow(self) -> None:
        if self._shown and (camera := self._shown.close_up(self.room(), self.selected)):
            self.steer(camera)
        else:
            self._zoom = None
            self._aim()

    def steer(self, camera: Camera) -> None:
        self._zoom = camera.zoom if camera.zoom > self.zoom_limits()[0] else self._zoom
        self._hover(None)
        super().steer(camera.kept_within(self.bounds()))

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """Buttons and keys centre on what is selected, or on the subject, unless the user has left it."""
        if self._shown is None:
            return
        if factor < 1 and self.camera.zoom * factor <= self.zoom_limits()[0]:
            self.fit()
            return
        may_centre = about is None and self.camera.room.contains(self._target())
        super().zoom_by(factor, about)
        if may_centre:
            self.pan(self.camera.room.center() - self._target())

    def _target(self) -> QPointF:
        assert self._shown
        return (self.box(self.selected) or self._shown.subject_box(self.camera)).center()

    def look_like(self, other: "LayoutView") -> None:
        """Show the same part as another view of the same size and the same kind of layout."""
        if self._shown and self._shown.has_fixed_places:
            self._zoom = other._zoom
            self.set_camera(other.camera)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._aim()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if self._shown and event.type() == QEvent.Type.StyleChange:
            self._aim()
        elif self._shown and event.type() == QEvent.Type.LayoutRequest and self.room() != self.camera.room:
            self._aim()  # the buttons have been shown or hidden
        return handled

    # Painting

    def _legend_width(self) -> float:
        """Before the theme's scale."""
        buttons = 0 if self.controls.isHidden() else self.controls.sizeHint().width() + _MARGIN
        return (self.width() - 4 * _MARGIN - buttons) / theme.current().scale

    def _legend_height(self) -> float:
        return legend_height(self._legend, self._legend_width()) * theme.current().scale

    def shows_sums(self) -> bool:
        return self._shown is not None and self._shown.shows_sums(self.camera)

    def paint(self, painter: QPainter) -> None:
        layout, camera, glide = self._shown, self.camera, 1.0
        if layout is None:
            return
        if self._glide.state() == QVariantAnimation.State.Running:
            glide = eased(self._glide.currentValue())
            camera = self._camera_from.towards(camera, glide)
        with saved(painter):
            painter.setClipRect(camera.room)
            layout.paint(painter, camera, ScreenState(self.selected, self._hovered, glide))

        items = [item for item in self._legend if item.sample or self.shows_sums()]
        width, scale = self._legend_width(), theme.current().scale
        box = QRectF(0, 0, width, legend_height(items, width))
        top = (camera.room.bottom() + self.height() - _MARGIN / 2 - box.height() * scale) / 2
        with scaled_at(painter, QPointF(2 * _MARGIN, round(top)), scale):
            self._layers.begin(box)
            words = tuple(item.text for item in items)
            self._layers.paint(painter, "legend", box, lambda each: paint_legend(each, items, width), words)

    # The mouse and the keyboard

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        # A running search may move the picture before the button is released.
        self._pressed, self._pressed_at = self.pick_at(event.position()), event.position()
        self.was_clicked = True

    def clicked(self, point: QPointF) -> None:
        self.picked.emit(self._pressed if self.box(self._pressed) else None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click may have moved the picture, so what it was on comes first.
        is_same_spot = (event.position() - self._pressed_at).manhattanLength() < NEAR
        pick = self._pressed if is_same_spot and self.box(self._pressed) else self.pick_at(event.position())
        if pick:
            self.activated.emit(pick)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(None if self.gesture else event.position())
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _hover(self, point: QPointF | None) -> None:
        self._pointer, pick = point, None if point is None else self.pick_at(point)
        if pick != self._hovered:
            self._hovered = pick
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, self.was_clicked = Qt.Key, False
        if event.key() in (keys.Key_Up, keys.Key_Down):
            self.pick_next(1 if event.key() == keys.Key_Down else -1)
        elif event.key() in (keys.Key_Return, keys.Key_Enter) and self.selected:
            self.activated.emit(self.selected)
        else:
            super().keyPressEvent(event)
