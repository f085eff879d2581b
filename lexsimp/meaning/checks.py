"""Whether a rewrite still says what its source says."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lexsimp.lexicon.reader import Reader
from lexsimp.meaning.chatter import chatter
from lexsimp.meaning.content import Similarity, content_change
from lexsimp.meaning.logic import logic_change
from lexsimp.text.facts import find_facts, names, numbers
from lexsimp.text.words import find_words


def fact_change(source: str, rewrite: str) -> str | None:
    before, after = find_facts(source), find_facts(rewrite)
    old, new = find_words(source), find_words(rewrite)
    for difference, fate in ((before - after, "lost"), (after - before, "invented")):
        if difference:
            return f"“{next(iter(difference))}” was {fate}"
    if numbers(source, old) != numbers(rewrite, new):
        return "numbers changed places"
    for text, words, others, fate in ((source, old, new, "lost"), (rewrite, new, old, "invented")):
        present = {word.key for word in others if not word.text.islower()}
        if missing := [name.text for name in names(text, words) if name.key not in present]:
            return f"the name “{missing[0]}” was {fate}"
    return None


@dataclass(frozen=True)
class Checks:
    reader: Reader
    similarity: Similarity

    def failure(
        self, source: str, rewrite: str, vetted: str | None = None, names: Sequence[str] = ()
    ) -> str | None:
        """Why the rewrite cannot be used, if it cannot.

        `vetted` is the source with the glossary's own swaps, whose wording is taken on trust.
        """
        vetted = source if vetted is None else vetted
        return (
            self.broken_rule(source, rewrite, vetted)
            or next((f"the name “{name}” was lost" for name in names if name not in rewrite), None)
            or content_change(vetted, rewrite, self.reader, self.similarity)
        )

    def broken_rule(self, source: str, rewrite: str, vetted: str | None = None) -> str | None:
        """The checks that need no encoder."""
        return (
            chatter(vetted or source, rewrite)
            or fact_change(source, rewrite)
            or self._lost_term(source, rewrite)
            or logic_change(vetted or source, rewrite)
        )

    def _lost_term(self, source: str, rewrite: str) -> str | None:
        before, after = (self.reader.kept(text, find_words(text)) for text in (source, rewrite))
        lost = Counter(m.entry.name for m in before) - Counter(m.entry.name for m in after)
        return f"the term “{next(iter(lost))}” was lost" if lost else None

    def is_simpler(self, source: str, rewrite: str) -> bool:
        """Fewer hard words and heavy phrases or, with as many, a higher Gulpease."""

        def difficulty(text: str) -> tuple[int, float]:
            words = find_words(text)
            # Each counts once: a split may have to say one again.
            hard = {word.key for word in self.reader.hard_words(text, words)}
            heavy = {
                match.entry
                for match in self.reader.matches(text, words)
                if match.entry.is_general
                and not any(map(self.reader.is_hard, words[match.first : match.last]))
            }
            return len(hard) + len(heavy), -self.reader.score(text, words).unbounded_gulpease

        return difficulty(rewrite) < difficulty(source)
