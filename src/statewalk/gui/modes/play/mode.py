"""Play mode: the user solves the puzzle by hand, with hints and a coach."""

from PySide6.QtCore import QObject

from statewalk.game.clock import clock_text
from statewalk.game.hints import Hint, HintLevel, Mark, coaching, hinting, mark_text
from statewalk.game.records import Record
from statewalk.game.scorebook import headline, remarks
from statewalk.gui.base.jobs import Runner
from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.gui.modes.play.finish import ResultCard
from statewalk.gui.modes.play.panel import MARK_TONES, PlayPanel, mark_of
from statewalk.gui.modes.play.playing import PlayingMode
from statewalk.gui.widgets.controls import Button, column, row
from statewalk.puzzles.chapters import next_puzzle
from statewalk.puzzles.daily import daily_puzzle, today
from statewalk.puzzles.model import PuzzleModel, ShuffledPuzzle
from statewalk.search.result import Path
from statewalk.support.i18n import _


class PlayMode(PlayingMode):
    presents_panel = True

    panel: PlayPanel

    def __init__(self, adapter: SessionAdapter, parent: QObject) -> None:
        super().__init__(adapter, parent)
        self.hint_button = Button(_("Hint"), self.hint, icon="hint")
        self.review_button = Button(_("Review"), lambda: self.mode_wanted.emit("review"), icon="chart")
        self.again_button = Button(_("Play again"), self.session.restart, icon="restart")
        self.next_button = Button(_("Next puzzle"), self._next_puzzle, "primary")
        self.race_button = Button(_("Race the solver"), lambda: self.mode_wanted.emit("race"), icon="flag")
        card = ResultCard([self.next_button, self.again_button, self.review_button, self.race_button])
        offer = _("How would a computer solve it?")
        self.course_button = Button(offer, adapter.course_wanted.emit, "flat", "hint")
        card.rows.addLayout(row(self.course_button, None))
        self.build_stage(column(self.board), card, self.hint_button)
        self.panel = PlayPanel(self, self.shuffle, self._explain, self.propose)
        self.panel.history.chosen.connect(self.seek)
        card.visibility_changed.connect(self._card_visibility_changed)
        self._hint_depth = 0
        self._coach_runner = Runner(self)  # its work shows no progress bar
        adapter.par_changed.connect(self._par_changed)
        adapter.records_changed.connect(self.panel.show_best)
        adapter.settings_changed.connect(self._game_changed)

    def begin(self) -> None:
        super().begin()
        self.panel.show_puzzle()
        self.board.show_proof(not self.panel.hides_reason())

    def forget(self) -> None:
        super().forget()
        self._coach_runner.cancel()

    def cancel(self) -> None:
        self.runner.cancel()

    def set_presenting(self, presenting: bool) -> None:
        self.panel.set_presenting(presenting)

    def set_aim_hidden(self, is_hidden: bool) -> None:
        self.panel.set_lists_aim(is_hidden)

    def opening_words(self) -> tuple[str, str]:
        par = self.session.scorebook.par
        if self.panel.hides_reason():
            return _("This challenge cannot be won. Try it, and see if you can tell why."), "warm"
        reason = self.puzzle.why_unsolvable() or (par.reason if par and par.is_dead_end else "")
        return (reason, "warm") if reason else super().opening_words()

    def _explain(self) -> None:
        self.say(self.puzzle.why_unsolvable() or "", "warm")
        self.board.show_proof()

    def _par_changed(self) -> None:
        if self.is_active:
            self.panel.show_score()
            if self.session.scorebook.par and self.session.scorebook.par.is_dead_end and not self.game.length:
                self.say(*self.opening_words())

    def show_game(self, line: Path) -> None:
        self.runner.cancel()
        self._hint_depth = 0
        self._show_hint(None)
        self.panel.show_moves(line, {})
        if self.session.settings.coach and not self.game.is_solved:
            work = coaching(self.session.advisor, self.game.state)
            self._coach_runner.start(work, lambda marks: self._show_marks(line, marks))
        else:
            self._coach_runner.cancel()

    def tick(self) -> None:
        super().tick()
        self.panel.show_score()

    # Help

    def _show_marks(self, line: Path, marks: dict[str, Mark]) -> None:
        if not self.is_active:
            return
        self.panel.show_moves(line, marks)
        if marks:
            self.session.coach_was_seen()
        if self.position and (verdict := mark_of(self.session.advisor, line, self.position)):
            move = self.puzzle.report(line.states[self.position - 1], line.moves[self.position - 1])
            if self.caption[0] == move:
                self.say(
                    move + "  " + mark_text(verdict).replace(" ", "\N{NO-BREAK SPACE}"), MARK_TONES[verdict]
                )

    def hint(self) -> None:
        if not self.session.is_paused:
            depth = HintLevel(min(HintLevel.MOVE, self._hint_depth + 1))
            self.runner.start(
                hinting(self.game, self.session.advisor, depth), lambda hint: self._give_hint(hint, depth)
            )

    def _give_hint(self, hint: Hint, depth: HintLevel) -> None:
        if hint.is_help and depth > self._hint_depth and hint.text != self.caption[0]:
            self.session.take_hint()
        self._hint_depth = depth
        self._show_hint(hint)
        self.say(hint.text, "warm")
        self.panel.show_score()

    def _show_hint(self, hint: Hint | None) -> None:
        if scene := self.board.scene:
            scene.hinted_move, scene.hint_shows_move = (hint.move, hint.shows_move) if hint else (None, False)
            self.board.update()

    def shuffle(self) -> None:
        if self.puzzle.most_shuffle_moves:
            work = self.panel.shuffle_box.making(self.puzzle, self.session.scorebook.known_puzzle_test())
            self.runner.start(work, self._open_shuffled)

    def _open_shuffled(self, fresh: ShuffledPuzzle) -> None:
        if self.is_active:
            self.session.open(fresh.puzzle, resume=False)
            if fresh.is_estimate and not self.session.hides_par:  # otherwise Par says how hard it is
                self.say(fresh.difficulty)
            else:
                self.say(_("A new puzzle. {instructions}").format(instructions=self.opening_words()[0]))

    # The finish

    @property
    def is_finished(self) -> bool:
        return self.game.is_solved

    def show_result(self, record: Record) -> None:
        lines = remarks(record, self.puzzle, self.session.scorebook.best_before)
        following, leads_on = self._puzzle_after(), not self.is_guided
        if following and leads_on:
            lines.append(_("Next: {title}").format(title=following.title))
        self.next_button.relabel(_("Next puzzle") if following else _("Another like this"))
        can_learn = record.par is not None and record.cost > record.par
        self.next_button.setVisible(leads_on)
        self.review_button.setVisible(can_learn and leads_on)
        self.race_button.setVisible(not can_learn and leads_on)
        self.course_button.setVisible(
            not (self.session.is_temporary or self.session.storage.progress().course)
        )
        self.card.show_result(headline(record), lines, record.stars)

    def _celebrate(self) -> None:
        super()._celebrate()
        effort = self.puzzle.effort_text(self.game.cost, self.game.length)
        time = clock_text(self.game.clock.seconds)
        self.say(_("Solved! {effort}, in {time}.").format(effort=effort, time=time), "good")

    def _card_visibility_changed(self) -> None:
        """While the result card shows, hide the other buttons that do what its buttons do."""
        self.panel.is_card_shown = not self.card.isHidden()
        self.panel.show_score()

    def _puzzle_after(self) -> PuzzleModel | None:
        """The library's next puzzle, or None if a shuffled one should follow."""
        stars = {key: best.stars for key, best in self.session.scorebook.bests().items()}
        following = next_puzzle(self.puzzle, stars)
        if self.puzzle.most_shuffle_moves and not (following and self.puzzle.spec.title):
            return None
        return following or daily_puzzle(today())

    def _next_puzzle(self) -> None:
        if following := self._puzzle_after():
            self.session.open(following)
        else:
            self.shuffle()
