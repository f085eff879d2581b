"""Bytes to text and back."""

import codecs
from dataclasses import dataclass
from pathlib import Path

from bs4.dammit import EncodingDetector, UnicodeDammit


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    bom: bytes

    def encode(self, text: str, errors: str = "strict") -> bytes:
        """Other text, saved the way this text was."""
        return self.bom + text.encode(self.encoding, errors)


def decode(data: bytes) -> Decoded:
    body, _ = EncodingDetector.strip_byte_order_mark(data)
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return Decoded("", "utf-8", data)  # an empty file, which the library would warn about
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    bom = data[: len(data) - len(body)]
    return Decoded(read.unicode_markup or "", read.original_encoding or "utf-8", bom)


def read_text(path: Path) -> str:
    return decode(path.read_bytes()).text
