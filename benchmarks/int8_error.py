"""Mean KL divergence of the int8 model from the float32 one. Needs 16 GB of memory.

python benchmarks/int8_error.py TEXT
"""

import sys
from pathlib import Path

import torch

from lexsimp import Settings
from lexsimp.model.hub import locate
from lexsimp.model.load import load_model, load_tokenizer
from lexsimp.text.encoding import read_text


@torch.inference_mode()
def main(path: Path) -> None:
    folder = locate(Settings().model)
    ids = load_tokenizer(folder)(read_text(path), return_tensors="pt")["input_ids"][:, :400]
    exact, rounded = (
        load_model(folder, torch.device("cpu"), precision)(ids).logits[0].log_softmax(-1)
        for precision in ("float32", "int8")
    )
    print(f"mean KL {(exact.exp() * (exact - rounded)).sum(-1).mean():.4f} on {len(exact)} tokens")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
