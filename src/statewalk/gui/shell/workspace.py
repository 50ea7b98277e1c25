"""The window's contents: library, stage, side panel, caption and transport, and which mode fills them."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QWidget

from statewalk.gui.base import theme
from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.gui.modes.mode import Mode
from statewalk.gui.modes.registry import build_mode
from statewalk.gui.shell.banner import Banner
from statewalk.gui.shell.header import Header
from statewalk.gui.shell.lesson_buttons import LessonButtons
from statewalk.gui.shell.library.paths import LibraryPaths
from statewalk.gui.shell.library.view import Library, library_header
from statewalk.gui.widgets.busy_bar import BusyBar, Watched
from statewalk.gui.widgets.controls import Button, column, framed, row
from statewalk.gui.widgets.fitted_label import Caption
from statewalk.gui.widgets.focus import move_focus
from statewalk.puzzles.model import PuzzleModel
from statewalk.support.i18n import _

if TYPE_CHECKING:
    from statewalk.gui.modes.cover.mode import CoverMode
    from statewalk.gui.shell.transport import Transport

_USUAL_WIDTH, _ROOMY_WIDTH = 1000, 1400
_LIBRARY_WIDTH, _PANEL_WIDTH, _GUIDE_WIDTH = 212, 272, 272
_GAP = 10


class Workspace(QWidget):
    mode_changed = Signal()
    position_changed = Signal()
    arranged = Signal()
    new_puzzle_wanted = Signal()
    unsaved_puzzles_wanted = Signal()

    mode: Mode

    def __init__(self, adapter: SessionAdapter, banner: Banner) -> None:
        super().__init__()
        self.adapter, self.session, self.banner = adapter, adapter.session, banner
        self.modes: dict[str, Mode] = {}
        self.mode_name = self._next_mode = ""
        self.is_presenting = False
        self._footer: QWidget | None = None
        self._guide: QWidget | None = None
        self._hides_caption = False
        self.other_work: list[Watched] = [(adapter.par_runner, adapter.stop_par)]
        self._library_choices: dict[bool, bool] = {}  # whether the user wants it shown, by `_is_cramped`

        self.header = Header(self.choose_tab, self.toggle_library, self.toggle_mute)
        self.library = Library(adapter)
        self.library.chosen.connect(self.open_to_play)
        self.new_button = Button(_("New puzzle"), self.new_puzzle_wanted.emit, icon="plus")
        self._unsaved_button = Button("", self.unsaved_puzzles_wanted.emit)
        puzzles = column(
            library_header(self.library), self.library, self._unsaved_button, self.new_button, spacing=4
        )
        self.library_panel = LibraryPaths(adapter, framed(puzzles))
        self.show_unsaved_count(0)
        self.caption = Caption()
        self._has_transport = False
        self.busy = BusyBar(self._work_to_show)
        self._stages, self._panels, self._tools = QStackedLayout(), QStackedLayout(), row()
        self.bar, self.side = framed(self._tools), framed(column(self._panels, margin=10), "card")
        self.lesson_buttons = LessonButtons()
        words = row(self.caption, self.busy)
        words.setStretch(0, 1)
        middle = column(banner, self._stages, words, self.bar, spacing=6)
        middle.setStretch(1, 1)
        self._body = body = row(self.library_panel, middle, self.side, spacing=_GAP)
        body.setStretch(1, 1)
        self._whole = whole = column(self.header, body, self.lesson_buttons)
        whole.setContentsMargins(_GAP, 4, _GAP, _GAP)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.side.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        adapter.game_replaced.connect(banner.withdraw_offers)
        adapter.play_wanted.connect(lambda: self.show_mode("play"))
        adapter.puzzle_changed.connect(self._puzzle_changed)
        adapter.settings_changed.connect(self._switch_sound)
        self._switch_sound()

    @cached_property
    def transport(self) -> "Transport":
        """Built when a mode first has steps, which Play never has."""
        from statewalk.gui.shell.transport import Transport

        transport, self._has_transport = Transport(self.session), True
        self._tools.insertWidget(0, transport)
        transport.follow(self.mode)
        return transport

    def mode_called(self, name: str) -> Mode:
        if name not in self.modes:
            self.modes[name] = mode = build_mode(name, self.adapter, self)
            mode.stage.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._stages.addWidget(mode.stage)
            self._panels.addWidget(mode.panel)
            if mode.tools:
                self._tools.addWidget(mode.tools)
                mode.tools.hide()
            mode.mode_wanted.connect(self.show_mode)
            mode.room_changed.connect(lambda: self.arrange() if mode.is_active else None)
            mode.said.connect(lambda: self._show_caption() if mode.is_active else None)
            mode.changed.connect(lambda: self._show_position() if mode.is_active else None)
            mode.set_presenting(self.is_presenting)
            mode.set_guided(self._guide is not None)
        return self.modes[name]

    def set_footer(self, footer: QWidget | None) -> None:
        """A bar across the bottom. It is hidden while presenting."""
        if self._footer and self._footer is not footer:
            self._footer.hide()
        self._footer = footer
        if footer:
            self._whole.addWidget(footer)
        self.arrange()

    def set_guide(self, guide: QWidget | None, *, hides_caption: bool = False) -> None:
        """A column beside the stage. It takes the place of the tabs, the transport and the side panel."""
        self._hides_caption = hides_caption
        if guide is self._guide:
            return
        if self._guide:
            self._guide.hide()
        self._guide = guide
        if guide:
            self._body.insertWidget(1, guide)
            guide.show()
        for mode in self.modes.values():
            mode.set_guided(guide is not None)

    def add_bar(self, bar: QWidget) -> None:
        """Across the window, above the stage and the panels. Its owner shows and hides it."""
        self._whole.insertWidget(1, bar)

    def show_unsaved_count(self, count: int) -> None:
        self._unsaved_button.relabel(_("Unsaved puzzles ({count})").format(count=count))
        self._unsaved_button.setVisible(count > 0)

    def _work_to_show(self) -> list[Watched]:
        return [(self.mode.runner, self.mode.cancel), *([] if self.is_presenting else self.other_work)]

    def _show_position(self) -> None:
        if self.mode.has_steps or self._has_transport:
            self.transport.follow(self.mode)
            self.header.counter.setText(self.transport.counter.text())
        self.position_changed.emit()

    def choose_tab(self, name: str) -> None:
        """As `show_mode`, but an answer that would cost stars stays covered until its tab is chosen again."""
        if self._guide:  # the tabs are hidden, so there would be no way back
            return
        is_teaching = self.is_presenting or self._footer is not None or self.header.shows_lesson
        gives_answer = name in ("solution", "map") and name not in (self.mode_name, self._covered)
        if gives_answer and not is_teaching and self.session.answer_would_cost_stars():
            cast("CoverMode", self.mode_called("cover")).covered = name
            self.show_mode("cover")
            self.header.select_tab(name)
        else:
            self.show_mode(name)

    @property
    def _covered(self) -> str | None:
        return cast("CoverMode", self.mode).covered if self.mode_name == "cover" else None

    def show_mode(self, name: str) -> None:
        name = "race" if name == "play" and self.session.is_racing else name
        name = next(
            (own for own, mode in self.modes.items() if mode.tab == name and mode.holds_its_tab), name
        )
        mode = self.mode_called(name)
        if self.mode_name and mode is not self.mode:
            self.mode.leave()
        self.mode, self.mode_name = mode, name
        self._stages.setCurrentWidget(mode.stage)
        self._panels.setCurrentWidget(mode.panel)
        self.header.select_tab(mode.tab)
        self.arrange()
        try:
            mode.enter()
        finally:  # a user's Python puzzle can fail here
            self._show_caption()
            self._show_position()
            mode.focus.setFocus()
            self.mode_changed.emit()

    def _puzzle_changed(self) -> None:
        self.header.show_words(self.session.puzzle.title, self.session.puzzle.aim())
        if self.mode_name:
            self.mode.leave()
        for mode in self.modes.values():
            mode.forget()
        stays = self.mode_name and self.mode.outlasts_its_puzzle
        same = self.mode_name if stays else self.mode.tab if self.mode_name else "play"
        self.show_mode(self._next_mode or same)

    def open_in(self, name: str, open_puzzle: Callable[[], object]) -> None:
        """Change puzzle and mode at once, so that the old mode does not start on the new puzzle."""
        self._next_mode = name
        try:
            open_puzzle()
        finally:
            self._next_mode = ""

    def open_to_play(self, puzzle: PuzzleModel) -> None:
        if puzzle is self.session.puzzle and self.session.keeps_records:
            self.mode.focus.setFocus()
        else:
            self.open_in("play", lambda: self.session.open(puzzle))  # another mode might give its answer away

    def _show_caption(self) -> None:
        self.caption.say(*(("", "text") if self._hides_caption else self.mode.caption))

    # Layout

    def _is_cramped(self) -> bool:
        return self.width() < (_ROOMY_WIDTH if self.mode.needs_room or self._guide else _USUAL_WIDTH)

    def make_room_for_lesson(self) -> None:
        self._library_choices.pop(True, None)
        self.arrange()

    def toggle_library(self) -> None:
        self._library_choices[self._is_cramped()] = self.library_panel.isHidden()
        self.arrange()

    def toggle_mute(self) -> None:
        self.session.change_settings(muted=not self.session.settings.muted)

    def _switch_sound(self) -> None:
        self.header.show_muted(self.session.settings.muted)
        self.adapter.speaker.set_on(not (self.session.settings.muted or self.is_presenting))

    def set_presenting(self, presenting: bool) -> None:
        self.is_presenting = presenting
        self._switch_sound()
        for widget in self.header.controls:
            widget.setVisible(not presenting)
        for words in (self.header.aim, self.caption):
            words.may_grow = presenting
            words.updateGeometry()
        for mode in self.modes.values():
            mode.set_presenting(presenting)
        if presenting and self._covered:
            self.show_mode(self._covered)
        self.arrange()

    def arrange(self) -> None:
        mode, is_cramped = self.mode, self._is_cramped()
        extra = 0 if self.is_presenting else max(0, min(60, (self.width() - 1100) // 10))
        self.library_panel.setFixedWidth(_LIBRARY_WIDTH + extra // 2)
        wants_library = self._library_choices.get(is_cramped, not (is_cramped or self.header.shows_lesson))
        self.library_panel.setVisible(wants_library and not self.is_presenting)
        most = self.width() // 3 - 3 * _GAP - 2  # the stage keeps two thirds of a projector
        beyond_4_by_3 = max(0, self.width() - self.height() * 4 // 3) * mode.presented_panel_grows
        presented = min(most, theme.px(mode.presented_panel_width) + beyond_4_by_3 // 2)
        self.side.setFixedWidth(presented if self.is_presenting else _PANEL_WIDTH + extra)
        self.side.setVisible(mode.presents_panel if self.is_presenting else mode.has_panel)
        if self._guide:
            self._guide.setFixedWidth(min(self.width() // 3, theme.px(_GUIDE_WIDTH) + extra))
            self.side.setFixedWidth(min(self.width() * 3 // 8, theme.px(mode.presented_panel_width) + extra))
            self.side.setVisible(self.mode_name == "search" and mode.presents_panel)
        self.header.tab_row.setVisible(not (self.is_presenting or self._guide))
        self.lesson_buttons.present.setVisible(not self._guide)
        # On a projector only one line is large: the slide's caption in a lesson, and otherwise the mode's.
        in_lesson = self.is_presenting and self.header.shows_lesson
        self.header.set_large(in_lesson)
        mode.set_aim_hidden(self.header.shows_lesson)
        self.caption.set_size(*((17, 2) if in_lesson else (21, 2.1) if self.is_presenting else (18, 2.5)))
        if self._footer:
            self._footer.setVisible(not self.is_presenting)
        self.bar.setVisible(not (self.is_presenting or (self._guide and mode.has_steps)))
        self.lesson_buttons.setVisible(self.header.shows_lesson and not (self.is_presenting or self._footer))
        self.header.counter.setVisible(self.is_presenting and mode.has_steps)
        if mode.has_steps or self._has_transport:
            self.transport.setVisible(mode.has_steps)
        for other in self.modes.values():
            if other.tools:
                other.tools.setVisible(other is mode)
        self.arranged.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.mode_name:
            self.arrange()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes in reading order, although the modes are built in the order that they are first shown."""
        parts = (
            self.header,
            self.banner,
            *filter(None, [self._guide]),
            self.mode.stage,
            self.busy,
            self.bar,
            self.side,
            self.lesson_buttons,
            self.library_panel,
        )
        return move_focus([*parts, *filter(None, [self._footer])], self.focusWidget(), forward)
