"""Splits text into rows and cells, as a spreadsheet saves a table or a person types one."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from statewalk.support.documents import at_line
from statewalk.support.i18n import _

ALIGNED = "  "  # as a separator: two spaces or more, between columns that are lined up
SPACES = " "  # as a separator: any run of spaces and tabs
SEPARATORS = ("\t", ";", ",", "|", ALIGNED, SPACES)

_SAMPLE_LINES = 100
_SAMPLE_CHARACTERS = 100_000
_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?[,;\t]*$', re.MULTILINE)
_CODE_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"[|+:\s]*-{3}[-|+:\s]*")


class Row(NamedTuple):
    line: int  # on which it begins, from 1
    cells: list[str]  # with no spaces around them; empty ones are kept
    text: str  # as it was written

    def cell(self, column: int | None) -> str:
        """Empty if the row has no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    separator: str
    rows: list[Row]


def plain_lines(text: str) -> list[str]:
    """The lines, with Excel's `sep=` hint and Markdown's code fences emptied, so that the numbers stay."""
    return _CODE_FENCE.sub("", _EXCEL_HINT.sub("", _with_plain_line_ends(text))).split("\n")


def read_table(
    text: str,
    score: Callable[[list[Row]], float] | None = None,
    separators: Sequence[str] = SEPARATORS,
    *,
    keep_brackets: bool = False,
) -> Table:
    """Split at the separator whose first rows get the highest score. In a tie, the earlier one wins.

    The default score is the number of rows that share the commonest width, of two cells or more.
    """
    hint = _EXCEL_HINT.match(_with_plain_line_ends(text[:100]))
    if hint and hint[1] in separators:
        separators = [hint[1]]
    sample = plain_lines(text[:_SAMPLE_CHARACTERS])[:_SAMPLE_LINES]

    def fit(separator: str) -> float:
        rows = [row for row, _is_closed in _rows(sample, separator, keep_brackets) if _has_data(row)]
        return (score or _rows_of_one_width)(rows)

    best = max(separators, key=fit)
    return Table(best, split_rows(text, best, keep_brackets=keep_brackets))


def split_rows(
    text: str, separator: str, *, keep_brackets: bool = False, keep_empty: bool = False
) -> list[Row]:
    """`keep_brackets` leaves a cell such as (3,3,L) whole, though it has no quotation marks."""
    rows = []
    for row, is_closed in _rows(plain_lines(text), separator, keep_brackets):
        if not is_closed:
            raise at_line(row.line, _("A quotation mark opens here, and is never closed."))
        if keep_empty or _has_data(row):
            rows.append(row)
    return rows


def unquoted(cell: str) -> str:
    """Takes off the quotation marks that a spreadsheet puts round a whole cell."""
    return cell[1:-1].replace('""', '"').strip() if re.fullmatch(r'"(?:[^"]|"")*+"', cell) else cell


def spreadsheet_numbers(rows: Sequence[Row]) -> dict[int, int]:
    """Each row's number in a spreadsheet, by its line. The two differ after a cell of several lines."""
    numbers, extra_lines = {}, 0
    for row in rows:
        numbers[row.line] = row.line - extra_lines
        extra_lines += row.text.count("\n")
    return numbers


def _with_plain_line_ends(text: str) -> str:
    return re.sub(r"\r\r?\n|\r", "\n", text.removeprefix("\ufeff").rstrip("\x1a"))  # \x1a ends a DOS file


def _has_data(row: Row) -> bool:
    return any(row.cells) and not _MARKDOWN_RULE.fullmatch(row.text[:1000])


def _rows_of_one_width(rows: list[Row]) -> int:
    widths = [len(row.cells) for row in rows if len(row.cells) > 1]
    return max(map(widths.count, set(widths)), default=0)


def _rows(lines: list[str], separator: str, keep_brackets: bool) -> Iterator[tuple[Row, bool]]:
    """Each row, and whether its quotation marks are closed. A quoted cell may run over several lines."""
    if separator == ALIGNED:
        delimiter, prepared = "\t", [re.sub(r"\s{2,}", "\t", line.strip()) for line in lines]
    elif separator == SPACES:
        delimiter, prepared = " ", [" ".join(line.split()) for line in lines]
    else:
        delimiter, prepared = separator, lines
    # One more line, which only a quotation that is never closed takes in.
    reader = csv.reader((f"{line}\n" for line in [*prepared, ""]), delimiter=delimiter, skipinitialspace=True)
    while (first := reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error:  # the cell is past csv's limit of 131,072 characters
            if reader.line_num > first + 1:
                yield Row(first + 1, [], lines[first]), False
                return
            cells = [lines[first]]
        text = "\n".join(lines[first : reader.line_num])
        if keep_brackets and '"' not in text:
            cells = _rejoined_in_brackets(cells, separator)
        yield Row(first + 1, [cell.strip() for cell in cells], text), reader.line_num <= len(lines)


def _rejoined_in_brackets(cells: list[str], separator: str) -> list[str]:
    groups: list[list[str]] = []
    depth = 0
    for cell in cells:
        if not depth:
            groups.append([])
        groups[-1].append(cell)
        depth = max(0, depth + sum(map(cell.count, "([{（")) - sum(map(cell.count, ")]}）")))
    return [separator.join(group) for group in groups]
