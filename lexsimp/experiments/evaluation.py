"""Several systems on one corpus, measured alike."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from lexsimp.experiments.corpus import Record
from lexsimp.experiments.metrics import measure
from lexsimp.experiments.sheet import add_labels
from lexsimp.experiments.systems import System, generate, summarise
from lexsimp.lexicon.reader import Reader
from lexsimp.settings import Settings
from lexsimp.version import __version__

if TYPE_CHECKING:
    from lexsimp.experiments.judge import Judge


class Evaluation:
    def __init__(
        self, records: Sequence[Record], references: Sequence[str], settings: Settings, judged: bool
    ) -> None:
        self.sources: list[str] = [record["source"] for record in records]
        self.systems: list[System] = []
        self._records, self._references = records, references
        self._settings, self._judged, self._reader = settings, judged, Reader.load(settings)

    def run(
        self, runs: Mapping[str, Settings], stored: Sequence[str], advance: Callable[[float], None]
    ) -> None:
        for name, settings in runs.items():
            self._add(generate(name, settings, self.sources, advance))
        for name in stored:
            rewrites = [record[name] for record in self._records]
            signature = f"lexsimp:{__version__}|stored|lexicon:{self._reader.lexicon.digest[:8]}"
            self._add(System(name, signature, rewrites, [{} for _ in rewrites]))
            advance(len(rewrites))

    def rows(self, labels: dict[str, tuple[str, str]] | None = None) -> list[dict[str, object]]:
        """The intervals are against `vanilla` or, if there is none, the first system."""
        for system in self.systems if labels is not None else ():
            add_labels(system, self.sources, labels or {})
        baseline = min(self.systems, key=lambda system: system.name != "vanilla")
        return [summarise(system, baseline) for system in self.systems]

    def records_with_rewrites(self) -> Iterator[Record]:
        for at, record in enumerate(self._records):
            yield record | {system.name: system.rewrites[at] for system in self.systems}

    @cached_property
    def _judge(self) -> "Judge":
        from lexsimp.experiments.judge import Judge

        return Judge(self._settings, self._reader)

    def _add(self, system: System) -> None:
        judged = self._judge.measure(self.sources, system.rewrites) if self._judged else None
        for at, (record, rewrite) in enumerate(zip(self._records, system.rewrites, strict=True)):
            references = [record[field] for field in self._references]
            own = measure(record["source"], rewrite, references, self._reader)
            system.measures[at] = own | (judged[at] if judged else {}) | system.measures[at]
        self.systems.append(system)
