import json
from pathlib import Path

import pytest
from conftest import spawn

from lexsimp.config import load_settings

TEXT = (
    "# Avviso\n\nScrivi al fine di\n**ottemperare** al comodato. " + "Una casa e " * 9 + "basta.\n"
)


def test_findings_have_places_and_advice(cli):
    Path("a.md").write_text(TEXT)
    report = cli("check", "a.md").stdout
    assert "a.md:3:8: heavy phrase: al fine di (per)" in report
    assert "a.md:4:3: hard word: ottemperare (" in report
    assert "a.md:4:20: hard word: comodato (prestito" in report
    assert "a.md:4:30: long sentence" in report and "28 words" in report
    assert "primary" in report and "FO" in report


def test_json_has_one_line_for_each_input_and_the_scores_of_rewrite(cli, flags):
    Path("a.md").write_text(TEXT)
    Path("b.txt").write_text("")
    first, second = map(json.loads, cli("check", ".", "--format", "json").stdout.splitlines())
    assert [found["text"] for found in first["hard_words"]] == ["ottemperare", "comodato"]
    assert (second["words"], second["hard_words"]) == (0, [])
    before = json.loads(cli("rewrite", "a.md", "--format", "json", *flags).stdout)["before"]
    assert before.items() <= first.items()


@pytest.mark.parametrize(
    ("limit", "status"),
    [("--max-hard=1", 1), ("--max-hard=50", 0), ("--min-gulpease=99", 1), ("--min-gulpease=9", 0)],
)
def test_limits_set_the_exit_status(cli, limit, status):
    assert cli("check", limit, stdin=TEXT).returncode == status


def test_the_page_escapes_the_text_and_spares_the_input(cli):
    Path("a.txt").write_text("<script>ottemperare</script>")
    cli("check", "a.txt", "--format", "html", "-o", "a.html")
    assert "<script" not in Path("a.html").read_text()
    assert cli("check", "a.txt", "-o", "a.txt").returncode == 2


@pytest.mark.parametrize("arguments", [["check"], ["--help"], ["rewrite", "--help"], ["--version"]])
def test_no_heavy_library_is_imported(arguments):
    result = spawn(*arguments, input=TEXT, python=["-X", "importtime"], env={"COLUMNS": "40"})
    imported = {line.split()[-1] for line in result.stderr.splitlines()}
    assert result.returncode == 0 and "typer" in imported
    assert imported.isdisjoint({"torch", "spacy", "transformers"})


@pytest.mark.parametrize(
    ("name", "head"), [("lexsimp.toml", ""), ("pyproject.toml", "[tool.lexsimp]\n")]
)
def test_settings_come_from_the_nearest_file_and_flags_win(monkeypatch, name, head):
    Path(name).write_text(f'{head}level = "light"\ntop-k = 3\nkeep = ["a"]\nglossary = ["g.tsv"]\n')
    home = Path.cwd()
    Path("sub").mkdir()
    monkeypatch.chdir("sub")
    settings = load_settings(level="strong", keep=["b"])
    assert (settings.level, settings.top_k, settings.keep) == ("strong", 3, ("a", "b"))
    assert settings.glossary == (home / "g.tsv",)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('levle = "light"', "'levle'; did you mean 'level'"),
        ("level =", "TOML"),
        ("seed = 1.5", "seed"),
    ],
)
def test_a_bad_settings_file_is_named(cli, line, named):
    Path("lexsimp.toml").write_text(line)
    result = cli("check", stdin="Ciao.")
    assert result.returncode == 2 and named in result.stderr and "lexsimp.toml" in result.stderr
