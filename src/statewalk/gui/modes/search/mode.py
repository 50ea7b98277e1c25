"""Search: how does the solver find it?"""

from collections.abc import Hashable
from math import inf
from typing import Any

from PySide6.QtCore import QObject, QTimer

from statewalk.classroom.lessons import SlideSpec
from statewalk.gui.families.registry import view_of
from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.gui.modes.mode import Mode
from statewalk.gui.modes.pending_search import PendingSearch, only_weight_or_depth_changed
from statewalk.gui.modes.position_box import PositionBox
from statewalk.gui.modes.search.caption import best_cost_in, caption_for
from statewalk.gui.modes.search.panel import COMPANIONS, SearchPanel, objection_to
from statewalk.gui.modes.search.quiz import QuizController
from statewalk.gui.modes.search.views import SearchViews
from statewalk.gui.view.layout import Pick
from statewalk.search.options import Options
from statewalk.search.replay import START, Moment, Replay, Stride
from statewalk.search.run import NodeBudget, Search
from statewalk.search.snapshot import SearchSnapshot
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _

_PICTURE_WIDTH = 148  # any wider, and Romania's map has no room for h on a small projector
_PYTHON_WIDTH = 350


class SearchMode(Mode):
    tab = "search"
    has_steps = True
    needs_room = True
    presents_panel = True
    presented_panel_width = _PICTURE_WIDTH
    panel: SearchPanel

    def __init__(self, adapter: SessionAdapter, parent: QObject) -> None:
        super().__init__(adapter, parent)
        self.replay: Replay | None = None
        self.moment = START
        self.quiz = QuizController(self._go_to, self.say)
        self._is_following = False  # it shows the latest step while the search runs
        self._pending: PendingSearch | None = None
        self._chose_view_for: object = None  # the puzzle; None if a lesson chose, for the puzzle to come
        self._is_presenting = False
        self._is_new_slide = False  # which begins at its start, whatever it changes
        self.stage = self.focus = self.views = SearchViews(self.quiz)
        self.views.switched.connect(self._show_again)
        self.views.runner.busy_changed.connect(self.changed)
        self.here = PositionBox(self.session, self.solve_from)
        self.panel = SearchPanel(
            self.session,
            self._options,
            self.views.switch,
            self.here,
            self.quiz,
            lambda: self.mode_wanted.emit("turn"),
        )
        self.panel.tally.step_picked.connect(lambda step: self.seek(step + 1))
        self.stride = self.panel.pages.stride
        self.views.picked.connect(self._picked_in_view)
        self.views.activated.connect(self._activated_in_view)
        self.views.frontier.node_picked.connect(self._picked_in_frontier)
        self.panel.pages.keep_duplicates.toggled.connect(self.views.keep_dropped)
        self.panel.companion_changed.connect(self._make_room_for_companion)
        self.runner.progressed.connect(self._catch_up)

    def _options(self) -> Options:
        if learner := self.setup.chosen_learner:
            return learner.options
        options = self.setup.options
        return options.for_tracing()

    @property
    def shows_learner(self) -> bool:
        return self.setup.chosen_learner is not None

    def question(self) -> tuple[Hashable, ...]:
        return self.puzzle, self.setup.root.end, self._options()

    def enter(self) -> None:
        super().enter()
        self.panel.solver_controls.refresh()
        self._note_watching()

    def set_presenting(self, presenting: bool) -> None:
        self._is_presenting = presenting
        self.views.set_presenting(presenting)
        self.panel.set_presenting(presenting or self.is_guided)
        QTimer.singleShot(0, self, self._show_again)  # once the theme has changed its sizes

    def set_guided(self, guided: bool) -> None:
        super().set_guided(guided)
        self.panel.set_presenting(guided or self._is_presenting)

    def next_view(self) -> None:
        self.views.want("map" if self.views.name == "tree" else "tree")

    def next_companion(self) -> None:
        self.panel.next_companion()

    def _make_room_for_companion(self) -> None:
        companion = self.panel.companion
        self.presents_panel = companion != "frontier"
        widths = {"scene": _PICTURE_WIDTH, "python": _PYTHON_WIDTH}
        self.presented_panel_width = widths.get(companion, Mode.presented_panel_width)
        is_a_second_map = view_of(self.puzzle.kind).map_layout is not None
        self.presented_panel_grows = companion == "scene" and not is_a_second_map
        self.room_changed.emit()

    def forget(self) -> None:
        self.panel.clear()
        self.views.forget()
        self.quiz.forget()
        super().forget()
        self._pending = None
        self.here.forget()
        self.replay, self.moment, self._is_following = None, START, False

    def refresh(self) -> None:
        is_new_slide, self._is_new_slide = self._is_new_slide, False
        asked, may_keep = self._asked, self.is_active and self.last and not is_new_slide
        if may_keep and isinstance(asked, tuple) and not self.quiz.is_on:
            now = self.question()
            if asked[:2] == now[:2] and only_weight_or_depth_changed([asked[2]], [self._options()]):
                self._start_pending_search()
        super().refresh()

    def _start_pending_search(self) -> None:
        """The start of a search would show nothing of the change, so from there it jumps to the end."""
        self.pause()
        is_midway = not (self.is_at_start or self.is_at_end or self._is_following)
        position = self._pending.position if self._pending else self.position if is_midway else inf
        search = self._new_search()
        self._asked, self._pending = self.question(), PendingSearch(Replay(search), position)
        self.panel.solver_controls.refresh()
        self._run(search)

    def _new_search(self) -> Search:
        return Search(self.setup.problem, self._options(), counts_refusals=True, budget=NodeBudget())

    def _run(self, search: Search) -> None:
        self.runner.start(search.run(), lambda _result: self._catch_up())

    def _switch_to(self, pending: PendingSearch) -> None:
        if self.replay and (moment := pending.moment_to_show(self.runner.is_busy)):
            self.replay, self._pending = pending.replay, None
            self.last = self.replay.search.steps
            self._is_following = pending.position == inf and self.runner.is_busy
            self._show(moment)

    def begin(self) -> None:
        self.panel.solver_controls.refresh()
        if self._chose_view_for not in (None, self.puzzle):
            self.views.wanted = None
        self._chose_view_for = self.puzzle
        self._make_room_for_companion()
        if self.quiz.opening and not self.session.is_temporary:  # a lesson's choices end with the lesson
            self._switch_quiz(False)
            self._set_choices(SlideSpec())
        self.views.begin(self.setup.problem, self.here.set_puzzle(self.setup.root.end))
        try:
            search = self._new_search()
        except StatewalkError as error:
            self.views.forget(str(error))
            self.say(_("Choose another algorithm for this puzzle."), "warm")
            return
        self.replay = Replay(search)
        self.say(_("Searching…"))
        self._run(search)

    @property
    def is_working(self) -> bool:
        return self.runner.is_busy or self.views.runner.is_busy

    def cancel(self) -> None:
        self.views.cancel()
        self._is_following = False
        super().cancel()

    def _catch_up(self) -> None:
        if self._pending:
            self._switch_to(self._pending)
            return
        if self.replay is None or not self.replay.search.steps:
            return
        is_first, self.last = self.last == 0, self.replay.search.steps
        if is_first:
            self._show(START)
        if self.is_active and self._is_following:
            self._show(self.replay.latest())
            self._is_following = self.runner.is_busy
        elif self.replay.is_end(self.moment):
            self._show(self.moment)
        self.changed.emit()

    # Steps

    @property
    def is_ready(self) -> bool:
        return super().is_ready and not (self.views.name == "map" and self.views.runner.is_busy)

    @property
    def is_at_end(self) -> bool:
        return self.replay is None or (
            not self.runner.is_busy and (not self.last or self.moment >= self.replay.latest())
        )

    def step(self, direction: int) -> None:
        if self.replay and self.last:
            stride: Stride = "expansion" if self.quiz.is_on else self.stride.value
            onward = self.replay.after if direction > 0 else self.replay.before
            self._go_to(onward(self.moment, stride), glide=True)

    def nudge(self, direction: int) -> None:
        if self.quiz.is_on and self.replay and self.last:
            self.pause()
            (self.quiz.forward if direction > 0 else self.quiz.back)(self.replay, self.moment)
        else:
            super().nudge(direction)

    def show_position(self, position: int, *, animate: bool) -> None:
        if self.replay:
            self._go_to(self.replay.end_of(position - 1))

    def _go_to(self, moment: Moment, *, glide: bool = False) -> None:
        self._is_following = False
        if self.last:
            self._show(moment, glide=glide)

    def seek_end(self) -> None:
        self.pause()
        self._is_following = True
        self._catch_up()

    def _show_again(self) -> None:
        if self.replay and self.last:
            self._show(self.moment)

    def _show(self, moment: Moment, *, glide: bool = False) -> None:
        replay = self.replay
        assert replay
        self.moment, self.position = moment, moment.step + 1
        self.quiz.move_to(replay, moment)
        glide = glide and self.session.motion * self.session.speed <= 4
        whole = self.stride.value != "child" or self.quiz.is_on
        self.views.show_snapshot(SearchSnapshot(replay, moment), glide=glide)
        self.panel.show_moment(replay, moment, self.setup.root, whole)
        best_cost = best_cost_in(self.session)
        self.say(*(self.quiz.caption() or caption_for(self.puzzle, replay, moment, whole, best_cost)))
        self._note_watching()
        self.changed.emit()

    def _note_watching(self) -> None:
        is_answered = self.replay and self.replay.trace.ends and self.replay.is_end(self.moment)
        if self.is_active and (is_answered or self.session.is_racing):  # in a race, any look is help
            self.session.solution_was_seen()

    # Pointing

    def _describe(self, pick: Pick) -> None:
        assert self.replay
        self.panel.show_pick(self.replay, self.setup.root, pick)
        if pick.dropped:
            objection = objection_to(self.replay, pick.dropped)
            self.say(objection or _("A duplicate: the search has met this state before."))

    def _picked_in_view(self, pick: Pick) -> None:
        """In a quiz a click is an answer, but the arrow keys only look, until Enter is pressed."""
        self._describe(pick)
        if self.views.shown.was_clicked:
            self._answer_with(pick)

    def _activated_in_view(self, pick: Pick) -> None:
        if not self.quiz.is_on:
            self._describe(pick)
            self.here.play()
        elif not self.views.shown.was_clicked:
            self._answer_with(pick)

    def _picked_in_frontier(self, node: int) -> None:
        assert self.replay
        pick = Pick(self.replay.trace.states[node], node)
        self.views.shown.select(pick)
        self._describe(pick)
        self._answer_with(pick)

    # The quiz

    def _answer_with(self, pick: Pick) -> None:
        if self.quiz.is_about_to_ask and pick.node is not None:  # a class that points has seen the question
            self.quiz.begin()
            self._show_again()
        if self.replay and self.quiz.question:
            self.pause()
            self.quiz.answer_with(self.replay, pick.node)

    def _switch_quiz(self, is_on: bool, opening: Moment | None = None) -> None:
        self.quiz.switch(is_on, opening)
        self.stride.setEnabled(not is_on)

    def toggle_quiz(self) -> None:
        self._switch_quiz(not self.quiz.is_on)
        self.seek(0 if self.is_at_end else self.position)

    @property
    def answer(self) -> str:
        return self.quiz.question.explanation() if self.quiz.question and self.quiz.is_unanswered else ""

    # Lessons

    def view_keys(self) -> dict[str, Any]:
        keys = {"stride": self.stride.value, "view": self.views.name, "companion": self.panel.companion}
        is_mid_step = self.replay and self.moment != self.replay.end_of(self.moment.step)
        at_child = self.moment.children if is_mid_step else None
        step = {"at_child": at_child, "quiz": self.quiz.is_on}
        keys["keep_duplicates"] = self.panel.pages.keep_duplicates.isChecked()
        return {**keys, **step, "algorithm": self._options().algorithm}

    def set_view(self, scene: SlideSpec) -> None:
        self._is_new_slide = True
        self.views.wanted, self._chose_view_for = scene.view, None
        self._set_choices(scene)
        self._switch_quiz(scene.quiz, START)

    def _set_choices(self, scene: SlideSpec) -> None:
        self.stride.show_value(scene.stride)
        self.panel.show_companion(scene.companion or COMPANIONS[0])
        self.panel.pages.keep_duplicates.setChecked(scene.keep_duplicates)

    def seek_opening(self, scene: SlideSpec) -> None:
        self.pause()
        self.quiz.switch(self.quiz.is_on, _opening_of(scene, self.replay))
        self._go_to(_opening_of(scene, self.replay))

    def is_past_opening(self, scene: SlideSpec) -> bool:
        return self.moment > _opening_of(scene, self.replay) or (
            scene.quiz and self.quiz.question is not None
        )


def _opening_of(scene: SlideSpec, replay: Replay | None) -> Moment:
    """Where a lesson's scene opens."""
    whole = replay.end_of(min(scene.at, replay.search.steps) - 1) if replay else START
    return whole if scene.at_child is None else min(whole, Moment(whole.step, scene.at_child))
