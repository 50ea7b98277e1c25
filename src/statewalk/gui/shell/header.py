"""The top of the window: the puzzle's title and aim, and the tabs of the modes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from statewalk.gui.modes.registry import TABS
from statewalk.gui.widgets.controls import Button, column, framed, label, row, tooltip
from statewalk.gui.widgets.fitted_label import FittedLabel
from statewalk.support.i18n import _


class Header(QWidget):
    def __init__(
        self,
        show_mode: Callable[[str], None],
        toggle_library: Callable[[], None],
        toggle_mute: Callable[[], None],
    ) -> None:
        super().__init__()
        self.title, self.aim = FittedLabel(21, bold=True), FittedLabel(14)
        self.tabs = {name: Button(_(title), partial(show_mode, name), "tab") for name, title in TABS.items()}
        for number, tab in enumerate(self.tabs.values(), 1):
            tab.setCheckable(True)
            tab.setToolTip(tooltip(f"Ctrl+{number}"))
        self.shows_lesson = False
        self.counter = label(role="counter", wrap=False)  # stands in for the transport bar while presenting
        self.counter.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.counter.hide()
        self.library_button = Button(_("Library"), toggle_library, "flat", "library", compact=True)
        self.mute_button = Button("", toggle_mute, "flat", compact=True)
        self.tab_row = framed(row(*self.tabs.values(), spacing=0, margin=3), "well")
        self.tab_row.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.controls = [self.library_button, self.tab_row, self.mute_button]
        line = row(
            self.controls[0], column(self.title, self.aim, spacing=0), *self.controls[1:], self.counter
        )
        line.setStretch(1, 1)
        self.setLayout(line)

    def show_words(self, title: str, aim: str, *, of_lesson: bool = False) -> None:
        """In a lesson the second line is the teacher's caption, and matters more than the first."""
        self.shows_lesson = of_lesson
        self.title.tone, self.aim.tone = ("muted", "text") if of_lesson else ("text", "muted")
        self.set_large(False)
        for line, text in ((self.title, title), (self.aim, aim)):
            line.setText(text)
            line.setToolTip(tooltip(text))

    def set_large(self, is_large: bool) -> None:
        self.title.set_size(14 if self.shows_lesson else 21, 1)
        self.aim.set_size(*((24, 2) if is_large else (16, 2) if self.shows_lesson else (14, 1)))

    def show_muted(self, is_muted: bool) -> None:
        self.mute_button.relabel(*((_("Turn sound on"), "muted") if is_muted else (_("Mute"), "sound")))

    def select_tab(self, selected: str) -> None:
        for name, tab in self.tabs.items():
            tab.setChecked(name == selected)
