"""The numbers written beside a search's nodes, such as "140 + 253 = 393"."""

from statewalk.search.narration import number_text
from statewalk.search.ordering import weighted_text
from statewalk.search.replay import Replay


def priority_letter(replay: Replay) -> str:
    """What the search orders or bounds its nodes by: "g", "h", "f", or "" for none of them."""
    method = replay.search.method
    return method.frontier.key_name if method.frontier.key_name in ("g", "h") else "f" * method.informed


def node_note(replay: Replay, node: int) -> str:
    """A node's priority, with its working."""
    letter, g = priority_letter(replay), number_text(replay.trace.costs[node])
    if letter in ("", "g"):
        return letter and f"g = {g}"
    h, f = number_text(replay.h(node)), number_text(replay.priority(node))
    return f"h = {h}" if letter == "h" else f"{weighted_text(replay.search.conventions.weight, g, h)} = {f}"


def compact_note(replay: Replay, node: int, *, with_working: bool, is_secret: bool = False) -> str:
    """Such as "140+253=393", or without its working "f=393". A secret one leaves the sum to be worked out."""
    note = node_note(replay, node)
    if is_secret:
        note = without_sum(note)
    elif "+" in note and not with_working:
        note = f"f = {number_text(replay.priority(node))}"
    return note.replace(" ", "")


def without_sum(note: str) -> str:
    """A note without its total, which the class is asked to work out."""
    return note.rpartition(" = ")[0] if "+" in note else note


def notes_meaning(replay: Replay) -> str:
    """For the legend, where the notes are sums."""
    return f"{weighted_text(replay.search.conventions.weight)} = f" if priority_letter(replay) == "f" else ""
