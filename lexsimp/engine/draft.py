"""Guess the next tokens from the source: a rewrite mostly copies."""

from collections.abc import Sequence

# A wrong guess costs as much as a real token, so a longer match earns a longer draft.
_DRAFT_FOR_MATCH = {4: 3, 2: 2, 1: 1}


def draft(source: Sequence[int], written: Sequence[int]) -> list[int]:
    for match, length in _DRAFT_FOR_MATCH.items():
        tail = list(written[-match:])
        ends = [at for at in range(match, len(source)) if list(source[at - match : at]) == tail]
        if ends:
            nearest = min(ends, key=lambda at: abs(at - len(written)))
            return list(source[nearest : nearest + length])
    return []
