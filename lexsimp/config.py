"""Settings that an office shares, in lexsimp.toml or under [tool.lexsimp] in pyproject.toml."""

import tomllib
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from lexsimp.errors import OptionError
from lexsimp.settings import Settings
from lexsimp.storage import write_atomically
from lexsimp.text.encoding import read_text

_KEYS = [field.name for field in fields(Settings)]
_ADDED_TO = ("keep", "avoid", "glossary")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise OptionError(f"{path}: not valid TOML: {error}") from error


def setting_keys(table: dict[str, Any], path: Path) -> dict[str, Any]:
    """The table with its keys spelt as in Settings."""
    for key in table:
        if key.replace("-", "_") not in _KEYS:
            hint = "".join(f"; did you mean '{near}'?" for near in get_close_matches(key, _KEYS, 1))
            raise OptionError(f"{path}: unknown setting '{key}'{hint}")
    return {key.replace("-", "_"): value for key, value in table.items()}


def _table(path: Path) -> Any:
    shared = path.name == "pyproject.toml"
    if shared and "lexsimp" not in read_text(path):
        return None  # someone else's file, which need not even be valid
    whole = read_toml(path)
    tools = whole.get("tool")
    if not (isinstance(tools, dict) and "lexsimp" in tools and (shared or len(whole) == 1)):
        return None if shared else whole
    if not isinstance(tools["lexsimp"], dict):
        raise OptionError(f"{path}: write the settings under [tool.lexsimp]")
    return tools["lexsimp"]


def find_config() -> Path | None:
    """The nearest settings file, in the current folder or one above it."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        for path in (folder / "lexsimp.toml", folder / "pyproject.toml"):
            if path.is_file() and _table(path) is not None:
                return path
    return None


def load_settings(path: Path | None = None, **flags: Any) -> Settings:
    """Flags win over the file, but for `keep`, `avoid` and `glossary`, where they add to it."""
    values: dict[str, Any] = {}
    if path := path or find_config():
        table = setting_keys(_table(path) or {}, path)
        try:
            stored = Settings(**table)
        except OptionError as error:
            raise OptionError(f"{path}: {error}") from error
        values = vars(stored) | {
            "glossary": [path.parent / name for name in stored.glossary],
            "lexicon": stored.lexicon and path.parent / stored.lexicon,
        }
        for key in ("model", "meaning_model", "grammar_model", "spacy_model"):
            if values[key] and (path.parent / values[key]).is_dir():
                values[key] = str(path.parent / values[key])
    added = {key: [*values.get(key, ()), *flags[key]] for key in _ADDED_TO if key in flags}
    values |= flags | added
    return Settings(**values)


def always_keep(term: str, path: Path | None = None) -> Path:
    """Add a kept term to the settings file, leaving its comments and layout alone."""
    import tomlkit

    path = path or find_config() or Path("lexsimp.toml")
    whole: Any = tomlkit.parse(read_text(path) if path.exists() else "")
    table = whole.get("tool", {}).get("lexsimp", whole)
    if isinstance(table.setdefault("keep", []), str):
        table["keep"] = [table["keep"]]
    table["keep"].append(term)
    write_atomically(path, tomlkit.dumps(whole).encode())
    return path
