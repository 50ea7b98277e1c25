import pytest
from PySide6.QtGui import QGuiApplication

from statewalk.gui.base import theme
from tests.tools.driver import wait_until
from tests.tools.lessons import present


def place(app):
    return app.window.lessons.index, getattr(app.mode, "moment", app.mode.position)


# For each scene: the numbers that its caption must hold, in order, read off the window; and its other claims.


def test_presenting_is_large_bare_and_keeps_the_place(app):
    present(app, "states-and-moves")
    app.press("PgDown")
    app.settle()
    app.press("PgDown", "PgDown")
    assert theme.current().high_contrast and theme.least_text() == 27
    wait_until(lambda: app.workspace.header.aim.text_block().size == 46)
    assert not any(
        part.isVisible() for part in (app.window.menuBar(), app.workspace.library_panel, app.workspace.bar)
    )
    app.press(*["PgDown"] * 3)
    here = place(app)
    assert app.mode.views.shown.state_layout.figure.em >= 27
    app.press("+")
    assert theme.least_text() == 30
    for key, presenting in [
        ("Esc", False),
        ("F5", True),
        ("F5", True),
        ("Esc", False),
        ("F11", True),
        ("F11", False),
    ]:
        app.press(key)
        assert (app.window.isFullScreen(), place(app)) == (presenting, here)
    assert theme.current() == theme.LIGHT


def test_a_blank_screen_and_the_clickers_skip(app):
    present(app, "uninformed-search")
    app.press("PgDown", ".")
    assert app.window.presenter.blank.isVisible()
    app.press(".")
    assert not app.window.presenter.blank.isVisible()
    app.press(".")
    wait_until(lambda: not app.window.presenter.was_just_blanked)
    here = place(app)
    app.press("PgDown")
    assert place(app) == here and not app.window.presenter.blank.isVisible()
    app.press(".", "PgDown")
    assert app.window.lessons.index == 2 and not app.window.presenter.blank.isVisible()


def test_losing_the_screen_brings_the_window_back(app):
    app.press("F5")
    QGuiApplication.instance().screenRemoved.emit(app.window.screen())
    assert not app.window.isFullScreen() and app.window.menuBar().isVisible()


def test_presenting_fits_a_projector_smaller_than_the_window_can_be(app):
    present(app, "states-and-moves", (800, 600))
    assert app.window.size().toTuple() == (800, 600)
    app.press("Esc")
    assert app.window.width() >= 960


@pytest.mark.parametrize("mode", ["search", "solution"])
def test_up_and_down_step_without_a_lesson(app, mode):
    app.open("missionaries", mode)
    app.press("F5", "PgDown")
    once = place(app)
    app.press("Down")
    assert place(app) > once
    app.press("Up")
    assert place(app) == once


def test_up_and_down_are_left_to_a_puzzle_that_uses_them(app):
    app.open("jugs-3-5")
    app.play_by_keys(["fill 1"])
    app.press("F5", "Up")
    assert app.game.length == 0
    app.press("Down")
    assert app.game.length == 1
    app.open("tiles:123/405/786")
    app.press("Up")
    assert app.game.length == 1
    app.open("wolf-goat-cabbage")
    app.press("Up", "Return")
    assert app.game.length == 0 and "goat" in app.caption.lower()


def test_b_blanks_and_no_move_is_made_in_the_dark(app):
    app.open("tiles:123/405/786")
    blank = app.window.presenter.blank
    app.press("B")
    assert not blank.isVisible()
    app.press("F5")
    for waking in ("B", "Down", "Left"):
        app.press("B")
        assert blank.isVisible()
        app.press(waking)
        assert not blank.isVisible() and app.game.length == 0
    app.press("Down")
    assert app.game.length == 1


@pytest.mark.parametrize("mode", ["search", "compare", "solution"])
def test_escape_cancels_a_search_before_it_leaves(app, mode):
    app.press("F5")
    app.open("fifteen-puzzle", mode, settle=False, algorithm="bfs")
    for key, works in [("Esc", False), ("F5", True), ("Esc", False)]:
        app.press(key)
        assert app.window.isFullScreen() and app.mode.is_working == works
    assert app.caption.startswith("Cancelled")
    app.press("Esc")
    assert not app.window.isFullScreen()


def test_escape_stops_playback_before_it_leaves(app):
    app.open("missionaries", "search")
    app.press("F5", "Space", "Esc")
    assert app.window.isFullScreen() and not app.mode.is_playing


def test_play_shows_the_rules_and_the_count(app):
    app.open("least-water")
    app.press("F5")
    app.play_by_keys(["fill 1", "pour 1 2"])
    presenter_panel = app.mode.panel.presenter_panel
    assert presenter_panel.rules.isVisible() and not app.mode.panel.history.isVisible()
    assert all(rule in presenter_panel.rules.text() for rule in app.session.puzzle.rules_in_words())
    assert presenter_panel.spent.value.text() == str(app.game.cost)
    assert presenter_panel.moves.isVisible() and presenter_panel.moves.text() == "2 moves"
    app.press("Esc")
    assert app.mode.panel.history.isVisible() and not presenter_panel.isVisible()


def test_a_lesson_lists_the_aim_that_its_caption_hides(app):
    present(app, "states-and-moves")
    assert "The boat holds two" in app.mode.panel.presenter_panel.rules.text()
    app.press("Esc")
    app.click_button("Close the lesson")
    app.open("wolf-goat-cabbage")
    assert "The boat holds two" not in app.mode.panel.rules.text()


def test_a_wide_screen_gives_its_spare_width_to_the_picture_unless_that_is_a_second_map(app):
    app.window.resize(1366, 768)
    app.workspace.set_presenting(True)
    widths = {}
    for name in ("missionaries", "romania"):
        app.open(name, "search")
        widths[name] = app.workspace.side.width()
    assert widths["missionaries"] > widths["romania"] + 150
