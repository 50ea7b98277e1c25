"""Where everything in a river scene stands, for given travellers and a given area.

Lengths are in the painter's units from the area's top left corner. Only the left bank is worked out:
the right bank is its mirror image, and an island is a copy of it in midstream.
"""

import math

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.text import text_width
from statewalk.puzzles.river import ISLAND, LEFT, RIGHT

# In units, one unit being a traveller's width.
FIGURE_HEIGHT = 1.26
RANK_DEPTH = 0.5  # from one rank of a crowd to the next
SEAT_WIDTH = 0.86
LEAST_CROSSING = 1.3  # how far the boat must be able to travel
MOORING = 0.16  # the gap between the boat and the bank

LABEL_HEIGHT = 1.5  # times the text size
ACROSS = {LEFT: 0.0, ISLAND: 0.5, RIGHT: 1.0}  # how far over the river the boat moors
_BANK_BESIDE_ISLAND = 0.265  # of the width
# A small picture goes without labels and badges if they would be nearly as large as the travellers.
_SMALL_HEIGHT, _LEAST_UNIT_IN_TEXTS = 240, 2.2


def heading_from(side: int) -> int:
    """The way that a boat moored here points: 1 is to the right."""
    return -1 if side == RIGHT else 1


def course(origin: int, landing: int) -> int:
    """The way that the boat travels: 1 is to the right."""
    return 1 if ACROSS[landing] > ACROSS[origin] else -1


class Block(Struct, frozen=True):
    """The travellers of one kind: where their feet go, front rank first, and the box for their label."""

    places: tuple[QPointF, ...]
    label: QRectF


class Seating(Struct, frozen=True):
    """The boat's places, in units from the middle of its floor."""

    count: int

    @property
    def columns(self) -> int:
        return min(self.count, max(4, math.ceil(math.sqrt(3 * self.count))))

    @property
    def scale(self) -> float:
        return 1.0 if self.count == self.columns else 0.8

    @property
    def length(self) -> float:
        return self.columns * self.scale * SEAT_WIDTH + 0.54

    def offset(self, seat: int, heading: int) -> QPointF:
        """Seats are numbered from the stern."""
        rank, column = divmod(seat, self.columns)
        across = column - (self.columns - 1) / 2 + rank % 2 * 0.3
        raised = 0.22 * (1 - self.scale)  # so that small passengers still show above the side
        return QPointF(across * SEAT_WIDTH * heading * self.scale, -rank * 0.4 * self.scale - raised)


class RiverLayout(Struct, frozen=True, eq=False):
    width: float
    height: float
    unit: float  # a traveller's width
    text: float  # the size of labels; 0 where there is no room for any
    blocks: tuple[Block, ...]
    seating: Seating
    horizon: float
    bank: float  # how far the land reaches beside the travellers
    bay: float | None  # where the river widens in front of them, if the boat sails there
    dock: float  # how far the land reaches beside the boat
    lane: float  # the height of the boat's floor
    island: QRectF | None  # its land

    def mirrored(self, point: QPointF, side: int) -> QPointF:
        return QPointF(self.width - point.x(), point.y()) if side == RIGHT else QPointF(point)

    def copied_to(self, point: QPointF, side: int) -> QPointF:
        """The point in that place which matches this one on the left bank."""
        return point + self._island_shift() if side == ISLAND else self.mirrored(point, side)

    def copied_from(self, point: QPointF, side: int) -> QPointF:
        """The reverse of `copied_to`."""
        return point - self._island_shift() if side == ISLAND else self.mirrored(point, side)

    def _island_shift(self) -> QPointF:
        return QPointF((self.width - self.bank) / 2, 0)

    def mooring(self, side: int) -> QPointF:
        return self.boat(ACROSS[side])

    def place(self, kind: int, number: int, side: int) -> QPointF:
        return self.copied_to(self.blocks[kind].places[number], side)

    def label(self, kind: int, side: int) -> QRectF:
        box = QRectF(self.blocks[kind].label)
        box.moveCenter(self.copied_to(box.center(), side))
        return box

    def boat(self, across: float) -> QPointF:
        """The middle of the boat's floor, from 0 at the left bank to 1 at the right."""
        moored = self.dock + (self.seating.length / 2 + MOORING) * self.unit
        return QPointF(moored + (self.width - 2 * moored) * across, self.lane)

    def hull(self, boat: QPointF) -> QRectF:
        length = self.seating.length * self.unit
        return QRectF(boat.x() - length / 2, boat.y() - 0.36 * self.unit, length, 0.66 * self.unit)


