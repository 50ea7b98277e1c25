"""`statewalk check-search`."""

import sys
from pathlib import Path
from typing import Annotated, cast

import typer

from statewalk.cli import options as shared
from statewalk.cli.output import load_puzzle, print_json, print_stderr, with_progress
from statewalk.search.methods import METHODS
from statewalk.search.options import check_choice
from statewalk.students.checking import Checked, about_other_puzzle, checking_file, checking_text
from statewalk.students.judge import Judge
from statewalk.students.printed.output import MOST_MEGABYTES, Kind
from statewalk.students.solver_file import TIME_LIMIT
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.status import Status
from statewalk.support.text import MEGABYTE, decoded, printable


def check_search(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help=_("Give a file of printed output, - for standard input, or a .py file, which is run."),
        ),
    ],
    source: shared.PuzzleArgument,
    algorithm: Annotated[
        str | None,
        shared.word_option(
            _("Name the algorithm that you meant to write. Without it, any sound search is correct."),
            METHODS,
            "--algorithm",
            "-a",
            metavar="ALGORITHM",
        ),
    ] = None,
    kind: Annotated[
        str | None,
        shared.word_option(
            _("Say whether a list of states is a path or an order of visits."),
            ("path", "order"),
            "--as",
            metavar="KIND",
        ),
    ] = None,
    reading: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help=_("Use this reading, if the text can be read in several ways.")
        ),
    ] = None,
    function: shared.CheckedFunctionOption = None,
    seconds: Annotated[
        float, typer.Option(min=0.1, max=86_400, metavar="N", help=shared.TIME_LIMIT_HELP)
    ] = TIME_LIMIT,
    goal: shared.GoalOption = None,
    start: shared.StartOption = None,
    directed: shared.DirectedOption = None,
    as_json: shared.JsonOption = False,
) -> Status:
    if kind is not None:
        check_choice("--as", kind, ("path", "order"))
    puzzle, as_kind = load_puzzle(source, goal, start, directed, needs_goal=False), cast(Kind | None, kind)
    if file == "-":
        data = sys.stdin.buffer.read(MOST_MEGABYTES * MEGABYTE + 1) if sys.stdin else b""
        work = checking_text(decoded(data, MOST_MEGABYTES), puzzle, algorithm, kind=as_kind)
    else:
        work = checking_file(Path(file), puzzle, algorithm, kind=as_kind, function=function, seconds=seconds)
    checked = with_progress(work)
    judged = checked.judgement
    if reading is not None:
        if reading > len(checked.readings):
            raise StatewalkError(_("There is no reading {number}.").format(number=reading))
        judged = with_progress(Judge(puzzle, algorithm).judging(checked.readings[reading - 1].answer))
    if judged is None:
        print_stderr(
            _("Its readings get different verdicts. Choose with --as path, --as order or --reading N.")
        )
        _list_readings(checked)
        return Status.BAD_INPUT
    if checked.other_puzzle:
        print_stderr(about_other_puzzle(checked.other_puzzle))
    if as_json:
        print_json(judged.as_json())
    else:
        print(_("Correct.") if judged.correct else _("Not correct."), printable(judged.reason))
        print(printable(judged.reading))
    return Status.DONE


def _list_readings(checked: Checked) -> None:
    for number, reading in enumerate(checked.readings, 1):
        print_stderr(f"{number}. {reading.answer.reading}")
