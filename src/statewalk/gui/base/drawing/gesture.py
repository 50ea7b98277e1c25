"""Tells a click from a drag, and finds the nearest target, allowing for an unsteady hand."""

from collections.abc import Iterable
from math import hypot
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF

from statewalk.gui.base.drawing.motion import eased, phase

_SETTLE_SECONDS = 0.16
DRIFT = 22  # pixels that a click may wander
NEAR = 20  # pixels by which a target may be missed

Target = TypeVar("Target")


def distance_to(box: QRectF, point: QPointF) -> float:
    """0 inside the box."""
    across = max(box.left() - point.x(), 0, point.x() - box.right())
    return hypot(across, max(box.top() - point.y(), 0, point.y() - box.bottom()))


def nearest(point: QPointF, boxes: Iterable[tuple[Target, QRectF]], reach: float = NEAR) -> Target | None:
    """The target whose box is nearest, if any is within reach. Of equals, the first."""
    measured = ((distance_to(box, point), target) for target, box in boxes)
    distance, target = min(measured, key=lambda pair: pair[0], default=(0, None))
    return target if distance <= reach else None


class Gesture:
    """The hand's way from the press of the button to its release."""

    def __init__(self, start: QPointF, size: float = 0) -> None:
        """`size` is that of the thing pressed: people are less careful with a large one."""
        self.start = self.point = start
        self._slack = max(DRIFT, 0.3 * size)
        self._farthest = 0.0

    def move_to(self, point: QPointF) -> None:
        self.point = point
        self._farthest = max(self._farthest, self.distance)

    @property
    def shift(self) -> QPointF:
        return self.point - self.start

    @property
    def distance(self) -> float:
        return hypot(self.shift.x(), self.shift.y())

    @property
    def is_drag(self) -> bool:
        return self._farthest > self._slack

    @property
    def is_taken_back(self) -> bool:
        """Whether the pointer was dragged away and then brought back to where it began."""
        return self._farthest > DRIFT and self.distance <= min(self._slack, self._farthest / 2)

    @property
    def is_click(self) -> bool:
        return not self.is_drag and not self.is_taken_back


class Release:
    """A move's animation starts from where the piece was let go. If none comes, the piece slips back."""

    def __init__(self) -> None:
        self._when = monotonic()
        self._over = False

    def is_settling(self) -> bool:
        return monotonic() - self._when < _SETTLE_SECONDS

    def remaining(self, *, is_moving: bool) -> float:
        """How much of the hand's displacement still holds, from 1 to 0."""
        if is_moving:
            return 0 if self._over else 1
        self._over = not self.is_settling()
        return 1 - eased(phase(monotonic() - self._when, 0, _SETTLE_SECONDS))
