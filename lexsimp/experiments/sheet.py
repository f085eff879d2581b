"""A blind, shuffled sheet for labelling meaning, and the labels read back."""

import csv
import io
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from lexsimp.errors import InputError
from lexsimp.experiments.systems import System
from lexsimp.storage import digest
from lexsimp.text.encoding import read_text

_COLUMNS = ("item", "source", "rewrite", "meaning", "grammatical")


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""

    def inert(cell: object) -> object:
        risky = isinstance(cell, str) and cell.lstrip(" ").startswith(tuple("=+-@\t\r"))
        return f"'{cell}" if risky else cell

    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(
        map(inert, row) for row in rows
    )
    return text.getvalue()


def _item(source: str, rewrite: str) -> str:
    """Names the pair, not its writer: the sheet needs no key, and equal rewrites share a label."""
    return "i" + digest(source, rewrite)[:10]


def blind_sheet(sources: Sequence[str], systems: Sequence[System], seed: int) -> bytes:
    shuffler, rows = random.Random(seed), {}
    for at, source in shuffler.sample(list(enumerate(sources)), len(sources)):
        rewrites = sorted({system.rewrites[at] for system in systems})
        for rewrite in shuffler.sample(rewrites, len(rewrites)):
            rows[_item(source, rewrite)] = (source, rewrite, "", "")
    return as_csv([_COLUMNS, *((item, *row) for item, row in rows.items())]).encode("utf-8-sig")


def read_labels(path: Path) -> dict[str, tuple[str, str]]:
    text = read_text(path)
    delimiter = max(",;\t", key=text.partition("\n")[0].count)  # Italian Excel saves with ;
    reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval="")
    if not {"item", "meaning"} <= set(reader.fieldnames or ()):
        raise InputError(f"{path}: no 'item' and 'meaning' columns; fill in a sheet from --sheet")
    labels = {}
    for row in reader:
        meaning, grammatical = row["meaning"].strip().lower(), row.get("grammatical", "").strip()
        if meaning not in ("", "ok", "minor", "major") or grammatical not in ("", "0", "1"):
            raise InputError(
                f"{path}:{reader.line_num}: meaning is ok, minor or major; grammatical is 1 or 0"
            )
        labels[row["item"]] = meaning, grammatical
    return labels


def add_labels(system: System, sources: Sequence[str], labels: dict[str, tuple[str, str]]) -> None:
    for source, rewrite, measures in zip(sources, system.rewrites, system.measures, strict=True):
        meaning, grammatical = labels.get(_item(source, rewrite), ("", ""))
        measures["labelled_per_100"] = 100 * bool(meaning), 1
        measures["major_per_100"] = 100 * (meaning == "major"), bool(meaning)
        measures["minor_per_100"] = 100 * (meaning == "minor"), bool(meaning)
        measures["ungrammatical_per_100"] = 100 * (grammatical == "0"), bool(grammatical)
