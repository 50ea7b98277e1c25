"""From a maze as people already have it, drawn in text or held in a program, to the puzzle.

Every mark must have one meaning. Where it could have two, as 1 may be wall or floor, the text is refused.
"""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from statewalk.puzzles.maze.drawing import MARKS, DrawnRow, drawn_rows
from statewalk.puzzles.maze.grid import FLOOR, GOAL, START, WALL, Cell, cells_marked, costs_of, flooded
from statewalk.puzzles.maze.model import MazePuzzle
from statewalk.puzzles.maze.spec import MazeSpec, cells_named, check_marks, checked_width, tidy_rows
from statewalk.puzzles.model import Amendments
from statewalk.puzzles.program_data import Program, Value, is_sequence, leaves, read_program
from statewalk.support.documents import at_line
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.tables import plain_lines
from statewalk.support.text import excerpt, folded

_SAMPLE = 300_000  # characters, which hold the largest maze with a comma and a space after each square
_START = r"(start(ing)?|initial|source|src|entrance)([_ ]?(pos|position|point|cell|node|state))?"
_GOAL = r"(goal|target|end|destination|dest|exit|finish)s?([_ ]?(pos|position|point|cell|node|state)s?)?"
_SETTING = re.compile(
    rf"\W{{0,4}}(?P<key>{_START}|{_GOAL}|walls?)\s*[:=][\s,;]*(?P<value>[(\[]?\d[\d\s,;()\[\]]*)"
)
_WALL_LEGEND = re.compile(r"\b([01])\s*(?:=|is|means)\s*(?:an? )?(?:wall|obstacle|blocked)")
_OTHER_ENDS = ("ab", "se", "sf", "st", "sd")  # a start and a goal, in place of S and G
_OTHER_WALLS = "x*@w█■"
_OTHER_FLOORS = "-_0o□"


@dataclass
class _WrittenMaze:
    rows: list[DrawnRow]
    is_in_a_list: bool = False  # so its rows are numbered, and not its lines
    start: str | None = None
    goal: str | None = None
    wall: str | None = None  # the digit that the text calls a wall
    notes: list[str] = field(default_factory=list)
    errors: list[StatewalkError] = field(default_factory=list)  # to raise if the text proves to be a maze

    def place(self, index: int) -> str:
        pattern = _("Row {number}") if self.is_in_a_list else _("Line {number}")
        return pattern.format(number=self.rows[index].number)


def holds_maze(text: str) -> bool:
    """Whether the text is meant as a maze, be it right or wrong."""
    if _grids(program := read_program(text)) or program.calls:
        return bool(_grids(program))
    maze = _drawn_maze(text[:_SAMPLE])
    names_a_start = maze.start is not None
    is_maze = _is_maze([row.text for row in maze.rows], names_a_start)
    return is_maze and ((names_a_start and maze.goal is not None) or not _is_board(text[:_SAMPLE]))


def is_square_name(text: str) -> bool:
    return len(cells_named(text)) == 1


def read_maze(text: str, amendments: Amendments | None) -> MazePuzzle:
    """With no amendments, nobody can be asked yet: ends that the text leaves out are guessed, with a note."""
    program = read_program(text)
    maze = _program_maze(program) if _grids(program) else _drawn_maze(text)
    if maze.errors:
        raise maze.errors[0]
    asked = amendments or Amendments()
    _refuse_graph_options(asked)
    start, goal = asked.start or maze.start, asked.goal or maze.goal
    rows = _in_standard_marks(maze, asked, may_guess=amendments is None)
    if amendments is None:
        start, goal = _likely_ends(rows, start, goal, maze.notes)
    puzzle = MazePuzzle(MazeSpec(tidy_rows(rows, maze.place, start, goal)))
    puzzle.notes = tuple(maze.notes)
    return puzzle


def amended(spec: MazeSpec, amendments: Amendments) -> MazePuzzle:
    _refuse_graph_options(amendments)
    puzzle = MazePuzzle(spec)
    return puzzle.with_ends(amendments.start, amendments.goal) if amendments.given else puzzle


def _refuse_graph_options(amendments: Amendments) -> None:
    if amendments.directed is not None or amendments.order is not None:
        raise StatewalkError(_("Only a graph takes --directed, --undirected or --order."))


# Whether it is a maze


