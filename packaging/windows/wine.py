"""A private Wine that can run Statewalk. What it adds, Windows 10 has already, so none of it is shipped."""

import os
import re
import shutil
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from common import conda
from common.desktop import virtual_screen
from common.project import emptied, need_programs, run

from windows.python import CONDA_PREFIX, HERE, MINGW, WORK

GAPS = HERE / "wine_gaps"
_PROGRAMS = {
    "wine": "wine wine64 fonts-wine fonts-dejavu-core fonts-ipaexfont-gothic",
    **MINGW,
}
# No offers of .NET and Gecko, no crash dialog, no menu entries on the real desktop; WMI aborts Numba.
_OVERRIDES = "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;wbemprox=d;mscms=n;ucrtbase=n,b"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, prefix: Path, display: str) -> None:
        self.prefix, self.display = prefix, display
        kept = {
            name: value for name, value in os.environ.items() if not re.match("PYTHON|STATEWALK|QT_", name)
        }
        self.environment = kept | {
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
            "WINEQT_QPA_FONTDIR": windows_path(prefix / "fonts"),  # Wine drops QT_* and unwraps WINEQT_*
        }

    def start(self, *command: str | Path, cwd: Path | None = None) -> "subprocess.Popen[bytes]":
        """Python under Wine 8 starts only if all three streams are pipes."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen([_loader(), *command], env=self.environment, cwd=cwd, **pipes)

    def run(self, *command: str | Path, cwd: Path | None = None) -> "subprocess.CompletedProcess[str]":
        pipes = {"input": "", "capture_output": True, "encoding": "utf-8", "errors": "replace"}
        return subprocess.run([_loader(), *command], env=self.environment, cwd=cwd, timeout=600, **pipes)

    def quietly(self, *command: str) -> None:
        nowhere = subprocess.DEVNULL
        subprocess.run(command, env=self.environment, stdout=nowhere, stderr=nowhere, check=False)


def _loader() -> str:
    """Debian's `wine` is a script that asks for the 32-bit Wine at every start."""
    return shutil.which("wine64", path="/usr/lib/wine") or "wine"


@contextmanager
def running_wine(prefix: Path, qt_folder: Path) -> Iterator[Wine]:
    """It has a screen of its own, and all its programs end with it."""
    need_programs(_PROGRAMS)
    with virtual_screen() as display:
        wine = Wine(prefix, display)
        try:
            if not (prefix / "ready").exists():
                _prepare(wine, qt_folder)
            # Wine's services would otherwise start with the first program, and hold its pipes open.
            wine.quietly("wineserver", "--persistent")
            wine.quietly(_loader(), "wineboot")
            yield wine
        finally:
            wine.quietly("wineserver", "--kill")


def _prepare(wine: Wine, qt_folder: Path) -> None:
    print("Preparing Wine", flush=True)
    emptied(wine.prefix)
    wine.quietly(_loader(), "winecfg", "-v", "win10")
    # The screen has no window manager, so Wine must frame and size windows itself.
    wine.quietly(_loader(), "reg", "add", r"HKCU\Software\Wine\X11 Driver", "/v", "Managed", "/d", "N")
    _choose_system_font(wine)
    wine.quietly("wineserver", "--wait")
    system = wine.prefix / "drive_c/windows/system32"
    if not system.exists():
        sys.exit("Wine could not start. Run winecfg to see why.")
    for source in GAPS.glob("*.c"):
        _build_library(system / f"{source.stem}.dll", source)
    _add_icu(system, qt_folder)
    (system / "ucrtbase.dll").unlink()
    shutil.copy(CONDA_PREFIX / "ucrtbase.dll", system)  # NumPy aborts in Wine's own
    _add_fonts(emptied(wine.prefix / "fonts"))
    (wine.prefix / "ready").touch()


def _choose_system_font(wine: Wine) -> None:
    """Qt cannot find Wine's own font, and would take the first by name."""
    logfont = struct.pack("<5l8x64s", -12, 0, 0, 0, 400, "DejaVu Sans".encode("utf-16-le")).hex()
    key = r"HKCU\Control Panel\Desktop\WindowMetrics"
    for name in ("MessageFont", "MenuFont", "IconFont", "StatusFont"):
        wine.quietly(_loader(), "reg", "add", key, "/v", name, "/t", "REG_BINARY", "/d", logfont, "/f")


def _build_library(library: Path, source: Path) -> None:
    library.unlink(missing_ok=True)
    run("x86_64-w64-mingw32-gcc", "-shared", source, "-o", library)


def _add_icu(system: Path, qt_folder: Path) -> None:
    """Windows' ICU has plain names, and conda-forge's are numbered, so forward each that Qt uses."""
    libraries = conda.install(WORK / "icu", "win-64", "icu") / "Library/bin"
    number = next(libraries.glob("icuuc[0-9]*.dll")).stem.removeprefix("icuuc")
    for name in ("icuuc", "icudt"):
        shutil.copy(libraries / f"{name}{number}.dll", system)
    names = set(
        re.findall(r"\b(?:ucnv|UCNV)_\w+", (qt_folder / "Qt6Core.dll").read_text("latin-1"), re.ASCII)
    )
    forwards = "".join(f"{name} = icuuc{number}.{name}_{number}\n" for name in sorted(names))
    (WORK / "icu/icuuc.def").write_text(f"EXPORTS\n{forwards}")
    _build_library(system / "icuuc.dll", WORK / "icu/icuuc.def")


def _add_fonts(folder: Path) -> None:
    """Offscreen Qt knows only the fonts in one folder."""
    for font in Path("/usr/share/fonts").rglob("*.[ot]t[fc]"):
        if re.match(r"DejaVuSans|ipaexg|NotoSansCJK-Regular", font.name):
            shutil.copy(font, folder)
