"""Learners' programs for rivers. They print a field for each traveller, or list who is on each bank."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import permutations, product
from math import perm
from operator import add

from statewalk.puzzles.learners import (
    MOST_ORDERS,
    NUMBER,
    Alphabet,
    LearnerSupport,
    MoveNotation,
    Record,
    StateNotation,
    fields_text,
    numbers_in,
)
from statewalk.puzzles.model import PuzzleModel
from statewalk.puzzles.river.model import RiverPuzzle
from statewalk.puzzles.river.rules import LEFT, RIGHT, RiverState
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _

_SIDE = r"(?<![a-z])(?:left|right|west|east|north|south|near|far|true|false|[lrwe])(?![a-z])|[左右東西]"
_FIELD = re.compile(rf"{NUMBER}|{_SIDE}")
_RUN_OF_SIDES = re.compile(r"(?<![a-z])(?:[lr]{3,}|[we]{3,})(?![a-z])")
_BANK = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_BANK_LABEL = r"(?:left|right|west|east|[左右])(?: ?(?:bank|side|shore|岸))? ?[:=]"
_WATER = re.compile(rf"[|~]+|<?[-=_]{{2,}}>?|{_BANK_LABEL}")
_NOBODY = {"", "empty", "none", "nobody", "nothing", "and", "なし"}
_BOAT = ("boat", "torch", "b", "舟", "船", "ボート")
_ALONE = re.compile(r"alone|nothing|none|empty|self|(?:returns?|back|crosses)\W*$|一人|ひとり|1人で|だけ")
_NUMBERED_SIDES = {"0": ("0", "1"), "1": ("1", "0", "-1", "2"), "-1": ("-1", "1")}  # by the starting side
_COUNTS = {"a": 1, "one": 1, "two": 2, "both": 2, "three": 3, "four": 4}
# Other names that programs give to the classic travellers.
_ALIASES = {
    "farmer": "man ferryman 農夫 農民 男",
    "wolf": "狼 オオカミ",
    "goat": "sheep 山羊 ヤギ 羊",
    "cabbage": "grass キャベツ",
    "beans": "grain corn 豆",
    "goose": "chicken ガチョウ",
    "missionary": "宣教師",
    "cannibal": "人食い人種 人食い鬼 人食い 先住民",
}


class RiverLearnerSupport(LearnerSupport):
    """A role is a kind of traveller, by its number, or the boat, which comes after them."""

    puzzle: RiverPuzzle

    def __init__(self, puzzle: PuzzleModel) -> None:
        super().__init__(puzzle)
        self._known_state = lru_cache(10_000)(self._state)  # every order of the fields asks again

    def alphabets(self, sample: Sequence[str]) -> list[Alphabet]:
        kinds = len(self.puzzle.travellers)
        labels = {label for line in sample for label in re.findall(_BANK_LABEL, line)}
        one_bank = [] if len(labels) > 1 else [kinds + 1, kinds]  # with both named, a state has both
        widths = [*one_bank, 2 * kinds + 1, 2 * kinds + 2, 2 * kinds]
        alphabets = [Alphabet(self._fields, widths, self._field_notations)]
        if any(map(self._mention.search, sample)):  # or any empty list would pass for an empty bank
            alphabets.append(Alphabet(self._banks, [2, 1] if one_bank else [2], self._bank_notations))
        return alphabets

    @cached_property
    def _at_start(self) -> list[int]:
        """For each role, how many are on the left."""
        return [*self.puzzle.bank(self.puzzle.start, LEFT), int(self.puzzle.start[1] == LEFT)]

    @cached_property
    def _only_rower(self) -> int | None:
        """The boat is always with this traveller, so programs leave it out."""
        rowers = [
            kind for kind, who in enumerate(self.puzzle.travellers) for _n in range(who.count * who.rows)
        ]
        return rowers[0] if len(rowers) == 1 else None

    def _state(self, left: Sequence[int], is_odd: bool) -> RiverState | None:
        """`left` has a count for each role. A boat with none is with its rower, or crosses each time."""
        everyone = self.puzzle.everyone
        if not all(0 <= count <= most for count, most in zip(left, everyone, strict=False)):
            return None
        boat = len(everyone) if len(left) > len(everyone) else self._only_rower
        is_left = not is_odd if boat is None else left[boat]
        bank = {who.name: count for who, count in zip(self.puzzle.travellers, left, strict=False)}
        try:
            return self.puzzle.from_plain({"left": bank, "boat": "left" if is_left else "right"})
        except StatewalkError:
            return None

    # A field for each role: (3, 3, 1), or (L, R, L, R)

    def _fields(self, text: str) -> list[str]:
        text = _RUN_OF_SIDES.sub(lambda run: " ".join(run[0]), re.sub(_BANK_LABEL, " ", text))
        fields = _FIELD.findall(text)
        is_run = len(fields) <= 2 and fields and fields[0].isdecimal() and max(self.puzzle.everyone) < 10
        if is_run and len("".join(fields)) - len(self.puzzle.travellers) in (0, 1):
            return list("".join(fields))  # such as 0101 or 33L
        return fields

    def _field_notations(self, start: Record, text: str) -> Iterator[StateNotation]:
        most, kinds = [*self.puzzle.everyone, 1], len(self.puzzle.travellers)
        named = [role for _count, role in self._mentions(text) if role < kinds]
        named = (
            named if sorted(named) == list(range(kinds)) else []
        )  # then labels fix the order of the fields
        has_boat = len(start) > kinds and (len(start) != 2 * kinds or kinds == 1)
        may_lack_boat = not has_boat or self._only_rower is not None
        for roles in [kinds + 1] * (len(start) > kinds) + [kinds] * may_lack_boat:
            for columns in assignments(len(start), roles):
                counted = [start[column] for role, column in enumerate(columns) if most[role] > 1]
                wanted = [
                    (str(self._at_start[role]), str(most[role] - self._at_start[role]))
                    for role in range(roles)
                    if most[role] > 1
                ]
                is_in_order = not named or named == sorted(named, key=columns.__getitem__)
                if is_in_order and all(symbol in pair for symbol, pair in zip(counted, wanted, strict=True)):
                    yield StateNotation(
                        partial(self._read_fields, start, columns),
                        partial(self._fields_meaning, start, columns),
                    )

    def _read_fields(
        self, start: Record, columns: Sequence[int], record: Record, is_odd: bool
    ) -> RiverState | None:
        everyone, left = self.puzzle.everyone, []
        for role, column in enumerate(columns):
            symbol, at_start = record[column], self._at_start[role]
            is_number = symbol[-1].isdecimal()
            if role == len(everyone) or everyone[role] == 1:  # any two symbols, by which is at the start
                is_numbered = is_number or start[column][-1].isdecimal()
                if is_numbered and symbol not in _NUMBERED_SIDES.get(start[column], ()):
                    return None
                left.append(at_start if symbol == start[column] else 1 - at_start)
            elif not is_number:
                return None
            else:
                left.append(int(symbol) if start[column] == str(at_start) else everyone[role] - int(symbol))
        return (
            self._known_state(tuple(left), is_odd) if self._keeps_everyone(start, columns, record) else None
        )

    def _keeps_everyone(self, start: Record, columns: Sequence[int], record: Record) -> bool:
        """Where both banks are counted, they must add up."""
        kinds = len(self.puzzle.travellers)
        if len(record) < 2 * kinds or len(columns) >= len(record):
            return True
        numeric = [column for column, symbol in enumerate(start) if symbol.isdecimal()]
        boat = columns[kinds] if len(columns) > kinds and len(numeric) % 2 else None
        first, now = (
            [int(symbol) for column, symbol in enumerate(each) if column != boat and symbol[-1].isdecimal()]
            for each in (start, record)
        )
        boats = len(first) - 2 * kinds  # each bank may count its boats too
        if boats and len(numeric) < len(start):  # but not if a word says where the boat is
            return True
        has_both_banks = boats in (0, 2) and sum(first) == sum(self.puzzle.everyone) + boats // 2
        return not has_both_banks or sum(now) == sum(first)

    def _fields_meaning(self, start: Record, columns: Sequence[int]) -> str:
        names, meanings = [*(who.label for who in self.puzzle.travellers), _("boat")], {}
        for role, column in enumerate(columns):
            name, symbol = names[role], start[column].upper() if len(start[column]) == 1 else start[column]
            if [*self.puzzle.everyone, 1][role] == 1:
                words = (
                    _("{name}: {symbol} is left") if self._at_start[role] else _("{name}: {symbol} is right")
                )
                words = "{name}" if symbol in ("left", "左") and self._at_start[role] else words
            else:
                name, is_left = (
                    self.puzzle.travellers[role].plural_label(),
                    symbol == str(self._at_start[role]),
                )
                words = _("{name} on the left") if is_left else _("{name} on the right")
            meanings[column] = words.format(name=name, symbol=symbol)
        return fields_text(len(start), meanings)

    # Who is on a bank: {'wolf', 'cabbage'}, or MMC B | MCC

    @cached_property
    def _roles(self) -> dict[str, int]:
        travellers = self.puzzle.travellers
        roles = dict.fromkeys(_BOAT, len(travellers))
        initials = ["".join(word[0] for word in who.name.lower().split()) for who in travellers]
        for kind, who in enumerate(travellers):
            roles |= dict.fromkeys(_ALIASES.get(who.name, "").split(), kind)
            if initials.count(initials[kind]) == 1:
                roles[initials[kind]] = kind
        for kind, who in enumerate(travellers):
            roles |= {name.lower(): kind for name in (who.name, who.label, who.plural, f"{who.name}s")}
        return roles

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        """A name or a run of initials, with any count before it."""
        names = "|".join(map(re.escape, sorted(self._roles, key=len, reverse=True)))
        letters = re.escape("".join(name for name in self._roles if len(name) == 1 and name.isascii()))
        count = rf"\d+|(?<![a-z])(?:{'|'.join(_COUNTS)})(?= )"
        return re.compile(
            rf"(?:({count}) ?(?:人の)?)?(?<![a-z])({names}|[{letters}]+)(?![a-z])(?:を?(\d+)人)?"
        )

    def _mentions(self, text: str) -> list[tuple[int, int]]:
        """Each count and role."""
        return [
            (_COUNTS.get(before) or int((before or after or "1")[:9]), self._roles[name])
            for before, word, after in self._mention.findall(text)
            for name in ([word] if word in self._roles else word)
        ]

    def _group(self, text: str) -> list[int]:
        group = [0] * len(self._at_start)
        for count, role in self._mentions(text):
            group[role] += count
        return group

    def _banks(self, text: str) -> list[str]:
        """Each symbol is a whole bank: its count for each role, with commas between."""
        pieces = _BANK.findall(text)
        if not pieces:
            pieces = _WATER.split(text)[bool(re.match(rf"[^|~]*?{_BANK_LABEL}", text)) :]
            pieces = (
                [piece.rpartition(":")[2] for piece in pieces]
                if self._mention.search(text) or ":" in text
                else []
            )
            pieces = pieces if len(pieces) > 1 or self._mention.search(text) or _WATER.search(text) else []
        others = (re.findall(r"[^\W_]+", self._mention.sub("", piece)) for piece in pieces)
        banks = [piece for piece, words in zip(pieces, others, strict=True) if _NOBODY.issuperset(words)]
        return [",".join(map(str, self._group(bank))) for bank in banks]

    def _bank_notations(self, start: Record, text: str) -> Iterator[StateNotation]:
        has_boat = any(bank.endswith(",1") for bank in start)
        has_both_banks = len(self._banks(text)) in (2, 3) and self._group(text)[:-1] == [
            *self.puzzle.everyone
        ]
        if len(start) == 1 and not has_both_banks:
            yield StateNotation(
                partial(self._read_banks, 0, None, has_boat), lambda: _("who is on the left bank")
            )
            yield StateNotation(
                partial(self._read_banks, None, 0, has_boat), lambda: _("who is on the right bank")
            )
        elif len(start) in (2, 3):  # the boat's load may stand between the banks
            words = _("who is on the left bank, and who on the right")
            yield StateNotation(partial(self._read_banks, 0, -1, has_boat), lambda: words)
            turned = _("who is on the right bank, and who on the left")
            yield StateNotation(partial(self._read_banks, -1, 0, has_boat), lambda: turned)

    def _read_banks(
        self, left: int | None, right: int | None, has_boat: bool, record: Record, is_odd: bool
    ) -> RiverState | None:
        everyone = [*self.puzzle.everyone, 1][: len(self.puzzle.everyone) + has_boat]
        here, there = (
            [] if at is None else list(map(int, record[at].split(",")))[: len(everyone)]
            for at in (left, right)
        )
        if here and there and list(map(add, here, there)) != everyone:
            return None
        return self._state(
            here or [most - count for most, count in zip(everyone, there, strict=True)], is_odd
        )

    def puzzles_like(self, records: Sequence[Record]) -> Iterator[str]:
        """Missionaries and cannibals, with as many of each as the first record counts."""
        if [who.name for who in self.puzzle.travellers] == ["missionary", "cannibal"]:
            for count, seats in (("2", 2), ("4", 2), ("4", 3), ("5", 3)):
                if records[0].count(count) > 1:
                    yield f"missionaries:{count},{count}:boat={seats}"

    # Moves

    def move_notations(self) -> Iterator[MoveNotation]:
        yield MoveNotation(self._named_move, _("who crosses"))
        travellers = self.puzzle.travellers
        for order in permutations(range(len(travellers))) if len(travellers) <= 3 else ():
            names = {column: travellers[kind].label for column, kind in enumerate(order)}
            meaning = _("how many cross, as {fields}").format(fields=fields_text(len(order), names))
            yield MoveNotation(partial(self._counted_move, order), meaning)

    def _named_move(self, state: RiverState, phrase: str) -> str | None:
        phrase = re.sub(r"(?<=take)(?=[a-z])|_", " ", phrase)  # as in takeGoat
        if any(
            len(word) > 3 and word in self._roles for _count, word, _after in self._mention.findall(phrase)
        ):
            phrase = re.sub(r"(?<![a-z\d])(?<![a-z] )[b-z](?![a-z])", " ", phrase)  # beside names, no initial
        load, rower = self._group(phrase)[:-1], self._only_rower
        is_title = len(load) > 1 and all(load) and (len(load) > 2 or re.search(r"[^\d] and \D*s\b", phrase))
        if is_title or not (any(load) or (rower is not None and _ALONE.search(phrase))):
            return None
        if rower is not None:
            load[rower] = 1
        return self._move(state, list(map(min, load, self.puzzle.everyone)) if rower is not None else load)

    def _counted_move(self, order: Sequence[int], state: RiverState, phrase: str) -> str | None:
        counts = numbers_in(phrase)
        if len(counts) != len(order) or self._mention.search(phrase):
            return None
        return self._move(state, [abs(int(counts[order.index(kind)])) for kind in range(len(order))])

    def _move(self, state: RiverState, load: Sequence[int]) -> str | None:
        is_possible = 0 < sum(load) < sum(self.puzzle.everyone) or sum(load) == self.puzzle.largest_load
        return self.puzzle.move_for(load, RIGHT if state[1] == LEFT else LEFT) if is_possible else None

    def likely_bug(self, refused: Sequence[tuple[RiverState, str]]) -> str:
        places = {trouble.place for state, move in refused if (trouble := self.puzzle.trouble(state, move))}
        if places == {RIGHT}:
            return _("The rule holds on the left bank but not on the right. Check both after each move.")
        if places == {LEFT}:
            return _("The rule holds on the right bank but not on the left. Check both after each move.")
        return ""


def assignments(width: int, roles: int) -> Iterator[tuple[int, ...]]:
    """A column for each role. The travellers' own order comes first, with the boat last or first."""
    if width >= roles:
        yield tuple(range(roles))
        yield (*range(1, roles), 0)
    if perm(width, roles) <= MOST_ORDERS:
        yield from permutations(range(width), roles)
    else:  # too many to try, so only the boat's place is sought, and where the travellers begin
        for first, boat in product(range(width - roles + 2), range(width)):
            others = [column for column in range(first, width) if column != boat][: roles - 1]
            if len(others) == roles - 1:
                yield (*others, boat)
