"""A lexicon: the surface forms that count as basic, each with its lemma and tier."""

import gzip
import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from lexsimp.errors import InputError
from lexsimp.lexicon.bundled import LEXICONS
from lexsimp.storage import write_atomically
from lexsimp.text.encoding import decode
from lexsimp.text.words import fold

TIERS = ("FO", "AU", "AD")
HEADER = "# lexsimp lexicon 1"


@dataclass(frozen=True, eq=False)
class Lexicon:
    # form -> "tier<TAB>lemma,lemma", split only on demand: most forms are never asked for.
    forms: dict[str, str]

    def __contains__(self, word: str) -> bool:
        return fold(word) in self.forms

    def tier(self, word: str) -> str | None:
        return self.forms.get(fold(word), "")[:2] or None

    def lemmas(self, word: str) -> list[str]:
        """The word's basic lemmas, likeliest first; none if it is not basic."""
        entry = self.forms.get(fold(word))
        return entry[3:].split(",") if entry else []

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256("\n".join(self.forms).encode()).hexdigest()[:16]

    def save(self, path: Path) -> None:
        lines = [HEADER, *(f"{form}\t{self.forms[form]}" for form in sorted(self.forms))]
        data = "\n".join([*lines, ""]).encode()
        write_atomically(path, gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


def load_lexicon(path: Path | None = None, tiers: Collection[str] = TIERS) -> Lexicon:
    """Read a lexicon made by `lexsimp lexicon build`, or else the bundled one."""
    return _parse((path or LEXICONS / "nvdb.tsv.gz").read_bytes(), path, frozenset(tiers))


@lru_cache(maxsize=4)
def _parse(data: bytes, path: Path | None, tiers: frozenset[str]) -> Lexicon:
    try:
        packed = path is None or path.suffix == ".gz"
        header, *lines = decode(gzip.decompress(data) if packed else data).text.splitlines()
        forms = dict(line.split("\t", 1) for line in lines if line)
    except (ValueError, OSError, EOFError, InputError):
        header = ""
    if header.strip() != HEADER:
        raise InputError(f"{path}: not a lexicon; make one with 'lexsimp lexicon build'")
    if tiers != set(TIERS):
        forms = {form: entry for form, entry in forms.items() if entry[:2] in tiers}
    return Lexicon(forms)
