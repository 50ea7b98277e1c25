"""What each release stored, opened in the window. tests/test_releases.py describes the samples."""

import json
import shutil
from pathlib import Path

import pytest

from tests.gui.shell.test_marking import cells, drop
from tests.tools.driver import wait_until
from tests.tools.preparing import captions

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
    [("release-1", "Jugs of 5 and 7", "compare", 33), ("release-2", "Round the pond", "play", 4)],
)
def test_a_users_folder_opens_where_it_was_left(launch_in, home, release, title, mode, records):
    app = launch_in(release)
    assert (app.session.puzzle.title, app.workspace.mode_name) == (title, mode)
    assert len(app.session.storage.records.games()) == records
    assert not list(home.rglob("*.damaged*")) and not (home / "statewalk.log").exists()


def test_the_second_releases_unsaved_lesson_comes_back(launch_in):
    editor = launch_in("release-2").window.lesson_editor
    wait_until(lambda: editor.is_open)
    assert captions(editor) == ["Not saved yet"] and editor.draft.slides[0].options.algorithm == "dfs"


def test_a_game_that_was_handed_in_opens_with_its_moves(app):
    for file in ("format-1/handed-in.statewalk", "release-2/errand.statewalk", "release-2/pond.statewalk"):
        open_file(app, SAMPLES / file)
        assert list(app.game.line.moves) == json.loads((SAMPLES / file).read_text("utf-8"))["moves"]


@pytest.mark.parametrize("file", ["format-1/lesson.toml", "release-2/lesson.toml"])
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
