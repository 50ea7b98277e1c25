import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

import statewalk
from statewalk.gui.base.jobs import running_jobs
from statewalk.gui.dialogs.heuristic import HeuristicDialog
from statewalk.gui.families.view import SceneView

PATIENCE = 30_000


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.py"


@pytest.fixture
def opened(qtbot, file):
    dialogs = []

    def open_with(code):
        file.write_text(code)
        dialogs.append(HeuristicDialog(None, file, statewalk.load("tiles:412/503")))
        dialogs[-1].open()
        return dialogs[-1]

    yield open_with
    for dialog in dialogs:
        dialog.close()
    qtbot.waitUntil(lambda: not running_jobs(), timeout=PATIENCE)


def words(dialog):
    return " ".join(label.text() for label in dialog.findChildren(QLabel) if label.isVisible())


def test_it_draws_the_counterexample_and_hands_over_the_heuristic(qtbot, opened):
    dialog = opened("def h(state, goal): return sum(a != b for a, b in zip(state, goal))")
    assert not dialog.watch_button.isEnabled()
    qtbot.waitUntil(lambda: "not admissible" in words(dialog), timeout=PATIENCE)
    state = dialog.report.counterexample.state
    assert dialog.findChildren(SceneView)[0].frame.after == state
    assert "manhattan" in words(dialog)
    assert dialog.width() <= 1024 and dialog.height() <= 768
    for kind in (QAbstractButton, SceneView):
        assert all(control.accessibleName() for control in dialog.findChildren(kind))
    with qtbot.waitSignal(dialog.watch_wanted) as wanted:
        dialog.watch_button.click()
    assert wanted.args[0](state) == 2
    assert not dialog.isVisible()


def test_a_fault_is_shown_and_the_mended_file_is_checked_again(qtbot, opened, file):
    dialog = opened("def h(state, goal):\n    return oops")
    qtbot.waitUntil(lambda: "line 2: NameError" in words(dialog), timeout=PATIENCE)
    assert not dialog.watch_button.isEnabled()
    file.write_text("def h(state, goal): return 0")
    dialog.again_button.click()
    qtbot.waitUntil(lambda: "It is admissible" in words(dialog), timeout=PATIENCE)
    assert "NameError" not in words(dialog)


@pytest.mark.parametrize("how", ["cancel", "close"])
def test_an_endless_check_can_be_stopped(qtbot, opened, how):
    dialog = opened("while True: pass")
    qtbot.waitUntil(lambda: "Running the file" in words(dialog), timeout=PATIENCE)
    dialog.cancel_button.click() if how == "cancel" else dialog.close()
    qtbot.waitUntil(lambda: not running_jobs(), timeout=PATIENCE)
    assert dialog.isVisible() == (how == "cancel")


def test_the_function_and_the_form_can_be_chosen(qtbot, opened):
    dialog = opened("import numpy\ndef one(s): return 0\ndef two(s, g): return numpy.sum(s != g)")
    qtbot.waitUntil(lambda: "several functions: one, two" in words(dialog), timeout=PATIENCE)
    qtbot.keyClicks(dialog.function_choice, "t")
    qtbot.waitUntil(lambda: "two, and it was given each board as a 2-D" in words(dialog), timeout=PATIENCE)
    assert not dialog.report.admissible
    qtbot.keyClick(dialog.form_choice, Qt.Key.Key_Down)
    qtbot.waitUntil(lambda: "almost constant" in words(dialog), timeout=PATIENCE)
    assert dialog.report.reading[:2] == ("two", "tuple")
