"""The gate: how unsure the model is, and so how hard to push."""

import torch
from torch import Tensor


def entropy(logits: Tensor) -> Tensor:
    """H(p) in nats. [..., V] -> [...]"""
    return torch.special.entr(logits.float().softmax(-1)).sum(-1)  # type: ignore[no-any-return]


def gate(logits: Tensor, tau: float, softness: float) -> Tensor:
    """φ = sigmoid((H - τ) / s). [..., V] -> [...]"""
    return torch.sigmoid((entropy(logits) - tau) / softness)
