"""Statewalk: play, solve and study state-space puzzles. Importing it does not import Qt."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "3.0.0"
__all__ = ["IllegalMove", "Result", "Rule", "RulePuzzle", "StatewalkError", "__version__", "load", "solve"]

if TYPE_CHECKING:
    from statewalk.game.loading import load
    from statewalk.puzzles.rules import Rule, RulePuzzle
    from statewalk.search.result import Result
    from statewalk.solvers.solve import solve
    from statewalk.support.errors import IllegalMove, StatewalkError
else:
    _HOMES = {
        "load": "game.loading",
        "Rule": "puzzles.rules",
        "RulePuzzle": "puzzles.rules",
        "Result": "search.result",
        "solve": "solvers.solve",
        "IllegalMove": "support.errors",
        "StatewalkError": "support.errors",
    }

    def __getattr__(name: str) -> object:
        """Each is imported when first used, since this file runs before any other."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_HOMES]
