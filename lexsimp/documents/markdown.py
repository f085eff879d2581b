"""Markdown, read with pulldown-cmark, which says where in the file each piece of text is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pyromark

from lexsimp.documents.markup import MarkupDocument
from lexsimp.documents.runs import Run, RunBlock
from lexsimp.results import Edit
from lexsimp.text.edits import apply_edits

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | pyromark.Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
)
_INLINE = frozenset(("Emphasis", "Strong", "Strikethrough", "Link", "Image"))
_NOT_PROSE = frozenset(("CodeBlock", "MetadataBlock", "HtmlBlock", "Image"))
_PROSE = ("Text", "SoftBreak")
_NEARBY = 500  # characters
_LINE_PREFIX = re.compile(r"[ \t>]*")
_HTML_CODE = re.compile(r"<(/?)(code|kbd|samp|script)\b", re.IGNORECASE)


def _named(item: Any) -> tuple[str, Any]:
    return (item, None) if isinstance(item, str) else next(iter(item.items()))


def _structure(markdown: str) -> list[Any]:
    events = pyromark.events(markdown, options=_OPTIONS)
    return [event for event in events if _named(event)[0] not in _PROSE]


@dataclass(frozen=True)
class _Block(RunBlock):
    document: "MarkdownDocument" = field(kw_only=True, repr=False, compare=False)

    def accepts(self, edit: Edit) -> bool:
        if not super().accepts(edit):
            return False
        # Emphasis depends on the characters beside it, so make sure that it still parses alike.
        first, last = (
            self.runs[self.run_at(offset)]
            for offset in (max(0, edit.start - _NEARBY), edit.end + _NEARBY)
        )
        start = max(0, first.start - 3)
        old = self.document.raw[start : last.end + 3]
        new = apply_edits(old, (e.moved(-start) for e in self.document.splices(self, [edit])))
        return _structure(old) == _structure(new)


class MarkdownDocument(MarkupDocument):
    format = "markdown"

    def escape(self, text: str) -> str:
        return re.sub(r"[\\`*_\[\]<|]", r"\\\g<0>", text)

    def block(self, runs: Sequence[Run], heading: bool = False) -> RunBlock:
        return _Block(**vars(super().block(runs, heading)), document=self)

    def read(self) -> Iterator[RunBlock]:
        runs: list[Run] = []
        inside: list[str] = []
        style, in_code = 0, False
        for kind, value, start, end in self._events():
            style += kind not in _PROSE
            if kind in ("Start", "End"):
                tag, details = _named(value)
                if runs and tag not in _INLINE:
                    yield self.block(runs, "Heading" in inside)
                    runs, in_code = [], False
                # The text of [questo] and [questo][] is also the name of the link's target.
                is_label = (
                    kind == "Start"
                    and tag == "Link"
                    and details["link_type"] not in ("Inline", "Reference")
                )
                inside = [*inside, "Label" if is_label else tag] if kind == "Start" else inside[:-1]
            elif kind == "InlineHtml" and (code := _HTML_CODE.match(value)):
                in_code = not code[1]
            elif _NOT_PROSE.isdisjoint(inside) and (run := self._run(kind, value, start, end)):
                frozen = run.frozen or in_code or "Label" in inside
                runs.append(replace(run, style=style, frozen=frozen))

    def _run(self, kind: str, value: str, start: int, end: int) -> Run | None:
        if kind == "Text":
            return Run(value, start, end)
        if kind == "SoftBreak":
            prefix = _LINE_PREFIX.match(self.raw, end)
            return Run(" ", start, prefix.end() if prefix else end)
        if kind == "Code":
            return Run(f"`{value}`", start, end, frozen=True)
        if kind == "HardBreak" or (kind == "InlineHtml" and value.lower().startswith("<br")):
            return Run("\n", start, end, frozen=True)
        return None

    def _events(self) -> Iterator[tuple[str, Any, int, int]]:
        """The parser counts bytes; these ranges count characters."""
        events = list(pyromark.events_with_range(self.raw, options=_OPTIONS))
        data, characters, reached = self.raw.encode(), {0: 0}, 0
        for offset in sorted({span[edge] for _, span in events for edge in ("start", "end")}):
            characters[offset] = characters[reached] + len(data[reached:offset].decode())
            reached = offset
        for event, span in events:
            yield *_named(event), characters[span["start"]], characters[span["end"]]
