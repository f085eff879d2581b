"""A possible cut in a sentence, and what the splitting rules need to know about it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from lexsimp.choices.draft import Change, Draft
from lexsimp.grammar.labels import ROOT
from lexsimp.grammar.sentence import Sentence
from lexsimp.grammar.vocabulary import is_function_word
from lexsimp.results import Edit
from lexsimp.text.articles import fit, spaced
from lexsimp.text.words import capitalise

CONDITION = re.compile(
    r"\b(se|qualora|ove|laddove|quando|purché|salv[oa]|tranne|eccetto|previ[oa]|finché"
    r"|(in|nel|nei) cas[oi]|a (condizione|meno|patto)|in mancanza|decors[oi]|trascors[oi]"
    r"|ipotesi|eventualità|allorché|allorquando|sempreché|ogniqualvolta|una volta|a seguito)\b"
)
RESTRICTION = re.compile(
    r"\b(non|solo|né|nessun\w?|senza|soltanto|solamente|esclusivamente|unicamente|viet\w+"
    r"|diviet\w|esclus\w|punit\w|sanzion\w+)\b"
)
# A right or who qualifies, then duties too: what follows may narrow them, and must stay.
ALLOWING = re.compile(
    r"\b(pu[òo]|poss\w+|potr\w+|necessari\w*|ammess\w|ammissibil\w|diritto|facoltà|spett\w+"
    r"|concess\w|consentit\w|riservat\w|richiest[oi]|valid[oaie]|esent[ei]|esonerat\w"
    r"|(finanzi|accett|premi|consider)(at[oaie]|a|ano)|intend\w+ per|si intend\w+)\b"
)
BINDING = re.compile(
    rf"{ALLOWING.pattern}|\b(d[eo]v\w+|debb\w+|tenut\w|occorre|obblig\w+|va|vanno)\b"
)
# Before the verb, or after a comma at the end, these hold for every verb of the sentence.
_LIMIT = (
    r"(entro|prima d\w*|dopo|non oltre|fino a\w*|a pena|pena|in (assenza|difetto|presenza)"
    r"|alla scadenza|sino a\w*|nel termine|a (decorrere|partire) da\w*)\b"
)
_ANNOUNCES = re.compile(
    r"Si (informa|comunica|ricorda|rammenta|precisa|segnala|evidenzia|rende noto|fa presente) "
)
_LEADS = re.compile(r"pur|esempio|particolare|norma|regola|\w+mente")
_PAUSE = re.compile(r"[)\"”»]*[,;:]?")

Splits = Iterator[Change]


@dataclass(frozen=True)
class Cut:
    """A possible cut before word `at`, between a head and a tail."""

    sentence: Sentence
    at: int

    @cached_property
    def head(self) -> str:
        return self.sentence.quote(0, self.at).lower()

    @cached_property
    def tail(self) -> str:
        return self.sentence.quote(self.at, len(self.sentence)).lower()

    @cached_property
    def tops(self) -> list[int]:
        """The words that head the tail's phrases."""
        s = self.sentence
        return [at for at in range(self.at, len(s)) if s.head(at) < self.at]

    @property
    def top(self) -> int:
        return self.tops[0]

    @property
    def parent(self) -> int:
        return self.sentence.head(self.top)

    @property
    def relation(self) -> str:
        return self.sentence.relation(self.top)

    @property
    def after_comma(self) -> bool:
        return self.sentence.pause(self.at).endswith(",")

    @property
    def is_final(self) -> bool:
        """Whether the tail is one phrase, which leads into no list."""
        s = self.sentence
        resumes = s.finite(self.top) is None and any(
            s.finite(at) is not None for at in s.children(self.top, "conj")
        )
        return len(self.tops) == 1 and not resumes and ":" not in s.pause(len(s))

    @cached_property
    def certainty(self) -> float:
        """How sure the parser is that the tops reach across the cut, and no other word does."""
        s, head = self.sentence, range(self.at)
        tail = range(self.at, len(s))
        # Doubt about one word inside the tail is common, and matters less than the others.
        inner = [s.chance(at, head) / 2 for at in tail if at not in self.tops]
        early = [s.chance(at, tail) for at in head]
        return min(*(s.chance(top, head) for top in self.tops), 1 - max(inner + early))

    @cached_property
    def spine(self) -> list[int]:
        """The words from the tail's parent up to the root."""
        return [self.parent, *self.sentence.ancestors(self.parent)]

    @cached_property
    def clause(self) -> int | None:
        """The main clause that the tail is part of, unless a subordinate one comes between."""
        s = self.sentence
        found = next((at for at in self.spine if s.finite(at) is not None), None)
        if found is None and s.kind(0) == "I" and not s.root:
            return s.root  # an item in a list of tasks
        return found if found is not None and is_main(s, found) else None

    @property
    def head_is_whole(self) -> bool:
        """Whether the head is a statement or an item of a list, with no clause left open."""
        return self.clause is not None or all(self.sentence.finite(at) is None for at in self.spine)

    @property
    def hangs_on_verb(self) -> bool:
        """Whether the tail is about the main verb, or about an infinitive that completes it."""
        if self.clause is None:
            return False
        s, between = self.sentence, self.spine[: self.spine.index(self.clause)]
        completes = all(s.relation(at) == "xcomp" for at in between)
        return completes and s.chance(self.top, [*between, self.clause]) > 0.6

    def _head_without(self, phrases: Iterable[int]) -> str:
        s = self.sentence
        about_nouns = (at for at in range(self.at) if s.relation(at).startswith("relcl"))
        left_out = {
            at for top in (*about_nouns, *phrases) if top not in self.spine for at in s.span(top)
        }
        text = " ".join(s[at].key for at in range(self.at) if at not in left_out)
        return re.sub(r"non (autosufficient|appena|solo)|anche se|senza \w+ione", "", text)

    @cached_property
    def governing(self) -> str:
        """The head without the clauses that are only about a noun which the tail is not."""
        return self._head_without(())

    @cached_property
    def is_affirmed(self) -> bool:
        """Whether `lo fa` can take up the head's action. It takes up an opening condition too."""
        s = self.sentence
        opening = (at for at in s.children(s.root, "advcl", "obl") if at < s.root)
        main = self._head_without(opening)
        only = re.search(r"\b(solo|soltanto|esclusivamente)\b", self.governing)
        return not (
            CONDITION.search(main) or RESTRICTION.search(main) or only or self._ends_in_limit
        )

    @property
    def _ends_in_limit(self) -> bool:
        return bool(re.search(f"[,;] ({_LIMIT}|altrimenti|in caso contrario)", self.tail))

    @cached_property
    def is_limited(self) -> bool:
        """Whether a deadline or a penalty may hold for both sides."""
        s = self.sentence
        fronted = s.quote(0, s.root).lower()
        # `Decorso il termine,`, `Perdurando l'inerzia,`
        absolute = s.kind(0) in "GT" and s.root > 2
        return bool(absolute or re.search(rf"\b{_LIMIT}", fronted) or self._ends_in_limit)

    @cached_property
    def is_free(self) -> bool:
        """Whether no condition, negation, ban or limit reaches across the cut."""
        bound = CONDITION.search(self.governing) or RESTRICTION.search(self.governing)
        return not (bound or self.is_limited)

    def after(self, found: re.Match[str]) -> int:
        """The word after those matched at the start of the tail."""
        return self.at + len(re.findall(r"\w+", found[0]))

    def split(self, resume: int, bridge: str = "", draft: Draft | None = None) -> Change:
        """End the head, and go on from word `resume` after the bridge, with the draft's changes."""
        s, pause = self.sentence, self.sentence.pause(self.at)
        stop = s.text.index(pause, s[self.at - 1].end) + len(pause.rstrip(",;:"))
        edits, start = list(draft.change()) if draft else [], s[resume].start
        start -= len(re.search(r"[\"“«(]*$", s.text[:start])[0])  # type: ignore[index]
        joined = next((edit for edit in edits if edit.start == start), None)
        end, text = (joined.end, joined.text) if joined else (start, "")
        if not (bridge or text):
            end, text = start + 1, s.text[start]
        opening = spaced(bridge, text + "x")[:-1]
        edits = [edit for edit in edits if edit != joined]
        edits.append(Edit(stop, end, f". {capitalise(opening)}", "split"))
        return sorted(edits, key=lambda edit: edit.start)

    def closed(self, change: Change) -> Change:
        """A cut in a list: the items left in the head get an `e` before their last."""
        s = self.sentence
        last = max((at for at in s.children(self.parent, "conj") if at < self.at), default=None)
        if last is None or s.kind(start := s.span(last)[0]) in "CB" or s.pause(start) != ",":
            return change
        word = fit("e", s[start].key, None)
        return [Edit(s[start - 1].end, s[start].start, f" {word} ", "split"), *change]


