"""Put a glossary equivalent into a sentence, so that articles, gender and number still agree."""

import re
from collections.abc import Iterator

from lexsimp.choices.syntax import CONJUNCTIONS, Sentence, is_function_word
from lexsimp.lexicon.glossary import Match, inflect_phrase, relative_clause
from lexsimp.lexicon.inflect import AGREEMENTS, adjective, conjugate, noun_agreements
from lexsimp.lexicon.lexicon import Lexicon
from lexsimp.results import Edit
from lexsimp.text.articles import PARTS, PREPOSITIONS, agreements, fit, join, preposition_of, spaced
from lexsimp.text.words import match_case, word_keys

_ENDINGS = {"ms": "o", "fs": "a", "mp": "i", "fp": "e"}
_REFERS_BACK = re.compile(
    r"(ess|stess|quell|ultim|medesim|tutt|ciascun|ognun|altr)[oaie]|qual[ei]|\w+(r|ndo)l[oaie]"
)
_BEFORE_NOUN = frozenset(("altr", "stess", "quest", "molt", "poch", "tant", "alcun", "ogn"))
_DEGREE = frozenset(("più", "meno", "molto", "poco", "troppo", "così", "non", "come"))
_LINKING_VERBS = frozenset(("essere", "risultare", "rendere", "diventare", "ritenere", "restare"))


def swaps(sentence: Sentence, match: Match, lexicon: Lexicon) -> Iterator[tuple[int, Edit]]:
    """Each grammatical way to replace the match, with the rank of its equivalent."""
    if not _reading_fits(sentence, match):
        return
    for rank, equivalent in enumerate(match.entry.equivalents):
        if inflected := _inflect(equivalent, match):
            phrase, tag = inflected
            if not (
                _repeats_neighbour(sentence, match, phrase) or _makes_ban(sentence, match, phrase)
            ):
                for edit in _placed(sentence, match, phrase, tag, lexicon):
                    yield rank, edit


def _reading_fits(sentence: Sentence, match: Match) -> bool:
    """Whether the word can have the entry's class and the match's inflection here."""
    at, kind, tag = match.first, match.entry.word_class, match.tag
    if "-" in (sentence.pause(at), sentence.pause(match.last)):
        return False
    allowed = agreements(sentence.before(at))
    if tag in AGREEMENTS and allowed and tag not in allowed:
        return False
    if tag == "imp" and at:
        return False
    determined = sentence.follows_determiner(at)
    # `formale richiesta`, `fare richiesta`: a noun that is spelt like a participle.
    if kind == "v" and tag in AGREEMENTS and sentence.may_be_noun(at) and sentence.before(at):
        if sentence.lemmas(at - 1) & {"fare", "dare"} or (
            sentence.follows_determiner(at - 1) and sentence.may_be_adjective(at - 1)
        ):
            return False
    heads_phrase = determined and not (sentence.after(at) and sentence.may_be_noun(at + 1))
    if kind in "mf":
        # An invariable noun shows its number only in the adjective after it.
        if not allowed and sentence.after(at) and sentence.may_be_adjective(at + 1):
            ending = sentence[at + 1].key[-1]
            if sentence[at].key[-1] not in "aeio" and ending in ("i" if tag[1] == "s" else "oa"):
                return False
        qualifies = sentence.may_be_adjective(at) and not determined and _follows_noun(sentence, at)
        return at not in sentence.finite and not qualifies
    if kind == "adj" or (kind == "v" and tag in AGREEMENTS):
        return at not in sentence.finite and not heads_phrase
    if kind == "v" and tag == "inf":
        return not (allowed and sentence.may_be_noun(at))
    if kind == "v" and tag != "ger":
        homograph = sentence.may_be_noun(at) or sentence.may_be_adjective(at)
        return at in sentence.finite or not (homograph or determined)
    return True


