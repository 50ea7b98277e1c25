from itertools import combinations

import pytest
from PySide6.QtTest import QTest

from statewalk.classroom.lessons import built_in_lesson, read_lesson
from statewalk.gui.modes.registry import TABS
from tests.tools.driver import LEFT, wait_until
from tests.tools.legibility import faults
from tests.tools.preparing import BY_HAND, captions, prepare, type_in


@pytest.fixture
def editor(app, tmp_path):
    return prepare(app, tmp_path / "jugs.toml")


def test_a_new_lesson_from_views_and_text(app, tmp_path):
    editor = app.window.lesson_editor
    app.open("jugs:4,9:goal=6")
    app.play_by_keys(["fill 2"])
    app.press("Ctrl+Shift+A")
    type_in(app, 'Nph v "why" <b>now</b>')  # letters that are shortcuts elsewhere
    assert app.workspace.header.aim.text() == 'Nph v "why" <b>now</b>'
    app.press("Tab")
    type_in(app, "private")
    app.click_button("Add text")
    type_in(app, "Next week")
    app.press("Return")
    type_in(app, "Read")
    app.press("Ctrl+S")
    app.pick_file(tmp_path / "mine.toml")
    first, second = read_lesson(tmp_path / "mine.toml").slides
    assert (first.caption, first.notes, first.lead_in.end) == ('Nph v "why" <b>now</b>', "private", (0, 9))
    assert (second.is_text, second.caption, second.text) == (True, "Next week", "Read")
    assert not editor.bar.save.isEnabled()


def test_no_mode_takes_the_keyboard_from_the_caption_when_its_work_ends(app):
    for mode in TABS:
        app.open("jugs-3-5", mode)
        app.press("Ctrl+Shift+A")
        app.settle()
        assert app.window.lesson_editor.bar.fields.caption.hasFocus(), mode


def test_keys_reorder_duplicate_delete_and_undo(app, editor):
    app.click_row(editor.bar.strip, 0)
    history = [captions(editor)]
    for key, wanted in [
        ("Ctrl+End", "two three one"),
        ("Ctrl+Left", "two one three"),
        ("Ctrl+D", "two one one three"),
        ("Home", None),
        ("Del", "one one three"),
    ]:
        app.press(key)
        if wanted:
            assert captions(editor) == wanted.split()
            history.append(wanted.split())
        assert app.workspace.header.aim.text() == captions(editor)[editor.bar.strip.currentRow()]
    for earlier in history[-2::-1]:
        app.press("Ctrl+Z")
        assert captions(editor) == earlier
    assert editor.draft.text == BY_HAND
    app.press("Ctrl+Shift+Z")
    assert captions(editor) == history[1]


def test_a_dragged_scene_takes_its_comments_along(app, editor):
    strip = editor.bar.strip
    first, last = (strip.visualItemRect(strip.item(number)).center() for number in (0, 2))
    QTest.mousePress(strip.viewport(), LEFT, pos=first)
    QTest.mouseMove(strip.viewport(), last)
    QTest.mouseRelease(strip.viewport(), LEFT, pos=last)
    app.press("Ctrl+S")
    text = editor.draft.path.read_text()
    assert sorted(text.split()) == sorted(BY_HAND.split())
    assert text.index('"three"') < text.index("# let them try") < text.index('"one"')


def test_typing_leaves_the_search_where_it_is_and_is_undone_at_once(app, editor):
    app.click_row(editor.bar.strip, 2)
    app.settle()
    app.mode.seek(3)
    replay = app.mode.replay
    app.click(editor.bar.fields.caption.viewport())
    type_in(app, " more")
    app.press("Right")
    assert (app.mode.replay, app.mode.position, captions(editor)[2]) == (replay, 3, "three more")
    app.press("Ctrl+Z")
    assert editor.bar.fields.caption.value == app.workspace.header.aim.text() == "three"


def test_undo_is_the_games_while_the_game_has_the_keyboard(app, editor):
    editor.edit("notes", "kept")
    app.mode.focus.setFocus()
    app.play_by_keys(["fill 1"])
    app.press("Ctrl+Z")
    assert (app.game.cursor, editor.draft.slides[0].notes) == (0, "kept")


def test_retake_keeps_the_words_and_a_new_view_follows_the_chosen_scene(app, editor):
    app.open("spiral", "map")
    app.click_button("Retake")
    app.open("jugs-8-5")
    app.click_button("Add this view")
    specs = [slide.spec for slide in editor.draft.slides[:2]]
    assert [(each.puzzle, each.mode, each.caption) for each in specs] == [
        ("spiral", "map", "one"),
        ("jugs-8-5", "play", ""),
    ]


def test_deleting_every_scene_and_getting_them_back(app, editor):
    for _scene in range(3):
        app.click_button("Delete the scene")
    assert editor.bar.invitation.isVisible() and not app.window.lessons.lesson
    app.click_button("Undo in the lesson")
    assert app.workspace.header.aim.text() == "three"


def test_the_notes_are_not_presented_and_the_strip_follows_the_lesson(app, editor):
    app.press("F5", "N")
    assert not editor.bar.isVisible()
    app.press("F11")
    assert editor.bar.isVisible() and editor.bar.fields.caption.value == "two"


def test_a_built_in_lesson_is_edited_as_a_copy_and_every_scene_gets_a_picture(app):
    app.window.documents.show(read_lesson(built_in_lesson("routes-and-heuristics")))
    app.menu("Prepare a lesson")
    editor = app.window.lesson_editor
    assert editor.draft.path is None and not editor.saver.is_unsaved
    app.settle()
    app.come_to_rest()
    assert not list(faults(app))
    strip = editor.bar.strip

    def pictures():
        return [strip.pictures.picture(slide, strip.picture_size).toImage() for slide in strip.slides]

    pictures()
    wait_until(lambda: not strip.pictures.is_busy)
    shown = list(zip(strip.slides, pictures(), strict=True))
    for (one, first), (other, second) in combinations(shown, 2):
        if one.spec.mode != other.spec.mode and "solution" not in (one.spec.mode, other.spec.mode):
            assert first != second, (one.caption, other.caption)


def test_undo_brings_back_the_last_scene_to_be_deleted(app, editor):
    app.click_row(editor.bar.strip, 0)
    app.press("Del", "Del", "Del")
    assert captions(editor) == []
    app.press("Ctrl+Z")
    assert captions(editor) == ["three"]


def test_the_buttons_stay_where_they_are_when_the_first_scene_is_added(app):
    app.menu("Prepare a lesson")
    app.come_to_rest()
    bar = app.window.lesson_editor.bar
    before = bar.geometry()
    app.click_button("Add this view")
    app.come_to_rest()
    assert bar.geometry() == before


def test_editing_and_retaking_keep_the_keys_that_have_no_field(app, tmp_path):
    (path := tmp_path / "guided.toml").write_text(
        'format = 1\nkind = "lesson"\n[[scenes]]\npuzzle = "jugs-3-5"\nmode = "search"\nexplain = "Look."\n'
        'task = "Step."\nquestion = "Why?"\nchoices = [{ text = "So.", right = true }]\n'
    )
    before = read_lesson(path).slides[0].spec
    app.window.documents.open_file(path)
    app.settle()
    app.menu("Prepare a lesson")
    app.settle()
    app.click_button("Then jump to the end")
    app.click_button("Retake")
    app.press("Ctrl+S")
    after = read_lesson(path).slides[0].spec
    assert (before.to_end, after.to_end, after.algorithm) == (True, False, "bfs")
    assert all(
        getattr(after, key) == getattr(before, key) for key in ("explain", "task", "question", "choices")
    )
