"""Uses the installer and the portable zip in dist/, under a new Wine."""

import getpass
import json
import re
import subprocess
import sys
from pathlib import Path
from threading import Thread
from zipfile import ZipFile

from common.desktop import Desktop, wait_until
from common.project import PYTHON, emptied
from common.trial import JUGS_SOLVED, WINDOW, Trial

from windows.build import FOLDER, INSTALLER, PORTABLE
from windows.python import WORK
from windows.wine import Wine, running_wine, windows_path

_OLDEST_BUILD = 17763  # Windows 10, version 1809
_UNSUITABLE, _RUNNING = 2, 3  # the installer's exit statuses


class WindowsTrial(Trial):
    def __init__(self, wine: Wine) -> None:
        self.wine = wine
        local, roaming = (
            wine.prefix / "drive_c/users" / getpass.getuser() / "AppData" / name
            for name in ("Local", "Roaming")
        )
        super().__init__(
            Desktop(wine.display, emptied(WORK / "trial")),
            work=emptied(wine.prefix / "drive_c/3年 B組"),
            data=local / "statewalk",
            user_site=roaming / f"Python/Python{PYTHON.replace('.', '')}/site-packages",
        )
        self.installed = local / "Programs/Statewalk"
        self.shortcut = roaming / "Microsoft/Windows/Start Menu/Programs/Statewalk.lnk"

        # Neither the working folder nor another Python's settings may hide a module of the package's.
        (self.work / "json.py").write_text("raise SystemExit('the wrong json')")
        wine.environment |= dict.fromkeys(("PYTHONHOME", "PYTHONPATH"), windows_path(self.work))

    def succeed(self, *command: str | Path) -> str:
        done = self.wine.run(*command, cwd=self.work)
        assert done.returncode == 0, f"{command} ended with {done.returncode}: {done.stdout}{done.stderr}"
        return done.stdout

    def statewalk(self, *arguments: str) -> str:
        return self.succeed(self.installed / "bin/statewalk.exe", *arguments)

    def open_window(self, *arguments: str) -> subprocess.Popen:
        return self._start(self.installed / "Statewalk.exe", *arguments, cwd=self.work)

    def double_click(self, file: Path) -> None:
        """Wine 8's own shell ignores a user's file types, so this follows the registry as Explorer does."""
        kind = self._file_class(file.suffix)
        command = self._file_class(rf"{kind}\shell\open\command").replace("%1", windows_path(file))
        self._start(*re.findall('"(.+?)"', command), cwd=file.parent)

    def run_bare_python(self) -> None:
        self.succeed(self.installed / "runtime/python.exe", "-c", "pass")

    def save_exercise(self, file: Path) -> None:
        """Under Wine 8, Qt's file dialog often never appears. The autosaved copy has the same contents."""
        (copy,) = self.data.rglob("*.exercise")
        file.write_bytes(copy.read_bytes())

    def _start(self, *command: str | Path, cwd: Path) -> subprocess.Popen:
        """Its output is read and dropped. Wine's complaints about sound would fill the pipe, and stop it."""
        process = self.wine.start(*command, cwd=cwd)
        Thread(target=process.communicate, daemon=True).start()
        return process

    def _file_class(self, key: str) -> str:
        said = self.succeed("reg", "query", rf"HKCU\Software\Classes\{key}", "/ve")
        return said.partition("REG_SZ")[2].strip()

    def _registered(self) -> str:
        keys = (
            r"Software\Classes\.statewalk",
            r"Software\Microsoft\Windows\CurrentVersion\Uninstall",
            "Environment",
        )
        return "".join(self.wine.run("reg", "query", f"HKCU\\{key}", "/s").stdout for key in keys)

    def _stored(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.data.rglob("*") if path.is_file()}

    def _pretend_to_be_build(self, number: int) -> None:
        key = r"HKLM\Software\Microsoft\Windows NT\CurrentVersion"
        for name in ("CurrentBuild", "CurrentBuildNumber"):
            self.succeed("reg", "add", key, "/v", name, "/d", str(number), "/f")
        assert f"10.0.{number}" in self.succeed("cmd", "/c", "ver")

    def be_refused_by_an_older_windows(self) -> None:
        self._pretend_to_be_build(_OLDEST_BUILD - 1)
        assert self.wine.run(INSTALLER, "/S").returncode == _UNSUITABLE
        assert not self.installed.exists()

    def install_on_the_oldest_windows(self) -> None:
        self._pretend_to_be_build(_OLDEST_BUILD)
        self.succeed(INSTALLER, "/S")
        assert self.shortcut.exists()
        assert r"Statewalk\bin" in self._registered()

    def race_search_and_present(self) -> None:
        desktop, window = self.desktop, self.open_window("open", "jugs-3-5")
        desktop.focus(WINDOW)
        wait_until(self._finishes_a_race)  # on a busy computer, the first moves may come before the rival
        desktop.press("ctrl+3")
        desktop.photograph("start-of-search")
        desktop.press("End")
        desktop.photograph("search")
        desktop.press("F5")
        wait_until(lambda: desktop.fills_the_screen(WINDOW))
        desktop.photograph("present")
        assert self.wine.run(INSTALLER, "/S").returncode == _RUNNING, "it installed over a running Statewalk"
        desktop.focus(WINDOW)
        desktop.press("Escape")
        self.quit(window)

    def _finishes_a_race(self) -> bool:
        self.desktop.press("ctrl+r", "ctrl+g")
        self.desktop.photograph("start-of-race")
        self.desktop.press(*JUGS_SOLVED)
        self.desktop.photograph("race")
        return any(record["opponent"] for record in self.answer("records"))

    def install_over_it(self) -> None:
        before, outdated = self._stored(), self.installed / "runtime/Lib/outdated.py"
        outdated.touch()
        self.succeed(INSTALLER, "/S")
        assert not outdated.exists()
        assert before and self._stored() == before
        assert self._registered().count(r"Statewalk\bin") == 1

    def uninstall(self) -> None:
        before, own_file = self._stored(), self.installed / "notes.txt"
        own_file.touch()
        self.succeed(self.installed / "Uninstall.exe", "/S")
        wait_until(lambda: "Statewalk" not in self._registered())
        assert list(self.installed.iterdir()) == [own_file]
        assert not self.shortcut.exists()
        assert self._stored() == before

    def play_from_the_portable_zip(self) -> None:
        before = self._stored()
        with ZipFile(PORTABLE) as archive:
            archive.extractall(self.work)
        folder = self.work / "Statewalk"
        window = self._start(folder / "Statewalk.exe", "open", "jugs-3-5", cwd=folder)
        self.desktop.focus(WINDOW)
        self.desktop.press(*JUGS_SOLVED)
        wait_until(lambda: json.loads(self.succeed(folder / "bin/statewalk.exe", "records", "--json")))
        self.quit(window)
        assert list((folder / "data").glob("records*"))
        assert self._stored() == before


def main() -> None:
    if not (INSTALLER.exists() and PORTABLE.exists() and FOLDER.exists()):
        sys.exit("Run make bundle-windows first.")
    with running_wine(emptied(WORK / "wine-for-trial"), FOLDER / "runtime/Lib/site-packages/PySide6") as wine:
        trial = WindowsTrial(wine)
        trial.run(
            trial.be_refused_by_an_older_windows,
            trial.install_on_the_oldest_windows,
            *trial.shared_steps(),
            trial.race_search_and_present,
            trial.install_over_it,
            trial.uninstall,
            trial.play_from_the_portable_zip,
        )


if __name__ == "__main__":
    main()
