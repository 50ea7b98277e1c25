"""The base class of every puzzle: its rules, the sentences that describe it, and its code."""

import json
import pathlib
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from msgspec.structs import replace

from statewalk.puzzles.costs import MOVES, POINTS, CostUnit
from statewalk.puzzles.handwriting import StateIndex
from statewalk.puzzles.shorthand import Shorthand
from statewalk.search.options import Options
from statewalk.search.puzzle import Puzzle, State, nearest_states
from statewalk.search.result import Path, Result
from statewalk.search.statemap import StateMap
from statewalk.support.documents import Table
from statewalk.support.errors import IllegalMove, StatewalkError
from statewalk.support.exact import Cost
from statewalk.support.i18n import _, pgettext
from statewalk.support.text import excerpt, printable
from statewalk.support.work import Work

_MOST_STATES_INDEXED = 20_000
_LONGEST_STATE = 5000  # characters
_LEVEL_SHARES = {"easy": (0.18, 0.27), "medium": (0.42, 0.54), "hard": (0.7, 0.8)}  # of the hardest


WORDING = ("title", "description", "insight")  # the keys that every family has, and no rule depends on


class Spec(Table, frozen=True, kw_only=True):
    """A puzzle as its file gives it."""

    title: str = ""
    description: str = ""
    insight: str = ""

    def unworded(self) -> Self:
        return replace(self, **dict.fromkeys(WORDING, ""))


class Amendments(NamedTuple):
    """What a command's options, or the user in the window, put in place of a puzzle's own."""

    goal: str | None = None
    start: str | None = None
    directed: bool | None = None
    order: str | None = None
    needs_goal: bool = True  # a trace can go through a whole graph without one

    def changes(self) -> dict[str, Any]:
        return {key: value for key, value in zip(self._fields[:-1], self, strict=False) if value is not None}

    @property
    def given(self) -> bool:
        return bool(self.changes())


class Choices(NamedTuple):
    """What the user may set before a pasted puzzle opens."""

    current: Amendments = Amendments()  # None for what this family does not offer
    names: Sequence[str] = ()  # of the states that can be a start or a goal, if they are few enough to list
    grid: tuple[int, int] | None = None  # the rows and the columns, where a start or a goal is a square


class ShuffledPuzzle(NamedTuple):
    puzzle: "PuzzleModel"
    difficulty: str
    is_estimate: bool = False  # the difficulty is only a range, because par could not be proved


Place = tuple[float, float]  # rightwards and upwards, in any unit


class MapPlan(NamedTuple):
    """Where a map puts each state, for a family that knows better than layers by distance."""

    place: Callable[[State], Place]
    guides: Sequence[tuple[Place, Place]] = ()  # faint lines behind the map
    meaning: str = ""  # of the guides, for the legend
    most_stretch: float = 1.0  # how far the map may be drawn out, one way or the other, to fill its room


class SampleBoards(NamedTuple):
    """Boards on which to try a student's heuristic. They are pickled, for the process that runs it."""

    width: int
    distances: dict[tuple[int, ...], int]  # the Manhattan distance of each board; the first is the goal
    goal_names: dict[bytes, str]  # the usual goals of this size
    text: Callable[[bytes], str]  # writes any other board as a goal


