"""A weighted graph. A state is a node's name, and a move is the name of the node that it goes to."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from statewalk.puzzles.costs import MOVES, POINTS, CostUnit
from statewalk.puzzles.graph.codes import code_for
from statewalk.puzzles.graph.edges import GraphEdge, costs_to, one_way
from statewalk.puzzles.graph.estimates import TableFaults, table_faults
from statewalk.puzzles.graph.random_maps import HARDEST, random_map
from statewalk.puzzles.graph.spec import GraphSpec, exact_estimate, some_of, tidied
from statewalk.puzzles.graph.variants import other_graphs, with_goals_cut_off
from statewalk.puzzles.handwriting import StateIndex
from statewalk.puzzles.model import (
    Amendments,
    Choices,
    PuzzleModel,
    ShuffledPuzzle,
    moves_text,
    not_a_state,
    unknown_move,
)
from statewalk.search.puzzle import NamedHeuristic, Successor
from statewalk.search.result import Path
from statewalk.support.exact import Cost, exact
from statewalk.support.i18n import N_, _, listed, pgettext
from statewalk.support.text import short_hash
from statewalk.support.work import Progress, Work

_MOST_ROADS_SPOKEN = 9


class GraphPuzzle(PuzzleModel):
    kind = "graph"
    spec: GraphSpec
    start: str
    most_shuffle_moves = HARDEST
    maps_quickly = True
    seconds_a_move = 3.0

    def __init__(self, spec: GraphSpec, *, needs_goal: bool = True) -> None:
        self.spec = spec = tidied(spec, needs_goal=needs_goal)
        self.start, self.directed, self.places = str(spec.start), bool(spec.directed), spec.places
        self.goals = tuple(map(str, spec.goal if isinstance(spec.goal, tuple) else [spec.goal]))
        self.edges = tuple(GraphEdge(source, target, exact(cost)) for source, target, cost in spec.edges)
        self.estimates: dict[str, Cost] = {name: exact_estimate(h) for name, h in spec.h.items()}
        ends = (name for edge in self.edges for name in edge[:2])
        self.names = tuple(dict.fromkeys([*ends, *map(str, spec.nodes)]))
        self.unit_costs = all(edge.cost == 1 for edge in self.edges)
        self._goal_set = frozenset(self.goals)
        self.has_goal = bool(self.goals)
        self._is_reversible = not self.directed or set(self.edges) == set(_reversed(self.edges))
        if len(self.goals) == 1 and self._is_reversible:
            self.goal_state = self.goals[0]
        self._ways_out: dict[str, list[Successor]] = {name: [] for name in self.names}
        for source, target, cost in one_way(self.edges, self.directed):
            self._ways_out[source].append((target, target, cost))
        if spec.order == "alphabetical":
            for ways in self._ways_out.values():
                ways.sort(key=lambda way: (way[0].casefold(), way[0]))

    def is_goal(self, state: str) -> bool:
        return self.from_plain(state) in self._goal_set

    def successors(self, state: str) -> list[Successor]:
        return list(self._ways_out[self.from_plain(state)])

    def from_plain(self, plain: Any) -> str:
        if not isinstance(plain, str) or plain not in self._ways_out:
            raise not_a_state(plain)
        return plain

    @cached_property
    def to_goal(self) -> dict[str, Cost]:
        """The true cost from each node that can reach a goal."""
        return costs_to(self.goals, one_way(self.edges, self.directed))

    @cached_property
    def h_faults(self) -> TableFaults:
        return table_faults(self.edges, self.directed, self.goals, self.estimates)

    def heuristics(self) -> dict[str, NamedHeuristic]:
        if not self.estimates:
            return super().heuristics()
        table = NamedHeuristic(
            _("The table of h"),
            _("h is the estimate written at each place."),
            self.estimates.__getitem__,
            admissible=self.h_faults.admissible,
            consistent=self.h_faults.consistent,
        )
        return {"table": table, **super().heuristics()}

    def student_goal(self) -> Any:
        return self.spec.goal

    def why_no_backward_search(self) -> str:
        if not self._is_reversible:
            return _("Bidirectional search needs moves that can be reversed, and these roads are one-way.")
        return _("Bidirectional search needs one goal, and this graph has several.")

    def why_unsolvable(self) -> str | None:
        if self.start in self.to_goal:
            return None
        within_reach = costs_to([self.start], _reversed(one_way(self.edges, self.directed)))
        others = [name for name in within_reach if name != self.start]
        if not others:
            return _("No road leads out of {start}.").format(start=self.start)
        message = _("No route leads from {start} to {goal}. From {start} you can reach only {names}.")
        return message.format(start=self.start, goal=self._goal_text(), names=some_of(others))

    def repaired(self) -> "tuple[str, GraphPuzzle] | None":
        if not self.directed or self.start in self.to_goal:
            return None
        costs: dict[frozenset[str], Cost] = {}
        if any(costs.setdefault(frozenset(edge[:2]), edge.cost) != edge.cost for edge in self.edges):
            return None
        two_way = GraphPuzzle(replace(self.spec.unworded(), directed=False))
        return None if two_way.why_unsolvable() else (_("Make the roads two-way"), two_way)

    def choices(self) -> Choices:
        return Choices(Amendments(", ".join(self.goals), self.start, self.directed), self.names)

    def code(self) -> str | None:
        return code_for(self.spec)

    def rules_key(self) -> str:
        return self._rules_key

    @cached_property
    def _rules_key(self) -> str:
        """Where the nodes are drawn is no rule. The order of moves and h are, since searches go by them."""
        moves = {name: [(to, str(cost)) for _move, to, cost in ways] for name, ways in self._ways_out.items()}
        rules = [moves, self.spec.start, sorted(self.goals), self.spec.h, self.directed]
        return f"graph#{short_hash(msgspec.json.encode(rules, order='sorted'))}"

    def variants(self, count: int, expansions: int, random: Random) -> Iterator["GraphPuzzle"]:
        return map(GraphPuzzle, other_graphs(self.spec, count, random))

    def small_variants(self, random: Random) -> Iterator["GraphPuzzle"]:
        return map(GraphPuzzle, other_graphs(self.spec, 5, random, mends_h=True))

    def made_unsolvable(self) -> "GraphPuzzle":
        return GraphPuzzle(with_goals_cut_off(self.spec))

    def without_h(self) -> "GraphPuzzle":
        return GraphPuzzle(replace(self.spec, h={}), needs_goal=self.has_goal) if self.estimates else self

    def making_shuffled(self, moves: int, random: Random) -> Work[ShuffledPuzzle]:
        tried = 0
        while (spec := random_map(moves, random)) is None:
            yield Progress(_("Shuffling"), tried := tried + 1)
        return ShuffledPuzzle(
            GraphPuzzle(spec), _("The cheapest route takes {moves}.").format(moves=moves_text(moves))
        )

    @cached_property
    def cost_unit(self) -> CostUnit:
        if not (unit := self.spec.unit):
            return MOVES if self.unit_costs else POINTS
        pattern = "{count:,} " + unit.replace("{", "{{").replace("}", "}}")
        return CostUnit(N_("Cost"), lambda: pgettext("won on", "cost"), lambda count: pattern)

    def default_title(self) -> str:
        return _("From {start} to {goal}").format(start=self.spec.start, goal=self._goal_text())

    def aim(self) -> str:
        message = _("Get from {start} to {goal} by the cheapest route.")
        if self.unit_costs:
            message = _("Get from {start} to {goal} in the fewest moves.")
        return message.format(start=self.spec.start, goal=self._goal_text())

    def rules_in_words(self) -> list[str]:
        rules = [
            _("Follow one road at a time, the way that its arrow points.")
            if self.directed
            else _("Follow one road at a time, in either direction.")
        ]
        if not self.unit_costs:
            rules.append(_("The number on a road is what it costs."))
        if self.estimates:
            rules.append(_("Each place’s h is a guess at the cost from there to the goal."))
        if any(edge.source == edge.target for edge in self.edges):
            rules.append(_("A road from a place to itself is no move, so it is not drawn."))
        return rules

    def objection(self, state: str, move: str) -> str:
        if move not in self._ways_out:
            return unknown_move(move)
        if move == state:
            return _("You are already at {place}.").format(place=state)
        if any(back == state for back, *_rest in self._ways_out[move]):
            return _("That road is one-way, from {source} to {target}.").format(source=move, target=state)
        return _("No road joins {source} and {target}.").format(source=state, target=move)

    def describe(self, state: str, move: str) -> str:
        return _("Go from {source} to {target}.").format(source=state, target=move)

    def report(self, state: str, move: str) -> str:
        return _("Went from {source} to {target}.").format(source=state, target=move)

    def two_way_label(self, state: str, move: str, child: str, back: str) -> str:
        return ""  # the names at its ends say it all

    def nudge(self, way: Path) -> str:
        return _("The best route passes through {place}.").format(place=way.states[max(2, way.length // 2)])

    def hint_piece(self, state: str, move: str) -> str:
        """Rules out a road, where that leaves a choice."""
        cost_on = {
            target: cost + self.to_goal[target] if target in self.to_goal else None
            for target, _same, cost in self._ways_out[state]
        }
        worse = [
            target for target, cost in cost_on.items() if target != move and cost != self.to_goal.get(state)
        ]
        if worse:
            return _("The road to {place} is not the best one.").format(place=worse[0])
        return _("Any road from here will do.")

    def state_text(self, state: str) -> str:
        return state

    def spoken_text(self, state: str) -> str:
        ways = [target for target, _same, _cost in self._ways_out[state]]
        if len(ways) > _MOST_ROADS_SPOKEN:
            return _("{place}. Roads from here: {count:,}.").format(place=state, count=len(ways))
        words = _("{place}. You can go to {places}.") if ways else _("{place}. No road leads on.")
        return words.format(place=state, places=listed(ways, any_one=True))

    def notation(self) -> str:
        return _("Write the name of the place. The start, #1, is {state}.").format(state=self.start)

    def written_state(self, text: str) -> str | None:
        return self._name_index.find(text)

    @cached_property
    def _name_index(self) -> StateIndex:
        return StateIndex(self.names, lambda name: [name, json.dumps(name)])

    def move_order(self) -> str:
        if self.spec.order == "alphabetical":
            return _("Neighbours in alphabetical order.")
        if sum(map(len, self._ways_out.values())) > _MOST_MOVES_LISTED:
            return _("Neighbours in the order that their edges are listed.")
        lists = (
            f"{name}: {', '.join(way[0] for way in ways)}" for name, ways in self._ways_out.items() if ways
        )
        return _("Neighbours in this order. {lists}.").format(lists="; ".join(lists))

    def _goal_text(self) -> str:
        if len(self.goals) > _MOST_GOALS_NAMED:
            return _("any of {count:,} goals").format(count=len(self.goals))
        return listed(self.goals, any_one=True)


_MOST_MOVES_LISTED = 80
_MOST_GOALS_NAMED = 4


def _reversed(moves: Iterable[GraphEdge]) -> list[GraphEdge]:
    return [GraphEdge(target, source, cost) for source, target, cost in moves]
