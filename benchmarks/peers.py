"""Source words a second: lexsimp and its peers, on the same model, cores, prompt and sentences.

python benchmarks/peers.py CORPUS.jsonl --llama-server PATH --gguf q8.gguf --gguf q4.gguf

Loading, and reading the prompt's shared prefix, are left out for all. The peers are not
dependencies: build llama.cpp natively, and convert the model with its own script.
"""

import argparse
import json
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
from ugld import UGLD_Towards, UGLDTowardsConfig

from lexsimp import Settings, Simplifier
from lexsimp.experiments.corpus import read_corpus
from lexsimp.lexicon.lexicon import load_lexicon
from lexsimp.model.hub import locate, revision
from lexsimp.model.load import load_model, load_tokenizer
from lexsimp.model.prompt import build_prompt
from lexsimp.model.vocabulary import Vocabulary
from lexsimp.text.sentences import pieces
from lexsimp.text.words import word_keys

FOLDER = locate(Settings().model)
TOKENIZER = load_tokenizer(FOLDER)
PROMPT = build_prompt(TOKENIZER, splitting=True)


def report(name: str, sentences: Sequence[str], work: Callable[[], object]) -> None:
    words, start = sum(len(word_keys(sentence)) for sentence in sentences), time.perf_counter()
    work()
    print(
        f"{name:34}{words / (time.perf_counter() - start):6.2f} words/s ({words} words)", flush=True
    )


def prompt_for(sentence: str) -> list[int]:
    return [*PROMPT.prefix, *TOKENIZER.encode(sentence, add_special_tokens=False), *PROMPT.suffix]


def time_lexsimp(name: str, sentences: Sequence[str], **options: Any) -> None:
    simplifier = Simplifier(Settings(cache=False, **options))
    simplifier.load()
    report(name, sentences, lambda: list(simplifier.stream(sentences)))


def time_llama(server: str, gguf: Path, sentences: Sequence[str], slots: int) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def post(path: str, **body: object) -> Any:
        request = urllib.request.Request(
            f"http://127.0.0.1:{port}{path}", json.dumps(body).encode()
        )
        request.add_header("Content-Type", "application/json")
        return json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request))

    def complete(sentence: str) -> Any:
        return post("/completion", prompt=prompt_for(sentence), temperature=0, n_predict=400)

    with tempfile.TemporaryDirectory() as saved:
        options = f"--host 127.0.0.1 --port {port} -np {slots} -c {1024 * slots} --cache-ram 0"
        command = [server, "-m", gguf, "-t", str(torch.get_num_threads()), *options.split()]
        process = subprocess.Popen([*command, "--slot-save-path", saved], stderr=subprocess.DEVNULL)
        try:
            while process.poll() is None:
                try:
                    post("/completion", prompt=PROMPT.prefix, n_predict=1, id_slot=0)
                    break
                except OSError:
                    time.sleep(1)
            post("/slots/0?action=save", filename="prefix")
            for slot in range(1, slots):
                post(f"/slots/{slot}?action=restore", filename="prefix")
            with ThreadPoolExecutor(slots) as pool:
                answers: list[Any] = []
                longest_first = sorted(sentences, key=len, reverse=True)
                report(
                    f"llama.cpp {gguf.name}",
                    sentences,
                    lambda: answers.extend(pool.map(complete, longest_first)),
                )
            assert min(answer["timings"]["cache_n"] for answer in answers) >= len(PROMPT.prefix)
        finally:
            process.terminate()


@torch.inference_mode()
def time_transformers(sentence: str) -> None:
    """One sentence, as it is so slow: float32 reads the prefix faster, bfloat16 writes faster."""
    model = load_model(FOLDER, torch.device("cpu"), "float32")
    prefix = model(torch.tensor([PROMPT.prefix]), use_cache=True, logits_to_keep=1).past_key_values
    for layer in prefix.layers:
        layer.keys, layer.values = layer.keys.bfloat16(), layer.values.bfloat16()
    model.bfloat16()
    green = Vocabulary(TOKENIZER, (), f"models/{revision(FOLDER)}").green_ids(load_lexicon())
    steering = UGLD_Towards(UGLDTowardsConfig(green, alpha_max=0.8, tau=0.5, prior="renorm"))
    options = {
        "do_sample": False,
        "use_cache": True,
        "max_new_tokens": 200,
        "past_key_values": prefix,
    }
    ids = torch.tensor([prompt_for(sentence)])
    report(
        "transformers with ugld, bfloat16",
        [sentence],
        lambda: model.generate(ids, logits_processor=[steering], **options),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--llama-server")
    parser.add_argument("--gguf", type=Path, action="append", default=[])
    parser.add_argument("--slots", type=int, default=16)
    arguments = parser.parse_args()
    texts = [record["source"] for record in read_corpus(arguments.corpus)]
    sentences = [text[start:end] for text in texts for start, end in pieces(text)]
    time_lexsimp("lexsimp, default pipeline", sentences)
    time_lexsimp("lexsimp, --no-anchor --no-checks", sentences, anchor=False, checks=False)
    for gguf in arguments.gguf:
        time_llama(arguments.llama_server, gguf, sentences, arguments.slots)
    time_transformers(sorted(sentences, key=len)[len(sentences) // 2])


if __name__ == "__main__":
    main()
