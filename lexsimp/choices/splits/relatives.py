"""Splits before a clause about a noun: the new sentence names the noun again."""

import re
from collections.abc import Iterator
from itertools import product

from lexsimp.choices.draft import Draft
from lexsimp.choices.splits.cuts import BINDING, CONDITION, Cut, Splits
from lexsimp.grammar.sentence import Sentence
from lexsimp.lexicon.inflect import adjective
from lexsimp.text.articles import PARTS, agreements, fit, join, preposition_of, spaced
from lexsimp.text.words import find_words, word_keys

_PRONOUN = re.compile(
    r"che\b,? |(?P<where>dove) "
    r"|(?P<lead>(?:con|per|tra|in|a|da|su|attraverso|mediante|presso|secondo|grazie|in base"
    r"|in forza|all'interno|nell'ambito|a seguito|sulla base) )?(?:cui|(?P<article>\w+) qual[ei]) "
)
_SECOND_RELATIVE = re.compile(r"(,| ed?) che | ed? (\w+ ){1,2}(cui|qual[ei]) ")
_EXAMPLES = re.compile(r"(?:(?:tra|fra) (?:cui|(?:i|le) quali)|quali|come ad esempio) (?!,)")
_INDEFINITE = frozenset(("", *"un uno una un' altri altre alcuni alcune diversi diverse".split()))
_VAGUE = frozenset(
    "tipo serie parte insieme numero modo punto carattere livello ambito euro".split()
)
_NO_DESCRIPTION = re.compile(
    r"compres|inclus|esclus|salv|fatt|vist|dat|tenut|sentit|unit|volt|tes|finalizzat|mirat|dirett"
    r"|corredat|munit|completat|accompagnat|firmat|sottoscritt|compilat|redatt"  # what must be done
    r"|pari|relativ|\w+nt[ei]$|considerat|acquisit|verificat|accertat|orientat|calcolat"
)


def _named_again(cut: Cut) -> list[str]:
    """`questo servizio` and `il servizio`, if it is clear which noun the tail is about."""
    s, noun = cut.sentence, cut.parent
    name, agreement, determiner = s[noun].text, s.agreement(noun), s.determiner(noun)
    if s.kind(noun) != "N" or s.certainty(cut.top) < 0.9 or s[noun].key in _VAGUE:
        return []
    if s.relation(noun) in ("conj", "appos") or s.children(noun, "conj") or _has_rival(cut):
        return []
    if s.pause(noun + 1).startswith((".", "-")) or len(name) < 4 or not name.isalpha():
        return []
    allowed, name = agreements(determiner), name if noun else name.lower()
    # `Stati Generali`, `gli appartenenti al corpo`: the noun alone is half a name.
    half = (s[noun + 1].text.istitle() and agreement[1] == "p") or s.children(noun, "arg")
    if half or s.before(noun) == "primo" or (allowed and agreement not in allowed):
        return []
    if s.after(noun) == "di" and noun + 3 == cut.at and s[noun + 2].text.islower():
        name = s.quote(noun, cut.at)  # `datore di lavoro`
    definite = PARTS.get(determiner, ("", ""))[1]
    unqualified = not any(noun < at < cut.at for at in s.children(noun))
    leads = ["il"] if definite and unqualified else ["questo", "il"] if definite else ["questo"]
    return [spaced(fit(lead, name, agreement), name) for lead in leads]


def _has_rival(cut: Cut) -> bool:
    """Whether a nearer noun, with an article of its own, has the same number."""
    s = cut.sentence
    return any(
        s.kind(at) == "N" and s.agreement(at)[1] == s.agreement(cut.parent)[1]
        for at in range(cut.parent + 1, cut.at)
        if agreements(s.determiner(at)) and s.link(at) != "di"
    )


def _only_adds(cut: Cut) -> bool:
    """Whether the tail tells more about its noun, and does not say which one is meant."""
    s = cut.sentence
    if cut.after_comma and cut.relation == "relcl2":
        return cut.is_final and cut.is_affirmed
    if not (cut.head_is_whole and cut.is_final and cut.is_free):
        return False
    binding = BINDING.search(cut.governing)
    if cut.after_comma:
        return not binding or cut.relation.endswith("2")
    indefinite = s.determiner(cut.parent) in _INDEFINITE and s.link(cut.parent) != "di"
    return not binding and cut.clause is not None and indefinite


