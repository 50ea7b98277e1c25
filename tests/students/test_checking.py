"""Programs as beginners write them, and what their terminals show, get a verdict that names the bug."""

import pytest

from statewalk import load, solve
from statewalk.students.checking import OtherPuzzle, checking_file, checking_text, finding_other_puzzle
from statewalk.support.errors import StatewalkError
from statewalk.support.work import finish
from tests.tools.searches import BFS_SOURCE

PROGRAM = """
def bfs():
    queue, seen = [[(3, 3, "L")]], set()
    while queue:
        path = queue.pop(0)
        m, c, boat = path[-1]
        print("Visiting:", path[-1])
        if (m, c) == (0, 0):
            return path
        seen.add(path[-1])
        for dm, dc in [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)]:
            new = (m - dm, c - dc, "R") if boat == "L" else (m + dm, c + dc, "L")
            if 0 <= new[1] <= 3 and 0 <= new[0] <= 3 and new[0] in (0, 3, new[1]) and new not in seen:
                queue.append(path + [new])

for state in bfs():
    print(state)
"""
CTRL_C = (
    '^CTraceback (most recent call last):\n  File "C:\\work\\mc.py", line 9, in <module>\n    bfs()\n'
    "KeyboardInterrupt\nPS C:\\work> "
)


def endless_bfs(count):
    """The first visits of a search that keeps no set, as (missionaries, cannibals, boat)."""
    puzzle = load("missionaries")
    order = [puzzle.start]
    for index in range(count):
        order += [child for _move, child, _cost in puzzle.successors(order[index])]
    return [(*left, "LR"[boat]) for left, boat in order[:count]]


def visiting(states):
    return "".join(f"Visiting: {state}\n" for state in states)


def check(text, source="missionaries"):
    return finish(checking_text(text, load(source)))


def run(tmp_path, program, **options):
    (tmp_path / "mine.py").write_text(program)
    return finish(checking_file(tmp_path / "mine.py", load("missionaries"), **options)).judgement


LOOPS = {
    "stopped with Ctrl+C": "$ python3 mc.py\n" + visiting(endless_bfs(200)) + CTRL_C,
    "two states in turn": visiting([(3, 3, "L"), (2, 2, "R")] * 20),
    "the first lines are lost": visiting(endless_bfs(300)[200:]) + CTRL_C,
    "other first lines are lost": visiting(endless_bfs(300)[207:]),
    "a counter and the queue's size": "".join(
        f"[{n}] Left: {m}M {c}C | Boat: {boat} | Right: {3 - m}M {3 - c}C  (queue size {n - 1})\n"
        for n, (m, c, boat) in enumerate(endless_bfs(100), 1)
    ),
}


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_is_called_a_loop(name):
    found = check(LOOPS[name]).judgement
    assert found.fault == "repeats", found
    assert "Keep a set" in found.reason


def test_children_that_are_printed_do_not_change_the_reading():
    text = "".join(f"current = {state}\n  adding (3, 1, 'R')\n" for state in endless_bfs(100))
    found = check(text).judgement
    assert found.expanded == 100
    assert "(missionaries on the left, cannibals on the left, boat: L is left)" in found.reading


def test_a_pasted_crash_is_an_error_at_its_line():
    found = check(visiting(endless_bfs(2)) + CTRL_C.replace("KeyboardInterrupt", "KeyError: 3")).judgement
    assert (found.fault, found.reason, found.expanded) == ("error", "mc.py, line 9: KeyError: 3", 2)


def test_a_pasted_program_is_not_judged_as_output():
    with pytest.raises(StatewalkError, match="This is a program"):
        check(PROGRAM)


def test_a_set_that_is_never_filled_is_named(tmp_path):
    found = run(tmp_path, PROGRAM.replace("seen.add(path[-1])", "pass"))
    assert found.fault == "repeats"
    assert "added to “seen”" in found.reason


@pytest.mark.parametrize("algorithm", [None, "bfs"])
def test_the_cause_of_a_crash_is_named_before_it(tmp_path, algorithm):
    found = run(tmp_path, PROGRAM.replace(", (1, 1)]", "]"), algorithm=algorithm)
    assert found.fault == "missing-move"
    assert found.reason.index("never") < found.reason.index("line 16: TypeError")


def test_an_impossible_state_is_named_before_the_time_limit():
    found = check(visiting([(0, 0), (3, 0), (6, 0), (9, 0)]) + CTRL_C, "jugs-3-5").judgement
    assert (found.fault, found.mistake_at) == ("illegal-move", 3)


