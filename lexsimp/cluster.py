"""Send batches of sentences to a Ray cluster. Ray places them, and reruns any that are lost."""

import logging
import os
import statistics
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from lexsimp.errors import LexsimpError, ModelError
from lexsimp.lexicon.reader import Reader
from lexsimp.results import Job, Outcome
from lexsimp.settings import Settings
from lexsimp.storage import digest

if TYPE_CHECKING:
    from lexsimp.rewriter import Rewriter

Done = Callable[[Outcome], None]
_RETRIES = 10
_loaded: dict[str, "Rewriter"] = {}  # a worker keeps its model between batches


def _rewrite_batch(
    key: str, settings: Settings, reader: Reader, jobs: Sequence[Job]
) -> list[Outcome]:
    from lexsimp.rewriter import Rewriter

    if key not in _loaded:
        _loaded.clear()
        _loaded[key] = Rewriter(settings, reader)
    rewriter = _loaded[key]
    return rewriter.engine.run(rewriter.rewrite(job, rewriter.request(job)) for job in jobs)


class Cluster:
    def __init__(self, address: str, settings: Settings, reader: Reader) -> None:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        try:
            import ray

            ray.init(
                address, ignore_reinit_error=True, logging_level=logging.ERROR, log_to_driver=False
            )
        except ImportError as error:
            raise ModelError("--ray needs the ray extra: pip install '.[ray]'") from error
        except (ConnectionError, ValueError) as error:
            raise ModelError(f"no Ray cluster answers at {address}; check the address") from error
        workers = [n["Resources"] for n in ray.nodes() if n["Alive"] and n["Resources"].get("CPU")]
        # A batch takes a whole worker of the commonest size, so that each holds one model.
        shapes = sorted(((node["CPU"], node.get("GPU", 0)) for node in workers), reverse=True)
        cpus, gpus = statistics.mode(shapes or [(1, 0)])
        task = ray.remote(num_cpus=cpus, num_gpus=gpus, max_retries=_RETRIES, max_calls=0)(
            _rewrite_batch
        )
        key = digest(settings, reader.lexicon.digest, reader.glossary.digest)
        self._send = partial(task.remote, key, settings, ray.put(reader))
        self._batch_size, self._room = settings.batch_size, 2 * max(1, len(workers))
        self._waiting: list[tuple[Job, Done]] = []
        self._running: dict[Any, list[Done]] = {}

    @property
    def full(self) -> bool:
        return len(self._running) >= self._room

    def submit(self, job: Job, done: Done) -> None:
        self._waiting.append((job, done))
        if len(self._waiting) == self._batch_size:
            self._flush()

    def step(self) -> None:
        import ray

        if self._waiting and not self.full:
            self._flush()
        [batch], _ = ray.wait(list(self._running))
        try:
            outcomes = ray.get(batch)
        except ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None)
            reason = cause if isinstance(cause, LexsimpError) else type(cause or error).__name__
            raise ModelError(f"a Ray worker failed: {reason}") from None
        for done, outcome in zip(self._running.pop(batch), outcomes, strict=True):
            done(outcome)

    def _flush(self) -> None:
        batch = self._send([job for job, _ in self._waiting])
        self._running[batch], self._waiting = [done for _, done in self._waiting], []
