"""Makes the manual's pictures from the real window. Name some of them to make only those."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageQt
from PySide6.QtGui import QGuiApplication, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from statewalk.classroom.homework.assignment import read_assignment
from statewalk.classroom.lessons import built_in_lesson, read_lesson
from statewalk.cli.app import app as commands
from statewalk.gui.families.path_view import move_frame
from statewalk.gui.handouts.searches import animation_stops
from statewalk.gui.shell.app import start_qt
from tests.tools.driver import Driver, wait
from tests.tools.exercises import do_exercise, hand_in, open_exercise

DOCS = Path(__file__).parents[2] / "docs"
PICTURES = DOCS / "pictures"
SIZE = (1280, 760)
# The animations stand side by side in the README, so their window is small and has no library.
ANIMATION_SIZE = (1024, 660)
ANIMATION_WIDTH = 840
FRAME_MILLISECONDS = 70


def photo(widget):
    return ImageQt.fromqpixmap(widget.grab()).convert("RGB")


def save(name, widget):
    wait(400)  # for thumbnails and glides
    photo(widget).save(PICTURES / f"{name}.png", optimize=True)


def save_animation(name, frames):
    """`frames` are pairs of a picture and its milliseconds."""
    width, height = frames[0][0].size
    size = (ANIMATION_WIDTH, ANIMATION_WIDTH * height // width)
    pictures = [picture.resize(size, Image.Resampling.LANCZOS) for picture, _ in frames]
    palette = pictures[-1].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    durations = [milliseconds for _, milliseconds in frames]
    first.save(PICTURES / f"{name}.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def hold(view, path, move, progress):
    """Stop a scene at one instant of a move."""
    view.show_still(replace(move_frame(path, move), progress=progress))


def film(view, frame, take_photo, rest=400):
    """One move, an instant at a time, so that a busy machine drops no frame."""
    count = view.scene.duration(frame) // FRAME_MILLISECONDS
    for instant in range(1, count + 1):
        view.show_still(replace(frame, progress=instant / count))
        yield take_photo(), FRAME_MILLISECONDS if instant < count else rest


def make_small(app):
    app.window.resize(*ANIMATION_SIZE)
    if app.workspace.library.isVisible():
        app.press("Ctrl+L")
    wait(400)


def river(app):
    mode = app.open("wolf-goat-cabbage")
    make_small(app)
    frames = [(photo(app.window), 1200)]
    crossings = ["+goat", "", "+wolf", "+goat", "+cabbage", "", "+goat"]
    for number, passenger in enumerate(crossings):
        app.play_by_mouse([f"farmer{passenger}"])
        frame = move_frame(app.game.played(), number)
        frames += film(mode.board, frame, lambda: photo(app.window))
    app.see_the_card()
    wait(2500)
    save_animation("river", [*frames, (photo(app.window), 2500)])


def compare(app):
    mode = app.open("textbook-eight", "compare")
    make_small(app)
    stops = [stop for stop in animation_stops(mode.lockstep, mode.last)[::2] if stop > 8]
    finishes, frames = mode.lockstep.finishes(), []
    for stop in sorted({*stops, *finishes}):
        mode.seek(stop)
        wait(300)
        frames.append((photo(app.window), 2000 if stop in finishes else 220))
    save_animation("compare", frames)


def own_solver(app):
    """What the guide's program prints, beside the window into which it was pasted."""
    guide = (DOCS / "your-own-solver.md").read_text("utf-8")
    program = re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1]
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    output = QPlainTextEdit(f"$ python crossing.py\n{printed}")
    output.setStyleSheet(
        "background: #1d2530; color: #e8edf2; selection-background-color: #176d8c; selection-color: white;"
        "font: 18px 'DejaVu Sans Mono'; padding: 14px 6px; border: none; border-radius: 0"
    )
    output.resize(264, ANIMATION_SIZE[1])

    def both():
        left, right = photo(output), photo(app.window)
        picture = Image.new("RGB", (left.width + right.width, right.height))
        picture.paste(left)
        picture.paste(right, (left.width, 0))
        return picture

    def select_state(number):
        cursor = QTextCursor(output.document().findBlockByNumber(number + 2))
        cursor.select(QTextCursor.SelectionType.LineUnderCursor)
        output.setTextCursor(cursor)

    app.open("missionaries")
    make_small(app)
    QGuiApplication.clipboard().setText(printed)
    app.menu("Paste puzzle")
    wait(1000)
    app.settle()
    mode = app.mode
    mode.seek(0)
    app.come_to_rest()
    select_state(0)
    frames = [(both(), 1200)]
    for step in range(1, mode.last + 1):
        mode.seek(step - 1)
        mode.nudge(1)
        select_state(step)
        frame = mode.view.frame
        frames += film(mode.view, frame, both, rest=3500 if frame.refused else 400)
    save_animation("own-solver", frames)


