"""Precision and recall of the bundled lexicon on running text.

python benchmarks/lexicon_accuracy.py GOLD.tsv  (surface, lemmas, basic 0 or 1, count)
"""

import sys
from collections import Counter
from pathlib import Path

from lexsimp.lexicon.bundled import rows
from lexsimp.lexicon.lexicon import load_lexicon


def main(gold: Path) -> None:
    lexicon = load_lexicon()
    counts: Counter[tuple[bool, bool]] = Counter()
    for _, (surface, _, basic, count) in rows(gold.read_text(encoding="utf-8")):
        counts[surface in lexicon, basic == "1"] += int(count)
    hits = counts[True, True]
    print(f"precision {hits / (hits + counts[True, False]):.2%}")
    print(f"recall    {hits / (hits + counts[False, True]):.2%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
