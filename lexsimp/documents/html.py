"""HTML, read with the standard parser, whose positions let all markup stay byte for byte."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from html.parser import HTMLParser

from lexsimp.documents.base import BlockEdits
from lexsimp.documents.markup import MarkupDocument
from lexsimp.documents.runs import Run, RunBlock
from lexsimp.errors import InputError

_INLINE = frozenset(
    """a abbr b bdi bdo big br cite code data del dfn em font i img ins kbd mark q s samp
    small span strong sub sup time tt u var wbr
    acronym label nobr o:p strike""".split()
)
_NOT_PROSE = ("script", "style", "pre", "textarea", "template", "svg", "math", "select", "title")
_CODE = ("code", "kbd", "samp", "var", "tt")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PIECE = re.compile(r"(?P<space>[ \t\r\n]+)|&#?\w+;?|[^ \t\r\n&]+(?: [^ \t\r\n&]+)*|&")


class _Tokens(HTMLParser):
    """Each token's kind, tag and offset. A token ends where the next one starts."""

    def __init__(self, raw: str) -> None:
        super().__init__()
        self._lines = [0, *(found.end() for found in re.finditer("\n", raw))]
        self.found: list[tuple[str, str, int]] = []
        try:
            self.feed(raw)
            self.close()
        except AssertionError as error:  # how the parser refuses a malformed <![...]>
            raise InputError(f"line {self.getpos()[0]} is not readable HTML; mend it") from error

    def _add(self, kind: str, tag: str = "") -> None:
        line, column = self.getpos()
        self.found.append((kind, tag, self._lines[line - 1] + column))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._add("start", tag)

    def handle_endtag(self, tag: str) -> None:
        self._add("end", tag)

    def handle_data(self, data: str) -> None:
        self._add("text")

    def handle_comment(self, data: str) -> None:
        self._add("other", "span")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]


def _references(text: str) -> str:
    return text.encode("ascii", "xmlcharrefreplace").decode()


class HtmlDocument(MarkupDocument):
    format = "html"

    def escape(self, text: str) -> str:
        text = html.escape(text, quote=False)
        # A page in pure ASCII may declare any encoding; references are right in all of them.
        return _references(text) if self._is_ascii else text

    def for_pipe(self, text: str) -> str:
        return _references(text) if self._declares_other_encoding else text

    @cached_property
    def _declares_other_encoding(self) -> bool:
        return bool(re.search(r"(?i)<meta[^>]+charset\W+(?!utf-?8)\w", self.raw[:4096]))

    def appendix(self, notes: Sequence[str]) -> str:
        return "".join(f"<p>{self.escape(note)}</p>\n" for note in notes)

    def save(self, edits: BlockEdits, notes: Sequence[str] = ()) -> bytes:
        text = self.text(edits)
        end = max((tag.start() for tag in re.finditer("(?i)</body", text)), default=len(text))
        return self.file.encode(text[:end] + self.appendix(notes) + text[end:])

    @cached_property
    def _is_ascii(self) -> bool:
        return self.raw.isascii()

    def read(self) -> Iterator[RunBlock]:
        tokens = [*_Tokens(self.raw).found, ("end", "html", len(self.raw))]
        runs: list[Run] = []
        depth: Counter[str] = Counter()
        for style, (kind, tag, start) in enumerate(tokens):
            if kind == "text":
                if not any(depth[name] for name in _NOT_PROSE):
                    frozen = any(depth[name] for name in _CODE)
                    self._add_text(runs, start, tokens[style + 1][2], style, frozen)
                continue
            if tag not in _INLINE and runs:
                yield self.block(
                    runs[: len(runs) - runs[-1].text.isspace()] or runs,
                    any(depth[name] for name in _HEADINGS),
                )
                runs = []
            elif tag == "br" and kind == "start" and runs:
                runs.append(Run("\n", start, start, style, frozen=True))
            elif tag in _CODE:
                runs.append(Run("`", start, start, style, frozen=True))
            if tag not in _INLINE and kind == "end":  # as a browser does with unclosed tags
                depth -= Counter(
                    {name: depth[name] for name in (*_CODE, *_HEADINGS * (tag in _HEADINGS))}
                )
            depth[tag] = max(0, depth[tag] + (kind == "start") - (kind == "end"))

    def _add_text(self, runs: list[Run], start: int, end: int, style: int, frozen: bool) -> None:
        for piece in _PIECE.finditer(self.raw, start, end):
            if not piece["space"]:
                runs.append(Run(html.unescape(piece[0]), *piece.span(), style, frozen))
            elif runs and not runs[-1].text.isspace():
                runs.append(Run(" ", *piece.span(), style, frozen))
