"""A strategy's name and parameters, applied to a batch of logits."""

from collections.abc import Iterable

import torch
from torch import Tensor

from lexsimp.settings import Settings
from lexsimp.steering.gate import gate
from lexsimp.steering.green import apply_green
from lexsimp.steering.red import apply_red

UNCALIBRATED_TAU = 0.5


def token_mask(ids: Iterable[int], like: Tensor) -> Tensor:
    """A [V] mask for logits shaped [..., V]."""
    mask = torch.zeros(like.shape[-1], dtype=torch.bool, device=like.device)
    mask[list(ids)] = True
    return mask


def strength(logits: Tensor, settings: Settings) -> Tensor:
    """φ for each row. [B, V] -> [B]"""
    if settings.gate == "fixed":
        return torch.ones(logits.shape[:-1], device=logits.device)
    tau = UNCALIBRATED_TAU if settings.tau is None else settings.tau
    return gate(logits, tau, settings.softness)


def steer(logits: Tensor, green: Tensor, red: Tensor, settings: Settings) -> Tensor:
    """Steered logits in float32. `word` acts on whole words, so here it changes nothing."""
    logits = logits.float()
    if settings.strategy == "logit-bias":
        return logits + settings.bias * green
    if not (settings.green or settings.red):
        return logits
    phi = strength(logits, settings)
    if settings.red:
        logits = apply_red(logits, red, settings.penalty * phi, settings.red, settings.top_k)
    if settings.green:
        logits = apply_green(logits, green, settings.alpha * phi, settings.green, settings.top_k)
    return logits
