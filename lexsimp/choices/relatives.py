"""Splits before a clause about a noun: the new sentence names the noun again."""

import re
from collections.abc import Iterator

from lexsimp.choices.cuts import BINDING, CONDITION, Cut, Splits
from lexsimp.choices.draft import Draft
from lexsimp.grammar.sentence import Sentence
from lexsimp.grammar.vocabulary import reagreed
from lexsimp.text.articles import PARTS, agreements, fit, preposition_of, spaced

_PRONOUN = re.compile(
    r"che |(?P<where>dove) "
    r"|(?P<lead>(?:con|per|tra|in|a|da|su|attraverso|mediante|presso|secondo|grazie|in base"
    r"|in forza|all'interno|nell'ambito|a seguito|sulla base) )?(?:cui|(?P<article>\w+) qual[ei]) "
)
_EXAMPLES = re.compile(r"(?:(?:tra|fra) (?:cui|(?:i|le) quali)|quali|come ad esempio) (?!,)")
_VAGUE = frozenset("tipo serie parte insieme numero modo punto carattere livello ambito".split())
NO_DESCRIPTION = re.compile(
    r"compres|inclus|esclus|salv|fatt|vist|dat|tenut|sentit|unit|volt|tes|finalizzat|mirat|dirett"
    r"|corredat|munit|completat|accompagnat|firmat|sottoscritt|compilat|redatt"  # what must be done
    r"|pari|relativ|\w+nt[ei]$|considerat|acquisit|verificat|accertat|orientat|calcolat"
)


def _named_again(cut: Cut) -> str | None:
    """`questo servizio`, if the parser is sure which noun the tail is about."""
    s, noun = cut.sentence, cut.parent
    if s.kind(noun) != "N" or s.certainty(cut.top) < 0.8 or s[noun].key in _VAGUE:
        return None
    listed = s.relation(noun) == "conj" or s.children(noun, "conj")
    if (listed and s.agreement(noun)[1] == "p") or not s[noun].key.isalpha():
        return None
    if s.pause(noun + 1).startswith((".", "-")) or len(s[noun].key) < 4:
        return None
    if s[noun + 1].text.istitle() and s.agreement(noun)[1] == "p":
        return None  # `Stati Generali`: half a name
    allowed = agreements(s.determiner(noun))
    if allowed and s.agreement(noun) not in allowed:
        return None
    name = s[noun].text if noun else s[noun].key
    return spaced(fit("questo", name, s.agreement(noun)), name)


def _only_adds(cut: Cut) -> bool:
    """Whether the tail tells more about its noun, and does not say which one is meant."""
    s = cut.sentence
    if cut.after_comma and cut.relation == "relcl2":
        return cut.is_final and cut.is_affirmed
    complete = cut.clause is not None or all(s.finite(at) is None for at in cut.spine)
    if not (complete and cut.is_final and cut.is_free):
        return False
    binding = BINDING.search(cut.governing)
    if cut.after_comma:
        return not binding or cut.relation.endswith("2")
    indefinite = s.determiner(cut.parent) in ("un", "uno", "una", "un'")
    return not binding and cut.clause is not None and (indefinite or cut.relation == "relcl2")


def relative(cut: Cut) -> Splits:
    """`..., che`, `il quale`, `in cui`."""
    s, found = cut.sentence, _PRONOUN.match(cut.tail)
    if not found or not cut.relation.startswith("relcl") or not _only_adds(cut):
        return
    verb, noun = s.finite(cut.top), _named_again(cut)
    if verb is None or not s.tense(verb) or not noun or re.search(r"(,| ed?) che ", cut.tail):
        return
    resume, article = cut.at + len(re.findall(r"\w+", found[0])), found["article"] or ""
    lead = "a" if found[0] == "cui " else (found["lead"] or "").strip()
    link = spaced(lead, preposition_of(article))
    if lead == "tra" or (lead == "per" and not article) or s.pause(resume):
        return
    if article and s.agreement(cut.parent) not in agreements(article):
        return
    is_subject = all(subject < resume for subject in s.children(cut.top, "nsubj"))
    if found["where"]:
        yield cut.split(resume, "qui")
    elif link or (is_subject and s.agreement(verb) == s.agreement(cut.parent)[1]):
        yield cut.split(resume, spaced(link, noun))


