from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from statewalk.gui.view.labels import Label, LabelPlacer

AREA = QRectF(-300, -200, 600, 400)


@pytest.mark.parametrize("label_size", [7, 80, 5000])
def test_each_label_gets_its_first_candidate_that_is_inside_and_covers_nothing(label_size):
    random, placer, taken = Random(1), LabelPlacer(AREA, label_size), [QRectF(-900, -20, 1000, 40)]
    placer.block(taken[0])
    for _label in range(300):
        candidates = [QRectF(random.uniform(-330, 330), random.uniform(-230, 230), 50, 18) for _ in range(4)]
        free = [box for box in candidates if AREA.contains(box) and not any(map(box.intersects, taken))]
        assert placer.place(candidates) == next(iter(free), None)
        taken += free[:1]
    assert 50 < len(taken) < 250


def test_a_gap_keeps_the_next_label_away():
    placer, near, far = LabelPlacer(AREA), QRectF(42, 0, 40, 20), QRectF(45, 0, 40, 20)
    placer.place([QRectF(0, 0, 40, 20)], gap=4)
    assert placer.place([near, far]) == far


def test_a_penalty_can_steer_a_label_off_a_line():
    placer, on_line, beside = LabelPlacer(AREA), QRectF(-220, -110, 40, 20), QRectF(-220, -90, 40, 20)
    placer.add_line(np.arange(-900, 900, 2) - 100j)
    assert placer.line_length_under(on_line) == pytest.approx(40, abs=2)
    assert placer.place([on_line, beside], lambda box, rank: placer.line_length_under(box) + rank) == beside
    assert placer.place([on_line, beside]) == on_line


def test_labels_placed_together_make_way_for_one_that_has_a_single_position():
    spots = [QRectF(50 * column, 0, 40, 20) for column in range(3)]
    wishes = [spots[:2], spots[1:], spots[:1]]
    placer = LabelPlacer(QRectF(0, 0, 200, 100))
    chosen = placer.place_together([Label(boxes, lambda _box, rank: rank, 100) for boxes in wishes])
    assert chosen == [spots[1], spots[2], spots[0]]
    assert not any(map(placer.is_free, spots))
