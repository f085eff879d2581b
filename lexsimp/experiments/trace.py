"""The entropy at each step: the plain greedy sequence beside the steered one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lexsimp.engine.forced import read_back
from lexsimp.engine.loop import Program
from lexsimp.lexicon.reader import Reader
from lexsimp.results import Job
from lexsimp.rewriter import Rewriter
from lexsimp.settings import Settings
from lexsimp.text.edits import apply_edits


def trace(sentences: Sequence[str], settings: Settings, reader: Reader) -> dict[str, Any]:
    steered = Rewriter(settings, reader)
    unsteered = replace(
        steered.settings, strategy="vanilla", temperature=0, anchor=False, checks=False
    )
    anchoring = ", anchored" * settings.anchor
    return {
        "tau": steered.settings.tau,
        "source": " ".join(sentences),
        "plain": {"name": "plain greedy", **_run(Rewriter(unsteered, reader), sentences)},
        "steered": {"name": f"steered: {settings.strategy}{anchoring}", **_run(steered, sentences)},
    }


def _run(rewriter: Rewriter, sentences: Sequence[str]) -> dict[str, Any]:
    results = rewriter.engine.run(_steps(rewriter, Job(sentence)) for sentence in sentences)
    return {
        "text": " ".join(text for text, _ in results),
        "steps": [step for _, steps in results for step in steps],
    }


def _steps(rewriter: Rewriter, job: Job) -> Program[tuple[str, list[dict[str, Any]]]]:
    request = rewriter.request(job)
    outcome = yield from rewriter.rewrite(job, request)
    text, steps, reached = apply_edits(job.text, outcome.edits), [], 0
    for reading in (yield from read_back(request, text)):
        start, reached = reached, reached + len(reading.token)
        rewound = any(start <= place < reached for place in request.rewinds)
        changed = reading.token != reading.likeliest
        steps.append(vars(reading) | {"changed": changed, "rewound": rewound})
    return text, steps
