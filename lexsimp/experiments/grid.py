"""A grid: a TOML file of runs. A list in place of a value makes one run for each item."""

from dataclasses import replace
from itertools import product
from pathlib import Path

from lexsimp.config import read_toml, setting_keys
from lexsimp.errors import OptionError
from lexsimp.settings import Settings

METHOD_GRID = Path(__file__).with_name("method.toml")
_LISTS = ("keep", "avoid", "glossary", "tiers")


def read_grid(path: Path, base: Settings) -> dict[str, Settings]:
    """Each run by name. Top-level keys hold for every run."""
    shared = read_toml(path)
    tables = shared.pop("run", [{}])
    if not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
        raise OptionError(f"{path}: start each run with [[run]]")
    runs: dict[str, Settings] = {}
    for table in tables:
        title = table.pop("name", None)
        values = setting_keys(shared | table, path)
        axes = {k: v for k, v in values.items() if isinstance(v, list) and k not in _LISTS}
        for combination in product(*axes.values()):
            chosen = dict(zip(axes, combination, strict=True))
            settings = replace(base, **values | chosen)
            shown = chosen if title else setting_keys(table, path) | chosen
            labels = (f"{k}={v}" for k, v in shown.items() if title or k != "strategy")
            name = " ".join([str(title or settings.strategy), *labels])
            if runs.setdefault(name, settings) != settings:
                raise OptionError(f"{path}: two runs are called '{name}'; give each a name")
    return runs
