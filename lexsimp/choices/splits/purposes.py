"""Splits before a closing phrase that says what for: `Lo scopo è`."""

import re

from lexsimp.choices.draft import Draft
from lexsimp.choices.splits.cuts import ALLOWING, BINDING, Cut, Splits
from lexsimp.text.articles import PARTS, preposition_of

_PURPOSE = re.compile(
    r"(?P<also>anche )?(al fine|allo scopo|con (l'obiettivo|lo scopo|il fine|la finalità|l'intento)"
    r"|nell'(ottica|intento)|in (modo|maniera)( tale)?(?= da )|così(?= da )) (?=d)"
    r"|(?P<short>onde|per) "
)
# `per aver firmato` is a cause; `per poi finire` is what comes next.
_NO_AIM = re.compile(r"per (aver|esser|poi|conclud|finir|arrivar|giunger|passar|terminar)")
_AIMED = re.compile(r"(volt|tes|finalizzat|mirat|dirett|orientat)[oaie]")


def purpose(cut: Cut) -> Splits:
    s, found = cut.sentence, _PURPOSE.match(cut.tail)
    if not (cut.is_final and cut.is_affirmed) or re.match(r"(lo|un altro) scopo", cut.head):
        return
    if re.search(r"\b(per|fine di|scopo di|obiettivo di) \w+re\b", cut.head):
        return
    if not (cut.after_comma or cut.head_is_whole) or _NO_AIM.match(cut.tail):
        return
    verbs = (verb for at in cut.spine if (verb := s.finite(at)) is not None)
    if any((s.tense(verb) or "")[:3] not in ("pre", "fut") for verb in verbs):
        return
    binding = BINDING.search(cut.governing)
    if found and s.kind(cut.after(found) - bool(found["short"]) + 1) != "I":
        found = None
    if found and (cut.after_comma or not ALLOWING.search(cut.governing)):
        link = cut.after(found) - bool(found["short"])
        plain = found["short"] == "per" and not cut.after_comma
        if not (plain and (binding or not _is_purpose_of_verb(cut))):
            yield from _aim(cut, link, "lo scopo è" + " anche" * bool(found["also"]))
    elif _AIMED.fullmatch(s[cut.at].key) and preposition_of(s.after(cut.at)) == "a":
        describes = cut.after_comma or not PARTS.get(s.determiner(cut.parent), ("", ""))[1]
        if describes and not binding and cut.top == cut.at:
            yield from _aim(cut, cut.at + 1, "lo scopo è")
    elif cut.tail.startswith("affinché ") and not binding and s.children(cut.top, "nsubj", "expl"):
        yield cut.split(cut.at + 1, "lo scopo è che")


def _is_purpose_of_verb(cut: Cut) -> bool:
    s = cut.sentence
    acts = s.kind(cut.parent) in "VIT" and not s.children(cut.parent, "cop")
    needs = re.search(
        r"\b(serv\w+|bast\w+|util\w+|us\w+|impieg\w+|destin\w+|richied\w+|tropp\w)\b", cut.governing
    )
    return cut.relation == "advcl" and acts and not needs and s.certainty(cut.top) > 0.7


def _aim(cut: Cut, link: int, bridge: str) -> Splits:
    draft = Draft(cut.sentence)
    if ":" in cut.tail:
        return
    if cut.sentence[link].key not in PARTS:
        yield cut.split(link + 1, bridge)
    elif draft.relink(link, ""):
        yield cut.split(link, bridge, draft)
