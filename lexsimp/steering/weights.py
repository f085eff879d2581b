"""Ways to spread weight over a set of tokens. Logits and masks are [B, V], as is the result."""

import torch
from torch import Tensor


def normalised(members: Tensor) -> Tensor:
    return members / members.sum(-1, keepdim=True).clamp_min(1)


def top_members(logits: Tensor, members: Tensor, k: int) -> Tensor:
    """The mask of the k members that the model ranks highest."""
    lowest = torch.finfo(logits.dtype).min
    ranked = logits.clamp_min(lowest).masked_fill(~members, -torch.inf)
    best = ranked.topk(min(k, logits.shape[-1])).indices
    return torch.zeros_like(members).scatter(-1, best, True) & members


def renormalised(logits: Tensor, members: Tensor) -> Tensor:
    """p within the set. Taken from logits, so that a tiny mass does not underflow."""
    return logits.masked_fill(~members, -torch.inf).softmax(-1).nan_to_num(0.0)


def min_max(logits: Tensor, members: Tensor) -> Tensor:
    """p over the set, scaled onto [1, 2]."""
    p = logits.softmax(-1)
    low = p.masked_fill(~members, 1).amin(-1, keepdim=True)
    high = p.masked_fill(~members, 0).amax(-1, keepdim=True)
    return torch.where(members, 1 + (p - low) / (high - low + 1e-12), 0)
