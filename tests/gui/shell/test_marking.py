import csv
import json
from dataclasses import replace
from zipfile import ZipFile

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from statewalk import load
from statewalk.classroom.homework.assignment import Assignment, Student, assignment_text
from statewalk.classroom.marking.overrules import Overrules
from statewalk.game.game import Game
from statewalk.game.saves import save_text
from statewalk.search.options import Options
from statewalk.search.run import Search
from statewalk.support.work import finish
from tests.tools.driver import wait_until

BFS, DFS, STEPS = Options("bfs"), Options("dfs"), 6
CROSSING = ["farmer+goat", "farmer", "farmer+wolf", "farmer+goat", "farmer+cabbage", "farmer", "farmer+goat"]


def expanded(puzzle, options=DFS):
    search = Search(puzzle, options)
    finish(search.run(STEPS))
    return [puzzle.short_text(search.trace.states[node]) for node in search.trace.taken]


def slipped(puzzle, options=DFS):
    states = expanded(puzzle, options)
    return [*states[:3], states[4], states[3], *states[5:]]


def hand_in(folder, name, lines):
    (folder / name).write_text("\n".join(lines), encoding="utf-8")


@pytest.fixture
def folder(tmp_path):
    names = ["Ada <b>", "Bo", "山田", "Dee", "=Eve"]
    students = [Student(name, load(f"jugs:{3 + 2 * seat},16:goal=8")) for seat, name in enumerate(names)]
    folder = tmp_path / "week 3"
    folder.mkdir()
    assignment = Assignment("Jugs", tuple(students), DFS, STEPS)
    hand_in(folder, "assignment.toml", [assignment_text(assignment)])
    hand_in(folder, "Ada b.txt", expanded(students[0].puzzle))
    hand_in(folder, "Bo.txt", slipped(students[1].puzzle))
    hand_in(folder, "山田.txt", expanded(students[2].puzzle, replace(DFS, children="last")))
    (folder / "Dee.statewalk").write_bytes(b"\xff\x00{")
    return folder


@pytest.fixture
def loose(tmp_path):
    (folder := tmp_path / "loose").mkdir()
    return folder


def drop(app, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *held))
    app.settle()
    return app.window.documents.marking.dialog


def press(app, button):
    app.click(button)
    app.settle()


def cells(dialog, column):
    return [dialog.table.text(row, column) for row in range(len(dialog.table.entries))]


def questions(dialog):
    return [box for box in dialog.findChildren(QMessageBox) if box.isVisible()]


def test_a_dropped_folder_is_marked_against_its_assignment(app, folder):
    dialog = drop(app, folder)
    assert cells(dialog, 0) == ["Ada <b>", "Bo", "山田", "Dee", "=Eve"]
    assert cells(dialog, 2) == ["Correct", "Partly right", "Other convention", "Not marked", "Not handed in"]
    assert dialog.card.heading.text() == "Bo · Trace · Bo.txt"
    assert "1 not handed in" in dialog.message.text()


def test_an_owner_in_doubt_is_flagged_and_shown_first(app, folder):
    (folder / "Bo").mkdir()
    (folder / "Bo.txt").rename(folder / "Bo" / "山田.txt")
    dialog = drop(app, folder)
    assert cells(dialog, 0)[1] == "? Bo"
    assert dialog.card.doubt.isVisible() and "also names 山田" in dialog.card.doubt.text()
    assert "1 with the owner in doubt" in dialog.message.text()


def test_the_assignments_file_or_several_files_are_marked_too(app, folder):
    assert len(drop(app, folder / "assignment.toml").marking.marks) == 4
    dialog = drop(app, folder / "Bo.txt", folder / "山田.txt")
    assert [mark.student for mark in dialog.marking.marks] == ["Bo", "山田"]


@pytest.mark.parametrize("name", ["jugs-3-5", "eight-puzzle", "romania"])
def test_a_row_opens_the_search_one_step_short_of_the_mistake(app, loose, name):
    puzzle = load(name)
    hand_in(loose, "Bo.txt", slipped(puzzle, BFS))
    app.open(name)
    dialog = drop(app, loose)
    assert "no assignment.toml" in dialog.message.text() and not dialog.marking
    dialog.task_form.steps.setValue(STEPS)
    press(app, dialog.mark_button)
    assert dialog.card.mark.mistake_at == 4
    QTest.keyClick(dialog.table, Qt.Key.Key_Return)
    wait_until(lambda: app.mode.position == 3)
    assert app.mode.tab == "search" and not dialog.isVisible()
    assert app.mode.views.name == ("map" if name == "romania" else "tree")
    assert app.notices[-1].endswith(dialog.marking.marks[0].reason)
    app.mode.nudge(1)
    trace = app.mode.replay.trace
    assert puzzle.short_text(trace.states[trace.taken[app.mode.moment.step]]) == expanded(puzzle, BFS)[3]
    app.click_button("Back to the marks")
    assert dialog.isVisible() and dialog.table.entry.mark is dialog.marking.marks[0]


