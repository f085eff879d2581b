"""Where the equivalent of an adjective or an adverb goes: a phrase cannot stand before its noun."""

from collections.abc import Iterator

from lexsimp.choices.draft import Draft
from lexsimp.grammar.sentence import Sentence
from lexsimp.lexicon.inflect import AGREEMENTS
from lexsimp.text.articles import PARTS, preposition_of, spaced, split_link
from lexsimp.text.words import word_keys

_BEFORE_NOUN = frozenset(("altr", "stess", "quest", "molt", "poch", "tant", "alcun", "ogn"))
DEGREE = frozenset(("più", "meno", "molto", "poco", "troppo", "così", "non", "come"))


def adjective_drafts(s: Sentence, at: int, phrase: str, tag: str) -> Iterator[Draft]:
    lead, (body, link) = word_keys(phrase)[0], split_link(phrase)
    is_phrase = lead in ("che", "senza") or lead in PARTS
    noun, modified = s.head(at), s.children(at, "advmod")
    attribute = s.relation(at) in ("amod", "acl", "acl2")
    if link:
        draft = Draft(s)
        draft.put(at, body)
        if noun < at and takes_link(s, at + 1) and s.head(at + 1) >= at and s[at + 1].key:
            yield from [draft] if draft.relink(at + 1, link) else ()
        return
    if lead == "che" and (modified or not attribute):
        yield from _as_predicate(s, at, phrase.removeprefix("che "))
        return
    listed = s.children(noun, "conj") if s.relation(at) == "conj" else []
    if is_phrase and (modified or any(other > at for other in (*listed, *s.children(at, "conj")))):
        return
    if attribute and noun > at:
        if lead[:-1] not in _BEFORE_NOUN and noun == at + 1 and not modified:
            yield from moved(s, at, _after_adjectives(s, noun, noun + 1), phrase, tag)
        if " " not in phrase:
            yield from moved(s, at, at + 1, phrase, tag)
    elif lead[:-1] not in _BEFORE_NOUN or not attribute:
        end = _after_adjectives(s, noun, at + 1) if is_phrase and attribute else at + 1
        yield from moved(s, at, end, phrase, tag)


def _as_predicate(s: Sentence, at: int, verb: str) -> Iterator[Draft]:
    """`è consultabile` as `si può consultare`, and `non consultabile` as `che non si può`."""
    draft = Draft(s)
    if s.children(at, "conj", "aux") or s.head(at - 1) != at:
        return
    if s.before(at) in ("è", "sono"):
        draft.put(at - 1, verb, at + 1)
    elif s.before(at) == "non" and s.relation(at) == "amod" and s.head(at) < at:
        draft.put(at - 1, f"che non {verb}", at + 1)
    else:
        return
    draft.fit_before(at - 1, None)
    yield draft


def _after_adjectives(s: Sentence, noun: int, at: int) -> int:
    """Where the noun's one-word adjectives end, from this word on."""
    while s.head(at) == noun and s.relation(at) == "amod" and s.before(at) and not s.children(at):
        at += 1
    return at


def must_follow(s: Sentence, at: int, phrase: str) -> bool:
    """An adverb can stand before a participle, but a phrase such as `ogni giorno` follows it."""
    leads = s[at].key.endswith("mente") and s.head(at) == at + 1 and s.kind(at + 1) in "AT"
    grades = word_keys(phrase)[0] in DEGREE or phrase in ("del tutto", "in parte")
    return leads and " " in phrase and not grades


def moved(s: Sentence, at: int, end: int, phrase: str, tag: str) -> Iterator[Draft]:
    """The phrase in place of the adjective, but after the words up to `end`."""
    passed = s.quote(at + 1, end)
    if passed and (not passed.islower() or s.pause(at + 1) or s.kind(end) == "C"):
        return
    if passed and s.relation(end) in ("flat", "conj"):
        return
    if passed and s.head(at) > at and word_keys(phrase)[0] == "che" and s.after(end - 1) in PARTS:
        return
    draft = Draft(s)
    draft.put(at, spaced(passed, phrase), end)
    draft.fit_before(at, tag if tag in AGREEMENTS else None)
    yield draft


def takes_link(s: Sentence, at: int) -> bool:
    return not s.pause(at) and not preposition_of(s[at].key) and s.kind(at) not in "BC"
