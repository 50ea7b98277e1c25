"""A view that is added, saved and opened again is the same view."""

import pytest

from statewalk.classroom.lessons import SlideSpec, read_lesson
from statewalk.search.options import Options


def seen(app):
    mode = app.mode
    return app.session.puzzle.title, mode.tab, mode.lead_in().moves, mode.view_keys(), mode.searches_shown()


def round_trip(app, tmp_path, look):
    app.settle()
    before = seen(app), look()
    app.press("Ctrl+Shift+A", "Ctrl+S")
    app.pick_file(tmp_path / "view.toml")
    app.click_button("Stop preparing")
    app.window.documents.show(read_lesson(tmp_path / "view.toml"))
    app.settle()
    assert (seen(app), look()) == before


@pytest.fixture(autouse=True)
def forgetful(app):
    """Between saving and opening, every mode is given a plain view, so that it cannot just remember."""

    def forget():
        if not app.window.lesson_editor.is_open:
            for mode in app.workspace.modes.values():
                mode.set_view(SlideSpec("spiral"))

    app.window.lesson_editor.changed.connect(forget)


@pytest.mark.parametrize(
    ("source", "view", "quiz"),
    [("wolf-goat-cabbage", "map", False), ("jugs:4,9:goal=6", "tree", True), ("romania", "map", True)],
)
def test_search(app, tmp_path, source, view, quiz):
    mode = app.open(source, "search", view=view, algorithm="ucs", ties="newest", duplicates="path")
    mode.seek(3)
    if quiz:
        mode.toggle_quiz()
    round_trip(app, tmp_path, lambda: (mode.moment, mode.views.name, mode.replay.search.options))
    assert (app.window.lessons.slide.spec.quiz, mode.position) == (quiz, 3)


def test_search_between_two_children(app, tmp_path):
    mode = app.open("five-puzzle", "search", view="tree", algorithm="bfs")
    app.choose(mode.stride, "child")
    for _step in range(5):
        mode.nudge(1)
    assert mode.moment != mode.replay.end_of(mode.moment.step)
    round_trip(app, tmp_path, lambda: mode.moment)


def test_the_second_best_solution_midway(app, tmp_path):
    mode = app.open("wolf-goat-cabbage", "solution")
    mode.picker.setValue(2)
    mode.seek(4)
    round_trip(app, tmp_path, lambda: (mode.path, mode.position))


def test_compared_searches(app, tmp_path):
    mode = app.open("five-puzzle", "compare", preset="aima3")
    searches = [
        Options("astar", heuristic="misplaced"),
        Options("astar", weight=2.5),
        Options("dls", depth=6),
    ]
    mode.lineup.set_searches(searches, Options())
    mode.refresh()
    app.settle()
    mode.seek(5)
    round_trip(app, tmp_path, lambda: mode.position)


def test_the_table(app, tmp_path):
    mode = app.open("jugs-3-5", "compare")
    mode.show_table(True)
    mode.table.boxes["dfs"].click()
    mode.table.logarithmic.click()
    app.choose(mode.table.measure, "generated")
    round_trip(app, tmp_path, lambda: (mode.table.chosen(), mode.table.logarithmic.isChecked()))


def test_the_map_with_the_path_walked(app, tmp_path):
    app.open("jugs-3-5")
    app.play_by_keys(["fill 2", "pour 2 1"])
    app.workspace.show_mode("map")
    round_trip(
        app, tmp_path, lambda: sum(edge.is_walked for edge in app.mode.view.state_layout.diagram.edges)
    )


def test_a_students_heuristic_is_refused_with_a_reason(app):
    app.open("five-puzzle", "search", algorithm="astar", heuristic=lambda state: 0)
    app.press("Ctrl+Shift+A")
    assert "never runs Python" in app.notices[-1]
    assert not app.window.lesson_editor.is_open
