from dataclasses import replace

import pytest

import statewalk
from statewalk.classroom.homework.assignment import Student
from statewalk.classroom.homework.roster import RosterEntry
from statewalk.classroom.homework.setting import setting
from statewalk.classroom.marking.marks import Task, Verdict
from statewalk.classroom.marking.names import NameIndex
from statewalk.classroom.marking.report import class_rows, missing
from statewalk.puzzles.loading import load
from statewalk.search.options import Options
from statewalk.support.work import finish
from tests.tools.answers import hand_trace, marked, saved_game

NAMES = [
    "Ann Lee",
    "Ann Lee Smith",
    "José Núñez",
    "山田 太郎",
    "Pupil 1",
    "Pupil 12",
    "O'Neil, Pat",
    "Иван Петров",
]
BOARDS = ["123/405/786", "123/046/758", "103/425/786", "413/025/786"]
STUDENTS = tuple(
    Student(name, load(board), number)
    for name, board, number in zip(
        ["Ada Byron", "Sam Roe", "Sam Roe", "Kim Vo"], BOARDS, ["9001", "9002", "9003", ""], strict=True
    )
)
TASK = Task("trace", options=Options("bfs"), students=STUDENTS)


@pytest.mark.parametrize(
    ("text", "indexes"),
    [
        ("ann_lee_hw1", [0]),
        ("LeeAnn", [0]),
        ("leeann_4411_9921_trace", [0]),
        ("Ann Lee Smith_77_assignsubmission_file_", [1]),
        ("jose-nunez", [2]),
        ("Jose\u0301 Nu\u0301n\u0303ez", [2]),
        ("宿題山田太郎", [3]),
        ("pupil12", [5]),
        ("pupil 1 (2)", [4]),
        ("Pat ONeil", [6]),
        ("петров_иван", [7]),
        ("Joann Leek", []),
    ],
)
def test_names_as_files_spell_them(text, indexes):
    assert NameIndex(NAMES).named_in(text) == indexes


def trace(index):
    return hand_trace(STUDENTS[index].puzzle, TASK.options)


def moves(index):
    return statewalk.solve(STUDENTS[index].puzzle).moves


@pytest.mark.parametrize(
    ("name", "content", "index", "correct"),
    [
        ("Byron, Ada/answer.txt", trace(0), 0, True),
        ("kim_hw2.txt", trace(3), 3, True),
        ("9003.txt", "?", 2, False),
        ("x.txt", ["Name: Kim Vo", "7"], 3, False),
        ("x.txt", ["Kim Vo", "7"], 3, False),
        ("x.txt", [f"Code: {STUDENTS[3].puzzle.code()}", "7"], 3, False),
        ("x.txt", trace(2)[:2], 2, False),
        ("x.txt", moves(3), 3, True),
        ("x.statewalk", saved_game(STUDENTS[1].puzzle, moves(1)), 1, True),
        ("Sam Roe.txt", trace(2), 2, True),
        ("Sam Roe.txt", trace(1)[:3], 1, False),
        ("Sam Roe.txt", moves(2), 2, True),
        ("Ada Byron.txt", trace(3), 0, False),
        ("Ada Byron.statewalk", saved_game(STUDENTS[1].puzzle, moves(1)), 0, False),
        ("x.txt", "Dear teacher", None, False),
    ],
)
def test_work_finds_its_owner(name, content, index, correct, tmp_path):
    is_solution = name.endswith(".statewalk") or content in map(moves, range(4))
    marking = marked(tmp_path, replace(TASK, kind="solve") if is_solution else TASK, {name: content})
    (mark,) = marking.marks
    assert (mark.roster_index, mark.correct) == (index, correct), mark.reason
    assert missing(class_rows(marking)) == [each.label for at, each in enumerate(STUDENTS) if at != index]


def test_a_damaged_file_under_a_shared_name_stands_for_one_of_them(tmp_path):
    marking = marked(tmp_path, TASK, {"Sam Roe.txt": trace(1), "Sam Roe (1).txt": b"\xff\x00"})
    assert [mark.student for mark in marking.marks] == ["Sam Roe"] * 2
    assert missing(class_rows(marking)) == ["Ada Byron (9001)", "Kim Vo"]


