"""Places where a long sentence can become two, and the few words that must start the second.

Each rule keeps every content word in order. A condition, a negation or a ban reaches across
the cut, so a clause that has one is not cut loose from what it may govern.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from lexsimp.choices.syntax import CLITICS, CONJUNCTIONS, Sentence, is_function_word
from lexsimp.lexicon.inflect import AGREEMENTS, conjugate
from lexsimp.results import Edit
from lexsimp.text.articles import PARTS, agreements, fit, preposition_of, spaced
from lexsimp.text.words import capitalise

_CONDITION = re.compile(
    r"\b(se|qualora|ove|laddove|quando|purché|salv[oa]|tranne|eccetto|previ[oa]|finché"
    r"|(in|nel|nei) cas[oi]|a (condizione|meno|patto)|in mancanza|decors[oi]|trascors[oi])\b"
)
_RESTRICTION = re.compile(
    r"\b(non|né|nessun\w?|solo|soltanto|esclusivamente|unicamente|viet\w+|diviet\w|esclus\w"
    r"|punit\w|sanzion\w+)\b"
)
_PURPOSE = re.compile(
    r"(al fine di|allo scopo di|con (l'obiettivo|lo scopo|il fine|la finalità) di|in modo da"
    r"|così da|onde|(volt|tes|finalizzat|mirat|dirett)[oaie] ad?|per) "
)
_MANNER = re.compile(
    r"(anche |sempre )?(attraverso|mediante|tramite|grazie a|per mezzo d|nel rispetto d|sulla base d"
    r"|in base a|secondo |in (collaborazione|accordo|linea|coerenza|raccordo) con|d'intesa con"
    r"|ai sensi d|in conformità|in modo (?!da)|in maniera|come (previst|stabilit|indicat)o)"
)
_STRESS = re.compile(r"(anche|soprattutto|specialmente|in particolare) (per|in|ne|con|a)")
_OPENERS = {
    "ma": "Ma",
    "però": "Però",
    "tuttavia": "Però",
    "mentre": "Invece",
    "pertanto": "Quindi",
    "quindi": "Quindi",
    "per cui": "Quindi",
    "in quanto": "Infatti",
    "poiché": "Infatti",
    "dato che": "Infatti",
    "nonché": "Inoltre",
}
_RESULTS = frozenset(
    """garantire assicurare favorire consentire permettere evitare contribuire ridurre
    migliorare facilitare agevolare rendere determinare causare provocare generare""".split()
)
_STATES = frozenset(
    ["essere", "avere", "costituire", "rappresentare", "consistere", "risultare", "restare"]
)
_MODALS = frozenset(("dovere", "potere", "volere", "intendere"))
_INDICATIVE = (
    "pres3",
    "pres6",
    "fut3",
    "fut6",
    "pres4",
    "fut4",
    "impf3",
    "impf6",
    "cond3",
    "cond6",
)

BRIDGE_WORDS = frozenset("scopo avviene avvenire farlo fanno vale invece serve".split())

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
        if self.verb is None or _RESTRICTION.search(self.head) or _CONDITION.search(self.head):
            return False
        return not any(self.verb < at < self.at for at in self.sentence.finite)

    def tail_verbs(self, skip: int = 0) -> list[int]:
        return self.sentence.main_verbs(self.at + skip, self.end)

    @cached_property
    def tail_is_final(self) -> bool:
        """Whether the tail runs to the end, and is no aside after which the head goes on."""
        s = self.sentence
        resumes = any(
            (
                s.pause(at).endswith(",")
                and (s[at].key in PARTS or s.is_gerund(at))
                and self.after_comma
            )
            or (s.pause(at).endswith(",") and s[at].key in CONJUNCTIONS)
            or s[at].key == "nonché"
            for at in range(self.at + 1, self.end)
        )
        return not resumes and s.pause(self.end)[:1] != ":"


def splits(sentence: Sentence, at: int, shortest: int) -> Iterator[Edit]:
    """Each way to end a sentence before this word."""
    breaks = [n for n in range(1, len(sentence)) if _is_break(sentence, n)]
    start = max((n for n in breaks if n < at), default=0)
    end = min((n for n in breaks if n > at), default=len(sentence))
    cut = Cut(sentence, start, at, end)
    pause = sentence.pause(at)
    closes = re.fullmatch(r"[)\"”»]*([,;]?)", pause)
    if not closes or at - start < shortest or end - at < shortest - 1:
        return
    if cut.head.count("(") > (cut.head + pause).count(")") or is_function_word(
        sentence[at - 1].key
    ):
        return
    if closes[1] and sentence.text[sentence[at].start - 1] != " ":
        return
    if cut.verb is not None and at - cut.verb < 3:
        return
    stop = sentence.text.index(pause, sentence[at - 1].end) + len(pause) - len(closes[1])
    for rule in (_semicolon,) if closes[1] == ";" else _RULES:
        for resume, bridge in rule(cut):
            word = sentence[resume]
            if not bridge:
                yield Edit(stop, word.start + 1, f". {word.text[0].upper()}", "split")
            else:
                text = f". {capitalise(bridge)}" + " " * (not bridge.endswith("'"))
                yield Edit(stop, word.start, text, "split")


def _is_break(sentence: Sentence, at: int) -> bool:
    pause = sentence.pause(at)
    return pause.endswith(";") or (
        pause.endswith(".") and sentence[at].text[0].isupper() and len(sentence[at - 1].key) > 3
    )


def _tense(sentence: Sentence, at: int) -> str | None:
    return next((tag for tag in _INDICATIVE if tag in sentence.tags(at)), None)


def _verb_from(sentence: Sentence, at: int) -> int | None:
    """The finite verb that stands here, perhaps after `si` or `non`."""
    while sentence[at].key in CLITICS:
        at += 1
    return at if at in sentence.finite else None


def _is_passive(sentence: Sentence, verb: int) -> bool:
    window = range(verb, verb + 3)
    auxiliary = any(sentence.lemmas(at) & {"essere", "venire", "andare"} for at in window)
    return auxiliary and any(sentence.is_participle(at + 1) for at in window)


def _does_so(cut: Cut) -> str | None:
    """The words that take up the head's action again: lo fa, devono farlo, ciò avviene."""
    s, verb = cut.sentence, cut.verb
    if verb is None or not cut.in_main_clause or not (tense := _tense(s, verb)):
        return None
    lemmas, single = s.lemmas(verb), tense[:-1] + "3"
    modal = min(lemmas & _MODALS, default="dovere" if "andare" in lemmas else None)
    impersonal = _is_passive(s, verb) or s.before(verb) == "si"
    if modal:
        return f"ciò {conjugate(modal)[single]} avvenire" if impersonal else f"{s[verb].key} farlo"
    if re.search(r"\b(tenut|obblig|necessari|occorre|bisogna|possibil|consentit|facolt)", cut.head):
        return None
    if "avere" in lemmas and s.is_participle(verb + 1):
        return f"lo {s[verb].key} fatto"
    if impersonal and s.after(verb) in ("stato", "stata", "stati", "state"):
        return "ciò è avvenuto" if single == "pres3" else None
    if impersonal:
        return f"ciò {conjugate('avvenire')[single]}"
    return None if lemmas & _STATES else f"lo {conjugate('fare')[tense]}"


