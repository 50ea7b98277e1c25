"""Paints roads, places, labels, the player's pin and the landscape behind them."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import centred, grown, square
from statewalk.gui.base.drawing.marks import draw_star
from statewalk.gui.base.drawing.shapes import draw_box, fill, pen, polyline, saved, scaled_at, smooth_curve
from statewalk.gui.base.drawing.text import draw_text
from statewalk.gui.base.theme import INK, PAPER
from statewalk.gui.families.graph.layout import LINE_HEIGHT, RoadMapLayout, em_width, qpoint
from statewalk.gui.view.looks import Look, paint_badge

Colour = str | QColor

_MOST_OVERVIEW_ROADS, _MOST_OVERVIEW_PLACES = 2400, 300
_AREA_PER_DECORATION = 11_000  # square pixels
_FIELD_CORNERS = ((1.2, 0), (0.7, 0.9), (-0.5, 1), (-1.2, 0.1), (-0.7, -0.9), (0.6, -1))


class MapColours(NamedTuple):
    land: Colour
    road: Colour
    road_edge: Colour
    face: Colour  # of discs and cost labels
    text: Colour
    estimate: Colour


_LIGHT = MapColours("#dcebc0", "#fffaea", "#a89a76", PAPER, INK, "#6a3fb0")
_DARK = MapColours("#22383c", "#66748c", "#131c27", "#2c3850", "#f2f4f8", "#d2bcff")
_HIGH_CONTRAST = MapColours("#ffffff", "#c4c4c4", "#000000", "#ffffff", "#000000", "#46148c")


def scene_colours() -> MapColours:
    colours = theme.current()
    return _HIGH_CONTRAST if colours.high_contrast else _DARK if colours.dark else _LIGHT


# Roads


def _road_path(layout: RoadMapLayout, road: int) -> QPainterPath:
    fraction = _before_target(layout, road, 0.7) if layout.map.directed else 1
    tail, middle, target, head = layout.along(road, (0, 0.5, 1, fraction))
    path = QPainterPath(qpoint(tail))
    path.quadTo(qpoint(tail + (2 * middle - (tail + target) / 2 - tail) * fraction), qpoint(head))
    return path


def _arrowhead_size(layout: RoadMapLayout) -> float:
    return max(5.0, layout.road_width * 2.5)


def _before_target(layout: RoadMapLayout, road: int, heads: float) -> float:
    """The fraction of a road at which its target's disc is still this many arrowheads away."""
    return max(0.1, 1 - (layout.radius + 2 + heads * _arrowhead_size(layout)) / layout.lengths[road])


def paint_roads(
    painter: QPainter,
    layout: RoadMapLayout,
    roads: Iterable[int],
    colour: Colour,
    road_edge: Colour | None,
    weight: float = 1,
) -> None:
    paths, heads = [], []
    for road in roads:
        paths.append(_road_path(layout, road))
        if layout.map.directed:
            tip, base = layout.along(road, (_before_target(layout, road, 0), _before_target(layout, road, 1)))
            half_width = _arrowhead_size(layout) * (0.3 + 0.24 * weight)
            wing = 1j * (tip - base) / (abs(tip - base) + 1e-9) * half_width
            heads.append(QPolygonF([qpoint(tip), qpoint(base + wing), qpoint(base - wing)]))
    for ink, rim in ((road_edge, max(1.5, layout.road_width * 0.4)), (colour, 0)):
        if ink:
            line = pen(ink, layout.road_width * weight + rim)
            for path in paths:
                painter.strokePath(path, line)
            fill(painter, ink, pen(ink, rim + 0.5))
            for head in heads:
                painter.drawPolygon(head)


def paint_thin_roads(
    painter: QPainter, layout: RoadMapLayout, pairs: NDArray[np.int_], colour: QColor
) -> None:
    """Straight lines without antialiasing, which is the only quick way to draw thousands."""
    ends = np.ascontiguousarray(layout.points[pairs])
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(pen(colour, 0))
        painter.drawLines([QLineF(*line) for line in ends.view(float).reshape(-1, 4).tolist()])


# Places and labels


def paint_cost(
    painter: QPainter, box: QRectF, text: str, size: float, colours: MapColours, edge: Colour | None = None
) -> None:
    draw_box(painter, box, size * 0.42, colours.face, pen(edge or colours.road_edge, 1.8 if edge else 1))
    draw_text(painter, box, text, size, colours.text, bold=edge is not None)


