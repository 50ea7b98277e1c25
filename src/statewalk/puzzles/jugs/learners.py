"""Learners' programs for the jugs. They put the jugs in any order, and name them in several ways."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, permutations

from statewalk.puzzles.jugs.model import Amounts, JugMove, JugsPuzzle
from statewalk.puzzles.learners import (
    MOST_ORDERS,
    Alphabet,
    LearnerSupport,
    MoveNotation,
    Record,
    StateNotation,
    fields_text,
    numbers_in,
)
from statewalk.support.i18n import _, listed, sentence

_VERBS = {"pour": "pour|transfer|注|移", "empty": "empt|dump|drain|空|捨", "fill": "fill|満|汲"}
_AMOUNT_POURED = re.compile(r"\d+ ?[a-z]* (?:of water )?(?=from)|\d+ ?(?:l|リットル) ?(?=を?注)")
_NAME = re.compile(r"\d+|small|large|big|first|second|third|小|大|(?:(?<![a-z])|(?<=jug))[a-dxyz](?![a-z])")


class JugsLearnerSupport(LearnerSupport):
    puzzle: JugsPuzzle

    def alphabets(self, sample: Sequence[str]) -> list[Alphabet]:
        return [Alphabet(numbers_in, [len(self.puzzle.start)], self._notations)]

    def _notations(self, start: Record, text: str) -> Iterator[StateNotation]:
        jugs = len(self.puzzle.start)
        for columns in islice(permutations(range(len(start)), jugs), MOST_ORDERS):
            if len(start) == jugs or self._read(columns, start, False) == self.puzzle.start:
                yield StateNotation(partial(self._read, columns), partial(self._meaning, columns, len(start)))

    def _read(self, columns: Sequence[int], record: Record, is_odd: bool) -> Amounts | None:
        amounts = tuple(int(record[column]) for column in columns)
        fits = all(0 <= amount <= room for amount, room in zip(amounts, self.puzzle.capacities, strict=True))
        return amounts if fits else None

    def _meaning(self, columns: Sequence[int], width: int) -> str:
        return fields_text(width, {column: self.puzzle.jug_name(jug) for jug, column in enumerate(columns)})

    def puzzles_like(self, records: Sequence[Record]) -> Iterator[str]:
        """Each jug is taken to be as large as the most that it holds, and the last state to be a goal."""
        columns = [list(map(int, column)) for column in zip(*records, strict=True) if len(set(column)) > 1]
        if len(columns) != len(self.puzzle.start):
            return
        rooms, listed_states = list(map(max, columns)), list(zip(*columns, strict=True))
        for states in (listed_states, listed_states[::-1]):
            start, goal = states[0], [str(amount) for amount in states[-1]]
            if not all(amount in (0, room) for amount, room in zip(start, rooms, strict=True)):
                continue
            measured = [jug for jug, room in enumerate(rooms) if 0 < states[-1][jug] < room]
            earlier = [state for state in states if state != states[-1]]
            if len(measured) == 1 and all(state[measured[0]] != states[-1][measured[0]] for state in earlier):
                goal = [amount if jug in measured else "_" for jug, amount in enumerate(goal)]
            code = f"jugs:{','.join(map(str, rooms))}:start={','.join(map(str, start))}:goal={','.join(goal)}"
            yield code + ":tap=no" * (len(set(map(sum, states))) == 1)

    def move_notations(self) -> Iterator[MoveNotation]:
        capacities = self.puzzle.capacities
        smallest, largest = capacities.index(min(capacities)), capacities.index(max(capacities))
        by_size = {"small": smallest, "小": smallest, "large": largest, "big": largest, "大": largest}
        by_capacity = {str(capacity): jug for jug, capacity in enumerate(capacities)}
        yield MoveNotation(partial(_move, by_size | by_capacity), _("jugs named by their size"))
        for order in permutations(range(len(capacities))) if len(capacities) <= 4 else ():
            meaning = _("jugs counted in the order {jugs}").format(
                jugs=listed([self.puzzle.jug_name(jug) for jug in order])
            )
            for numerals in ("1234", "0123"):
                series = (numerals, "abcd", "xyz", ("first", "second", "third"))
                names = {name: jug for each in series for name, jug in zip(each, order, strict=False)}
                yield MoveNotation(partial(_move, names), meaning)

    def never_made(self, state: Amounts, move: str) -> str:
        parsed = self.puzzle.moves[move]
        words = {
            "fill": _("{target} is never filled."),
            "empty": _("{source} is never emptied."),
            "pour": _("{source} is never poured into {target}."),
        }
        source, target = map(self.puzzle.jug_name, parsed)
        return sentence(words[parsed.action].format(source=source, target=target))


def _move(names: dict[str, int], state: Amounts, phrase: str) -> str | None:
    found = [(verb.start(), name) for name, verbs in _VERBS.items() if (verb := re.search(verbs, phrase))]
    jugs = [names.get(name) for name in _NAME.findall(_AMOUNT_POURED.sub("", phrase))]
    if not found or not jugs or jugs[0] is None:
        return None
    action, other = min(found)[1], jugs[1] if len(jugs) > 1 and jugs[1] != jugs[0] else None
    if other is not None and action == "fill" and "from" in phrase:  # "fill A from B"
        return str(JugMove(other, jugs[0]))
    if other is not None and (action == "pour" or "into" in phrase):
        return str(JugMove(jugs[0], other))
    if action == "pour":
        return str(JugMove(jugs[0], None)) if re.search("out|away|ground", phrase) else None
    return str(JugMove(None, jugs[0]) if action == "fill" else JugMove(jugs[0], None))
