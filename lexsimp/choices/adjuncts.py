"""Splits before a closing phrase that says why, how or on what terms."""

import re

from lexsimp.choices.cuts import ALLOWING, BINDING, CONDITION, Cut, Splits, is_passive
from lexsimp.choices.draft import Draft
from lexsimp.grammar.sentence import Sentence
from lexsimp.lexicon.inflect import conjugate
from lexsimp.text.articles import PARTS, fit, preposition_of

_STATES = frozenset(
    """essere avere costituire rappresentare consistere risultare restare rimanere avvenire
    riguardare comprendere comportare spettare""".split()
)
# Their past looks like a present passive.
_EVENTS = frozenset(
    """intervenire nascere entrare crescere aumentare diminuire giungere pervenire andare venire
    emergere salire scendere partire arrivare diventare morire""".split()
)
_MODALS = frozenset(("dovere", "potere", "volere", "intendere"))
# With these, `si` is part of the verb and the subject acts.
_PRONOMINAL = frozenset(
    "impegnare occupare proporre adoperare attivare rivolgere riservare avvalere".split()
)
_RESULTS = frozenset(
    """garantire assicurare favorire consentire permettere evitare contribuire ridurre
    migliorare facilitare agevolare rendere determinare causare provocare generare
    aumentare comportare""".split()
)
_PURPOSE = re.compile(
    r"(anche )?(al fine|allo scopo|con (l'obiettivo|lo scopo|il fine|la finalità|l'intento)"
    r"|nell'(ottica|intento)|in (modo|maniera)( tale)?(?= da )|così(?= da )) (?=d)|(onde|per) "
)
_AIMED = re.compile(r"(volt|tes|finalizzat|mirat|dirett|orientat)[oaie]")
_MANNER = re.compile(
    r"(anche |sempre |soprattutto )?(attraverso|mediante|tramite|grazie a|per mezzo d"
    r"|nel rispetto d|sulla base d|in base a|secondo |con (il supporto|l'ausilio|l'aiuto)"
    r"|in (stretta |stretto )?(collaborazione|accordo|linea|coerenza|raccordo|sinergia) "
    r"|d'intesa con|di concerto con|in conformità|in modo (?!da|tale)|in maniera|con modalità)"
)
_CIRCUMSTANCE = re.compile(
    r"(anche )?(senza|previ[oa]|nell'ambito|in un'ottica|nell'ottica|in attuazione|a (tutela|garanzia))"
)
_AUTHORITY = re.compile(
    r"(ai sensi|a norma) (?=d)"
    r"|((così )?come|secondo quanto) (previsto|stabilito|disposto|prescritto) (?=da)"
)
_FOCUS = re.compile(r"con (particolare|specifico|speciale) (riferimento|riguardo|attenzione) (?=a)")
_STRESS = re.compile(
    r"(soprattutto|specialmente|specie|in particolare) (per|in|ne)|anche (per|in caso|nel caso|quando)"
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
    r"(?:ivi )?(compres[oa]|inclus[oa]) (?=l|il |un)": r"è \1",
    r"(?:ivi )?(compres[ie]|inclus[ie]) (?=le |gli |i |quell)": r"sono \1",
    r"(?:rest|riman)[ae]ndo (?=\w+(?:s|t)[oa] (?:l[oa']|il|ogni|un))": "resta",
    r"(?:rest|riman)[ae]ndo (?=\w+(?:s|t)[ie] (?:le|gli|i) )": "restano",
    r"restando inteso che ": "resta inteso che",
    r"nel qual caso ": "in questo caso",
    r"il che ": "questo",
}


def _skip(cut: Cut, found: re.Match[str]) -> int:
    """The word after the matched ones."""
    return cut.at + len(re.findall(r"\w+", found[0]))


def _hangs_on_verb(cut: Cut) -> bool:
    """Whether the tail is about the main verb, or about an infinitive that completes it."""
    s = cut.sentence
    if cut.clause is None:
        return False
    between = cut.spine[: cut.spine.index(cut.clause)]
    completes = all(s.relation(at) == "xcomp" for at in between)
    return completes and s.chance(cut.top, [*between, cut.clause]) > 0.6


