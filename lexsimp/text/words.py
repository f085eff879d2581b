"""Words: where they are, and the one spelling under which they are looked up."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

LETTER = r"[^\W\d_]"
# A web or mail address, or `code`: one word, and never a hard one.
ADDRESS = (
    r"`[^`\n]{1,200}`|(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\]\"'»”]"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
)
_WORD = re.compile(
    rf"{ADDRESS}|\d+(?:[.,:/]\d+)*\w*"
    # An apostrophe belongs to the word before it, unless it closes a quoted word.
    rf"|(?<=[^\w]['‘]){LETTER}\w*(?=['’](?!\w))|{LETTER}\w*['’]?"
)
_ACCENTED = {"a": "à", "e": "è", "i": "ì", "o": "ò", "u": "ù"}
_TRUNCATED = {"po'", "mo'", "be'", "di'", "fa'", "va'", "sta'", "de'"}
_ACUTE = re.compile(r"(?<=\w)chè$|^[ns]è$|(?<=\w)trè$")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int
    key: str


@lru_cache(maxsize=65536)
def fold(word: str) -> str:
    """Lower case, composed accents, straight apostrophes; E' and IDENTITA' as è and identità."""
    key = unicodedata.normalize("NFC", word).lower().replace("’", "'")
    if len(key) > 1 and key[-1] == "'" and key[-2] in _ACCENTED and key not in _TRUNCATED:
        key = key[:-2] + _ACCENTED[key[-2]]
    return _ACUTE.sub(lambda found: found[0][:-1] + "é", key)


def find_words(text: str) -> list[Word]:
    return [Word(found[0], *found.span(), fold(found[0])) for found in _WORD.finditer(text)]


def word_keys(text: str) -> tuple[str, ...]:
    return tuple(map(fold, _WORD.findall(text)))


def is_shouted(text: str) -> bool:
    """Whether the text is in capitals throughout, so that capitals do not mark acronyms."""
    return text.isupper() and len(text.split()) > 2


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def match_case(text: str, model: str) -> str:
    if model.isupper() and len(model.rstrip("'’")) > 1:
        return text.upper()
    return capitalise(text) if model[:1].isupper() else text
