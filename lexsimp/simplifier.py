"""The Python API: from text and documents to checked rewrites, in order, as they finish."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from itertools import islice, tee
from pathlib import Path
from typing import Protocol, TypeVar

from lexsimp.choices.options import Choices
from lexsimp.documents.base import Block, Document, usual_apostrophe
from lexsimp.documents.formats import open_document, read_string
from lexsimp.errors import InputError
from lexsimp.lexicon.bundled import LEXICONS
from lexsimp.lexicon.reader import Reader
from lexsimp.memo import Memo
from lexsimp.model.hub import locate, revision
from lexsimp.outputs import require_writable
from lexsimp.results import Edit, Job, KeptBack, Outcome, Paragraph, Rewrite
from lexsimp.settings import Settings
from lexsimp.storage import code_digest, digest, write_atomically
from lexsimp.text.facts import quotations
from lexsimp.text.language import is_foreign
from lexsimp.text.pipeline import find_names
from lexsimp.text.sentences import LONG_SENTENCE, Span, pieces
from lexsimp.text.view import View, view_of

T = TypeVar("T")

_LOOK_AHEAD = 500  # paragraphs read beyond the first unfinished one
_REMEMBERED = 5000  # sentences whose repeats cost nothing, even with no cache


class Backend(Protocol):
    @property
    def full(self) -> bool: ...

    def submit(self, job: Job, done: Callable[[Outcome], None]) -> None: ...

    def step(self) -> None: ...


@dataclass
class _Slot:
    outcome: Outcome | None = None


@dataclass
class _Plan:
    block: Block
    sentences: list[tuple[Span, View, _Slot]] = field(default_factory=list)

    @property
    def done(self) -> bool:
        return all(slot.outcome for _, _, slot in self.sentences)


def _is_inside(edit: Edit, spans: Sequence[Span]) -> bool:
    return bool(spans) and edit.overlaps(*spans[bisect_left(spans, (edit.end,)) - 1])


class Simplifier:
    """The model loads when a sentence first needs it. `ray` is a cluster's address."""

    def __init__(self, settings: Settings | None = None, *, ray: str | None = None) -> None:
        self.settings = settings or Settings()
        self.reader = Reader.load(self.settings)
        self._ray = ray
        self._backend: Backend | None = None
        self._slots: dict[Job, _Slot] = {}

    def rewrite(self, text: str, format: str = "text") -> Rewrite:
        """Rewrite a string of plain `text`, `markdown` or `html`."""
        return self._whole(read_string(text, format))

    def rewrite_file(
        self, path: Path | str, output: Path | str | None = None, *, track_changes: bool = False
    ) -> Rewrite:
        """Rewrite a file of any supported format, and save it as `output` if that is given."""
        if output and Path(output).exists() and Path(output).samefile(path):
            raise InputError(f"{output}: this is the input file; choose another output")
        document = open_document(Path(path), track_changes)
        if output:
            require_writable(Path(output), document.format, str(path))
        result = self._whole(document)
        if output:
            as_text = document.format == "docx" and Path(output).suffix.lower() in (".txt", ".md")
            edits = [paragraph.edits for paragraph in result.paragraphs]
            write_atomically(
                Path(output), result.text.encode() if as_text else document.save(edits)
            )
        return result

    def stream(self, blocks: Iterable[Block | str]) -> Iterator[Paragraph]:
        """One result for each paragraph. Later ones are read early, to keep the batch full."""
        waiting: deque[_Plan] = deque()
        try:
            for block in blocks:
                waiting.append(self._plan(Block(block) if isinstance(block, str) else block))
                yield from self._drain(waiting, _LOOK_AHEAD)
            yield from self._drain(waiting, 0)
        finally:
            if waiting:  # stopped early: the unfinished rows must not run in a later call
                self._backend, self._slots = None, {}

    def stream_documents(
        self, documents: Iterable[tuple[T, Document]]
    ) -> Iterator[tuple[T, Document, Iterator[Paragraph]]]:
        """Labelled documents, batched together. Read each one's paragraphs before the next."""
        ours, ahead = tee(documents)
        paragraphs = self.stream(block for _, document in ahead for block in document.blocks)
        for label, document in ours:
            yield label, document, islice(paragraphs, len(document.blocks))

    def load(self) -> Backend:
        """Load the model now, if it is not loaded yet."""
        self._backend = self._backend or self._start()
        return self._backend

    @cached_property
    def signature(self) -> str:
        """Changes with anything that could change a rewrite."""
        settings = replace(self.settings, glossary=(), lexicon=None, batch_size=1, cache=True)
        words = self.reader.lexicon.digest, self.reader.glossary.digest, revision(LEXICONS)
        return digest(code_digest(), revision(locate(settings.model)), settings, words)

    def _whole(self, document: Document) -> Rewrite:
        paragraphs = tuple(self.stream(document.blocks))
        return Rewrite(document.text([paragraph.edits for paragraph in paragraphs]), paragraphs)

    def _drain(self, waiting: deque[_Plan], room: int) -> Iterator[Paragraph]:
        while waiting:
            if waiting[0].done:
                yield self._finish(waiting.popleft())
            elif self._backend and (self._backend.full or len(waiting) > room):
                self._backend.step()
            else:
                return

    def _plan(self, block: Block) -> _Plan:
        plan = _Plan(block)
        if block.heading:
            return plan
        foreign = is_foreign(block.text)
        quoted = quotations(block.text) if self.settings.checks else []
        for start, end in [(0, len(block.text))] if foreign else pieces(block.text):
            around = quoted[bisect_left(quoted, (start + 1,)) - 1] if quoted else (0, 0)
            if around[0] <= start and end <= around[1] and not foreign:
                continue
            view = view_of(block.text[start:end], self.reader.knows)
            if foreign or is_foreign(view.text):
                slot = _Slot(Outcome(reasons=("it is not in Italian",)))
            else:
                slot = self._slot(Job(view.text, find_names(self.settings.spacy_model, view.text)))
            plan.sentences.append(((start, end), view, slot))
        return plan

    def _slot(self, job: Job) -> _Slot:
        if job in self._slots:
            return self._slots[job]
        if len(self._slots) >= _REMEMBERED:
            del self._slots[next(iter(self._slots))]
        memo = Memo(self.signature)
        slot = _Slot()
        if self.settings.cache and (stored := memo.get(job)):
            slot.outcome = Outcome.from_json(stored)
        elif self._is_plain(job):
            slot.outcome = Outcome()
        else:
            self.load().submit(job, partial(self._record, memo, job, slot))
        self._slots[job] = slot
        return slot

    def _record(self, memo: Memo, job: Job, slot: _Slot, outcome: Outcome) -> None:
        slot.outcome = outcome
        if self.settings.cache:
            memo.put(job, asdict(outcome))

    def _is_plain(self, job: Job) -> bool:
        choices = Choices(job, self.reader, self.settings)
        free_work = choices.red_words or len(choices.words) > LONG_SENTENCE
        return not (choices.may_have_sites or (free_work and not self.settings.anchor))

    def _start(self) -> Backend:
        if self._ray:
            from lexsimp.cluster import Cluster

            return Cluster(self._ray, self.settings, self.reader)
        from lexsimp.rewriter import Rewriter

        return Rewriter(self.settings, self.reader)

    def _finish(self, plan: _Plan) -> Paragraph:
        source, edits, kept_back = plan.block.text, [], []
        apostrophe = usual_apostrophe(source + plan.block.apostrophe)
        # A quotation may run over several sentences, none of which shows that it is quoted.
        quoted = quotations(source)
        for (start, end), view, slot in plan.sentences:
            outcome = slot.outcome or Outcome()
            found = [edit.moved(start) for edit in view.original(outcome.edits, apostrophe)]
            if self.settings.checks:
                found = [edit for edit in found if not _is_inside(edit, quoted)]
            fitting = list(filter(plan.block.accepts, found))
            reasons = ("the change would break its formatting",) if found else outcome.reasons
            if reasons and not fitting:
                kept_back.append(KeptBack(source[start:end], reasons[0]))
            edits += fitting
        return self.reader.describe(source, edits, kept_back)
