"""Graphs as tables: rows of `from, to, cost`, lines such as `S -> A 2`, and adjacency matrices.

Every line must be an edge, a heading, a count, a setting, part of a table of h, a comment or a title.
"""

import re
from collections import Counter
from collections.abc import Collection

from statewalk.puzzles.graph.other_lines import (
    CLOSING_NUMBERS,
    LINK,
    MOST_TITLES,
    account_for_other_rows,
    apply_settings,
    no_cost,
    read_h,
    row_not_understood,
    split_off_h,
    split_off_settings,
    without_unheaded_h,
)
from statewalk.puzzles.graph.spec import MOST_EDGES
from statewalk.puzzles.graph.written import (
    WrittenEdge,
    WrittenGraph,
    edges_under_headings,
    end_columns,
    has_empty_diagonal,
    is_matrix_entry,
    is_numeric,
    matrix_graph,
    not_an_edge,
)
from statewalk.support.documents import at_line
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.tables import SPACES, Row, Table, plain_lines, read_table
from statewalk.support.text import excerpt, folded

_MOST_LINES = 3 * MOST_EDGES
_SAMPLE_LINES = 100
_MOST_ROWS_OF_BOARDS = 24
_COST_AFTER_A_NAME = re.compile(r"(.*?\S)(\s*[(\[:=,;\t]\s*|\s+)(-?[\d.,]*\d)[)\]]?")
_NOT_A_NAME = re.compile(r"[\[\]{}=#%]|:( |$)|^[^(]*\)|\([^)]*$|[,/].*[,/]|^\W*$|.{61}|^'.*'$")
_START_OF_A_BOARD = re.compile(r"[\W\d_xb]{4}")  # as in 412/503 -> 123/450
_ROW_OF_A_MAZE = re.compile(r"(?=.*[#%]|.*\.\.)[#%.SPG\d ]{3,}")
_LETTER = re.compile(r"[^\W\d_]")


def holds_graph_table(text: str) -> bool:
    """Whether the text is meant as a graph, be it right or wrong."""
    lines, settings = split_off_settings(plain_lines(text)[:_SAMPLE_LINES])
    lines = [line[:20_000] for line in lines]
    if _is_board_or_title(lines, text):
        return False
    if _is_written_with_links(lines):
        ends = [part for line in lines if (parts := _split_at_link(line)) for part in (parts[0], parts[2])]
        is_board = any(re.search(r"(\d\D?){7}|[,/].*[,/]", end) for end in ends)  # a board -> its goal
        return not is_board and _have_shared_ends([end.split()[0] for end in ends if end])
    try:
        separator, rows = _table(lines)
    except StatewalkError:
        return any(end_columns(re.split(r"[,;\t]", line)) for line in lines)
    if _header(rows, separator) is not None or _labelled_matrix(rows):
        return True
    edges = [row for row in rows if _is_edge(row.cells)]
    ends = [cell for row in edges for cell in row.cells[:2]]
    named = [row for row in edges if _names_nodes(row.cells)]
    unnamed = [row for row in edges if not _LETTER.search(row.cells[0])]
    if len(named) <= len(unnamed):
        # A start or a goal that is not one word is a board, or a square of a maze.
        ends_are_nodes = all(re.fullmatch(r"\w+", value) for _line, _key, value in settings)
        return ends_are_nodes and _is_graph_of_numbers(rows)
    if not _have_shared_ends(ends):
        return False
    has_costs = any(len(row.cells) == 3 for row in named)
    return len(named) >= (1 if has_costs and separator != SPACES else 2) and 4 * len(named) >= len(rows)


