"""The `lexsimp` command. Commands import what they need only when they run."""

import logging
import os
import sys
from typing import Annotated

import typer

from lexsimp.cli import cache, check, evaluate, lexicon, rewrite, trace
from lexsimp.cli.streams import Messages, complain
from lexsimp.errors import LexsimpError, OptionError
from lexsimp.version import __version__

app = typer.Typer(
    epilog="Exit status: 0 done; 1 a limit of 'check' was missed; 2 a bad option or a missing "
    "file; 3 a file or the model failed; 130 interrupted.",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(rewrite.rewrite)
app.command()(check.check)
app.add_typer(lexicon.app, name="lexicon")
app.add_typer(cache.app, name="cache")
app.command("eval", rich_help_panel="Research")(evaluate.evaluate)
app.command(rich_help_panel="Research")(trace.trace)


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Rewrite difficult Italian in plain Italian, on your own machine."""
    if version or not context.invoked_subcommand:
        typer.echo(f"lexsimp {__version__}" if version else context.get_help())
        raise typer.Exit


def run() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")  # type: ignore[union-attr]
    logging.getLogger("lexsimp").addHandler(Messages())
    logging.getLogger("lexsimp").propagate = False
    sys.exit(_status())


def _status() -> int:
    try:
        return app(prog_name="lexsimp", standalone_mode=False) or 0
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        complain(f"{error.format_message().rstrip('.')}; see --help")
        return 2
    except (LexsimpError, OSError) as error:
        complain(error)
        return 2 if isinstance(error, OptionError | FileNotFoundError) else 3
    except (MemoryError, RuntimeError) as error:
        if isinstance(error, RuntimeError) and "memory" not in str(error).lower():
            raise
        complain("out of memory; close other programs, lower --batch-size or use a smaller --model")
        return 3
