"""Errors whose text is a sentence for the user."""


class StatewalkError(Exception):
    """Something the user asked for cannot be done. The message names the cause."""


class IllegalMove(StatewalkError):
    """A move breaks the puzzle's rules."""


class LimitReached(StatewalkError):
    """Work stopped because it would outgrow the state limit."""
