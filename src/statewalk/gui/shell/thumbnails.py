"""Small pictures of a lesson's slides, made one at a time in the background and kept."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import msgspec
from PySide6.QtCore import QObject, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPixmap

from statewalk.classroom.lessons import Slide
from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import fitted, grown
from statewalk.gui.base.drawing.shapes import saved, smooth_painter
from statewalk.gui.base.drawing.text import draw_text, draw_wrapped
from statewalk.gui.base.jobs import Runner
from statewalk.gui.families.layouts import choosing_comparison_layout, choosing_layout, choosing_map_layout
from statewalk.gui.families.registry import scene_for
from statewalk.gui.families.scene import Frame, Scene
from statewalk.gui.view.layout import Layout
from statewalk.gui.view.tree import TreeLayout
from statewalk.search.methods import algorithm_title
from statewalk.search.puzzle import State
from statewalk.search.replay import Replay
from statewalk.search.run import Search
from statewalk.search.snapshot import MapSnapshot, SearchSnapshot
from statewalk.search.solutions import BestSolutions
from statewalk.solvers.lockstep import Lockstep
from statewalk.solvers.maps import mapping
from statewalk.solvers.solve import solving
from statewalk.support.work import Work

Drawing = Callable[[QPainter, QRectF], None]  # to be called on the window's thread

_AREA, _DENSITY = QRectF(0, 0, 480, 300), 1.5
_MOST_KEPT = 40  # more than a wide screen shows at once
_MOST_STATES, _MOST_EXPANSIONS = 200_000, 20_000  # a small picture is not worth a longer wait
_TREE_EXPANSIONS = 4
_MARGIN = 10


def _key(slide: Slide) -> Hashable:
    """All that a picture depends on."""
    wordless = slide.spec if slide.is_text else msgspec.structs.replace(slide.spec, caption="")
    return msgspec.json.encode(msgspec.structs.replace(wordless, notes="")), msgspec.structs.replace(
        theme.current(), scale=1
    )


class Thumbnails(QObject):
    ready = Signal()  # a better picture can be had

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._kept: dict[Hashable, QPixmap] = {}  # the least recently used first
        self._blank: dict[Hashable, Slide] = {}  # these wait for the puzzle's position
        self._waiting: dict[Hashable, Slide] = {}  # and these for their own diagram
        self._runner = Runner(self)
        self._runner.busy_changed.connect(self._begin_soon)  # a failure leaves the position in place
        self._timer = QTimer(self, singleShot=True, interval=10)
        self._timer.timeout.connect(self._begin)

    @property
    def is_busy(self) -> bool:
        return bool(self._blank or self._waiting) or self._runner.is_busy

    def picture(self, slide: Slide, size: QSize, ratio: float = 1.0) -> QPixmap:
        """Returns at once, with a blank; later the puzzle's position, and last the slide's own diagram."""
        key = _key(slide)
        whole = self._kept.pop(key, None)
        if whole is None:
            whole = _drawn(slide, None)
            if not slide.is_text:
                self._blank[key] = slide
                self._begin_soon()
        self._kept[key] = whole
        for old in list(self._kept)[:-_MOST_KEPT]:
            del self._kept[old]
            self._blank.pop(old, None)
            self._waiting.pop(old, None)
        return _shrunk(whole, size, ratio)

    def _begin_soon(self) -> None:
        if self._blank or (self._waiting and not self._runner.is_busy):
            self._timer.start()

    def _begin(self) -> None:
        """One picture at a time, so that keys and clicks get their turn."""
        if self._blank:
            key = next(iter(self._blank))
            slide = self._blank.pop(key)
            if slide.spec.mode != "play":
                self._waiting[key] = slide
            self._finish(key, slide, _quick_drawing(slide, scene_for(slide.puzzle)))
            self._begin_soon()
        elif self._waiting and not self._runner.is_busy:
            key = next(iter(self._waiting))
            slide = self._waiting.pop(key)
            self._runner.start(
                _finding_drawing(slide, scene_for(slide.puzzle)), partial(self._finish, key, slide)
            )

    def _finish(self, key: Hashable, slide: Slide, drawing: Drawing) -> None:
        self._kept.pop(key, None)  # the theme may have changed since it was asked for
        self._kept[_key(slide)] = _drawn(slide, drawing)
        self.ready.emit()

    def forget(self) -> None:
        self._blank.clear()
        self._waiting.clear()
        self._kept.clear()
        self._runner.cancel()


def _drawn(slide: Slide, drawing: Drawing | None) -> QPixmap:
    pixmap = QPixmap((_AREA.size() * _DENSITY).toSize())
    pixmap.setDevicePixelRatio(_DENSITY)
    pixmap.fill(QColor(theme.current().surface))
    with smooth_painter(pixmap) as painter:
        if slide.is_text:
            _paint_words(painter, _AREA, slide.caption, slide.text)
        elif drawing:
            drawing(painter, QRectF(_AREA))
    return pixmap


def _shrunk(whole: QPixmap, size: QSize, ratio: float) -> QPixmap:
    pixmap = QPixmap(size * ratio)
    pixmap.fill(QColor(theme.current().surface))
    if not pixmap.isNull():
        place = fitted(QSizeF(whole.size()), QRectF(pixmap.rect())).toRect()
        small = whole.scaled(place.size(), mode=Qt.TransformationMode.SmoothTransformation)
        with smooth_painter(pixmap) as painter:
            painter.drawPixmap(place, small)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


# What each kind of slide shows


def _quick_drawing(slide: Slide, scene: Scene) -> Drawing:
    """What can be drawn at once."""
    if slide.spec.mode == "compare" and not slide.spec.searches:
        return partial(_paint_table, scene, slide)
    return partial(_paint_position, scene, slide.lead_in.end)


def _finding_drawing(slide: Slide, scene: Scene) -> Work[Drawing]:
    """A search that opens at its start is shown under way, since all starts look alike."""
    spec = slide.spec
    if spec.mode in ("search", "turn"):
        return (yield from _search(slide, scene))
    if spec.mode == "map":
        return (yield from _map(slide, scene))
    if spec.mode == "compare" and spec.searches:
        return (yield from _side_by_side(slide, scene))
    if spec.mode == "solution" and spec.at:
        return (yield from _solution(slide, scene))
    return _quick_drawing(slide, scene)


def _paint_words(painter: QPainter, area: QRectF, heading: str, text: str) -> None:
    inside, ink = grown(area, -area.height() / 12), QColor(theme.current().text)
    split = inside.height() * (0.45 if heading and text else bool(heading))
    if heading:
        draw_wrapped(
            painter, inside.adjusted(0, 0, 0, split - inside.height()), heading, area.height() / 6, ink
        )
    if text:
        draw_wrapped(painter, inside.adjusted(0, split, 0, 0), text, area.height() / 12, ink, bold=False)


def _paint_position(scene: Scene, state: State, painter: QPainter, area: QRectF) -> None:
    with saved(painter):
        scene.paint(painter, area, Frame.still(state))


def _paint_table(scene: Scene, slide: Slide, painter: QPainter, area: QRectF) -> None:
    half, names = area.width() / 2, slide.spec.rows or slide.options.usable_algorithms()
    _paint_position(scene, slide.lead_in.end, painter, grown(area.adjusted(0, 0, -half, 0), -_MARGIN))
    height = (area.height() - 2 * _MARGIN) / max(5, len(names))
    line = QRectF(half + _MARGIN, area.center().y() - height * len(names) / 2, half - 2 * _MARGIN, height)
    for name in names:
        title, ink = algorithm_title(name, short=True), theme.current().accent
        draw_text(painter, line, title, height * 0.7, ink, bold=True, align=Qt.AlignmentFlag.AlignLeft)
        line.translate(0, height)


def _paint_layout(layout: Layout, painter: QPainter, area: QRectF) -> None:
    layout.paint_whole(painter, grown(area, -_MARGIN))


def _solution(slide: Slide, scene: Scene) -> Work[Drawing]:
    problem = slide.puzzle.starting_at(slide.lead_in.end)
    options = replace(slide.options, limit=min(slide.options.limit, _MOST_STATES), seconds=0)
    if slide.spec.solution:
        best = BestSolutions(problem, options)
        yield from best.find()
        path = best.path(min(slide.spec.solution, best.count) - 1) if best.count else None
    else:
        path = (yield from solving(problem, options)).path
    return partial(
        _paint_position, scene, path.states[min(slide.spec.at, path.length)] if path else problem.start
    )


def _search(slide: Slide, scene: Scene) -> Work[Drawing]:
    spec, problem = slide.spec, slide.puzzle.starting_at(slide.lead_in.end)
    options = slide.options.for_tracing()
    layout: Layout = TreeLayout(scene)
    expansions = _TREE_EXPANSIONS
    if spec.view != "tree":
        on_map = (yield from choosing_layout(problem))(scene)
        if spec.view or on_map.shows_more_than_tree:
            layout, expansions = on_map, _MOST_EXPANSIONS
    search = Search(problem, options)
    yield from search.run(min(_MOST_EXPANSIONS, spec.at or expansions))
    replay = Replay(search)
    moment = replay.end_of(min(spec.at or search.steps, search.steps) - 1)
    yield from layout.showing(SearchSnapshot(replay, moment))
    return partial(_paint_layout, layout)


def _side_by_side(slide: Slide, scene: Scene) -> Work[Drawing]:
    problem = slide.puzzle.starting_at(slide.lead_in.end)
    make_layout = yield from choosing_comparison_layout(problem, slide.spec.view)
    lockstep = Lockstep(problem, slide.spec.searches)
    yield from lockstep.run(min(_MOST_EXPANSIONS, slide.spec.at or _MOST_EXPANSIONS))
    columns, rows, layouts = 2, (len(lockstep.searches) + 1) // 2, {}
    for number, search in enumerate(lockstep.searches):
        if search.replay:
            layouts[number] = make_layout(scene)
            yield from layouts[number].showing(SearchSnapshot(search.replay, search.moment(lockstep.last)))

    def paint(painter: QPainter, area: QRectF) -> None:
        size = QSizeF(area.width() / columns, area.height() / rows)
        for number, layout in layouts.items():
            down, across = divmod(number, columns)
            cell = QRectF(area.topLeft(), size).translated(across * size.width(), down * size.height())
            layout.paint_whole(painter, grown(cell, -4))

    return paint


def _map(slide: Slide, scene: Scene) -> Work[Drawing]:
    state_map = yield from mapping(slide.puzzle, min(slide.options.limit, _MOST_STATES))
    layout = (yield from choosing_map_layout(state_map))(scene)
    yield from layout.showing(MapSnapshot(state_map, slide.lead_in))
    return partial(_paint_layout, layout)
