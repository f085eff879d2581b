"""Decoding anchored to the source: copy it, and let go only to swap a word or end a sentence.

At each site the model scores every option by how likely it is to write it and then go on with
the source's next words. Nothing else can change, so no clause can be dropped.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from lexsimp.choices.options import Choices, Option, Site
from lexsimp.engine.decode import FINISHED_WORD, decode
from lexsimp.engine.loop import Program, Query, shared_length
from lexsimp.engine.request import Request
from lexsimp.grammar.labels import Parse
from lexsimp.results import Edit
from lexsimp.steering.strategy import strength
from lexsimp.text.edits import apply_edits, compose

# The rest of a word, then the words over which an option must rejoin the source.
_LOOKAHEAD = re.compile(r"\w*(?:\W+\w+){0,2}(?:[,;]|\W+\w+)?")
_INVENTED_TOKENS = 8


@dataclass
class _Path:
    option: Option | None
    tokens: list[int]
    bonus: float = 0.0
    score: float = 0.0  # an upper bound, until `exact`
    exact: bool = False


def anchored(request: Request, choices: Choices, parse: Parse) -> Program[list[Edit]]:
    edits: list[Edit] = []
    sites, left = choices.sites(parse), len(choices.text)
    while site := next(sites, None):
        if option := (yield from _choose(request, choices, site)):
            edits = compose(request.source, edits, option.edit)
            # Counted from the end, the place reached survives a new cut in the text behind it.
            behind = option.edit.end < len(choices.text) - left
            choices = choices.after(option.edit)
            left = left if behind else len(choices.text) - option.resume
            sites = choices.sites(parse, len(choices.text) - left, option.edit.origin == "split")
    return edits


def _choose(request: Request, choices: Choices, site: Site) -> Program[Option | None]:
    options = list(site.options)
    if not options and (option := (yield from _invent(request, choices, site))):
        options.append(option)
    if not options:
        return None
    keep, *changes = paths = _paths(request, choices.text, options)
    forks = [shared_length(keep.tokens[:-1], path.tokens[:-1]) for path in changes]
    first, last = min(forks), max(forks)
    logits = yield Query(keep.tokens[:last], first)
    steered, phis = request.steered(logits), strength(logits, request.settings).tolist()
    for path, fork in zip(paths, [last, *forks], strict=True):
        path.bonus = _lean(request, path, phis[fork - first])
        path.score = path.bonus + _likelihood(steered, path.tokens[first : fork + 1])
    # Best first: more tokens can only lower a score, so most paths are never fed.
    while not (best := max(paths, key=lambda path: path.score)).exact:
        logits = yield Query(best.tokens[:-1], first)
        best.score = best.bonus + _likelihood(request.steered(logits), best.tokens[first:])
        best.exact = True
    return best.option


def _paths(request: Request, text: str, options: Sequence[Option]) -> list[_Path]:
    """The source's wording and each option, all carried on to the same place."""
    reach = max(option.edit.end for option in options)
    ahead = _LOOKAHEAD.match(text, reach)
    shown = text[: ahead.end() if ahead else reach]

    def tokens(*edits: Edit) -> list[int]:
        return [*request.prompt, *request.vocabulary.encode(apply_edits(shown, edits))]

    return [_Path(None, tokens()), *(_Path(o, tokens(o.edit)) for o in options)]


def _lean(request: Request, path: _Path, phi: float) -> float:
    """A path's head start: its own, λ_max · φ, and the noise that makes the choice a sample."""
    settings, bonus = request.settings, 0.0
    if path.option and settings.strategy == "word":
        bonus = path.option.bonus + settings.penalty * phi
    elif path.option and path.option.edit.origin == "split":
        bonus = path.option.bonus
    if settings.temperature:
        draw = float(torch.empty(1).exponential_(generator=request.random))
        bonus -= settings.temperature * math.log(draw)
    return bonus


def _likelihood(steered: Tensor, tokens: Sequence[int]) -> float:
    return float(steered[range(len(tokens)), tokens].sum())


def _invent(request: Request, choices: Choices, site: Site) -> Program[Option | None]:
    start = request.vocabulary.encode(choices.text[: site.word.start].rstrip())
    written = yield from decode(request, _INVENTED_TOKENS, start, FINISHED_WORD.search)
    word = FINISHED_WORD.match(written.text.lstrip() + " " * written.finished)
    return choices.invented(site.word, word[1]) if word else None
