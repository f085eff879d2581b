"""What is known of a word out of context: the verbs it may be a form of, and the small words."""

import gzip
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from lexsimp.lexicon.bundled import LEXICONS, rows
from lexsimp.lexicon.inflect import AGREEMENTS, adjective, conjugate
from lexsimp.text.articles import PARTS, agreements

CLITICS = frozenset(("si", "ne", "ci", "vi", "non"))
CONJUNCTIONS = frozenset(("e", "ed", "o", "od", "oppure", "nonché", "ovvero", "ma", "né"))
_FUNCTION_WORDS = frozenset(
    """anche più meno molto poco già solo sempre mai ancora così quindi inoltre pertanto
    infatti però tuttavia secondo presso verso entro oltre dopo prima contro sotto sopra
    fino durante mediante tramite attraverso sia cioè ossia tutto tutta tutti tutte ciò
    via comunque pena che cui chi chiunque quale quali quanto quanti se qualora ove dove
    laddove quando mentre perché poiché affinché purché sebbene benché finché come siccome
    nonostante allorché giacché ogni tale tali qualsiasi qualunque suo sua suoi sue loro
    proprio propria propri proprie nostro nostra nostri nostre stesso stessa stessi stesse
    altro altra altri altre senza""".split()
).union(CLITICS, CONJUNCTIONS, PARTS)
_POSSESSIVES = ("suo sua suoi sue", "mio mia miei mie", "tuo tua tuoi tue")


def is_function_word(key: str) -> bool:
    return key in _FUNCTION_WORDS or bool(agreements(key))


@cache
def _listed() -> dict[str, frozenset[str]]:
    table = gzip.decompress((LEXICONS / "word_classes.tsv.gz").read_bytes()).decode()
    return {name: frozenset(words.split()) for _, (name, words) in rows(table)}


@cache
def _verb_forms() -> dict[str, list[tuple[str, str]]]:
    forms = defaultdict(list)
    for infinitive in sorted(_listed()["verb"]):
        for tag, form in conjugate(infinitive).items():
            forms[form].append((infinitive, tag))
    return dict(forms)


def verb_readings(key: str) -> Sequence[tuple[str, str]]:
    """Each infinitive and inflection that the word may be."""
    return _verb_forms().get(key, ())


def possible_kinds(key: str) -> set[str]:
    """The parts of speech that the word lists allow, in the parser's letters."""
    hosts = (key[:-cut] for cut in (2, 3, 4))
    bearers = (host + "e" * host.endswith("r") for host in hosts if host.endswith(("r", "ndo")))
    tags = {tag for form in (key, *bearers) for _, tag in verb_readings(form)}
    kinds = {{"inf": "I", "ger": "G"}.get(tag, "T" if tag in AGREEMENTS else "V") for tag in tags}
    return kinds | {name[0].upper() for name in ("noun", "adjective") if key in _listed()[name]}


def reagreed(key: str, old: str, new: str) -> str | None:
    """An adjective or participle in another gender or number, if its forms can be told."""
    if key in ("loro", "altrui", "ogni", "qualche", "qualsiasi", "qualunque", "cui"):
        return key
    for row in _POSSESSIVES:
        if key in (forms := dict(zip(AGREEMENTS, row.split(), strict=True))).values():
            return forms[new]
    stem = key[:-1]
    for base in (stem + "o", stem + "io", stem.removesuffix("h") + "o", stem + "e"):
        known = base in _listed()["adjective"] or any(t == "ms" for _, t in verb_readings(base))
        if (known or base in _FUNCTION_WORDS or base == "previo") and adjective(base)[old] == key:
            return adjective(base)[new]
    return key if key.endswith(("ale", "ali", "ile", "ili", "nte", "nti")) else None
