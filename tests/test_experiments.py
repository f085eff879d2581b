import csv
import json
from pathlib import Path

import pytest
from conftest import HARD

from lexsimp import Settings
from lexsimp.experiments.bootstrap import paired_interval
from lexsimp.experiments.grid import METHOD_GRID, read_grid
from lexsimp.experiments.sari import sari
from lexsimp.settings import STRATEGIES


@pytest.mark.parametrize(
    ("rewrite", "published"),
    [
        ("About 95 you now get in .", 26.83),
        ("About 95 species are now agreed .", 58.90),
        ("About 95 species are currently agreed .", 50.72),
    ],
)
def test_sari_equals_its_authors_example(rewrite, published):
    references = [
        "About 95 species are currently known .",
        "About 95 species are now accepted .",
        "95 species are now accepted .",
    ]
    source = "About 95 species are currently accepted ."
    assert sari(source, rewrite, references) == pytest.approx(published, abs=0.01)


def test_the_bootstrap_is_paired():
    baseline = [(n * n, 1) for n in range(30)]
    assert paired_interval([(top + 1, 1) for top, _ in baseline], baseline) == pytest.approx((1, 1))


def test_the_bundled_grid_covers_the_method():
    runs = read_grid(METHOD_GRID, Settings()).values()
    assert {run.strategy for run in runs} == set(STRATEGIES)
    assert {run.gate for run in runs} == {"entropy", "fixed"}
    assert {(run.temperature, run.top_p) for run in runs} == {(0, 1), (0.7, 1), (0.7, 0.9)}


@pytest.fixture
def corpus():
    records = [
        {"source": "Deve ottemperare entro 5 giorni.", "plain": "=Deve farlo entro 5 giorni."},
        {"source": HARD, "plain": "Il Comune pulisce."},
    ]
    Path("c.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return "c.jsonl"


def rows_of(result):
    return {row["system"]: row for row in map(json.loads, result.stdout.splitlines())}


def test_stored_rewrites_are_scored_with_no_model(cli, corpus):
    systems = ["--system", "source", "--system", "plain", "--reference", "plain"]
    rows = rows_of(cli("eval", corpus, *systems, "--format", "json", "--model", "no model"))
    assert rows["source"]["hard_per_100"] > rows["plain"]["hard_per_100"] == 0
    assert rows["plain"]["numbers_kept"] == 50 and rows["plain"]["sari"] > rows["source"]["sari"]
    assert "no text field named 'other'" in cli("eval", corpus, "--system", "other").stderr


def test_a_grid_runs_resumes_and_plots(cli, flags, corpus):
    Path("grid.toml").write_text('[[run]]\nstrategy = ["word", "vanilla"]\n')
    command = ["eval", corpus, "--grid", "grid.toml", *flags]
    rows = rows_of(cli(*command, "--format", "json", "--plot", "p.svg"))
    assert {"similarity", "perplexity", "red_coverage", "words_per_second"} <= rows["word"].keys()
    assert rows["word"]["baseline"] == "vanilla" and "gulpease" in rows["word"]["intervals"]
    assert rows_of(cli(*command, "--format", "json")) == rows  # the very same times: nothing ran
    assert "<svg" in Path("p.svg").read_text()
    assert cli(*command, "--format", "csv").stdout.startswith("system,paragraphs,hard_per_100")
    assert "vanilla" in cli(*command).stdout


def test_a_blind_sheet_is_written_and_read_back(cli, corpus):
    systems = ["eval", corpus, "--system", "source", "--system", "plain"]
    cli(*systems, "--sheet", "sheet.csv")
    text = Path("sheet.csv").read_text(encoding="utf-8-sig")
    assert "plain" not in text and "'=Deve" in text
    header, *items = csv.reader(text.splitlines())
    labelled = [[*row[:3], "major" if "pulisce" in row[2] else "ok", "1"] for row in items]
    with Path("sheet.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows([header, *labelled])
    rows = rows_of(cli(*systems, "--labels", "sheet.csv", "--format", "json"))
    assert (rows["source"]["major_per_100"], rows["plain"]["major_per_100"]) == (0, 50)
    assert cli(*systems, "--sheet", "sheet.csv").returncode == 2


def test_a_trace_is_shown_plotted_and_saved(cli, flags):
    source = "Scrive al fine di votare."
    for name in ("t.json", "t.png"):
        assert cli("trace", "-o", name, *flags, stdin=source).returncode == 0
    trace = json.loads(Path("t.json").read_text())
    assert "".join(step["token"] for step in trace["steered"]["steps"]) == "Scrive per votare."
    assert trace["tau"] > 0 and all(step["entropy"] > 0 for step in trace["plain"]["steps"])
    assert Path("t.png").read_bytes().startswith(b"\x89PNG")
    assert "entropy" in cli("trace", *flags, stdin=source).stdout
