"""`lexsimp trace`: see where the model is unsure, and what steering does there."""

from pathlib import Path
from typing import Annotated, Any

import typer

from lexsimp.cli.options import with_settings
from lexsimp.cli.streams import destination, refuse_inputs
from lexsimp.errors import InputError
from lexsimp.settings import Settings

MAX_WORDS = 400


@with_settings()
def trace(
    settings: Settings,
    path: Annotated[
        Path | None, typer.Argument(help="A short text; none reads standard input.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .png, .svg or .json file.")
    ] = None,
) -> None:
    """Plot the entropy at each step, for the plain greedy rewrite and the steered one."""
    from lexsimp.experiments.plots import plot_trace, require_plotting
    from lexsimp.files import find_inputs
    from lexsimp.lexicon.reader import Reader
    from lexsimp.report.records import json_line
    from lexsimp.text.sentences import pieces
    from lexsimp.text.view import view_of

    tasks, reader = find_inputs([path] if path else []), Reader.load(settings)
    refuse_inputs(output, [task.source for task in tasks])
    if output and output.suffix != ".json":
        require_plotting(output)
    texts = [block.text for task in tasks for block in task.open().blocks if not block.heading]
    if not 0 < sum(len(text.split()) for text in texts) <= MAX_WORDS:
        raise InputError(f"a trace takes from 1 to {MAX_WORDS} words; give it a sentence or two")
    sentences = [view_of(text[a:b], reader.knows).text for text in texts for a, b in pieces(text)]

    from lexsimp.experiments.trace import trace as run

    result = run(sentences, settings, reader)
    if not output:
        _show(result)
    elif output.suffix == ".json":
        with destination(output, ()) as write:
            write(json_line(result))
    else:
        plot_trace(result, output)


def _show(result: dict[str, Any]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from lexsimp.report.marks import visible

    for run in (result["plain"], result["steered"]):
        title = f"{run['name']} (τ = {result['tau']:g})"
        table = Table("token", "entropy", "", "φ", "", title=title, title_justify="left", box=None)
        for step in run["steps"]:
            note = "rewound; " * step["rewound"] + f"not “{step['likeliest']}”" * step["changed"]
            bar = Text(
                "█" * round(4 * step["entropy"]),
                "yellow" if step["entropy"] > result["tau"] else "",
            )
            cells = f"{step['entropy']:.2f}", bar, f"{step['phi']:.2f}", Text(visible(note))
            table.add_row(Text(visible(step["token"])), *cells)
        Console().print(table, Text(visible(run["text"]) + "\n"))
