"""A diagram with its heading and legend: on one page of any size, or cut into pages."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import fitted, square
from statewalk.gui.base.drawing.shapes import fill, pen, saved
from statewalk.gui.handouts.handout import paint_number
from statewalk.gui.handouts.paper import MARGIN, Page, Slices, inside_margins, local_page
from statewalk.gui.handouts.typesetting import Paragraph, heading
from statewalk.gui.view.camera import Camera
from statewalk.gui.view.legend import LegendItem, legend_height, paint_legend
from statewalk.support.i18n import _
from statewalk.support.work import Progress, Work

_GAP = 12.0
_NARROWEST, _WIDEST_WORDS = 640.0, 1400.0
_LARGEST_ZOOM = 1.3
_LEAST_LEGIBLE_ZOOM = 0.42  # a node's number is then about 4.5 points
_ZOOM_OF_PARTS = 0.6


class Drawing(NamedTuple):
    """A tree or a map, in its own units."""

    bounds: QRectF
    boxes: Sequence[QRectF]  # of its nodes
    painting: Callable[[QPainter, Camera], Slices]


class Poster:
    def __init__(
        self, drawing: Drawing, title: str, subtitles: Sequence[str], legend: Sequence[LegendItem]
    ) -> None:
        self._bounds, self._boxes, self._painting = drawing
        self._title, self._subtitles, self._legend = title, subtitles, legend

    def whole(self) -> Page:
        width = max(_NARROWEST, self._bounds.width())
        top = self._top(QRectF(MARGIN / 2, MARGIN / 2, min(width, _WIDEST_WORDS), 0))
        figure = QRectF(top.bottomLeft(), QSizeF(width, self._bounds.height()))

        def paint(painter: QPainter) -> Slices:
            self._paint_top(painter, top)
            yield from self._paint_part(painter, self._bounds, fitted(self._bounds.size(), figure))

        return Page(QSizeF(width + MARGIN, figure.bottom() + MARGIN / 2), paint)

    def pages(self) -> Work[list[Page]]:
        """One page while that can be read. Otherwise the first is an index to parts that overlap."""
        upright, sideways = local_page(), local_page().transposed()
        paper = max((sideways, upright), key=lambda size: self._figure_on(size).width())
        if self._figure_on(paper).width() / self._bounds.width() >= _LEAST_LEGIBLE_ZOOM:
            return [Page(paper, partial(self._paint_first_page, paper, []))]
        wide, tall = (yield from self._parts(sideways)), (yield from self._parts(upright))
        part_paper, parts = (sideways, wide) if len(wide) <= len(tall) else (upright, tall)
        pages = [Page(part_paper, partial(self._paint_later_page, part_paper, part)) for part in parts]
        return [Page(paper, partial(self._paint_first_page, paper, parts)), *pages]

    def _top(self, room: QRectF, *notes: str) -> QRectF:
        """What the heading and the legend take of `room`."""
        words = heading(self._title, room.width(), *self._subtitles, *notes)
        height = words.height + legend_height(self._legend, room.width()) + _GAP
        return QRectF(room.topLeft(), QSizeF(room.width(), height))

    def _paint_top(self, painter: QPainter, top: QRectF, *notes: str) -> None:
        words = heading(self._title, top.width(), *self._subtitles, *notes)
        words.paint(painter, top.topLeft())
        with saved(painter):
            painter.translate(top.left(), top.top() + words.height)
            paint_legend(painter, self._legend, top.width())

    def _figure_on(self, paper: QSizeF, *notes: str) -> QRectF:
        room = inside_margins(paper)
        room.setTop(self._top(room, *notes).bottom())
        size = fitted(self._bounds.size(), room).size().boundedTo(self._bounds.size() * _LARGEST_ZOOM)
        return QRectF(QPointF(room.center().x() - size.width() / 2, room.top()), size)

    def _parts(self, paper: QSizeF) -> Work[list[QRectF]]:
        """They overlap by a node, so each node is whole on some page. Those that add no node are left out."""
        largest = QSizeF(max(box.width() for box in self._boxes), max(box.height() for box in self._boxes))
        size, overlap = _under_title(paper).size() / _ZOOM_OF_PARTS, largest + QSizeF(30, 30)
        lefts = _window_starts(self._bounds.left(), self._bounds.width(), size.width(), overlap.width())
        tops = _window_starts(self._bounds.top(), self._bounds.height(), size.height(), overlap.height())
        candidates = {}
        for top, left in product(tops, lefts):
            part = QRectF(QPointF(left, top), size)
            candidates[top, left] = {key for key, box in enumerate(self._boxes) if part.contains(box)}
            yield Progress(_("Drawing"), 0)
        copies = Counter(key for held in candidates.values() for key in held)
        for corner, held in sorted(candidates.items(), key=lambda item: len(item[1])):
            if all(copies[key] > 1 for key in held):
                copies.subtract(held)
                del candidates[corner]
        return [QRectF(QPointF(left, top), size) for top, left in candidates]

    def _paint_first_page(self, paper: QSizeF, parts: Sequence[QRectF], painter: QPainter) -> Slices:
        note = _("It is too large for one page. Each frame has the number of the page that enlarges it.")
        notes = [note] if parts else []
        figure = self._figure_on(paper, *notes)
        self._paint_top(painter, self._top(inside_margins(paper), *notes), *notes)
        yield from self._paint_part(painter, self._bounds, figure)
        zoom, colour = figure.width() / self._bounds.width(), theme.current().accent
        for number, part in enumerate(parts, 2):
            shown = part & self._bounds
            offset = (shown.topLeft() - self._bounds.topLeft()) * zoom
            frame = QRectF(figure.topLeft() + offset, shown.size() * zoom)
            fill(painter, None, pen(colour, 0.8, Qt.PenStyle.DashLine))
            painter.drawRect(frame)
            side = min(26, frame.width() * 0.8, frame.height() * 0.8)
            paint_number(painter, square(frame.center(), side), number)

    def _paint_later_page(self, paper: QSizeF, part: QRectF, painter: QPainter) -> Slices:
        room = inside_margins(paper)
        Paragraph(self._title, room.width(), bold=True, most_lines=1).paint(painter, room.topLeft())
        yield from self._paint_part(painter, part, _under_title(paper))

    def _paint_part(self, painter: QPainter, part: QRectF, figure: QRectF) -> Slices:
        camera = Camera.fitting(figure, part)
        with saved(painter):
            if part != self._bounds:
                painter.setClipRect(figure)
            with camera.applied_to(painter):
                yield from self._painting(painter, camera)


def _under_title(paper: QSizeF) -> QRectF:
    return inside_margins(paper).adjusted(0, 24, 0, 0)


def _window_starts(start: float, length: float, window: float, overlap: float) -> list[float]:
    """Where each window begins, if the fewest windows are spread evenly over a length."""
    count = ceil((length - overlap) / (window - overlap))
    if count <= 1:
        return [start]
    return [start + (length - window) * number / (count - 1) for number in range(count)]
