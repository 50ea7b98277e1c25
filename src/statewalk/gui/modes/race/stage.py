"""The scoreboard over your board; and the rival's board, which only a presenter may show."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QWidget

from statewalk.game.clock import clock_text
from statewalk.game.race import Race, rule
from statewalk.game.rivals.rival import RivalSolution
from statewalk.game.session import Session
from statewalk.gui.families.path_view import PathView
from statewalk.gui.modes.race.countdown import Countdown
from statewalk.gui.modes.race.faces import OPPOSITE, YOUR_FACE, Expression
from statewalk.gui.modes.race.scoreboard import Scoreboard
from statewalk.gui.modes.race.thinking import ThinkingView
from statewalk.gui.widgets.controls import Button, column, row
from statewalk.puzzles.model import moves_text
from statewalk.support.i18n import _

_UNHURRIED_SECONDS = 1.8  # a rival who moves more often than this is animated faster


class RaceStage(QWidget):
    def __init__(self, session: Session, board: PathView, toggle_rival_board: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._board, self._moves_shown = session, board, 0
        self.show_board_button = Button(_("Show its board (V)"), toggle_rival_board)
        self.scoreboard, self.countdown = Scoreboard(self.show_board_button), Countdown()
        self.thinking = ThinkingView()
        self.rival_board = PathView(_("The rival’s puzzle"))
        self.rival_board.hide()
        yours = QGridLayout()
        for layer in (board, self.countdown):
            yours.addWidget(layer, 0, 0)
        self.boards = row(yours, self.rival_board)
        for place in range(2):
            self.boards.setStretch(place, 2)
        layout = column(self.scoreboard, self.boards)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def is_rival_hidden(self) -> bool:
        return self.rival_board.isHidden()

    def set_rival_hidden(self, is_rival_hidden: bool) -> None:
        if not is_rival_hidden:
            self.rival_board.set_puzzle(self._session.puzzle, self._session.game.origin_state)
            assert self.rival_board.scene
            self.rival_board.scene.faces = self._session.settings.tile_faces
            self._moves_shown = 0
        self.rival_board.setVisible(not is_rival_hidden)
        self.show_board_button.relabel(
            _("Show its board (V)") if is_rival_hidden else _("Hide its board (V)")
        )

    def show_start(self, entry: RivalSolution | None) -> None:
        self._show_scores(Race(entry) if entry else None, "waiting", _("Ready") if entry else "")
        self.thinking.forget()
        self.thinking.hide()
        if self._moves_shown:
            self.set_rival_hidden(self.is_rival_hidden)
            self._moves_shown = 0

    def show_race(self, race: Race) -> None:
        game = self._session.game
        seconds, cost_text = game.clock.seconds, game.puzzle.cost_text
        if game.is_solved:  # there is no need to wait for the rival
            seconds = max(seconds, race.seconds)
        made, is_thinking = race.moves_made(seconds), seconds < race.entry.thinking_seconds
        is_home, is_hidden = made == race.path.length, self._session.hides_score_of(race)
        expression: Expression
        if game.is_solved:
            expression = "lost" if race.result(game).is_won else "won"
        elif is_hidden or race.can_be_won(game, self._session.shown_par):
            expression = "thinking" if is_thinking else "waiting"
        else:
            expression = "ahead"
        if is_hidden:
            score = _("Finished!") if is_home else _("On the way…")
        else:  # a running cost would tell which roads the rival took, so only its moves are counted at first
            score = cost_text(race.path.cost) if is_home else moves_text(made)
        self._show_scores(race, expression, _("Thinking…") if is_thinking else score)
        if self._board.scene:
            self.thinking.show_rival(race.entry, self._board.scene, seconds, made, expression)
        self.thinking.show()
        if not self.is_rival_hidden and made != self._moves_shown:
            self._moves_shown = made
            speed = self._session.motion * max(1, _UNHURRIED_SECONDS / max(race.pace, 0.01))
            self.rival_board.show_step(race.path, made, max(0, made - 1), speed)
            if not game.is_solved:
                self._session.solution_was_seen()

    def _show_scores(self, race: Race | None, expression: Expression, their_score: str) -> None:
        session, board = self._session, self.scoreboard
        game, unit = session.game, session.puzzle.cost_unit
        tone = "bad" if expression == "ahead" else "text"
        board.clock.setText(clock_text(game.clock.seconds, tenths=True))
        board.yours.show_racer(
            _("You"), YOUR_FACE, OPPOSITE.get(expression, "waiting"), unit.text(game.cost), tone
        )
        board.theirs.show_racer(
            race.name if race else "", race.rival.face if race else "", expression, their_score
        )
        # Any score to beat says something about par, which the player may have chosen not to see.
        is_due = race and (not session.hides_par or game.clock.seconds >= race.seconds)
        if race and is_due and not session.hides_score_of(race):
            board.target.setText(race.target(session.shown_par, unit))
            board.rule.setText(rule(unit))
        else:
            board.target.setText(rule(unit))
            board.rule.setText("")
