import csv
import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import statewalk
from statewalk.cli.app import app
from statewalk.game.game import Game
from statewalk.game.records import Record, Records
from statewalk.game.saves import save_text
from statewalk.gui.base.display import debian_package


def run(*arguments, **keywords):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **keywords)


def process(*arguments, **environment):
    kept = {
        key: value
        for key, value in os.environ.items()
        if key not in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")
    }
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=kept | environment, timeout=120)


def test_solve_in_words():
    done = run("solve", "wolf-goat-cabbage", "-a", "BFS")
    assert done.exit_code == 0
    assert "1. The farmer takes the goat across." in done.stdout
    assert "BFS takes 7 moves: the best possible." in done.stdout


def test_solve_prints_a_json_line_for_each_puzzle_and_returns_the_highest_status():
    done = run(
        "solve", "wolf-goat-cabbage", "jugs-8-5", "12/03", "21/30", "hardest-eight", "--limit", 500, "--json"
    )
    river, jugs, tiles, impossible, large = map(json.loads, done.stdout.splitlines())
    assert done.exit_code == 3
    assert river["states"][1] == {
        "left": {"wolf": 1, "cabbage": 1},
        "right": {"farmer": 1, "goat": 1},
        "boat": "right",
    }
    assert (river["moves"][0], river["optimal"], river["cost"]) == ("farmer+goat", True, 7)
    assert (jugs["moves"][:2], jugs["states"][-1]) == (["fill 2", "pour 2 1"], [8, 4])
    assert (tiles["moves"], tiles["states"]) == (["3"], [[1, 2, 0, 3], [1, 2, 3, 0]])
    assert (impossible["outcome"], impossible["expanded"], large["outcome"]) == ("unsolvable", 0, "limit")
    assert {"generated", "peak_frontier", "seconds", "reason", "length"} <= set(large)


def test_a_bad_puzzle_does_not_stop_the_others():
    done = run("solve", "nonsense", "283164705", "--goal", "spiral", "--json")
    assert (done.exit_code, json.loads(done.stdout)["length"]) == (2, 5)
    assert "nonsense" in done.stderr


def test_all_counts_without_listing():
    found = json.loads(run("solve", "five-couples", "--all", "--json").stdout)
    assert (found["solution_count"], len(found["solutions"])) == (711_480, 100)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("solve jugs:2,6:goal=5", 1, "multiple"),
        ("solve spiral -a quick", 2, "quick"),
        ("solve missing.toml", 2, "missing.toml"),
        ("map fifteen-puzzle", 3, "1,000,000"),
        ("trace spiral -a auto", 2, "bfs, dfs"),
        ("compare spiral --json --csv", 2, "not both"),
        ("compare fourteen-fifteen", 1, "parity"),
        ("shuffle 3x3 --moves 31 --count 3", 2, "Only 2"),
        ("shuffle 11x3", 2, "10×10"),
        ("shuffle 3x3 --level easy --moves 4", 2, "not both"),
        ("shuffle 3x3 --level fiendish", 2, "medium"),
        ("shuffle 2x2 --level random --count 12", 2, "only 11"),
        ("shuffle missionaries --moves 3", 2, "odd number of moves, from 5 to 15"),
        ("shuffle jugs-3-5 --moves 25", 2, "1 to 24"),
        ("shuffle big", 2, "3x3"),
        ("open spiral --mode dance", 2, "dance"),
        ("open jugs-8-5 --heuristic manhattan", 2, "manhattan"),
        ("check-heuristic missing.py", 2, "missing.py"),
    ],
)
def test_statuses(arguments, status, words):
    done = run(*arguments.split())
    assert done.exit_code == status and words in done.output


def test_list():
    listed = json.loads(run("list", "--json").stdout)
    assert listed[0] == {"name": "wolf-goat-cabbage", "title": "Wolf, goat and cabbage", "kind": "river"}
    assert all(entry["name"] in run("list").stdout for entry in listed[::6])


def test_map():
    found = json.loads(run("map", "wolf-goat-cabbage", "--json").stdout)
    assert (found["states"], found["depths"], found["hardest"][0]["right"]) == (
        10,
        [1, 1, 1, 2, 2, 1, 1, 1],
        {},
    )
    assert json.loads(run("map", "missionaries:4,4", "--json").stdout) == {
        "states": 11,
        "depths": [],
        "hardest": [],
    }
    assert "867/254/301" in run("map", "eight-puzzle").stdout


def test_compare():
    rows = {row["algorithm"]: row for row in json.loads(run("compare", "least-water", "--json").stdout)}
    assert (rows["bfs"]["cost"], rows["ucs"]["cost"], "bidirectional" in rows) == (10, 9, False)
    table = list(csv.DictReader(run("compare", "spiral", "--csv", "--limit", 100).stdout.splitlines()))
    assert [(row["outcome"], row["optimal"]) for row in table[:2]] == [("solved", "true"), ("limit", "false")]
    assert "by luck" in run("compare", "wolf-goat-cabbage").stdout