def _follows_noun(sentence: Sentence, at: int) -> bool:
    """Whether only adjectives, perhaps in a list, stand between this word and a noun before it."""
    if sentence.before(at) in CONJUNCTIONS or sentence.pause(at) == ",":
        at -= sentence.before(at) in CONJUNCTIONS
        return sentence.may_be_adjective(at - 1) and _follows_noun(sentence, at - 1)
    if not sentence.before(at) or at - 1 in sentence.finite:
        return False
    if sentence.may_be_noun(at - 1):
        return not sentence.lemmas(at - 1) & _LINKING_VERBS
    return sentence.may_be_adjective(at - 1) and _follows_noun(sentence, at - 1)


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


def _repeats_neighbour(sentence: Sentence, match: Match, phrase: str) -> bool:
    """Whether the swap would give the likes of `controllo e controllo`."""
    near = [*range(match.first - 4, match.first), *range(match.last, match.last + 4)]
    stems = {sentence[at].key[:-1][:7] for at in near}
    content = (key for key in word_keys(phrase) if len(key) > 3 and not is_function_word(key))
    return any(key[:-1][:7] in stems for key in content)


def _makes_ban(sentence: Sentence, match: Match, phrase: str) -> bool:
    """`non è tenuto a` frees from a duty, but `non deve` forbids."""
    before = {sentence[at].key for at in range(match.first)}
    negated = any(key in ("non", "né") or key.startswith("nessun") for key in before)
    return negated and not set(conjugate("dovere").values()).isdisjoint(word_keys(phrase)[:2])


def _placed(
    sentence: Sentence, match: Match, phrase: str, tag: str, lexicon: Lexicon
) -> Iterator[Edit]:
    first, last = match.first, match.last
    joined = _join_right(sentence, match, phrase)
    if joined is None:
        return
    text, end = joined
    if match.entry.word_class in "mf" and _is_set_phrase(sentence, match):
        return
    if match.entry.word_class in "mf" and tag != match.tag:
        yield from _regendered(sentence, match, text, end, tag)
        return
    if match.entry.word_class == "adj" and last == first + 1:
        lead = word_keys(phrase)[0]
        is_phrase = lead in ("che", "senza") or lead in PARTS
        following = sentence[last]
        movable = sentence.after(first) in lexicon and following.text.islower()
        trails = _follows_noun(sentence, first)
        if trails and is_phrase and movable and _is_plain_adjective(sentence, last):
            yield _edit(sentence, first, following.end, spaced(following.text, phrase), tag)
            return
        if lead[:-1] in _BEFORE_NOUN and trails:
            return
        if not trails and sentence.after(first) and sentence.may_be_noun(last):
            if tag not in noun_agreements(following.key):
                return
            movable = movable and lead[:-1] not in _BEFORE_NOUN
            # Most plain adjectives read best after their noun.
            complete = not (sentence.after(last) and sentence.may_be_adjective(last + 1))
            complete = complete and not (lead == "che" and sentence.after(last) in PARTS)
            if movable and complete and sentence.after(last) not in CONJUNCTIONS:
                yield _edit(sentence, first, following.end, spaced(following.text, phrase), tag)
            if " " in phrase or is_phrase:
                return
        if is_phrase and not trails and (lead == "che" or sentence.before(first) in _DEGREE):
            return
        if lead == "che" and (sentence.after(first) in CONJUNCTIONS or not sentence.before(first)):
            return
    if word_keys(phrase)[0] in _DEGREE and sentence.before(first) in _DEGREE:
        return
    agreement = tag if tag in AGREEMENTS else min(agreements(sentence.before(first)), default=None)
    if tag not in AGREEMENTS and agreement and (word_keys(phrase)[0] in PARTS or " " in phrase):
        return
    if tag not in AGREEMENTS and sentence.before(first).endswith("'") and agreement:
        return  # an elided article does not tell the gender
    yield _edit(sentence, first, end, text, agreement)


def _is_set_phrase(sentence: Sentence, match: Match) -> bool:
    """`a valenza`, `in staff`: with no article, a noun after these is mostly half of an idiom."""
    return match.entry.action != "replace" and sentence.before(match.first) in ("a", "ad", "in")


def _is_plain_adjective(sentence: Sentence, at: int) -> bool:
    """An adjective that takes nothing after it, so that a phrase can step over it."""
    after = sentence.after(at)
    stands_alone = not after or preposition_of(after) == "di" or at + 1 in sentence.finite
    return sentence.may_be_adjective(at) and not sentence.is_participle(at) and stands_alone


