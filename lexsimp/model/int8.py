"""Linear layers in int8 on the CPU, with one activation scale for each token.

Weights and activations are first turned by the same block Hadamard matrix. That leaves their
product alone and spreads out the few huge activations that would wreck the rounding.
"""

import math
from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor, nn

from lexsimp.storage import recall, store

BLOCK = 64
# Without VNNI the kernel's 16-bit sums overflow unless activations keep to 7 bits, unsigned.
_RANGE, _OFFSET = 63, 64
_ROWS_AT_ONCE = 2048


@cache
def _hadamard(size: int) -> Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < size:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return matrix / math.sqrt(size)


def _rotate_and_scale(x: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    """[M, K] -> whole numbers within ±limit [M, K], and each row's scale [M, 1]."""
    block = math.gcd(x.shape[-1], BLOCK)
    turned = (x.reshape(-1, block) @ _hadamard(block)).view(-1, x.shape[-1])
    peak = torch.maximum(turned.amax(-1, keepdim=True), -turned.amin(-1, keepdim=True))
    scale = peak.clamp_min_(1e-12).div_(limit)
    return turned.div_(scale).round_(), scale


def quantize_weight(weight: Tensor) -> Tensor:
    """[N, K] -> bytes: N scales and N offsets in float32, then the int8 matrix."""
    values, scales, offsets = [], [], []
    for part in weight.split(_ROWS_AT_ONCE):
        whole, scale = _rotate_and_scale(part.float(), 127)
        values.append(whole.to(torch.int8))
        scales.append(scale[:, 0])
        offsets.append(-_OFFSET * whole.sum(-1) * scale[:, 0])
    return torch.cat([part.view(torch.int8).flatten() for part in (*scales, *offsets, *values)])


class Activations:
    """Quantizes a layer's input, once for all the projections that share it."""

    def __init__(self) -> None:
        self._input: Tensor | None = None

    def __call__(self, x: Tensor) -> tuple[Tensor, Tensor]:
        if x is not self._input:
            whole, scale = _rotate_and_scale(x, _RANGE)
            self._input, self._output = x, (whole.add_(_OFFSET).to(torch.uint8), scale)
        return self._output


class Int8Linear(nn.Module):
    def __init__(self, data: Tensor, like: nn.Linear, activations: Activations) -> None:
        super().__init__()
        rows = like.out_features
        self.scales, self.offsets = data[: 8 * rows].clone().view(torch.float32).view(2, rows)
        self.zero_points = torch.zeros(1, dtype=torch.long)
        self.packed = torch.ops.onednn.qlinear_prepack(data[8 * rows :].view(rows, -1), None)
        self.bias = None if like.bias is None else like.bias.detach().float()
        self.activations = activations

    def forward(self, x: Tensor) -> Tensor:
        values, scale = self.activations(x)
        # The offset comes off through the bias: a zero point would slow the kernel down.
        y: Tensor = torch.ops.onednn.qlinear_pointwise(
            *(values, 1.0, 0, self.packed, self.scales, self.zero_points, self.offsets),
            *(1.0, 0, torch.float32, "none", [], ""),
        ).mul_(scale)
        return (y if self.bias is None else y.add_(self.bias)).view(*x.shape[:-1], len(self.scales))


@cache
def kernel_works() -> bool:
    """Whether this torch has the kernel, and it gives the right answer on this processor."""
    x = torch.linspace(-1, 1, 2 * BLOCK).view(2, BLOCK)
    like = nn.Linear(BLOCK, 2, bias=False, device="meta")
    try:
        result = Int8Linear(quantize_weight(x), like, Activations())(x)
    except (AttributeError, RuntimeError):
        return False
    return torch.allclose(result, x @ x.T, rtol=0.1)


def convert(model: nn.Module, read: Callable[[Tensor], Tensor], folder: str | None = None) -> None:
    """Swap every linear layer for its int8 twin, and run the rest in float32.

    `read` gives a parameter's values. `folder` names where converted weights are cached.
    """
    activations = Activations()
    for name, module in list(model.named_modules()):
        if type(module) is nn.Linear:
            entry = f"{folder}/int8-{BLOCK}-{name}"
            if folder and (stored := recall(entry)):
                data = torch.frombuffer(stored, dtype=torch.int8)
            else:
                data = quantize_weight(read(module.weight).detach())
                if folder:
                    store(entry, data.numpy().data)
            model.set_submodule(name, Int8Linear(data, module, activations))
    for module in model.modules():
        if isinstance(module, nn.Embedding):
            # The table stays mapped from its file: only the rows in use reach memory.
            module.register_forward_hook(lambda _module, _input, output: output.float())
        else:
            for parameter in module.parameters(recurse=False):
                parameter.data = parameter.data.float()
