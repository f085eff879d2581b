"""`lexsimp check`: measure texts, with no model."""

import sys
from typing import Annotated, Literal

import typer

from lexsimp.cli.options import Paths, with_settings
from lexsimp.cli.streams import Output, complain, destination, say
from lexsimp.errors import InputError
from lexsimp.settings import Settings


@with_settings("keep", "glossary", "lexicon", "tiers")
def check(
    settings: Settings,
    paths: Paths = None,
    format: Annotated[
        Literal["text", "json", "html"], typer.Option(help="The report's form.")
    ] = "text",
    output: Output = None,
    min_gulpease: Annotated[
        float | None, typer.Option(min=0, max=100, help="Exit 1 if a text scores below this.")
    ] = None,
    max_hard: Annotated[
        float | None,
        typer.Option(min=0, help="Exit 1 if a text has more hard words per 100 than this."),
    ] = None,
) -> None:
    """Measure how hard a text is, and list its hard words. Needs no model."""
    from rich.console import Console

    from lexsimp.audit import audit, missed_limits
    from lexsimp.files import find_inputs
    from lexsimp.lexicon.reader import Reader
    from lexsimp.report.records import audit_record, json_line
    from lexsimp.report.terminal import findings
    from lexsimp.results import Rewrite

    tasks, reader = find_inputs(paths or [], outside=output), Reader.load(settings)
    status, for_page = 0, []
    with destination(output, [task.source for task in tasks]) as write:
        for task in tasks:
            try:
                document = task.open()
            except InputError as error:
                complain(error)
                status = 3
                continue
            result = audit(document, reader)
            if format == "json":
                write(json_line(audit_record(task.name, result)))
            elif format == "html":
                paragraphs = tuple(reader.describe(block.text) for block in document.blocks)
                for_page.append((task.name, Rewrite("", paragraphs), result))
            elif sys.stdout.isatty() and not output:
                Console().print(findings(task.name, result), end="", soft_wrap=True)
            else:
                write(findings(task.name, result).plain)
            for problem in missed_limits(result.scores, min_gulpease, max_hard):
                say(f"{task.name}: {problem}")
                status = max(status, 1)
        if for_page:
            from lexsimp.report.page import page

            write(page(for_page, reader))
    raise typer.Exit(status)