def class_of(*students):
    pairs = zip(students, BOARDS, strict=False)
    return replace(TASK, students=tuple(Student(name, load(board), id_) for (name, id_), board in pairs))


BY_NUMBER = class_of(("Ada Byron", "s1001"), ("Kim Vo", "s1002"), ("Sam Roe", "s10021"), ("Jo Hart", "7"))
BY_ADDRESS = class_of(
    ("Wei Li", "wei.li@example.edu"), ("Li Wei", "wei.li2@example.edu"), ("Ann Hart", "byron")
)


@pytest.mark.parametrize(
    ("task", "name", "first_line", "owner", "doubt"),
    [
        (BY_NUMBER, "s1002.txt", "", 1, ""),
        (BY_NUMBER, "HW3_S1002 (1).txt", "Name: Kim Vo", 1, ""),
        (BY_NUMBER, "s10021.txt", "", 2, ""),
        (BY_NUMBER, "s1002hw3.txt", "", 1, ""),
        (BY_NUMBER, "7.txt", "", 3, ""),
        (BY_NUMBER, "Kim Vo/7.txt", "", 1, ""),
        (BY_NUMBER, "work.txt", "Student ID: s1002", 1, ""),
        (BY_NUMBER, "s1002.txt", "I worked with Ada Byron", 1, "also names Ada Byron"),
        (BY_NUMBER, "s1002.txt", "Name: Ada Byron", 1, "also names Ada Byron"),
        (BY_NUMBER, "Ada Byron/s1002.txt", "", 1, "also names Ada Byron"),
        (BY_NUMBER, "s1001/s1002.txt", "", 1, "also names Ada Byron"),
        (BY_NUMBER, "Ada Byron and Kim Vo.txt", "", 1, "also names Ada Byron"),
        (BY_NUMBER, "work.txt", "", 1, "by the puzzle alone"),
        (BY_ADDRESS, "wei.li2@example.edu.txt", "", 1, ""),
        (BY_ADDRESS, "wei.li2.txt", "", 1, ""),
        (BY_ADDRESS, "wei.li@example.edu.txt", "", 0, ""),
        (BY_ADDRESS, "Li Wei.txt", "", 1, "also names Wei Li"),
        (BY_ADDRESS, "byron.txt", "", 2, ""),
    ],
)
def test_an_exact_id_comes_first_and_doubt_is_said(task, name, first_line, owner, doubt, tmp_path):
    (mark,) = marked(tmp_path, task, {name: [first_line, *trace(owner)]}).marks
    assert (mark.roster_index, mark.correct) == (owner, True), mark
    assert doubt in mark.doubt if doubt else not mark.doubt


def test_copied_work_is_wrong_and_only_the_teacher_is_told_whose_it_is(tmp_path):
    (mark,) = marked(tmp_path, BY_NUMBER, {"s1001.txt": trace(1)}).marks
    assert (mark.student, mark.verdict) == ("Ada Byron", Verdict.WRONG)
    assert "Kim Vo" in mark.doubt
    assert "Kim" not in mark.reason


def test_a_part_of_a_name_is_a_guess_unless_the_work_fits(tmp_path):
    marks = marked(tmp_path, BY_NUMBER, {"ada.txt": trace(0), "kim.txt": "?"}).marks
    assert [(mark.roster_index, "guess" in mark.doubt) for mark in marks] == [(0, False), (1, True)]


@pytest.mark.parametrize("source", ["jugs-8-5", "swamp"])
def test_every_right_trace_with_no_name_finds_its_owner(source, tmp_path):
    roster = [RosterEntry(f"Pupil {number}") for number in range(40)]
    work = finish(setting(load(source), roster, Options("bfs"), seed=1))
    traces = [hand_trace(student.puzzle, work.options, work.steps) for student in work.students]
    marks = marked(tmp_path, Task.of(work), {f"upload {n}.txt": each for n, each in enumerate(traces)}).marks
    assert [(mark.roster_index, mark.correct) for mark in marks] == [(index, True) for index in range(40)]
