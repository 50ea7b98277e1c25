"""What a text says about a graph, and the rules that its forms share: headings, matrices and titles."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from statewalk.puzzles.graph.spec import INFINITY_WORDS, amount, node_name
from statewalk.support.documents import at_line
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import excerpt, folded

# Patterns for whole names of variables, keys and columns.
START_NAME = r"(start(ing)?|initial|source|src)([_ ]?(node|state|vertex|city))?"
GOAL_NAME = r"(goal|target|end|destination|dest)s?([_ ]?(node|state|vertex|city)s?)?"
H_NAME = (
    r"h\d?|hn|h\(n\)|h[_ ].*|.*[_ ]hn?|.*heur.*|.*sld.*|estimates?|straight[-_ ]?line.*|ヒューリスティック.*"
)
COST_NAME = (
    r"((edge|step|path) )?(costs?|weights?|distance|dist|length|len|km|miles|met(re|er)s|time|minutes|w"
    r"|コスト|重み|距離)\b.*"
)
_SOURCE = (
    r"(from|source|src|origin|start|tail|parent|u)( ?(node|city|vertex|id))?"
    r"|(node|city|town|vertex) ?[1a]|始点|出発地?"
)
_TARGET = (
    r"(to|target|dst|dest|destination|end|head|child|neighbou?r|v)( ?(node|city|vertex|id))?"
    r"|(node|city|town|vertex) ?[2b]|終点|到着地?"
)
_ONE_WAY = r"(is )?(directed|one[- ]?way)|一方通行"
_TWO_WAY = r"(is )?(undirected|two[- ]?way|bi-?directional|both( ways)?|mutual)|双方向"
_YES_OR_NO = {
    "yes": True,
    "y": True,
    "true": True,
    "1": True,
    "no": False,
    "n": False,
    "false": False,
    "0": False,
}
_NUMBERING = r"|id|edge( id)?|no\.?|#|index|key|row|unnamed.*"
_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,'\s]*(e[-+]?\d+)?", re.IGNORECASE)
_NO_EDGE = ("", "-", "–", "x", "none", "-1", *INFINITY_WORDS)


class WrittenEdge(NamedTuple):
    source: Any
    target: Any
    cost: Any = None  # None where the text gives none
    is_one_way: bool | None = None  # None where the edge itself does not say
    line: int = 0


@dataclass
class WrittenGraph:
    """A graph as it was read: not yet checked, and perhaps without a start, a goal or a direction."""

    edges: list[WrittenEdge] = field(default_factory=list)
    is_adjacency: bool = False  # it lists where each node leads, so its entries are one-way and in order
    directed: bool | None = None  # as a flag in the text says
    order: str | None = None
    start: Any = None
    goals: list[Any] = field(default_factory=list)
    nodes: list[Any] = field(default_factory=list)
    h: dict[str, Any] = field(default_factory=dict)
    h_label: str = ""  # of a table that is taken for h, though it is not called so
    places: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def names(self) -> dict[str, None]:
        """The nodes' names, in the order in which they first appear."""
        ends = (end for edge in self.edges for end in edge[:2])
        return dict.fromkeys(str(name) for name in [*ends, *self.nodes])

    def skip_title(self, line: int, text: str) -> None:
        """Leave out a line of words, unless it may be data that was not understood."""
        words, names = re.findall(r"[\w.]+", text), self.names()
        has_a_figure = any(a in names and is_numeric(b) for a, b in pairwise(words))
        if has_a_figure or all(word in names or is_numeric(word) for word in words):
            raise not_an_edge(line, text)
        self.notes.append(_("Line {number} is skipped: “{text}”.").format(number=line, text=excerpt(text)))


def not_an_edge(line: int, text: str) -> StatewalkError:
    message = _("“{text}” is not an edge. Give from, to and perhaps a cost.")
    return at_line(line, message.format(text=excerpt(text)))


def is_numeric(cell: object) -> bool:
    return bool(_NUMBER.fullmatch(str(cell)))


def is_called(pattern: str, name: object) -> bool:
    word = " ".join(folded(str(name)[:60]).split())
    return bool(re.fullmatch(pattern, word) or re.fullmatch(pattern, word.replace("_", " ")))


def direction_word(word: object) -> bool | None:
    """True for a word that means one-way, and False for one that means two-way."""
    return True if is_called(_ONE_WAY, word) else False if is_called(_TWO_WAY, word) else None


def end_columns(headings: Sequence[str]) -> tuple[int, int] | None:
    """If these are the headings of a table of edges: where its from and to are."""
    source, target = (
        next((index for index, heading in enumerate(headings) if is_called(pattern, heading)), None)
        for pattern in (_SOURCE, _TARGET)
    )
    return None if source is None or target is None or any(map(is_numeric, headings)) else (source, target)


