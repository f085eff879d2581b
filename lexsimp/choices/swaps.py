"""Put a glossary equivalent into a sentence, so that articles, gender and number still agree."""

import re
from collections.abc import Iterator

from lexsimp.choices.agreement import regender
from lexsimp.choices.draft import Change, Draft
from lexsimp.choices.modifiers import DEGREE, adjective_drafts, moved, must_follow, takes_link
from lexsimp.grammar.sentence import Sentence
from lexsimp.grammar.vocabulary import is_function_word
from lexsimp.lexicon.glossary import Match, inflect_phrase, relative_clause
from lexsimp.lexicon.inflect import AGREEMENTS, conjugate
from lexsimp.text.articles import PARTS, PREPOSITIONS, agreements, split_link
from lexsimp.text.words import word_keys

_MODALS = frozenset((*conjugate("dovere").values(), *conjugate("potere").values()))


def swaps(s: Sentence, match: Match, equivalent: str) -> Iterator[Change]:
    """Each grammatical way to put the equivalent in place of the match."""
    if not (inflected := _inflect(equivalent, match)):
        return
    phrase, tag = inflected
    if repeats_neighbour(s, match, phrase) or _makes_ban(s, match, phrase):
        return
    if word_keys(phrase)[0] in DEGREE and s.before(match.first) in DEGREE:
        return
    top = s.top(match.first, match.last)
    if phrase.startswith("avut") and not any("avere" in s.lemmas(at) for at in s.children(top)):
        return  # `avere` has no passive
    inner = (at for at in range(match.first, match.last) if at != top and s.kind(at) in "AT")
    if any(s.children(at, "conj") for at in inner):
        return  # `in forma scritta o orale`
    single = match.last == match.first + 1
    if single and s.kind(top) == "B" and s.after(top) in PARTS:
        if any(at > top for at in s.children(top)):
            return  # `parallelamente a`: the equivalent may not take the preposition
    if single and match.entry.word_class == "adj":
        drafts = adjective_drafts(s, top, phrase, tag)
    elif single and must_follow(s, top, phrase):
        drafts = moved(s, top, top + 2, phrase, tag)
    else:
        drafts = _in_place(s, match, phrase, tag)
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


def _in_place(s: Sentence, match: Match, phrase: str, tag: str) -> Iterator[Draft]:
    first, end, draft = match.first, match.last, Draft(s)
    text, new = split_link(phrase)
    governs = match.entry.term.split()[-1] in PREPOSITIONS and end - first > 1
    if governs or new:
        end -= governs
        # `afferente` as `legato a` has no place before `a`; nor has any preposition at the end.
        if not s[end + governs].key or (not governs and not takes_link(s, end)):
            return
        if word_keys(phrase)[-1] in _MODALS and s.kind(match.last) not in "IB":
            return  # `è tenuto al segreto` is not `deve il segreto`
        if not governs and match.entry.word_class == "v" and s.kind(end) == "N":
            return  # `comporta aumento` is not `porta ad aumento`
        if not draft.relink(end, new):
            return
    qualifies = s.relation(first) in ("amod", "acl", "acl2") and s.head(first) < first
    if match.entry.word_class == "adj" and phrase.startswith("che "):
        if not qualifies or s.children(first, "advmod", "conj"):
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


def _noun_fits(s: Sentence, match: Match, noun: int, phrase: str) -> bool:
    """An idiom such as `in staff` stays; and `messa in vendita` takes no adjective after it."""
    if s.before(match.first) in ("a", "ad", "in") and not s.children(noun, "amod", "det"):
        return False
    trailed = s.head(match.last) == noun and s.relation(match.last) == "amod"
    has_tail = any(key in PARTS or key == "che" for key in word_keys(phrase)[1:])
    return not (has_tail and trailed and not s.children(match.last))
