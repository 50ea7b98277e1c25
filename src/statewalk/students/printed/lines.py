"""Splits printed or typed text into lines, be it a list, a table or JSON. It knows nothing of puzzles."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from statewalk.support.documents import at_line
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.tables import SPACES, Row, plain_lines, read_table, unquoted
from statewalk.support.text import folded

HEAD_LINES = 20  # how far down a name, a table's heading or the first state may be
ARROW = r"→|⇒|⟶|-{1,2}>|=>"
NOT_EXPANDED = r"skip(?:ped)?|stale|cut[- ]?off|スキップ|打ち切り"
ITERATION = r"(?:iteration|depth|limit|bound|threshold|level|反復|深さ)[a-z =(,]{0,20}\d[\d.]{0,9}\)?"

_LONGEST_LINE = 50_000

Label = Literal["trace", "path", "visited", "answer", "working", "about", ""]

# A label such as "Order of expansion:" has the first meaning for which it holds a word.
_WORKING = (
    "frontier|fringe|queue|stack|open|child(?:ren)?|neighbou?rs|successors|generated|cost|フロンティア|コスト"
)
_LABELS: dict[Label, str] = {
    "about": "name|student|author|id|e-?mail|date|class|course|名前|氏名|学籍番号",
    "working": f"{_WORKING}|number|total|count|length|distance|time",
    "path": "moves?|path|route|手順|経路",
    "trace": "trace|expan(?:d|ded|ding|sions?)|展開順?|トレース",
    "visited": "visit(?:ed|ing)?|explored|closed|order|traversal|訪問順?",
    "answer": "answers?|solution|result|output|states?|nodes?|current|答え?|解答|状態",
}
_LABEL = re.compile(r"([^\W\d_][\w *'’/-]{0,40})[:：=]\s*")
_WORKING_AT_THE_END = re.compile(rf"[\s,;|(\[]{{1,9}}(?:{_WORKING})\s?[:：=].*", re.IGNORECASE)
_ITERATION_LABEL = re.compile(rf"{ITERATION}\s?[:：]\s*(?=\S)", re.IGNORECASE)
_NUMBERING = re.compile(
    r"(?:(?:step|move|expansion) ?)?#?\d{1,6}(?:[.):]\s+|[.):](?=[^\d\s])|\s+(?=[(\[](?![fgh] ?=)))"
    r"|(?:#|(?:step|expansion) ?)\d{1,6}\s+(?:[-–]\s+)?|[-*•]\s+",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"#(?!\d|[ \d]+$|[A-Z/0]{3,6}[!?,;\t])|//")  # but a spreadsheet's #REF! is a cell
_RULED_LINE = re.compile(r"(?!\[\]$)[-=─_|+:,;.*\s\[\]]*")
_STATE_AFTER_A_SENTENCE = re.compile(r"(?<=[.。])  \[")  # as `statewalk solve` prints each move

_STATE_COLUMNS = (
    "state|states|state expanded|expanded state|状態|expanded|expanded node|node expanded|node|ノード"
)
_MOVE_COLUMNS = "move|moves|手"
_ACTION_COLUMNS = "action|動作"
_STEP_COLUMNS = "step|order|#|no|no.|n|ステップ"
_NUMBER_COLUMNS = "g|h|f|depth|cost"
_VALUE_CELL = r"(?:\d{1,9} ?[+=] ?){0,4}(?:\d{1,15}(?:\.\d{1,15})?|inf|∞)"


class Line(NamedTuple):
    number: int  # in the file, from 1
    written: str  # with its indentation
    text: str  # without its numbering, its label and any comment
    label: Label = ""  # its own, or that of a heading above it such as "Path:"
    label_above: Label = ""  # of an earlier line, whose list this one may continue
    is_iteration: bool = False  # as in "Limit 2: S, A, B"


def name_given(head: list[str]) -> str | None:
    """The name on a line such as “Name: Ada”."""
    return value_of("name|student|author|名前|氏名", head)


def value_of(labels: str, head: list[str]) -> str | None:
    """What follows the first of these labels in a file's first lines, even in a comment or a table."""
    pattern = re.compile(rf"""\W{{0,4}}(?:{labels})["']?\s{{0,9}}[:：=,;\t](.*)""", re.IGNORECASE)
    values = (found[1].strip(" \t,;\"'") for line in head if (found := pattern.match(line)))
    return next(filter(None, values), None)


