"""A small puzzle's whole state graph: every state once, and every move."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.gesture import NEAR, nearest
from statewalk.gui.base.drawing.motion import mix_points
from statewalk.gui.base.drawing.shapes import scaled_at
from statewalk.gui.view.camera import Camera, fitting_zoom
from statewalk.gui.view.diagram import TEXT_SIZE, Diagram, Edge, Node, node_size
from statewalk.gui.view.diagram_painting import paint_node, painting_diagram
from statewalk.gui.view.graph_placing import Arrangement, as_planned, in_layers, in_two_rows, is_blocked
from statewalk.gui.view.layout import NO_QUIZ, Layout, Pick, QuizMarks, ScreenState, next_in_turn
from statewalk.gui.view.legend import LegendItem
from statewalk.gui.view.looks import (
    Look,
    best_pen,
    guide_pen,
    paint_badge,
    paint_letters,
    paint_outline,
    paint_selection,
    walked_pen,
)
from statewalk.gui.view.notes import node_note, notes_meaning
from statewalk.gui.view.river_map import ShorthandTokens, shorthand_legend, symmetric_layers, two_rows
from statewalk.gui.view.tokens import CachedTokens, Tokens
from statewalk.puzzles.model import MapPlan, PuzzleModel
from statewalk.puzzles.shorthand import Shorthand
from statewalk.search.puzzle import Puzzle, State
from statewalk.search.result import Path
from statewalk.search.snapshot import MapSnapshot, NodePlaces, SearchSnapshot, Snapshot
from statewalk.search.statemap import NOWHERE, Numbers, StateMap
from statewalk.support.exact import Cost
from statewalk.support.i18n import _
from statewalk.support.work import Pacer, Progress, Work, finish

_LONGEST_PATH = 2000  # of a longer one, only the latest moves are marked
_MOST_BACK_EDGES = 12
_WHOLE_TREE_FITS = 20  # states
_SEARCH_LOOKS = (Look.UNREACHED, Look.FRONTIER, Look.EXPANDED, Look.CURRENT, Look.GOAL)

_LEAST_TEXT_AT_A_DESK = 9  # pixels
_LARGEST_FIT, _LARGEST_ZOOM = 1.8, 5.0
_LEAST_ZOOM_WITH_TOKENS = 0.15
_THIN_ZOOM = 0.5  # below it, lines keep their width on the screen
_WORTH_ENLARGING = 0.75  # of the legible zoom

Moves = dict[State, dict[State, tuple[str, Cost]]]  # from a state, to a child: the move and its cost


class StateGraph(NamedTuple):
    """The slow part of the layout, which views share."""

    puzzle: Puzzle
    layers: list[list[State]]  # by distance from the start
    looks: dict[State, Look]
    edges: list[Edge]
    plan: MapPlan | None  # where the family wants its states
    moves: Moves
    shorthand: Shorthand | None  # a river's letters
    rows: dict[State, tuple[float, int]] | None  # where a small river's states go

    def arranged(self, token: QSizeF, width: float, height: float) -> Arrangement:
        if self.rows:
            return in_two_rows(self.rows, node_size(token), QSizeF(width, height))
        if self.plan:
            return as_planned(self.plan, list(self.looks), node_size(token), QSizeF(width, height))
        return in_layers(self.layers, node_size(token), QSizeF(width, height))


class GraphLayout(Layout):
    """A node's key is its state. The places are the same for every search and every moment."""

    glides = True
    _unplaced: Diagram
    _snapshot: Snapshot

    def __init__(self, graph: StateGraph, tokens: Tokens) -> None:
        if graph.shorthand and graph.rows:  # a picture would be too wide for a row
            tokens = ShorthandTokens(graph.shorthand, graph.puzzle.start)
        self.tokens, self._cached_tokens = tokens, CachedTokens(tokens)
        self.letters: dict[State, str] = {}  # a quiz's
        self.diagram = self._glides_from = Diagram(QSizeF(), QSizeF())  # as it was last arranged
        self._graph, self._node_places = graph, NodePlaces()
        self._numbers = {state: number for number, state in enumerate(graph.looks)}
        self._arrangement = lru_cache(4)(partial(graph.arranged, tokens.token_size))
        # Only the tree shows the moves that break a rule, which matter most in a small river.
        # On a lattice, a search's edges cross so often that its shape is lost.
        is_small_river = len(graph.looks) <= _WHOLE_TREE_FITS and graph.puzzle.has_refusals
        self.shows_more_than_tree = not (is_small_river or graph.plan)

    def _numbers_of(self, states: Sequence[State]) -> Numbers:
        return np.array([self._numbers.get(state, NOWHERE) for state in states], np.int32)

    def show(self, snapshot: Snapshot, quiz: QuizMarks = NO_QUIZ) -> None:
        """Makes all of the diagram that does not depend on the room."""
        self._glides_from = self.diagram
        graph, token, self._snapshot = self._graph, self.tokens.token_size, snapshot
        self._unplaced = Diagram(
            node_size(token),
            token,
            {state: Node(state, look) for state, look in graph.looks.items()},
            [Edge(**vars(edge)) for edge in graph.edges],
            focus=graph.puzzle.start,
            has_short_labels=graph.shorthand is not None,
            guides_meaning=graph.plan.meaning if graph.plan else "",
        )
        if isinstance(snapshot, MapSnapshot):
            _mark_player(self._unplaced, snapshot.walked)
        else:
            places = finish(self._node_places.looking_up(snapshot, self._numbers_of))
            _mark_search(self._unplaced, graph, snapshot, places)
            self.letters = {snapshot.trace.states[node]: text for node, text in quiz.letters.items()}
            if quiz.is_secret:
                self._unplaced.hide_what_is_next()

    def arranged(self, room: QSizeF) -> Diagram:
        centres, routing, guides = self._arrangement(max(1, room.width()), max(1, room.height()))
        nodes = {key: replace(node, centre=centres[key]) for key, node in self._unplaced.nodes.items()}
        return replace(self._unplaced, nodes=nodes, routing=routing, guides=list(guides))

    def legend(self) -> list[LegendItem]:
        return self._marks_legend() + self.letters_legend()

    def letters_legend(self) -> list[LegendItem]:
        shorthand = self._graph.shorthand
        return shorthand_legend(shorthand, has_rows=bool(self._graph.rows)) if shorthand else []

    def _marks_legend(self) -> list[LegendItem]:
        if isinstance(self._snapshot, MapSnapshot):
            return diagram_legend(self._unplaced, _("best solutions"), _("your path"))
        # A search's is the same at every moment, so that the graph never shifts to make room.
        sample = replace(self._unplaced, nodes={}, edges=[Edge(0, 0, is_best=True, is_walked=True)])
        may_skip = self._snapshot.replay.search.method.bounded
        return diagram_legend(sample, _("solution"), _("path"), [*_SEARCH_LOOKS, *[Look.SKIPPED] * may_skip])

    # The camera

    def bounds(self, room: QRectF) -> QRectF:
        return self.diagram.bounds()

    def zoom_limits(self, room: QRectF) -> tuple[float, float]:
        fit = min(_LARGEST_FIT * theme.current().scale, fitting_zoom(self.diagram.bounds(), room.size()))
        return fit, _LARGEST_ZOOM

    def frame(self, room: QRectF, zoom: float | None = None) -> Camera:
        self.diagram = self.arranged(room.size())
        return _camera_on(self.diagram, room, zoom or self.zoom_limits(room)[0])

    def subject_box(self, camera: Camera) -> QRectF:
        return camera.box_to_screen(self.diagram.bounds_of([self.diagram.focus]))

    # Pointing

    def _state_shown(self, pick: Pick | None) -> State | None:
        return pick.state if pick and pick.state in self.diagram.nodes else None

    def box(self, camera: Camera, pick: Pick) -> QRectF | None:
        node = self.diagram.nodes.get(pick.state)
        return camera.box_to_screen(self.diagram.box(node)) if node else None

    def pick_at(self, camera: Camera, point: QPointF) -> Pick | None:
        nodes = self.diagram.nodes
        boxes = ((key, self.diagram.box(node)) for key, node in nodes.items())
        key = nearest(camera.to_drawing(point), boxes, NEAR / camera.zoom)
        return None if key is None else Pick(key)

    def next_pick(self, selected: Pick | None, direction: int) -> Pick:
        keys = list(self.diagram.nodes)
        return Pick(next_in_turn(keys, self._state_shown(selected), direction))

    # Painting

    def paint(self, painter: QPainter, camera: Camera, screen: ScreenState | None = None) -> None:
        """Paper can be looked at closely, so only a screen trades detail for larger text."""
        zoom, (selected, hovered, glide) = camera.zoom, screen or ScreenState()
        diagram = self._gliding(glide)
        studied = self._state_shown(hovered if self._state_shown(hovered) is not None else selected)
        tokens = self._cached_tokens if screen else self.tokens
        shortfall = _legible_zoom() / zoom if screen else 1
        with camera.applied_to(painter):
            for _part in painting_diagram(
                painter,
                diagram,
                tokens if zoom >= _LEAST_ZOOM_WITH_TOKENS else None,
                camera.visible,
                weight=max(1, _THIN_ZOOM / zoom),
                text_size=TEXT_SIZE * shortfall if shortfall > 1 + 1e-7 else TEXT_SIZE,
                selected=studied,
                is_hurried=True,
            ):
                pass
        if selected and (box := self.box(camera, selected)):
            paint_selection(painter, box)
        lettered = [(diagram.nodes[key], text) for key, text in self.letters.items() if key in diagram.nodes]
        corners = [(camera.to_screen(diagram.box(node).topLeft()), text) for node, text in lettered]
        paint_letters(painter, camera.room, corners)
        if studied is not None and zoom < _legible_zoom() * _WORTH_ENLARGING:
            self._paint_enlarged(painter, camera, diagram.nodes[studied])

    def _gliding(self, t: float) -> Diagram:
        """The diagram, with its nodes part of the way from their last places."""
        diagram = self.diagram
        if t == 1:
            return diagram
        starts = {key: node.centre for key, node in self._glides_from.nodes.items()}
        for edge in diagram.edges:  # a new node grows out of its parent
            starts.setdefault(edge.target, starts.get(edge.source, diagram.nodes[edge.source].centre))
        nodes = {
            key: replace(node, centre=mix_points(starts.get(key, node.centre), node.centre, t))
            for key, node in diagram.nodes.items()
        }
        return replace(diagram, nodes=nodes)

    def _paint_enlarged(self, painter: QPainter, camera: Camera, node: Node) -> None:
        """Above the node where there is room, so that it hides neither the node nor the pointer."""
        room, at, size = camera.room, camera.to_screen(node.centre), self.diagram.node_size
        larger = max(1.0, _legible_zoom())
        half = (size / 2 + QSizeF(10, 10)) * larger
        lift = half.height() + size.height() * camera.zoom / 2 + 4
        x = min(room.right() - half.width(), max(room.left() + half.width(), at.x()))
        y = at.y() - lift if at.y() - lift - half.height() > room.top() else at.y() + lift
        look = Look.PLAIN if node.look is Look.UNREACHED else node.look
        with scaled_at(painter, QPointF(x, y), larger):
            paint_node(painter, self.diagram, replace(node, centre=QPointF(), look=look), self._cached_tokens)