class _BlockShape(Struct, frozen=True):
    """The shape of one block before it is given a position."""

    count: int
    columns: int
    pitch: float
    width: float
    height: float


class _Candidate(Struct, frozen=True):
    """One way to divide the area. Blocks are packed in rows on the bank, like words in lines."""

    width: float
    height: float
    kinds: tuple[tuple[float, int], ...]  # each name's label width and head count
    text: float
    seating: Seating
    in_bay: bool  # the boat sails in front of the banks, not between them
    blocks_per_row: int  # a block may be as wide as the bank divided by this
    together: int  # this many blocks always share a row, so that couples stand side by side
    has_island: bool

    @property
    def margin(self) -> float:
        return self.width * 0.012

    def bank(self, unit: float) -> float:
        if self.has_island:
            return self.width * _BANK_BESIDE_ISLAND
        if self.in_bay:
            return (self.width - max(unit, self.width * 0.22)) / 2
        river = (self.seating.length + 2 * MOORING + (LEAST_CROSSING if self.text else 0.3)) * unit
        return (self.width - max(river, self.width * 0.36)) / 2

    def below_lane(self, unit: float) -> float:
        return 0.42 * unit + 2.7 * self.text

    def floor(self, unit: float) -> float:
        """The lowest that the travellers' labels may reach."""
        if self.in_bay:
            return self.height - self.below_lane(unit) - (1.7 if self.has_island else 1.36) * unit
        return self.height * 0.96

    def block_shape(self, label: float, count: int, unit: float, room: float) -> _BlockShape:
        pitch = unit * (0.9 if count <= 6 else 0.62)
        columns = max(1, min(count, int((room - 1.06 * unit) / pitch + 1)))
        ranks = math.ceil(count / columns)
        columns = math.ceil(count / ranks)
        longest = self.text * (12 if theme.current().scale > 1 else 6)  # on a projector, keep names large
        width = max(1.06 * unit + (columns - 1) * pitch, min(label, max(2.1 * unit, longest)))
        depth = RANK_DEPTH if count > 6 else 0.95
        height = (FIGURE_HEIGHT + 0.06 + (ranks - 1) * depth) * unit + LABEL_HEIGHT * self.text
        return _BlockShape(count, columns, pitch, width, height)

    def rows(self, unit: float, room: float) -> list[list[_BlockShape]]:
        rows: list[list[_BlockShape]] = [[]]
        shapes = [
            self.block_shape(label, count, unit, room / self.blocks_per_row) for label, count in self.kinds
        ]
        for first in range(0, len(shapes), self.together):
            neighbours = shapes[first : first + self.together]
            if rows[-1] and _width(rows[-1] + neighbours) > room:
                rows.append([])
            rows[-1] += neighbours
        return rows

    def fits(self, unit: float) -> bool:
        room = self.bank(unit) - 2 * self.margin
        rows = self.rows(unit, room)
        return (
            max(map(_width, rows)) <= room
            and sum(map(_height, rows)) <= self.floor(unit) - self.height * (0.2 if self.has_island else 0.13)
            and (self.seating.length + LEAST_CROSSING * (1 + 2 * self.has_island)) * unit <= self.width * 0.84
        )

    def largest_unit(self, to_beat: float = 0) -> float:
        """The widest travellers that fit, by bisection. It stops early if it cannot reach `to_beat`."""
        small, large = self.height * 0.005, self.height * 0.27
        for _step in range(12):
            middle = (small + large) / 2
            small, large = (middle, large) if self.fits(middle) else (small, middle)
            if large < to_beat:
                break
        return small

    def score(self, to_beat: float) -> float:
        """The travellers' size, with a bonus for a boat between the banks, wide ranks, and couples."""
        bonus = (0.88 if self.in_bay else 1) * (1.2 if self.together > 1 else 1) * 0.9**self.blocks_per_row
        return self.largest_unit(to_beat / bonus) * bonus

    def balanced_rows(self, unit: float) -> list[list[_BlockShape]]:
        """The narrowest rows that need no more height, so that four blocks stand two and two."""
        room = self.bank(unit) - 2 * self.margin
        best = self.rows(unit, room)
        for twentieths in range(19, 9, -1):
            narrower = self.rows(unit, room * twentieths / 20)
            if sum(map(_height, narrower)) <= sum(map(_height, best)):
                best = narrower
        return best

    def layout(self) -> RiverLayout:
        unit = self.largest_unit()
        bank, floor, rows = self.bank(unit), self.floor(unit), self.balanced_rows(unit)
        crowd = sum(map(_height, rows))
        gap = max(0.0, floor - self.height * (0.5 if self.has_island else 0.26) - crowd) / (len(rows) + 1)
        top = floor - crowd - gap * len(rows)
        horizon = min(self.height * 0.38, top + 0.6 * unit)
        island = None
        if self.has_island:
            back, half = top + 0.35 * unit, bank * 0.57
            island = QRectF(self.width / 2 - half, back, 2 * half, floor + 0.4 * unit - back)
            horizon = min(self.height * 0.3, back - self.height * 0.095)
        blocks = []
        for row in rows:
            top += _height(row)
            spare = (bank - 2 * self.margin - _width(row)) / (len(row) + 1)
            left = self.margin + spare
            for shape in row:
                blocks.append(self.block(shape, unit, left, top))
                left += shape.width + spare
            top += gap
        lane = self.height - self.below_lane(unit)
        if self.has_island:
            bay, dock = floor, self.width * 0.05
        elif self.in_bay:
            spare_water = self.width - (self.seating.length + 2 * MOORING + 1.6 * LEAST_CROSSING) * unit
            bay, dock = floor, max(self.width * 0.06, min(bank * 0.45, spare_water / 2))
        else:
            bay, dock, lane = None, bank, min(lane, self.height * 0.75)
        return RiverLayout(
            self.width,
            self.height,
            unit,
            self.text,
            tuple(blocks),
            self.seating,
            horizon,
            bank,
            bay,
            dock,
            lane,
            island,
        )

    def block(self, shape: _BlockShape, unit: float, left: float, bottom: float) -> Block:
        label = QRectF(left, bottom - LABEL_HEIGHT * self.text, shape.width, LABEL_HEIGHT * self.text)
        back = bottom - shape.height + FIGURE_HEIGHT * unit
        last_rank = (shape.count - 1) // shape.columns
        depth = (label.top() - 0.06 * unit - back) / max(1, last_rank)
        places = []
        for number in range(shape.count):
            rank, column = divmod(number, shape.columns)
            in_rank = min(shape.columns, shape.count - rank * shape.columns)
            stagger = (rank % 2 - 0.5) * 0.3 if last_rank and in_rank == shape.columns else 0
            across = (column - (in_rank - 1) / 2 + stagger) * shape.pitch
            places.append(QPointF(label.center().x() + across, back + (last_rank - rank) * depth))
        return Block(tuple(places), label)


