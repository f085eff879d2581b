"""The decoding loop. Each row is a generator that asks for logits; the loop batches the asking.

A row always states its whole sequence. The loop feeds only what differs from the row's last
one, so going on, checking a draft and rewinding are all the same request.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import torch
from torch import Tensor

from lexsimp.engine.cache import Layers, Span

T = TypeVar("T")
Runner = Callable[[Sequence[Span]], Sequence[Tensor]]

# Bound the memory of one pass, and of all the rows' keys and values.
STEP_TOKENS = 384
HELD_TOKENS = 1500


@dataclass(frozen=True)
class Query:
    """Asks for the logits that predict tokens[first], and so on up to the token after the last."""

    tokens: Sequence[int]
    first: int


Program = Generator[Query, Tensor, T]


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


@dataclass(eq=False)
class Row(Generic[T]):
    program: Program[T]
    done: bool = False
    result: T = field(init=False)
    query: Query = field(init=False)
    fed: Sequence[int] = ()
    layers: Layers = field(default_factory=dict)
    logits: dict[int, Tensor] = field(default_factory=dict)  # by the position they predict

    def missing(self) -> list[int]:
        valid = shared_length(self.fed, self.query.tokens)
        wanted = range(self.query.first, len(self.query.tokens) + 1)
        return [at for at in wanted if at > valid or at not in self.logits]

    def span(self) -> Span:
        tokens, first = self.query.tokens, self.missing()[0]
        start = min(shared_length(self.fed, tokens), first - 1)
        return Span(self.layers, start, tokens[start:], len(tokens) - first + 1)

    def receive(self, logits: Tensor) -> None:
        self.fed = tuple(self.query.tokens)
        first = len(self.fed) + 1 - len(logits)
        self.logits = {at: self.logits[at] for at in range(self.query.first, first)}
        self.logits.update(enumerate(logits.clone(), first))
        self.advance(self._answer())

    def advance(self, answer: Tensor | None = None) -> None:
        """Run the program until it ends, or asks for something new."""
        try:
            self.query = next(self.program) if answer is None else self.program.send(answer)
            while not self.missing():
                self.query = self.program.send(self._answer())
        except StopIteration as stop:
            self.result, self.done = stop.value, True
            self.layers, self.logits = {}, {}

    def _answer(self) -> Tensor:
        wanted = range(self.query.first, len(self.query.tokens) + 1)
        return torch.stack([self.logits[at] for at in wanted])


class Engine:
    def __init__(self, runner: Runner, batch_size: int) -> None:
        self.runner, self.batch_size = runner, batch_size
        self.rows: list[Row] = []  # type: ignore[type-arg]
        self.tokens_fed = 0

    @property
    def full(self) -> bool:
        return len(self.rows) >= self.batch_size

    def submit(self, program: Program[T]) -> Row[T]:
        row = Row(program)
        row.advance()
        if not row.done:
            self.rows.append(row)
        return row

    def step(self) -> None:
        rows, spans = self._schedule()
        for row, logits in zip(rows, self.runner(spans), strict=True):
            row.receive(logits)
        self.tokens_fed += sum(len(span.tokens) for span in spans)
        self.rows = [row for row in self.rows if not row.done]

    def run(self, programs: Iterable[Program[T]]) -> list[T]:
        rows = [self.submit(program) for program in programs]
        while not all(row.done for row in rows):
            self.step()
        return [row.result for row in rows]

    def _schedule(self) -> tuple[list[Row], list[Span]]:  # type: ignore[type-arg]
        """The oldest rows that fit. Spans stay whole, so a row's sums never depend on the rest."""
        spans: list[Span] = []
        feeding = held = 0
        for row in self.rows[: self.batch_size]:
            span = row.span()
            feeding += len(span.tokens)
            held += len(row.query.tokens)
            if spans and (feeding > STEP_TOKENS or held > HELD_TOKENS):
                break
            spans.append(span)
        return self.rows[: len(spans)], spans
