from itertools import combinations, pairwise

import pytest
from PySide6.QtCore import QLineF, QRectF

from statewalk.gui.base.drawing.boxes import grown
from statewalk.gui.families.registry import scene_for
from statewalk.gui.view.looks import Look
from statewalk.gui.view.node_box import Form
from statewalk.gui.view.tree import TreeLayout
from statewalk.gui.view.tree_nodes import whole_tree
from statewalk.gui.view.tree_painting import loop_route, loops
from tests.gui.view.drawing import project, replay_of, snapshot_at, tree_view
from tests.tools.views import check_whole_tree


def figure_at(replay, step=None, size=(680, 540)):
    return tree_view(replay, step, size).state_layout.figure


def test_edges_have_costs_only_where_costs_differ_and_arrows_only_where_there_is_no_way_back():
    first, second, *_rest = figure_at(replay_of("least-water", "bfs"), 1).rows[1]
    assert (first.words, second.words) == (("Fill 3 L", "3 litres"), ("Fill 5 L", "5 litres"))
    tree = whole_tree(snapshot_at(replay_of("jugs-3-5", "bfs"), 8), most_dropped=100)
    moves = {(tree.snapshot.trace.states[n.parent], n.state): tree.move(n) for n in list(tree)[1:]}
    assert (moves[(0, 0), (3, 0)].is_one_way, moves[(3, 2), (3, 0)].is_one_way) == (False, True)
    assert not any(move.cost for move in moves.values())


@pytest.mark.parametrize(
    ("algorithm", "note"),
    [("astar", "1+19=20"), ("idastar", "1+19=20"), ("greedy", "h=19"), ("ucs", "g=1"), ("bfs", "")],
)
def test_a_node_shows_the_working_of_its_priority(algorithm, note):
    replay = replay_of("textbook-eight", algorithm, heuristic="manhattan")
    assert figure_at(replay, 0).nodes[1].drawn.note == note


@pytest.mark.parametrize(
    ("source", "label"),
    [("jugs-3-5", "3 0"), ("missionaries", "3 2 R"), ("wolf-goat-cabbage", "WC|FG•"), ("romania", "Sibiu")],
)
def test_a_state_has_a_short_label(source, label):
    replay = replay_of(source, "bfs")
    assert scene_for(replay.search.puzzle).state_label(replay.trace.states[1]) == label


def test_the_order_of_expansion_goes_across_for_bfs_and_down_for_dfs():
    def orders(algorithm):
        rows = figure_at(replay_of("jugs-3-5", algorithm), 7).rows
        return [numbers for row in rows if (numbers := [p.drawn.order for p in row if p.drawn.order])]

    assert orders("bfs") == [[1], [2, 3], [4, 5, 6], [7, 8]]
    assert orders("dfs") == [[1], [2], [3], [4], [5], [6], [7], [8]]


def test_nodes_go_from_pictures_to_labels_to_dots_and_the_current_one_stays_readable():
    replay, forms = replay_of("jugs-8-5", "bfs", duplicates="path", limit=900), []
    for step in (0, 3, 7, 12, 20, 30, 50, 80):
        view = tree_view(replay, step)
        figure = view.state_layout.figure
        forms.append(figure.style.form.value)
        check_whole_tree(view)
        assert figure.nodes[view.snapshot.current].drawn.form in (Form.PICTURE, Form.LABEL)
    assert forms == sorted(forms) and {Form.PICTURE, Form.LABEL} < set(map(Form, forms))


def test_dropped_children_go_with_the_next_expansion_unless_they_are_kept():
    replay = replay_of("missionaries", "bfs")
    view = tree_view(replay, 3, (1200, 700))

    def droppers():
        return {node.parent for node in view.state_layout.figure.tree if node.is_dropped}

    assert droppers() == {3}
    view.state_layout.keeps_dropped = True
    view.show_snapshot(snapshot_at(replay, 3))
    assert droppers() == {0, 1, 2, 3}
    check_whole_tree(view)


