"""Learners' programs for a river with an island. They have three places to tell apart, and not two."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations

from statewalk.puzzles.learners import NUMBER, Alphabet, MoveNotation, Record, StateNotation, fields_text
from statewalk.puzzles.river.learners import RiverLearnerSupport, assignments
from statewalk.puzzles.river.rules import ISLAND, LEFT, RIGHT, RiverState
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _

_PLACE_WORDS = {
    LEFT: "left west near l w 左",
    ISLAND: "island isle middle mid i m 島",
    RIGHT: "right east far r e 右",
}
_PLACES = {word: place for place, words in _PLACE_WORDS.items() for word in words.split()}
# A letter after a number is an initial, as in "3M".
_PLACE = rf"(?<![a-z\d])(?:{'|'.join(filter(str.isascii, _PLACES))})(?![a-z])|[左島右]"
_PLACE_LABEL = rf"(?:{_PLACE})(?: ?(?:bank|side|shore|岸))? ?[:=]"
_NUMBERINGS = ("0 1 2", "0 2 1", "1 2 3", "-1 0 1")  # of the left bank, the island and the right bank
_ORDERS = ((LEFT, ISLAND, RIGHT), (LEFT, RIGHT, ISLAND))  # in which programs list the places
_MOST_KINDS_IN_ANY_ORDER = 3

_Places = dict[str, int]  # by their symbols


class IslandLearnerSupport(RiverLearnerSupport):
    def alphabets(self, sample: Sequence[str]) -> list[Alphabet]:
        kinds = len(self.puzzle.travellers)
        widths = [3 * kinds + 1, 2 * kinds + 1]
        if max(self.puzzle.everyone) == 1:
            widths += [kinds + 1, kinds]
        return [
            Alphabet(_fields, widths, self._notations),
            Alphabet(self._lists, [4, 3], self._list_notations),
        ]

    def _state_with(self, groups: dict[int, Sequence[int]], boat: int | None) -> RiverState | None:
        """`groups` has two places or all three. A boat that is left out is with its only rower."""
        rest = [most - sum(each) for most, *each in zip(self.puzzle.everyone, *groups.values(), strict=True)]
        if len(groups) == len(self.puzzle.places) and any(rest):
            return None
        groups = {place: groups.get(place, rest) for place in self.puzzle.places}
        if boat is None and (rower := self._only_rower) is not None:
            boat = next((place for place, group in groups.items() if group[rower]), None)
        names = [who.name for who in self.puzzle.travellers]
        left, island = (dict(zip(names, groups[place], strict=True)) for place in (LEFT, ISLAND))
        boat_place = None if boat is None else _PLACE_WORDS[boat].split()[0]
        try:
            return self.puzzle.from_plain({"left": left, "island": island, "boat": boat_place})
        except StatewalkError:
            return None

    def _notations(self, start: Record, text: str) -> Iterator[StateNotation]:
        numbered = (dict(zip(numbers.split(), _ORDERS[0], strict=True)) for numbers in _NUMBERINGS)
        for places in (_PLACES, *numbered):
            for notation in (
                *self._place_notations(places, len(start)),
                *self._count_notations(places, len(start)),
            ):
                if notation.read(start, False) == self.puzzle.start:
                    yield notation

    # A place for each traveller: (L, I, L, R), or (0, 1, 0, 2)

    def _place_notations(self, places: _Places, width: int) -> Iterator[StateNotation]:
        names = [*(who.label for who in self.puzzle.travellers), _("boat")]
        if max(self.puzzle.everyone) == 1 and width in (len(names) - 1, len(names)):
            for columns in assignments(width, width):
                meanings = dict(zip(columns, names, strict=False))
                yield StateNotation(
                    partial(self._read_places, places, columns), partial(_meaning, places, width, meanings)
                )

    def _read_places(
        self, places: _Places, columns: Sequence[int], record: Record, is_odd: bool
    ) -> RiverState | None:
        if not set(record) <= places.keys():
            return None
        kinds, where = len(self.puzzle.travellers), [places[record[column]] for column in columns]
        groups: dict[int, Sequence[int]] = {
            place: [int(own == place) for own in where[:kinds]] for place in self.puzzle.places
        }
        return self._state_with(groups, where[kinds] if len(where) > kinds else None)

    # How many are in each place, and where the boat is: (3, 1, 0, 2, I)

    def _count_notations(self, places: _Places, width: int) -> Iterator[StateNotation]:
        travellers = self.puzzle.travellers
        kinds = range(len(travellers))
        counted, spare = divmod(width - 1, len(kinds))
        if spare or counted not in (2, 3):
            return
        words = {
            LEFT: _("{name} on the left"),
            ISLAND: _("{name} on the island"),
            RIGHT: _("{name} on the right"),
        }
        for boat in (width - 1, *range(0, width - 1, len(kinds))):
            for order in _ORDERS:
                for within in permutations(kinds) if len(kinds) <= _MOST_KINDS_IN_ANY_ORDER else [kinds]:
                    fields = [(place, kind) for place in order[:counted] for kind in within]
                    columns = dict(zip(fields, (each for each in range(width) if each != boat), strict=True))
                    meanings = {boat: _("boat")} | {
                        column: words[place].format(name=travellers[kind].plural_label())
                        for (place, kind), column in columns.items()
                    }
                    yield StateNotation(
                        partial(self._read_counts, places, columns, boat),
                        partial(_meaning, places, width, meanings),
                    )

    def _read_counts(
        self, places: _Places, columns: dict[tuple[int, int], int], boat: int, record: Record, is_odd: bool
    ) -> RiverState | None:
        """`columns` is by place and kind of traveller."""
        if record[boat] not in places or not all(record[column].isdecimal() for column in columns.values()):
            return None
        kinds = range(len(self.puzzle.travellers))
        groups: dict[int, Sequence[int]] = {
            place: [int(record[columns[place, kind]]) for kind in kinds] for place, _kind in columns
        }
        return self._state_with(groups, places[record[boat]])

    # Who is in each place: ['fox', 'beans'] ['farmer', 'goose'] []

    def _lists(self, text: str) -> list[str]:
        """A symbol for each place, and then one for the boat if a word says where it is."""
        boat = re.search(rf"boat\W{{1,4}}({_PLACE})(?! ?[:=])", text)
        text = text.replace(boat[0], " ") if boat else text
        if not re.search(r"[(\[{]", text) and len(labelled := re.split(_PLACE_LABEL, text)) > 1:
            text = " ".join(f"[{piece}]" for piece in labelled[1:])
        return self._banks(text) + ([boat[1]] if boat else [])

    def _list_notations(self, start: Record, text: str) -> Iterator[StateNotation]:
        meanings = (
            _("who is on the left bank, on the island and on the right bank"),
            _("who is on the left bank, on the right bank and on the island"),
        )
        for order, meaning in zip(_ORDERS, meanings, strict=True):
            yield StateNotation(partial(self._read_lists, order), partial(str, meaning))

    def _read_lists(self, order: Sequence[int], record: Record, is_odd: bool) -> RiverState | None:
        counts = {place: bank.split(",") for place, bank in zip(order, record, strict=False) if "," in bank}
        if len(counts) < len(order):
            return None
        boat = next((place for place, each in counts.items() if each[-1] == "1"), _PLACES.get(record[-1]))
        return self._state_with({place: list(map(int, each[:-1])) for place, each in counts.items()}, boat)

    # Moves

    def move_notations(self) -> Iterator[MoveNotation]:
        yield MoveNotation(self._landing_move, _("who crosses, and where they land"))

    def _landing_move(self, state: RiverState, phrase: str) -> str | None:
        landing = re.search(rf"(?:\bto(?: the)?|>|→) ?({_PLACE})|([左島右])岸?[へに]", phrase)
        load = self._group(re.sub(_PLACE, " ", phrase))[:-1]
        if self._only_rower is not None:
            load[self._only_rower] = 1
        if landing is None or not 0 < sum(load) <= sum(self.puzzle.everyone):
            return None
        return self.puzzle.move_for(load, _PLACES[landing[1] or landing[2]])


def _fields(text: str) -> list[str]:
    text = re.sub(
        r"(?<![a-z])[lir]{3,}(?![a-z])", lambda run: " ".join(run[0]), re.sub(_PLACE_LABEL, " ", text)
    )
    return re.findall(rf"{NUMBER}|{_PLACE}", text)


def _meaning(places: _Places, width: int, meanings: dict[int, str]) -> str:
    fields = fields_text(width, meanings)
    if places is _PLACES:
        return fields
    island = next(symbol for symbol, place in places.items() if place == ISLAND)
    return _("{fields}, where {symbol} is the island").format(fields=fields, symbol=island)
