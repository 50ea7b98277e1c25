from itertools import pairwise

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSizeF, Qt

import statewalk
from statewalk.gui.families.river import RiverScene
from statewalk.gui.families.river.animation import RiverAnimator
from statewalk.gui.families.river.boarding import BoardingState
from statewalk.gui.families.river.renderer import RiverRenderer
from statewalk.gui.families.scene import Frame
from statewalk.puzzles.river import ISLAND, LEFT, RIGHT, RiverPuzzle
from tests.gui.families.bench import photo, picture
from tests.gui.families.river.test_river_animation import each_broken_rule
from tests.gui.families.river.test_river_scene import RiverBench
from tests.tools.points import departure_point

pytestmark = pytest.mark.usefixtures("qapp")

Key = Qt.Key


def crew(move):
    return move.partition(">")[0].split("+")


def animator(puzzle, size=(640, 480)):
    return RiverAnimator(puzzle, BoardingState(puzzle), RiverRenderer(puzzle, QSizeF(*size)).crossing)


@pytest.mark.parametrize(
    "name", ["halfway-house", "four-couples", "changing-sides", "bridge:1,2,5:island=required"]
)
def test_clicks_win(qtbot, name):
    bench = RiverBench(qtbot, name)
    moves = list(statewalk.solve(bench.puzzle).moves)
    for move in moves:
        bench.click(*crew(move))
        bench.click(departure_point(bench.scene, bench.view.area, bench.state, move))
    assert bench.proposed == moves
    assert bench.puzzle.is_goal(bench.state)


def test_keys_win(qtbot):
    bench = RiverBench(qtbot, "room-to-wait")
    puzzle = bench.puzzle
    for move in statewalk.solve(puzzle).moves:
        is_leftmost = puzzle.landing_of(bench.state, move) == puzzle.landings(bench.state[1])[0]
        bench.type(*("1" if name == "sheep" else "2" for name in crew(move)), Key.Key_Return)
        bench.type(Key.Key_Left if is_leftmost else Key.Key_Right, Key.Key_Return)
    assert puzzle.is_goal(bench.state)


def test_the_boat_asks_where_to_and_goes_where_it_is_pulled_or_sent(qtbot):
    bench = RiverBench(qtbot, "room-to-wait")
    mooring = RiverRenderer(bench.puzzle, bench.view.area.size()).layout.mooring
    bench.click("wolf", "boat")
    assert (bench.proposed, bench.remarks[-1]) == ([], "Where to? Choose one of the two buttons.")
    bench.drag(bench.at("boat"), mooring(RIGHT))
    bench.click("wolf")
    bench.drag(bench.at("boat"), mooring(ISLAND))
    bench.click("wolf", mooring(LEFT))
    assert bench.proposed == ["wolf>right", "wolf>island", "wolf>left"]


@pytest.mark.parametrize("name", ["halfway-house", "room-to-wait", "changing-sides"])
def test_nobody_jumps_at_either_end_of_a_crossing(name):
    puzzle = statewalk.load(name)
    frames, path = animator(puzzle), statewalk.solve(puzzle).path

    def spots(frame):
        return sorted(
            (one.person.kind, round(one.feet.x()), round(one.feet.y()), one.facing) for one in frame.figures
        )

    for move, ends in zip(path.moves, pairwise(path.states), strict=True):
        for time, state in enumerate(ends):
            assert spots(frames.during(Frame(*ends, move, time), move)) == spots(frames.at_rest(state, {}))


@pytest.mark.parametrize("size", [(96, 64), (300, 700), (660, 540), (1900, 400)])
@pytest.mark.parametrize(
    "name", ["halfway-house", "four-couples", "missionaries:40,40:boat=6:island=optional"]
)
def test_everyone_has_a_place_on_the_island_and_the_buttons_are_apart(name, size):
    renderer = RiverRenderer(statewalk.load(name), QSizeF(*size))
    layout = renderer.layout
    assert layout.bank < layout.island.left() and layout.horizon < layout.island.top()
    for block in layout.blocks:
        assert all(layout.island.contains(layout.copied_to(feet, ISLAND)) for feet in block.places)
    assert not renderer.button(LEFT, ISLAND).intersects(renderer.button(LEFT, RIGHT))


@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("seasick-bear", "storm"),
        ("safety-in-numbers", "balance"),
        ("restless-gold", "balance"),
        ("two-kings", "wish"),
        ("timid-mouse", "rain"),
        ("four-couples", "no-passing"),
    ],
)
def test_each_kind_of_rule_has_its_sign_and_is_taken_back(name, sign):
    puzzle = RiverPuzzle(replace(statewalk.load(name).spec, island="pass-if-safe"))
    frames, scene, signs = animator(puzzle), RiverScene(puzzle), set()
    for state, move in each_broken_rule(puzzle):
        climax, end = (Frame(state, state, move, time, refused=True) for time in (0.5, 1))
        if (shown := frames.during(climax, move).sign) and shown.kind not in signs:
            signs.add(shown.kind)
            assert photo(scene, climax) != photo(scene, end)
        assert frames.during(end, move).figures == frames.at_rest(state, {}).figures
    assert sign in signs


def test_tokens_tell_the_three_places_apart():
    puzzle = statewalk.load("halfway-house")
    scene, states = RiverScene(puzzle), statewalk.solve(puzzle).path.states
    tokens = [
        picture(lambda painter, area, at=at: scene.paint_token(painter, area, at), (129, 70)) for at in states
    ]
    assert len({bytes(token.constBits()) for token in tokens}) == len(states)


def test_a_click_on_the_land_sends_the_boat_there_if_it_may_go(qtbot):
    bench = RiverBench(qtbot, "halfway-house")
    layout = RiverRenderer(bench.puzzle, bench.view.area.size()).layout
    island = layout.island.center()
    bench.click("goose", layout.copied_to(layout.copied_from(island, ISLAND), RIGHT))
    assert bench.proposed == []  # this puzzle's boat must stop at the island
    bench.click(island)
    bench.click(layout.copied_to(layout.copied_from(island, ISLAND), RIGHT))
    assert bench.proposed == ["farmer+goose>island", "farmer>right"]


def test_a_small_picture_drops_labels_that_would_hide_the_travellers():
    def text_size(name):
        return RiverRenderer(statewalk.load(name), QSizeF(266, 172)).layout.text

    assert text_size("two-kings") == 0 < text_size("wolf-goat-cabbage")
