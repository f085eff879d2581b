"""How many labelled rewrites the checks refuse, at each threshold of word similarity.

python benchmarks/calibrate_checks.py LABELS.jsonl  (source, rewrite, meaning: ok, minor or major)
"""

import sys
from pathlib import Path

from lexsimp import Reader, Settings
from lexsimp.experiments.corpus import read_corpus
from lexsimp.meaning.checks import Checks
from lexsimp.meaning.content import content_matches
from lexsimp.model.encoder import Encoder


def main(path: Path) -> None:
    reader, similarity = Reader.load(Settings()), Encoder(Settings().meaning_model).similarity
    checks = Checks(reader, similarity)
    judged: dict[str, list[tuple[bool, float]]] = {"major": [], "minor": [], "ok": []}
    for record in read_corpus(path, ["rewrite", "meaning"]):
        pair = record["source"], record["rewrite"]
        weakest = min(content_matches(*pair, reader, similarity), default=(1.0, ""))[0]
        judged[record["meaning"]].append((bool(checks.broken_rule(*pair)), weakest))
    for threshold in (0, 0.4, 0.5, 0.6, 0.7, 0.8):
        refused = (
            f"{label} {sum(broken or weakest < threshold for broken, weakest in rows)}/{len(rows)}"
            for label, rows in judged.items()
        )
        print(f"threshold {threshold:.1f}: refused", *refused, sep="  ")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
