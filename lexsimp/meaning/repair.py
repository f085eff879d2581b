"""Undo only the edits that fail the checks."""

from collections.abc import Sequence

from lexsimp.meaning.checks import Checks
from lexsimp.results import Edit, Outcome
from lexsimp.text.edits import apply_edits


def repair(
    source: str, edits: Sequence[Edit], checks: Checks, names: Sequence[str] = ()
) -> Outcome:
    def failure(chosen: Sequence[Edit]) -> str | None:
        vetted = apply_edits(source, (edit for edit in chosen if edit.origin != "model"))
        return checks.failure(source, apply_edits(source, chosen), vetted, names)

    kept, reasons = list(edits), []
    if edits and failure(edits):
        kept = []
        for edit in edits:
            if reason := failure([*kept, edit]):
                reasons.append(reason)
            else:
                kept.append(edit)
    if kept and not checks.is_simpler(source, apply_edits(source, kept)):
        kept = []
    return Outcome(tuple(kept), tuple(reasons))
