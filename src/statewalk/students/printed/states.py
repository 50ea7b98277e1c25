"""Finds the states in lines of text: in the puzzle's own notation, or in the one that makes most sense.

To infer a notation, the text is cut into records of equal width, in every way. The family offers
every meaning that the fields could have, and each meaning is scored on a sample by how many steps are legal.
"""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import islice, pairwise, product
from typing import Literal, NamedTuple

from statewalk.puzzles.families import learners_of
from statewalk.puzzles.learners import Alphabet, Record, StateNotation
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.puzzle import State
from statewalk.students.judge import NotAState
from statewalk.students.printed.lines import ARROW, NOT_EXPANDED, Line, without_working
from statewalk.support.errors import StatewalkError
from statewalk.support.exact import Cost, exact
from statewalk.support.i18n import _
from statewalk.support.text import folded
from statewalk.support.work import Pacer, Progress, Work

_LONGEST_STATE = 2000  # characters
_BRACKET = r"([(\[{（])|([)\]}）])"

# The puzzle's own notation

_NUMBER = r"(?:\d{1,15}(?:\.\d{1,15})?|inf|∞)"
_VALUE = re.compile(
    rf"\b([fgh]|cost|depth)(?:\(n\))? ?[=:] ?(?:g ?\+ ?h ?= ?)?"
    rf"(?:{_NUMBER} ?[+=] ?){{0,4}}({_NUMBER})(?![\d+])",
    re.IGNORECASE,
)
_BETWEEN_WORDS = re.compile(rf"{_BRACKET}|{ARROW}|[-–—<>:：=.。?!#\s,;、，|'\"]")
_FILLER = re.compile(
    rf"visit(?:ed|ing)?|expand(?:ed|ing)?|pop(?:ped)?|take|node|state|goal|start|and|then|{NOT_EXPANDED}"
)


class StatesOnLine(NamedTuple):
    """The states on a line."""

    states: list[State]
    values: list[dict[str, Cost]]  # any g, h, f, cost or depth that is given with each
    rest: str  # the line without them
    is_clean: bool  # the rest means nothing, such as "visiting" or a step's number


class OwnNotation:
    """Reads states as the puzzle itself writes them, however loosely they were copied."""

    def __init__(self, puzzle: PuzzleModel) -> None:
        self._puzzle = puzzle
        self._most_words = 2 * len(puzzle.state_text(puzzle.start).split()) + 2
        self._state = lru_cache(1000)(self._read_state)
        self.find = lru_cache(1000)(self._find)

    def on_line(self, text: str) -> list[State] | None:
        """None unless all of the line is understood. A state that is marked as skipped is left out."""
        found = self.find(text)
        if not (found.states and found.is_clean):
            return None
        return [] if re.search(NOT_EXPANDED, found.rest) else found.states

    def _read_state(self, text: str) -> State | None:
        try:
            return self._puzzle.read_state(text) if len(text) <= _LONGEST_STATE else None
        except StatewalkError:
            return None

    def _find(self, text: str) -> StatesOnLine:
        bare = _VALUE.sub(lambda value: " " * len(value[0]), text)
        state = self._state(bare)
        spans = list(self._spans(bare, 0, len(bare))) if state is None else [(0, len(bare), state)]
        values: list[dict[str, Cost]] = [{} for _span in spans]
        owner = 0
        for value in _VALUE.finditer(text) if spans else ():
            while owner + 1 < len(spans) and spans[owner + 1][0] < value.start():
                owner += 1
            values[owner][value[1].lower()] = _number(value[2])
        edges = [0, *(edge for first, end, _state in spans for edge in (first, end)), len(bare)]
        gaps = [bare[first:end] for first, end in zip(edges[::2], edges[1::2], strict=True)]
        # Among bare digits, one too many may be a slip. Beside a name, it is a step's number or a g.
        allows_numbers = not any(re.fullmatch(r"[\d\s,;]+", bare[first:end]) for first, end, _state in spans)
        rest = folded(" ".join(gaps))
        return StatesOnLine(
            [state for *_ends, state in spans], values, rest, _is_clean(rest, gaps[1:-1], allows_numbers)
        )

    def _spans(self, text: str, first: int, end: int, depth: int = 0) -> Iterator[tuple[int, int, State]]:
        """Takes the longest run of words that is a state, and looks inside any brackets that are none."""
        words, index = _words(text, first, end), 0
        while index < len(words):
            first, end = words[index]
            is_bracket = re.match(_BRACKET, text[first])
            for stop in range(min(len(words), index + (1 if is_bracket else self._most_words)), index, -1):
                piece = text[first : words[stop - 1][1]]
                if (
                    not (stop > index + 1 and re.search(ARROW, piece))
                    and (state := self._state(piece)) is not None
                ):
                    yield first, words[stop - 1][1], state
                    break
            else:
                if is_bracket and depth < 4:
                    yield from self._spans(text, first + 1, end, depth + 1)
            index = stop