def _is_board_or_title(lines: list[str], text: str) -> bool:
    """Whether what looks like a graph of one edge is a small board of tiles, or the title of a maze."""
    filled = [line for line in lines if line]
    linked = [line for line in filled if _split_at_link(line)]
    if len(linked) == 1 and _START_OF_A_BOARD.match(linked[0]) and {"1", "2", "3"} <= set(linked[0]):
        return True
    # A row that begins with # is missing from `lines`, as a comment is.
    rows = [line for line in text.splitlines()[:_SAMPLE_LINES] if _ROW_OF_A_MAZE.fullmatch(line)]
    return len(rows) > 1 and all(map(_ROW_OF_A_MAZE.fullmatch, filled[1:]))


def _have_shared_ends(ends: list[str]) -> bool:
    """Edges share their ends, whereas tiles and the words of a sentence all differ."""
    return len(ends) <= 2 or len(set(ends)) < len(ends)


def read_graph_table(text: str) -> WrittenGraph:
    if len(all_lines := plain_lines(text)) > _MOST_LINES:
        message = _("The text has more than the limit of {limit:,} lines.")
        raise StatewalkError(message.format(limit=_MOST_LINES))
    lines, settings = split_off_settings(all_lines)
    lines, h_lines = split_off_h(lines)
    if _is_written_with_links(lines[:_SAMPLE_LINES]):
        separator, graph = SPACES, _linked_graph(lines)
    else:
        separator, rows = _table(lines)
        graph = _labelled_matrix(rows) or _headed_graph(rows, separator) or _bare_graph(rows)
    bare = [edge for edge in graph.edges if edge.cost is None]
    if 0 < len(bare) < len(graph.edges):
        raise no_cost(bare[0].line, bare[0][:2])
    _refuse_names_that_differ_in_case(graph)
    read_h(h_lines, graph)
    apply_settings(settings, graph)
    _make_numbers_plain(graph, separator)
    return graph


def _refuse_names_that_differ_in_case(graph: WrittenGraph) -> None:
    """A and a may well be two nodes, but Mill and mill are more likely a slip."""
    spellings: dict[str, str] = {}
    for edge in graph.edges:
        for name in map(str, edge[:2]):
            if len(name) > 2 and (other := spellings.setdefault(name.casefold(), name)) != name:
                message = _("“{one}” and “{other}” may be one node or two. Spell them alike, or rename one.")
                raise at_line(edge.line, message.format(one=excerpt(other), other=excerpt(name)))


# Lines such as S -> A 2


def _split_at_link(line: str) -> list[str] | None:
    parts = LINK.split(line[:1000].strip(' \t,;"'), maxsplit=1)
    return [part.strip() for part in parts] if len(parts) == 3 and all(parts) else None


def _is_written_with_links(lines: list[str]) -> bool:
    linked = [parts for line in lines if (parts := _split_at_link(line))]
    is_in_a_cell = any(re.search(r"[,;\t|]", parts[0]) for parts in linked)
    return (
        not is_in_a_cell
        and 2 * len(linked) > sum(map(bool, lines)) - min(len(linked) - 1, 2)
        and bool(linked)
    )


def _linked_graph(lines: list[str]) -> WrittenGraph:
    linked = {number: parts for number, line in enumerate(lines, 1) if (parts := _split_at_link(line))}
    sources = {parts[0] for parts in linked.values()}
    has_numbered_names = any(" " in parts[2] and parts[2] in sources for parts in linked.values())  # Room 2
    graph = WrittenGraph()
    for number, (source, link, target) in linked.items():
        found, cost = _COST_AFTER_A_NAME.fullmatch(target), None
        if found and not (has_numbered_names and found[2] == " " and found[1] not in sources):
            target, cost = found[1], found[3]
        if any(_NOT_A_NAME.search(name) or re.search("[,;(|>→]| - ", name) for name in (source, target)):
            raise not_an_edge(number, lines[number - 1])
        graph.edges.append(WrittenEdge(source, target, cost, link[-1] in ">→" and link[0] != "<", number))
    others = [Row(n, line.split(), line) for n, line in enumerate(lines, 1) if line and n not in linked]
    account_for_other_rows(others, graph)
    return graph


