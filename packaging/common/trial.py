"""The steps that the trials of all packages share. Each uses the package from outside, as a person would."""

import csv
import json
import shutil
import subprocess
import time
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from zipfile import ZipFile

from docx import Document
from openpyxl import Workbook, load_workbook

from common.desktop import Desktop, wait_until
from common.project import ROOT, version

WINDOW, _QUESTION = ". Statewalk$", "^Statewalk$"  # their titles
JUGS_SOLVED = ("2", "f", "2", "1", "1", "e", "2", "1", "2", "f", "2", "1")
_STUDENTS = ("山田 花子", "Word Student", "Excel Student", "Web Student", "Wrong Student", "Absent Student")
_SEARCH = """\
from collections import deque
from pathlib import Path

Path(__file__).with_suffix(".ran").touch()


def search(problem):
    frontier, reached = deque([(problem.start, [])]), {problem.start}
    while frontier:
        state, moves = frontier.TAKE()
        if problem.is_goal(state):
            return moves
        for move, child, cost in problem.successors(state):
            if child not in reached:
                reached.add(child)
                frontier.append((child, [*moves, move]))
"""


class Trial(ABC):
    def __init__(self, desktop: Desktop, work: Path, data: Path, user_site: Path) -> None:
        """Commands run in `work`, and Statewalk stores in `data`. `pip install --user` fills `user_site`."""
        self.desktop, self.work, self.data, self._user_site = desktop, work, data, user_site
        self._homework = work / "week 3"
        self._user_site_was_loaded = user_site / "loaded"

    # What each system does in its own way

    @abstractmethod
    def statewalk(self, *arguments: str) -> str:
        """Runs the command, which must succeed, and returns its output."""

    @abstractmethod
    def open_window(self, *arguments: str) -> subprocess.Popen: ...

    @abstractmethod
    def double_click(self, file: Path) -> None:
        """Opens it with whatever program the system has for its type, started in the file's folder."""

    @abstractmethod
    def run_bare_python(self) -> None:
        """Starts and ends the package's Python, without the options that the launcher gives it."""

    @abstractmethod
    def save_exercise(self, file: Path) -> None:
        """Makes a hand-in of the exercise that is open."""

    # Running the steps

    def run(self, *steps: Callable[[], None]) -> None:
        self._install_a_module_for_the_user()
        for step in steps:
            print(step.__name__.replace("_", " "), end="", flush=True)
            started, log = time.monotonic(), self.data / "statewalk.log"
            try:
                step()
                assert not self._user_site_was_loaded.exists(), "the user's own site-packages were loaded"
                assert not log.exists(), log.read_text("utf-8")
            except Exception:
                print(flush=True)
                self.desktop.photograph("failure")
                raise
            print(f" ({time.monotonic() - started:.0f} s)", flush=True)
        print(f"Every step worked. Look at the pictures in {self.desktop.pictures.relative_to(ROOT)}.")

    def _install_a_module_for_the_user(self) -> None:
        """It stays for the whole trial, and leaves a mark if any window, command or child loads it."""
        self._user_site.mkdir(parents=True)
        mark = (
            f"import pathlib; pathlib.Path(__file__).with_name({self._user_site_was_loaded.name!r}).touch()"
        )
        (self._user_site / "usercustomize.py").write_text(mark)

    def answer(self, *arguments: str) -> dict | list:
        return json.loads(self.statewalk(*arguments, "--json"))

    def quit(self, window: subprocess.Popen | None = None) -> None:
        self.desktop.focus(WINDOW)
        self.desktop.press("ctrl+q")
        wait_until(lambda: not self.desktop.windows(WINDOW))
        assert window is None or window.wait(60) == 0

    # The steps

    def shared_steps(self) -> tuple[Callable[[], None], ...]:
        return (
            self.see_that_a_bare_python_would_load_the_users_module,
            self.play,
            self.set_homework,
            self.open_an_exercise_by_double_click,
            self.mark_a_zip_of_hand_ins,
            self.check_a_learners_function,
            self.check_a_learners_function_in_the_window,
            self.check_a_heuristic,
            self.solve_a_dot_graph,
            self.export,
            self.solve_the_fifteen_puzzle,
        )

    def see_that_a_bare_python_would_load_the_users_module(self) -> None:
        """Otherwise the check that follows every step could never fail."""
        self.run_bare_python()
        assert self._user_site_was_loaded.exists()
        self._user_site_was_loaded.unlink()

    def play(self) -> None:
        assert self.statewalk("--version").split() == ["statewalk", version()]
        shutil.copy(ROOT / "resources/puzzles/jugs-3-5.toml", self.work / "my jugs.toml")
        window = self.open_window("my jugs.toml")
        self.desktop.focus(WINDOW)
        self.desktop.press(*JUGS_SOLVED)
        wait_until(lambda: self.answer("records"))
        self.desktop.photograph("play")
        self.quit(window)
        assert [record["length"] for record in self.answer("records")] == [6]

    def set_homework(self) -> None:
        _save_workbook(self.work / "class.xlsx", ["Name", "Week 3"], *([name] for name in _STUDENTS))
        options = ("--roster", "class.xlsx", "--steps", "4", "--seed", "1")
        self.statewalk("homework", "jugs-3-5", *options, "-o", self._homework.name)
        assert (self._homework / "sheets.pdf").read_bytes().startswith(b"%PDF")
        assert {path.stem for path in self._homework.glob("students/*.statewalk")} == set(_STUDENTS)

    def open_an_exercise_by_double_click(self) -> None:
        """Only in Your turn do these keys take a node and make its children, to be saved as a hand-in."""
        saved = self.work / "answer.statewalk"
        self.double_click(Path(shutil.copy(self._homework / f"students/{_STUDENTS[0]}.statewalk", self.work)))
        self.desktop.focus(WINDOW)
        self.desktop.press("Right", "Return", "1", "f", "2", "f", "ctrl+Return")
        wait_until(lambda: list(self.data.rglob("*.exercise")))  # the copy that would survive a crash
        self.desktop.photograph("exercise")
        self.save_exercise(saved)
        self.quit()
        hand_in = json.loads(saved.read_text("utf-8"))
        assert (hand_in["kind"], hand_in["student"]) == ("exercise", _STUDENTS[0])
        assert hand_in["actions"]

    def mark_a_zip_of_hand_ins(self) -> None:
        with ZipFile(self._homework / "提出.zip", "w") as archive:
            for path in self._write_hand_ins():
                archive.write(path, path.name)
        marks = {mark["file"].rpartition(".")[2]: mark for mark in self.answer("mark", "week 3/提出.zip")}
        assert {suffix: (mark["student"], mark["verdict"]) for suffix, mark in marks.items()} == {
            "statewalk": (_STUDENTS[0], "wrong"),  # it is only begun
            "docx": ("Word Student", "right"),
            "xlsx": ("Excel Student", "right"),
            "html": ("Web Student", "right"),
            "txt": ("Wrong Student", "wrong"),
        }, marks
        assert 0 < marks["statewalk"]["score"] < 1

        gradebook = ("--gradebook", "class.xlsx", "--column", "Week 3", "--points", "10", "-o", "filled.xlsx")
        self.statewalk("mark", "week 3/提出.zip", *gradebook)
        points = dict(load_workbook(self.work / "filled.xlsx").active.values)
        assert (points["Word Student"], points["Absent Student"]) == (10, None)

        window = self.open_window("week 3/提出.zip")
        self.desktop.focus("^Mark")
        self.desktop.photograph("marks")
        self.desktop.press("Escape")
        self.quit(window)

    def _write_hand_ins(self) -> list[Path]:
        names = ("Word Student.docx", "Excel Student.xlsx", "Web Student.html", "Wrong Student.txt")
        word, excel, web, wrong = (self.work / name for name in names)
        document = Document()
        for state in self._right_answer(word.stem):
            document.add_paragraph(state)
        document.save(word)
        _save_workbook(excel, ["State"], *([state] for state in self._right_answer(excel.stem)))
        web.write_text("".join(f"<p>{state}</p>" for state in self._right_answer(web.stem)))
        first, second, third, fourth = self._right_answer(wrong.stem)
        wrong.write_text("\n".join([first, second, fourth, third]))
        return [self.work / "answer.statewalk", word, excel, web, wrong]

    def _right_answer(self, student: str) -> list[str]:
        assignment = tomllib.loads((self._homework / "assignment.toml").read_text("utf-8"))
        (puzzle,) = (each["puzzle"] for each in assignment["students"] if each["name"] == student)
        table = self.statewalk("trace", puzzle, "--steps", "4", "--csv")
        return [row["state"] for row in csv.DictReader(table.splitlines())]

    def check_a_learners_function(self) -> None:
        for take, is_correct in (("popleft", True), ("pop", False)):  # with a stack, it is not breadth-first
            (self.work / "探索.py").write_text(_SEARCH.replace("TAKE", take))
            verdict = self.answer("check-search", "探索.py", "jugs-3-5", "-a", "bfs")
            assert (verdict["correct"], "bfs" in verdict["behaves_like"]) == (is_correct, is_correct), verdict

    def check_a_learners_function_in_the_window(self) -> None:
        file = self.work / "bfs.py"
        file.write_text(_SEARCH.replace("TAKE", "popleft"))
        window = self.open_window(file.name)
        self.desktop.focus(_QUESTION)
        self.desktop.press("Tab", "space")  # from Cancel to Run it
        wait_until(file.with_suffix(".ran").exists)
        self.desktop.photograph("learners-function")
        self.quit(window)

    def check_a_heuristic(self) -> None:
        (self.work / "宿題.py").write_text("def h(state, goal):\n    return 99\n")
        assert self.answer("check-heuristic", "宿題.py", "five-puzzle")["admissible"] is False

    def solve_a_dot_graph(self) -> None:
        (self.work / "roads.dot").write_text("graph { A -- B [label=2]; B -- C [label=3]; A -- C [label=9] }")
        result = self.answer("solve", "roads.dot", "--start", "A", "--goal", "C")
        assert (result["states"], result["cost"]) == (["A", "B", "C"], 5)

    def export(self) -> None:
        shutil.copy(ROOT / "tests/samples/format-1/lesson.toml", self.work)
        for kind, source, name, start in (
            ("worksheet", "jugs-3-5", "問題.pdf", b"%PDF"),
            ("tree", "jugs-3-5", "tree.svg", b"<?xml"),
            ("map", "jugs-3-5", "map.png", b"\x89PNG"),
            ("solution", "jugs-3-5", "solution.gif", b"GIF8"),
            ("lesson", "lesson.toml", "slides.pdf", b"%PDF"),  # a child process draws these
        ):
            self.statewalk("export", kind, source, "-o", name)
            assert (self.work / name).read_bytes().startswith(start)
            shutil.copy(self.work / name, self.desktop.pictures)

    def solve_the_fifteen_puzzle(self) -> None:
        assert self.answer("solve", "fifteen-puzzle", "--seconds", "300")["optimal"]


def _save_workbook(path: Path, *rows: list[str]) -> None:
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(path)
