"""Water jugs."""

from statewalk.puzzles.family import Family
from statewalk.puzzles.jugs.daily import daily_jugs
from statewalk.puzzles.jugs.learners import JugsLearnerSupport
from statewalk.puzzles.jugs.model import Amounts, JugMove, JugsPuzzle
from statewalk.puzzles.jugs.spec import JugsSpec, read_code
from statewalk.support.i18n import N_

__all__ = ["FAMILY", "Amounts", "JugMove", "JugsPuzzle", "JugsSpec"]

FAMILY = Family(
    "jugs",
    N_("Water jugs"),
    JugsSpec,
    JugsPuzzle,
    {"jugs": read_code},
    short_title=N_("Jugs"),
    daily=daily_jugs,
    learners=JugsLearnerSupport,
    classics=("fair-shares", "jugs-3-5"),
)
