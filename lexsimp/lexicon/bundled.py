"""Where the bundled data lives, and how its tables are read."""

from collections.abc import Iterator
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the folder inside the package; a checkout has it beside the package.
LEXICONS = (
    _PACKAGE / "lexicons" if (_PACKAGE / "lexicons").is_dir() else _PACKAGE.parent / "lexicons"
)


def rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and tab-separated cells of each line that is not blank or a comment."""
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            yield number, [cell.strip() for cell in line.split("\t")]


def bundled_rows(name: str) -> list[list[str]]:
    return [cells for _, cells in rows((LEXICONS / name).read_text(encoding="utf-8"))]
