"""`--review`: walk through the changes one by one, as `git add -p` does."""

import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.text import Text

from lexsimp.config import always_keep
from lexsimp.documents.base import Block
from lexsimp.errors import OptionError
from lexsimp.report.marks import visible
from lexsimp.report.terminal import diff
from lexsimp.results import Edit, Paragraph
from lexsimp.simplifier import Simplifier
from lexsimp.text.articles import PARTS
from lexsimp.text.sentences import Span, sentence_spans
from lexsimp.text.words import find_words, word_keys

_HELP = """y  accept this change
n  reject it
e  edit: type your own words in its place
t  try another
k  reject it, and always keep this term
a  accept this change and all the later ones
q  quit: keep the decisions made, and leave the rest as it was"""


class Reviewer:
    def __init__(self, simplifier: Simplifier, config: Path | None) -> None:
        self._simplifier, self._config = simplifier, config
        self._console = Console(stderr=True)
        self._kept: set[str] = set()
        self._accept_all = self.quit = False
        try:  # standard input may be the text itself
            terminal = Path("CON" if os.name == "nt" else "/dev/tty")
            self._keys = sys.stdin if sys.stdin.isatty() else terminal.open()
        except OSError as error:
            raise OptionError("--review needs a terminal; run it in one, or drop it") from error

    def review(self, paragraph: Paragraph, block: Block) -> Paragraph:
        accepted: list[Edit] = []
        for at, edit in enumerate(paragraph.edits):
            later = paragraph.edits[at + 1 :]
            room = accepted[-1].end if accepted else 0, later[0].start if later else len(block.text)
            if decided := self._decide(block, edit, room):
                accepted.append(decided)
        return self._simplifier.reader.describe(paragraph.source, accepted, paragraph.kept_back)

    def _decide(self, block: Block, edit: Edit, room: Span) -> Edit | None:
        """`room` is the text between this change's neighbours, which any other must stay in."""
        term = self._term(block.text, edit)
        if self.quit or term in self._kept:
            return None
        others = self._alternatives(block, edit, room)
        while not self._accept_all:
            self._show(block.text, edit)
            answer = self._ask("Accept? [y]es [n]o [e]dit [t]ry another [k]eep term [a]ll [q]uit ?")
            key = "q" if answer is None else answer[:1].lower()
            self.quit, self._accept_all = key == "q", key == "a"
            if key == "k" and term:
                self._kept.add(term)
                self._say(f"“{term}” is now kept, in {always_keep(term, self._config)}")
            if key in ("y", "a", "n", "k", "q"):
                return edit if key in "ya" else None
            if key == "e":
                edit = self._typed(block, edit, room)
            elif key == "t" and (other := next(others, None)):
                edit = other
            else:
                self._say("There is no other that passes the checks." if key == "t" else _HELP)
        return edit

    def _show(self, source: str, edit: Edit) -> None:
        start, end = _sentence(source, edit)
        self._console.print()
        self._console.print(diff(source[start:end], [edit.moved(-start)], self._simplifier.reader))
        if edit.unsure:
            self._console.print(Text("? Less sure: read this one with care.", "magenta"))

    def _say(self, message: str) -> None:
        self._console.print(Text(visible(message)))

    def _ask(self, question: str) -> str | None:
        self._console.print(Text(visible(question) + " ", "bold"), end="", soft_wrap=True)
        try:
            line = self._keys.readline()
        except KeyboardInterrupt:
            return None
        return line.strip() if line else None

    def _typed(self, block: Block, edit: Edit, room: Span) -> Edit:
        words = [w for w in find_words(block.text) if w.start <= edit.end and w.end > edit.start]
        if edit.origin != "split":
            words = [word for word in words if word.start < edit.end]
        elif before := find_words(block.text[: edit.start]):
            words.insert(0, before[-1])
        start, end = (words[0].start, words[-1].end) if words else (edit.start, edit.end)
        start, end = max(start, room[0]), min(end, room[1])
        typed = self._ask(f"Write in place of “{block.text[start:end]}” (empty to go back):")
        new = Edit(start, end, typed or "", edit.origin)
        if typed and not block.accepts(new):
            self._say("That would break the formatting.")
        return new if typed and block.accepts(new) else edit

    def _term(self, source: str, edit: Edit) -> str:
        """The glossary's term that the edit replaces, or else its words; none for a split."""
        words = find_words(source)
        for match in self._simplifier.reader.matches(source, words):
            if edit.start <= words[match.first].start < edit.end:
                return match.entry.name
        replaced = word_keys(source[edit.start : edit.end]) if edit.origin == "model" else ()
        return " ".join(replaced)

    def _alternatives(self, block: Block, edit: Edit, room: Span) -> Iterator[Edit]:
        """Rewrite the sentence again, each time steering away from the wordings already seen."""
        start, end = _sentence(block.text, edit)
        settings, seen = self._simplifier.settings, [edit]
        old = set(word_keys(block.text[edit.start : edit.end]))
        while True:
            new = {key for known in seen for key in word_keys(known.text)} - old
            avoid = sorted((new - PARTS.keys() or new) | (old - PARTS.keys()))
            again = Simplifier(replace(settings, avoid=(*settings.avoid, *avoid)))
            [result] = again.stream([Block(block.text[start:end], apostrophe=block.apostrophe)])
            moved = (other.moved(start) for other in result.edits)
            found = next((other for other in moved if other.overlaps(edit.start, edit.end)), None)
            if not found or found.text in {known.text for known in seen}:
                return
            seen.append(found)
            if block.accepts(found) and room[0] <= found.start and found.end <= room[1]:
                yield found


def _sentence(source: str, edit: Edit) -> Span:
    spans = [
        span for span in sentence_spans(source) if span[0] <= edit.end and edit.start <= span[1]
    ]
    return (
        (min(spans[0][0], edit.start), max(spans[-1][1], edit.end)) if spans else (0, len(source))
    )