def _legible_zoom() -> float:
    """Further out than this, a diagram enlarges some of its text and leaves out the rest."""
    return (theme.least_text() if theme.is_projected() else _LEAST_TEXT_AT_A_DESK) / TEXT_SIZE + 1e-6


def _camera_on(diagram: Diagram, room: QRectF, zoom: float) -> Camera:
    """A camera on the whole if that fits, or else on the focus."""
    subject = diagram.bounds()
    if fitting_zoom(subject, room.size()) < zoom * 0.999 and diagram.focus in diagram.nodes:
        subject = diagram.bounds_of([diagram.focus])
    return Camera(room, subject.center(), zoom).kept_within(diagram.bounds())


def diagram_legend(diagram: Diagram, best: str, walked: str, looks: Iterable[Look] = ()) -> list[LegendItem]:
    """`best` and `walked` name the two kinds of marked edge. `looks` are listed even if none is drawn yet."""
    used = {*looks, *(node.look for node in diagram.nodes.values())} - {Look.PLAIN}
    names = {Look.EXPANDED: _("expanded, in order")} if diagram.is_search else {}
    items = [
        LegendItem(partial(_paint_sample, look, diagram.is_search), names.get(look, _(look.value)))
        for look in Look
        if look in used
    ]
    if any(edge.is_best for edge in diagram.edges):
        items.append(LegendItem(best_pen(0.8), best))
    if walked and any(edge.is_walked for edge in diagram.edges):
        items.append(LegendItem(walked_pen(0.8), walked))
    if diagram.guides_meaning:
        items.append(LegendItem(guide_pen(2), diagram.guides_meaning))
    if diagram.notes_meaning:
        items.append(LegendItem(None, diagram.notes_meaning))
    return items


