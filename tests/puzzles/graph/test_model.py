from itertools import pairwise, permutations
from random import Random

import pytest

from statewalk import IllegalMove, StatewalkError, load, solve
from statewalk.puzzles.files import from_toml, identity, shareable_text, to_toml
from statewalk.puzzles.graph import GraphPuzzle, GraphSpec
from statewalk.puzzles.shuffling import making_many
from statewalk.search.options import Options
from statewalk.search.run import Search
from statewalk.support.work import finish


def expansions(puzzle, algorithm, **switches):
    """The states whose successors a search asked for, and its result."""
    asked, successors = [], puzzle.successors
    puzzle.successors = lambda state: asked.append(state) or successors(state)
    result = finish(Search(puzzle, Options(algorithm, **switches)).run())
    return ", ".join(asked[: result.expanded]), result


@pytest.mark.parametrize(
    ("algorithm", "switches", "order", "cost", "optimal"),
    [
        ("astar", {}, "Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti", 418, True),
        ("greedy", {}, "Arad, Sibiu, Fagaras", 450, False),
        ("astar", {"weight": 2}, "Arad, Sibiu, Fagaras", 450, False),
        (
            "ucs",
            {},
            "Arad, Zerind, Timisoara, Sibiu, Oradea, Rimnicu Vilcea, Lugoj, Fagaras, Mehadia, Pitesti, "
            "Craiova, Drobeta",
            418,
            True,
        ),
    ],
)
def test_romania_is_searched_as_in_russell_and_norvig(algorithm, switches, order, cost, optimal):
    expanded, result = expansions(load("romania"), algorithm, **switches)
    assert (expanded, result.cost, result.optimal) == (order, cost, optimal)


@pytest.mark.parametrize(
    ("name", "algorithm", "found", "best"),
    [("long-way-round", "bfs", 17, 12), ("greedy-detour", "greedy", 18, 11), ("false-alarm", "astar", 9, 6)],
)
def test_a_teaching_graph_fools_its_search(name, algorithm, found, best):
    fooled, right = solve(load(name), algorithm), solve(load(name))
    assert (fooled.cost, fooled.optimal, right.cost, right.optimal) == (found, False, best, True)


def test_an_inconsistent_h_reopens_a_node():
    expanded, result = expansions(load("second-visit"), "astar")
    assert (expanded, result.cost, result.optimal) == ("S, B, C, A, C", 7, True)


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("romania", "h is admissible and consistent."),
        ("false-alarm", "h is not admissible. h(A) is 9, but the cheapest way from there costs 4."),
        ("second-visit", "not consistent. From A to C, h falls from 5 to 1 at a cost of only 1."),
        ("graph:S-G:start=S:goal=G:h=S=1,G=1", "h(G) is 1, but the cheapest way from there costs 0."),
        ("graph:S-A=0.1,A-G=0.7:start=S:goal=G:h=S=0.8,A=0.7,G=0", "h is admissible and consistent."),
    ],
)
def test_the_faults_of_h_are_named(source, verdict):
    assert load(source).h_faults.verdict().endswith(verdict)


def cheapest_by_every_route(edges, start, goals):
    costs = {(a, b): cost for a, b, cost in edges}
    routes = ((start, *rest) for size in range(5) for rest in permutations(set("ABCDE") - {start}, size))
    steps = (list(pairwise(route)) for route in routes if route[-1] in goals)
    return min((sum(map(costs.get, way)) for way in steps if set(way) <= set(costs)), default=None)


