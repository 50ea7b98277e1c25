"""Which rivals can race from one position, each with its solution or with the reason why not."""

from collections.abc import Collection, Sequence
from time import monotonic

from statewalk.game.rivals.rival import GHOST, LADDER, OWL, RIVALS, Rival, RivalSearch, RivalSolution
from statewalk.game.rivals.tuning import TARGETS, needs_stages, tuning
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import METHODS
from statewalk.search.options import Options
from statewalk.search.result import Path
from statewalk.search.run import Search
from statewalk.solvers.solve import solving
from statewalk.support.i18n import _, ngettext
from statewalk.support.work import Work, with_timeout

_MOST_NODES = 200_000  # enough for every position of the 8-puzzle
_MOST_NODES_IF_VAST = 30_000  # in a puzzle that has to be solved in stages, more would seldom help
_MOST_COSTLY_NODES = 40_000  # for a search that works out estimates, or goes over its ground again
_QUICK_SEARCH_NODES = 10_000  # before the family's own solver takes over
_PROOF_SECONDS = 1.0  # on the wall, as that solver may have to wait for its tables
_SEARCH_SECONDS, _LONGEST_WAIT_SECONDS = 2.0, 8.0


class Lineup:
    def __init__(self, puzzle: PuzzleModel) -> None:
        """`puzzle` starts where the race does."""
        self.puzzle = puzzle
        self._known: dict[Rival, RivalSolution | str] = {
            GHOST: _("Finish this puzzle from its start without help, and your ghost will race you.")
        }

    def add_ghost(self, path: Path, times: Sequence[float]) -> None:
        if path.length and path.states[0] == self.puzzle.start:
            self._known[GHOST] = RivalSolution(GHOST, path, times, len(set(path.states)))

    def add_recorded(self, rival: Rival, recorded: Search) -> None:
        """Enter one more rival, from a search of this puzzle that has run to its end."""
        if recorded.method.is_faulty:
            self._known[rival] = _("It can race once its bug is mended.")
        elif recorded.result and recorded.result.path:
            self._known[rival] = RivalSolution.of(rival, self.puzzle, recorded.result, recorded)
        else:
            self._known[rival] = _failure(rival, recorded)

    def known(self, rival: Rival) -> RivalSolution | str | None:
        """Its solution, or why it cannot race; None until it has been prepared."""
        return self._known.get(rival)

    def listed(self) -> list[Rival]:
        """The rivals that have been prepared, without those that would give the same race as another.

        Of the ladder's rivals with one score the hardest stays, and of any others the first.
        """
        usual = (*reversed(LADDER), *(rival for rival in RIVALS.values() if rival not in LADDER))
        known, kept = dict(self._known), list[RivalSolution]()  # a copy, as the solver's thread adds to it
        for entry in map(known.get, usual):
            if isinstance(entry, RivalSolution) and entry.rival is not GHOST:
                if any(map(entry.is_like, kept)):
                    del known[entry.rival]
                else:
                    kept.append(entry)
        return [rival for rival in dict.fromkeys([*RIVALS.values(), *known]) if rival in known]

    def next_after(self, rival: Rival) -> Rival | None:
        """The next rival up that is not known to be out of this race, or to be no harder."""
        above = LADDER[LADDER.index(rival) + 1 :] if rival in LADDER else ()
        return next((each for each in above if self.known(each) is None or self._is_offered(each)), None)

    def _is_offered(self, rival: Rival) -> bool:
        return isinstance(self.known(rival), RivalSolution) and rival in self.listed()

    def preparing(self, rival: Rival) -> Work[RivalSolution | str]:
        if rival not in self._known:
            if reason := self._why_no_race():
                self._known[rival] = reason
            elif rival in TARGETS:
                yield from self._tuning_ladder()
            else:
                self._known[rival] = yield from (self._proving() if rival is OWL else self._searching(rival))
        return self._known[rival]

    def preparing_default(self, beaten: Collection[str]) -> Work[RivalSolution | str]:
        """The lowest rival not yet beaten that can race; failing that, the highest that can."""
        unbeaten = [rival for rival in LADDER if rival.key not in beaten]
        for rival in (*unbeaten, *reversed(LADDER)):
            found = yield from self.preparing(rival)
            if self._is_offered(rival) and self.next_after(rival) is OWL:
                yield from self.preparing(OWL)  # which may turn out to have the same score
            if self._is_offered(rival):
                return found
        return self._why_no_race() or (yield from self._solving_slowly())

    def _solving_slowly(self) -> Work[RivalSolution | str]:
        """Gives the best rival longer when no other can race. It also finds out if there is no solution."""
        found = yield from with_timeout(_LONGEST_WAIT_SECONDS, solving(self.puzzle, Options()))
        if found is None:
            return _("No rival can find a way through this puzzle in time.")
        if found.path:
            self._known[OWL] = RivalSolution.of(OWL, self.puzzle, found, None)
        else:
            self._known |= dict.fromkeys(RIVALS.values(), found.reason or "")
        return self._known[OWL]

    def preparing_all(self) -> Work[None]:
        for rival in RIVALS.values():
            yield from self.preparing(rival)

    def _why_no_race(self) -> str | None:
        if self.puzzle.is_goal(self.puzzle.start):
            return _("This start is already the goal: there is nothing to do.")
        return self.puzzle.why_unsolvable()

    def _tuning_ladder(self) -> Work[None]:
        ladder = yield from tuning(self.puzzle)
        words = _("{name} finds no way through this puzzle that suits its place on the ladder.")
        self._known |= {rival: ladder.get(rival) or words.format(name=rival.name) for rival in TARGETS}

    def _proving(self) -> Work[RivalSolution | str]:
        """A*, which Search mode can show; or else the family's own solver."""
        puzzle = self.puzzle
        refusal = _("{name} cannot prove the best way through a puzzle this large in time.")
        if not needs_stages(puzzle):
            exact = Options("astar" if Options().heuristic_for(puzzle).admissible else "ucs")
            fast = puzzle.fast_solving(Options())
            search = Search(puzzle, exact)
            found = yield from self._running(OWL, search, _QUICK_SEARCH_NODES if fast else _MOST_NODES)
            if isinstance(found, RivalSolution):
                return found
            if (
                fast
                and (proved := (yield from with_timeout(_PROOF_SECONDS, fast, monotonic)))
                and proved.optimal
            ):
                return RivalSolution.of(OWL, puzzle, proved, search)  # the race shows how it began
        return refusal.format(name=OWL.name)

    def _searching(self, rival: Rival) -> Work[RivalSolution | str]:
        method = METHODS[rival.key]
        if obstacle := method.obstacle(self.puzzle):
            return obstacle
        nodes = _MOST_COSTLY_NODES if method.informed or method.iterative else _MOST_NODES
        is_vast = bool(self.puzzle.staged_searches())
        search = Search(self.puzzle, Options(rival.key))
        return (yield from self._running(rival, search, _MOST_NODES_IF_VAST if is_vast else nodes))

    def _running(self, rival: Rival, search: Search, nodes: int) -> Work[RivalSolution | str]:
        found = yield from with_timeout(_SEARCH_SECONDS, search.run(nodes))
        if found and found.path:
            return RivalSolution.of(rival, self.puzzle, found, search, RivalSearch(search.options))
        if found and found.outcome == "unsolvable" and found.reason:
            return found.reason
        return _failure(rival, search)


def _failure(rival: Rival, search: Search) -> str:
    words = ngettext(
        "{name} looked at {count:,} position without finding the goal.",
        "{name} looked at {count:,} positions without finding the goal.",
        search.expanded,
    )
    return words.format(name=rival.name, count=search.expanded)
