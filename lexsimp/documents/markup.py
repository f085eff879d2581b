"""Formats that are text on disk: edits are spliced into the file, and all else stays as it is."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from lexsimp.documents.base import BlockEdits, Document, usual_apostrophe
from lexsimp.documents.runs import Run, RunBlock
from lexsimp.results import Edit
from lexsimp.text.edits import apply_edits
from lexsimp.text.encoding import Decoded


class MarkupDocument(Document):
    """A run's `start` and `end` are offsets in the decoded file."""

    blocks: Sequence[RunBlock]

    def __init__(self, file: Decoded) -> None:
        self.file, self.raw = file, file.text
        self._apostrophe = usual_apostrophe(self.raw)
        self.blocks = [block for block in self.read() if block.text.strip()]

    def read(self) -> Iterator[RunBlock]:
        raise NotImplementedError

    def block(self, runs: Sequence[Run], heading: bool = False) -> RunBlock:
        return RunBlock("".join(run.text for run in runs), heading, self._apostrophe, runs)

    def escape(self, text: str) -> str:
        return text

    @property
    def preamble(self) -> str:
        return self.raw[: self._start(0)]

    def segment(self, index: int, edits: Sequence[Edit]) -> str:
        start = self._start(index)
        splices = (splice.moved(-start) for splice in self.splices(self.blocks[index], edits))
        return apply_edits(self.raw[start : self._start(index + 1)], splices)

    def splices(self, block: RunBlock, edits: Sequence[Edit]) -> Iterator[Edit]:
        for at, shares in sorted(block.shared(edits).items()):
            run = block.runs[at]
            if self.raw[run.start : run.end] == run.text:
                yield from (replace(e, text=self.escape(e.text)).moved(run.start) for e in shares)
            else:  # an entity or a line break, which can only be replaced whole
                yield Edit(run.start, run.end, self.escape(apply_edits(run.text, shares)))

    def save(self, edits: BlockEdits, notes: Sequence[str] = ()) -> bytes:
        return self.file.encode(self.text(edits) + self.appendix(notes))

    def appendix(self, notes: Sequence[str]) -> str:
        unended = bool(notes) and not self.raw.endswith("\n")
        text = "\n" * unended + super().appendix([self.escape(note) for note in notes])
        return text.replace("\n", "\r\n") if "\r\n" in self.raw else text

    def position(self, index: int, offset: int) -> tuple[int, int]:
        block = self.blocks[index]
        at = block.run_at(offset)
        place = block.runs[at].start + offset - block.starts[at]
        line = bisect_right(self._line_starts, place)
        return line, place - self._line_starts[line - 1] + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(r"\r\n?|\n", self.raw))]

    def _start(self, index: int) -> int:
        return self.blocks[index].runs[0].start if index < len(self.blocks) else len(self.raw)
