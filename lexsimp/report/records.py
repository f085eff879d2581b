"""Results as JSON, one object a line."""

import json
from dataclasses import asdict

from lexsimp.audit import Audit
from lexsimp.report.schooling import schooling
from lexsimp.results import Paragraph, Rewrite, Scores


def json_line(record: object) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"


def _scores(scores: Scores) -> dict[str, object]:
    return {
        "words": scores.words,
        "sentences": scores.sentences,
        "gulpease": round(scores.gulpease, 1) if scores.words else None,
        "hard_per_100": round(scores.hard_per_100, 2),
        "basic_per_100": round(scores.basic_per_100, 2),
        "tiers": {tier: round(share, 2) for tier, share in scores.tiers.items()},
    }


def _outcome(part: Paragraph | Rewrite) -> dict[str, object]:
    return {
        "text": part.text,
        "before": _scores(part.before),
        "after": _scores(part.after),
        "kept_back": list(map(asdict, part.kept_back)),
        "terms": list(map(asdict, part.terms)),
    }


def rewrite_record(name: str, rewrite: Rewrite) -> dict[str, object]:
    paragraphs = [
        {"source": part.source, **_outcome(part), "edits": list(map(asdict, part.edits))}
        for part in rewrite.paragraphs
    ]
    return {"file": name, **_outcome(rewrite), "paragraphs": paragraphs}


def audit_record(name: str, result: Audit) -> dict[str, object]:
    found = {
        kind.replace(" ", "_") + "s": [vars(finding) for finding in result.of_kind(kind)]
        for kind in ("hard word", "heavy phrase", "long sentence")
    }
    return {"file": name, **_scores(result.scores), "schooling": schooling(result.scores), **found}
