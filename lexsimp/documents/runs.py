"""A block made of runs of formatting, and how an edit is shared out among them."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, takewhile

from lexsimp.documents.base import Block
from lexsimp.results import Edit
from lexsimp.text.edits import apply_edits, find_edits

_WORD = re.compile(r"\w+['’]?")


@dataclass(frozen=True, slots=True)
class Run:
    """`start` and `end` say where the run is in its file, in the format's own terms."""

    text: str
    start: int
    end: int
    style: object = None  # neighbours that look alike have equal styles
    frozen: bool = False


@dataclass(frozen=True)
class RunBlock(Block):
    runs: Sequence[Run] = ()

    @cached_property
    def starts(self) -> list[int]:
        return [0, *accumulate(len(run.text) for run in self.runs)]

    def run_at(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset), len(self.runs)) - 1

    def accepts(self, edit: Edit) -> bool:
        shares = self.shared([edit])
        if any(self.runs[at].frozen for at in shares):
            return False
        return not any(self._wipes_style(at, shares) for at in shares)

    def shared(self, edits: Iterable[Edit]) -> dict[int, list[Edit]]:
        """The edits of each run that changes, in that run's own offsets."""
        shares = defaultdict(list)
        for edit in edits:
            for small in find_edits(self.text[edit.start : edit.end], edit.text):
                for at, share in self._spread(small.moved(edit.start)):
                    if share.text != self.text[share.start : share.end]:
                        shares[at].append(share.moved(-self.starts[at]))
        return shares

    def _spread(self, edit: Edit) -> Iterator[tuple[int, Edit]]:
        """Word for word, so that `l'<b>erogazione</b>` becomes `la <b>fornitura</b>`."""
        if edit.start == edit.end:
            joins_next = edit.text[-1:] in " '’" and edit.start < len(self.text)
            yield self.run_at(edit.start if joins_next else max(0, edit.start - 1)), edit
            return
        words, taken = list(_WORD.finditer(edit.text)), 0
        for at in range(self.run_at(edit.start), self.run_at(edit.end - 1) + 1):
            start, end = max(edit.start, self.starts[at]), min(edit.end, self.starts[at + 1])
            passed = min(len(_WORD.findall(self.text, edit.start, end)), len(words) - 1)
            if end == edit.end or passed < 0:
                cut = len(edit.text)
            elif self.text[end - 1] in " '’" and self.text[end].isalnum():
                cut = words[passed].start()
            else:
                cut = words[passed - 1].end() if passed else 0
            if start < end:
                yield at, replace(edit, start=start, end=end, text=edit.text[taken:cut])
                taken = max(taken, cut)

    def _wipes_style(self, at: int, shares: dict[int, list[Edit]]) -> bool:
        """Whether a bold word or a link would be left with no text."""
        if not self.runs[at].text.strip():
            return False
        for near in (range(at, -1, -1), range(at + 1, len(self.runs))):
            for n in takewhile(lambda n: self.runs[n].style == self.runs[at].style, near):
                if apply_edits(self.runs[n].text, shares.get(n, ())):
                    return False
        return True
