"""Changes to some words of a sentence, with the small words around them kept right."""

from collections.abc import Sequence

from lexsimp.grammar.sentence import Sentence
from lexsimp.results import Edit
from lexsimp.text.articles import PARTS, agreements, fit, join, preposition_of, spaced
from lexsimp.text.words import match_case

Change = Sequence[Edit]  # edits that stand or fall together, in order


class Draft:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self._stretches: dict[int, tuple[int, str]] = {}  # first word -> the end, and the new text

    def put(self, first: int, text: str, end: int | None = None) -> None:
        end = end or first + 1
        if not text and end in self._stretches:  # the next words take these ones' place, and case
            end, text = self._stretches.pop(end)
        self._stretches[first] = end, text

    def word(self, at: int) -> str:
        return self._stretches[at][1] if at in self._stretches else self.sentence[at].key

    def fit_before(self, at: int, agreement: str | None) -> None:
        """Suit an article, or `e` or `a`, to the sound that now follows it."""
        before = self.word(at - 1)
        is_pronoun = self.sentence.kind(at - 1) == "R" and not before.endswith("'")
        if self.sentence.before(at) and before and self.word(at) and not is_pronoun:
            if (fitted := fit(before, self.word(at), agreement)) != before:
                self.put(at - 1, fitted)

    def relink(self, at: int, new: str) -> bool:
        """Make `new` the preposition of the phrase that starts here, and of those joined to it.

        False if the parser cannot tell which those are.
        """
        s = self.sentence
        old, head = preposition_of(s[at].key), at
        while s.head(head) > head and s.span(s.head(head))[0] >= at:
            head = s.head(head)
        self._link(at, new)
        for later in range(head + 1, len(s)) if old != new else ():
            start = s.span(later)[0]
            start += s.kind(start) == "C"
            same = s[start].key in PARTS and preposition_of(s[start].key) in (old, "")
            if s.relation(later) == "conj" and (same or agreements(s[start].key)):
                if s.is_doubtful(later, head):
                    return False
                if s.head(later) == head:
                    self._link(start, new)
                    self.fit_before(start, None)
        stranded = (
            s.kind(later - 1) == "C" and preposition_of(self.word(later)) == old != new
            for later in range(head + 1, len(s))
            if s.kind(later + 1) == s.kind(head) == "I"
        )
        return not any(stranded)

    def _link(self, at: int, new: str) -> None:
        s, end = self.sentence, at + 1
        if s[at].key not in PARTS:
            self.put(at, spaced(fit(new, s[at].key, None), s[at].text) if new else s[at].text)
            return
        article = PARTS[s[at].key][1]
        if not article and PARTS.get(s.after(at), ("x",))[0] == "":
            article, end = s.after(at), end + 1
        self.put(at, fit(join(new, article), s[end].key or "-", None), end)

    def change(self) -> Change:
        s, edits = self.sentence, []
        for first, (end, text) in sorted(self._stretches.items()):
            start, stop = s[first].start, s[end - 1].end
            gap = s.text[stop : s[end].start]
            if text and not s[first].text.islower() and text[0].islower():
                text = match_case(
                    text, s[first].text[0] if len(s[first].key) < 3 else s[first].text
                )
            if gap == " " and (not text or spaced(text, "x") == text + "x"):
                stop += 1
            elif not gap and s[end].key and text and spaced(text, "x") != text + "x":
                text += " "
            if s.text[start:stop] != text:
                edits.append(Edit(start, stop, text, "glossary"))
        return edits
