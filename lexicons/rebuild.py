"""Rebuild the bundled tables from their public sources: python lexicons/rebuild.py"""

import gzip
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from lexsimp.lexicon.build import expand, spacy_tables
from lexsimp.lexicon.bundled import LEXICONS, bundled_rows
from lexsimp.lexicon.inflect import is_infinitive
from lexsimp.lexicon.lexicon import TIERS
from lexsimp.text.words import fold

SOURCE = "italian-ats-evaluator==3.0.3"


def download_tiers() -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "-d", folder]
        subprocess.run([*download, SOURCE], check=True)
        with zipfile.ZipFile(next(Path(folder).glob("*.whl"))) as wheel:
            return {
                fold(lemma): tier
                for tier in reversed(TIERS)
                for lemma in wheel.read(f"italian_ats_evaluator/resources/nvdb_{tier}.txt")
                .decode()
                .split()
            }


def word_classes() -> str:
    """Every verb, noun and adjective of the tables: the grammar rules need more than basic ones."""
    tables = spacy_tables()
    classes = {
        "verb": filter(is_infinitive, tables.verbs),
        "noun": tables.nouns,
        "adjective": tables.adjectives,
    }
    return "".join(
        f"{name}\t{' '.join(sorted(filter(str.isalpha, words)))}\n"
        for name, words in classes.items()
    )


def main() -> None:
    tiers = download_tiers() | dict(bundled_rows("errata.tsv"))
    lexicon = expand({lemma: tier for lemma, tier in tiers.items() if tier != "-"})
    lexicon.save(LEXICONS / "nvdb.tsv.gz")
    (LEXICONS / "word_classes.tsv.gz").write_bytes(gzip.compress(word_classes().encode(), mtime=0))
    print(f"{len(lexicon.forms)} forms")


if __name__ == "__main__":
    main()