def paint_place(
    painter: QPainter, layout: RoadMapLayout, place: int, face: Colour, ink: Colour, rim: Colour
) -> None:
    radius = layout.radius
    fill(painter, face, pen(rim, max(1.0, min(2.4, radius * 0.14))))
    painter.drawEllipse(qpoint(layout.points[place]), radius, radius)
    if layout.names_inside:
        name = layout.map.names[place]
        size = max(layout.text_size, min(layout.text_size * 1.3, radius * 1.55 / max(1.2, em_width(name))))
        draw_text(painter, grown(layout.disc(place), 3), name, size, ink, bold=True)


def paint_badges(
    painter: QPainter, layout: RoadMapLayout, place: int, *, is_start: bool, has_key: bool = False
) -> None:
    """A goal's star and the start's arrow. They go inside the disc, or on its rim if it holds a name."""
    is_goal, star, start = (
        place in layout.map.goals,
        layout.star_box(place, has_key=has_key),
        layout.start_box(place),
    )
    if is_goal:
        draw_star(painter, star.center(), star.width() / 2, max(1.0, star.width() * 0.04))
    if is_start and (layout.names_inside or not is_goal):
        paint_badge(painter, start.center(), Look.START, start.width() / 2)


def paint_name(
    painter: QPainter, layout: RoadMapLayout, place: int, colours: MapColours, *, has_note: bool = True
) -> None:
    """Until a place has its note, the name takes whichever line of the label is nearer to the disc."""
    if not layout.names_inside:
        name, label = layout.map.names[place], layout.place_labels[place]
        line = QRectF(label.topLeft(), QSizeF(label.width(), layout.text_size * LINE_HEIGHT))
        if not has_note and label.center().y() < layout.points[place].imag - 1:
            line.moveBottom(label.bottom())
        _paint_label_line(painter, layout, place, line, name, colours.text, colours.land, bold=True)


def paint_note(
    painter: QPainter,
    layout: RoadMapLayout,
    place: int,
    text: str,
    ink: Colour,
    land: Colour,
    *,
    bold: bool = False,
) -> None:
    if text and layout.widest_note:
        line = QRectF(layout.place_labels[place])
        line.setTop(line.bottom() - layout.text_size * LINE_HEIGHT)
        _paint_label_line(painter, layout, place, line, text, ink, land, bold=bold)


def _paint_label_line(
    painter: QPainter,
    layout: RoadMapLayout,
    place: int,
    line: QRectF,
    text: str,
    ink: Colour,
    land: Colour,
    *,
    bold: bool,
) -> None:
    """Text as near to its place as `line` allows, on a background that fades any road under it."""
    width = (em_width(text) + 0.3) * layout.text_size
    if text == layout.map.names[place]:  # a long name may be cut short, but never a number
        width = min(width, line.width())
    left = max(line.left(), min(layout.points[place].real - width / 2, line.right() - width))
    box = QRectF(left, line.top(), width, line.height())
    draw_box(painter, box, layout.text_size * 0.4, theme.faded(land, 1 if layout.map.directed else 0.9))
    draw_text(painter, box, text, layout.text_size, ink, bold=bold, least=1)


def paint_pin(painter: QPainter, box: QRectF, *, is_happy: bool = True) -> None:
    """A map pin with a face, whose tip is at the bottom of the box."""
    with scaled_at(painter, QPointF(box.center().x(), box.bottom()), box.height()):
        head = QPointF(0, -0.63)
        body = QPainterPath(QPointF())
        body.arcTo(square(head, 0.72), -35, 250)
        body.closeSubpath()
        fill(painter, theme.TEAMS[1], 0.05)
        painter.drawPath(body)
        fill(painter, PAPER)
        painter.drawEllipse(head, 0.25, 0.25)
        fill(painter, INK)
        for side in (-1, 1):
            painter.drawEllipse(head + QPointF(side * 0.09, -0.05), 0.032, 0.045)
        fill(painter, None, 0.032)
        mouth = square(head + QPointF(0, 0.04 if is_happy else 0.19), 0.2)
        painter.drawArc(mouth, (205 if is_happy else 35) * 16, (130 if is_happy else 110) * 16)


def paint_overview(painter: QPainter, layout: RoadMapLayout, colours: MapColours) -> None:
    """The whole map with no labels, for a small picture."""
    if layout.is_detailed:
        paint_roads(painter, layout, range(len(layout.map.ends)), colours.road, colours.road_edge)
    else:
        shortest = layout.lengths.argsort()[:_MOST_OVERVIEW_ROADS]
        paint_thin_roads(painter, layout, layout.map.ends[shortest], QColor(colours.road_edge))
    for place in range(len(layout.points)) if len(layout.points) <= _MOST_OVERVIEW_PLACES else ():
        paint_place(painter, layout, place, colours.face, colours.text, colours.text)
    for place in sorted(layout.map.goals)[:_MOST_OVERVIEW_ROADS]:
        paint_badges(painter, layout, place, is_start=False)


