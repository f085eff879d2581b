"""Bytes to text and back."""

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
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup if body else ""
    return Decoded(text or "", read.original_encoding or "utf-8", data[: len(data) - len(body)])


def read_text(path: Path) -> str:
    return decode(path.read_bytes()).text
