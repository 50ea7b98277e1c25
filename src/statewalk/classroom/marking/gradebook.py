"""Writes the scores into a copy of the teacher's own gradebook, which is what Canvas and Moodle import."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from statewalk.classroom.file_formats import (
    LARGEST_FILE_MEGABYTES,
    is_workbook,
    plain_text,
    refuse_unreadable_format,
    with_cells_set,
)
from statewalk.classroom.homework.assignment import Student
from statewalk.classroom.homework.roster import RosterEntry, class_table, id_in, parse_roster
from statewalk.classroom.marking.names import NameIndex
from statewalk.classroom.marking.report import ClassRow, rounded
from statewalk.support.errors import StatewalkError, located
from statewalk.support.i18n import _, listed, ngettext
from statewalk.support.tables import Row, spreadsheet_numbers
from statewalk.support.text import excerpt, folded, printable, read_bytes
from statewalk.support.writing import write_atomically

MOST_POINTS = 100_000
_POINTS = re.compile(r"points possible|(?:max(?:imum)? )?points|maximum grade|満点")
_LINE = re.compile(r"[^\r\n]*(?:\r\r?\n|\r|\n|\Z)")


class Gradebook:
    def __init__(self, file: Path) -> None:
        self.file = file
        with located(file):
            refuse_unreadable_format(file)
            self._data = read_bytes(file, LARGEST_FILE_MEGABYTES)
            self._text = plain_text(file, self._data)
            table, heading = class_table(self._text)
            is_editable = table.separator in ",;\t|" and file.suffix.lower() not in (".docx", ".html", ".htm")
            if heading is None or len(heading.row.cells) < 2 or not is_editable:
                raise StatewalkError(
                    _("A gradebook is a .csv or .xlsx table with a column such as “Name” or “Student”.")
                )
        self._separator, self._heading, self._all_rows = table.separator, heading, table.rows
        self._body = [row for row in table.rows if row.line > heading.row.line]
        self._rows = [row for row in self._body if heading.name_in(row) and heading.is_student(row)]

    def roster(self) -> list[RosterEntry]:
        with located(self.file):
            return parse_roster(self._text)

    def columns(self) -> dict[int, str]:
        """The headings of the columns that may be filled, by their places."""
        heading = self._heading
        own = {heading.name, heading.family, *heading.ids}
        return {at: printable(cell) for at, cell in enumerate(heading.row.cells) if cell and at not in own}

    def column_called(self, name: str) -> int:
        """The column of this name. “HW1” finds Canvas's “HW1 (88123)” and Moodle's “Assignment: HW1”."""
        columns, wanted = self.columns(), folded(name).strip()
        within = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
        found = (
            [at for at, cell in columns.items() if cell == name]
            or [at for at, cell in columns.items() if folded(cell) == wanted]
            or [at for at, cell in columns.items() if wanted and within.search(folded(cell))]
        )
        if len(found) == 1:
            return found[0]
        words = _("{file} has no column for scores called “{name}”. Its columns are {columns}.")
        if found:
            words = _("In {file}, “{name}” could be any of {columns}.")
        shown = listed([f"“{columns[at]}”" for at in found or columns] or ["–"])
        raise StatewalkError(words.format(file=self.file, name=excerpt(name), columns=shown))

    def points_possible(self, column: int) -> float | None:
        """The column's full score, from a row such as Canvas's or a column such as Moodle's."""
        cells = [
            row.cell(column) for row in self._body if _POINTS.fullmatch(folded(self._heading.name_in(row)))
        ]
        for at, name in self.columns().items():
            if folded(name) == "maximum grade":
                cells += [row.cell(at) for row in self._rows[:1]]
        for cell in map(folded, cells):
            with suppress(ValueError):
                points = float(cell.replace(",", ".") if self._has_decimal_commas() else cell)
                if 0 < points <= MOST_POINTS:
                    return points
        return None

    def check_copy(self, copy: Path) -> None:
        if os.path.exists(copy) and copy.samefile(self.file):  # noqa: PTH110  # Path's may raise
            raise StatewalkError(_("The scores go into a copy of the gradebook. Give the copy another name."))
        if is_workbook(copy) != is_workbook(self.file):
            words = _("The copy has the gradebook’s own format, so its name must end in {suffix}.")
            raise StatewalkError(words.format(suffix=self.file.suffix or ".csv"))

    def write_copy(self, copy: Path, rows: Sequence[ClassRow], column: int, points: float) -> list[str]:
        """Returns sentences on what was written, and then on whose cells the teacher must still fill."""
        self.check_copy(copy)
        worked = [row for row in rows if row.student and (row.marks or row.score is not None)]
        places = self._places([row.student for row in worked if row.student])
        values, unmarked, unplaced = {}, [], []
        for row, place in zip(worked, places, strict=True):
            if row.score is None:
                unmarked.append(row.label)
            elif place is None:
                unplaced.append(row.label)
            else:
                values[place] = round(rounded(row.score) * points, 2)
        with located(self.file):
            content = self._workbook(column, values) if is_workbook(self.file) else self._csv(column, values)
        write_atomically(copy, content)
        words = ngettext(
            "Wrote {count:,} score in “{file}”.", "Wrote {count:,} scores in “{file}”.", len(values)
        )
        unowned = [row.mark.shown for row in rows if row.mark and not row.student]
        notes = [
            (_("The work of {names} could not be marked, so it has no score yet."), unmarked),
            (_("The gradebook has no row, or more than one, for {names}."), unplaced),
            (_("No owner is known for {names}."), unowned),
        ]
        wrote = words.format(count=len(values), file=printable(copy.name))
        return [wrote, *(note.format(names=listed(names)) for note, names in notes if names)]

    def _places(self, students: Sequence[Student]) -> list[int | None]:
        """Each student's index in `_rows`: by any id, or else by a name that only one row has."""
        by_id, names = defaultdict(set), [self._heading.name_in(row) for row in self._rows]
        for place, row in enumerate(self._rows):
            for column in self._heading.ids:
                by_id[_plain_id(id_in(row, column))].add(place)
        by_id.pop("", None)
        index, with_id = NameIndex(names), [by_id.get(_plain_id(each.id), set()) for each in students]
        # If the table uses the roster's ids, a row with a student's name but not their id is a namesake's.
        id_columns = [
            column
            for column in self._heading.ids
            for student, found in zip(students, with_id, strict=True)
            if any(_plain_id(id_in(self._rows[at], column)) == _plain_id(student.id) for at in found)
        ][:1]
        places = []
        for student, found in zip(students, with_id, strict=True):
            named = set(index.equal_to(student.name))
            if not found and student.id:
                named = {at for at in named if not any(id_in(self._rows[at], each) for each in id_columns)}
            found = found & named or found or named
            places.append(min(found) if len(found) == 1 else None)
        claims = Counter(places)
        return [place if claims[place] == 1 else None for place in places]

    def _workbook(self, column: int, values: dict[int, float]) -> bytes:
        numbers = spreadsheet_numbers(self._all_rows)
        by_row = {numbers[self._rows[place].line]: value for place, value in values.items()}
        return with_cells_set(self._data, column + 1, by_row)

    def _csv(self, column: int, values: dict[int, float]) -> bytes:
        """The file with only those cells changed. Its quotation marks, line ends and BOM stay."""
        lines, has_commas = _LINE.findall(self._data.decode()), self._has_decimal_commas()
        for place, value in values.items():
            number = f"{value:.2f}".rstrip("0").rstrip(".")
            self._set_cell(
                lines, self._rows[place], column, number.replace(".", ",") if has_commas else number
            )
        return "".join(lines).encode()

    def _set_cell(self, lines: list[str], row: Row, column: int, number: str) -> None:
        span = slice(row.line - 1, row.line + row.text.count("\n"))
        whole, separator = "".join(lines[span]), self._separator
        written = whole.rstrip("\r\n\x1a")
        cell = rf'(?: *"(?:[^"]|"")*+")?[^{separator}]*'
        cells = re.findall(rf"({cell})[{separator}]", written + separator)
        cells += [""] * (column + 1 - len(cells))
        cells[column] = f'"{number}"' if separator in number else number
        lines[span] = [separator.join(cells) + whole[len(written) :], *[""] * row.text.count("\n")]

    def _has_decimal_commas(self) -> bool:
        """Whether the table writes 7,5 for 7.5. With no decimals to go by, a ; separator suggests it."""
        marks = {
            found[1]
            for row in self._body
            for cell in row.cells
            if (found := re.fullmatch(r"\d+([.,])\d\d?", cell))
        }
        return marks == {","} or (not marks and self._separator == ";")


def _plain_id(text: str) -> str:
    """A spreadsheet may have dropped an id's leading zeros."""
    return folded(text).lstrip("0") or text
