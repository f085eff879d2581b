"""An optional trained spaCy pipeline, for lemmas and names."""

from functools import cache
from typing import TYPE_CHECKING

from lexsimp.errors import ModelError

if TYPE_CHECKING:
    from spacy.language import Language


@cache
def load_pipeline(name: str) -> "Language":
    import spacy

    try:
        return spacy.load(name)
    except OSError as error:
        raise ModelError(
            f"spaCy pipeline '{name}' is not installed; run: python -m spacy download {name}"
        ) from error


def find_names(pipeline: str | None, text: str) -> tuple[str, ...]:
    return tuple(entity.text for entity in load_pipeline(pipeline)(text).ents) if pipeline else ()