# Rows of cells


def _table(lines: list[str]) -> Table:
    """Without the columns that are empty throughout, and the empty cells at the end of each row."""
    separator, rows = read_table("\n".join(lines), lambda rows: sum(_fit(row.filled) for row in rows))
    wide = [row for row in rows if len(row.filled) > 1]
    used = {column for row in wide for column, cell in enumerate(row.cells) if cell}
    tidied = []
    for row in rows:
        cells = [" ".join(cell.split()) for column, cell in enumerate(row.cells) if cell or column in used]
        while not cells[-1]:
            cells.pop()
        tidied.append(row._replace(cells=cells))
    return Table(separator, tidied)


def _fit(cells: list[str]) -> int:
    """How much a row looks like part of a graph."""
    if len(cells) > 2 and all(map(is_matrix_entry, cells[1:])):
        return 2
    if len(cells) < 20 and end_columns(cells):
        return 3
    return len(cells) if _is_edge(cells) and len(cells) == 3 else int(len(cells) == 2)


def _is_edge(cells: list[str]) -> bool:
    has_a_cost = len(cells) == 3 and is_numeric(cells[2])
    return (has_a_cost or len(cells) == 2) and not any(_NOT_A_NAME.search(cell) for cell in cells[:2])


def _names_nodes(cells: list[str]) -> bool:
    """Whether the ends are names, and not tiles, a blank or the marks of a maze."""
    if any(re.search(r"(\d\D?){7}", cell) for cell in cells[:2]):
        return False
    lettered = [bool(_LETTER.search(cell)) for cell in cells[:2]]
    is_mark = {"x", "X", "b", "e", "None", "null"} & set(cells) or set(cells) <= set("SGEsge01")
    return all(lettered) or (len(cells) == 3 and any(lettered) and not is_mark)


def _is_graph_of_numbers(rows: list[Row]) -> bool:
    """Rows of numbers alone are a matrix or a list of edges, unless they count up as tiles do."""
    body = [row.cells for row in rows if len(row.cells) > 1 and all(map(is_matrix_entry, row.cells))]
    cells = [cell for row in body for cell in row]
    if not any(map(is_numeric, cells)) or 2 * len(body) <= len(rows):
        return False
    if has_empty_diagonal(body):
        return True
    if len(body) < 3 or not all(map(_is_edge, body)) or len(set(cells)) <= 3:
        return False
    # The first row of a board may be its size.
    return len(body) > _MOST_ROWS_OF_BOARDS or not (_are_boards(body) or _are_boards(body[1:]))


def _are_boards(rows: list[list[str]]) -> bool:
    """Nearly every number comes once, or else once in each of several boards."""
    counts = Counter(cell for row in rows for cell in row)
    times, tiles = Counter(counts.values()).most_common(1)[0]
    first = rows[0] + rows[1]
    return 4 * tiles >= 3 * len(counts) and (times == 1 or len(set(first)) == len(first))


def _header(rows: list[Row], separator: str) -> int | None:
    """The index of the row that names the columns, if there is one."""
    for index, row in enumerate(rows[: min(MOST_TITLES, len(rows) - 1)]):
        is_sentence = separator == SPACES and len(row.cells) > max(3, len(rows[index + 1].cells))
        if not is_sentence and end_columns(row.cells):
            others = (other for other in rows if other.cells != row.cells)
            is_edge = len(row.cells) == 2 and any(set(row.cells) & set(other.cells) for other in others)
            return None if is_edge else index  # nodes may be called start and end, or u and v
    return None


