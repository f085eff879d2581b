"""A possible cut in a sentence, and what the splitting rules need to know about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lexsimp.choices.syntax import CLITICS, CONJUNCTIONS, Sentence, is_function_word
from lexsimp.lexicon.inflect import conjugate
from lexsimp.text.articles import PARTS

CONDITION = re.compile(
    r"\b(se|qualora|ove|laddove|quando|purché|salv[oa]|tranne|eccetto|previ[oa]|finché"
    r"|(in|nel|nei) cas[oi]|a (condizione|meno|patto)|in mancanza|decors[oi]|trascors[oi])\b"
)
RESTRICTION = re.compile(
    r"\b(non(?! solo)|(?<!non )solo|né|nessun\w?|soltanto|esclusivamente|unicamente|viet\w+"
    r"|diviet\w|esclus\w|punit\w|sanzion\w+)\b"
)
# Before the verb, or after a comma at the end, these hold for every verb of the sentence.
_LIMIT = r"(entro|non oltre|fino a\w*|a pena|pena|in (assenza|difetto|presenza)|alla scadenza)\b"
STATES = frozenset(
    "essere avere costituire rappresentare consistere risultare restare rimanere avvenire".split()
)
MODALS = frozenset(("dovere", "potere", "volere", "intendere"))
_INDICATIVE = "pres3 pres6 fut3 fut6 pres4 fut4 impf3 impf6 cond3 cond6".split()
_BEFORE_VERB = CLITICS | {"inoltre", "quindi", "pertanto", "altresì"}
# With these, `si` is part of the verb and the subject acts.
_PRONOMINAL = frozenset(
    "impegnare occupare proporre adoperare attivare rivolgere riservare".split()
)

# The first word that is copied after the bridge, and the bridge.
Bridges = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class Cut:
    """A possible cut before word `at`. The head runs from `start`, the tail up to `end`."""

    sentence: Sentence
    start: int
    at: int
    end: int

    @cached_property
    def head(self) -> str:
        return self.sentence.text[
            self.sentence[self.start].start : self.sentence[self.at - 1].end
        ].lower()

    @cached_property
    def tail(self) -> str:
        return self.sentence.text[
            self.sentence[self.at].start : self.sentence[self.end - 1].end
        ].lower()

    @cached_property
    def verb(self) -> int | None:
        """The head's last main verb."""
        return max(self.sentence.main_verbs(self.start, self.at), default=None)

    @property
    def after_comma(self) -> bool:
        return self.sentence.pause(self.at).endswith(",")

    @cached_property
    def in_main_clause(self) -> bool:
        """Whether the head ends in its main clause, with nothing that would reach the tail."""
        if self.verb is None or RESTRICTION.search(self.head) or CONDITION.search(self.head):
            return False
        s, between = self.sentence, range(self.verb + 1, self.at)
        fronted = s.text[s[self.start].start : s[self.verb].start].lower()
        if re.search(rf"\b{_LIMIT}", fronted) or self.ends_in_limit:
            return False
        return not any(at in s.finite or s.subordinates(at) for at in between)

    @property
    def ends_in_limit(self) -> bool:
        return bool(re.search(f", {_LIMIT}", self.tail))

    @cached_property
    def ends_in_open_clause(self) -> bool:
        """Whether a `che` or a `se` in the head is still waiting for its verb."""
        s, head = self.sentence, range(self.start, self.at)
        return max(filter(s.subordinates, head), default=-1) > max(
            (at for at in s.finite if at in head), default=-1
        )

    def tail_verbs(self, skip: int = 0) -> list[int]:
        return self.sentence.main_verbs(self.at + skip, self.end)

    @cached_property
    def tail_is_final(self) -> bool:
        """Whether the tail runs to the end, and is no aside after which the head goes on."""
        s = self.sentence
        after_verb = range(self.start if self.verb is None else self.verb + 1, self.at)
        # A long head with no list of its own is complete: a list in the tail is the tail's.
        may_go_on = self.after_comma and (
            len(after_verb) < 7 or any("," in s.pause(at) for at in after_verb)
        )
        resumes = any(
            s[at].key == "nonché"
            or (s.pause(at).endswith(",") and s[at].key in CONJUNCTIONS)
            or (
                s.pause(at).endswith(",")
                and ((s.is_gerund(at) and self.after_comma) or (s[at].key in PARTS and may_go_on))
            )
            for at in range(self.at + 1, self.end)
        )
        return not resumes and s.pause(self.end)[:1] != ":"


