"""The list of commands, and the one place where an error becomes a message and an exit status."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated

import typer

from statewalk import __version__
from statewalk.cli import check_search, homework, mark, play, solve, study, teach
from statewalk.cli.help import CommandHelp, ProgramHelp
from statewalk.cli.output import print_stderr
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.status import Status, status_of

app = typer.Typer(
    cls=ProgramHelp,
    help=_(
        "Play state-space puzzles, race the solver, and watch it think. With no command, the "
        "window opens, on FILE if you give one. Each command has its own --help."
    ),
    epilog="statewalk open missionaries\nstatewalk solve jugs:8,5:goal=4\nstatewalk trace --help",
    subcommand_metavar="[FILE | COMMAND ...]",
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


def _register(name: str, command: Callable[..., int], summary: str, details: str, *examples: str) -> None:
    """`summary` must fit on one line of the list of commands. Each example is the command's arguments."""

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

    epilog = "\n".join(f"statewalk {name} {arguments}" for arguments in examples)
    app.command(name, cls=CommandHelp, short_help=summary, help=f"{summary}\n\n{details}", epilog=epilog)(run)


_register(
    "open",
    play.open_puzzle,
    _("Open a puzzle, a saved game or a lesson in the window."),
    _("A puzzle opens at its start, and a saved game where it was left."),
    "missionaries",
    "romania --mode search -a astar --present",
)
_register(
    "list",
    play.list_puzzles,
    _("List the puzzles in the library."),
    _("Other commands take any of these names as their PUZZLE."),
    "--json",
)
_register(
    "solve",
    solve.solve,
    _("Solve puzzles, and print their moves."),
    _(
        "The exit status is 0 if all are solved, 1 if one has no solution, 2 for bad input, and 3 "
        "if a limit was reached."
    ),
    "wolf-goat-cabbage",
    "867/254/301 -a astar --heuristic misplaced --json",
)
_register(
    "map",
    study.show_map,
    _("Count positions by their distance from the goal."),
    _("It counts every position that the start can reach, and lists the hardest."),
    "jugs-3-5",
)
_register(
    "compare",
    study.compare,
    _("Run every algorithm on one puzzle."),
    _("The table shows what each one found, and how much work it did."),
    "romania",
    "missionaries --csv",
)
_register(
    "trace",
    study.trace,
    _("Print a search step by step."),
    _("Each row shows the node that was taken, its children, and the frontier."),
    "romania -a astar",
    "jugs-3-5 -a dfs --steps 5 --preset cs188",
)
_register(
    "shuffle",
    play.shuffle,
    _("Make different puzzles of equal difficulty."),
    _("It prints a code on each line. Other commands take a code as their PUZZLE."),
    "3x3 --moves 12 --count 30",
    "missionaries --level easy --seed 1",
)
_register(
    "records",
    play.records,
    _("List the games that you have finished."),
    _("The table gives each puzzle’s title. JSON gives its library name or its code."),
    "--json",
)
_register(
    "check-search",
    check_search.check_search,
    _("Check your own solver, from its output or its Python."),
    _(
        "It says whether the path or the order of visits is correct, and names the first mistake. "
        "Wrong work exits with 0, and input that cannot be read exits with 2."
    ),
    "my_bfs.py missionaries -a bfs",
    "output.txt jugs-3-5 --as path",
)
_register(
    "check-heuristic",
    teach.check_heuristic,
    _("Test a heuristic on every state of a puzzle."),
    _("It says whether h is admissible and consistent, and how much work A* does with it."),
    "my_h.py five-puzzle",
)
_register(
    "export",
    teach.export,
    _("Draw a solution, a search, a worksheet or slides in a file."),
    _(
        "“tree” draws one search’s tree, and “search” draws up to four searches side by side. "
        "“map” draws all the states, and “lesson” makes a slide for each click."
    ),
    "solution wolf-goat-cabbage -o solution.gif",
    "search jugs-3-5 -a bfs,dfs --view tree -o searches.pdf",
    "lesson states-and-moves -o slides.pdf",
)
_register(
    "homework",
    homework.homework,
    _("Set homework, with a different puzzle for each student."),
    _(
        "The puzzles are like the one that you name. It writes a sheet and an exercise file for "
        "each student, the keys, and the assignment.toml that mark needs."
    ),
    "romania -a astar --roster class.csv -o week3",
)
_register(
    "mark",
    mark.mark,
    _("Mark the work that students handed in."),
    _("It gives each student a verdict, a score and a reason. Python files are run only with --python."),
    "hand-ins.zip --assignment week3/assignment.toml",
    "games --puzzle missionaries --best --csv",
)
