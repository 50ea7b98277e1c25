"""Finds the moves in lines of text: in the puzzle's own words, or in those that make the most moves legal."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from statewalk.puzzles.families import learners_of
from statewalk.puzzles.model import PuzzleModel, unknown_move
from statewalk.search.puzzle import State, nearest_states
from statewalk.students.judge import OFF_THE_BOARD
from statewalk.students.printed.lines import ARROW, Line
from statewalk.support.i18n import _
from statewalk.support.text import folded
from statewalk.support.work import Pacer, Progress, Work

_MOST_LINES_WITHOUT_A_MOVE = 200
_MOST_MOVES_AFTER_AN_ILLEGAL_ONE = 50
_NEARBY_STATES, _LONGEST_MOVE, _MOST_WORDS_IN_A_MOVE = 40, 300, 8
_COMPASS = {"up": "north ↑ 上", "down": "south ↓ 下", "left": "west ← 左", "right": "east → 右"}
_DIRECTIONS = {
    word: direction
    for direction, others in _COMPASS.items()
    for word in (direction, direction[0], others[0], *others.split())
}
_OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
_MOVE_SEPARATOR = re.compile(rf"[,;、]|(?<=\w)\s?(?:{ARROW})|\s[-–—]\s")
_LISTED_PHRASE = re.compile(r"(?:\([^()]{0,99}\)|\[[^\[\]]{0,99}\]|[^,;、])+")

Key = tuple[str, ...]  # the words and numbers of a phrase, in lower case


def _key(text: str) -> Key:
    return tuple(re.findall(r"\d+|[^\W\d_]+|\+", folded(text)))


def _loose_keys(text: str) -> Iterator[Key]:
    """Keys that allow travellers in any order, and amounts without their unit, as in “pour 3 5”."""
    words = [word for word in _key(text) if word not in ("+", "and", "to", "into")]
    if len(words) > 1 and not any(map(str.isdecimal, words)):
        yield ("+", *sorted(words))
    yield ("", *(word for word in words if len(word) > 1 or word.isdecimal()))


class MoveNames:
    """Finds one puzzle's moves by any of the phrases that the program itself uses for them."""

    def __init__(self, puzzle: PuzzleModel) -> None:
        self.puzzle = puzzle
        self.has_gap = puzzle.gap_moves([puzzle.start]) is not None
        self._phrases_at = lru_cache(1000)(self._list_phrases)
        self.find = lru_cache(1000)(self._find)

    def begins_like_a_move(self, text: str) -> bool:
        first_word = _key(text[:_LONGEST_MOVE])[:1]
        return any(key[:1] == first_word for key in self._phrases_nearby if key[0] != "the")

    def _list_phrases(self, state: State) -> dict[Key, str]:
        puzzle, meanings = self.puzzle, dict[Key, set[str]]()
        for move, *_rest, objection in puzzle.attempts(state):
            sentences = () if objection else (puzzle.describe(state, move), puzzle.report(state, move))
            names = (move, puzzle.move_label(state, move))
            for key in (*map(_key, names + sentences), *_loose_keys(names[0]), *_loose_keys(names[1])):
                meanings.setdefault(key, set()).add(move)
        return {key: moves.pop() for key, moves in meanings.items() if len(moves) == 1 and any(key)}

    @cached_property
    def _phrases_nearby(self) -> dict[Key, str]:
        """The phrases at the states near the start, so that a move is known even where it is impossible."""
        phrases: dict[Key, str] = {}
        for state in nearest_states(self.puzzle, _NEARBY_STATES)[:_NEARBY_STATES]:
            phrases = self._phrases_at(state) | phrases
        return phrases

    def _find(self, state: State, text: str, is_whole: bool) -> str | None:
        """The puzzle's own name for the move, legal here or not. Only a whole phrase is matched loosely."""
        if len(text) > _LONGEST_MOVE:
            return None
        legal = [move for move, _child, _cost in self.puzzle.successors(state)]
        if text in legal:
            return text
        if move := self._phrases_at(state).get(_key(text)):
            return move
        for name in (text, folded(text)):
            if name in legal or self._is_refused(state, name):
                return name
        keys = [_key(text), *(_loose_keys(text) if is_whole and len(_key(text)) > 1 else ())]
        if any(len(word) == 1 and word.isalpha() and word != "l" for word in keys[0]):
            del keys[2:]  # such a letter may be a name, and not a unit
        for key in keys:
            if move := self._phrases_at(state).get(key) or self._phrases_nearby.get(key):
                return move
        direction = _DIRECTIONS.get(folded(text))
        if direction and (self.has_gap or direction in legal or self._is_refused(state, direction)):
            return direction
        return None

    def _is_refused(self, state: State, name: str) -> bool:
        """Whether the puzzle knows this move, and has a rule against it here."""
        said = self.puzzle.objection(state, name)
        return said != unknown_move(name) and said != _("“{move}” does not apply here.").format(move=name)


