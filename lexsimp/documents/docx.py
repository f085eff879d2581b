"""Word documents. Only the text of runs in the body changes, directly or as tracked revisions."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from lxml import etree

from lexsimp.documents.base import BlockEdits, Document, usual_apostrophe
from lexsimp.documents.runs import Run, RunBlock
from lexsimp.errors import InputError
from lexsimp.results import Edit
from lexsimp.text.edits import apply_edits

MAX_UNPACKED = 500_000_000
MAX_XML = 100_000_000
_P, _R, _T, _PROPERTIES, _FIELD = map(qn, ("w:p", "w:r", "w:t", "w:rPr", "w:fldChar"))
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_REMOVED = {qn("w:del"), qn("w:moveFrom")}
_HEADING = re.compile(r"(heading|title|subtitle|toc)\b", re.IGNORECASE)


def _open(data: bytes) -> Any:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        xml = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
        if xml > MAX_XML or sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise InputError(
                f"unpacks to over {MAX_UNPACKED // 10**6} MB, or {MAX_XML // 10**6} MB of XML; "
                "split the document"
            )
        return docx.Document(io.BytesIO(data))
    except InputError:
        raise
    except Exception as error:  # zip, zlib, XML and package errors share no base class
        raise InputError("not a readable .docx; open it in Word and save it again") from error


def _is_heading(style: Any) -> bool:
    names = (style.name, getattr(getattr(style, "base_style", None), "name", ""))
    return any(_HEADING.match(name or "") for name in names)


def _leaves(document: Any) -> list[Any]:
    """What runs hold, in order. A run's `start` is an index into this list."""
    return list(document.element.body.iter(_T, _FIELD, *_SIGNS))


class DocxDocument(Document):
    format = "docx"
    blocks: Sequence[RunBlock]

    def __init__(self, data: bytes, track_changes: bool = False) -> None:
        self._data, self._track_changes = data, track_changes
        document = _open(data)
        headings = {s.style_id for s in document.styles if _is_heading(s)}
        paragraphs: dict[Any, list[Run]] = {}
        for paragraph, run in self._runs(document):
            paragraphs.setdefault(paragraph, []).append(run)
        texts = ["".join(run.text for run in runs) for runs in paragraphs.values()]
        apostrophe = usual_apostrophe("".join(texts))
        self.blocks = [
            RunBlock(text, paragraph.style in headings, apostrophe, runs)
            for text, (paragraph, runs) in zip(texts, paragraphs.items(), strict=True)
            if text.strip()
        ]

    def _runs(self, document: Any) -> Iterator[tuple[Any, Run]]:
        # A revision cannot hold another, so someone's pending insertion stays theirs.
        closed = {qn("w:fldSimple"), qn("w:sdt"), *[qn("w:ins")] * self._track_changes}
        # A text box is stored twice; only very old programs read the second copy.
        spare = {run for copy in document.element.iter("{*}Fallback") for run in copy.iter(_R)}
        open_fields = 0
        for at, leaf in enumerate(_leaves(document)):
            run = leaf.getparent()
            if leaf.tag == _FIELD:
                open_fields += {"begin": 1, "end": -1}.get(leaf.get(qn("w:fldCharType")), 0)
                continue
            paragraph, around = run, set()
            while paragraph is not None and paragraph.tag != _P:
                around.add(paragraph.tag)
                paragraph = paragraph.getparent()
            if run.tag != _R or paragraph is None or around & _REMOVED or run in spare:
                continue
            looks = run.find(_PROPERTIES)
            if looks is not None and looks.vanish is not None and looks.vanish.val:
                continue
            style = b"" if looks is None else etree.tostring(looks), run.getparent().tag
            frozen = leaf.tag != _T or open_fields > 0 or bool(around & closed)
            yield (
                paragraph,
                Run(_SIGNS.get(leaf.tag, leaf.text or ""), at, at + 1, hash(style), frozen),
            )

    def segment(self, index: int, edits: Sequence[Edit]) -> str:
        ending = "\n" if index == len(self.blocks) - 1 else "\n\n"
        return apply_edits(self.blocks[index].text, edits) + ending

    def save(self, edits: BlockEdits, notes: Sequence[str] = ()) -> bytes:
        if not (any(edits) or notes):
            return self._data
        document = _open(self._data)
        leaves = _leaves(document)
        used = (int(n) for n in document.element.xpath("//@w:id") if n.isdigit())
        ids = count(max(used, default=0) + 1)
        for block, changes in zip(self.blocks, edits, strict=True):
            for at, shares in block.shared(changes).items():
                self._write(leaves[block.runs[at].start], shares, ids)
        for note in notes:
            leaf = document.add_paragraph(" ").runs[0].element.find(_T)
            self._write(leaf, [Edit(0, 0, note)], ids)
        document.save(saved := io.BytesIO())
        return saved.getvalue()

    def _write(self, leaf: Any, edits: Sequence[Edit], ids: Iterator[int]) -> None:
        if self._track_changes:
            _revise(leaf, edits, ids)
        else:
            _set_text(leaf, apply_edits(leaf.text, edits))


def _set_text(leaf: Any, text: str) -> Any:
    leaf.text = text
    leaf.set(qn("xml:space"), "preserve")
    return leaf


def _revise(leaf: Any, edits: Sequence[Edit], ids: Iterator[int]) -> None:
    """Cut the leaf's run into kept, deleted and inserted runs, all with its formatting."""
    run, source, reached = leaf.getparent(), leaf.text, 0

    def add(children: Sequence[Any], revision: str | None = None) -> None:
        new = OxmlElement("w:r")
        new.extend([*map(deepcopy, run.findall(_PROPERTIES)), *children])
        if revision:
            date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            marks = {qn("w:id"): str(next(ids)), qn("w:author"): "lexsimp", qn("w:date"): date}
            wrapper = OxmlElement(revision, marks)
            wrapper.append(new)
            new = wrapper
        run.addprevious(new)

    if earlier := [child for child in run[: run.index(leaf)] if child.tag != _PROPERTIES]:
        add(earlier)
    for edit in edits:
        for text, tag, revision in (
            (source[reached : edit.start], "w:t", None),
            (source[edit.start : edit.end], "w:delText", "w:del"),
            (edit.text, "w:t", "w:ins"),
        ):
            if text:
                add([_set_text(OxmlElement(tag), text)], revision)
        reached = edit.end
    _set_text(leaf, source[reached:])
