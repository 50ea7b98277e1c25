"""A class's marks: a row for each student, a summary and the commonest mistakes; also as CSV and JSON."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from statewalk.classroom.homework.assignment import Student
from statewalk.classroom.marking.marks import Mark, Verdict
from statewalk.classroom.marking.run import Marking
from statewalk.support.file_names import escape_surrogates
from statewalk.support.i18n import _
from statewalk.support.text import csv_cell, printable

BYTE_ORDER_MARK = "\ufeff"
_MISTAKES_SHOWN = 5
_COLUMNS = (
    *("student", "id", "file", "kind", "correct", "verdict", "mistake_at", "matches", "reason", "doubt"),
    *("score", "overruled", "other_files"),
)


class ClassRow(NamedTuple):
    """One student's work; or work that belongs to nobody on the roster."""

    key: str  # under which an overruled score is kept
    student: Student | None
    marks: Sequence[Mark]  # the one that counts is first
    overruled: float | None = None  # the score that the teacher gave

    @property
    def mark(self) -> Mark | None:
        return self.marks[0] if self.marks else None

    @property
    def label(self) -> str:
        return printable(self.key if self.student else self.marks[0].student or "")

    @property
    def is_missing(self) -> bool:
        return not self.marks and self.overruled is None

    @property
    def is_in_doubt(self) -> bool:
        return any(mark.doubt for mark in self.marks)

    @property
    def score(self) -> float | None:
        """None if nothing was handed in, or the teacher has yet to mark it."""
        if self.overruled is not None:
            return self.overruled
        return self.mark.score if self.mark and self.mark.is_marked else None

    def score_text(self) -> str:
        return "" if self.score is None else percent(self.score) + "*" * (self.overruled is not None)

    def files_text(self) -> str:
        others = f" +{len(self.marks) - 1}" if len(self.marks) > 1 else ""
        return self.marks[0].shown + others if self.marks else ""

    def verdict_text(self) -> str:
        return self.mark.verdict_text() if self.mark else _("Not handed in")


def rounded(score: float) -> float:
    return round(score, 4)


def percent(score: float) -> str:
    return f"{score:.0%}"


def class_rows(marking: Marking) -> list[ClassRow]:
    """In the roster's order. Work with no known owner comes last."""
    task, scores = marking.task, marking.overrules.scores
    owned: dict[int, list[Mark]] = defaultdict(list)
    unowned: dict[str, list[Mark]] = defaultdict(list)
    for mark in list(marking.marks):
        if mark.roster_index is None:
            unowned[mark.hand_in.row_key(mark.fingerprint)].append(mark)
        else:
            owned[mark.roster_index].append(mark)
    # Work under a name that several students share is one of theirs, so one of them is not missing.
    shared = Counter(mark.student for marks in unowned.values() for mark in marks)
    rows = []
    for index, (key, student) in enumerate(zip(task.student_keys, task.students, strict=True)):
        if index in owned or key in scores or not shared[student.name]:
            rows.append(ClassRow(key, student, sorted(owned[index], key=_precedence), scores.get(key)))
        else:
            shared[student.name] -= 1
    return rows + [ClassRow(key, None, [mark], scores.get(key)) for key in unowned for mark in unowned[key]]


def _precedence(mark: Mark) -> tuple[bool, bool, float]:
    """Sorts a student's files: marked ones first, then those that are surely theirs, then by score."""
    return not mark.is_marked, bool(mark.doubt), -mark.score


def missing(rows: Sequence[ClassRow]) -> list[str]:
    return [row.student.label for row in rows if row.student and row.is_missing]


def summary(rows: Sequence[ClassRow]) -> str:
    marks = [row.mark for row in rows if row.mark and row.overruled is None]
    verdicts = Counter(mark.verdict for mark in marks)
    partly = sum(mark.verdict is Verdict.WRONG and mark.score > 0 for mark in marks)
    counts = [
        (_("{count:,} correct"), verdicts[Verdict.RIGHT]),
        (_("{count:,} by another convention"), verdicts[Verdict.CONVENTION]),
        (_("{count:,} partly right"), partly),
        (_("{count:,} wrong"), verdicts[Verdict.WRONG] - partly),
        (_("{count:,} not marked"), verdicts[Verdict.UNREADABLE]),
        (_("{count:,} not run"), verdicts[Verdict.NOT_RUN]),
        (_("{count:,} scored by you (*)"), sum(row.overruled is not None for row in rows)),
        (_("{count:,} not handed in"), len(missing(rows))),
        (_("{count:,} with the owner in doubt"), sum(row.is_in_doubt for row in rows)),
    ]
    said = [words.format(count=count) for words, count in counts if count]
    if len(scores := [row.score for row in rows if row.score is not None]) > 1:
        said.append(_("mean {score}").format(score=percent(sum(scores) / len(scores))))
    return " · ".join(said)


def common_mistakes(rows: Sequence[ClassRow]) -> list[tuple[str, int]]:
    """The mistakes that the most students made, each with the number of students."""
    made = (mistake for row in rows if row.mark for mistake in dict.fromkeys(row.mark.mistakes))
    return Counter(made).most_common(_MISTAKES_SHOWN)


def marks_json(marking: Marking) -> list[dict[str, Any]]:
    """An object for each piece of work, in the order in which it was given."""
    rows = {id(row.mark): row for row in class_rows(marking)}
    return [_as_json(mark, rows.get(id(mark))) for mark in marking.marks]


def _as_json(mark: Mark, row: ClassRow | None) -> dict[str, Any]:
    """`row` is None for work that does not count, because the student handed in better."""
    overruled = row.overruled if row else None
    return {
        "file": escape_surrogates(str(mark.file)),
        "row": mark.hand_in.row,
        "student": mark.student,
        "kind": mark.kind,
        "correct": mark.correct,
        "verdict": mark.verdict.value,
        "score": rounded(mark.score if overruled is None else overruled),
        "overruled": overruled is not None,
        "counts": row is not None,
        "reason": mark.reason,
        "mistake_at": mark.mistake_at,
        "mistakes": list(dict.fromkeys(mark.mistakes)),
        "matches": mark.matches,
        "doubt": mark.doubt or None,
    }


def marks_csv(rows: Sequence[ClassRow]) -> str:
    """Begins with a byte-order mark, without which Excel garbles names that are not ASCII."""
    writer = csv.DictWriter(text := io.StringIO(), _COLUMNS, lineterminator="\n", extrasaction="ignore")
    writer.writeheader()
    for row in rows:
        cells: dict[str, Any] = {
            "correct": False,
            "verdict": "missing",
            "reason": _("Nothing was handed in."),
        }
        if mark := row.mark:
            matches = " ".join(f"{switch}={value}" for switch, value in (mark.matches or {}).items())
            cells = _as_json(mark, row) | {"file": mark.shown, "matches": matches}
        if row.student:
            cells |= {"student": row.student.name, "id": row.student.id}
        cells["score"] = None if row.score is None else rounded(row.score)
        cells["overruled"] = row.overruled is not None
        cells["other_files"] = "; ".join(other.shown for other in row.marks[1:])
        writer.writerow({column: csv_cell(cell) for column, cell in cells.items()})
    return BYTE_ORDER_MARK + text.getvalue()