def test_the_claims_for_a_table_are_true_exactly_when_it_earns_them():
    random, seen = Random(1), set()
    for _graph in range(150):
        edges = tuple((a, b, random.randint(0, 4)) for a in "ABCDE" for b in "ABCDE" if random.random() < 0.4)
        goals = tuple(random.sample("BCDE", random.randint(1, 2)))
        h = {name: 0 if name in goals else random.randint(0, 2) for name in "ABCDE"}
        puzzle = GraphPuzzle(GraphSpec("A", goals, True, edges=edges, nodes=tuple("ABCDE"), h=h))
        true = {name: cheapest_by_every_route(edges, name, goals) for name in h}
        table = puzzle.heuristics()["table"]
        assert table.admissible == all(cost is None or h[name] <= cost for name, cost in true.items())
        assert table.consistent == all(h[a] <= cost + h[b] for a, b, cost in edges)
        assert solve(puzzle).cost == true["A"]
        seen.add((table.admissible, table.consistent))
    assert len(seen) == 3


def test_decimals_tie_exactly():
    result = solve(load("graph:S-A=0.1,A-G=0.2,S-B=0.3,B-G=0:start=S:goal=G"), all_solutions=True)
    assert (result.cost, result.solution_count) == (0.3, 2)


def test_successors_are_alphabetical_unless_listed():
    code = "graph:S-c,S-S,S-B,a-S:start=S:goal=a"
    assert [move for move, *_ in load(code).successors("S")] == ["a", "B", "c"]
    assert [move for move, *_ in load(code + ":order=listed").successors("S")] == ["c", "B", "a"]
    assert "S: c, B, a" in load(code + ":order=listed").move_order()


def test_an_unreachable_goal_has_its_reason_and_perhaps_a_repair():
    puzzle = load("graph:S-A,G-A:start=S:goal=G:directed=yes")
    result = solve(puzzle, "astar")
    assert result.outcome == "unsolvable"
    assert result.reason == "No route leads from S to G. From S you can reach only A."
    assert solve(puzzle.repaired()[1]).moves == ["A", "G"]
    with pytest.raises(IllegalMove, match="one-way, from G to A"):
        puzzle.apply("A", "G")
    apart = load("graph:A-G:nodes=S:start=S:goal=G")
    assert (apart.why_unsolvable(), apart.repaired()) == ("No road leads out of S.", None)


def test_a_named_graph_takes_other_ends():
    assert solve(load("romania", start="Lugoj"), "astar").cost == 504
    elsewhere = load("romania", goal="Craiova,Neamt")
    assert "for another goal" in elsewhere.reading and not elsewhere.description
    assert (solve(elsewhere, "astar").cost, list(elsewhere.heuristics())) == (366, ["zero"])
    assert load("romania", goal="Bucharest").spec == load("romania").spec
    with pytest.raises(StatewalkError, match="Only a graph"):
        load("spiral", start="A")


@pytest.mark.parametrize(
    "name",
    ["a", "St.Louis", "Cluj-Napoca", "x, y", "#1", "<b>&\"'", "東京", "Ａ", "007", "k=v:w", "{0}", "h"],
)
def test_any_name_survives_being_passed_on(name):
    spec = GraphSpec("A", name, edges=(("A", name, 0.5),), h={"A": 0.25, name: 0}, places={name: (-1.5, 2)})
    puzzle = GraphPuzzle(spec)
    assert load(shareable_text(puzzle)).spec == from_toml(to_toml(puzzle)).spec == puzzle.spec
    assert solve(puzzle).states == ["A", name]


def test_moving_a_node_keeps_its_records():
    code = "graph:S-G=2:start=S:goal=G"
    assert (
        identity(load(code))
        == identity(load(code + ":places=S=0/1"))
        != identity(load(code + ":directed=yes"))
    )


@pytest.mark.parametrize("moves", range(1, GraphPuzzle.most_shuffle_moves + 1))
def test_shuffle_makes_maps_with_one_best_route_and_a_sound_h(moves):
    for puzzle, *_difficulty in finish(making_many(load("romania"), moves, 3, Random(moves))):
        result = solve(puzzle, all_solutions=True)
        assert (result.length, result.solution_count, puzzle.h_faults.consistent) == (moves, 1, True)
        assert load(puzzle.code()).spec == puzzle.spec
