"""Facts that a rewrite must carry over as they are: numbers, references, names, quotations."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from lexsimp.text.sentences import Span, sentence_spans
from lexsimp.text.words import ADDRESS, Word, find_words, fold

_UNITS = "zero uno due tre quattro cinque sei sette otto nove".split()
_TEENS = "dieci undici dodici tredici quattordici quindici sedici diciassette diciotto diciannove"
_TENS = "venti trenta quaranta cinquanta sessanta settanta ottanta novanta"


def _spelled_numbers() -> dict[str, int]:
    small = {word: value for value, word in enumerate([*_UNITS, *_TEENS.split()])}
    for tens, word in enumerate(_TENS.split(), 2):
        small[word] = small[word[:-1] + "'"] = 10 * tens
        for unit, name in enumerate(_UNITS[1:], 1):
            stem = word[:-1] if name[0] in "uo" else word
            small[stem + name] = small[stem + name.replace("tre", "tré")] = 10 * tens + unit
    numbers = dict(small)
    for hundreds, name in enumerate(["", *_UNITS[2:]], 1):
        for word, value in small.items():
            word = f"{name}cento{word if value else ''}"
            numbers[word] = numbers[word.replace("oo", "o")] = 100 * hundreds + value
    numbers |= {f"{word}mila": 1000 * value for word, value in numbers.items()}
    del numbers["uno"]  # far more often an article
    return numbers | {"mille": 1000}


_SPELLED = _spelled_numbers()
_MONTHS = (
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre"
)
_DAYS = "lunedì martedì mercoledì giovedì venerdì sabato domenica"
_CALENDAR = frozenset(f"{_MONTHS} {_DAYS} milione milioni miliardo miliardi metà doppio".split())
# `triennale` and `triennio` say what `tre anni` does.
_PERIODS = {
    stem + ending: f"{count} {unit}"
    for unit, endings, stems in (
        (
            "anni",
            ("ale", "ali", "io", "i"),
            {"bienn": 2, "trienn": 3, "quadrienn": 4, "quinquenn": 5},
        ),
        ("mesi", ("ale", "ali", "e", "i"), {"bimestr": 2, "trimestr": 3, "semestr": 6}),
    )
    for stem, count in stems.items()
    for ending in endings
}
_MEASURES = re.compile(
    r"giorn[oi]|mes[ei]|ann[oi]|or[ae]|settiman[ae]|minut[oi]|euro|metr[oi]|[kmc]?[mgl]"
)
_REFERENCE = re.compile(
    r"\b(?:(art)(?:t?\.|icol[oi])|(co)(?:\.|mm[ai])|(lett)(?:\.|er[ae])|(all)(?:\.|egat[oi]))"
    r"\s*(\d+(?:[- ]?(?:bis|ter|quater|quinquies))?|[a-z]\b(?=\)|[,.;]|$))",
    re.IGNORECASE,
)
_QUOTATION = re.compile(
    r"\"[^\"]+\"|“[^”]+”|«[^»]+»|(?<!\w)['‘]\w(?:[^'‘’]|(?<=\w)['’](?=\w))*['’](?!\w)"
    r"|\[[^\]]{0,40}\]|<[^<>]{1,60}>|\{[^{}]{0,60}\}"
)
_STREET = re.compile(
    r"\b(?:via|viale|piazza|piazzale|corso|largo|vicolo|contrada|località) (?:d\w+['’ ])?[A-Z]\w*"
)
_SYMBOL = re.compile(rf"{ADDRESS}|[%€$£§=<>±°]")
_ABBREVIATION = re.compile(r"\b\w+(?:[./_]\w+)+|(?<!\w)\w+\.(?=\s*[\da-z])")


def names(text: str, words: Sequence[Word]) -> Iterator[Word]:
    """Words with capitals that the start of a sentence does not explain."""
    starts = {start for start, _ in sentence_spans(text)}
    for at, word in enumerate(words):
        if word.text.islower() or not word.text[0].isalpha():
            continue
        reached = words[at - 1].end if at else 0
        opens = not at or any(reached <= start <= word.start for start in starts)
        # `Agenzia Entrate apre`, but not `Il Comune apre`
        leads_name = len(word.key) > 7 and text[word.end : word.end + 2].istitle()
        if not opens or leads_name or word.text[1:] != word.text[1:].lower():
            yield word


def numbers(text: str, words: Sequence[Word]) -> list[str]:
    """Numbers and codes in order, spelled ones as digits, each with its unit of measure."""
    found = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word.key in _CALENDAR or word.key in _PERIODS:
            found.append(_PERIODS.get(word.key, word.key))
        elif word.key in _SPELLED or any(map(str.isdigit, word.key)):
            unit = following.key if following and _MEASURES.fullmatch(following.key) else ""
            found.append(f"{_SPELLED.get(word.key, word.key)} {unit}".strip())
    return found


def find_facts(text: str) -> Counter[str]:
    """Everything but names that must be in a rewrite exactly as often as in its source."""
    references = (
        " ".join(filter(None, found.groups())).lower() for found in _REFERENCE.finditer(text)
    )
    quoted = (fold(text[start + 1 : end - 1]) for start, end in quotations(text))
    return Counter([*numbers(text, find_words(text)), *references, *quoted, *_SYMBOL.findall(text)])


def quotations(text: str) -> list[Span]:
    return [found.span() for found in _QUOTATION.finditer(text)]


def fixed_spans(text: str, words: Sequence[Word]) -> list[Span]:
    """Where no edit may fall."""
    patterns = (_REFERENCE, _QUOTATION, _STREET, _SYMBOL, _ABBREVIATION)
    numeric = (word for word in words if word.key in _SPELLED or not word.key.strip("'").isalpha())
    return [
        *(found.span() for pattern in patterns for found in pattern.finditer(text)),
        *((word.start, word.end) for word in (*names(text, words), *numeric)),
    ]
