"""Free decoding: the model writes token by token, with drafts from the source and word rewind."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lexsimp.engine.draft import draft
from lexsimp.engine.loop import Program, Query
from lexsimp.engine.request import Request
from lexsimp.engine.sample import sample
from lexsimp.steering.strategy import strength
from lexsimp.steering.words import Step

# A word, and then something that is neither a letter nor half of one.
FINISHED_WORD = re.compile(r"([^\W\d_]+)[^\w\ufffd]")
_LONGEST_WORD = 12  # tokens
_LOOP_LENGTH, _LOOP_REPEATS = 8, 3


@dataclass(frozen=True)
class Written:
    tokens: list[int]
    text: str
    finished: bool


class _Writer:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.tokens: list[int] = []
        self.steps: dict[int, Step] = {}
        self.texts = [""]  # the text before each token, and after the last

    @property
    def stopped(self) -> bool:
        return bool(self.tokens) and self.tokens[-1] in self.request.vocabulary.stop_ids

    def take(self, step: Step) -> None:
        at = len(self.tokens)
        self.steps = {n: old for n, old in self.steps.items() if at - _LONGEST_WORD < n < at}
        self.steps[at] = step
        self._put(at, self._choose(step))
        if self.request.settings.strategy == "word":
            self._rewind_hard_word()

    def _choose(self, step: Step) -> int:
        settings = self.request.settings
        return sample(step.logits, settings.temperature, settings.top_p, self.request.random)

    def _put(self, at: int, token: int) -> None:
        self.tokens[at:] = [token]
        decode = self.request.vocabulary.decode
        self.texts[at + 1 :] = [self.texts[at] + "\n" if self.stopped else decode(self.tokens)]

    def _rewind_hard_word(self) -> None:
        before, now = self.texts[-2:]
        word = next((w for w in FINISHED_WORD.finditer(now) if w.end() > len(before)), None)
        if word is None or not self.request.is_red_word(word[1]):
            return
        at = max(n for n, text in enumerate(self.texts[:-1]) if len(text) <= word.start())
        step = self.steps.get(at)
        if step and step.lower(self.tokens[at], self.request.settings.penalty):
            token = self._choose(step)
            if token != self.tokens[at]:
                self.request.rewinds.append(word.start())
                self._put(at, token)


def _count(run: Sequence[int], tokens: Sequence[int]) -> int:
    return sum(tokens[at : at + len(run)] == run for at in range(len(tokens)))


def _loops(tokens: Sequence[int], source: Sequence[int]) -> bool:
    """Whether the last tokens keep coming back, well beyond what the source repeats."""
    run = tokens[-_LOOP_LENGTH:]
    return _count(run, tokens) >= _LOOP_REPEATS + _count(run, source) and len(run) == _LOOP_LENGTH


def decode(
    request: Request,
    limit: int,
    start: Sequence[int] = (),
    enough: Callable[[str], object] = lambda _text: False,
) -> Program[Written]:
    """Write after the tokens in `start`, until a stop token or until the text is `enough`."""
    writer, context = _Writer(request), [*request.prompt, *start]
    source = request.vocabulary.encode(request.source)

    def finished() -> bool:
        return writer.stopped or bool(enough(writer.texts[-1]))

    while not finished() and len(writer.tokens) < limit and not _loops(writer.tokens, source):
        known = len(writer.tokens)
        guess = [*writer.tokens, *draft(source, writer.tokens)][: limit - 1]
        logits = yield Query([*context, *guess], len(context) + known)
        phis = strength(logits, request.settings).tolist()
        for at, (steered, phi) in enumerate(zip(request.steered(logits), phis, strict=True), known):
            writer.take(Step(steered, phi))
            if finished() or writer.tokens != guess[: at + 1]:
                break
    tokens = writer.tokens[:-1] if writer.stopped else writer.tokens
    return Written(tokens, request.vocabulary.decode(tokens), finished())
