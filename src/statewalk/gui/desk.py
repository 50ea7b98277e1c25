"""What all the modes share: the puzzle, the game, the algorithm and the position to solve from."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from statewalk.game.advisor import Advice, Advisor
from statewalk.game.game import Game
from statewalk.game.keeper import Keeper
from statewalk.game.race import Race
from statewalk.game.records import Record
from statewalk.game.saves import StoredPuzzle
from statewalk.game.settings import Settings
from statewalk.gui.jobs import Runner
from statewalk.puzzles.model import PuzzleModel
from statewalk.puzzles.rules import RulePuzzle
from statewalk.search.methods import METHODS
from statewalk.search.options import Options
from statewalk.search.result import Path
from statewalk.solvers.solve import advice_on_extra
from statewalk.support.i18n import _

_PATIENCE_SECONDS = 2.0
_BEFORE_PAR_MILLISECONDS = 40  # long enough for the new puzzle to be painted first


class Notice(NamedTuple):
    """A message that stays until it is dismissed, perhaps with something to do about it."""

    text: str
    offer: str = ""
    accept: Callable[[], object] | None = None


class Desk(QObject):
    puzzle_changed = Signal()
    game_changed = Signal()  # a new game, or a new position in it
    game_finished = Signal(object)  # its Record
    par_changed = Signal()
    inquiry_changed = Signal()  # `options` or `root`
    settings_changed = Signal()
    records_changed = Signal()
    mode_wanted = Signal(str)

    puzzle: PuzzleModel
    game: Game
    advisor: Advisor
    root: Path  # from the puzzle's start to where the solvers begin

    def __init__(self, parent: QObject, post: Callable[[Notice], None]) -> None:
        super().__init__(parent)
        self.post = post
        self.keeper = Keeper(lambda text: post(Notice(text)))
        self.options = Options()
        self.par: Advice | None = None
        self.race: Race | None = None
        self.is_racing = False  # from the choice of an opponent on
        self.speed = 1.0  # of playback
        self.runner = Runner(self)
        self.runner.failed.connect(self._give_up_on_par)
        self._par_timer = QTimer(self, singleShot=True, interval=_BEFORE_PAR_MILLISECONDS)
        self._par_timer.timeout.connect(self._find_par)
        self._clock_holds: set[str] = set()
        self._clock_wanted = False
        self._is_kept = False  # a fresh game must not replace a stored one until a move is made

    # Settings

    @property
    def settings(self) -> Settings:
        return self.keeper.settings

    @property
    def motion(self) -> float:
        """The speed of animations."""
        return inf if self.settings.reduced_motion else self.settings.animation_speed

    def change_settings(self, **changes: Any) -> None:
        self.keeper.change_settings(**changes)
        self.settings_changed.emit()

    # The puzzle

    def open(
        self,
        puzzle: PuzzleModel,
        game: Game | None = None,
        *,
        resume: bool = True,
        options: Options | None = None,
    ) -> None:
        """Without `game`, go on with the puzzle's unfinished one if `resume`, or else start afresh."""
        if isinstance(puzzle, RulePuzzle):
            puzzle.patience = _PATIENCE_SECONDS
        puzzle.is_goal(puzzle.start)  # if a user's code fails, let it fail before anything is replaced
        stored = self.keeper.unfinished_game(puzzle) if resume and game is None else None
        method = METHODS.get(self.options.algorithm)
        algorithm = "auto" if method and method.obstacle(puzzle) else self.options.algorithm
        self.stage(
            game or stored or Game(puzzle),
            options or replace(self.options, algorithm=algorithm, heuristic=None),
        )
        self._is_kept = stored is not None
        self.keeper.change_settings(last_puzzle=StoredPuzzle.of(puzzle))
        if game:
            self._keep()
        if not self.settings.told_of_extra and (advice := advice_on_extra(puzzle)):
            self.post(Notice(advice))
            self.keeper.change_settings(told_of_extra=True)

    def stage(self, game: Game, options: Options) -> None:
        """Show a game of another puzzle, and store nothing until a move is made."""
        self.put_away()
        self.puzzle, self.advisor, self.options = game.puzzle, Advisor(game.puzzle), options
        self.is_racing = self._is_kept = False
        self._adopt(game)
        self.puzzle_changed.emit()

    def put_away(self) -> None:
        self._set_clock_wanted(False)
        self.save_details()

    # The game

    def begin(self, game: Game, *, keep: bool = True) -> None:
        """Change to another game of the same puzzle."""
        same_start = game.origin_state == self.game.origin_state
        self._set_clock_wanted(False)
        self._adopt(game, find_par=not same_start)
        self._is_kept = False
        self.game_changed.emit()
        self.inquiry_changed.emit()
        if keep:
            self._keep()

    def play_from(self, lead_in: Path) -> None:
        """Begin a game at any position, with a way back to the one that it replaces."""
        earlier = self.game
        self.is_racing = False
        self.begin(earlier.again(lead_in))
        self.mode_wanted.emit("play")
        if earlier.length and not earlier.is_solved:
            self.post(
                Notice(
                    _("This replaces your unfinished game."),
                    _("Go back to it"),
                    lambda: self.return_to(earlier),
                )
            )

    def return_to(self, game: Game) -> None:
        if self.game.watched:
            game.note_watching()
        self.is_racing = False
        self.begin(game)
        self.mode_wanted.emit("play")

    def take_over(self, line: Path) -> None:
        """Go on by hand from the end of a line, whose moves stay in the history."""
        game, lead_in = self.game, self.game.lead_in()
        if (
            self.is_racing
            or line.first(lead_in.length) != lead_in
            or line.first(game.cursor) != game.so_far()
        ):
            self.play_from(lead_in if line.first(lead_in.length) == lead_in else line.first(0))
        self.game.follow(line)
        self._moved()
        self.mode_wanted.emit("play")

    def play(self, moves: Iterable[str]) -> None:
        """Raises IllegalMove, and then nothing has changed."""
        game = self.game
        game.play(moves)
        self._set_clock_wanted(not game.is_solved)
        self._moved()
        if game.is_solved:
            record = Record.of(game, self.par, self.race.result(game) if self.race else None)
            game.note_finish()
            self.keeper.record(record)
            self.game_finished.emit(record)
            self.records_changed.emit()

    def go_to(self, length: int) -> None:
        self.game.go_to(length)
        self._moved()

    def note_watching(self) -> None:
        was_watched = self.game.watched
        self.game.note_watching()
        if not was_watched:
            self.save_details()

    def save_details(self) -> None:
        if self._is_kept:
            self.keeper.keep_details(self.game)

    def _adopt(self, game: Game, *, find_par: bool = True) -> None:
        self.game, self.race, self.root = game, None, game.lead_in()
        self._clock_holds.discard("paused")
        if find_par:
            self.par = None
            self.runner.cancel()
            self._par_timer.start()

    def _moved(self) -> None:
        self._keep()
        self.game_changed.emit()

    def _keep(self) -> None:
        self._is_kept = True
        self.keeper.keep(self.game)
        if self.game.length == 1:  # another window may have opened something else since
            self.keeper.change_settings(last_puzzle=StoredPuzzle.of(self.puzzle))

    # The clock

    @property
    def is_paused(self) -> bool:
        return "paused" in self._clock_holds

    def start_clock(self) -> None:
        self._set_clock_wanted(True)

    def hold_clock(self, reason: str, held: bool) -> None:
        """The clock runs only while nothing holds it: a pause, a minimised window, another mode."""
        (self._clock_holds.add if held else self._clock_holds.discard)(reason)
        self._set_clock_wanted(self._clock_wanted)

    def _set_clock_wanted(self, wanted: bool) -> None:
        was_wanted, self._clock_wanted = self._clock_wanted, wanted
        if wanted and not self._clock_holds:
            self.game.clock.start()
        elif was_wanted:
            self.game.clock.stop()

    # Par

    def _find_par(self) -> None:
        self.runner.start(self.advisor.advising(self.game.origin_state, seconds=0), self._prove_par)

    def _prove_par(self, rough: Advice) -> None:
        self._set_par(rough)
        if rough.distance and not rough.is_exact:
            self.runner.start(self.advisor.advising(self.game.origin_state), self._set_par)
        elif rough.distance:
            self.runner.start(self.advisor.building_map(), lambda _none: None)

    def _set_par(self, par: Advice) -> None:
        self.par = par
        self.par_changed.emit()

    def _give_up_on_par(self, reason: str) -> None:
        self.post(Notice(reason))
        self._set_par(self.par or Advice(None, False, reason=reason))

    def stop_finding_par(self) -> None:
        self._par_timer.stop()
        self.runner.cancel()
        self._set_par(self.par or Advice(None, False))

    # What the solvers are asked

    @property
    def question(self) -> PuzzleModel:
        return self.puzzle.starting_at(self.root.end)

    def change_options(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self.inquiry_changed.emit()

    def set_root(self, root: Path) -> None:
        self.root = root
        self.inquiry_changed.emit()

    def solve_from(self, root: Path) -> None:
        self.set_root(root)
        self.mode_wanted.emit("solution")
