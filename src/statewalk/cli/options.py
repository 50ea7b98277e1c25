"""The arguments and options that several commands share."""

from collections.abc import Callable, Iterable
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
PUZZLE_HELP = _("Give a library name, a code such as jugs:8,5:goal=4, a typed board or a file.")
_PUZZLE_HEADING = _("Options for the puzzle")
_SEARCH_HEADING = _("Options for the search")


def word_option(
    meaning: str, choices: Iterable[str], *flags: str, metavar: str = "NAME", heading: str | None = None
) -> Any:
    """An option whose value is one of a few words, in any letter case."""
    return typer.Option(
        *flags,
        metavar=metavar,
        callback=lambda value: value and value.strip().lower(),
        help=f"{meaning} " + _("Choose from {choices}.").format(choices=", ".join(choices)),
        rich_help_panel=heading,
    )


def _puzzle_option(metavar: str | None, meaning: str, *flags: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=meaning, rich_help_panel=_PUZZLE_HEADING)


def _search_option(metavar: str, meaning: str, callback: Callable[..., Any] | None = None) -> Any:
    return typer.Option(metavar=metavar, help=meaning, callback=callback, rich_help_panel=_SEARCH_HEADING)


def _search_word(meaning: str, choices: Iterable[str], *flags: str) -> Any:
    return word_option(meaning, choices, *flags, heading=_SEARCH_HEADING)


PuzzleArgument = Annotated[str, typer.Argument(metavar="PUZZLE", help=PUZZLE_HELP)]
GoalOption = Annotated[
    str | None,
    _puzzle_option(
        "GOAL",
        _(
            "Replace the goal. Tiles take a board, blank-last, blank-first or spiral. Jugs take "
            "amounts, a graph takes nodes, and a maze takes ROW,COLUMN."
        ),
    ),
]
StartOption = Annotated[
    str | None,
    _puzzle_option("START", _("Start from this node of a graph, or from this ROW,COLUMN of a maze.")),
]
DirectedOption = Annotated[
    bool | None,
    _puzzle_option(None, _("Read a graph’s edges as one-way, or as two-way."), "--directed/--undirected"),
]
OrderOption = Annotated[
    str | None, _puzzle_option("ORDER", _("Take a graph’s neighbours in alphabetical or listed order."))
]
LimitOption = Annotated[int, _search_option("N", _("Stop a search that holds this many states."))]
FunctionOption = Annotated[
    str | None, _search_option("NAME", _("Use this function, if the heuristic’s file has several."))
]
CheckedFunctionOption = Annotated[
    str | None, typer.Option(metavar="NAME", help=_("Check this function, if the file has several."))
]
TIME_LIMIT_HELP = _("Stop a Python file after this many seconds.")
JsonOption = Annotated[bool, typer.Option("--json", help=_("Print JSON."))]
CsvOption = Annotated[bool, typer.Option("--csv", help=_("Print CSV."))]


def _name_or_file(value: str | None) -> str | None:
    return value and (value.strip() if names_a_file(value.strip()) else value.strip().lower())


_HEURISTIC_HELP = _(
    "Use one of the puzzle’s heuristics, such as manhattan or zero, or a Python file that "
    "defines h(state, goal)."
)
_SEARCH_FLAGS = {  # by the field of Options that each sets
    "algorithm": Annotated[str, _search_word(_("Use this algorithm."), ALGORITHM_NAMES, "--algorithm", "-a")],
    "heuristic": Annotated[str | None, _search_option("NAME|FILE.py", _HEURISTIC_HELP, _name_or_file)],
    "preset": Annotated[str, _search_word(_("Search as this textbook or course does."), PRESETS)],
    "goal_test": Annotated[
        str | None, _search_word(_("Say when BFS tests a node for the goal."), GOAL_TESTS)
    ],
    "duplicates": Annotated[
        str | None, _search_word(_("Say which repeated states are dropped."), DUPLICATE_CHECKS)
    ],
    "ties": Annotated[str | None, _search_word(_("Say which of two equal nodes goes first."), TIE_BREAKS)],
    "depth": Annotated[int | None, _search_option("N", _("Cut dls off at this depth."))],
    "weight": Annotated[float, _search_option("W", _("Make astar and idastar use f = g + W × h."))],
    "mark": Annotated[str | None, _search_word(_("Say when DFS marks a state as seen."), MARKS)],
    "children": Annotated[
        str | None, _search_word(_("Say which child a depth-first search tries first."), CHILD_ORDERS)
    ],
    "limit": LimitOption,
    "seconds": Annotated[
        float,
        _search_option(
            "N", _("Give auto this many seconds to prove that a large board’s solution is the shortest.")
        ),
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
