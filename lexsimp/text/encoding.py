"""Bytes to text and back."""

import codecs
import logging
from dataclasses import dataclass
from pathlib import Path

from bs4.dammit import EncodingDetector, UnicodeDammit

from lexsimp.errors import InputError

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    bom: bytes

    def encode(self, text: str) -> bytes:
        """Other text, saved the way this text was, or as UTF-8 if that cannot hold it."""
        try:
            return self.bom + text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode("utf-8-sig")


def decode(data: bytes) -> Decoded:
    body, _ = EncodingDetector.strip_byte_order_mark(data)
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return Decoded("", "utf-8", data)  # an empty file, which the library takes for an error
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if read.contains_replacement_characters:
        raise InputError("binary, or text in mixed encodings; save it again as UTF-8")
    bom = data[: len(data) - len(body)]
    return Decoded(read.unicode_markup or "", read.original_encoding or "utf-8", bom)


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes()).text
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