def test_trace():
    done = run("trace", "spiral", "-a", "astar", "--steps", 2, "--csv")
    first, second = csv.DictReader(done.stdout.splitlines())
    assert done.exit_code == 0
    assert [first[key] for key in ("state", "g", "h", "f", "frontier")] == [
        "283/164/705",
        "0",
        "5",
        "5",
        "#2 #3 #4",
    ]
    assert second["state"] == "283/104/765"
    assert "goal" in run("trace", "jugs-3-5", "-a", "dfs").stdout


def test_users_text_stays_text(tmp_path):
    file = tmp_path / "sly.toml"
    file.write_text('kind = "river"\nboat = {seats = 2}\ntravellers = [{name = "=cmd() [red]x"}]\n')
    assert next(csv.DictReader(run("trace", file, "--csv").stdout.splitlines()))["state"].startswith(
        "'=cmd()"
    )
    assert "[red]x" in run("trace", file).stdout


def test_shuffle_is_repeatable():
    arguments = ("shuffle", "3x3", "--moves", 12, "--count", 30, "--seed", 7, "--goal", "spiral")
    codes = run(*arguments).stdout.split()
    assert len(set(codes)) == 30 and codes == run(*arguments).stdout.split()
    assert {statewalk.solve(statewalk.load(code)).length for code in codes} == {12}


@pytest.mark.parametrize(("like", "level", "moves"), [("3x3", "Easy", 7), ("jugs-8-5", "hard", 18)])
def test_shuffle_at_a_level_gives_a_fair_set(like, level, moves):
    codes = run("shuffle", like, "--level", level, "--count", 5, "--seed", 1).stdout.split()
    assert len(set(codes)) == 5
    assert {statewalk.solve(statewalk.load(code)).length for code in codes} == {moves}


def test_shuffle_at_random_can_give_every_board():
    codes = run("shuffle", "2x2", "--level", "random", "--count", 11).stdout.split()
    assert len(set(codes)) == 11 and all(statewalk.solve(statewalk.load(code)).length for code in codes)


def test_records(home):
    assert json.loads(run("records", "--json").stdout) == []
    game = Game(statewalk.load("tiles:12/03"))
    game.play(["3"])
    Records(print).add(Record.of(game, None))
    listed = json.loads(run("records", "--json").stdout)[0]
    assert (
        listed.items() >= {"puzzle": "tiles:12/03", "length": 1, "cost": 1, "par": None, "hints": 0}.items()
    )
    Records(print).add(Record.of(Game(statewalk.load("jugs-3-5")), None))
    table = run("records", "--clear", input="n\n").stdout
    assert game.puzzle.title in table and statewalk.load("jugs-3-5").title in table
    assert "tiles:" not in table and "jugs-3-5" not in table
    assert "No finished games" in run("records", "--clear", input="y\n").stdout


def test_a_python_puzzle_may_print_and_its_errors_name_their_line(tmp_path):
    file = tmp_path / "mine.py"
    source = """from statewalk import Rule, RulePuzzle
print("hello")
puzzle = RulePuzzle(1, GOAL, [
    Rule("say", print, abs),
    Rule("on", bool, lambda n: n + 1 if n < 3 else 1 / 0)])
"""
    file.write_text(source.replace("GOAL", "3"))
    assert json.loads(run("solve", file, "--json").stdout)["states"] == ["1", "2", "3"]
    file.write_text(source.replace("GOAL", "9"))
    done = run("solve", file)
    assert done.exit_code == 2 and "mine.py, line 5: ZeroDivisionError" in done.stderr


def test_check_heuristic(tmp_path):
    file = tmp_path / "h.py"
    file.write_text("def h(state, goal):\n    return sum(a != b for a, b in zip(state, goal))\n")
    report = json.loads(run("check-heuristic", file, "five-puzzle", "--json").stdout)
    assert (report["states"], report["admissible"]) == (360, False)
    assert (report["counterexample"]["h"], report["counterexample"]["distance"]) == (2, 1)


def test_solving_loads_neither_qt_nor_numpy():
    program = "import statewalk as s, sys; s.solve(s.load('spiral'))\n"
    program += "print({'PySide6', 'numpy'} & set(sys.modules))"
    assert process("-c", program).stdout == "set()\n"
    assert process("-m", "statewalk", "--version").stdout == f"statewalk {statewalk.__version__}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_export_works_and_the_window_says_what_to_do(tmp_path):
    assert (
        process("-m", "statewalk", "export", "map", "missionaries", "-o", tmp_path / "map.svg").returncode
        == 0
    )
    assert "<svg" in (tmp_path / "map.svg").read_text()
    refused = process("-m", "statewalk")
    assert refused.returncode == 2 and refused.stderr.startswith("There is no display")


