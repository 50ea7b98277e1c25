import json
import os
import re
import shlex
import subprocess
import sys

import pytest
from rich.cells import cell_len
from typer.main import get_command

from statewalk.cli.app import app

COMMANDS = get_command(app).commands
JAPANESE = re.compile("[ぁ-んァ-ン一-龥]")
# Help is translated as it is imported, so each language needs a process of its own.
PRINT_PAGES = """
import json, sys
from typer.testing import CliRunner
from statewalk.cli.app import app
run = lambda name: CliRunner().invoke(app, [*name.split(), "--help"], prog_name="statewalk")
print(json.dumps({name: run(name).stdout for name in sys.argv[1:]}))
"""


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_page_is_whole_and_plain_in_80_columns(language):
    command = [sys.executable, "-c", PRINT_PAGES, "", *COMMANDS]
    pages = json.loads(subprocess.check_output(command, env=os.environ | {"LANGUAGE": language}, timeout=60))
    for name, page in pages.items():
        assert max(map(cell_len, page.splitlines())) <= 80, name
        assert not re.search(r"[<>{}…]|None|[a-z]\.\.\.|^ *[。、]", page, re.MULTILINE), name
        headings = re.findall(r"^\S.*", page, re.MULTILINE)
        assert {bool(JAPANESE.search(heading)) for heading in headings} == {language == "ja"}, name
    for name, command in COMMANDS.items():
        summary = re.search(rf"^  {name} +(.+[.。])$", pages[""], re.MULTILINE)[1]
        assert summary == pages[name].splitlines()[2].strip()
        flags = {flag for each in command.params for flag in each.opts if flag.startswith("-")}
        assert flags <= set(re.findall(r"-[\w-]+", pages[name]))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_has_a_sentence_and_every_example_is_accepted(name):
    command = COMMANDS[name]
    for each in command.params:
        assert re.fullmatch(r"[A-Z].+\.", each.help), each.name
        assert getattr(each, "is_flag", False) or re.fullmatch(r"[A-Z_=|.]+(py)?|tree\|map", each.metavar)
    assert command.epilog
    for example in command.epilog.splitlines():
        _program, named, *arguments = shlex.split(example)
        assert command.make_context(named, arguments).args == []
