"""The rival's recorded search, as dots that spread while it thinks. No dot shows its state."""

from math import ceil, log10
from sys import maxsize

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from statewalk.game.rivals.rival import RivalSolution
from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import square
from statewalk.gui.base.drawing.shapes import draw_box, fill, pen, smooth_painter
from statewalk.gui.base.jobs import Runner
from statewalk.gui.modes.race.faces import Expression, paint_face
from statewalk.gui.view.camera import Camera
from statewalk.gui.view.disc import SearchDisc
from statewalk.gui.view.disc_dots import Disc, DotRaster
from statewalk.gui.view.disc_painting import DiscPicture
from statewalk.gui.view.looks import Look, paint_badge
from statewalk.gui.view.overlay import FRONTIER, UNREACHED, shade_colour, trail_colour
from statewalk.gui.view.tokens import Tokens
from statewalk.search.replay import Replay
from statewalk.search.run import Search
from statewalk.search.snapshot import SearchSnapshot
from statewalk.support.i18n import _
from statewalk.support.work import Work

_SIDE, _FACE = 250, 34
_MOST_PAINTED_DOTS = 700  # more go into one bitmap
_MOST_CORNERS = 400  # of a path's line
_DENSITY = 2.0


class WholeSearchDisc(SearchDisc):
    """Lays out the finished search at once, so that the dots spread from the middle and never move."""

    def room_for(self, count: int) -> int:
        return maxsize


def _steps_shown(steps: int, depth: int, share: float) -> int:
    """How many of a search's steps are shown after this share of the thinking time.

    A wide search starts slowly and speeds up, or its first layers would be over at once.
    """
    done: float = min(1.0, share) ** (1 + log10(max(1, steps / depth)) / 2)
    return ceil(steps * done)


def _camera_for(disc: Disc, room: QRectF) -> Camera:
    """A camera on the dots, and not on the whole disc, of which a deep search uses only one side."""
    x, y = disc.rings.points.real, disc.rings.points.imag
    box = QRectF(QPointF(x.min(), y.min()), QPointF(x.max(), y.max()))
    side = max(1, min(room.width(), room.height()) - theme.px(_FACE) - 4)
    return Camera(room, box.center(), side / max(1, box.width(), box.height()))


def _making_picture(layout: SearchDisc, replay: Replay, steps: int) -> Work[DiscPicture]:
    yield from layout.showing(SearchSnapshot(replay, replay.end_of(steps - 1)))
    return layout.picture


def _solution_dots(search: Search) -> list[int]:
    """The dots from the start to the goal. Empty if this search did not find the goal."""
    trace = search.trace
    halves = sorted(map(trace.lineage, trace.ends))  # the start's tree has the first root
    nodes = [*halves[0], *(node for half in halves[1:] for node in half[-2::-1])] if halves else []
    return [node - trace.iterations[-1].root for node in nodes]


