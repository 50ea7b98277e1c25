"""Puzzle files: TOML, the same for the built-in puzzles and the user's."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import msgspec

from statewalk.puzzles.families import FAMILIES
from statewalk.puzzles.family import Family
from statewalk.puzzles.model import WORDING, Amendments, PuzzleModel
from statewalk.support.documents import at_line, checked, clean_toml, parse_toml, toml_text, without_format
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import excerpt, folded, short_hash

FORMAT = 1


class _WrongKind(StatewalkError):
    """The key “kind” is at fault, so a file's reader can point to its line."""


def from_table(table: Mapping[str, Any], amendments: Amendments | None = None) -> PuzzleModel:
    fields = without_format(table, FORMAT)
    family = _family(fields.pop("kind", None), set(fields))
    return family.build_amended(checked(fields, family.schema), amendments)


def is_table_of_names(key: str) -> bool:
    """Whether its keys are the user's own names, which keep their letter case."""
    return any(key in family.tables_of_names for family in FAMILIES.values())


def _family(kind: object, keys: set[str]) -> Family[Any]:
    name = folded(kind).strip() if isinstance(kind, str) else ""
    if name in FAMILIES and keys <= set(FAMILIES[name].schema.__struct_fields__):
        return FAMILIES[name]
    fitting = [other for other, family in FAMILIES.items() if keys <= set(family.schema.__struct_fields__)]
    if name in FAMILIES and len(fitting) != 1:
        return FAMILIES[name]
    if name in FAMILIES:
        key = min(keys - set(FAMILIES[name].schema.__struct_fields__))
        message = _("The kind is “{kind}”, but “{key}” is a key of the kind “{other}”.")
        raise _WrongKind(message.format(kind=name, key=key, other=fitting[0]))
    if name == "lesson" or ("scenes" in keys and kind is None):
        raise _WrongKind(_("This is a lesson, not a puzzle. Open its file in the window."))
    if name == "game":
        raise _WrongKind(_("The kind “game” is for saved games, which are .statewalk files."))
    message = _("The key “kind” must be one of: {choices}.")
    if kind is None:
        message = _("The key “kind” is missing. It must be one of: {choices}.")
    message = message.format(choices=", ".join(FAMILIES))
    if name:
        message = _("There is no kind called “{kind}”. {advice}").format(kind=excerpt(name), advice=message)
    if len(likely := fitting if len(fitting) == 1 else get_close_matches(name[:80], FAMILIES, n=1)) == 1:
        message = _("{problem} Did you mean {name}?").format(problem=message, name=likely[0])
    raise _WrongKind(message)


def to_table(puzzle: PuzzleModel, *, as_json: bool = False) -> dict[str, Any]:
    """`as_json` leaves the values encoded, which is far quicker for a table that is only to be written."""
    if puzzle.kind not in FAMILIES:
        raise StatewalkError(_("A Python puzzle has no code or puzzle file. Pass on its .py file."))
    shape = dict[str, msgspec.Raw] if as_json else dict[str, Any]
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(puzzle.spec), type=shape)
    heading = {key: fields.pop(key) for key in WORDING if key in fields}
    return {"format": FORMAT, "kind": puzzle.kind, **heading, **fields}


def from_toml(text: str, amendments: Amendments | None = None) -> PuzzleModel:
    try:
        return from_table(parse_toml(text, is_table_of_names), amendments)
    except _WrongKind as error:
        text = clean_toml(text)
        if found := re.search(r"""^[^\S\n]*+["']?kind\b""", text, re.MULTILINE | re.IGNORECASE):
            raise at_line(text.count("\n", 0, found.start()) + 1, str(error)) from error
        raise


def to_toml(puzzle: PuzzleModel) -> str:
    return toml_text(to_table(puzzle))


def shareable_text(puzzle: PuzzleModel) -> str:
    return puzzle.code() or to_toml(puzzle)


def identity(puzzle: PuzzleModel) -> str:
    """The same for two puzzles that differ only in wording and looks. Stored records depend on it."""
    if own := puzzle.rules_key():
        return own
    rules = {key: value for key, value in to_table(puzzle).items() if key not in ("format", *WORDING)}
    return f"{puzzle.kind}#{short_hash(msgspec.json.encode(rules, order='sorted'))}"
