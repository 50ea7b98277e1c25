"""A search to trace by hand: the puzzle, the conventions and an empty table, and then the answer key."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from statewalk.classroom.conventions import conventions, search_summary
from statewalk.classroom.trace_table import FRONTIER_SHOWN, TraceRow, trace_rows
from statewalk.gui.base import theme
from statewalk.gui.base.drawing.shapes import pen
from statewalk.gui.base.drawing.text import text_width
from statewalk.gui.families.registry import scene_for
from statewalk.gui.families.scene import Frame
from statewalk.gui.handouts.handout import Handout, first_expansions, paint_picture
from statewalk.gui.handouts.paper import local_page, pdf_file
from statewalk.gui.handouts.typesetting import (
    CELL_PADDING,
    TABLE_TEXT_SIZE,
    PageFlow,
    Paragraph,
    Paragraphs,
    Table,
    TableRow,
    code_lines,
    heading,
)
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.narration import number_text
from statewalk.search.options import Options
from statewalk.search.replay import Replay
from statewalk.search.run import Search
from statewalk.support.i18n import _, ngettext
from statewalk.support.work import Progress, Work

_GAP = 12.0
_PICTURE = QSizeF(250, 160)
_SUBJECT_WIDTH = 96.0
_RULES_BESIDE_PICTURE = 8
_TALLEST_BLANK = 140.0
_LEAST_STRETCH, _MOST_STRETCH = 0.85, 1.6  # of a blank row, against the height that its answer usually takes
_LONGEST_SHORT_CODE, _LONGEST_CODE = 160, 2400  # characters: at the usual size, and in small print

_CHILDREN_SHOWN = 12
_STEPS_MEASURED = 2000
_HANDWRITING = 1.25  # how much wider handwriting is than print
_HANDWRITTEN_LINE, _SHORTEST_BLANK = 16.0, 40.0
_WIDEST_STATE = 138.0
_STATE, _CHILDREN, _FRONTIER = 2, -2, -1  # the columns with most to write


class WorksheetHandout(Handout):
    def searching(self) -> Work[None]:
        self._worksheet = yield from Worksheet.tracing(self.puzzle, self.options, self.steps)

    def drawing(self, suffix: str) -> Work[bytes]:
        question, key = PageFlow(local_page()), PageFlow(local_page())
        question.add(26, partial(_paint_name_line, question.width))
        question.add_text(heading(self.puzzle.title, question.width))
        yield from self._worksheet.adding_question(question, self._worksheet.puzzle.code())
        title = _("Answer key: {title}").format(title=self.puzzle.title)
        key.add_text(heading(title, key.width, *self._worksheet.outcome()))
        yield from self._worksheet.adding_answers(key)
        return (yield from pdf_file(question.pages() + key.pages(), self.puzzle.title))


class Worksheet:
    """One search of one puzzle. Any thread may trace it, but only the window's may lay it out."""

    def __init__(self, puzzle: PuzzleModel, search: Search) -> None:
        self.puzzle, self.search = puzzle, search
        self._rows: list[TraceRow] = []

    @classmethod
    def tracing(cls, puzzle: PuzzleModel, options: Options, steps: int | None) -> Work["Worksheet"]:
        search = yield from first_expansions(puzzle, options, steps)
        worksheet = cls(puzzle if search.method.informed else puzzle.without_h(), search)
        for row in trace_rows(puzzle, worksheet.search, puzzle.short_text):
            worksheet._rows.append(row)
            yield Progress(_("Tracing"), row.step, worksheet.search.steps)
        return worksheet

    def adding_question(
        self, flow: PageFlow, code: str | None, notes: Sequence[tuple[str, str]] = ()
    ) -> Work[None]:
        """`notes` are (subject, text), and follow the conventions."""
        rules = [*conventions(self.puzzle, self.search), (_("The table"), _how_to_fill()), *notes]
        add_question(flow, self.puzzle, self._task(), rules)
        add_code(flow, code)
        flow.add_text(Paragraphs())
        yield Progress(_("Drawing"), 0)
        table = TraceTable(self.search, self._rows, flow.width)
        # All blank rows are equally tall, so that their heights do not hint at the answers. They are
        # made as tall as they can be without needing another page.
        usual = min(_TALLEST_BLANK, max(map(table.handwritten_height, self._rows), default=_TALLEST_BLANK))
        heights = range(int(min(_TALLEST_BLANK, _MOST_STRETCH * usual)), int(_LEAST_STRETCH * usual), -1)
        height = min(heights, key=lambda tried: flow.pages_with(table, len(self._rows), tried))
        flow.add_table(table, [table.blank_row(row.step, height) for row in self._rows])

    def _task(self) -> str:
        words = _("{algorithm}: trace it by hand, to the end.")
        if self.search.was_stopped:
            words = ngettext(
                "{algorithm}: trace its first step by hand.",
                "{algorithm}: trace its first {count:,} steps by hand.",
                len(self._rows),
            )
        return words.format(algorithm=_(self.search.method.title), count=len(self._rows))

    def outcome(self) -> list[str]:
        lines = [search_summary(self.puzzle, self.search)]
        path = self.search.result.path if self.search.result else None
        if path and path.moves:
            labels = map(self.puzzle.move_label, path.states, path.moves)
            lines.append(_("The moves: {moves}").format(moves=";  ".join(labels)))
        return lines

    def adding_answers(self, flow: PageFlow) -> Work[None]:
        table, answers = TraceTable(self.search, self._rows, flow.width), []
        for row in self._rows:
            answers.append(table.filled_row(row))
            yield Progress(_("Drawing"), 0)
        flow.add_table(table, answers)


