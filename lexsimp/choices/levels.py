"""How hard each level pushes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Push:
    """Head starts, in nats, that a change has over the source's wording, before the gate's."""

    sure: float  # a glossary equivalent that fits every sense, or has a cue beside it
    unsure: float  # one that fits only some
    split: float | None  # None: sentences stay whole
    long: int = 14  # the fewest words in a sentence that is split
    shortest: int = 5  # and on either side of the cut
    certainty: float = 0.7  # how sure the parser must be of the cut
    bold: bool = False  # loose equivalents, and the model's own word where there is none


LEVELS = {
    "light": Push(sure=7, unsure=-2.5, split=None),
    "standard": Push(sure=7, unsure=-2.5, split=12),
    "strong": Push(sure=11, unsure=1, split=18, long=12, shortest=4, certainty=0.55, bold=True),
}