@pytest.mark.parametrize("source", ["missionaries", "wolf-goat-cabbage", "romania", "jugs-3-5"])
def test_a_loop_leads_back_to_an_ancestor_and_crosses_no_node(source):
    replay = replay_of(source, "dfs", duplicates="none")
    for step in (5, 12, 900):
        figure = figure_at(replay, step)
        assert loops(figure)
        for repeat, ancestor in loops(figure):
            assert replay.trace.states[repeat] == replay.trace.states[ancestor]
            assert ancestor in replay.trace.lineage(repeat) and figure.nodes[repeat].drawn.is_repeat
            corners = loop_route(figure, repeat, ancestor)
            points = [QLineF(*pair).pointAt(n / 30) for pair in pairwise(corners) for n in range(31)]
            boxes = [grown(figure.extent(placed), -0.5) for placed in figure.nodes.values()]
            assert all(figure.area.contains(point) for point in points)
            assert not any(box.contains(point) for box in boxes for point in points)


@pytest.mark.parametrize("height", [None, 768])
@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "bidirectional"])
def test_a_tree_too_large_for_dots_keeps_its_root_and_its_end_and_counts_the_rest(algorithm, height):
    replay = replay_of("textbook-eight", algorithm, limit=500_000, expansions=6000)
    project(height)
    view = tree_view(replay)
    figure, depths = view.state_layout.figure, replay.trace.depths
    tree, shown = figure.tree, [key for key in figure.nodes if isinstance(key, int)]
    assert {0, *tree.tips} <= set(shown)
    assert len(tree.rows) + tree.levels_above + tree.levels_below >= max(depths) + 1
    shown_depths = {0, *range(tree.levels_above + 1, tree.levels_above + len(tree.rows))}
    assert len(shown) + sum(tree.beside) == sum(depth in shown_depths for depth in depths)
    boxes = [figure.extent(placed) for placed in figure.nodes.values()]
    assert all(map(QRectF(figure.area).contains, boxes))
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_iterative_deepening_shows_its_earlier_trees_and_the_memory_of_each():
    replay = replay_of("jugs-3-5", "iddfs")
    cells = tree_view(replay, replay.trace.iterations[3].first_step).state_layout.iterations.cells
    assert [(cell.bound, cell.memory) for cell in cells] == [
        ("limit 0", "memory 1"),
        ("limit 1", "memory 3"),
        ("limit 2", "memory 5"),
        ("limit 3", "memory 3"),
    ]
    assert [[len(row) for row in cell.figure.rows] for cell in cells[:3]] == [[1], [1, 2], [1, 2, 4]]
    assert {node.look for node in cells[2].figure.tree.rows[-1][:-1]} == {Look.SKIPPED}


@pytest.mark.parametrize(("source", "algorithm"), [("missionaries", "bfs"), ("romania", "astar")])
def test_no_node_covers_another_during_a_glide(qapp, source, algorithm):
    replay = replay_of(source, algorithm)
    layout, room = TreeLayout(scene_for(replay.search.puzzle)), QRectF(0, 0, 1100, 560)
    saw_one_leave = False
    for step in range(5):
        layout.show(snapshot_at(replay, step))
        layout.frame(room)
        for glide in (0.05, 0.1, 0.3, 0.5, 0.7, 0.85, 0.95):
            saw_one_leave |= bool(layout.leaving(glide))
            nodes = [*layout.gliding(glide).nodes.values(), *layout.leaving(glide)]
            boxes = [placed.drawn.box for placed in nodes if placed.opacity]
            assert not any(one.intersects(other) for one, other in combinations(boxes, 2)), (step, glide)
    assert saw_one_leave


def test_a_wide_screen_shows_every_dot_of_a_tree_of_thousands(qapp):
    replay = replay_of("fifteen-puzzle", "astar", limit=3000)
    figure = figure_at(replay, 1200, (1800, 900))
    kept = [key for key in figure.nodes if isinstance(key, int)]
    assert len(kept) == len(figure.tree.snapshot.nodes) > 2000


def test_a_move_keeps_its_arrow_on_the_line_of_its_first_word(qapp):
    project(768)
    figure = figure_at(replay_of("missionaries", "bfs"), 0, (560, 400))
    first_lines = [placed.words[0] for placed in figure.rows[1] if placed.words]
    assert first_lines and all(line.startswith("→ ") for line in first_lines)