def _semicolon(cut: Cut) -> Bridges:
    key = cut.sentence[cut.at].key
    listed = ":" in cut.head or key in CONJUNCTIONS - {"e", "ed", "ma"} or len(key) == 1 != "è"
    if cut.verb is not None and cut.tail_verbs() and not listed:
        yield cut.at + (key in ("e", "ed")), ""


def _second_verb(cut: Cut) -> Bridges:
    """`... e promuove`: the same subject does something else."""
    s = cut.sentence
    linked = s[cut.at].key in ("e", "ed")
    verb = _verb_from(s, cut.at + linked)
    if (
        verb is None
        or cut.verb is None
        or not cut.in_main_clause
        or not (linked or cut.after_comma)
    ):
        return
    same = _tense(s, verb) and (_tense(s, verb) or "")[-1] == (_tense(s, cut.verb) or " ")[-1]
    if same and not _CONDITION.search(cut.tail):
        yield cut.at + linked, ""
        yield cut.at + linked, "inoltre"


def _second_clause(cut: Cut) -> Bridges:
    """`..., e il Comune decide`: a new subject, where no other `e` could be the joint."""
    s, verbs = cut.sentence, cut.tail_verbs(1)
    if s[cut.at].key not in ("e", "ed") or cut.verb is None or not cut.in_main_clause or not verbs:
        return
    subject = s[cut.at + 1].key
    others = [at for at in range(cut.verb, verbs[0]) if s[at].key in ("e", "ed") and at != cut.at]
    if agreements(subject) and not preposition_of(subject) and (cut.after_comma or not others):
        between = range(cut.at + 1, verbs[0])
        if not any(s[at].key in CONJUNCTIONS or s.pause(at + 1) for at in between):
            yield cut.at + 1, ""


def _connective(cut: Cut) -> Bridges:
    """`..., mentre`, `in quanto`: a clause of its own, after a linking word."""
    s = cut.sentence
    for link, opener in _OPENERS.items():
        skip = len(link.split())
        if not cut.tail.startswith(link + " ") or cut.verb is None or _CONDITION.search(cut.head):
            continue
        verbs = cut.tail_verbs(skip)
        needs_comma = opener != "Infatti" and link != "ma"
        if (
            verbs
            and _tense(s, verbs[0])
            and verbs[0] - cut.at < 12
            and (cut.after_comma or not needs_comma)
        ):
            if "non solo" not in cut.head and s.before(verbs[0]) not in CONJUNCTIONS:
                yield cut.at + skip, opener


