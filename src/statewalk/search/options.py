"""The switches on which textbooks disagree, and the limits of a search."""

from dataclasses import dataclass, field, replace
from numbers import Integral, Real

from statewalk.search.frontier_kinds import STACK
from statewalk.search.frontier_kinds import TIE_BREAKS as TIE_BREAKS
from statewalk.search.methods import METHODS, Method
from statewalk.search.presets import OWN_PRESET, PRESET_SWITCHES, PRESETS, Conventions
from statewalk.search.puzzle import Heuristic, NamedHeuristic, Puzzle
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import excerpt

ALGORITHM_NAMES = ("auto", *METHODS)
LEARNER = "learner"  # stands for a learner's own solver, where an algorithm is chosen
GOAL_TESTS = ("generate", "select")
DUPLICATE_CHECKS = ("reached", "path", "none", "expanded")
CHILD_ORDERS = ("first", "last")
MARKS = ("expand", "push")
MOST_WEIGHT = 1_000
USUAL_DEPTH = 5  # where the window's control starts; the commands ask for one
STATE_LIMIT = 1_000_000
GENERATED_PER_STATE = 10
PROOF_SECONDS = 10.0


@dataclass(frozen=True)
class Options:
    """A switch that is None is left to the preset, which may set it differently for each algorithm."""

    algorithm: str = "auto"
    heuristic: str | Heuristic | None = None  # None: the puzzle's default
    goal_test: str | None = None
    duplicates: str | None = None
    ties: str | None = None
    limit: int = STATE_LIMIT
    seconds: float = PROOF_SECONDS
    depth: int | None = None  # of a depth-limited search
    weight: float = 1  # on h
    mark: str | None = None  # when a depth-first search counts a state as seen
    children: str | None = None  # which child a depth-first search tries first
    preset: str = OWN_PRESET

    def __post_init__(self) -> None:
        check_choice("algorithm", self.algorithm, ("auto", *METHODS))
        check_choice("preset", self.preset, tuple(PRESETS))
        check_choice("goal-test", self.setting("goal_test"), GOAL_TESTS)
        check_choice("duplicates", self.setting("duplicates"), DUPLICATE_CHECKS)
        check_choice("ties", self.setting("ties"), TIE_BREAKS)
        check_choice("mark", self.setting("mark"), MARKS)
        check_choice("children", self.setting("children"), CHILD_ORDERS)
        if self.depth is not None and not (_is_a(Integral, self.depth) and self.depth >= 0):
            raise StatewalkError(_("The depth must be a whole number, 0 or more."))
        if not (_is_a(Real, self.weight) and 0 <= self.weight <= MOST_WEIGHT):
            raise StatewalkError(
                _("The weight must be a number from 0 to {most:,}.").format(most=MOST_WEIGHT)
            )
        object.__setattr__(self, "weight", float(self.weight))  # which a lesson can store, unlike a Fraction
        if self.limit < 1:
            raise StatewalkError(_("The limit must be at least 1 state."))
        if not self.seconds >= 0:
            raise StatewalkError(_("The number of seconds must be 0 or more."))

    @property
    def method(self) -> Method:
        if self.algorithm not in METHODS:
            message = _("Choose an algorithm to follow step by step: {choices}.")
            raise StatewalkError(message.format(choices=", ".join(METHODS)))
        return METHODS[self.algorithm]

    def setting(self, switch: str) -> str:
        """One of the PRESET_SWITCHES: as it was given, or else as the preset has it."""
        given: str | None = getattr(self, switch)
        return given or PRESETS[self.preset].setting(switch, self.algorithm)

    def conventions(self) -> Conventions:
        """What is in force for this algorithm, which obeys only its own `switches`."""
        method = self.method
        obeyed = {switch: self.setting(switch) for switch in PRESET_SWITCHES if switch in method.switches}
        duplicates = obeyed.get("duplicates", "reached")
        if duplicates == "expanded" and method.frontier is STACK:
            # On a stack, `mark` says what counts as reached; and a closed set would hide goals from a bound.
            duplicates = "reached"
        ties = self.setting("ties") if self.setting("ties") in method.tie_breaks else None
        # Alphabetical ties outrank a preset's order of children, though not one that is asked for.
        is_alphabetical = ties == "alphabetical" and self.children is None
        return Conventions(
            goal_test=obeyed.get("goal_test", "generate" if method.two_way else "select"),
            duplicates=duplicates,
            ties=ties,
            mark=obeyed.get("mark") if duplicates == "reached" else None,
            children="first" if is_alphabetical else obeyed.get("children", "first"),
            weight=self.weight if "weight" in method.switches else 1,
            depth=self.depth if "depth" in method.switches else None,
            shuffle=self.shuffle,
        )

    def lacks(self, algorithm: str | None = None) -> str | None:
        """What its algorithm, or another, must yet be told."""
        method = METHODS.get(algorithm or self.algorithm)
        if method and "depth" in method.switches and self.depth is None:
            return _("Depth-limited search needs a depth: the most moves that it may look ahead.")
        return None

    def usable_algorithms(self) -> tuple[str, ...]:
        """Those that need to be told nothing more."""
        return tuple(name for name in METHODS if not self.lacks(name))

    def algorithms_for(self, puzzle: Puzzle) -> list[str]:
        """The usable ones that can run on this puzzle."""
        return [name for name in self.usable_algorithms() if not METHODS[name].obstacle(puzzle)]

    def for_tracing(self) -> "Options":
        """The algorithm "auto" has no steps to show, so breadth-first search stands in for it."""
        return replace(self, algorithm="bfs") if self.algorithm == "auto" else self

    def by_the_book(self) -> "Options":
        """The same search, with every switch left to the preset."""
        return replace(self, **dict.fromkeys(PRESET_SWITCHES))  # type: ignore[arg-type]

    @property
    def shuffle(self) -> int | None:
        """The seed, if a node's children are tried in random order."""
        return None

    def heuristic_for(self, puzzle: Puzzle) -> NamedHeuristic:
        if isinstance(self.heuristic, NamedHeuristic):
            return self.heuristic
        if callable(self.heuristic):  # nobody has proved the caller's own to be admissible
            return NamedHeuristic(_("Your own"), _("Use your own h(state, goal)."), self.heuristic)
        known = puzzle.heuristics()
        name = self.heuristic or next(iter(known))
        check_choice("heuristic", name, tuple(known))
        return known[name]


@dataclass(frozen=True)
class ShuffledOptions(Options):
    """A depth-first search that tries children in random order. Only the rivals in a race use it."""

    seed: int = 0

    @property
    def shuffle(self) -> int | None:
        return self.seed if self.algorithm == "dfs" else None


@dataclass(frozen=True)
class LearnerOptions(Options):
    """A search by a method that is not one of METHODS: the replay of a learner's own solver."""

    algorithm: str = LEARNER
    given: Method = field(kw_only=True)

    def __post_init__(self) -> None:
        """None of it comes from a user, so there is nothing to check."""

    @property
    def method(self) -> Method:
        return self.given


def _is_a(kind: type, value: object) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


def check_choice(option: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        message = _("“{value}” is not a choice for {option} here. The choices are: {choices}.")
        raise StatewalkError(
            message.format(value=excerpt(str(value)), option=option, choices=", ".join(choices))
        )
