import json
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from statewalk import load, solve
from statewalk.classroom.lessons import built_in_lesson, read_lesson
from statewalk.game.game import Game
from statewalk.game.saves import save_text
from statewalk.puzzles.files import identity
from tests.tools.driver import wait_until

COUNTING = """
import pathlib, statewalk
pathlib.Path(__file__).with_suffix(".ran").touch()
puzzle = statewalk.RulePuzzle(1, 4, [
    statewalk.Rule("double", lambda n: n < 9, lambda n: n * 2),
    statewalk.Rule("jump", lambda n: n == 2, lambda n: 11),
])
"""


def paste(app, text):
    QGuiApplication.clipboard().setText(text)
    app.press("Ctrl+V")
    app.settle()


@pytest.mark.parametrize("name", ["eight-puzzle", "least-water", "jealous-couples", "family"])
def test_copy_and_paste_carry_the_puzzle(app, name):
    app.open(name)
    app.press("Ctrl+C")
    text = QGuiApplication.clipboard().text()
    paste(app, "２８３　１６４　７０５")
    assert app.session.puzzle.code() == "tiles:283/164/705"
    paste(app, text)
    assert identity(app.session.puzzle) == identity(load(name))


def test_bad_input_leaves_the_game_untouched(app):
    app.play_by_keys(["farmer+goat"])
    game = app.game
    paste(app, "1 2 3\n4 5 5\n7 8 0")
    assert "Line 2" in app.notices[-1] and "repeated" in app.notices[-1]
    assert app.game is game


def test_a_dropped_file_opens_and_its_title_stays_text(app, tmp_path):
    title = "<img src=x> & [*] {0}"
    file = tmp_path / "mine.toml"
    file.write_text(f'kind = "jugs"\ntitle = "{title}"\ncapacities = [4, 9]\ngoal = 6\n')
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(file)])
    app.window.dropEvent(
        QDropEvent(
            QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        )
    )
    app.settle()
    assert app.workspace.header.title.text() == title
    assert app.window.windowHandle().title() == f"{title} – Statewalk"
    assert app.session.settings.recent_files == (str(file),)


def test_a_saved_game_opens_only_if_every_move_is_legal(app, tmp_path):
    file = tmp_path / "homework.statewalk"
    app.play_by_keys(["farmer+goat", "farmer", "farmer+wolf"])
    app.press("Ctrl+Z", "Ctrl+S")
    app.pick_file(file)
    app.open("jugs-8-5")
    honest = file.read_text()
    file.write_text(honest.replace('"farmer+goat"', '"farmer+wolf"'))
    app.window.documents.open_file(file)
    app.settle()
    assert "Move 1 is not allowed" in app.notices[-1]
    assert app.session.puzzle.name == "jugs-8-5"
    file.write_text(honest)
    app.press("Ctrl+O")
    app.pick_file(file)
    app.settle()
    assert (app.session.puzzle.name, app.game.length, app.game.line.length) == ("wolf-goat-cabbage", 2, 3)


def test_each_library_puzzle_keeps_its_game_and_open_offers_it(app):
    library = app.workspace.library
    app.play_by_keys(["farmer+goat"])
    app.click_row(library, library.row_of("jugs-3-5"))
    app.play_by_keys(["fill 1", "fill 2"])
    app.click_row(library, library.row_of("wolf-goat-cabbage"))
    assert app.game.length == 1
    app.open("jugs-3-5")
    assert app.game.length == 0
    app.click_button("Resume")
    assert app.game.state == (3, 5)


