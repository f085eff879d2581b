"""`lexsimp rewrite`: its options, and what they ask for."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from lexsimp.cli.options import Paths, with_settings
from lexsimp.errors import OptionError
from lexsimp.settings import Settings


@with_settings()
def rewrite(
    settings: Settings,
    config: Path | None,
    paths: Paths = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="A file, or a folder to mirror the input."
        ),
    ] = None,
    format: Annotated[
        Literal["diff", "text", "json", "html"] | None,
        typer.Option(help="A diff in a terminal, and otherwise the text, unless you say."),
    ] = None,
    review: Annotated[bool, typer.Option("--review", help="Decide on each change.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="End with the terms of art kept, explained.")
    ] = False,
    track_changes: Annotated[
        bool, typer.Option("--track-changes", help="Write DOCX edits as Word revisions.")
    ] = False,
    in_place: Annotated[bool, typer.Option("--in-place", help="Overwrite the inputs.")] = False,
    force: Annotated[
        bool,
        typer.Option("--force", help="Overwrite outputs that lexsimp did not write as they are."),
    ] = False,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Send the text to this Ray cluster."),
    ] = None,
) -> None:
    """Rewrite files, folders or standard input in plain Italian."""
    from lexsimp.cli.review import Reviewer
    from lexsimp.cli.rewriting import Rewriting
    from lexsimp.documents.formats import FORMATS
    from lexsimp.files import find_inputs, with_targets
    from lexsimp.simplifier import Simplifier

    target = Path(output) if output and output != "-" else None
    tasks = find_inputs(paths or [], outside=target)
    folders = any(path.is_dir() for path in (target, *(paths or ())) if path)
    mirror = folders or len(tasks) > 1 or (output or "").endswith(("/", "\\"))
    suffix = target.suffix.lower() if target and not target.is_dir() else ""
    from_page = any(
        not task.source or FORMATS.get(task.source.suffix.lower()) == "html" for task in tasks
    )
    if not format and (suffix == ".json" or (suffix == ".html" and not from_page)):
        format = "json" if suffix == ".json" else "html"
    one_page = target if mirror and format == "html" and suffix == ".html" else None
    if in_place:
        if target or format not in (None, "text"):
            raise OptionError("--in-place goes with neither -o nor a report --format; drop one")
        if not all(task.source for task in tasks):
            raise OptionError("--in-place needs a file or a folder, not standard input")
        tasks = [replace(task, target=task.source) for task in tasks]
    elif target and not one_page:
        tasks = with_targets(
            tasks, target, mirror, "" if format in (None, "text") else f".{format}"
        )
    if track_changes and not any(t.target and t.target.suffix.lower() == ".docx" for t in tasks):
        raise OptionError("--track-changes needs a .docx input, and -o or --in-place")
    shows_diff = sys.stdout.isatty() and not (target or in_place or review)
    simplifier = Simplifier(settings, ray=ray)
    rewriting = Rewriting(
        simplifier,
        format or ("diff" if shows_diff else "text"),
        explain,
        track_changes,
        force,
        mirror,
        Reviewer(simplifier, config) if review else None,
    )
    if not rewriting.run(tasks, one_page):
        raise typer.Exit(3)