def _is_maze(lines: list[str], names_a_start: bool) -> bool:
    rows = [row for line in lines if (row := line.replace(" ", ""))]
    marks = Counter("".join(rows))
    total, is_even = marks.total(), len(set(map(len, lines))) == 1
    if total < 2 or all(len(row) <= 3 and row[:2].isalpha() for row in rows[total == 2 :] or ["0"]):
        return False  # such as S,G,1, which is an edge
    digits = marks["0"] + marks["1"]
    if len(rows) > 1 and all(mark.isdecimal() for mark in marks):
        is_matrix = len(rows) == len(rows[0]) and is_even and _is_symmetric(rows) and rows[0][0] == "0"
        is_binary = digits == total or (len(rows[0]) > 3 and 5 * digits >= 4 * total)
        return names_a_start or (is_binary and not is_matrix)
    ends = _other_ends(marks) or ""
    is_walled = len(rows) > 1 and all(row[0] in "#%█" and row[-1] in "#%█" for row in rows)
    known = MARKS | set(ends + _OTHER_WALLS + _OTHER_FLOORS)
    strays = sum(count for mark, count in marks.items() if mark not in known)
    if 4 * strays > total:
        return False
    has_ends = bool(ends) or (marks["s"] + marks["p"] == 1 and "g" in marks)
    if is_walled or (has_ends and not strays and is_even and (len(rows) > 1 or set(marks) <= MARKS)):
        return True
    if 4 * sum(count for mark, count in marks.items() if mark not in MARKS | {"0", *ends}) > total:
        return False
    if not any(mark.isdecimal() for mark in marks):
        return bool(set("spg") & set(marks)) or (len(rows) > 1 and bool(set("#%") & set(marks)))
    has_few_letters = 8 * sum(count for mark, count in marks.items() if mark.isalpha()) <= total + 16
    return has_few_letters and any(re.search("[spg]", row) for row in rows if set(row) <= MARKS | {"0"})


def _is_symmetric(rows: list[str]) -> bool:
    return rows == list(map("".join, zip(*rows, strict=False)))


def _is_board(text: str) -> bool:
    """Tiles have digits and dots too, with # before a remark and perhaps S for a label. But they count up."""
    bare = re.sub("[#%].*", "", folded(text))
    if re.search(r"[\d.][spg]|[spg][\d.]", bare):
        return False
    if {"s", "g"} <= set(re.split(r"[\s,;|]+", folded(text))) and not re.search("[=:]", bare):
        return False
    for number in (r"\d{1,3}", r"\d"):
        counts = Counter(int(found) for found in re.findall(number, bare) if int(found))
        if len(counts) > 2 and max(counts) <= len(counts) + 1 and max(counts.values()) <= 4:
            return True
    return False


def _other_ends(marks: Counter[str]) -> str | None:
    """The pair of letters that marks the start and the goal, where there is no G."""
    pairs = [pair for pair in _OTHER_ENDS if marks[pair[0]] == 1 and marks[pair[1]]]
    return pairs[0] if len(pairs) == 1 and "g" not in marks else None


# A maze in a program


def _grids(program: Program) -> list[Value]:
    names_a_start = _square_in(program, _START) is not None
    grids = {}
    for value in program.values:
        is_called_a_maze = bool(re.search("maze|grid", value.name.lower()))
        if re.search("graph|adj|edge", value.name.lower()) and not names_a_start:
            continue
        lines = [row.text for row in _rows_in(value.data)]
        is_digits = set("".join(lines)) <= {"0", "1"}
        if len(lines) > 1 and len(lines[0]) > 1 and not re.search("dir|move|delta", value.name.lower()):
            is_meant = _is_maze(lines, names_a_start and is_called_a_maze) or (is_digits and is_called_a_maze)
            if is_meant and (names_a_start or not _is_board("\n".join(lines))):
                grids[tuple(lines)] = value
    # A program may keep a grid of zeros, in which to mark what it has visited.
    return [value for lines, value in grids.items() if len(set("".join(lines))) > 1] or list(grids.values())


def _rows_in(data: Any) -> list[DrawnRow]:
    """From a text of several lines, a list of texts, or a list of lists. Empty if it is none of these."""
    if isinstance(data, str) and "\n" in data:
        return [DrawnRow(number, row.text) for number, row in enumerate(_drawn_maze(data).rows, 1)]
    if not is_sequence(data):
        return []
    rows = []
    for number, row in enumerate(data, 1):
        if is_sequence(row) and all(isinstance(cell, int | str) for cell in row):
            cells = [str(int(cell)) if isinstance(cell, bool) else str(cell) or " " for cell in row]
            row = "".join(cells) if all(len(cell) == 1 for cell in cells) else None
        if not isinstance(row, str):
            return []
        rows.append(DrawnRow(number, folded(row)))
    return rows


