"""The clean form of a sentence that the model and the rules see, and the way back from it."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from lexsimp.results import Edit
from lexsimp.text.words import capitalise, find_words, is_shouted

_CLUSTER = re.compile(r"\s+|[^\s][\u0300-\u036f\u00ad\u200b]*")
_INVISIBLE = str.maketrans({"\u00ad": None, "\u200b": None, "’": "'", "‘": "'"})


@dataclass(frozen=True)
class View:
    text: str
    offsets: tuple[int, ...]  # where each character, and the end, is in the original
    shouted: bool

    def original(self, edits: Iterable[Edit], apostrophe: str) -> list[Edit]:
        """Edits of the view as edits of the original, in its writer's style."""
        return [
            replace(
                edit,
                start=self.offsets[edit.start],
                end=self.offsets[edit.end],
                text=(edit.text.upper() if self.shouted else edit.text).replace("'", apostrophe),
            )
            for edit in edits
        ]


def view_of(original: str, is_known: Callable[[str], bool]) -> View:
    """Composed accents, straight apostrophes, single spaces, and lower case for shouted words.

    Words in capitals that `is_known` rejects stay so, which protects acronyms and names.
    """
    text, offsets = "", []
    for cluster in _CLUSTER.finditer(original):
        clean = " " if cluster[0].isspace() else unicodedata.normalize("NFC", cluster[0])
        clean = clean.translate(_INVISIBLE)
        text += clean
        offsets += [cluster.start()] * len(clean)
    shouted = is_shouted(text)
    for at, word in enumerate(find_words(text) if shouted else ()):
        quiet = word.text.lower() if at else capitalise(word.text.lower())
        if is_known(word.key) and len(quiet) == len(word.text):
            text = text[: word.start] + quiet + text[word.end :]
    return View(text, (*offsets, len(original)), shouted)
