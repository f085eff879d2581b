"""A corpus: JSON Lines with a `source` field, or any document's paragraphs."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lexsimp.errors import InputError
from lexsimp.files import find_inputs
from lexsimp.text.encoding import read_text

Record = dict[str, Any]


def read_corpus(path: Path, fields: Sequence[str] = ()) -> list[Record]:
    """Every record has `source` and these fields, as text."""
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        lines = read_text(path).split("\n")
    else:
        lines = [block.text for task in find_inputs([path]) for block in task.open().blocks]
        if not "".join(lines).startswith("{"):
            lines = [json.dumps({"source": line}) for line in lines]
    records = [
        _record(line, f"{path}:{n}", fields) for n, line in enumerate(lines, 1) if line.strip()
    ]
    if not records:
        raise InputError(f"{path}: the corpus is empty")
    return records


def _record(line: str, place: str, fields: Sequence[str]) -> Record:
    try:
        record = json.loads(line)
    except ValueError as error:
        raise InputError(f"{place}: not valid JSON; write one object a line") from error
    for field in ("source", *fields):
        if not isinstance(record, dict) or not isinstance(record.get(field), str):
            raise InputError(f"{place}: no text field named '{field}'")
    return record  # type: ignore[no-any-return]
