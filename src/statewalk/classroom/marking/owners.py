"""Decides whose work a file is, from an id, a name or the puzzle that it answers, and says when in doubt.

Students are given by their indexes in the roster.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from statewalk.classroom.homework.setting import measuring
from statewalk.classroom.marking.hand_ins import HandIn
from statewalk.classroom.marking.marks import Task
from statewalk.classroom.marking.names import SHORTEST_ID, IdIndex, NameIndex
from statewalk.puzzles.files import identity
from statewalk.puzzles.model import PuzzleModel
from statewalk.students.printed.lines import Line, name_given, value_of
from statewalk.students.printed.sheet import AnswerReader
from statewalk.support.i18n import _, listed
from statewalk.support.work import finish

_OPENING_LENGTH = 12  # expansions that are compared to tell whose trace it is
_MOST_LISTED = 6  # names in one message
_NAME_LINES = 3  # at the top of a file, where a name or an id needs no label
_ID_LABELS = r"(?:student )?(?:id|number|no\.?)|e-?mail|user(?:name)?|login|学籍番号"


class Claim(NamedTuple):
    """What a file's name, its folders and its first lines say about its owner."""

    students: list[int]  # from the surest clue; empty if there is none
    is_guess: bool = False  # that clue is only a part of a name, or a short id
    clues: Sequence[list[int]] = ()  # every whole name and id that was found