def add_question(flow: PageFlow, puzzle: PuzzleModel, task: str, notes: Sequence[tuple[str, str]]) -> None:
    """The picture and the rules, the task, and then each (subject, text)."""
    width, scene, rules = flow.width, scene_for(puzzle), puzzle.rules_in_words()
    picture = _PICTURE * scene.print_size
    beside = width - picture.width() - _GAP
    first_rules = (Paragraph(rule, beside, 12, most_lines=8) for rule in rules[:_RULES_BESIDE_PICTURE])
    aim = Paragraphs(Paragraph(puzzle.aim(), beside, 13, bold=True, most_lines=8), *first_rules, gap=5)

    def paint_puzzle(painter: QPainter, corner: QPointF) -> None:
        paint_picture(painter, QRectF(corner, picture), scene, Frame.still(puzzle.start))
        aim.paint(painter, corner + QPointF(width - beside, 0))

    flow.add(max(picture.height(), aim.height) + _GAP, paint_puzzle)
    for rule in rules[_RULES_BESIDE_PICTURE:]:
        flow.add_text(Paragraphs(Paragraph(rule, width, 12)), gap=2)
    flow.add_text(Paragraphs(Paragraph(task, width, 13, bold=True)), gap=4)
    for subject, text in notes:
        _add_pair(flow, subject, Paragraph(text, width - _SUBJECT_WIDTH, 11, most_lines=40))


def add_code(flow: PageFlow, code: str | None) -> None:
    """A code that is too long is left out, because part of one would be useless."""
    if code and len(code) <= _LONGEST_CODE:
        size = 11 if len(code) <= _LONGEST_SHORT_CODE else 8
        _add_pair(flow, _("Code"), code_lines(code, flow.width - _SUBJECT_WIDTH, size))


def _how_to_fill() -> str:
    return _(
        "A step takes one node from the frontier; its action is expand, goal, skip or cut off. Number "
        "the nodes in the order in which they are added. List the frontier next node first, up to "
        "{count}."
    ).format(count=FRONTIER_SHOWN)


def _paint_name_line(width: float, painter: QPainter, corner: QPointF) -> None:
    name, right = Paragraph(_("Name"), 200, 11), corner.x() + width
    name.paint(painter, QPointF(right - 466, corner.y()), Qt.AlignmentFlag.AlignRight)
    painter.setPen(pen(theme.current().border, 0.7))
    painter.drawLine(QLineF(right - 260, corner.y() + name.height, right, corner.y() + name.height))


