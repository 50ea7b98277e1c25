"""The keys of a lesson's slide, and which of their values go together."""

from dataclasses import fields, replace
from typing import Annotated, Any, Literal

import msgspec

from statewalk.classroom.exercise.exercise import EVERYTHING, Exercise, Part
from statewalk.classroom.exercise.practice import practice
from statewalk.game.settings import ModeName
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.methods import METHODS
from statewalk.search.narration import is_python_bfs
from statewalk.search.options import Options, check_choice
from statewalk.search.replay import Stride
from statewalk.search.run import Search
from statewalk.solvers.heuristic_file import names_a_file
from statewalk.solvers.lockstep import MOST_SIDE_BY_SIDE
from statewalk.support.documents import Table
from statewalk.support.errors import StatewalkError, located
from statewalk.support.i18n import _

WORD_KEYS = ("caption", "text", "notes")

_FEWEST_SIDE_BY_SIDE = 2
_OPTION_KEYS = {field.name for field in fields(Options)}
CHOICE_KEYS = {"kind", "mode", "stride", "measure", "view", "companion", "order", *_OPTION_KEYS}


class ComparedSearchSpec(Table, frozen=True):
    """One of the searches that Compare runs side by side. A key that it leaves out is its slide's."""

    algorithm: str
    heuristic: str | None = None
    goal_test: str | None = None
    duplicates: str | None = None
    ties: str | None = None
    depth: int | None = None
    weight: float | None = None
    mark: str | None = None
    children: str | None = None
    preset: str | None = None
    limit: int | None = None


class ChoiceSpec(Table, frozen=True):
    """One answer to a slide's question."""

    text: str
    reply: str = ""  # shown when it is chosen
    right: bool = False


class SlideSpec(Table, frozen=True):
    puzzle: str | dict[str, Any] = ""  # a name, a code, a board, a file beside the lesson, or a whole puzzle
    mode: Literal[ModeName, "turn"] = "play"
    caption: str = ""
    text: str = ""  # in place of a puzzle, with the caption as its heading
    notes: str = ""  # shown only on the teacher's console
    explain: str = ""  # beside the stage, for someone who learns alone
    task: str = ""  # asks them to solve the puzzle, do the exercise or step through the scene
    question: str = ""  # asked once the task is done
    choices: Annotated[tuple[ChoiceSpec, ...], msgspec.Meta(max_length=5)] = ()
    moves: tuple[str, ...] = ()  # made from the start before the slide begins
    show_par: bool = False  # in Play. Otherwise it is hidden until the puzzle is solved
    algorithm: str = Options.algorithm
    heuristic: str | None = None
    goal_test: str | None = None
    duplicates: str | None = None
    ties: str | None = None
    depth: int | None = None
    weight: float = 1.0
    mark: str | None = None
    children: str | None = None
    preset: str = Options.preset
    limit: int = Options.limit
    stride: Stride = "expansion"
    at: Annotated[int, msgspec.Meta(ge=0)] = 0  # the step at which the slide opens
    at_child: Annotated[int, msgspec.Meta(ge=0)] | None = None  # how many of that step's children are shown
    quiz: bool = False  # in Search, one click asks which node is next, and the next click answers
    steps: Annotated[int, msgspec.Meta(ge=0, le=200)] = 15  # clicks before one click jumps to the end
    yours: Annotated[tuple[Part, ...], msgspec.Meta(min_length=1)] = EVERYTHING  # the learner's, in Your turn
    order: Literal["any", "fixed"] = "any"  # in which the learner makes a node's children
    expansions: int | None = None  # after which Your turn ends; None for the whole of a short search
    to_end: bool = True  # without that jump, the click after the steps goes to the next slide
    solution: Annotated[int, msgspec.Meta(ge=0)] = 0  # which best solution, from 1; 0 for the algorithm's own
    view: Literal["tree", "map"] | None = None  # None lets Search choose; in Compare it is the map
    keep_duplicates: bool = False  # in Search's tree, with the illegal children
    companion: Literal["frontier", "pseudocode", "python", "scene"] | None = None  # beside a search
    compare: tuple[str | ComparedSearchSpec, ...] = ()  # names are rows of a table; specs run side by side
    measure: Literal["expanded", "generated", "peak_frontier", "seconds", "length"] = "expanded"  # its bars
    logarithmic: bool = False  # their scale

    @property
    def is_text(self) -> bool:
        return self.puzzle == ""

    @property
    def is_guided(self) -> bool:
        return bool(self.explain or self.task or self.question)

    @property
    def options(self) -> Options:
        return Options(**{key: getattr(self, key) for key in _OPTION_KEYS if hasattr(self, key)})

    def exercise(self, puzzle: PuzzleModel, options: Options) -> Exercise:
        """The slide's exercise for Your turn. `puzzle` begins where the slide's moves end."""
        options = options.for_tracing()
        expansions = (
            practice(puzzle, options, self.yours).expansions if self.expansions is None else self.expansions
        )
        return Exercise(puzzle, options, self.yours, self.order == "fixed", expansions=expansions)

    @property
    def rows(self) -> tuple[str, ...]:
        """The algorithms in Compare's table; all of them if empty."""
        return tuple(each for each in self.compare if isinstance(each, str))

    @property
    def searches(self) -> tuple[Options, ...]:
        """The searches that Compare shows side by side, if the slide names any."""
        tables = (
            msgspec.structs.asdict(each) for each in self.compare if isinstance(each, ComparedSearchSpec)
        )
        given = ({key: value for key, value in table.items() if value is not None} for table in tables)
        return tuple(replace(self.options, **keys) for keys in given)


