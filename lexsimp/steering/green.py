"""Toward green tokens: p' = (1 - α) p + α q."""

import torch
from torch import Tensor

from lexsimp.steering.weights import normalised, renormalised, top_members


def green_prior(logits: Tensor, green: Tensor, prior: str, k: int) -> Tensor:
    allowed = green & (logits > -torch.inf)  # a forbidden token stays forbidden
    if prior == "renorm":
        return renormalised(logits, allowed)
    return normalised(top_members(logits, allowed, k) if prior == "topk" else allowed)


def apply_green(logits: Tensor, green: Tensor, alpha: Tensor, prior: str, k: int) -> Tensor:
    """log p'. logits [B, V], green [V] or [B, V], alpha [B]."""
    q = green_prior(logits, green, prior, k)
    share = alpha[:, None] * q.any(-1, keepdim=True)
    return torch.logaddexp(torch.log1p(-share) + logits.log_softmax(-1), (share * q).log())
