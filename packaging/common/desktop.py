"""A virtual screen, whose windows are worked from outside with real key presses."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab

from common.project import need_programs

_PATIENCE_SECONDS = 240


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.5)


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Gives the value for DISPLAY. Its windows end with it."""
    need_programs({"Xvfb": "xvfb"})
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class Desktop:
    """A window is found by its title, which is given as a regular expression."""

    def __init__(self, display: str, pictures: Path) -> None:
        need_programs({"xdotool": "xdotool"})
        self.display, self.pictures = display, pictures

    def _xdotool(self, *arguments: str) -> str:
        environment = os.environ | {"DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
        return subprocess.run(["xdotool", *arguments], env=environment, capture_output=True, text=True).stdout

    def windows(self, title: str) -> list[str]:
        return self._xdotool("search", "--onlyvisible", "--name", title).split()

    def focus(self, title: str) -> None:
        wait_until(lambda: self.windows(title))
        time.sleep(3)  # it is shown before it listens
        self._xdotool("windowfocus", self.windows(title)[-1])
        time.sleep(1)

    def fills_the_screen(self, title: str) -> bool:
        width, height = self._xdotool("getdisplaygeometry").split()
        return any(
            f"{width}x{height}" in self._xdotool("getwindowgeometry", each) for each in self.windows(title)
        )

    def press(self, *keys: str) -> None:
        self._xdotool("key", "--delay", "400", *keys)

    def type(self, text: str) -> None:
        self._xdotool("type", "--delay", "100", text)

    def photograph(self, name: str) -> None:
        """Once the picture is still; a clock or confetti may keep it from ever being."""
        picture = None
        for _try in range(6):
            time.sleep(3)
            earlier, picture = picture, ImageGrab.grab(xdisplay=self.display)
            if picture == earlier:
                break
        picture.save(self.pictures / f"{name}.png")
