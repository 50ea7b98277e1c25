"""Where each disc, road and label of a road map goes at one size. No label covers another.

Points are complex numbers, x + yj, in pixels from the top left corner.
"""

from cmath import rect, tau
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import centred, grown, square
from statewalk.gui.base.drawing.text import largest_size, text_width
from statewalk.gui.families.graph.road_map import RoadMap
from statewalk.gui.view.labels import Label, LabelPlacer
from statewalk.puzzles.graph.layout import Points

LINE_HEIGHT = 1.2  # times the text size

_MOST_DETAILED_PLACES, _MOST_DETAILED_ROADS = 50, 150
_MOST_MEASURED_PLACES = 300  # with more, measuring every gap between them is too slow
_MOST_COST_LABELS = 4500
_WIDEST_NAME = 11  # times the text size
_LABEL_GAP = 0.5  # pixels

# Penalties for a label. A road that runs under it costs `_ON_A_ROAD` for each em of its length.
_ON_A_ROAD, _UNDER_THE_PIN, _BESIDE_ITS_ROAD, _NEAR_ANOTHER_PLACE = 60, 45, 50, 60
_MISLEADING, _COST_LEFT_OUT, _NAME_LEFT_OUT = 400, 1000, 3000
_COST_LEFT_OUT_AMONG_KEYS = 130  # such a map is crowded, and clear names matter more than one more cost

# Where a label may go, the best first: on which side of its place, or how far along its road.
_MAIN_SIDES = (1j, -1j, 1, -1, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j)
_OTHER_SIDES = (0.5 + 1j, -0.5 + 1j, 0.5 - 1j, -0.5 - 1j, 1 + 0.5j, 1 - 0.5j, -1 + 0.5j, -1 - 0.5j)
_ROAD_FRACTIONS = (0.5, 0.43, 0.57, 0.36, 0.64, 0.29, 0.71, 0.22, 0.78)


def qpoint(point: complex) -> QPointF:
    return QPointF(point.real, point.imag)


@lru_cache(8192)
def em_width(text: str) -> float:
    """The width of bold text, as a multiple of its size."""
    return text_width(text, 1, bold=True)


def cost_box(centre: QPointF, text: str, size: float) -> QRectF:
    return centred(centre, max(1.35, em_width(text) + 0.5) * size, size * 1.25)