def test_a_killed_process_resumes(launch):
    program = """
from PySide6.QtWidgets import QApplication
from tests.tools.driver import Driver
qt = QApplication()
app = Driver()
app.open("jugs-8-5")
app.play_by_keys(["fill 1", "pour 1 2", "empty 2"])
app.press("Ctrl+Z", "Ctrl+5")
print("ready", flush=True)
qt.exec()
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as process:
        said = process.stdout.readline()
        process.kill()
    assert said == "ready\n"
    app = launch()
    assert (app.session.puzzle.name, app.workspace.mode_name, app.game.state) == (
        "jugs-8-5",
        "compare",
        (3, 5),
    )
    app.press("Ctrl+1", "Ctrl+Shift+Z")
    assert app.game.state == (3, 0)


def test_two_windows_keep_both_records_and_the_last_move(launch):
    one, other = launch(), launch()
    for app in (one, other):
        app.open("tiles:12/03")
        app.play_by_mouse(["3"])
        app.open("jugs-8-5")
    one.play_by_mouse(["fill 1"])
    other.play_by_mouse(["fill 2"])
    other.window.close()
    one.window.close()
    third = launch()
    assert third.game.state == (0, 5)
    assert len(third.session.storage.records.games()) == 2


def test_with_nowhere_to_save_the_game_goes_on_and_says_so_once(launch, home):
    home.write_text("a file where the folder should be")
    app = launch()
    app.open("tiles:01/32")
    app.play_by_keys(["1", "2"])
    assert app.game.is_solved
    assert len(app.notices) == 1 and "cannot save" in app.notices[0]


def test_damaged_files_are_set_aside_with_a_message(launch, home):
    first = launch()
    first.play_by_keys(["farmer+goat"])
    first.window.close()
    damaged = [home / "records.sqlite", home / "settings.json", *(home / "games").iterdir()]
    for file in damaged:
        file.write_text("not what it was" * 100)
    app = launch()
    assert sum("set aside" in notice for notice in app.notices) == 3
    assert [file.read_text() for file in home.rglob("*.damaged-*")] == ["not what it was" * 100] * 3


def test_a_python_puzzle_asks_first_and_works_in_every_mode(launch, tmp_path):
    file, ran = tmp_path / "counting.py", tmp_path / "counting.ran"
    file.write_text(COUNTING)
    app = launch()
    app.window.documents.open_file(file)
    app.answer("Cancel")
    assert not ran.exists()
    app.window.documents.open_file(file)
    app.answer("Run it")
    wait_until(lambda: app.session.puzzle.kind == "rules")
    app.play_by_mouse(["double", "jump"])
    app.press("H")
    app.settle()
    assert app.caption == "The goal cannot be reached from here. Undo 1 move."
    app.press("Ctrl+2", "Ctrl+2")
    app.settle()
    assert "no move is possible" in app.caption
    app.choose(app.mode.solver_controls.root, 1)
    app.settle()
    assert "2 moves" in app.mode.summary.text()
    for keys, words in [
        ("Ctrl+3", "frontier"),
        ("Ctrl+4", "Click a position"),
        ("Ctrl+5", "take turns"),
        ("V", "Fewest"),
    ]:
        app.press(keys)
        app.settle()
        assert words in app.caption
    app.window.close()
    ran.unlink()
    again = launch()
    assert not ran.exists()
    again.answer("Run it")
    wait_until(lambda: again.session.puzzle.kind == "rules")
    assert again.game.state == 11


def test_a_saved_game_never_runs_python_by_itself(app, tmp_path):
    (tmp_path / "counting.py").write_text(COUNTING)
    save = tmp_path / "game.statewalk"
    save.write_text(
        json.dumps({"kind": "game", "puzzle": {"python": str(tmp_path / "counting.py")}, "moves": ["double"]})
    )
    app.window.documents.open_file(save)
    app.dialog()
    assert not (tmp_path / "counting.ran").exists()
    app.answer("Run it")
    wait_until(lambda: app.game.state == 2)


def test_a_new_puzzle_joins_the_library(app):
    app.open("jugs-8-5")
    app.press("Ctrl+E")
    app.dialog().save_to_library()
    wait_until(lambda: app.session.puzzle.name != "jugs-8-5")
    library = app.workspace.library
    assert library.item(library.currentRow() - 1).text() == "Your puzzles"


@pytest.mark.parametrize("detour", ["lesson", "race", "a solved save", "restart", "open and restart"])
def test_no_detour_loses_the_unfinished_game(app, tmp_path, detour):
    moves = solve(app.session.puzzle).moves
    app.play_by_keys(moves[:4])
    if detour == "lesson":
        app.window.lessons.start(read_lesson(built_in_lesson("states-and-moves")))
        app.play_by_keys(moves[:1])
    elif detour == "race":
        app.press("Ctrl+G")
        app.settle()
        app.play_by_keys(moves[:1])
    elif detour == "a solved save":
        theirs = Game(app.session.puzzle)
        theirs.play(moves)
        (file := tmp_path / "theirs.statewalk").write_text(save_text(theirs))
        app.window.documents.open_file(file)
        wait_until(lambda: app.game.is_solved)
    elif detour == "restart":
        app.press("Ctrl+R", "Ctrl+R", "Ctrl+Z")
    else:
        app.open("wolf-goat-cabbage")
        app.press("Ctrl+R")
    assert app.session.storage.unfinished_game(app.session.puzzle).length == 4


@pytest.mark.parametrize("moves_first", [0, 1])
def test_help_is_remembered_across_launches(launch, moves_first):
    first = launch()
    first.play_by_keys(["farmer+goat"][:moves_first])
    first.window.close()
    second = launch()
    second.press("H")
    second.settle()
    second.press("Ctrl+2", "Ctrl+2")
    second.settle()
    second.press("Ctrl+1")
    game = launch().game
    assert (game.length, game.hints, game.watched) == (moves_first, 1, True)


def test_a_pasted_board_says_how_it_was_read(app):
    paste(app, "start = [[4, 1, 3],\n[7, 2, 6],\n[9, 5, 8]]")
    assert app.dialog().notes.text() == "Read as 3×3, with 9 as the blank."
    app.click(app.dialog().open_button)
    assert app.session.puzzle.code() == "tiles:413/726/058"
