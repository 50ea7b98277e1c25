"""The command as Windows runs it. Its two system calls are stood in for, so that this runs anywhere."""

import ctypes
import errno
import io
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from statewalk.cli import streams
from statewalk.support import windows

AS_WINDOWS = """
import ctypes, sys
from types import SimpleNamespace as Box
from statewalk.gui.base import display
from statewalk.support import windows

def show(owner, text, title, style):
    with open("box.txt", "a", encoding="utf-8") as box:
        box.write(text)

windows.sys = display.sys = Box(platform="win32")
ctypes.windll = getattr(ctypes, "windll", Box(kernel32=Box(), user32=Box()))
ctypes.windll.kernel32.GetUserDefaultUILanguage = lambda: {language}
ctypes.windll.user32.MessageBoxW = show
{before}
from statewalk.cli import main
main()
"""
ENGLISH, JAPANESE = 0x409, 0x411
NO_CONSOLE = "sys.stdout = sys.stderr = sys.__stdout__ = sys.__stderr__ = None\n"


@pytest.fixture
def run(tmp_path):
    def run(*arguments, language=ENGLISH, before="", **environment):
        program = AS_WINDOWS.format(language=language, before=before)
        return subprocess.run(
            [sys.executable, "-c", program, *arguments],
            cwd=tmp_path,
            input=b"",
            capture_output=True,
            env=os.environ | {"LANGUAGE": ""} | environment,
            timeout=120,
        )

    return run


def test_the_commands_speak_windows_language_and_a_file_gets_it_whole(run):
    code_page = "sys.stdout.reconfigure(encoding='cp1252', newline='\\r\\n')"
    redirected = run("solve", "spiral", "--help", language=JAPANESE, before=code_page).stdout
    assert "パズル" in redirected.decode() and b"??" not in redirected and b"\r" not in redirected


def test_a_chosen_language_comes_before_windows(run):
    assert b"Play state-space puzzles" in run("--help", language=JAPANESE, LANGUAGE="en").stdout


def test_a_chosen_encoding_is_kept_if_it_can_write_the_language(run):
    assert "パズル" in run("--help", language=JAPANESE, PYTHONIOENCODING="cp932").stdout.decode("cp932")


def test_a_language_that_python_has_no_name_for_is_passed_over(monkeypatch):
    monkeypatch.setattr(windows, "sys", SimpleNamespace(platform="win32"))
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x1400)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert windows.display_languages() == []


@pytest.mark.parametrize(
    ("arguments", "trouble", "words"),
    [
        ([], "sys.modules['PySide6.QtWidgets'] = None", "PySide6.QtWidgets"),
        pytest.param(
            [],
            "import os; os.environ['QT_QPA_PLATFORM'] = 'absent'",
            "absent",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="Qt first waits on a box of its own"),
        ),
        ([], "sys.modules['statewalk.cli.window'] = None", "statewalk.log"),
        (["solve", "absent.toml"], "", "absent.toml"),
    ],
    ids=["Qt is missing", "Qt gives up", "an exception", "bad input"],
)
def test_with_no_console_a_failure_is_shown_in_a_box(run, tmp_path, arguments, trouble, words):
    assert run(*arguments, before=NO_CONSOLE + trouble).returncode == 2
    assert words in (tmp_path / "box.txt").read_text(encoding="utf-8")


def test_with_no_console_success_shows_no_box(run, tmp_path):
    assert run("solve", "spiral", before=NO_CONSOLE).returncode == 0
    assert not (tmp_path / "box.txt").exists()


def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch):
    acted = SimpleNamespace(platform="win32", stdout=io.StringIO(), stderr=io.StringIO())
    monkeypatch.setattr(streams, "sys", acted)
    monkeypatch.setattr(streams, "_exit", sys.exit)  # the real one would close pytest's own streams
    with pytest.raises(SystemExit, match="141"), streams.guarded_streams():
        raise OSError(errno.EINVAL, "Invalid argument")
    assert not acted.stderr.getvalue()
