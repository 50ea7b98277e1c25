from random import Random

import pytest
from msgspec.structs import replace

from statewalk import load, solve
from statewalk.classroom.homework.roster import RosterEntry
from statewalk.classroom.homework.setting import measuring, setting
from statewalk.puzzles.files import identity
from statewalk.puzzles.river import RiverPuzzle
from statewalk.puzzles.shuffling import making_many, making_one
from statewalk.search.options import Options
from statewalk.support.errors import StatewalkError
from statewalk.support.work import finish

LIKE = load("missionaries")


def new_river(moves, seed):
    return finish(making_one(LIKE, moves, Random(seed))).puzzle


def best(spec):
    result = solve(RiverPuzzle(spec), all_solutions=True)
    return result.length, result.solution_count


@pytest.mark.slow
@pytest.mark.parametrize("moves", range(5, 16, 2))
def test_every_rule_changes_the_best_solutions(moves):
    river = new_river(moves, seed=moves)
    spec = river.spec
    assert best(spec)[0] == moves > best(replace(spec, rules=()))[0]
    for rule in spec.rules:
        assert best(replace(spec, rules=tuple(each for each in spec.rules if each != rule))) != best(spec)
    assert identity(load(river.code())) == identity(river)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_every_best_solution_of_a_hard_river_takes_two_travellers_back(seed):
    river = new_river(13, seed)
    homes = {who.name: "left" if who.starts_right else "right" for who in river.travellers}
    for moves in solve(river, all_solutions=True).solutions:
        banks = [river.plain(state) for state in river.replay(moves).states]
        arrived = [sum(each[bank].get(name, 0) for name, bank in homes.items()) for each in banks]
        assert any(arrived[move] - arrived[move + 1] >= 2 for move in range(len(moves)))


def test_easy_rivers_differ_and_make_sense():
    rivers = [fresh.puzzle for fresh in finish(making_many(LIKE, "easy", 20, Random(0)))]
    assert len(set(map(identity, rivers))) == 20
    for river in rivers:
        assert not river.island and not river.is_two_way and all(who.picture for who in river.travellers)
        assert not any(who.rows for who in river.travellers if who.name in ("cabbage", "beans", "goose"))


def test_the_same_seed_gives_the_same_river():
    assert new_river(7, seed=1).code() == new_river(7, seed=1).code() != new_river(7, seed=2).code()


def test_an_even_number_of_moves_is_refused_at_once():
    with pytest.raises(StatewalkError, match="odd number"):
        next(LIKE.making_shuffled(8, Random(0)))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "algorithm"), [("missionaries", "astar"), ("bridge-and-torch", "ucs")])
def test_homework_gives_each_student_a_river_with_its_own_answer(name, algorithm):
    roster = [RosterEntry(f"Student {number}", f"s{number}") for number in range(8)]
    homework = finish(setting(load(name), roster, Options(algorithm), seed=1))
    rivers = [student.puzzle for student in homework.students]
    loads = [finish(measuring(river, homework.options, homework.steps)) for river in rivers]
    assert len({each.answer for each in loads}) == 8 and len({each.expanded for each in loads}) == 1
    assert {river.unit_costs for river in rivers} == {load(name).unit_costs}