def _headed_graph(rows: list[Row], separator: str) -> WrittenGraph | None:
    if (index := _header(rows, separator)) is None:
        return None
    header, graph = rows[index], WrittenGraph()
    ends = end_columns(header.cells) or ()
    headings = header.cells + [""] * (len(header.cells) == 2)  # costs may have no heading
    below = [row for row in rows[index + 1 :] if row.cells != header.cells]
    if below and not any(map(below[0].cell, ends)) and not any(map(is_numeric, below[0].cells)):
        del below[0]  # a row of units
    body = [row for row in below if all(map(row.cell, ends))]
    if len(body) > 1 and _is_closing_words(body[-1], body[:-1], ends):
        body.pop()
    for row in body:
        if len(row.cells) > len(headings):
            raise row_not_understood(row)
    edges_under_headings(
        headings, [(row.line, list(map(row.cell, range(len(headings))))) for row in body], graph
    )
    lines = {row.line for row in body}
    account_for_other_rows(rows[:index] + [row for row in below if row.line not in lines], graph)
    return graph


def _is_closing_words(row: Row, others: list[Row], ends: Collection[int]) -> bool:
    """Such as END OF INPUT, under rows that have numbers."""
    names = {other.cell(end) for other in others for end in ends}
    has_numbers = all(any(map(is_numeric, other.cells)) for other in others)
    return has_numbers and names.isdisjoint(row.cells) and not any(map(is_numeric, row.cells))


def _bare_graph(rows: list[Row]) -> WrittenGraph:
    """Rows with no header: edges, or a matrix whose nodes are numbered from 0."""
    if matrix := _numbered_matrix(rows):
        return matrix
    edges = [row for row in rows if _is_edge(row.cells)]
    if len(edges) > 1 and CLOSING_NUMBERS.fullmatch(" ".join(edges[-1].cells)):
        edges.pop()
    if any(len(row.cells) == 3 for row in edges):
        edges = [row for row in edges if len(row.cells) == 3]
    for index in (0, -1):
        if len(edges) > 1 and _is_no_edge(edges[index], edges[1:] if index == 0 else edges[:-1]):
            del edges[index]
    if not rows:
        return WrittenGraph()
    if not edges:
        raise row_not_understood(rows[0])
    if all(
        len(row.cells) == 2 and is_numeric(row.cells[1]) and not is_numeric(row.cells[0]) for row in edges
    ):
        raise row_not_understood(edges[0])  # these are names and their numbers
    graph = WrittenGraph(
        [WrittenEdge(row.cells[0], row.cells[1], row.cell(2) or None, None, row.line) for row in edges]
    )
    lines = {row.line for row in edges}
    others = [row for row in rows if row.line not in lines]
    account_for_other_rows(without_unheaded_h(others, graph), graph)
    return graph


def _is_no_edge(row: Row, others: list[Row]) -> bool:
    """Whether the first or the last row, which has the shape of an edge, is a title or a line of counts."""
    names = {name for other in others for name in other.cells[:2]}
    ends = row.cells[:2]
    if all(end.isdecimal() and len(end) < 9 for end in ends):
        return row.line < others[0].line and _is_counts(row, names, len(others))
    if not names.isdisjoint(ends):
        return False
    if all(len(name) <= 2 or name.isdecimal() for name in names):
        return max(map(len, ends)) > 2
    if len(row.cells) == 2 and len(others) > 1:
        raise _may_be_an_edge(row)
    return False


def _is_counts(row: Row, names: set[str], edges: int) -> bool:
    counts = list(map(int, row.cells[:2]))
    highest = max((int(name) for name in names if name.isdecimal() and len(name) < 9), default=-2)
    if highest < 0:  # the nodes have names
        return True
    if counts in ([len(names), edges], [edges, len(names)]) and max(counts) > highest + 1:
        return True  # as an edge, it would lead to a node far past the others
    has_spare_line = len(row.cells) == 2 and counts[1] == edges - 1  # a last line may be a start and a goal
    is_for_nodes = counts[0] in (len(names), highest, highest + 1)
    if is_for_nodes and (counts[1] == edges or has_spare_line or counts[1] > highest + 1):
        raise _may_be_an_edge(row)
    return False


