"""One sentence with its tree, as the rules read it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from lexsimp.grammar.labels import ROOT, Analysis, Parse
from lexsimp.grammar.vocabulary import verb_readings
from lexsimp.text.articles import preposition_of
from lexsimp.text.words import Word, find_words

_INDICATIVE = "pres3 pres6 fut3 fut6 pres4 fut4 impf3 impf6 cond3 cond6".split()
_OUTSIDE = Analysis("X", ROOT, "")
_DOUBT = (0.2, 0.8)  # between these chances, an arc can be neither trusted nor ruled out


class Sentence:
    """Positions outside it are allowed, and hold the empty word. It is parsed on first need."""

    def __init__(self, text: str, parse: Parse) -> None:
        self.text, self.words, self._parse = text, find_words(text), parse

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, at: int) -> Word:
        if 0 <= at < len(self.words):
            return self.words[at]
        edge = 0 if at < 0 else len(self.text)
        return Word("", edge, edge, "")

    def pause(self, at: int) -> str:
        """The punctuation before this word."""
        return self.text[self[at - 1].end : self[at].start].strip()

    def before(self, at: int) -> str:
        """The word before this one, unless punctuation comes between."""
        return "" if self.pause(at) else self[at - 1].key

    def after(self, at: int) -> str:
        return "" if self.pause(at + 1) else self[at + 1].key

    def quote(self, first: int, end: int) -> str:
        """The text from one word up to another."""
        return self.text[self[first].start : self[end - 1].end] if first < end else ""

    def lemmas(self, at: int) -> set[str]:
        return {lemma for lemma, _ in verb_readings(self[at].key)}

    def tense(self, at: int) -> str | None:
        """The verb's tense and person, if it is an indicative or a conditional."""
        tags = {tag for _, tag in verb_readings(self[at].key)}
        if not tags and (found := re.search("a$|(ano)$", self[at].key)):
            return "pres6" if found[1] else "pres3"
        return next((tag for tag in _INDICATIVE if tag in tags), None)

    @cached_property
    def _tree(self) -> Sequence[Analysis]:
        return self._parse(self.text)

    def _node(self, at: int) -> Analysis:
        return self._tree[at] if 0 <= at < len(self) else _OUTSIDE

    def kind(self, at: int) -> str:
        """The part of speech, as one letter."""
        return self._node(at).tag[0]

    def agreement(self, at: int) -> str:
        """Gender and number, such as fs; only the number for a finite verb."""
        return self._node(at).tag[1:]

    def head(self, at: int) -> int:
        return self._node(at).head

    def relation(self, at: int) -> str:
        return self._node(at).relation

    def chance(self, at: int, heads: Sequence[int]) -> float:
        """The probability that the word hangs on one of these."""
        return sum(self._tree[at].chances[at if head == ROOT else head] for head in heads)

    def certainty(self, at: int) -> float:
        return self.chance(at, [self.head(at)])

    def is_doubtful(self, at: int, head: int) -> bool:
        return at != head and _DOUBT[0] < self.chance(at, [head]) < _DOUBT[1]

    @cached_property
    def root(self) -> int:
        return self.children(ROOT)[0]

    def children(self, at: int, *relations: str) -> list[int]:
        return [
            child
            for child, node in enumerate(self._tree)
            if node.head == at and (not relations or node.relation in relations)
        ]

    def ancestors(self, at: int) -> Iterator[int]:
        while (at := self.head(at)) != ROOT:
            yield at

    def span(self, at: int) -> range:
        """The phrase that this word heads."""
        first = last = at
        while (below := self.children(first)) and below[0] < first:
            first = below[0]
        while (below := self.children(last)) and below[-1] > last:
            last = below[-1]
        return range(first, last + 1)

    def top(self, first: int, end: int) -> int:
        """The word that heads these."""
        return min(range(first, end), key=lambda at: len(list(self.ancestors(at))))

    def finite(self, at: int) -> int | None:
        """The finite verb of the clause that this word heads: itself, or an auxiliary."""
        return next(
            (v for v in (*self.children(at, "aux", "cop"), at) if self.kind(v) == "V"), None
        )

    def link(self, at: int) -> str:
        """The preposition that leads this word's phrase."""
        leads = (self[c].key for c in self.children(at, "case", "mark") if c < at)
        return next(filter(None, map(preposition_of, leads)), "")

    def determiner(self, at: int) -> str:
        """The word that holds this noun's article or other determiner."""
        leads = [self[child].key for child in self.children(at, "det", "case") if child < at]
        return leads[-1] if leads else ""
