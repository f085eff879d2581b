"""The glossary: terms to replace and terms to keep, found in a text in any inflection."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from lexsimp.errors import InputError
from lexsimp.lexicon import inflect
from lexsimp.lexicon.bundled import LEXICONS, rows
from lexsimp.lexicon.lexicon import Lexicon
from lexsimp.storage import digest
from lexsimp.text.articles import PREPOSITIONS, preposition_of
from lexsimp.text.encoding import read_text
from lexsimp.text.words import Word, word_keys

CLASSES = ("v", "m", "f", "adj", "x")
ACTIONS = ("replace", "replace?", "loose", "verb", "explain", "keep")
_PRECEDENCE = {action: at for at, action in enumerate(("keep", "explain", *ACTIONS[:-2]))}
LEAVE = "="  # as an equivalent: beside its cues, the term stays
# Cues, then an equivalent; LEAVE makes sense only after cues.
_SENSE = re.compile(r"(?:\[([\w\s,']+)\]\s*)?(\w.*|(?(1)=|(?!)))")
_LEADING_ADJECTIVES = frozenset(
    "nuov piccol prim scars mancat grand brev fort cattiv buon lung stess divers ultim grav".split()
)
_FIXED_LEADS = frozenset(
    "che senza contro fuori sotto sott' via dentro intorno attraverso dove audio meteo".split()
)
_ENCLITIC = re.compile(r"(\w+(?:r|ndo))(l[oaie]|[scvmt]i|ne|gli|sene)")
_BETWEEN_WORDS = re.compile(r"\s*[-.]?\s*")


@dataclass(frozen=True)
class Entry:
    action: str
    term: str
    word_class: str
    text: str

    @property
    def keep(self) -> bool:
        return self.action == "keep"

    @property
    def explains(self) -> bool:
        """Whether the text is an explanation, and not equivalents."""
        return self.action in ("keep", "explain")

    @property
    def name(self) -> str:
        """The term as a reader would write it."""
        return (
            next(iter(inflect_phrase(self.term, self.word_class).values()))
            if self.word_class in "mf"
            else self.term.replace("*", "")
        )

    @property
    def suggestions(self) -> list[str]:
        """The equivalents as a reader would write them."""
        return [
            relative_clause(phrase)["ms"]
            if self.word_class == "adj" and phrase.startswith("che ")
            else re.sub(r"\*|\s*\([mf]\)", "", phrase)
            for phrase in self.equivalents
        ]

    @cached_property
    def senses(self) -> list[tuple[str, list[str]]]:
        """Each equivalent, and the neighbouring words that call for it, if it needs any."""
        parts = (_SENSE.fullmatch(part.strip()) for part in self.text.split("|"))
        pairs = [(part[2], list(word_keys(part[1] or ""))) for part in parts if part]
        return [] if self.explains else [p for p in pairs if p[0] == LEAVE or word_keys(p[0])]

    @property
    def equivalents(self) -> list[str]:
        """Those that need no cue come first."""
        ordered = sorted(self.senses, key=lambda sense: bool(sense[1]))
        return list(dict.fromkeys(phrase for phrase, _ in ordered if phrase != LEAVE))

    @property
    def is_general(self) -> bool:
        """Whether the term has an equivalent whatever the words around it."""
        return self.action != "verb" and any(not cues for _, cues in self.senses)


@dataclass(frozen=True)
class Match:
    """An entry at words[first:last], in one inflection."""

    entry: Entry
    first: int
    last: int
    tag: str
    clitic: str = ""


@cache
def inflect_phrase(phrase: str, word_class: str) -> inflect.Forms:
    """All forms of a term or an equivalent. The starred words inflect, or else the first."""
    if gender := re.search(r"\(([mf])\)", phrase):
        word_class = gender[1] if word_class in "mf" else word_class
    words = re.sub(r"\s*\([mf]\)", "", phrase).split()
    fixed = " ".join(words).replace("*", "")
    if word_class == "x":
        return {"x": fixed}
    if not any(word.endswith("*") for word in words):
        words = fixed.split()
        lead = word_keys(phrase)[0]
        if word_class == "adj" and _leads_phrase(lead):
            return dict.fromkeys(inflect.AGREEMENTS, fixed)
        words[0] += "*"
    starred = [at for at, word in enumerate(words) if word[-1] == "*"]
    head = next((at for at in starred if words[at][:-2] not in _LEADING_ADJECTIVES), starred[0])
    columns = [
        _word_forms(word[:-1], word_class, at == head) if at in starred else {}
        for at, word in enumerate(words)
    ]
    tags = [tag for tag in columns[head] if all(tag in c for c in columns if c)]
    return {
        tag: " ".join(forms.get(tag, word) for word, forms in zip(words, columns, strict=True))
        for tag in tags
    }


def _leads_phrase(word: str) -> bool:
    return bool(preposition_of(word)) or word in _FIXED_LEADS


def _word_forms(word: str, word_class: str, is_head: bool) -> inflect.Forms:
    if not is_head and word_class == "f":
        word = re.sub("a$", "o", word) if word[:-1] in _LEADING_ADJECTIVES else word
    if is_head and word_class in "mf":
        return inflect.noun(word, word_class)
    if is_head and word_class == "v":
        word = re.sub("rsi$", "re", word)
        return inflect.conjugate(word) if inflect.is_infinitive(word) else {"inf": word}
    return inflect.adjective(word)


@cache
def relative_clause(phrase: str) -> inflect.Forms:
    """`che riguardare*` as an adjective: che riguarda, che riguardano."""

    def agreeing(word: str, tag: str) -> str:
        if inflect.is_infinitive(word):
            return inflect.conjugate(word)["pres3" if tag[1] == "s" else "pres6"]
        return inflect.adjective(word)[tag]

    def clause(tag: str) -> str:
        return re.sub(r"(\w+)\*", lambda found: agreeing(found[1], tag), phrase)

    return {tag: clause(tag) for tag in inflect.AGREEMENTS}


class Glossary:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        # Entries are inflected only when a text has a word that starts as they do.
        self._waiting: dict[str, list[Entry]] = defaultdict(list)
        self._forms: dict[str, list[tuple[tuple[str, ...], Entry, str]]] = defaultdict(list)
        for entry in self.entries:
            first = re.split(r"[^\w']", entry.term.lower())[0] or entry.term
            changes_early = len(first) < (8 if entry.word_class == "v" else 5)
            if changes_early or not (first.isascii() and first.isalpha()):
                self._index(entry)
            else:
                self._waiting[first[:3]].append(entry)

    @property
    def digest(self) -> str:
        return digest(self.entries)

    def _index(self, entry: Entry) -> None:
        for tag, form in inflect_phrase(entry.term.lower(), entry.word_class).items():
            keys = word_keys(form)
            self._forms[keys[0]].append((keys, entry, tag))

    def _starting_with(self, key: str) -> Sequence[tuple[tuple[str, ...], Entry, str]]:
        for entry in self._waiting.pop(key[:3], ()):
            self._index(entry)
        return self._forms.get(key, ())

    def starts_entry(self, key: str) -> bool:
        return bool(self._starting_with(key))

    def matches_at(
        self, text: str, words: Sequence[Word], at: int, lexicon: Lexicon
    ) -> list[Match]:
        """Every entry that starts at this word, longest first."""
        readings = [(words[at].key, "")]
        # `porti` and `carne` only look like a verb with a pronoun.
        if len(words[at].key) > 6 and (found := _ENCLITIC.fullmatch(words[at].key)):
            endings = ("",) if found[1].endswith("ndo") else ("e", "re")
            readings += [(found[1] + ending, found[2]) for ending in endings]
        matches = [
            Match(entry, at, at + len(keys), tag, clitic)
            for key, clitic in readings
            for keys, entry, tag in self._starting_with(key)
            if (not clitic or tag in ("inf", "ger"))
            and _continues(text, words, at, keys)
            and not (len(keys) == 1 and _is_homograph(words[at], entry, lexicon))
        ]
        return sorted(matches, key=lambda match: (-match.last, _PRECEDENCE[match.entry.action]))

    def find(self, text: str, words: Sequence[Word], lexicon: Lexicon) -> Iterator[Match]:
        """The longest match at each place, with no overlaps."""
        at = 0
        while at < len(words):
            matches = self.matches_at(text, words, at, lexicon)
            yield from matches[:1]
            at = matches[0].last if matches else at + 1


def _continues(text: str, words: Sequence[Word], at: int, keys: tuple[str, ...]) -> bool:
    if at + len(keys) > len(words):
        return False
    for offset, key in enumerate(keys[1:], at + 1):
        word = words[offset]
        joins = key in PREPOSITIONS and offset == at + len(keys) - 1
        if key != (preposition_of(word.key) if joins else word.key):
            return False
        if not _BETWEEN_WORDS.fullmatch(text, words[offset - 1].end, word.start):
            return False
    return True


def _is_homograph(word: Word, entry: Entry, lexicon: Lexicon) -> bool:
    """Whether the word is a basic one that only looks like a form of the term."""
    lemmas = lexicon.lemmas(word.key)
    return bool(lemmas) and entry.term not in (word.key, *lemmas) and entry.term not in lexicon


def parse_glossary(text: str, name: str) -> Iterator[Entry]:
    for number, cells in rows(text):
        action, term, word_class, meaning = [*cells, "", "", ""][:4]
        entry = Entry(action, term, word_class or "x", meaning)
        if action not in ACTIONS or not (re.match(r"\w", term) and word_keys(term)):
            actions = f"{', '.join(ACTIONS[:-1])} or {ACTIONS[-1]}"
            problem = f"write {actions}, a term, its class and a text; tabs between"
        elif entry.word_class not in CLASSES:
            problem = f"the class must be one of {', '.join(CLASSES)}, not '{word_class}'"
        elif not entry.explains and not all(
            _SENSE.fullmatch(p.strip()) for p in meaning.split("|")
        ):
            problem = f"'{term}' needs equivalents, with | between them"
        elif action == "verb" and (entry.word_class not in "mf" or " " in term):
            problem = f"'{term}' must be one noun, of class m or f, to have a verb"
        else:
            yield entry
            continue
        raise InputError(f"{name}:{number}: {problem}")


def load_glossary(paths: Sequence[Path] = (), keep: Sequence[str] = ()) -> Glossary:
    """The bundled glossary, then the user's. A later file's term overrides an earlier one's."""
    files = [LEXICONS / "glossary.tsv", *paths]
    return _merge(tuple((read_text(path), str(path)) for path in files), tuple(keep))


@lru_cache(maxsize=4)
def _merge(files: tuple[tuple[str, str], ...], keep: tuple[str, ...]) -> Glossary:
    layers = [list(parse_glossary(*file)) for file in files]
    kept = sorted({" ".join(word_keys(term)) for term in keep} - {""})
    # A kept term that the glossary knows is kept in all its inflections.
    known = [(e.term, e.word_class) for layer in layers for e in layer if e.term in kept]
    layers.append([Entry("keep", *pair, "") for pair in [*((term, "x") for term in kept), *known]])
    entries: list[Entry] = []
    for layer in layers:
        overridden = {entry.term.lower() for entry in layer if entry.text}
        entries = [entry for entry in entries if entry.term.lower() not in overridden] + layer
    return Glossary(entries)
