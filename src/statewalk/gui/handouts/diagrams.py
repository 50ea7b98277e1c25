"""The search tree and the map of all positions, as handouts."""

from abc import abstractmethod

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from statewalk.classroom.conventions import search_summary
from statewalk.gui.base.drawing.shapes import scaled_at
from statewalk.gui.families.layouts import family_map_of
from statewalk.gui.handouts.dot import dot_text
from statewalk.gui.handouts.handout import MOST_NODES, Handout, first_expansions
from statewalk.gui.handouts.paper import Page, Slices, inside_margins, local_page, pdf_file, picture_file
from statewalk.gui.handouts.poster import Drawing, Poster
from statewalk.gui.handouts.typesetting import heading
from statewalk.gui.view.camera import Camera
from statewalk.gui.view.diagram import Diagram, Edge, Node
from statewalk.gui.view.diagram_painting import painting_diagram
from statewalk.gui.view.frontier import HEIGHT, TEXT, FrontierStrip
from statewalk.gui.view.graph import GraphLayout, diagram_legend, graphing
from statewalk.gui.view.layout import Layout
from statewalk.gui.view.legend import LegendItem, legend_height, paint_legend
from statewalk.gui.view.looks import Look
from statewalk.gui.view.notes import node_note
from statewalk.gui.view.tree import tree_legend
from statewalk.gui.view.tree_nodes import whole_tree
from statewalk.gui.view.tree_painting import painting_tree
from statewalk.gui.view.tree_placing import full_size_tree
from statewalk.search.narration import number_text
from statewalk.search.options import GENERATED_PER_STATE
from statewalk.search.replay import Replay
from statewalk.search.snapshot import MapSnapshot, SearchSnapshot
from statewalk.search.statemap import StateMap
from statewalk.solvers.maps import mapping
from statewalk.support.errors import LimitReached
from statewalk.support.i18n import _, ngettext
from statewalk.support.work import Work

_MOST_DROPPED = 60  # with more, the dropped children would hide the tree
_LEAST_ZOOM_WITH_TOKENS = 0.2
_NARROWEST_FRONTIER, _WIDEST_FRONTIER = 600, 1400
_GAP = 8.0
_MAP_ROOM = QSizeF(900, 520)  # shaped like a page under its heading, so that a long map folds to fill it


class _DiagramHandout(Handout):
    _subtitles: list[str]

    @abstractmethod
    def _legend(self) -> list[LegendItem]: ...

    @abstractmethod
    def _for_dot(self) -> Diagram: ...

    @abstractmethod
    def _for_paper(self) -> Drawing: ...

    def _edge_text(self, edge: Edge) -> str:
        return edge.move

    def drawing(self, suffix: str) -> Work[bytes]:
        title = self.puzzle.title
        if suffix == ".dot":
            lines = [title, *self._subtitles]
            text = yield from dot_text(self._for_dot(), lines, self.puzzle.state_text, self._edge_text)
            return text.encode()
        poster = Poster(self._for_paper(), title, self._subtitles, self._legend())
        if suffix == ".pdf":
            return (yield from pdf_file((yield from poster.pages()), title))
        return (yield from picture_file(poster.whole(), suffix, title))


class TreeHandout(_DiagramHandout):
    def searching(self) -> Work[None]:
        search = yield from first_expansions(self.puzzle, self.options, self.steps)
        replay = Replay(search)
        moment = replay.latest()
        self._tree = whole_tree(SearchSnapshot(replay, moment), most_dropped=_MOST_DROPPED)
        self._subtitles = [search_summary(self.puzzle, search)]
        bound = replay.iteration(moment).bound
        if bound is not None and not search.method.iterative:
            self._subtitles.append(_("The depth limit is {bound}.").format(bound=number_text(bound)))
        elif bound is not None:
            words = (
                _("This is the tree of iteration {number}, with f up to {bound}.")
                if search.method.informed
                else _("This is the tree of iteration {number}, with the depth limit at {bound}.")
            )
            number = replay.iteration_number(moment.step) + 1
            self._subtitles.append(words.format(number=number, bound=number_text(bound)))
        if not self._tree.keeps_dropped:
            self._subtitles.append(_("The children that earlier steps dropped are left out."))

    def _legend(self) -> list[LegendItem]:
        return tree_legend(self._tree.snapshot)

    def _for_dot(self) -> Diagram:
        tree, diagram = self._tree, Diagram(QSizeF(), QSizeF())
        on_solution = {node for path in tree.paths for node in path if tree.snapshot.ends}
        firsts = {tree.snapshot.trace.states[node]: node for node in reversed(tree.snapshot.nodes)}
        for node in tree:
            tag = f"#{node.key + 1}" if isinstance(node.key, int) else ""
            if node.look is not Look.ILLEGAL and (first := firsts.get(node.state, node.key)) != node.key:
                tag = f"{tag} = #{first + 1}".lstrip() if isinstance(first, int) else tag
            note = node_note(tree.snapshot.replay, node.key) if isinstance(node.key, int) else ""
            diagram.nodes[node.key] = Node(node.state, node.look, tag, note)
            if move := tree.move(node):
                is_best = node.key in on_solution
                diagram.edges.append(
                    Edge(node.parent, node.key, move.name, is_best, is_faint=node.is_dropped, cost=move.cost)
                )
        return diagram

    def _for_paper(self) -> Drawing:
        figure, frontier = full_size_tree(self._tree, self.scene), FrontierStrip(self.scene)
        width = min(_WIDEST_FRONTIER, max(_NARROWEST_FRONTIER, figure.area.width()))
        strip = QRectF(figure.area.center().x() - width / 2, figure.area.bottom(), width, HEIGHT * TEXT)
        frontier.show(self._tree.snapshot)
        frontier.arrange(strip)

        def painting(painter: QPainter, camera: Camera) -> Slices:
            frontier.paint(painter, self.scene)
            is_far = camera.zoom < _LEAST_ZOOM_WITH_TOKENS
            yield from painting_tree(painter, figure, self.scene, camera.visible, outlines_only=is_far)

        return Drawing(
            figure.area | strip, [figure.extent(placed) for placed in figure.nodes.values()], painting
        )


