"""After a change of weight or depth, the old picture stays up until the new search can replace it."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from statewalk.search.options import Options
from statewalk.search.replay import Moment, Replay


def only_weight_or_depth_changed(before: Sequence[Options], after: Sequence[Options]) -> bool:
    old, new = ([replace(each, weight=1, depth=None) for each in searches] for searches in (before, after))
    return old == new and list(before) != list(after)


class PendingSearch(NamedTuple):
    """A search that runs unseen until it has got as far as the one on the screen."""

    replay: Replay
    position: float  # inf for its end, which it then follows

    def moment_to_show(self, is_running: bool) -> Moment | None:
        """The moment that is wanted. None until the search has got that far."""
        steps = self.replay.search.steps
        if not steps or (is_running and steps < self.position < inf):
            return None
        return self.replay.end_of(int(min(self.position, steps)) - 1)
