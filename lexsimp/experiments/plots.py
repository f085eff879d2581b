"""The two plots: simplicity against meaning, and entropy step by step."""

import io
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lexsimp.errors import OptionError
from lexsimp.report.marks import visible
from lexsimp.storage import write_atomically

_FORMATS = (".png", ".svg", ".pdf")


def require_plotting(path: Path) -> None:
    """Fail before the slow work, not after it."""
    if path.suffix.lower() not in _FORMATS:
        raise OptionError(f"{path}: a plot's name ends in {', '.join(_FORMATS)}")
    if not find_spec("matplotlib"):
        raise OptionError("plots need the plot extra: pip install '.[plot]'")


def _figure(width: float, height: float) -> Any:
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def _save(figure: Any, path: Path) -> None:
    figure.savefig(image := io.BytesIO(), format=path.suffix[1:].lower(), dpi=110)
    write_atomically(path, image.getvalue())


def _label(text: str) -> str:
    return visible(text).replace("$", r"\$")


def plot_tradeoff(rows: Sequence[Mapping[str, Any]], path: Path) -> None:
    meanings = {
        "major_per_100": "major meaning errors per 100 paragraphs",
        "similarity": "similarity to the source",
        "facts_kept": "facts kept (%)",
        "numbers_kept": "paragraphs that keep every number (%)",
    }
    metric = next(name for name in meanings if all(name in row for row in rows))
    figure = _figure(10, 6)
    axes = figure.subplots()
    for number, row in enumerate(rows, 1):
        point = row.get("hard_per_100", 0), row[metric]
        axes.scatter(*point, label=_label(f"{number}  {row['system']}"))
        axes.annotate(str(number), point, xytext=(4, 4), textcoords="offset points", fontsize=8)
    axes.set(xlabel="hard words per 100 (left is simpler)", ylabel=meanings[metric])
    figure.legend(loc="outside right upper", fontsize=8, frameon=False)
    _save(figure, path)


def plot_trace(trace: Mapping[str, Any], path: Path) -> None:
    longest = max(len(trace[run]["steps"]) for run in ("plain", "steered"))
    figure = _figure(min(120, max(8, 0.17 * longest + 2)), 7.5)
    for axes, run in zip(figure.subplots(2, sharey=True), ("plain", "steered"), strict=True):
        steps = trace[run]["steps"]
        places = range(len(steps))
        axes.bar(places, [step["entropy"] for step in steps], color="#7a9cc6", label="entropy")
        axes.axhline(trace["tau"], color="black", linestyle="--", linewidth=1, label="τ")
        axes.set_xticks(places, [_label(step["token"]) for step in steps], rotation=90, fontsize=8)
        axes.set(title=trace[run]["name"], ylabel="nats", xlim=(-1, longest))
        if run == "steered":
            axes.plot(
                places,
                [s["phi"] for s in steps],
                ".-",
                color="#c66a00",
                linewidth=0.7,
                label="gate φ (0 to 1)",
            )
            for flag, marker in (("changed", "v"), ("rewound", "x")):
                marked = [at for at in places if steps[at][flag]]
                heights = [steps[at]["entropy"] + 0.15 for at in marked]
                axes.scatter(
                    marked,
                    heights,
                    marker=marker,
                    color="#a01010",
                    label=f"choice {flag}",
                    zorder=3,
                )
            figure.legend(
                *axes.get_legend_handles_labels(),
                loc="outside lower center",
                ncols=5,
                frameon=False,
            )
    _save(figure, path)
