"""The map of a river: each state in letters, placed so that the puzzle's symmetry shows.

Swap the banks in every state of a solution and read it backwards, and you have another solution. So a state
and its mirror image are placed opposite each other, and the map's two halves match.
"""

from collections.abc import Mapping, Sequence
from itertools import permutations
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import centred, fitted
from statewalk.gui.base.drawing.shapes import fill, pen, polyline, scaled_at
from statewalk.gui.base.drawing.text import draw_text, text_width
from statewalk.gui.view.legend import LegendItem
from statewalk.puzzles.shorthand import Shorthand
from statewalk.search.puzzle import State

Neighbours = Mapping[State, Sequence[State]]

_TEXT, _LINE, _BOAT_LINE, _WATER = 16.0, 18.0, 9.0, 6.0
_MOST_IN_TWO_ROWS = 24  # states
_SPARE_SLOTS = 1.0  # in each row, so that its states can stand nearer to their neighbours
_ROUNDS = 40


class ShorthandTokens:
    """A line for each name, with the river running down it, and the boat on its side above."""

    def __init__(self, shorthand: Shorthand, start: State) -> None:
        self._shorthand, places = shorthand, shorthand.places(start)
        most = max(map(sum, zip(*places, strict=True)))
        self._has_counts = most > 1  # otherwise the letter itself stands on its bank
        letters = max(text_width(text, _TEXT, bold=True) for text in shorthand.letters)
        self._left = letters + 3 if self._has_counts else 0.0
        self._bank = text_width(str(most), _TEXT, bold=True) if self._has_counts else letters
        width = self._left + len(places) * (self._bank + _WATER) - _WATER
        self.token_size = QSizeF(width, _BOAT_LINE + _LINE * len(shorthand.names))

    def paint_token(self, painter: QPainter, area: QRectF, state: State) -> None:
        box, colours, letters = fitted(self.token_size, area), theme.current(), self._shorthand.letters
        with scaled_at(painter, box.topLeft(), box.width() / self.token_size.width()):
            for kind, text in enumerate(letters if self._has_counts else ()):
                line = QRectF(0, _BOAT_LINE + kind * _LINE, self._left, _LINE)
                draw_text(
                    painter, line, text, _TEXT, colours.text, bold=True, align=Qt.AlignmentFlag.AlignLeft
                )
            for place, counts in enumerate(self._shorthand.places(state)):
                left = self._left + place * (self._bank + _WATER)
                if place:
                    painter.setPen(pen(colours.accent, 1.6))
                    x = left - _WATER / 2
                    painter.drawLine(QPointF(x, 2), QPointF(x, self.token_size.height() - 1))
                if place == self._shorthand.boat(state):
                    _paint_boat(painter, QPointF(left + self._bank / 2, _BOAT_LINE / 2))
                for kind, count in enumerate(counts):
                    text = str(count) if self._has_counts else letters[kind] * count
                    cell = QRectF(left - 1, _BOAT_LINE + kind * _LINE, self._bank + 2, _LINE)
                    draw_text(painter, cell, text, _TEXT, colours.text, bold=count > 0)


def _paint_boat(painter: QPainter, centre: QPointF) -> None:
    hull = centred(centre, 12, 5)
    fill(painter, theme.current().warm)
    top, bottom, left, right = hull.top(), hull.bottom(), hull.left(), hull.right()
    painter.drawPath(polyline((left, top), (right, top), (right - 3, bottom), (left + 3, bottom)))


def shorthand_legend(shorthand: Shorthand, *, has_rows: bool) -> list[LegendItem]:
    def item(letter: str, name: str) -> LegendItem:
        def paint(painter: QPainter, box: QRectF) -> None:
            wider = box.adjusted(-3, -3, 5, 3)
            draw_text(painter, wider, letter, theme.small_text(), theme.current().text, bold=True)

        return LegendItem(paint, name)

    items = [item(*pair) for pair in zip(shorthand.letters, shorthand.names, strict=True)]
    boat = LegendItem(lambda painter, box: _paint_boat(painter, box.center()), shorthand.rows_meaning)
    return [*items, boat] if has_rows else items


# Placing


