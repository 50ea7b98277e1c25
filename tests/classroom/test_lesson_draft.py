import random
import re
from pathlib import Path

import pytest

from statewalk import StatewalkError, load
from statewalk.classroom.lesson_draft import LessonDraft
from statewalk.classroom.lessons import (
    BUILT_IN,
    ComparedSearchSpec,
    SlideSpec,
    built_in_lesson,
    portable,
    read_lesson,
)
from statewalk.puzzles.catalogue import built_in_levels
from statewalk.puzzles.files import identity

BY_HAND = '''\
# Week 3
Kind = "lesson"
Title = 'Jugs'   # on the timetable

# about one
[[scenes]]
puzzle   = "jugs-3-5"  # the film's
Caption = 'one' # say it slowly
# after one

# ---- Part two ----

# about two
  [[ scenes ]]  # beside two
  puzzle = "spiral"
  caption = "two"
  notes = """
# no comment
[[scenes]]
it's "quoted\\""""

[[scenes]]
caption = "three"
mode = "compare"
# its board
[scenes.puzzle]
kind = "tiles"
board = "12/03" # small
[[scenes.compare]]
algorithm = "bfs"
[[scenes.compare]]
algorithm = "dfs"

# the end'''

INLINE = """\
kind = "lesson"
scenes = [ # all of them
  # about one
  { puzzle = "spiral", caption = "one, {[#" }, # after one
  { puzzle.kind = "tiles", puzzle.board = "12/03", caption = "two", compare = [
     "bfs", # inside two
  ] },
  {},
  # the end
] # closed
title = "Inline"
"""
SPELLINGS = {
    "plain": BY_HAND,
    "notepad": "\ufeff" + BY_HAND.replace("\n", "\r\n"),
    "fenced": f"```toml\n{BY_HAND}\n```\n",
    "tight": re.sub(r"\n\n+", "\n", BY_HAND),
    "inline": INLINE,
}
WORDS = [
    "",
    "plain",
    'a "b" \\e \\',
    "two\nlines\n",
    "\n'''\"\"\"",
    "\x1b\t\r\n\x7f\0",
    "日本語 🙂",
    "x\n[[scenes]]\n",
]


def written(tmp_path, text=BY_HAND):
    file = tmp_path / "week.toml"
    file.write_bytes(text.encode())
    return file


def specs(lesson):
    return [slide.spec for slide in lesson.slides]


def comments(text):
    return set(re.findall(r"# [\w -][^\r\n]*", text))


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_an_unedited_lesson_is_saved_byte_for_byte(tmp_path, spelling):
    draft = LessonDraft.read(file := written(tmp_path, SPELLINGS[spelling]))
    draft.delete(0)
    assert draft.is_changed
    draft.undo()
    assert not draft.is_changed
    draft.save()
    assert file.read_bytes() == SPELLINGS[spelling].encode()


def test_released_lessons_open_as_they_are(tmp_path):
    samples = (Path(__file__).parents[1] / "samples" / "format-1").rglob("*.toml")
    files = [file for file in samples if "[[scenes]]" in file.read_text(encoding="utf-8")]
    for file in [*files, *map(built_in_lesson, BUILT_IN)]:
        draft = LessonDraft.read(file)
        assert draft.text == file.read_text(encoding="utf-8") and specs(draft) == specs(read_lesson(file))


def test_rewording_changes_nothing_else(tmp_path):
    draft = LessonDraft.read(file := written(tmp_path, SPELLINGS["notepad"]))
    draft.edit(0, caption="uno")
    draft.edit(2, notes="tres")
    draft.set_title("Jarras")
    draft.save()
    expected = BY_HAND.replace("'one'", '"uno"').replace("'Jugs'", '"Jarras"')
    expected = expected.replace("# its board", 'notes = "tres"\n# its board') + "\n"
    assert file.read_bytes().decode() == "\ufeff" + expected.replace("\n", "\r\n")


def test_comments_travel_with_their_scene(tmp_path):
    draft = LessonDraft.read(written(tmp_path))
    draft.move(0, 2)
    order = [
        "# Week 3",
        "Part two",
        "# about two",
        '"three"',
        "# about one",
        "'one'",
        "# after one",
        "# the end",
    ]
    assert sorted(order, key=draft.text.index) == order


def test_a_deleted_scene_takes_only_its_own_comments(tmp_path):
    draft = LessonDraft.read(written(tmp_path))
    draft.delete(1)
    assert comments(BY_HAND) - comments(draft.text) == {"# about two", "# beside two", "# no comment"}
    draft.delete(1)
    assert "Part two" in draft.text


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_any_run_of_edits_is_saved_as_shown_and_can_be_undone(tmp_path, spelling):
    chance = random.Random(spelling)
    draft = LessonDraft.read(file := written(tmp_path, SPELLINGS[spelling]))
    versions = [draft.text]
    searches = (ComparedSearchSpec("bfs"), ComparedSearchSpec("astar", weight=1.5))
    edits = [
        lambda at: draft.move(at, chance.randrange(len(draft.slides))),
        lambda at: draft.duplicate(at),
        lambda at: draft.add(SlideSpec(text=chance.choice(WORDS)), at),
        lambda at: draft.add(SlideSpec("romania", "compare", chance.choice(WORDS), compare=searches), at),
        lambda at: draft.edit(at, caption=chance.choice(WORDS)),
        lambda at: draft.edit(at, notes=chance.choice(WORDS)),
        lambda at: draft.set_title(chance.choice(WORDS[1:])),
        lambda at: (
            draft.slides[at].spec.notes or draft.replace(at, SlideSpec("swamp", "search", quiz=True, at=3))
        ),
    ]
    for _ in range(40):
        chance.choice(edits)(chance.randrange(len(draft.slides)))
        draft.save()
        saved = read_lesson(file)
        assert (saved.name, specs(saved)) == (draft.title, specs(draft))
        assert comments(SPELLINGS[spelling]) - {"# no comment"} <= comments(file.read_text(encoding="utf-8"))
        if draft.text != versions[-1]:
            versions.append(draft.text)
    for earlier in versions[-2::-1]:
        draft.undo()
        assert draft.text == earlier
    assert not draft.can_undo
    while draft.can_redo:
        draft.redo()
    assert draft.text == versions[-1] and not draft.is_changed


