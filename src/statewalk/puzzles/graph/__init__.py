"""Weighted graphs."""

from statewalk.puzzles.family import Family, TextReader
from statewalk.puzzles.graph.codes import read_code
from statewalk.puzzles.graph.edges import GraphEdge
from statewalk.puzzles.graph.learners import GraphLearnerSupport
from statewalk.puzzles.graph.model import GraphPuzzle
from statewalk.puzzles.graph.reading import amended, holds_graph, read_graph
from statewalk.puzzles.graph.spec import GraphSpec
from statewalk.support.i18n import N_

__all__ = ["FAMILY", "GraphEdge", "GraphPuzzle", "GraphSpec"]

FAMILY = Family(
    "graph",
    N_("Weighted graphs"),
    GraphSpec,
    GraphPuzzle,
    {"graph": read_code},
    keeps_case=True,
    short_title=N_("Graphs"),
    text_reader=TextReader(
        holds_graph, suffixes=(".dot", ".gv"), read_amended=read_graph, is_start=lambda text: "," not in text
    ),
    amended=amended,
    tables_of_names=("h", "places"),
    learners=GraphLearnerSupport,
    classics=("romania",),
)
