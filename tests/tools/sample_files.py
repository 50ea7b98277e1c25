"""The files that the stress run and the kill run open: a class's work, a gradebook and a learner's Python."""

from statewalk import load
from statewalk.classroom.exercise.attempt import ExerciseAttempt
from statewalk.classroom.exercise.files import exercise_text, parse_exercise_code
from statewalk.classroom.homework.assignment import Assignment, Student, assignment_text
from statewalk.game.game import Game
from statewalk.game.saves import save_text
from statewalk.search.options import Options
from tests.tools.preparing import BY_HAND
from tests.tools.searches import BFS_SOURCE

NAMES = ["Ada", "Bo", "山田", "Dee", "Eve"]


class SampleFiles:
    def __init__(self, folder):
        """The files are written unless the folder exists."""
        self.folder = folder
        self.work, self.zip = folder / "week", folder / "week" / "late.zip"
        self.gradebook, self.assignment = folder / "grades.csv", self.work / "assignment.toml"
        self.exercise, self.lesson = folder / "exercise.statewalk", folder / "lesson.toml"
        self.solver, self.heuristic = folder / "solver.py", folder / "heuristic.py"
        if not folder.exists():
            self.work.mkdir(parents=True)
            self._write_class_work()
            rows = [f"{name},{4100 + seat},A," for seat, name in enumerate(NAMES)]
            exercise = parse_exercise_code("exercise:astar,expansions=40@hardest-eight")
            for path, text in {
                self.gradebook: "\n".join(["Student,ID,Section,Jugs (88)", "Points Possible,,,20", *rows]),
                self.exercise: exercise_text(exercise),
                self.lesson: BY_HAND,
                self.solver: BFS_SOURCE,
                self.heuristic: "def h(state, goal):\n    return 1\n",
            }.items():
                path.write_text(text, encoding="utf-8")

    def _write_class_work(self):
        """A wrong trace, a saved game, a broken file, one with no name, and an exercise with a slip."""
        from tests.tools.answers import hand_in, zipped  # slow to import, and each killed process would wait

        students = [Student(name, load(f"jugs:{3 + 2 * seat},16:goal=8")) for seat, name in enumerate(NAMES)]
        assignment = Assignment("Jugs", tuple(students), Options("dfs"), 6)
        attempt = ExerciseAttempt(assignment.exercise_of(students[3]))
        attempt.act(attempt.right_action())
        attempt.act(attempt.right_action())
        attempt.act(attempt.right_action()._replace(kind="done", value=""))
        late = {"Dee.statewalk": exercise_text(attempt.exercise, attempt.actions).encode()}
        hand_in(
            self.work,
            {
                self.assignment.name: assignment_text(assignment).encode(),
                "Ada.txt": ["0,0", "3,0", "0,3", "3,3"],
                "Bo.statewalk": save_text(Game(students[1].puzzle)).encode(),
                "山田.statewalk": ["{"],
                "unnamed.txt": ["0,0", "0,16"],
                self.zip.name: zipped(late),
            },
        )