def _width(row: list[_BlockShape]) -> float:
    return sum(shape.width for shape in row)


def _height(row: list[_BlockShape]) -> float:
    return max(shape.height for shape in row)


def _text_size(width: float, height: float, names: float) -> float:
    if width < 260 or height < 170:
        return 0
    comfortable = max(theme.least_text(), min(height * 0.033, width * 0.018))
    # With many kinds, the labels must be smaller to fit.
    return min(comfortable, height * 0.06, math.sqrt(width * height / names) * 0.096)


def lay_out(
    width: float, height: float, kinds: list[tuple[str, int]], seats: int, *, team_size: int, has_island: bool
) -> RiverLayout:
    """The layout that gives the largest travellers. `kinds` holds each one's longest label and count."""
    text = _text_size(width, height, len(kinds) * (1.7 if has_island else 1))
    layout = _best_layout(width, height, kinds, seats, team_size, has_island, text)
    if height < _SMALL_HEIGHT and layout.unit < _LEAST_UNIT_IN_TEXTS * text:
        return _best_layout(width, height, kinds, seats, team_size, has_island, 0)
    return layout


def _best_layout(
    width: float,
    height: float,
    kinds: list[tuple[str, int]],
    seats: int,
    team_size: int,
    has_island: bool,
    text: float,
) -> RiverLayout:
    padding = text * (0.7 if theme.current().scale > 1 else 1.2)
    measured = tuple((text_width(label, text, bold=True) + padding, count) for label, count in kinds)
    candidates = [
        _Candidate(
            width, height, measured, text, Seating(seats), in_bay, blocks_per_row, together, has_island
        )
        for in_bay in ((True,) if has_island else (False, True))
        for blocks_per_row in (1, 2, 3, 4)
        for together in sorted({team_size, 1}, reverse=True)
    ]
    best, most = candidates[0], 0.0
    for candidate in candidates:
        if (score := candidate.score(most)) > most:
            best, most = candidate, score
    return best.layout()