def _paint_sample(look: Look, is_bold: bool, painter: QPainter, box: QRectF) -> None:
    paint_outline(painter, box, look, 0.7, bold=is_bold)
    paint_badge(painter, box.topRight(), look, 6)


def _mark_player(diagram: Diagram, walked: Path | None) -> None:
    diagram.is_tangled = sum(edge.is_faint and edge.one_way for edge in diagram.edges) > _MOST_BACK_EDGES
    if walked:
        steps = set(pairwise(walked.states[-_LONGEST_PATH:]))
        for edge in diagram.edges:
            edge.is_walked = (edge.source, edge.target) in steps or (edge.target, edge.source) in steps
        diagram.focus = walked.end
        diagram.nodes[walked.end].is_player_here = walked.length > 0


def _mark_search(diagram: Diagram, graph: StateGraph, snapshot: SearchSnapshot, places: Numbers) -> None:
    replay, moment, states = snapshot.replay, snapshot.moment, snapshot.trace.states
    diagram.is_search, diagram.notes_meaning = True, notes_meaning(replay)
    diagram.is_tangled = len(diagram.edges) > 2 * len(diagram.nodes)
    keys, tried = list(diagram.nodes), []
    summary = (column.tolist() for column in snapshot.by_place(places, len(keys)))
    for node, status, order, number, parent in zip(diagram.nodes.values(), *summary, strict=True):
        node.look, node.order = Look.of(status), order
        if number != NOWHERE:
            node.note = node_note(replay, number)
        if parent != NOWHERE:
            tried.append((keys[parent], node.state))
        if node.look in (Look.CURRENT, Look.GOAL):
            diagram.focus = node.state
    if snapshot.current is not None:
        children = replay.children(moment.step)[: moment.children]
        tried += [(states[snapshot.current], child.attempt.state) for child in children]
    path = {(states[a], states[b]) for nodes in snapshot.paths(_LONGEST_PATH) for a, b in pairwise(nodes)}
    if graph.plan:
        diagram.edges, diagram.is_tangled = _edges_used(graph, [*path, *tried]), False
    used = set(tried)
    for edge in diagram.edges:
        ways = {(edge.source, edge.target)} | (set() if edge.one_way else {(edge.target, edge.source)})
        is_on_path = not ways.isdisjoint(path)
        edge.is_best, edge.is_walked = is_on_path and bool(snapshot.ends), is_on_path and not snapshot.ends
        edge.is_faint = not is_on_path and ways.isdisjoint(used)


