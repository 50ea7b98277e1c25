"""Codes, files and the library: what is accepted, and how the rest is refused."""

import pytest

from statewalk import StatewalkError, load
from statewalk.puzzles.catalogue import add_to_library, built_in_levels, read_library, user_folder
from statewalk.puzzles.files import from_toml, identity
from statewalk.puzzles.loading import parse
from statewalk.support.errors import NewerFormat
from statewalk.support.text import MEGABYTE


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("STATEWALK_HOME", str(tmp_path / "home"))


def river(travellers='{name="a"}, {name="b"}', boat="seats=2", rules=""):
    return f'kind="river"\nboat={{{boat}}}\ntravellers=[{travellers}]\nrules=[{rules}]'


def cast(count):
    return ",".join(f'{{name="t{number}"}}' for number in range(count))


@pytest.mark.parametrize(
    "code",
    [
        "tiles:543/216/708",
        "tiles:724/506/831:goal=blank-first",
        "tiles:123/450:goal=541/023",
        "jugs:8,5:goal=4",
        "jugs:8,5,3:start=8,0,0:goal=4,4,_:tap=no",
        "jugs:3,5:total=4",
        "jugs:3,5:goal=4:cost=water",
        "jugs:10000,2,3,4,5,6:goal=1",
        "missionaries:5,5:boat=3",
        "missionaries:125,125",
        "couples:4:boat=3",
        "couples:10",
        "bridge:1,2,5,10",
    ],
)
def test_a_code_ignores_case_and_stray_spaces(code):
    loose = " " + "".join(f" {char} " if char in ":,=/" else char for char in code.upper()) + " \n"
    assert load(code).code() == load(loose).code() == code


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("tiles:1,2,3,4/5,6,0,7", "tiles:1234/5607"),
        ("tiles:3x2:412503:goal=012345", "tiles:412/503:goal=blank-first"),
        ("jugs:8,5,3:tap=no:goal=4", "jugs:8,5,3:start=8,0,0:goal=4:tap=no"),
        ("missionaries:3,3:boat=2", "missionaries:3,3"),
        (" Missionaries-4 ", "missionaries:4,4:boat=3"),
        ("eight-puzzle", "tiles:543/216/708"),
        ("Week 3\njugs:8,5:goal=4 # from notes.txt", "jugs:8,5:goal=4"),
        ("jugs:8,5:goal=4 # from notes.txt", "jugs:8,5:goal=4"),
        ('\ufeffKIND = "Jugs"\ncapacities = [8, 5]\ngoal = 4', "jugs:8,5:goal=4"),
        ('kind="jugs"\ncapacities=[8,5]\ngoal=[4,"_"]\ntap="no"', "jugs:8,5:start=8,0:goal=4,_:tap=no"),
        ('kind="tiles"\nboard=[[1,2],["_",3]]\ngoal="spiral"', "tiles:12/03:goal=spiral"),
        ('kind="tiles"\nboard=[1,2,0,3]\ngoal=[[3,1],[2,0]]', "tiles:12/03:goal=31/20"),
    ],
)
def test_other_spellings(text, code):
    assert load(text).code() == code


def test_a_goal_given_separately_wins():
    assert load("tiles:724/506/831:goal=blank-first", "spiral").goal_name == "spiral"
    assert load("jugs:3,5:total=4", "1").code() == "jugs:3,5:goal=1"
    with pytest.raises(StatewalkError, match="cannot be given another goal"):
        load("missionaries", "spiral")


