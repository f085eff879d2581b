"""An action noun as its verb: `per la rimozione dei rifiuti` as `per togliere i rifiuti`."""

import re
from collections.abc import Iterator

from lexsimp.choices.draft import Change, Draft
from lexsimp.choices.swaps import repeats_neighbour
from lexsimp.grammar.sentence import Sentence
from lexsimp.lexicon.glossary import Match, inflect_phrase
from lexsimp.text.articles import PARTS, preposition_of, spaced, split_link

# The words that a noun hangs on, by the preposition that an infinitive takes after them.
_TAKE_A = re.compile(
    r"(finalizzat|volt|mirat|destinat|orientat|tenut|obbligat|necessari|util|idone)[oaie]?"
    r"|(provved|proced|contribu|concorr|mir|punt|impegn|serv)(a|e|ano|ono|i\w*|[ae]r\w+|endo)"
)
_TAKE_DI = re.compile(r"(occup|incaric)\w+|(obblig|compit|scop|obiettiv)h?[oi]|possibilità|onere")
_ALLOW = frozenset(("consentire", "permettere"))
_MERELY_DO = frozenset(("provvedere", "procedere"))
_WAYS = re.compile(r"modalità|mod[oi]|criteri\w?|procedur[ae]|regol[ae]|tempi|strument[oi]")
# After these, `per` gives a cause or what is asked for, not an aim.
_NO_AIM = re.compile(
    r"\b(sanzion|mult|penal|puni|respons|condann|dann|esclu|ringrazi|domand|istanz|richiest|denunc"
    r"|reclam|ricors|distin|caratterizz|val[ei]\b|decad|revoc|ritard|titol|candid|rilev)"
)


def as_verb(s: Sentence, match: Match, verb: str) -> Iterator[Change]:
    noun, link = match.first, match.last
    objects = [at for at in s.children(noun) if at > noun]
    if not objects or preposition_of(s.after(noun)) != "di" or s.span(objects[0])[0] != link:
        return
    if s.kind(objects[0]) not in "NPR" or s.certainty(noun) < 0.6 or not _is_bare(s, noun):
        return
    for first, lead, tag in _frames(s, noun):
        form = inflect_phrase(verb, "v").get(tag)
        if not form or repeats_neighbour(s, match, form):
            continue
        (text, new), draft = split_link(form), Draft(s)
        if draft.relink(link, new):
            draft.put(first, spaced("ad" if lead == text[0] else lead, text), link)
            draft.fit_before(first, None)
            yield draft.change()


def _is_bare(s: Sentence, noun: int) -> bool:
    """With no adjective, agent or partner, which a verb could not take."""
    others = [at for at in s.children(noun) if s.relation(at) not in ("det", "case", "nmod")]
    partners = any(
        s.relation(at) == "conj" and s.chance(at, [noun]) > 0.1 for at in range(noun + 1, len(s))
    )
    agent = re.search(r"\b(da parte|a cura|ad opera)\b", s.quote(noun, len(s)))
    return not (others or partners or agent) and s.relation(noun) != "conj"


def _frames(s: Sentence, noun: int) -> Iterator[tuple[int, str, str]]:
    """Where the verb would start, the word that leads it, and its inflection."""
    if s.before(noun) not in PARTS:
        return
    link, article = PARTS[s.before(noun)]
    first = noun - 1
    if not link and s.kind(first - 1) == "E" and s.before(first):
        first, link = first - 1, s.before(first)
    head = s.head(noun)
    governor, lemmas = s[head].key, s.lemmas(head)
    if link == "di" and s.quote(first - 2, first).lower() in ("ai fini", "al fine", "allo scopo"):
        yield first - 2, "per", "inf"
    elif link == "di" and head == first - 1 and _TAKE_DI.fullmatch(governor):
        yield first, "di", "inf"
    elif link == "di" and head == first - 1 and _WAYS.fullmatch(governor):
        yield first, "per", "inf"
    elif not article:
        return
    elif link == "per" and not _NO_AIM.search(s.quote(max(0, min(head, first - 3)), first).lower()):
        yield first, "per", "inf"
    elif link in ("attraverso", "mediante", "tramite") and s.relation(noun) in ("obl", "arg"):
        yield first, "", "ger"
    elif link == "a" and _TAKE_A.fullmatch(governor) and 0 < first - head < 4:
        alone = not s.children(head, "aux", "expl", "conj") and s.relation(head) != "conj"
        alone = alone and s.before(head) != "si"
        tag = "inf" if s.kind(head) == "I" else s.tense(head) if s.kind(head) == "V" else None
        if lemmas & _MERELY_DO and alone and head == first - 1 and tag:
            yield head, "", tag
        yield first, "a", "inf"
    elif not link and lemmas & _ALLOW and s.kind(head) != "T" and s.relation(noun) == "obj":
        yield first, "di", "inf"
