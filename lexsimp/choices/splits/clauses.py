"""Splits before a clause that can stand as a sentence, with a verb of its own."""

import re

from lexsimp.choices.splits.cuts import CONDITION, RESTRICTION, Cut, Splits, is_main, is_passive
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
_FOR_SOME = re.compile(r"per (il|l[oae']|i|gli|ciascun\w?|ogni|chi|quant[oi])\b")
_SCOPE = re.compile(rf"{CONDITION.pattern}|{RESTRICTION.pattern}")


def after_stop(cut: Cut) -> Splits:
    """`...; il Comune decide`, unless the stop is part of a list."""
    s, pause = cut.sentence, cut.sentence.pause(cut.at)[-1:]
    if pause not in (";", ":") or not _starts_clauses(cut):
        return
    announces = ":" in cut.head or re.search(r"seguent|segue|così\W*$", cut.head)
    lettered = s.pause(cut.at + 1).startswith(")")
    opening = s.quote(0, s.root).lower()
    bound = _SCOPE.search(cut.head) if pause == ":" else CONDITION.search(opening) or cut.is_limited
    if not (announces or lettered or bound):
        yield cut.split(cut.at + (s[cut.at].key in ("e", "ed")))


def joined_clause(cut: Cut) -> Splits:
    """`... e promuove`, `..., e il Comune decide`."""
    s, linked = cut.sentence, cut.sentence[cut.at].key in ("e", "ed")
    if s.pause(cut.at)[-1:] in (";", ":") or not _starts_clauses(cut) or cut.is_limited:
        return
    has_subject = s.children(cut.top, "nsubj")
    listed = cut.after_comma and s.kind(cut.at) in "VR" and not has_subject
    if not (linked or listed) or not _same_subject_fits(cut):
        return
    resume, fronted = cut.at + linked, s.quote(0, _first_verb(cut)).lower()
    if _IF.match(fronted) and not has_subject and not CONDITION.search(cut.tail):
        yield cut.split(resume, "sempre in questo caso,")
    elif not (_FOR_SOME.match(fronted) or _SCOPE.search(fronted)):
        if not re.search(f", {CONDITION.pattern}", cut.tail):
            yield cut.split(resume) if _may_go_on(cut) else cut.closed(cut.split(resume))


def _starts_clauses(cut: Cut) -> bool:
    """Whether both sides are whole main clauses."""
    s = cut.sentence
    first = cut.at + (s[cut.at].key in ("e", "ed"))
    depends = s.kind(first) in "CS" or s[first].key in ("che", "cui")
    return (
        s.finite(s.root) is not None
        and _is_plain_sequence(cut)
        and _is_statement(s, cut.top)
        and not (depends or _lacks_object(cut))
    )


def _may_go_on(cut: Cut) -> bool:
    """Whether the head may have a later clause than the last one that the parser found."""
    s, last = cut.sentence, _previous_clause(cut)
    return any(s.kind(at) == "V" and s.pause(at) == "," for at in range(last + 1, cut.at))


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
        if not cut.tail.startswith(link + " ") or "non solo" in cut.head or "rel" in cut.relation:
            continue
        if opener == "Infatti":
            fits = not CONDITION.search(cut.governing) and (cut.after_comma or cut.is_free)
        elif link == "ma" and "non " in cut.governing:
            continue  # `non X, ma Y` is one thought
        else:
            fronted = s.quote(0, s.root).lower()
            fits = (cut.after_comma or link[:2] in ("ma", "e ")) and not CONDITION.search(fronted)
        if fits and not (cut.is_limited and opener != "Infatti") and cut.at - cut.parent > 2:
            yield cut.split(cut.at + len(link.split()), opener)
            if link == "mentre":  # it may mark no contrast at all
                yield cut.split(cut.at + 1)
