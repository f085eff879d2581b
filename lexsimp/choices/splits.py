"""Places where a long sentence can become two, and the few words that must start the second.

Each rule keeps every content word in order. A condition, a negation or a ban reaches across
the cut, so a clause that has one is not cut loose from what it may govern.
"""

import re
from collections.abc import Callable, Iterator

from lexsimp.choices.cuts import (
    CONDITION,
    MODALS,
    RESTRICTION,
    STATES,
    Bridges,
    Cut,
    does_so,
    tense_of,
    verb_from,
)
from lexsimp.choices.relatives import apposition, relative
from lexsimp.choices.syntax import CONJUNCTIONS
from lexsimp.lexicon.inflect import conjugate
from lexsimp.results import Edit
from lexsimp.text.articles import PARTS, agreements, preposition_of, spaced
from lexsimp.text.words import capitalise

_PURPOSE = re.compile(
    r"(al fine di|allo scopo di|con (l'obiettivo|lo scopo|il fine|la finalità) di|in modo da"
    r"|così da|onde|(volt|tes|finalizzat|mirat|dirett)[oaie] ad?|per) "
)
_MANNER = re.compile(
    r"(anche |sempre )?(attraverso"
    r"|mediante|tramite|grazie a|per mezzo d|nel rispetto d|sulla base d"
    r"|in base a|secondo |in (collaborazione|accordo|linea|coerenza|raccordo) con|d'intesa con"
    r"|ai sensi d|in conformità|in modo (?!da)|in maniera|come (previst|stabilit|indicat)o)"
)
_CIRCUMSTANCE = re.compile(r"(senza|previ[oa]) ")
_STRESS = re.compile(r"(anche|soprattutto|specialmente|in particolare) (per|in|ne|con|a)")
_OPENERS = {
    "ma": "Ma",
    "però": "Però",
    "tuttavia": "Però",
    "mentre": "Invece",
    "pertanto": "Quindi",
    "quindi": "Quindi",
    "per cui": "Quindi",
    "sicché": "Quindi",
    "talché": "Quindi",
    "cosicché": "Quindi",
    "in quanto": "Infatti",
    "poiché": "Infatti",
    "dato che": "Infatti",
    "nonché": "Inoltre",
}
_RESULTS = frozenset(
    """garantire assicurare favorire consentire permettere evitare contribuire ridurre
    migliorare facilitare agevolare rendere determinare causare provocare generare""".split()
)
_PROVISO = re.compile(
    r"(?:purché|a (?:condizione|patto) che|sempre che|sempreché"
    r"|(anche se)|(a meno|salvo|tranne) che) "
)
_RESERVATIONS = {
    r"fatt[oa] (salv[oa]) ": r"resta \1",
    r"fatt[ie] (salv[ie]) ": r"restano \1",
    r"fermo restando che ": "resta fermo che",
    r"(ferm[oa]) restando (?!che)": r"resta \1",
    r"(ferm[ie]) restando ": r"restano \1",
    r"ivi (compres[oa]|inclus[oa]) ": r"è \1",
    r"ivi (compres[ie]|inclus[ie]) ": r"sono \1",
    r"nel qual caso ": "in questo caso",
}

BRIDGE_WORDS = frozenset("scopo avviene avvenire farlo fanno vale invece serve".split())


def splits(cut: Cut) -> Iterator[Edit]:
    """Each way that the rules know to end a sentence at this cut."""
    s, pause = cut.sentence, cut.sentence.pause(cut.at)
    stop = s.text.index(pause, s[cut.at - 1].end) + len(pause.rstrip(",;:"))
    for rule in {";": (_semicolon,), ":": (_colon,)}.get(pause[-1:], _RULES):
        for resume, bridge in rule(cut):
            word = s[resume]
            if not bridge:
                yield Edit(stop, word.start + 1, f". {word.text[0].upper()}", "split")
            else:
                text = f". {capitalise(bridge)}" + " " * (not bridge.endswith("'"))
                yield Edit(stop, word.start, text, "split")


def _semicolon(cut: Cut) -> Bridges:
    key = cut.sentence[cut.at].key
    listed = (
        ":" in cut.head
        or key in CONJUNCTIONS - {"e", "ed", "ma"}
        or (len(key) == 1 and cut.sentence.pause(cut.at + 1) == ")")
    )
    if cut.verb is not None and cut.tail_verbs() and not listed:
        yield cut.at + (key in ("e", "ed")), ""


def _second_verb(cut: Cut) -> Bridges:
    """`... e promuove`: the same subject does something else."""
    s = cut.sentence
    linked = s[cut.at].key in ("e", "ed")
    verb = verb_from(s, cut.at + linked)
    if (
        verb is None
        or cut.verb is None
        or not cut.in_main_clause
        or not (linked or cut.after_comma)
    ):
        return
    same = tense_of(s, verb) and (tense_of(s, verb) or "")[-1] == (tense_of(s, cut.verb) or " ")[-1]
    if same and not CONDITION.search(cut.tail):
        yield cut.at + linked, ""
        if (
            verb - cut.at - linked < 2
            and not cut.head.startswith("inoltre")
            and "inoltre" not in cut.tail
        ):
            yield cut.at + linked, "inoltre"