class PuzzleModel(Puzzle):
    """A family must give `kind`, `spec`, `start`, `is_goal`, `successors` and `aim`. The rest is optional."""

    kind: ClassVar[str]
    spec: Spec
    name: str | None = None  # in the library
    file: pathlib.Path | None = None  # the Python file that made it
    source = ""  # that file's text
    timeout: float | None = None  # the seconds that the main thread waits for a user's code
    most_shuffle_moves: int | None = None  # the most moves to ask of `making_shuffled`; None if there is none
    maps_quickly = False  # so that even one hint is worth a whole map
    seconds_a_move = 3.5  # of a practised player; rivals take their pace from it
    has_goal = True
    text_to_confirm = ""  # the text that it was read from, if that reading took a choice

    @property
    def reading(self) -> str:
        """The notes, as one paragraph."""
        return " ".join(self.notes)

    @property
    def title(self) -> str:
        return printable(pgettext("library", self.spec.title)) if self.spec.title else self.default_title()

    @property
    def description(self) -> str:
        text = pgettext("library", self.spec.description) if self.spec.description else ""
        return "\n".join(map(printable, text.splitlines()))

    @property
    def insight(self) -> str:
        """The key idea for solving this puzzle, if its file gives one. It is the first hint."""
        text = pgettext("library", self.spec.insight) if self.spec.insight else ""
        return printable(" ".join(text.split()))

    @cached_property
    def cost_unit(self) -> CostUnit:
        return MOVES if self.unit_costs else POINTS

    def default_title(self) -> str:
        return self.kind.capitalize()

    @abstractmethod
    def aim(self) -> str:
        """The goal, in a line."""

    def rules_in_words(self) -> list[str]:
        return []

    def objection(self, state: State, move: str) -> str:
        """Why a move that is not among the state's successors is not."""
        broken = (attempt.objection for attempt in self.attempts(state) if attempt.move == move)
        return next(broken, _("“{move}” does not apply here.").format(move=move))

    def describe(self, state: State, move: str) -> str:
        """A move still to be made, as a sentence: for hints and lists of steps."""
        return _("Use “{move}”.").format(move=printable(move))

    def report(self, state: State, move: str) -> str:
        """A move that has been made, as a sentence: for captions."""
        return _("Used “{move}”.").format(move=self.move_label(state, move))

    def move_label(self, state: State, move: str) -> str:
        """A move in a few words, for lists."""
        return printable(move)

    def two_way_label(self, state: State, move: str, child: State, back: str) -> str:
        """For a map's edge: a move and the move that undoes it, in a line or two."""
        return "\n".join(dict.fromkeys([self.move_label(state, move), self.move_label(child, back)]))

    def map_plan(self) -> MapPlan | None:
        return None

    def shorthand(self) -> Shorthand | None:
        """For a family whose maps are written in letters, as a river's are."""
        return None

    def nudge(self, way: Path) -> str:
        """A first hint: a state to aim for. `way` leads from here to the goal, in 3 moves or more."""
        return _("Try to reach {state} first.").format(state=self.state_text(way.states[2]))

    def hint_piece(self, state: State, move: str) -> str:
        """A sentence that points to a move's piece without giving the move away."""
        return _("Head for {state}.").format(state=self.state_text(self.apply(state, move)))

    def state_text(self, state: State) -> str:
        """A state on one line."""
        return printable(str(self.state_json(state)))

    def spoken_text(self, state: State) -> str:
        """A state in words, for screen readers."""
        return self.state_text(state)

    def short_text(self, state: State) -> str:
        """A state short enough to write by hand."""
        return self.state_text(state)

    def notation(self) -> str:
        """For a worksheet: how to write `short_text`."""
        return _("The start, #1, is {state}.").format(state=self.short_text(self.start))

    def read_state(self, text: str) -> State:
        """A state from its `short_text`, `state_text` or JSON, however loosely that was copied."""
        state = self.written_state(text.strip()) if len(text) <= _LONGEST_STATE else None
        if state is None:
            message = _("“{text}” is not a state of this puzzle. Write states like {example}.")
            raise StatewalkError(message.format(text=excerpt(text), example=self.short_text(self.start)))
        return state

    def written_state(self, text: str) -> State | None:
        """For `read_state`. A family that cannot parse its states has them looked up, near the start."""
        return self._state_index.find(text)

    @cached_property
    def _state_index(self) -> StateIndex:
        def texts(state: State) -> set[str]:
            as_json = json.dumps(self.state_json(state), ensure_ascii=False, default=str)
            return {self.short_text(state), self.state_text(state), as_json}

        return StateIndex(nearest_states(self, _MOST_STATES_INDEXED), texts)

    def move_order(self) -> str:
        """For a worksheet: the order of `successors`."""
        names = ", ".join(self.move_label(self.start, move) for move, *_rest in self.successors(self.start))
        return _("Always the same order. From the start, it is: {names}.").format(names=names)

    def state_json(self, state: State) -> Any:
        return self.plain(state)

    def code(self) -> str | None:
        return None

    def rules_key(self) -> str | None:
        """Text that differs only where the rules do, for `files.identity`. With None, the spec is hashed."""
        return self.code()

    def making_shuffled(self, moves: int, random: Random) -> Work[ShuffledPuzzle]:
        """A new puzzle like this one, that takes so many moves. It goes with `most_shuffle_moves`."""
        raise NotImplementedError

    def shuffle_moves(self, level: str) -> range:
        """What to ask of `making_shuffled` for an easy, a medium or a hard puzzle."""
        return moves_at_level(level, self.most_shuffle_moves or 1)

    def ladder_moves(self) -> tuple[int, int, int, int]:
        """How long the ladder's four puzzles are. A person must be able to solve the last one in par."""
        easy, medium, hard = map(self.shuffle_moves, ("easy", "medium", "hard"))
        return easy[-1], medium[0], medium[-1], hard[0]

    def usual_moves(self, level: str) -> int:
        moves = self.shuffle_moves(level)
        return moves[len(moves) // 2]

    def making_random(self, random: Random) -> Work[ShuffledPuzzle]:
        """A new puzzle like this one, solvable and of any difficulty."""
        return self.making_shuffled(
            random.randint(self.shuffle_moves("easy")[0], self.most_shuffle_moves or 1), random
        )

    def variants(self, count: int, expansions: int, random: Random) -> Iterator["PuzzleModel"]:
        """For homework: other puzzles like this one, the most alike first, and about `count` of each sort.

        Searches of up to so many `expansions` are wanted. Repeats and unsolvable puzzles do no harm.
        """
        return iter(())

    def small_variants(self, random: Random) -> Iterator["PuzzleModel"]:
        """For trying a student's search function: variants with few states, whose h is consistent."""
        return self.variants(40, 40, random)

    def made_unsolvable(self) -> "PuzzleModel | None":
        """For trying a student's search function: the puzzle with a change that may leave no solution."""
        return None

    def without_h(self) -> "PuzzleModel":
        """For a sheet whose search has no use for them: the same puzzle with no values of h written on it."""
        return self

    def fast_solving(self, options: Options) -> Work[Result] | None:
        """What `auto` does in place of A*, if anything."""
        return None

    def staged_searches(self) -> Sequence[Work[Result]]:
        """For rivals, where the textbook's searches are too slow: three quick ones that get near the goal."""
        return ()

    def fast_mapping(self, limit: int) -> Work[StateMap] | None:
        """What makes the map in place of a walk through every state, if anything."""
        return None

    def advice_on_extra(self) -> str | None:
        """How to get exact answers, if an optional package would give them and is missing."""
        return None

    def student_goal(self) -> Any:
        """The second argument of a student's h(state, goal). With None, the only goal state is sought."""
        return None if self.goal_state is None else self.plain(self.goal_state)

    def sample_boards(self) -> SampleBoards | None:
        """Only for a family whose states are grids of tiles, which students write in several forms."""
        return None

    def with_goal(self, goal: str) -> "PuzzleModel":
        raise StatewalkError(_("This kind of puzzle cannot be given another goal."))

    def choices(self) -> Choices:
        return Choices()

    def repaired(self) -> "tuple[str, PuzzleModel] | None":
        """For an unsolvable puzzle, a small change that makes it solvable: its label and its result."""
        return None

    def repairing(self, limit: int) -> "Work[tuple[str, PuzzleModel] | None]":
        """`repaired`, for a family that must search for the change, through at most `limit` states."""
        yield from ()
        return self.repaired()

    def step(self, state: State, move: str) -> tuple[State, Cost]:
        """The one way a move is made, by a click or a saved game alike. Gives the new state and the cost."""
        for legal, child, cost in self.successors(state):
            if legal == move:
                return child, cost
        raise IllegalMove(self.objection(state, move))

    def apply(self, state: State, move: str) -> State:
        own = self.from_plain(state)
        child = self.step(own, move)[0]
        return child if own is state else self.plain(child)

    def replay(self, moves: Iterable[str]) -> Path:
        """Make moves from the start, checking each one."""
        states, made = [self.start], []
        totals: list[Cost] = [0]
        for number, move in enumerate(moves, 1):
            try:
                state, cost = self.step(states[-1], move)
            except IllegalMove as error:
                message = _("Move {number} is not allowed. {reason}")
                raise IllegalMove(message.format(number=number, reason=error)) from error
            states.append(state)
            made.append(move)
            totals.append(totals[-1] + cost)
        return Path(tuple(states), tuple(made), tuple(totals))

    def cost_text(self, cost: Cost) -> str:
        return self.cost_unit.text(cost)

    def effort_text(self, cost: Cost, length: int) -> str:
        """'7 moves', or '9 litres in 8 moves'."""
        if self.cost_unit is MOVES:
            return moves_text(length)
        return _("{cost} in {moves}").format(cost=self.cost_text(cost), moves=moves_text(length))


def moves_at_level(level: str, hardest: int) -> range:
    least, most = (max(1, round(share * hardest)) for share in _LEVEL_SHARES[level])
    return range(least, most + 1)


def moves_text(count: int) -> str:
    return MOVES.text(count)


def not_a_state(value: object) -> StatewalkError:
    return StatewalkError(_("{value} is not a state of this puzzle.").format(value=excerpt(repr(value))))


def unknown_move(move: str) -> str:
    return _("“{move}” is not a move in this puzzle.").format(move=excerpt(str(move)))
