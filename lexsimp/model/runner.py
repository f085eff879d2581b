"""Run spans of tokens through a transformers model, after a prefix that all rows share."""

from collections.abc import Sequence
from typing import Any

import torch
from safetensors.torch import load, save
from torch import Tensor
from transformers import AttentionInterface

from lexsimp.engine.cache import Layers, RaggedAttention, Span
from lexsimp.storage import recall, store


def _attend(
    module: Any, query: Tensor, key: Tensor, value: Tensor, _mask: object, **options: Any
) -> tuple[Tensor, None]:
    window = options.get("sliding_window")
    new = torch.cat([key, value])
    return options["ragged"](module.layer_idx, query[0], new, options.get("scaling"), window)[
        None
    ], None


AttentionInterface.register("lexsimp", _attend)


class RaggedRunner:
    """Feeds each token once. `entry` names where the prefix's keys and values are cached."""

    def __init__(self, model: Any, prefix: Sequence[int], entry: str | None = None) -> None:
        self.model, self.offset = model, 0
        self.prefix: Layers = {}
        if entry and (stored := recall(entry)):
            self.prefix = {int(n): kv.to(model.device) for n, kv in load(bytes(stored)).items()}
        elif prefix:
            span = Span({}, 0, prefix, 1)
            self([span])
            self.prefix = span.layers
            if entry:
                store(entry, save({str(n): kv for n, kv in self.prefix.items()}))
        self.offset = len(prefix)

    @torch.inference_mode()
    def __call__(self, spans: Sequence[Span]) -> Sequence[Tensor]:
        """The wanted logits of each span. [wanted, V]"""
        tokens: list[int] = []
        positions: list[int] = []
        wanted: list[int] = []
        for span in spans:
            tokens += span.tokens
            positions += range(
                self.offset + span.start, self.offset + span.start + len(span.tokens)
            )
            wanted += range(len(tokens) - span.wanted, len(tokens))
        device = self.model.device
        self.model.config.get_text_config()._attn_implementation = "lexsimp"
        logits: Tensor = self.model(
            input_ids=torch.tensor([tokens], device=device),
            position_ids=torch.tensor([positions], device=device),
            logits_to_keep=torch.tensor(wanted, device=device),
            use_cache=False,
            ragged=RaggedAttention(self.prefix, spans),
        ).logits[0]
        return torch.split(logits.float().cpu(), [span.wanted for span in spans])


class RereadingRunner:
    """For models whose state cannot be rewound, such as recurrent ones: right, but slow."""

    def __init__(self, model: Any, prefix: Sequence[int]) -> None:
        self.model, self.prefix = model, torch.tensor(prefix, dtype=torch.long)

    @torch.inference_mode()
    def __call__(self, spans: Sequence[Span]) -> Sequence[Tensor]:
        results = []
        for span in spans:
            held = span.layers.get(0, self.prefix)[: len(self.prefix) + span.start]
            span.layers[0] = torch.cat([held, torch.tensor(span.tokens)])
            ids = span.layers[0][None].to(self.model.device)
            logits = self.model(input_ids=ids, use_cache=False).logits
            results.append(logits[0, -span.wanted :].float().cpu())
        return results


def make_runner(
    model: Any, prefix: Sequence[int], entry: str | None = None
) -> RaggedRunner | RereadingRunner:
    config = model.config.get_text_config()
    layers = set(getattr(config, "layer_types", None) or ())
    # Attention sinks, capped scores and latent keys are more than plain attention can give.
    special = ("attn_logit_softcapping", "kv_lora_rank")
    plain = (
        model._supports_attention_backend
        and model._supports_sdpa
        and layers <= {"full_attention", "sliding_attention"}
        and not any(getattr(config, name, None) for name in special)
    )
    return RaggedRunner(model, prefix, entry) if plain else RereadingRunner(model, prefix)
