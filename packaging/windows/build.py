"""Builds the installer and the portable zip in dist/."""

import argparse
import platform
import shutil
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from common import conda, icon, licences, pruning, qt_notices
from common.project import DIST, PYTHON, copy_statewalk, emptied, need_programs, requirements, run, version
from PIL import Image

from windows import python
from windows.libraries import missing_libraries
from windows.python import HERE, PYTHON_DLL, WORK

INSTALLER = DIST / f"statewalk-{version()}-windows-x86_64-setup.exe"
PORTABLE = DIST / f"statewalk-{version()}-windows-x86_64-portable.zip"
FOLDER, PARTS = WORK / "Statewalk", WORK / "parts"
_MOST_BYTES = 80_000_000
_ICON_SIDES = (256, 64, 48, 40, 32, 24, 20, 16)
_PORTABLE_NOTE = (
    "Statewalk keeps your puzzles, records and settings in this folder.\r\n"
    "To upgrade, move it into the folder of the newer Statewalk.\r\n"
)


def build_runtime(runtime: Path) -> None:
    site = python.assemble(runtime, requirements("fifteen"))
    python.isolate(runtime)
    copy_statewalk(site)
    for script in (HERE / "runtime").glob("*.py"):
        shutil.copy(script, runtime)
    licences.gather(FOLDER / "licences", site, python.CONDA_PREFIX, python.SHIPPED)
    qt_notices.gather(FOLDER / "licences/Qt", site)
    pruning.prune_standard_library(runtime / "Lib")
    pruning.prune_libraries(site)
    pruning.remove(site, "shiboken6/vc[aco]*.dll", "shiboken6/concrt140.dll", "numba/np/ufunc/tbbpool.*")
    platforms = ("plugins/platforms/qwindows.dll", "plugins/platforms/qoffscreen.dll")
    pruning.prune_qt(site, "msvcp140*.dll", "vcruntime140*.dll", *platforms)
    # A .pyc file is the same on every platform, so this machine's build of that Python writes them.
    this_machine = {"x86_64": "linux-64", "aarch64": "linux-aarch64"}[platform.machine()]
    compiler = conda.install(WORK / "compiler", this_machine, f"python={PYTHON}") / "bin/python"
    pruning.compile_all(compiler, runtime / "Lib")


def draw_pictures() -> None:
    largest, *others = map(icon.drawn, _ICON_SIDES)
    largest.save(PARTS / "statewalk.ico", sizes=[(side, side) for side in _ICON_SIDES], append_images=others)
    side_picture, mark = Image.new("RGB", (328, 628), "#d8eef5"), icon.drawn(208)
    side_picture.paste(mark, (60, 90), mark)
    side_picture.save(PARTS / "side.bmp")


def build_launchers() -> None:
    numbers = version().replace(".", ",")
    (PARTS / "version.h").write_text(f'#define VERSION "{version()}"\n#define VERSION_NUMBERS {numbers},0\n')
    shutil.copy(HERE / "launcher.manifest", PARTS)
    run("x86_64-w64-mingw32-windres", "-I.", HERE / "launcher.rc", "resources.o", cwd=PARTS)
    (FOLDER / "bin").mkdir()
    for name, kind in (("Statewalk.exe", "-mwindows"), ("bin/statewalk.exe", "-DCONSOLE")):
        run(
            *("x86_64-w64-mingw32-gcc", "-Wall", "-Werror", "-Os", "-s", "-municode", kind),
            *("-D_WIN32_WINNT=0x0A00", f'-DPYTHON_DLL=L"{PYTHON_DLL}"', "-Wl,--stack,4194304"),
            *(HERE / "launcher.c", PARTS / "resources.o", "-o", FOLDER / name),
        )


def _files() -> list[Path]:
    return sorted(path for path in FOLDER.rglob("*") if path.is_file())


def pack_portable() -> None:
    with ZipFile(PORTABLE, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in _files():
            archive.write(path, path.relative_to(FOLDER.parent))
        archive.writestr(
            "Statewalk/runtime/portable", "While this file is here, data is kept in ..\\data.\r\n"
        )
        archive.writestr("Statewalk/data/README.txt", _PORTABLE_NOTE)


def pack_installer(is_quick: bool) -> None:
    names = {
        "VERSION": version(),
        "FOLDER": FOLDER,
        "ICON": PARTS / "statewalk.ico",
        "SIDE_PICTURE": PARTS / "side.bmp",
        "PYTHON_DLL": PYTHON_DLL,
        "KILOBYTES": sum(path.stat().st_size for path in _files()) // 1024,
        "QUICK": int(is_quick),
        "OUTPUT": INSTALLER,
    }
    definitions = (f"-D{name}={value}" for name, value in names.items())
    run("makensis", "-V2", "-INPUTCHARSET", "UTF8", *definitions, HERE / "installer.nsi")


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bundle-windows", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave the installer uncompressed")
    is_quick = parser.parse_args().quick
    need_programs({"makensis": "nsis", **python.MINGW})
    emptied(FOLDER)
    emptied(PARTS)
    DIST.mkdir(exist_ok=True)
    print("Gathering Python and the libraries", flush=True)
    build_runtime(FOLDER / "runtime")
    draw_pictures()
    build_launchers()
    if missing := missing_libraries(FOLDER):
        sys.exit(f"These libraries are needed, and are not in the package: {missing}")
    print("Compressing, which takes a few minutes", flush=True)
    pack_installer(is_quick)
    pack_portable()
    for package in (INSTALLER, PORTABLE):
        print(f"dist/{package.name}  {package.stat().st_size / 1e6:.1f} MB")
    if not is_quick and INSTALLER.stat().st_size > _MOST_BYTES:
        sys.exit(f"The installer must not be larger than {_MOST_BYTES // 10**6} MB.")


if __name__ == "__main__":
    main()
