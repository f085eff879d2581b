"""`qualora manchi` as `se manca`: the plain conjunction needs the plain mood."""

from lexsimp.choices.syntax import CLITICS, CONJUNCTIONS, Sentence
from lexsimp.lexicon.inflect import conjugate
from lexsimp.results import Edit
from lexsimp.text.edits import apply_edits
from lexsimp.text.words import match_case

_OPENERS = ("qualora", "ove", "laddove")
_REACH = 25  # words from the conjunction to its verb


def conditional(sentence: Sentence, at: int) -> list[Edit]:
    """The conjunction's edit, then one for each verb that it governs; none if in doubt."""
    word = sentence[at]
    if word.key not in _OPENERS:
        return []
    edits = [Edit(word.start, word.end, match_case("se", word.text))]
    for later in range(at + 1, len(sentence)):
        first = len(edits) == 1
        plain = _indicative(sentence, later)
        if sentence.subordinates(later) or (later in sentence.finite and not plain):
            break
        if first and later - at > _REACH:
            break
        if plain and (first or _is_joined(sentence, later)):
            edits.append(Edit(sentence[later].start, sentence[later].end, plain))
    return edits if len(edits) > 1 else []


def _indicative(sentence: Sentence, at: int) -> str | None:
    readings = [pair for pair in sentence.readings(at) if pair[1] in ("subj3", "subj6")]
    doubtful = sentence.tags(at) & {"pres3", "pres6"} or len(readings) != 1
    acts = (
        at in sentence.finite
        or sentence[at].key == "sia"
        or sentence.before(at) in (*_OPENERS, "non")
    )
    if doubtful or not acts or not sentence[at].text.islower():
        return None
    [(infinitive, tag)] = readings
    return conjugate(infinitive)[f"pres{tag[-1]}"]


def _is_joined(sentence: Sentence, at: int) -> bool:
    while sentence.before(at) in CLITICS:
        at -= 1
    return sentence.before(at) in CONJUNCTIONS


def as_one(text: str, edits: list[Edit]) -> Edit:
    start, end = edits[0].start, edits[-1].end
    inner = (edit.moved(-start) for edit in edits)
    return Edit(start, end, apply_edits(text[start:end], inner), "glossary")
