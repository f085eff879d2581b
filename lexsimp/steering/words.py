"""Steering of whole words: a finished hard word lowers its first token, to be chosen again."""

from dataclasses import dataclass

from torch import Tensor

MAX_REWINDS = 3


@dataclass
class Step:
    """One decoding step, kept so that it can be taken again."""

    logits: Tensor  # [V]
    phi: float
    rewinds: int = 0

    def lower(self, token: int, penalty: float) -> bool:
        """Lower the token by λ_max · φ, unless this step has used up its rewinds."""
        if self.rewinds == MAX_REWINDS or penalty * self.phi == 0:
            return False
        self.logits = self.logits.clone()
        self.logits[token] -= penalty * self.phi
        self.rewinds += 1
        return True
