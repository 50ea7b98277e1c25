"""A finished game, move by move, against the best play."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from statewalk.game.advisor import Advisor
from statewalk.search.result import Path
from statewalk.support.errors import StatewalkError
from statewalk.support.exact import Cost
from statewalk.support.i18n import _
from statewalk.support.work import Pacer, Progress, Work


@dataclass(frozen=True)
class WastedMove:
    """A move that is on no best solution."""

    index: int  # how many moves came before it
    loss: Cost  # what it added to the least possible total
    better: str


class WastedMoves(Mapping[int, WastedMove]):
    """By index. They are kept in columns, because a long game has millions."""

    def __init__(self) -> None:
        self.indices = array("i")
        self._losses: list[Cost] = []
        self._better: list[str] = []

    def add(self, slip: WastedMove) -> None:
        self.indices.append(slip.index)
        self._losses.append(slip.loss)
        self._better.append(slip.better)

    def __len__(self) -> int:
        return len(self.indices)

    def __iter__(self) -> Iterator[int]:
        return iter(self.indices)

    def __getitem__(self, index: int) -> WastedMove:
        place = bisect_left(self.indices, index)
        if place == len(self) or self.indices[place] != index:
            raise KeyError(index)
        return WastedMove(index, self._losses[place], self._better[place])

    def nearest(self, index: float) -> int | None:
        place = bisect_left(self.indices, index)
        return min(
            self.indices[max(0, place - 1) : place + 1], key=lambda near: abs(near - index), default=None
        )


@dataclass(frozen=True)
class Review:
    played: Path
    best: Path
    distances: Sequence[Cost]  # the cost left at each position
    furthest: Cost  # the largest of them
    slip_at: WastedMoves


def reviewing(advisor: Advisor, played: Path) -> Work[Review]:
    distances: list[Cost] = []
    slips, pacer = WastedMoves(), Pacer()
    better: str | None = None  # these three are as they were a move ago
    least_total: Cost = 0
    furthest: Cost = 0
    for done, (state, spent) in enumerate(zip(played.states, played.totals, strict=True)):
        found = yield from advisor.advising(state)
        if found.distance is None or not found.is_exact:
            raise StatewalkError(
                _("A review needs exact distances, and some in this game could not be proved.")
            )
        left = found.distance.cost
        if better and (loss := spent + left - least_total):
            slips.add(WastedMove(done - 1, loss, better))
        better, least_total, furthest = found.move, spent + left, max(furthest, left)
        distances.append(left)
        if pacer.is_due():
            yield Progress(_("Reviewing"), done, played.length)
    return Review(played, advisor.solution_from(played.states[0]), distances, furthest, slips)
