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


def _growth(edits: Iterable[Edit]) -> int:
    return sum(len(edit.text) - (edit.end - edit.start) for edit in edits)


def compose(source: str, edits: Sequence[Edit], new: Edit) -> list[Edit]:
    """Add an edit of the edited text, at or after the last one, to edits of the source."""
    current, kept, merged = apply_edits(source, edits), list(edits), [new]
    start, end = new.start, new.end
    while kept and (last_end := kept[-1].end + _growth(kept)) > start:
        merged.append(kept.pop())
        start, end = min(start, merged[-1].start + _growth(kept)), max(end, last_end)
    text = current[start : new.start] + new.text + current[new.end : end]
    origin = max((edit.origin for edit in merged), key=_RISK.index)
    unsure = any(edit.unsure for edit in merged)
    return [*kept, Edit(start - _growth(kept), end - _growth(edits), text, origin, unsure)]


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
