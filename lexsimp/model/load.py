"""Load a causal language model on the right device, at the right precision."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
import torch
import transformers
from safetensors import SafetensorError, safe_open
from torch import Tensor

from lexsimp.errors import ModelError
from lexsimp.model import int8
from lexsimp.model.hub import revision

log = logging.getLogger("lexsimp")
# Memory needed for each byte of a half-precision checkpoint.
_MEMORY = {"int8": 0.65, "float32": 2.1, "bfloat16": 1.1, "float16": 1.1}


def choose_device(device: str) -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.mps.is_available(), "cpu": True}
    chosen = torch.device(next(filter(present.get, present)) if device == "auto" else device)
    missing_card = chosen.type == "cuda" and (chosen.index or 0) >= torch.cuda.device_count()
    if not present[chosen.type] or missing_card:
        raise ModelError(f"device '{device}' is not available here; use --device cpu")
    return chosen


def choose_precision(precision: str, device: torch.device) -> str:
    if precision not in ("auto", "int8"):
        return precision
    if device.type != "cpu":
        if precision == "int8":
            raise ModelError("--precision int8 runs on the CPU only; add --device cpu")
        old_card = device.type == "cuda" and not torch.cuda.is_bf16_supported()
        return "float16" if old_card else "bfloat16"
    if int8.kernel_works():
        return "int8"
    log.warning("This torch has no int8 kernel for this processor: running in float32, slower.")
    return "float32"


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    """Keep transformers quiet, and turn its failures into one line."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0][:160]
        raise ModelError(
            f"cannot load the model in {folder} ({cause}); "
            "choose another model, or delete that download to fetch it again"
        ) from error


def load_tokenizer(folder: Path) -> Any:
    with loading(folder):
        return transformers.AutoTokenizer.from_pretrained(folder)


def load_model(folder: Path, device: torch.device, precision: str) -> Any:
    if device.type == "cpu":
        _require_memory(folder, precision)
    with loading(folder):
        dtype = "auto" if precision == "int8" else getattr(torch, precision)
        model: Any = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=dtype)
        if precision == "int8":
            int8.convert(model, _checkpoint_reader(model, folder), f"models/{revision(folder)}")
    return model.to(device).eval()


def _require_memory(folder: Path, precision: str) -> None:
    size = sum(path.stat().st_size for path in folder.glob("*.safetensors"))
    needed, free = size * _MEMORY[precision], psutil.virtual_memory().available
    if needed > free:
        raise ModelError(
            f"the model needs {needed / 1e9:.1f} GB of memory in {precision} and "
            f"{free / 1e9:.1f} GB is free; close other programs or choose a smaller --model"
        )


def _checkpoint_reader(model: torch.nn.Module, folder: Path) -> Callable[[Tensor], Tensor]:
    """Read each weight through a mapping of its own, which leaves memory with it.

    Through the model's mapping, the whole float checkpoint would end up resident.
    """
    names = {id(parameter): name for name, parameter in model.named_parameters()}
    files: dict[str, Path] = {}
    for path in folder.glob("*.safetensors"):
        with safe_open(path, "pt") as file:
            files |= dict.fromkeys(file.keys(), path)

    def read(parameter: Tensor) -> Tensor:
        name = names[id(parameter)]
        if name not in files:
            return parameter
        with safe_open(files[name], "pt") as file:
            return file.get_tensor(name)  # type: ignore[no-any-return]

    return read
