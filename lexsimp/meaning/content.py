"""Dropped, added or swapped content: every content word needs a close match on the other side."""

from collections.abc import Callable, Iterator, Sequence

from lexsimp.choices.splits.rules import BRIDGE_WORDS
from lexsimp.grammar.vocabulary import is_function_word
from lexsimp.lexicon.reader import Reader
from lexsimp.text.facts import numbers
from lexsimp.text.words import Word, find_words

# Two texts and some words of each -> the similarity of each pair of words
Similarity = Callable[[str, Sequence[Word], str, Sequence[Word]], list[list[float]]]
# What a word's best match must reach; benchmarks/calibrate_checks.py shows the trade-off.
THRESHOLD = 0.6


def _stem(key: str) -> str:
    return key[: max(4, len(key) - 3)]


def _unmatched(words: Sequence[Word], others: Sequence[Word], reader: Reader) -> list[Word]:
    """The content words with no form of themselves among the others."""
    lemmas = {lemma for other in others for lemma in reader.lexicon.lemmas(other.key)}
    return [
        word
        for word in words
        if len(word.key) > 3
        and word.key.isalpha()
        and not numbers(word.text, [word])
        and not is_function_word(word.key)
        and lemmas.isdisjoint(reader.lexicon.lemmas(word.key))
        and not any(other.key.startswith(_stem(word.key)) for other in others)
    ]


def content_matches(
    source: str, rewrite: str, reader: Reader, similarity: Similarity
) -> Iterator[tuple[float, str]]:
    """For each word that only one side has, its best match among those only the other has."""
    old, new = find_words(source), find_words(rewrite)
    lost = _unmatched(old, new, reader)
    fresh = _unmatched(new, old, reader)
    added = [word for word in fresh if word.key not in BRIDGE_WORDS]
    arrivals = [word for word in new if word.key not in {known.key for known in old}]
    departures = [word for word in old if word.key not in {known.key for known in new}]
    for text, words, other, others, fate in (
        (source, lost, rewrite, arrivals, "dropped or changed"),
        (rewrite, added, source, departures, "added"),
    ):
        table = similarity(text, words, other, others) if words and others else [[]] * len(words)
        for word, row in zip(words, table, strict=True):
            yield max(row, default=0.0), f"“{word.text}” was {fate}"


def content_change(source: str, rewrite: str, reader: Reader, similarity: Similarity) -> str | None:
    score, reason = min(content_matches(source, rewrite, reader, similarity), default=(1.0, ""))
    return reason if score < THRESHOLD else None