def test_quitting_works_while_a_users_code_never_returns(tmp_path):
    file = tmp_path / "stuck.py"
    file.write_text(
        "import statewalk, time\n"
        "rule = statewalk.Rule('on', lambda n: n < 3 or time.sleep(1e6), lambda n: n + 1)\n"
        "puzzle = statewalk.RulePuzzle(0, 9, [rule])\n"
    )
    program = f"""
from PySide6.QtCore import QTimer
from statewalk import load
from statewalk.gui.shell.app import run
def fill(window):
    window.documents.show(load({str(file)!r}), "solution")
    QTimer.singleShot(300, window.close)
raise SystemExit(run(fill))
"""
    assert process("-c", program, QT_QPA_PLATFORM="offscreen").returncode == 0


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libxcb-icccm.so.4", "libxcb-icccm4"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libEGL.so.1", "libegl1"),
    ],
)
def test_the_package_for_a_missing_library(library, package):
    assert debian_package(library) == package


SLY = "\\u001b[31m\\u0007\\u009b\\u202e\\u2066\\u2028\\nThe best solution takes 99 moves."


@pytest.mark.parametrize("command", ["solve", "solve --all", "trace", "trace --csv", "map", "compare"])
def test_no_field_of_a_puzzle_can_drive_the_terminal(tmp_path, command):
    river, rules = tmp_path / "sly.toml", tmp_path / "sly.py"
    river.write_text(
        f'kind = "river"\ntitle = "{SLY}"\ndescription = "{SLY}"\nboat = {{seats = 2}}\n'
        f'travellers = [{{name = "cat", count = 2, plural = "{SLY}"}}]\n'
    )
    rules.write_text(
        f'from statewalk import *\nclass S(int):\n    def __repr__(self): return "{SLY}"\n'
        f'puzzle = RulePuzzle(S(1), 2, [Rule("{SLY}", lambda n: n < 2, lambda n: S(2))], title="{SLY}")\n'
    )
    for source in (river, rules, tmp_path / "absent\x1b[31m\u202e.toml"):
        lines = run(*command.split(), source).output.split("\n")
        assert all(line.isprintable() and not line.startswith("The best solution takes 99") for line in lines)


def test_auto_follows_the_heuristic_that_it_is_given():
    def solved(*arguments):
        done = run("solve", *arguments, "--json")
        return json.loads(done.stdout), done.stderr

    for board in ("spiral", "1,2,3,4/5,6,7,8/13,0,10,11/14,9,15,12"):
        blind, aimed = (solved(board, "--heuristic", name)[0] for name in ("zero", "manhattan"))
        assert blind["expanded"] > aimed["expanded"] and blind["length"] == aimed["length"]
    found, remark = solved(board, "--heuristic", "zero", "--limit", 10)
    assert found["length"] == aimed["length"] and "A* with zero reached its limit" in remark


def test_a_saved_game_stands_for_its_puzzle(tmp_path):
    game, file = Game(statewalk.load("jugs-8-5")), tmp_path / "game.statewalk"
    game.play(["fill 1"])
    file.write_text(save_text(game))
    assert json.loads(run("solve", file, "--json").stdout)["length"] == 10
    assert statewalk.load(file, goal="3").code() == "jugs:8,5:goal=3"


def test_a_saved_game_never_runs_its_python(tmp_path):
    code, file = tmp_path / "mine.py", tmp_path / "game.statewalk"
    code.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    file.write_text(json.dumps({"format": 1, "kind": "game", "puzzle": {"python": str(code)}, "moves": []}))
    done = run("solve", file)
    assert done.exit_code == 2 and "mine.py" in done.stderr and not (tmp_path / "ran").exists()


def test_water_that_cannot_be_drawn_points_to_poured():
    assert "use cost=poured" in run("solve", "jugs:8,5,3:goal=4:tap=no:cost=water").stderr


def test_a_question_with_no_answer_is_not_status_1():
    assert run("records", "--clear", input="").exit_code == 2


def test_a_trace_of_a_graph_with_no_goal_lists_the_whole_traversal():
    graph = "graph = {'a': ['c', 'b'], 'b': ['a', 'd'], 'c': ['a'], 'd': ['b']}"
    for flags, order in (([], "acbd"), (["--order", "alphabetical"], "abcd")):
        done = run("trace", graph, "--start", "a", "--csv", *flags)
        assert [row["state"] for row in csv.DictReader(done.stdout.splitlines())] == list(order)
        assert done.exit_code == 0
    assert "no goal" in run("solve", graph, "--start", "a").stderr


def test_notes_on_the_reading_go_to_standard_error_and_into_the_result():
    done = run("solve", "0 1 0\n0 0 0", "--start", "0,0", "--goal", "0,2", "--json")
    result = json.loads(done.stdout)
    assert (result["cost"], result["notes"]) == (4, ["1 is read as a wall."])
    assert done.stderr.splitlines() == result["notes"]
