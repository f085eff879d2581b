"""Splits before a clause that can stand as a sentence, with a verb of its own."""

import re

from lexsimp.choices.cuts import CONDITION, RESTRICTION, Cut, Splits, is_main, is_passive
from lexsimp.grammar.sentence import Sentence

_OPENERS = {
    "ma": "Ma",
    "però": "Però",
    "tuttavia": "Però",
    "mentre": "Invece",
    "laddove invece": "Invece",
    "pertanto": "Quindi",
    "e pertanto": "Quindi",
    "quindi": "Quindi",
    "e quindi": "Quindi",
    "per cui": "Quindi",
    "sicché": "Quindi",
    "talché": "Quindi",
    "cosicché": "Quindi",
    "in quanto": "Infatti",
    "poiché": "Infatti",
    "perché": "Infatti",
    "dato che": "Infatti",
    "atteso che": "Infatti",
    "dal momento che": "Infatti",
    "nonché": "Inoltre",
}
_IF = re.compile(r"(se|qualora|ove|quando|(in|nel) caso)\b")
_SCOPE = re.compile(rf"{CONDITION.pattern}|{RESTRICTION.pattern}")


def joined_clause(cut: Cut) -> Splits:
    """`... e promuove`, `...; il Comune decide`."""
    s, top = cut.sentence, cut.top
    linked, stopped = s[cut.at].key in ("e", "ed"), s.pause(cut.at)[-1:] in (";", ":")
    if (
        cut.relation not in ("conj", "parataxis")
        or not is_main(s, top)
        or not _is_statement(s, top)
    ):
        return
    if (
        s.kind(cut.at + linked) == "S"
        or s.finite(s.root) is None
        or not _is_plain_sequence(cut)
        or _lacks_object(cut)
    ):
        return
    if not (linked or stopped or cut.after_comma) or (s.kind(cut.at) in "CS" and not linked):
        return
    resume, fronted = cut.at + linked, s.quote(0, _first_verb(cut)).lower()
    if stopped:
        announces = ":" in cut.head or re.search(r"seguent|segue|così\W*$", cut.head)
        conditional = s.pause(cut.at).endswith(":") and _SCOPE.search(cut.head)
        if not (announces or conditional or len(s[cut.at].key) == 1 != linked):
            yield cut.split(resume)
    elif cut.is_limited or not _same_subject_fits(cut):
        return
    elif _IF.match(fronted) and not s.children(top, "nsubj") and not CONDITION.search(cut.tail):
        yield cut.split(resume, "sempre in questo caso,")
    elif not _SCOPE.search(fronted) and not re.search(f", {CONDITION.pattern}", cut.tail):
        yield cut.closed(cut.split(resume))


def _first_verb(cut: Cut) -> int:
    """Where the opening ends, whose conditions may hold for every clause."""
    s = cut.sentence
    first = cut.parent - len(s.children(cut.parent, "aux", "cop"))
    return max(0, first - (s.before(first) == "non"))


def _is_statement(s: Sentence, clause: int) -> bool:
    return (verb := s.finite(clause)) is not None and s.tense(verb) is not None


def _is_plain_sequence(cut: Cut) -> bool:
    """Whether all that follows the cut is clauses, and none is an alternative."""
    s = cut.sentence
    links = (s[cc].key for top in cut.tops for cc in s.children(top, "cc"))
    clauses = all(s.relation(top) in ("conj", "parataxis") and is_main(s, top) for top in cut.tops)
    return clauses and {"e", "ed", "nonché", "ma"}.issuperset(links)


def _previous_clause(cut: Cut) -> int:
    joined = (at for at in cut.sentence.children(cut.parent, "conj", "parataxis") if at < cut.at)
    return max(joined, default=cut.parent)


def _lacks_object(cut: Cut) -> bool:
    """`promuove, se può, e coordina i corsi`: the object belongs to both verbs."""
    s, clause = cut.sentence, _previous_clause(cut)
    completed = s.children(clause, "obj", "arg", "xcomp", "ccomp", "cop", "expl")
    return not (completed or is_passive(s, clause)) or (
        cut.at - clause < 3 and not s.children(clause, "cop")
    )


def _same_subject_fits(cut: Cut) -> bool:
    s = cut.sentence
    verbs = (s.finite(clause) for clause in (cut.top, _previous_clause(cut)))
    numbers = {s.agreement(verb) for verb in verbs if verb is not None}
    has_own = s.children(cut.top, "nsubj", "expl")
    return bool(has_own) or (len(numbers) == 1 and s.certainty(cut.top) > 0.7)


def linked_clause(cut: Cut) -> Splits:
    """`..., mentre`, `in quanto`, `ma`: a linking word opens the new sentence."""
    s = cut.sentence
    if not cut.is_final or cut.clause is None or not _is_statement(s, cut.top):
        return
    for link, opener in _OPENERS.items():
        if not cut.tail.startswith(link + " ") or "non solo" in cut.head:
            continue
        if opener == "Infatti":
            fits = not CONDITION.search(cut.governing) and (cut.after_comma or cut.is_free)
        else:
            fronted = s.quote(0, s.root).lower()
            fits = (cut.after_comma or link[:2] in ("ma", "e ")) and not CONDITION.search(fronted)
        if fits and not _lacks_object_before(cut, link):
            yield cut.split(cut.at + len(link.split()), opener)


def _lacks_object_before(cut: Cut, link: str) -> bool:
    return link in ("ma", "nonché") and cut.at - cut.parent < 3
