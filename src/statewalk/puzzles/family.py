"""What a family of puzzles registers: how to build one from a file, a code or free text."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Generic, TypeVar

from msgspec import Struct, field

from statewalk.puzzles.learners import LearnerSupport
from statewalk.puzzles.model import Amendments, PuzzleModel, Spec
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.stable_random import StableRandom
from statewalk.support.work import Work

S = TypeVar("S", bound=Spec)
# From a size, a goal, the moves or a level, and a count, to codes and a sentence on their difficulty.
Shuffler = Callable[[str, str | None, int | str | None, int, Random], Work[tuple[list[str], str]]]


class TextReader(Struct, Generic[S], frozen=True):
    """A reader of text that is neither a code nor TOML, be it typed, pasted or in a file."""

    recognises: Callable[[str], bool]  # it is meant as one of ours, whether right or wrong
    read: Callable[[str], S] | None = None
    suffixes: tuple[str, ...] = ()  # of files that are ours whatever they hold
    # In place of `read`, where the text may leave out what amendments can give. With None, it must guess.
    read_amended: Callable[[str, Amendments | None], PuzzleModel] | None = None
    is_start: Callable[[str], bool] | None = None  # whether a value of --start is in this family's form


class Family(Struct, Generic[S], frozen=True):
    kind: str  # the same as its model's
    title: str  # marked with N_, as is `short_title`
    schema: type[S]
    build: Callable[[S], PuzzleModel]
    codes: Mapping[str, Callable[[str], S]] = field(default_factory=dict)  # by the word before the colon
    keeps_case: bool = False  # its codes are read as written, and not in lower case
    draws_with_hashes: bool = False  # so in its codes, # begins a remark only before a word
    short_title: str = ""
    text_reader: TextReader[S] | None = None
    shuffler: Shuffler | None = None  # for `statewalk shuffle`
    daily: Callable[[StableRandom], S] | None = None  # quick, solvable, and from that generator alone
    amended: Callable[[S, Amendments], PuzzleModel] | None = None  # if more than the goal can be replaced
    tables_of_names: tuple[str, ...] = ()  # in its file; their keys are the user's, and keep their case
    learners: Callable[[PuzzleModel], LearnerSupport] = (
        LearnerSupport  # for reading and checking learners' programs
    )
    classics: tuple[str, ...] = ()  # the built-in puzzles for which learners most often write programs

    def build_amended(self, spec: S, amendments: Amendments | None) -> PuzzleModel:
        if amendments is None or amendments == Amendments():
            return self.build(spec)
        if self.amended:
            return self.amended(spec, amendments)
        return with_only_goal(self.build(spec), amendments)

    def read_free_text(self, text: str, amendments: Amendments | None) -> PuzzleModel:
        assert self.text_reader
        if self.text_reader.read_amended:
            return self.text_reader.read_amended(text, amendments)
        assert self.text_reader.read
        return self.build_amended(self.text_reader.read(text), amendments)


def with_only_goal(puzzle: PuzzleModel, amendments: Amendments) -> PuzzleModel:
    if amendments.start is not None:
        raise StatewalkError(_("Only a graph or a maze takes --start."))
    if amendments.directed is not None or amendments.order is not None:
        raise StatewalkError(_("Only a graph takes --directed, --undirected or --order."))
    return puzzle if amendments.goal is None else puzzle.with_goal(amendments.goal)
