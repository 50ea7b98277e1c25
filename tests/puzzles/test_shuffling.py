from collections import Counter
from random import Random

import pytest

from statewalk import load, solve
from statewalk.puzzles.shuffling import making_one
from statewalk.support.work import finish


@pytest.mark.parametrize(
    "source", ["tiles:12/30", "five-puzzle", "spiral", "jugs-3-5", "three-shares", "missionaries"]
)
def test_the_levels_rise_and_give_what_they_say(source):
    like, lengths = load(source), []
    for level in ("easy", "medium", "hard"):
        fresh = finish(making_one(like, level, Random(1))).puzzle
        lengths.append(solve(fresh).length)
        assert lengths[-1] in like.shuffle_moves(level)
    assert lengths[0] < lengths[1] < lengths[2]


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "random"])
def test_the_largest_board_has_every_level(level):
    like = load("tiles:" + ",".join(map(str, [*range(1, 100), 0])))
    fresh = finish(making_one(like, level, Random(1))).puzzle
    assert fresh.goal_state == like.goal_state != fresh.start and not fresh.why_unsolvable()


def test_random_gives_any_other_solvable_board_about_equally_often():
    like, random = load("tiles:12/03"), Random(0)
    made = Counter(finish(making_one(like, "random", random)).puzzle.start for _draw in range(1000))
    assert len(made) == 10 and not {like.start, like.goal_state} & set(made)
    assert all(65 < count < 135 for count in made.values())


def test_the_only_board_at_a_distance_is_given_again():
    furthest = finish(making_one(load("tiles:12/30"), 6, Random(0))).puzzle
    assert finish(making_one(furthest, 6, Random(0))).puzzle.start == furthest.start


def test_a_known_puzzle_comes_again_only_if_no_other_turns_up():
    def shuffled(is_known):
        return finish(making_one(load("eight-puzzle"), 9, Random(0), is_known)).puzzle

    first = shuffled(lambda puzzle: False)
    assert shuffled(lambda puzzle: puzzle.start == first.start).start != first.start
    assert solve(shuffled(lambda puzzle: True)).length == 9