def _square_in(program: Program, pattern: str) -> str | None:
    """The squares that the program gives this name, unless it gives the name different values."""
    found = {
        " ".join(map(str, cells))
        for value in program.named(pattern)
        if (cells := list(leaves(value.data))) and len(cells) % 2 == 0 and all(type(n) is int for n in cells)
    }
    return found.pop() if len(found) == 1 else None


def _program_maze(program: Program) -> _WrittenMaze:
    grid, *others = _grids(program)
    if others:
        message = _("“{one}” and “{other}” could each be the maze. Keep one of them.")
        raise others[0].error(message.format(one=grid.label, other=others[0].label))
    program.refuse_changes(grid.name, only_setup=True)
    walls = {str(value.data) for value in program.named("walls?|obstacles?|blocked")} & {"0", "1"}
    maze = _WrittenMaze(_rows_in(grid.data), is_in_a_list=True, wall=walls.pop() if len(walls) == 1 else None)
    maze.start, maze.goal = _square_in(program, _START), _square_in(program, _GOAL)
    for number, title in program.titles.items():
        _read_line_of_words(number, title, maze)
    maze.notes += program.notes()
    return maze


# A maze that is drawn


def _drawn_maze(text: str) -> _WrittenMaze:
    maze = _WrittenMaze([])
    lines = plain_lines(text)
    for index, line in enumerate(lines):
        if _SETTING.fullmatch(folded(line[:200]).strip()) or _WALL_LEGEND.search(folded(line[:200])):
            _read_line_of_words(index + 1, line, maze)
            lines[index] = ""
    maze.rows = _squares(lines)
    _check_spreadsheet(maze, lines)
    numbers = {row.number for row in maze.rows}
    for number, line in enumerate(lines, 1):
        if number not in numbers and len(maze.notes) < 10 and re.search(r"[^\W\d_]{2}", line):
            _read_line_of_words(number, line, maze)
    return maze


def _check_spreadsheet(maze: _WrittenMaze, lines: list[str]) -> None:
    """Where the floor is empty cells, an empty row or column at the edge may only be the sheet's margin."""

    def is_row_of_cells(row: DrawnRow) -> bool:
        line = "".join(lines[row.number - 1 : row.number])
        return any(line.count(separator) == len(row.text) - 1 > 0 for separator in ",;\t")

    rows = [row for row in maze.rows if row.text.strip() or is_row_of_cells(row)]
    if len(rows) > 1 and all(map(is_row_of_cells, rows)):
        maze.rows = rows
        sides = ("".join(row.text[column] for row in rows) for column in (0, -1))
        if not all(edge.strip() for edge in (rows[0].text, rows[-1].text, *sides)):
            message = _(
                "An empty row or column at the edge may be floor or a margin. "
                "Delete it, or put a dot in each cell of floor."
            )
            maze.errors.append(StatewalkError(message))


def _read_line_of_words(number: int, line: str, maze: _WrittenMaze) -> None:
    """A setting such as `start: 0,0`, a legend such as `1 = wall`, or else a title."""
    words = folded(line).strip()
    found = _SETTING.fullmatch(words)
    value = found["value"].strip(" \t,;") if found else ""
    if legend := _WALL_LEGEND.search(words):
        maze.wall = legend[1]
    elif found and found["key"].startswith("wall") and value in ("0", "1"):
        maze.wall = value
    elif found and re.fullmatch(_GOAL, found["key"]) and cells_named(value):
        maze.goal = f"{maze.goal or ''} {value}".strip()
    elif found and re.fullmatch(_START, found["key"]) and is_square_name(value) and maze.start is None:
        maze.start = value
    elif found or re.search(r"\(\d+, ?\d+\)", words):
        message = _(
            "“{text}” was not understood. Beside a maze, write lines such as start: 0,0 and goal: 4,6."
        )
        maze.errors.append(at_line(number, message.format(text=excerpt(line))))
    else:
        maze.notes.append(_("Line {number} is skipped: “{text}”.").format(number=number, text=excerpt(line)))


def _squares(lines: list[str]) -> list[DrawnRow]:
    """A character for each square, without a line that gives the size and without numbers along the edges."""
    filled = [
        index
        for index, line in enumerate(lines)
        if re.search(r"[\d#%]", line) and not re.search("[a-zA-Z]{3}", line)
    ]
    for count in (2, 1):  # the height and the width may have a line each
        size = " ".join(lines[index] for index in filled[:count])
        if re.fullmatch(r"\s*\d{1,3}([ \tx×,;]+\d{1,3})?[\s,;]*", size):
            rows = _without_rulers(
                _without_spacing(
                    drawn_rows("\n".join("" if n in filled[:count] else line for n, line in enumerate(lines)))
                )
            )
            sides = sorted(map(int, re.findall(r"\d+", size)))
            if rows and len(rows[0].text) > 2 and (sides * 2)[:2] == sorted([len(rows), len(rows[0].text)]):
                return rows
    return _without_rulers(_without_spacing(drawn_rows("\n".join(lines))))