def _may_be_an_edge(row: Row) -> StatewalkError:
    message = _(
        "“{text}” may be an edge, or else a title or a line of counts. "
        "Delete it, or put the heading “from, to” above the edges."
    )
    return at_line(row.line, message.format(text=excerpt(row.text)))


# Matrices


def _labelled_matrix(rows: list[Row]) -> WrittenGraph | None:
    """A row of names, and then a row for each of them that begins with its name."""
    for index, header in enumerate(rows[:MOST_TITLES]):
        for names in (header.cells[1:], header.cells):  # with a cell in the corner, or without one
            body = rows[index + 1 : index + 1 + len(names)]
            if len(names) < 2 or [row.cells[0] for row in body] != names or len(set(names)) < len(names):
                continue
            cells = [[row.cell(column + 1) for column in range(len(names))] for row in body]
            is_square = all(len(row.cells) <= len(names) + 1 for row in body)
            if is_square and has_empty_diagonal(cells):
                graph = matrix_graph(names, cells, [row.line for row in body])
                _account_around_matrix(rows[:index] + rows[index + 1 + len(names) :], graph)
                return graph
    return None


def _numbered_matrix(rows: list[Row]) -> WrittenGraph | None:
    body = [row for row in rows if len(row.cells) > 1 and all(map(is_matrix_entry, row.cells))]
    cells = [row.cells for row in body]
    if not has_empty_diagonal(cells):
        return None
    if len(cells) == 3 and cells != [list(column) for column in zip(*cells, strict=True)]:
        message = _(
            "These three rows may be edges or a matrix. Put “from, to, cost” or the nodes’ names above them."
        )
        raise at_line(body[0].line, message)
    graph = matrix_graph(range(len(body)), cells, [row.line for row in body])
    lines = {row.line for row in body}
    _account_around_matrix([row for row in rows if row.line not in lines], graph)
    return graph


def _account_around_matrix(rows: list[Row], graph: WrittenGraph) -> None:
    size = [str(len(graph.nodes))]
    account_for_other_rows([row for row in without_unheaded_h(rows, graph) if row.cells != size], graph)


# Numbers as spreadsheets write them


def _make_numbers_plain(graph: WrittenGraph, separator: str) -> None:
    """Remove the marks between thousands, and turn decimal commas into points."""
    numbers = {folded(edge.cost) for edge in graph.edges if edge.cost} | set(graph.h.values())
    has_commas = any("," in number for number in numbers)
    has_decimal_points = any(re.fullmatch(r"0\.\d+|\d*\.(\d\d?|\d{4,})", number) for number in numbers)
    # Where a comma is the decimal mark, cells are parted by semicolons or tabs, and 1.200 is 1200.
    may_group_with_points = has_commas or (separator in ";\t" and not has_decimal_points)
    graph.edges = [
        edge._replace(cost=_plain_number(edge.cost, may_group_with_points, edge.line)) if edge.cost else edge
        for edge in graph.edges
    ]
    graph.h = {name: _plain_number(h, may_group_with_points, 0) for name, h in graph.h.items()}


def _plain_number(text: str, may_group_with_points: bool, line: int) -> str:
    if text.isdecimal() or not is_numeric(text):
        return text
    text = folded(text)
    found = re.fullmatch(r"([1-9]\d{0,2})([,.])(\d{3})", text)
    if found and (found[2] == "," or may_group_with_points):
        message = _("“{text}” could be thousands or a decimal. Write {whole} or {decimal}.")
        message = message.format(text=text, whole=found[1] + found[3], decimal=f"{found[1]}.{found[3]}0")
        raise at_line(line, message) if line else StatewalkError(message)
    grouped = re.fullmatch(r"[1-9]\d{0,2}([,.' ])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?", text)
    if grouped and not found:
        text = text.replace(grouped[1], "")
    return text.replace(",", ".") if text.count(",") == 1 else text