def _join_right(sentence: Sentence, match: Match, phrase: str) -> tuple[str, int] | None:
    """The phrase with its last preposition joined to the article that follows, and its end."""
    last = match.last - 1
    *body, ending = phrase.split()
    new = ending if ending in PREPOSITIONS else ""
    governs = match.entry.term.split()[-1] in PREPOSITIONS
    old, article = PARTS.get(sentence[last].key, ("", "")) if governs else ("", "")
    if not (old or new):
        return phrase, sentence[last].end
    if not sentence.after(last) and not sentence[last + 1].key:
        return None
    if old != new and _is_coordinated(sentence, last, old):
        return None
    if not article and PARTS.get(sentence.after(last), ("x",))[0] == "":
        last, article = last + 1, sentence.after(last)
    elif new and not old and (sentence.after(last) in PARTS or not sentence.after(last)):
        return None
    link = fit(join(new, article), sentence[last + 1].key or "-", None) if new else article
    text = spaced(*(body if new else [phrase]), link)
    return text + " " * (not text.endswith("'")), sentence[last].end + _space_after(sentence, last)


def _space_after(sentence: Sentence, at: int) -> int:
    return int(sentence.text[sentence[at].end : sentence[at].end + 1] == " ")


def _is_coordinated(sentence: Sentence, at: int, preposition: str) -> bool:
    """Whether a later `e di ...` may hang on this preposition, and would be left stranded."""
    for later in range(at + 2, len(sentence)):
        if sentence.pause(later) in (".", ";") or later in sentence.finite:
            return False
        linked = sentence.before(later) in CONJUNCTIONS or sentence.pause(later) == ","
        key = sentence[later].key
        parallel = sentence.is_infinitive(at + 1) == sentence.is_infinitive(later + 1)
        if linked and parallel and key in PARTS and preposition_of(key) == preposition:
            return True
    return False


def _regendered(sentence: Sentence, match: Match, text: str, end: int, tag: str) -> Iterator[Edit]:
    """Change a noun's gender only where all that agrees with it stands right beside it."""
    first, last, old = match.first, match.last, match.tag
    bare = not sentence.before(first) or sentence.before(first) in PREPOSITIONS | CONJUNCTIONS
    if not (bare or agreements(sentence.before(first))) or end != sentence[last - 1].end:
        return
    while (
        sentence.after(last - 1) and sentence.may_be_adjective(last) and last not in sentence.finite
    ):
        key = sentence[last].key
        if not sentence[last].text.islower() or (old == "mp" and not sentence.is_participle(last)):
            return
        if key.endswith(_ENDINGS[old]):
            key = adjective(re.sub("h?e$|[aio]$", "o", key))[tag]
        text, end, last = f"{text} {key}", sentence[last].end, last + 1
    if not any(_may_agree(sentence, at, old) for at in range(first - 4, first - 1)) and not any(
        _may_agree(sentence, at, old) for at in range(last, len(sentence))
    ):
        yield _edit(sentence, first, end, text, tag)


def _may_agree(sentence: Sentence, at: int, tag: str) -> bool:
    key = sentence[at].key
    if _REFERS_BACK.fullmatch(key):
        return key.endswith(_ENDINGS[tag]) or key.startswith("qual")
    is_pronoun = key in ("lo", "la", "li", "le", "l'") and at + 1 in sentence.finite
    return is_pronoun or (
        key.endswith(_ENDINGS[tag])
        and sentence.may_be_adjective(at)
        and not sentence.follows_determiner(at)
        and not (sentence.before(at).endswith(key[-1]) and sentence.follows_determiner(at - 1))
    )


def _edit(sentence: Sentence, first: int, end: int, text: str, agreement: str | None) -> Edit:
    """Replace from word `first` up to `end`, and fit the word before to the new sound."""
    start = sentence[first].start
    text = match_case(text, sentence[first].text)
    if (before := sentence.before(first)) and (fitted := fit(before, text, agreement)) != before:
        previous = sentence[first - 1]
        start, text = previous.start, spaced(match_case(fitted, previous.text[0]), text)
    return Edit(start, end, text, "glossary")
