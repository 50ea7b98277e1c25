"""The arguments and options that several commands share."""

from typing import Annotated

import typer

from statewalk.search.options import ALGORITHM_NAMES, DUPLICATE_CHECKS, GOAL_TESTS, TIE_BREAKS
from statewalk.support.i18n import _


def _lower(value: str | None) -> str | None:
    return value and value.strip().lower()


def _one_of(meaning: str, choices: tuple[str, ...]) -> str:
    return f"{meaning} ({', '.join(choices)})"


PUZZLE_HELP = _("A library name, a code such as jugs:8,5:goal=4, a typed board, or a file.")

Puzzle = Annotated[str, typer.Argument(metavar="PUZZLE", help=PUZZLE_HELP)]
Algorithm = Annotated[
    str, typer.Option("--algorithm", "-a", callback=_lower, help=_one_of(_("The search."), ALGORITHM_NAMES))
]
HeuristicName = Annotated[
    str | None,
    typer.Option(
        callback=_lower, help=_("For tiles: manhattan, misplaced or linear-conflict. For any puzzle: zero.")
    ),
]
GoalTest = Annotated[
    str, typer.Option(callback=_lower, help=_one_of(_("When BFS tests for the goal."), GOAL_TESTS))
]
Duplicates = Annotated[
    str | None,
    typer.Option(callback=_lower, help=_one_of(_("Which repeated states to drop."), DUPLICATE_CHECKS)),
]
Ties = Annotated[
    str, typer.Option(callback=_lower, help=_one_of(_("Which of two equal nodes goes first."), TIE_BREAKS))
]
Limit = Annotated[int, typer.Option(metavar="STATES", help=_("The most states that a search may hold."))]
Seconds = Annotated[float, typer.Option(help=_("How long auto seeks a proven optimum on a large board."))]
Goal = Annotated[
    str | None,
    typer.Option(help=_("Another goal: blank-last, blank-first, spiral, a board, or jugs’ amounts.")),
]
Steps = Annotated[
    int | None, typer.Option(min=1, help=_("Show only this many expansions, or moves of a solution."))
]
Json = Annotated[bool, typer.Option("--json", help=_("Print JSON."))]
Csv = Annotated[bool, typer.Option("--csv", help=_("Print CSV."))]
