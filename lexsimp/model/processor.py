"""The token strategies as a LogitsProcessor, for use with transformers' own `generate`."""

from collections.abc import Sequence

import torch
from transformers import LogitsProcessor

from lexsimp.errors import OptionError
from lexsimp.settings import Settings
from lexsimp.steering.strategy import steer, token_mask


class SteeringProcessor(LogitsProcessor):
    """`red_ids` holds one list of token IDs for each row of the batch, or one for all rows."""

    def __init__(
        self,
        settings: Settings,
        green_ids: Sequence[int] = (),
        red_ids: Sequence[Sequence[int]] = ((),),
    ) -> None:
        if settings.strategy == "word":
            raise OptionError("the word strategy rewinds, which generate cannot; use Simplifier")
        self.settings, self.green_ids, self.red_ids = settings, green_ids, red_ids

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        red = torch.stack([token_mask(ids, scores) for ids in self.red_ids])
        # Beams and repeated samples multiply each row in place.
        red = red.repeat_interleave(len(scores) // len(red), dim=0)
        return steer(scores, token_mask(self.green_ids, scores), red, self.settings)
