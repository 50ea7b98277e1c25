"""Lays out the pages of --help.

Typer's own layout shows Python's types, leaves its headings in English, and wraps a line by counting
characters, though a Japanese character is two columns wide.
"""

import io
from collections.abc import Iterable
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from statewalk.support.i18n import _

Row = tuple[str, str]  # what to type, and what it does


class CommandHelp(TyperCommand):
    """An option is listed under the heading in its `rich_help_panel`. The epilog holds examples."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        pieces = [
            _spelling(each) if each.required else f"[{_spelling(each)}]"
            for each in self.params
            if isinstance(each, TyperArgument)
        ]
        needed = [each for each in self.params if isinstance(each, TyperOption) and each.required]
        return [*pieces, *(f"{min(each.opts, key=len)} {each.metavar}" for each in needed), "[OPTIONS]"]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        usage = " ".join([ctx.command_path, *self.collect_usage_pieces(ctx)])
        formatter.write(_page(self, usage, _sections(self), formatter.width))


class ProgramHelp(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        commands = [(name, command.short_help or "") for name, command in self.commands.items()]
        sections = {_("Commands"): commands, **_sections(self)}
        formatter.write(
            _page(self, f"{ctx.command_path} {self.subcommand_metavar}", sections, formatter.width)
        )


def _sections(command: TyperCommand | TyperGroup) -> dict[str, list[Row]]:
    sections: dict[str, list[Row]] = {_("Arguments"): [], _("Options"): []}
    for each in command.params:
        if isinstance(each, TyperArgument | TyperOption):
            usual = _("Arguments") if isinstance(each, TyperArgument) else _("Options")
            sections.setdefault(each.rich_help_panel or usual, []).append((_spelling(each), _meaning(each)))
    sections[_("Options")].append(("-h, --help", _("Show this help.")))
    return {heading: rows for heading, rows in sections.items() if rows}


def _spelling(parameter: TyperArgument | TyperOption) -> str:
    if isinstance(parameter, TyperArgument):
        return str(parameter.metavar)
    flags = ", ".join([*sorted(parameter.opts, key=len), *parameter.secondary_opts])
    return flags if parameter.is_flag else f"{flags} {parameter.metavar}"


def _meaning(parameter: TyperArgument | TyperOption) -> str:
    default = parameter.default
    if not default:
        return parameter.help or ""
    shown = f"{default:g}" if isinstance(default, float) else default
    return f"{parameter.help} " + _("The default is {value}.").format(value=shown)


def _page(command: TyperCommand | TyperGroup, usage: str, sections: dict[str, list[Row]], width: int) -> str:
    page = io.StringIO()
    console = Console(file=page, width=width, color_system=None, markup=False, emoji=False, highlight=False)
    console.print(_("Usage: {command}").format(command=usage), end="\n\n")
    console.print(Padding.indent(Text(command.help or ""), 2))
    for heading, rows in sections.items():
        console.print(f"\n{heading}:")
        console.print(Padding.indent(_table(rows), 2))
    if command.epilog:
        console.print("\n" + _("Examples:"))
        for example in command.epilog.splitlines():
            console.print(f"  {example}", soft_wrap=True)  # in one piece, so that it can be copied
    return "".join(f"{line.rstrip()}\n" for line in page.getvalue().splitlines())


def _table(rows: Iterable[Row]) -> Table:
    table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for row in rows:
        table.add_row(*map(Text, row))
    return table
