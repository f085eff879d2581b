"""Splits after a long opening, which keeps the reader waiting for the verb."""

import re

from lexsimp.choices.draft import Draft
from lexsimp.choices.splits.cuts import BINDING, Cut, Splits
from lexsimp.choices.splits.relatives import copulas, describes
from lexsimp.grammar.sentence import Sentence
from lexsimp.results import Edit
from lexsimp.text.articles import agreements

_CAUSE = re.compile(r"(poiché|siccome|(considerato|dato|visto|atteso|dal momento) che) ", re.I)


def _main_clause_after(s: Sentence, phrase: int, earliest: int, shortest: int) -> Cut | None:
    """The cut after a phrase that a comma closes, if the main verb is still to come."""
    at, verb = s.span(phrase)[-1] + 1, s.finite(s.root)
    if verb is None or not s.tense(verb) or not earliest <= at <= min(verb, len(s) - shortest + 1):
        return None
    return Cut(s, at) if s.pause(at) in (",", "),") and s.certainty(phrase) > 0.8 else None


def cause(s: Sentence, at: int, shortest: int) -> Splits:
    """`Poiché X, Y` as `X. Quindi Y`."""
    if at or not (found := _CAUSE.match(s.text)):
        return
    phrase, first = s.children(s.root)[0], len(found[0].split())
    cut = _main_clause_after(s, phrase, first + shortest, shortest)
    if cut and not s.span(phrase)[0] and s.kind(cut.at) != "C" and not s.pause(first):
        if (verb := s.finite(s.top(first, cut.at))) is not None and s.tense(verb):
            draft = Draft(s)
            draft.put(0, s[first].text, first + 1)
            yield cut.split(cut.at, "quindi", draft)


def aside(s: Sentence, at: int, shortest: int) -> Splits:
    """`Il Piano, che dura tre anni, fissa` as `Il Piano dura tre anni. Fissa`."""
    if s.pause(at) not in (",", "),") or not 1 < at < s.root or not agreements(s[0].key):
        return
    subject = s.children(s.root)[0]
    phrase = s.children(subject)[-1] if s.children(subject) else subject
    if s.relation(subject) != "nsubj" or s.span(phrase)[0] != at or s.children(subject, "conj"):
        return
    cut = _main_clause_after(s, phrase, at + shortest - 1, shortest)
    if not cut or not _is_one_known_thing(s, subject) or not cut.is_free:
        return
    verb, comma = s.finite(s.root) or 0, s.text.rindex(",", 0, s[at].start)
    if cut.at != verb - (s.before(verb) in ("si", "non")):
        return
    inner = s.finite(phrase)
    if s[at].key == "che" and inner is not None and inner - at < 3 and s.tense(inner):
        is_subject = s.children(phrase, "nsubj") == [at] and " che " not in cut.head[comma + 5 :]
        if is_subject and not s.pause(at + 1):
            yield [Edit(comma, s[at].end, "", "split"), *cut.split(cut.at)]
    elif phrase == at and describes(s, at) and not BINDING.search(cut.tail):
        for copula in copulas(s, at):
            yield [Edit(comma, comma + 1, f" {copula}", "split"), *cut.split(cut.at)]


def _is_one_known_thing(s: Sentence, subject: int) -> bool:
    """`Il candidato, che ritarda, è escluso` says which candidate, whatever its commas."""
    demonstrative = re.match(r"(quest|tal[ei] |\w+ present[ei] )", s.text.lower())
    return bool(demonstrative) or s[subject].text[0].isupper()
