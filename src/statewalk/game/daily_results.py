"""The player's results on the daily puzzles. They are read from the records, so nothing more is stored."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

from statewalk.game.clock import clock_text
from statewalk.game.records import Record
from statewalk.puzzles.daily import daily_puzzle
from statewalk.puzzles.files import identity
from statewalk.support.exact import exact
from statewalk.support.i18n import _, ngettext

_DAY = timedelta(1)


@lru_cache(4096)
def daily_identity(day: date) -> str:
    return identity(daily_puzzle(day))


def day_finished(record: Record) -> date:
    """The day on which the game ended, in the computer's time zone, as a daily puzzle's date is."""
    finished = datetime.fromisoformat(record.finished)
    try:
        return finished.astimezone().date()
    except (OverflowError, OSError, ValueError):  # a clock that was centuries out
        return finished.date()


def streak_text(days: int) -> str:
    return ngettext("Streak: {count:,} day", "Streak: {count:,} days", days).format(count=days)


class DailyResults:
    def __init__(self, games: Iterable[Record]) -> None:
        self._games: defaultdict[str, list[Record]] = defaultdict(list)  # by identity
        for game in games:
            if game.start is None:
                self._games[game.identity].append(game)

    def best(self, day: date) -> Record | None:
        """A puzzle can come up on several days, so a game counts only from its day onwards."""
        games = (game for game in self._games[daily_identity(day)] if day_finished(game) >= day)
        return min(games, key=lambda game: (-game.stars, game.cost, game.seconds), default=None)

    def was_on_time(self, day: date) -> bool:
        return any(day_finished(game) == day for game in self._games[daily_identity(day)])

    def streak(self, today: date) -> int:
        """The days in a row whose puzzle was finished on the day. Today's may be still to come."""
        last, days = today if self.was_on_time(today) else today - _DAY, 0
        while self.was_on_time(last - days * _DAY):
            days += 1
        return days

    def line_to_share(self, day: date) -> str | None:
        """It names the puzzle by its code, and gives no move away. None if that puzzle is not finished."""
        if (best := self.best(day)) is None:
            return None
        words = _("{cost} in {time}, with help.") if best.was_helped else _("{cost} in {time}.")
        score = words.format(
            cost=daily_puzzle(day).cost_text(exact(best.cost)), time=clock_text(best.seconds)
        )
        streak = self.streak(day) if self.was_on_time(day) else 0
        parts = [f"Statewalk daily:{day.isoformat()}", ("★" * best.stars).ljust(3, "☆"), score]
        return " ".join([*parts, streak_text(streak)] if streak > 1 else parts)
