"""A river's one-line code, and its identity in the records.

`missionaries:`, `couples:` and `bridge:` are short codes for the classics. `river:` can spell any river.
"""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any
from urllib.parse import quote, unquote

import msgspec
from msgspec.structs import replace

from statewalk.puzzles.code_parts import split_options, whole_number, whole_numbers
from statewalk.puzzles.river.spec import (
    Boat,
    Names,
    RiverRule,
    RiverSpec,
    TravellerSpec,
    check_name_count,
    each_name,
    with_default_scenery,
)
from statewalk.support.documents import Table, checked
from statewalk.support.errors import StatewalkError
from statewalk.support.i18n import _
from statewalk.support.text import excerpt, folded, short_hash

_DEFAULT_SEATS = 2
_FASTEST_FIRST = ("runner", "hiker", "walker", "elder")
_KEYS_OF_NAMES = ("keep", "away_from", "not_outnumbered_by", "with", "unless")
_KEYS_OF_FLAGS = ("rows", "never_alone")


def missionaries(text: str) -> RiverSpec:
    body, boat, island = _short_code_parts(text)
    counts = whole_numbers(body, "missionaries")
    if len(counts) != 2 or not any(counts):
        raise StatewalkError(_("Give the numbers of missionaries and of cannibals, as in missionaries:3,3."))
    travellers = tuple(
        TravellerSpec(*entry) for entry in zip(("missionary", "cannibal"), counts, strict=True) if entry[1]
    )
    rule = RiverRule(keep=("missionary",), not_outnumbered_by=("cannibal",))
    return RiverSpec(boat, travellers, (rule,) if all(counts) else (), island=island)


def couples(text: str) -> RiverSpec:
    body, boat, island = _short_code_parts(text)
    count = whole_number(body, "couples")
    check_name_count(2 * count)
    tags = ascii_uppercase[:count]
    travellers = tuple(
        TravellerSpec(f"{role} {tag}", team=team)
        for team, tag in enumerate(tags)
        for role in ("husband", "wife")
    )
    rules = tuple(
        RiverRule(
            keep=(f"wife {tag}",),
            away_from=tuple(f"husband {other}" for other in tags if other != tag),
            unless=(f"husband {tag}",),
        )
        for tag in tags
    )
    return RiverSpec(boat, travellers, rules if count > 1 else (), island=island)