def _without_spacing(rows: list[DrawnRow]) -> list[DrawnRow]:
    """Where the floor has a mark of its own, spaces only part the squares or make a margin."""
    filled = [row for row in rows if row.text.strip()]
    marks = Counter("".join(row.text for row in filled))
    if len(filled) < 2 or not (marks["."] > 1 or any(marks[mark] for mark in "1" + _OTHER_FLOORS)):
        return rows
    words = [row.text.split() for row in filled]
    is_spaced = all(len(word) == 1 for row in words for word in row)
    if not is_spaced and any(len(row) > 1 for row in words):
        return rows
    lines = ["".join(row) for row in words]
    widths = set(map(len, lines[1:]))
    is_ruler = lines[0].isdecimal() and widths == {len(lines[0]) + 1}
    if len(widths | {len(lines[0]) + is_ruler}) > 1 and "0" not in marks:
        return rows
    return [DrawnRow(row.number, line) for row, line in zip(filled, lines, strict=True)]


def _without_rulers(rows: list[DrawnRow]) -> list[DrawnRow]:
    """A first row that counts the columns, with a first column that counts the rows."""
    if len(rows) < 3:
        return rows
    top, side = rows[0].text.strip(), "".join(row.text[:1] for row in rows[1:])
    counting = "01234567890" * 31
    has_corner = len(top) == max(len(row.text) for row in rows[1:]) - 1
    if has_corner and len(top) > 1 and all(counting.find(ruler) in (0, 1) for ruler in (top, side)):
        return [DrawnRow(number, line[1:]) for number, line in rows[1:]]
    return rows


# What the marks mean


def _in_standard_marks(maze: _WrittenMaze, asked: Amendments, *, may_guess: bool) -> list[str]:
    """With # for a wall, S and G for the ends, and a space, a dot or a cost for the floor."""
    lines = [row.text for row in maze.rows]
    width = checked_width(lines)
    marks = Counter("".join(lines))
    legend = {"%": WALL, "s": START, "p": START, "g": GOAL}
    if ends := _other_ends(marks):
        legend |= {ends[0]: START, ends[1]: GOAL}
        if "e" not in ends:
            message = _("{start} is read as the start, and {goal} as the goal.")
            maze.notes.append(message.format(start=ends[0].upper(), goal=ends[1].upper()))
    if _is_pac_man(marks):
        legend |= {"g": FLOOR, "o": FLOOR}
        if marks["g"] and marks["."] > 1 and not (asked.goal or maze.goal):
            message = _(
                "G may be a ghost or the goal, and the dots food or floor. "
                "Keep one dot as the goal, or write S for P to make G the goal."
            )
            raise StatewalkError(message)
        if marks["g"] or marks["o"]:
            maze.notes.append(_("This is read as a Pac-Man layout, without its ghosts and capsules."))
    ground = {mark for mark in marks if legend.get(mark, mark) not in (START, GOAL)} - {"g"}
    ground -= {"o"} if _is_pac_man(marks) else set()
    legend |= _walls_and_floor(ground, maze, legend, asked, may_guess)
    check_marks(lines, {*legend, *MARKS}, maze.place)
    _check_short_rows(maze, width, has_spaces=" " in marks or marks["."] == 1 or ground <= {"#", "%"})
    table = str.maketrans({"1": FLOOR} | legend)
    return [line.translate(table).ljust(width) for line in lines]


def _is_pac_man(marks: Counter[str]) -> bool:
    """With many dots and no space, the dots are the floor of an ordinary maze."""
    return "%" in marks and "p" in marks and (marks["."] == 1 or ("." in marks and " " in marks))


def _walls_and_floor(
    ground: set[str], maze: _WrittenMaze, ends: dict[str, str], asked: Amendments, may_guess: bool
) -> dict[str, str]:
    """The meanings of unusual marks. A maze that uses them has just one for wall and one for floor."""
    if maze.wall in ground and maze.wall:
        return {"0": FLOOR} | {maze.wall: WALL}
    if ground in ({"0", "1"}, {"1", " "}, {"1", "."}):
        wall = _wall_digit(ground, maze, ends, asked, may_guess)
        maze.notes.append(_("{mark} is read as a wall.").format(mark=wall))
        return {"0": FLOOR} | {wall: WALL}
    walls = ground & {"#", "%"} or ground & set(_OTHER_WALLS)
    floors = ground - walls
    if (
        len(floors) > 1
        or (len(walls) > 1 and not walls <= {"#", "%"})
        or not floors <= {*_OTHER_FLOORS, *MARKS}
    ):
        return {}
    if other := walls - {"#", "%", "█", "■"}:
        maze.notes.append(_("{mark} is read as a wall.").format(mark=other.pop().upper()))
    return dict.fromkeys(walls, WALL) | dict.fromkeys(floors - MARKS, FLOOR)


