"""Articles and prepositions: which form goes before a word, and how the two join."""

import re

_ARTICLES = ("il", "lo", "l'", "la", "i", "gli", "le")
_JOINED_ENDINGS = ("l", "llo", "ll'", "lla", "i", "gli", "lle")
_JOINING = {"di": "de", "a": "a", "da": "da", "in": "ne", "su": "su"}
PREPOSITIONS = frozenset((*_JOINING, "con", "per", "tra", "fra"))
# word -> its preposition and its article; either may be empty
PARTS: dict[str, tuple[str, str]] = (
    {word: (word, "") for word in PREPOSITIONS}
    | {"ad": ("a", ""), "d'": ("di", ""), "col": ("con", "il")}
    | {article: ("", article) for article in _ARTICLES}
    | {
        stem + ending: (preposition, article)
        for preposition, stem in _JOINING.items()
        for article, ending in zip(_ARTICLES, _JOINED_ENDINGS, strict=True)
    }
)
# Each row follows _ARTICLES: il, lo, l' (masculine), la, i, gli, le, and l' (feminine).
_DETERMINERS = [
    row.split()
    for row in (
        "il lo l' la i gli le l'",
        "un uno un una - - - un'",
        "quel quello quell' quella quei quegli quelle quell'",
        "questo questo questo questa questi questi queste questa",
        "nessun nessuno nessun nessuna - - - nessuna",
        "ciascun ciascuno ciascun ciascuna - - - ciascuna",
        "alcun alcuno alcun alcuna alcuni alcuni alcune alcuna",
        "buon buono buon buona buoni buoni buone buona",
    )
]
_SLOT_AGREEMENT = ("ms", "ms", "ms", "fs", "mp", "mp", "fp", "fs")
_ELIDED = {"quest'": "questo", "nessun'": "nessuna", "ciascun'": "ciascuna", "alcun'": "alcuna"}
_VOWEL = re.compile(r"h?[aeiouàèéìòù]")
_CLUSTER = re.compile(r"s[^aeiouàèéìòù]|[zxy]|gn|ps|pn|i[aeou]")


def join(preposition: str, article: str) -> str:
    if article and preposition in _JOINING:
        return _JOINING[preposition] + _JOINED_ENDINGS[_ARTICLES.index(article)]
    return f"{preposition} {article}".strip()


def spaced(*words: str) -> str:
    """Words with spaces between them, but none after an elision."""
    return re.sub(r"(?<=[^\Waeiou]') ", "", " ".join(filter(None, words)))


def split_link(phrase: str) -> tuple[str, str]:
    """A phrase without its final preposition, and that preposition, if it has one."""
    *body, ending = phrase.split()
    return (spaced(*body), ending) if ending in PREPOSITIONS else (phrase, "")


def preposition_of(key: str) -> str:
    return PARTS.get(key, ("", ""))[0]


def _row(key: str) -> list[str] | None:
    bare = PARTS[key][1] if key in PARTS else _ELIDED.get(key, key)
    return next((row for row in _DETERMINERS if bare in row), None)


def agreements(key: str) -> set[str]:
    """The genders and numbers that a determiner allows; none for any other word."""
    if key == "quest'":
        return {"ms", "fs"}
    bare = PARTS[key][1] if key in PARTS else _ELIDED.get(key, key)
    slots = zip(_row(key) or (), _SLOT_AGREEMENT, strict=False)
    return {agreement for form, agreement in slots if form == bare}


def fit(key: str, following: str, agreement: str | None) -> str:
    """The form that the word `key` takes before `following`, which has that gender and number."""
    following = following.lower()
    if key in ("a", "ad", "e", "ed", "o", "od"):
        return key[0] + "d" * (following[0] == key[0] != "o" and following[1:2] != "d")
    if key in ("d'", "s'"):
        return key[0] + "i"
    row = _row(key)
    if row is None or agreement is None:
        return key
    cluster = bool(_CLUSTER.match(following))
    vowel = not cluster and bool(_VOWEL.match(following))
    slots = {"ms": cluster + 2 * vowel, "fs": 3 + 4 * vowel, "mp": 4 + (cluster or vowel), "fp": 6}
    form = row[slots[agreement]]
    return key if form == "-" else join(preposition_of(key), form)