def possessive(cut: Cut) -> Splits:
    """`..., la cui sede è` as `La sua sede è`."""
    s, owned = cut.sentence, cut.at + 2
    if s.after(cut.at) != "cui" or PARTS.get(s[cut.at].key, ("x",))[0] or s.kind(owned) != "N":
        return
    verb = s.finite(cut.top)
    if cut.after_comma and _only_adds(cut) and verb and s.tense(verb) and _named_again(cut):
        several = s.agreement(cut.parent)[1] == "p"
        owner = "loro" if several else reagreed("suo", "ms", s.agreement(owned))
        yield cut.split(owned, f"{s[cut.at].key} {owner}")


def summing_up(cut: Cut) -> Splits:
    """`..., scelta che riduce` as `Questa scelta riduce`."""
    s, noun = cut.sentence, cut.at
    if cut.top != noun or s.kind(noun) != "N" or cut.relation not in ("appos", "parataxis"):
        return
    clauses = s.children(noun)
    if len(clauses) == 1 and s.after(noun) == "che" and cut.after_comma and cut.is_final:
        verb, subjects = s.finite(clauses[0]), s.children(clauses[0], "nsubj")
        if verb and s.tense(verb) and subjects == [noun + 1] and " che " not in cut.tail[30:]:
            this = fit("questo", s[noun].key, s.agreement(noun))
            yield from [cut.split(noun + 2, f"{this} {s[noun].text}")] if cut.is_affirmed else ()


def description(cut: Cut) -> Splits:
    """`..., composto da`: the participle or adjective gets a verb."""
    s, top = cut.sentence, cut.top
    if top != cut.at or not describes(s, top) or not _only_adds(cut) or cut.clause is None:
        return
    if (noun := _named_again(cut)) and not BINDING.search(cut.governing):
        if cut.after_comma or s.kind(top) == "A" or len(s.span(top)) > 7:
            yield from (cut.split(top, f"{noun} {verb}") for verb in copulas(s, top))


def describes(s: Sentence, at: int) -> bool:
    """Whether this is a participle or an adjective that can follow `è` with its complement."""
    agrees = s.kind(at) in "AT" and s.agreement(at) == s.agreement(s.head(at))
    partners = (s.kind(other) in "AT" for other in s.children(at, "conj"))
    is_attribute = s.relation(at) in ("acl", "acl2", "amod") and s.after(at) in PARTS
    return agrees and is_attribute and all(partners) and not NO_DESCRIPTION.match(s[at].key)


def copulas(s: Sentence, at: int) -> Iterator[str]:
    gender, number = s.agreement(at)
    verb = "è" if number == "s" else "sono"
    yield verb
    if s.kind(at) == "T":
        yield f"{verb} stat{dict(ms='o', fs='a', mp='i', fp='e')[gender + number]}"


def examples(cut: Cut) -> Splits:
    """`..., tra cui X e Y`."""
    s, found = cut.sentence, _EXAMPLES.match(cut.tail)
    if not found or not (cut.after_comma and cut.is_final and cut.is_free) or cut.clause is None:
        return
    resume, agreement = cut.at + len(found[0].split()), s.agreement(cut.parent)
    listed = s.kind(cut.top) in "NP" and not (s.pause(resume) or preposition_of(s[resume].key))
    if listed and agreement in ("mp", "fp") and not CONDITION.search(cut.tail):
        several = s.children(cut.top, "conj") or s.agreement(cut.top).endswith("p")
        these = fit("questo", "x", agreement)
        yield cut.split(resume, spaced("tra", these, "ci sono" if several else "c'è"))


def apposition(cut: Cut) -> Splits:
    """`..., ossia X`, `..., una rete che`: another name for the head's last noun."""
    s, top = cut.sentence, cut.top
    if not (cut.is_final and cut.is_free and s.kind(top) == "N") or cut.clause is None:
        return
    resume = cut.at + (s[cut.at].key in ("ossia", "cioè"))
    named = cut.relation == "appos" and cut.after_comma and s.certainty(top) > 0.8
    if not (named or resume > cut.at) or s.link(top):
        return
    draft = Draft(s)
    if s[resume].key in ("un", "uno", "una", "un'") or (resume > cut.at and s[resume].key in PARTS):
        if not s.pause(resume).strip(",") and draft.relink(resume, "di"):
            yield cut.split(resume, "si tratta", draft)
