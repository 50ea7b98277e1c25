"""A crossing that the player is preparing: who has boarded, and the clicks and keys that change that."""

from collections.abc import Iterable
from time import monotonic
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt

from statewalk.gui.families.river.layout import heading_from
from statewalk.gui.families.scene import Proposal
from statewalk.puzzles.river import ISLAND, LEFT, RIGHT, Group, RiverPuzzle, RiverState
from statewalk.support.i18n import _, sentence

DIGITS = "1234567890"
_HOP_SECONDS, _OVERLOAD_SECONDS = 0.26, 1.4


def landing_name(place: int) -> str:
    return {LEFT: _("To the left bank"), ISLAND: _("To the island"), RIGHT: _("To the right bank")}[place]


class Person(NamedTuple):
    """One traveller on one bank, or on the island."""

    kind: int  # an index into the puzzle's travellers; all the missionaries, say, are one kind
    place: int  # which of that kind's places on the bank is theirs


class Hop(NamedTuple):
    """A jump into or out of the boat, while it is being animated."""

    seat: int
    dropped_at: QPointF | None
    progress: float


class BoardingState:
    """Who is sitting in the boat before it leaves, and who stands where on the banks."""

    def __init__(self, puzzle: RiverPuzzle) -> None:
        self._puzzle = puzzle
        self._state: RiverState | None = None
        self._seats: dict[Person, int] = {}
        # A state says only how many stand on a bank. They fill the first places of these lists, and
        # boarding reorders a list so that those who stay behind never have to move.
        self._places = {side: [list(range(count)) for count in puzzle.everyone] for side in puzzle.places}

    def on_bank(self, state: RiverState, side: int, kind: int) -> list[Person]:
        """Everyone of one kind on that side, aboard or not. The last is the next to board."""
        count = self._puzzle.bank(state, side)[kind]
        return [Person(kind, place) for place in self._places[side][kind][:count]]

    def seats(self, state: RiverState) -> dict[Person, int]:
        if state == self._state:
            return self._seats
        return {sole_rower: 0} if (sole_rower := self.sole_rower(state)) else {}

    def sole_rower(self, state: RiverState) -> Person | None:
        """The only one on the boat's side who can row, if there is just one. They stay in the boat."""
        kind = self._puzzle.only_rower(state)
        return None if kind is None else self.on_bank(state, state[1], kind)[0]

    def passengers(self, state: RiverState) -> list[Person]:
        """Those whom the player has put aboard, and may take off again."""
        sole_rower = self.sole_rower(state)
        return [person for person in self.seats(state) if person != sole_rower]

    def waiting(self, state: RiverState, kind: int) -> list[Person]:
        return [person for person in self.on_bank(state, state[1], kind) if person not in self.seats(state)]

    def aboard(self, state: RiverState, kind: int) -> list[Person]:
        return [person for person in self.seats(state) if person.kind == kind]

    def load(self, state: RiverState) -> Group:
        return self.count(self.seats(state))

    def count(self, people: Iterable[Person]) -> Group:
        kinds = [person.kind for person in people]
        return tuple(kinds.count(kind) for kind in range(len(self._puzzle.everyone)))

    def board(self, state: RiverState, person: Person) -> None:
        self._seats, self._state = self.seats(state), state
        self._move_in_queue(state, person, len(self.waiting(state, person.kind)) - 1)
        self._seats[person] = self.free_seat(self._seats, person)

    def land(self, state: RiverState, person: Person) -> None:
        self._move_in_queue(state, person, len(self.waiting(state, person.kind)))
        del self._seats[person]

    def clear(self) -> None:
        self._state = None

    def seats_for(self, state: RiverState, load: Group) -> dict[Person, int]:
        """The seats of a whole load, whether or not the player boarded it."""
        leaving = [
            person
            for kind, count in enumerate(load)
            for person in self.on_bank(state, state[1], kind)[::-1][:count]
        ]
        seats = {person: seat for person, seat in self.seats(state).items() if person in leaving}
        for person in leaving:
            if person not in seats:
                seats[person] = self.free_seat(seats, person)
        return seats

    def _move_in_queue(self, state: RiverState, person: Person, position: int) -> None:
        places = self._places[state[1]][person.kind]
        places.remove(person.place)
        places.insert(position, person.place)

    def free_seat(self, taken: dict[Person, int], person: Person) -> int:
        """Rowers sit by the oar, and passengers in the bow."""
        free = set(range(max(self._puzzle.largest_load, len(taken) + 1))) - set(taken.values())
        return min(free) if self._puzzle.travellers[person.kind].rows else max(free)


