"""Splits before a closing phrase that says how: `Lo fa usando`, `Così riduce`."""

import re

from lexsimp.choices.draft import Draft
from lexsimp.choices.splits.cuts import BINDING, Cut, Splits, is_passive
from lexsimp.lexicon.inflect import conjugate
from lexsimp.text.articles import fit

_STATES = frozenset(
    """essere avere costituire rappresentare consistere risultare restare rimanere avvenire
    riguardare comprendere comportare spettare appartenere""".split()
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
    """garantire assicurare favorire consentire permettere contribuire ridurre migliorare
    facilitare agevolare rendere causare provocare generare aumentare comportare""".split()
)
_MEANS = frozenset(
    """adottare usare utilizzare impiegare applicare seguire compilare inviare presentare
    promuovere attivare coinvolgere definire individuare fornire offrire mettere prevedere
    privilegiare collaborare operare stabilire realizzare creare sostenere valorizzare integrare
    indicare allegare ricorrere puntare organizzare sviluppare rafforzare potenziare introdurre
    predisporre accedere telefonare chiamare scrivere versare esibire scegliere""".split()
)
_MANNER = re.compile(
    r"(anche |sempre |soprattutto )?(attraverso|mediante|tramite|grazie a|per mezzo d"
    r"|nel rispetto d|sulla base d|in base a|secondo |con (il supporto|l'ausilio|l'aiuto)"
    r"|in (stretta |stretto )?(collaborazione|accordo|linea|coerenza|raccordo|sinergia) "
    r"|d'intesa con|di concerto con|in conformità|in modo (?!da|tale)|in maniera|con modalità)"
)
_CIRCUMSTANCE = re.compile(
    r"(anche )?(senza|previ[oa]|nell'ambito"
    r"|in un'ottica|nell'ottica|in attuazione|a (tutela|garanzia))"
)


def manner(cut: Cut) -> Splits:
    """`..., attraverso X`: how it is done, in a sentence of its own."""
    circumstance = cut.after_comma and _CIRCUMSTANCE.match(cut.tail)
    if "oltre che" in cut.head:
        return
    if cut.relation == "obl" and (circumstance or _MANNER.match(cut.tail)):
        completed = cut.sentence.children(cut.parent, "obj", "arg", "xcomp")
        direct = cut.after_comma and "," not in cut.sentence.quote(cut.parent, cut.at)
        if (again := _does_so(cut)) and (direct or (completed and cut.at > 9)):
            yield cut.split(cut.at, again)


def gerund(cut: Cut) -> Splits:
    """A gerund gives the means, a result or a further action; its verb tells which."""
    s, top = cut.sentence, cut.top
    if s.kind(top) != "G" or top - cut.at > 1 or cut.relation != "advcl" or not cut.is_final:
        return
    if s.children(top, "nsubj") or re.match(r"(pur|non) |facendo salv", cut.tail):
        return
    lemmas, again = s.lemmas(top), _does_so(cut)
    if lemmas & _MEANS or s[top].key in ("avvalendosi", "servendosi"):
        if again and "fatto" not in again and not (again[:3] == "ciò" and s[top].key[-1] == "i"):
            yield cut.split(cut.at, again)
    elif top == cut.at and cut.after_comma and cut.is_free and "così" not in cut.head:
        acts = again in ("lo fa", "lo fanno", "lo farà", "lo faranno")
        if lemmas & _RESULTS and acts:
            yield from _conjugated(cut, "così", acts)
        elif lemmas & _RESULTS and again in ("ciò avviene", "ciò avverrà"):
            yield from _conjugated(cut, "questo", acts)
        elif acts and not lemmas & (_STATES | _MODALS):
            yield from _conjugated(cut, "inoltre" * ("inoltre" not in s.text.lower()), acts)


def _conjugated(cut: Cut, bridge: str, same_subject: bool) -> Splits:
    """`..., riducendo i costi` as `Così riduce i costi`."""
    s, draft = cut.sentence, Draft(cut.sentence)
    tense = s.tense(s.finite(cut.clause or 0) or 0) or ""
    for at in (cut.top, *s.children(cut.top, "conj")):
        if s.kind(at) != "G" or not s.lemmas(at):
            return
        form = conjugate(min(s.lemmas(at)))[tense if same_subject else tense[:-1] + "3"]
        draft.put(at, form, at + 1 + (s.after(at) == "così"))
    yield cut.split(cut.at, bridge, draft)


def consequence(cut: Cut) -> Splits:
    """`..., con conseguente aumento` as `Questo comporta l'aumento`."""
    s, noun = cut.sentence, cut.at + 2
    if re.match(r"con conseguent[ei] ", cut.tail) and cut.top == noun and s.kind(noun) == "N":
        if cut.is_final and cut.is_affirmed and cut.hangs_on_verb and not s.children(noun, "conj"):
            article = fit("il", s[noun].key, s.agreement(noun))
            yield cut.split(noun, f"questo comporta {article}")


def _does_so(cut: Cut) -> str | None:
    """The words that take up the head's action again: lo fa, devono farlo, ciò avviene."""
    s, clause = cut.sentence, cut.clause
    if clause is None or not (cut.is_final and cut.is_affirmed and cut.hangs_on_verb):
        return None
    if (verb := s.finite(clause)) is None:
        return None
    if not (tense := s.tense(verb)) or re.match(r"(ciò|lo (fa|ha)\w*|\w+ farlo)\b", cut.head):
        return None
    lemmas, single = s.lemmas(verb), tense[:-1] + "3"
    obliges = "andare" in lemmas and verb != clause
    modal = min(lemmas & _MODALS, default="dovere" if obliges else None)
    reflexive = s.children(clause, "expl") and not s.lemmas(clause) & _PRONOMINAL
    impersonal = is_passive(s, clause) or reflexive or s[clause].key.endswith("rsi")
    if (
        s.children(clause, "cop")
        or s.lemmas(clause) & (_STATES | _EVENTS)
        or "trova" in cut.head.split()
    ):
        return None
    if not impersonal and any(at > clause for at in s.children(clause, "nsubj")):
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
