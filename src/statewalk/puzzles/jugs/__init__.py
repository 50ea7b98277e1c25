"""Water jugs."""

from statewalk.puzzles.jugs.model import Amounts, JugMove, JugsPuzzle
from statewalk.puzzles.jugs.spec import JugsSpec

__all__ = ["Amounts", "JugMove", "JugsPuzzle", "JugsSpec"]
