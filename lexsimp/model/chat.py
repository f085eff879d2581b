"""A loaded chat model, ready for the engine."""

from functools import lru_cache
from pathlib import Path

from lexsimp.engine.loop import Runner
from lexsimp.model.hub import revision
from lexsimp.model.load import choose_device, choose_precision, load_model, load_tokenizer
from lexsimp.model.prompt import Prompt, build_prompt
from lexsimp.model.runner import make_runner
from lexsimp.model.vocabulary import Vocabulary
from lexsimp.storage import digest


class ChatModel:
    def __init__(self, folder: Path, device: str, precision: str) -> None:
        chosen = choose_device(device)
        self._kind = chosen.type, choose_precision(precision, chosen)
        self._tokenizer, self._cache = load_tokenizer(folder), f"models/{revision(folder)}"
        self._prompts = {split: build_prompt(self._tokenizer, split) for split in (False, True)}
        self._model = load_model(folder, chosen, self._kind[1])
        stops = self._model.generation_config.eos_token_id
        stops = [*(stops if isinstance(stops, list) else [stops]), self._tokenizer.eos_token_id]
        self.vocabulary = Vocabulary(self._tokenizer, set(stops) - {None}, self._cache)

    def prompt(self, splitting: bool) -> Prompt:
        return self._prompts[splitting]

    def entry(self, name: str, prompt: Prompt) -> str:
        """Where to cache something that depends on this model and this prompt."""
        return f"{self._cache}/{name}-{digest(self._kind, prompt)}"

    def runner(self, prompt: Prompt) -> Runner:
        return make_runner(self._model, prompt.prefix, self.entry("prefix", prompt))


# One model stays loaded, whatever other settings change.
load_chat_model = lru_cache(maxsize=1)(ChatModel)
