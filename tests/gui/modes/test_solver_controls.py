import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from statewalk.classroom.lessons import read_lesson
from statewalk.search.presets import PRESETS
from statewalk.support.i18n import set_language
from tests.tools.driver import wait, wait_until
from tests.tools.legibility import faults

BOARD = "tiles:724/506/831:goal=blank-first"
TRIPLED = """
def h(state, goal):
    where = {tile: divmod(i, 3) for i, tile in enumerate(goal)}
    return 3 * sum(abs(i // 3 - where[t][0]) + abs(i % 3 - where[t][1]) for i, t in enumerate(state) if t)
"""


def texts(controls, *fields):
    return [controls.switches[field].currentText() for field in fields]


def test_a_preset_sets_the_folded_switches_for_each_algorithm(app):
    controls = app.open("jugs:5,3:goal=4", "search", algorithm="dfs").panel.solver_controls
    assert not controls.preset.isVisible()
    app.click_button("More")
    assert controls.preset.isVisible()
    app.choose(controls.preset, "aima3")
    assert texts(controls, "mark", "children") == ["On pushing", "Last child"]
    assert app.mode.replay.search.conventions.tries_last_first
    app.choose(controls.algorithm, "astar")
    assert texts(controls, "duplicates", "ties") == ["Closed set", "Alphabetical"]

    app.choose(controls.switches["ties"], "newest")
    assert controls.preset.currentText() == "Your own switches"
    app.choose(controls.preset, "aima3")
    assert (controls.preset.currentText(), app.mode.replay.search.conventions.ties) == (
        "AIMA, 3rd edition",
        "alphabetical",
    )


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "dls", "idastar"])
def test_every_preset_runs_and_fits(app, algorithm):
    controls = app.open("maze:S..%/.%../...G", "search").panel.solver_controls
    app.choose(controls.algorithm, algorithm)
    app.click_button("More")
    for name in PRESETS:
        app.choose(controls.preset, name)
        app.mode.setup.change_options(limit=100)
        app.settle()
        app.press("End")
        assert controls.preset.value == name and app.mode.replay.search.options.preset == name
    assert list(faults(app)) == []


