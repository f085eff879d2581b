"""Read a finished rewrite back through the model, to see each step as the model saw it."""

from dataclasses import dataclass

from lexsimp.engine.loop import Program, Query
from lexsimp.engine.request import Request
from lexsimp.steering.gate import entropy
from lexsimp.steering.strategy import strength


@dataclass(frozen=True)
class Reading:
    id: int
    token: str
    entropy: float
    phi: float
    likeliest: str  # what the unsteered model would have written


def read_back(request: Request, rewrite: str) -> Program[list[Reading]]:
    tokens, show = request.vocabulary.encode(rewrite), request.vocabulary.decode
    if not tokens:
        return []
    logits = yield Query([*request.prompt, *tokens[:-1]], len(request.prompt))
    return [
        Reading(
            token,
            show([token]),
            float(entropy(row)),
            float(strength(row, request.settings)),
            show([int(row.argmax())]),
        )
        for token, row in zip(tokens, logits, strict=True)
    ]
