"""Just enough grammar to edit a sentence safely, from word lists and neighbouring words."""

import gzip
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property

from lexsimp.lexicon.bundled import LEXICONS, rows
from lexsimp.lexicon.inflect import AGREEMENTS, conjugate
from lexsimp.text.articles import PARTS, agreements
from lexsimp.text.words import Word, find_words

CLITICS = frozenset(("si", "ne", "ci", "vi", "non"))
CONJUNCTIONS = frozenset(("e", "ed", "o", "od", "oppure", "nonché", "ovvero", "ma", "né"))
SUBORDINATORS = frozenset(
    """che cui chi chiunque quale quali quanto quanti se qualora ove dove laddove quando
    mentre perché poiché affinché purché sebbene benché finché come siccome nonostante
    allorché giacché""".split()
)
_MODIFIERS = frozenset(
    """ogni tale tali qualsiasi qualunque suo sua suoi sue loro proprio propria propri
    proprie nostro nostra nostri nostre stesso stessa stessi stesse altro altra altri
    altre senza""".split()
)
_FUNCTION_WORDS = (
    frozenset(
        """anche più meno molto poco già solo sempre mai ancora così quindi inoltre pertanto
    infatti però tuttavia secondo presso verso entro oltre dopo prima contro sotto sopra
    fino durante mediante tramite attraverso sia cioè ossia tutto tutta tutti tutte ciò
    via comunque pena""".split()
    )
    | CLITICS
    | CONJUNCTIONS
    | SUBORDINATORS
    | _MODIFIERS
)
_ALWAYS_VERBS = frozenset("è sono ha hanno può possono deve devono va vanno viene fa dà".split())
_FINITE = frozenset(
    """pres3 pres4 pres6 fut3 fut4 fut6 cond3 cond6 impf3 impf6 past3 past6 subj3 subj6 hyp3
    hyp6""".split()
)


@dataclass(frozen=True)
class WordClasses:
    verbs: dict[str, list[tuple[str, str]]]  # form -> infinitive and tag
    nouns: frozenset[str]
    adjectives: frozenset[str]


@cache
def word_classes() -> WordClasses:
    table = gzip.decompress((LEXICONS / "word_classes.tsv.gz").read_bytes()).decode()
    listed = {name: words.split() for _, (name, words) in rows(table)}
    verbs = defaultdict(list)
    for infinitive in listed["verb"]:
        for tag, form in conjugate(infinitive).items():
            verbs[form].append((infinitive, tag))
    return WordClasses(dict(verbs), frozenset(listed["noun"]), frozenset(listed["adjective"]))


def is_function_word(key: str) -> bool:
    return key in _FUNCTION_WORDS or key in PARTS or bool(agreements(key))


class Sentence:
    """Positions outside the sentence are allowed, and hold the empty word."""

    def __init__(self, text: str) -> None:
        self.text, self.words = text, find_words(text)
        self._classes = word_classes()

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, at: int) -> Word:
        if 0 <= at < len(self.words):
            return self.words[at]
        edge = 0 if at < 0 else len(self.text)
        return Word("", edge, edge, "")

    def pause(self, at: int) -> str:
        """The punctuation before this word."""
        return self.text[self[at - 1].end : self[at].start].strip()

    def before(self, at: int) -> str:
        """The word before this one, unless punctuation comes between."""
        return "" if self.pause(at) else self[at - 1].key

    def after(self, at: int) -> str:
        return "" if self.pause(at + 1) else self[at + 1].key

    def readings(self, at: int) -> list[tuple[str, str]]:
        return self._classes.verbs.get(self[at].key, [])

    def tags(self, at: int) -> set[str]:
        return {tag for _, tag in self.readings(at)}

    def lemmas(self, at: int) -> set[str]:
        return {lemma for lemma, _ in self.readings(at)}

    def follows_determiner(self, at: int) -> bool:
        before = self.before(at)
        return before in PARTS or before in _MODIFIERS or bool(agreements(before))

    def may_be_noun(self, at: int) -> bool:
        key = self[at].key
        unlisted = key.isalpha() and not (self.readings(at) or key in self._classes.adjectives)
        return not is_function_word(key) and (
            key in self._classes.nouns or (unlisted and not key.endswith(("mente", "rsi")))
        )

    def is_participle(self, at: int) -> bool:
        return not self.tags(at).isdisjoint(AGREEMENTS)

    def may_be_adjective(self, at: int) -> bool:
        key = self[at].key
        return not is_function_word(key) and (
            key in self._classes.adjectives or self.is_participle(at)
        )

    def is_infinitive(self, at: int) -> bool:
        key = self[at].key
        hosts = (key, *(key[:-cut] + "e" for cut in (2, 3) if key[-cut - 1 : -cut] == "r"))
        return any(tag == "inf" for host in hosts for _, tag in self._classes.verbs.get(host, ()))

    def is_gerund(self, at: int) -> bool:
        key = self[at].key
        hosts = (key, key[:-2], key[:-3])
        known = any(tag == "ger" for host in hosts for _, tag in self._classes.verbs.get(host, ()))
        return known and not self.follows_determiner(at)

    @cached_property
    def finite(self) -> list[int]:
        """Where the finite verbs are."""
        return list(filter(self._is_finite, range(len(self))))

    def _is_finite(self, at: int) -> bool:
        word, before, after = self[at], self.before(at), self.after(at)
        tags = self.tags(at) & _FINITE
        if word.key in _ALWAYS_VERBS:
            return True
        if word.key == "sia":
            return before in ("che", "non", "si") or self.is_participle(at + 1)
        named = at and self.pause(at) != "." and not word.text.islower()
        if not tags or named or is_function_word(word.key):
            return False
        if word.key not in self._classes.nouns and not self.may_be_adjective(at):
            return not (tags == {"subj3"} and self.follows_determiner(at))
        if before in ("si", "ne", "ci", "che", "cui", "chi"):
            return True
        takes_object = bool(agreements(after)) and not PARTS.get(after, ("",))[0]
        return takes_object and "pres3" in tags and not self.follows_determiner(at)

    def main_verbs(self, start: int, end: int) -> list[int]:
        """The finite verbs among these words that no subordinating word accounts for."""
        found, waiting = [], 0
        for at in range(start, end):
            if self.subordinates(at):
                waiting += 1
            elif at in self.finite:
                found += [] if waiting else [at]
                waiting = max(0, waiting - 1)
        return found

    def subordinates(self, at: int) -> bool:
        key = self[at].key
        if key in ("quale", "quali"):
            return bool(PARTS.get(self.before(at), ("", ""))[1])
        if key in ("come", "quanto"):
            return at + 1 in self.finite or self.after(at) in CLITICS or self.before(at) == "in"
        return key in SUBORDINATORS
