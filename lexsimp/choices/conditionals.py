"""`qualora manchi` as `se manca`: the plain conjunction needs the plain mood."""

from lexsimp.choices.draft import Change, Draft
from lexsimp.grammar.sentence import Sentence
from lexsimp.grammar.vocabulary import verb_readings
from lexsimp.lexicon.inflect import conjugate

OPENERS = ("qualora", "ove", "laddove", "allorché", "allorquando")


def conditional(s: Sentence, at: int) -> Change:
    """The conjunction's edit, then one for each verb that it governs; none if in doubt."""
    if s[at].key not in OPENERS:
        return []
    clause, draft = s.head(at), Draft(s)
    later = range(clause + 1, len(s))
    if clause < at or s.finite(clause) is None or s.relation(clause).startswith("relcl"):
        return []
    if any(s.is_doubtful(other, clause) and s.finite(other) is not None for other in later):
        return []
    draft.put(at, "quando" if s[at].key.startswith("allor") else "se")
    for member in (clause, *s.children(clause, "conj")):
        if (verb := s.finite(member)) is not None and (
            member == clause or not s.children(member, "mark")
        ):
            if not (plain := _indicative(s[verb].key)):
                return []
            draft.put(verb, plain)
    return draft.change()


def _indicative(key: str) -> str | None:
    readings = verb_readings(key)
    forms = {conjugate(verb)[f"pres{tag[-1]}"] for verb, tag in readings if tag[:4] == "subj"}
    return forms.pop() if len(forms) == 1 else None
