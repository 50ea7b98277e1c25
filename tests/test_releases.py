"""What each release stored and answered. The samples were made by that release, and are never changed.

Each release's folder has `answers.jsonl`, with commands and what they printed; `files/`, which those
commands read; `flags.json`; and `home/`, a user's folder.
"""

import json
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from statewalk import load, solve
from statewalk.classroom.exercise.files import parse_exercise_code, read_attempt, task_identity
from statewalk.classroom.exercise.score import score
from statewalk.classroom.homework.assignment import read_assignment
from statewalk.classroom.marking.overrules import Overrules
from statewalk.classroom.opening import opened_file
from statewalk.cli.app import app
from statewalk.game.storage import Storage
from statewalk.puzzles.catalogue import library_files, read_library, user_folder
from statewalk.puzzles.files import identity

RELEASES = sorted((Path(__file__).parent / "samples").glob("release-*"))
FIRST, SECOND, THIRD = RELEASES[:3]
ANSWERS = [
    pytest.param(release, answer, id=f"{release.name}: {answer['command']}")
    for release in RELEASES
    for answer in map(json.loads, (release / "answers.jsonl").read_text("utf-8").splitlines())
]
FREE_TO_CHANGE = ("seconds", "reason", "reading", "notes", "doubt", "mistakes")  # a time, and sentences
# What docs/changelog.md tells users to add to a command, to get its old answer.
UPGRADES = {
    "solve edges.csv --start S --goal G -a ucs --json": "--undirected",
    "solve roads.py -a astar --json": "--undirected --order alphabetical",
    "mark week/solutions --json": "--task solve",
    "mark misplaced.py --puzzle five-puzzle --json": "--python",
}


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def run(command):
    return CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)


def storage_of(release, home):
    shutil.copytree(release / "home", home)
    return Storage(pytest.fail)


def json_objects(output):
    objects = json.loads(output) if output.startswith("[") else list(map(json.loads, output.splitlines()))
    return [each | {"file": Path(each["file"])} if "file" in each else each for each in objects]


@pytest.mark.parametrize(("release", "then"), ANSWERS)
def test_a_command_answers_as_it_did(release, then, tmp_path, monkeypatch):
    if (release / "files").exists():
        monkeypatch.chdir(shutil.copytree(release / "files", tmp_path / "files"))
    now = run(f"{then['command']} {UPGRADES.get(then['command'], '')}")
    assert now.exit_code == then["status"]
    if "--json" not in then["command"]:
        assert now.stdout.splitlines() == then["output"].splitlines()
        return
    for old, new in zip(json_objects(then["output"]), json_objects(now.stdout), strict=True):
        assert old.keys() <= new.keys()
        assert new == new | {key: old[key] for key in old if key not in FREE_TO_CHANGE}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_every_flag_is_kept(release):
    commands = get_command(app).commands
    for name, flags in read_json(release / "flags.json").items():
        kept = {flag for each in commands[name].params for flag in (*each.opts, *each.secondary_opts)}
        assert set(flags) <= kept


def test_the_program_in_the_first_two_manuals_still_runs():
    names = runpy.run_path(str(SECOND / "files" / "library.py"))
    assert (names["result"].length, names["state"]) == (10, (8, 4))


@pytest.mark.parametrize(("release", "count"), [(FIRST, 32), (SECOND, 3), (THIRD, 10)], ids=["1", "2", "3"])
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


def test_the_first_releases_records_have_titles_before_the_window_is_ever_opened(home):
    shutil.copytree(FIRST / "home", home)
    table = run("records").stdout
    assert load("bridge-and-torch").title in table and "bridge-and-torch" not in table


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