def _add_pair(flow: PageFlow, subject: str, right: Paragraph | Paragraphs) -> None:
    left = Paragraph(subject, _SUBJECT_WIDTH - 6, 11, bold=True)

    def paint(painter: QPainter, corner: QPointF) -> None:
        left.paint(painter, corner)
        right.paint(painter, corner + QPointF(_SUBJECT_WIDTH, 0))

    flow.add(max(left.height, right.height) + 3, paint)


class _Column(NamedTuple):
    title: str
    width: float  # 0 if it has a `share` of the width that the other columns leave
    value: Callable[[TraceRow], Sequence[object]]  # a cell's paragraphs
    share: float = 0


class TraceTable(Table):
    """The table in which a search is traced, with a row for each step."""

    def __init__(self, search: Search, rows: Sequence[TraceRow], width: float) -> None:
        self._columns = columns = _columns(search, rows)
        fixed = [0 if each.share else max(each.width, _width_for(each.title, bold=True)) for each in columns]
        per_share = (width - sum(fixed)) / sum(each.share for each in columns)
        widths = [own or each.share * per_share for each, own in zip(columns, fixed, strict=True)]
        super().__init__([each.title for each in columns], widths)

    def filled_row(self, row: TraceRow) -> TableRow:
        return self.row([column.value(row) for column in self._columns])

    def blank_row(self, step: int, height: float) -> TableRow:
        return self.row([[step], *[[]] * (len(self._columns) - 1)])._replace(height=height)

    def handwritten_height(self, row: TraceRow) -> float:
        """The least height in which a student could write this row."""
        texts = {_STATE: row.state, _CHILDREN: row.added_text(), _FRONTIER: row.frontier_text()}
        lines = (
            ceil(_HANDWRITING * text_width(text, TABLE_TEXT_SIZE) / self.widths[at])
            for at, text in texts.items()
        )
        return max(_SHORTEST_BLANK, _HANDWRITTEN_LINE * max(lines))


def _width_for(text: str, *, bold: bool = False) -> float:
    """The width of a column that holds this text on one line."""
    return text_width(text, TABLE_TEXT_SIZE, bold=bold) + 2 * CELL_PADDING + 2


def _columns(search: Search, rows: Sequence[TraceRow]) -> list[_Column]:
    method, replay = search.method, Replay(search)
    by_cost = method.informed or method.frontier.key_name == "g"

    def note(node: int) -> str:
        name = "f" if method.informed else "g"
        return f"{name}={number_text(replay.priority(node - 1))}" if by_cost else ""

    def number_width(value: Callable[[int], float]) -> float:
        """Wide enough for the longest number, which must not break across lines."""
        texts = (number_text(value(node)) for node in search.trace.taken[:_STEPS_MEASURED])
        return max(36, _width_for(max(texts, key=len, default="")))

    longest = max((row.state for row in rows), key=len, default="")
    state_width = min(_WIDEST_STATE, _HANDWRITING * text_width(longest, TABLE_TEXT_SIZE) + 4 * CELL_PADDING)
    g = _Column("g", number_width(search.trace.costs.__getitem__), lambda row: [number_text(row.g)])
    columns = [
        _Column(_("Step"), 36, lambda row: [row.step]),
        _Column(_("Node"), 48, lambda row: [f"#{row.node}"]),
        _Column(_("State"), state_width, lambda row: [row.state]),
        g if by_cost else _Column(_("Depth"), 32, lambda row: [row.depth]),
    ]
    if method.informed:
        columns += [
            _Column("h", number_width(replay.h), lambda row: [row.h]),
            _Column("f", number_width(replay.priority), lambda row: [row.f]),
        ]
    return [
        *columns,
        _Column(_("Action"), 56, lambda row: [row.action_text()]),
        _Column(_("Children kept"), 0, lambda row: _children_lines(row, note), share=5.6),
        _Column(_("Frontier after"), 0, lambda row: [row.frontier_text() or "–"], share=3),
    ]


def _children_lines(row: TraceRow, note: Callable[[int], str]) -> list[str]:
    lines = [f"#{node}  {state}  {note(node)}" for node, state in row.added[:_CHILDREN_SHOWN]]
    if len(row.added) > _CHILDREN_SHOWN:
        lines.append(f"… #{row.added[-1][0]}")
    return lines or ["–"]
