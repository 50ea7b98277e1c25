"""`statewalk open`, `list`, `shuffle` and `records`."""

import json
from random import Random
from typing import TYPE_CHECKING, Annotated, get_args

import typer
from msgspec.structs import asdict

from statewalk.classroom.opening import opened
from statewalk.cli import options as shared
from statewalk.cli.output import print_json, print_stderr, print_table, with_progress
from statewalk.cli.window import open_window
from statewalk.game.clock import clock_text
from statewalk.game.daily_results import day_finished
from statewalk.game.record_titles import RecordTitles
from statewalk.game.records import Record
from statewalk.game.rivals.rival import rival_name
from statewalk.game.settings import ModeName
from statewalk.game.storage import Storage
from statewalk.puzzles.catalogue import library_files, read_library
from statewalk.puzzles.families import DEFAULT_KIND, FAMILIES
from statewalk.puzzles.files import shareable_text
from statewalk.puzzles.loading import file_named_by, load
from statewalk.puzzles.model import Amendments, PuzzleModel
from statewalk.puzzles.shuffling import SHUFFLE_LEVELS, making_many
from statewalk.search.options import Options, check_choice
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.status import Status
from statewalk.support.text import folded

if TYPE_CHECKING:
    from statewalk.gui.shell.window import MainWindow


@shared.with_search_flags()
def open_puzzle(
    source: Annotated[
        str,
        typer.Argument(
            metavar="PUZZLE",
            help=_("Give a puzzle’s name, code or file, or a saved game, an exercise or a lesson."),
        ),
    ],
    options: Options,
    mode: Annotated[
        str, shared.word_option(_("Start in this mode."), get_args(ModeName), metavar="MODE")
    ] = "play",
    present: Annotated[bool, typer.Option("--present", help=_("Start in presenter mode."))] = False,
    goal: shared.GoalOption = None,
    start: shared.StartOption = None,
    directed: shared.DirectedOption = None,
    order: shared.OrderOption = None,
) -> int:
    check_choice("mode", mode, get_args(ModeName))
    contents = opened(source, Amendments(goal, start, directed, order))
    puzzle = getattr(contents, "puzzle", contents)
    if isinstance(puzzle, PuzzleModel):
        options.heuristic_for(puzzle)

    def fill(window: "MainWindow") -> None:
        window.documents.show_first(contents, mode, options)
        if (path := file_named_by(source)) and path.exists():
            window.documents.remember(path)
        if present:
            window.presenter.start()

    return open_window(fill)


def list_puzzles(as_json: shared.JsonOption = False) -> Status:
    puzzles, problems = read_library()
    for problem in problems:
        print_stderr(problem)
    if as_json:
        print_json([{"name": puzzle.name, "title": puzzle.title, "kind": puzzle.kind} for puzzle in puzzles])
    else:
        print_table(
            [_("Name"), _("Kind"), _("Title")],
            [(puzzle.name, puzzle.kind, puzzle.title) for puzzle in puzzles],
        )
    return Status.DONE


def shuffle(
    size: Annotated[
        str,
        typer.Argument(
            metavar="SIZE|PUZZLE",
            help=_("Give a size such as 3x3 for sliding tiles, or a puzzle for more of its kind."),
        ),
    ],
    moves: Annotated[
        int | None,
        typer.Option(metavar="N", help=_("Make puzzles whose shortest solution has this many moves.")),
    ] = None,
    level: Annotated[
        str | None, shared.word_option(_("Make puzzles of this level."), SHUFFLE_LEVELS, metavar="LEVEL")
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", help=_("Make this many different puzzles."))] = 1,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=_("Give the same number to get the same puzzles again."))
    ] = None,
    goal: shared.GoalOption = None,
) -> Status:
    if level is not None:
        check_choice("level", level, tuple(SHUFFLE_LEVELS))
        if moves is not None:
            raise StatewalkError(_("Give --level or --moves, not both."))
    wanted, random = level or moves, Random(seed)
    if ":" in size or folded(size).strip() in library_files() or file_named_by(size):
        made = with_progress(
            making_many(load(size, goal), "medium" if wanted is None else wanted, count, random)
        )
        codes = [shareable_text(fresh.puzzle) for fresh in made]
        difficulty = (
            made[0].difficulty if len({fresh.difficulty for fresh in made}) == 1 else _("Shuffled at random.")
        )
    else:
        shuffler = FAMILIES[DEFAULT_KIND].shuffler
        assert shuffler
        codes, difficulty = with_progress(shuffler(size, goal, wanted, count, random))
    print(*codes, sep="\n")
    print_stderr(difficulty)
    return Status.DONE


def records(
    as_json: shared.JsonOption = False,
    clear: Annotated[bool, typer.Option("--clear", help=_("Delete all the records, after asking."))] = False,
) -> Status:
    store = Storage(print_stderr).records  # which brings an earlier release's records up to date
    if clear and typer.confirm(
        _("Clear all stars, bests, medals and race results? This cannot be undone."), err=True
    ):
        store.clear()
    games = store.games()
    if as_json:
        print_json([_as_json(game) for game in games])
    elif not games:
        print(_("No finished games yet."))
    else:
        headings = [
            _("Date"),
            _("Puzzle"),
            _("Moves"),
            _("Cost"),
            _("Par"),
            _("Time"),
            _("Hints"),
            _("Stars"),
            _("Opponent"),
        ]
        titles = RecordTitles()
        rows = (
            (
                day_finished(game).isoformat(),
                titles.of(game),
                game.length,
                game.cost,
                "?" if game.par is None else game.par,
                clock_text(game.seconds, tenths=True),
                game.hints,
                game.stars,
                rival_name(game.opponent) if game.opponent else "",
            )
            for game in games
        )
        print_table(headings, rows, numeric=range(2, 8))
    return Status.DONE


def _as_json(game: Record) -> dict[str, object]:
    shown = {**asdict(game), "start": game.start and json.loads(game.start)}
    del shown["identity"]
    return shown
