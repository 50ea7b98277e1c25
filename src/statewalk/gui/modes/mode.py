"""What the window needs from a mode: a stage, a side panel, a caption and a line of steps."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, ClassVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from statewalk.game.game import Game
from statewalk.gui.base.jobs import Runner
from statewalk.gui.families.own_picture import own_picture
from statewalk.gui.families.view import SceneView
from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import Options
from statewalk.search.result import Path
from statewalk.support.i18n import _

if TYPE_CHECKING:
    from statewalk.classroom.lessons import SlideSpec


class Mode(QObject):
    changed = Signal()  # the step, or whether it is playing or ready
    said = Signal()
    mode_wanted = Signal(str)
    room_changed = Signal()

    tab: ClassVar[str]  # the tab that is lit while it shows
    has_steps = False  # the transport bar and the clicker walk through them
    needs_room: ClassVar[bool] = False  # in a small window the library gives way
    outlasts_its_puzzle: ClassVar[bool] = False  # a new puzzle opens in it, and not in its tab's own mode
    has_panel: ClassVar[bool] = True
    presents_panel = False  # a mode that changes this while showing emits `room_changed`
    presented_panel_width = 272  # before the theme's scale
    presented_panel_grows = False  # on a screen that is wider than 4:3

    stage: QWidget
    panel: QWidget
    focus: QWidget  # has the keyboard

    def __init__(self, adapter: SessionAdapter, parent: QObject) -> None:
        super().__init__(parent)
        self.session, self.setup = adapter.session, adapter.session.setup
        self.speaker = adapter.speaker
        self.tools: QWidget | None = None  # shown under the caption
        self.controls: list[QWidget] = []  # hidden while presenting
        self.is_active = self.is_guided = False
        self.caption = ("", "text")
        self.position = self.last = 0
        self.runner = Runner(self)
        self.runner.failed.connect(self.fail)
        self.runner.busy_changed.connect(self.changed)
        self._asked: Hashable = None
        self._metronome = QTimer(self, singleShot=True)
        self._metronome.timeout.connect(self._play_on)
        adapter.setup_changed.connect(self.refresh)

    @property
    def puzzle(self) -> PuzzleModel:
        return self.session.puzzle

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def holds_its_tab(self) -> bool:
        """Whether its tab returns to this mode, and not to the mode that the tab usually opens."""
        return False

    @property
    def shows_learner(self) -> bool:
        """A learner's own solver is on the stage."""
        return False

    def say(self, text: str, tone: str = "text") -> None:
        self.caption = (text, tone)
        self.said.emit()

    def fail(self, reason: str) -> None:
        self.say(reason, "bad")

    def solve_from(self, root: Path) -> None:
        self.setup.set_root(root)
        self.mode_wanted.emit("solution")

    # Coming and going

    def enter(self) -> None:
        self.is_active = True
        self.refresh()

    def leave(self) -> None:
        self.is_active = False
        self.pause()

    def refresh(self) -> None:
        """Start over, if the mode is showing and what it was asked has changed."""
        if self.is_active and (question := self.question()) != self._asked:
            self.forget()
            self._asked = question
            self.begin()
            self.changed.emit()

    def dress(self, *views: SceneView) -> None:
        """Give the pieces the faces that the player chose. A lesson speaks of numbers, so it keeps them."""
        for view in views:
            if view.scene:
                view.scene.faces = (
                    "numbers" if self.session.is_temporary else self.session.settings.tile_faces
                )
                view.scene.own_picture = own_picture()
                view.update()

    def question(self) -> Hashable:
        """All that the mode's contents depend on. The mode starts again when this changes."""
        return self.puzzle

    def begin(self) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """Stop all work, and drop its results."""
        self.pause()
        self.runner.cancel()
        self._asked = None
        self.position = self.last = 0

    def cancel(self) -> None:
        """The user will not wait. Choosing the mode or an algorithm again starts over."""
        self.runner.cancel()
        self._asked = None
        self.say(_("Cancelled. Click the mode’s tab to start again."))

    def set_presenting(self, presenting: bool) -> None:
        for control in self.controls:
            control.setVisible(not presenting)

    def set_guided(self, guided: bool) -> None:
        """A lesson's guide stands beside the stage, so offer nothing that leads away from it."""
        self.is_guided = guided

    def set_aim_hidden(self, is_hidden: bool) -> None:
        """In a lesson, the header shows the caption in place of the puzzle's aim."""

    def next_view(self) -> None:
        """Change to the mode's other picture, if it has one."""

    def next_companion(self) -> None:
        """Change what stands beside a presented diagram."""

    @property
    def is_working(self) -> bool:
        """There is something for `cancel` to stop."""
        return self.runner.is_busy

    @property
    def is_cancelled(self) -> bool:
        return self._asked is None

    # Steps

    @property
    def is_ready(self) -> bool:
        """There is no need to wait before stepping."""
        return not self.runner.is_busy

    @property
    def is_at_start(self) -> bool:
        return self.position == 0

    @property
    def is_at_end(self) -> bool:
        return self.position == self.last

    @property
    def is_playing(self) -> bool:
        return self._metronome.isActive()

    def show_position(self, position: int, *, animate: bool) -> None:
        """Go to a position from 0 to `last`."""

    def step(self, direction: int) -> None:
        if 0 <= self.position + direction <= self.last:
            self.show_position(self.position + direction, animate=True)

    def beat_milliseconds(self) -> float:
        """How long playback dwells on the step just taken, at normal speed."""
        return 900

    def nudge(self, direction: int) -> None:
        """A step by hand, which stops playback."""
        self.pause()
        self.step(direction)

    def seek(self, position: int) -> None:
        self.pause()
        self.show_position(min(self.last, max(0, position)), animate=False)

    def seek_end(self) -> None:
        self.seek(self.last)

    def toggle_playing(self) -> None:
        if self.is_playing:
            self.pause()
        elif self.has_steps and self.last:
            if self.is_at_end:
                self.seek(0)
            self._play_on()

    def pause(self) -> None:
        if self.is_playing:
            self._metronome.stop()
            self.changed.emit()

    def _play_on(self) -> None:
        self.step(1)
        if not self.is_at_end:
            self._metronome.start(round(self.beat_milliseconds() / self.session.speed))
        self.changed.emit()

    # Lessons

    @property
    def answer(self) -> str:
        """The answer to the question that the class is being asked, if there is one."""
        return ""

    @property
    def is_finished(self) -> bool:
        """The user has done all that there is to do here. Steps are the lesson player's to count."""
        return self.is_ready

    def toggle_quiz(self) -> None:
        """Start or stop asking the class, if the mode has something to ask."""

    def seek_opening(self, scene: "SlideSpec") -> None:
        self.seek(scene.at)

    def is_past_opening(self, scene: "SlideSpec") -> bool:
        return self.position > scene.at

    def lead_in(self) -> Path:
        """From the puzzle's start to where this view begins."""
        return self.setup.root

    def searches_shown(self) -> tuple[Options, ...]:
        """The searches that are on a map just now, for an export to start from."""
        return ()

    def view_keys(self) -> dict[str, Any]:
        """What a lesson's scene must record, beyond the algorithm, to show this view again."""
        return {}

    def set_view(self, scene: "SlideSpec") -> None:
        """The reverse of `view_keys`."""
