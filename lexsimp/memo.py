"""Finished rewrites, kept between runs. Any trouble with the file only costs time."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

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
    """JSON values by subject. `signature` covers all else that a value depends on."""

    def __init__(self, signature: str) -> None:
        self.signature = signature

    def get(self, subject: object) -> Any:
        key = digest(self.signature, subject)
        try:
            with _database() as database:
                row = database.execute(
                    "SELECT value, seal FROM done WHERE key = ?", [key]
                ).fetchone()
        except (sqlite3.Error, OSError):
            return None
        return json.loads(row[0]) if row and row[1] == digest(key, row[0]) else None

    def put(self, subject: object, value: object) -> None:
        key, text = digest(self.signature, subject), json.dumps(value)
        with suppress(sqlite3.Error, OSError), _database() as database:
            row = [key, text, digest(key, text)]
            newest = database.execute("REPLACE INTO done VALUES (?, ?, ?)", row).lastrowid or 0
            database.execute("DELETE FROM done WHERE rowid <= ?", [newest - MAX_SENTENCES])