@dataclass(eq=False)
class RoadMapLayout:
    map: RoadMap
    area: QRectF
    points: Points  # the centre of each place
    spacing: float  # the usual distance between places
    radius: float  # of a place's disc
    text_size: float
    widest_note: str  # a note, such as "h = 366", is the line under a name; empty if none are shown
    is_detailed: bool  # the map is small enough to bend roads round places and keep labels off roads
    has_room_for_text: bool
    has_pin: bool = False  # labels leave room for the player's pin
    widest_key: str = ""  # where notes have no room, a search writes one number on each place instead
    key_meaning: str = ""  # for a corner of the map

    def __post_init__(self) -> None:
        self.names_inside = _names_fit_inside(self.map, self.radius, self.text_size)
        self.road_width = max(1.0, min(self.radius * 0.5, self.text_size * 0.42))
        self.place_labels: dict[int, QRectF] = {}
        self.cost_labels: dict[int, QRectF] = {}  # by road
        self.meaning_box: QRectF | None = None
        self.placer = LabelPlacer(self.area)
        self._bends = [self._bend(road) for road in range(len(self.map.roads))] if self.is_detailed else []

    # Places and roads

    def disc(self, place: int) -> QRectF:
        return square(qpoint(self.points[place]), 2 * self.radius)

    def pin_box(self, place: int) -> QRectF:
        """Where the player's pin is drawn when it is at this place."""
        height = max(self.text_size * 2.3, 14)
        tip = self.points[place] - 1j * self.radius * (0.7 if self.names_inside else 0.1)
        return QRectF(tip.real - height * 0.38, tip.imag - height, height * 0.76, height)

    def key_box(self, place: int) -> QRectF:
        """On the disc; or, if that holds the name, across its lower rim."""
        lower = 1j * (self.radius + self.text_size * 0.3) * self.names_inside
        width = (em_width(self.widest_key) + 0.35) * self.text_size
        return centred(qpoint(self.points[place] + lower), width, self.text_size * 1.3)

    def star_box(self, place: int, *, has_key: bool = False) -> QRectF:
        """Round a goal's star. It is in the disc, unless a name or a number needs that room."""
        centre, size = (
            qpoint(self.points[place]),
            max(6.5, self.radius * (0.42 if self.names_inside else 0.8)),
        )
        if self.names_inside:
            return square(centre + QPointF(0.8, -0.8) * self.radius, size * 2.6)
        if has_key:
            return square(self.key_box(place).topRight() - QPointF(0, size * 0.6), size * 2.4)
        return square(centre, size * 2.9)

    def start_box(self, place: int) -> QRectF:
        """Round the start's badge, which is in the disc unless that holds a name."""
        size = max(6.5, self.radius * (0.42 if self.names_inside else 0.8))
        return square(qpoint(self.points[place] - (0.8 + 0.8j) * self.radius * self.names_inside), size * 1.8)

    def keycap_box(self, place: int, taken: Sequence[QRectF]) -> QRectF:
        """Beside a place, where it hides the least of the labels, the discs and what is `taken`."""
        side, centre = theme.least_text() * 1.55, complex(self.points[place])
        others = [*taken, *self.place_labels.values(), *self.cost_labels.values()]
        others += [*map(self.disc, range(len(self.points))), *map(self.star_box, self.map.goals)]

        def covered(box: QRectF) -> float:
            parts = [box & other for other in others]
            return sum(part.width() * part.height() for part in parts) + side**2 * (
                not self.area.contains(box)
            )

        reaches = (self.radius + side * share for share in (0.55, 0.8, 1.1))
        spots = (centre + rect(reach, tau * (turn / 16 + 0.625)) for reach in reaches for turn in range(16))
        return min((square(qpoint(spot), side) for spot in spots), key=covered)

    def gaps_to_discs(self, at: QPointF) -> NDArray[np.float64]:
        """The distance from a point to each disc; negative inside it."""
        return np.asarray(abs(self.points - complex(at.x(), at.y())) - self.radius)

    def place_near(self, at: QPointF, reach: float) -> int | None:
        """The place whose label is at this point; or else the nearest one within `reach`."""
        for place, box in self.place_labels.items():
            if box.contains(at):
                return place
        gaps = self.gaps_to_discs(at)
        return int(gaps.argmin()) if gaps.min() <= reach else None

    def along(self, road: int, fractions: ArrayLike) -> Points:
        """Points on a road, from 0 at its source to 1 at its target."""
        (source, target), t = self.points[self.map.ends[road]], np.asarray(fractions)
        bend = self._bends[road] * 4 * t * (1 - t) if self._bends else 0
        return np.asarray(source + (target - source) * t + bend)

    @cached_property
    def lengths(self) -> NDArray[np.float64]:
        """Of each road, in a straight line. None is 0, so it is safe to divide by them."""
        return np.asarray(abs(self.points[self.map.ends[:, 0]] - self.points[self.map.ends[:, 1]]) + 1e-9)

    def _bend(self, road: int) -> complex:
        """How far a road's middle moves aside, to miss a place in its way or the road that comes back."""
        source, target = self.map.ends[road]
        length, clearance = self.lengths[road], self.radius + self.road_width * 1.5
        direction = (self.points[target] - self.points[source]) / length
        # The other places, turned so that x runs along the road.
        others = np.delete(self.points - self.points[source], [source, target]) * direction.conjugate()
        others = others[(others.real > 0) & (others.real < length)]
        if self.map.road_between[target, source] != road:
            offsets = [self.text_size * 0.95 + clearance * step for step in range(4)]
        else:
            offsets = [0, *(clearance * step * side for step in (1, 1.7, 2.5, 3.5) for side in (-1, 1))]
        bulge = 4 * others.real / length * (1 - others.real / length)
        clear = (offset for offset in offsets if (abs(others.imag - bulge * offset) > clearance).all())
        return complex(1j * direction * next(clear, offsets[0]))

    # Labels

    def add_labels(self) -> None:
        """Fill in `place_labels` and `cost_labels`. A label that has no room is left out."""
        if not self.has_room_for_text:
            return
        self._block_places_and_roads()
        roads, places = self._roads_to_label(), self._places_to_label()
        if self.is_detailed:  # costs have the fewest possible positions, so they go first
            labels = [*map(self._cost_label, roads), *map(self._place_label, places)]
            boxes = self.placer.place_together(labels, _LABEL_GAP)
            costs, names = boxes[: len(roads)], boxes[len(roads) :]
        else:
            names = [self.placer.place(self._place_boxes(place), gap=_LABEL_GAP) for place in places]
            costs = [self.placer.place(self._boxes_on(road), gap=_LABEL_GAP) for road in roads]
        self.cost_labels = {road: box for road, box in zip(roads, costs, strict=True) if box}
        self.place_labels = {place: box for place, box in zip(places, names, strict=True) if box}

    @property
    def has_every_label(self) -> bool:
        """A large map may do without some of its costs."""
        has_costs = not self.is_detailed or len(self.cost_labels) == len(self._roads_to_label())
        return self.has_room_for_text and has_costs and len(self.place_labels) == len(self._places_to_label())

    @property
    def has_clear_labels(self) -> bool:
        """None could be taken for another place's, and few lie across roads."""
        labels = self.place_labels
        covered = [self.placer.line_length_under(grown(box, -3)) for box in labels.values()]
        on_roads = sum(length > self.text_size / 2 for length in covered)
        return on_roads <= len(labels) / 8 and not any(map(self.is_misleading, labels, labels.values()))

    def _roads_to_label(self) -> list[int]:
        """The shortest first."""
        roads = [number for number, road in enumerate(self.map.roads) if road.cost]
        has_room = self.is_detailed or (len(roads) <= _MOST_COST_LABELS and self.spacing > 6 * self.text_size)
        return sorted(roads, key=self.lengths.item) if has_room else []

    def _places_to_label(self) -> list[int]:
        """Those in view: goals first, and then the places with the closest neighbours."""
        if self.names_inside and not self.widest_note:
            return []
        places = [place for place, at in enumerate(self.points.tolist()) if self.area.contains(qpoint(at))]
        if self.is_detailed:
            crowding = (1 / (abs(self.points[:, None] - self.points) + self.radius) ** 2).sum(axis=1)
            places.sort(key=lambda place: (place not in self.map.goals, -crowding[place]))
        return places

    def _block_places_and_roads(self) -> None:
        for place in range(len(self.points)):
            for box in self._boxes_covering(place):
                self.placer.block(box)
        if self.is_detailed:
            for road, length in enumerate(self.lengths):
                self.placer.add_line(self.along(road, np.linspace(0, 1, int(length / 2) + 2)))
        if self.key_meaning:
            self.meaning_box = self.placer.place(
                self._corner_boxes(), lambda box, _rank: self.placer.line_length_under(box)
            )

    def _corner_boxes(self) -> list[QRectF]:
        size, room = cost_box(QPointF(), self.key_meaning, self.text_size).size(), self.area
        lefts, tops = (room.width() - size.width(), 0), (0, room.height() - size.height())
        return [QRectF(QPointF(left, top), size) for top in tops for left in lefts]

    def _boxes_covering(self, place: int) -> list[QRectF]:
        disc, trim = grown(self.disc(place), _LABEL_GAP), self.radius * 0.2
        if not self.is_detailed:
            return [disc]
        # Three boxes make a rough circle.
        boxes = [disc.adjusted(x * trim, y * trim, -x * trim, -y * trim) for x, y in ((0, 2), (1, 1), (2, 0))]
        if self.widest_key:
            boxes.append(self.key_box(place))
        if place in self.map.goals and (self.names_inside or self.widest_key):  # its star sticks out
            boxes.append(grown(self.star_box(place, has_key=bool(self.widest_key)), -1))
        if self.names_inside:  # any place may be the start
            boxes.append(self.start_box(place))
        return boxes

    def _cost_label(self, road: int) -> Label:
        on_road = self._boxes_on(road)
        beside = self._boxes_beside(road) if self.text_size <= theme.least_text() else []
        pins = [self.pin_box(place) for place in self.map.ends[road]] if self.has_pin else []

        def penalty(box: QRectF, rank: int) -> float:
            # Where another road passes, the label could be taken for that road's cost.
            crossed = self.placer.line_length_under(grown(box, 3))
            is_under_pin = any(map(box.intersects, pins))
            return crossed + 4 * rank + _UNDER_THE_PIN / 2 * is_under_pin + _BESIDE_ITS_ROAD * (box in beside)

        return Label(
            on_road + beside, penalty, _COST_LEFT_OUT_AMONG_KEYS if self.widest_key else _COST_LEFT_OUT
        )

    def _boxes_on(self, road: int) -> list[QRectF]:
        cost, target = self.map.roads[road].cost, self.map.roads[road].target
        boxes = [cost_box(qpoint(at), cost, self.text_size) for at in self.along(road, _ROAD_FRACTIONS)]
        if not self.map.directed:
            return boxes
        arrowhead = square(qpoint(self.points[target]), 2 * self.radius + self.text_size)
        return [box for box in boxes if not box.intersects(arrowhead)] or boxes

    def _boxes_beside(self, road: int) -> list[QRectF]:
        """For a road that is too short to hold its cost: boxes that touch its middle from either side."""
        source, middle, target = self.along(road, (0, 0.5, 1))
        box = cost_box(qpoint(middle), self.map.roads[road].cost, self.text_size)
        across = 1j * (target - source) / self.lengths[road]
        reach = (abs(across.real) * box.width() + abs(across.imag) * box.height()) / 2
        return [box.translated(qpoint(across * reach * part)) for part in (0.5, -0.5, 0.75, -0.75, 1, -1)]

    def _place_label(self, place: int) -> Label:
        return Label(self._place_boxes(place), partial(self._place_penalty, place), _NAME_LEFT_OUT)

    def _place_boxes(self, place: int) -> Iterator[QRectF]:
        name_width = 0 if self.names_inside else min(_WIDEST_NAME, em_width(self.map.names[place]))
        width = (max(name_width, em_width(self.widest_note)) + 0.2) * self.text_size
        height = (bool(name_width) + bool(self.widest_note)) * self.text_size * LINE_HEIGHT
        centre, distance = complex(self.points[place]), self.radius + 3
        across = max(distance, self.key_box(place).width() / 2 + 1) if self.widest_key else distance
        distance = max(distance, self.text_size * 0.65 + 1) if self.widest_key else distance

        def box_on(side: complex) -> QRectF:
            shift = complex(side.real * (width / 2 + across), side.imag * (height / 2 + distance))
            if (
                abs(side.real) == abs(side.imag) and not self.widest_key
            ):  # a corner can come closer to a round disc
                shift -= complex(side.real * 0.4, side.imag * 0.15) * self.radius
            box = centred(qpoint(centre + shift), width, height)
            box.moveLeft(max(2, min(box.left(), self.area.width() - width - 2)))
            return box

        return map(box_on, _MAIN_SIDES + _OTHER_SIDES if self.is_detailed else _MAIN_SIDES)

    def _place_penalty(self, place: int, box: QRectF, rank: int) -> float:
        on_roads = self.placer.line_length_under(grown(box, -1)) / self.text_size
        is_under_pin = self.has_pin and box.intersects(self.pin_box(place))
        penalty = rank / 2 + _ON_A_ROAD * on_roads + _UNDER_THE_PIN * is_under_pin
        lead, _is_centred_on_another = self._nearness(place, box)
        if lead < 1:
            penalty += _NEAR_ANOTHER_PLACE * (1 - lead) + _MISLEADING * self.is_misleading(place, box)
        return penalty

    def is_misleading(self, place: int, box: QRectF) -> bool:
        """Whether a label in this box could be taken for another place's."""
        lead, is_centred_on_another = self._nearness(place, box)
        return lead < (0.8 if is_centred_on_another else 0.2)

    def _nearness(self, place: int, box: QRectF) -> tuple[float, bool]:
        """How many ems further from the box the next place is; and whether that is nearer to its middle."""
        offsets = self.points - complex(box.center().x(), box.center().y())
        across, down = abs(offsets.real) - box.width() / 2, abs(offsets.imag) - box.height() / 2
        gaps = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
        own, gaps[place] = gaps[place], np.inf
        other = gaps.argmin()
        return float(gaps[other] - own) / self.text_size, bool(abs(offsets[other]) < abs(offsets[place]))


