"""Gathers the licence texts of everything in a package, with a list of its parts."""

import re
import shutil
import sys
from collections.abc import Collection
from importlib.metadata import distributions
from pathlib import Path

from common import conda

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors|sboms", re.IGNORECASE)
_GNU_TEXTS = Path("/usr/share/common-licenses")
# lxml has libiconv built in, and gives only a link to its licence.
_LEFT_OUT_OF_WHEELS = (("Qt", "LGPL-3"), ("Qt", "GPL-3"), ("lxml", "LGPL-2.1"))
_PREFACE = """\
Statewalk comes with the software listed below. Each part's licence is in the folder of its name.

Qt, PySide6 and Shiboken6 are copyright The Qt Company Ltd. and other contributors. They are used,
unchanged, under the GNU Lesser General Public License 3; its text is in the folder Qt. The Qt Project
publishes their source, as qtbase, qtsvg, qtimageformats and pyside-setup of the version below.
The notices of other people's code inside Qt are in the same folder, starting with third-party.txt.

They are shared libraries, and you may replace them. Put the folders PySide6 and shiboken6 of another
build, such as those in the PySide6-Essentials and shiboken6 wheels, in place of the ones in
{site}. Nothing checks that they are the originals.

"""


def gather(folder: Path, site: Path, conda_prefix: Path, conda_names: Collection[str] | None = None) -> None:
    """Fills `folder`, which is at the top of the package. `conda_names` are those shipped, if not all."""
    parts = [*_wheels(folder, site), *_conda_packages(folder, conda_prefix, conda_names)]
    for part, name in _LEFT_OUT_OF_WHEELS:
        if not (_GNU_TEXTS / name).exists():
            sys.exit(
                f"{part}'s licence must be shipped, and {_GNU_TEXTS / name} is missing. Build on Debian."
            )
        (folder / part).mkdir(exist_ok=True)
        shutil.copyfile(_GNU_TEXTS / name, folder / part / f"{name}.txt")
    lines = [f"{name:<22}{version:<14}{licence}\n" for name, version, licence in sorted(parts)]
    preface = _PREFACE.format(site=site.relative_to(folder.parent))
    (folder / "README.txt").write_text(preface + "".join(lines), "utf-8")


def _wheels(folder: Path, site: Path) -> list[tuple[str, str, str]]:
    parts = []
    for wheel in distributions(path=[str(site)]):
        name, about = wheel.name.lower(), wheel.metadata
        files = [file for file in wheel.files or [] if file.parts[0].endswith(".dist-info")]
        texts = [file for file in files if _LICENCE_FILE.search("/".join(file.parts[1:]))]
        if not texts:
            sys.exit(f"{name} has no licence text to ship.")
        for text in texts:
            target = folder.joinpath(name, *(part for part in text.parts[1:] if part != "licenses"))
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(site / text, target)
        stated = about.get("License-Expression") or about.get("License") or ""
        parts.append((name, wheel.version, stated if 0 < len(stated) < 70 else "see its folder"))
    return parts


def _conda_packages(folder: Path, prefix: Path, names: Collection[str] | None) -> list[tuple[str, str, str]]:
    parts = []
    for record in conda.installed(prefix):
        if names is None or record["name"] in names:
            texts = conda.licence_folder(record)
            if texts.exists():  # SQLite, which is in the public domain, has none
                shutil.copytree(texts, folder / record["name"], dirs_exist_ok=True)
            parts.append((record["name"], record["version"], record.get("license", "")))
    return parts
