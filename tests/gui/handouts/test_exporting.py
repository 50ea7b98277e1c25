import re
import shutil
import subprocess
from unicodedata import normalize
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor
from PySide6.QtCore import QLocale

import statewalk
from statewalk.gui.base import theme
from statewalk.gui.handouts import FORMATS, exporting
from statewalk.search.methods import METHODS
from statewalk.search.options import Options
from statewalk.support.errors import LimitReached, NoSolution, StatewalkError
from statewalk.support.work import finish

TITLE = '<img src="x"> &amp; \\N "q"'
SIGNATURES = {".svg": b"<?xml", ".png": b"\x89PNG", ".pdf": b"%PDF", ".gif": b"GIF89a", ".dot": b"digraph"}


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def doubling(title=""):
    rules = [
        statewalk.Rule('<b>"double"\\', lambda n: n < 6, lambda n: n * 2),
        statewalk.Rule("add\x02one", lambda n: n < 6, lambda n: n + 1),
    ]
    return statewalk.RulePuzzle(1, 6, rules, lambda n: n != 5, title=title)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def export(qapp, folder):
    def run(kind, puzzle, suffix, steps=None, **options):
        path, puzzle = (
            folder / f"handout{suffix}",
            statewalk.load(puzzle) if isinstance(puzzle, str) else puzzle,
        )
        finish(exporting(kind, puzzle, path, Options(**options), steps))
        return path

    return run


def svg_texts(path):
    return [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]


def pdf_pages(path):
    text = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True).stdout
    return normalize("NFKC", text.decode()).split("\f")[:-1]  # which spells out ligatures


def dot_nodes(path):
    return re.findall(r'^ +n\d+ \[label="(.*?)"[,\]]', path.read_text(encoding="utf-8"), re.MULTILINE)


@pytest.mark.parametrize(
    "puzzle",
    [
        "missionaries:1,1",
        "jugs:2,3:goal=1",
        "tiles:01/32",
        "graph:S-A=0.5,A-G=2,S-G=3:start=S:goal=G",
        "maze:S.%/.5G",
        doubling(),
    ],
)
@pytest.mark.parametrize(("kind", "suffix"), [(kind, each) for kind in FORMATS for each in FORMATS[kind]])
def test_every_export_of_every_family(export, folder, puzzle, kind, suffix):
    path = export(kind, puzzle, suffix)
    content = path.read_bytes()
    assert content.startswith(SIGNATURES[suffix])
    assert list(folder.iterdir()) == [path]
    if suffix in (".svg", ".pdf"):
        assert b"<image" not in content and b"/Subtype /Image" not in content
    if suffix == ".png":
        with Image.open(path) as picture:
            ink = ImageColor.getcolor((theme.LIGHT if kind == "search" else theme.CONTRAST).text, "L")
            assert picture.convert("L").getextrema() == (ink, 255)


def test_a_strip_has_every_move_in_order(export):
    puzzle = statewalk.load("eight-puzzle")
    path = statewalk.solve(puzzle).path
    captions = [text for text in svg_texts(export("solution", puzzle, ".svg")) if re.match(r"Slid \d", text)]
    assert captions == list(map(puzzle.report, path.states, path.moves))


def test_a_gif_loops_within_the_limit_of_frames(export):
    with Image.open(export("solution", "jugs-8-5", ".gif")) as film:
        assert 100 < film.n_frames <= 200
        assert film.info["loop"] == 0


def test_a_long_solution_is_refused_and_its_first_moves_are_not(export):
    with pytest.raises(LimitReached, match=r"112,107 moves .* 200 pictures .* 199 or fewer"):
        export("solution", "eight-puzzle", ".gif", algorithm="dfs")
    texts = svg_texts(export("solution", "eight-puzzle", ".svg", 3, algorithm="dfs"))
    assert sum(bool(re.match(r"Slid \d", text)) for text in texts) == 3


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "iddfs"])
def test_a_refused_tree_names_the_most_steps_that_fit(export, algorithm):
    with pytest.raises(LimitReached, match="2,000 nodes") as refusal:
        export("tree", "eight-puzzle", ".dot", 10**9, algorithm=algorithm)
    most = int(re.search(r"steps to (\d+)", str(refusal.value))[1])
    assert dot_nodes(export("tree", "eight-puzzle", ".dot", most, algorithm=algorithm))
    with pytest.raises(LimitReached):
        export("tree", "eight-puzzle", ".dot", most + 1, algorithm=algorithm)


def test_a_tree_shows_its_first_expansions(export):
    nodes = dot_nodes(export("tree", "eight-puzzle", ".dot", 1))
    assert [node.partition("\\n")[0] for node in nodes] == [
        "543/216/708",
        "543/206/718",
        "543/216/078",
        "543/216/780",
    ]


def test_a_map_has_every_state_even_with_no_solution(export):
    assert len(dot_nodes(export("map", "jugs-8-5", ".dot"))) == 26
    assert len(dot_nodes(export("map", "jugs:2,6:goal=5", ".dot"))) == 8


