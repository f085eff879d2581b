"""Results go to standard output; messages and progress go to standard error."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from lexsimp.errors import OptionError

Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")]


def say(message: str) -> None:
    from lexsimp.report.marks import visible

    print(visible(message.replace("\n", " ")), file=sys.stderr)


def complain(problem: object) -> None:
    if isinstance(problem, OSError) and problem.strerror:
        problem = f"{problem.filename or 'cannot write'}: {problem.strerror}"
    say(f"lexsimp: {problem}")


def emit(text: str) -> None:
    from lexsimp.report.marks import visible

    sys.stdout.write(visible(text.replace("\r\n", "\n")) if sys.stdout.isatty() else text)
    sys.stdout.flush()


def refuse_inputs(output: Path | None, inputs: Iterable[Path | None]) -> None:
    if output and output.exists() and any(path and output.samefile(path) for path in inputs):
        raise OptionError(f"{output} is an input; choose another name for the output")


@contextmanager
def destination(
    output: Path | None, inputs: Iterable[Path | None]
) -> Iterator[Callable[[str], None]]:
    """A function that writes to standard output, or to a file that appears once it is whole."""
    from lexsimp.storage import write_atomically

    refuse_inputs(output, inputs)
    parts: list[str] = []
    yield parts.append if output else emit
    if output and parts:
        write_atomically(output, "".join(parts).encode(errors="replace"))


class Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())
