"""Plain text: paragraphs, lists and hard-wrapped lines."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from lexsimp.documents.base import BlockEdits
from lexsimp.documents.markup import MarkupDocument
from lexsimp.documents.runs import Run, RunBlock
from lexsimp.results import Edit
from lexsimp.text.edits import apply_edits
from lexsimp.text.encoding import Decoded
from lexsimp.text.sentences import sentence_spans

Line = re.Match[str]
_LINE = re.compile(
    r"(?P<indent>[^\S\r\n]*)"
    r"(?P<marker>(?:[-*•–·▪>]|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})\)"
    r"|(?:\d{1,3}\.){1,4}|[a-z]\.)[ \t]+)?"
    r"(?P<body>[^\r\n]*)(?P<end>\r\n?|\n|$)"
)
_WRAP_WIDTHS = range(30, 131)
_NARROW = 55  # below this, lines of one length may well be an address or a list


def _width(line: Line) -> int:
    return len(line[0].rstrip())


def _is_full(line: Line, following: Line, width: int) -> bool:
    """Whether the next line's first word would not have fitted, give or take."""
    needed = _width(line) + 1 + len(following["body"].split()[0])
    return width in _WRAP_WIDTHS and needed > 0.85 * width


def _continues(lines: Sequence[Line], following: Line, width: int) -> bool:
    body, full = lines[-1]["body"].rstrip(), _is_full(lines[-1], following, width)
    if following["marker"] or "\t" in body or body.isupper() != following["body"].isupper():
        return False
    tail = body[-60:].lstrip()
    spans = sentence_spans(f"{tail} {following['body'][:40]}")
    if body[-1] in ":;" or any(end == len(tail) for _, end in spans):
        hangs = bool(lines[0]["marker"] and following["indent"])
        return (
            full
            and (hangs or len(lines) > 1)
            and following["indent"]
            == (lines[-1]["indent"] if len(lines) > 1 else following["indent"])
        )
    return (full and width >= _NARROW) or (following["body"][0].islower() and len(body.split()) > 2)


class TextDocument(MarkupDocument):
    format = "text"

    def __init__(self, file: Decoded) -> None:
        super().__init__(replace(file, text=unicodedata.normalize("NFC", file.text)))
        self._untouched = file

    def save(self, edits: BlockEdits, notes: Sequence[str] = ()) -> bytes:
        if any(edits) or notes:
            return super().save(edits, notes)
        return self._untouched.encode(self._untouched.text)

    def read(self) -> Iterator[RunBlock]:
        self._wrapped: dict[int, list[Line]] = {}  # by where the block starts
        for filled, group in groupby(_LINE.finditer(self.raw), lambda line: bool(line["body"])):
            chunk = list(group)
            width = max(map(_width, chunk))
            lines: list[Line] = []
            for line in chunk if filled else ():
                if lines and not _continues(lines, line, width):
                    yield self._paragraph(lines, width)
                    lines = []
                lines.append(line)
            if lines:
                yield self._paragraph(lines, width)

    def _paragraph(self, lines: list[Line], width: int) -> RunBlock:
        runs: list[Run] = []
        for line in lines:
            start, body = line.start("body"), line["body"].rstrip()
            if runs:
                runs.append(Run(" ", runs[-1].end, start))
            runs.append(Run(body, start, start + len(body)))
        is_prose = width >= _NARROW or runs[-1].text[-1] in ".;:!?"
        if len(lines) > 1 and is_prose and all(_is_full(*pair, width) for pair in pairwise(lines)):
            self._wrapped[runs[0].start] = lines
        return self.block(runs)

    def splices(self, block: RunBlock, edits: Sequence[Edit]) -> Iterator[Edit]:
        lines = self._wrapped.get(block.runs[0].start)
        if not (lines and edits):
            yield from super().splices(block, edits)
            return
        lead = lines[0].start("body") - lines[0].start()
        wrapped = textwrap.wrap(
            apply_edits(block.text, edits),
            max(map(_width, lines)),
            initial_indent=" " * lead,
            subsequent_indent=lines[1]["indent"],
            break_long_words=False,
            break_on_hyphens=False,
        )
        yield Edit(block.runs[0].start, block.runs[-1].end, lines[0]["end"].join(wrapped)[lead:])