class BoardingControls:
    """Boards and lands travellers for the player, and words the caption for each action."""

    def __init__(self, puzzle: RiverPuzzle, boarding: BoardingState) -> None:
        self._puzzle, self._boarding = puzzle, boarding
        self._on_foot = puzzle.scenery == "bridge"
        self._cursor = 0
        self._hops: dict[Person, tuple[int, QPointF | None, float]] = {}
        self._extra: tuple[Person, Hop, float] | None = None
        self._stays_aboard = False
        self.chosen_landing: int | None = None  # while the keyboard is choosing where to land

    def hops(self) -> dict[Person, Hop]:
        now = monotonic()
        return {
            person: Hop(seat, dropped_at, (now - began) / _HOP_SECONDS)
            for person, (seat, dropped_at, began) in self._hops.items()
            if now - began < _HOP_SECONDS
        }

    def refused_boarder(self) -> tuple[Person, Hop] | None:
        """The traveller who is being animated jumping into a full boat and out again, if any."""
        if self._extra is None:
            return None
        person, hop, began = self._extra
        progress = (monotonic() - began) / _OVERLOAD_SECONDS
        return (person, hop._replace(progress=progress)) if progress < 1 else None

    def clear(self) -> None:
        """Empties the boat, unless it failed to leave for lack of a rower: the player may add one."""
        if not self._stays_aboard:
            self._boarding.clear()
        self._stays_aboard = False
        self.chosen_landing = None
        self._hops.clear()
        self._extra = None

    def board(self, state: RiverState, person: Person, dropped_at: QPointF | None = None) -> Proposal:
        seats = self._boarding.seats(state)
        refusal = self._puzzle.overload(self._boarding.count([*seats, person]))
        hop = Hop(self._boarding.free_seat(seats, person), dropped_at, 0)
        self._extra = (person, hop, monotonic()) if refusal else None
        if refusal or len(seats) == self._puzzle.largest_load:
            return Proposal(remark=refusal or _("There would be no room for anyone to take them across."))
        self._boarding.board(state, person)
        self._hops[person] = (self._boarding.seats(state)[person], dropped_at, monotonic())
        words = (
            _("{traveller} steps on to the bridge.")
            if self._on_foot
            else _("{traveller} gets into the boat.")
        )
        return self._say(words, person.kind)

    def land(self, state: RiverState, person: Person, dropped_at: QPointF | None = None) -> Proposal:
        if person == self._boarding.sole_rower(state):
            return self.stays(person)
        self._extra = None
        self._hops[person] = (self._boarding.seats(state)[person], dropped_at, monotonic())
        self._boarding.land(state, person)
        words = (
            _("{traveller} steps off the bridge.") if self._on_foot else _("{traveller} is back on the bank.")
        )
        return self._say(
            _("{traveller} is back on the island.") if state[1] == ISLAND else words, person.kind
        )

    def stays(self, sole_rower: Person) -> Proposal:
        if self._on_foot:
            words = _("{traveller} stays on the bridge: nobody else here can carry the torch.")
        else:
            words = _("{traveller} stays in the boat: nobody else here can row.")
        return self._say(words, sole_rower.kind)

    def cross(self, state: RiverState, landing: int | None = None) -> Proposal:
        """With no `landing`, the boat leaves only if it has just one place to go."""
        self._extra = self.chosen_landing = None
        load = self._boarding.load(state)
        if not any(load):
            words = _("Choose who crosses first.") if self._on_foot else _("Put someone in the boat first.")
            return Proposal(remark=words)
        if landing is None:
            landing, *others = self._puzzle.landings(state[1])
            if others:
                return Proposal(remark=_("Where to? Choose one of the two buttons."))
        crew = [self._puzzle.travellers[person.kind] for person in self._boarding.seats(state)]
        self._stays_aboard = not any(traveller.rows for traveller in crew)
        return Proposal(moves=(self._puzzle.move_for(load, landing),))

    def out_of_reach(self, kind: int) -> Proposal:
        if self._puzzle.island:
            words = _("{traveller} must wait until someone comes.")
        elif self._on_foot:
            words = _("{traveller} must wait for the torch, which is on the other side.")
        else:
            words = _("{traveller} must wait for the boat, which is on the other side.")
        return self._say(words, kind)

    def cursor(self, state: RiverState) -> int | None:
        """The kind of traveller that Up and Down act on. It is always on the boat's side."""
        near = self._near_kinds(state)
        return self._cursor if self._cursor in near else next(iter(near), None)

    def key(self, state: RiverState, key: int) -> Proposal | None:
        landings = self._puzzle.landings(state[1])
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if len(landings) > 1 and self.chosen_landing is None and self._boarding.seats(state):
                return self._choose_landing(RIGHT if state[1] == ISLAND else ISLAND)
            return self.cross(state, self.chosen_landing)
        if self.chosen_landing is not None and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            return self._choose_landing(landings[key == Qt.Key.Key_Right])
        if Qt.Key.Key_0 <= key <= Qt.Key.Key_9:
            return self._shortcut(state, DIGITS.index(chr(key)))
        if (kind := self.cursor(state)) is None:
            return None
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            # The right bank mirrors the left, so its order runs the other way.
            step = heading_from(state[1]) * (1 if key == Qt.Key.Key_Right else -1)
            near = self._near_kinds(state)
            return self._say(_("{traveller} is chosen."), near[(near.index(kind) + step) % len(near)])
        if key == Qt.Key.Key_Up:
            if waiting := self._boarding.waiting(state, kind):
                return self.board(state, waiting[-1])
            return self._say(_("{traveller} is ready."), kind)
        if key == Qt.Key.Key_Down:
            aboard = [person for person in self._boarding.passengers(state) if person.kind == kind]
            aboard = aboard or self._boarding.passengers(state) or list(self._boarding.seats(state))
            return self.land(state, aboard[-1]) if aboard else Proposal(remark=_("Nobody is ready to cross."))
        return None

    def _choose_landing(self, landing: int) -> Proposal:
        self.chosen_landing = landing
        words = _("{landing}? Enter goes there. Left and Right choose another place.")
        return Proposal(remark=words.format(landing=landing_name(landing)))

    def _shortcut(self, state: RiverState, kind: int) -> Proposal | None:
        """A digit boards one more of its kind. When no more can board, they all land."""
        if kind >= len(self._puzzle.travellers):
            return None
        aboard, waiting = self._boarding.aboard(state, kind), self._boarding.waiting(state, kind)
        answer = self.board(state, waiting[-1]) if waiting else self.out_of_reach(kind)
        if self._boarding.aboard(state, kind) == aboard:
            for person in aboard:
                answer = self.land(state, person)
        return answer

    def _near_kinds(self, state: RiverState) -> list[int]:
        """The kinds that the cursor can visit. It skips the sole rower, who is always aboard."""
        near = [kind for kind, count in enumerate(self._puzzle.bank(state, state[1])) if count]
        rower = self._puzzle.only_rower(state)
        return [kind for kind in near if kind != rower] or near

    def _say(self, words: str, kind: int) -> Proposal:
        self._cursor, self.chosen_landing = kind, None
        return Proposal(remark=sentence(words.format(traveller=self._puzzle.travellers[kind].some(1))))