def _second_clause(cut: Cut) -> Bridges:
    """`..., e il Comune decide`: a new subject, where no other `e` could be the joint."""
    s, verbs = cut.sentence, cut.tail_verbs(1)
    if s[cut.at].key not in ("e", "ed") or cut.verb is None or not cut.in_main_clause or not verbs:
        return
    subject = s[cut.at + 1].key
    others = [at for at in range(cut.verb, verbs[0]) if s[at].key in ("e", "ed") and at != cut.at]
    if agreements(subject) and not preposition_of(subject) and (cut.after_comma or not others):
        between = range(cut.at + 1, verbs[0])
        if not any(s[at].key in CONJUNCTIONS or s.pause(at + 1) for at in between):
            yield cut.at + 1, ""


def _connective(cut: Cut) -> Bridges:
    """`..., mentre`, `in quanto`: a clause of its own, after a linking word."""
    s = cut.sentence
    for link, opener in _OPENERS.items():
        skip = len(link.split())
        if not cut.tail.startswith(link + " ") or cut.verb is None or CONDITION.search(cut.head):
            continue
        verbs = cut.tail_verbs(skip)
        needs_comma = opener != "Infatti" and link != "ma"
        if (
            verbs
            and tense_of(s, verbs[0])
            and verbs[0] - cut.at < 12
            and (cut.after_comma or not needs_comma)
        ):
            if "non solo" not in cut.head and s.before(verbs[0]) not in CONJUNCTIONS:
                yield cut.at + skip, opener


def _second_infinitive(cut: Cut) -> Bridges:
    """`si impegna a X e a Y`, `deve X e Y`: say the verb again."""
    s, verb = cut.sentence, cut.verb
    linked = s[cut.at].key in ("e", "ed", "nonché")
    if verb is None or not cut.in_main_clause or not linked or cut.tail_verbs():
        return
    resume = cut.at + 1
    link = preposition_of(s[resume].key)
    infinitives = [at for at in range(verb + 1, cut.at) if s.is_infinitive(at)]
    if not infinitives or not s.is_infinitive(resume + bool(link)) or CONDITION.search(cut.tail):
        return
    first = infinitives[0]
    # Any other infinitive must be an item of the same list, or the tail may belong to it.
    starts = (at - bool(link) for at in infinitives[1:])
    if not all(s.pause(at) == "," or s.before(at) in ("e", "ed") for at in starts):
        return
    if first - verb > 4 or preposition_of(s.before(first)) != link or link == "per":
        return
    group = range(verb - (s.before(verb) == "si"), first - bool(link))
    if any(s[at].key in ("altresì", "inoltre", "anche") or s[at].key in PARTS for at in group):
        return
    if (link or s.lemmas(verb) & MODALS) and not any(s.pause(at + 1) for at in group):
        yield resume, spaced(*(s[at].key for at in group), "anche")


def _second_object(cut: Cut) -> Bridges:
    """`fornisce X, nonché Y`: say the verb again."""
    s, verb = cut.sentence, cut.verb
    key = s[cut.at].key
    joins = key == "nonché" or (key in ("e", "ed") and cut.after_comma)
    if verb is None or not cut.in_main_clause or not joins or cut.tail_verbs():
        return
    last = verb + (s.is_participle(verb + 1) or s.is_infinitive(verb + 1))
    opener, again = s.after(last), s.after(cut.at)
    link = preposition_of(again)
    if opener not in PARTS or again not in PARTS or link != preposition_of(opener) or link == "di":
        return
    between = range(last + 2, cut.at)
    rivals = any(
        s.is_infinitive(at)
        or s.is_gerund(at)
        or (preposition_of(s[at].key) or s[at].key)
        in (link or "-", "per", "con", "tra", "attraverso", "mediante", "tramite")
        for at in between
    )
    if not rivals and not s.lemmas(verb) & {"essere"} - {link} and not CONDITION.search(cut.tail):
        group = range(verb - (s.before(verb) == "si"), last + 1)
        yield cut.at + 1, spaced(*(s[at].key for at in group), "anche")


