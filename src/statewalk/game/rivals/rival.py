"""The rivals, and the solution that one of them races with."""

from collections.abc import Sequence
from math import log10
from typing import NamedTuple

from msgspec import Struct

from statewalk.puzzles.model import PuzzleModel, moves_text
from statewalk.search.methods import METHODS
from statewalk.search.options import LEARNER, Options
from statewalk.search.puzzle import NamedHeuristic
from statewalk.search.result import Path, Result
from statewalk.search.run import Search
from statewalk.support.i18n import N_, _

_LEAST_THINKING_SECONDS, _SECONDS_PER_TENFOLD = 2.0, 2.5  # ten times the nodes take this much longer
_ALIKE_EFFORT, _FEW_POSITIONS = 2, 50  # searches within this factor, or this many positions, look the same


class Rival(Struct, frozen=True):
    key: str
    face: str
    untranslated_name: str
    untranslated_thinking: str
    slowness: float = 1.0  # times the puzzle's own `seconds_a_move`

    @property
    def name(self) -> str:
        return _(self.untranslated_name)

    @property
    def name_in_a_sentence(self) -> str:
        if self is YOUR_SOLVER:
            return _("your solver")
        return _("your ghost") if self is GHOST else self.name

    @property
    def thinking(self) -> str:
        return _(self.untranslated_thinking)


DUCKLING = Rival("duckling", "duckling", N_("Pip"), N_("Guesses, and often goes the long way round."), 1.5)
RABBIT = Rival("rabbit", "rabbit", N_("Dash"), N_("Dashes down the first way that looks good."), 1.15)
FOX = Rival("fox", "fox", N_("Sly"), N_("Plans ahead, but trusts a hunch too far."))
OWL = Rival("auto", "owl", N_("Sage"), N_("Makes no move until it has proved the best way."), 0.8)
LADDER = (DUCKLING, RABBIT, FOX, OWL)

CLASSICS = (
    Rival("bfs", "octopus", N_("Breadth-first"), METHODS["bfs"].idea),
    Rival("dfs", "mole", N_("Depth-first"), METHODS["dfs"].idea, 0.6),
)
GHOST = Rival("ghost", "ghost", N_("Your ghost"), N_("Plays your best game again, move for move."))
YOUR_SOLVER = Rival(LEARNER, "robot", N_("Your solver"), N_("Plays the moves that your program found."))
MORE = tuple(
    Rival(key, "robot", method.short_title, method.idea)
    for key, method in METHODS.items()
    if key not in {rival.key for rival in CLASSICS}
    and "depth" not in method.switches  # nobody tells a rival one
)
RIVALS = {rival.key: rival for rival in (*LADDER, *CLASSICS, GHOST, *MORE)}


def rival_name(key: str) -> str:
    rival = YOUR_SOLVER if key == YOUR_SOLVER.key else RIVALS.get(key)
    return rival.name if rival else key


class RivalSearch(NamedTuple):
    """What Search mode needs to run a rival's search again."""

    options: Options
    after: int = 0  # moves; of a search in stages, only the last stage can be shown

    def note(self, name: str) -> str:
        """How it differs from the textbook's search from the start, if it does."""
        lines = []
        if self.after:
            words = _("This is the last part of {name}’s search, after {moves}.")
            lines.append(words.format(name=name, moves=moves_text(self.after)))
        if self.options.shuffle is not None:
            lines.append(_("{name} tries the moves in random order.").format(name=name))
        if isinstance(heuristic := self.options.heuristic, NamedHeuristic):
            words = _("{name}’s h is a hunch: {definition}")
            lines.append(words.format(name=name, definition=heuristic.definition))
        return " ".join(lines)


class RivalSolution(Struct, frozen=True):
    rival: Rival
    path: Path
    times: Sequence[float]  # of each move, in seconds from the start
    looked_at: int  # positions; for a search, the nodes that it expanded
    is_optimal: bool = False
    search: RivalSearch | None = None  # None if Search mode cannot show it
    recorded: Search | None = None  # what the race shows while the rival thinks
    thinking_seconds: float = 0.0

    @classmethod
    def of(
        cls,
        rival: Rival,
        puzzle: PuzzleModel,
        found: Result,
        recorded: Search | None,
        search: RivalSearch | None = None,
    ) -> "RivalSolution":
        """The rival thinks first, for longer if its search was larger, and then moves at a steady pace."""
        assert found.path
        thinking = _LEAST_THINKING_SECONDS + _SECONDS_PER_TENFOLD * log10(1 + found.expanded)
        pace = puzzle.seconds_a_move * rival.slowness
        times = [thinking + pace * made for made in range(1, found.path.length + 1)]
        return cls(rival, found.path, times, found.expanded, found.optimal, search, recorded, thinking)

    def is_like(self, other: "RivalSolution") -> bool:
        """Whether both give much the same race. Two rivals of the ladder must differ in their scores."""
        fewer, more = sorted([self.looked_at, other.looked_at])
        looks_alike = more <= max(fewer * _ALIKE_EFFORT, fewer + _FEW_POSITIONS)
        return self.path.cost == other.path.cost and (looks_alike or {self.rival, other.rival} <= set(LADDER))

    @property
    def thinking(self) -> str:
        if self.search and self.search.after:
            return _("{thinking} Here it works on one part at a time.").format(thinking=self.rival.thinking)
        return self.rival.thinking
