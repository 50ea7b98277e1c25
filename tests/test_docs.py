"""Runs the manual's examples, and checks that it is complete.

A block that begins with a file's name in a comment is saved under that name. In a console
block, each command must succeed and print the lines that follow it.
"""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import statewalk
from statewalk import load
from statewalk.classroom.opening import opened_file
from statewalk.classroom.slide_spec import ChoiceSpec, SlideSpec
from statewalk.cli.app import app
from statewalk.puzzles.catalogue import built_in_levels
from statewalk.puzzles.river.spec import Boat, RiverRule, TravellerSpec
from tests.tools import translations

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = ROOT / "docs" / "reference"
GUIDES = ["playing", "making-puzzles", "learning", "searching", "your-own-solver", "teaching", "homework"]


def blocks(page):
    return re.findall(
        r"^```(python|toml|text|console)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    for language, text in blocks(page):
        if named := re.match(r"# (\w+\.\w+)", text):
            Path(named[1]).write_text(text)
        if language == "python":
            exec(text, {})
        elif language == "toml":
            assert opened_file(Path(named[1])).title in text
        elif language == "console":
            for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, *expected = example.splitlines()
                done = CliRunner().invoke(app, shlex.split(command)[1:])
                assert done.exit_code == 0, done.output
                assert all(line in done.stdout for line in expected), done.stdout


def test_every_code_and_typed_board_in_the_manual_loads():
    page = (REFERENCE / "puzzles.md").read_text("utf-8").partition("## Puzzle files")[0]
    examples = re.findall(r"^\| `([^`]+)` \|", page, re.MULTILINE)
    assert [load(example).kind for example in examples] == ["tiles"] * 3 + ["jugs"] * 5 + ["river"] * 5 + [
        "tiles"
    ] * 9


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
        if heading:
            headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


def test_the_readme_lists_every_page_and_counts_the_library():
    readme = PAGES[0].read_text("utf-8")
    assert set(re.findall(r"^\| \[.+\]\(docs/(\S+\.md)\)", readme, re.MULTILINE)) == {
        page.relative_to(ROOT / "docs").as_posix() for page in PAGES[1:]
    }
    assert f"{len(built_in_levels())} puzzles" in readme


def test_every_picture_is_shown():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [each.name for each in (ROOT / "docs" / "pictures").iterdir() if each.name not in text] == []


@pytest.mark.parametrize("guide", GUIDES)
def test_a_guide_names_buttons_and_menu_items_as_the_window_does(guide):
    text = (ROOT / "docs" / f"{guide}.md").read_text("utf-8")
    labels = {message.id.rstrip("…") for message in translations.template() if isinstance(message.id, str)}
    buttons = re.findall(r"\*\*([A-Z][^*.]*)\*\*", text)
    items = re.findall(r"(?:File|Edit|Game|Teach) → ([^.,\n]+)", text)
    assert buttons
    assert [name for name in buttons if name not in labels] == []
    assert [
        words for words in items if not any(f"{words} ".startswith(f"{label} ") for label in labels)
    ] == []


def code_words(*pages):
    text = "".join(page.read_text("utf-8") for page in pages)
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"```.*?```|`.*?`", text, re.DOTALL))))


def test_the_reference_names_every_command_and_option():
    words = code_words(*REFERENCE.iterdir())
    for name, command in get_command(app).commands.items():
        options = [each for each in command.params if each.param_type_name == "option"]
        assert name in words
        assert [each.name for each in options if not words & {*each.opts, *each.secondary_opts}] == []


@pytest.mark.parametrize(
    ("command", "page"),
    [
        ("solve eight-puzzle --all", "commands"),
        ("compare jugs-3-5", "commands"),
        ("map jugs-3-5", "commands"),
        ("list", "commands"),
        ("check-search route.txt romania", "checking"),
        ("check-heuristic zero.py five-puzzle", "checking"),
        ("mark route.txt --puzzle romania", "marking"),
    ],
)
def test_the_reference_names_every_json_key(command, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("route.txt").write_text("Path: Arad, Sibiu, Fagaras, Bucharest")
    Path("zero.py").write_text("def h(state):\n    return 0")
    answer = json.loads(CliRunner().invoke(app, [*command.split(), "--json"]).stdout)
    keys = answer[0].keys() if isinstance(answer, list) else answer.keys()
    assert keys - code_words(REFERENCE / f"{page}.md") == set()


def test_the_reference_names_every_key_of_a_file_and_every_public_name():
    puzzles = [type(load(name).spec) for name in ("missionaries", "jugs-3-5", "spiral", "romania", "swamp")]
    for page, tables in {
        "puzzles": [*puzzles, TravellerSpec, RiverRule, Boat],
        "lessons": [SlideSpec, ChoiceSpec],
    }.items():
        keys = {key for table in tables for key in table.__struct_encode_fields__}
        assert keys - code_words(REFERENCE / f"{page}.md") == set()
    assert set(statewalk.__all__) - code_words(REFERENCE / "python.md") == set()
