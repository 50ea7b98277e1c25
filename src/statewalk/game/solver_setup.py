"""What the solvers are asked: which algorithm, with which switches, and from where."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from statewalk.game.events import Announce
from statewalk.game.game import Game
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import METHODS
from statewalk.search.options import LEARNER, USUAL_DEPTH, Options
from statewalk.search.result import Path

if TYPE_CHECKING:
    from statewalk.students.playback import LearnerSolver


class SolverSetup:
    _puzzle: PuzzleModel
    root: Path  # from the puzzle's start to where the solvers begin

    def __init__(self, announce: Announce) -> None:
        self._announce = announce
        self.options = Options()
        self._temporary: tuple[Options, Options] | None = None  # a rival's options, and the user's own
        self.learner: LearnerSolver | None = None  # on offer beside the algorithms, for this puzzle
        self._is_learner_chosen = False

    @property
    def problem(self) -> PuzzleModel:
        return self._puzzle.starting_at(self.root.end)

    @property
    def chosen_learner(self) -> "LearnerSolver | None":
        """The learner's solver, if it is shown. `options` stay a textbook's, for lessons and exports."""
        return self.learner if self._is_learner_chosen else None

    def use_learner(self, learner: "LearnerSolver | None") -> None:
        """Shows a learner's solver, or none. It searched from the start, so the root moves there."""
        self.learner, self._is_learner_chosen = learner, learner is not None
        self.set_root(self.root.first(0) if learner else self.root)

    def forget_learner(self) -> None:
        self.learner, self._is_learner_chosen = None, False

    def options_for(self, puzzle: PuzzleModel) -> Options:
        """The user's options, without those that another puzzle cannot use."""
        own = self._own_options()
        method = METHODS.get(own.algorithm)
        algorithm = "auto" if method and method.obstacle(puzzle) else own.algorithm
        return replace(own, algorithm=algorithm, heuristic=None)

    def use_temporarily(self, options: Options, root: Path) -> None:
        """Use a rival's options until the algorithm or the puzzle changes. Then the user's own return."""
        self._temporary = options, self._own_options()
        self.options, self._is_learner_chosen = options, False
        self.set_root(root)

    @property
    def is_temporary(self) -> bool:
        return self._own_options() is not self.options

    def restore_options(self) -> None:
        self.options = self._own_options()

    def _own_options(self) -> Options:
        return self._temporary[1] if self._temporary and self._temporary[0] is self.options else self.options

    def follow(self, game: Game) -> None:
        """The solvers start from the player's position, or from where the game began once it is solved."""
        self._puzzle, self.root = game.puzzle, game.lead_in() if game.is_solved else game.so_far()
        if self.chosen_learner:
            self.root = self.root.first(0)

    def change_options(self, **changes: Any) -> None:
        if changes.get("algorithm") == LEARNER:
            self.use_learner(self.learner)
            return
        self._is_learner_chosen &= "algorithm" not in changes
        own = self._own_options()
        if "algorithm" in changes and own.lacks(changes["algorithm"]):
            changes.setdefault("depth", USUAL_DEPTH)
        if not self.is_temporary or "algorithm" in changes:
            self.options = replace(own, **changes)
        else:
            self.options = replace(self.options, **changes)
            self._temporary = self.options, own
        self._announce("setup_changed")

    def set_root(self, root: Path) -> None:
        self.root = root
        self._is_learner_chosen &= not root.length
        self._announce("setup_changed")