def _does_so(cut: Cut) -> str | None:
    """The words that take up the head's action again: lo fa, devono farlo, ciò avviene."""
    s, clause = cut.sentence, cut.clause
    if clause is None or not (cut.is_final and cut.is_affirmed and _hangs_on_verb(cut)):
        return None
    if (verb := s.finite(clause)) is None:
        return "ciò avviene"
    if not (tense := s.tense(verb)) or re.match(r"(ciò|lo (fa|ha)\w*|\w+ farlo)\b", cut.head):
        return None
    lemmas, single = s.lemmas(verb), tense[:-1] + "3"
    obliges = "andare" in lemmas and verb != clause
    modal = min(lemmas & _MODALS, default="dovere" if obliges else None)
    reflexive = s.children(clause, "expl") and not s.lemmas(clause) & _PRONOMINAL
    impersonal = is_passive(s, clause) or reflexive
    if s.children(clause, "cop") or s.lemmas(clause) & (_STATES | _EVENTS):
        return None
    if modal:
        return f"ciò {conjugate(modal)[single]} avvenire" if impersonal else f"{s[verb].key} farlo"
    if BINDING.search(cut.governing) or re.search(r"\b(bisogna|possibil)", cut.governing):
        return None
    if "avere" in lemmas:
        return f"lo {s[verb].key} fatto"
    if impersonal and (s.after(verb).startswith("stat") or (reflexive and verb != clause)):
        return "ciò è avvenuto" if single == "pres3" else None
    return (
        f"ciò {conjugate('avvenire')[single]}" if impersonal else f"lo {conjugate('fare')[tense]}"
    )


def gerund(cut: Cut) -> Splits:
    s, top = cut.sentence, cut.top
    if s.kind(top) != "G" or top - cut.at > 1 or cut.relation != "advcl" or not cut.is_final:
        return
    has_subject = s.children(top, "nsubj") or re.match(r"(pur|non) |facendo salv", cut.tail)
    if has_subject or s.lemmas(top) & (_STATES | _MODALS) - _RESULTS:
        return
    again = _does_so(cut)
    if s.lemmas(top) & _RESULTS and top == cut.at and cut.after_comma:
        yield from _result(cut, again)
    elif again and not (again.startswith("ciò") and s[top].key.endswith("si")):
        yield cut.split(cut.at, again)


def _result(cut: Cut, again: str | None) -> Splits:
    """`..., riducendo i costi` as `Così riduce i costi`."""
    s, draft = cut.sentence, Draft(cut.sentence)
    if cut.clause is None or not cut.is_free or not _hangs_on_verb(cut):
        return
    verb = s.finite(cut.clause)
    tense = "pres3" if verb is None else s.tense(verb) or ""
    if BINDING.search(cut.governing) or tense[:-1] not in ("pres", "fut") or "così" in cut.head:
        yield from [cut.split(cut.at, again)] if again else ()
        return
    if s.children(cut.clause, "aux") and again not in ("ciò avviene", "ciò avverrà"):
        yield from [cut.split(cut.at, again)] if again else ()
        return
    acts = bool(again and again.startswith("lo f"))
    for at in (cut.top, *s.children(cut.top, "conj")):
        if s.kind(at) != "G" or not s.lemmas(at):
            return
        form = conjugate(min(s.lemmas(at)))[tense if acts else tense[:-1] + "3"]
        draft.put(at, form, at + 1 + (s.after(at) == "così"))
    yield cut.split(cut.at, "così" if acts else "questo", draft)


def purpose(cut: Cut) -> Splits:
    s, found = cut.sentence, _PURPOSE.match(cut.tail)
    if not (cut.is_final and cut.is_affirmed) or re.match(r"(lo|un altro) scopo", cut.head):
        return
    if re.search(r"\b(per|fine di|scopo di|obiettivo di) \w+re\b", cut.head):
        return
    if not (cut.after_comma or _states(cut)):
        return
    binding = BINDING.search(cut.governing)
    if found and (cut.after_comma or not ALLOWING.search(cut.governing)):
        link = _skip(cut, found) - bool(found[7])
        plain = found[7] == "per" and not cut.after_comma
        if s.kind(link + 1) == "I" and not (plain and (binding or not _is_purpose_of_verb(cut))):
            yield from _aim(cut, link, "lo scopo è" + " anche" * bool(found[1]))
    elif _AIMED.fullmatch(s[cut.at].key) and preposition_of(s.after(cut.at)) == "a":
        describes = cut.after_comma or not PARTS.get(s.determiner(cut.parent), ("", ""))[1]
        if describes and not binding and cut.top == cut.at:
            yield from _aim(cut, cut.at + 1, "lo scopo è")
    elif cut.tail.startswith("affinché ") and not binding:
        yield cut.split(cut.at + 1, "lo scopo è che")


