"""Rows of figures, for a terminal and for a spreadsheet."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.table import Table
from rich.text import Text

from lexsimp.experiments.sheet import as_csv
from lexsimp.report.marks import visible

Row = Mapping[str, Any]
_SHOWN = {
    "hard_per_100": ("hard", 1),
    "gulpease": ("Gulp.", 1),
    "sari": ("SARI", 1),
    "similarity": ("sim.", 3),
    "facts_kept": ("facts", 0),
    "length_ratio": ("len.", 2),
    "perplexity": ("ppl", 1),
    "major_per_100": ("major", 1),
    "words_per_second": ("w/s", 1),
}


def table(rows: Sequence[Row]) -> Table:
    shown = [metric for metric in _SHOWN if any(metric in row for row in rows)]
    baseline = next((row["baseline"] for row in rows if "baseline" in row), None)
    note = f"* the 95% interval of the difference from {baseline} excludes 0. " if baseline else ""
    caption = Text(visible(f"{note}CSV and JSON have every metric, interval and signature."))
    result = Table(
        box=None, caption=caption, caption_justify="left", pad_edge=False, collapse_padding=True
    )
    result.add_column("system", overflow="fold")
    for metric in shown:
        result.add_column(_SHOWN[metric][0], justify="right", no_wrap=True)
    for row in rows:
        result.add_row(Text(visible(row["system"])), *(_cell(row, metric) for metric in shown))
    return result


def _cell(row: Row, metric: str) -> str:
    if metric not in row:
        return ""
    tested = "log_perplexity" if metric == "perplexity" else metric
    low, high = row.get("intervals", {}).get(tested, (0, 0))
    return f"{row[metric]:.{_SHOWN[metric][1]}f}{'*' if low * high > 0 else ' '}"


def spreadsheet(rows: Sequence[Row]) -> str:
    flat = [
        {key: value for key, value in row.items() if key != "intervals"}
        | {
            f"{metric}_diff_{end}": value
            for metric, ends in row.get("intervals", {}).items()
            for end, value in zip(("low", "high"), ends, strict=True)
        }
        for row in rows
    ]
    columns = list(dict.fromkeys(key for row in flat for key in row))
    return as_csv([columns, *([row.get(column, "") for column in columns] for row in flat)])
