"""Par, recording a finished game, and what the player is told of it. Par may be proved after the finish."""

from collections.abc import Callable

from statewalk.game.advisor import Advice, Advisor
from statewalk.game.daily_results import DailyResults
from statewalk.game.events import Announce
from statewalk.game.game import Game
from statewalk.game.ghosts import Ghost
from statewalk.game.race import Race
from statewalk.game.records import Best, Record, Tally
from statewalk.game.rivals.ladder import Rung
from statewalk.game.storage import Storage
from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.puzzle import State
from statewalk.support.exact import exact
from statewalk.support.i18n import _


class Scorebook:
    _game: Game
    latest: Record
    best_before: Best | None  # the puzzle's best before the latest game

    def __init__(self, storage: Storage, announce: Announce) -> None:
        self._storage, self._announce = storage, announce
        self.par: Advice | None = None
        self.par_query: tuple[Advisor, State] | None = None  # what the window needs to work out par
        self._unproved: Record | None = None
        self._opened: set[str] = set()  # the identities of the puzzles that this window has shown

    def follow(self, game: Game, advisor: Advisor) -> None:
        if (advisor, game.origin_state) != self.par_query:
            self.par, self.par_query = None, (advisor, game.origin_state)
        self._game, self._unproved = game, None
        self._opened.add(identity(game.puzzle))
        self._announce("par_wanted")

    def finish(self, race: Race | None, is_recorded: bool = True, rung: Rung | None = None) -> None:
        """`rung` is given if the race was for a medal."""
        game = self._game
        result = race.result(game) if race and game.best_finish is None else None
        self.latest = Record.of(game, self.par, result)
        self.best_before = self.bests().get(self.latest.identity)
        if game.note_finish() and is_recorded:
            self._storage.record(self.latest)
            self._storage.save_ghost(game)
            if rung and self.latest.won_race:
                self._storage.change_progress(lambda old: old.with_medal(game.puzzle.kind, rung.rival.key))
            self._unproved = self.latest if self.latest.par is None else None
            self._announce("par_wanted")
        self._announce("game_finished")
        self._announce("records_changed")

    def par_was_found(self, par: Advice) -> None:
        self.par = par
        self._announce("par_changed")
        if self._unproved and (proved := self._unproved.with_par(par)).par is not None:
            self.latest, self._unproved = proved, None
            self._storage.amend(proved)
            self._announce("records_changed")
            if self._game.is_solved:
                self._announce("game_finished")

    def bests(self) -> dict[str, Best]:
        return self._storage.bests()

    def ghost(self, puzzle: PuzzleModel) -> Ghost | None:
        """The best game without help: the cheapest, and of those the quickest."""
        return self._storage.ghost(puzzle)

    def daily_results(self) -> DailyResults:
        return DailyResults(self._storage.games())

    def medals(self, kind: str) -> tuple[str, ...]:
        """The keys of the rivals whose medals have been won, on this family's ladder."""
        return self._storage.progress().medals.get(kind, ())

    def known_puzzle_test(self) -> Callable[[PuzzleModel], bool]:
        """A test of whether the player has met a puzzle before. Any thread may call it."""
        met, progress = {*self.bests(), *self._opened}, self._storage.progress()
        return lambda puzzle: identity(puzzle) in met or progress.has_seen(puzzle)

    def history(self) -> tuple[list[Record], dict[str, Best], list[Tally]]:
        """Unlike `bests`, this raises StatewalkError if the records cannot be read."""
        records = self._storage.records
        return records.games(), records.bests(), records.tallies()

    def clear(self) -> None:
        self._storage.records.clear()
        self._announce("records_changed")


def headline(record: Record) -> str:
    if record.was_helped:
        return _("You got there")
    return _("Perfect!") if record.stars == 3 else _("Well done!")


def remarks(record: Record, puzzle: PuzzleModel, before: Best | None) -> list[str]:
    """`before` is the puzzle's best until this game."""
    if record.was_helped:
        return [_("You had help. Play it again on your own for more stars.")]
    if record.par is None:
        against_par = _("Par is not proved here, so two stars are the most.")
    elif record.cost == record.par:
        against_par = _("Exactly par: nobody can do better.")
    else:
        against_par = _("Save {cost} for the third star.").format(
            cost=puzzle.cost_text(exact(record.cost) - exact(record.par))
        )
    if before and before.cost is not None and record.start is None:
        if record.cost < before.cost:
            return [against_par, _("Your best score yet!")]
        if record.seconds < (before.seconds or 0):
            return [against_par, _("Your best time yet!")]
    return [against_par]
