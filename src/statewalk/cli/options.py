"""The arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

from statewalk.cli.output import print_stderr, with_progress
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import METHODS
from statewalk.search.options import (
    ALGORITHM_NAMES,
    CHILD_ORDERS,
    DUPLICATE_CHECKS,
    GOAL_TESTS,
    MARKS,
    TIE_BREAKS,
    Options,
)
from statewalk.search.presets import PRESETS
from statewalk.solvers.heuristic_file import algorithm_for, names_a_file, warnings_about, with_file_read
from statewalk.support.i18n import _, listed

Command = Callable[..., int]
PUZZLE_HELP = _("A library name, a code such as jugs:8,5:goal=4, a typed board, or a file.")

PuzzleArgument = Annotated[str, typer.Argument(metavar="PUZZLE", help=PUZZLE_HELP)]
LimitOption = Annotated[
    int, typer.Option(metavar="STATES", help=_("The most states that a search may hold."))
]
GoalOption = Annotated[
    str | None,
    typer.Option(help=_("Another goal: blank-last, blank-first, spiral, a board, jugs’ amounts, or nodes.")),
]
StartOption = Annotated[
    str | None, typer.Option(help=_("Another start: a graph’s node, or a maze’s ROW,COLUMN."))
]
DirectedOption = Annotated[
    bool | None, typer.Option("--directed/--undirected", help=_("Whether a graph’s edges are one-way."))
]
OrderOption = Annotated[
    str | None, typer.Option(help=_("The order of a graph’s neighbours: alphabetical or listed."))
]
StepsOption = Annotated[
    int | None, typer.Option(min=1, help=_("Show only this many expansions, or moves of a solution."))
]
FunctionOption = Annotated[
    str | None, typer.Option(metavar="NAME", help=_("The heuristic’s function, if its file has several."))
]
JsonOption = Annotated[bool, typer.Option("--json", help=_("Print JSON."))]
CsvOption = Annotated[bool, typer.Option("--csv", help=_("Print CSV."))]


def word_option(meaning: str, choices: tuple[str, ...] = (), *flags: str) -> Any:
    """An option whose value is a name, in any case."""
    meaning += f" ({', '.join(choices)})" if choices else ""
    return typer.Option(*flags, callback=lambda value: value and value.strip().lower(), help=meaning)


def _name_or_file(value: str | None) -> str | None:
    return value and (value.strip() if names_a_file(value.strip()) else value.strip().lower())


_HEURISTIC_HELP = _(
    "One of the puzzle’s own, such as manhattan or zero; or a Python file that defines h(state, goal)."
)
_SEARCH_FLAGS = {  # by the field of Options that each sets
    "algorithm": Annotated[str, word_option(_("The search."), ALGORITHM_NAMES, "--algorithm", "-a")],
    "heuristic": Annotated[
        str | None, typer.Option(metavar="NAME|FILE.py", callback=_name_or_file, help=_HEURISTIC_HELP)
    ],
    "preset": Annotated[
        str, word_option(_("Set the switches as this textbook or course does."), tuple(PRESETS))
    ],
    "goal_test": Annotated[str | None, word_option(_("When BFS tests for the goal."), GOAL_TESTS)],
    "duplicates": Annotated[str | None, word_option(_("Which repeated states to drop."), DUPLICATE_CHECKS)],
    "ties": Annotated[str | None, word_option(_("Which of two equal nodes goes first."), TIE_BREAKS)],
    "depth": Annotated[
        int | None, typer.Option(metavar="N", help=_("For dls: the depth at which to cut off."))
    ],
    "weight": Annotated[float, typer.Option(metavar="W", help=_("For astar and idastar: f = g + W × h."))],
    "mark": Annotated[str | None, word_option(_("When DFS marks a state as seen."), MARKS)],
    "children": Annotated[
        str | None, word_option(_("Which child a depth-first search tries first."), CHILD_ORDERS)
    ],
    "limit": LimitOption,
    "seconds": Annotated[
        float, typer.Option(help=_("How long auto seeks a proven optimum on a large board."))
    ],
}


def with_search_flags(*, without: tuple[str, ...] = (), **defaults: Any) -> Callable[[Command], Command]:
    """Shows Typer the search flags in place of a command's `options`, and gathers their values into it."""
    usual = Options(**defaults)
    flags = [
        Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=getattr(usual, name), annotation=flag)
        for name, flag in _SEARCH_FLAGS.items()
        if name not in without
    ]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> int:
            if "algorithm" not in without:
                _mention_idle_flags(given, usual)
            return command(options=Options(**{flag.name: given.pop(flag.name) for flag in flags}), **given)

        own = signature(command).parameters.values()
        shown = [new for old in own for new in (flags if old.name == "options" else [old])]
        run.__signature__ = signature(command).replace(parameters=shown)  # type: ignore[attr-defined]
        return run

    return decorate


def _mention_idle_flags(given: dict[str, Any], usual: Options) -> None:
    """Someone who forgets -a would otherwise believe that the answer was found with their weight."""
    algorithm = algorithm_for(given["algorithm"], given["heuristic"])
    for flag in ("depth", "weight", "mark"):
        obeying = [name for name, method in METHODS.items() if flag in method.switches]
        if given[flag] not in (None, getattr(usual, flag)) and algorithm not in obeying:
            words = _("--{flag} has no effect here. It is for -a {algorithms}.")
            print_stderr(words.format(flag=flag, algorithms=listed(obeying, any_one=True)))


def with_heuristic_read(options: Options, puzzle: PuzzleModel, function: str | None) -> Options:
    options = with_progress(with_file_read(options, puzzle, function))
    for warning in warnings_about(options.heuristic):
        print_stderr(warning)
    return options
