"""Tiny real models, and the command run as a user runs it."""

import os
import subprocess
import sys

import pytest

from lexsimp import Reader, Settings

HARD = "Al fine di agevolare i residenti, il Comune effettuerà la pulizia entro 20 giorni."
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


@pytest.fixture(autouse=True)
def own_folders(request, tmp_path, monkeypatch):
    if not request.node.get_closest_marker("default_model"):
        monkeypatch.setenv("LEXSIMP_CACHE", str(tmp_path / "cache"))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture(scope="session")
def reader():
    return Reader.load(Settings())


@pytest.fixture(scope="session")
def tokenizer():
    from tokenizers import ByteLevelBPETokenizer
    from transformers import PreTrainedTokenizerFast

    from lexsimp.lexicon.bundled import LEXICONS

    backend = ByteLevelBPETokenizer()
    text = (LEXICONS / "glossary.tsv").read_text(encoding="utf-8").replace("\t", " ").splitlines()
    specials = ["<|im_start|>", "<|im_end|>"]
    backend.train_from_iterator(text, 3000, special_tokens=specials, show_progress=False)
    return PreTrainedTokenizerFast(
        tokenizer_object=backend._tokenizer, eos_token="<|im_end|>", chat_template=TEMPLATE
    )


def random_model(tokenizer, architecture="llama", **options):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM

    torch.manual_seed(0)
    config = AutoConfig.for_model(
        architecture,
        vocab_size=len(tokenizer),
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        eos_token_id=tokenizer.eos_token_id,
        bos_token_id=None,
        pad_token_id=None,
        **options,
    )
    return AutoModelForCausalLM.from_config(config).eval()


@pytest.fixture(scope="session")
def tiny_model(tokenizer, tmp_path_factory):
    """Untrained, so it finds every token about as likely: it prefers the shorter wording."""
    folder = tmp_path_factory.mktemp("model")
    random_model(tokenizer).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture
def tiny(tiny_model):
    return Settings(model=tiny_model, meaning_model=tiny_model)


@pytest.fixture
def flags(tiny_model):
    return ["--model", tiny_model, "--meaning-model", tiny_model]


@pytest.fixture
def cli(monkeypatch, capfd):
    """Run the command in this process, where torch is already loaded."""
    import io
    import logging

    from lexsimp.cli.main import run

    def call(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        monkeypatch.setattr(sys, "argv", ["lexsimp", *map(str, arguments)])
        logging.getLogger("lexsimp").handlers.clear()
        capfd.readouterr()
        with pytest.raises(SystemExit) as stop:
            run()
        return subprocess.CompletedProcess(arguments, stop.value.code, *capfd.readouterr())

    return call


def spawn(*arguments, python=(), **options):
    """Run the command in a process of its own."""
    command = [sys.executable, *python, "-m", "lexsimp", *map(str, arguments)]
    environment = os.environ | options.pop("env", {})
    return subprocess.run(command, capture_output=True, text=True, env=environment, **options)