@pytest.mark.parametrize(
    ("name", "key", "length"),
    [
        ("my-seasick-bear", 'where = "boat"', 5),
        ("my-safety-in-numbers", "margin = 1", 13),
        ("my-two-kings", "with = [", 13),
        ("my-timid-mouse", "never_alone = true", 15),
        ("my-restless-gold", 'by = "value"', 13),
        ("my-changing-sides", 'start = "right"', 7),
        ("my-halfway-house", 'island = "required"', 10),
        ("my-room-to-wait", 'island = "optional"', 15),
        ("my-four-couples", 'island = "pass-if-safe"', 17),
    ],
)
def test_the_third_releases_rivers_keep_their_rules_and_games(name, key, length, home):
    storage, river = storage_of(THIRD, home), load(name)
    assert key in library_files()[name].read_text("utf-8")
    assert (solve(river).length, storage.unfinished_game(river).length) == (length, 2)


def test_the_third_release_keeps_its_settings_records_ghosts_and_progress(home):
    storage, river = storage_of(THIRD, home), load("my-halfway-house")
    settings, progress = storage.settings, storage.progress()
    assert (settings.library_path, settings.lessons) == ("learn", ("/lessons/guided.toml",))
    assert [(each.cost, each.opponent) for each in storage.records.games()] == [
        (6, "duckling"),
        (10, None),
        (7, None),
    ]
    assert storage.bests()[identity(river)].stars == 3
    assert storage.ghost(river).path.moves[:2] == ("farmer+goose>island", "farmer>left")
    assert (progress.medals, progress.course) == ({"jugs": ("duckling",)}, {"states": (0, 1)})
    assert progress.has_seen(load("five-puzzle")) and not progress.has_seen(river)


def test_the_third_releases_exercises_open_fresh_and_handed_in():
    folder = THIRD / "files" / "trace"
    fresh = read_attempt(folder / "students" / "Student 1 101.statewalk")
    exercise = fresh.exercise
    words = (exercise.title, exercise.due, exercise.student, exercise.student_id)
    assert words == ("Week 3", "Friday", "Student 1", "101")
    assert (exercise.options.algorithm, exercise.expansions, len(fresh.actions)) == ("astar", 3, 0)
    from_code = parse_exercise_code((folder / "code.txt").read_text("utf-8"))
    assert task_identity(from_code) == task_identity(exercise)
    scores = [score(read_attempt(file)) for file in sorted(folder.glob("handed-in/*.statewalk"))]
    assert [(each.is_finished, each.kinds) for each in scores] == [(True, ()), (True, ("wrong-g",))]


@pytest.mark.parametrize(("task", "kind"), [("trace", "graph"), ("solve", "river"), ("program", "jugs")])
def test_the_third_releases_assignments_open(task, kind):
    assignment = read_assignment(THIRD / "files" / task / "assignment.toml")
    assert (assignment.task, assignment.seed) == (task, 1)
    for number, student in enumerate(assignment.students, 1):
        assert (student.label, student.puzzle.kind) == (f"Student {number} (10{number})", kind)
        own = opened_file(THIRD / "files" / task / "students" / f"Student {number} 10{number}.statewalk")
        assert identity((own.exercise if task == "trace" else own).puzzle) == identity(student.puzzle)
    assert len(assignment.students) == 3


def test_the_third_releases_overruled_marks_open():
    overrules = Overrules.beside(THIRD / "files" / "trace" / "assignment.toml")
    assert overrules.scores == {"Student 2 (102)": 0.5}
    assert list(overrules.owners.values()) == [{"": "Student 3 (103)"}]


def test_the_third_releases_guided_lesson_opens():
    play, turn, search = (slide.spec for slide in opened_file(THIRD / "files" / "guided.toml").slides)
    assert (play.show_par, play.explain) == (True, "A move fills, empties or pours.")
    assert (play.task, play.question) == ("Measure 4 litres.", "How many jugs are there?")
    assert [(each.text, each.right, each.reply) for each in play.choices] == [
        ("One", False, "Look again."),
        ("Two", True, ""),
    ]
    assert (turn.mode, turn.yours, turn.expansions) == ("turn", ("take", "children"), 2)
    assert (search.steps, search.to_end) == (2, False)
