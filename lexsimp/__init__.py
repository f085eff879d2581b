"""Rewrite difficult Italian in plain Italian, on your own machine."""

from importlib import import_module
from typing import TYPE_CHECKING

from lexsimp.version import __version__

if TYPE_CHECKING:
    from lexsimp.errors import LexsimpError
    from lexsimp.lexicon.reader import Reader
    from lexsimp.results import Edit, Paragraph, Rewrite, Scores
    from lexsimp.settings import Settings
    from lexsimp.simplifier import Simplifier

__all__ = [
    "Edit",
    "LexsimpError",
    "Paragraph",
    "Reader",
    "Rewrite",
    "Scores",
    "Settings",
    "Simplifier",
    "__version__",
]
_HOMES = {
    "LexsimpError": "errors",
    "Reader": "lexicon.reader",
    "Settings": "settings",
    "Simplifier": "simplifier",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that `lexsimp --help` pays for none of this."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(f"lexsimp.{_HOMES.get(name, 'results')}"), name)
