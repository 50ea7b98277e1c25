"""Reads a form's table of responses, which has a row for each student's answer."""

import re
from typing import NamedTuple

from statewalk.support.errors import StatewalkError
from statewalk.support.tables import Row, read_table, spreadsheet_numbers
from statewalk.support.text import folded

_HEADING_WITHIN = 12  # rows; a title may stand above it
_LONGEST_HEADING = 40  # of a name or an id. A longer one is a question, which may mention either

# What a column holds, by its heading. The first that fits counts.
_HEADINGS = {
    "time": r"^(?:timestamp|(?:start|completion|last modified) time|submitted(?: on| at)?|started(?: on)?"
    r"|completed|タイムスタンプ|(?:開始|完了)時刻)$",
    "answer": r"\b(?:answers?|responses?|trace|moves|solution|states|expan\w+|order)\b|回答|解答|答え|展開",
    "id": r"\b(?:id|e-?mail|user ?name|login|student (?:number|no))\b|学籍番号|学生番号|メール|ユーザー名",
    "name": r"\b(?:(?:sur|first|last)?name|student)\b|氏名|名前|^[姓名]$",
}


class Response(NamedTuple):
    row: int  # as a spreadsheet numbers it
    name: str
    ids: str  # every id and address in the row
    answers: tuple[str, ...]  # each cell that may be the answer
    text: str  # the whole row


def responses_in(text: str) -> list[Response] | None:
    """A response for each row. None for other text, such as one student's table or a gradebook."""
    try:
        rows = read_table(text, _heading_width, (",", ";", "\t")).rows
    except StatewalkError:
        return None
    heading = _find_heading(rows)
    if heading is None:
        return None
    kinds = [_kind(cell) for cell in heading.cells]
    body = [row for row in rows if row.line > heading.line and row.cells != heading.cells]
    numbers = spreadsheet_numbers(rows)
    responses = [_response(row, kinds, numbers[row.line]) for row in body]
    if "time" in kinds:
        return responses or None
    is_one_student = len(responses) > 1 and len({(each.name, each.ids) for each in responses}) == 1
    answers = (cell for row in body for cell in _cells(row, kinds, "answer"))
    return responses if not is_one_student and any(map(_is_a_list, answers)) else None


def _kind(heading: str) -> str:
    words = folded(heading[:500]).replace("_", " ")
    kind = next((kind for kind, pattern in _HEADINGS.items() if re.search(pattern, words)), "")
    return "" if kind in ("id", "name") and len(words) > _LONGEST_HEADING else kind


def _find_heading(rows: list[Row]) -> Row | None:
    for row in rows[:_HEADING_WITHIN]:
        kinds = set(map(_kind, row.cells[:200]))
        if kinds & {"name", "id"} and kinds & {"time", "answer"}:
            return row
    return None


def _heading_width(rows: list[Row]) -> int:
    heading = _find_heading(rows)
    return len(heading.filled) if heading else 0


def _cells(row: Row, kinds: list[str], *wanted: str) -> list[str]:
    return [row.cell(column) for column, kind in enumerate(kinds) if kind in wanted and row.cell(column)]


def _response(row: Row, kinds: list[str], number: int) -> Response:
    answers = _cells(row, kinds, "answer", "")
    if any(row.cells[len(kinds) :]):  # the last cell had separators in it, and no quotation marks
        answers.append(",".join(filter(None, row.cells[len(kinds) - 1 :])))
    if len(steps := _cells(row, kinds, "answer") or answers) > 1:  # a form may have a box for each step
        answers.append("\n".join(steps))
    name, ids = (" ".join(dict.fromkeys(_cells(row, kinds, kind))) for kind in ("name", "id"))
    return Response(
        number, " ".join(name.split()), " ".join(ids.split()), tuple(answers), "\t".join(row.filled)
    )


def _is_a_list(cell: str) -> bool:
    """A gradebook's column may be called “Trace” too, but it holds numbers or a few words."""
    return len(re.findall(r"\w+", cell[:500])) > 2
