"""`lexsimp eval`: run a grid of settings on a corpus, or score stored rewrites."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from lexsimp.cli.options import with_settings
from lexsimp.cli.streams import Output, destination, refuse_inputs
from lexsimp.errors import OptionError
from lexsimp.settings import Settings


@with_settings()
def evaluate(
    settings: Settings,
    corpus: Annotated[Path, typer.Argument(help="JSON Lines with a source field, or paragraphs.")],
    grid: Annotated[
        str | None,
        typer.Option(help="A TOML file, method (the bundled grid), or single (just these flags)."),
    ] = None,
    system: Annotated[
        list[str] | None, typer.Option(metavar="FIELD", help="Score the rewrites in this field.")
    ] = None,
    reference: Annotated[
        list[str] | None, typer.Option(metavar="FIELD", help="A field of references, for SARI.")
    ] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Use only the first paragraphs.")] = None,
    model_metrics: Annotated[
        bool | None,
        typer.Option(help="Similarity, perplexity and token coverage. Default: with a grid."),
    ] = None,
    format: Annotated[
        Literal["table", "csv", "json"], typer.Option(help="The figures' form.")
    ] = "table",
    output: Output = None,
    plot: Annotated[Path | None, typer.Option(help="Plot simplicity against meaning.")] = None,
    save: Annotated[
        Path | None, typer.Option(help="Write the corpus with the new rewrites.")
    ] = None,
    sheet: Annotated[Path | None, typer.Option(help="Write a blind CSV sheet to label.")] = None,
    labels: Annotated[Path | None, typer.Option(help="Read a labelled sheet back.")] = None,
) -> None:
    """Compare strategies on a corpus: the bundled grid, unless you give --grid or --system."""
    from rich.console import Console

    from lexsimp.cli.progress import Meter
    from lexsimp.experiments import plots, tables
    from lexsimp.experiments.corpus import read_corpus
    from lexsimp.experiments.evaluation import Evaluation
    from lexsimp.experiments.grid import METHOD_GRID, read_grid
    from lexsimp.experiments.sheet import blind_sheet, read_labels
    from lexsimp.report.records import json_line
    from lexsimp.storage import write_atomically

    stored, references = system or [], reference or []
    records = read_corpus(corpus, [*stored, *references])[:limit]
    runs = {settings.strategy: settings} if grid == "single" else {}
    if not runs and (grid or not stored):
        runs = read_grid(METHOD_GRID if grid in (None, "method") else Path(str(grid)), settings)
    marks = read_labels(labels) if labels else None
    for path in (output, plot, save, sheet):
        refuse_inputs(path, [corpus, labels])
    if sheet and sheet.exists():
        raise OptionError(f"{sheet} exists, and may hold labels; choose another --sheet")
    if plot:
        plots.require_plotting(plot)

    evaluation = Evaluation(
        records, references, settings, bool(runs) if model_metrics is None else model_metrics
    )
    with Meter("Evaluating", len(records) * (len(runs) + len(stored))) as meter:
        evaluation.run(runs, stored, meter.advance)
    rows = evaluation.rows(marks)

    if save:
        with destination(save, ()) as write:
            write("".join(map(json_line, evaluation.records_with_rewrites())))
    if sheet:
        write_atomically(sheet, blind_sheet(evaluation.sources, evaluation.systems, settings.seed))
    if plot:
        plots.plot_tradeoff(rows, plot)
    if format == "table" and not output:
        Console().print(tables.table(rows))
        return
    with destination(output, ()) as write:
        as_json = format == "json" or (format == "table" and "json" in (output or Path()).suffix)
        write("".join(map(json_line, rows)) if as_json else tables.spreadsheet(rows))
