"""A multilingual encoder: a vector for each word in its sentence, and how alike two are."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import torch
import transformers
from torch import Tensor
from torch.nn.functional import normalize

from lexsimp.model.hub import locate
from lexsimp.model.load import load_tokenizer, loading
from lexsimp.text.words import Word

# Three quarters of the way up, words still keep their own sense: layer 9 of the default's 12.
_DEPTH = 0.75


class Encoder:
    """Loads on first use. With `layers`, the ones above them are left out."""

    def __init__(self, name: str, layers: int | None = None) -> None:
        self._folder = locate(name)
        self._options: dict[str, Any] = {"num_hidden_layers": layers} if layers else {}
        self._states = lru_cache(maxsize=8)(self._encode)

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        with loading(self._folder):
            model = transformers.AutoModel.from_pretrained(
                self._folder, dtype=torch.float32, **self._options
            )
        return load_tokenizer(self._folder), model.eval()

    @torch.no_grad()
    def _encode(self, text: str) -> tuple[Sequence[Tensor], Tensor]:
        tokenizer, model = self._parts
        inputs = tokenizer(
            text, return_offsets_mapping=True, return_tensors="pt", truncation=True, max_length=512
        )
        layers = model(inputs["input_ids"], output_hidden_states=True).hidden_states
        return layers, inputs["offset_mapping"][0]

    def vectors(self, text: str, words: Sequence[Word], layer: int | None = None) -> Tensor:
        """The mean of each word's tokens. [words, hidden]"""
        layers, offsets = self._states(text)
        states = layers[layer or round(_DEPTH * (len(layers) - 1))][0]
        inside = [(offsets[:, 0] < word.end) & (offsets[:, 1] > word.start) for word in words]
        return normalize(torch.stack(inside).float(), p=1) @ states

    def similarity(
        self, text: str, words: Sequence[Word], other: str, others: Sequence[Word]
    ) -> list[list[float]]:
        ours, theirs = normalize(self.vectors(text, words)), normalize(self.vectors(other, others))
        return (ours @ theirs.T).tolist()

    @torch.inference_mode()
    def sentence_similarity(self, text: str, other: str) -> float:
        """The cosine of the two texts' mean vectors in the last layer."""
        tokenizer, model = self._parts
        ids = (
            tokenizer(t, return_tensors="pt", truncation=True, max_length=512)
            for t in (text, other)
        )
        first, second = (model(inputs["input_ids"]).last_hidden_state.mean(1) for inputs in ids)
        return float(torch.cosine_similarity(first, second))