def cut_at(sentence: Sentence, at: int, shortest: int) -> Cut | None:
    """The cut before this word, if it would leave `shortest` words or so on each side."""
    start = next((n for n in range(at - 1, 0, -1) if _is_break(sentence, n)), 0)
    end = next((n for n in range(at + 1, len(sentence)) if _is_break(sentence, n)), len(sentence))
    cut, pause = Cut(sentence, start, at, end), sentence.pause(at)
    if not re.fullmatch(r"[)\"”»]*[,;:]?", pause) or min(at - start, end - at + 1) < shortest:
        return None
    bracketed = cut.head.count("(") > (cut.head + pause).count(")")
    glued = pause and sentence.text[sentence[at].start - 1] != " "
    if bracketed or glued or is_function_word(sentence[at - 1].key) or cut.ends_in_open_clause:
        return None
    # `... e accetta, anche senza firma, le somme`: the head ends in a verb that wants its object.
    if sentence.before(at - 1) in CONJUNCTIONS and sentence.tags(at - 1) & {"pres3", "pres6"}:
        return None
    return None if cut.verb is not None and at - cut.verb < 3 else cut


def _is_break(sentence: Sentence, at: int) -> bool:
    pause = sentence.pause(at)
    return pause.endswith(";") or (
        pause.endswith(".") and sentence[at].text[0].isupper() and len(sentence[at - 1].key) > 3
    )


def tense_of(sentence: Sentence, at: int) -> str | None:
    return next((tag for tag in _INDICATIVE if tag in sentence.tags(at)), None)


def verb_from(sentence: Sentence, at: int) -> int | None:
    """The finite verb that stands here, perhaps after `si` or `non`."""
    while sentence[at].key in _BEFORE_VERB:
        at += 1
    return at if at in sentence.finite else None


def _is_passive(sentence: Sentence, verb: int) -> bool:
    window = range(verb, verb + 3 + sentence[verb + 2].key.endswith("mente"))
    auxiliary = any(sentence.lemmas(at) & {"essere", "venire", "andare"} for at in window)
    return auxiliary and any(sentence.is_participle(at + 1) for at in window)


def does_so(cut: Cut) -> str | None:
    """The words that take up the head's action again: lo fa, devono farlo, ciò avviene."""
    s, verb = cut.sentence, cut.verb
    if verb is None or not cut.in_main_clause or not (tense := tense_of(s, verb)):
        return None
    if cut.head.startswith(("ciò", "lo fa", "lo ha fatto")) or "farlo" in cut.head:
        return None
    lemmas, single = s.lemmas(verb), tense[:-1] + "3"
    modal = min(lemmas & MODALS, default="dovere" if "andare" in lemmas else None)
    impersonal = _is_passive(s, verb) or (s.before(verb) == "si" and not lemmas & _PRONOMINAL)
    later = range(verb + 4, cut.at)
    if not cut.after_comma and any(s.is_infinitive(at) or s.is_participle(at) for at in later):
        return None  # the tail may belong to that verb, not to the main one
    if modal:
        impersonal = impersonal or s.after(verb).endswith(("essere", "venire", "rsi"))
        return f"ciò {conjugate(modal)[single]} avvenire" if impersonal else f"{s[verb].key} farlo"
    if re.search(r"\b(tenut|obblig|necessari|occorre|bisogna|possibil|consentit|facolt)", cut.head):
        return None
    if "avere" in lemmas and s.is_participle(verb + 1):
        return f"lo {s[verb].key} fatto"
    if impersonal and s.after(verb) in ("stato", "stata", "stati", "state"):
        return "ciò è avvenuto" if single == "pres3" else None
    if impersonal:
        return f"ciò {conjugate('avvenire')[single]}"
    return None if lemmas & STATES else f"lo {conjugate('fare')[tense]}"