def cut_at(sentence: Sentence, at: int, shortest: int) -> Cut | None:
    """The cut before this word, if it would leave `shortest` words or so on each side."""
    cut, pause = Cut(sentence, at), sentence.pause(at)
    if not _PAUSE.fullmatch(pause) or min(at, len(sentence) - at + 1) < shortest:
        return None
    head = sentence.text[: sentence[at].start]
    bracketed = head.count("(") > head.count(")")
    if bracketed or head[-1] != " " or sentence.root >= at:
        return None
    # After a stop, or a word that opens a clause, the head needs a verb.
    stop = max((n for n in range(1, at) if _opens_clause(sentence, n)), default=0)
    if stop and all(sentence.kind(n) != "V" or sentence.head(n) >= at for n in range(stop, at)):
        return None
    # A small word that leads into the tail cannot end a sentence.
    last = sentence[at - 1].key
    leads = is_function_word(last) and sentence.kind(at - 1) != "R"
    return None if leads or (not pause and _LEADS.fullmatch(last)) else cut


def _opens_clause(s: Sentence, at: int) -> bool:
    relative = (
        s[at].key in ("che", "cui") and s.kind(at) in "RS" and s.before(at) not in ("di", "tra")
    )
    return relative or s.pause(at)[-1:] in (";", ":")


def is_main(s: Sentence, clause: int) -> bool:
    """Whether the clause is the root, is joined to it, or is what it announces."""
    while s.relation(clause) in ("conj", "parataxis"):
        clause = s.head(clause)
    if s.relation(clause) == "ccomp" and s.head(clause) == s.root and _ANNOUNCES.match(s.text):
        return True
    return s.head(clause) == ROOT and not any(
        s.kind(at) == "S" for at in s.children(clause, "mark")
    )


def is_passive(s: Sentence, clause: int) -> bool:
    helpers = s.children(clause, "aux", "cop")
    return s.kind(clause) == "T" and not (helpers and "avere" in s.lemmas(helpers[-1]))