def _wall_digit(
    ground: Collection[str], maze: _WrittenMaze, ends: dict[str, str], asked: Amendments, may_guess: bool
) -> str:
    """Some programs write a wall as 1, and others as 0. The ends stand on floor, and a frame is a wall."""
    lines = [row.text for row in maze.rows]
    digits = set(ground) & {"0", "1"}
    for given in ((maze.start, maze.goal), (asked.start, asked.goal)):
        cells = [cell for text in given for cell in cells_named(text or "")]
        under = {line[column] for row, column in cells for line in lines[row : row + 1] if column < len(line)}
        if under >= {"0", "1"}:
            raise StatewalkError(
                _("The start and the goal must both be on floor, but one is on 0 and one on 1.")
            )
        if len(digits) == 2 and under & digits:
            return (digits - under).pop()
    frame = Counter(lines[0] + lines[-1] + "".join(line[:1] + line[-1:] for line in lines[1:-1]))
    digit = max(sorted(digits), key=frame.__getitem__)
    has_corners = all(line[:1] == line[-1:] == digit for line in (lines[0], lines[-1]))
    is_framed = len(lines) > 2 and has_corners and frame.total() - frame[digit] <= 2
    is_marked = any(ends.get(mark) in (START, GOAL) for mark in "".join(lines))
    if may_guess and not is_marked and len(digits) == 2:
        return digit if is_framed and digit == "1" else (digits - {lines[0][0]}).pop()
    if is_framed and (len(digits) == 1 or _is_a_frame_of_wall(digit, lines, ends)):
        return digit
    if not is_marked and asked.start is None:
        raise StatewalkError(_("The maze has no start. Mark one square with S, or give --start ROW,COLUMN."))
    if len(digits) == 1:
        raise StatewalkError(
            _("1 may be a wall, or floor that costs 1. Write # for a wall, or add the line “wall: 1”.")
        )
    raise StatewalkError(_("Either 0 or 1 may be the wall. Add the line “wall: 1” or “wall: 0”."))


def _is_a_frame_of_wall(digit: str, lines: list[str], ends: dict[str, str]) -> bool:
    """An open field has one digit all round it too, most often 0. Its obstacles seldom join the ends."""

    def has_a_way(wall: str) -> bool:
        table = str.maketrans({"0": FLOOR, "1": FLOOR, wall: WALL} | ends)
        rows = [line.translate(table).ljust(max(map(len, lines))) for line in lines]
        reached = flooded(costs_of(rows), cells_marked(rows, START))
        return any(reached[row][column] for row, column in cells_marked(rows, GOAL))

    return has_a_way(digit) and (digit == "1" or not has_a_way("1"))


def _check_short_rows(maze: _WrittenMaze, width: int, *, has_spaces: bool) -> None:
    """Editors remove spaces from the ends of lines. A row that is short for another reason is a mistake."""
    short = [index for index, row in enumerate(maze.rows) if len(row.text) < width]
    if not short:
        return
    for index in short:
        if not has_spaces or re.fullmatch(r"[\d ]*\d[\d ]*", maze.rows[index].text):
            message = _("{place}: this row is {count} wide, and the widest is {width}.")
            count = len(maze.rows[index].text)
            raise StatewalkError(message.format(place=maze.place(index), count=count, width=width))
    words = _("Read as {width}×{height}. {place} is short, and was filled with floor.")
    maze.notes.append(words.format(width=width, height=len(maze.rows), place=maze.place(short[0])))


def _likely_ends(
    rows: list[str], start: str | None, goal: str | None, notes: list[str]
) -> tuple[str | None, str | None]:
    """The first free square and the last, for a maze that marks neither end."""
    if start or goal or any(START in row or GOAL in row for row in rows):
        return start, goal
    free: list[Cell] = sorted(cells_marked(rows, FLOOR) + cells_marked(rows, "."))
    if len(free) < 2:
        return None, None
    start, goal = (f"{row},{column}" for row, column in (free[0], free[-1]))
    notes.append(_("The text names no start. It is taken to be {start}.").format(start=start))
    notes.append(_("The text names no goal. It is taken to be {goal}.").format(goal=goal))
    return start, goal