def _words(text: str, first: int, end: int) -> list[tuple[int, int]]:
    """Where each word begins and ends. All that is in one pair of brackets is one word."""
    words, depth = [], 0
    for found in _BETWEEN_WORDS.finditer(text, first, end):
        if found[2] and depth:
            depth -= 1
            if not depth:
                words.append((first, first := found.end()))
            continue
        if not depth:
            words.append((first, found.start()))
            first = found.start() if found[1] else found.end()
        depth += bool(found[1])
    return [(first, end) for first, end in [*words, (first, end)] if first < end]


def _is_clean(rest: str, between: Sequence[str], allows_numbers: bool) -> bool:
    # With two kinds of separator, as in "S -> A, B", it may not be a plain list.
    kinds = {next((kind for kind in (ARROW, ";", ",", ":") if re.search(kind, gap)), ",") for gap in between}
    words = re.findall(r"[^\W_]+|\?|(?<=\d)[,/] ?(?=\d)", _FILLER.sub(" ", rest))
    return len(kinds) < 2 and all(allows_numbers and word.isdecimal() for word in words)


def _number(text: str) -> Cost:
    return int(text) if text.isdecimal() else float("inf") if text[0] in "iI∞" else exact(float(text))


# Inferred notations

_SAMPLE_LINES, _SAMPLE_CHARACTERS, _SAMPLE_STATES = 150, 3000, 60
_MOST_SPARE_FIELDS = 6
_FIRST_ROUND_STATES, _FINALISTS = 7, 8
_COUNTER = re.compile(
    r"(?:step|move|depth|level|iteration|state|node|ステップ) ?#?\d+ ?(?=[:.)]|-+ |$)|\d+ ?(?:手|回)目"
    r"|(?:step|depth|level|cost|moves?) ?[:=] ?\d+$|^\s{0,9}(?:\d+[.):]|\[\d+\](?= +[^\s\[\d]))(?= )"
    r"|(?:queue|stack|frontier|visited|seen)[ _](?:size|length|len) ?[:=]? ?\d+"
)


class Entry(NamedTuple):
    """The states on one line, or the one state that is printed over several."""

    lines: Sequence[Line]
    states: list[State]
    words: str  # whatever else is written there


class Notation(NamedTuple):
    score: float
    meaning: str
    entries: Callable[[Sequence[Line]], Iterator[Entry]]


class _Cut(NamedTuple):
    """A way to cut text into records."""

    alphabet: Alphabet
    width: int
    uneven: Literal["skip", "last", "first", "join"]  # what to do with a line of more symbols, or fewer


_Records = tuple[Sequence[Line], str, list[Record]]  # some lines, their text and their records


