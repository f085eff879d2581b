"""Every setting of a rewrite, validated once, as plain data."""

import math
import re
from dataclasses import dataclass, fields
from pathlib import Path
from types import GenericAlias
from typing import Literal, get_args, get_origin

from lexsimp.errors import OptionError

Level = Literal["light", "standard", "strong"]
Gate = Literal["entropy", "fixed"]
Precision = Literal["auto", "int8", "float32", "bfloat16", "float16"]

GREEN = ("green-uniform", "green-renorm", "green-topk")
RED = (
    "red-uniform",
    "red-uniform-unnorm",
    "red-topk",
    "red-topk-unnorm",
    "red-renorm",
    "red-minmax",
)
STRATEGIES = ("word", "vanilla", "logit-bias", *GREEN, *RED)

_RANGES = {
    "alpha": (0, 1),
    "penalty": (0, math.inf),
    "tau": (0, math.inf),
    "softness": (1e-9, math.inf),
    "top_k": (1, math.inf),
    "temperature": (0, math.inf),
    "top_p": (1e-9, 1),
    "batch_size": (1, 256),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    level: Level = "standard"
    keep: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    glossary: tuple[Path, ...] = ()
    lexicon: Path | None = None
    tiers: tuple[str, ...] = ("FO", "AU", "AD")
    spacy_model: str | None = None

    model: str = "HuggingFaceTB/SmolLM3-3B"
    meaning_model: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    grammar_model: str = "FacebookAI/xlm-roberta-base"
    device: str = "auto"
    precision: Precision = "auto"
    batch_size: int = 24
    cache: bool = True

    strategy: str = "word"
    gate: Gate = "entropy"
    alpha: float = 0.8
    penalty: float = 6.0
    bias: float = 2.0
    tau: float | None = None  # None: calibrated for the model
    softness: float = 0.3
    top_k: int = 16
    temperature: float = 0.0
    top_p: float = 1.0
    seed: int = 0
    anchor: bool = True
    checks: bool = True

    def __post_init__(self) -> None:
        for field in fields(self):
            object.__setattr__(
                self, field.name, _typed(field.name, getattr(self, field.name), field.type)
            )
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            if value is not None and not low <= value <= high:
                lowest = "above 0" if 0 < low < 1 else f"at least {low}"
                highest = f" and at most {high}" if high < math.inf else ""
                raise OptionError(f"{_flag(name)} must be {lowest}{highest}, not {value}")
        tiers = {tier for item in self.tiers for tier in re.findall(r"\w+", item.upper())}
        if not tiers or tiers - {"FO", "AU", "AD"}:
            raise OptionError("--tiers takes one or more of FO, AU and AD, such as FO,AU")
        object.__setattr__(self, "tiers", tuple(sorted(tiers)))
        if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", self.device):
            raise OptionError(f"--device must be auto, cpu, cuda, cuda:N or mps, not {self.device}")
        combined = self.green and self.red and self.strategy.count("+") == 1
        if self.strategy not in STRATEGIES and not combined:
            raise OptionError(
                f"unknown --strategy '{self.strategy}'; use {', '.join(STRATEGIES)}, "
                "or a green and a red one joined by +"
            )

    @property
    def green(self) -> str | None:
        """The green prior that the strategy names, if any."""
        return next((part[6:] for part in self.strategy.split("+") if part in GREEN), None)

    @property
    def red(self) -> str | None:
        """The red shape that the strategy names, if any."""
        return next((part[4:] for part in self.strategy.split("+") if part in RED), None)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _typed(name: str, value: object, kind: object) -> object:
    """The value as the field's type: settings files and callers pass lists, ints and strings."""
    options = get_args(kind)
    if get_origin(kind) is Literal:
        if value not in options:
            raise OptionError(f"{_flag(name)} must be one of {', '.join(options)}, not {value!r}")
        return value
    if isinstance(kind, GenericAlias):
        items = value if isinstance(value, list | tuple) else [value]
        return tuple(_typed(name, item, options[0]) for item in items)
    if options:
        return None if value is None else _typed(name, value, options[0])
    if kind is Path and isinstance(value, str | Path):
        return Path(value)
    if kind is float and isinstance(value, int | float) and math.isfinite(value):
        return float(value)
    if type(value) is not kind or kind is float:
        wanted = {bool: "true or false", int: "a whole number", float: "a number"}
        raise OptionError(f"{_flag(name)} must be {wanted.get(kind, 'text')}, not {value!r}")  # type: ignore[call-overload]
    return value
