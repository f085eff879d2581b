"""When a noun changes gender, all that agrees with it follows."""

import re
from collections.abc import Iterator

from lexsimp.choices.draft import Draft
from lexsimp.grammar.sentence import Sentence
from lexsimp.grammar.vocabulary import reagreed
from lexsimp.text.articles import PARTS, agreements, fit

_PRONOUNS = {
    tag: re.compile(
        rf"(ess|stess|quell|quest|ultim|medesim|tutt|ciascun|ognun|altr|\w+(r|ndo)l){ending}|{rest}"
    )
    for tag, ending, rest in (
        ("ms", "o", "quale|lo|l'|gli|uno"),
        ("fs", "a", "quale|la|l'|le|una"),
        ("mp", "i", "quali|li|uno|ciascuno|ognuno|alcuni"),
        ("fp", "e", "quali|le|una|ciascuna|ognuna|alcune"),
    )
}


def regender(draft: Draft, noun: int, inside: range, old: str, new: str) -> bool:
    """Make the words outside `inside` agree with the noun. False if some are in doubt."""
    s = draft.sentence
    agreeing = sorted(set(_agreeing(s, noun)) - set(inside), reverse=True)
    if _is_referred_to(s, inside, old) or any(
        s.is_doubtful(at, noun) and _shows_gender(s, at, old, new) for at in range(len(s))
    ):
        return False
    if s.before(inside[0]) == "cui":
        return False
    following = inside[-1] + 1
    if s.before(following) and following not in agreeing and _shows_gender(s, following, old, new):
        return False
    joined = s.relation(noun) == "conj" or s.children(noun, "conj")
    if joined and any(
        s.kind(at) in "AT" and _shows_gender(s, at, "fp", "mp") and at not in agreeing
        for at in range(len(s))
        if s.head(at) in (s.head(noun), *s.children(noun, "conj")) or at == s.head(s.head(noun))
    ):
        return False
    for at in agreeing:
        key = s[at].key
        if agreements(key):
            if at < noun:
                draft.put(at, fit(key, draft.word(at + 1), new))
        elif key not in PARTS and (s.kind(at) == "D" or _inflects(s, at) or s.agreement(at) == old):
            if not (form := reagreed(key, old, new)):
                return False
            draft.put(at, form)
        elif s.kind(at) in "AT" and s.agreement(at) != "mp" and _shows_gender(s, at, old, new):
            return False
    return True


def _inflects(s: Sentence, at: int) -> bool:
    """These lead a noun as prepositions do, but agree with it."""
    return s[at].key[:-1] in ("previ", "compres", "inclus", "esclus", "dat", "vist")


def _shows_gender(s: Sentence, at: int, old: str, new: str) -> bool:
    return s.kind(at) in "AT" and reagreed(s[at].key, old, new) not in (s[at].key, None)


def _is_referred_to(s: Sentence, inside: range, old: str) -> bool:
    """Whether a later pronoun, or an earlier `una delle`, may stand for the noun."""
    near = [*range(max(0, inside[0] - 3), inside[0]), *range(inside[-1] + 1, len(s))]
    return any(
        _PRONOUNS[old].fullmatch(s[at].key)
        and (s.relation(at) not in ("det", "amod") or s.kind(s.head(at)) != "N")
        for at in near
    )


def _agreeing(s: Sentence, noun: int) -> Iterator[int]:
    yield from (
        at for at in s.children(noun, "det", "case") if s.kind(at) == "D" or _inflects(s, at)
    )
    yield from (at for at in s.children(noun, "case") if agreements(s[at].key))
    for at in s.children(noun, "amod", "acl", "acl2", "relcl", "relcl2"):
        if all(s.kind(subject) == "R" for subject in s.children(at, "nsubj")):
            yield from _said_of_subject(s, at)
    head = s.head(noun)
    if s.relation(noun) == "nsubj":
        yield from _said_of_subject(s, head)
        yield from (at for at in s.children(head, "advcl") if _is_bare_attribute(s, at))
    elif s.relation(noun) == "obj":
        yield from (at for at in s.children(head, "xcomp") if s.kind(at) in "AT")


def _is_bare_attribute(s: Sentence, at: int) -> bool:
    return s.kind(at) in "AT" and not s.children(at, "nsubj", "obj")


def _said_of_subject(s: Sentence, predicate: int) -> Iterator[int]:
    helpers = s.children(predicate, "aux", "cop")
    if s.kind(predicate) in "AT" and not (helpers and "avere" in s.lemmas(helpers[-1])):
        yield predicate
        yield from (
            at for at in helpers if "avere" not in s.lemmas(helpers[0]) and s.kind(at) == "T"
        )
    for at in s.children(predicate, "conj", "xcomp"):
        takes_object = s.relation(at) == "xcomp" and s.children(predicate, "obj")
        if not (s.children(at, "nsubj") or takes_object):
            yield from _said_of_subject(s, at)
