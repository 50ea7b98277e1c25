"""Plays a lesson with two keys, forward and back: through each slide's steps, and on to the next slide."""

from collections import deque
from collections.abc import Callable
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from statewalk.classroom.volunteers import VolunteerGames
from statewalk.game.events import Notice
from statewalk.game.game import Game
from statewalk.gui.modes.text.mode import TextMode
from statewalk.gui.shell.workspace import Workspace
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.result import Path
from statewalk.support.i18n import _, pgettext

if TYPE_CHECKING:
    from statewalk.classroom.lessons import Lesson, Slide
    from statewalk.gui.shell.lesson_guide import LessonGuide

_RETRY_MILLISECONDS = 20
_MOST_WAITING = 4
_LONG_SECONDS = 1.5  # a click that has waited this long is waiting for a long search


class LessonPlayer(QObject):
    changed = Signal()
    slide_changed = Signal()  # another slide is shown, or the lesson has closed
    answer_changed = Signal()
    slide_done = Signal()  # a guided slide's task is done, and its question answered

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._session = workspace, workspace.session
        self.lesson: Lesson | None = None
        self.index = 0
        self._sequel: tuple[str, Callable[[], None]] | None = None  # what Next says and does at the end
        self._guided: Slide | None = None  # the slide that the guide shows
        self._clicks = 0  # how many clicks have stepped forward in this slide
        self._volunteers = VolunteerGames()
        self._puzzle: PuzzleModel | None = None  # the slide's; if the session opens another, the lesson ends
        self._opening_game: tuple[Game, Path] | None = None  # and its moves when the slide opened
        self._waiting: deque[Callable[[], None]] = deque()  # clicks that came while the solver was busy
        self._shown_at = 0.0
        self._clicked_at: float | None = None  # the first of the clicks that are still waiting
        self._offers_to_cancel = self._gave_up = False
        self._timer = QTimer(self, singleShot=True, interval=_RETRY_MILLISECONDS)
        self._timer.timeout.connect(self._run_waiting_clicks)
        workspace.adapter.puzzle_changed.connect(self._puzzle_changed)
        workspace.position_changed.connect(self.answer_changed)
        workspace.lesson_buttons.step_wanted.connect(self.step)
        workspace.lesson_buttons.close_wanted.connect(self.close)
        workspace.position_changed.connect(self._enable_buttons)
        workspace.adapter.game_changed.connect(self._enable_buttons)
        self.changed.connect(self._enable_buttons)

    @cached_property
    def guide(self) -> "LessonGuide":
        from statewalk.gui.shell.lesson_guide import LessonGuide

        guide = LessonGuide(self._workspace.adapter.speaker)
        guide.completed.connect(self.slide_done)
        guide.completed.connect(self._enable_buttons)
        return guide

    @property
    def slide(self) -> "Slide":
        assert self.lesson
        return self.lesson.slides[self.index]

    @property
    def answer(self) -> str:
        """The answer to the current quiz question, for the teacher's console; empty if there is none."""
        return self._workspace.mode.answer

    @property
    def is_waiting(self) -> bool:
        """Whether a click is waiting for the solver."""
        return bool(self._waiting)

    @property
    def is_at_start(self) -> bool:
        return self.index == 0 and not (
            self._has_steps and self._workspace.mode.is_past_opening(self.slide.spec)
        )

    @property
    def is_at_end(self) -> bool:
        assert self.lesson
        is_last = self.index + 1 == len(self.lesson.slides)
        return is_last and not self._has_clicks_left

    def _enable_buttons(self) -> None:
        if not self.lesson or self.index >= len(self.lesson.slides):
            return
        buttons, is_guided = self._workspace.lesson_buttons, self.is_guided
        if is_guided and self._is_task_done:
            self.guide.finish_task()
        buttons.back.setEnabled(not self.is_at_start)
        buttons.next.setEnabled(not self.is_at_end or self._sequel is not None)
        if is_guided and self._has_clicks_left:
            buttons.name_next(pgettext("lesson button", "One step"))
        elif self._waits_for_answer:
            buttons.name_next()
            buttons.next.setEnabled(False)
        elif is_guided and not self.guide.is_complete:
            buttons.name_next(pgettext("lesson button", "Skip this"), is_primary=False)
        else:
            buttons.name_next(self._sequel[0] if self._sequel and self.is_at_end else "")

    @property
    def is_guided(self) -> bool:
        return self.lesson is not None and self._guided is self.slide

    @property
    def _waits_for_answer(self) -> bool:
        """After a slide's steps, one click too many would otherwise skip its question."""
        is_stepped = self.is_guided and self._has_steps and bool(self.slide.spec.task)
        return is_stepped and not (self.guide.is_complete or self._workspace.is_presenting)

    @property
    def _is_task_done(self) -> bool:
        workspace, spec = self._workspace, self.slide.spec
        is_finished = workspace.mode.is_finished and not (self._has_clicks_left or self._waiting)
        return not spec.task or (workspace.mode_name == spec.mode and is_finished)

    def start(
        self, lesson: "Lesson", index: int = 0, sequel: tuple[str, Callable[[], None]] | None = None
    ) -> None:
        self._sequel = sequel
        self.lesson, self._volunteers, self._opening_game = lesson, VolunteerGames(), None
        self.drop_waiting_clicks()
        self._show(index)

    def revise(self, lesson: "Lesson", index: int) -> None:
        """The current slide has new text or a new index. Update it without resetting the stage."""
        self.lesson, self.index = lesson, index
        self._show_text()
        self.changed.emit()

    def close(self) -> None:
        self.lesson = self._puzzle = self._opening_game = self._guided = None
        self._workspace.set_guide(None)
        self._volunteers = VolunteerGames()
        self.drop_waiting_clicks()
        self._session.hide_par_for_lesson(False)
        self._workspace.header.show_words(self._session.puzzle.title, self._session.puzzle.aim())
        if isinstance(self._workspace.mode, TextMode):
            self._workspace.show_mode("play")
        self._workspace.arrange()
        self.changed.emit()
        self.slide_changed.emit()

    def step(self, direction: int) -> None:
        """One of a clicker's two buttons, in a lesson or out of one."""
        mode = self._workspace.mode
        if self._cancels(direction):
            self._cancel()
        elif self.lesson is None:
            mode.nudge(direction)
        else:
            if len(self._waiting) < _MOST_WAITING:
                self._waiting.append(self._forward if direction > 0 else self._back)
            self._clicked_at = self._clicked_at or monotonic()
            self._run_waiting_clicks()

    def skip(self, direction: int) -> None:
        """Go to the start of the next slide, or of the one before."""
        if self.lesson and 0 <= self.index + direction < len(self.lesson.slides):
            self.drop_waiting_clicks()
            self._show(self.index + direction)

    # Waiting for the solver

    def drop_waiting_clicks(self) -> None:
        self._waiting.clear()
        self._clicked_at, self._offers_to_cancel = None, False

    def _run_waiting_clicks(self) -> None:
        while self._waiting and self._workspace.mode.is_ready:
            self._clicked_at, self._offers_to_cancel = self._clicked_at and monotonic(), False
            self._waiting.popleft()()
        if not self._waiting:
            self.drop_waiting_clicks()
            self._enable_buttons()
            return
        self._timer.start()
        if self._clicked_at and monotonic() - self._clicked_at > _LONG_SECONDS:
            self._offers_to_cancel, mode = True, self._workspace.mode
            if mode.caption[0] != (offer := _("Still searching. Click again to stop it.")):
                mode.say(offer, "warm")

    def _cancels(self, direction: int) -> bool:
        """Whether this click cancels the search. Quick clicks only queue, so hurrying cancels nothing."""
        mode = self._workspace.mode
        if mode.is_ready or not mode.is_working or mode.tab == "play":
            return False
        if self.lesson is None:
            return direction < 0 and mode.is_at_start
        return self._offers_to_cancel or (direction < 0 and monotonic() - self._shown_at > _LONG_SECONDS)

    def _cancel(self) -> None:
        mode, self._gave_up = self._workspace.mode, True
        self.drop_waiting_clicks()
        mode.pause()
        mode.cancel()
        if mode.is_cancelled and self.lesson:
            mode.say(_("Cancelled. The next click leaves this scene."))
        elif mode.is_cancelled and self._workspace.is_presenting:
            mode.say(_("Cancelled. Press F5 to start again, or Esc to stop presenting."))

    # Steps

    @property
    def _has_steps(self) -> bool:
        mode = self._workspace.mode
        return mode.has_steps and not (self._gave_up and mode.is_cancelled)

    @property
    def _clicks_before_the_jump(self) -> int:
        spec = self.slide.spec
        return spec.steps * (2 if spec.quiz and spec.mode == "search" else 1)

    @property
    def _has_clicks_left(self) -> bool:
        mode = self._workspace.mode
        may_go_on = self.slide.spec.to_end or self._clicks < self._clicks_before_the_jump or mode.answer
        return self._has_steps and not mode.is_at_end and bool(may_go_on)

    def _forward(self) -> None:
        assert self.lesson
        mode = self._workspace.mode
        if self._has_clicks_left:
            self._clicks += 1
            mode.nudge(1) if self._clicks <= self._clicks_before_the_jump or mode.answer else mode.seek_end()
        elif self._waits_for_answer:
            mode.say(_("Answer the question to go on."), "warm")
        elif self.index + 1 < len(self.lesson.slides):
            self._show(self.index + 1)
        elif self._sequel:
            self._sequel[1]()
        else:
            mode.say(_("That is the end of the lesson."))

    def _back(self) -> None:
        mode = self._workspace.mode
        if self._has_steps and mode.is_past_opening(self.slide.spec):
            if mode.is_at_end:  # it may have been reached by a jump, so find the click before it
                self._seek_last_click()
            else:
                self._step_back()
        elif self.index:
            self._show(self.index - 1, at_end=True)

    def _step_back(self) -> None:
        self._clicks = max(0, self._clicks - 1)
        self._workspace.mode.nudge(-1)

    def _seek_last_click(self) -> None:
        self._click_through()
        if self._workspace.mode.is_at_end and self._clicks:
            self._step_back()

    def _click_through(self) -> None:
        """From the slide's opening, up to the jump."""
        mode, self._clicks = self._workspace.mode, 0
        mode.seek_opening(self.slide.spec)
        while self._clicks < self._clicks_before_the_jump and not mode.is_at_end:
            self._clicks += 1
            mode.nudge(1)

    def _go_to_end(self) -> None:
        if self._workspace.mode.has_steps:
            self._workspace.mode.seek_end() if self.slide.spec.to_end else self._click_through()

    # Slides

    def _show(self, index: int, *, at_end: bool = False) -> None:
        self._keep_played_game()
        self.index, self._clicks, self._shown_at, self._gave_up = index, 0, monotonic(), False
        slide, workspace, self._guided = self.slide, self._workspace, None
        self._place_guide()
        name = "text" if slide.is_text else slide.spec.mode
        mode, game = workspace.mode_called(name), self._volunteers.game_for(slide)
        mode.set_view(slide.spec)
        self._puzzle, self._opening_game = game.puzzle, (game, game.so_far())
        workspace.open_in(name, lambda: self._session.open_temporary(game, slide.options))
        self._session.hide_par_for_lesson(not slide.spec.show_par)
        self._show_text()
        if slide.reading and not slide.is_text:
            self._session.post(Notice(slide.reading, expires=True))
        if at_end or (slide.spec.at and mode.has_steps):
            self._waiting.appendleft(self._go_to_end if at_end else lambda: mode.seek_opening(slide.spec))
            self._timer.start()
        self.changed.emit()
        self.slide_changed.emit()

    def _keep_played_game(self) -> None:
        if self._opening_game is None:  # the first slide, before which the session may have no game at all
            return
        game = self._session.interrupted_game or self._session.game
        if self._opening_game != (game, game.so_far()):
            self._volunteers.keep(game)

    def _place_guide(self) -> None:
        """A slide with no task is a picture to look at, and its mode's own sentence could give the answer."""
        spec = self.slide.spec
        is_picture = spec.is_guided and not spec.task and spec.mode != "play"
        self._workspace.set_guide(self.guide if spec.is_guided else None, hides_caption=is_picture)

    def _show_text(self) -> None:
        assert self.lesson
        slide, workspace = self.slide, self._workspace
        words = _("{lesson} · {number} of {count}")
        place = words.format(lesson=self.lesson.title, number=self.index + 1, count=len(self.lesson.slides))
        if isinstance(workspace.mode, TextMode):
            workspace.mode.stage.show_words(slide.caption, slide.text)
        caption = "" if slide.is_text else slide.caption or self._session.puzzle.aim()
        self._place_guide()
        self._guided = slide if slide.spec.is_guided else None
        if self._guided:
            self.guide.show_slide(slide.spec)
            caption = self._session.puzzle.aim()  # the guide has the slide's own, as its heading
        workspace.header.show_words(place, caption, of_lesson=True)
        workspace.arrange()

    def _puzzle_changed(self) -> None:
        if self.lesson and self._session.puzzle is not self._puzzle:
            self.close()
