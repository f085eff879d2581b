"""What may change at each word of a sentence, and how much each change is wanted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

from lexsimp.choices.conditionals import as_one, conditional
from lexsimp.choices.cuts import cut_at
from lexsimp.choices.levels import LEVELS
from lexsimp.choices.splits import splits
from lexsimp.choices.swaps import swaps
from lexsimp.choices.syntax import Sentence, is_function_word
from lexsimp.lexicon.glossary import Match
from lexsimp.lexicon.inflect import noun_agreements
from lexsimp.lexicon.reader import Reader
from lexsimp.results import Edit
from lexsimp.settings import Settings
from lexsimp.text.edits import apply_edits
from lexsimp.text.facts import fixed_spans
from lexsimp.text.sentences import Span
from lexsimp.text.words import Word, word_keys

_BASIC_COST = 3.0  # wording that is heavy but basic is worth less risk than a hard word
_LOOKALIKE = 0.6  # casella and cassa: the model sets out to copy a word, and lands beside it
_RANK_COST = 0.5  # the glossary lists its best equivalent first


@dataclass(frozen=True)
class Option:
    edit: Edit
    bonus: float
    resume: int | None = None  # where the next site may be, if inside the edit


@dataclass(frozen=True)
class Site:
    """A place where the decoder may leave the source."""

    word: Word
    options: Sequence[Option]
    open: bool = False  # the model may write a word of its own


class Choices:
    """The choices in one sentence as it now stands."""

    def __init__(
        self, text: str, reader: Reader, settings: Settings, names: Sequence[str] = ()
    ) -> None:
        self.sentence, self.reader, self.settings = Sentence(text), reader, settings
        self.names, self.push = names, LEVELS[settings.level]
        self._avoided = frozenset(word_keys(" ".join(settings.avoid)))

    @property
    def text(self) -> str:
        return self.sentence.text

    def after(self, edit: Edit) -> "Choices":
        return Choices(apply_edits(self.text, [edit]), self.reader, self.settings, self.names)

    def sites(self, start: int = 0) -> Iterator[Site]:
        """The sites whose word ends after `start`: at each word a split first, then a swap."""
        for at, word in enumerate(self.sentence.words):
            if word.end <= start:
                continue
            if options := self._splits(at):
                yield Site(word, options)
            options = self._swaps(at)
            invents = self.push.bold or self.settings.strategy != "word"
            wanted = word.key in self._avoided or (invents and not options)
            if (is_open := wanted and word in self.red_words) or options:
                yield Site(word, options, is_open)

    @cached_property
    def red_words(self) -> list[Word]:
        """The hard and the avoided words that may change."""
        return [
            word
            for word in self.sentence.words
            if (self.reader.is_hard(word) or word.key in self._avoided)
            and self._is_free(word.start, word.end)
        ]

    def is_red(self, written: str) -> bool:
        """Whether a word that the model has just written should be chosen again."""
        word = Sentence(written)[0]
        copied = any(word.key == known.key for known in self.sentence.words)
        if copied:
            return any(word.key == red.key for red in self.red_words)
        return word.key in self._avoided or self.reader.is_hard(word)

    def invented(self, word: Word, written: str) -> Option | None:
        """The model's own word in place of this one, if it is a plain content word."""
        if written.lower() == word.key or self.is_red(written) or is_function_word(written):
            return None
        near = {other.key for other in self.sentence.words if abs(other.start - word.start) < 30}
        agrees = noun_agreements(written) & noun_agreements(word.key)
        if (
            written in near
            or not agrees
            or SequenceMatcher(None, written, word.key).ratio() > _LOOKALIKE
        ):
            return None
        bonus = self.push.sure if word.key in self._avoided else self.push.unsure
        return Option(Edit(word.start, word.end, written, "model", unsure=True), bonus)

    @cached_property
    def _fixed(self) -> list[Span]:
        text, words = self.text, self.sentence.words
        kept = self.reader.kept(text, words)
        return [
            *fixed_spans(text, words),
            *((words[match.first].start, words[match.last - 1].end) for match in kept),
            *(found.span() for name in self.names for found in re.finditer(re.escape(name), text)),
        ]

    def _is_free(self, start: int, end: int) -> bool:
        return not any(first < end and start < last for first, last in self._fixed)

    def _swaps(self, at: int) -> list[Option]:
        s, lexicon = self.sentence, self.reader.lexicon
        options: dict[str, Option] = {}
        if (parts := conditional(s, at)) and all(self._is_free(e.start, e.end) for e in parts):
            return [
                Option(as_one(s.text, parts), self.push.sure, parts[0].start + len(parts[0].text))
            ]
        found = self.reader.glossary.matches_at(s.text, s.words, at, lexicon)
        matches = [match for match in found if self.push.bold or match.entry.action != "loose"]
        for match in matches:
            if match.entry.keep or not self._is_free(s[at].start, s[match.last - 1].end):
                continue
            if match.last < matches[0].last and (options or matches[0].entry.action == "replace"):
                break  # a set phrase is not taken apart
            unsure, bonus = match.entry.action != "replace", self._bonus(match)
            for rank, edit in swaps(s, match, lexicon):
                allowed = self._avoided.isdisjoint(word_keys(edit.text))
                if allowed and self._is_free(edit.start, edit.end):
                    option = Option(replace(edit, unsure=unsure), bonus - _RANK_COST * rank)
                    options.setdefault(apply_edits(s.text, [edit]), option)
        return list(options.values())

    def _bonus(self, match: Match) -> float:
        keys = {word.key for word in self.sentence.words[match.first : match.last]}
        if match.entry.action == "replace" or keys & self._avoided:
            return self.push.sure
        return self.push.unsure - _BASIC_COST * (keys <= self.reader.lexicon.forms.keys())

    def _splits(self, at: int) -> list[Option]:
        if self.push.split is None or not (cut := cut_at(self.sentence, at, self.push.shortest)):
            return []
        return [
            Option(edit, self.push.split)
            for edit in splits(cut)
            if self._is_free(edit.start, max(edit.start + 1, edit.end - 1))
            and self._avoided.isdisjoint(word_keys(edit.text))
        ]
