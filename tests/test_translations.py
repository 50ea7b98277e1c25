import os
import re
import subprocess
import sys
from string import Formatter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel

from statewalk import load
from statewalk.game.storage import Storage
from statewalk.gui.dialogs.settings import SettingsDialog
from statewalk.gui.modes.registry import TABS
from statewalk.gui.shell.app import Launcher
from statewalk.puzzles.model import moves_text
from statewalk.support.i18n import LANGUAGES, language, set_language
from tests.tools import translations
from tests.tools.driver import wait, wait_until

pytestmark = pytest.mark.slow

OTHER_LANGUAGES = sorted(set(LANGUAGES) - {"en"})
# Sentences in which a number is followed by a plural, but is never 1.
NEVER_ONE = (
    "limit",
    "The limits",
    "{width}×{height}",
    "do not make a square",
    "There must be",
    "ten times",
    "turned up",
    "an export can hold",
    "to spare the memory",
)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    os.environ["LANGUAGE"] = "en"
    set_language()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("name", OTHER_LANGUAGES)
def test_every_sentence_is_translated_with_its_placeholders(name):
    catalogue = translations.read(name)
    for wanted in filter(lambda message: message.id, translations.template()):
        found = catalogue.get(wanted.id, wanted.context)
        assert found and all(forms(found.string)) and not found.fuzzy, f"run make translations: {wanted.id}"
        assert fields(forms(found.string)[-1]) == fields(forms(wanted.id)[-1]), wanted.id
    assert translations.po_file(name).with_suffix(".mo").read_bytes() == translations.compiled(catalogue)


def test_a_counted_noun_has_a_singular():
    nouns = "moves|states|nodes|positions|litres|minutes|boards|steps|expansions|cells"
    counted = re.compile(rf"\{{(?!traveller)\w+(:,)?\}} ({nouns})\b")
    lone = [message.id for message in translations.template() if not message.pluralizable]
    assert [
        text for text in lone if counted.search(text) and not any(words in text for words in NEVER_ONE)
    ] == []
    assert [moves_text(count) for count in (0, 1, 1000)] == ["0 moves", "1 move", "1,000 moves"]


@pytest.mark.parametrize(
    ("variable", "setting", "system", "expected"),
    [
        ("ja", "en", [], "ja"),
        ("", "ja", ["en-GB"], "ja"),
        ("", "", ["ja-JP"], "ja"),
        ("", "", ["en-GB", "ja"], "en"),
    ],
)
def test_the_choice_of_language(monkeypatch, variable, setting, system, expected):
    monkeypatch.setenv("LANGUAGE", variable)
    set_language(setting, system)
    assert language() == expected


def test_the_command_line_follows_the_setting_and_its_json_does_not_change():
    Storage(print).change_settings(language="ja")

    def run(*arguments):
        environment = {**os.environ, "LANGUAGE": "", "PYTHONUTF8": "1"}
        return subprocess.check_output(
            [sys.executable, "-m", "statewalk", *arguments], env=environment
        ).decode()

    assert "農夫がヤギを連れて渡ります。" in run("solve", "wolf-goat-cabbage")
    assert '"farmer+goat"' in run("solve", "wolf-goat-cabbage", "--json")
    assert "パズルを解き、その手順を表示します" in run("--help")


def test_choosing_japanese_rebuilds_the_window_with_no_english_left(qapp, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "")
    Storage(print).change_settings(language="en")
    launcher = Launcher(qapp, lambda window: window.documents.show(load("missionaries")))
    old = launcher.window
    old.session.play(["cannibal+cannibal"])
    old.dialogs.settings()
    QTest.keyClick(old.findChild(SettingsDialog).choices["language"], Qt.Key.Key_Down)
    wait_until(lambda: launcher.window is not old)
    window = launcher.window
    settings = window.findChild(SettingsDialog)
    assert settings.isVisible() and settings.focusWidget() is settings.choices["language"]
    settings.accept()
    assert (window.windowTitle(), window.session.game.length) == ("宣教師と人食い鬼 – Statewalk", 1)
    for mode in [*TABS, "race"]:
        window.workspace.show_mode(mode)
        wait_until(lambda: window.workspace.mode.is_ready)
    texts = [widget.text() for kind in (QLabel, QAbstractButton) for widget in window.findChildren(kind)]
    window.close()
    window.deleteLater()
    launcher.deleteLater()
    wait(1)
    assert len(texts) > 80
    assert [text for text in texts if re.search(r"[a-z]{3}", re.sub(r"<.*?>|&nbsp;", "", text))] == []