class Owners:
    def __init__(self, task: Task) -> None:
        self._task, self._students = task, task.students
        self._names = NameIndex([student.name for student in task.students])
        self._ids = IdIndex([student.id for student in task.students])
        self._loose_ids = NameIndex([student.id.partition("@")[0] for student in task.students])
        self._by_code: dict[str, list[int]] = defaultdict(list)
        self._by_identity: dict[str, list[int]] = defaultdict(list)
        for index, student in enumerate(task.students):
            self._by_identity[identity(student.puzzle)].append(index)
            if code := student.puzzle.code():
                self._by_code[code].append(index)

    def claim(self, hand_in: HandIn, head: list[str]) -> Claim:
        """Whom the file names. An exact id counts first, then a whole name, and then a part of either."""
        names, stem, given = self._names, hand_in.path.stem, name_given(head) or ""
        # A course site names the folders, so a name there is surer than one that the student typed.
        split = [self._ids.split(label) for label in (*hand_in.within.parts[:-1], stem)]
        labels = [rest for _found, rest in split]
        top = [line for line in head[:_NAME_LINES] if len(line) >= SHORTEST_ID and not line.isdecimal()]
        ids = [found for found, _rest in reversed(split)]
        ids += [self._ids.split(text)[0] for text in (value_of(_ID_LABELS, head) or "", given)]
        ids += map(self._ids.equal_to, top)
        loose_ids = [self._loose_ids.named_in(label) for label in labels]
        in_path = [*map(names.named_in, labels), *map(self._with_distinctive_ids, loose_ids)]
        in_text = names.named_in(self._ids.split(given)[1])
        elsewhere = [names.named_in(hand_in.path.absolute().parent.name), self._named_at_the_top(head)]
        parts = map(names.partly_named_in, (*labels, given))
        sure, guesses = [*ids, *in_path, in_text], [self._ids.equal_to(stem), *parts]
        students = next(filter(None, (*sure, *guesses, *elsewhere)), [])
        for clue in (*sure, *guesses, *loose_ids):  # which may tell apart two students of one name
            students = narrowed(students, clue)
        clues = [*sure, *elsewhere]
        if not any(ids):
            clues += [names.named_in(text, any_spelling=True) for text in (*labels, given)]
        return Claim(students, not any(sure), [clue for clue in clues if clue])

    def _with_distinctive_ids(self, indexes: list[int]) -> list[int]:
        ids = ((index, self._students[index].id.partition("@")[0]) for index in indexes)
        return [index for index, text in ids if len(text) >= SHORTEST_ID and any(map(str.isdigit, text))]

    def _named_at_the_top(self, head: list[str]) -> list[int]:
        found = [self._names.named_in(self._ids.split(line)[1]) for line in head]
        is_roster = sum(map(bool, found)) > 2
        return [] if is_roster else sorted({index for indexes in found[:_NAME_LINES] for index in indexes})

    def of_puzzle(self, puzzle: PuzzleModel, named: list[int]) -> tuple[list[int], list[int]]:
        """The likely owners of work on this puzzle; and, if it is not theirs, those for whom it was set."""
        set_for = self._by_identity.get(identity(puzzle), [])
        owners = narrowed(named, set_for)
        return owners, [] if set(owners) & set(set_for) else set_for

    def by_code(self, head: Sequence[str]) -> list[int]:
        """The students whose puzzle's code is in these lines, alone or after a word such as “Code:”."""
        for line in head:
            for code in (line, line.partition(" ")[2].strip(), *line.split()[-1:]):
                if code in self._by_code:
                    return self._by_code[code]
        return []

    def by_opening(self, lines: Sequence[Line]) -> list[int]:
        """The students whose search agrees with this trace for longest."""
        opening: tuple[str, ...] = ()
        for reader in self._readers:
            opening = max(opening, reader.opening(lines, _OPENING_LENGTH), key=len)
            if len(opening) >= min(len(lines), _OPENING_LENGTH) and len(lines) > 1:
                break
        beginnings = (opening[:length] for length in range(len(opening), 0, -1))
        return next((self._by_opening[each] for each in beginnings if each in self._by_opening), [])

    @cached_property
    def _readers(self) -> list[AnswerReader]:
        """A few puzzles that between them can read every student's first states.

        One is not enough: a maze may have a wall on another's path, and a jug may be too small.
        """
        puzzles: list[PuzzleModel] = []
        for opening, (index, *_others) in sorted(self._by_opening.items(), key=lambda item: -len(item[0])):
            if not any(all(puzzle.written_state(text) is not None for text in opening) for puzzle in puzzles):
                puzzles.append(self._students[index].puzzle)
        return list(map(AnswerReader, puzzles))

    @cached_property
    def _by_opening(self) -> dict[tuple[str, ...], list[int]]:
        openings = defaultdict(list)
        for index, student in enumerate(self._students):
            states = finish(measuring(student.puzzle, self._task.search, _OPENING_LENGTH)).answer
            texts = tuple(map(student.puzzle.short_text, states))
            for length in range(1, len(texts) + 1):
                openings[texts[:length]].append(index)
        return openings

    def doubt(self, claim: Claim, owners: list[int], is_confirmed: bool, answered: Sequence[int]) -> str:
        """Sentences for the teacher, or nothing if the owner is sure.

        `is_confirmed` if the work fits the owner's puzzle. `answered` are others whose puzzle it fits.
        """
        if not owners:
            return _("No student on the roster could be found for this file.")
        if len(owners) > 1:
            return _("This may be the work of {names}.").format(names=self._listed(owners, any_one=True))
        (owner,) = owners
        name, said = self._students[owner].name, []
        others = {
            index
            for clue in claim.clues
            for index in clue
            if owner not in clue or self._students[index].name != name
        }
        if others:
            said.append(_("The file or its folder also names {names}.").format(names=self._listed(others)))
        if answered:
            said.append(_("It answers the puzzle of {names}.").format(names=self._listed(answered)))
        if not claim.students:
            said.append(_("It has no name or id from the roster. The owner was found by the puzzle alone."))
        elif claim.is_guess and not is_confirmed:
            said.append(_("The owner is a guess: the file’s name has no whole name or long id."))
        return " ".join(said)

    def _listed(self, indexes: Iterable[int], *, any_one: bool = False) -> str:
        labels = [self._students[index].label for index in sorted(indexes)]
        shown = labels if len(labels) <= _MOST_LISTED else [*labels[:_MOST_LISTED], "…"]
        return listed(shown, any_one=any_one)


def narrowed(named: list[int], others: list[int]) -> list[int]:
    """The students in both lists. If none is, the named ones, so that a copy counts as the copier's."""
    return [index for index in named if index in others] or named or others