def _edges_used(graph: StateGraph, steps: list[tuple[State, State]]) -> list[Edge]:
    """An arrow for each step, named after its own move. Of a step and the step back, the first is kept."""
    edges, rank = [], {step: number for number, step in enumerate(dict.fromkeys(steps))}
    for edge in graph.edges:
        both = (edge.source, edge.target), (edge.target, edge.source)
        ways = sorted(filter(rank.__contains__, both), key=rank.__getitem__)
        if ways := [(state, child) for state, child in ways if child in graph.moves[state]]:
            edges.append(replace(_edge(graph.puzzle, graph.moves, *ways[0], one_way=True), bows=edge.bows))
    return edges


# Building the graph


def graphing(state_map: StateMap) -> Work[StateGraph]:
    puzzle, pacer = state_map.puzzle, Pacer()
    moves: Moves = {}
    for state in state_map.states():
        ways = moves.setdefault(state, {})
        for move, child, cost in puzzle.successors(state):
            if child not in ways or cost < ways[child][1]:
                ways[child] = move, cost
        if pacer.is_due():
            yield Progress(_("Mapping"), len(moves), state_map.size)
    layers, best = _layers(puzzle.start, moves), _best_edges(state_map)
    depth = {state: number for number, layer in enumerate(layers) for state in layer}
    plan = puzzle.map_plan() if isinstance(puzzle, PuzzleModel) else None
    shorthand = puzzle.shorthand() if isinstance(puzzle, PuzzleModel) else None
    places = {state: complex(*plan.place(state)) for state in depth} if plan else {}
    edges: dict[tuple[State, State], Edge] = {}
    for state in depth:
        for child in moves[state]:
            if (child, state) not in edges:
                edges[state, child] = edge = _edge(puzzle, moves, state, child)
                if shorthand:
                    edge.label, edge.cost = (
                        shorthand.move_text(edge.move),
                        edge.cost and f"{moves[state][child][1]:,}",
                    )
                edge.is_best = (state, child) in best or (child, state) in best
                edge.is_faint = edge.one_way if plan else depth[child] != depth[state] + 1
                edge.bows = bool(plan) and is_blocked(places[state], places[child], [*places.values()])
        if pacer.is_due():
            yield Progress(_("Drawing"), len(edges))
    looks = {state: _look(state_map, state, moves) for state in depth}
    rows = None
    if shorthand:
        neighbours = {state: list(moves[state]) for state in depth}
        rows, layers = two_rows(shorthand, neighbours), symmetric_layers(shorthand, neighbours) or layers
    return StateGraph(puzzle, layers, looks, list(edges.values()), plan, moves, shorthand, rows)


