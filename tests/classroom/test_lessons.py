import pytest

from statewalk import StatewalkError, load
from statewalk.classroom.lessons import BUILT_IN, SlideSpec, built_in_lesson, portable, read_lesson
from statewalk.classroom.opening import opened_file
from statewalk.puzzles.files import identity
from tests.tools.lessons import add_scene


def lesson(tmp_path, slide):
    file = tmp_path / "lesson.toml"
    file.write_text(f'kind = "lesson"\n[[scenes]]\npuzzle = "spiral"\n[[scenes]]\n{slide}\n')
    return file


@pytest.mark.parametrize(
    ("slide", "words"),
    [
        ('puzzle = "spirl"', "Did you mean spiral"),
        ('puzzle = "spiral"\nmode = "dance"', "dance"),
        ('puzzle = "spiral"\ncolour = "red"', "no key called “colour”"),
        ('puzzle = "spiral"\nmoves = ["1"]', "Move 1 is not allowed"),
        ('puzzle = "spiral"\ncompare = ["auto"]', "bfs, dfs"),
        ('puzzle = "jugs-8-5"\nalgorithm = "bidirectional"', "undone"),
        ('puzzle = "mine.py"', "never runs Python"),
    ],
)
def test_a_faulty_slide_is_named_when_the_lesson_opens(tmp_path, slide, words):
    (tmp_path / "mine.py").write_text("import statewalk\npuzzle = statewalk.load('spiral')")
    with pytest.raises(StatewalkError, match=f"lesson.toml: scenes #2.*{words}"):
        opened_file(lesson(tmp_path, slide))


def test_letter_case_and_a_board_file_beside_the_lesson(tmp_path):
    (tmp_path / "board.txt").write_text("4 1 2\n5 0 3\n")
    slide = opened_file(lesson(tmp_path, 'Puzzle = "board.txt"\nMode = "Compare"\ncompare = ["BFS"]')).slides[
        1
    ]
    assert (slide.puzzle.code(), slide.spec.mode, slide.spec.compare) == (
        "tiles:412/503",
        "compare",
        ("bfs",),
    )


def test_a_users_puzzle_travels_inside_the_lesson(tmp_path):
    puzzle = load("family")
    puzzle.name = "not-built-in"
    file = tmp_path / "new.toml"
    assert [add_scene(file, SlideSpec(portable(puzzle), caption=text)) for text in "ab"] == [1, 2]
    assert [(identity(slide.puzzle), slide.caption) for slide in read_lesson(file).slides] == [
        (identity(puzzle), text) for text in "ab"
    ]


def test_a_file_that_is_no_lesson_is_not_added_to(tmp_path):
    file = tmp_path / "puzzle.toml"
    file.write_text(text := 'kind = "tiles"\nboard = "12/03"\n')
    with pytest.raises(StatewalkError):
        add_scene(file, SlideSpec("spiral"))
    assert file.read_text() == text


def test_adding_writes_through_a_link_and_never_spoils_the_lesson(tmp_path, link_to):
    file = lesson(tmp_path, 'puzzle = "spiral"')
    link = link_to(file)
    add_scene(link, SlideSpec("spiral"))
    with pytest.raises(StatewalkError):
        add_scene(link, SlideSpec("spiral", caption="x" * 2**20))
    assert link.is_symlink() and len(read_lesson(file).slides) == 3


def compared(tmp_path, keys):
    file = tmp_path / "searches.toml"
    file.write_text(f'kind = "lesson"\n[[scenes]]\npuzzle = "spiral"\nmode = "compare"\n{keys}\n')
    return file


def test_a_compared_search_differs_from_its_scene_only_where_it_says(tmp_path):
    searches = '[{algorithm = " AStar"}, {algorithm = "astar", heuristic = "Manhattan"}, "BFS"]'
    file = compared(tmp_path, f'heuristic = "misplaced"\nview = "Map"\ncompare = {searches}')
    spec = read_lesson(file).slides[0].spec
    assert [(search.algorithm, search.heuristic) for search in spec.searches] == [
        ("astar", "misplaced"),
        ("astar", "manhattan"),
    ]
    assert (spec.rows, spec.view) == (("bfs",), "map")
    add_scene(file, spec)
    assert read_lesson(file).slides[1].spec == spec


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('compare = [{algorithm = "bfs"}]', "Two to four"),
        ("compare = [" + '{algorithm = "bfs"},' * 5 + "]", "Two to four"),
        ('compare = [{algorithm = "bfs"}, {algorithm = "auto"}]', "“auto” is not a choice"),
        ('compare = [{algorithm = "bfs"}, {algorithm = "astar", heuristic = "luck"}]', "“luck” is not"),
        ('compare = [{algorithm = "bfs"}, {algorithm = "dfs", limit = 0}]', "at least 1"),
        ('compare = [{algorithm = "bfs"}, {ties = "newest"}]', "algorithm"),
        ('compare = [{algorithm = "bfs"}, {algorithm = "dfs", colour = "red"}]', "colour"),
        ('view = "disc"', "view"),
        ('companion = "dog"', "companion"),
    ],
)
def test_a_bad_view_is_refused_when_the_lesson_opens(tmp_path, keys, words):
    with pytest.raises(StatewalkError, match=words):
        read_lesson(compared(tmp_path, keys))


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_lesson_has_notes_throughout_and_a_quiz_if_it_compares_searches(name):
    slides = read_lesson(built_in_lesson(name)).slides
    assert all(slide.notes for slide in slides)
    compares = any(slide.spec.mode == "compare" for slide in slides)
    if name != "lettered-tree":  # a short first look, with nothing to ask yet
        assert any(slide.spec.quiz for slide in slides) == compares


def test_a_graph_inside_a_lesson_keeps_the_case_of_its_names(tmp_path):
    graph = '{kind = "graph", start = "Ab", goal = "G", edges = [["Ab", "G", 2]], h = {Ab = 1, G = 0}}'
    assert read_lesson(lesson(tmp_path, f"puzzle = {graph}")).slides[1].puzzle.estimates == {"Ab": 1, "G": 0}