class NotationFinder:
    def __init__(self, puzzle: PuzzleModel, own: OwnNotation) -> None:
        self._puzzle, self._own = puzzle, own
        self._children = lru_cache(10_000)(lambda state: {way[1] for way in puzzle.successors(state)})
        self._tried = lru_cache(10_000)(lambda state: {way.state for way in puzzle.attempts(state)})

    def finding(self, lines: Sequence[Line]) -> Work[list[Notation]]:
        """The likeliest first. Those that give the same states on the sample are listed once."""
        sample, pacer = _sample(lines), Pacer()
        found: dict[tuple[State, ...], Notation] = {}
        best = 0.0
        for cut, rows in self._cuts(sample):
            records = [record for *_line, each in rows for record in each]
            for start, text in _likely_starts(rows) if _most_score(records) > best else ():
                notations = []
                for notation in cut.alphabet.notations(start, text):
                    notations.append((self._first_round_score(notation, start, records), notation))
                    if pacer.is_due():
                        yield Progress(_("Reading"), 0)
                for _score, notation in sorted(notations, key=lambda each: -each[0])[:_FINALISTS]:
                    states = tuple(_decoded(notation, start, records))
                    if states not in found:
                        entries = partial(_entries, cut, notation, start)
                        found[states] = Notation(self._score(states), notation.meaning(), entries)
                        best = max(best, found[states].score)
        # The puzzle's own reading is slow on other text, so it is first tried on a little.
        is_promising = best < 2 or self._score(self._own_states(sample[:12])) >= 2
        states = self._own_states(sample) if is_promising else ()
        likeliest = max(found, key=lambda each: found[each].score, default=())
        # It passes over what is not a state, so it must not win merely by leaving out the mistakes.
        mistakes = sum(isinstance(state, NotAState) for state in likeliest[:_SAMPLE_STATES])
        is_same = states == tuple(state for state in likeliest if not isinstance(state, NotAState))
        if self._score(states) > best + 0.5 * mistakes and not (mistakes and is_same):
            meaning = _("the puzzle’s own notation, as in {state}")
            meaning = meaning.format(state=self._puzzle.short_text(self._puzzle.start))
            found[states] = Notation(self._score(states), meaning, self._own_entries)
        return sorted((each for each in found.values() if each.score > 0), key=lambda each: -each.score)

    def record_lists(self, lines: Sequence[Line]) -> Iterator[list[Record]]:
        """The records of some of the lines, for each way to cut them."""
        for _cut, rows in self._cuts(_sample(lines)):
            yield [record for *_line, each in rows for record in each]

    def _own_states(self, lines: Sequence[Line]) -> tuple[State, ...]:
        return tuple(state for entry in self._own_entries(lines) for state in entry.states)

    def _own_entries(self, lines: Sequence[Line]) -> Iterator[Entry]:
        for line in lines:
            found = self._own.find(line.text)
            # In a sentence, "a" is a word and not the node A.
            is_word = not found.is_clean and all(
                isinstance(state, str)
                and len(state) < 3
                and not re.search(rf"\b{re.escape(state)}\b", line.text)
                for state in found.states
            )
            if found.states and not is_word:
                label = line.written.removesuffix(line.text) if line.written.endswith(line.text) else ""
                yield Entry([line], found.states, _wording(f"{folded(label)} {found.rest}"))

    def _cuts(self, sample: Sequence[Line]) -> list[tuple[_Cut, list[_Records]]]:
        """Each different way to cut the sample."""
        cuts: dict[tuple[Record, ...], tuple[_Cut, list[_Records]]] = {}
        texts = list(map(_prepared, sample))
        for alphabet in learners_of(self._puzzle).alphabets(texts):
            alphabet = alphabet._replace(symbols=cache(alphabet.symbols))
            pieces = [*texts, *(piece for text in texts for piece in re.findall(r"[(\[{][^()\[\]{}]*", text))]
            counts = Counter(len(alphabet.symbols(piece)) for piece in pieces)
            spare = range(min(alphabet.widths), max(alphabet.widths) + _MOST_SPARE_FIELDS + 1)
            common = [width for width, count in counts.most_common() if width in spare and count > 1][:2]
            for uneven, width in product(
                ("skip", "join", "last", "first"), dict.fromkeys([*alphabet.widths, *common])
            ):
                cut = _Cut(alphabet, width, uneven)
                rows = list(_records(cut, sample))
                # Where lines are all of one width, that width's notations can account for the spare fields.
                lengths = Counter(len(alphabet.symbols(text)) for _lines, text, _found in rows)
                is_even = any(lengths[each] > 0.8 * len(rows) for each in common if each != width)
                if rows and not (is_even and uneven in ("first", "last")):
                    cuts.setdefault(tuple(record for *_line, each in rows for record in each), (cut, rows))
        return list(cuts.values())

    def _first_round_score(self, notation: StateNotation, start: Record, records: list[Record]) -> float:
        first = records.index(start)
        near = records[first : first + _FIRST_ROUND_STATES]
        if len(near) == 1:
            near = records[: -_FIRST_ROUND_STATES - 1 : -1]
        return self._forward_score(list(_decoded(notation, start, near)))

    def _score(self, states: Sequence[State]) -> float:
        forwards = self._forward_score(states[:_SAMPLE_STATES])
        if self._puzzle.start not in states[-3:]:
            # A path may follow visits that are full of mistakes. On a river, it could pass for one printed
            # backwards with the banks exchanged, so it must count here too.
            last = states[-_SAMPLE_STATES:]
            first = max((index for index, state in enumerate(last) if state == self._puzzle.start), default=0)
            return max(forwards, self._forward_score(last[first:]) - 0.01) if first else forwards
        path = states[: -_SAMPLE_STATES - 1 : -1]
        goals = (
            index
            for index, state in enumerate(path)
            if not isinstance(state, NotAState) and self._puzzle.is_goal(state)
        )
        return max(forwards, self._forward_score(path[: next(goals, len(path)) + 1]) - 0.02)

    def _forward_score(self, states: Sequence[State]) -> float:
        """About a point for the start, and one for each new state that a legal move leads to."""
        start = self._puzzle.start
        first = states.index(start) if start in states[:6] else -1
        score = 1 - 0.1 * first if first >= 0 else 0.0
        seen, reached, has_goal = {start}, set(self._children(start)), False
        for before, state in pairwise([start, *states[first + 1 :]]):
            is_step = not isinstance(before, NotAState) and state in self._children(before)
            if isinstance(state, NotAState):
                score -= 0.5
                continue
            if state in reached:
                score += (0.25 if state in seen else 1) + 0.01 * is_step
            elif state not in seen:
                score += 0.5 if not isinstance(before, NotAState) and state in self._tried(before) else -0.25
            has_goal = has_goal or self._puzzle.is_goal(state)
            seen.add(state)
            reached |= self._children(state)
        # However many mistakes follow, a list that begins well is worth judging.
        return max(score + 0.5 * has_goal, 0.01 * len(seen & reached) * (first >= 0))


