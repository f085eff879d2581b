"""What is measured on one paragraph with no model, each figure as a numerator and a denominator."""

from collections import Counter
from collections.abc import Sequence

from lexsimp.experiments.bootstrap import Ratio
from lexsimp.experiments.sari import sari
from lexsimp.lexicon.reader import Reader
from lexsimp.text.facts import find_facts, numbers
from lexsimp.text.words import find_words

Measures = dict[str, Ratio]


def measure(source: str, rewrite: str, references: Sequence[str], reader: Reader) -> Measures:
    before, after = reader.score(source), reader.score(rewrite)
    old, new = (
        Counter(number.split()[0] for number in numbers(text, find_words(text)))
        for text in (source, rewrite)
    )
    facts = find_facts(source)
    measures: Measures = {
        "hard_per_100": (100 * after.hard, after.words),
        "basic_per_100": (100 * (after.fo + after.au + after.ad), after.words),
        **{
            f"{tier}_per_100": (100 * getattr(after, tier), after.words)
            for tier in ("fo", "au", "ad")
        },
        "gulpease": (after.gulpease, 1),
        "facts_kept": (100 * (facts & find_facts(rewrite)).total(), facts.total()),
        "numbers_kept": (100 * (old <= new), 1),
        "length_ratio": (after.words, before.words),
    }
    if references:
        measures["sari"] = sari(source, rewrite, references), 1
    return measures
