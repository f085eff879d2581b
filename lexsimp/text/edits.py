"""Edits: applying them, composing them, and finding them between two texts."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from lexsimp.results import Edit

_TOKEN = re.compile(r"\w+['’]?|\s+|.")
_RISK = ("glossary", "split", "model")


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    parts, reached = [], 0
    for edit in edits:
        parts += [text[reached : edit.start], edit.text]
        reached = edit.end
    return "".join(parts) + text[reached:]


def growth(edits: Iterable[Edit]) -> int:
    return sum(len(edit.text) - (edit.end - edit.start) for edit in edits)


def as_one(text: str, edits: Sequence[Edit]) -> Edit:
    """One edit from the start of the first to the end of the last."""
    start, end = edits[0].start, edits[-1].end
    inner = apply_edits(text[start:end], (edit.moved(-start) for edit in edits))
    return Edit(start, end, inner, max((edit.origin for edit in edits), key=_RISK.index))


def compose(source: str, edits: Sequence[Edit], new: Edit) -> list[Edit]:
    """Add an edit of the edited text to edits of the source. Those that it touches join it."""
    current, start, end = apply_edits(source, edits), new.start, new.end
    before: list[Edit] = []
    merged: list[Edit] = []
    after: list[Edit] = []
    for at, edit in enumerate(edits):
        first = edit.start + growth(edits[:at])
        last = first + len(edit.text)
        if last <= new.start or first >= new.end:
            (before if last <= new.start else after).append(edit)
        else:
            merged.append(edit)
            start, end = min(start, first), max(end, last)
    text = current[start : new.start] + new.text + current[new.end : end]
    origin = max((edit.origin for edit in (new, *merged)), key=_RISK.index)
    unsure = any(edit.unsure for edit in (new, *merged))
    whole = Edit(start - growth(before), end - growth(before + merged), text, origin, unsure)
    return [*before, whole, *after]


def find_edits(source: str, rewrite: str, gap: int = 0) -> list[Edit]:
    """Word-level edits. Those at most `gap` words apart become one: they stand or fall together."""
    old, new = _TOKEN.findall(source), _TOKEN.findall(rewrite)
    before, after = ([token.replace("’", "'") for token in side] for side in (old, new))
    ranges: list[list[int]] = []
    for tag, a, b, c, d in SequenceMatcher(
        str.isspace, before, after, autojunk=False
    ).get_opcodes():
        if tag == "equal":
            continue
        if ranges and len("".join(old[ranges[-1][1] : a]).split()) <= gap:
            ranges[-1][1], ranges[-1][3] = b, d
        else:
            ranges.append([a, b, c, d])
    return [
        Edit(len("".join(old[:a])), len("".join(old[:b])), "".join(new[c:d]), "model", True)
        for a, b, c, d in ranges
    ]
