"""`statewalk homework`."""

from pathlib import Path
from typing import Annotated, cast

import typer

from statewalk.classroom.homework import ASSIGNMENT_FILE, KEYS_FILE, SHEETS_FILE, STUDENTS_FOLDER
from statewalk.classroom.homework.assignment import TaskKind, check_free, saving_homework
from statewalk.classroom.homework.roster import read_roster
from statewalk.classroom.homework.setting import TASKS, setting, summary
from statewalk.cli import options as shared
from statewalk.cli.output import load_puzzle, print_stderr, with_progress
from statewalk.cli.window import load_gui
from statewalk.search.options import Options, check_choice
from statewalk.support.i18n import _, listed
from statewalk.support.status import Status
from statewalk.support.text import printable


@shared.with_search_flags(without=("seconds",))
def homework(
    source: shared.PuzzleArgument,
    roster: Annotated[
        Path,
        typer.Option(
            metavar="FILE",
            help=_(
                "Read the students from this file: a name on each line, or a .csv or .xlsx table with a "
                "column of names."
            ),
        ),
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FOLDER",
            help=_("Write the sheets, the keys and the assignment in this folder."),
        ),
    ],
    options: Options,
    task: Annotated[
        str,
        typer.Option(
            metavar="KIND",
            help=_(
                "Set the task: trace a search by hand, solve the puzzle, or program the search in Python."
            ),
        ),
    ] = "trace",
    title: Annotated[str, typer.Option(metavar="TEXT", help=_("Put this title on each sheet."))] = "",
    due: Annotated[
        str, typer.Option(metavar="TEXT", help=_("Put this due date on each sheet, as you type it."))
    ] = "",
    no_code: Annotated[
        bool,
        typer.Option(
            "--no-code", help=_("Leave off the code that opens a sheet’s puzzle, as an exam needs.")
        ),
    ] = False,
    steps: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help=_("Have each student trace this many expansions. Without it, a number is chosen for you."),
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=_("Give the same number to get the same puzzles again."))
    ] = None,
    paper: Annotated[
        str | None,
        typer.Option(
            metavar="SIZE", help=_("Print on a4 or letter. Without it, your region’s size is used.")
        ),
    ] = None,
    goal: shared.GoalOption = None,
    start: shared.StartOption = None,
    directed: shared.DirectedOption = None,
    order: shared.OrderOption = None,
) -> Status:
    check_choice("--task", task := task.strip().lower(), TASKS)
    check_free(output)
    students = read_roster(roster)
    puzzle = load_puzzle(source, goal, start, directed, order)
    load_gui().start_qt_without_display()
    from statewalk.gui.handouts.class_sheets import font_warning, printing
    from statewalk.gui.handouts.paper import PAPERS

    if paper is not None:
        check_choice("paper", paper := paper.strip().lower(), tuple(PAPERS))
    work = setting(puzzle, students, options, steps, seed, task=cast(TaskKind, task), title=title, due=due)
    assignment = with_progress(work)
    printed = with_progress(printing(assignment, paper, shows_code=not no_code))
    with_progress(saving_homework(output, assignment, printed))
    if warning := font_warning([student.name for student in students]):
        print_stderr(warning)
    files = listed([SHEETS_FILE, KEYS_FILE, ASSIGNMENT_FILE, f"{STUDENTS_FOLDER}/"])
    wrote = _("Wrote {files} in {folder}. The seed was {seed}.")
    print(summary(assignment))
    print(printable(wrote.format(files=files, folder=output, seed=assignment.seed)))
    return Status.DONE
