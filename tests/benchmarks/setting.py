"""How setting homework grows from 30 students to 300: the matching, the sheets and the keys."""

from functools import partial

from statewalk.classroom.homework.assignment import assignment_text
from statewalk.classroom.homework.roster import RosterEntry
from statewalk.classroom.homework.setting import setting
from statewalk.cli.window import load_gui
from statewalk.puzzles.loading import load
from statewalk.search.options import Options
from statewalk.support.work import finish
from tests.benchmarks.measuring import Row, best_of_three, in_new_process, seconds_of

CASES = [("eight-puzzle", "astar"), ("jugs-8-5", "bfs"), ("romania", "astar"), ("hedge-maze", "bfs")]


def seconds_to_set(name, algorithm, students):
    load_gui().start_qt_without_display()
    from statewalk.gui.handouts.class_sheets import printing

    puzzle, roster = load(name), [RosterEntry(f"Student {number}") for number in range(students)]

    def set_homework():
        assignment = finish(setting(puzzle, roster, Options(algorithm), seed=1))
        finish(printing(assignment, "a4"))
        assignment_text(assignment)

    return seconds_of(set_homework)


def rows(_arguments):
    for name, algorithm in CASES:
        measures = (partial(in_new_process, seconds_to_set, name, algorithm, size) for size in (30, 300))
        small, large = best_of_three(*measures)
        work = f"Setting {name}, {algorithm}, for 300 students"
        yield Row(work, large / small, "× that for 30", at_most=12, detail=f"{small:.3g} to {large:.3g} s")
