"""One to four searches, on the map or as trees, as a picture or an animation."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.shapes import draw_box, pen, scaled_at, smooth_painter
from statewalk.gui.families.layouts import choosing_comparison_layout
from statewalk.gui.handouts.animation import looping_gif
from statewalk.gui.handouts.handout import Handout
from statewalk.gui.handouts.paper import Page, Slices, inside_margins, local_page, pdf_file, picture_file
from statewalk.gui.handouts.typesetting import Paragraph
from statewalk.gui.view.legend import LegendItem, legend_height, paint_legend
from statewalk.gui.view.side_by_side import SideBySideGrid
from statewalk.gui.view.tree import match_rows
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import Options
from statewalk.search.snapshot import SearchSnapshot
from statewalk.solvers.lockstep import Lockstep, lineup_from
from statewalk.solvers.lockstep_summaries import lockstep_sentence, readings
from statewalk.support.errors import StatewalkError
from statewalk.support.work import Work

_EM, _MARGIN = 14, 20.0
_PICTURE_SIDE, _LONE_PICTURE_SIDE = 500.0, 720.0
_ANIMATION_WIDTH = 1440  # at most
_FRAMES = 60
_QUICK_FRAME, _SLOW_FRAME, _REST_AT_FINISH, _REST_AT_END = 110, 600, 1200, 3500  # milliseconds


class SearchesHandout(Handout):
    is_shaded = True

    def __init__(
        self,
        puzzle: PuzzleModel,
        options: Options,
        steps: int | None,
        lineup: Sequence[Options] = (),
        view: str | None = None,
    ) -> None:
        super().__init__(puzzle, options, steps)
        self._view = view
        self._lockstep = Lockstep(puzzle, lineup or lineup_from(options.algorithm, puzzle, options))
        for search in self._lockstep.searches:
            if search.obstacle:
                raise StatewalkError(search.obstacle)

    def searching(self) -> Work[None]:
        self._make_layout = yield from choosing_comparison_layout(self.puzzle, self._view)
        # One more than is shown, so that a search which is merely cut short does not seem to have ended.
        yield from self._lockstep.run(self.steps and self.steps + 1)
        self._last = min(self._lockstep.last, self.steps or self._lockstep.last)

    def drawing(self, suffix: str) -> Work[bytes]:
        count = len(self._lockstep.searches)
        side = _LONE_PICTURE_SIDE if count == 1 else _PICTURE_SIDE
        if suffix == ".gif":  # in one row, to suit a slide
            stops = animation_stops(self._lockstep, self._last)
            self._lay_out(count, min(side, (_ANIMATION_WIDTH - 2 * _MARGIN) / count), stops)
            pictures = [partial(self._frame, stop) for stop in stops]
            return (yield from looping_gif(pictures, self._durations(stops)))
        self._lay_out(2 if count == 4 or (count == 3 and suffix == ".pdf") else count, side, [self._last])
        if suffix == ".pdf":
            paper = local_page().transposed() if self._size.width() > self._size.height() else local_page()
            return (yield from pdf_file([Page(paper, partial(self._paint_to_fit, paper))], self.puzzle.title))
        page = Page(self._size, partial(self._paint, self._last))
        return (yield from picture_file(page, suffix, self.puzzle.title))

    def _lay_out(self, columns: int, side: float, stops: Sequence[int]) -> None:
        searches, width = self._lockstep.searches, columns * side
        self._layouts = [self._make_layout(self.scene) for _search in searches]
        self._title = Paragraph(self.puzzle.title, width, 22, bold=True, most_lines=2)
        top = _MARGIN + self._title.height + max(self._sentence(stop, width).height for stop in stops) + _EM
        trial = SideBySideGrid(self.puzzle, searches, QRectF(0, 0, width, side), columns, _EM)
        self._area = QRectF(_MARGIN, top, width, trial.rows * (side + trial.words_height))
        self._grid = SideBySideGrid(self.puzzle, searches, self._area, columns, _EM)
        items: dict[str, LegendItem] = {}
        for layout, search in zip(self._layouts, searches, strict=True):
            assert search.replay
            for stop in (
                (0, self._last) if self._view == "tree" else (0,)
            ):  # a tree lists its goal only at the end
                layout.show(SearchSnapshot(search.replay, search.moment(stop)))
                items |= {item.text: item for item in layout.legend()}
        self._legend = list(items.values())
        bottom = self._area.bottom() + _EM / 2 + legend_height(self._legend, width)
        self._size = QSizeF(ceil(width + 2 * _MARGIN), ceil(bottom + _MARGIN))

    def _sentence(self, expansions: int, width: float) -> Paragraph:
        return Paragraph(lockstep_sentence(self.puzzle, self._lockstep.searches, expansions), width, _EM)

    def _paint(self, expansions: int, painter: QPainter) -> Slices:
        colours, width = theme.current(), self._area.width()
        self._title.paint(painter, QPointF(_MARGIN, _MARGIN))
        self._sentence(expansions, width).paint(painter, QPointF(_MARGIN, _MARGIN + self._title.height))
        searches = self._lockstep.searches
        snapshots = [
            SearchSnapshot(search.replay, search.moment(expansions)) for search in searches if search.replay
        ]
        match_rows(self._layouts, snapshots)
        for number, search in enumerate(searches):
            picture = self._grid.cells[number].picture
            self._grid.paint_heading(painter, number)
            draw_box(painter, picture, _EM, colours.surface, pen(colours.border, 1))
            self._layouts[number].show(snapshots[number])
            self._layouts[number].paint_whole(painter, picture.adjusted(6, 6, -6, -6))
            self._grid.paint_readings(painter, number, readings(self.puzzle, search, expansions))
            yield
        with scaled_at(painter, self._area.bottomLeft() + QPointF(0, _EM / 2), 1):
            paint_legend(painter, self._legend, width)

    def _paint_to_fit(self, paper: QSizeF, painter: QPainter) -> Slices:
        room = inside_margins(paper)
        scale = min(room.width() / self._size.width(), room.height() / self._size.height())
        with scaled_at(
            painter, room.topLeft() + QPointF((room.width() - scale * self._size.width()) / 2, 0), scale
        ):
            yield from self._paint(self._last, painter)

    def _frame(self, expansions: int) -> QImage:
        image = QImage(self._size.toSize(), QImage.Format.Format_RGBX8888)
        image.fill(QColor(theme.current().surface))
        with smooth_painter(image) as painter:
            for _slice in self._paint(expansions, painter):
                pass
        return image

    def _durations(self, stops: Sequence[int]) -> list[int]:
        usual = max(_QUICK_FRAME, min(_SLOW_FRAME, 2 * _QUICK_FRAME * _FRAMES // len(stops) - _QUICK_FRAME))
        rests = {0, *self._lockstep.finishes()}
        return [*(_REST_AT_FINISH if stop in rests else usual for stop in stops[:-1]), _REST_AT_END]


def animation_stops(lockstep: Lockstep, last: int) -> list[int]:
    """Every expansion of a short search. A long one speeds up, and stops where each search finishes."""
    if last <= _FRAMES:
        return list(range(last + 1))
    stops = [0, 1]
    for left in range(_FRAMES - 1, 0, -1):
        stops.append(max(stops[-1] + 1, round(stops[-1] * (last / stops[-1]) ** (1 / left))))
    return sorted({*stops, *(finish for finish in lockstep.finishes() if finish < last)})
