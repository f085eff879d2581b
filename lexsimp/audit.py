"""Measure a document as it stands: its scores, and where the hard parts are. Needs no model."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lexsimp.documents.base import Document
from lexsimp.lexicon.reader import Reader
from lexsimp.results import Scores
from lexsimp.text.sentences import LONG_SENTENCE, sentence_spans
from lexsimp.text.view import view_of
from lexsimp.text.words import Word, find_words, is_shouted


@dataclass(frozen=True)
class Finding:
    kind: str  # hard word, heavy phrase or long sentence
    text: str
    line: int
    column: int
    suggestions: Sequence[str] = ()
    explanation: str = ""


@dataclass
class Audit:
    scores: Scores = field(default_factory=Scores)
    findings: list[Finding] = field(default_factory=list)

    def of_kind(self, kind: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind == kind]


def audit(document: Document, reader: Reader) -> Audit:
    result = Audit()
    for index, block in enumerate(document.blocks):
        text = unicodedata.normalize("NFC", block.text)
        offsets: Sequence[int] = range(len(text))
        if text != block.text:
            view = view_of(block.text, lambda _key: False)
            text, offsets = view.text, view.offsets
        words = find_words(text)
        result.scores += reader.score(text, words)
        result.findings += [
            Finding(kind, text[start:end], *document.position(index, offsets[start]), *advice)
            for start, end, kind, advice in sorted(_hard_parts(text, words, reader))
        ]
    return result


def _hard_parts(
    text: str, words: Sequence[Word], reader: Reader
) -> Iterator[tuple[int, int, str, tuple[list[str], str]]]:
    hard, shouted = {word.start for word in reader.hard_words(text, words)}, is_shouted(text)
    advice: dict[int, tuple[list[str], str]] = {}
    for match in reader.matches(text, words):
        entry, covered = match.entry, words[match.first : match.last]
        help_ = entry.suggestions, entry.text if entry.explains else ""
        if len(covered) > 1 and not entry.explains:
            help_ = [f"{entry.name} → {suggestion}" for suggestion in entry.suggestions], ""
        advice |= {word.start: help_ for word in covered}
        named = not shouted and covered[-1].text[0].isupper() and match.last > 1
        if entry.is_general and not (named or any(word.start in hard for word in covered)):
            yield covered[0].start, covered[-1].end, "heavy phrase", (entry.suggestions, "")
    for word in words:
        if word.start in hard:
            yield word.start, word.end, "hard word", advice.get(word.start, ([], ""))
    for start, end in sentence_spans(text) if len(words) > LONG_SENTENCE else ():
        if (count := len(find_words(text[start:end]))) > LONG_SENTENCE:
            yield start, end, "long sentence", ([], f"{count} words")


def missed_limits(
    scores: Scores, min_gulpease: float | None, max_hard: float | None
) -> Iterator[str]:
    if min_gulpease is not None and scores.gulpease < min_gulpease:
        yield f"Gulpease is {scores.gulpease:.1f}, below {min_gulpease:g}"
    if max_hard is not None and scores.hard_per_100 > max_hard:
        yield f"{scores.hard_per_100:.1f} hard words per 100, above {max_hard:g}"
