"""Expand a list of words into a lexicon of surface forms."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from lexsimp.errors import InputError
from lexsimp.lexicon.bundled import bundled_rows, rows
from lexsimp.lexicon.inflect import conjugate, is_infinitive, plural
from lexsimp.lexicon.lexicon import TIERS, Lexicon
from lexsimp.text.words import fold

_TABLES = ("_adp", "_det", "_pron", "_aux", "_noun", "_adj", "_verb", "_adv", "_num", "")
_ELISION_END = re.compile(r"(?<=\w['’])(?=\w)")
_CLITICS = ("lo", "la", "li", "le", "ne", "si", "ci", "vi", "mi", "ti", "gli", "sene", "glielo")


@dataclass(frozen=True)
class Tables:
    """spaCy's Italian lookup tables, both ways round."""

    forms: dict[str, set[str]]
    lemma: dict[str, str]
    parent: dict[str, str]  # a lemma other than the form itself
    verbs: set[str]
    nouns: set[str]
    adjectives: set[str]


@cache
def spacy_tables() -> Tables:
    from spacy.util import load_language_data, registry

    files = registry.lookups.get("it")
    tables = Tables(defaultdict(set), {}, {}, set(), set(), set())
    for name in _TABLES:
        for pair in load_language_data(files[f"lemma_lookup{name}"]).items():  # type: ignore[union-attr]
            form, lemma = (fold(_mend_accents(word)) for word in pair)
            is_verb = name in ("_verb", "_aux") or (not name and lemma in tables.verbs)
            # A present participle (avente) is a hard word even where its verb is easy.
            if is_verb and re.search(r"[ae]nt(e|i|issim.)$", form) and form[:-1] != lemma[:-3]:
                continue
            tables.forms[lemma].add(form)
            tables.lemma.setdefault(form, lemma)
            if form != lemma:
                tables.parent.setdefault(form, lemma)
            if is_verb:
                tables.verbs.add(lemma)
            elif name in ("_noun", "_adj"):
                (tables.nouns if name == "_noun" else tables.adjectives).add(form)
    return tables


def _mend_accents(word: str) -> str:
    """Some entries were saved as UTF-8 read as Latin-1, and lost the last byte of à."""
    return re.sub("Ã(.?)", lambda found: chr(ord(found[1].strip() or "\xa0") + 64), word)


def _verb_forms(infinitive: str) -> Iterator[str]:
    forms = conjugate(infinitive)
    short = infinitive[:-2] if infinitive.endswith("rre") else infinitive[:-1]
    yield from forms.values()
    yield short
    yield from (host + clitic for host in (short, forms["ger"]) for clitic in _CLITICS)


def _surface_forms(lemma: str, tables: Tables) -> set[str]:
    forms = {lemma} | tables.forms.get(lemma, set())
    active = re.sub("rsi$", "re", lemma)
    if active in tables.verbs and is_infinitive(active):
        forms |= tables.forms[active] | set(_verb_forms(active))
    elif len(forms) == 1 and len(lemma) > 4 and not lemma.endswith("mente"):
        forms.add(plural(lemma, "f" if lemma.endswith("a") else "m"))
    return forms


def expand(tiers: Mapping[str, str]) -> Lexicon:
    """The lexicon of these lemmas. A form takes the most basic tier among its lemmas."""
    tables = spacy_tables()
    extra = {lemma: forms.split() for lemma, forms in bundled_rows("extra_forms.tsv")}
    lemmas: dict[str, list[str]] = defaultdict(list)
    for lemma in sorted(tiers):
        for form in _surface_forms(lemma, tables).union(extra.get(lemma, ())):
            lemmas[form].append(lemma)

    def entry(form: str) -> str:
        ranked = sorted(
            lemmas[form],
            key=lambda lemma: (
                TIERS.index(tiers[lemma]),
                lemma not in (form, tables.lemma.get(form)),
            ),
        )
        return f"{tiers[ranked[0]]}\t{','.join(ranked)}"

    return Lexicon({form: entry(form) for form in sorted(lemmas)})


def read_word_list(text: str, name: str, spacy_model: str | None = None) -> dict[str, str]:
    """Lemmas and tiers from lines of `word` or `word<TAB>tier`; a comma or semicolon also does."""
    tiers: dict[str, str] = {}
    for number, cells in rows(re.sub("[;,]", "\t", text)):
        word, tier = fold(cells[0].strip('"')), (cells[1:] or [""])[0].strip('"').upper() or "FO"
        if tier not in TIERS or " " in word:
            raise InputError(f"{name}:{number}: write one word, then FO, AU, AD or nothing")
        if word:
            lemma = lemmatize(word, spacy_model)
            tiers[lemma] = min(tier, tiers.get(lemma, tier), key=TIERS.index)
    if not tiers:
        raise InputError(f"{name}: the list has no words")
    return tiers


def lemmatize(word: str, spacy_model: str | None = None) -> str:
    if spacy_model:
        from lexsimp.text.pipeline import load_pipeline

        if lemma := load_pipeline(spacy_model)(word)[0].lemma_:
            return fold(lemma)
    tables = spacy_tables()
    return word if len(tables.forms.get(word, ())) > 1 else tables.parent.get(word, word)


def look_up(
    token: str, lexicon: Lexicon, spacy_model: str | None
) -> Iterator[tuple[str, str, str]]:
    """Word, lemma and tier. An elision such as dell'acqua is two words."""
    token = unicodedata.normalize("NFC", token)
    for word in _ELISION_END.split(token):
        key = fold(word.strip('.,;:!?()"«»“”') or word)
        known = [] if spacy_model else lexicon.lemmas(key)
        lemma = known[0] if known else lemmatize(key, spacy_model)
        yield word, lemma, lexicon.tier(key) or (spacy_model and lexicon.tier(lemma)) or "-"