def bridge(text: str) -> RiverSpec:
    body, boat, island = _short_code_parts(text)
    times = whole_numbers(body, "bridge")
    check_name_count(len(times))
    travellers = tuple(
        TravellerSpec(name, time=time, picture=_FASTEST_FIRST[sorted(times).index(time) * 4 // len(times)])
        for name, time in zip(ascii_uppercase, times, strict=False)
    )
    return RiverSpec(boat, travellers, scenery="bridge", island=island)


def _short_code_parts(text: str) -> tuple[str, Boat, str]:
    body, options = split_options(folded(text), ["boat", "island"])
    seats = whole_number(options["boat"], "boat") if "boat" in options else _DEFAULT_SEATS
    return body, Boat(seats), options.get("island", "")


# The long code uses the file's own keys:
# river:farmer,fox/rows=no,goose/rows=no:seats=2:rules=goose/away_from=fox/unless=farmer


def river(text: str) -> RiverSpec:
    lowered = re.sub(r"[:/]\s*\w+\s*=", lambda key: key[0].lower(), text)  # only names keep their case
    body, options = split_options(lowered, ["seats", "max_weight", "island", "scenery", "rules"])
    boat = {key: whole_number(options.pop(key), key) for key in ("seats", "max_weight") if key in options}
    table = {
        **options,
        "boat": boat or {"seats": _DEFAULT_SEATS},
        "travellers": _read_entries(body, "name"),
        "rules": _read_entries(options.get("rules", ""), "keep"),
    }
    return checked(table, RiverSpec)


def _read_entries(text: str, first_key: str) -> list[dict[str, Any]]:
    entries = []
    for entry in filter(str.strip, text.split(",")):
        table: dict[str, Any] = {}
        for part in f"{first_key}={entry}".split("/"):
            key, _equals, value = map(str.strip, part.partition("="))
            if key in table:
                raise StatewalkError(_("“{key}” is given twice.").format(key=excerpt(key)))
            if key in _KEYS_OF_NAMES:
                table[key] = [_unescaped(name.strip()) for name in value.split("+")]
            elif key in _KEYS_OF_FLAGS:
                table[key] = {"yes": True, "no": False}.get(value.lower(), value)
            else:
                table[key] = _unescaped(value)
        entries.append(table)
    return entries


def _long_code(spec: RiverSpec) -> str:
    options = msgspec.to_builtins(spec.boat) | {
        "island": spec.island,
        "scenery": "" if spec.scenery == "river" else spec.scenery,
        "rules": ",".join(map(_entry_text, spec.rules)),
    }
    given = (f"{key}={value}" for key, value in options.items() if value)
    return ":".join(["river", ",".join(map(_entry_text, spec.travellers)), *given])


def _entry_text(entry: Table) -> str:
    """A traveller or a rule. Its first value needs no key."""
    parts: list[str] = []
    for key, value in msgspec.to_builtins(entry).items():
        if key in _KEYS_OF_FLAGS:
            text = "yes" if value else "no"
        else:
            text = "+".join(map(_escaped, each_name(value) if key in _KEYS_OF_NAMES else [str(value)]))
        if text:
            parts.append(f"{key}={text}" if parts else text)
    return "/".join(parts)


def _escaped(text: str) -> str:
    """A space becomes _, and punctuation is escaped as in a web address."""
    escaped = re.sub(r"[^\w .-]", lambda found: quote(found[0], safe=""), text)
    return escaped.replace("_", "%5F").replace(" ", "_")


def _unescaped(text: str) -> str:
    return unquote(text.replace("_", " "))


READERS = {"missionaries": missionaries, "couples": couples, "bridge": bridge, "river": river}


def code_for(spec: RiverSpec) -> str:
    """The code that gives this puzzle, apart from its wording. A short code leaves out the landscape too."""
    return short_code(spec) or _long_code(spec)


def short_code(spec: RiverSpec) -> str:
    """Empty if the river is not one of the classics."""
    unworded = with_default_scenery(spec).unworded()
    return next((code for code, coded in possible_codes(spec) if coded == unworded), "")


def possible_codes(spec: RiverSpec) -> Iterator[tuple[str, RiverSpec]]:
    """Of each kind, the one short code that could give this puzzle, and the puzzle that it does give."""
    counts = {traveller.name: traveller.count for traveller in spec.travellers}
    bodies = {
        "missionaries": f"{counts.get('missionary', 0)},{counts.get('cannibal', 0)}",
        "couples": str(len(counts) // 2),
        "bridge": ",".join(str(traveller.time) for traveller in spec.travellers),
    }
    option = "" if spec.boat.seats in (None, _DEFAULT_SEATS) else f":boat={spec.boat.seats}"
    option += f":island={spec.island}" if spec.island else ""
    for family, body in bodies.items():
        if body != "0,0":
            yield f"{family}:{body}{option}", READERS[family](body + option)


def river_identity(spec: RiverSpec) -> str:
    """The same for rivers with the same rules: the code that gives those rules, or else a hash of them."""
    bare = _rules_only(spec)
    return next(
        (code for code, coded in possible_codes(bare) if _rules_only(coded) == bare), fingerprint(bare)
    )


def fingerprint(spec: RiverSpec) -> str:
    """A hash of all but the wording and the landscape. Stored records depend on it."""
    table = {"kind": "river", **msgspec.to_builtins(with_default_scenery(spec).unworded())}
    return f"river#{short_hash(msgspec.json.encode(table, order='sorted'))}"


def without_looks(who: TravellerSpec) -> TravellerSpec:
    return replace(who, picture="", plural="", team=None)


def _rules_only(spec: RiverSpec) -> RiverSpec:
    """The travellers keep their names and their order, because stored moves are spelt with them."""
    is_weighed, is_valued = spec.boat.max_weight is not None, any(rule.by == "value" for rule in spec.rules)
    travellers = tuple(
        replace(
            without_looks(who),
            name=who.name.strip(),
            weight=who.weight if is_weighed else 0,
            value=who.value if is_valued else 0,
        )
        for who in spec.travellers
    )
    exact = {who.name: place for place, who in enumerate(travellers)}
    loose = {name.casefold(): place for name, place in exact.items()}

    def places(names: Names) -> tuple[int, ...]:
        stripped = map(str.strip, each_name(names))
        return tuple(sorted({exact.get(name, loose.get(name.casefold(), 0)) for name in stripped}))

    def in_order(rule: RiverRule) -> tuple[Any, ...]:
        groups = (rule.keep, rule.away_from, rule.unless, rule.not_outnumbered_by, rule.with_)
        return tuple(map(places, groups)), rule.never_alone, rule.where, rule.margin, rule.by

    rules = []
    for groups, *details in sorted(set(map(in_order, spec.rules))):
        named: list[Any] = [tuple(travellers[place].name for place in group) for group in groups]
        rules.append(RiverRule(*named, *details))
    return RiverSpec(spec.boat, travellers, tuple(rules), island=spec.island)
