"""How marking grows from 30 students to 300, from a zip of exercises and right, slipped and damaged work."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import statewalk
from statewalk.classroom.exercise.attempt import ExerciseAttempt
from statewalk.classroom.exercise.files import exercise_text
from statewalk.classroom.homework.assignment import assignment_text, read_assignment
from statewalk.classroom.homework.roster import RosterEntry
from statewalk.classroom.homework.setting import setting
from statewalk.classroom.marking.gradebook import Gradebook
from statewalk.classroom.marking.hand_ins import gather
from statewalk.classroom.marking.marks import Task
from statewalk.classroom.marking.report import class_rows
from statewalk.classroom.marking.run import Marking
from statewalk.search.options import Options
from statewalk.support.work import finish
from tests.benchmarks.measuring import Row, best_of_three, seconds_of
from tests.tools.answers import hand_in, hand_trace, saved_game, zipped

CASES = [("eight-puzzle", "astar"), ("jugs-8-5", "bfs")]


def done_exercise(exercise):
    attempt = ExerciseAttempt(exercise)
    while not attempt.is_finished:
        attempt.act(attempt.right_action())
    return exercise_text(exercise, attempt.actions)


def work_of(seat, student, assignment):
    puzzle, named = student.puzzle, f"{student.name}.txt"
    trace = hand_trace(puzzle, assignment.options, assignment.steps)
    return [
        (named, trace),
        (named, [*trace[:3], *trace[4:]]),
        (f"upload {seat}.txt", trace),
        (named, statewalk.solve(puzzle).moves),
        (f"{student.name}.statewalk", done_exercise(assignment.exercise_of(student))),
        (f"upload {seat}.statewalk", saved_game(puzzle, statewalk.solve(puzzle).moves)),
        (named, b"\xff\xfe"),
    ][seat % 7]


def seconds_to_mark(folder):
    def mark():
        marking = Marking(Task.of(read_assignment(folder / "assignment.toml")), gather([folder / "work.zip"]))
        assert sum(mark.correct for mark in finish(marking.run())) >= len(marking.marks) / 3
        Gradebook(folder / "grades.csv").write_copy(folder / "filled.csv", class_rows(marking), 1, 10)

    return seconds_of(mark)


def rows(_arguments):
    for name, algorithm in CASES:
        roster = [RosterEntry(f"Student {number}") for number in range(300)]
        whole = finish(setting(statewalk.load(name), roster, Options(algorithm), seed=1))
        with TemporaryDirectory() as scratch:
            folders = {size: Path(scratch, str(size)) for size in (30, 300)}
            for size, folder in folders.items():
                assignment = replace(whole, students=whole.students[:size])
                files = dict(work_of(*each, assignment) for each in enumerate(assignment.students))
                grades = ["Name,Homework", *(f"{student.name}," for student in assignment.students)]
                hand_in(folder, {"assignment.toml": assignment_text(assignment), "grades.csv": grades})
                hand_in(folder, {"work.zip": zipped(files)})
            small, large = best_of_three(*(partial(seconds_to_mark, each) for each in folders.values()))
        work = f"Marking {name}, {algorithm}, for 300 students"
        yield Row(work, large / small, "× that for 30", at_most=12, detail=f"{small:.3g} to {large:.3g} s")
