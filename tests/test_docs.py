"""Every example in the docs runs, with the tiny model standing in for the default ones."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from lexsimp import Settings
from lexsimp.config import load_settings
from lexsimp.experiments.grid import read_grid
from lexsimp.lexicon.glossary import parse_glossary
from lexsimp.model.hub import locate

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_hold(page, cli, tiny_model, monkeypatch):
    folders = {Settings().grammar_model: locate(Settings().grammar_model)}
    monkeypatch.setattr(
        "huggingface_hub.try_to_load_from_cache",
        lambda name, _: f"{folders.get(name, tiny_model)}/config.json",
    )
    shutil.copytree(ROOT / "examples", "examples")
    for line in "".join(blocks(page, "console")).splitlines():
        result = cli(*shlex.split(line.removeprefix("$ lexsimp")))
        assert result.returncode == 0, (line, result.stderr)
    for code in blocks(page, "python"):
        exec(code, {})
    for table in blocks(page, "tsv"):
        assert len(list(parse_glossary(table, page.name))) == len(table.splitlines())
    for table in blocks(page, "toml"):
        (path := Path("example.toml")).write_text(table)
        assert read_grid(path, load_settings()) if "[[run]]" in table else load_settings(path).keep
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in "".join(blocks(PAGES[0], "sh")).splitlines() if "pytest" in line]
    assert command in (ROOT / ".ci/run").read_text()
