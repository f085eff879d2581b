"""Diffs, scores and findings for a terminal. Every mark also reads without colour."""

from collections.abc import Iterable, Iterator, Sequence

from rich.table import Table
from rich.text import Text

from lexsimp.audit import Audit
from lexsimp.lexicon.reader import Reader
from lexsimp.outputs import Summary
from lexsimp.report.marks import marks, visible
from lexsimp.report.schooling import schooling
from lexsimp.results import Edit, KeptBack, Paragraph, Rewrite, Scores

_STYLES = {"old": "red", "new": "bold green", "basic": "cyan", "hard": "yellow underline"}
_BRACKETS = {"same": ("", ""), "old": ("[-", "-]"), "new": ("{+", "+}")}
LEGEND = Text("  ").join(
    Text(label, _STYLES[kind])
    for kind, label in {
        "old": "[-removed-]",
        "new": "{+added+}",
        "basic": "basic word",
        "hard": "hard word°",
    }.items()
)


def diff(source: str, edits: Sequence[Edit], reader: Reader) -> Text:
    text = Text()
    for stretch in marks(source, edits, reader):
        change = stretch[0].change
        style, (opening, closing) = _STYLES.get(change, ""), _BRACKETS[change]
        text.append(opening, style)
        for mark in stretch:
            if mark.tier == "hard" and change != "old":
                text.append(visible(mark.text) + "°", _STYLES["hard"])
            else:
                text.append(visible(mark.text), style or (_STYLES["basic"] if mark.tier else ""))
        text.append(closing, style)
    return text


def report(name: str, paragraphs: Iterable[Paragraph], reader: Reader) -> Iterator[Text]:
    """A document's diff, paragraph by paragraph as they come, then its terms and scores."""
    done: list[Paragraph] = []
    for paragraph in paragraphs:
        if not done:
            yield Text.assemble((visible(name), "bold"), "\n", LEGEND, "\n")
        text = diff(paragraph.source, paragraph.edits, reader)
        for kept in paragraph.kept_back:
            text.append(visible(f"\n! {kept_back_line(kept)}"), "magenta")
        yield text.append("\n")
        done.append(paragraph)
    yield _closing(Rewrite("", tuple(done)))


def kept_back_line(kept: KeptBack) -> str:
    return f"kept back, as {kept.reason}: {_short(kept.sentence)}"


def _closing(rewrite: Rewrite) -> Text:
    text = Text()
    if rewrite.terms:
        text.append("Terms of art, kept\n", "bold")
        for term in rewrite.terms:
            text.append(visible(f"  {term.term}"), "yellow").append(
                visible(f": {term.explanation}\n")
            )
        text.append("\n")
    summary = Summary(rewrite.before, rewrite.after, len(rewrite.kept_back))
    return text.append(summary_line(summary), "bold")


def _changes(summary: Summary) -> dict[str, str]:
    before, after = summary.before, summary.after
    return {
        "Gulpease": f"{before.gulpease:.0f} → {after.gulpease:.0f}",
        "basic words": f"{before.basic_per_100:.0f}% → {after.basic_per_100:.0f}%",
        "hard words": f"{before.hard} → {after.hard}",
        "sentences kept back": str(summary.kept_back),
    }


def summary_line(summary: Summary) -> str:
    return " · ".join(f"{name} {value}" for name, value in _changes(summary).items())


def summary_table(rows: dict[str, Summary | None]) -> Table:
    table = Table(box=None)
    for heading in ("file", *_changes(Summary(Scores(), Scores(), 0))):
        table.add_column(heading, overflow="fold")
    for name, summary in sorted(rows.items()):
        table.add_row(Text(visible(name)), *(_changes(summary).values() if summary else ["failed"]))
    return table


def findings(name: str, result: Audit) -> Text:
    text = Text()
    for found in result.findings:
        advice = found.explanation or "; ".join(found.suggestions)
        text.append(visible(f"{name}:{found.line}:{found.column}: {found.kind}: "))
        text.append(visible(_short(found.text)), "yellow")
        text.append(visible(f" ({advice})\n") if advice else "\n")
    scores = result.scores
    text.append(visible(f"{name}: {scores.words} words, {scores.sentences} sentences\n"), "bold")
    if scores.words:
        readers = ", ".join(f"{ease} with {level}" for level, ease in schooling(scores).items())
        tiers = ", ".join(f"{tier} {share:.0f}%" for tier, share in scores.tiers.items())
        text.append(f"  Gulpease {scores.gulpease:.0f}: {readers} schooling\n")
        text.append(f"  basic words {scores.basic_per_100:.0f}%: {tiers}\n")
        text.append(f"  hard words {scores.hard}: {scores.hard_per_100:.1f} per 100\n")
    return text


def _short(text: str) -> str:
    return text if len(text) <= 60 else text[:59] + "…"
