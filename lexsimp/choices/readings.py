"""Whether a word that is spelt like a glossary term is that term, in that inflection."""

from lexsimp.grammar.sentence import Sentence
from lexsimp.lexicon.glossary import Match, inflect_phrase
from lexsimp.lexicon.inflect import AGREEMENTS
from lexsimp.text.articles import agreements


def reading_fits(s: Sentence, match: Match) -> bool:
    """Whether the word has the entry's class and the match's inflection here."""
    at, word_class, tag = match.first, match.entry.word_class, match.tag
    if {"-", "/"} & {s.pause(at), s.pause(match.last)} and at:
        return False
    if word_class == "x":
        return True
    allowed = agreements(s.before(at))
    if tag in AGREEMENTS and allowed and tag not in allowed:
        return False
    if word_class in "mf":
        top = s.top(at, match.last)
        return s.kind(top) == "N" and (len(allowed) == 1 or s.agreement(top)[1] == tag[1])
    if tag in AGREEMENTS:
        if word_class == "adj" and s.kind(at) == "T" and s.children(at, "aux"):
            return False
        return s.kind(at) in "AT" and (_agreement(s, at) == tag or _is_only_reading(s, match))
    if tag == "pres2" and (s.children(at, "mark", "nsubj") or s.relation(at) != "root"):
        return False  # `che contempli` is a subjunctive
    return s.kind(at) == {"inf": "I", "ger": "G"}.get(tag, "V") and not (tag == "imp" and at)


def _agreement(s: Sentence, at: int) -> str:
    """An adjective in -e shows no gender of its own, so its noun is the better witness."""
    noun = s.head(at)
    follows = s.relation(at) == "amod" and s.kind(noun) == "N" and not s.children(noun, "conj")
    return s.agreement(noun if follows and s.agreement(noun)[1] == s.agreement(at)[1] else at)


def _is_only_reading(s: Sentence, match: Match) -> bool:
    forms = list(inflect_phrase(match.entry.term, match.entry.word_class).values())
    return forms.count(s.quote(match.first, match.last).lower()) == 1