class MapHandout(_DiagramHandout):
    def drawing(self, suffix: str) -> Work[bytes]:
        if make_map := family_map_of(self.puzzle):
            if suffix != ".dot":
                return (yield from self._family_map_file(make_map(self.scene), suffix))
            yield from self._make_graph((yield from self._small_map()))
        return (yield from super().drawing(suffix))

    def _family_map_file(self, layout: Layout, suffix: str) -> Work[bytes]:
        paper, title, snapshot = local_page().transposed(), self.puzzle.title, MapSnapshot(self._map)
        yield from layout.showing(snapshot)
        legend = layout.legend()

        def paint(painter: QPainter) -> Slices:
            room = inside_margins(paper)
            words = heading(title, room.width(), *self._subtitles)
            words.paint(painter, room.topLeft())
            with scaled_at(painter, room.topLeft() + QPointF(0, words.height), 1):
                paint_legend(painter, legend, room.width())
            yield
            room.setTop(room.top() + words.height + legend_height(legend, room.width()) + _GAP)
            layout.paint_whole(painter, room)

        page = Page(paper, paint)
        return (yield from pdf_file([page], title) if suffix == ".pdf" else picture_file(page, suffix, title))

    def _make_graph(self, state_map: StateMap) -> Work[None]:
        graph = GraphLayout((yield from graphing(state_map)), self.scene)
        graph.show(MapSnapshot(state_map))
        self._diagram, self._graph = graph.arranged(_MAP_ROOM), graph

    def _small_map(self) -> Work[StateMap]:
        try:
            return (yield from mapping(self.puzzle, min(MOST_NODES, self.options.limit)))
        except LimitReached as error:
            if self.options.limit < MOST_NODES:
                raise
            message = _(
                "This map has more than the {nodes:,} nodes, or {edges:,} moves, that an export can hold. "
                "Export the first steps of a search tree instead, or choose a smaller puzzle."
            )
            edges = MOST_NODES * GENERATED_PER_STATE
            raise LimitReached(message.format(nodes=MOST_NODES, edges=edges)) from error

    def searching(self) -> Work[None]:
        if family_map_of(self.puzzle):  # which holds any number of positions
            self._map = state_map = yield from mapping(self.puzzle, self.options.limit)
        else:
            state_map = yield from self._small_map()
            yield from self._make_graph(state_map)
        best = state_map.distance(self.puzzle.start)
        size = state_map.size
        count = ngettext(
            "The map has {count:,} position.", "The map has all {count:,} reachable positions.", size
        )
        verdict = _("There is no solution.")
        if best:
            verdict = _("A best solution: {effort}.").format(effort=self.puzzle.effort_text(*best))
        self._subtitles = [count.format(count=size), verdict]

    def _legend(self) -> list[LegendItem]:
        return diagram_legend(self._diagram, _("on a best solution"), "") + self._graph.letters_legend()

    def _for_dot(self) -> Diagram:
        return self._diagram

    def _for_paper(self) -> Drawing:
        diagram = self._diagram

        def painting(painter: QPainter, camera: Camera) -> Slices:
            tokens = self._graph.tokens if camera.zoom >= _LEAST_ZOOM_WITH_TOKENS else None
            yield from painting_diagram(painter, diagram, tokens, camera.visible)

        return Drawing(diagram.bounds(), [diagram.box(node) for node in diagram.nodes.values()], painting)

    def _edge_text(self, edge: Edge) -> str:
        """The move there, and the move back if it has another name."""
        back = [move for move, child, _cost in self.puzzle.successors(edge.target) if child == edge.source]
        return edge.move if not back or edge.move in back else f"{edge.move} / {back[0]}"
