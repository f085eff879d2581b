"""Parse a sentence with the bundled network. Importing this loads torch."""

from functools import cached_property, lru_cache

import torch
from safetensors.torch import load_file
from torch import Tensor

from lexsimp.errors import ModelError
from lexsimp.grammar.labels import RELATIONS, ROOT, TAGS, Analysis
from lexsimp.grammar.network import Network, clues
from lexsimp.grammar.projective import best_tree
from lexsimp.lexicon.bundled import LEXICONS
from lexsimp.model.encoder import XlmEncoder
from lexsimp.text.words import find_words

WEIGHTS = LEXICONS / "parser.safetensors"
_LAYERS = (4, 6, 8)  # syntax is clearest in the encoder's middle


class Parser:
    """Call it with a sentence. The encoder loads on first use."""

    def __init__(self, encoder: str) -> None:
        self._encoder = XlmEncoder(encoder, layers=max(_LAYERS))
        self._parsed = lru_cache(maxsize=96)(self._parse)

    def __call__(self, text: str) -> list[Analysis]:
        return self._parsed(text)

    def inputs(self, text: str) -> tuple[Tensor, Tensor]:
        """What the network reads: each word's vector, and the clues about it."""
        words = find_words(text)
        vectors = [self._encoder.vectors(text, words, layer) for layer in _LAYERS]
        return torch.stack(vectors).mean(0), clues(text, words)

    @cached_property
    def _network(self) -> Network:
        weights = load_file(WEIGHTS)
        network = Network(weights["words.weight"].shape[1])
        network.load_state_dict(weights)
        return network.eval()

    @torch.inference_mode()
    def _parse(self, text: str) -> list[Analysis]:
        vectors, marks = self.inputs(text)
        if vectors.shape[1] != self._network.words.in_features:
            raise ModelError("--grammar-model must be a copy of the default; the parser needs it")
        scores = self._network(vectors[None], marks[None])
        arcs = scores.heads[0].log_softmax(-1)
        heads = best_tree(arcs.numpy())
        places = torch.tensor([[at if head == ROOT else head for at, head in enumerate(heads)]])
        relations = self._network.relations(scores.states, places)[0].argmax(-1).tolist()
        tags, chances = scores.tags[0].argmax(-1).tolist(), arcs.exp().tolist()
        return [
            Analysis(TAGS[tags[at]], head, RELATIONS[relations[at]], chances[at])
            for at, head in enumerate(heads)
        ]


@lru_cache(maxsize=1)
def load_parser(encoder: str) -> Parser:
    return Parser(encoder)