def _most_score(records: Sequence[Record]) -> float:
    """No notation can score more on these, so a cut that cannot win is not tried."""
    return 0.27 * min(len(records), _SAMPLE_STATES) + 0.75 * len(set(records)) + 0.5


def _sample(lines: Sequence[Line]) -> list[Line]:
    """Both ends of the text, and of each long line, since a path may be printed backwards."""

    def ends(text: str) -> str:
        if len(text) <= 2 * _SAMPLE_CHARACTERS:
            return text
        head, tail = text[:_SAMPLE_CHARACTERS], text[-_SAMPLE_CHARACTERS:]
        closing = next(
            (mark for mark in ("]]", "))", ")", "]", "}", " ") if mark in head and mark in tail), ""
        )
        return head[: head.rfind(closing)] + tail[tail.find(closing) :]

    chosen = lines if len(lines) <= 2 * _SAMPLE_LINES else [*lines[:_SAMPLE_LINES], *lines[-_SAMPLE_LINES:]]
    return [line._replace(written=ends(line.written), text=ends(line.text)) for line in chosen]


def _likely_starts(rows: Sequence[_Records]) -> Iterable[tuple[Record, str]]:
    """The first record, the first that is written like most others, the last, and those of a loop."""
    usual = Counter(_wording(text) for _lines, text, _records in rows).most_common(1)[0][0]
    typical = [row for row in rows if _wording(row[1]) == usual]
    longest = max(rows, key=lambda row: len(row[2]))
    firsts = {row[2][0]: row[1] for row in (rows[0], typical[0], longest, *rows[1:2])}
    counts = Counter(row[2][0] for row in rows)
    repeated = [record for record, count in counts.most_common(3) if count > max(3, len(rows) // 10)]
    looping = {row[2][0]: row[1] for row in rows if row[2][0] in repeated}
    return (firsts | {rows[-1][2][-1]: rows[-1][1]} | looping).items()


def _prepared(line: Line) -> str:
    text = without_working(line.written)
    text = text.lower() if text.isascii() else folded(text)
    return _COUNTER.sub(lambda counter: " " * len(counter[0]), text.replace("np.int64", ""))


def _wording(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]{2,}", text[:200]))


def _records(cut: _Cut, lines: Iterable[Line]) -> Iterator[_Records]:
    width, waiting = cut.width, deque[tuple[Line, str, list[str]]]()
    for line in lines:
        text = _prepared(line)
        records = _in_brackets(cut, text)
        symbols = [] if records else cut.alphabet.symbols(text)
        if len(symbols) == width or (len(symbols) % width == 0 and not _wording(re.sub(r"^\D*:", "", text))):
            records += [tuple(symbols[first : first + width]) for first in range(0, len(symbols), width)]
        elif len(symbols) > width and cut.uneven in ("first", "last"):
            records = [tuple(symbols[:width] if cut.uneven == "first" else symbols[-width:])]
        if records:
            waiting.clear()
            yield [line], text, records
        elif symbols and cut.uneven == "join":
            waiting.append((line, text, symbols))
            while (count := sum(len(each[2]) for each in waiting)) > width:
                waiting.popleft()
            if count == width:
                joined, texts, parts = zip(*waiting, strict=True)
                waiting.clear()
                if not _are_whole_states(texts, parts):
                    yield joined, " ".join(texts), [tuple(symbol for part in parts for symbol in part)]


def _are_whole_states(texts: Sequence[str], symbols: Sequence[list[str]]) -> bool:
    """Lines with the same words and several symbols each, such as "visiting (3, 3, L)", are never joined."""
    wordings = set(map(_wording, texts))
    return len(wordings) == 1 and wordings != {""} and min(map(len, symbols)) > 2


def _in_brackets(cut: _Cut, text: str) -> list[Record]:
    """The innermost brackets that hold just enough symbols."""
    records, opened, last_end = [], [], 0
    for bracket in re.finditer(_BRACKET, text):
        if bracket[1]:
            opened.append(bracket.start())
        elif opened and (first := opened.pop()) >= last_end and bracket.end() - first <= _LONGEST_STATE:
            symbols = cut.alphabet.symbols(text[first : bracket.end()])
            if len(symbols) == cut.width:
                records.append(tuple(symbols))
                last_end = bracket.end()
    return records


def _decoded(notation: StateNotation, start: Record, records: Iterable[Record]) -> Iterator[State]:
    is_odd = True
    for record in records:
        is_odd = record != start and not is_odd
        state = notation.read(record, is_odd)
        text = record[0] if record[0].startswith("(") else f"({', '.join(record)})"
        yield NotAState(text) if state is None else state


def _entries(cut: _Cut, notation: StateNotation, start: Record, lines: Sequence[Line]) -> Iterator[Entry]:
    pending = deque[Record]()
    states = _decoded(notation, start, iter(pending.popleft, None))  # one run, so that it keeps count
    for joined, text, records in _records(cut, lines):
        pending.extend(records)
        yield Entry(joined, list(islice(states, len(records))), _wording(text))
