"""Attention over a ragged batch: one shared prefix, and each row's own keys and values."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

# layer -> keys and values [2, kv heads, tokens, head size]
Layers = dict[int, Tensor]


@dataclass
class Span:
    """Tokens to add to a row, after its first `start`; whatever it held beyond is forgotten."""

    layers: Layers
    start: int
    tokens: Sequence[int]
    wanted: int  # logits come back for this many of the last tokens


@dataclass
class RaggedAttention:
    """One forward pass. The spans lie end to end along the sequence axis, with no padding."""

    prefix: Layers
    spans: Sequence[Span]
    _masks: dict[tuple[int, int, int, int | None], Tensor] = field(default_factory=dict)

    def __call__(
        self, layer: int, query: Tensor, new: Tensor, scale: float | None, window: int | None
    ) -> Tensor:
        """query [heads, T, D], new [2, kv heads, T, D] -> [T, heads, D]"""
        sizes = [len(span.tokens) for span in self.spans]
        shared = self.prefix.get(layer, new[:, :, :0])
        outputs = []
        for span, asks, adds in zip(
            self.spans, query.split(sizes, 1), new.split(sizes, 2), strict=True
        ):
            own = torch.cat([span.layers.get(layer, adds)[:, :, : span.start], adds], 2)
            span.layers[layer] = own
            keys, values = torch.cat([shared, own], 2)[:, None]
            # Heads that share keys become extra queries, so the keys are never repeated.
            grouped = asks.reshape(1, keys.shape[1], -1, asks.shape[-1])
            mask = self._mask(asks.shape[1], keys, len(asks) // keys.shape[1], window)
            mixed = scaled_dot_product_attention(grouped, keys, values, mask, scale=scale)
            outputs.append(mixed.reshape(asks.shape).transpose(0, 1))
        return torch.cat(outputs)

    def _mask(self, size: int, keys: Tensor, groups: int, window: int | None) -> Tensor:
        total = keys.shape[2]
        if (key := (size, total, groups, window)) not in self._masks:
            positions = torch.arange(total, device=keys.device)
            distance = positions[-size:, None] - positions
            hidden = (distance < 0) | (distance >= (window or total))
            mask = keys.new_zeros(size, total).masked_fill_(hidden, -torch.inf)
            self._masks[key] = mask.repeat(groups, 1)
        return self._masks[key]