def test_typing_is_undone_as_one_and_undo_names_the_scene(tmp_path):
    draft = LessonDraft.read(written(tmp_path))
    for typed in ("a", "ab", "abc"):
        draft.edit(1, caption=typed)
    draft.move(0, 2)
    draft.delete(2)
    assert [draft.undo(), draft.undo(), draft.undo()] == [2, 0, 1]
    assert not draft.can_undo and draft.slides[1].caption == "two"


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda draft: draft.edit(0, caption="x" * 2**20), "limit of 1 MB"),
        (lambda draft: draft.edit(0, caption="a." * 50), "too many dots"),
        (lambda draft: draft.edit(0, notes="half \ud83d"), "broken character"),
        (lambda draft: draft.edit(0, text="both"), "not both"),
        (lambda draft: draft.edit(0, quiz=True), "about a search"),
        (lambda draft: draft.edit(0, steps=201), "steps"),
        (lambda draft: draft.add(SlideSpec("spirl")), "Did you mean"),
        (lambda draft: draft.add(SlideSpec(mode="map")), "“puzzle” is missing"),
    ],
)
def test_an_edit_that_would_not_open_is_refused_and_changes_nothing(tmp_path, edit, words):
    draft = LessonDraft.read(written(tmp_path))
    with pytest.raises(StatewalkError, match=words):
        edit(draft)
    assert not draft.is_changed and not draft.can_undo


def test_the_fewest_and_the_most_scenes(tmp_path):
    draft = LessonDraft.new("Empty")
    with pytest.raises(StatewalkError, match="at least one scene"):
        draft.save(tmp_path / "empty.toml")
    assert LessonDraft.recovered(draft.text).title == "Empty"
    full = LessonDraft.read(written(tmp_path, 'kind = "lesson"\n' + '[[scenes]]\ntext = "a"\n' * 500))
    with pytest.raises(StatewalkError, match="at most 500"):
        full.duplicate(0)


def test_every_kind_of_puzzle_travels_inside_a_lesson(tmp_path):
    draft, puzzles = LessonDraft.new(), [load(name) for name in built_in_levels()]
    for puzzle in puzzles:
        puzzle.name = "not-built-in"
        draft.edit(draft.add(SlideSpec(portable(puzzle))), caption="added later")
    draft.save(file := tmp_path / "all.toml")
    assert [(identity(slide.puzzle), slide.caption) for slide in read_lesson(file).slides] == [
        (identity(puzzle), "added later") for puzzle in puzzles
    ]


def test_saved_elsewhere_it_takes_along_a_puzzle_that_was_beside_it(tmp_path):
    (tmp_path / "board.txt").write_text("4 1 2\n5 0 3\n")
    draft = LessonDraft.read(written(tmp_path, 'kind = "lesson"\n[[scenes]]\npuzzle = "board.txt" # mine\n'))
    (tmp_path / "stick").mkdir()
    draft.save(copy := tmp_path / "stick" / "copy.toml")
    assert read_lesson(copy).slides[0].puzzle.code() == "tiles:412/503" and "# mine" in copy.read_text()
    assert not draft.is_changed


def test_unsaved_work_is_recovered_and_another_programs_change_is_noticed(tmp_path):
    draft = LessonDraft.read(file := written(tmp_path))
    draft.edit(0, notes="unsaved")
    again = LessonDraft.recovered(draft.text, file)
    assert again.is_changed and specs(again) == specs(draft) and not again.changed_on_disk
    file.write_text(BY_HAND + " of it")
    assert again.changed_on_disk
    again.save()
    assert not again.changed_on_disk and specs(read_lesson(file)) == specs(draft)


def test_saving_writes_through_a_link(tmp_path, link_to):
    file = written(tmp_path)
    link = link_to(file)
    draft = LessonDraft.read(link)
    draft.duplicate(0)
    draft.save()
    assert link.is_symlink() and len(read_lesson(file).slides) == 4


def test_a_built_in_lesson_is_edited_as_a_copy():
    draft = LessonDraft.copy_of(built_in_lesson("informed-search"))
    assert (draft.path, draft.title, draft.is_changed, draft.can_undo) == (
        None,
        "Informed search",
        False,
        False,
    )


def test_text_stands_before_the_puzzle_of_the_scene_before_it():
    draft = LessonDraft.new()
    for spec in (SlideSpec(text="a"), SlideSpec("spiral"), SlideSpec("romania"), SlideSpec(text="b")):
        draft.add(spec)
    assert [slide.puzzle.name for slide in draft.lesson.slides] == ["spiral", "spiral", "romania", "romania"]
    assert [slide.text for slide in draft.lesson.slides] == ["a", "", "", "b"]
