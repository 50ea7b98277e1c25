"""Searches side by side: a view and counters for each, and one legend under them all."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.shapes import smooth_painter
from statewalk.gui.families.layouts import LayoutMaker
from statewalk.gui.families.registry import scene_for
from statewalk.gui.view.layout import Pick
from statewalk.gui.view.layout_view import LayoutView
from statewalk.gui.view.legend import LegendItem, legend_height, paint_legend
from statewalk.gui.view.side_by_side import SideBySideGrid, roomiest_grid
from statewalk.gui.view.tree import match_rows
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.puzzle import State
from statewalk.search.snapshot import SearchSnapshot
from statewalk.solvers.lockstep import MOST_SIDE_BY_SIDE, ComparedSearch
from statewalk.solvers.lockstep_summaries import CounterText, readings, search_name
from statewalk.support.i18n import _

_TEXT_SHARE, _LARGEST_TEXT = 1 / 52, 16  # of the stage's height; a large window has larger words
_INDENT = 6


class SideBySideView(QWidget):
    picked = Signal(object)  # a state, or None
    activated = Signal(int, object)  # the search's number, and a state

    def __init__(self) -> None:
        super().__init__(accessibleName=_("Side by side"), focusPolicy=Qt.FocusPolicy.ClickFocus)
        self.grid: SideBySideGrid | None = None
        self.readings: list[list[CounterText]] = []
        self._puzzle: PuzzleModel | None = None
        self._searches: list[ComparedSearch] = []
        self._snapshots: dict[int, SearchSnapshot] = {}  # by the search's number
        self._legend: dict[str, LegendItem] = {}  # it only grows, so that the pictures keep their size
        self._legend_height = 0.0
        self._views = [self._make_view(number) for number in range(MOST_SIDE_BY_SIDE)]

    def _make_view(self, number: int) -> LayoutView:
        view = LayoutView(_("Side by side"), has_legend=False)
        view.setParent(self)
        view.setMinimumSize(1, 1)
        view.controls.hide()
        view.picked.connect(self._pick)
        view.activated.connect(lambda pick: self.activated.emit(number, pick.state))
        view.camera_moved.connect(lambda: self._follow_camera(view))
        view.snapshot_shown.connect(lambda: self._add_to_legend(view))
        return view

    def _follow_camera(self, leader: LayoutView) -> None:
        for view in self.views:
            view.look_like(leader)

    @property
    def views(self) -> list[LayoutView]:
        return self._views[: len(self._searches)]

    def set_searches(self, puzzle: PuzzleModel, searches: list[ComparedSearch]) -> None:
        self.clear()
        self._puzzle, self._searches, self.readings = puzzle, searches, [[] for _search in searches]
        for view, search in zip(self.views, searches, strict=True):
            view.set_layout(None, search.obstacle or "")
            view.setAccessibleName(search_name(puzzle, search, searches))
        self._arrange()

    def set_layouts(self, make_layout: LayoutMaker) -> None:
        assert self._puzzle
        scene = scene_for(self._puzzle)
        self._snapshots, self._legend = {}, {}
        for view, search in zip(self.views, self._searches, strict=True):
            if search.replay:
                view.set_layout(make_layout(scene))
        self._arrange()

    def clear(self) -> None:
        """Let go of the searches."""
        for view in self.views:
            view.set_layout(None)
        self._searches, self._snapshots, self._legend, self.grid = [], {}, {}, None

    def show_expansions(self, expansions: int, *, glide: bool = False) -> None:
        """Only what has changed is painted again."""
        assert self._puzzle and self.grid
        changed = set()
        for number, search in enumerate(self._searches):
            if search.replay is None:
                continue
            moment, now = search.moment(expansions), readings(self._puzzle, search, expansions)
            before = self._snapshots.get(number)
            if before is None or (moment, now) != (before.moment, self.readings[number]):
                self._snapshots[number], self.readings[number] = SearchSnapshot(search.replay, moment), now
                self.views[number].setAccessibleDescription(", ".join(f"{e.name} {e.value}" for e in now))
                self.update(self.grid.cells[number].counters.toAlignedRect())
                changed.add(number)
        if match_rows([view.state_layout for view in self.views], list(self._snapshots.values())):
            changed = set(self._snapshots)
        for number in sorted(changed):
            self.views[number].show_snapshot(self._snapshots[number], glide=glide)

    def _add_to_legend(self, view: LayoutView) -> None:
        assert view.state_layout
        if new := {item.text: item for item in view.state_layout.legend() if item.text not in self._legend}:
            self._legend |= new
            self._arrange()

    def _pick(self, pick: Pick | None) -> None:
        for view in self.views:
            view.select(Pick(pick.state) if pick else None)  # each search numbers its own nodes
        self.picked.emit(pick.state if pick else None)

    def nodes_of(self, state: State) -> list[int | None]:
        """The node that stands for a state in each search, where there is one yet."""
        snapshots = map(self._snapshots.get, range(len(self._searches)))
        return [snapshot.node_of(state) if snapshot else None for snapshot in snapshots]

    # Room

    def _legend_width(self) -> float:
        return (self.width() - 2 * _INDENT) / theme.current().scale

    def _arrange(self) -> None:
        if not (self._puzzle and self._searches):
            return
        entries = list(self._legend.values())
        self._legend_height = legend_height(entries, self._legend_width()) * theme.current().scale
        area = QRectF(self.rect()).adjusted(0, 0, 0, -self._legend_height - _INDENT / 2)
        em = max(theme.least_text(), min(_LARGEST_TEXT, round(self.height() * _TEXT_SHARE)))
        self.grid = roomiest_grid(self._puzzle, self._searches, area, em)
        for view, place in zip(self.views, self.grid.cells, strict=True):
            view.move(place.picture.topLeft().toPoint())
            view.resize(int(place.picture.width()), int(place.picture.height()))
        for view in self._views:
            view.setVisible(view in self.views)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "_views"):
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.grid is None:
            return
        region, scale = event.region(), theme.current().scale
        with smooth_painter(self) as painter:
            for number, place in enumerate(self.grid.cells):
                if region.intersects(place.heading.toRect().adjusted(0, 2, 0, -2)):
                    self.grid.paint_heading(painter, number)
                if region.intersects(place.counters.toRect()):
                    self.grid.paint_readings(painter, number, self.readings[number])
            top = self.height() - self._legend_height
            if event.rect().bottom() > top + 2:
                painter.translate(_INDENT, top)
                painter.scale(scale, scale)
                paint_legend(painter, self._legend_in_use(), self._legend_width())

    def _legend_in_use(self) -> list[LegendItem]:
        has_sums = any(view.shows_sums() for view in self.views)
        return [item for item in self._legend.values() if has_sums or item.sample]
