"""The metrics that need a model: token coverage, perplexity and similarity."""

from collections.abc import Sequence
from functools import cached_property

from lexsimp.engine.loop import Engine, Program, Query
from lexsimp.experiments.metrics import Measures
from lexsimp.lexicon.reader import Reader
from lexsimp.memo import Memo
from lexsimp.model.chat import load_chat_model
from lexsimp.model.encoder import Encoder
from lexsimp.model.hub import locate, revision
from lexsimp.model.prompt import Prompt
from lexsimp.settings import Settings
from lexsimp.storage import digest
from lexsimp.text.words import find_words

_WINDOW = 256  # tokens scored at once: their logits take 130 MB


class Judge:
    def __init__(self, settings: Settings, reader: Reader) -> None:
        self._settings, self._reader = settings, reader
        folder = locate(settings.model)
        self._model = load_chat_model(folder, settings.device, settings.precision)
        self._encoder = Encoder(settings.meaning_model)
        self._memo = Memo(digest("surprise", revision(folder), settings.device, settings.precision))
        self._surprises: dict[str, float] = {}

    def measure(self, sources: Sequence[str], rewrites: Sequence[str]) -> list[Measures]:
        engine = Engine(self._model.runner(Prompt([], [])), self._settings.batch_size)
        engine.run(self._score(text) for text in set(rewrites) - self._surprises.keys())
        return [self._measure(*pair) for pair in zip(sources, rewrites, strict=True)]

    @cached_property
    def _green(self) -> frozenset[int]:
        return frozenset(self._model.vocabulary.green_ids(self._reader.lexicon))

    def _measure(self, source: str, rewrite: str) -> Measures:
        vocabulary = self._model.vocabulary
        tokens = vocabulary.encode(rewrite)
        hard = self._reader.hard_words(source, find_words(source))
        red = set(vocabulary.word_ids(word.text for word in hard))
        return {
            "green_coverage": (sum(token in self._green for token in tokens), len(tokens)),
            "red_coverage": (sum(token in red for token in tokens), len(tokens)),
            "similarity": (self._encoder.sentence_similarity(source, rewrite), 1),
            "log_perplexity": (self._surprises[rewrite], len(tokens)),
        }

    def _score(self, text: str) -> Program[None]:
        """The text's negative log-likelihood on its own, with no prompt and no steering."""
        total = self._memo.get(text) if self._settings.cache else None
        if total is None:
            encode, total = self._model.vocabulary.encode, 0.0
            tokens = [*encode("\n")[:1], *encode(text)]
            for first in range(1, len(tokens), _WINDOW):
                wanted = tokens[first : first + _WINDOW]
                logits = yield Query(tokens[: first + len(wanted) - 1], first)
                total -= float(logits.log_softmax(-1)[range(len(wanted)), wanted].sum())
            if self._settings.cache:
                self._memo.put(text, total)
        self._surprises[text] = total
