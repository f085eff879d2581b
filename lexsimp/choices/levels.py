"""How hard each level pushes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Push:
    """Head starts, in nats, that a change has over the source's wording, before the gate's."""

    sure: float  # a glossary equivalent that fits every sense
    unsure: float  # one that fits only some
    split: float | None  # None: sentences stay whole
    shortest: int = 6  # the fewest words on either side of a split
    bold: bool = False  # loose equivalents, and the model's own word where there is none


LEVELS = {
    "light": Push(sure=5, unsure=0.5, split=None),
    "standard": Push(sure=5, unsure=0.5, split=14),
    "strong": Push(sure=8, unsure=1.5, split=18, shortest=4, bold=True),
}