def test_the_search_is_redrawn_while_the_slider_is_held(app):
    mode = app.open(BOARD, "search", algorithm="astar")
    app.click_button("More")
    weight, layout = mode.panel.solver_controls.weight, mode.views.map.state_layout
    slider, left = weight.slider, Qt.MouseButton.LeftButton

    def at(part):
        return QPoint(round(11 + (slider.width() - 22) * part), slider.height() // 2)

    QTest.mousePress(slider, left, pos=at(slider.value() / slider.maximum()))
    seen = []
    for part in (0.6, 0.75, 1):
        QTest.mouseMove(slider, at(part))
        wait_until(lambda: mode.replay.search.conventions.weight == weight.value and mode.is_at_end)
        assert slider.isSliderDown() and mode.views.map.state_layout is layout
        seen.append(mode.panel.figures["expanded"].value.text())
    QTest.mouseRelease(slider, left, pos=at(1))
    assert len(set(seen)) == 3 and weight.reading.text() == "10"
    assert "The best is 26. A weight above 1" in app.caption


def test_a_search_in_mid_course_keeps_its_step(app):
    mode = app.open(BOARD, "search", algorithm="astar", weight=1.25)
    weight = mode.panel.solver_controls.weight
    assert weight.reading.text() == "1.25"
    mode.seek(40)
    QTest.keyClick(weight.slider, Qt.Key.Key_Right)
    wait_until(lambda: mode.replay.search.conventions.weight == 1.3)
    assert mode.position == 40


def test_a_deeper_limit_finds_the_goal(app):
    mode = app.open("wolf-goat-cabbage", "search")
    controls = mode.panel.solver_controls
    app.choose(controls.algorithm, "dls")
    app.settle()
    assert (controls.depth_box.value(), mode.replay.search.result.outcome) == (5, "limit")
    controls.depth_box.setValue(7)
    app.settle()
    assert "Path length: 7" in app.caption


def choose_file(app, controls, path, answer="Run it"):
    app.click(controls.heuristic.file_button)
    app.pick_file(path)
    app.answer(answer)
    wait_until(lambda: not controls.heuristic.runner.is_busy)
    app.settle()


def test_a_class_watches_an_inadmissible_heuristic_return_a_longer_path(app, tmp_path):
    (tmp_path / "tripled.py").write_text(TRIPLED)
    controls = app.open(BOARD, "search", algorithm="astar").panel.solver_controls
    choose_file(app, controls, tmp_path / "tripled.py")
    app.press("End")
    assert "Path length: 30" in app.caption and "The best is 26, so this h must overestimate" in app.caption
    own = controls.heuristic.choice.value
    app.choose(controls.heuristic.choice, "manhattan")
    app.choose(controls.heuristic.choice, own)
    app.settle()
    assert app.mode.replay.search.result.length == 30


def test_a_file_runs_only_with_consent_and_a_broken_one_loses_nothing(app, tmp_path):
    (tmp_path / "h.py").write_text(
        f"open({str(tmp_path / 'ran')!r}, 'w').close()\nraise ValueError('oops')\n"
    )
    mode = app.open("tiles:412/053", "search", algorithm="astar")
    controls, replay = mode.panel.solver_controls, mode.replay
    choose_file(app, controls, tmp_path / "h.py", "Cancel")
    assert not (tmp_path / "ran").exists()
    choose_file(app, controls, tmp_path / "h.py")
    assert controls.remark.isVisible() and "h.py" in controls.remark.text()
    assert (controls.heuristic.choice.value, mode.replay) == ("manhattan", replay)


def test_each_compared_search_has_its_own_file_weight_and_depth(app, tmp_path):
    (tmp_path / "tripled.py").write_text(TRIPLED)
    mode = app.open(BOARD, "compare")
    first, second = mode.lineup.cards[:2]
    app.choose(first.algorithm, "astar")
    app.choose(second.algorithm, "astar")
    second.fold.set_open(True)
    choose_file(app, second, tmp_path / "tripled.py")
    assert [search.result.length for search in mode.lockstep.searches] == [26, 30]
    first.weight.slider.setValue(20)
    wait_until(lambda: mode.lockstep.searches[0].options.weight == 2 and mode.last and mode.is_at_end)
    assert mode.side_by_side.updatesEnabled() and mode.lockstep.searches[0].result.expanded == 251
    app.choose(first.algorithm, "dls")
    assert mode.lockstep.searches[0].options.depth == 5
    app.open("jugs:5,3:goal=4", "compare")
    assert mode.lineup.searches()[1].heuristic is None


def test_the_table_runs_a_depth_limit_only_when_it_is_ticked(app):
    mode = app.open("wolf-goat-cabbage", "compare")
    mode.show_table(True)
    app.settle()
    assert "dls" not in mode.table.chosen() and not mode.table.solver_controls.depth_box.isVisible()
    mode.table.boxes["dls"].click()
    app.settle()
    assert mode.table.solver_controls.depth_box.isVisible()
    assert not any(entry.obstacle for entry in mode.table.entries)


def test_a_lesson_keeps_each_compared_search_s_preset(app, tmp_path):
    mode = app.open("jugs:5,3:goal=4", "compare", preset="cs188", ties="newest")
    mode.lineup.cards[1].fold.set_open(True)
    app.choose(mode.lineup.cards[1].preset, "statewalk")
    app.press("Ctrl+Shift+A", "Ctrl+S")
    app.pick_file(tmp_path / "a.toml")
    (slide,) = read_lesson(tmp_path / "a.toml").slides
    kept, shown = (
        [(each.preset, each.setting("ties")) for each in searches]
        for searches in (slide.spec.searches, mode.lineup.searches())
    )
    assert kept == shown == [("cs188", "newest"), ("statewalk", "lowest-h")]


def test_a_slide_with_a_new_weight_begins_at_its_start_and_presents_the_slider(app, tmp_path):
    scenes = (
        f'[[scenes]]\npuzzle = "{BOARD}"\nmode = "search"\nalgorithm = "astar"\nweight = {w}\n'
        for w in (2, 3)
    )
    (tmp_path / "a.toml").write_text('kind = "lesson"\ntitle = "A"\n' + "".join(scenes))
    app.window.lessons.start(read_lesson(tmp_path / "a.toml"))
    app.settle()
    app.window.lessons.skip(1)
    app.settle()
    mode = app.mode
    assert mode.is_at_start and mode.replay.search.conventions.weight == 3
    mode.set_presenting(True)
    wait_until(mode.panel.weight.isVisible)
    QTest.keyClick(mode.panel.weight.slider, Qt.Key.Key_Right)
    wait_until(lambda: mode.replay.search.conventions.weight == 4 and mode.is_at_end)


def test_the_controls_fit_in_japanese(launch, monkeypatch):
    try:
        with monkeypatch.context() as patch:
            patch.setenv("LANGUAGE", "ja")
            set_language()
        app = launch()
        for algorithm in ("dfs", "dls", "astar", "idastar"):
            mode = app.open("romania", "search", algorithm=algorithm, depth=3)
            mode.panel.more.set_open(True)
            wait(50)
            assert list(faults(app)) == [], algorithm
    finally:
        set_language()
