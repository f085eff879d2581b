"""What every format offers: blocks of prose to read, and a way to write their edits back."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from lexsimp.results import Edit

BlockEdits = Sequence[Sequence[Edit]]


@dataclass(frozen=True)
class Block:
    """A paragraph, list item or cell, on one line and without its markup."""

    text: str
    heading: bool = False  # left as it is: links and tables of contents depend on it
    apostrophe: str = "'"  # the one that the document's writer uses

    def accepts(self, edit: Edit) -> bool:
        """Whether the edit can be written back without harm to the formatting."""
        return True


def usual_apostrophe(text: str) -> str:
    return "’" if text.count("’") > text.count("'") else "'"


class Document(ABC):
    format: str
    blocks: Sequence[Block]

    @abstractmethod
    def save(self, edits: BlockEdits, notes: Sequence[str] = ()) -> bytes:
        """The file, in its own format and encoding, with each block's edits and closing notes."""

    @abstractmethod
    def segment(self, index: int, edits: Sequence[Edit]) -> str:
        """One block as text for a pipe, with whatever lies between it and the next."""

    @property
    def preamble(self) -> str:
        """The text before the first block."""
        return ""

    def position(self, index: int, offset: int) -> tuple[int, int]:
        """The line and column of a block's character. With no lines, a block counts as one."""
        return index + 1, offset + 1

    def for_pipe(self, text: str) -> str:
        """A segment as it must be written in UTF-8."""
        return text

    def appendix(self, notes: Sequence[str]) -> str:
        """Paragraphs to add after the text."""
        return "".join(f"\n{note}\n" for note in notes)

    def text(self, edits: BlockEdits) -> str:
        return self.preamble + "".join(self.segment(*pair) for pair in enumerate(edits))