def symmetric_layers(shorthand: Shorthand, neighbours: Neighbours) -> list[list[State]] | None:
    """Counted from the start for the states that are nearer to it, and back from the goal for the rest.

    None where the puzzle lacks the symmetry, or where some move would not join neighbouring layers.
    """
    mirror = _mirror_images(shorthand, list(neighbours))
    if mirror is None:
        return None
    depth = _depths(neighbours)
    length = depth[mirror[next(iter(neighbours))]]
    near = [state for state in depth if depth[state] < depth[mirror[state]]]
    level = {state: depth[state] for state in near} | {mirror[state]: length - depth[state] for state in near}
    if any(abs(level[state] - level[other]) != 1 for state in level for other in neighbours[state]):
        return None
    half: list[list[State]] = []
    for number in range(min(level.values()), (length + 1) // 2):
        before = {state: place for place, state in enumerate(half[-1] if half else ())}
        places = {
            state: fmean([before[other] for other in neighbours[state] if other in before] or [0])
            for state in level
            if level[state] == number
        }
        half.append(sorted(places, key=places.__getitem__))
    # The second half is the first reflected, or turned round if that makes the edges between them shorter.
    middle = half[-1]
    joins = [
        (here, there)
        for here, state in enumerate(middle)
        for there, other in enumerate(middle)
        if mirror[other] in neighbours[state]
    ]
    is_turned = sum(abs(len(middle) - 1 - there - here) - abs(there - here) for here, there in joins) < 0
    return half + [[mirror[state] for state in layer[:: -1 if is_turned else 1]] for layer in reversed(half)]


def two_rows(shorthand: Shorthand, neighbours: Neighbours) -> dict[State, tuple[float, int]] | None:
    """Each state's distance along its row, in nodes, and the row: a row for each side that the boat is on.

    Every move then joins the two rows. None if the states are too many, or if there is an island.
    """
    states, depth = list(neighbours), _depths(neighbours)
    if not 1 < len(states) <= _MOST_IN_TWO_ROWS or len(shorthand.places(states[0])) != 2:
        return None
    mirror = _mirror_images(shorthand, states)
    states.sort(key=lambda state: depth[state] - (depth[mirror[state]] if mirror else 0))
    upper, lower = ([state for state in states if shorthand.boat(state) == side] for side in (0, 1))
    if mirror:
        lower = [mirror[state] for state in reversed(upper)]
    joined = np.array([[other in neighbours[state] for other in lower] for state in upper])
    if mirror:
        order = _untangled(joined)
        upper, lower = [upper[n] for n in order], [lower[n] for n in len(order) - 1 - order[::-1]]
        joined = np.array([[other in neighbours[state] for other in lower] for state in upper])
    rows = zip((upper, lower), _spread(joined), strict=True)
    return {
        state: (x, row)
        for row, (members, xs) in enumerate(rows)
        for state, x in zip(members, xs, strict=True)
    }


def _depths(neighbours: Neighbours) -> dict[State, int]:
    """Each state's distance from the first, in moves."""
    queue = [next(iter(neighbours))]
    depth = {queue[0]: 0}
    for state in queue:
        for child in neighbours[state]:
            if child not in depth:
                depth[child] = depth[state] + 1
                queue.append(child)
    return depth


def _mirror_images(shorthand: Shorthand, states: Sequence[State]) -> dict[State, State] | None:
    if len(shorthand.places(states[0])) != 2:
        return None
    written = {(shorthand.places(state), shorthand.boat(state)): state for state in states}
    images = {state: written.get((places[::-1], 1 - boat)) for (places, boat), state in written.items()}
    return None if None in images.values() else images


def _untangled(joined: NDArray[np.bool_]) -> NDArray[np.intp]:
    """An order of the upper row, with the lower as its mirror image, in which few edges cross.

    It moves one state at a time for as long as that helps. The first state stays first.
    """
    tops, bottoms = np.nonzero(joined)
    size = len(joined)

    def crossings(order: list[int]) -> int:
        place = np.argsort(order)
        above, below = place[tops], -place[size - 1 - bottoms]
        return int(np.count_nonzero((above[:, None] < above) & (below[:, None] > below)))

    best = list(range(size))
    fewest, is_improving = crossings(best), True
    while is_improving:
        is_improving = False
        for old, new in permutations(range(1, size), 2):
            order = best.copy()
            order.insert(new, order.pop(old))
            if (count := crossings(order)) < fewest:
                best, fewest, is_improving = order, count, True
    return np.array(best)


def _spread(joined: NDArray[np.bool_]) -> tuple[list[float], list[float]]:
    """Pull each state towards its neighbours, which makes edges upright. Both rows keep their order."""
    width = max(joined.shape) - 1 + _SPARE_SLOTS

    def spaced(wanted: NDArray[np.float64]) -> NDArray[np.float64]:
        """At least 1 apart, and within the width."""
        slots = np.arange(len(wanted))
        slack = np.clip(wanted - slots, 0, width - slots[-1])
        ordered = np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]
        return np.asarray(slots + ordered / 2)

    upper, lower = (np.linspace(0, width, size) for size in joined.shape)
    for _round in range(_ROUNDS):
        above, below = joined @ lower / joined.sum(axis=1), upper @ joined / joined.sum(axis=0)
        upper, lower = spaced((upper + above) / 2), spaced((lower + below) / 2)
        upper[0], lower[-1] = 0, width  # or both rows would huddle together
    return upper.tolist(), lower.tolist()
