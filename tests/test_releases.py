"""What each release stored and answered. The samples were made by that release, and are never changed."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from statewalk import load
from statewalk.classroom.homework.assignment import read_assignment
from statewalk.classroom.opening import opened_file
from statewalk.cli.app import app
from statewalk.game.storage import Storage
from statewalk.puzzles.catalogue import library_files, read_library, user_folder
from statewalk.puzzles.files import identity

FIRST, SECOND = (Path(__file__).parent / "samples" / f"release-{number}" for number in (1, 2))
ANSWERS = [json.loads(line) for line in (FIRST / "answers.jsonl").read_text("utf-8").splitlines()]
FREE_TO_CHANGE = ("seconds", "reason")


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def run(command):
    return CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)


def storage_of(release, home):
    shutil.copytree(release / "home", home)
    return Storage(pytest.fail)


def json_objects(output):
    if output.startswith("["):
        return json.loads(output)
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("then", ANSWERS, ids=lambda answer: answer["command"])
def test_a_command_answers_as_the_first_release_did(then):
    now = run(then["command"])
    assert now.exit_code == then["status"]
    if "--json" not in then["command"]:
        assert now.stdout.splitlines() == then["output"].splitlines()
        return
    for old, new in zip(json_objects(then["output"]), json_objects(now.stdout), strict=True):
        assert old.keys() <= new.keys()
        assert new == new | {key: old[key] for key in old if key not in FREE_TO_CHANGE}


def test_every_flag_of_the_first_release_is_kept():
    commands = get_command(app).commands
    for name, flags in read_json(FIRST / "flags.json").items():
        assert set(flags) <= {flag for each in commands[name].params for flag in each.opts}


@pytest.mark.parametrize(("release", "count"), [(FIRST, 32), (SECOND, 3)], ids=["first", "second"])
def test_every_unfinished_game_is_found_by_its_puzzle(release, count, home):
    storage = storage_of(release, home)
    files = list((home / "games").iterdir())
    assert len(files) == count
    for file in files:
        saved, puzzle = read_json(file), opened_file(file).puzzle
        game = storage.unfinished_game(puzzle)
        assert list(game.line.moves) == saved["moves"]
        assert game.length == len(saved["moves"]) - saved.get("undone", 0)


def test_the_first_release_keeps_its_records_and_stars(home):
    bests = storage_of(FIRST, home).bests()
    records = read_json(FIRST / "records.json")
    assert json.loads(run("records --json").stdout) == records
    won = {each["puzzle"] for each in records} & library_files().keys() - {"swamp"}
    assert len(won) == 26
    assert {bests[identity(load(name))].stars for name in won} == {3}


def test_a_new_built_in_puzzle_does_not_hide_the_users_of_the_same_name(home):
    storage = storage_of(FIRST, home)
    assert (load("swamp").kind, load("swamp-2").kind) == ("maze", "river")
    assert storage.bests()[identity(load("swamp-2"))].stars == 3
    shutil.copy(user_folder() / "my-jugs.toml", user_folder() / "swamp-2.toml")
    puzzles, problems = read_library()
    kinds = {puzzle.name: puzzle.kind for puzzle in puzzles}
    assert (kinds["swamp-2"], kinds["swamp-3"], problems) == ("jugs", "river", [])


def test_the_second_release_keeps_its_settings_records_and_ghosts(home):
    storage = storage_of(SECOND, home)
    settings = storage.settings
    assert (settings.muted, settings.tile_faces) == (True, "picture")
    assert settings.last_puzzle.build().name == "pond"
    records = storage.records.games()
    costs = [("errand", 0.3), ("pond", 8), ("measure", 28), ("jugs-3-5", 6)]
    assert [(each.puzzle, each.cost) for each in records] == costs
    assert [storage.beaten(load(name)) for name, _cost in costs] == [set(), set(), set(), {"duckling"}]
    for name, cost in costs:
        assert storage.bests()[identity(load(name))].stars == 3
        assert storage.ghost(load(name)).path.cost == cost


@pytest.mark.parametrize(("name", "kind", "cost"), [("errand", "graph", 0.3), ("pond", "maze", 8)])
def test_the_second_releases_games_open_without_its_library(name, kind, cost):
    game = opened_file(SECOND / f"{name}.statewalk")
    assert (game.puzzle.kind, game.is_solved, game.cost) == (kind, True, cost)


def test_the_second_releases_lesson_opens():
    text, quiz, searches, table = opened_file(SECOND / "lesson.toml").slides
    assert (text.is_text, text.text, text.notes) == (True, "- Roads\n- Mazes", "Take the register.")
    assert (quiz.spec.quiz, quiz.spec.at, quiz.spec.view, quiz.options.weight) == (True, 2, "map", 1.5)
    assert [(search.algorithm, search.depth, search.mark) for search in searches.spec.searches] == [
        ("dls", 3, None),
        ("dfs", None, "push"),
        ("astar", None, None),
    ]
    assert (table.spec.rows, table.spec.logarithmic) == (("bfs", "ucs"), True)


def test_the_second_releases_assignment_opens():
    assignment = read_assignment(SECOND / "assignment.toml")
    assert (assignment.steps, assignment.seed, assignment.options.ties) == (5, 4, "newest")
    students = [(each.label, each.puzzle.kind) for each in assignment.students]
    assert students == [("Student A (1)", "tiles"), ("Student B (2)", "tiles")]
