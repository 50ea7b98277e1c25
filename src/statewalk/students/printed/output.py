"""Reads a program's printed output as a path, an order of visits, or both. It never decides what is right."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product
from typing import Literal, NamedTuple

from statewalk.puzzles.model import PuzzleModel
from statewalk.search.puzzle import State
from statewalk.students.judge import Answer, NotAState
from statewalk.students.orders import Visits
from statewalk.students.printed.lines import Line, answer_lines
from statewalk.students.printed.moves import MovesFound, finding_moves
from statewalk.students.printed.states import Entry, Notation, NotationFinder, OwnNotation
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _, ngettext
from statewalk.support.tables import plain_lines
from statewalk.support.text import MEGABYTE, folded
from statewalk.support.work import Pacer, Progress, Work

Kind = Literal["path", "order"]
MOST_MEGABYTES = 8

_MOST_NOTATIONS, _MOST_LISTS = 4, 4  # that are offered as readings
_LONGEST_WITH_RUNNERS_UP = 40_000  # characters; in longer text, only the likeliest notations are offered
_HEAD = 6  # how many entries may come before the start
_NAMES = {
    "path": "path|solution|route|経路|手順|解答?[:：]",
    "order": "visit|expand|expansion|explor|travers|order|pop|dequeu|current|check|process|訪問|展開|探索順",
    "working": "add|push|enqueu|generat|skip|already|child|neighbo|successor|backtrack|invalid|unsafe|追加",
}
_NAME = re.compile("|".join(f"(?P<{kind}>(?<![a-z])(?:{words}))" for kind, words in _NAMES.items()))
_WORKING_LINE = re.compile(rf"\W{{0,9}}(?:{_NAMES['working']})", re.IGNORECASE)
_BARE_NUMBERS = re.compile(r"[\W_]*+(?:\d++[\W_]*+){2,}")
_NO_SOLUTION = re.compile(
    r"no (?:solution|path|route)|not (?:found|possible|solvable)|unsolvable|impossible|^none$"
    r"|解なし|見つか(?:らな|りません)"
)


class Reading(NamedTuple):
    """One way to understand the text. `answer.reading` says which."""

    answer: Answer
    skipped: Sequence[int]  # the numbers of the lines that were not used, from 1
    is_likely: bool = True  # if not, it is only offered in case the learner says that it is the right one
    unclear_line: int | None = None  # a skipped one, among the states, that looks like one of them


class _StateList(NamedTuple):
    states: list[State]
    lines: list[int]
    called: str  # "path" or "order", if the text says
    notes: list[str]  # sentences on how it was read


class OutputReader:
    """Reads output for one puzzle. With an algorithm in mind, a bare path may be an order of visits."""

    def __init__(self, puzzle: PuzzleModel, kind: Kind | None = None, *, has_algorithm: bool = False) -> None:
        self._puzzle, self._kind, self._has_algorithm = puzzle, kind, has_algorithm
        self._finder = NotationFinder(puzzle, OwnNotation(puzzle))
        self._children = lru_cache(1000)(self._list_children)
        self._written: list[str] = []

    def reading(self, text: str) -> Work[list[Reading]]:
        """Returns one reading or more, the likeliest first."""
        if len(text) > MOST_MEGABYTES * MEGABYTE:
            raise StatewalkError(
                _("The text is larger than the limit of {size} MB.").format(size=MOST_MEGABYTES)
            )
        self._written = plain_lines(re.sub(r"\x1b\[[\d;]*m", "", text))  # without a terminal's colours
        lines = answer_lines("\n".join(self._written), longest_line=len(text))
        notations = yield from self._finder.finding(without_added_children(lines))
        readings: list[Reading] = []
        for notation in notations[:_MOST_NOTATIONS]:
            is_likely = not readings or notation.score >= notations[0].score
            if is_likely or len(text) < _LONGEST_WITH_RUNNERS_UP:
                found = yield from self._reading_states(notation, lines)
                readings += [each._replace(is_likely=each.is_likely and is_likely) for each in found]
        readings = yield from self._adding_moves(readings, notations[0].score if readings else 0, lines)
        if not readings and self._says_no_solution():
            return [
                Reading(
                    Answer(says_no_solution=True, reading=_("The text says that there is no solution.")), []
                )
            ]
        if not readings:
            words = _(
                "No path or search from this puzzle’s start, {state}, was found in the text. "
                "Check that it is the same puzzle, and print one state on each line. "
                "If your terminal has lost the first lines, check the .py file itself."
            )
            raise StatewalkError(words.format(state=self._puzzle.short_text(self._puzzle.start)))
        different = {
            tuple(tuple(part or ()) for part in each.answer[:3]): each for each in reversed(readings)
        }
        kept = set(map(id, different.values()))
        return sorted((each for each in readings if id(each) in kept), key=lambda each: not each.is_likely)

    def _says_no_solution(self) -> bool:
        return any(_NO_SOLUTION.search(folded(line[:200]).strip()) for line in self._written[-5:])

    def _list_children(self, state: State) -> list[State]:
        return [] if isinstance(state, NotAState) else [way[1] for way in self._puzzle.successors(state)]

    def _is_goal(self, state: State) -> bool:
        return not isinstance(state, NotAState) and self._puzzle.is_goal(state)

    def _reading_of(
        self, answer: Answer, used: Sequence[int], said: Sequence[str], is_likely: bool
    ) -> Reading:
        taken = set(used)
        skipped = [
            number for number, line in enumerate(self._written, 1) if line.strip() and number not in taken
        ]
        if skipped:
            words = ngettext("Line {numbers} was skipped.", "Lines {numbers} were skipped.", len(skipped))
            said = [*said, words.format(numbers=", ".join(map(str, skipped[:8])) + "…" * (len(skipped) > 8))]
        first, last = (min(used), max(used)) if answer.moves is None else (0, 0)
        unclear = (
            n for n in skipped if first < n < last and _BARE_NUMBERS.fullmatch(self._written[n - 1][:200])
        )
        answer = answer._replace(reading=" ".join(dict.fromkeys(said)))
        return Reading(answer, skipped, is_likely, next(unclear, None))

    # Moves

    def _adding_moves(
        self, readings: list[Reading], score: float, lines: Sequence[Line]
    ) -> Work[list[Reading]]:
        """Moves are the path if the states make less sense, or if they follow an order of visits."""
        first = readings[0].answer if readings else Answer()
        if self._kind == "order" or (first.states and self._is_goal(first.states[-1]) and score > 2):
            return readings
        if first.order:
            skipped = set(readings[0].skipped)
            lines = [
                line for line in lines if line.number in skipped and "path" in (line.label, line.label_above)
            ]
        found = yield from finding_moves(self._puzzle, lines)
        if found and first.order and found[0].legal:
            return [self._with_moves(moves, readings[0]) for moves in found]
        if found and not first.order and (not readings or found[0].legal > score):
            unlikely = [each._replace(is_likely=False) for each in readings]
            return [*(self._with_moves(moves, None) for moves in found), *unlikely]
        return readings

    def _with_moves(self, moves: MovesFound, order: Reading | None) -> Reading:
        said = [_("The path was read as moves: {meaning}.").format(meaning=moves.meaning)]
        if order is None:
            return self._reading_of(Answer(moves=moves.moves), moves.lines, said, moves.is_likely)
        used = {*range(1, len(self._written) + 1)}.difference(order.skipped).union(moves.lines)
        said.insert(0, _("The states were taken as an order of visits."))
        return self._reading_of(order.answer._replace(moves=moves.moves), list(used), said, moves.is_likely)

    # States

    def _reading_states(self, notation: Notation, lines: Sequence[Line]) -> Work[list[Reading]]:
        entries, pacer = [], Pacer()
        for entry in notation.entries(lines):
            entries.append(entry)
            if pacer.is_due():
                yield Progress(_("Reading"), entry.lines[0].number, lines[-1].number)
        lists = [
            each for each in self._lists(self._without_working(entries)) if self._begins_well(each.states)
        ]
        if len(lists) == 1:
            choices = yield from self._choosing(lists[0])
        else:
            paths, orders = self._paths_and_orders(lists[:_MOST_LISTS])
            nothing: list[_StateList | None] = [None]
            choices = [(path, order, True) for path, order in product(paths or nothing, orders or nothing)]
        meaning = _("States were read as {meaning}.").format(meaning=notation.meaning)
        return [self._reading_lists(*choice, meaning) for choice in choices if lists]

    def _reading_lists(
        self, path: _StateList | None, order: _StateList | None, is_likely: bool, meaning: str
    ) -> Reading:
        said, used, visits = [meaning], [], None
        if order:
            visits = (
                order.states if order.states[0] == self._puzzle.start else [self._puzzle.start, *order.states]
            )
            words = _("Lines {first} to {last} are an order of visits.")
            if order.lines[0] == order.lines[-1]:
                words = _("Line {first} is an order of visits.")
            said += [words.format(first=order.lines[0], last=order.lines[-1]), *order.notes]
            if order.called == "path":
                said.append(
                    _("The text calls it a solution, but a path would follow the parents back from the goal.")
                )
            used += order.lines
        if path:
            words = _("Lines {first} to {last} are a path.")
            if path.lines[0] == path.lines[-1]:
                words = _("Line {first} is a path.")
            said += [words.format(first=path.lines[0], last=path.lines[-1]), *path.notes]
            used += path.lines
        answer = Answer(path.states if path else None, None, visits, not path and self._says_no_solution())
        return self._reading_of(answer, used, said, is_likely)

    def _begins_well(self, states: Sequence[State]) -> bool:
        """A loop may begin anywhere, since a terminal keeps only the last lines of a long output."""
        start = self._puzzle.start
        if start in states[:2] or states.count(start) > _HEAD:
            return True
        return bool(states) and any(way.state == states[0] for way in self._puzzle.attempts(start))

    def _without_working(self, entries: list[Entry]) -> list[Entry]:
        """Leaves out children as they are added, and the closed set as it grows."""
        kept = [entry for entry in entries if _called(entry.words) != "working"]
        closed = [entry for entry in kept if entry.lines[0].label == "visited" and len(entry.states) > 1]
        if len(closed) > 1 and all(len(one.states) < len(after.states) for one, after in pairwise(closed)):
            kept = [entry for entry in kept if entry.lines[0].label != "visited"]
        return kept if len(kept) > 1 else entries

    def _lists(self, entries: list[Entry]) -> Iterator[_StateList]:
        """A new list begins at the start or the goal, if it has a new name or a search has ended."""
        wordings, start = Counter(entry.words for entry in entries), self._puzzle.start
        entries = self._without_opening(entries)
        ends_backwards = any(entry.states[-1] == start for entry in entries[-2:])
        first, has_ended, count = 0, False, 0
        called = self._heading(entries, 0) or self._heading(entries, 1)
        for index, (before, entry) in enumerate(pairwise(entries), 1):
            count += len(before.states)
            has_ended = has_ended or any(map(self._is_goal, before.states))
            is_backwards = ends_backwards and self._is_goal(entry.states[0])
            if ends_backwards and self._is_goal(entries[first].states[0]) and before.states[-1] != start:
                continue  # within a path that is printed backwards
            if count < 2 or not (entry.states[0] == start or is_backwards) or entry.lines[0].is_iteration:
                continue
            name = self._heading(entries, index)
            is_apart = entry.words != before.words or len(entry.states) + len(before.states) > 2
            is_near_goal = any(map(self._is_goal, self._children(before.states[-1])))
            if (name and name != called) or has_ended or (is_apart and is_near_goal and not is_backwards):
                yield self._list(entries[first:index], called, wordings)
                first, called, has_ended, count = index, name, False, 0
        if entries:
            yield self._list(entries[first:], called, wordings)

    def _without_opening(self, entries: list[Entry]) -> list[Entry]:
        """Leaves out what comes before the list, such as the jugs' sizes, the start and the goal."""
        start = self._puzzle.start
        if not entries or (entries[-1].states[-1] == start and self._is_goal(entries[0].states[0])):
            return entries
        first = 0
        for index, entry in enumerate(entries[:_HEAD]):
            first = index if entry.states[0] == start else first
            is_end = all(state == start or self._is_goal(state) for state in entry.states)
            is_step = entry.states[-1] in self._children(start) and (first < index or not index)
            if is_step or not (is_end or (entry.words and len(entry.states) < 3)):
                break
            if index > first and entries[first].states[0] == start and not is_end:
                break
        entries = entries[first:]
        if len(entries) > 1 and self._is_goal(entries[0].states[-1]) and len(entries[0].states) == 2:
            return entries[1:]  # "from S to G"
        if (
            len(entries) > 2
            and self._is_goal(entries[1].states[0])
            and entries[1].states[0] not in self._children(start)
        ):
            return [entries[0], *entries[2:]] if self._is_called_goal(entries[1]) else entries
        return entries

    def _is_called_goal(self, entry: Entry) -> bool:
        number = entry.lines[0].number
        return bool(
            re.search(
                "goal|target|final|ゴール|目標",
                folded(" ".join(self._written[max(0, number - 2) : number])[:400]),
            )
        )

    def _heading(self, entries: Sequence[Entry], index: int) -> str:
        """What the entry's own line, or the nearest line above it that says, calls the list."""
        if index >= len(entries):
            return ""
        number, earliest = entries[index].lines[0].number, entries[index - 1].lines[-1].number if index else 0
        above = reversed(self._written[max(earliest, number - 5) : number])
        # A line with a number in it is a count, as in "Nodes visited: 13".
        names = (
            _called(folded(line[:60]))
            for line in above
            if not re.fullmatch(r"\D*(?:nodes|states)\D*\d+\D*|\D*\d+ (?:nodes|states)\D*", line[:80], re.I)
        )
        return next((name for name in names if name in ("path", "order")), "")

    def _list(self, entries: list[Entry], called: str, wordings: Counter[str]) -> _StateList:
        while len(entries) > 1 and self._is_closing_remark(entries[-1], entries[-2], wordings):
            entries.pop()
        if len(entries) > 2 and all(
            len(entry.states) > 1 and _called(entry.words) == "order" for entry in entries[:-1]
        ):
            entries = [
                entry._replace(states=entry.states[:1]) for entry in entries
            ]  # each with its path or children
        states = list(entries[0].states)
        for entry in entries[1:]:  # in "A -> B" and then "B -> C", B is one step
            states += entry.states[len(entry.states) > 1 and entry.states[0] == states[-1] :]
        notes, runs = [], [len(list(run)) for _state, run in groupby(states)]
        if len(runs) > 2 and set(runs[1:-1]) == {2}:
            states = [state for state, _run in groupby(states)]
            notes.append(_("Each state is printed twice, and was counted once."))
        if states[-1] == self._puzzle.start != states[0] and states.count(states[-1]) <= _HEAD:
            states, called = states[::-1], "path"
            notes.append(_("It is printed backwards."))
        return _StateList(states, [line.number for entry in entries for line in entry.lines], called, notes)

    def _is_closing_remark(self, entry: Entry, before: Entry, wordings: Counter[str]) -> bool:
        """Such as "Found (3, 4) after 6 moves", when that state has just been listed."""
        if not entry.words or wordings[entry.words] > 1 or len(entry.states) > 2:
            return False
        state = entry.states[0]
        if state in self._children(before.states[-1]):
            return self._is_goal(before.states[-1]) and not self._is_goal(state)
        is_new_goal = self._is_goal(state) and state != before.states[-1]
        is_listed = wordings[before.words] == 1 and before.words and state != before.states[-1]
        return not is_new_goal and not (is_listed and not isinstance(state, NotAState))

    # Which is the path, and which the order of visits

    def _jumps(self, states: Sequence[State]) -> list[int]:
        return [
            index
            for index, (before, state) in enumerate(pairwise(states), 1)
            if state not in self._children(before)
        ]

    def _paths_and_orders(self, lists: list[_StateList]) -> tuple[list[_StateList], list[_StateList]]:
        paths = [each for each in lists if each.called == "path"]
        if not paths and lists:
            unnamed = [each for each in reversed(lists) if not each.called]
            shortest = min(unnamed, key=lambda each: len(each.states), default=None)
            is_shorter = shortest and all(
                len(each.states) > len(shortest.states) for each in lists if each is not shortest
            )
            paths = [shortest] if shortest and (is_shorter or not self._jumps(shortest.states)) else []
        return paths, [each for each in lists if all(each is not path for path in paths)]

    def _choosing(self, only: _StateList) -> Work[list[tuple[_StateList | None, _StateList | None, bool]]]:
        """What a single list may be: a path or an order of visits, and whether that is likely."""
        as_path, as_order = (only, None), (None, only)
        if self._kind:
            return [(*as_path, True) if self._kind == "path" else (*as_order, True)]
        if only.called == "order":
            return [(*as_order, True), (*as_path, False)]
        if not (jumps := self._jumps(only.states)):
            passes_goal = any(map(self._is_goal, only.states)) and not self._is_goal(only.states[-1])
            is_open = not only.called and (self._has_algorithm or passes_goal)
            if self._says_no_solution():
                return [(*as_order, True), (*as_path, False)]
            return [(*as_path, True), (*as_order, is_open)]
        start = self._puzzle.start
        visits = Visits(self._puzzle, only.states if only.states[0] == start else [start, *only.states])
        linked = len((yield from visits.linking())) - (only.states[0] != start)
        explained = sum(jump < linked and only.states[jump] != only.states[jump - 1] for jump in jumps)
        fits = False
        for name in ("bfs", "dfs", "ucs", "astar") if explained == len(jumps) <= 2 else ():
            fits = fits or (yield from visits.fitting(name)).is_whole
        if fits or explained > 2 or (explained and not only.called):
            return [(*as_order, True), (*as_path, not fits and len(jumps) == 1)]
        return [(*as_path, True), (*as_order, False)]


def without_added_children(lines: Sequence[Line]) -> Sequence[Line]:
    """Leaves out lines such as "adding (3, 2, 0)", which would hide the order of the visits between them."""
    kept = [line for line in lines if not _WORKING_LINE.match(line.text)]
    return kept if len(kept) > 1 else lines


def _called(words: str) -> str:
    """By the first word that says: "path", "order", "working" or nothing."""
    name = _NAME.search(words)
    if name is None or (name.lastgroup == "working" and words.count(" ", 0, name.start()) > 1):
        return ""
    return name.lastgroup or ""
