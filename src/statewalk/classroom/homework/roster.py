"""Reads a class list: a name on each line, or a table from a spreadsheet or a course site."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from statewalk.classroom.file_formats import LARGEST_FILE_MEGABYTES, plain_text, refuse_unreadable_format
from statewalk.support.documents import at_line
from statewalk.support.errors import StatewalkError, located
from statewalk.support.i18n import _
from statewalk.support.tables import ALIGNED, Row, Table, plain_lines, read_table, split_rows, unquoted
from statewalk.support.text import excerpt, folded, printable, read_bytes

MOST_STUDENTS = 1_000
LONGEST_NAME = 120
_HEADING_WITHIN = 12  # rows; a title may stand above it
_SEPARATORS = (",", ";", "\t", "|", ALIGNED)

# Column headings, in lower case with only their letters and digits. The surest comes first.
_WHOLE = (
    "fullname studentname studentsname name names nameofstudent displayname "
    "氏名 名前 学生氏名 生徒氏名 姓名 学生名"
)
_PERSON = "student students pupil learner participant nombre nom naam nome имя фио 이름 성명"
_GIVEN = "firstname firstnames givenname givennames forename forenames first vorname prénom nombre 名"
_FAMILY = "lastname familyname surname last nachname nom apellido apellidos cognome achternaam фамилия 姓"
_ID = (
    "studentid studentnumber studentno idnumber sisuserid orgdefinedid id userid matrikelnummer "
    "学籍番号 学生番号 学号 出席番号 username login sisloginid email emailaddress メールアドレス identifier"
)
# Rows that course sites and teachers add to a table. Those of the second sort could also be someone's name.
_NEVER_A_STUDENT = "pointspossible studenttest teststudent total totals average classaverage overallaverage"
_SELDOM_A_STUDENT = "date duedate points maxpoints maximum minimum mean median sum count 合計 平均"
_EAST_ASIAN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")


class RosterEntry(NamedTuple):
    name: str
    id: str = ""


class Heading(NamedTuple):
    row: Row
    name: int  # the column of whole names; or of given names, if there is one for the family's
    family: int | None
    ids: list[int]  # the columns that may hold ids, the most likely first

    def name_in(self, row: Row) -> str:
        given, family = _tidy(row.cell(self.name)), _tidy(row.cell(self.family))
        # A column called "Name" beside one for a part of the name may hold the other part, or both.
        for whole, part in ((given, family), (family, given)):
            if set(re.findall(r"\w+", part)) < set(re.findall(r"\w+", whole)) and self._has_plain_name:
                return whole
        parts = [family, given] if _EAST_ASIAN.match(given) and _EAST_ASIAN.match(family) else [given, family]
        return " ".join(filter(None, parts))

    @property
    def _has_plain_name(self) -> bool:
        return any(_word(self.row.cell(column)) in _WHOLE.split() for column in (self.name, self.family))

    def is_student(self, row: Row) -> bool:
        name = _word(self.name_in(row))
        if name in _NEVER_A_STUDENT.split() or row.cells == self.row.cells:
            return False
        lacks_id = bool(self.ids) and not any(re.search(r"\w", row.cell(column)) for column in self.ids)
        lacks_part = self.family is not None and not (row.cell(self.name) and row.cell(self.family))
        return not (name in _SELDOM_A_STUDENT.split() and (lacks_id or lacks_part))


def read_roster(path: Path) -> list[RosterEntry]:
    with located(path):
        refuse_unreadable_format(path)
        return parse_roster(plain_text(path, read_bytes(path, LARGEST_FILE_MEGABYTES)))


def class_table(text: str) -> tuple[Table, Heading | None]:
    if "\0" in text:
        raise StatewalkError(_("The file is not UTF-8 text. Save it again with the UTF-8 encoding."))
    table = read_table(text, _heading_score, _SEPARATORS)
    return table, _find_heading(table.rows)


def parse_roster(text: str) -> list[RosterEntry]:
    (_separator, rows), heading = class_table(text)
    if heading is None:
        found = _without_a_heading(text)
    elif len(heading.row.cells) == 1:  # so a comma is part of a name
        found = [(line, student) for line, student in _lines(text) if line > heading.row.line]
    else:
        found = _students_under(heading, [row for row in rows if row.line > heading.row.line])
    for line, student in found:
        if max(map(len, student)) > LONGEST_NAME:
            raise at_line(line, _("A name can have at most {limit} characters.").format(limit=LONGEST_NAME))
        if student.id and not student.name:
            raise at_line(line, _("The student “{id}” has no name.").format(id=excerpt(student.id)))
    roster = [student for _line, student in found if student.name]
    if not roster:
        raise StatewalkError(_("The roster has no names. Put one on each line."))
    if len(roster) > MOST_STUDENTS:
        message = _("The roster has {count:,} students, and the limit is {limit:,}.")
        raise StatewalkError(message.format(count=len(roster), limit=MOST_STUDENTS))
    return roster


def _heading_score(rows: list[Row]) -> int:
    heading = _find_heading(rows)
    return len(heading.row.filled) if heading else 0


def _find_heading(rows: list[Row]) -> Heading | None:
    """A title such as "Students" may stand above the real heading, which is the widest."""
    headings = [
        heading
        for index, row in enumerate(rows[:_HEADING_WITHIN])
        # Further down a plain list, only "name" is a heading: someone may be called Last or Nome.
        if index == 0 or len(row.filled) > 1 or _word(row.filled[0]) in _WHOLE.split()
        if (heading := _as_heading(row))
    ]
    return max(headings, key=lambda heading: len(heading.row.filled), default=None)


def _as_heading(row: Row) -> Heading | None:
    words = [_word(cell) for cell in row.cells]

    def headed(choices: str) -> list[int]:
        return [words.index(word) for word in choices.split() if word in words]

    whole, given, family, ids = map(headed, (_WHOLE, _GIVEN, _FAMILY, _ID))
    is_plain = bool(whole) and words[whole[0]] == "name"
    if given and family and (is_plain or not whole):
        return Heading(row, given[0], family[0], ids)
    if is_plain and (given or family):
        return Heading(row, given[0], whole[0], ids) if given else Heading(row, whole[0], family[0], ids)
    person = [column for column in headed(_PERSON) if column not in family]
    if not whole and person and family:
        return Heading(row, person[0], family[0], ids)
    names = [*whole, *person, *given, *family]
    return Heading(row, names[0], None, ids) if names else None


def _word(cell: str) -> str:
    return "".join(filter(str.isalnum, re.sub(r"(?<=\w) *\(.*", "", folded(cell[:LONGEST_NAME]))))


def _students_under(heading: Heading, rows: list[Row]) -> list[tuple[int, RosterEntry]]:
    rows = [row for row in rows if heading.is_student(row) and not row.text.startswith("# ")]
    for row in rows:
        if any(row.cells[len(heading.row.cells) :]):
            raise at_line(row.line, _("This row has more cells than the heading. Put quotes around a name."))
    column = _id_column(heading.ids, [row for row in rows if heading.name_in(row)])
    return [(row.line, RosterEntry(heading.name_in(row), id_in(row, column))) for row in rows]


def _id_column(columns: Sequence[int], rows: list[Row]) -> int | None:
    """The column whose ids tell the most students apart. Course sites export some empty id columns."""
    return max(columns, key=lambda column: len({id_in(row, column) for row in rows} - {""}), default=None)


def id_in(row: Row, column: int | None) -> str:
    """Spreadsheets protect an id's zeros with #007, '007 or ="007", and a lone dash means none."""
    cell = re.sub(r"^(\d+)\.0$", r"\1", _tidy(row.cell(column)))  # as pandas writes a column with gaps
    return "" if cell == "-" else re.sub(r"""^[#']|^="(.*)"$""", r"\1", cell)


def _without_a_heading(text: str) -> list[tuple[int, RosterEntry]]:
    """Each line is a name, even "Curie, Marie". Lines that look like a table's rows are refused."""
    students = _lines(text)
    if students and _word(students[0][1].name) in _ID.split():
        raise _no_column(students[0][0], students[0][1].name)
    for line, (name, _id) in students:
        if re.search(r"[;|]|,.*,.*,|,.*[\d@]|[\d@].*,", name[:1000]) or not any(map(str.isalnum, name)):
            raise _no_column(line, name)
    for row in split_rows(text, "\t"):
        if len(row.filled) > 1 and re.search(r"[\d@]", row.text):
            raise _no_column(row.line, row.text)
    return students


def _no_column(line: int, text: str) -> StatewalkError:
    message = _("“{text}” is not a name. If this is a table, put the heading “name” above its names.")
    return at_line(line, message.format(text=excerpt(text)))


def _lines(text: str) -> list[tuple[int, RosterEntry]]:
    """A student for each line, without the quotation marks and empty cells that a spreadsheet adds."""
    students = []
    for number, line in enumerate(plain_lines(text), 1):
        name = unquoted(_tidy(line).strip(",; "))
        if name and not name.startswith("#"):
            students.append((number, RosterEntry(name)))
    return students


def _tidy(cell: str) -> str:
    cell = " ".join(printable(re.sub("[\u200b\ufeff]", "", cell)).split())
    return unicodedata.normalize("NFC", cell) if len(cell) <= 4 * LONGEST_NAME else cell
