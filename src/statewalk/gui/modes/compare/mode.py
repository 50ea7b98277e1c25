"""Compare: which algorithm is better here? A few side by side, or all of them in a table."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from math import inf, log
from time import monotonic
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QStackedWidget

from statewalk.classroom.lessons import SlideSpec
from statewalk.gui.base.jobs import Runner
from statewalk.gui.families.layouts import LayoutMaker, choosing_layout, tree_with_frontier
from statewalk.gui.families.registry import scene_for
from statewalk.gui.modes.adapter import SessionAdapter
from statewalk.gui.modes.compare.lineup import LineupEditor
from statewalk.gui.modes.compare.side_by_side import SideBySideView
from statewalk.gui.modes.compare.table import ComparisonTable
from statewalk.gui.modes.mode import Mode
from statewalk.gui.modes.pending_search import only_weight_or_depth_changed
from statewalk.gui.widgets.controls import Button, Choice, column, framed, label, row, scrolling
from statewalk.search.options import LEARNER, Options
from statewalk.search.puzzle import State
from statewalk.solvers.lockstep import Lockstep, choosing_pair
from statewalk.solvers.lockstep_summaries import lockstep_sentence, visit_sentence
from statewalk.solvers.solve import route_to
from statewalk.support.i18n import _

_FRAME_MILLISECONDS = 16
_FROZEN_MILLISECONDS = 400
_SLOWEST_RATE = 1.5  # expansions a second
_PLAYBACK_SECONDS = 24  # about how long any search takes to play
_LONGEST_FRAME = 0.1


class _PlaybackClock:
    """Playback starts one expansion at a time and speeds up, so that 100 and 100,000 can both be watched."""

    def __init__(self, position: int) -> None:
        self._exact, self._then = position + 1.0, monotonic()

    def position(self, last: int, speed: float) -> int:
        now = monotonic()
        rate = max(_SLOWEST_RATE, self._exact * log(max(1, last)) / _PLAYBACK_SECONDS)
        self._exact = min(last, self._exact + rate * speed * min(_LONGEST_FRAME, now - self._then))
        self._then = now
        return int(self._exact)


class CompareMode(Mode):
    tab = "compare"
    needs_room = True

    def __init__(self, adapter: SessionAdapter, parent: QObject) -> None:
        super().__init__(adapter, parent)
        self.lockstep: Lockstep | None = None
        self._sentence = ""  # the latest about the searches; the caption may have moved on
        self._router = Runner(self)
        self._router.failed.connect(self.fail)
        self._wanted: float = 0  # the position to show once the searches reach it; inf follows them
        self._start: Hashable = None
        self._clock = _PlaybackClock(0)
        self._paired_for: Hashable = None  # the puzzle that the opening pair was chosen for
        self.view = "map"  # or "tree"
        self._wanted_view: str | None = None  # by the user or a lesson; None leaves it to the puzzle
        self._make_map: LayoutMaker | None = None
        self.side_by_side, self.lineup = SideBySideView(), LineupEditor(self.session)
        self.side_by_side.picked.connect(self._describe)
        self.side_by_side.activated.connect(self._play_from)
        self.lineup.changed.connect(self._lineup_changed)
        self.table = ComparisonTable(self)
        self.stage = self._stages = QStackedWidget()
        self._stages.addWidget(self.side_by_side)
        self._stages.addWidget(self.table.stage)
        self._tabs = [
            Button(title, partial(self.show_table, is_table), "tab")
            for title, is_table in ((_("Side by side"), False), (_("Table"), True))
        ]
        for tab in self._tabs:
            tab.setCheckable(True)
        tabs = framed(row(*self._tabs, spacing=0, margin=3), "well")
        self.stride = Choice(_("Size of a step"), {"expansion": _("By expansion"), "layer": _("By doubling")})
        self.view_tabs = {
            name: Button(title, partial(self.show_view, name), "tab")
            for name, title in (("tree", _("Tree")), ("map", _("State space")))
        }
        for tab in self.view_tabs.values():
            tab.setCheckable(True)
        views = framed(row(*self.view_tabs.values(), spacing=0, margin=3), "well")
        self._side_by_side_panel = framed(
            column(views, self.lineup, label(_("Size of a step"), "heading"), self.stride)
        )
        self.panel = scrolling(column(tabs, self._side_by_side_panel, self.table.panel, None, spacing=10))
        self.runner.progressed.connect(self._catch_up)
        self._unfreeze = QTimer(self, singleShot=True, interval=_FROZEN_MILLISECONDS)
        self._unfreeze.timeout.connect(lambda: self.side_by_side.setUpdatesEnabled(True))
        self._metronome.setTimerType(Qt.TimerType.PreciseTimer)
        self._set_table(False)

    # The two views

    @property
    def shows_table(self) -> bool:
        return not self.has_steps

    @property
    def shows_learner(self) -> bool:
        return any(options.algorithm == LEARNER for options in self.searches_shown())

    def show_table(self, is_table: bool) -> None:
        self._set_table(is_table)
        self.mode_wanted.emit(self.tab)

    def next_view(self) -> None:
        self.show_table(not self.shows_table)

    def _set_table(self, is_table: bool) -> None:
        self.has_steps = not is_table
        self.focus = self.table.stage if is_table else self.side_by_side
        self._stages.setCurrentWidget(self.focus)
        self.table.panel.setVisible(is_table)
        self._side_by_side_panel.setVisible(not is_table)
        for number, tab in enumerate(self._tabs):
            tab.setChecked(number == is_table)

    def question(self) -> Hashable:
        if self.shows_table:
            options = replace(self.setup.options, algorithm="auto")
            return self.puzzle, self.setup.root.end, options, self.table.chosen()
        return self.puzzle, self.setup.root.end, self.lineup.searches()

    def refresh(self) -> None:
        self.lineup.follow_learner()
        super().refresh()

    def enter(self) -> None:
        self.setup.restore_options()  # a rival's switches would skew every algorithm
        super().enter()
        self._refresh_controls()
        self._note_watching()

    def leave(self) -> None:
        super().leave()
        self._router.cancel()
        if self.runner.is_busy:  # several searches are too much to leave running unseen
            self.forget()

    def forget(self) -> None:
        self.side_by_side.clear()
        self.table.show_entries([])
        super().forget()
        self.lockstep, self._sentence, self._make_map = None, "", None

    def begin(self) -> None:
        self._refresh_controls()
        self.table.begin() if self.shows_table else self._begin_side_by_side()

    def _refresh_controls(self) -> None:
        self.lineup.refresh()
        self.table.solver_controls.refresh(self.table.chosen())

    def _catch_up(self) -> None:
        if self.shows_table:
            self.table.redraw()
        elif self.lockstep:
            self.last = self.lockstep.last
            self._show(int(min(self._wanted, self.last)))

    # Side by side

    def _lineup_changed(self) -> None:
        before = [search.options for search in self.lockstep.searches] if self.lockstep else []
        if only_weight_or_depth_changed(before, self.lineup.searches()):
            self._wanted = self._wanted or inf  # the start shows nothing of the change
            self.side_by_side.setUpdatesEnabled(False)  # so that the maps do not blink as a slider moves
            if not self._unfreeze.isActive():
                self._unfreeze.start()
        self.refresh()
        self.lineup.refresh()

    def _begin_side_by_side(self) -> None:
        problem, start = self.setup.problem, (self.puzzle, self.setup.root.end)
        if start != self._start:  # otherwise only the algorithms have changed, and the slider keeps its place
            self._start, self._wanted = start, 0
        if not self.lineup.is_chosen and self._paired_for != start:
            self.say(_("Searching…"))
            self.runner.start(choosing_pair(problem, self.setup.options), partial(self._use_pair, start))
            return
        self.lockstep = lockstep = Lockstep(problem, self.lineup.searches())
        self.side_by_side.set_searches(problem, lockstep.searches)
        self.say(_("Searching…"))

        def search(make_map: LayoutMaker) -> None:
            self._make_map = make_map
            self._lay_out()
            self.runner.start(lockstep.run(), lambda _nothing: self._catch_up())

        self.runner.start(choosing_layout(problem), search)

    def _use_pair(self, start: Hashable, algorithms: tuple[str, str]) -> None:
        self._paired_for = start
        self.lineup.set_searches([Options(name) for name in algorithms], Options())
        self.forget()
        self.refresh()

    def show_view(self, name: str) -> None:
        """The searches' trees, or the state space."""
        self._wanted_view = name
        self._lay_out()
        self._catch_up()

    def _lay_out(self) -> None:
        if make_map := self._make_map:
            suits_map = make_map(scene_for(self.setup.problem)).shows_more_than_tree
            self.view = self._wanted_view or ("map" if suits_map else "tree")
            self.side_by_side.set_layouts(tree_with_frontier if self.view == "tree" else make_map)
        for name, tab in self.view_tabs.items():
            tab.setChecked(name == (self._wanted_view or self.view))

    @property
    def is_at_end(self) -> bool:
        return self.position == self.last and not self.runner.is_busy

    def show_position(self, position: int, *, animate: bool) -> None:
        self._wanted = inf if position == self.last > 0 and not self.runner.is_busy else position
        self._show(position, glide=animate and self.session.motion * self.session.speed <= 4)

    def seek_end(self) -> None:
        self.pause()
        self._wanted = inf
        self._catch_up()

    def step(self, direction: int) -> None:
        if self.shows_table:
            self.table.mark_next(direction)
        elif self.lockstep and self.stride.value == "layer":
            stops = self.lockstep.doublings()[::direction]
            ahead = (stop for stop in stops if (stop - self.position) * direction > 0)
            self.show_position(min(self.last, next(ahead, self.position)), animate=False)
        else:
            super().step(direction)

    def toggle_playing(self) -> None:
        self._clock = _PlaybackClock(0 if self.is_at_end else self.position)
        super().toggle_playing()

    def _play_on(self) -> None:
        position = self._clock.position(self.last, self.session.speed)
        if position < self.last or self.runner.is_busy:
            self._metronome.start(_FRAME_MILLISECONDS)  # first, so that painting does not add to the wait
        if position != self.position:
            self._wanted = position
            self._show(position)
        else:
            self.changed.emit()

    def _show(self, position: int, *, glide: bool = False) -> None:
        lockstep = self.lockstep
        if lockstep is None or not (self.last or lockstep.is_over):
            return
        self._unfreeze.stop()
        self.side_by_side.setUpdatesEnabled(True)
        has_moved, self.position = position != self.position, position
        self.side_by_side.show_expansions(position, glide=glide)
        sentence = lockstep_sentence(self.puzzle, lockstep.searches, position)
        if sentence != (self.caption[0] if has_moved else self._sentence):
            is_bug = any(
                search.method.is_faulty and search.is_over_by(position) for search in lockstep.searches
            )
            self.say(sentence, "bad" if is_bug else "text")
        self._sentence = sentence
        self._note_watching()
        self.changed.emit()

    def _note_watching(self) -> None:
        searches = self.lockstep.searches if self.lockstep else []
        is_answered = any(
            search.is_over_by(self.position) and search.result and search.result.path for search in searches
        )
        if self.is_active and (is_answered or self.session.is_racing):  # in a race, even the table is help
            self.session.solution_was_seen()

    def _describe(self, state: State | None) -> None:
        if self.lockstep and self._sentence:
            nodes = [] if state is None else self.side_by_side.nodes_of(state)
            self.say(visit_sentence(self.puzzle, self.lockstep.searches, nodes) if nodes else self._sentence)

    def _play_from(self, number: int, state: State) -> None:
        replay = self.lockstep.searches[number].replay if self.lockstep else None
        node = self.side_by_side.nodes_of(state)[number] if replay else None
        if replay and node is not None and not replay.is_backward(node):
            self.session.play_from(self.setup.root.then(replay.trace.path_to(node)))
        else:
            self._router.start(route_to(self.puzzle, state), self.session.play_from)

    # Lessons

    def searches_shown(self) -> tuple[Options, ...]:
        return () if self.shows_table else self.lineup.searches()

    def view_keys(self) -> dict[str, Any]:
        if self.shows_table:
            return self.table.view_keys()
        keys = {"compare": self.lineup.search_specs(), "algorithm": "auto", "stride": self.stride.value}
        return keys | ({"view": "tree"} if self.view == "tree" else {})

    def set_view(self, scene: SlideSpec) -> None:
        self._set_table(not scene.searches)
        self.table.choose(scene.rows, scene.measure, scene.options)
        self.table.logarithmic.setChecked(scene.logarithmic)
        self.stride.show_value("layer" if scene.stride == "layer" else "expansion")
        self._wanted = 0
        if scene.searches:
            self.lineup.set_searches(scene.searches, scene.options)
            self.lineup.is_chosen, self._wanted_view = True, scene.view or "map"
            self._lay_out()