def _gerund(cut: Cut) -> Bridges:
    s = cut.sentence
    at = cut.at + (s[cut.at].key in ("anche", "pur"))
    if not s.is_gerund(at) or cut.tail_verbs() or not cut.in_main_clause:
        return
    if any(map(s.is_gerund, range(cut.start, cut.at))) or s.lemmas(at) & STATES:
        return
    # With no one to act, or with a subject of its own, a gerund does not say how it is done.
    again = does_so(cut) or ""
    impersonal = again.startswith("ciò") and not (cut.after_comma and "avvenire" in again)
    if impersonal or s.lemmas(at) & MODALS or re.match(r"\w+ndosi|facendo salv", cut.tail):
        return
    results = s.lemmas(at) & _RESULTS
    tense = tense_of(s, cut.verb or 0) or ""
    if results and at == cut.at and cut.after_comma and again.startswith("lo f"):
        if not any(map(s.is_gerund, range(at + 1, cut.end))):
            yield at + 1 + (s.after(at) == "così"), f"così {conjugate(min(results))[tense]}"
            return
    if again and (cut.after_comma or cut.tail_is_final):
        yield cut.at, again


def _purpose(cut: Cut) -> Bridges:
    s, found = cut.sentence, _PURPOSE.match(cut.tail)
    if not found or RESTRICTION.search(cut.head) or CONDITION.search(cut.head):
        return
    if cut.head.startswith("lo scopo") or (found[1] == "per" and not cut.after_comma):
        return
    resume = cut.at + len(re.findall(r"\w+", found[1]))
    if not s.is_infinitive(resume) or cut.tail_verbs() or not cut.tail_is_final:
        return
    if cut.verb is None and (s.main_verbs(cut.start, cut.end) or not s.is_infinitive(cut.start)):
        return
    # `utile per`, `strumenti per`, `può ... per`: the purpose narrows what comes before it.
    narrows = re.search(
        r"\b(pu[òo]|possono|potr\w+|necessari\w*|util[ei]|idone\w|adeguat\w)\b", cut.head
    )
    if (narrows and not cut.after_comma) or re.search(r"\b(per|al fine di) \w+re\b", cut.head):
        return
    if re.search(r"(,| ed?| o) (per|ad?|da) \w+r(e|\w\w)\b", cut.tail):
        return
    listed = re.search(r"(,| ed?| o) di \w+r(e|\w\w)\b", cut.tail)
    yield resume, "lo scopo è" + " di" * bool(listed)


def _manner(cut: Cut) -> Bridges:
    """`..., attraverso X`, `..., soprattutto per X`: how it is done, in a sentence of its own."""
    if cut.tail_verbs() or not cut.tail_is_final:
        return
    if _MANNER.match(cut.tail) or (cut.after_comma and _CIRCUMSTANCE.match(cut.tail)):
        if (again := does_so(cut)) and (cut.after_comma or cut.at - cut.start > 11):
            yield cut.at, again
    elif _STRESS.match(cut.tail) and cut.after_comma and cut.in_main_clause:
        yield cut.at, "questo vale"


def _proviso(cut: Cut) -> Bridges:
    """`..., purché`, `a meno che`: a condition on the whole head follows it as a sentence."""
    s, found = cut.sentence, _PROVISO.match(cut.tail)
    if not (found and cut.after_comma and cut.verb is not None) or CONDITION.search(cut.head):
        return
    skip = len(found[0].split())
    joined = any(
        s[at].key in ("nonché", "ma") or at in s.finite for at in range(cut.verb + 1, cut.at)
    )
    if not joined and cut.tail_verbs(skip)[:1] and len(s.main_verbs(cut.start, cut.at)) == 1:
        later = cut.tail_verbs(skip)[1:]
        if all(s.tags(at) & {"subj3", "subj6"} and not tense_of(s, at) for at in later):
            yield (
                cut.at + skip,
                "ciò vale " + ("a meno che" if found[2] else found[1] or "a patto che"),
            )


def _reservation(cut: Cut) -> Bridges:
    """`..., fatte salve`, `fermo restando che`, `ivi compresi`: each has a form with a verb."""
    s = cut.sentence
    if not cut.after_comma or cut.verb is None or not cut.tail_is_final:
        return
    for pattern, bridge in _RESERVATIONS.items():
        if found := re.match(pattern, cut.tail):
            resume = cut.at + len(found[0].split())
            has_clause = "che" in bridge or "caso" in bridge
            if has_clause == bool(s.main_verbs(resume, cut.end)):
                yield resume, found.expand(bridge)


def _colon(cut: Cut) -> Bridges:
    s, verbs = cut.sentence, cut.tail_verbs()
    announces = (
        re.search(r"seguent|segue|così|quest[oaie]\W*$", cut.head)
        or s[cut.at].key == "o"
        or not s[cut.at].text.islower()
    )
    if cut.verb is not None and verbs and verbs[0] - cut.at < 8 and cut.end == len(s):
        if not announces and not CONDITION.search(cut.head) and tense_of(s, verbs[0]):
            yield cut.at, ""


_RULES: tuple[Callable[[Cut], Bridges], ...] = (
    _second_verb,
    _second_clause,
    _connective,
    _second_infinitive,
    _second_object,
    _gerund,
    _purpose,
    _manner,
    _proviso,
    _reservation,
    relative,
    apposition,
)
