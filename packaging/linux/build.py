"""Builds the archive in dist/."""

import argparse
import platform
import shutil
import sys
from pathlib import Path

from common import conda, licences, pruning, qt_notices
from common.project import (
    BUILD,
    DIST,
    GLIBC,
    PYTHON,
    copy_statewalk,
    emptied,
    need_programs,
    requirements,
    run,
    version,
)

from linux import libraries

HERE, WORK = Path(__file__).parent, BUILD / "linux"
FOLDER = WORK / "package" / f"statewalk-{version()}"
ARCHIVE = DIST / f"statewalk-{version()}-linux-x86_64.tar.xz"
_CONDA_PREFIX, _RUNTIME = WORK / "conda", FOLDER / "runtime"
_INTERPRETER, _STANDARD = _RUNTIME / "bin/python3", _RUNTIME / f"lib/python{PYTHON}"
_SITE = _STANDARD / "site-packages"
_UNUSED_EXTENSIONS = "_crypt _curses _hashlib _ssl _test _tkinter _xx nis readline xx"
_QT_FOR_LINUX = (
    "Qt/lib/libicu*",
    *(f"Qt/lib/libQt6{name}.so.6" for name in ("DBus", "XcbQpa", "WaylandClient")),
    *(f"Qt/plugins/platforms/libq{name}.so" for name in ("xcb", "wayland", "offscreen")),
    *(f"Qt/plugins/platforminputcontexts/lib{name}*" for name in ("compose", "ibus")),
    "Qt/plugins/platformthemes",
    "Qt/plugins/wayland-decoration-client",
    "Qt/plugins/wayland-shell-integration/libxdg-shell.so",
)


def gather_python() -> None:
    conda.install(_CONDA_PREFIX, "linux-64", f"python={PYTHON}", "icu=73", *libraries.FOR_QT)
    _INTERPRETER.parent.mkdir(parents=True)
    shutil.copy(_CONDA_PREFIX / "bin/python3", _INTERPRETER)
    unwanted = shutil.ignore_patterns("site-packages", "config-*", "__pycache__")
    shutil.copytree(_CONDA_PREFIX / f"lib/python{PYTHON}", _STANDARD, ignore=unwanted)
    pruning.prune_standard_library(_STANDARD)
    pruning.remove(_STANDARD / "lib-dynload", *(f"{name}*" for name in _UNUSED_EXTENSIONS.split()))
    libraries.copy(libraries.FOR_PYTHON, _CONDA_PREFIX, _RUNTIME / "lib")
    run("strip", "--strip-unneeded", _INTERPRETER, *_RUNTIME.rglob("*.so"), *_RUNTIME.rglob("*.so.*"))


def gather_wheels() -> None:
    platforms = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(GLIBC, 4, -1))]
    run(
        *(sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", _SITE),
        *("--only-binary=:all:", "--python-version", PYTHON),
        *(f"--platform={name}_x86_64" for name in platforms),
        *requirements("fifteen"),
    )


def build_folder() -> None:
    emptied(FOLDER.parent)
    gather_python()
    gather_wheels()
    copy_statewalk(_SITE)
    # Qt's wheel has ICU, but not its licence.
    shipped = {"python", "icu", *libraries.FOR_PYTHON, *libraries.FOR_QT}
    licences.gather(FOLDER / "licences", _SITE, _CONDA_PREFIX, shipped)
    qt_notices.gather(FOLDER / "licences/Qt", _SITE)
    pruning.prune_libraries(_SITE)
    pruning.remove(_SITE, "numba/np/ufunc/tbbpool.*", "numba/np/ufunc/omppool.*")
    pruning.prune_qt(_SITE, *_QT_FOR_LINUX)
    libraries.copy(libraries.FOR_QT, _CONDA_PREFIX, _SITE / "PySide6/Qt/lib")
    if missing := libraries.missing(_RUNTIME):
        sys.exit(f"The package lacks these libraries: {', '.join(missing)}")
    for name in ("statewalk", "add-to-menu"):
        Path(shutil.copy(HERE / name, FOLDER)).chmod(0o755)
    shutil.copy(HERE / "menu_entry.py", _RUNTIME)
    pruning.compile_all(_INTERPRETER, _STANDARD)


def pack(level: int) -> None:
    DIST.mkdir(exist_ok=True)
    unfinished = WORK / ARCHIVE.name
    run(
        *("tar", "--create", "--file", unfinished, f"--use-compress-program=xz -T0 -{level}"),
        *("--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--mode=u+w,go-w,a+rX"),
        *("--directory", FOLDER.parent, FOLDER.name),
    )
    shutil.move(unfinished, ARCHIVE)


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bundle-linux", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="compress lightly")
    is_quick = parser.parse_args().quick
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        sys.exit("The Linux package is built on Linux, on an x86-64 processor.")
    need_programs({"strip": "binutils", "readelf": "binutils", "xz": "xz-utils"})
    print("Gathering Python and the libraries", flush=True)
    build_folder()
    print("Compressing", flush=True)
    pack(0 if is_quick else 6)
    print(f"{ARCHIVE.relative_to(DIST.parent)}: {ARCHIVE.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
