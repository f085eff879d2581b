"""Pick a token from logits."""

import torch
from torch import Tensor


def apply_top_p(logits: Tensor, top_p: float) -> Tensor:
    """Forbid all but the fewest likeliest tokens whose mass reaches top_p. [V] -> [V]"""
    if top_p >= 1:
        return logits
    p, order = logits.softmax(-1).sort(descending=True)
    return logits.index_fill(0, order[p.cumsum(0) - p >= top_p], -torch.inf)


def sample(logits: Tensor, temperature: float, top_p: float, random: torch.Generator) -> int:
    if temperature == 0:
        return int(logits.argmax())
    p = apply_top_p((logits - logits.max()) / temperature, top_p).softmax(-1)
    return int(torch.multinomial(p, 1, generator=random))
