"""One run of `lexsimp rewrite`: each document is read, rewritten, and shown or saved."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import tee
from pathlib import Path

from rich.console import Console
from rich.text import Text

from lexsimp.cli.progress import Meter
from lexsimp.cli.review import Reviewer
from lexsimp.cli.streams import complain, destination, emit, say
from lexsimp.documents.base import Document
from lexsimp.errors import InputError
from lexsimp.files import Task
from lexsimp.outputs import REVIEWED, Output, Summary, fingerprint, require_writable
from lexsimp.report import terminal
from lexsimp.report.records import json_line, rewrite_record
from lexsimp.results import Paragraph, Rewrite
from lexsimp.simplifier import Simplifier
from lexsimp.storage import digest

_NOTES_TITLE = "Parole da conoscere:"


@dataclass
class Rewriting:
    simplifier: Simplifier
    format: str
    explain: bool
    track_changes: bool
    force: bool
    mirror: bool
    reviewer: Reviewer | None
    _summaries: dict[str, Summary | None] = field(default_factory=dict)
    _for_page: list[tuple[str, Rewrite]] = field(default_factory=list)

    def run(self, tasks: Sequence[Task], page_path: Path | None = None) -> bool:
        """Whether every file was done. `page_path` takes one HTML report for all of them."""
        with Meter("Rewriting", sum(task.size for task in tasks)) as self._meter:
            documents = self.simplifier.stream_documents(self._opened(tasks))
            for (task, output), document, paragraphs in documents:
                self._deliver(task, output, document, self._followed(task, document, paragraphs))
                if self.reviewer and self.reviewer.quit:
                    break
        if self._for_page:
            with destination(page_path, [task.source for task in tasks]) as write:
                write(self._page(self._for_page))
        if len(tasks) > 1 or self.mirror:
            Console(stderr=True).print(terminal.summary_table(self._summaries))
        elif tasks and (tasks[0].target or self.format != "diff"):
            summary = self._summaries[tasks[0].name]
            if summary and summary.before.words:
                say(terminal.summary_line(summary))
        return all(self._summaries.values())

    @contextmanager
    def _guarded(self, task: Task) -> Iterator[None]:
        """A bad file is named, and the rest are done."""
        try:
            yield
        except (InputError, OSError) as error:
            complain(error)
            self._summaries[task.name] = None

    def _opened(
        self, tasks: Sequence[Task]
    ) -> Iterator[tuple[tuple[Task, Output | None], Document]]:
        for task in tasks:
            with self._guarded(task):
                document = task.open(self.track_changes)
                output = self._output(task, document)
                resumes = output and task.source and not (self.reviewer or self.force)
                if resumes and output and (summary := output.finished):
                    self._summaries[task.name] = summary
                    self._meter.advance(task.size)
                else:
                    yield (task, output), document

    def _output(self, task: Task, document: Document) -> Output | None:
        if not task.target:
            return None
        in_place = task.target == task.source
        # A PDF's own name may have any suffix, and is no place for its text.
        target = task.target.with_suffix(".pdf") if in_place and document.format == "pdf" else None
        written = document.format if self.format == "text" else self.format
        require_writable(target or task.target, written, task.name)
        recipe = digest(
            "" if in_place else fingerprint(task.source),
            self.simplifier.signature if document.blocks else "",
            (self.format, self.explain, self.track_changes),
        )
        output = Output(
            task.target, REVIEWED if self.reviewer else recipe, overwrite=self.force or in_place
        )
        output.guard()
        return output

    def _followed(
        self, task: Task, document: Document, paragraphs: Iterator[Paragraph]
    ) -> Iterator[Paragraph]:
        share = task.size / max(1, sum(len(block.text) for block in document.blocks))
        for block in document.blocks:
            if self.reviewer and self.reviewer.quit:
                yield self.simplifier.reader.describe(block.text, ())
                continue
            paragraph = next(paragraphs)
            self._meter.advance(share * len(block.text))
            if self.reviewer and paragraph.edits:
                with self._meter.paused():
                    paragraph = self.reviewer.review(paragraph, block)
            yield paragraph

    def _deliver(
        self, task: Task, output: Output | None, document: Document, paragraphs: Iterator[Paragraph]
    ) -> None:
        live, kept = tee(iter(list(paragraphs)) if self.reviewer else paragraphs)
        if not output:
            self._show_as_they_come(task, document, live)
        done = tuple(kept)
        rewrite = Rewrite(document.text([paragraph.edits for paragraph in done]), done)
        summary = Summary(rewrite.before, rewrite.after, len(rewrite.kept_back))
        self._summaries[task.name] = summary
        if output:
            with self._guarded(task):
                output.write(self._file(task, output, document, rewrite), summary)
        elif self.format == "json":
            self._show(json_line(rewrite_record(task.name, rewrite)))
        elif self.format == "html":
            self._for_page.append((task.name, rewrite))
        elif self.format == "text":
            self._show(document.appendix(self._notes(rewrite)))
        for back in rewrite.kept_back if self.format == "text" else ():
            with self._meter.paused():
                say(f"{task.name}: {terminal.kept_back_line(back)}")

    def _show_as_they_come(
        self, task: Task, document: Document, paragraphs: Iterator[Paragraph]
    ) -> None:
        if self.format == "diff" and document.blocks:
            for piece in terminal.report(task.name, paragraphs, self.simplifier.reader):
                self._show(piece)
        elif self.format == "text":
            # Held back until a paragraph is ready, so that a failure leaves no stray output.
            lead = "\n" * any(self._summaries.values()) + document.preamble
            for index, paragraph in enumerate(paragraphs):
                self._show(document.for_pipe(lead + document.segment(index, paragraph.edits)))
                lead = ""
            self._show(lead)

    def _show(self, piece: str | Text) -> None:
        with self._meter.paused() if sys.stdout.isatty() else nullcontext():
            if isinstance(piece, str):
                emit(piece)
            else:
                Console(soft_wrap=not sys.stdout.isatty()).print(piece)

    def _file(self, task: Task, output: Output, document: Document, rewrite: Rewrite) -> bytes:
        if self.format == "json":
            return json_line(rewrite_record(task.name, rewrite)).encode(errors="replace")
        if self.format == "html":
            return self._page([(task.name, rewrite)]).encode()
        if self.format == "diff":
            pieces = terminal.report(task.name, rewrite.paragraphs, self.simplifier.reader)
            return "".join(f"{piece.plain}\n" for piece in pieces).encode()
        notes, as_text = self._notes(rewrite), output.path.suffix.lower() != ".docx"
        if document.format == "docx" and as_text and task.target != task.source:
            return (rewrite.text + document.appendix(notes)).encode()
        return document.save([paragraph.edits for paragraph in rewrite.paragraphs], notes)

    def _notes(self, rewrite: Rewrite) -> list[str]:
        terms = [f"- {term.term}: {term.explanation}" for term in rewrite.terms]
        explained = any(
            paragraph.source.strip() == _NOTES_TITLE for paragraph in rewrite.paragraphs
        )
        return [_NOTES_TITLE, *terms] if terms and self.explain and not explained else []

    def _page(self, rewrites: Sequence[tuple[str, Rewrite]]) -> str:
        from lexsimp.report.page import page

        return page(((*pair, None) for pair in rewrites), self.simplifier.reader)
