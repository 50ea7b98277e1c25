"""Puzzle files: TOML, the same for the built-in puzzles and the user's."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import msgspec

from statewalk.puzzles.families import FAMILIES
from statewalk.puzzles.model import PuzzleModel
from statewalk.puzzles.rules import RulePuzzle
from statewalk.support.documents import checked, parse_toml, toml_text, without_format
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import folded

FORMAT = 1


def from_table(table: Mapping[str, Any]) -> PuzzleModel:
    fields = without_format(table, FORMAT)
    kind = fields.pop("kind", None)
    family = FAMILIES.get(folded(kind).strip()) if isinstance(kind, str) else None
    if family is None:
        message = _("The key “kind” must be one of: {choices}.")
        if kind is None:
            message = _("The key “kind” is missing. It must be one of: {choices}.")
        raise StatewalkError(message.format(choices=", ".join(FAMILIES)))
    return family.build(checked(fields, family.schema))


def to_table(puzzle: PuzzleModel) -> dict[str, Any]:
    if puzzle.kind not in FAMILIES:
        raise StatewalkError(_("A Python puzzle has no code or puzzle file. Pass on its .py file."))
    fields = msgspec.json.decode(msgspec.json.encode(puzzle.spec))
    heading = {key: fields.pop(key) for key in ("title", "description") if key in fields}
    return {"format": FORMAT, "kind": puzzle.kind, **heading, **fields}


def from_toml(text: str) -> PuzzleModel:
    return from_table(parse_toml(text))


def to_toml(puzzle: PuzzleModel) -> str:
    return toml_text(to_table(puzzle))


def shareable_text(puzzle: PuzzleModel) -> str:
    return puzzle.code() or to_toml(puzzle)


def identity(puzzle: PuzzleModel) -> str:
    """The same for two puzzles that differ only in title and description. Stored records depend on it."""
    if isinstance(puzzle, RulePuzzle):
        return f"python#{sha256(puzzle.source.encode()).hexdigest()[:20]}"
    if code := puzzle.code():
        return code
    rules = {
        key: value for key, value in to_table(puzzle).items() if key not in ("format", "title", "description")
    }
    return f"{puzzle.kind}#{sha256(msgspec.json.encode(rules, order='sorted')).hexdigest()[:20]}"
