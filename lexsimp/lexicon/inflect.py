"""Italian inflection: from a dictionary form to its forms, each under a grammatical tag.

Nouns and adjectives use the tags ms, fs, mp and fp. Verbs use those for the participle,
inf, ger, imp, and a tense with the person from 1 to 6, such as pres3 or fut6.
"""

import re
from functools import cache

from lexsimp.lexicon.bundled import bundled_rows

Forms = dict[str, str]
AGREEMENTS = ("ms", "fs", "mp", "fp")

_PRESENT = {
    "a": "o i a iamo ate ano",
    "e": "o i e iamo ete ono",
    "i": "isco isci isce iamo ite iscono",
}
_SUBJUNCTIVE = {"a": "i", "e": "a", "i": "isca"}
_PARTICIPLE = {"a": "ato", "e": "uto", "i": "ito"}
_PAST = {"a": ("ò", "arono"), "i": ("ì", "irono")}
_ODD_STEMS = {
    "essere": {"impf3": "era", "impf6": "erano", "hyp3": "fosse", "hyp6": "fossero"},
    "dare": {"hyp3": "desse", "hyp6": "dessero", "past3": "diede", "past6": "diedero"},
    "stare": {"hyp3": "stesse", "hyp6": "stessero", "past3": "stette", "past6": "stettero"},
    "fare": {"past3": "fece", "past6": "fecero", "imp": "fai"},
    "venire": {"past3": "venne", "past6": "vennero"},
}


@cache
def _irregular() -> dict[str, list[str]]:
    return {cells[0]: (cells + [""] * 5)[1:6] for cells in bundled_rows("verbs.tsv")}


def _family(infinitive: str) -> tuple[str, list[str]]:
    """The part of the verb before its irregular ending, and that ending's row."""
    table = _irregular()
    if f"={infinitive}" in table:
        return "", table[f"={infinitive}"]
    for cut in range(len(infinitive) - 3):
        if infinitive[cut:] in table:
            return infinitive[:cut], table[infinitive[cut:]]
    return "", [""] * 5


def _join(stem: str, ending: str, vowel: str) -> str:
    if stem.endswith("i") and ending[0] == "i":
        return stem + ending[1:]
    if vowel == "a" and ending[0] in "ei":
        if stem.endswith(("c", "g")):
            return f"{stem}h{ending}"
        if stem.endswith(("ci", "gi")):
            return stem[:-1] + ending
    return stem + ending


def is_infinitive(word: str) -> bool:
    return word.endswith(("are", "ere", "ire", "porre", "durre", "trarre"))


@cache
def conjugate(infinitive: str) -> Forms:
    prefix, (present, subjunctive, future, participle, long_stem) = _family(infinitive)
    stem = prefix + long_stem if long_stem else infinitive[:-3]
    vowel = "e" if long_stem else infinitive[-3]

    def form(irregular: str, ending: str) -> str:
        return prefix + irregular if irregular else _join(stem, ending, vowel)

    persons = zip(present.split() or [""] * 6, _PRESENT[vowel].split(), strict=True)
    forms = {f"pres{person}": form(*pair) for person, pair in enumerate(persons, 1)}
    future = form(future, "ir" if vowel == "i" else "er")
    for person, ending in enumerate(("ò", "ai", "à", "emo", "ete", "anno"), 1):
        forms[f"fut{person}"] = future + ending
    subjunctive = form(subjunctive, _SUBJUNCTIVE[vowel])
    forms |= {
        "inf": infinitive,
        "ger": stem + ("ando" if vowel == "a" else "endo"),
        "imp": forms["pres3" if vowel == "a" else "pres2"],
        "subj3": subjunctive,
        "subj6": subjunctive + "no",
        "cond3": future + "ebbe",
        "cond6": future + "ebbero",
        "impf3": f"{stem}{vowel}va",
        "impf6": f"{stem}{vowel}vano",
        "hyp3": f"{stem}{vowel}sse",
        "hyp6": f"{stem}{vowel}ssero",
    }
    if vowel in _PAST and not infinitive.endswith("venire"):
        forms["past3"], forms["past6"] = (stem + ending for ending in _PAST[vowel])
    return forms | adjective(form(participle, _PARTICIPLE[vowel])) | _ODD_STEMS.get(infinitive, {})


_PLURALS = {
    "m": [
        (r"^uomo", "uomini"),
        (r"(^online|^re|ware)", r"\1"),
        (r"^((?:rinv|inv|avv|z)i)o", r"\1i"),
        (r"(caric|^antic|^ric|^valic)o", r"\1hi"),
        (r"(ic|olog|^reciproc|^equivoc|^grec|^farmac|^sindac|^monac|^parroc)o", r"\1i"),
        (r"([cg])[oa]", r"\1hi"),
        (r"(^centina|^miglia|^pa)io", r"\1ia"),
        (r"i?[oe]|a", "i"),
    ],
    "f": [
        (r"^mano", "mani"),
        (r"(^online)", r"\1"),
        (r"^(arm|al)a", r"\1i"),
        (r"([cg])a", r"\1he"),
        (r"([^aeiour][cg]|[^e]r[cg])ia", r"\1e"),
        (r"a", "e"),
        (r"(?<!i)e", "i"),
    ],
}


def plural(singular: str, gender: str) -> str:
    for pattern, ending in _PLURALS[gender]:
        changed, count = re.subn(f"(?:{pattern})$", ending, singular)
        if count:
            return changed
    return singular


def noun(singular: str, gender: str) -> Forms:
    return {f"{gender}s": singular, f"{gender}p": plural(singular, gender)}


def adjective(masculine: str) -> Forms:
    feminine = re.sub("(?<=[aeiou])tore$", "trice", re.sub("o$", "a", masculine))
    return noun(masculine, "m") | noun(feminine, "f")


@cache
def all_forms(word: str) -> frozenset[str]:
    """Every form that a dictionary word may have, whatever its class."""
    verb = conjugate(word).values() if is_infinitive(word) and len(word) > 3 else ()
    return frozenset((*verb, *adjective(word).values()))


_ENDING_TELLS = (
    (r"(ione|enza|ezza)$", "fs"),
    (r"(o|ore|ema|amma)$", "ms"),
    (r"ioni$", "fp"),
    (r"ista$", "ms fs"),
    (r"a$", "fs"),
    (r"à$", "fs fp"),
    (r"i$", "mp fp"),
    (r"e$", "ms fs fp"),
)


def noun_agreements(word: str) -> set[str]:
    """The genders and numbers that a noun's ending allows."""
    told = (tags.split() for ending, tags in _ENDING_TELLS if re.search(ending, word))
    return set(next(told, AGREEMENTS))