def test_a_silent_loop_is_told_to_print(tmp_path):
    found = run(
        tmp_path, "while True:\n    for n in (1, 2):\n        if n > 2:\n            break\n", seconds=0.2
    )
    assert "None" not in found.reason
    assert "Print each state" in found.reading


def best_path(code):
    puzzle = load(code)
    return "\n".join(map(puzzle.short_text, solve(puzzle).path.states))


@pytest.mark.parametrize(
    ("text", "source", "code"),
    [
        (LOOPS["two states in turn"], "wolf-goat-cabbage", "missionaries:3,3"),
        (LOOPS["a counter and the queue's size"], "wolf-goat-cabbage", "missionaries:3,3"),
        ("(0, 0)\n(4, 0)\n(1, 3)\n(1, 0)\n(0, 1)\n(4, 1)\n(2, 3)", "jugs-3-5", "jugs:4,3:goal=2,_"),
        (best_path("tiles:123/406/758"), "eight-puzzle", "tiles:123/406/758"),
    ],
    ids=["a loop", "both banks", "other jugs", "another board"],
)
def test_output_for_another_puzzle_gets_no_verdict(text, source, code):
    with pytest.raises(OtherPuzzle) as raised:
        check(text, source)
    assert raised.value.puzzle.code() == code


def test_a_path_that_begins_well_keeps_its_verdict_and_names_the_other_puzzle():
    checked = check("[(0,0), (0,3), (3,0), (3,3), (4,2), (0,2), (2,0)]", "jugs-3-5")
    assert (checked.judgement.mistake_at, checked.other_puzzle.code()) == (4, "jugs:4,3:goal=2,_")


def test_a_real_mistake_names_no_other_puzzle():
    checked = check("(3, 3, 1)\n(2, 2, 0)\n(3, 2, 1)\n(2, 1, 0)\n(2, 2, 1)\n(1, 1, 0)\n(2, 1, 1)")
    assert (checked.judgement.mistake_at, checked.other_puzzle) == (3, None)


PEGS = """
from statewalk import Rule, RulePuzzle

def move(a, b):
    def then(pegs):
        return tuple(peg[:-1] if at == a else peg + pegs[a][-1:] * (at == b) for at, peg in enumerate(pegs))
    return Rule(f"{a} to {b}", when=lambda pegs: pegs[a], then=then)

puzzle = RulePuzzle(
    start=((2, 1), (), ()),
    goal=((), (), (2, 1)),
    rules=[move(a, b) for a in range(3) for b in range(3) if a != b],
    invariant=lambda pegs: (1, 2) not in pegs,
)
"""


def test_a_puzzle_written_in_python(tmp_path):
    (pegs := tmp_path / "pegs.py").write_text(PEGS)
    best = [[[2, 1], [], []], [[2], [1], []], [[], [1], [2]], [[], [], [2, 1]]]
    assert check("\n".join(map(str, best)), pegs).judgement.optimal
    found = check(visiting([*best[:2], [[], [1, 2], []], *best[2:]]), pegs).judgement
    assert (found.fault, found.mistake_at) == ("illegal-move", 3)
    (tmp_path / "mine.py").write_text(BFS_SOURCE)
    assert finish(checking_file(tmp_path / "mine.py", load(pegs), "bfs")).judgement.optimal


def test_numbers_that_fit_no_puzzle_name_none():
    text = visiting(
        [[[3, 2, 1], [], []], [[3, 2], [1], []], [[3, 2], [], [1]], [[3], [1], [2]], [[3], [2], [1]]] * 4
    )
    assert finish(finding_other_puzzle(text, load("romania"))) is None


def test_a_count_that_goes_out_of_range_is_named_at_its_visit(tmp_path):
    unbounded = PROGRAM.replace(
        "0 <= new[1] <= 3 and 0 <= new[0] <= 3 and new[0] in (0, 3, new[1])", "safe(*new)"
    )
    safe = "def safe(m, c, boat):\n    return (m <= 0 or m >= c) and (m >= 3 or m <= c)\n"
    found = run(
        tmp_path,
        safe
        + unbounded.replace("seen.add(path[-1])", "").replace(
            "queue.append(", "seen.add(new); queue.append("
        ),
    )
    assert (found.fault, found.mistake_in) == ("illegal-move", "order"), found
    assert "not a state of this puzzle" in found.reason
