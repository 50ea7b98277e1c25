"""Beside the race: the ladder and the rivals before the start, and the rival's thinking after it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from statewalk.game.game import Game
from statewalk.game.race import Race
from statewalk.gui.modes.play.stars import HelpBadge
from statewalk.gui.modes.race.medals import LadderBox
from statewalk.gui.modes.race.rival_list import RivalList
from statewalk.gui.widgets.bullets import Bullets
from statewalk.gui.widgets.controls import Button, Fold, column, framed, label, scrolling
from statewalk.support.i18n import _


class RacePanel(QWidget):
    def __init__(
        self,
        start: Callable[[], None],
        climb: Callable[[], None],
        show_result: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__()
        self.ladder, self.rivals, self.rules = LadderBox(climb), RivalList(), Bullets()
        self.name, self.thinking, self.practice_note = label(role="title"), label(role="muted"), label()
        self.dots_note = label(
            _("Each dot is a position that it has found. Orange ones are waiting their turn."), "small"
        )
        self.thinking_slot = column()
        self.start_button = Button(_("Start the race"), start, "primary", "flag")
        self.leave_button = Button(_("Leave the race"), leave)
        self.result_button = Button(_("Show the result"), show_result)
        self.help_badge = HelpBadge()
        self._rival = framed(column(self.name, self.thinking, self.thinking_slot, self.dots_note, spacing=4))
        self._choices = framed(column(self.ladder, self.rivals))
        self._before_start = framed(column(self.practice_note, self.start_button))
        rules = Fold(_("Rules"), self.rules, is_open=True)  # a puzzle from the ladder is new to the player
        self._list = scrolling(column(self._choices, self._rival, rules, None))
        foot = (self.help_badge, self._before_start, self.result_button, self.leave_button)
        self.setLayout(column(self._list, *foot, spacing=6))
        self._rival.hide()

    def show_race(self, race: Race | None, game: Game) -> None:
        """`race` is None until the start."""
        if (race is None) != self._rival.isHidden():
            self._list.verticalScrollBar().setValue(0)
        self._choices.setVisible(race is None)
        self._before_start.setVisible(race is None)
        self._rival.setVisible(race is not None)
        if race is None:
            self.help_badge.hide()  # the practice note says it
        else:
            self.help_badge.show_game(game)
            self.name.setText(race.name)
            self.thinking.setText(race.entry.thinking)
            self.dots_note.setVisible(race.entry.recorded is not None)
