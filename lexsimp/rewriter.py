"""Rewrite sentences with the model in this process. Importing this loads torch."""

import json
import statistics
from collections.abc import Callable
from dataclasses import replace

import torch

from lexsimp.choices.options import Choices
from lexsimp.engine.anchored import anchored
from lexsimp.engine.decode import decode
from lexsimp.engine.forced import read_back
from lexsimp.engine.loop import Engine, Program
from lexsimp.engine.request import Request
from lexsimp.grammar.parser import load_parser
from lexsimp.lexicon.reader import Reader
from lexsimp.meaning.checks import Checks
from lexsimp.meaning.repair import repair
from lexsimp.model.chat import load_chat_model
from lexsimp.model.encoder import Encoder
from lexsimp.model.hub import locate
from lexsimp.model.prompt import CALIBRATION
from lexsimp.results import Job, Outcome
from lexsimp.settings import Settings
from lexsimp.storage import digest, recall, store
from lexsimp.text.edits import find_edits


class Rewriter:
    def __init__(self, settings: Settings, reader: Reader) -> None:
        self.settings, self.reader = settings, reader
        self.checks = Checks(reader, Encoder(settings.meaning_model).similarity)
        self.parser = load_parser(settings.grammar_model) if settings.anchor else None
        self.model = load_chat_model(locate(settings.model), settings.device, settings.precision)
        self.prompt = self.model.prompt(splitting=settings.level != "light")
        self.engine = Engine(self.model.runner(self.prompt), settings.batch_size)
        uses_green = settings.green or settings.strategy == "logit-bias"
        self._green_ids = self.model.vocabulary.green_ids(reader.lexicon) if uses_green else []
        if settings.tau is None:
            self.settings = replace(settings, tau=self._calibrated_tau())

    @property
    def full(self) -> bool:
        return self.engine.full

    def submit(self, job: Job, done: Callable[[Outcome], None]) -> None:
        def program() -> Program[None]:
            done((yield from self.rewrite(job, self.request(job))))

        self.engine.submit(program())

    def step(self) -> None:
        self.engine.step()

    def request(self, job: Job) -> Request:
        choices, vocabulary = self._choices(job), self.model.vocabulary
        red = [*self.settings.avoid, *(word.text for word in choices.red_words)]
        # Seeded by the sentence, so that its result does not depend on its neighbours.
        seed = int(digest(self.settings.seed, job.text)[:15], 16)
        return Request(
            job.text,
            [*vocabulary.encode(job.text), *self.prompt.suffix],
            vocabulary,
            self.settings,
            self._green_ids,
            vocabulary.word_ids(red) if self.settings.red else (),
            choices.is_red,
            torch.Generator().manual_seed(seed),
        )

    def rewrite(self, job: Job, request: Request) -> Program[Outcome]:
        if self.parser:
            edits = yield from anchored(request, self._choices(job), self.parser)
        else:
            written = yield from decode(request, limit=int(1.6 * len(request.prompt)) + 8)
            if not written.finished:
                return Outcome(reasons=("the model did not finish the sentence",))
            edits = find_edits(job.text, written.text.strip(), gap=2)
        if self.settings.checks:
            return repair(job.text, edits, self.checks, job.names)
        return Outcome(tuple(edits))

    def _choices(self, job: Job) -> Choices:
        return Choices(job, self.reader, self.settings)

    def _calibrated_tau(self) -> float:
        """The entropy that a third of this model's rewriting steps pass."""
        entry = self.model.entry(f"tau-{digest(CALIBRATION)[:8]}", self.prompt)
        if stored := recall(entry):
            return float(json.loads(bytes(stored)))
        programs = (read_back(self.request(Job(hard)), plain) for hard, plain in CALIBRATION)
        entropies = [step.entropy for steps in self.engine.run(programs) for step in steps]
        tau = round(statistics.quantiles(entropies, n=3)[1], 3)
        store(entry, json.dumps(tau).encode())
        return tau