def _second_infinitive(cut: Cut) -> Bridges:
    """`si impegna a X e a Y`, `deve X e Y`: say the verb again."""
    s, verb = cut.sentence, cut.verb
    linked = s[cut.at].key in ("e", "ed", "nonché")
    if verb is None or not cut.in_main_clause or not linked or cut.tail_verbs():
        return
    resume = cut.at + 1
    link = preposition_of(s[resume].key)
    infinitives = [at for at in range(verb + 1, cut.at) if s.is_infinitive(at)]
    if not infinitives or not s.is_infinitive(resume + bool(link)) or _CONDITION.search(cut.tail):
        return
    first = infinitives[0]
    # Any other infinitive must be an item of the same list, or the tail may belong to it.
    starts = (at - bool(link) for at in infinitives[1:])
    if not all(s.pause(at) == "," or s.before(at) in ("e", "ed") for at in starts):
        return
    if first - verb > 4 or preposition_of(s.before(first)) != link or link == "per":
        return
    group = range(verb - (s.before(verb) == "si"), first - bool(link))
    if (link or s.lemmas(verb) & _MODALS) and not any(s.pause(at + 1) for at in group):
        yield resume, spaced(*(s[at].key for at in group), "anche")


def _second_object(cut: Cut) -> Bridges:
    """`fornisce X, nonché Y`: say the verb again."""
    s, verb = cut.sentence, cut.verb
    key = s[cut.at].key
    joins = key == "nonché" or (key in ("e", "ed") and cut.after_comma)
    if verb is None or not cut.in_main_clause or not joins or cut.tail_verbs():
        return
    last = verb + (s.is_participle(verb + 1) or s.is_infinitive(verb + 1))
    opener, again = s.after(last), s.after(cut.at)
    link = preposition_of(again)
    if opener not in PARTS or again not in PARTS or link != preposition_of(opener) or link == "di":
        return
    between = range(last + 2, cut.at)
    rivals = any(
        s.is_infinitive(at)
        or s.is_gerund(at)
        or (preposition_of(s[at].key) or s[at].key)
        in (link or "-", "per", "con", "tra", "attraverso", "mediante", "tramite")
        for at in between
    )
    if not rivals and not s.lemmas(verb) & {"essere"} - {link} and not _CONDITION.search(cut.tail):
        group = range(verb - (s.before(verb) == "si"), last + 1)
        yield cut.at + 1, spaced(*(s[at].key for at in group), "anche")


def _gerund(cut: Cut) -> Bridges:
    s = cut.sentence
    at = cut.at + (s[cut.at].key in ("anche", "pur"))
    if not s.is_gerund(at) or cut.tail_verbs() or not cut.in_main_clause:
        return
    if any(map(s.is_gerund, range(cut.start, cut.at))) or s.lemmas(at) & _STATES:
        return
    if "avvenire" in (again := _does_so(cut) or "") and not cut.after_comma:
        return
    results = s.lemmas(at) & _RESULTS
    tense = _tense(s, cut.verb or 0) or ""
    if results and at == cut.at and cut.after_comma and again.startswith("lo f"):
        if not any(map(s.is_gerund, range(at + 1, cut.end))):
            yield at + 1 + (s.after(at) == "così"), f"così {conjugate(min(results))[tense]}"
            return
    if again and (cut.after_comma or cut.tail_is_final):
        yield cut.at, again


def _purpose(cut: Cut) -> Bridges:
    s, found = cut.sentence, _PURPOSE.match(cut.tail)
    if not found or _RESTRICTION.search(cut.head) or _CONDITION.search(cut.head):
        return
    resume = cut.at + len(re.findall(r"\w+", found[1]))
    if not s.is_infinitive(resume) or cut.tail_verbs() or not cut.tail_is_final:
        return
    if cut.verb is None and (s.main_verbs(cut.start, cut.end) or not s.is_infinitive(cut.start)):
        return
    # `utile per`, `strumenti per`, `può ... per`: the purpose narrows what comes before it.
    narrows = re.search(
        r"\b(pu[òo]|possono|potr\w+|necessari\w*|util[ei]|idone\w|adeguat\w)\b", cut.head
    )
    if (narrows and not cut.after_comma) or re.search(r"\b(per|al fine di) \w+re\b", cut.head):
        return
    if re.search(r"(,| ed?| o) (per|ad?|da) \w+r(e|\w\w)\b", cut.tail):
        return
    listed = re.search(r"(,| ed?| o) di \w+r(e|\w\w)\b", cut.tail)
    yield resume, "lo scopo è" + " di" * bool(listed)


