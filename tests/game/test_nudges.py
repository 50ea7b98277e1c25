from random import Random

import pytest

from statewalk import load, solve
from statewalk.game.advisor import Advisor
from statewalk.game.game import Game
from statewalk.game.hints import HintLevel, hinting
from statewalk.puzzles.catalogue import built_in_levels
from statewalk.puzzles.files import from_table, from_toml, identity, to_table, to_toml
from statewalk.support.work import finish

SMALL = [name for name in built_in_levels() if "fifteen" not in name and "eight" not in name]


def nudge(source, moves=(), hints=0):
    game = Game(load(source))
    advisor = Advisor(game.puzzle)
    finish(advisor.building_map())
    game.play(moves)
    game.hints = hints
    return finish(hinting(game, advisor, HintLevel.NUDGE)).text.removeprefix("Hint: ")


@pytest.mark.parametrize("name", built_in_levels())
def test_each_built_in_has_an_insight_that_is_no_part_of_its_identity(name):
    puzzle = load(name)
    bare = from_table({key: value for key, value in to_table(puzzle).items() if key != "insight"})
    assert 20 < len(puzzle.insight) < 100 and not bare.insight
    assert (identity(bare), bare.code()) == (identity(puzzle), puzzle.code())
    assert from_toml(to_toml(puzzle)).insight == puzzle.insight


def test_the_insight_comes_first_while_it_can_still_help():
    name, insight = "wolf-goat-cabbage", "Something may have to come back."
    best = solve(load(name)).moves
    assert nudge(name) == nudge(name, hints=5) == nudge(name, best[:3]) == insight
    assert nudge(name, best[:3], hints=1) == "Soon more than one must come back together."
    assert nudge(name, best[:5]) == "Nearly there: the goal is 2 moves away."


@pytest.mark.parametrize(
    ("source", "moves", "words"),
    [
        ("jugs:3,5:goal=4", [], "First find a way to measure 2 litres."),
        ("tiles:412/503", [], "Work on tile 4 next. Its home is row 2, column 1."),
        ("tiles:412/503", ["1"], "You were nearer the goal 1 move ago."),
        ("missionaries:3,3", [], "Next, aim to have just three cannibals on the far side."),
    ],
)
def test_other_puzzles_get_a_computed_nudge(source, moves, words):
    assert nudge(source, moves) == words


@pytest.mark.parametrize("name", SMALL)
def test_every_position_has_a_nudge_that_keeps_the_move_back(name):
    puzzle, random = load(name), Random(name)
    advisor, game = Advisor(puzzle), Game(puzzle)
    finish(advisor.building_map())
    game.hints = 1
    while not game.is_solved:
        hint, advice = finish(hinting(game, advisor, HintLevel.NUDGE)), advisor.known(game.state)
        assert hint.move is None and len(hint.text) > 20
        assert puzzle.describe(game.state, advice.move) not in hint.text
        if "Nearly there" in hint.text:
            assert advice.distance.moves <= 3
        game.play([advice.move if random.random() < 0.7 else random.choice(puzzle.successors(game.state))[0]])
