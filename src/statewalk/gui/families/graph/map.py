"""A search, or the distances to the goal, drawn on the road map."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import grown
from statewalk.gui.base.drawing.gesture import NEAR
from statewalk.gui.base.drawing.layers import Layers
from statewalk.gui.base.drawing.raster import pixel_density
from statewalk.gui.base.drawing.shapes import draw_box, fill, pen, scaled_at
from statewalk.gui.base.drawing.text import draw_text
from statewalk.gui.families.graph import art
from statewalk.gui.families.graph.layout import RoadMapLayout, fit_layout, qpoint
from statewalk.gui.families.graph.road_map import road_map_of
from statewalk.gui.view.family_map import FamilyMap
from statewalk.gui.view.overlay import FRONTIER, RAMP, UNREACHED, Overlay
from statewalk.puzzles.graph.model import GraphPuzzle
from statewalk.search.narration import number_text
from statewalk.search.puzzle import State

_MOST_DISCS = 160  # places in view; more are drawn as dots
_MOST_WIDE_ROADS = 400  # roads in view; more are drawn as thin lines
_MOST_HIGHLIGHTS = 40  # among dots and thin lines: goals, or roads of one path, that are still drawn in full
_MOST_COVERAGE = 0.6  # the share of the picture that thin lines may cover
_TRAIL_WIDTHS = {"solution": 1.3, "current": 1.0, "walked": 0.6}  # times a road's

_Numbers = NDArray[np.intp]  # of places, or of roads


class GraphMap(FamilyMap):
    writes_notes = True

    def __init__(self, puzzle: GraphPuzzle) -> None:
        super().__init__()
        self._map = road_map = road_map_of(puzzle)
        self.size = len(self._map.names)
        costs = [*puzzle.estimates.values(), *puzzle.to_goal.values()]
        self.widest_number = "0" * max(2, *(len(number_text(cost)) for cost in costs))
        self._layouts = lru_cache(3)(
            lambda size, notes, meaning, _theme: fit_layout(
                road_map, QSizeF(*size), notes, key_meaning=meaning
            )
        )
        self._layers = Layers()

    def number_of(self, state: State) -> int:
        return self._map.numbers[str(state)]

    def state_at(self, number: int) -> State:
        return self._map.names[number]

    def layout(self, area: QRectF) -> RoadMapLayout:
        size, overlay = (area.width(), area.height()), self.overlay
        return self._layouts(size, overlay.widest_notes, overlay.key_meaning, theme.current())

    def place_box(self, area: QRectF, number: int) -> QRectF:
        return self.layout(area).disc(number).translated(area.topLeft())

    def place_near(self, area: QRectF, point: QPointF) -> int | None:
        return self.layout(area).place_near(point - area.topLeft(), NEAR)

    def writes_sums(self, area: QRectF, overlay: Overlay) -> bool:
        return _has_full_notes(self.layout(area), overlay)

    def paint_map(self, painter: QPainter, area: QRectF, overlay: Overlay) -> None:
        layout = self.layout(area)
        shown = painter.clipBoundingRect() & area if painter.hasClipping() else area
        shown = shown.translated(-area.topLeft())
        places, roads = _in_view(layout, shown)
        self._layers.begin(shown)
        with scaled_at(painter, area.topLeft(), 1):
            self._layers.paint(
                painter, "roads", shown, lambda each: _paint_roads(each, layout, roads), layout
            )
            are_wide = len(roads) <= _MOST_WIDE_ROADS
            _paint_search_tree(painter, layout, overlay, places, roads_are_wide=are_wide)
            highlights = _paint_paths(painter, layout, overlay, roads_are_wide=are_wide)
            discs = places.tolist()
            if len(places) > _MOST_DISCS:
                _paint_dots(painter, layout, overlay, places, shown)
                discs = [overlay.start, *sorted(self._map.goals)[:_MOST_HIGHLIGHTS], *overlay.subject()]
            if layout.place_labels or layout.cost_labels:
                labels = partial(_paint_labels, layout=layout, roads=roads, places=places)
                self._layers.paint(painter, "labels", shown, labels, layout)
            for road in highlights.keys() & layout.cost_labels.keys():
                _paint_cost(painter, layout, road, highlights[road])
            for place in discs:
                _paint_place(painter, layout, overlay, place)
                _paint_note(painter, layout, overlay, place)
            if layout.widest_key:
                _paint_keys(painter, layout, overlay)
            if overlay.player is not None:
                art.paint_pin(painter, layout.pin_box(overlay.player))


def _map_colours() -> art.MapColours:
    colours = theme.current()
    road = theme.blend(colours.surface, colours.muted, 0.6 if colours.high_contrast else 0.3)
    return art.MapColours(colours.surface, road, road, colours.surface, colours.text, colours.muted)


def _has_full_notes(layout: RoadMapLayout, overlay: Overlay) -> bool:
    return layout.widest_note in overlay.widest_notes[:1]


def _names_follow_notes(layout: RoadMapLayout) -> bool:
    """On a small map, names are painted with the notes. On a large one they are cached with the roads."""
    return layout.is_detailed and bool(layout.widest_note)


def _in_view(layout: RoadMapLayout, shown: QRectF) -> tuple[_Numbers, _Numbers]:
    """The places and the roads to draw. On a large map, a road needs an end that is in view or near it."""
    near, x, y = grown(shown, 6 * layout.text_size), layout.points.real, layout.points.imag
    is_near = (x > near.left()) & (x < near.right()) & (y > near.top()) & (y < near.bottom())
    is_small = len(layout.map.roads) <= _MOST_WIDE_ROADS
    return np.flatnonzero(is_near), np.flatnonzero(is_near[layout.map.ends].any(axis=1) | is_small)


# The parts that do not change during a search


def _paint_roads(painter: QPainter, layout: RoadMapLayout, roads: _Numbers) -> None:
    if len(roads) <= _MOST_WIDE_ROADS:
        art.paint_roads(painter, layout, roads.tolist(), _map_colours().road, None, 0.6)
        return
    # The more of the picture that thin lines cover, the paler they are.
    pixels = layout.area.width() * layout.area.height()
    strength = max(0.1, 0.3 - layout.lengths[roads].sum() / pixels / 4)
    colour = theme.blend(theme.current().surface, theme.current().muted, strength)
    if not layout.place_labels:  # zoomed out, the longest roads would only fill the gaps between the rest
        roads = roads[layout.lengths[roads].argsort()]
        roads = roads[layout.lengths[roads].cumsum() < _MOST_COVERAGE * pixels]
    art.paint_thin_roads(painter, layout, layout.map.ends[roads], colour)


def _paint_labels(painter: QPainter, layout: RoadMapLayout, roads: _Numbers, places: _Numbers) -> None:
    for road in layout.cost_labels.keys() & roads.tolist():
        _paint_cost(painter, layout, road)
    for place in () if _names_follow_notes(layout) else layout.place_labels.keys() & places.tolist():
        art.paint_name(painter, layout, place, _map_colours())


def _paint_cost(painter: QPainter, layout: RoadMapLayout, road: int, edge: str | None = None) -> None:
    cost = layout.map.roads[road].cost
    art.paint_cost(painter, layout.cost_labels[road], cost, layout.text_size, _map_colours(), edge)


# The search


def _roads_of(layout: RoadMapLayout, steps: Iterable[tuple[int, int]]) -> list[int]:
    """A search made by hand may hold a mistaken move, which has no road."""
    between = layout.map.road_between
    return [between[step] for step in steps if step in between]


def _paint_search_tree(
    painter: QPainter, layout: RoadMapLayout, overlay: Overlay, places: _Numbers, *, roads_are_wide: bool
) -> None:
    """The road by which each place was reached."""
    colour = theme.blend(theme.current().surface, QColor.fromRgba(int(overlay.colours[RAMP + 28])), 0.75)
    children = places[overlay.parents[places] >= 0]
    steps = np.array([overlay.parents[children], children], int).T
    if roads_are_wide:
        art.paint_roads(painter, layout, _roads_of(layout, map(tuple, steps.tolist())), colour, None, 0.7)
    elif len(places) <= _MOST_DISCS:
        art.paint_thin_roads(painter, layout, steps, colour)


def _paint_paths(
    painter: QPainter, layout: RoadMapLayout, overlay: Overlay, *, roads_are_wide: bool
) -> dict[int, str]:
    """The roads to the newest children, and the trails. Returns the colour of each road that it painted."""
    to_children = [(overlay.current or 0, child) for child in overlay.children]
    paths = [(to_children, QColor.fromRgba(int(overlay.colours[FRONTIER])).name(), 0.9)]
    paths += [(list(pairwise(each.places)), each.colour, _TRAIL_WIDTHS[each.kind]) for each in overlay.trails]
    painted: dict[int, str] = {}
    for steps, colour, width in paths:
        steps = list(dict.fromkeys(steps))
        if not roads_are_wide:
            if earlier := steps[-_MOST_WIDE_ROADS:-_MOST_HIGHLIGHTS]:
                art.paint_thin_roads(painter, layout, np.array(earlier), QColor(colour))
            steps, width = steps[-_MOST_HIGHLIGHTS:], max(width, 2 / layout.road_width)
        roads = _roads_of(layout, steps)
        art.paint_roads(painter, layout, roads, colour, None, width)
        painted |= dict.fromkeys(roads, colour)
    return painted


def _paint_place(painter: QPainter, layout: RoadMapLayout, overlay: Overlay, place: int) -> None:
    colours, shade = theme.current(), int(overlay.shades[place])
    colour = QColor.fromRgba(int(overlay.colours[shade]))
    if place == overlay.current:
        art.paint_place(painter, layout, place, colours.text, colours.surface, colours.text)
        draw_box(painter, grown(layout.disc(place), 3.5), layout.radius + 4, None, pen(colours.text, 2))
    elif shade == FRONTIER:
        draw_box(painter, grown(layout.disc(place), 2.5), layout.radius + 3, colour)
        art.paint_place(painter, layout, place, colours.warm_soft, colours.text, colour)
    elif shade == UNREACHED:
        art.paint_place(painter, layout, place, colours.surface, colours.text, colours.muted)
    else:
        is_pale = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF() > 0.52
        ink = theme.INK if is_pale else "#ffffff"
        art.paint_place(painter, layout, place, colour, ink, colour.darker(130))
    has_key = bool(layout.widest_key) and _shows_key(overlay, place)
    art.paint_badges(painter, layout, place, is_start=place == overlay.start, has_key=has_key)


def _paint_note(painter: QPainter, layout: RoadMapLayout, overlay: Overlay, place: int) -> None:
    """A place that the search has not reached shows its h."""
    if place not in layout.place_labels or not layout.widest_note:
        return
    colours, is_frontier = theme.current(), bool(overlay.shades[place] == FRONTIER)
    note = overlay.note(place) if _has_full_notes(layout, overlay) else overlay.brief_note(place)
    ink = colours.warm if is_frontier else colours.accent if note else colours.muted
    if not note and overlay.estimate and (h := overlay.estimate(layout.map.names[place])):
        note = f"h = {h}"
    if _names_follow_notes(layout):
        art.paint_name(painter, layout, place, _map_colours(), has_note=bool(note))
    art.paint_note(painter, layout, place, note, ink, colours.surface, bold=is_frontier)


def _shows_key(overlay: Overlay, place: int) -> bool:
    """The start keeps its badge: it is alone on the frontier, so its number decides nothing."""
    return place != overlay.start and (place == overlay.current or bool(overlay.shades[place] == FRONTIER))


def _paint_keys(painter: QPainter, layout: RoadMapLayout, overlay: Overlay) -> None:
    """On a small map, the number by which the search ranks each waiting place, and the one it has taken."""
    colours, size = theme.current(), layout.text_size
    if layout.meaning_box:
        draw_text(painter, layout.meaning_box, layout.key_meaning, size, colours.text)
    waiting = colours.warm_soft, pen(QColor.fromRgba(int(overlay.colours[FRONTIER])), 2), colours.text
    current = colours.text, pen(colours.text, 2), colours.surface
    for place in filter(partial(_shows_key, overlay), range(len(layout.points))):
        face, rim, ink = current if place == overlay.current else waiting
        draw_box(painter, layout.key_box(place), size * 0.45, face, rim)
        draw_text(painter, layout.key_box(place), overlay.key(place), size, ink, bold=True)


def _paint_dots(
    painter: QPainter, layout: RoadMapLayout, overlay: Overlay, places: _Numbers, shown: QRectF
) -> None:
    """A screen gets them as one bitmap; paper gets circles."""
    colours, density = overlay.colours[overlay.shades[places]], pixel_density(painter)
    radius = min(layout.radius, 5)
    if not density:
        for centre, colour in zip(layout.points[places].tolist(), colours.tolist(), strict=True):
            fill(painter, QColor.fromRgba(colour))
            painter.drawEllipse(qpoint(centre), radius, radius)
        return
    reach = int(radius * density) + 1
    width, height = int(shown.width() * density) + 1, int(shown.height() * density) + 1
    # The pixels of one dot, from the top left corner of the square round it.
    down, across = np.nonzero(np.hypot(*np.ogrid[-reach : reach + 1, -reach : reach + 1]) <= reach - 0.4)
    centres = (layout.points[places] - complex(shown.left(), shown.top())) * density
    x, y = centres.real.astype(int) - reach, centres.imag.astype(int) - reach
    fits = (x >= 0) & (y >= 0) & (x < width - 2 * reach) & (y < height - 2 * reach)
    pixels = np.zeros(height * width, np.uint32)
    pixels[(y * width + x)[fits, None] + down * width + across] = colours[fits, None]
    image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
    with scaled_at(painter, shown.topLeft(), 1 / density):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(0, 0, image)