# Choosing the scale and the text size


def fit_layout(
    road_map: RoadMap,
    size: QSizeF,
    widest_notes: Sequence[str] = (),
    *,
    has_pin: bool = False,
    key_meaning: str = "",
) -> RoadMapLayout:
    """Fill `size`, with the largest text at which every label has room.

    `widest_notes` has an example of each form of the notes, the fullest first. A shorter form is
    used only if the fuller one does not fit at any text size, and notes are dropped last.
    With `key_meaning`, each place then has room for the number that ends the last form.
    """
    area = QRectF(QPointF(), size)
    is_detailed = len(road_map.roads) <= _MOST_DETAILED_ROADS and len(road_map.names) <= _MOST_DETAILED_PLACES
    spacing, smallest = sqrt(size.width() * size.height() / max(7, len(road_map.names))), theme.least_text()
    largest = max(smallest, min(round(spacing * 0.125), theme.px(22))) if is_detailed else smallest

    @cache
    def attempt(note: str, text_size: int) -> tuple[RoadMapLayout, bool]:
        is_cramped = bool(widest_notes) and spacing < 7.5 * text_size  # smaller discs leave room for notes
        radius = wanted_radius(road_map, text_size, 0.55 if is_cramped else 0.8)
        names_overhang = 0 if road_map.has_short_names else text_size * 2.6
        side = max(radius + text_size * 0.8, names_overhang, em_width(note) * text_size / 2) + 4
        key = widest_notes[-1].rpartition(" ")[2] if key_meaning and is_detailed and not note else ""
        is_roomy = spacing >= 9 * text_size
        has_two_lines = is_roomy and note and not road_map.has_short_names
        top = radius + text_size * (2.6 if has_two_lines else 2.2 if has_pin else 1.4) + 2
        stretch = road_map.max_stretch * (1 if is_roomy else 1.4)  # text before shape
        points = _scaled_into(road_map.points, area, side, top, stretch, radius * 1.4 + 4)
        radius = _radius_that_fits(road_map, radius, _usual_gap(points, spacing), text_size)
        has_room = spacing > text_size * (2.6 if is_detailed else 4)
        layout = RoadMapLayout(
            road_map,
            area,
            points,
            spacing,
            radius,
            text_size,
            note,
            is_detailed,
            has_room,
            has_pin,
            key,
            key and key_meaning,
        )
        layout.add_labels()
        return layout, layout.has_every_label and (text_size == smallest or layout.has_clear_labels)

    def best(note: str, largest: int) -> tuple[RoadMapLayout, bool]:
        return attempt(note, largest_size(lambda text_size: attempt(note, text_size)[1], largest, smallest))

    notes = widest_notes if spacing > 4 * smallest else ()
    for note in notes:
        layout, fits = best(note, largest)
        if fits:
            return layout
    return best("", smallest if notes else largest)[0]


