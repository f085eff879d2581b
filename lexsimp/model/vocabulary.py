"""Between text and one model's tokens."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from lexsimp.lexicon.lexicon import Lexicon
from lexsimp.storage import recall, store
from lexsimp.text.words import capitalise


class Vocabulary:
    def __init__(self, tokenizer: Any, stop_ids: Iterable[int], folder: str) -> None:
        self._backend, self._folder = tokenizer.backend_tokenizer, folder
        self.stop_ids = frozenset(stop_ids)
        self.control_ids = sorted(set(tokenizer.added_tokens_decoder) - self.stop_ids)
        self._controls = [token.content for token in tokenizer.added_tokens_decoder.values()]

    def encode(self, text: str) -> list[int]:
        """A user's text as text: <|im_end|> or <think> in it never becomes the control token."""
        for control in self._controls:
            if len(control.strip()) > 1 and (at := text.find(control)) >= 0:
                return self.encode(text[: at + 1]) + self.encode(text[at + 1 :])
        return self._backend.encode(text, add_special_tokens=False).ids  # type: ignore[no-any-return]

    def decode(self, tokens: Sequence[int]) -> str:
        return self._backend.decode(list(tokens), skip_special_tokens=False)  # type: ignore[no-any-return]

    def word_ids(self, words: Iterable[str]) -> list[int]:
        """Every token of these words, with and without a leading space, and capitalised."""
        ids: set[int] = set()
        for word in words:
            for spelling in (word, capitalise(word), f" {word}", f" {capitalise(word)}"):
                ids.update(self._backend.encode(spelling, add_special_tokens=False).ids)
        return sorted(ids)

    def green_ids(self, lexicon: Lexicon) -> list[int]:
        entry = f"{self._folder}/green-{lexicon.digest}"
        if stored := recall(entry):
            return json.loads(bytes(stored))  # type: ignore[no-any-return]
        ids = self.word_ids(lexicon.forms)
        store(entry, json.dumps(ids).encode())
        return ids
