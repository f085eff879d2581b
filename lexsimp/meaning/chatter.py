"""Output that is not a rewrite at all: a preamble, a refusal, an answer, a loop."""

import re
from collections import Counter

from lexsimp.text.language import is_foreign
from lexsimp.text.words import word_keys

_CHAT = re.compile(
    r"\b(ecco|riscritt\w+|semplificat\w|mi dispiace|non posso|nota:|spero|certo[,!]|certamente[,!])"
    r"|\n|\*\*|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd]",
    re.IGNORECASE,
)


def _runs(text: str) -> Counter[tuple[str, ...]]:
    keys = word_keys(text)
    return Counter(keys[at : at + 4] for at in range(len(keys) - 3))


def chatter(source: str, rewrite: str) -> str | None:
    if len(_CHAT.findall(rewrite)) > len(_CHAT.findall(source)):
        return "the model added words of its own"
    if is_foreign(rewrite) or source.count("?") != rewrite.count("?"):
        return "the model answered the text instead of rewriting it"
    if any(extra > 2 for extra in (_runs(rewrite) - _runs(source)).values()):
        return "the model repeated itself"
    if not 0.5 * len(source) - 10 <= len(rewrite) <= 1.6 * len(source) + 25:
        return "the length changed too much"
    return None
