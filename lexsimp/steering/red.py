"""Away from red tokens: z' = z - λ r."""

from torch import Tensor

from lexsimp.steering.weights import min_max, normalised, renormalised, top_members


def red_shape(logits: Tensor, red: Tensor, shape: str, k: int) -> Tensor:
    red = red.expand_as(logits)
    if shape == "renorm":
        return renormalised(logits, red)
    if shape == "minmax":
        return min_max(logits, red)
    chosen = top_members(logits, red, k) if shape.startswith("topk") else red
    return chosen.float() if shape.endswith("unnorm") else normalised(chosen)


def apply_red(logits: Tensor, red: Tensor, penalty: Tensor, shape: str, k: int) -> Tensor:
    """z'. logits [B, V], red [V] or [B, V], penalty [B]."""
    return logits - penalty[:, None] * red_shape(logits, red, shape, k)
