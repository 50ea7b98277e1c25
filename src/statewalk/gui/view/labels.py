"""Finds room for labels, so that none covers another or a node."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from statewalk.gui.base.drawing.boxes import grown

_MOST_LINE_CELLS = 1500  # along a side of the grid that records lines
_MOST_PASSES = 4  # over all the labels, to improve on their first positions
_MOST_MOVED, _LONGEST_CHAIN = 2, 2  # labels that make way for one; and times that they may do the same


class Label(NamedTuple):
    """One label for `LabelPlacer.place_together`."""

    boxes: Iterable[QRectF]  # where it may go
    penalty: Callable[[QRectF, int], float]  # of a box, given its rank among those that are free
    penalty_if_left_out: float


class LabelPlacer:
    """Places labels one at a time inside `area`, so the most important should go first.

    Block what must stay visible, and then offer `place` some candidate boxes for each label.
    `label_size` is the rough width of a label. It affects only speed.
    """

    def __init__(self, area: QRectF, label_size: float = 80) -> None:
        self.area = area
        self._bucket_size = label_size
        # Boxes are filed under each square that they touch, so a check meets only its neighbours.
        self._blocked: dict[tuple[int, int], list[QRectF]] = defaultdict(list)
        self._line_cell = max(2.0, max(area.width(), area.height()) / _MOST_LINE_CELLS)

    def block(self, box: QRectF) -> None:
        """No label may cover this box."""
        for bucket in self._buckets(box & self.area):
            self._blocked[bucket].append(box)

    def is_free(self, box: QRectF) -> bool:
        if not self.area.contains(box):
            return False
        return not any(any(map(box.intersects, self._blocked[bucket])) for bucket in self._buckets(box))

    def place(
        self,
        candidates: Iterable[QRectF],
        penalty: Callable[[QRectF, int], float] | None = None,
        gap: float = 0,
    ) -> QRectF | None:
        """Choose a free candidate, and block it and a `gap` round it. Returns None if none is free.

        The first free one is chosen; or, given `penalty(box, rank among the free)`, the one with the least.
        """
        free = filter(self.is_free, candidates)
        if penalty is None:
            chosen = next(free, None)
        else:
            scored = [(penalty(box, rank), rank, box) for rank, box in enumerate(free)]
            chosen = min(scored)[2] if scored else None
        if chosen is not None:
            self.block(grown(chosen, gap))
        return chosen

    def place_together(self, labels: Sequence[Label], gap: float = 0) -> list[QRectF | None]:
        """As `place` for each label in turn, but a later one may move earlier ones if that does more good."""
        candidates = []
        for number, label in enumerate(labels):
            free = enumerate(filter(self.is_free, label.boxes))
            candidates += [_Candidate(number, box, label.penalty(box, rank)) for rank, box in free]
        chosen = _LocalSearch(candidates, [label.penalty_if_left_out for label in labels], gap).run()
        for box in filter(None, chosen):
            self.block(grown(box, gap))
        return chosen

    def _buckets(self, box: QRectF) -> Iterator[tuple[int, int]]:
        size = self._bucket_size
        columns = range(int(box.left() // size), int(box.right() // size) + 1)
        return product(columns, range(int(box.top() // size), int(box.bottom() // size) + 1))

    # Lines do not block a label, but a penalty can count them.

    def add_line(self, points: NDArray[np.complex128]) -> None:
        """Record a line, such as an edge, as points x + yj that are about 2 pixels apart."""
        cells = (points - complex(self.area.left(), self.area.top())) / self._line_cell
        rows, columns = self._lines.shape
        inside = cells[(cells.real >= 0) & (cells.real < columns) & (cells.imag >= 0) & (cells.imag < rows)]
        self._lines[inside.imag.astype(int), inside.real.astype(int)] = True

    def line_length_under(self, box: QRectF) -> float:
        """Roughly how many pixels of line the box would cover."""
        sides = box.translated(-self.area.topLeft())
        left, top, right, bottom = (
            max(0, int(side / self._line_cell))
            for side in (sides.left(), sides.top(), sides.right(), sides.bottom())
        )
        return float(np.count_nonzero(self._lines[top : bottom + 1, left : right + 1]) * self._line_cell)

    @cached_property
    def _lines(self) -> NDArray[np.bool_]:
        size = self.area.size() / self._line_cell
        return np.zeros((int(size.height()) + 2, int(size.width()) + 2), bool)


class _Candidate(NamedTuple):
    label: int
    box: QRectF
    penalty: float


class _LocalSearch:
    """Chooses a candidate for each label, so that no two overlap and the sum of the penalties is small.

    A choice is a dictionary from each label that has room to the index of its candidate.
    """

    def __init__(self, candidates: list[_Candidate], if_left_out: list[float], gap: float) -> None:
        self._candidates = sorted(candidates, key=lambda candidate: candidate.penalty)
        self._if_left_out = if_left_out
        self._of_label: list[list[int]] = [[] for _label in if_left_out]  # the best first
        for index, candidate in enumerate(self._candidates):
            self._of_label[candidate.label].append(index)
        corners = [grown(candidate.box, gap / 2).getCoords() for candidate in self._candidates]
        left, top, right, bottom = np.array(corners).reshape(-1, 4).T
        starts_before_end = (left[:, None] < right) & (top[:, None] < bottom)
        self._overlaps = [set(row.nonzero()[0].tolist()) for row in starts_before_end & starts_before_end.T]

    def run(self) -> list[QRectF | None]:
        labels = range(len(self._of_label))
        choice, passes = self._in_turn(labels), _MOST_PASSES
        if len(choice) < len(labels) * 3 / 4:  # they cannot all fit, so the most wanted go first
            choice, passes = self._in_turn(sorted(labels, key=lambda label: -self._if_left_out[label])), 1
        for _pass in range(passes):
            before = choice
            for label in labels:
                choice = self._improved(choice, label)
            if choice is before:
                break
        return [self._candidates[choice[label]].box if label in choice else None for label in labels]

    def _in_turn(self, labels: Iterable[int]) -> dict[int, int]:
        choice: dict[int, int] = {}
        for label in labels:
            self._take_best_free(choice, label)
        return choice

    def _take_best_free(self, choice: dict[int, int], label: int) -> None:
        taken = set(choice.values())
        for index in self._of_label[label]:
            if self._overlaps[index].isdisjoint(taken):
                choice[label] = index
                return

    def _penalty(self, choice: dict[int, int], label: int) -> float:
        return self._candidates[choice[label]].penalty if label in choice else self._if_left_out[label]

    def _improved(self, choice: dict[int, int], label: int, fixed: tuple[int, ...] = ()) -> dict[int, int]:
        """Try each better box for one label, and move those in its way, apart from the `fixed` ones.

        Where that leaves one with no room, it may move others in its turn.
        """
        taken = {index for other, index in choice.items() if other != label}
        for index in self._of_label[label]:
            if self._candidates[index].penalty >= self._penalty(choice, label):
                break
            moved = [self._candidates[other].label for other in sorted(self._overlaps[index] & taken)]
            if len(moved) > _MOST_MOVED or any(other in fixed for other in moved):
                continue
            trial = choice | {label: index}
            for other in moved:
                del trial[other]
            for other in moved:
                self._take_best_free(trial, other)
            for other in moved if len(fixed) < _LONGEST_CHAIN else ():
                if other not in trial:
                    trial = self._improved(trial, other, (*fixed, label))
            changed = {each for each, _index in trial.items() ^ choice.items()}
            if sum(self._penalty(trial, each) - self._penalty(choice, each) for each in changed) < 0:
                return trial
        return choice