def _manner(cut: Cut) -> Bridges:
    """`..., attraverso X`, `..., soprattutto per X`: how it is done, in a sentence of its own."""
    if cut.tail_verbs() or not cut.tail_is_final:
        return
    if _MANNER.match(cut.tail):
        if (again := _does_so(cut)) and (cut.after_comma or cut.at - cut.start > 11):
            yield cut.at, again
    elif _STRESS.match(cut.tail) and cut.after_comma and cut.in_main_clause:
        yield cut.at, "questo vale"


def _antecedents(cut: Cut, wanted: set[str]) -> list[str]:
    """`questo servizio` for each noun of the head's last phrase that has a wanted agreement."""
    s, found = cut.sentence, []
    for at in range(cut.at - 1, cut.start - 1, -1):
        key = s[at].key
        if at in s.finite or s.is_infinitive(at) or s.is_gerund(at):
            break
        if key in CONJUNCTIONS and wanted & {"mp", "fp"}:
            return []  # the clause may be about both nouns
        if not agreements(key):
            continue
        noun = at + 1
        while not s.may_be_noun(noun) or (s[noun].key in _LEADING and s.may_be_noun(noun + 1)):
            noun += 1
            if noun >= cut.at:
                return []
        if fitting := _agreement(key, s[noun].key) & wanted:
            if len(fitting) > 1 or not s[noun].text.islower():
                return []
            found.append(spaced(fit("questo", s[noun].key, fitting.pop()), s[noun].key))
        if preposition_of(key) != "di" and found:
            break
    return found


_LEADING = frozenset(
    stem + ending
    for stem in "nuov prim second grand divers var singol unic ver fort maggior ampi".split()
    for ending in "oaie"
)


def _agreement(determiner: str, noun: str) -> set[str]:
    allowed = agreements(determiner)
    if len(allowed) > 1 and re.search(r"(o|ore|ale|ente)$", noun):
        return {"ms"}
    return {"fs"} if len(allowed) > 1 and re.search(r"(a|à|ione)$", noun) else allowed


def _stands_apart(cut: Cut) -> bool:
    """Whether a clause about a noun can leave the head without stranding its verb."""
    s = cut.sentence
    complete = cut.verb is not None or not s.main_verbs(cut.start, cut.end)
    unbound = not (_CONDITION.search(cut.head) or _RESTRICTION.search(cut.head))
    if cut.after_comma:
        return complete and unbound
    # With no comma the clause narrows its noun: harmless only in `è uno strumento che`.
    indefinite = any(s[at].key in ("un", "uno", "una", "un'") for at in range(cut.at - 4, cut.at))
    binding = re.search(r"\b(d[eo]v\w+|pu[òo]|poss\w+|potr\w+|tenut\w|occorre)\b", cut.head)
    return cut.in_main_clause and indefinite and not binding


def _relative(cut: Cut) -> Bridges:
    s = cut.sentence
    skip = (
        2
        if s[cut.at + 1].key in ("quale", "quali") and PARTS.get(s[cut.at].key, "x")[0] == ""
        else 1
    )
    verb = _verb_from(s, cut.at + skip)
    if (skip == 1 and s[cut.at].key != "che") or verb is None or not _stands_apart(cut):
        return
    tense = _tense(s, verb)
    if (
        not tense
        or tense[-1] == "4"
        or len(cut.tail_verbs(skip)) != 1
        or re.search(r"(,| ed?) che ", cut.tail)
    ):
        return
    if cut.tail_is_final:
        wanted = {"ms", "fs"} if tense[-1] == "3" else {"mp", "fp"}
        yield from ((cut.at + skip, noun) for noun in _antecedents(cut, wanted)[:3])


def _apposition(cut: Cut) -> Bridges:
    """`..., composto da`: the participle becomes the verb of a new sentence."""
    s, at = cut.sentence, cut.at
    wanted = s.tags(at) & set(AGREEMENTS)
    if not (cut.after_comma and wanted and preposition_of(s.after(at))) or cut.tail_verbs():
        return
    excluded = re.match(r"(compres|inclus|esclus|salv|fatt|vist|dat|tenut|sentit|unit)", s[at].key)
    if _stands_apart(cut) and cut.tail_is_final and not excluded and not _PURPOSE.match(cut.tail):
        for noun in _antecedents(cut, wanted)[:3]:
            yield at, f"{noun} {'è' if min(wanted)[1] == 's' else 'sono'}"


_RULES: tuple[Callable[[Cut], Bridges], ...] = (
    _second_verb,
    _second_clause,
    _connective,
    _second_infinitive,
    _second_object,
    _gerund,
    _purpose,
    _manner,
    _relative,
    _apposition,
)
