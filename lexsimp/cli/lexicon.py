"""`lexsimp lexicon`: look words up, and build a lexicon from a word list."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from lexsimp.cli.options import with_settings
from lexsimp.cli.streams import emit, refuse_inputs, say
from lexsimp.settings import Settings

app = typer.Typer(help="Look words up, or build a lexicon of your own.")


@app.command()
@with_settings("lexicon", "tiers", "spacy_model")
def lookup(
    settings: Settings,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORD", help="None reads standard input.")
    ] = None,
) -> None:
    """Show each word's lemma and tier: FO, AU, AD, or - if it is not basic."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from lexsimp.lexicon.build import look_up
    from lexsimp.lexicon.lexicon import load_lexicon
    from lexsimp.report.marks import visible
    from lexsimp.text.encoding import decode

    lexicon = load_lexicon(settings.lexicon, settings.tiers)
    asked = (" ".join(words) if words else decode(sys.stdin.buffer.read()).text).split()
    rows = [row for word in asked for row in look_up(word, lexicon, settings.spacy_model)]
    if sys.stdout.isatty():
        table = Table("word", "lemma", "tier", box=None)
        for row in rows:
            table.add_row(*(Text(visible(cell)) for cell in row))
        Console().print(table)
    else:
        emit("".join("\t".join(row) + "\n" for row in rows))


@app.command()
@with_settings("spacy_model")
def build(
    settings: Settings,
    word_list: Annotated[Path, typer.Argument(help="One word a line, with its tier if you wish.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The lexicon to write.")],
) -> None:
    """Expand a word list into a lexicon for --lexicon."""
    from lexsimp.lexicon.build import expand, read_word_list
    from lexsimp.text.encoding import decode, read_text

    piped = str(word_list) == "-"
    text = decode(sys.stdin.buffer.read()).text if piped else read_text(word_list)
    refuse_inputs(output, [] if piped else [word_list])
    lemmas = read_word_list(text, str(word_list), settings.spacy_model)
    lexicon = expand(lemmas)
    lexicon.save(output)
    say(f"{output}: {len(lemmas)} lemmas, {len(lexicon.forms)} forms")
