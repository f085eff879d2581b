"""Read a text against a lexicon and a glossary: hard words, terms and scores."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lexsimp.lexicon.glossary import Glossary, Match, load_glossary
from lexsimp.lexicon.lexicon import Lexicon, load_lexicon
from lexsimp.results import Edit, KeptBack, Paragraph, Scores, Term
from lexsimp.settings import Settings
from lexsimp.text.edits import apply_edits
from lexsimp.text.facts import names
from lexsimp.text.sentences import sentence_spans
from lexsimp.text.words import Word, find_words, is_shouted


@dataclass(frozen=True)
class Reader:
    lexicon: Lexicon
    glossary: Glossary

    @classmethod
    def load(cls, settings: Settings) -> "Reader":
        return cls(
            load_lexicon(settings.lexicon, settings.tiers),
            load_glossary(settings.glossary, settings.keep),
        )

    def is_hard(self, word: Word) -> bool:
        """A lower-case word of four letters or more that is no form of a basic lemma."""
        return word.key not in self.lexicon.forms and word.text.islower() and _is_long(word)

    def hard_words(self, text: str, words: Sequence[Word]) -> list[Word]:
        if not is_shouted(text):
            return list(filter(self.is_hard, words))
        # Capitals hide which words are names, so only those that the glossary knows count.
        return [
            word
            for word in words
            if word.key not in self.lexicon.forms and _is_long(word) and self.knows(word.key)
        ]

    def matches(self, text: str, words: Sequence[Word]) -> list[Match]:
        return list(self.glossary.find(text, words, self.lexicon))

    def kept(self, text: str, words: Sequence[Word]) -> list[Match]:
        """The terms that must survive. Only a bundled one-word term gives way to a longer entry."""
        longest = self.matches(text, words)
        starts = (
            self.glossary.matches_at(text, words, at, self.lexicon) for at in range(len(words))
        )
        return [
            match
            for matches in starts
            for match in matches
            if match.entry.keep
            and (match in longest or match.last - match.first > 1 or not match.entry.text)
        ]

    def terms(self, text: str) -> list[Term]:
        """The terms of art in the text that have an explanation."""
        words = find_words(text)
        named = set(names(text, words)) if not is_shouted(text) else set()
        entries = dict.fromkeys(
            m.entry
            for m in self.matches(text, words)
            if words[m.first] not in named or m.last - m.first > 1
        )
        return [Term(entry.name, entry.text) for entry in entries if entry.explains and entry.text]

    def describe(
        self, source: str, edits: Sequence[Edit] = (), kept_back: Sequence[KeptBack] = ()
    ) -> Paragraph:
        """The paragraph that these edits make, with its scores and terms."""
        text, before = apply_edits(source, edits), self.score(source)
        after = self.score(text) if edits else before
        terms = tuple(self.terms(unicodedata.normalize("NFC", text)))
        return Paragraph(source, text, tuple(edits), tuple(kept_back), terms, before, after)

    def knows(self, key: str) -> bool:
        """Whether this is an ordinary word, and so no acronym even if written in capitals."""
        return key in self.lexicon.forms or (len(key) > 4 and self.glossary.starts_entry(key))

    def score(self, text: str, words: Sequence[Word] = ()) -> Scores:
        text = unicodedata.normalize("NFC", text)
        words = words or find_words(text)
        tiers = Counter(self.lexicon.forms.get(word.key, "")[:2] for word in words)
        return Scores(
            words=len(words),
            sentences=len(sentence_spans(text)),
            letters=sum(map(str.isalnum, text)),
            hard=len(self.hard_words(text, words)),
            fo=tiers["FO"],
            au=tiers["AU"],
            ad=tiers["AD"],
        )


def _is_long(word: Word) -> bool:
    return len(word.key) >= 4 and word.key.isalpha()