def test_a_students_game_leaves_the_teachers_game_and_records_alone(app, loose):
    app.play_by_keys(CROSSING[:1])
    hand_in(loose, "Bo.txt", [*CROSSING[:4], "farmer"])
    dialog = drop(app, loose)
    app.choose(dialog.task_form.kind, "solve")
    press(app, dialog.mark_button)
    press(app, dialog.card.open_button)
    assert list(app.game.so_far().moves) == CROSSING[:4]
    assert app.caption == "This is the position before move 5."
    app.activate()
    app.play_by_keys(CROSSING[4:])
    app.settle()
    assert app.game.is_solved and not app.session.scorebook.history()[0]
    assert app.session.storage.unfinished_game(app.session.puzzle).length == 1
    app.menu("Mark homework…")
    app.answer("Close")
    assert list(app.game.so_far().moves) == CROSSING[:1]
    app.play_by_keys(CROSSING[1:])
    app.settle()
    assert len(app.session.scorebook.history()[0]) == 1


def test_saved_games_can_be_marked_each_on_its_own_puzzle(app, loose):
    game = Game(load("jugs:3,5:goal=3"))
    game.play([next(move for move, child, _cost in game.puzzle.successors(game.state) if 3 in child)])
    hand_in(loose, "Bo.statewalk", [save_text(game)])
    app.menu("Mark homework…")
    app.dialog().setDirectory(str(loose))
    app.dialog().accept()
    app.settle()
    dialog = app.dialog()
    press(app, dialog.mark_button)
    assert cells(dialog, 2) == ["Wrong"]
    QTest.keyClick(dialog.task_form.source, Qt.Key.Key_Down)
    app.settle()
    assert cells(dialog, 2) == ["Correct"]


def test_python_is_asked_about_once_and_runs_only_if_allowed(app, loose, tmp_path):
    for name in ("Ada", "Bo"):
        hand_in(loose, f"{name}.py", [f"open({str(tmp_path / name)!r}, 'w')", "def h(state): return 0"])
    app.open("jugs-3-5")
    dialog = drop(app, loose)
    press(app, dialog.mark_button)
    assert cells(dialog, 2) == ["Not run"] * 2 and not questions(dialog)
    app.choose(dialog.task_form.kind, "heuristic")
    app.settle()
    (question,) = questions(dialog)
    assert "2 Python files" in question.text() and "no sandbox" in question.informativeText()
    QTest.keyClick(question, Qt.Key.Key_Escape)
    app.settle()
    assert cells(dialog, 2) == ["Not run"] * 2 and not (tmp_path / "Ada").exists()
    press(app, dialog.mark_button)
    app.click_button("Run the Python", dialog)
    app.settle()
    assert cells(dialog, 2) == ["Correct"] * 2 and (tmp_path / "Bo").exists()
    (loose / "Ada.py").write_text("changed since the teacher agreed")
    press(app, dialog.card.open_button)
    assert app.dialog().report.admissible
    app.click_button("Watch A* use it", app.dialog())
    assert app.mode.tab == "search" and not app.session.keeps_records
    app.click_button("Back to the marks")
    (loose / "Ada.py").unlink()
    press(app, dialog.mark_button)
    assert not questions(dialog)
    (loose / "Bo.py").write_text("def h(state): return 1")
    press(app, dialog.mark_button)
    assert questions(dialog)


def test_stopping_keeps_the_rows_so_far_and_calls_nobody_missing(app, folder):
    hand_in(folder, "Dee.py", ["while True: pass"])
    dialog = drop(app, folder)
    app.choose(dialog.task_form.kind, "heuristic")
    app.settle()
    app.click_button("Run the Python", dialog)
    wait_until(lambda: len(cells(dialog, 2)) - cells(dialog, 2).count("…") == 4)
    press(app, dialog.stop_button)
    assert cells(dialog, 2) == ["Wrong", "Wrong", "Wrong", "Not marked", "…"]
    assert not dialog.save_button.isEnabled()


def test_the_marks_are_saved_and_late_work_is_found_beside_them(app, folder):
    dialog = drop(app, folder)
    for name in ("gradebook.csv", "gradebook.json"):
        app.click(dialog.save_button)
        app.dialog().selectFile(str(folder / name))
        app.dialog().accept()
    with (folder / "gradebook.csv").open(encoding="utf-8-sig") as file:
        assert [row["student"] for row in csv.DictReader(file)] == ["Ada <b>", "Bo", "山田", "Dee", "'=Eve"]
    assert json.loads((folder / "gradebook.json").read_bytes())[1]["mistake_at"] == 4
    hand_in(folder, "Eve.txt", expanded(dialog.marking.task.students[4].puzzle))
    press(app, dialog.mark_button)
    assert cells(dialog, 2)[4:] == ["Correct"]


