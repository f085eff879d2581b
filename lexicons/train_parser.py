"""Train the parser on the bundled treebank: python lexicons/train_parser.py [--test TREES.tsv]"""

import argparse
import gzip
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import cross_entropy

from lexsimp.grammar.labels import RELATIONS, ROOT, TAGS, Analysis
from lexsimp.grammar.network import Network
from lexsimp.grammar.parser import WEIGHTS, Parser
from lexsimp.lexicon.bundled import LEXICONS
from lexsimp.settings import Settings

EPOCHS = 16
BATCH_WORDS = 320
Example = tuple[Tensor, Tensor, Tensor]  # vectors, marks, and each word's tag, head and relation


def trees(table: str) -> Iterator[tuple[str, list[Analysis]]]:
    for line in table.splitlines():
        text, labels = line.split("\t")
        words = (label.split(":") for label in labels.split())
        yield text, [Analysis(tag, int(head) - 1, relation) for tag, head, relation in words]


def targets(tree: Sequence[Analysis]) -> Tensor:
    return torch.tensor(
        [
            (TAGS.index(w.tag), at if w.head == ROOT else w.head, RELATIONS.index(w.relation))
            for at, w in enumerate(tree)
        ]
    )


def batches(examples: Sequence[Example]) -> list[list[Example]]:
    by_length = defaultdict(list)
    for example in random.sample(examples, len(examples)):
        by_length[len(example[0])].append(example)
    found = [
        group[start : start + BATCH_WORDS // length]
        for length, group in by_length.items()
        for start in range(0, len(group), BATCH_WORDS // length)
    ]
    return random.sample(found, len(found))


def train(examples: Sequence[Example], epochs: int = EPOCHS) -> Network:
    random.seed(0)
    torch.manual_seed(0)
    network = Network(examples[0][0].shape[1])
    optimiser = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.95), weight_decay=0.05, fused=True
    )
    steps = epochs * len(batches(examples))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 2e-3, steps, pct_start=0.08, cycle_momentum=False
    )
    for epoch in range(epochs):
        for batch in batches(examples):
            vectors, marks, wanted = map(torch.stack, zip(*batch, strict=True))
            scores = network(vectors.float(), marks)
            guesses = scores.tags, scores.heads, network.relations(scores.states, wanted[..., 1])
            pairs = zip(guesses, wanted.unbind(-1), strict=True)
            loss = torch.stack([cross_entropy(g.mT, w, reduction="sum") for g, w in pairs]).sum()
            optimiser.zero_grad()
            (loss / BATCH_WORDS).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
            schedule.step()
        print(f"epoch {epoch + 1} of {epochs}", flush=True)
    return network.eval()


def report(parser: Parser, table: str) -> None:
    pairs = [p for text, tree in trees(table) for p in zip(parser(text), tree, strict=True)]
    for name in ("tag", "head", "relation"):
        same = sum(getattr(ours, name) == getattr(theirs, name) for ours, theirs in pairs)
        print(f"{name}: {same / len(pairs):.1%} of {len(pairs)} words")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--test", type=Path, help="score the bundled parser on these trees")
    parser = Parser(Settings().grammar_model)
    if test := arguments.parse_args().test:
        report(parser, test.read_text(encoding="utf-8"))
        return
    table = gzip.decompress((LEXICONS / "treebank.tsv.gz").read_bytes()).decode()
    network = train([(*parser.inputs(text), targets(tree)) for text, tree in trees(table)])
    save_file(network.half().state_dict(), WEIGHTS)


if __name__ == "__main__":
    main()
