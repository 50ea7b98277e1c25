"""`statewalk check-heuristic` and `export`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from statewalk.classroom.heuristic_check import TIME_LIMIT, checking
from statewalk.cli import options as shared
from statewalk.cli.output import load_puzzle, print_json, with_progress
from statewalk.cli.window import load_gui
from statewalk.search.options import ALGORITHM_NAMES, STATE_LIMIT, Options, check_choice
from statewalk.solvers.lockstep import lineup_from
from statewalk.students.boards import FORMS
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.status import Status


def check_heuristic(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE.py", help=_("Give a Python file that defines h(state, goal). It is run.")
        ),
    ],
    source: shared.PuzzleArgument = "eight-puzzle",
    seconds: Annotated[float, typer.Option(min=0.1, metavar="N", help=shared.TIME_LIMIT_HELP)] = TIME_LIMIT,
    limit: shared.LimitOption = STATE_LIMIT,
    goal: shared.GoalOption = None,
    start: shared.StartOption = None,
    directed: shared.DirectedOption = None,
    order: shared.OrderOption = None,
    as_json: shared.JsonOption = False,
    function: shared.CheckedFunctionOption = None,
    form: Annotated[
        str | None,
        typer.Option(
            "--form",
            metavar="FORM",
            help=_(
                "Give h a board of tiles in this form: {forms}. Without it, the form is worked out from "
                "the function."
            ).format(forms=", ".join(FORMS)),
        ),
    ] = None,
) -> Status:
    puzzle, limit = load_puzzle(source, goal, start, directed, order), Options(limit=limit).limit
    report = with_progress(checking(file, puzzle, function=function, form=form, seconds=seconds, limit=limit))
    if as_json:
        print_json(report.as_json())
    else:
        print(*report.sentences(), sep="\n")
    return Status.DONE


@shared.with_search_flags(without=("algorithm",))
def export(
    kind: Annotated[
        str,
        typer.Argument(
            metavar="KIND", help=_("Say what to draw: solution, tree, search, map, worksheet or lesson.")
        ),
    ],
    source: Annotated[
        str,
        typer.Argument(
            metavar="PUZZLE",
            help=shared.PUZZLE_HELP + " " + _("For a lesson, give its name or its file."),
        ),
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help=_(
                "Write this file. Its suffix chooses the format: .pdf, .svg, .png, .gif or .dot. A "
                "worksheet or a lesson is always a PDF."
            ),
        ),
    ],
    options: Options,
    algorithm: Annotated[
        str,
        typer.Option(
            "--algorithm",
            "-a",
            metavar="NAME",
            help=_(
                "Use this algorithm: {names}. “export search” takes up to four, as in bfs,astar:misplaced."
            ).format(names=", ".join(ALGORITHM_NAMES)),
        ),
    ] = "auto",
    steps: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help=_("Draw only this many expansions, or this many moves of a solution.")
        ),
    ] = None,
    view: Annotated[
        str | None,
        typer.Option(metavar="tree|map", help=_("Make “export search” draw trees, or the map as usual.")),
    ] = None,
    goal: shared.GoalOption = None,
    start: shared.StartOption = None,
    directed: shared.DirectedOption = None,
    order: shared.OrderOption = None,
    function: shared.FunctionOption = None,
) -> Status:
    load_gui().start_qt_without_display()
    from statewalk.gui.handouts import FORMATS, exporting

    kind, lineup = kind.lower(), []
    check_choice("export", kind, (*FORMATS, "lesson"))
    if view is not None:
        check_choice("view", view := view.lower(), ("tree", "map"))
        if kind != "search":
            raise StatewalkError(_("Only `export search` takes --view."))
    if kind == "lesson":
        flags = (steps, goal, start, directed, order, function)
        if options != Options() or algorithm != "auto" or any(flag is not None for flag in flags):
            raise StatewalkError(_("`export lesson` takes only -o. Each scene has its own settings."))
        return _export_lesson(source, output)
    puzzle = load_puzzle(source, goal, start, directed, order)
    if kind == "search":
        lineup = lineup_from(algorithm, puzzle, shared.with_heuristic_read(options, puzzle, function))
    else:
        options = replace(options, algorithm=algorithm.strip().lower())
        options = shared.with_heuristic_read(options, puzzle, function)
    with_progress(exporting(kind, puzzle, output, options, steps, lineup, view))
    return Status.DONE


def _export_lesson(source: str, output: Path) -> Status:
    from statewalk.classroom.opening import named_lesson
    from statewalk.gui.handouts.lesson import LessonExport

    slides = LessonExport(named_lesson(source), output)
    with_progress(slides.searching())
    with_progress(slides.drawing())
    return Status.DONE
