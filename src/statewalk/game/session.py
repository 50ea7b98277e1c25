"""The rules of play. A session is told what the user did, and announces what has changed."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from statewalk.game.advisor import Advice, Advisor
from statewalk.game.autosave import Autosave
from statewalk.game.clock import Timekeeper
from statewalk.game.events import Announce, Notice
from statewalk.game.game import Game
from statewalk.game.race import Race
from statewalk.game.records import most_stars
from statewalk.game.rivals.ladder import MedalRace, Rung
from statewalk.game.rivals.lineup import Lineup
from statewalk.game.rivals.rival import YOUR_SOLVER
from statewalk.game.saves import StoredPuzzle
from statewalk.game.scorebook import Scorebook
from statewalk.game.settings import Settings
from statewalk.game.solver_setup import SolverSetup
from statewalk.game.storage import Storage
from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import Options
from statewalk.search.result import Path
from statewalk.support.file_names import escape_surrogates
from statewalk.support.i18n import _

_USER_CODE_SECONDS = 2.0


class Session:
    puzzle: PuzzleModel
    game: Game
    advisor: Advisor

    def __init__(self, announce: Announce, post: Callable[[Notice], None]) -> None:
        self._announce, self._post = announce, post
        self.storage = Storage(lambda text: self.post(Notice(text)))
        self.setup, self.scorebook = SolverSetup(announce), Scorebook(self.storage, announce)
        self.timekeeper, self._autosave = Timekeeper(), Autosave(self.storage, self._offer_to_resume)
        self.race: Race | None = None
        self.rung: Rung | None = None  # set while this game is for a medal
        self._lineup: Lineup | None = None
        self.interrupted_game: Game | None = None  # set from `prepare_race` until the race is left
        self.before_restart: Game | None = None
        self.speed = 1.0  # of playback
        self.is_temporary = False
        self._lesson_hides_par = False
        self.keeps_records = True  # not while a student's work is being looked at

    def post(self, notice: Notice) -> None:
        self._post(notice._replace(text=escape_surrogates(notice.text)))

    # Settings

    @property
    def settings(self) -> Settings:
        return self.storage.settings

    @property
    def motion(self) -> float:
        """The speed of animations."""
        return inf if self.settings.reduced_motion else self.settings.animation_speed

    @property
    def hides_par(self) -> bool:
        """Until the puzzle is solved."""
        return self.settings.hide_par or self._lesson_hides_par

    @property
    def shown_par(self) -> Advice | None:
        """Par, if it is known and the player may see it now."""
        return None if self.hides_par and not self.game.is_solved else self.scorebook.par

    def hide_par_for_lesson(self, is_hidden: bool) -> None:
        self._lesson_hides_par = is_hidden
        self._announce("par_changed")

    def change_settings(self, **changes: Any) -> None:
        self.storage.change_settings(**changes)
        self._announce("settings_changed")

    def remember(self, **changes: Any) -> None:
        """Store what matters only to the next start, such as the window's size."""
        self.storage.change_settings(**changes)

    def set_speed(self, speed: float) -> None:
        self.speed = speed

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
        puzzle.timeout = _USER_CODE_SECONDS
        puzzle.is_goal(puzzle.start)  # if a user's code fails, let it fail before anything is replaced
        self._leave_game()
        self.keeps_records = True
        self.storage.migrate(puzzle)
        stored = self.storage.unfinished_game(puzzle) if resume and game is None else None
        options = options or self.setup.options_for(puzzle)
        self._change_puzzle(game or stored or Game(puzzle), options, replaces=stored is not None)
        self.remember(last_puzzle=StoredPuzzle.of(puzzle))
        if not self.settings.told_of_extra and (advice := puzzle.advice_on_extra()):
            self.post(Notice(advice))
            self.remember(told_of_extra=True)

    def repair(self) -> None:
        if repair := self.puzzle.repaired():
            self.open(repair[1])

    def open_temporary(self, game: Game, options: Options, *, keeps_records: bool = True) -> None:
        """Show a lesson's or a student's game, which is never saved. The solvers start where it began."""
        self._leave_game()
        self.keeps_records = keeps_records
        self.storage.migrate(game.puzzle)
        self._change_puzzle(game, options, is_temporary=True)

    def _change_puzzle(
        self, game: Game, options: Options, *, is_temporary: bool = False, replaces: bool = False
    ) -> None:
        self.puzzle, self.advisor, self.setup.options = game.puzzle, Advisor(game.puzzle), options
        self.is_temporary, self.interrupted_game, self._lineup = is_temporary, None, None
        self.setup.forget_learner()
        self._set_game(game, replaces)
        if is_temporary:
            self.setup.root = game.lead_in()
        self._announce("puzzle_changed")

    def _leave_game(self) -> None:
        self.timekeeper.run(None)
        if self._autosave.owns_saved_game:  # false until the first game is opened
            self._autosave.save_details(self.game)

    def close(self) -> None:
        self.storage.retry_records()
        self._leave_game()

    # The game

    def _begin(self, game: Game, *, replaces: bool = False) -> None:
        """Change to another game of the same puzzle."""
        self._leave_game()
        self._set_game(game, replaces)
        self._announce("game_changed")
        self._announce("setup_changed")

    def _set_game(self, game: Game, replaces: bool) -> None:
        self._announce("game_replaced")
        self.game = game
        self.setup.follow(self.game)
        self.race = self.rung = self.before_restart = None
        if not game.is_solved:
            self._recall_seen_answer()
        self.timekeeper.hold("paused", False)
        self.scorebook.follow(game, self.advisor)
        self._autosave.is_suspended = self.is_temporary or bool(
            self.interrupted_game and self.interrupted_game.is_under_way
        )
        self._autosave.game_started(game, replaces=replaces)

    def _offer_to_resume(self, earlier: Game) -> None:
        words = _("You have an unfinished game of this puzzle.")
        self.post(Notice(words, _("Resume"), lambda: self.return_to(earlier)))

    def restart(self) -> None:
        """Start the game again. Until a move is made, Undo brings the old game back."""
        earlier = self.game if self.game.is_under_way else self.before_restart
        self._begin(self.game.again(), replaces=self._autosave.owns_saved_game)
        self.before_restart = None if self.is_racing else earlier
        self._announce("game_changed")

    def play_from(self, lead_in: Path) -> None:
        self.interrupted_game = None
        self._announce("play_wanted")  # first, so that no solver starts on the new position
        self._begin(self.game.again(lead_in))

    def return_to(self, game: Game) -> None:
        if self.game.watched:
            game.note_watching()
        self.interrupted_game = None
        self._begin(game, replaces=True)
        self._announce("play_wanted")

    def take_over(self, line: Path) -> None:
        """Play on by hand from the end of a solver's path. Its moves can be undone."""
        game, lead_in, root = self.game, self.game.lead_in(), self.setup.root
        if self.is_racing or line.first(game.cursor) != game.so_far():
            self.play_from(lead_in if line.first(lead_in.length) == lead_in else line.first(0))
        self.timekeeper.hold("paused", False)
        self.game.follow(line)
        self.setup.root = root  # so that going back to the solution finds it where it was
        self._moved()
        self._announce("play_wanted")

    def play(self, moves: Iterable[str]) -> None:
        """Raises IllegalMove, and then nothing has changed."""
        self.game.play(moves)
        self.setup.follow(self.game)
        self.timekeeper.run(None if self.game.is_solved else self.game.clock)
        self._moved(saves=not self.game.is_solved)
        if self.game.is_solved:
            self._recall_seen_answer()  # perhaps in another window
            self._store_seen_answer(False)
            self.scorebook.finish(self.race, self.keeps_records, self.rung)
            self._autosave.moved(self.game)  # this deletes the saved game, so the record must come first
            self._add_ghost()

    def go_to(self, length: int) -> None:
        self.game.go_to(length)
        self.setup.follow(self.game)
        self._moved()

    def _moved(self, *, saves: bool = True) -> None:
        self.before_restart = None
        if saves:
            self._autosave.moved(self.game)
        if self.game.length == 1 and not self.is_temporary:  # another window may have opened something since
            self.remember(last_puzzle=StoredPuzzle.of(self.puzzle))
        self._announce("game_changed")

    @property
    def is_paused(self) -> bool:
        return "paused" in self.timekeeper.holds

    def toggle_pause(self) -> None:
        self.timekeeper.hold("paused", not self.is_paused)
        self._autosave.save_details(self.game)

    # Help

    def take_hint(self) -> None:
        if not self.game.is_solved:
            self.game.hints += 1
            self._autosave.save_details(self.game)

    def coach_was_seen(self) -> None:
        if self.game.length:  # a game with no moves has had no help yet
            self.game.coached = True
            self._autosave.save_details(self.game)

    def solution_was_seen(self) -> None:
        if not self.game.watched_since_finish:
            self.game.note_watching()
            self._autosave.save_details(self.game)
            self._store_seen_answer(True)

    def _store_seen_answer(self, is_seen: bool) -> None:
        """A seen answer is help for any game of that puzzle, until one is finished."""
        if not self.is_temporary:
            self.storage.change_progress(lambda progress: progress.with_seen(self.puzzle, is_seen))

    def _recall_seen_answer(self) -> None:
        if not self.is_temporary and self.storage.progress().has_seen(self.puzzle):
            self.game.note_watching()

    def answer_would_cost_stars(self) -> bool:
        game, par = self.game, self.scorebook.par
        is_hopeless = self.puzzle.why_unsolvable() or (par and par.is_dead_end)
        if self.is_temporary or game.is_solved or is_hopeless:
            return False
        best = self.scorebook.bests().get(identity(self.puzzle))
        has_nothing_to_gain = best and best.stars == 3 and not (game.is_under_way or self.is_racing)
        return most_stars(game.hints, game.watched, game.coached) > 1 and not has_nothing_to_gain

    # Races

    @property
    def is_racing(self) -> bool:
        return self.interrupted_game is not None

    def hides_score_of(self, race: Race) -> bool:
        """A rival that plays perfectly scores par, so its score is hidden for as long as par is."""
        return self.hides_par and race.entry.is_optimal and not self.game.is_solved

    def lineup(self) -> Lineup:
        """The rivals for a race from where this game began."""
        origin = self.game.origin_state
        if self._lineup is None or self._lineup.puzzle.start != origin:
            self._lineup = Lineup(self.puzzle.starting_at(origin))
            self._add_ghost()
            if (learner := self.setup.learner) and origin == self.puzzle.start:
                self._lineup.add_recorded(YOUR_SOLVER, learner.search)
        return self._lineup

    def _add_ghost(self) -> None:
        if self._lineup and (ghost := self.scorebook.ghost(self.puzzle)):
            self._lineup.add_ghost(ghost.path, ghost.times)

    def beaten_rivals(self) -> set[str]:
        """On this puzzle, from its own start."""
        return self.storage.beaten(self.puzzle) if self.game.origin_state == self.puzzle.start else set()

    def prepare_race(self) -> None:
        self.interrupted_game, self._lineup = self.game, None
        self._begin(self.game.again())

    def prepare_medal_race(self, race: MedalRace) -> None:
        """Only this one attempt is for the medal. After a restart the player knows the puzzle."""
        self.open(race.lineup.puzzle, resume=False)
        self.prepare_race()
        self.rung, self._lineup = race.rung, race.lineup
        self._announce("play_wanted")

    def start_race(self, race: Race) -> None:
        self.race = race
        self.timekeeper.run(self.game.clock)

    def study_rival(self) -> None:
        """Leave the race, and set the solvers to repeat the rival's search."""
        if self.race and (search := self.race.entry.search):
            race, root = self.race, self.game.lead_in().then(self.race.path.first(search.after))
            self.leave_race()
            self.setup.use_temporarily(search.options, root)
            if note := search.note(race.name):
                self.post(Notice(note))

    def leave_race(self) -> None:
        """Return to the game that the race interrupted. If there was none, play on without the rival."""
        if self.interrupted_game and self.interrupted_game.is_under_way:
            self.return_to(self.interrupted_game)
        else:
            self.interrupted_game = self.race = self.rung = None
            self._announce("play_wanted")
