"""The parts of packaging/ that need no download. `make try-windows` uses the packages themselves."""

import importlib
import json
import re
from pathlib import Path

import pytest

import statewalk

ROOT = Path(__file__).parents[1]


@pytest.fixture
def common(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return lambda name: importlib.import_module(f"common.{name}")


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def wheel(name, *files):
    about = {"METADATA": f"Name: {name}\nVersion: 1.5\nLicense: MIT\n", "RECORD": ""}
    about |= dict.fromkeys(files, f"{name}'s terms")
    about["RECORD"] = "".join(f"{name}-1.5.dist-info/{file},,\n" for file in about)
    return {f"{name}-1.5.dist-info/{file}": text for file, text in about.items()}


def test_a_package_has_the_version_of_the_source(common):
    assert common("project").version() == statewalk.__version__


def test_pruning_keeps_every_qt_module_that_is_imported_and_drops_the_rest(common, tmp_path):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    used = set(re.findall(r"PySide6\.Qt(\w+)", source))
    needed = {"__init__.py", "translations/qtbase_ja.qm", "plugins/platforms/qwindows.dll"}
    needed |= {file for name in used for file in (f"Qt{name}.pyd", f"Qt6{name}.dll")}
    unused = {
        "Qt6Quick.dll",
        "Qt6SvgWidgets.dll",
        "translations/qtbase_de.qm",
        "plugins/platforms/qminimal.dll",
    }
    write(tmp_path / "PySide6", dict.fromkeys(needed | unused, ""))
    (tmp_path / "statewalk/resources/locale/ja").mkdir(parents=True)
    common("pruning").prune_qt(tmp_path, "plugins/platforms/qwindows.dll")
    assert listing(tmp_path / "PySide6") == needed


def test_each_shipped_part_has_its_licence_and_so_has_qt(common, tmp_path, monkeypatch):
    write(tmp_path / "site", wheel("new", "licenses/LICENSE") | wheel("old", "COPYING"))
    write(tmp_path / "gnu", {"LGPL-3": "", "GPL-3": "", "LGPL-2.1": ""})
    monkeypatch.setattr(common("licences"), "_GNU_TEXTS", tmp_path / "gnu")
    for name in ("python", "tk"):
        record = {"name": name, "version": "3", "extracted_package_dir": str(tmp_path / name)}
        write(
            tmp_path, {f"conda/conda-meta/{name}.json": json.dumps(record), f"{name}/info/licenses/TERMS": ""}
        )
    common("licences").gather(tmp_path / "licences", tmp_path / "site", tmp_path / "conda", ["python"])
    texts = {"new/LICENSE", "old/COPYING", "python/TERMS", "Qt/LGPL-3.txt", "Qt/GPL-3.txt", "README.txt"}
    assert listing(tmp_path / "licences") == {*texts, "lxml/LGPL-2.1.txt"}
    assert re.search(r"old +1\.5 +MIT", (tmp_path / "licences/README.txt").read_text())


def test_a_library_without_a_licence_text_stops_the_build(common, tmp_path):
    write(tmp_path / "site", wheel("bare"))
    with pytest.raises(SystemExit, match="bare has no licence"):
        common("licences").gather(tmp_path / "licences", tmp_path / "site", tmp_path / "conda")


BILL = """\
PackageName: Gui
SPDXID: SPDXRef-Package-qtbase-qt-module-Gui
PackageLicenseConcluded: LGPL-3.0-only

PackageName: Gui_Attribution_scaling
SPDXID: SPDXRef-Package-qtbase-qt-3rdparty-sources-Gui-Attribution-scaling
PackageLicenseConcluded: (MIT OR Zlib) AND LicenseRef-Own
PackageCopyrightText: <text>Copyright the first author
Copyright the second author</text>
PackageComment: <text>
    Name: Smooth scaling
</text>

PackageName: Network_Attribution_suffixes
SPDXID: SPDXRef-Package-qtbase-qt-3rdparty-sources-Network-Attribution-suffixes
PackageLicenseConcluded: MPL-2.0

LicenseID: LicenseRef-Own
ExtractedText: <text>Its own terms,
on two lines.</text>
"""


def test_code_inside_the_shipped_parts_of_qt_has_its_authors_and_licence_texts(common):
    qt = common("qt_notices")
    pieces = qt.shipped_pieces(BILL)
    authors = "Copyright the first author\nCopyright the second author"
    assert pieces == [("Smooth scaling", "(MIT OR Zlib) AND LicenseRef-Own", authors)]
    standard = {name: f"The terms of {name}." for name in ("MIT", "Zlib", "IJG", "MPL-2.0")}
    text = qt.notices(pieces, standard | qt.own_licences(BILL))
    assert re.findall(r"The terms of (.+)\.", text) == ["IJG", "MIT", "Zlib"]
    assert authors in text and "Its own terms,\non two lines." in text


def test_code_inside_qt_stops_the_build_if_it_cannot_be_listed_or_its_licence_is_unknown(common):
    qt = common("qt_notices")
    with pytest.raises(SystemExit, match="lists no third-party code"):
        qt.shipped_pieces(BILL.replace("3rdparty", "other"))
    with pytest.raises(SystemExit, match=r"not known: LicenseRef-Own, Zlib$"):
        qt.notices(qt.shipped_pieces(BILL), {"MIT": "", "IJG": ""})
