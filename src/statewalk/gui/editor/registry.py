"""The one place where a family of puzzles is given its form."""

from statewalk.gui.editor.form import FamilyForm
from statewalk.gui.editor.jugs import JugsForm
from statewalk.gui.editor.river import RiverForm
from statewalk.gui.editor.tiles import TilesForm
from statewalk.puzzles.model import PuzzleModel

FORMS: dict[str, type[FamilyForm]] = {"river": RiverForm, "jugs": JugsForm, "tiles": TilesForm}


def can_edit(puzzle: PuzzleModel) -> bool:
    return puzzle.kind in FORMS
