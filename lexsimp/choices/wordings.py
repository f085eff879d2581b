"""The glossary's other wordings at one word of a sentence, and how far each can be trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lexsimp.choices.actions import as_verb
from lexsimp.choices.draft import Change
from lexsimp.choices.readings import reading_fits
from lexsimp.choices.swaps import swaps
from lexsimp.grammar.sentence import Sentence
from lexsimp.lexicon.glossary import LEAVE, Match
from lexsimp.lexicon.inflect import all_forms


@dataclass(frozen=True)
class Wording:
    change: Change
    match: Match
    rank: int
    sure: bool


def wordings(s: Sentence, matches: Sequence[Match], bold: bool) -> Iterator[Wording]:
    """`matches` start at one word, longest first. `bold` does without cues if need be."""
    settled = 0
    for match in matches:
        if match.last < settled:
            break  # a set phrase is not taken apart
        if not reading_fits(s, match):
            continue
        equivalents, sure = _suited(s, match)
        if bold and not (equivalents or sure):
            equivalents = match.entry.equivalents[:2]
        place = as_verb if match.entry.action == "verb" else swaps
        for rank, equivalent in enumerate(equivalents):
            for change in filter(None, place(s, match, equivalent)):
                settled = match.last
                yield Wording(change, match, rank, sure)
        if match.entry.action == "replace":
            settled = match.last


def _suited(s: Sentence, match: Match) -> tuple[list[str], bool]:
    """The equivalents that a neighbouring word calls for, or else those that need none."""
    near = {s[at].key for at in _neighbours(s, match)}
    near.update(s.link(at) for at in s.children(s.top(match.first, match.last), "arg"))
    senses = match.entry.senses
    cued = [phrase for phrase, cues in senses if any(near & all_forms(cue) for cue in cues)]
    if cued:
        return ([] if LEAVE in cued else cued), True
    general = [phrase for phrase, cues in senses if not cues]
    return general, bool(general) and match.entry.action in ("replace", "verb")


def _neighbours(s: Sentence, match: Match) -> Iterator[int]:
    """The words tied to the term; an item of a list shares the first item's head."""
    top = s.top(match.first, match.last)
    first = s.head(top) if s.relation(top) == "conj" else top
    yield s.head(first)
    for at in range(match.first, match.last):
        yield from (child for child in s.children(at) if s.relation(child) != "conj")
    if s.kind(top) != "N":
        yield from s.children(first, "nsubj")
        for partner in s.children(top, "conj") if not s.children(top, "obj") else ():
            yield from s.children(partner, "obj")