def relative(cut: Cut) -> Splits:
    """`..., che`, `il quale`, `in cui`."""
    s, found = cut.sentence, _PRONOUN.match(cut.tail)
    if not found or not cut.relation.startswith("relcl") or not _only_adds(cut):
        return
    verb, nouns = s.finite(cut.top), _named_again(cut)
    if verb is None or not s.tense(verb) or not nouns or _SECOND_RELATIVE.search(cut.tail):
        return
    resume, article = cut.after(found), found["article"] or ""
    lead = "a" if found[0] == "cui " else (found["lead"] or "").strip()
    link = spaced(lead, preposition_of(article))
    if lead == "tra" or (lead == "per" and not article) or s.pause(resume) not in ("", ","):
        return
    if article and s.agreement(cut.parent) not in agreements(article):
        return
    is_subject = s.children(cut.top, "nsubj") == [resume - 1]
    if found["where"] and not s.pause(resume):
        yield cut.split(resume, "qui")
    elif link or (
        is_subject and not found["where"] and s.agreement(verb) == s.agreement(cut.parent)[1]
    ):
        yield from (cut.split(resume, _linked(link, noun) + s.pause(resume)) for noun in nouns)


def _linked(link: str, noun: str) -> str:
    """`a` and `il cliente` as `al cliente`."""
    *before, last = link.split() or [""]
    lead, name = word_keys(noun)[0], noun[find_words(noun)[1].start :]
    return spaced(*before, join(last, lead), name) if lead in PARTS else spaced(link, noun)


def summing_up(cut: Cut) -> Splits:
    """`..., scelta che riduce` as `Questa scelta riduce`."""
    s, noun = cut.sentence, cut.at
    if cut.top != noun or s.kind(noun) != "N" or cut.relation not in ("appos", "parataxis"):
        return
    clauses = s.children(noun)
    if len(clauses) != 1 or s.after(noun) != "che" or s.pause(noun + 2):
        return
    verb, alone = s.finite(clauses[0]), cut.tail.count(" che ") == 1
    if verb and s.tense(verb) and alone and s.children(clauses[0], "nsubj") == [noun + 1]:
        if cut.after_comma and cut.is_final and cut.is_affirmed:
            this = fit("questo", s[noun].key, s.agreement(noun))
            yield cut.split(noun + 2, f"{this} {s[noun].text}")


def description(cut: Cut) -> Splits:
    """`..., composto da`: the participle or adjective gets a verb."""
    s, top = cut.sentence, cut.top
    if top != cut.at or not describes(s, top) or not _only_adds(cut):
        return
    verb = None if cut.clause is None else s.finite(cut.clause)
    if (
        verb is None
        or not (s.tense(verb) or "").startswith("pres")
        or BINDING.search(cut.governing)
    ):
        return
    told = ";" not in s.text and not s.children(s.head(verb), "expl")
    if told and (cut.after_comma or s.kind(top) == "A" or len(s.span(top)) > 7):
        for noun, copula in product(_named_again(cut)[:1], copulas(s, top)):
            yield cut.split(top, f"{noun} {copula}")


def describes(s: Sentence, at: int) -> bool:
    """Whether this is a participle or an adjective that can follow `è` with its complement."""
    agrees = s.kind(at) in "AT" and s.agreement(at) == s.agreement(s.head(at))
    partners = (s.kind(other) in "AT" for other in s.children(at, "conj"))
    is_attribute = s.relation(at) in ("acl", "acl2", "amod") and s.after(at) in PARTS
    return agrees and is_attribute and all(partners) and not _NO_DESCRIPTION.match(s[at].key)


def copulas(s: Sentence, at: int) -> Iterator[str]:
    verb = "è" if s.agreement(at).endswith("s") else "sono"
    yield verb
    if s.kind(at) == "T":
        yield f"{verb} {adjective('stato')[s.agreement(at)]}"


def examples(cut: Cut) -> Splits:
    """`..., tra cui X e Y`."""
    s, found = cut.sentence, _EXAMPLES.match(cut.tail)
    if not found or not (cut.after_comma and cut.is_final and cut.is_free) or cut.clause is None:
        return
    resume, agreement = cut.after(found), s.agreement(cut.parent)
    listed = s.kind(cut.top) in "NP" and not (s.pause(resume) or preposition_of(s[resume].key))
    if (
        listed
        and agreement in ("mp", "fp")
        and not CONDITION.search(cut.tail)
        and "nonché" not in cut.tail
    ):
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