def check_keys(spec: SlideSpec) -> None:
    if spec.is_text and spec != SlideSpec(**{key: getattr(spec, key) for key in WORD_KEYS}):
        raise StatewalkError(_("The key “{key}” is missing.").format(key="puzzle"))
    if spec.text and not spec.is_text:
        raise StatewalkError(_("A scene shows a puzzle or text, not both. Put these words in its caption."))
    if (spec.question or spec.choices) and not (spec.question and any(each.right for each in spec.choices)):
        raise StatewalkError(_("A question needs choices, and one of them needs right = true."))
    if spec.quiz and spec.mode != "search":
        raise StatewalkError(_('A quiz asks about a search, so its scene needs mode = "search".'))


def check_searches(spec: SlideSpec, puzzle: PuzzleModel) -> None:
    _check_search(spec.options, puzzle)
    if spec.mode == "turn":
        spec.exercise(puzzle.starting_at(puzzle.replay(spec.moves).end), spec.options)
    if spec.companion == "python" and not is_python_bfs(Search(puzzle, spec.options)):
        raise StatewalkError(
            _('The Python needs algorithm = "bfs", goal_test = "select" and no other switch.')
        )
    for each in spec.compare:
        check_choice("compare", each if isinstance(each, str) else each.algorithm, tuple(METHODS))
    with located("compare"):
        if spec.searches and not _FEWEST_SIDE_BY_SIDE <= len(spec.searches) <= MOST_SIDE_BY_SIDE:
            raise StatewalkError(_("Two to four searches can run side by side."))
        for name in spec.rows:
            if lack := spec.options.lacks(name):
                raise StatewalkError(lack)
        for search in spec.searches:
            _check_search(search, puzzle)


def _check_search(options: Options, puzzle: PuzzleModel) -> None:
    if names_a_file(options.heuristic):
        raise StatewalkError(_("A lesson never runs Python. Name one of the puzzle’s own heuristics."))
    options.heuristic_for(puzzle)
    method = METHODS.get(options.algorithm)
    if method and (obstacle := method.obstacle(puzzle) or options.lacks()):
        raise StatewalkError(obstacle)
