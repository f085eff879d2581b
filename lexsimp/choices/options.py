"""What may change at each word of a sentence, and how much each change is wanted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

from lexsimp.choices.conditionals import OPENERS, conditional
from lexsimp.choices.draft import Change
from lexsimp.choices.levels import LEVELS, Push
from lexsimp.choices.splits.rules import splits
from lexsimp.choices.wordings import Wording, wordings
from lexsimp.grammar.labels import Parse
from lexsimp.grammar.sentence import Sentence
from lexsimp.grammar.vocabulary import is_function_word
from lexsimp.lexicon.glossary import Match
from lexsimp.lexicon.inflect import noun_agreements
from lexsimp.lexicon.reader import Reader
from lexsimp.results import Edit, Job
from lexsimp.settings import Settings
from lexsimp.text.edits import apply_edits, as_one, growth
from lexsimp.text.facts import fixed_spans
from lexsimp.text.sentences import Span, sentence_spans
from lexsimp.text.words import Word, find_words, word_keys

_BASIC_COST = 3.0  # wording that is heavy but basic is worth less risk than a hard word
_LOOKALIKE = 0.6  # casella and cassa: the model sets out to copy a word, and lands beside it
_LETTER_WORTH, _MOST_SAVED = 0.2, 6  # of two plain wordings, the shorter reads more easily
_RANK_COST = 0.5  # the glossary lists its best equivalent first


@dataclass(frozen=True)
class Option:
    edit: Edit
    bonus: float
    resume: int  # where the next site may be, once the edit is made


@dataclass(frozen=True)
class Site:
    """A place where the decoder may leave the source."""

    word: Word
    options: Sequence[Option]  # with none, the model may write a word of its own


@dataclass(frozen=True)
class Choices:
    """The choices in one sentence of the source, as it now stands."""

    job: Job
    reader: Reader
    settings: Settings

    @property
    def text(self) -> str:
        return self.job.text

    @property
    def push(self) -> Push:
        return LEVELS[self.settings.level]

    @cached_property
    def words(self) -> list[Word]:
        return find_words(self.text)

    @cached_property
    def _avoided(self) -> frozenset[str]:
        return frozenset(word_keys(" ".join(self.settings.avoid)))

    def after(self, edit: Edit) -> "Choices":
        return replace(self, job=replace(self.job, text=apply_edits(self.text, [edit])))

    @property
    def may_have_sites(self) -> bool:
        """A test that needs no parser."""
        if self.push.split is not None and len(self.words) >= self.push.long:
            return True
        return any(
            self._is_open(word)
            or (word.key in OPENERS and self._is_free(word.start, word.end))
            or self._matches(self.text, self.words, at, 0)
            for at, word in enumerate(self.words)
        )

    def sites(self, parse: Parse, start: int = 0, recut: bool = False) -> Iterator[Site]:
        """The sites whose word ends after `start`: at each word a split first, then a swap.

        With `recut`, also the splits of the finished sentences, whose ends are new.
        """
        for offset, end in sentence_spans(self.text):
            s = Sentence(self.text[offset:end], parse)
            for at, own in enumerate(s.words):
                word = replace(own, start=own.start + offset, end=own.end + offset)
                ahead, finished = word.end > start, end <= start
                if ahead or (recut and finished):
                    if options := self._splits(s, at, offset, finished):
                        yield Site(word, options)
                if ahead:
                    options = self._swaps(s, at, offset)
                    if options or self._is_open(word):
                        yield Site(word, options)

    def _is_open(self, word: Word) -> bool:
        invents = self.push.bold or self.settings.strategy != "word"
        return (invents or word.key in self._avoided) and word in self.red_words

    @cached_property
    def red_words(self) -> list[Word]:
        """The hard and the avoided words that may change."""
        return [
            word
            for word in self.words
            if (self.reader.is_hard(word) or word.key in self._avoided)
            and self._is_free(word.start, word.end)
        ]

    def is_red(self, written: str) -> bool:
        """Whether a word that the model has just written should be chosen again."""
        word = next(iter(find_words(written)), Word("", 0, 0, ""))
        copied = any(word.key == known.key for known in self.words)
        if copied:
            return any(word.key == red.key for red in self.red_words)
        return word.key in self._avoided or self.reader.is_hard(word)

    def invented(self, word: Word, written: str) -> Option | None:
        """The model's own word in place of this one, if it is a plain content word."""
        if written.lower() == word.key or self.is_red(written) or is_function_word(written):
            return None
        near = {other.key for other in self.words if abs(other.start - word.start) < 30}
        agrees = noun_agreements(written) & noun_agreements(word.key)
        if (
            written in near
            or not agrees
            or SequenceMatcher(None, written, word.key).ratio() > _LOOKALIKE
        ):
            return None
        bonus = self.push.sure if word.key in self._avoided else self.push.unsure
        edit = Edit(word.start, word.end, written, "model", unsure=True)
        return Option(edit, bonus, word.start + len(written))

    @cached_property
    def _fixed(self) -> list[Span]:
        text, words, names = self.text, self.words, self.job.names
        kept = self.reader.kept(text, words)
        return [
            *fixed_spans(text, words),
            *((words[match.first].start, words[match.last - 1].end) for match in kept),
            *(found.span() for name in names for found in re.finditer(re.escape(name), text)),
        ]

    def _is_free(self, start: int, end: int) -> bool:
        return not any(first < end and start < last for first, last in self._fixed)

    def _matches(self, text: str, words: Sequence[Word], at: int, offset: int) -> list[Match]:
        return [
            match
            for match in self.reader.glossary.matches_at(text, words, at, self.reader.lexicon)
            if (self.push.bold or match.entry.action != "loose")
            and not match.entry.explains
            and self._is_free(offset + words[at].start, offset + words[match.last - 1].end)
        ]

    def _swaps(self, s: Sentence, at: int, offset: int) -> list[Option]:
        if option := self._option(conditional(s, at), offset, self.push.sure, s[at].start):
            return [option]
        options: dict[str, Option] = {}
        for wording in wordings(s, self._matches(s.text, s.words, at, offset), self.push.bold):
            if option := self._option(wording.change, offset, self._bonus(s, wording), s[at].start):
                option = replace(option, edit=replace(option.edit, unsure=not wording.sure))
                options.setdefault(apply_edits(self.text, [option.edit]), option)
        return list(options.values())

    def _bonus(self, s: Sentence, wording: Wording) -> float:
        keys = {word.key for word in s.words[wording.match.first : wording.match.last]}
        bonus = self.push.sure if wording.sure or keys & self._avoided else self.push.unsure
        basic = keys <= self.reader.lexicon.forms.keys() and not keys & self._avoided
        saved = max(-_MOST_SAVED, min(_MOST_SAVED, -growth(wording.change)))
        return bonus - _BASIC_COST * basic - _RANK_COST * wording.rank + _LETTER_WORTH * saved

    def _splits(self, s: Sentence, at: int, offset: int, leaned_on: bool) -> list[Option]:
        if self.push.split is None:
            return []
        found = (
            self._option(change, offset, self.push.split, s[at].start - 1)
            for change in splits(s, at, self.push, leaned_on)
        )
        return list({option.edit: option for option in found if option}.values())

    def _option(self, change: Change, offset: int, bonus: float, place: int) -> Option | None:
        """The change as one edit, if it is allowed. Sites go on after its part at `place`."""
        parts = [edit.moved(offset) for edit in change]
        if not parts or not all(map(self._allows, parts)):
            return None
        done = [part for part in parts if part.start <= offset + place] or parts[:1]
        resume = done[-1].end + growth(done)
        return Option(as_one(self.text, parts), bonus, resume)

    def _allows(self, edit: Edit) -> bool:
        # A split may end by giving a capital to a word that must otherwise stay.
        end = max(edit.start + 1, edit.end - 1) if edit.origin == "split" else edit.end
        return self._is_free(edit.start, end) and self._avoided.isdisjoint(word_keys(edit.text))
