"""What may change at each word of a sentence, and how much each change is wanted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lexsimp.choices.splits import splits
from lexsimp.choices.swaps import swaps
from lexsimp.choices.syntax import Sentence
from lexsimp.lexicon.reader import Reader
from lexsimp.results import Edit
from lexsimp.text.facts import fixed_spans
from lexsimp.text.sentences import Span
from lexsimp.text.words import Word


@dataclass(frozen=True)
class Option:
    edit: Edit
    kind: str  # a glossary action, or the rule that splits
    rank: int = 0


class Choices:
    """The choices in one sentence as it now stands."""

    def __init__(self, text: str, reader: Reader, names: Sequence[str] = ()) -> None:
        self.sentence, self.reader, self.names = Sentence(text), reader, names

    @cached_property
    def _fixed(self) -> list[Span]:
        text, words = self.sentence.text, self.sentence.words
        kept = self.reader.kept(text, words)
        return [
            *fixed_spans(text, words),
            *((words[match.first].start, words[match.last - 1].end) for match in kept),
            *(found.span() for name in self.names for found in re.finditer(re.escape(name), text)),
        ]

    def is_free(self, start: int, end: int) -> bool:
        return not any(first < end and start < last for first, last in self._fixed)

    def swaps(self, at: int) -> list[Option]:
        s, lexicon = self.sentence, self.reader.lexicon
        options: list[Option] = []
        matches = self.reader.glossary.matches_at(s.text, s.words, at, lexicon)
        for match in matches:
            if match.entry.keep or not self.is_free(s[at].start, s[match.last - 1].end):
                continue
            if match.last < matches[0].last and (options or matches[0].entry.action == "replace"):
                break  # a set phrase is not taken apart
            unsure = match.entry.action == "replace?"
            options += [
                Option(replace(edit, unsure=unsure), match.entry.action, rank)
                for rank, edit in swaps(s, match, lexicon)
                if self.is_free(edit.start, edit.end)
            ]
        return list({option.edit.text: option for option in reversed(options)}.values())[::-1]

    def splits(self, at: int, shortest: int) -> list[Option]:
        return [
            Option(edit, rule.strip("_"), rank)
            for rank, (rule, edit) in enumerate(splits(self.sentence, at, shortest))
            if self.is_free(edit.start, max(edit.start + 1, edit.end - 1))
        ]