# The landscape


def paint_landscape(painter: QPainter, layout: RoadMapLayout) -> None:
    """Fields; and woods, hills and ponds wherever no road or label lies."""
    land, area, random = scene_colours().land, layout.area, Random(len(layout.map.names))
    painter.fillRect(area, land)
    if theme.current().high_contrast:
        return
    painter.setClipRect(area)
    for tint in ("#8fc477", "#f3e6a6") * 5:
        centre = QPointF(random.random() * area.width(), random.random() * area.height())
        with scaled_at(painter, centre, area.width() * 0.15, area.height() * 0.14):
            corners = [
                (x + random.uniform(-0.4, 0.4), y + random.uniform(-0.4, 0.4)) for x, y in _FIELD_CORNERS
            ]
            seam = (corners[0][0] + corners[-1][0]) / 2, (corners[0][1] + corners[-1][1]) / 2
            fill(painter, theme.faded(tint, 0.03 if theme.current().dark else 0.15))
            painter.drawPath(smooth_curve(seam, *corners, seam))
    size, taken = layout.text_size * 1.5, list[QRectF]()
    for _decoration in range(
        int(area.width() * area.height() / _AREA_PER_DECORATION) * layout.has_room_for_text
    ):
        centre = QPointF(random.random() * area.width(), random.random() * area.height())
        box = centred(centre, size * 3.2, size * 2.2)
        room = grown(box, size * 0.45)
        if (
            layout.placer.is_free(room)
            and not layout.placer.line_length_under(room)
            and not any(map(room.intersects, taken))
        ):
            taken.append(grown(box, size))
            with scaled_at(painter, centre, size):
                random.choice((_paint_wood, _paint_wood, _paint_firs, _paint_peaks, _paint_pond))(painter)


def _fill_pale(painter: QPainter, colour: str) -> None:
    """Decorations are paler than the map, so that nobody takes one for a place."""
    land, is_dark = scene_colours().land, theme.current().dark
    face = theme.blend(land, colour, 0.3 if is_dark else 0.8)
    fill(painter, face, pen(theme.blend(face, "#101820" if is_dark else INK, 0.3), 0.05))


def _paint_wood(painter: QPainter) -> None:
    for x, y, colour in ((0.1, -0.35, "#7dbb6c"), (-0.8, 0.05, "#98cb74"), (0.85, 0.2, "#8ac46f")):
        _fill_pale(painter, "#a87347")
        painter.drawRect(QRectF(x - 0.07, y + 0.3, 0.14, 0.45))
        _fill_pale(painter, colour)
        painter.drawEllipse(QPointF(x, y), 0.46, 0.48)


def _paint_firs(painter: QPainter) -> None:
    _fill_pale(painter, "#5fa87c")
    for x, y in ((0.15, -0.2), (-0.65, 0.1), (0.85, 0.3)):
        for top, half in ((-0.25, 0.45), (-0.7, 0.34)):
            foot = y + top + half * 2
            painter.drawPath(polyline((x, y + top), (x + half, foot), (x - half, foot), (x, y + top)))


def _paint_peaks(painter: QPainter) -> None:
    for x, top, half in ((0.6, -0.4, 0.9), (-0.4, -0.9, 1.1)):
        _fill_pale(painter, "#aab4bd")
        painter.drawPath(polyline((x, top), (x + half, 0.75), (x - half, 0.75), (x, top)))
        _fill_pale(painter, "#ffffff")
        side = half * 0.5 / (0.75 - top)
        cap = ((x + side, top + 0.5), (x + 0.1, top + 0.42), (x - 0.05, top + 0.6), (x - side, top + 0.5))
        painter.drawPath(polyline((x, top), *cap, (x, top)))


def _paint_pond(painter: QPainter) -> None:
    _fill_pale(painter, "#8fd0ea")
    shore = ((1.5, -0.6), (0.2, -0.8), (-0.4, -0.35), (-1.6, -0.4), (-1.3, 0.7), (1.3, 0.75))
    painter.drawPath(smooth_curve((1.4, 0.075), *shore, (1.4, 0.075)))
    painter.setPen(pen(theme.faded(PAPER, 0.25 if theme.current().dark else 0.8), 0.07))
    for x, y in ((-0.7, 0.2), (0.3, -0.1)):
        painter.drawLine(QPointF(x, y), QPointF(x + 0.5, y))
