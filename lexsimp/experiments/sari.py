"""SARI (Xu et al., TACL 2016), for one sentence, as its authors define it."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

Grams = Counter[tuple[str, ...]]


def _grams(texts: Sequence[str], n: int) -> Grams:
    tokenized = (re.findall(r"\w+|[^\w\s]", text.lower().replace("’", "'")) for text in texts)
    return Counter(tuple(t[at : at + n]) for t in tokenized for at in range(len(t) - n + 1))


def _share(good: Grams, whole: Grams) -> float:
    return sum(good[gram] / count for gram, count in whole.items()) / max(len(whole), 1)


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def _parts(source: Grams, rewrite: Grams, references: Grams) -> tuple[float, float, float]:
    kept, deleted = source & rewrite, source - rewrite
    well_kept = kept & references
    added, wanted = set(rewrite) - set(source), set(references) - set(source)
    well_added = len(added & wanted)
    return (
        _f1(_share(well_kept, kept), _share(well_kept, source & references)),
        _share(deleted - references, deleted),
        _f1(well_added / max(len(added), 1), well_added / max(len(wanted), 1)),
    )


def sari(source: str, rewrite: str, references: Sequence[str]) -> float:
    """From 0 to 100."""
    times = len(references)
    sides = ([source] * times, [rewrite] * times, references)
    return 100 * fmean(part for n in range(1, 5) for part in _parts(*(_grams(s, n) for s in sides)))