def edges_under_headings(
    headings: Sequence[str], rows: Sequence[tuple[int, Sequence[Any]]], graph: WrittenGraph
) -> None:
    """Add an edge for each (line, cells). The rows are as wide as the headings, with "" for an empty cell."""
    ends = end_columns(headings)
    assert ends
    others = {
        index: [cells[index] for _line, cells in rows]
        for index in range(len(headings))
        if index not in ends and any(cells[index] != "" for _line, cells in rows)
    }
    directions: list[bool | None] = [None] * len(rows)
    for index, cells in list(others.items()):
        if is_called(H_NAME, headings[index]):
            message = _(
                "The column “{name}” cannot be read here. Put h in a table of its own, below the edges."
            )
            raise StatewalkError(message.format(name=excerpt(headings[index])))
        if found := _directions(headings[index], cells):
            directions = found
            del others[index]
    cost = _cost_column(headings, others, max(ends))
    for (line, row), is_one_way in zip(rows, directions, strict=True):
        given = None if cost is None or row[cost] == "" else row[cost]
        graph.edges.append(WrittenEdge(row[ends[0]], row[ends[1]], given, is_one_way, line))
    for index in others:
        if index != cost and not is_called(_NUMBERING, headings[index]):
            graph.notes.append(_("The column “{name}” is not used.").format(name=excerpt(headings[index])))


def _directions(heading: str, cells: list[Any]) -> list[bool | None] | None:
    """Whether each edge is one-way, if that is what this column says."""
    meanings = {cell: direction_word(cell) for cell in set(map(str, cells))}
    if (yes := direction_word(heading)) is not None:  # a column of yes and no
        answers = {cell: _YES_OR_NO.get(folded(cell) or "no") for cell in meanings}
        meanings = {cell: None if answer is None else answer == yes for cell, answer in answers.items()}
    elif set(meanings.values()) == {None} and not is_called("dir(ection)?", heading):
        return None
    for cell, meaning in meanings.items():
        if meaning is None:
            message = _("In the column “{name}”, “{text}” says neither one-way nor two-way.")
            raise StatewalkError(message.format(name=excerpt(heading), text=excerpt(cell)))
    return [meanings[str(cell)] for cell in cells]


def _cost_column(headings: Sequence[str], columns: dict[int, list[Any]], last_end: int) -> int | None:
    """The one column that is called the cost; or else the one that holds numbers."""
    numeric = [
        index
        for index, cells in columns.items()
        if any(map(is_numeric, cells))
        and (not is_called(_NUMBERING, headings[index]) or (not headings[index] and index > last_end))
    ]
    surest = [index for index in columns if is_called(r"(cost|weight)\b.*", headings[index])]
    found = surest or [index for index in columns if is_called(COST_NAME, headings[index])] or numeric
    if len(found) > 1:
        message = _("“{one}” and “{other}” could each be the cost. Keep one, or call it “cost”.")
        raise StatewalkError(
            message.format(one=excerpt(headings[found[0]]), other=excerpt(headings[found[1]]))
        )
    return found[0] if found else None


def is_matrix_entry(cell: object) -> bool:
    return is_numeric(cell) or folded(str(cell)) in _NO_EDGE


def has_empty_diagonal(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether a table is square, with no edge from any node to itself."""
    is_square = len(rows) > 1 and all(len(row) == len(rows) for row in rows)
    return is_square and all(_entry(row[index]) in (None, 0) for index, row in enumerate(rows))


def matrix_graph(names: Sequence[Any], rows: Sequence[Sequence[Any]], lines: Sequence[int]) -> WrittenGraph:
    """An adjacency matrix: each row says where its node leads."""
    entries = [
        WrittenEdge(names[source], names[target], cell, None, lines[source])
        for source, row in enumerate(rows)
        for target, cell in enumerate(row)
        if source != target
    ]
    meanings = {cell: _entry(cell) for cell in {edge.cost for edge in entries}}
    _check_one_mark_for_no_edge(set(meanings.values()))
    edges = [edge for edge in entries if meanings[edge.cost]]
    # Half a matrix, with the other half left blank, may be a short way to write a two-way graph.
    below = [cell for index, row in enumerate(rows) for cell in row[:index]]
    above = [cell for index, row in enumerate(rows) for cell in row[index + 1 :]]
    is_half = any(set(half) == {""} for half in (below, above))
    return WrittenGraph(edges, is_adjacency=not is_half, nodes=list(map(node_name, names)))


def _entry(cell: Any) -> float | None:
    """None for a mark that means no edge. A cost that is not valid is refused later, with its edge's name."""
    if cell == math.inf or folded(str(cell)) in _NO_EDGE:
        return None
    try:
        return amount(cell, "")
    except StatewalkError:
        return 1


def _check_one_mark_for_no_edge(entries: Collection[float | None]) -> None:
    if None in entries and 0 in entries:
        raise StatewalkError(_("This matrix has 0 and another mark for “no edge”. Use only one of them."))
    highest = max(filter(None, entries), default=0)
    if None not in entries and 0 not in entries and re.fullmatch(r"9{3,}|10{3,}", str(highest)):
        message = _("In this matrix, {number} may be a cost or mean “no edge”. Write inf for no edge.")
        raise StatewalkError(message.format(number=highest))
