from datetime import date

import pytest
from PySide6.QtWidgets import QComboBox

from statewalk import load, solve
from statewalk.gui.shell.library.view import DAILY_ROW, StarTotal
from statewalk.puzzles import daily
from statewalk.puzzles.catalogue import add_to_library, built_in_levels, library_files, user_folder
from tests.tools.driver import wait_until


def win(app):
    app.settle()
    app.session.play(solve(app.session.puzzle).moves)
    wait_until(app.mode.card.isVisible)


def total(app):
    return app.window.findChild(StarTotal).accessibleName()


def listed(library):
    return [entry.puzzle for row, entry in library.contents.entries.items() if not library.isRowHidden(row)]


def test_the_first_chapter_leads_into_the_second(app):
    library = app.workspace.library
    assert (total(app), library.contents.next_name) == ("Stars: 0 of 126", "wolf-goat-cabbage")
    for following in ("jugs-3-5", "five-puzzle", "heavy-family", "spiral"):
        win(app)
        assert library.contents.next_name == following
        app.click(app.mode.next_button)
        assert app.session.puzzle.name == following
    assert total(app) == "Stars: 12 of 126"


def test_a_win_brings_the_next_puzzle_into_view(app):
    library = app.workspace.library
    app.open("jugs-7-9")
    win(app)
    assert library.contents.next_name == "hardest-eight"
    assert (
        library.viewport()
        .rect()
        .contains(library.visualItemRect(library.item(library.row_of("hardest-eight"))))
    )


def test_nothing_is_locked(app):
    library = app.workspace.library
    for name in reversed(built_in_levels()):
        app.click_row(library, library.row_of(name))
        assert app.session.puzzle.name == name


@pytest.mark.parametrize("mode", ["solution", "search", "map", "compare"])
def test_choosing_a_puzzle_does_not_spoil_it(launch, mode):
    app = launch(size=(1500, 800))
    library = app.workspace.library
    app.open("jugs-8-5", mode)
    app.click_row(library, library.row_of("jugs-3-5"))
    assert app.workspace.mode_name == "play"
    win(app)
    assert total(app) == "Stars: 3 of 126"


def test_one_family_can_be_listed_alone(app):
    library, families = app.workspace.library, app.workspace.library_panel.findChild(QComboBox)
    everything = listed(library)
    app.choose(families, "jugs")
    assert listed(library) == [puzzle for puzzle in everything if puzzle.kind == "jugs"]
    library.reload()  # as after saving a puzzle, which must then be seen
    assert (families.value, len(listed(library))) == (None, len(everything))


def test_the_daily_puzzle_keeps_its_game_and_its_stars_and_changes_at_midnight(app, monkeypatch):
    library = app.workspace.library

    def turn_to(day):
        monkeypatch.setattr(daily, "today", lambda: day)
        library.viewport().update()
        wait_until(lambda: library.contents.entries[DAILY_ROW].note == str(day))

    turn_to(date(2027, 1, 3))
    app.press("Ctrl+D")
    assert (app.session.puzzle.code(), library.currentRow()) == ("jugs:13,7:goal=8", DAILY_ROW)
    moves = solve(app.session.puzzle).moves
    app.play_by_keys(moves[:2])
    app.click_row(library, library.row_of("spiral"))
    app.click_row(library, DAILY_ROW)
    app.settle()
    app.play_by_keys(moves[2:])
    wait_until(app.mode.card.isVisible)
    assert library.contents.stars_of(library.contents.entries[DAILY_ROW]) == 3
    assert total(app) == "Stars: 0 of 126"
    turn_to(date(2027, 1, 4))
    assert library.contents.stars_of(library.contents.entries[DAILY_ROW]) == 0
    assert (app.session.puzzle.code(), library.currentRow()) == ("jugs:13,7:goal=8", -1)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_shuffle_and_the_next_puzzle_after_it_keep_to_the_level(app, level):
    box = app.open("eight-puzzle").panel.shuffle_box
    app.choose(box.level, level)
    assert not box.moves.isVisible()
    app.press("Ctrl+U")
    win(app)
    first = app.session.puzzle
    app.click(app.mode.next_button)
    app.settle()
    assert first.start not in (app.session.puzzle.start, load("eight-puzzle").start)
    assert {solve(each).length for each in (first, app.session.puzzle)} <= set(first.shuffle_moves(level))


def listed_names(app):
    return [entry.puzzle.name for entry in app.workspace.library.contents.entries.values()]


def test_a_puzzle_of_ones_own_is_removed_and_put_back_whole(app):
    name = add_to_library(load("jugs:4,9:goal=6")).name
    file = library_files()[name]
    file.write_text(text := f"# my comment\n{file.read_text()}")
    app.open(name)
    app.menu("Remove from the library")
    assert name not in listed_names(app) and not file.exists()
    app.click_button("Put it back")
    assert name in listed_names(app) and file.read_text() == text


def test_a_removed_puzzle_replaces_no_earlier_one_of_its_name(app):
    user_folder().mkdir(parents=True)
    for goal in (1, 2):
        (user_folder() / "mine.toml").write_text(
            f'format = 1\nkind = "jugs"\ncapacities = [3, 5]\ngoal = {goal}'
        )
        app.open("mine")
        app.menu("Remove from the library")
    assert sorted(load(path).spec.goal for path in (user_folder() / "removed").iterdir()) == [1, 2]


def test_a_built_in_puzzle_cannot_be_removed(app):
    app.open("missionaries")
    (action,) = (each for each in app.window.actions() if each.text() == "Remove from the library")
    assert not action.isEnabled()
