"""A system's rewrites of a corpus, and the row of figures that sums them up."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from lexsimp.documents.formats import read_string
from lexsimp.experiments.bootstrap import paired_interval, pooled
from lexsimp.experiments.metrics import Measures
from lexsimp.memo import Memo
from lexsimp.settings import Settings
from lexsimp.simplifier import Simplifier
from lexsimp.version import __version__

_CHUNK = 32  # paragraphs: the most that an interrupted run loses


@dataclass
class System:
    name: str
    signature: str
    rewrites: list[str] = field(default_factory=list)
    measures: list[Measures] = field(default_factory=list)  # one for each paragraph


def generate(
    name: str, settings: Settings, sources: Sequence[str], advance: Callable[[float], None]
) -> System:
    # Whole chunks are cached with their times: cached sentences would make a run look fast.
    simplifier = Simplifier(replace(settings, cache=False))
    memo, changed = (
        Memo(f"{simplifier.signature} {settings.batch_size}"),
        vars(settings).items() - vars(Settings()).items(),
    )
    details = (f"{key}:{value}" for key, value in sorted(changed) if key not in ("model", "cache"))
    parts = [
        f"lexsimp:{__version__}",
        f"model:{settings.model}",
        *details,
        simplifier.signature[:8],
    ]
    system = System(name, "|".join(parts))
    for first in range(0, len(sources), _CHUNK):
        chunk = list(sources[first : first + _CHUNK])
        stored = memo.get(chunk) if settings.cache else None
        results = stored or _timed(simplifier, chunk)
        if settings.cache and not stored:
            memo.put(chunk, results)
        system.rewrites += [text for text, _ in results]
        system.measures += [measures for _, measures in results]
        advance(len(chunk))
    return system


def _timed(simplifier: Simplifier, sources: Sequence[str]) -> list[tuple[str, Measures]]:
    simplifier.load()
    start, done = time.perf_counter(), []
    for _, document, stream in simplifier.stream_documents(
        (0, read_string(s, "text")) for s in sources
    ):
        paragraphs = list(stream)
        edits = [paragraph.edits for paragraph in paragraphs]
        handed_back = any(paragraph.kept_back for paragraph in paragraphs) and not any(edits)
        done.append((document.text(edits), sum(p.before.words for p in paragraphs), handed_back))
    seconds = (time.perf_counter() - start) / len(sources)
    return [
        (text, {"handed_back": (100 * handed_back, 1), "words_per_second": (words, seconds)})
        for text, words, handed_back in done
    ]


def summarise(system: System, baseline: System | None) -> dict[str, object]:
    row: dict[str, object] = {"system": system.name, "paragraphs": len(system.rewrites)}
    intervals = {}
    for metric in dict.fromkeys(name for measures in system.measures for name in measures):
        ours = [measures.get(metric, (0, 0)) for measures in system.measures]
        if not any(count for _, count in ours):
            continue
        row[metric] = round(pooled(ours), 3)
        if metric == "log_perplexity":
            row["perplexity"] = round(math.exp(pooled(ours)), 2)
        theirs = [m.get(metric, (0, 0)) for m in baseline.measures] if baseline else []
        if baseline is not system and metric != "words_per_second" and any(n for _, n in theirs):
            intervals[metric] = [round(end, 3) for end in paired_interval(ours, theirs)]
    compared = {"baseline": baseline.name, "intervals": intervals} if baseline and intervals else {}
    return row | compared | {"signature": system.signature}
