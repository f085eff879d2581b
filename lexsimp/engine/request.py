"""What one row needs in order to rewrite one sentence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import torch
from torch import Tensor

from lexsimp.settings import Settings
from lexsimp.steering.strategy import steer, token_mask


class Tokens(Protocol):
    stop_ids: frozenset[int]
    control_ids: list[int]

    def encode(self, text: str) -> list[int]: ...

    def decode(self, tokens: Sequence[int]) -> str: ...


@dataclass
class Request:
    source: str
    prompt: list[int]  # what follows the shared prefix, up to the start of the answer
    vocabulary: Tokens
    settings: Settings
    green_ids: Sequence[int] = ()
    red_ids: Sequence[int] = ()
    is_red_word: Callable[[str], bool] = lambda _word: False
    random: torch.Generator = field(default_factory=torch.Generator)
    rewinds: list[int] = field(default_factory=list)  # where in the answer, in characters

    def steered(self, logits: Tensor) -> Tensor:
        """The strategy's log-probabilities, with control tokens forbidden. [T, V] -> [T, V]"""
        logits = logits.masked_fill(token_mask(self.vocabulary.control_ids, logits), -torch.inf)
        green, red = token_mask(self.green_ids, logits), token_mask(self.red_ids, logits)
        return steer(logits, green, red, self.settings).log_softmax(-1)
