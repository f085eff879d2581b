"""One flag for each setting, declared once for all the commands that take it."""

import inspect
from collections.abc import Callable
from dataclasses import Field, fields
from functools import wraps
from pathlib import Path
from types import GenericAlias
from typing import Annotated, Any, get_args

import typer

from lexsimp.settings import STRATEGIES, Settings

Command = Callable[..., None]
Paths = Annotated[
    list[Path] | None,
    typer.Argument(metavar="PATH", help="Files or folders; none, or -, reads standard input."),
]

_PANELS = {
    "Words": {
        "level": "light swaps words; standard also splits sentences; strong pushes hardest.",
        "keep": "A term that must stay as it is. Repeat for more.",
        "avoid": "A word to steer away from. Repeat for more.",
        "glossary": "A glossary file that adds to the bundled one. Repeat for more.",
        "lexicon": "A lexicon made by 'lexsimp lexicon build', in place of the bundled one.",
        "tiers": "The tiers that count as basic, such as FO,AU.",
        "spacy_model": "A trained spaCy pipeline for lemmas and names, such as it_core_news_sm.",
    },
    "Model": {
        "model": "A transformers chat model: its Hugging Face name, or a folder.",
        "grammar_model": "A folder with a copy of the encoder that the parser reads.",
        "meaning_model": "The small encoder that checks words written by the model.",
        "device": "auto, cpu, cuda, cuda:N or mps.",
        "precision": "int8, float32, bfloat16 or float16; auto is int8 on a CPU, half on a GPU.",
        "batch_size": "Sentences in progress at once.",
        "cache": "Read and write finished rewrites in the cache.",
    },
    "Research": {
        "strategy": f"{', '.join(STRATEGIES)}; or a green and a red one joined by +.",
        "gate": "Push only where the model is unsure (entropy), or always (fixed).",
        "alpha": "α_max, the green prior's largest share, from 0 to 1.",
        "penalty": "λ_max, the largest penalty on red tokens and hard words.",
        "bias": "What logit-bias adds to green tokens.",
        "tau": "τ, the entropy in nats at which the gate is half open. Calibrated if not given.",
        "softness": "s, how gradually the gate opens.",
        "top_k": "K, for the top-k priors and shapes.",
        "temperature": "0 is greedy; above 0 samples.",
        "top_p": "Sample only from the likeliest tokens that reach this mass.",
        "seed": "The seed for sampling.",
        "anchor": "Copy the source, and leave it only to swap a word or split a sentence.",
        "checks": "Check the meaning, and undo what fails.",
    },
}
_METAVARS = {
    "level": "LEVEL",
    "keep": "TERM",
    "avoid": "WORD",
    "glossary": "FILE",
    "lexicon": "FILE",
    "tiers": "TIERS",
    "precision": "NAME",
    "gate": "GATE",
}


def _flag(name: str, kind: Any, **details: Any) -> inspect.Parameter:
    """None stands for a flag that was not given, so that the settings file can speak."""
    if isinstance(kind, GenericAlias):
        kind = GenericAlias(list, get_args(kind)[0])
    annotation = Annotated[kind | None, typer.Option(**details)]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _setting_flag(field: Field[Any], text: str, panel: str) -> inspect.Parameter:
    default = ",".join(field.default) if isinstance(field.default, tuple) else field.default
    if default not in ("", None):
        text += f" Default: {'on' if default is True else default}."
    details = {"rich_help_panel": panel, "show_default": False}
    return _flag(field.name, field.type, help=text, metavar=_METAVARS.get(field.name), **details)


def with_settings(*only: str) -> Callable[[Command], Command]:
    """Give a command its flags. It takes `settings`, and may take `config`, the file's path."""
    known = {field.name: field for field in fields(Settings)}
    flags = [_flag("config", Path, help="A settings file, in place of the nearest lexsimp.toml.")]
    flags += [
        _setting_flag(known[name], text, panel)
        for panel, helps in _PANELS.items()
        for name, text in helps.items()
        if name in (only or known)
    ]

    def decorate(command: Command) -> Command:
        own = inspect.signature(command).parameters

        @wraps(command)
        def with_flags(**given: Any) -> None:
            from lexsimp.config import load_settings

            chosen = {
                key: value
                for key, value in given.items()
                if key in known and value not in (None, [])
            }
            settings = load_settings(given["config"], **chosen)
            command(settings=settings, **{key: given[key] for key in own if key != "settings"})

        visible = [*(p for p in own.values() if p.name not in ("settings", "config")), *flags]
        with_flags.__signature__ = inspect.Signature(visible)  # type: ignore[attr-defined]
        with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in visible}
        return with_flags

    return decorate
