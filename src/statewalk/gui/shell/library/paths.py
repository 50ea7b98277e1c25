"""The library's two paths, Puzzles and Learn, and the tabs that choose between them."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.gui.widgets.controls import Button, column, framed, row
from statewalk.support.i18n import pgettext

if TYPE_CHECKING:
    from statewalk.gui.shell.library.course_page import CoursePage


class LibraryPaths(QWidget):
    chapter_chosen = Signal(object)
    check_wanted = Signal()  # of the learner's own solver

    def __init__(self, adapter: SessionAdapter, puzzles: QWidget) -> None:
        super().__init__()
        self._session, self._puzzles = adapter.session, puzzles
        self.course: CoursePage | None = None  # built when it is first shown
        titles = {"puzzles": pgettext("library path", "Puzzles"), "learn": pgettext("library path", "Learn")}
        self.tabs = {name: Button(titles[name], partial(self.choose_path, name), "tab") for name in titles}
        for tab in self.tabs.values():
            tab.setCheckable(True)
        self._parts = column(
            framed(row(*self.tabs.values(), spacing=0, margin=3), "well"), puzzles, spacing=4
        )
        self.setLayout(self._parts)
        self._show_path(self._session.settings.library_path)
        adapter.records_changed.connect(self.show_progress)

    def choose_path(self, name: str) -> None:
        self._session.remember(library_path=name)
        self._show_path(name)

    def _show_path(self, name: str) -> None:
        if name == "learn" and self.course is None:
            from statewalk.gui.shell.library.course_page import CoursePage

            self.course = CoursePage()
            self.course.chosen.connect(self.chapter_chosen)
            self.course.check_wanted.connect(self.check_wanted)
            self._parts.addWidget(self.course)
        for own, tab in self.tabs.items():
            tab.setChecked(own == name)
        self._puzzles.setVisible(name == "puzzles")
        if self.course:
            self.course.setVisible(name == "learn")
        self.show_progress()

    def show_progress(self) -> None:
        if self.course:
            self.course.show_progress(self._session.storage.progress())