def wanted_radius(road_map: RoadMap, text_size: float, empty_radius: float = 0.8) -> float:
    """Large enough to hold a short name. A disc that holds none is `empty_radius` times the text size."""
    if not road_map.has_short_names:
        return text_size * empty_radius
    return text_size * max(1.3, _widest_name(road_map) * 0.6 + 0.4)


def _widest_name(road_map: RoadMap) -> float:
    return max(map(em_width, road_map.names), default=0)


def _names_fit_inside(road_map: RoadMap, radius: float, text_size: float) -> bool:
    return road_map.has_short_names and radius >= text_size * max(0.65, _widest_name(road_map) * 0.52)


def _scaled_into(
    points: Points, area: QRectF, side_margin: float, top_margin: float, stretch: float, least_margin: float
) -> Points:
    """One axis may be scaled by up to `stretch` times as much as the other. Badges need `least_margin`."""
    x, y = points.real, points.imag
    side_margin = max(min(side_margin, area.width() / 10), min(least_margin, area.width() / 4))
    across = (area.width() - 2 * side_margin) / max(np.ptp(x), 1e-30)
    down = (area.height() - 2 * min(top_margin, area.height() / 6)) / max(np.ptp(y), 1e-30)
    across, down = min(across, down * stretch), min(down, across * stretch)
    middle = complex(area.width(), area.height()) / 2
    return np.asarray(
        middle + (x - (x.min() + x.max()) / 2) * across + 1j * (y - (y.min() + y.max()) / 2) * down
    )


def _usual_gap(points: Points, spacing: float) -> float:
    """The median distance from a place to its nearest neighbour."""
    if not 1 < len(points) <= _MOST_MEASURED_PLACES:
        return spacing * 0.75
    return float(np.median(np.sort(abs(points[:, None] - points), axis=1)[:, 1]))


def _radius_that_fits(road_map: RoadMap, wanted: float, gap: float, text_size: float) -> float:
    """Discs that hold their names may take more of the gap between places."""
    holding_names = max(1.5, min(wanted, gap * 0.4))
    if _names_fit_inside(road_map, holding_names, text_size):
        return holding_names
    return max(1.5, min(wanted, gap * (0.25 if road_map.has_short_names else 0.2)))
