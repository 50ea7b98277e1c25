"""A finished game, move by move, against the best play."""

from dataclasses import dataclass

from statewalk.game.advisor import Advice, Advisor
from statewalk.search.result import Path
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.work import Pacer, Progress, Work


@dataclass(frozen=True)
class Slip:
    """A move that lost ground."""

    index: int  # how many moves came before it
    loss: int  # what it added to the least possible total
    better: str


@dataclass(frozen=True)
class Review:
    played: Path
    best: Path
    distances: list[int]  # the cost left at each position
    slips: list[Slip]


def reviewing(advisor: Advisor, played: Path) -> Work[Review]:
    advice: list[Advice] = []
    distances, pacer = [], Pacer()
    for done, state in enumerate(played.states):
        found = yield from advisor.advising(state)
        if found.distance is None or not found.is_exact:
            raise StatewalkError(
                _("A review needs exact distances, and some in this game could not be proved.")
            )
        advice.append(found)
        distances.append(found.distance.cost)
        if pacer.is_due():
            yield Progress(_("Reviewing"), done, played.length)
    slips = []
    for index in range(played.length):
        loss = played.totals[index + 1] - played.totals[index] + distances[index + 1] - distances[index]
        if loss and (better := advice[index].move):
            slips.append(Slip(index, loss, better))
    best = [played.states[0]]
    while move := (yield from advisor.advising(best[-1])).move:
        best.append(advisor.puzzle.apply(best[-1], move))
    return Review(played, Path.through(advisor.puzzle, best), distances, slips)
