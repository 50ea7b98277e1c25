import pytest
from PySide6.QtTest import QTest

from tests.tools.monkey import Monkey
from tests.tools.preparing import prepare


def test_a_short_random_run_raises_nothing_and_warns_of_nothing(app, tmp_path):
    """The monkey checks the game after each action; pytest-qt fails on any exception or Qt warning."""
    monkey = Monkey(app, 1, tmp_path)
    while monkey.done.total() < 400:
        monkey.act()
    assert len(app.workspace.modes) >= 5


@pytest.mark.parametrize(
    ("action", "place"),
    [
        ("edit_puzzle", "in the puzzle editor"),
        ("edit_lesson", "in the lesson editor"),
        ("mark", "in the marks"),
    ],
)
def test_the_monkey_gets_into_the_editors_and_the_marks(app, tmp_path, action, place):
    monkey = Monkey(app, 2, tmp_path)
    monkey.do(getattr(monkey, action))
    assert monkey.done[place]


def test_the_fields_of_a_closed_lesson_editor_change_nothing(app, tmp_path):
    editor = prepare(app, tmp_path / "lesson.toml")
    editor.close()
    editor.bar.fields.steps.setValue(7)
    assert not editor.is_open


def test_a_number_of_steps_is_in_the_lesson_as_soon_as_it_is_typed(app, tmp_path):
    editor = prepare(app, tmp_path / "lesson.toml")
    app.click_row(editor.bar.strip, 2)
    editor.bar.fields.steps.selectAll()
    QTest.keyClicks(editor.bar.fields.steps, "12")
    assert editor.draft.slides[2].spec.steps == 12