def test_a_damaged_assignment_is_explained_and_another_can_be_chosen(app, folder, tmp_path):
    (folder / "assignment.toml").rename(tmp_path / "set.toml")
    hand_in(folder, "assignment.toml", ["students = ["])
    dialog = drop(app, folder)
    assert "not valid TOML" in dialog.message.text()
    QTest.keyClick(dialog.task_form.source, Qt.Key.Key_End)
    app.dialog().selectFile(str(tmp_path / "set.toml"))
    app.dialog().accept()
    app.settle()
    assert cells(dialog, 2)[:2] == ["Correct", "Partly right"]


def test_a_score_and_an_owner_are_overruled_and_outlast_marking_again(app, folder):
    hand_in(folder, "Bo 2.txt", expanded(load("jugs:11,16:goal=8")))
    dialog = drop(app, folder)
    assert cells(dialog, 0)[1] == "? Bo" and dialog.card.mark.shown == "Bo 2.txt"
    QTest.keyClick(dialog.card.owner, Qt.Key.Key_End)
    app.settle()
    assert dialog.table.entry.label == "=Eve" and dialog.card.owner.value == "=Eve"
    dialog.table.mark(3)
    dialog.card.score.selectAll()
    QTest.keyClicks(dialog.card.score, "70\r")
    scores = ["100%", "83%", "83%", "70%*", "100%"]
    assert cells(dialog, 3) == scores and "1 scored by you" in dialog.message.text()
    press(app, dialog.mark_button)
    assert cells(dialog, 3) == scores
    dialog = drop(app, folder)
    dialog.table.mark(3)
    press(app, dialog.card.reset_button)
    assert cells(dialog, 3) == ["100%", "83%", "83%", "", "100%"]


def test_a_score_that_is_being_typed_is_kept_when_marking_starts_again(app, folder):
    dialog = drop(app, folder)
    dialog.card.score.setFocus()
    dialog.card.score.selectAll()
    QTest.keyClicks(dialog.card.score, "60")
    app.choose(dialog.task_form.kind, "solve")
    app.settle()
    assert cells(dialog, 3)[1] == "60%*"


def test_a_score_is_stored_at_each_key_and_an_emptied_box_changes_nothing(app, folder):
    score = drop(app, folder).card.score
    score.setFocus()
    score.selectAll()
    QTest.keyClicks(score, "60")
    assert Overrules.beside(folder / "assignment.toml").scores == {"Bo": 0.6}
    QTest.keyClicks(score, "\b\b")
    assert Overrules.beside(folder / "assignment.toml").scores == {}


def test_an_owner_in_doubt_is_confirmed_with_one_click(app, folder):
    (folder / "Ada b.txt").rename(folder / "upload.txt")
    dialog = drop(app, folder)
    assert cells(dialog, 0)[0] == "? Ada <b>"
    press(app, dialog.card.confirm_button)
    assert cells(dialog, 0)[0] == "Ada <b>" and not dialog.card.confirm_button.isVisible()


def test_an_assignment_with_no_work_yet_is_kept_for_the_folder_that_holds_it(app, folder, loose):
    for file in [*folder.glob("*.txt"), folder / "Dee.statewalk"]:
        file.rename(loose / file.name)
    dialog = drop(app, folder)
    assert "Choose the folder or the zip" in dialog.message.text()
    app.click_button("Another folder…", dialog)
    app.pick_file_in_dialog(loose)
    app.settle()
    assert cells(dialog, 2)[:2] == ["Correct", "Partly right"]


def test_a_zip_beside_another_assignment_is_marked_against_that_one(app, folder, loose):
    student = Student("Bo", load("jugs:4,9:goal=6"))
    hand_in(loose, "assignment.toml", [assignment_text(Assignment("Week 4", (student,), BFS, STEPS))])
    with ZipFile(loose / "work.zip", "w") as work:
        work.writestr("Bo.txt", "\n".join(expanded(student.puzzle, BFS)))
    dialog = drop(app, folder)
    app.click_button("A zip or a table…", dialog)
    app.pick_file_in_dialog(loose / "work.zip")
    app.settle()
    assert (dialog.task_form.title, cells(dialog, 2)) == ("Week 4", ["Correct"])


def test_work_with_no_owner_is_not_called_unreadable_and_points_to_the_cure(app, folder):
    hand_in(folder, "homework.txt", ["(0, 0)", "(1, 1)"])
    card = drop(app, folder).card
    assert card.heading.text() == "homework.txt"
    assert "choose its owner" in card.reason.text() and card.owner.isVisible()
