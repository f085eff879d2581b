"""A multilingual encoder: a vector for each word in its sentence, and how alike two are."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import torch
import transformers
from sentencepiece import SentencePieceProcessor
from torch import Tensor
from torch.nn.functional import normalize

from lexsimp.errors import ModelError
from lexsimp.model.hub import locate
from lexsimp.model.load import load_tokenizer, loading
from lexsimp.text.words import Word

# Three quarters of the way up, words still keep their own sense: layer 9 of the default's 12.
_DEPTH = 0.75
_MOST_TOKENS = 512


class Encoder:
    """Loads on first use. With `layers`, the ones above them are left out."""

    def __init__(self, name: str, layers: int | None = None) -> None:
        self._folder = locate(name)
        self._options: dict[str, Any] = {"num_hidden_layers": layers} if layers else {}
        self._states = lru_cache(maxsize=8)(self._encode)

    @cached_property
    def _model(self) -> Any:
        with loading(self._folder):
            return transformers.AutoModel.from_pretrained(
                self._folder, dtype=torch.float32, **self._options
            ).eval()

    @cached_property
    def _tokenizer(self) -> Any:
        return load_tokenizer(self._folder)

    def _tokens(self, text: str) -> tuple[Tensor, Tensor]:
        """The ids, and where each token starts and ends. [1, T], [T, 2]"""
        inputs = self._tokenizer(
            text,
            return_offsets_mapping=True,
            return_tensors="pt",
            truncation=True,
            max_length=_MOST_TOKENS,
        )
        return inputs["input_ids"], inputs["offset_mapping"][0]

    @torch.no_grad()
    def _encode(self, text: str) -> tuple[Sequence[Tensor], Tensor]:
        ids, offsets = self._tokens(text)
        return self._model(ids, output_hidden_states=True).hidden_states, offsets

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

    def sentence_similarity(self, text: str, other: str) -> float:
        """The cosine of the two texts' mean vectors in the last layer."""
        first, second = (self._states(one)[0][-1].mean(1) for one in (text, other))
        return float(torch.cosine_similarity(first, second))


class XlmEncoder(Encoder):
    """XLM-RoBERTa with its own SentencePiece file: transformers' tokenizer takes 0.3 GB more."""

    @cached_property
    def _tokenizer(self) -> Any:
        if not (path := self._folder / "sentencepiece.bpe.model").is_file():
            raise ModelError("--grammar-model must be a whole copy of FacebookAI/xlm-roberta-base")
        return SentencePieceProcessor(model_proto=path.read_bytes())

    def _tokens(self, text: str) -> tuple[Tensor, Tensor]:
        found, kept = self._tokenizer.encode(text, return_type="offset_mapping"), _MOST_TOKENS - 2
        # The model's ids are one above SentencePiece's, but for <s>, </s> and <unk>.
        ids = [0, *(piece + 1 if piece else 3 for piece in found["ids"][:kept]), 2]
        # A space that is a piece by itself counts with the word after it.
        pairs = zip(found["pieces"][:kept], found["offsets"], strict=False)
        spans = ((end, end + 1) if piece == "▁" else (start, end) for piece, (start, end) in pairs)
        offsets = [(0, 0), *spans, (0, 0)]
        return torch.tensor([ids]), torch.tensor(offsets)
