"""Stands in for Solution or Map until a second click, where seeing the answer would cost stars."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.gui.modes.mode import Mode
from statewalk.gui.modes.play.stars import StarRow
from statewalk.gui.widgets.controls import Button, column, framed, label, row
from statewalk.support.i18n import _


class CoverMode(Mode):
    tab = "play"  # so that the next launch, or the next puzzle, does not open on the answer
    has_panel = False

    def __init__(self, adapter: SessionAdapter, parent: QObject) -> None:
        super().__init__(adapter, parent)
        self.covered = "solution"  # the name of the mode under the cover
        self.title, self.price, stars = label(role="title"), label(), StarRow(22)
        stars.show_earned(1)
        for words in (self.title, self.price):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.back_button = Button(_("Keep playing"), lambda: self.mode_wanted.emit("play"), "primary", "back")
        self.show_button = Button(
            _("Show the answer"), lambda: self.mode_wanted.emit(self.covered), icon="solve"
        )
        buttons = row(None, self.back_button, self.show_button, None)
        self.stage = framed(
            column(None, stars, self.title, self.price, buttons, None, spacing=16, margin=24), "card"
        )
        self.focus, self.panel = self.back_button, QWidget()

    def enter(self) -> None:
        self.forget()
        super().enter()

    def begin(self) -> None:
        is_map = self.covered == "map"
        self.title.setText(
            _("The map gives the answer away") if is_map else _("Do you want to see the answer?")
        )
        price = [_("If you look, this game can earn only one star.")]
        self.price.setText(
            "\n".join([*price, _("This race will be only practice.")] if self.session.is_racing else price)
        )
        self.say("")
