"""A whole round of homework in the window: it is set, done, zipped, marked and put in a gradebook."""

import csv

import pytest

from statewalk.classroom.homework.assignment import read_assignment
from tests.gui.shell.test_marking import cells, drop, press
from tests.tools import answers
from tests.tools.driver import wait_until
from tests.tools.exercises import do_exercise, hand_in, open_exercise

NAMES = [
    f"{given} {family}"
    for given in ["Ada", "Bo", "Cy", "Di", "Eli", "Fay"]
    for family in ["Ek", "Fox", "Gray", "Hu", "Ito"]
]
SLIPS = {
    3: ["wrong-node"],
    8: ["kept-duplicate"],
    13: ["kept-duplicate"],
    21: ["kept-duplicate", "wrong-node"],
}
ABSENT = 29


def pick(app, path):
    app.dialog().selectFile(str(path))
    app.dialog().accept()
    app.settle()


@pytest.mark.slow
def test_thirty_students_from_the_roster_to_the_gradebook(app, tmp_path):
    gradebook, week = tmp_path / "grades.csv", tmp_path / "week"
    rows = [f"{name},{4100 + seat},A," for seat, name in enumerate(NAMES)]
    answers.hand_in(
        tmp_path, {gradebook.name: ["Student,ID,Section,Week 3 (88)", "Points Possible,,,20", *rows]}
    )
    app.open("eight-puzzle", algorithm="bfs")
    app.menu("Set homework…")
    form = (setting := app.dialog()).form
    form.roster.open(gradebook)
    form.steps.setValue(4)
    for field, text in (
        (form.title, "Week 3"),
        (form.due, "Friday"),
        (form.seed, "1"),
        (form.folder, str(week)),
    ):
        field.setText(text)
    app.click(setting.set_button)
    wait_until(setting.sheets_button.isVisible)
    app.answer("Close")

    handed_in = {}
    for seat, name in enumerate(read_assignment(week / "assignment.toml").file_names()[:ABSENT]):
        own = week / "students" / f"{name}.statewalk"
        assert [each for each in NAMES if each in own.read_text()] == [NAMES[seat]]
        open_exercise(app, own)
        do_exercise(app, SLIPS.get(seat, ()))
        hand_in(app, saved := tmp_path / f"{seat}.statewalk")
        handed_in[f"{NAMES[seat]}_{seat}_assignsubmission_file_/answer.statewalk"] = saved.read_bytes()
    answers.hand_in(week, {"submissions.zip": answers.zipped(handed_in)})

    dialog = drop(app, week)
    verdicts = ["Partly right" if seat in SLIPS else "Correct" for seat in range(ABSENT)]
    assert (cells(dialog, 2), "?" in "".join(cells(dialog, 0))) == ([*verdicts, "Not handed in"], False)
    assert "Kept a duplicate (3) · Took the wrong node from the frontier (2)" in dialog.mistakes.text()
    press(app, dialog.card.open_button)
    assert app.workspace.mode_name == "turn" and app.mode.attempt.exercise.student == NAMES[3]
    assert app.notices[-1].startswith(f"This is the work of {NAMES[3]}")  # the caption tells the slip
    app.click_button("Back to the marks")

    app.click(dialog.gradebook_button)
    pick(app, gradebook)
    app.click(app.dialog().save_button)
    pick(app, copy := tmp_path / "upload.csv")
    assert dialog.message.text() == "Wrote 29 scores in “upload.csv”."
    # Each of the four steps has four points. A wrong node loses two, and a kept duplicate one.
    lost = {3: "17.5", 8: "18.75", 13: "18.75", 21: "16.25", ABSENT: ""}
    filled = list(csv.reader(copy.read_text().splitlines()))[2:]
    assert filled == [[*row.split(",")[:3], lost.get(seat, "20")] for seat, row in enumerate(rows)]
