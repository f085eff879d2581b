"""A biaffine dependency parser (Dozat and Manning, 2017) over a frozen encoder's word vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from lexsimp.grammar.labels import RELATIONS, TAGS
from lexsimp.grammar.vocabulary import possible_kinds
from lexsimp.text.words import Word

_PAUSES = ",;:()."
_KINDS = "NATVIG"
_FARTHEST = 24  # heads farther off than this share one distance bias


class Scores(NamedTuple):
    tags: Tensor  # [B, N, tags]
    heads: Tensor  # [B, N, N]; a word that is its own head is the root
    states: Tensor  # [B, N, width]


def clues(text: str, words: Sequence[Word]) -> Tensor:
    """The marks on either side of each word, its capital, and what it may be. [N, clues]"""
    starts, ends = [*(w.start for w in words), len(text)], [0, *(w.end for w in words)]
    gaps = [
        [m in text[end:start] for m in _PAUSES] for end, start in zip(ends, starts, strict=True)
    ]
    rows = [
        [*gaps[at], *gaps[at + 1], word.text[0].isupper()]
        + [kind in possible_kinds(word.key) for kind in _KINDS]
        for at, word in enumerate(words)
    ]
    return torch.tensor(rows, dtype=torch.float32)


class Network(nn.Module):
    def __init__(self, features: int, width: int = 384, arc: int = 160) -> None:
        super().__init__()
        self.drop = nn.Dropout(0.25)
        self.words = nn.Linear(features, 256)
        self.marks = nn.Linear(2 * len(_PAUSES) + 1 + len(_KINDS), 256)
        self.context = nn.LSTM(
            256, width // 2, 2, batch_first=True, bidirectional=True, dropout=0.25
        )
        self.tag = nn.Linear(width + 256, len(TAGS))
        self.roles = nn.Linear(width + 256, 2 * arc)
        self.pairing = nn.Linear(arc, arc)
        self.distance = nn.Linear(arc, 2 * _FARTHEST + 1)
        self.relation = nn.Sequential(
            nn.Linear(2 * (width + 256), 192), nn.GELU(), nn.Linear(192, len(RELATIONS))
        )

    def forward(self, vectors: Tensor, marks: Tensor) -> Scores:
        """Sentences of one length, so that nothing is padded. [B, N, features], [B, N, clues]"""
        inputs = self.drop(self.words(self.drop(vectors)) + self.marks(marks))
        states = self.drop(torch.cat([self.context(inputs)[0], inputs], -1))
        dependents, heads = nn.functional.gelu(self.roles(states)).chunk(2, -1)
        places = torch.arange(vectors.shape[1])
        offsets = (places - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        nearness = self.distance(dependents).gather(2, offsets.expand(len(vectors), -1, -1))
        arcs = self.pairing(dependents) @ heads.mT / heads.shape[-1] ** 0.5
        return Scores(self.tag(states), arcs + nearness, states)

    def relations(self, states: Tensor, heads: Tensor) -> Tensor:
        """The scores of each word's relation to the given head. [B, N, relations]"""
        above = states.gather(1, heads[..., None].expand_as(states))
        scores: Tensor = self.relation(torch.cat([states, above], -1))
        return scores
