"""One self-contained HTML page, for a colleague who has no terminal."""

from collections.abc import Iterable

from jinja2 import Environment, PackageLoader

from lexsimp.audit import Audit
from lexsimp.lexicon.reader import Reader
from lexsimp.report.marks import marks, visible
from lexsimp.report.schooling import schooling
from lexsimp.results import Rewrite


def page(documents: Iterable[tuple[str, Rewrite, Audit | None]], reader: Reader) -> str:
    """A document that comes with an audit is shown alone; any other, beside its rewrite."""
    environment = Environment(
        loader=PackageLoader("lexsimp.report", "."),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return visible(
        environment.get_template("page.html").render(
            documents=list(documents),
            marks=lambda paragraph: marks(paragraph.source, paragraph.edits, reader),
            schooling=schooling,
        )
    )
