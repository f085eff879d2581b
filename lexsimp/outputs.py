"""Write results, remembering what was written: to resume a run, and to spare a user's edits."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import xxhash

from lexsimp.errors import InputError
from lexsimp.results import Scores
from lexsimp.storage import digest, recall, store, write_atomically


@dataclass(frozen=True)
class Summary:
    before: Scores
    after: Scores
    kept_back: int


def fingerprint(path: Path | None) -> str:
    """Empty where there is nothing to lose."""
    data = path.read_bytes() if path and path.is_file() else b""
    return xxhash.xxh3_128_hexdigest(data) if data else ""


def require_writable(target: Path, format: str, name: str) -> None:
    """Refuse a file name that promises a format which would not be written."""
    if target.suffix.lower() == ".pdf":
        raise InputError(f"{name}: a PDF cannot be written; give the output a .md or .txt name")
    if target.suffix.lower() == ".docx" and format != "docx":
        raise InputError(f"{name}: only a .docx can be saved as .docx; choose another output")


REVIEWED = (
    "reviewed"  # the recipe of a file that holds someone's decisions: it cannot be made again
)


class Output:
    """`recipe` covers the input and all the settings that the file's content depends on."""

    def __init__(self, path: Path, recipe: str, overwrite: bool) -> None:
        self.path, self._recipe, self._overwrite = path, recipe, overwrite
        self._entry = f"outputs/{digest(path.resolve())}"
        self._record = json.loads(bytes(recall(self._entry) or b"{}"))
        self._found = fingerprint(path)

    @property
    def finished(self) -> Summary | None:
        """The summary of an earlier run, if that wrote this very file in this very way."""
        if (self._record.get("recipe"), self._record.get("written")) != (self._recipe, self._found):
            return None
        before, after, kept_back = self._record["summary"].values()
        return Summary(Scores(**before), Scores(**after), kept_back) if self._found else None

    def guard(self) -> None:
        ours = ("", self._record.get("written"), self._record.get("replaced"))
        reviewed = self._found and self._record.get("recipe") == REVIEWED
        if not self._overwrite and (reviewed or self._found not in ours):
            cause = "was reviewed or edited after the rewrite" if self._record else "already exists"
            raise InputError(f"{self.path} {cause}; move it, or overwrite it with --force")

    def write(self, data: bytes, summary: Summary) -> None:
        if fingerprint(self.path) != self._found:
            raise InputError(f"{self.path} was changed during the run; it is left as it is")
        # Recorded first, with what it replaces: a kill in between then raises no false alarm.
        written = xxhash.xxh3_128_hexdigest(data)
        record = {"recipe": self._recipe, "written": written, "summary": asdict(summary)}
        store(self._entry, json.dumps(record | {"replaced": self._found}).encode())
        if written != self._found:
            write_atomically(self.path, data)
        store(self._entry, json.dumps(record).encode())
