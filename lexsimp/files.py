"""Which files a command reads, where each result goes, and what may be overwritten."""

import logging
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lexsimp.documents.base import Document
from lexsimp.documents.formats import FORMATS, UNSUPPORTED, open_document, read_stream
from lexsimp.errors import OptionError

log = logging.getLogger("lexsimp")


@dataclass(frozen=True)
class Task:
    source: Path | None  # None: standard input
    relative: Path = Path("stdin.txt")
    target: Path | None = None  # None: standard output

    @property
    def name(self) -> str:
        return str(self.source or "stdin")

    @property
    def size(self) -> int:
        return self.source.stat().st_size if self.source and self.source.is_file() else 1

    def open(self, track_changes: bool = False) -> Document:
        if self.source:
            return open_document(self.source, track_changes)
        return read_stream(sys.stdin.buffer, self.name, track_changes=track_changes)


def find_inputs(paths: Sequence[Path], outside: Path | None = None) -> list[Task]:
    """The named files and the documents in the named folders, or standard input."""
    if not paths and sys.stdin.isatty():
        raise OptionError("no input; name a file or a folder, or pipe some text in")
    tasks = []
    for path in dict.fromkeys(paths or [Path("-")]):
        if str(path) == "-":
            tasks.append(Task(None))
        elif path.is_dir():
            found = [Task(file, file.relative_to(path)) for file in _walk(path, outside)]
            if not found:
                log.warning("%s: no documents here (%s)", path, " ".join(FORMATS))
            tasks += found
        elif path.exists():
            tasks.append(Task(path, Path(path.name)))
        else:
            raise OptionError(f"{path}: no such file or folder; check the name")
    return tasks


def _walk(root: Path, outside: Path | None) -> Iterator[Path]:
    unreadable: list[OSError] = []
    excluded = outside and os.path.realpath(outside)
    for folder, subfolders, names in os.walk(
        root, onerror=unreadable.append
    ):  # follows no folder link
        subfolders[:] = sorted(
            name
            for name in subfolders
            if name[0] != "." and os.path.realpath(Path(folder, name)) != excluded
        )
        for path in sorted(
            Path(folder, name) for name in names if not name.startswith((".", "~$"))
        ):
            if os.path.realpath(path) == excluded:
                continue
            if path.suffix.lower() in (*FORMATS, *UNSUPPORTED) and path.is_file():
                yield path
            else:
                log.warning("%s: skipped, not a document", path)
    yield from (Path(error.filename) for error in unreadable)  # each fails by name when opened


def with_targets(tasks: Sequence[Task], output: Path, mirror: bool, suffix: str = "") -> list[Task]:
    """Send the results to one file, or into a folder. `suffix` is a report's, such as .json."""
    if mirror and output.exists() and not output.is_dir():
        raise OptionError(f"{output} is a file; give -o a folder for several inputs")
    taken = {task.relative for task in tasks}
    placed = []
    for task in tasks:
        name = task.relative.with_name(task.relative.name + suffix)
        if name.suffix.lower() == ".pdf":
            clashes = name.with_suffix(".md") in taken
            name = name.with_suffix(f"{name.suffix}.md" if clashes else ".md")
        placed.append(replace(task, target=output / name if mirror else output))
    inputs, seen = {_identity(task.source) for task in tasks if task.source}, set()
    for task in placed:
        if task.target and _identity(task.target) in inputs:
            raise OptionError(f"{task.target} is an input; choose another -o, or use --in-place")
        if task.target in seen:
            raise OptionError(f"two inputs would both become {task.target}; run them separately")
        seen.add(task.target)
    return placed


def _identity(path: Path) -> object:
    """The same for two names of one file, links and letter case included."""
    return (path.stat().st_dev, path.stat().st_ino) if path.exists() else path
