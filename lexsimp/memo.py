"""Finished rewrites, kept between runs. Any trouble with the file only costs time."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict

from lexsimp.results import Edit, Job, Outcome
from lexsimp.storage import digest, private_path

MAX_SENTENCES = 100_000


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = private_path("rewrites", "sentences.sqlite")
    path.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path, timeout=2)) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS done (key TEXT UNIQUE, value, seal)")
            yield database
    except sqlite3.DatabaseError as error:
        if not isinstance(error, sqlite3.OperationalError):  # damaged, not merely busy or full
            path.unlink(missing_ok=True)
        raise


class Memo:
    """`signature` covers everything but the sentence that a rewrite depends on."""

    def __init__(self, signature: str) -> None:
        self.signature = signature

    def get(self, sentence: Job) -> Outcome | None:
        key = digest(self.signature, sentence)
        try:
            with _database() as database:
                row = database.execute("SELECT value, seal FROM done WHERE key = ?", [key]).fetchone()
        except (sqlite3.Error, OSError):
            return None
        if row is None or row[1] != digest(key, row[0]):
            return None
        stored = json.loads(row[0])
        return Outcome(tuple(Edit(**edit) for edit in stored["edits"]), tuple(stored["reasons"]))

    def put(self, sentence: Job, outcome: Outcome) -> None:
        key, value = digest(self.signature, sentence), json.dumps(asdict(outcome))
        with suppress(sqlite3.Error, OSError), _database() as database:
            row = [key, value, digest(key, value)]
            newest = database.execute("REPLACE INTO done VALUES (?, ?, ?)", row).lastrowid or 0
            database.execute("DELETE FROM done WHERE rowid <= ?", [newest - MAX_SENTENCES])
