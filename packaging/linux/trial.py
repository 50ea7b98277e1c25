"""Uses the archive in dist/ from an awkward folder, with no PATH and with another Python's settings."""

import subprocess
import sys
from pathlib import Path

from common.desktop import Desktop, virtual_screen, wait_until
from common.project import PYTHON, emptied, need_programs, run
from common.trial import Trial

from linux.build import ARCHIVE, WORK

_DESKTOP_TOOLS = {
    "gio": "libglib2.0-bin",
    "update-mime-database": "shared-mime-info",
    "update-desktop-database": "desktop-file-utils",
}


class LinuxTrial(Trial):
    def __init__(self, desktop: Desktop) -> None:
        home = emptied(WORK / "home-for-trial")
        user_site = home / f".local/lib/python{PYTHON}/site-packages"
        super().__init__(desktop, emptied(home / "work"), home / ".local/share/statewalk", user_site)
        place = emptied(home / "3年 B組's $50% folder")
        run("tar", "--extract", "--file", ARCHIVE, "--directory", place)
        (self.folder,) = place.iterdir()
        self.link = home / "a link"
        self.link.symlink_to((self.folder / "statewalk").relative_to(home))
        self.menu_entry = home / ".local/share/applications/statewalk.desktop"

        # Neither the working folder nor PYTHONPATH may hide a module of the package's.
        (self.work / "json.py").write_text("raise SystemExit('the wrong json')")
        self.bare_environment = {"HOME": str(home), "PATH": "", "DISPLAY": desktop.display}
        self.environment = self.bare_environment | {
            "PYTHONHOME": str(self.work),
            "PYTHONPATH": str(self.work),
        }
        self.desktop_environment = self.environment | {"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}

    def succeed(self, *command: str | Path, environment: dict[str, str]) -> str:
        done = subprocess.run(
            command, cwd=self.work, env=environment, capture_output=True, encoding="utf-8", timeout=600
        )
        assert done.returncode == 0, f"{command} ended with {done.returncode}: {done.stderr}"
        return done.stdout

    def statewalk(self, *arguments: str) -> str:
        """With no display, which a command must not need."""
        environment = {name: value for name, value in self.environment.items() if name != "DISPLAY"}
        return self.succeed(self.link, *arguments, environment=environment)

    def open_window(self, *arguments: str) -> subprocess.Popen:
        return subprocess.Popen([self.link, *arguments], cwd=self.work, env=self.environment)

    def double_click(self, file: Path) -> None:
        """GNOME's and Xfce's file managers open a file with the same library."""
        subprocess.run(["gio", "open", file], cwd=file.parent, env=self.desktop_environment, check=True)

    def run_bare_python(self) -> None:
        self.succeed(self.folder / "runtime/bin/python3", "-c", "pass", environment=self.bare_environment)

    def save_exercise(self, file: Path) -> None:
        self.desktop.press("ctrl+s")
        self.desktop.focus("^Save")
        self.desktop.press("Home", "shift+End")  # so that typing replaces the suggested name
        self.desktop.type(file.name)
        self.desktop.photograph("saving")
        self.desktop.press("Return")
        wait_until(file.exists)

    def add_to_the_menu(self) -> None:
        self.succeed(self.folder / "add-to-menu", environment=self.desktop_environment)
        run("desktop-file-validate", self.menu_entry)

    def remove_from_the_menu(self) -> None:
        self.succeed(self.folder / "add-to-menu", "--remove", environment=self.environment)
        assert not self.menu_entry.exists()


def main() -> None:
    if not ARCHIVE.exists():
        sys.exit("Run make bundle-linux first.")
    need_programs(_DESKTOP_TOOLS)
    with virtual_screen() as display:
        trial = LinuxTrial(Desktop(display, emptied(WORK / "trial")))
        trial.run(trial.add_to_the_menu, *trial.shared_steps(), trial.remove_from_the_menu)


if __name__ == "__main__":
    main()