@pytest.mark.parametrize(
    ("error", "message", "request_", "options"),
    [
        (LimitReached, "search tree instead", ("map", "eight-puzzle", ".svg"), {}),
        (LimitReached, "search tree instead", ("map", "jugs:21,127,3:goal=100", ".svg"), {}),
        (LimitReached, "raise the limit", ("solution", "eight-puzzle", ".svg"), {"limit": 5}),
        (LimitReached, "fewer steps", ("worksheet", "eight-puzzle", ".pdf"), {"limit": 5}),
        (NoSolution, "no solution", ("solution", "jugs:2,6:goal=5", ".svg"), {}),
        (StatewalkError, "must end in .pdf", ("worksheet", "eight-puzzle", ".svg"), {}),
        (StatewalkError, "at least 1", ("tree", "eight-puzzle", ".svg", 0), {}),
        (StatewalkError, "cannot be exported", ("poem", "eight-puzzle", ".svg"), {}),
    ],
)
def test_a_refusal_leaves_the_old_file_alone(export, folder, error, message, request_, options):
    old = folder / f"handout{request_[2]}"
    old.write_text("old")
    with pytest.raises(error, match=message):
        export(*request_, **options)
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


def test_an_unwritable_path_is_refused_before_any_work(qapp, folder):
    (folder / "taken.svg").mkdir()
    for path in (folder / "taken.svg", folder / "missing" / "a.svg", folder / ("a" * 300 + ".svg")):
        with pytest.raises(StatewalkError, match="cannot be written"):
            next(exporting("tree", statewalk.load("eight-puzzle"), path, Options()))


@pytest.mark.parametrize(
    ("kind", "suffix"), [("solution", ".gif"), ("tree", ".svg"), ("tree", ".png"), ("worksheet", ".pdf")]
)
def test_the_window_keeps_its_theme_and_a_cancel_leaves_nothing(qapp, folder, kind, suffix):
    before = theme.current()
    theme.use(theme.DARK, 1.5)
    try:
        work = exporting(kind, statewalk.load("eight-puzzle"), folder / f"a{suffix}", Options())
        slices = 0
        while slices < 15:
            slices += next(work).task == "Drawing"
            assert theme.current().dark and theme.current().scale == 1.5
        work.close()
        assert theme.current().dark
    finally:
        theme.use(before, before.scale)
    assert not list(folder.iterdir())


def test_users_text_stays_text_in_svg(export):
    texts = svg_texts(export("solution", doubling(TITLE + "\x01"), ".svg"))
    assert TITLE in texts
    assert 'Used “<b>"double"\\”.' in texts


@needs("dot")
def test_users_text_stays_text_in_dot(export):
    path = export("map", doubling(TITLE), ".dot")
    subprocess.run(["dot", "-Tsvg", "-O", path], check=True)
    texts = [text.strip() for text in svg_texts(f"{path}.svg")]
    assert TITLE in texts
    assert '<b>"double"\\' in texts


@needs("pdftotext")
def test_a_worksheet_keeps_its_answers_for_their_own_page(export):
    question, key = pdf_pages(export("worksheet", "eight-puzzle", ".pdf", algorithm="astar", ties="newest"))
    for convention in (
        "up, down, left, right",
        "newest node goes first",
        "Manhattan",
        "taken from the frontier",
    ):
        assert convention in question
    assert "543/206/718" not in question
    assert "Answer key" in key
    assert re.search(r"1 +#1 +543/216/708 +0 +9 +9 +expand +#2 +543/206/718 +f=11 +#4 #3 #2", key)


@needs("pdftotext")
@pytest.mark.parametrize("algorithm", METHODS)
def test_a_worksheet_for_each_algorithm(export, algorithm):
    pages = pdf_pages(export("worksheet", "wolf-goat-cabbage", ".pdf", algorithm=algorithm, depth=7))
    assert METHODS[algorithm].title in pages[0]
    assert sum(page.lstrip().startswith("Answer key") for page in pages[1:]) == 1


@needs("pdftotext")
def test_a_large_tree_is_cut_into_pages_that_lose_no_node(export):
    index, *parts = pdf_pages(export("tree", "eight-puzzle", ".pdf", 70))
    assert "too large for one page" in index
    assert set(re.findall(r"\d+", " ".join(parts))) >= {str(order) for order in range(1, 71)}


@pytest.mark.parametrize("kind", [kind for kind in FORMATS if ".pdf" in FORMATS[kind] and kind != "lesson"])
def test_every_pdf_is_on_the_local_paper(qapp, kind, folder, monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("en_US"))
    finish(exporting(kind, statewalk.load("jugs-3-5"), folder / "out.pdf", Options("bfs")))
    sizes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", (folder / "out.pdf").read_bytes())
    assert {frozenset(size) for size in sizes} == {frozenset((b"612", b"792"))}
