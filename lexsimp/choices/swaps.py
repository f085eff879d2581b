"""Put a glossary equivalent into a sentence, so that articles, gender and number still agree."""

import re
from collections.abc import Iterator

from lexsimp.choices.agreement import regender
from lexsimp.choices.draft import Change, Draft
from lexsimp.grammar.sentence import Sentence
from lexsimp.grammar.vocabulary import is_function_word
from lexsimp.lexicon.glossary import Match, inflect_phrase, relative_clause
from lexsimp.lexicon.inflect import AGREEMENTS, conjugate
from lexsimp.text.articles import PARTS, PREPOSITIONS, agreements, preposition_of, spaced
from lexsimp.text.words import word_keys

_BEFORE_NOUN = frozenset(("altr", "stess", "quest", "molt", "poch", "tant", "alcun", "ogn"))
_DEGREE = frozenset(("più", "meno", "molto", "poco", "troppo", "così", "non", "come"))


def reading_fits(s: Sentence, match: Match) -> bool:
    """Whether the word has the entry's class and the match's inflection here."""
    at, word_class, tag = match.first, match.entry.word_class, match.tag
    if {"-", "/"} & {s.pause(at), s.pause(match.last)} and at:
        return False
    if word_class == "x":
        return True
    allowed = agreements(s.before(at))
    if tag in AGREEMENTS and allowed and tag not in allowed:
        return False
    if word_class in "mf":
        top = s.top(at, match.last)
        return s.kind(top) == "N" and (len(allowed) == 1 or s.agreement(top)[1] == tag[1])
    if tag in AGREEMENTS:
        if word_class == "adj" and s.kind(at) == "T" and s.children(at, "aux"):
            return False
        return s.kind(at) in "AT" and (_agreement(s, at) == tag or _is_only_reading(s, match))
    if tag == "pres2" and (s.children(at, "mark", "nsubj") or s.relation(at) != "root"):
        return False  # `che contempli` is a subjunctive
    return s.kind(at) == {"inf": "I", "ger": "G"}.get(tag, "V") and not (tag == "imp" and at)


def _agreement(s: Sentence, at: int) -> str:
    """An adjective in -e shows no gender of its own, so its noun is the better witness."""
    noun = s.head(at)
    follows = s.relation(at) == "amod" and s.kind(noun) == "N" and not s.children(noun, "conj")
    return s.agreement(noun if follows and s.agreement(noun)[1] == s.agreement(at)[1] else at)


def _is_only_reading(s: Sentence, match: Match) -> bool:
    forms = list(inflect_phrase(match.entry.term, match.entry.word_class).values())
    return forms.count(s.quote(match.first, match.last).lower()) == 1


def swaps(s: Sentence, match: Match, equivalent: str) -> Iterator[Change]:
    """Each grammatical way to put the equivalent in place of the match."""
    if not (inflected := _inflect(equivalent, match)):
        return
    phrase, tag = inflected
    if repeats_neighbour(s, match, phrase) or _makes_ban(s, match, phrase):
        return
    if word_keys(phrase)[0] in _DEGREE and s.before(match.first) in _DEGREE:
        return
    is_adjective = match.entry.word_class == "adj" and match.last == match.first + 1
    drafts = (
        _adjective(s, match.first, phrase, tag) if is_adjective else _any(s, match, phrase, tag)
    )
    yield from (draft.change() for draft in drafts)


def _inflect(equivalent: str, match: Match) -> tuple[str, str] | None:
    """The equivalent in the match's inflection, and its tag: a noun may change gender."""
    kind, tag = match.entry.word_class, match.tag
    is_clause = kind == "adj" and equivalent.startswith("che ")
    forms = relative_clause(equivalent) if is_clause else inflect_phrase(equivalent, kind)
    if kind in "mf":
        tag = next((other for other in forms if other[1] == tag[1]), tag)
    if tag not in forms:
        return None
    if not match.clitic:
        return forms[tag], tag
    head, space, rest = forms[tag].partition(" ")
    return re.sub("r?re$", "r", head) + match.clitic + space + rest, tag


def repeats_neighbour(s: Sentence, match: Match, phrase: str) -> bool:
    """Whether the swap would give the likes of `controllo e controllo`."""
    top = s.top(match.first, match.last)
    near = {*range(match.first - 4, match.last + 4), s.head(top), *s.children(top)}
    if s.relation(top) == "conj":
        near.update(s.children(s.head(top), "conj"))
    stems = {s[at].key[:-1][:7] for at in near if not match.first <= at < match.last}
    content = (key for key in word_keys(phrase) if len(key) > 3 and not is_function_word(key))
    return any(key[:-1][:7] in stems for key in content)


