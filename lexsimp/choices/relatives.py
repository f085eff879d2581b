"""Splits before a clause about a noun: the new sentence names the noun again."""

import re

from lexsimp.choices.cuts import CONDITION, RESTRICTION, Bridges, Cut, tense_of, verb_from
from lexsimp.choices.syntax import CONJUNCTIONS
from lexsimp.lexicon.inflect import AGREEMENTS, noun_agreements
from lexsimp.text.articles import PARTS, agreements, fit, preposition_of, spaced

_MOST_NOUNS = 3
_NO_DESCRIPTION = re.compile(
    r"compres|inclus|esclus|salv|fatt|vist|dat|tenut|sentit|unit|volt|tes|finalizzat|mirat|dirett"
    r"|corredat|munit|completat|accompagnat|firmat|sottoscritt|compilat|redatt"  # what must be done
)


def _antecedents(cut: Cut, wanted: set[str]) -> list[str]:
    """`questo servizio` for each noun of the head's last phrase that has a wanted agreement.

    None, if the right one might be a noun that cannot be named again.
    """
    s, found = cut.sentence, []
    for at in range(cut.at - 1, cut.start - 1, -1):
        key = s[at].key
        if at in s.finite or s.is_infinitive(at) or s.is_gerund(at):
            break
        if key in CONJUNCTIONS and wanted & {"mp", "fp"}:
            return []  # the clause may be about both nouns
        if not agreements(key):
            bare = key in PARTS or key == "dietro"
            if bare and wanted & noun_agreements(s[at + 1].key):
                if key != "di" or not s[at + 1].text.islower():
                    return []
            continue
        noun = at + 1
        while not s.may_be_noun(noun) or (
            s.may_be_adjective(noun)
            and s.after(noun)
            and s.may_be_noun(noun + 1)
            and not s.may_be_adjective(noun + 1)
        ):
            noun += 1
            if noun >= cut.at:
                return []
        if fitting := _agreement(key, s[noun].key) & wanted:
            if len(fitting) > 1 or not s[noun].text.islower():
                return []
            found.append(spaced(fit("questo", s[noun].key, fitting.pop()), s[noun].key))
    return found if len(found) <= _MOST_NOUNS else []


def _agreement(determiner: str, noun: str) -> set[str]:
    allowed = agreements(determiner)
    return allowed & noun_agreements(noun) if len(allowed) > 1 else allowed


def _stands_apart(cut: Cut) -> bool:
    """Whether a clause about a noun can leave the head without stranding its verb."""
    s = cut.sentence
    complete = cut.verb is not None or not s.main_verbs(cut.start, cut.end)
    unbound = not (cut.ends_in_limit or CONDITION.search(cut.head) or RESTRICTION.search(cut.head))
    if cut.after_comma:
        return complete and unbound
    # With no comma the clause narrows its noun: harmless only in `è uno strumento che`.
    indefinite = any(s[at].key in ("un", "uno", "una", "un'") for at in range(cut.at - 4, cut.at))
    binding = re.search(r"\b(d[eo]v\w+|pu[òo]|poss\w+|potr\w+|tenut\w|occorre)\b", cut.head)
    return cut.in_main_clause and indefinite and not binding


def relative(cut: Cut) -> Bridges:
    """`..., che`, `il quale`, `con la quale`."""
    s, skip, link, wanted = cut.sentence, 1, "", set(AGREEMENTS)
    found = re.match(r"(?:(con|per|tra) )?(\w+) quale?i? ", cut.tail)
    if found and PARTS.get(found[2], ("", ""))[1]:
        skip, wanted = len(found[0].split()), agreements(found[2])
        link = found[1] or preposition_of(found[2])
    elif s[cut.at].key != "che":
        return
    verbs = cut.tail_verbs(skip)
    if len(verbs) != 1 or not (_stands_apart(cut) and cut.tail_is_final):
        return
    tense = tense_of(s, verbs[0])
    if not tense or tense[-1] == "4" or link == "di" or re.search(r"(,| ed?) che ", cut.tail):
        return
    if not link:
        if verb_from(s, cut.at + skip) is None:
            return
        wanted &= {"ms", "fs"} if tense[-1] == "3" else {"mp", "fp"}
    yield from ((cut.at + skip, spaced(link, noun)) for noun in _antecedents(cut, wanted))


def apposition(cut: Cut) -> Bridges:
    """`..., composto da`: the participle becomes the verb of a new sentence."""
    s, at = cut.sentence, cut.at
    wanted = s.tags(at) & set(AGREEMENTS)
    if not (cut.after_comma and wanted and preposition_of(s.after(at))) or cut.tail_verbs():
        return
    if (
        cut.verb is not None
        and _stands_apart(cut)
        and cut.tail_is_final
        and not _NO_DESCRIPTION.match(s[at].key)
    ):
        for noun in _antecedents(cut, wanted):
            yield at, f"{noun} {'è' if min(wanted)[1] == 's' else 'sono'}"
