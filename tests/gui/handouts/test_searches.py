from xml.etree import ElementTree

import pytest
from PIL import Image

from statewalk import load
from statewalk.gui.handouts import exporting
from statewalk.search.options import Options
from statewalk.solvers.lockstep import lineup_from
from statewalk.support.errors import StatewalkError
from statewalk.support.work import finish
from tests.tools.driver import wait_until


@pytest.fixture
def export(qapp, tmp_path):
    def run(source, text, suffix, steps=None, view=None):
        puzzle, path = load(source), tmp_path / f"searches{suffix}"
        lineup = lineup_from(text, puzzle, Options())
        finish(exporting("search", puzzle, path, Options(), steps, lineup, view))
        return path

    return run


def texts(path):
    return [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]


def test_a_disc_makes_a_small_file_with_its_counters_as_text(export):
    path = export("eight-puzzle", "bfs,astar", ".svg")
    assert {"3,476", "87", "15"} <= set(texts(path))
    assert path.stat().st_size < 3_000_000


def test_a_search_cut_short_has_not_ended(export):
    shown = texts(export("eight-puzzle", "bfs,astar", ".svg", 87))
    assert shown.count("87") >= 2 and "…" in shown and "stopped" not in shown
    assert "A* takes 15 moves: the best possible." in shown


def test_trees_come_with_their_frontiers(export):
    shown = set(texts(export("romania", "bfs,astar", ".svg", view="tree")))
    assert {"Queue", "Sorted", "140+253=393", "f=447"} <= shown


def test_a_short_film_has_a_frame_for_each_expansion(export):
    with Image.open(export("jugs-8-5", "bfs,dfs", ".gif", 4)) as film:
        assert film.n_frames == 5


def test_a_search_that_cannot_run_is_refused(export, tmp_path):
    with pytest.raises(StatewalkError, match="goal"):
        export("jugs-8-5", "bfs,bidirectional", ".png")
    assert not list(tmp_path.glob("searches*"))


def test_the_dialog_starts_from_the_compared_searches_on_show(app, tmp_path):
    app.open("jugs-8-5", "compare")
    app.click_button("Add a search")
    app.menu("Export…")
    dialog, path = app.dialog(), tmp_path / "three.svg"
    dialog.file.setText(str(path))
    app.click(dialog.export_button)
    wait_until(path.exists)
    assert texts(path).count("Expanded") == 3
