"""What each release stored, opened in the window. tests/test_releases.py describes the samples."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from statewalk.gui.families.own_picture import own_picture
from tests.gui.shell.test_marking import cells, drop
from tests.gui.shell.test_unsaved_puzzles import edit_the_newest, leave
from tests.tools.driver import wait_until
from tests.tools.exercises import open_exercise
from tests.tools.preparing import captions

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def launch_in(launch, home):
    def launch_in(release):
        shutil.copytree(SAMPLES / release / "home", home)
        app = launch()
        app.settle()
        return app

    return launch_in


def open_file(app, path):
    app.window.documents.open_file(path)
    app.settle()


@pytest.mark.parametrize(
    ("release", "title", "mode", "records"),
    [
        ("release-1", "Jugs of 5 and 7", "compare", 33),
        ("release-2", "Round the pond", "play", 4),
        ("release-3", "Halfway house", "play", 3),
    ],
)
def test_a_users_folder_opens_where_it_was_left(launch_in, home, release, title, mode, records):
    app = launch_in(release)
    assert (app.session.puzzle.title, app.workspace.mode_name) == (title, mode)
    assert len(app.session.storage.records.games()) == records
    assert not list(home.rglob("*.damaged*")) and not (home / "statewalk.log").exists()


@pytest.mark.parametrize("release", ["release-2", "release-3"])
def test_an_unsaved_lesson_comes_back(launch_in, release):
    editor = launch_in(release).window.lesson_editor
    wait_until(lambda: editor.is_open)
    assert captions(editor) == ["Not saved yet"] and editor.draft.slides[0].options.algorithm == "dfs"


def test_a_game_that_was_handed_in_opens_with_its_moves(app):
    for file in ("format-1/handed-in.statewalk", "release-2/errand.statewalk", "release-2/pond.statewalk"):
        open_file(app, SAMPLES / file)
        assert list(app.game.line.moves) == json.loads((SAMPLES / file).read_text("utf-8"))["moves"]


@pytest.mark.parametrize(
    "file", ["format-1/lesson.toml", "release-2/lesson.toml", "release-3/files/guided.toml"]
)
def test_every_scene_of_a_lesson_opens_in_its_mode(app, file):
    open_file(app, SAMPLES / file)
    player = app.window.lessons
    assert len(player.lesson.slides) == (SAMPLES / file).read_text("utf-8").count("[[scenes]]")
    for index, slide in enumerate(player.lesson.slides):
        assert player.index == index and (slide.is_text or app.workspace.mode_name == slide.spec.mode)
        player.skip(1)
        app.settle()
    assert not app.notices


def test_the_second_releases_homework_gets_the_same_verdicts(app, tmp_path):
    week = shutil.copytree(SAMPLES / "release-2" / "files" / "week", tmp_path / "week")
    dialog = drop(app, week / "traces")
    assert cells(dialog, 2) == ["Correct", "Partly right", "Other convention", "Correct", "Not handed in"]


def test_the_third_releases_half_done_exercise_and_own_picture_come_back(launch_in):
    app = launch_in("release-3")
    open_exercise(app, SAMPLES / "release-3" / "files" / "trace" / "students" / "Student 3 103.statewalk")
    assert (len(app.mode.attempt.actions), len(app.mode.attempt.slips)) == (5, 0)
    assert QImage(own_picture().path).pixelColor(0, 0).name() == "#12ab34"


def test_the_third_releases_unsaved_puzzles_open_as_they_were_left(launch_in, qtbot):
    app, forms = launch_in("release-3"), {}
    for _draft in range(5):
        editor = edit_the_newest(app, qtbot)
        forms[editor.dialog._kind] = editor.dialog.form.draft()
        leave(app, editor, "Cancel")
        app.menu("Unsaved puzzles…")
        listing = app.dialog()
        app.click_button("Discard", listing)
        app.click_button("Discard", app.dialog())
        app.click_button("Close", listing)
    assert [each.name for each in forms["river"].travellers] == ["farmer", "goose", "goose", "beans"]
    assert [rule.keep for rule in forms["river"].rules] == [(2,), ()]
    assert [jug[:2] for jug in forms["jugs"].jugs] == [(3, 99), (5, 0)]
    assert forms["tiles"][0] == "123/45"
    assert forms["graph"]["graph"].positions == {"A": (0, 0), "B": (1, 0)}
    assert list(forms["maze"])[1:3] == ["#S  #       #", "# # #   #   #"]
