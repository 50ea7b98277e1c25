"""Maps a drawing's own units to the pixels of a screen or the points of a page."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from statewalk.gui.base.drawing.boxes import centred
from statewalk.gui.base.drawing.motion import mix, mix_points
from statewalk.gui.base.drawing.shapes import scaled_at


def fitting_zoom(bounds: QRectF, room: QSizeF) -> float:
    """The largest zoom at which all of `bounds` fits. It is infinite for a single point."""
    sides = ((room.width(), bounds.width()), (room.height(), bounds.height()))
    return min((max(1.0, have) / need for have, need in sides if need), default=inf)


@dataclass(frozen=True)
class Camera:
    room: QRectF  # where the drawing is shown, in pixels
    centre: QPointF  # the point of the drawing that is in the middle of the room
    zoom: float  # pixels to one unit of the drawing

    @staticmethod
    def fitting(room: QRectF, bounds: QRectF, largest_zoom: float = inf) -> "Camera":
        return Camera(room, bounds.center(), min(largest_zoom, fitting_zoom(bounds, room.size())))

    @property
    def visible(self) -> QRectF:
        """The part of the drawing that is in the room."""
        return centred(self.centre, self.room.width() / self.zoom, self.room.height() / self.zoom)

    @cached_property
    def origin(self) -> complex:
        """The pixel that shows the drawing's (0, 0), as x + iy."""
        pixel = self.to_screen(QPointF())
        return complex(pixel.x(), pixel.y())

    def to_screen(self, point: QPointF) -> QPointF:
        return self.room.center() + (point - self.centre) * self.zoom

    def box_to_screen(self, box: QRectF) -> QRectF:
        return QRectF(self.to_screen(box.topLeft()), box.size() * self.zoom)

    def to_drawing(self, point: QPointF) -> QPointF:
        return self.centre + (point - self.room.center()) / self.zoom

    def applied_to(self, painter: QPainter) -> AbstractContextManager[None]:
        """Inside this `with` block, the painter draws in the drawing's units."""
        return scaled_at(painter, self.to_screen(QPointF()), self.zoom)

    def zoomed(self, zoom: float, about: QPointF) -> "Camera":
        """The pixel `about` goes on showing the same point of the drawing."""
        return Camera(self.room, mix_points(self.to_drawing(about), self.centre, self.zoom / zoom), zoom)

    def panned(self, shift: QPointF) -> "Camera":
        """The drawing moves by `shift` pixels."""
        return replace(self, centre=self.centre - shift / self.zoom)

    def with_room(self, room: QRectF) -> "Camera":
        """Every point of the drawing stays at the same pixel."""
        return Camera(room, self.to_drawing(room.center()), self.zoom)

    def kept_within(self, bounds: QRectF) -> "Camera":
        """Moved so that it shows no empty space beyond `bounds`. What is smaller than the room is centred."""

        def clamped(wanted: float, low: float, high: float) -> float:
            return (low + high) / 2 if low > high else min(high, max(low, wanted))

        half = self.visible.size() / 2
        x = clamped(self.centre.x(), bounds.left() + half.width(), bounds.right() - half.width())
        y = clamped(self.centre.y(), bounds.top() + half.height(), bounds.bottom() - half.height())
        return replace(self, centre=QPointF(x, y))

    def towards(self, other: "Camera", t: float) -> "Camera":
        return Camera(other.room, mix_points(self.centre, other.centre, t), mix(self.zoom, other.zoom, t))
