"""One journey through the whole window, for a puzzle of each family."""

import pytest

from statewalk import solve
from statewalk.puzzles.files import identity
from statewalk.support.i18n import set_language
from tests.tools.driver import wait
from tests.tools.legibility import faults

DECIMAL_GRAPH = "graph:S-A=0.1,A-B=0.2,S-B=0.4,B-G=1.25,A-C=2,C-G=0:start=S:goal=G"
PUZZLES = ["wolf-goat-cabbage", "jugs-3-5", "five-puzzle", "romania", DECIMAL_GRAPH, "swamp"]


@pytest.fixture(params=[("en", "light"), ("ja", "dark")], ids=lambda pair: "-".join(pair))
def app(request, launch, monkeypatch):
    language, theme = request.param
    monkeypatch.setenv("LANGUAGE", language)
    set_language()
    app = launch()
    app.session.change_settings(theme=theme, reduced_motion=True)
    yield app
    monkeypatch.setenv("LANGUAGE", "en")
    set_language()


@pytest.mark.parametrize("source", PUZZLES)
def test_it_is_hinted_saved_finished_reviewed_solved_and_shuffled(app, source, tmp_path):
    app.open(source)
    puzzle = app.session.puzzle
    best = solve(puzzle)
    app.play_by_mouse(best.moves[:1])
    before = app.caption
    app.press("H")
    app.settle()
    assert app.game.hints == 1 and app.caption != before

    app.press("Ctrl+S")
    app.pick_file(tmp_path / "game.statewalk")
    app.open("jugs-8-5")
    app.window.documents.open_file(tmp_path / "game.statewalk")
    app.settle()
    assert (list(app.game.line.moves), app.game.hints) == (best.moves[:1], 1)

    app.play_by_mouse(best.moves[1:])
    app.see_the_card()
    record = app.session.scorebook.latest
    assert (record.cost, record.par, record.stars) == (best.cost, best.cost, 2)
    assert identity(puzzle) in app.session.storage.bests()

    for mode in ("review", "solution", "search", "map", "compare", "play", "race"):
        app.workspace.show_mode(mode)
        app.settle()
        app.mode.seek_end()
        wait(20)  # for the layouts
        assert list(faults(app)) == [], mode

    app.session.leave_race()
    if puzzle.most_shuffle_moves:
        app.press("Ctrl+U")
        app.settle()
        assert identity(app.session.puzzle) != identity(puzzle)
        assert solve(app.session.puzzle).outcome == "solved"
