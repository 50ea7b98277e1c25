"""What a layout view shows, in a test's terms."""

from itertools import combinations

from statewalk.gui.base.drawing.boxes import grown
from statewalk.gui.view.graph import GraphLayout
from statewalk.gui.view.overlay import RAMP


def subject_is_in_view(view):
    if view.snapshot is None:
        return False
    return grown(view.camera.room, 0.5).contains(view.state_layout.subject_box(view.camera))


def expanded_states(view):
    layout = view.state_layout
    if isinstance(layout, GraphLayout):
        return {node.state for node in layout.diagram.nodes.values() if node.order}
    return {layout.state_at(place) for place in (layout.overlay.shades >= RAMP).nonzero()[0].tolist()}


def tree_nodes(view):
    return list(view.state_layout.figure.tree)


def check_whole_tree(view):
    """Every kept node is in view, on the row of its depth and below its parent, and nothing overlaps."""
    figure, trace, camera = view.state_layout.figure, view.snapshot.trace, view.camera
    assert {key for key in figure.nodes if isinstance(key, int)} == set(view.snapshot.nodes)
    boxes = [figure.extent(placed) for placed in figure.nodes.values()]
    assert all(camera.room.contains(camera.box_to_screen(box)) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    for node in view.snapshot.nodes:
        box, (top, bottom) = figure.nodes[node].drawn.box, figure.bands[trace.depths[node]]
        assert top - 0.01 <= box.top() < box.bottom() <= bottom + 0.01
        assert not trace.depths[node] or figure.nodes[trace.parents[node]].drawn.box.bottom() < box.top()


def looks_in(view):
    return {node.look for node in view.state_layout.diagram.nodes.values()}