def _states(cut: Cut) -> bool:
    """Whether the head is a statement or an item of a list, with no clause left open."""
    s = cut.sentence
    return cut.clause is not None or all(s.finite(at) is None for at in cut.spine)


def _is_purpose_of_verb(cut: Cut) -> bool:
    s = cut.sentence
    acts = s.kind(cut.parent) in "VIT" and not s.children(cut.parent, "cop")
    needs = re.search(r"\b(serv\w+|bast\w+|util\w+|us\w+|richied\w+|tropp\w)\b", cut.governing)
    return cut.relation == "advcl" and acts and not needs and s.certainty(cut.top) > 0.7


def _aim(cut: Cut, link: int, bridge: str) -> Splits:
    draft = Draft(cut.sentence)
    if cut.sentence[link].key not in PARTS:
        yield cut.split(link + 1, bridge)
    elif draft.relink(link, ""):
        yield cut.split(link, bridge, draft)


def manner(cut: Cut) -> Splits:
    """`..., attraverso X`: how it is done, in a sentence of its own."""
    circumstance = cut.after_comma and _CIRCUMSTANCE.match(cut.tail)
    if "oltre che" in cut.head:
        return
    if cut.relation == "obl" and (circumstance or _MANNER.match(cut.tail)):
        completed = cut.sentence.children(cut.parent, "obj", "arg", "xcomp")
        if (again := _does_so(cut)) and (cut.after_comma or (completed and cut.at > 9)):
            yield cut.split(cut.at, again)


def authority(cut: Cut) -> Splits:
    """`..., come previsto dalla legge` as `Lo prevede la legge`."""
    s, found = cut.sentence, _AUTHORITY.match(cut.tail)
    if found and cut.after_comma and cut.is_final and _hangs_on_verb(cut):
        link, draft = _skip(cut, found), Draft(s)
        if PARTS.get(s[link].key, ("", ""))[1] and draft.relink(link, ""):
            several = len(draft.change()) > 1 or _is_plural(s, link)
            yield cut.split(link, "lo prevedono" if several else "lo prevede", draft)


def _is_plural(s: Sentence, link: int) -> bool:
    return PARTS[s[link].key][1] in ("i", "gli", "le")


def focus(cut: Cut) -> Splits:
    """`..., soprattutto per X`, `..., con particolare riguardo a X`."""
    if not (cut.after_comma and cut.is_final and cut.is_free and _states(cut)):
        return
    if found := _FOCUS.match(cut.tail):
        link, draft = _skip(cut, found), Draft(cut.sentence)
        if draft.relink(link, "per"):
            yield cut.split(link, "questo vale soprattutto", draft)
    elif (
        _STRESS.match(cut.tail)
        and _hangs_on_verb(cut)
        and not re.match(r"\w+ per \w+re ", cut.tail)
    ):
        yield cut.split(cut.at, "questo vale")


def consequence(cut: Cut) -> Splits:
    """`..., con conseguente aumento` as `Questo comporta l'aumento`."""
    s, noun = cut.sentence, cut.at + 2
    if re.match(r"con conseguent[ei] ", cut.tail) and cut.top == noun and s.kind(noun) == "N":
        if (
            cut.is_final
            and cut.is_affirmed
            and _hangs_on_verb(cut)
            and not s.children(noun, "conj")
        ):
            article = fit("il", s[noun].key, s.agreement(noun))
            yield cut.split(noun, f"questo comporta {article}")


def proviso(cut: Cut) -> Splits:
    """`..., purché`, `a meno che`: a condition on the whole head follows it as a sentence."""
    s, found = cut.sentence, _PROVISO.match(cut.tail)
    if found and cut.after_comma and cut.is_final and not CONDITION.search(cut.governing):
        if cut.clause == s.root and not s.children(s.root, "conj") and _hangs_on_verb(cut):
            if all(s.finite(at) is None for at in (cut.top, *s.children(cut.top))):
                return
            link = "a meno che" if found[2] else found[1] or "a patto che"
            yield cut.split(_skip(cut, found), f"ciò vale {link}")


def reservation(cut: Cut) -> Splits:
    """`..., fatte salve`, `fermo restando che`, `ivi compresi`: each has a form with a verb."""
    if cut.after_comma and cut.clause is not None and cut.is_final:
        for pattern, bridge in _RESERVATIONS.items():
            if found := re.match(pattern, cut.tail):
                yield cut.split(_skip(cut, found), found.expand(bridge))