def _makes_ban(s: Sentence, match: Match, phrase: str) -> bool:
    """`non è tenuto a` frees from a duty, but `non deve` forbids."""
    before = {s[at].key for at in range(match.first)}
    negated = any(key in ("non", "né") or key.startswith("nessun") for key in before)
    return negated and not set(conjugate("dovere").values()).isdisjoint(word_keys(phrase)[:2])


def _any(s: Sentence, match: Match, phrase: str, tag: str) -> Iterator[Draft]:
    first, end, draft = match.first, match.last, Draft(s)
    *body, ending = phrase.split()
    new = ending if ending in PREPOSITIONS else ""
    governs = match.entry.term.split()[-1] in PREPOSITIONS and end - first > 1
    text = spaced(*body) if new else phrase
    if governs or new:
        end -= governs
        # `afferente` as `legato a` has no place before `a`; nor has any preposition at the end.
        if not s[end + governs].key or (not governs and not _takes_link(s, end)):
            return
        if not draft.relink(end, new):
            return
    draft.put(first, text, end)
    if match.entry.word_class in "mf":
        noun = s.top(first, match.last)
        if not _noun_fits(s, match, noun, phrase):
            return
        if tag != match.tag and not regender(draft, noun, range(first, end), match.tag, tag):
            return
    allowed = agreements(s.before(first))
    if tag not in AGREEMENTS and allowed:
        if len(allowed) > 1 or word_keys(phrase)[0] in PARTS or " " in phrase:
            return
    draft.fit_before(first, tag if tag in AGREEMENTS else min(allowed, default=None))
    yield draft


def _takes_link(s: Sentence, at: int) -> bool:
    return not s.pause(at) and not preposition_of(s[at].key) and s.kind(at) not in "BC"


def _noun_fits(s: Sentence, match: Match, noun: int, phrase: str) -> bool:
    """An idiom such as `in staff` stays; and `messa in vendita` takes no adjective after it."""
    if match.entry.action != "replace" and s.before(match.first) in ("a", "ad", "in"):
        return False
    trailed = s.head(match.last) == noun and s.relation(match.last) == "amod"
    has_tail = any(key in PARTS or key == "che" for key in word_keys(phrase)[1:])
    return not (has_tail and trailed and not s.children(match.last))


def _adjective(s: Sentence, at: int, phrase: str, tag: str) -> Iterator[Draft]:
    lead, ending = word_keys(phrase)[0], phrase.split()[-1]
    is_phrase = lead in ("che", "senza") or lead in PARTS
    noun, modified = s.head(at), s.children(at, "advmod")
    attribute = s.relation(at) in ("amod", "acl", "acl2")
    if ending in PREPOSITIONS:
        draft = Draft(s)
        draft.put(at, phrase.removesuffix(ending).strip())
        if noun < at and _takes_link(s, at + 1) and s.head(at + 1) >= at and s[at + 1].key:
            yield from [draft] if draft.relink(at + 1, ending) else ()
        return
    if lead == "che" and (modified or not attribute):
        yield from _as_predicate(s, at, phrase.removeprefix("che "))
        return
    listed = s.children(noun, "conj") if s.relation(at) == "conj" else []
    if is_phrase and (modified or any(other > at for other in (*listed, *s.children(at, "conj")))):
        return
    if attribute and noun > at:
        if lead[:-1] not in _BEFORE_NOUN and noun == at + 1 and not modified:
            yield from _moved(s, at, _after_adjectives(s, noun, noun + 1), phrase, tag)
        if " " not in phrase:
            yield from _moved(s, at, at + 1, phrase, tag)
    elif lead[:-1] not in _BEFORE_NOUN or not attribute:
        end = _after_adjectives(s, noun, at + 1) if is_phrase and attribute else at + 1
        yield from _moved(s, at, end, phrase, tag)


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


def _moved(s: Sentence, at: int, end: int, phrase: str, tag: str) -> Iterator[Draft]:
    """The phrase in place of the adjective, but after the words up to `end`."""
    passed = s.quote(at + 1, end)
    if passed and (not passed.islower() or s.pause(at + 1) or s.kind(end) == "C"):
        return
    if passed and s.relation(end) == "flat":
        return
    if passed and s.head(at) > at and word_keys(phrase)[0] == "che" and s.after(end - 1) in PARTS:
        return
    draft = Draft(s)
    draft.put(at, spaced(passed, phrase), end)
    draft.fit_before(at, tag)
    yield draft
