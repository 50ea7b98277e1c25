"""The list of commands, and the one place where an error becomes a message and an exit status."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated

import typer

from statewalk import __version__
from statewalk.cli import check_search, homework, mark, play, solve, study, teach
from statewalk.cli.output import print_stderr
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.status import Status, status_of

app = typer.Typer(
    help=_(
        "Play state-space puzzles, race the solver, and watch it think. With no command, the window opens."
    ),
    subcommand_metavar="[FILE | COMMAND [ARGS]...]",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"statewalk {__version__}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help=_("Print the version."))
    ] = False,
) -> None:
    """Holds the options that belong to no command."""


def _register(name: str, command: Callable[..., int], summary: str) -> None:
    @wraps(command)
    def run(**arguments: object) -> None:
        try:
            status = command(**arguments)
        except StatewalkError as error:
            print_stderr(error)
            status = status_of(error)
        except typer.Abort:  # a question got no answer; Typer would exit with 1
            status = Status.BAD_INPUT
        raise typer.Exit(int(status))

    app.command(name, help=summary)(run)


_register("open", play.open_puzzle, _("Open a puzzle, a saved game or a lesson in the window."))
_register("list", play.list_puzzles, _("List the library."))
_register("solve", solve.solve, _("Solve puzzles."))
_register("map", study.show_map, _("Count positions by their distance from the goal."))
_register("compare", study.compare, _("Run every algorithm on one puzzle."))
_register("trace", study.trace, _("Print a search step by step."))
_register("shuffle", play.shuffle, _("Make different boards of equal difficulty."))
_register("records", play.records, _("List finished games."))
_register(
    "check-search", check_search.check_search, _("Check your own solver, from its output or its Python.")
)
_register("check-heuristic", teach.check_heuristic, _("Test a heuristic on every state of a puzzle."))
_register(
    "export", teach.export, _("Draw a solution, a search tree, a map, a worksheet or a lesson’s slides.")
)
_register(
    "homework", homework.homework, _("Give each student a different puzzle to trace, with sheets and keys.")
)
_register(
    "mark",
    mark.mark,
    _("Mark students’ work. Their Python (.py) files are run only with --python."),
)
