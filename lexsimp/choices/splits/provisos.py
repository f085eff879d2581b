"""Splits before a closing phrase that says on what terms, how far, or by what rule."""

import re

from lexsimp.choices.draft import Draft
from lexsimp.choices.splits.cuts import CONDITION, RESTRICTION, Cut, Splits
from lexsimp.text.articles import PARTS

_AUTHORITY = re.compile(
    r"(ai sensi|a norma) (?=d)"
    r"|((così )?come|secondo quanto) (previsto|stabilito|disposto|prescritto) (anche )?(?=da)"
)
_FOCUS = re.compile(r"con (particolare|specifico|speciale) (riferimento|riguardo|attenzione) (?=a)")
_EXTENT = re.compile(
    r"(soprattutto|specialmente|specie|in particolare) (per|in|ne)"
    r"|anche (per (?!il tramite|mezzo)|in caso|nel caso|quando)|a prescindere da"
    r"|indipendentemente da|a parità di|nei limiti d|salvo (?!che)"
)
_PROVISO = re.compile(
    r"(?:purché|a (?:condizione|patto) che|sempre che|sempreché"
    r"|(anche se|qualora|se)|(a meno|salvo|tranne) che) "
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


def proviso(cut: Cut) -> Splits:
    """`..., purché`, `a meno che`: a condition on the whole head follows it as a sentence."""
    s, found = cut.sentence, _PROVISO.match(cut.tail)
    if not (found and cut.after_comma and cut.is_final) or CONDITION.search(cut.governing):
        return
    has_verb = any(s.finite(at) is not None for at in (cut.top, *s.children(cut.top)))
    one_clause = cut.clause == s.root and not s.children(s.root, "conj")
    if has_verb and one_clause and "," not in cut.tail and cut.hangs_on_verb:
        link = "a meno che" if found[2] else found[1] or "a patto che"
        yield cut.split(cut.after(found), f"ciò vale {link}")


def reservation(cut: Cut) -> Splits:
    """`..., fatte salve`, `fermo restando che`, `ivi compresi`: each has a form with a verb."""
    if cut.after_comma and cut.clause is not None and cut.is_final:
        for pattern, bridge in _RESERVATIONS.items():
            # After `non copre X`, `sono comprese Y` would say that Y is covered.
            flips = "compres" in pattern and RESTRICTION.search(cut.governing)
            if (found := re.match(pattern, cut.tail)) and not flips:
                yield cut.split(cut.after(found), found.expand(bridge))


def focus(cut: Cut) -> Splits:
    """`..., soprattutto per X`, `..., con particolare riguardo a X`."""
    if not (cut.after_comma and cut.is_final and cut.is_free and cut.head_is_whole):
        return
    if found := _FOCUS.match(cut.tail):
        link, draft = cut.after(found), Draft(cut.sentence)
        if draft.relink(link, "per"):
            yield cut.split(link, "questo vale soprattutto", draft)
    elif (
        _EXTENT.match(cut.tail) and cut.hangs_on_verb and not re.match(r"\w+ per \w+re ", cut.tail)
    ):
        yield cut.split(cut.at, "questo vale")


def authority(cut: Cut) -> Splits:
    """`..., come previsto dalla legge` as `Lo prevede la legge`."""
    s, found = cut.sentence, _AUTHORITY.match(cut.tail)
    if found and cut.after_comma and cut.is_final and cut.hangs_on_verb:
        link, draft = cut.after(found), Draft(s)
        if PARTS.get(s[link].key, ("", ""))[1] and draft.relink(link, ""):
            several = len(draft.change()) > 1 or PARTS[s[link].key][1] in ("i", "gli", "le")
            verb = "lo prevedono" if several else "lo prevede"
            yield cut.split(link, verb + " anche" * ("anche" in found[0]), draft)
