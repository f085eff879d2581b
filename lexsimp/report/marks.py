"""A paragraph cut into labelled stretches, for the terminal and the page to colour alike."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lexsimp.lexicon.reader import Reader
from lexsimp.results import Edit
from lexsimp.text.edits import apply_edits, find_edits
from lexsimp.text.words import find_words

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Mark:
    text: str
    change: str  # same, old or new
    tier: str = ""  # FO, AU, AD, hard, or nothing for a name, a number or punctuation


def visible(text: str) -> str:
    """Control characters spelt out, so that a terminal shows them and does not obey them."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def marks(source: str, edits: Sequence[Edit], reader: Reader) -> list[list[Mark]]:
    """One list for each stretch that stays, goes or comes."""
    old, new = (unicodedata.normalize("NFC", t) for t in (source, apply_edits(source, edits)))
    if old == source:
        small = [e.moved(big.start) for big in edits for e in _word_edits(source, big)]
    else:
        small = find_edits(old, new)
    hard = {word.key for text in (old, new) for word in reader.hard_words(text, find_words(text))}
    stretches, reached = [], 0
    for edit in small:
        stretches += [(old[reached : edit.start], "same"), (old[edit.start : edit.end], "old")]
        stretches.append((edit.text, "new"))
        reached = edit.end
    stretches.append((old[reached:], "same"))
    return [list(_words(text, change, hard, reader)) for text, change in stretches if text]


def _word_edits(source: str, edit: Edit) -> list[Edit]:
    """An edit may start or end inside a word, as a new capital does; a diff shows whole words."""
    rest = re.match(r"\w*", source[edit.end :]) if edit.text[-1:].isalpha() else None
    tail = rest[0] if rest else ""
    return find_edits(source[edit.start : edit.end] + tail, edit.text + tail)


def _words(text: str, change: str, hard: set[str], reader: Reader) -> Iterator[Mark]:
    reached = 0
    for word in find_words(text):
        if reached < word.start:
            yield Mark(text[reached : word.start], change)
        is_hard = word.key in hard and not word.text.istitle()
        yield Mark(word.text, change, "hard" if is_hard else reader.lexicon.tier(word.key) or "")
        reached = word.end
    if reached < len(text):
        yield Mark(text[reached:], change)
