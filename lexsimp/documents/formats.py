"""Choose the reader for a file, and refuse what cannot be read. Each loads only when needed."""

import re
from pathlib import Path
from typing import BinaryIO

from lexsimp.documents.base import Document
from lexsimp.errors import InputError, OptionError
from lexsimp.text.encoding import Decoded, decode

FORMATS = {
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".docx": "docx",
    ".pdf": "pdf",
}
UNSUPPORTED = (".doc", ".odt", ".rtf")
MAX_BYTES = 200_000_000
MAX_TEXT_BYTES = 20_000_000
_SIGNATURES = {b"PK\x03\x04": "docx", b"%PDF-": "pdf"}
_OLD_FORMATS = (b"\xd0\xcf\x11\xe0", b"{\\rtf")
_BINARY = re.compile(r"[\x00-\x06]")
_HTML = re.compile(
    r"\s*<(!doctype html|html|\?xml|!--|(head|body|div|p|h[1-6]|ul|ol|table|section|article)[ >])",
    re.IGNORECASE,
)
_MARKDOWN = re.compile(r"\A---\r?\n|^(```|#{1,6} \S)|\]\(\S", re.MULTILINE)


def open_document(path: Path, track_changes: bool = False) -> Document:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), path.stat().st_size, track_changes)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; check the name and its permissions") from error


def read_stream(file: BinaryIO, name: str, size: int = 0, track_changes: bool = False) -> Document:
    """The format follows from the content's signature, then from the name, then from the text."""
    suffix, head = Path(name).suffix.lower(), file.read(8)
    signed = (kind for mark, kind in _SIGNATURES.items() if head.startswith(mark))
    kind = next(signed, FORMATS.get(suffix))
    limit = MAX_BYTES if kind in _SIGNATURES.values() else MAX_TEXT_BYTES
    try:
        if suffix in UNSUPPORTED or head.startswith(_OLD_FORMATS):
            raise InputError(
                ".doc, .odt, .rtf and encrypted files cannot be read; save it as .docx"
            )
        if size > limit or len(data := head + file.read(limit)) > limit:
            raise InputError(f"larger than the limit of {limit // 10**6} MB; split it")
        return _read(data, kind, track_changes)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def read_string(text: str, kind: str) -> Document:
    return _read_text(Decoded(text, "utf-8", b""), kind)


def _read(data: bytes, kind: str | None, track_changes: bool) -> Document:
    if kind == "docx":
        from lexsimp.documents.docx import DocxDocument

        return DocxDocument(data, track_changes)
    if kind == "pdf":
        from lexsimp.documents.pdf import PdfDocument

        return PdfDocument(data)
    file = decode(data)
    if _BINARY.search(file.text):
        raise InputError("a binary file, not text; give text, Markdown, HTML, DOCX or PDF")
    guess = (
        "html" if _HTML.match(file.text) else "markdown" if _MARKDOWN.search(file.text) else "text"
    )
    return _read_text(file, kind or guess)


def _read_text(file: Decoded, kind: str) -> Document:
    if kind == "text":
        from lexsimp.documents.text import TextDocument

        return TextDocument(file)
    if kind == "markdown":
        from lexsimp.documents.markdown import MarkdownDocument

        return MarkdownDocument(file)
    if kind == "html":
        from lexsimp.documents.html import HtmlDocument

        return HtmlDocument(file)
    raise OptionError(f"the format of a string must be text, markdown or html, not {kind!r}")