class MoveReader:
    """Reads moves line by line. It makes each one, because what a phrase means depends on the state."""

    def __init__(self, names: MoveNames, *, tiles_move: bool = False) -> None:
        """With `tiles_move`, “up” is where a tile goes, and not the gap."""
        self._names, self._tiles_move = names, tiles_move
        self._state = names.puzzle.start
        self._is_stuck = False  # after an illegal move, nothing more can be known
        self.used_directions = False
        self.legal = 0  # how many of the moves so far

    @property
    def is_at_goal(self) -> bool:
        return not self._is_stuck and self._names.puzzle.is_goal(self._state)

    def by_meaning(
        self, read: Callable[[State, str], str | None], splits: bool, text: str
    ) -> list[str] | None:
        """Reads a line in another notation than the puzzle's own: as one move or, if it `splits`, several."""
        moves = []
        for phrase in _LISTED_PHRASE.findall(folded(text).strip("[] ")) if splits else [folded(text)]:
            if len(phrase) <= _LONGEST_MOVE and (name := read(self._state, phrase)):
                moves.append(self._make(name))
        return moves or None

    def on_line(self, text: str) -> list[str] | None:
        before = self._state, self._is_stuck, self.legal
        moves = self._in_phrases("+".join(part.strip() for part in text.split("+")))
        if moves is None:
            self._state, self._is_stuck, self.legal = before
            return [] if self._is_stuck else None
        return moves

    def _in_phrases(self, line: str) -> list[str] | None:
        if name := self._names.find(self._state, line, True):
            return [self._make(name)]
        moves = []
        for phrase in filter(None, (each.strip(" '\"[]") for each in _MOVE_SEPARATOR.split(line))):
            name = self._names.find(self._state, phrase, True)
            if (found := [self._make(name)] if name else self._in_words(phrase.split())) is None:
                return None
            moves += found
        return moves or None

    def _in_words(self, words: list[str]) -> list[str] | None:
        moves, first = [], 0
        joins_with_plus = any("+" in word for word in words)  # so “fox goose” is two moves, and not one
        while first < len(words):
            for stop in range(min(len(words), first + _MOST_WORDS_IN_A_MOVE), first, -1):
                name = self._names.find(self._state, phrase := " ".join(words[first:stop]), False)
                if name and not (joins_with_plus and name.count("+") > phrase.count("+")):
                    moves.append(self._make(name))
                    break
            else:
                letters = folded(words[first]).rstrip(".")
                is_run = len(letters) > 1 and re.fullmatch(r"[udlr]+|[↑↓←→]+|[上下左右]+", letters)
                if not is_run or (found := self._in_letters(letters)) is None:
                    return None
                moves += found
            first = stop
        return moves

    def _in_letters(self, letters: str) -> list[str] | None:
        moves = []
        for letter in letters:
            if not (name := self._names.find(self._state, letter, False)):
                return None
            moves.append(self._make(name))
        return moves

    def _make(self, name: str) -> str:
        """Returns the move, with a direction on a board of tiles turned into the tile that slides."""
        puzzle, state = self._names.puzzle, self._state
        children = {move: child for move, child, _cost in puzzle.successors(state)}
        if name in _OPPOSITE and self._names.has_gap:
            self.used_directions = True
            letter = (_OPPOSITE[name] if self._tiles_move else name)[0].upper()
            slides = (move for move, child in children.items() if puzzle.gap_moves([state, child]) == letter)
            name = next(slides, OFF_THE_BOARD)
        self._state = children.get(name, state)
        self._is_stuck |= name not in children
        self.legal += not self._is_stuck
        return name


class MovesFound(NamedTuple):
    moves: list[str]
    lines: list[int]  # their numbers
    legal: int  # how many, before the first that is not
    meaning: str
    is_likely: bool


def finding_moves(puzzle: PuzzleModel, lines: Sequence[Line]) -> Work[list[MovesFound]]:
    """The readings of the lines as moves, the likeliest first."""
    scored: dict[tuple[str, ...], tuple[tuple[int, int], MovesFound]] = {}
    pacer = Pacer()
    for reader, on_line, meaning in _move_notations(MoveNames(puzzle)):
        moves, used = list[str](), list[int]()
        for index, line in enumerate(lines):
            if found := on_line(line.text):
                moves += found
                used.append(line.number)
            is_hopeless = index - len(used) > _MOST_LINES_WITHOUT_A_MOVE + 10 * len(used)
            if is_hopeless or len(moves) > reader.legal + _MOST_MOVES_AFTER_AN_ILLEGAL_ONE:
                break
            if pacer.is_due():
                yield Progress(_("Reading"), len(moves))
        if reader.legal or len(moves) > 1 or len(lines) == len(moves) == 1:
            # A notation that passes over an illegal move must not beat one that reads it.
            score = (reader.legal + len(moves) + reader.is_at_goal, reader.legal)
            scored.setdefault(tuple(moves), (score, MovesFound(moves, used, reader.legal, meaning, True)))
    ranked = sorted(scored.values(), key=lambda each: each[0], reverse=True)[:3]
    return [found._replace(is_likely=score == ranked[0][0]) for score, found in ranked]


def _move_notations(names: MoveNames) -> Iterator[tuple[MoveReader, Callable[[str], list[str] | None], str]]:
    puzzle = names.puzzle
    has_directions = names.has_gap or all(way[0] in _COMPASS for way in puzzle.successors(puzzle.start))
    for tiles_move in (False, True)[: 1 + names.has_gap]:
        whose = _("the way that the tile goes") if tiles_move else _("the way that the gap goes")
        reader = MoveReader(names, tiles_move=tiles_move)
        own = _("the tile that slides, or {direction}").format(direction=whose)
        yield reader, reader.on_line, own if names.has_gap else _("the puzzle’s own words")
        for splits in (False, True) if has_directions else ():
            reader = MoveReader(names, tiles_move=tiles_move)
            yield (
                reader,
                partial(reader.by_meaning, _direction, splits),
                whose if names.has_gap else _("directions"),
            )
    for notation in learners_of(puzzle).move_notations():
        for splits in (False, True):
            reader = MoveReader(names)
            yield reader, partial(reader.by_meaning, notation.read, splits), notation.meaning


def _direction(state: State, phrase: str) -> str | None:
    """The one direction that a phrase mentions."""
    words = re.findall(r"[a-z]{2,}|[↑↓←→上下左右]", phrase) or re.findall(r"\b[a-z]\b", phrase)
    found = {_DIRECTIONS[word] for word in words if word in _DIRECTIONS}
    return found.pop() if len(found) == 1 else None
