from math import hypot

import pytest
from PySide6.QtCore import QRectF, QSizeF

from statewalk import load
from statewalk.gui.base.drawing.boxes import grown
from statewalk.gui.families.graph.layout import fit_layout
from statewalk.gui.families.graph.map import GraphMap
from statewalk.gui.families.graph.road_map import road_map_of
from tests.gui.view.drawing import BUILT_INS, project, replay_of, snapshot_at

GRAPHS = [name for name in BUILT_INS if load(name).kind == "graph"]
PLAY = QSizeF(498, 574)  # the stage of a 1024 by 768 window


@pytest.mark.parametrize("name", GRAPHS)
def test_in_play_the_star_is_whole_and_no_keycap_covers_a_label(qapp, name):
    road_map = road_map_of(load(name))
    layout = fit_layout(road_map, PLAY, ["h = 000"], has_pin=True)
    labels = [*layout.cost_labels.values(), *layout.place_labels.values()]
    assert all(layout.area.contains(layout.star_box(goal)) for goal in road_map.goals)
    for place in range(len(road_map.names)):
        assert not any(map(layout.keycap_box(place, []).intersects, labels)), road_map.names[place]


@pytest.mark.parametrize(("algorithm", "zerind"), [("astar", "449"), ("greedy", "374"), ("ucs", "75")])
def test_half_a_projector_shows_what_a_search_of_romania_decides_by(qapp, algorithm, zerind):
    project(768)
    picture = GraphMap(load("romania"))
    picture.show(snapshot_at(replay_of("romania", algorithm), 0))
    layout = picture.layout(QRectF(0, 0, 485, 460))
    assert layout.widest_key and layout.meaning_box and len(layout.place_labels) == 20
    assert picture.overlay.key(picture.number_of("Zerind")) == zerind
    labels = [*layout.cost_labels.values(), *layout.place_labels.values()]
    assert not any(layout.key_box(place).intersects(box) for place in range(20) for box in labels)


def projected_map(source, algorithm, height, size):
    project(height)
    picture = GraphMap(load(source))
    picture.show(snapshot_at(replay_of(source, algorithm), 0))
    return picture.layout(QRectF(0, 0, *size))


@pytest.mark.parametrize(("height", "size"), [(768, (660, 435)), (1080, (930, 620)), (768, (1340, 465))])
def test_each_name_in_romania_is_nearest_to_its_own_town(qapp, height, size):
    layout = projected_map("romania", "astar", height, size)
    assert len(layout.place_labels) == 20
    for place, box in layout.place_labels.items():
        gaps = [
            hypot(
                max(box.left() - at.real, at.real - box.right(), 0),
                max(box.top() - at.imag, at.imag - box.bottom(), 0),
            )
            for at in layout.points
        ]
        assert gaps.index(min(gaps)) == place and not layout.is_misleading(place, box), layout.map.names[
            place
        ]


@pytest.mark.parametrize(
    ("source", "algorithm", "size"),
    [
        ("romania", "greedy", (1340, 465)),
        ("false-alarm", "astar", (660, 435)),
        (
            "graph:Home-Park=2,Home-Shop=5,Park-Shop=1,Park-Library=7,Shop-Library=2:start=Home:goal=Library",
            "ucs",
            (900, 465),
        ),
    ],
)
def test_no_name_or_note_cuts_a_road_where_there_is_room(qapp, source, algorithm, size):
    layout = projected_map(source, algorithm, 768, size)
    assert layout.widest_note and layout.has_every_label
    covered = [layout.placer.line_length_under(grown(box, -4)) for box in layout.place_labels.values()]
    assert max(covered) <= layout.text_size
