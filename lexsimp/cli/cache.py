"""`lexsimp cache`: show and clear what is kept between runs."""

import shutil
from typing import Annotated

import typer

from lexsimp.cli.streams import emit

app = typer.Typer(help="Show or clear the cache.")
_PARTS = {
    "rewrites": "finished rewrites, with your words",
    "outputs": "fingerprints of the files written",
    "models": "converted weights and prompts",
}


@app.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        show()


@app.command()
def show() -> None:
    """Show where the cache is, and its size."""
    from lexsimp.storage import cache_folder

    emit(f"{cache_folder()}\n")
    for part, purpose in _PARTS.items():
        files = filter(lambda path: path.is_file(), (cache_folder() / part).rglob("*"))
        emit(f"{part:9}{sum(path.stat().st_size for path in files) / 1e6:9.1f} MB  {purpose}\n")


@app.command()
def clear(
    everything: Annotated[
        bool, typer.Option("--all", help="Also the converted weights and the fingerprints.")
    ] = False,
) -> None:
    """Delete the cached rewrites."""
    from lexsimp.storage import cache_folder

    for part in _PARTS if everything else ["rewrites"]:
        if (cache_folder() / part).exists():
            shutil.rmtree(cache_folder() / part)
    show()
