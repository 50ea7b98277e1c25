"""Race: choose a rival, count down, play, and see who won."""

from collections.abc import Callable, Hashable
from random import Random

from PySide6.QtCore import QObject

from statewalk.game.race import Race, why_it_does_not_count
from statewalk.game.records import Record
from statewalk.game.rivals.ladder import ladder_puzzle, next_rung, preparing_medal_race
from statewalk.game.rivals.rival import Rival
from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.gui.modes.play.playing import PlayingMode
from statewalk.gui.modes.race.panel import RacePanel
from statewalk.gui.modes.race.result import RaceCard
from statewalk.gui.modes.race.rival_loader import RivalLoader
from statewalk.gui.modes.race.stage import RaceStage
from statewalk.gui.widgets.controls import column
from statewalk.search.result import Path
from statewalk.support.i18n import _


class RaceMode(PlayingMode):
    needs_room = True
    card: RaceCard
    panel: RacePanel

    def __init__(self, adapter: SessionAdapter, parent: QObject) -> None:
        super().__init__(adapter, parent)
        self.rival_loader = RivalLoader(self.session, self.runner, self)
        self.race_stage = RaceStage(self.session, self.board, self.next_view)
        self.panel = RacePanel(self.count_down, self.climb, lambda: self.card.show(), self.session.leave_race)
        self.build_stage(column(self.race_stage), RaceCard(self.session))
        self._when_ready: list[Callable[[], None]] = []  # what the player did while the rival was thinking
        self._is_presenting = self._rival_has_finished = self._was_for_medal = False
        self.card.visibility_changed.connect(
            lambda: self.race_stage.scoreboard.setVisible(self.card.isHidden())
        )
        self.card.mode_wanted.connect(self.mode_wanted)
        self.card.rival_wanted.connect(self._race_again_with)
        self.card.climb_wanted.connect(self.climb)
        self.card.rematch_wanted.connect(self._rematch)
        self.race_stage.countdown.counted.connect(lambda: self.speaker.play("count"))
        self.race_stage.countdown.finished.connect(lambda: self.speaker.play("go"))
        self.race_stage.countdown.finished.connect(self.start)
        self.panel.rivals.chosen.connect(self.choose)
        self.rival_loader.changed.connect(self._show_rivals)
        self.rival_loader.settled.connect(self._rival_settled)
        adapter.par_changed.connect(self._show_rivals)

    # Coming and going

    def question(self) -> Hashable:
        return self.puzzle, self.game.origin_state

    def enter(self) -> None:
        if not self.session.is_racing:
            self.forget()
            self.session.prepare_race()
        super().enter()
        if self.session.race is None and not self.runner.is_busy:
            self.choose(self.rival_loader.rival)

    def leave(self) -> None:
        super().leave()
        self._cancel_start()
        self.rival_loader.stop()
        self.race_stage.thinking.forget()

    def refresh(self) -> None:
        if self.session.is_racing:
            super().refresh()

    def begin(self) -> None:
        super().begin()
        self.race_stage.set_rival_hidden(True)
        self.panel.rules.show_lines(self.puzzle.rules_in_words())
        self.choose(None)

    def _game_changed(self) -> None:
        if self.session.is_racing:
            is_restart = self._shown is not None and self._shown[0] is not self.game
            super()._game_changed()
            if is_restart and self.is_active:
                self.choose(self.rival_loader.rival)  # the ghost may have a better game now
                if self._was_for_medal:
                    self.say(_("You know this puzzle now, so this race is not for a medal."), "warm")
            self._was_for_medal = self.session.rung is not None

    def cancel(self) -> None:
        self.rival_loader.stop()
        self.fail(_("Cancelled. Choose a rival."))

    def fail(self, reason: str) -> None:
        self._cancel_start()
        super().fail(reason)

    def set_presenting(self, presenting: bool) -> None:
        super().set_presenting(presenting)
        self._is_presenting = presenting
        self.race_stage.show_board_button.setVisible(presenting)
        self.card.portrait.setVisible(presenting)  # at a desk the panel shows its face
        if presenting:  # a class does not see the panel
            self.race_stage.boards.addWidget(self.race_stage.thinking, 1)
        else:
            self.panel.thinking_slot.addWidget(self.race_stage.thinking)
        self.race_stage.set_rival_hidden(True)

    def next_view(self) -> None:
        if self._is_presenting:
            self.race_stage.set_rival_hidden(not self.race_stage.is_rival_hidden)
            if not self.race_stage.is_rival_hidden and not self.game.is_solved:
                self.say(_("With its board in view, this race is only practice."))
            self.tick()
        else:
            self.say(_("The rival’s board stays hidden until the finish, unless you are presenting."))

    # Before the start

    def choose(self, rival: Rival | None) -> None:
        """Gets this rival ready; or, for None, the default one."""
        self._cancel_start()
        self.say(_("Your rival is getting ready…"))
        self.rival_loader.load(rival)

    def climb(self) -> None:
        """Set up the race for this family's next medal."""
        scorebook, kind = self.session.scorebook, self.puzzle.kind
        if like := ladder_puzzle(kind):
            self._cancel_start()
            self.rival_loader.stop()
            self.say(_("Making a fresh puzzle…"))
            work = preparing_medal_race(
                like, next_rung(scorebook.medals(kind)), scorebook.known_puzzle_test(), Random()
            )
            self.runner.start(work, self.session.prepare_medal_race)

    def _cancel_start(self) -> None:
        self.race_stage.countdown.stop()
        if self._when_ready:
            self._when_ready.clear()
            if self._shown and self._shown[0].puzzle is self.puzzle:  # or the board is the last puzzle's
                self.board.show_state(self.game.state)

    def _rival_settled(self) -> None:
        self._show_rivals()
        if self.rival_loader.refusal:
            self.fail(self.rival_loader.refusal)
        else:
            self.say(*self.opening_words())
        waiting, self._when_ready = self._when_ready, []
        for action in waiting:
            action()

    def _show_rivals(self) -> None:
        session, entry = self.session, self.rival_loader.entry
        if not (self.is_active and session.is_racing and session.race is None):
            return
        panel, kind = self.panel, self.puzzle.kind
        lineup, beaten = session.lineup(), session.beaten_rivals()
        panel.rivals.show_lineup(lineup, self.rival_loader.rival, beaten, not session.hides_par)
        # Without any rivals, the caption gives the one reason for them all.
        has_rivals = bool(entry or self.runner.is_busy or not self.rival_loader.refusal)
        panel.rivals.setVisible(has_rivals and not session.rung)
        panel.ladder.setVisible(ladder_puzzle(kind) is not None)
        if ladder_puzzle(kind):
            panel.ladder.show_ladder(kind, session.scorebook.medals(kind), session.rung)
        panel.practice_note.setText(why_it_does_not_count(self.game))
        panel.practice_note.setVisible(entry is not None and self.game.was_helped)
        self.tick()

    def opening_words(self) -> tuple[str, str]:
        if self.session.race:
            return super().opening_words()
        return _("Press Space for a countdown, or just make your first move."), "text"

    def count_down(self) -> None:
        if self.runner.is_busy:
            self._when_ready.append(self.count_down)
        elif self.rival_loader.entry and self.session.race is None and not self.race_stage.countdown.number:
            self.rival_loader.stop()
            self.say(_("Get ready…"))
            self.race_stage.countdown.start(pops=not self.session.settings.reduced_motion)

    def start(self) -> None:
        if self.session.race is None and self.rival_loader.entry:
            self.race_stage.countdown.stop()
            self.rival_loader.stop()
            self._rival_has_finished = False
            self.session.start_race(Race(self.rival_loader.entry))
            self.say(_("Go!"), "good")
            self.tick()

    def toggle_playing(self) -> None:
        if self.session.race:
            super().toggle_playing()
        elif self.race_stage.countdown.number:
            self.choose(self.rival_loader.rival)  # which calls the countdown off
        else:
            self.count_down()

    def step(self, direction: int) -> None:
        if direction > 0 and self.session.race is None:  # so that a clicker can start a race
            self.count_down()
        else:
            super().step(direction)

    def propose(self, moves: tuple[str, ...]) -> None:
        self.start()
        if self.session.race:
            super().propose(moves)
        elif self.runner.is_busy:  # the board has not moved, so only the latest wish makes sense
            self._when_ready = [lambda: self.propose(moves)]
        else:
            self.board.show_state(self.game.state)
            self.fail(self.rival_loader.refusal or _("Cancelled. Choose a rival."))

    # Under way

    def show_game(self, line: Path) -> None:
        self._show_rivals()

    def tick(self) -> None:
        super().tick()
        if race := self.session.race:
            self.race_stage.show_race(race)
            self._note_rival_finish(race)
        else:
            self.race_stage.show_start(self.rival_loader.entry)
        self.panel.show_race(race, self.game)
        has_rival = self.runner.is_busy or self.rival_loader.entry is not None
        self.panel.start_button.setEnabled(has_rival and not self.race_stage.countdown.number)
        is_dismissed = self.card.isHidden() and not (self._is_celebration_due or self._is_card_due)
        self.panel.result_button.setVisible(self.record is not None and is_dismissed)
        self.undo_button.setEnabled(self.position > 0 and self.record is None)

    def show_position(self, position: int, *, animate: bool) -> None:
        if self.record is None:  # a result stands
            super().show_position(position, animate=animate)

    def _note_rival_finish(self, race: Race) -> None:
        game = self.game
        if not self._rival_has_finished and not game.is_solved and game.clock.seconds >= race.seconds:
            self._rival_has_finished = True
            if self.session.hides_par:
                words = _("{name} has finished. Play on, and see who did better.")
            elif race.is_beatable(self.session.scorebook.par):
                words = _("{name} has finished in {cost}. Finish in fewer, and you still win.")
            else:
                words = _("{name} has finished in {cost}. Play on for your stars.")
            self.say(words.format(name=race.name, cost=self.puzzle.cost_text(race.path.cost)), "warm")

    # The finish

    def show_result(self, record: Record) -> None:
        if race := self.session.race:
            self.card.tell_of(race, record.stars)
            self.undo_button.setEnabled(False)

    def _celebrate(self) -> None:
        super()._celebrate()
        self.say(_("Finished!"), "good")

    def deserves_confetti(self) -> bool:
        return self.session.race is not None and self.session.race.result(self.game).is_won

    def _race_again_with(self, rival: Rival) -> None:
        self.rival_loader.rival = rival
        self.session.restart()

    def _rematch(self) -> None:
        self.session.restart()
        self.count_down()