REFUSALS = [
    ("misionaries", "Did you mean missionaries"),
    ("hanoi:3", "Codes start with"),
    ("jugs:8,5", "either goal or total"),
    ("jugs:8,5:goal=4:total=4", "either goal or total"),
    ("jugs:8,0:goal=4", "capacity of jug 2 must be from 1 to 10,000"),
    ("jugs:10001,5:goal=4", "capacity of jug 1 must be from 1 to 10,000"),
    ("jugs:1,2,3,4,5,6,7:goal=4", "from 1 to 6 jugs"),
    ("jugs:8,5:goal=4:goal=3", "“goal” is given twice"),
    ("jugs:8,5:gaol=4", "“gaol” is not an option"),
    ("jugs:8,5:goal=-4", "goal: “-4” is not a whole number"),
    ("jugs:8,5.5:goal=4", "capacities: “5.5”"),
    ("jugs:8,5:goal=4,4,4", "goal: give one amount for each jug"),
    ("jugs:8,5:start=9,0:goal=4", "jug 1 holds from 0 to 8"),
    ("jugs:8,5:goal=4:tap=maybe", "tap must be yes or no"),
    ("jugs:8,5:goal=4:cost=time", "cost must be moves, water or poured"),
    ("jugs:8,5:goal=4\njugs:3,5:goal=4", "more than one code"),
    ("tiles:724/506/831\ngoal=blank-first", "“goal=blank-first” is not part of the code"),
    ("1 2\n3 0\njugs:8,5:goal=4", "“1 2” is not part of the code"),
    ("tiles:12/30:goal=sideways", "“sideways” is not a goal"),
    ("tiles:123/450:goal=12/34/50", "goal: It must be 3×2"),
    ("missionaries:3", "numbers of missionaries and of cannibals"),
    ("missionaries:2,3", "start already breaks a rule"),
    ("missionaries:3,3:boat=0", "seats must be from 1"),
    ("missionaries:126,125", "limit is 250 travellers"),
    ("missionaries:125,125:boat=250", "limit is 5,000 different boat loads"),
    ("couples:11", "limit is 20 different names"),
    ("couples:999999999", "limit is 20 different names"),
    ("couples:0", "at least one traveller"),
    ("bridge:1,0", "B: time must be from 1"),
    ("format=1", "“kind” is missing"),
    ('kind="chess"', "one of: river, jugs, tiles"),
    ('format=1\nkind="river', "not valid TOML"),
    ('kind="jugs"\ngoal=4', "“capacities” is missing"),
    ('kind="jugs"\ncapacities=[8,"five"]\ngoal=4', "capacities #2"),
    ('kind="jugs"\ncapacities=[8]\ngoal=0x' + "f" * 5000, "goal: a number here is far too large"),
    ('kind="jugs"\n' + "a." * 100 + "b=1", "Line 2: this key has too many dots"),
    (river(boat=""), "seats, max_weight, or both"),
    (river(boat="max_weight=0"), "max_weight must be from 1"),
    (river('{name="a"}, {name="b", colour="red"}'), "travellers #2: There is no key called “colour”"),
    (river('{name="a"}, {name=" a"}'), "Two travellers are called"),
    (river('{name="a+b"}'), "without a plus sign"),
    (river('{name="' + "a" * 61 + '"}'), "limit of 60 characters"),
    (river('{name="a", picture="../app"}'), "a: There is no picture called"),
    (river(cast(21)), "limit is 20 different names"),
    (river(cast(20), "seats=20"), "limit is 5,000 different boat loads"),
    (river(rules='{keep=["a"], away_from=["c"]}'), "rules #1: There is no traveller called “c”"),
    (river(rules='{keep=["a"]}'), "rules #1: A rule needs keep, and one of"),
    (river(rules='{keep="a", away_from="a"}'), "on both sides"),
    (river(rules='{keep="a", away_from="b"}'), "start already breaks a rule"),
    (river(rules='{keep="a", not_outnumbered_by="b"},' * 401), "limit is 400 rules"),
    ("1 " * MEGABYTE, "limit of 1 MB"),
    ("jugs:8,5:goal=\udc80", "not valid Unicode"),
    ("a\0.txt", "not a puzzle"),
]


@pytest.mark.parametrize(("text", "message"), REFUSALS, ids=range(len(REFUSALS)))
def test_bad_input_is_refused_with_its_cause(text, message):
    with pytest.raises(StatewalkError, match=message):
        load(text)


def test_a_newer_format_is_named_before_its_unknown_keys():
    with pytest.raises(NewerFormat, match="format 2"):
        from_toml('format=2\nkind="maze"\nwalls=3')


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "cannot be read"), (b"#" * (MEGABYTE + 1), "1 MB"), ("12\n30".encode("utf-16"), "not UTF-8")],
    ids=["missing", "large", "utf-16"],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    path = tmp_path / "board.txt"
    if content:
        path.write_bytes(content)
    with pytest.raises(StatewalkError, match=f"board.txt: .*{message}"):
        load(str(path))


def test_parse_never_runs_python(tmp_path):
    path = tmp_path / "puzzle.py"
    path.write_text("open(__file__ + '.ran', 'w').close()")
    for text in (str(path), path.read_text()):
        with pytest.raises(StatewalkError):
            parse(text)
    assert not list(tmp_path.glob("*.ran"))


def test_identity_ignores_only_the_wording():
    assert identity(parse(river())) == identity(parse('title="Ferry"\n' + river()))
    assert identity(parse(river())) != identity(parse(river(boat="seats=3")))


def test_saving_to_the_library_overwrites_nothing():
    names = [add_to_library(parse('title="Missionaries"\n' + river())).name for _copy in range(2)]
    assert names == ["missionaries-2", "missionaries-3"]
    assert load("missionaries").code() == "missionaries:3,3"
    assert load("missionaries-3").everyone == (1, 1)


@pytest.mark.parametrize(
    ("title", "name"),
    [("../Up & away", "up-away"), ("川渡り", "川渡り"), ("?!", "river"), ("1203", "river-1203")],
)
def test_any_title_gives_a_usable_name(title, name):
    assert add_to_library(parse(f'title="{title}"\n' + river())).name == name
    assert load(name).title == title


def test_a_damaged_file_leaves_the_rest_of_the_library():
    user_folder().mkdir(parents=True)
    (user_folder() / "broken.toml").write_text("kind =")
    puzzles, (problem,) = read_library()
    assert [puzzle.name for puzzle in puzzles] == list(built_in_levels())
    assert "broken.toml" in str(problem)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("412/503 -> 123/405", "tiles:412/503:goal=123/405"),
        ("1 2 0 3 → 1 2 3 0", "tiles:12/03"),
        ("4 1 2/5 - 3", "tiles:412/503"),
        ("12-3", "tiles:12/03"),
        ("412/503:goal=blank-first", "tiles:412/503:goal=blank-first"),
        ("Week 3 - mazes\n#####\n#S G#\n#####", "maze:#####/#S G#/#####"),
        ("Maze, easy, 5\nS..\n.#.\n..G", "maze:S../.#./..G"),
        ("1 -> 2", "graph:1->2:start=1:goal=2"),
        ("#####\nS -> A\nA -> G\n#####", "graph:S->A,A->G:start=S:goal=G"),
    ],
)
def test_a_small_board_or_a_mazes_title_is_not_taken_for_an_edge(text, code):
    assert identity(parse(text)) == identity(parse(code))
