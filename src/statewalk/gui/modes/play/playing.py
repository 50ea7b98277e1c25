"""What Play and Race share: the player's own scene, with its moves, undo, pause and finish."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QGridLayout, QLayout

from statewalk.game.game import Game
from statewalk.game.records import Record
from statewalk.gui.families.path_view import PathView
from statewalk.gui.families.scene import Frame
from statewalk.gui.families.soundtrack import Soundtrack
from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.gui.modes.mode import Mode
from statewalk.gui.modes.play.finish import Confetti, PauseScreen, ResultCard
from statewalk.gui.widgets.controls import Button, framed, row
from statewalk.search.result import Path
from statewalk.support.errors import IllegalMove
from statewalk.support.i18n import _

_TICK_MILLISECONDS = 100


class PlayingMode(Mode):
    tab = "play"

    def __init__(self, adapter: SessionAdapter, parent: QObject) -> None:
        super().__init__(adapter, parent)
        self.focus = self.board = PathView(_("Your puzzle"), interactive=True)
        Soundtrack(self.board, self.speaker)
        self.board.proposed.connect(self._board_proposed)
        self.board.remarked.connect(self.say)
        self.board.animation_finished.connect(self._advance_finish)
        self.undo_button = Button(_("Undo"), lambda: self.step(-1), icon="undo")
        self.redo_button = Button(_("Redo"), lambda: self.step(1), icon="redo")
        self.restart_button = Button(_("Restart"), self.session.restart, icon="restart")
        self.pause_button = Button(_("Pause"), self.toggle_playing, icon="pause", compact=True)
        self.pause_screen = PauseScreen(Button(_("Resume"), self.toggle_playing, "primary", "play"))
        self.confetti = Confetti()
        self.record: Record | None = None  # of the game on the stage, if it is finished
        self._shown: tuple[Game, int] | None = None
        self._animates = self._is_celebration_due = self._is_card_due = False
        self._hold_records = adapter.hold_records
        self._ticker = QTimer(self, interval=_TICK_MILLISECONDS)
        self._ticker.timeout.connect(self.tick)
        adapter.game_changed.connect(self._game_changed)
        adapter.game_finished.connect(self._finished)
        adapter.settings_changed.connect(self._apply_settings)

    def build_stage(self, scenes: QLayout, card: ResultCard, *more_tools: Button) -> None:
        tools = (self.undo_button, self.redo_button, self.restart_button, *more_tools, self.pause_button)
        self.tool_row = framed(row(None, *tools, None))
        self.tools = framed(row(self.tool_row))  # the window shows and hides this one
        self.card = card
        card.visibility_changed.connect(lambda: self.tool_row.setVisible(card.isHidden()))
        card.stars.popped.connect(lambda: self.speaker.play("star") if card.isVisible() else None)
        layers = QGridLayout()
        layers.setContentsMargins(0, 0, 0, 0)
        layers.setRowStretch(0, 1)
        layers.addWidget(framed(scenes), 0, 0)
        for cover in (self.confetti, self.pause_screen):
            layers.addWidget(cover, 0, 0)
        layers.addWidget(card, 1, 0)
        self.stage = framed(layers)
        for layer in (self.confetti, self.pause_screen):
            layer.raise_()

    def enter(self) -> None:
        super().enter()
        self.session.timekeeper.hold("elsewhere", False)
        self._ticker.start()
        self._game_changed()

    def leave(self) -> None:
        super().leave()
        self.session.timekeeper.hold("elsewhere", True)
        self._ticker.stop()
        self.board.finish()
        self._hold_records(False)

    def begin(self) -> None:
        self._shown = None
        self.board.set_puzzle(self.puzzle, self.game.state)
        self._apply_settings()

    def _apply_settings(self) -> None:
        if self.board.scene:
            self.board.scene.arrows_move_blank = self.session.settings.arrows_move_blank
            self.board.scene.holds_still = self.session.settings.reduced_motion
        self.dress(self.board)

    def lead_in(self) -> Path:
        return self.game.so_far()

    # Moves

    def _board_proposed(self, moves: tuple[str, ...]) -> None:
        if self.is_active:  # another puzzle may have opened between a press and its release
            self.propose(moves)

    def propose(self, moves: tuple[str, ...]) -> None:
        game = self.game
        if self.session.is_paused or game.is_solved:
            self.board.show_state(game.state, game.cost)
        else:
            try:
                self._animates = True
                self.session.play(moves)
            except IllegalMove as refusal:
                attempt = Frame(game.state, game.state, moves[0], refused=True, elapsed=game.cost)
                self.board.animate([attempt], Frame.still(game.state, game.cost), self.session.motion)
                self.say(str(refusal), "bad")
            finally:
                self._animates = False

    def show_position(self, position: int, *, animate: bool) -> None:
        if position != self.position and not self.session.is_paused:
            self.board.finish()
            self._animates = animate
            self.session.go_to(position)
            self._animates = False

    def step(self, direction: int) -> None:
        if direction < 0 and self.session.before_restart:
            self.session.return_to(self.session.before_restart)
        else:
            super().step(direction)

    def toggle_playing(self) -> None:
        if self.session.is_paused or self.game.clock.is_running:
            self.session.toggle_pause()
            is_paused = self.session.is_paused
            self.say(_("Paused. Press Space to go on.") if is_paused else _("The clock is running again."))
            self.tick()

    def _game_changed(self) -> None:
        if not self.is_active:
            return
        game = self.game
        line = game.line.after(game.origin)
        came_from = self._shown[1] if self._shown and self._shown[0] is game else None
        self.position, self.last, self._shown = game.length, line.length, (game, game.length)
        if came_from != game.length:
            self.record, self._is_celebration_due, self._is_card_due = None, False, False
            self._hold_records(False)
            self.card.hide()
            self.confetti.hide()
            self.board.show_step(
                line, game.length, came_from if self._animates else None, self.session.motion
            )
            self.say(*self._caption(line, came_from))
        elif self.board.frame.after != game.state:
            self.board.show_step(line, game.length)
        self.board.interactive = not game.is_solved
        self.undo_button.setEnabled(not self.is_at_start or self.session.before_restart is not None)
        self.redo_button.setEnabled(not self.is_at_end)
        self.show_game(line)
        self.tick()
        self.changed.emit()

    def _caption(self, line: Path, came_from: int | None) -> tuple[str, str]:
        game, puzzle, here = self.game, self.puzzle, self.position
        if came_from == here + 1:
            return _("Undone: {move}").format(move=puzzle.report(game.state, line.moves[here])), "text"
        if came_from is not None and here:
            return puzzle.report(line.states[here - 1], line.moves[here - 1]), "text"
        return self.opening_words()

    def opening_words(self) -> tuple[str, str]:
        game = self.game
        if game.is_solved and game.length:
            return _("This is the goal."), "good"
        if game.is_solved:
            return _("This start is already the goal: there is nothing to do."), "good"
        if game.length:
            words = _("Your game stands at move {count:,}. Play on, or restart.")
            return words.format(count=game.length), "text"
        return self.board.scene.instructions() if self.board.scene else "", "text"

    def show_game(self, line: Path) -> None:
        """Bring the side panel up to date. `line` is the player's moves, undone ones included."""

    def tick(self) -> None:
        self._advance_finish()
        self.pause_screen.setVisible(self.session.is_paused)
        self.pause_button.setEnabled(self.session.is_paused or self.game.clock.is_running)

    # The finish

    def _finished(self) -> None:
        if self.is_active:
            self._is_celebration_due |= self.record is None
            self._hold_records(self._is_celebration_due or self._is_card_due)
            self.record = self.session.scorebook.latest
            self.show_result(self.record)

    def show_result(self, record: Record) -> None:
        """Fill in the card, which appears once the scene has celebrated."""

    def deserves_confetti(self) -> bool:
        return True

    def _advance_finish(self) -> None:
        """After a win, wait for the last move's animation, then celebrate, and then show the result card."""
        if self._is_celebration_due and not self.board.is_animating:
            self._is_celebration_due, self._is_card_due = False, True
            self._celebrate()
        if self._is_card_due and not self.board.is_animating:
            self._is_card_due = False
            self.card.show()
            self.card.stars.pop(self.session.motion)
            self._hold_records(False)

    def _celebrate(self) -> None:
        self.speaker.play("win" if self.deserves_confetti() else "lose")
        if self.deserves_confetti() and not self.session.settings.reduced_motion:
            self.board.celebrate(self.session.motion)
            self.confetti.throw()
