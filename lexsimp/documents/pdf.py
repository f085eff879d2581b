"""PDF, for reading only: its lines become paragraphs of text that is also valid Markdown."""

import io
import logging
import re
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import pdfplumber

from lexsimp.documents.text import TextDocument
from lexsimp.errors import InputError
from lexsimp.text.encoding import Decoded

MAX_PAGES = 2000
_BULLET = re.compile(r"([•▪●◦·\uf000-\uf8ff]|\(cid:\d+\))\s*|[-–]\s+")
_NUMBERED = re.compile(r"(\d{1,2}[.)]|[a-z]\))\s")
_PAGE_NUMBER = re.compile(
    r"[-– ]*(pag(ina|\.)? ?)?(?P<page>\d{1,4})( ?(di|/) ?(?P<of>\d+))?[-– ]*", re.IGNORECASE
)


@dataclass(frozen=True)
class _Line:
    text: str
    top: float
    height: float
    right: float


class PdfDocument(TextDocument):
    format = "pdf"

    def __init__(self, data: bytes) -> None:
        super().__init__(Decoded(_text(data), "utf-8", b""))


def _text(data: bytes) -> str:
    pages = _pages(data)
    if not any(pages):
        raise InputError("this PDF has no text, so it is probably a scan; run OCR on it first")
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page]:
        logging.getLogger("lexsimp").warning("No text on PDF page %s: a scan?", ", ".join(blank))
    lines = list(_without_furniture(pages)) or [line for page in pages for line in page]
    margin = statistics.median_high(line.right for line in lines)
    parts = [lines[0].text]
    for previous, line in pairwise(lines):
        if bullet := _BULLET.match(line.text):
            parts.append("\n\n- " + line.text[bullet.end() :])
        elif _starts_paragraph(previous, line, margin):
            parts.append("\n\n" + line.text)
        elif re.search(r"[a-z][-\u00ad]$", previous.text) and line.text[0].islower():
            is_address = re.search(r"[@/]|www\.", previous.text.split()[-1] + line.text.split()[0])
            parts[-1] = (parts[-1] if is_address else parts[-1][:-1]) + line.text
        else:
            parts.append(" " + line.text)
    return "".join(parts) + "\n"


def _pages(data: bytes) -> list[list[_Line]]:
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    pages = []
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            if len(pdf.pages) > MAX_PAGES:
                raise InputError(f"has more than {MAX_PAGES} pages; split it")
            for page in pdf.pages:
                found = page.extract_text_lines(use_text_flow=True, x_tolerance_ratio=0.15)
                pages.append(
                    [
                        _Line(n["text"], n["top"], n["bottom"] - n["top"], n["x1"])
                        for n in found
                        if n["text"]
                    ]
                )
                page.close()
    except InputError:
        raise
    except Exception as error:  # the parser lets all kinds of errors through
        raise InputError("not a readable PDF: it is damaged, or needs a password") from error
    return pages


def _without_furniture(pages: Sequence[Sequence[_Line]]) -> Iterator[_Line]:
    """Drop page numbers and the repeats of running heads: they would cut sentences in two."""
    edges = Counter(text for page in pages for text in {n.text for n in (*page[:2], *page[-2:])})
    seen = set()
    for number, page in enumerate(pages, 1):
        for at, line in enumerate(page):
            inset = min(at, len(page) - 1 - at)
            running = inset < 2 and edges[line.text] > max(2, len(pages) / 2)
            folio = not inset and _is_page_number(line.text, number, len(pages))
            if not (folio or (running and line.text in seen)):
                seen.add(line.text)
                yield line


def _is_page_number(text: str, number: int, total: int) -> bool:
    """A cover may put the printed number a little off; 33/2013 is a law, not a page."""
    found = _PAGE_NUMBER.fullmatch(text)
    return bool(
        found
        and abs(int(found["page"]) - number) < 3
        and abs(int(found["of"] or total) - total) < 3
    )


def _starts_paragraph(previous: _Line, line: _Line, margin: float) -> bool:
    closed = previous.text[-1] in ".:;!?"
    if line.text[0].islower() and not closed:
        return bool(_NUMBERED.match(line.text))
    apart = not 0 < line.top - previous.top < 1.9 * previous.height
    resized = abs(line.height - previous.height) > 0.15 * previous.height
    short = previous.right < 0.85 * margin
    return apart or resized or short or (closed and bool(_NUMBERED.match(line.text)))
