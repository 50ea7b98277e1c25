"""The graph editor's canvas: how it draws a draft, and what the mouse and the keys do to it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.boxes import grown, square
from statewalk.gui.base.drawing.gesture import Gesture, nearest
from statewalk.gui.base.drawing.layers import Layer
from statewalk.gui.base.drawing.shapes import fill, pen
from statewalk.gui.families.editor_canvas import ARROW_KEYS, EditorCanvas
from statewalk.gui.families.graph import art
from statewalk.gui.families.graph.draft import Edge, GraphDraft, Item, Position
from statewalk.gui.families.graph.layout import RoadMapLayout, cost_box, em_width, qpoint, wanted_radius
from statewalk.gui.families.graph.road_map import Road, RoadMap
from statewalk.gui.view.camera import Camera
from statewalk.search.narration import number_text
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.undo import UndoHistory

_MOST_DETAILED = 120  # nodes or edges; the layout is made again at every key press
_REACH = 10  # pixels by which a click may miss a node or an edge
_SNAP = 9  # pixels within which a node lines up with another
_KEY_STEP = 0.1  # how far Shift and an arrow key move a node


class GraphDraftPainter:
    """Draws the graph being edited, and marks an inadmissible or inconsistent h in red."""

    def __init__(self, draft: GraphDraft, camera: Camera, area: QRectF) -> None:
        self._draft, self._view = draft, (camera, area, theme.current())
        points = {name: camera.to_screen(QPointF(*at)) for name, at in draft.positions.items()}
        edges = [edge for edge in draft.costs if edge[0] != edge[1]]
        if len(edges) > _MOST_DETAILED:  # keep what is in view, so that zooming in brings back the detail
            shown = {name for name, at in points.items() if area.contains(at)}
            edges = [edge for edge in edges if edge[0] in shown or edge[1] in shown]
            shown.update(*edges)
            points = {name: at for name, at in points.items() if name in shown}
        self._roads: dict[Edge, int] = {edge: road for road, edge in enumerate(edges)}
        self._places = {name: place for place, name in enumerate(points)}
        self._true_costs = {fault.node: fault.true_cost for fault in draft.faults.overestimates}
        road_map = RoadMap(
            list(points),
            np.array([complex(at.x(), at.y()) for at in points.values()], complex),
            [Road(self._places[a], self._places[b], str(draft.costs[a, b])) for a, b in edges],
            draft.directed,
            list(map(self._h_note, points)),
            frozenset(self._places[goal] for goal in draft.goals if goal in points),
        )
        self.layout = _layout_in_place(road_map, area, camera.zoom)
        self._picture = Layer(area, self._paint_graph)

    def shows(self, draft: GraphDraft, camera: Camera, area: QRectF) -> bool:
        return draft is self._draft and self._view == (camera, area, theme.current())

    def _h_note(self, name: str) -> str:
        h = self._draft.estimates
        if name not in h:
            return "h = ?" if h else ""
        return f"h = {number_text(h[name])}" + (
            f" > {self._true_costs[name]}" if name in self._true_costs else ""
        )

    # Finding

    def point_of(self, item: Item) -> QPointF:
        if isinstance(item, str):
            return qpoint(self.layout.points[self._places[item]])
        label = self.layout.cost_labels.get(road := self._roads[item])
        return label.center() if label else qpoint(complex(self.layout.along(road, 0.5)))

    def node_near(self, at: QPointF, dragged: str = "", reach: float = 2 * _REACH) -> str | None:
        """None if the nearest node is the `dragged` one."""
        gaps = self.layout.gaps_to_discs(at)
        if dragged in self._places and gaps[self._places[dragged]] <= gaps.min():
            return None
        return self.layout.map.names[gaps.argmin()] if len(gaps) and gaps.min() <= reach else None

    def item_near(self, at: QPointF) -> Item | None:
        """A direct hit comes before a near miss, and a node before an edge."""
        edges, layout = list(self._roads), self.layout
        boxes: list[tuple[Item, QRectF]] = [(edges[road], box) for road, box in layout.cost_labels.items()]
        boxes += [(layout.map.names[place], grown(box, -2)) for place, box in layout.place_labels.items()]
        found = self.node_near(at, reach=0) or nearest(at, boxes, 0) or self.node_near(at, reach=_REACH)
        if found or not edges or not layout.is_detailed:
            return found
        here, steps = complex(at.x(), at.y()), np.linspace(0, 1, 100)
        gaps = [abs(layout.along(road, steps) - here).min() for road in range(len(edges))]
        return edges[gaps.index(min(gaps))] if min(gaps) <= _REACH else None

    # Painting

    def paint(self, painter: QPainter, selected: Item | None) -> None:
        self._picture.paint(painter)
        accent, layout = theme.current().accent, self.layout
        if isinstance(selected, str) and selected in self._places:
            self._paint_selected_node(painter, selected)
        elif isinstance(selected, tuple) and selected in self._roads:
            road = self._roads[selected]
            art.paint_roads(painter, layout, [road], accent, None, 0.8)
            cost = layout.map.roads[road].cost
            box = grown(cost_box(self.point_of(selected), cost, layout.text_size), 2)
            art.paint_cost(painter, box, cost, layout.text_size, art.scene_colours(), accent)
            for name in selected:
                self._paint_node(painter, name)

    def paint_drag(self, painter: QPainter, source: str, target: str | QPointF) -> None:
        """A drag onto a node will add an edge. A drag to any other point will move the source there."""
        if source not in self._places or source == target:
            return
        accent, is_joining = theme.current().accent, isinstance(target, str)
        end = self.point_of(target) if isinstance(target, str) else target
        painter.setPen(
            pen(accent, self.layout.road_width) if is_joining else pen(accent, 2, Qt.PenStyle.DashLine)
        )
        painter.drawLine(QLineF(self.point_of(source), end))
        self._paint_node(painter, source)
        if isinstance(target, str):
            self._paint_selected_node(painter, target)
        else:
            fill(painter, theme.faded(art.scene_colours().face, 0.7), pen(accent, 2))
            painter.drawEllipse(square(end, 2 * self.layout.radius))

    def _paint_selected_node(self, painter: QPainter, name: str) -> None:
        fill(painter, theme.faded(theme.current().accent, 0.25), pen(theme.current().accent, 2.5))
        painter.drawEllipse(grown(self.layout.disc(self._places[name]), 5))
        self._paint_node(painter, name)

    def _paint_node(self, painter: QPainter, name: str) -> None:
        colours = _fault_colours() if name in self._true_costs else art.scene_colours()
        art.paint_place(painter, self.layout, self._places[name], colours.face, colours.text, colours.text)
        art.paint_badges(painter, self.layout, self._places[name], is_start=name == self._draft.start)

    def _paint_graph(self, painter: QPainter) -> None:
        colours, layout, red = art.scene_colours(), self.layout, theme.current().bad
        painter.fillRect(layout.area, colours.land)
        edges = (self._draft.edge_between(drop.source, drop.target) for drop in self._draft.faults.drops)
        inconsistent = {self._roads[edge] for edge in edges if edge in self._roads}
        if layout.is_detailed:
            art.paint_roads(painter, layout, range(len(self._roads)), colours.road, colours.road_edge)
            art.paint_roads(painter, layout, inconsistent, red, None, 0.7)
        else:
            art.paint_thin_roads(painter, layout, layout.map.ends, theme.faded(colours.text, 0.3))
            art.paint_thin_roads(painter, layout, layout.map.ends[list(inconsistent)], QColor(red))
        for road, box in layout.cost_labels.items():
            look = (_fault_colours(), red) if road in inconsistent else (colours, None)
            art.paint_cost(painter, box, layout.map.roads[road].cost, layout.text_size, *look)
        for name in self._places:
            self._paint_node(painter, name)
        for place in layout.place_labels:
            is_too_high = layout.map.names[place] in self._true_costs
            ink = red if is_too_high else colours.estimate
            art.paint_name(painter, layout, place, colours)
            art.paint_note(
                painter, layout, place, layout.map.estimates[place], ink, colours.land, bold=is_too_high
            )


def _fault_colours() -> art.MapColours:
    return art.scene_colours()._replace(face=theme.current().bad_soft, text=theme.current().bad)


def _layout_in_place(road_map: RoadMap, area: QRectF, spacing: float) -> RoadMapLayout:
    """Unlike `fit_layout`, this leaves each node where the user put it."""
    text_size = max(theme.least_text(), min(round(spacing / 8), theme.px(15)))
    layout = RoadMapLayout(
        road_map,
        area,
        road_map.points,
        spacing,
        radius=max(1.5, min(wanted_radius(road_map, text_size), spacing * 0.25)),
        text_size=text_size,
        widest_note=max(road_map.estimates, key=em_width, default="") if spacing > text_size * 4 else "",
        is_detailed=max(len(road_map.names), len(road_map.roads)) <= _MOST_DETAILED,
        has_room_for_text=spacing > text_size * 2.6,
    )
    layout.add_labels()
    return layout


class GraphCanvas(EditorCanvas):
    margin = 48
    largest_fitted_zoom = 130
    largest_zoom = 600

    selection_changed = Signal()
    typed = Signal(str)  # the first key of a name or a number for the selected item; or "", to edit it

    def __init__(self, history: UndoHistory[GraphDraft]) -> None:
        super().__init__(_("The graph"))
        self._history = history
        self._selected: Item | None = None
        self._pressed: Item | None = None
        self._edge_source: str | None = None  # while an edge is being added with the keyboard
        self._draft_painter: GraphDraftPainter | None = None
        history.on_change(self._refresh)
        self._refresh()

    @property
    def _draft(self) -> GraphDraft:
        return self._history.current

    @property
    def selected(self) -> Item | None:
        """What is selected. None if nothing is, or if an undo has removed it."""
        return self._selected if self._selected in self._draft else None

    @property
    def draft_painter(self) -> GraphDraftPainter:
        view = self._draft, self.camera, QRectF(self.rect())
        if not (self._draft_painter and self._draft_painter.shows(*view)):
            self._draft_painter = GraphDraftPainter(*view)
        return self._draft_painter

    def select(self, item: Item | None) -> None:
        self._selected = item
        self._refresh()
        self.selection_changed.emit()

    def _refresh(self) -> None:
        if self._edge_source not in self._draft:
            self._edge_source = None
        self.show_help(self._help_text())
        self.describe(self._selection_in_words())
        self.update()

    def _help_text(self) -> str:
        if self._edge_source is not None:
            return _("Go to the other end with the arrow keys, and press Space.")
        if isinstance(self.selected, str):
            return _(
                "Type a name, or a number for h. "
                "Drag it onto a node to join them, or anywhere else to move it. "
                "Keys: Space joins, Shift and an arrow moves, Home marks the start and End a goal."
            )
        if self.selected:
            return _("Type its cost.")
        return _(
            "Click to add a node, and drag from one to another to join them; or paste a list of edges. "
            "Keys: + adds a node, and the arrows choose one."
        )

    def _selection_in_words(self) -> str:
        draft, item = self._draft, self.selected
        if not isinstance(item, str):
            return f"{draft.edge_name(item)}, {draft.costs[item]}" if item else ""
        words = [item]
        if item in draft.estimates:
            words.append(f"h = {number_text(draft.estimates[item])}")
        if item == draft.start:
            words.append(_("Start"))
        if item in draft.goals:
            words.append(_("Goal"))
        return ", ".join(words)

    def bounds(self) -> QRectF:
        across, down = zip(*self._draft.positions.values() or [(0, 0)], strict=True)
        return QRectF(QPointF(min(across), min(down)), QPointF(max(across), max(down)))

    def paint(self, painter: QPainter) -> None:
        self.draft_painter.paint(painter, self.selected)
        if self.gesture and self.gesture.is_drag and isinstance(self._pressed, str):
            target = self.draft_painter.node_near(self.gesture.point, self._pressed)
            self.draft_painter.paint_drag(painter, self._pressed, target or self.gesture.point)
        elif self._edge_source and isinstance(self.selected, str):
            self.draft_painter.paint_drag(painter, self._edge_source, self.selected)

    # Changes

    def add_node(self, position: Position | None = None) -> None:
        """By default it goes near the selected item, or else near the middle of the view."""
        draft, name = self._draft, self._draft.unused_name()
        if position is None:
            middle = self.camera.centre.x(), self.camera.centre.y()
            position = draft.free_position(draft.middle(self.selected) if self.selected else middle)
            self.reveal(QPointF(*position))
            self.setFocus()
        try:
            self._history.add(draft.with_node(name, position))
        except StatewalkError as error:
            self.show_error(str(error))
        else:
            self.select(name)

    def _join(self, source: str, target: str) -> None:
        """Select the edge between two nodes, adding it if there is none."""
        try:
            if not self._draft.edge_between(source, target):
                self._history.add(self._draft.with_edge((source, target), 1))
        except StatewalkError as error:
            self.show_error(str(error))
        else:
            self.select(self._draft.edge_between(source, target))

    def make_start(self) -> None:
        if isinstance(self.selected, str):
            self._history.add(replace(self._draft, start=self.selected))
            self.selection_changed.emit()  # so that the Start box cannot be left unticked

    def toggle_goal(self) -> None:
        if isinstance(self.selected, str):
            self._history.add(self._draft.with_goal(self.selected, self.selected not in self._draft.goals))

    def reverse_edge(self) -> None:
        if isinstance(edge := self.selected, tuple):
            self._selected = edge[::-1]
            self._history.add(self._draft.with_edge_reversed(edge))

    def delete(self) -> None:
        if self.selected:
            self.setFocus()
            self._history.add(self._draft.without(self.selected))

    # The mouse

    def _position_at(self, point: QPointF, moved: str = "") -> Position:
        at = self.camera.to_drawing(point)
        return self._draft.aligned((at.x(), at.y()), _SNAP / self.camera.zoom, moved)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            return
        super().mousePressEvent(event)
        self._edge_source, self._pressed = None, self.draft_painter.item_near(event.position())
        if self._pressed:
            self.select(self._pressed)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.gesture:
            is_on_item = self.draft_painter.item_near(event.position())
            self.setCursor(Qt.CursorShape.PointingHandCursor if is_on_item else Qt.CursorShape.CrossCursor)
        elif isinstance(self._pressed, str):
            self.gesture.move_to(event.position())
            self.update()
        else:
            super().mouseMoveEvent(event)  # it pans

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self.gesture = self.gesture, None
        self.update()
        if not gesture:
            return
        gesture.move_to(event.position())
        if gesture.is_click and self._pressed is None and event.button() == Qt.MouseButton.LeftButton:
            self.add_node(self._position_at(gesture.start))
        elif gesture.is_drag and isinstance(self._pressed, str) and self._pressed in self._draft:
            self._drop_node(self._pressed, gesture)

    def _drop_node(self, node: str, gesture: Gesture) -> None:
        self.setFocus()  # if the drag began with a double click, the Name field has the focus
        if target := self.draft_painter.node_near(gesture.point, node):
            self._join(node, target)
        elif not gesture.is_taken_back and QRectF(self.rect()).contains(gesture.point):
            self._history.add(self._draft.with_node(node, self._position_at(gesture.point, node)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # it may still become a drag from the node that was just added
        if self._pressed:
            self.typed.emit("")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.select(self.draft_painter.item_near(QPointF(event.pos())))
        if self.selected is None:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if isinstance(self.selected, str):
            menu.addAction(_("Make it the start"), self.make_start)
            is_goal = self.selected in self._draft.goals
            menu.addAction(_("No longer a goal") if is_goal else _("Make it a goal"), self.toggle_goal)
        elif self._draft.directed:
            menu.addAction(_("Turn round"), self.reverse_edge)
        menu.addAction(_("Delete"), self.delete)
        menu.popup(event.globalPos())

    # The keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        actions = {
            key.Key_Insert: self.add_node,
            key.Key_Plus: self.add_node,
            key.Key_Space: self.begin_or_end_edge,
            key.Key_Home: self.make_start,
            key.Key_End: self.toggle_goal,
            key.Key_Delete: self.delete,
            key.Key_Backspace: self.delete,
        }
        if event.key() in ARROW_KEYS:
            self._arrow_pressed(
                ARROW_KEYS[event.key()], bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            )
        elif event.key() in actions:
            actions[key(event.key())]()
        elif event.key() == key.Key_Escape and self.selected:
            self.gesture = self._edge_source = None
            self.select(None)
        elif event.key() in (key.Key_Return, key.Key_Enter, key.Key_F2) and self.selected:
            self.typed.emit("")
        elif self.selected and event.text().isprintable() and event.text() and not _is_shortcut(event):
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def _arrow_pressed(self, direction: tuple[int, int], moves_node: bool) -> None:
        if moves_node and isinstance(self.selected, str):
            x, y = self._draft.positions[self.selected]
            moved = x + _KEY_STEP * direction[0], y + _KEY_STEP * direction[1]
            self._history.add(self._draft.with_node(self.selected, moved))
        else:
            self.select(self._draft.node_towards(self.selected, direction))
        if self.selected:
            self.reveal(QPointF(*self._draft.middle(self.selected)))

    def begin_or_end_edge(self) -> None:
        if isinstance(self.selected, str):
            source, self._edge_source = self._edge_source, None if self._edge_source else self.selected
            self._refresh()
            if source and source != self.selected:
                self._join(source, self.selected)


def _is_shortcut(event: QKeyEvent) -> bool:
    """Ctrl or Alt is held, but not both: that is AltGr, which types letters."""
    keys = Qt.KeyboardModifier
    return bool(event.modifiers() & keys.ControlModifier) != bool(event.modifiers() & keys.AltModifier)