def jugs(app):
    mode = app.open("jugs-8-5")
    app.play_by_mouse(["fill 2", "pour 2 1", "fill 2", "pour 2 1"])
    hold(mode.board, app.game.played(), 3, 0.5)
    save("jugs", app.window)


def race(app):
    app.open("eight-puzzle")
    app.press("Ctrl+G")
    app.settle()
    app.click(app.mode.panel.rivals.buttons["fox"])
    app.play_by_mouse(app.mode.rival_loader.entry.path.moves[:4])
    wait(round(app.session.race.entry.times[5] * 1000))
    save("race", app.window)


def editor(app):
    app.open("wolf-goat-cabbage")
    app.menu("Edit a copy…")
    dialog = app.dialog()
    dialog.resize(*SIZE)
    app.settle()
    save("editor", dialog)
    dialog.close()


def search(app):
    app.open("spiral", "search", view="tree", algorithm="astar").seek(3)
    save("search", app.window)


def roads(app):
    mode = app.open("romania", "search", view="map", algorithm="astar")
    mode.seek(mode.last)
    save("roads", app.window)


def state_map(app):
    app.session.change_settings(theme="dark")
    app.open("missionaries", "map")
    save("map", app.window)


def your_turn(app):
    app.open("wolf-goat-cabbage", "search", algorithm="bfs")
    app.click_button("Your turn")
    app.settle()
    do_exercise(app, until=lambda attempt: len(attempt.tree.nodes) > 4 and len(attempt.made) > 1)
    app.mode.stage.board.finish()
    app.come_to_rest()
    save("your-turn", app.window)


def lesson(app):
    app.window.lessons.start(read_lesson(built_in_lesson("uninformed-search")))
    app.press("F5", "N")
    app.window.resize(*SIZE)
    app.settle()
    app.press("PgDown", "PgDown", "PgDown")
    save("lesson", app.window)


def marking(app):
    slips = [[], ["kept-duplicate"], [], [], ["wrong-node"], ["kept-duplicate"], []]
    Path("class.txt").write_text("".join(f"Student {number}\n" for number in range(1, len(slips) + 2)))
    setting = "homework eight-puzzle --roster class.txt -o week-3 --steps 4 --seed 1 --title Week-3"
    commands(setting.split(), standalone_mode=False)
    week = Path("week-3").resolve()
    for name, slip in zip(read_assignment(week / "assignment.toml").file_names(), slips, strict=False):
        open_exercise(app, week / "students" / f"{name}.statewalk")
        do_exercise(app, slip)
        hand_in(app, week / f"{name}.statewalk")
    app.window.documents.open_file(week)
    app.settle()
    dialog = app.window.documents.marking.dialog
    dialog.resize(*SIZE)
    save("marking", dialog)


MAKERS = [
    river,
    compare,
    own_solver,
    jugs,
    race,
    editor,
    search,
    roads,
    state_map,
    your_turn,
    lesson,
    marking,
]

if __name__ == "__main__":
    os.environ.update(QT_QPA_PLATFORM="offscreen", LANGUAGE="en")
    for make in MAKERS:
        if make.__name__ in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as home, chdir(home):
                os.environ["STATEWALK_HOME"] = home
                start_qt()
                driver = Driver(SIZE)
                make(driver)
                driver.close()
