"""What a rewrite gives back, as plain data."""

from dataclasses import dataclass, replace
from typing import Any, Literal

Origin = Literal["glossary", "split", "model"]


@dataclass(frozen=True)
class Edit:
    """Put `text` in place of the source's characters from `start` up to `end`."""

    start: int
    end: int
    text: str
    origin: Origin = "model"
    unsure: bool = False

    def overlaps(self, start: int, end: int) -> bool:
        return start < self.end and self.start < end

    def moved(self, offset: int) -> "Edit":
        return replace(self, start=self.start + offset, end=self.end + offset)


@dataclass(frozen=True)
class Job:
    """One sentence to rewrite, with any names that a trained pipeline found in it."""

    text: str
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """One sentence after the checks: the edits that passed, and why any others were undone."""

    edits: tuple[Edit, ...] = ()
    reasons: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Outcome":
        return cls(tuple(Edit(**edit) for edit in stored["edits"]), tuple(stored["reasons"]))


@dataclass(frozen=True)
class KeptBack:
    sentence: str
    reason: str


@dataclass(frozen=True)
class Term:
    term: str
    explanation: str


@dataclass(frozen=True)
class Scores:
    """Counts that add up over any number of texts, and the indexes that follow from them."""

    words: int = 0
    sentences: int = 0
    letters: int = 0
    hard: int = 0
    fo: int = 0
    au: int = 0
    ad: int = 0

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(
            *(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    @property
    def unbounded_gulpease(self) -> float:
        return 89 + (300 * self.sentences - 10 * self.letters) / max(self.words, 1)

    @property
    def gulpease(self) -> float:
        return min(100, max(0, self.unbounded_gulpease)) if self.words else 100

    def per_100(self, count: int) -> float:
        return 100 * count / max(self.words, 1)

    @property
    def hard_per_100(self) -> float:
        return self.per_100(self.hard)

    @property
    def tiers(self) -> dict[str, float]:
        """The share of words in each tier, per 100."""
        return {
            "FO": self.per_100(self.fo),
            "AU": self.per_100(self.au),
            "AD": self.per_100(self.ad),
        }

    @property
    def basic_per_100(self) -> float:
        return self.per_100(self.fo + self.au + self.ad)


@dataclass(frozen=True)
class Paragraph:
    source: str
    text: str
    edits: tuple[Edit, ...] = ()
    kept_back: tuple[KeptBack, ...] = ()
    terms: tuple[Term, ...] = ()
    before: Scores = Scores()
    after: Scores = Scores()


@dataclass(frozen=True)
class Rewrite:
    text: str
    paragraphs: tuple[Paragraph, ...]

    @property
    def before(self) -> Scores:
        return sum((paragraph.before for paragraph in self.paragraphs), Scores())

    @property
    def after(self) -> Scores:
        return sum((paragraph.after for paragraph in self.paragraphs), Scores())

    @property
    def kept_back(self) -> list[KeptBack]:
        return [kept for paragraph in self.paragraphs for kept in paragraph.kept_back]

    @property
    def terms(self) -> list[Term]:
        return list(dict.fromkeys(term for part in self.paragraphs for term in part.terms))
