"""The top of the window: the puzzle's title and aim, and the tabs of the modes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from statewalk.gui.modes.registry import TABS
from statewalk.gui.widgets.basics import Button, column, framed, row, tooltip
from statewalk.gui.widgets.fitted import FittedLabel
from statewalk.support.i18n import _


class Header(QWidget):
    def __init__(
        self,
        show_mode: Callable[[str], None],
        toggle_library: Callable[[], None],
        present: Callable[[], None],
    ) -> None:
        super().__init__()
        self.title, self.aim = FittedLabel(21, bold=True), FittedLabel(14)
        self.tabs = {name: Button(_(title), partial(show_mode, name), "tab") for name, title in TABS.items()}
        for number, tab in enumerate(self.tabs.values(), 1):
            tab.setCheckable(True)
            tab.setToolTip(tooltip(f"Ctrl+{number}"))
        self.library_button = Button(_("Library"), toggle_library, "flat", "library", compact=True)
        self.chrome = [
            self.library_button,
            framed(row(*self.tabs.values(), spacing=0, margin=3), "well"),
            Button(_("Present"), present, "flat", "present", compact=True),
        ]
        line = row(self.chrome[0], column(self.title, self.aim, spacing=0), *self.chrome[1:])
        line.setStretch(1, 1)
        self.setLayout(line)

    def show_words(self, title: str, aim: str) -> None:
        self._show(title, aim, (21, 14, 1), ("text", "muted"))

    def show_lesson(self, place: str, caption: str) -> None:
        """In a lesson the teacher's caption matters more than the title."""
        self._show(place, caption, (14, 18, 2), ("muted", "text"))

    def _show(self, title: str, aim: str, sizes: tuple[int, int, int], tones: tuple[str, str]) -> None:
        self.title.set_size(sizes[0], 1)
        self.aim.set_size(*sizes[1:])
        self.title.tone, self.aim.tone = tones
        for label, text in ((self.title, title), (self.aim, aim)):
            label.setText(text)
            label.setToolTip(tooltip(text))

    def light_tab(self, lit: str) -> None:
        for name, tab in self.tabs.items():
            tab.setChecked(name == lit)
