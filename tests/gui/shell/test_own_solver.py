"""A learner's own solver, pasted, dropped or saved, through the real window."""

from ast import literal_eval

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from statewalk.game.rivals.rival import YOUR_SOLVER
from tests.tools.driver import wait, wait_until
from tests.tools.searches import BFS_SOURCE as SOLVER

PATH = "[(0, 0), (0, 5), (3, 2), (0, 2), (2, 0), (2, 5), (3, 4)]"
DEPTH_FIRST = "".join(f"visiting {state}\n" for state in literal_eval(PATH)) + PATH
ONE_BANK = "(3, 3, 1)\n(2, 2, 0)\n(3, 2, 1)\n(2, 1, 0)\n(2, 2, 1)\n(1, 1, 0)\n(2, 1, 1)\n(1, 0, 0)"


@pytest.fixture(autouse=True)
def _made_early(app):
    """So that `settle` knows of its runner."""
    return app.window.documents.own_solver


def paste(app, text):
    QGuiApplication.clipboard().setText(text)
    app.menu("Paste puzzle")
    app.settle()


def drop(app, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
    app.settle()


def save(app, path, text, by_renaming=False):
    before = app.session.setup.learner
    if by_renaming:
        path.with_suffix(".tmp").write_text(text)
        path.with_suffix(".tmp").replace(path)
    else:
        path.write_text(text)
    wait_until(lambda: app.session.setup.learner is not before)
    app.settle()


def bar(app):
    return app.window.documents.own_solver.bar


@pytest.mark.parametrize(
    ("source", "text", "moves"),
    [
        ("jugs-3-5", PATH, 6),
        ("jugs:2,5:goal=3", "Finished\n2\nPath:\n(0, 0)\n(0, 5)\n(2, 3)", 2),
        ("missionaries:2,2", "Path:\n(2, 2, 0)\n(1, 1, 1)\n(2, 1, 0)\n(0, 1, 1)\n(0, 2, 0)\n(0, 0, 1)", 5),
        ("romania", "Arad -> Sibiu -> Fagaras -> Bucharest", 3),
        (
            "wolf-goat-cabbage",
            "Take the goat\nReturn alone\nTake the cabbage\nBring the goat back\n"
            "Take the wolf\nReturn alone\nTake the goat",
            7,
        ),
    ],
)
def test_a_pasted_path_is_played_on_the_open_puzzle(app, source, text, moves):
    app.open(source)
    puzzle = app.session.puzzle
    paste(app, text)
    assert app.session.puzzle is puzzle
    assert (app.mode.tab, app.mode.last, app.mode.is_playing) == ("solution", moves, True)
    assert bar(app).isVisible()
    assert bar(app).verdict.text() == "Correct."
    app.mode.seek_end()
    assert app.caption.startswith("It reaches the goal")


@pytest.mark.parametrize(
    ("source", "text", "kind"),
    [
        ("jugs-3-5", "283/164/705", "tiles"),
        ("wolf-goat-cabbage", "S A 1\nA G 2\nS G 5", "graph"),
        ("jugs-3-5", "jugs:2,5:goal=3", "jugs"),
        ("romania", "Arad Sibiu 140\nSibiu Fagaras 99\nFagaras Bucharest 211\nArad Zerind 75", "graph"),
    ],
)
def test_a_puzzles_text_still_opens_as_a_puzzle(app, source, text, kind):
    app.open(source)
    puzzle = app.session.puzzle
    paste(app, text)
    if QGuiApplication.modalWindow():
        app.click_button("Open", app.dialog())
    assert app.session.puzzle is not puzzle
    assert (app.session.puzzle.kind, app.session.setup.learner) == (kind, None)


def test_an_illegal_move_is_acted_out_and_ends_the_playback(app):
    app.open("missionaries")
    paste(app, ONE_BANK)
    app.mode.seek(2)
    app.mode.nudge(1)
    assert app.mode.is_at_end
    assert app.mode.view.frame.refused
    assert "Move 3 is not allowed" in app.caption
    assert "right" in app.caption


def test_an_illegal_visit_is_acted_out_too(app):
    app.open("missionaries")
    paste(app, "Visited:\n(3, 3, 1)\n(2, 2, 0)\n(3, 1, 0)\n(3, 2, 1)\n(2, 1, 0)")
    app.mode.seek_end()
    assert (app.mode.tab, app.mode.last, app.mode.view.frame.refused) == ("solution", 3, True)
    assert app.caption.startswith("Visit 5")


def test_a_function_called_bfs_is_meant_to_be_one(app, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(SOLVER.replace("def search", "def bfs").replace("pop(0)", "pop()"))
    app.open("jugs-3-5")
    app.menu("Check your solver…")
    app.pick_file(file)
    app.settle()
    assert "so it is depth-first" in app.caption


def test_saying_what_was_meant_names_the_bug_in_search_and_compare(app):
    app.open("jugs-3-5")
    paste(app, DEPTH_FIRST)
    assert (app.mode.tab, bar(app).verdict.text()) == ("search", "Correct.")
    app.choose(bar(app).meant, "bfs")
    app.settle()
    assert "so it is depth-first" in app.caption
    assert app.mode.position == app.mode.last == app.session.setup.learner.judgement.mistake_at
    app.window.workspace.show_mode("compare")
    app.settle()
    assert [search.options.algorithm for search in app.mode.lockstep.searches] == ["learner", "bfs"]
    app.mode.seek_end()
    assert "so it is depth-first" in app.caption

    app.open("missionaries", "compare")
    assert "learner" not in [search.options.algorithm for search in app.mode.lockstep.searches]
    assert not bar(app).isVisible()


def test_visits_that_leave_out_the_goal_still_lead_to_it(app):
    app.open("jugs-3-5")
    paste(app, "Visited: (0, 0) (0, 5) (3, 2) (0, 2) (2, 0) (2, 5)")
    assert app.mode.replay.search.result.path.end == (3, 4)


def test_the_textbooks_algorithms_stay_on_offer(app):
    app.open("jugs-3-5")
    paste(app, PATH)
    choice = app.mode.solver_controls.algorithm
    app.choose(choice, "bfs")
    app.settle()
    assert (app.mode.result.algorithm, bar(app).isVisible()) == ("bfs", False)
    app.choose(choice, "learner")
    assert (app.mode.last, bar(app).isVisible()) == (6, True)
    app.click(bar(app).close_button)
    assert (app.mode.tab, app.session.setup.learner) == ("play", None)


def test_skipped_lines_are_grey(app):
    app.open("jugs-3-5")
    paste(app, f"Thinking hard\n{PATH}\nBye")
    app.click(bar(app).reading_button)
    document = app.dialog().text.document()
    assert [bool(document.findBlockByNumber(n).layout().formats()) for n in range(3)] == [True, False, True]
    app.dialog().reject()


def test_readings_with_different_verdicts_are_a_question(app):
    app.open("jugs-3-5")
    paste(app, PATH)
    app.choose(bar(app).meant, "bfs")  # as a path it is a best one, but as an order of visits it is wrong
    app.settle()
    assert QGuiApplication.modalWindow()
    app.dialog().reject()
    assert (app.mode.tab, app.session.setup.learner) == ("play", None)
    app.click(app.window.banner.offer)
    dialog = app.dialog()
    verdicts = []
    for row in range(2):
        dialog.readings.setCurrentRow(row)
        app.click_button("Use this reading", dialog)
        app.settle()
        verdicts.append(bar(app).verdict.text())
        app.click(bar(app).reading_button)
        dialog = app.dialog()
        assert dialog.readings.currentRow() == row
    dialog.reject()
    assert sorted(verdicts) == ["Correct.", "Not correct."]


def test_a_dropped_program_runs_only_once_it_is_confirmed(app, tmp_path):
    file, mark = tmp_path / "mine.py", tmp_path / "ran"
    file.write_text(f"open({str(mark)!r}, 'w')\n{SOLVER}")
    app.open("jugs-3-5")
    drop(app, file)
    app.answer("Cancel")
    assert not mark.exists()
    drop(app, file)
    app.answer("Run it")
    app.settle()
    assert "correct breadth-first search" in app.caption


def test_the_starter_is_mended_save_by_save(app, tmp_path):
    file = tmp_path / "mine.py"
    app.open("jugs-3-5")
    app.menu("Write your own solver…")
    app.pick_file(file)
    app.settle()
    assert "def search(problem)" in file.read_text()
    assert (app.mode.tab, bar(app).verdict.text()) == ("search", "Not correct.")
    assert "Add each new child" in app.caption

    save(app, file, SOLVER.replace("return moves", "return mvoes"), by_renaming=True)
    assert "line 7" in app.caption
    assert "mvoes" in app.caption
    assert app.mode.position > 5  # the search up to the exception
    save(app, file, SOLVER, by_renaming=True)
    assert bar(app).verdict.text() == "Correct."
    assert app.mode.replay.search.result.length == 6
    assert not app.notices


def test_it_races_and_a_save_waits_until_the_race_is_left(app, tmp_path):
    file = tmp_path / "out.txt"
    file.write_text(PATH)
    app.open("jugs-3-5")
    drop(app, file)
    app.menu("Race the solver")
    app.settle()
    entry, learner = app.mode.rival_loader.entry, app.session.setup.learner
    assert (entry.rival, entry.path.length, app.session.rung) == (YOUR_SOLVER, 6, None)
    file.write_text(DEPTH_FIRST)
    wait(700)
    assert (app.window.workspace.mode_name, app.session.setup.learner) == ("race", learner)
    app.session.leave_race()
    wait_until(lambda: app.session.setup.learner is not learner)


def test_checking_during_a_race_is_help(app):
    app.open("jugs-3-5", "race")
    assert not app.game.watched
    paste(app, "Path: (0, 0) (1, 1)")
    assert app.game.watched


def test_output_for_another_puzzle_offers_to_open_that_one(app):
    app.open("wolf-goat-cabbage")
    paste(app, "Visiting: (3, 3, 'L')\nVisiting: (2, 2, 'R')\n" * 20)
    assert (app.mode.tab, app.session.setup.learner) == ("play", None)
    app.click(app.window.banner.offer)
    app.settle()
    assert (app.session.puzzle.name, app.mode.tab) == ("missionaries", "search")
    assert "(3,3,L) is visited 20 times" in app.caption
    assert not app.notices


def test_the_learn_path_offers_to_check_a_file(app, tmp_path):
    (tmp_path / "out.txt").write_text(PATH)
    app.open("jugs-3-5")
    app.window.workspace.library_panel.choose_path("learn")
    app.click_button("Check your solver…")
    app.pick_file(tmp_path / "out.txt")
    app.settle()
    assert bar(app).verdict.text() == "Correct."