def answer_lines(text: str, longest_line: int = _LONGEST_LINE) -> list[Line]:
    """Leaves out empty lines, comments, and lines whose label says that they are not the answer."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    lines = plain_lines(text)
    if not any(map(str.strip, lines)):
        raise StatewalkError(_("The file is empty."))
    if max(map(len, lines)) > longest_line:
        words = _("A line is longer than the limit of {count:,} characters.")
        raise StatewalkError(words.format(count=longest_line))
    return _from_json(text) or _from_table(text) or _from_list(lines)


def is_heading(text: str) -> bool:
    """Whether the text is one word such as “State” or “Path”."""
    return len(text) < 20 and " " not in text and _meaning(text) in ("trace", "path", "visited", "answer")


def without_working(text: str) -> str:
    """Takes off the end of a line such as “A, frontier: B, C”."""
    return _WORKING_AT_THE_END.sub("", text) if re.search("[:：=]", text) else text


def after_any_label(text: str) -> tuple[str, str]:
    """Splits “My try: A, B” into its label and the rest."""
    label = _LABEL.match(text)
    return (label[1], text[label.end() :]) if label else ("", text)


@lru_cache(1000)
def _meaning(label: str) -> Label:
    words = folded(label)
    meanings = (name for name, keys in _LABELS.items() if re.search(rf"(?<![a-z])(?:{keys})(?![a-z])", words))
    return next(meanings, "")


def _from_json(text: str) -> list[Line] | None:
    with suppress(ValueError, RecursionError):
        value = json.loads(text)
        label: Label = ""
        if isinstance(value, dict):
            value, label = (value["moves"], "path") if "moves" in value else (value.get("trace"), "trace")
        if isinstance(value, list) and (label or not all(isinstance(each, int) for each in value)):
            lines, number, position = [], 1, 0
            for each in value:
                item = each if isinstance(each, str) else json.dumps(each, ensure_ascii=False)
                # The parser keeps no line numbers, so a string is looked for just after the one before.
                if (found := text.find(f'"{item}"', position, position + 1000)) >= 0:
                    number, position = number + text.count("\n", position, found), found + 1
                lines.append(Line(number, item, item, label))
            return lines
    return None


def _from_list(lines: list[str], first: int = 1) -> list[Line]:
    found: list[Line] = []
    heading: Label = ""
    above: Label = ""
    for number, written in enumerate(lines, first):
        text = unquoted(written.strip().strip(",;\t "))  # as a spreadsheet saves one column
        title = text.strip("#*_ :：")
        is_title = len(title) < 40 and text.rstrip("*_").endswith((":", "："))
        if (is_title or (text.startswith("#") and is_heading(title))) and (
            (meaning := _meaning(title)) in ("trace", "path", "visited", "answer")
        ):
            heading, above = _label_for(title, meaning, is_first=not found), ""
            continue
        if _COMMENT.match(text) or _RULED_LINE.fullmatch(text) or name_given([text[:100]]):
            continue
        if is_heading(text):  # it stays as a line too, since a place may be called Path
            above = _label_for(text, _meaning(text), is_first=not found)
        if iteration := _ITERATION_LABEL.match(text):
            text = text[iteration.end() :]
        text = text[numbering.end() :] if (numbering := _NUMBERING.match(text)) else text
        name, rest = after_any_label(text.replace("**", ""))
        label = _label_for(name, _meaning(name), is_first=False) if name and rest else ""
        if label in ("about", "working"):
            continue
        if label:
            text, above = rest, label
        text = without_working(_STATE_AFTER_A_SENTENCE.split(text)[0].partition(" # ")[0])
        found.append(Line(number, written.rstrip(), text.strip(), label or heading, above, bool(iteration)))
    traced = [line.text for line in found if line.label == "trace"]
    if len(traced) > 1 or (traced and not traced[0].isdecimal()):  # a lone number is a count
        return [line for line in found if line.label != "visited"]  # which is then the set of closed states
    return found


def _label_for(name: str, meaning: Label, is_first: bool) -> Label:
    """“Solution” at the top of a file is only a title. Anywhere else it means the path."""
    return "path" if meaning == "answer" and "solution" in folded(name) and not is_first else meaning


class _Heading(NamedTuple):
    row: Row
    answer: int  # the column of states or of moves
    label: Label
    action: int | None
    step: int | None
    values: dict[str, int]  # the columns of g, h, f and the like, beside states


def _from_table(text: str) -> list[Line] | None:
    def score(rows: list[Row]) -> int:
        heading = _find_heading(rows)
        return 0 if heading is None else sum(map(_is_column_name, heading.row.cells))

    if not re.search(rf"(?i)(?<![a-z])(?:{_STATE_COLUMNS}|{_MOVE_COLUMNS})(?![a-z])", text[:_LONGEST_LINE]):
        return None
    try:
        table = read_table(text, score, keep_brackets=True)
    except StatewalkError:
        if re.search(rf"(?i)\b(?:{_STATE_COLUMNS}|{_MOVE_COLUMNS})\b", text[:1000]):
            raise
        return None  # in a plain list, a stray quotation mark does no harm
    heading = _find_heading(table.rows)
    if heading is None or (table.separator == SPACES and not all(map(_is_column_name, heading.row.cells))):
        return None
    above = _from_list(plain_lines(text)[: heading.row.line - 1])
    body = [row for row in table.rows if row.line > heading.row.line and row.cells != heading.row.cells]
    steps = [row.cell(heading.step) for row in body]
    if all(re.fullmatch("[0-9]{1,6}", step) for step in steps) and len(set(steps)) == len(steps):
        body.sort(key=lambda row: int(row.cell(heading.step)))
    return [*above, *_in_column(body, heading, table.separator)]


def _find_heading(rows: list[Row]) -> _Heading | None:
    for row in rows[:HEAD_LINES]:
        states, moves = _column(row, _STATE_COLUMNS), _column(row, _MOVE_COLUMNS)
        answer = moves if states is None else states
        if answer is not None and len(row.filled) > 1:
            label: Label = "path" if states is None else ""
            columns = {name: _column(row, rf"{name}|{name}(n)") for name in _NUMBER_COLUMNS.split("|")}
            values = {name: at for name, at in columns.items() if at is not None and states is not None}
            action, step = _column(row, _ACTION_COLUMNS), _column(row, _STEP_COLUMNS)
            return _Heading(row, answer, label, action, step, values)
    return None


def _column(row: Row, names: str) -> int | None:
    cells = [_column_name(cell) for cell in row.cells[:100]]
    return next((cells.index(name) for name in names.split("|") if name in cells), None)


def _column_name(cell: str) -> str:
    return " ".join(folded(cell[:40]).replace("_", " ").strip("* ").split())


def _is_column_name(cell: str) -> bool:
    names = (_STATE_COLUMNS, _MOVE_COLUMNS, _ACTION_COLUMNS, _STEP_COLUMNS, _NUMBER_COLUMNS)
    return _column_name(cell) in "|".join(names).split("|")


def _in_column(rows: list[Row], heading: _Heading, separator: str) -> Iterator[Line]:
    width = len(heading.row.cells)
    for row in rows:
        cell = row.cell(heading.answer)
        is_labelled = _meaning(after_any_label(row.filled[0])[0])
        if _COMMENT.match(row.text) and not row.text.startswith(("#,", "#;")):
            continue
        if is_labelled or not cell:  # such as "Path: S, A, G" under the table
            if not all(each.isdecimal() for each in row.filled):  # an empty row of the worksheet
                yield from _from_list([row.text], row.line)
        elif any(row.cells[width:]) and (heading.answer > 1 or separator == SPACES):
            problem = _("This row has more cells than the heading, so its state cannot be found.")
            raise at_line(row.line, problem)
        elif not re.fullmatch(NOT_EXPANDED, folded(row.cell(heading.action))):
            given = ((name, row.cell(column)) for name, column in heading.values.items())
            values = "".join(f"  {name}={value}" for name, value in given if re.fullmatch(_VALUE_CELL, value))
            yield Line(row.line, cell, re.sub(r"^(?:'(?!.*'$)|#\d+ )", "", cell) + values, heading.label)
