"""A small multilingual encoder that tells how alike two words are, each in its sentence."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import torch
import transformers
from torch import Tensor

from lexsimp.model.hub import locate
from lexsimp.model.load import load_tokenizer, loading
from lexsimp.text.words import Word

# Three quarters of the way up, words still keep their own sense: layer 9 of the default's 12.
_DEPTH = 0.75


class Encoder:
    """Loads on first use: most sentences are changed by the glossary alone."""

    def __init__(self, name: str) -> None:
        self._folder = locate(name)
        self._states = lru_cache(maxsize=8)(self._encode)

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        with loading(self._folder):
            model = transformers.AutoModel.from_pretrained(self._folder, dtype=torch.float32)
        return load_tokenizer(self._folder), model.eval()

    @torch.inference_mode()
    def _encode(self, text: str) -> tuple[Tensor, Tensor]:
        tokenizer, model = self._parts
        inputs = tokenizer(
            text, return_offsets_mapping=True, return_tensors="pt", truncation=True, max_length=512
        )
        layers = model(inputs["input_ids"], output_hidden_states=True).hidden_states
        return layers[round(_DEPTH * (len(layers) - 1))][0], inputs["offset_mapping"][0]

    def _vectors(self, text: str, words: Sequence[Word]) -> Tensor:
        states, offsets = self._states(text)
        inside = [(offsets[:, 0] < word.end) & (offsets[:, 1] > word.start) for word in words]
        return torch.nn.functional.normalize(torch.stack(inside).float() @ states, dim=-1)

    def similarity(
        self, text: str, words: Sequence[Word], other: str, others: Sequence[Word]
    ) -> list[list[float]]:
        return (self._vectors(text, words) @ self._vectors(other, others).T).tolist()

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
