"""A lesson file's text, cut into scenes that can be moved and reworded with their comments.

tomlkit edits within a scene. It cannot do the cutting, as it gives a comment to the table before it,
while people write a comment above the scene that it is about.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from statewalk.support.documents import clean_toml, toml_text

_HEADER = "[[scenes]]\n"
_SCENES = r"""[ \t]*["']?scenes["']?[ \t]*"""
_TOKEN = re.compile(
    rf'''(?P<header>^[ \t]*\[\[{_SCENES}\]\])
    | (?P<subtable>^[ \t]*\[\[?{_SCENES}\.)
    | (?P<array>^{_SCENES}=[ \t]*\[)
    | (?P<comment>\#[^\n]*)
    | """(?:[^"\\]|\\.|"(?!""))*+"{{3,5}} | \'\'\'.*?\'{{3,5}} | "(?:[^"\\]|\\.)*+" | '[^']*'
    | [\[\]{{}},] | [^\s"'\#\[\]{{}},]+''',
    re.VERBOSE | re.MULTILINE | re.DOTALL | re.IGNORECASE,
)


class Passage(NamedTuple):
    loose: str  # blank lines and free-standing comments above it, which stay if the scene is deleted
    body: str  # the scene's table, with the comments that touch it


def cut(text: str) -> tuple[str, list[Passage], str]:
    """Valid TOML as its heading, its scenes, and the comments after them. Joined, they are the text again."""
    text = _with_headers(text if text.endswith("\n") else text + "\n")
    gaps, filled_to = [], 0  # the runs of whole lines, without keys, that come before each header and the end
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "header":
            gaps.append((_next_line(text, filled_to), token.start()))
        if token.lastgroup != "comment":
            filled_to = token.end()
    gaps.append((_next_line(text, filled_to), len(text)))

    edges = []  # where each gap's loose part starts and ends
    for number, (start, end) in enumerate(gaps, 1):
        blanks = list(re.finditer(r"^[ \t]*\n", text[start:end], re.MULTILINE))
        if not blanks:
            edges.append((end, end) if number == len(gaps) else (start, start))
        else:  # what stands apart above the first scene is about the whole lesson
            first = blanks[-1 if number == 1 else 0]
            edges.append((start + first.start(), start + blanks[-1].end()))
    if len(gaps) == 1:
        return text, [], ""
    edges[-1] = (edges[-1][0], len(text))
    scenes = [Passage(text[loose:body], text[body:end]) for (loose, body), (end, _) in pairwise(edges)]
    return text[: edges[0][0]], scenes, text[edges[-1][0] :]


def _next_line(text: str, place: int) -> int:
    return text.index("\n", place) + 1 if place else 0


def _with_headers(text: str) -> str:
    """Rewrites `scenes = [{…}, {…}]` with a [[scenes]] header for each scene."""
    tokens = _TOKEN.finditer(text)
    opening = next((token for token in tokens if token.lastgroup in ("array", "header")), None)
    if opening is None or opening.lastgroup == "header":
        return text
    scenes: list[str] = []
    above, scene_end = "", 0
    for token in tokens:
        if token[0] == "]":
            rest = text[token.end() :].lstrip(" \t").removeprefix("\n")
            return text[: opening.start()] + rest + "".join(scenes) + (above and "\n" + above)
        if token[0] == "{":
            lines, scene_end = _inline_keys(text, token.end(), tokens)
            scenes.append(f"\n{above}{_HEADER}{lines}")
            above = ""
        elif token.lastgroup == "comment" and scenes and "\n" not in text[scene_end : token.start()]:
            scenes[-1] += token[0] + "\n"
        elif token.lastgroup == "comment":
            above += token[0] + "\n"
    return text


def _inline_keys(text: str, start: int, tokens: Iterator[re.Match[str]]) -> tuple[str, int]:
    """The keys of the inline table that has just opened, one to a line; and where it ends."""
    lines, depth = "", 1
    while depth:
        token = next(tokens)
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth == 0 or (depth == 1 and token[0] == ","):
            lines, start = lines + text[start : token.start()].strip() + "\n", token.end()
    return lines, start


def scene_text(keys: Mapping[str, Any], in_place_of: str = "") -> str:
    """A new scene's TOML, with the comments of the scene that it replaces."""
    import tomlkit  # slow to import, and needed only for writing

    table = {key: _written(key, value) for key, value in keys.items()}
    scenes = tomlkit.aot()
    scenes.append(tomlkit.item(table))
    comments = (token[0] + "\n" for token in _TOKEN.finditer(in_place_of) if token.lastgroup == "comment")
    return "".join(comments) + toml_text({"scenes": scenes}).strip("\n") + "\n"


def with_words(text: str, words: Mapping[str, str]) -> str:
    """The heading, or a scene, with some of its own keys set to strings. All else stays as it was typed."""
    import tomlkit

    # A puzzle's own table may be huge, and tomlkit is too slow to read it at each keystroke.
    end = next((token.start() for token in _TOKEN.finditer(text) if token.lastgroup == "subtable"), len(text))
    keys_end = max(
        (token.end() for token in _TOKEN.finditer(text, 0, end) if token.lastgroup != "comment"), default=0
    )
    end = _next_line(text, keys_end)
    document = tomlkit.parse(text[:end])
    table: Any = next((value[0] for key, value in document.items() if key.lower() == "scenes"), document)
    for key, value in words.items():
        table[next((typed for typed in table if typed.lower() == key), key)] = _written(key, value)
    return clean_toml(tomlkit.dumps(document)) + text[end:]  # which refuses what would not be read


def _written(key: str, value: Any) -> Any:
    """Laid out as a person would: paragraphs on their own lines, and a search or a row to a line."""
    import tomlkit

    if isinstance(value, str):
        return tomlkit.value(_quoted(value))
    if isinstance(value, dict):
        return {inner: _written(inner, each) for inner, each in value.items()}
    if not isinstance(value, list):
        return value
    array = tomlkit.array()
    for each in value:
        if isinstance(each, dict):
            array.append(table := tomlkit.inline_table())
            table.update(each)
        else:
            array.append(each)
    return array.multiline(key != "moves" and len(array.as_string()) > 80)


def _quoted(words: str) -> str:
    escaped = words.replace("\\", "\\\\").replace('"', '\\"')
    escaped = re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", lambda found: f"\\u{ord(found[0]):04x}", escaped)
    return f'"""\n{escaped}"""' if "\n" in words else f'"{escaped}"'