class ThinkingView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The rival’s search"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._runner = Runner(self)  # a large search takes too long to colour between two moves
        self.entry: RivalSolution | None = None
        self.picture: DiscPicture | None = None
        self.steps = 0  # of the search, in the picture
        self._source: tuple[SearchDisc, Replay] | None = None
        self._solution: list[int] = []
        self._moves_made = 0
        self._expression: Expression = "thinking"
        self._raster: DotRaster | None = None
        self._image: QImage | None = None

    def sizeHint(self) -> QSize:
        return QSize(_SIDE, _SIDE)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def forget(self) -> None:
        self._runner.cancel()
        self.entry = self.picture = self._source = self._raster = self._image = None
        self.steps, self._solution = 0, []

    def show_rival(
        self, entry: RivalSolution, tokens: Tokens, seconds: float, moves_made: int, expression: Expression
    ) -> None:
        """A layout asks for `tokens`, but none is painted here."""
        if entry is not self.entry:
            self.forget()
            self.entry = entry
            if entry.recorded:
                self._source = WholeSearchDisc(tokens), Replay(entry.recorded)
                self._solution = _solution_dots(entry.recorded)
        if (moves_made, expression) != (self._moves_made, self._expression):
            self._moves_made, self._expression = moves_made, expression
            self.update()
        if entry.recorded and self._source and not self._runner.is_busy:
            steps = _steps_shown(entry.recorded.steps, entry.path.length, seconds / entry.thinking_seconds)
            if steps != self.steps:
                self._runner.start(
                    _making_picture(*self._source, steps), lambda made: self._show(made, steps)
                )

    def _show(self, picture: DiscPicture, steps: int) -> None:
        self.picture, self.steps, self._image = picture, steps, None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.entry is None:
            return
        side = min(self.width(), self.height())
        room = square(QRectF(self.rect()).center(), side)
        with smooth_painter(self) as painter:
            draw_box(painter, room, 10, theme.faded(theme.current().muted, 0.08))
            if self.entry.recorded is None:
                paint_face(
                    painter, square(room.center(), side * 0.7), self.entry.rival.face, self._expression
                )
            elif self.picture:
                camera = _camera_for(self.picture.disc, room)
                is_small = len(self.picture.disc.parents) <= _MOST_PAINTED_DOTS
                (_paint_dots if is_small else self._paint_bitmap)(painter, self.picture, camera)
                self._paint_way(painter, self.entry, self.picture, camera)

    def _paint_bitmap(self, painter: QPainter, picture: DiscPicture, camera: Camera) -> None:
        if self._raster is None or self._raster.key != (picture.disc, camera, _DENSITY, theme.current()):
            self._raster, self._image = DotRaster(picture.disc, camera, _DENSITY), None
        if self._image is None:
            self._image = self._raster.image(picture.overlay, 1.0)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self._raster.box, self._image)

    def _paint_way(
        self, painter: QPainter, entry: RivalSolution, picture: DiscPicture, camera: Camera
    ) -> None:
        """The way to the current node; or at the end the solution, which its face walks along."""
        disc, overlay = picture.disc, picture.overlay

        def draw_line(dots: list[int], colour: str, width: float) -> None:
            corners = [*dots[:: len(dots) // _MOST_CORNERS + 1], dots[-1]]
            painter.setPen(pen(colour, theme.px(2) * width))
            painter.drawPolyline(QPolygonF([disc.point(camera, dot) for dot in corners]))

        is_solved = bool(picture.goals and self._solution) and overlay.current is None
        if is_solved:
            draw_line(self._solution, trail_colour("solution"), 1.5)
            paint_badge(painter, disc.point(camera, self._solution[-1]), Look.GOAL, theme.px(8))
        elif overlay.trails:
            draw_line(list(overlay.trails[0].places), trail_colour("current"), 0.6)
        paint_badge(painter, disc.point(camera, 0), Look.START, theme.px(6))
        if is_solved:  # of a search in stages, only the last stage is drawn
            here = self._solution[max(0, self._moves_made - (entry.path.length + 1 - len(self._solution)))]
            paint_face(
                painter, square(disc.point(camera, here), theme.px(_FACE)), entry.rival.face, self._expression
            )


def _paint_dots(painter: QPainter, picture: DiscPicture, camera: Camera) -> None:
    """The disc's own bitmap is made for a whole stage. In this room, a small search needs bolder dots."""
    disc, shades = picture.disc, picture.overlay.shades
    dots = np.flatnonzero(shades != UNREACHED).tolist()
    points = {dot: disc.point(camera, dot) for dot in dots}
    radius = max(
        2.0, min(0.3 / len(disc.parents) ** 0.5, 0.3 / disc.rings.depths.max(initial=6)) * camera.zoom
    )
    painter.setPen(pen(theme.faded(theme.current().muted, 0.55), radius / 3))
    painter.drawLines(
        [QLineF(points[parent], points[dot]) for dot in dots if (parent := int(disc.parents[dot])) >= 0]
    )
    for dot in dots:
        colour = shade_colour(int(shades[dot]))
        fill(painter, theme.current().surface if shades[dot] == FRONTIER else colour, pen(colour, radius / 2))
        painter.drawEllipse(points[dot], radius, radius)