def _edge(puzzle: Puzzle, moves: Moves, state: State, child: State, *, one_way: bool = False) -> Edge:
    """Unless `one_way`, one line stands for a move and the move back."""
    (move, cost), back = moves[state][child], None if one_way else moves[child].get(state)
    edge = Edge(state, child, move, one_way=back is None, label=move)
    if isinstance(puzzle, PuzzleModel):
        edge.label = (
            puzzle.two_way_label(state, move, child, back[0]) if back else puzzle.move_label(state, move)
        )
        if not puzzle.unit_costs:
            edge.cost = f"{cost:,} / {back[1]:,}" if back and back[1] != cost else puzzle.cost_text(cost)
    return edge


def _look(state_map: StateMap, state: State, moves: Moves) -> Look:
    if state_map.puzzle.is_goal(state):
        return Look.GOAL
    if state == state_map.puzzle.start:
        return Look.START
    only_way_is_back = len(moves[state]) <= 1 and all(state in moves[child] for child in moves[state])
    lost = bool(state_map.depths) and state_map.distance(state) is None
    return Look.DEAD_END if only_way_is_back or lost else Look.PLAIN


def _layers(start: State, moves: Moves) -> list[list[State]]:
    """Sorting each layer by its parents' mean place keeps most edges from crossing."""
    layers, seen = [[start]], {start}
    while True:
        parents: dict[State, list[int]] = defaultdict(list)
        for place, state in enumerate(layers[-1]):
            for child in moves[state]:
                if child not in seen:
                    parents[child].append(place)
        if not parents:
            return layers
        seen.update(parents)
        layers.append(sorted(parents, key=lambda state: fmean(parents[state])))


def _best_edges(state_map: StateMap) -> set[tuple[State, State]]:
    edges, layer = set(), {state_map.puzzle.start}
    while layer:
        onward = {(state, child) for state in layer for _move, child, _cost in state_map.best_moves(state)}
        edges |= onward
        layer = {child for _state, child in onward}
    return edges
