"""`lexsimp rewrite` and the API under it, with a tiny model."""

import json
import os
import stat
import subprocess
import sys
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import HARD, spawn

from lexsimp import Simplifier
from lexsimp.errors import InputError
from lexsimp.settings import STRATEGIES
from lexsimp.storage import cache_folder


def test_a_pipe_gets_only_the_text(cli, flags):
    result = cli("rewrite", *flags, stdin=f"{HARD}\n\nCiao.\n")
    assert result.stdout.startswith("Per ")
    assert result.stdout.endswith("entro 20 giorni.\n\nCiao.\n")
    assert "Gulpease" in result.stderr


@pytest.mark.parametrize("strategy", [*STRATEGIES, "green-topk+red-renorm"])
@pytest.mark.parametrize("anchor", [True, False])
def test_no_strategy_lets_a_babbling_model_lose_a_fact(tiny, strategy, anchor):
    Path("few.tsv").write_text("# lexsimp lexicon 1\nper\tFO\tper\n")
    settings = replace(tiny, strategy=strategy, anchor=anchor, lexicon=Path("few.tsv"))
    result = Simplifier(settings).rewrite("Al fine di votare, paga entro 20 giorni.")
    assert result.text.endswith(" 20 giorni.")
    assert anchor or result.kept_back


def test_the_diff_reads_without_colour_and_keeps_text_as_text(cli, flags):
    text = "Al fine di votare, segni [x] o [/] e [b]\x1b[31m per il comodato."
    Path("[bozza] avviso.txt").write_text(text)
    diff = cli("rewrite", "[bozza] avviso.txt", "--format", "diff", *flags).stdout
    assert "[bozza] avviso.txt" in diff
    assert "[-Al fine di-]{+Per+} votare, segni [x] o [/] e [b]\\x1b[31m per il comodato°." in diff
    assert "comodato: " in diff and "Gulpease" in diff


def test_json_gives_edits_scores_and_what_was_kept_back(cli, flags):
    english = "The office is closed and will open on Monday."
    record = json.loads(
        cli("rewrite", "--format", "json", *flags, stdin=f"{HARD}\n\n{english}").stdout
    )
    assert record["text"].endswith(english)
    assert record["kept_back"] == [{"sentence": english, "reason": "it is not in Italian"}]
    assert record["paragraphs"][0]["edits"][0]["text"] == "Per"
    assert record["after"]["gulpease"] > record["before"]["gulpease"]


def test_the_page_is_self_contained_and_escaped(cli, flags):
    page = cli("rewrite", "--format", "html", *flags, stdin=f"{HARD} <script>x()</script>").stdout
    assert "<del>Al fine di</del>" in page and "<ins>Per</ins>" in page
    assert "<script" not in page and "http" not in page.replace("http-equiv", "")


def test_explain_lists_the_terms(cli, flags):
    output = cli("rewrite", "--explain", *flags, stdin="Serve il comodato.\n").stdout
    assert output.startswith("Serve il comodato.\n\nParole da conoscere:\n\n- comodato: ")


def test_the_writers_spelling_is_kept(tiny):
    simplifier = Simplifier(tiny)
    source = "L’ufficio è lì al fine di votare."
    assert simplifier.rewrite(source).text == "L’ufficio è lì per votare."
    decomposed = unicodedata.normalize("NFD", source)
    assert simplifier.rewrite(decomposed) == simplifier.rewrite(source)
    assert simplifier.rewrite(decomposed, "markdown").text == decomposed.replace(
        "al fine di", "per"
    )
    assert (
        simplifier.rewrite("E' QUI AL FINE DI PAGARE LA TARI.").text == "E' QUI PER PAGARE LA TARI."
    )


def test_a_very_long_sentence_loses_nothing(tiny):
    text = " ".join(f"il lotto n. {n} serve al fine di votare;" for n in range(1, 301))
    assert Simplifier(tiny).rewrite(text).text == text.replace("al fine di", "per")


def test_a_result_does_not_depend_on_its_neighbours(tiny):
    warm = replace(tiny, temperature=5, cache=False)
    [alone] = Simplifier(warm).stream([HARD])
    assert list(Simplifier(warm).stream(["Occorre espletare la prova.", HARD]))[1] == alone


def test_avoided_words_are_not_written(tiny):
    assert "Per" not in Simplifier(replace(tiny, avoid=("per",))).rewrite(HARD).text


@pytest.mark.parametrize("text", ["", " \n\n"])
def test_empty_input_needs_no_model(cli, text):
    result = cli("rewrite", "--model", "no/such-model", stdin=text)
    assert (result.returncode, result.stdout, result.stderr) == (0, text, "")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["missing.txt"], 2, "missing.txt: no such file"),
        (["--alpha", "3"], 2, "--alpha must be"),
        (["--levle", "light"], 2, "--levle"),
        (["--glossary", "missing.tsv"], 2, "missing.tsv"),
        (["--track-changes"], 2, ".docx"),
        (["--model", "not a model"], 3, "was not found"),
        (["--device", "cuda:99"], 3, "--device cpu"),
    ],
)
def test_errors_take_one_line(cli, flags, arguments, status, cause):
    result = cli("rewrite", *flags, *arguments, stdin=HARD)
    assert (result.returncode, result.stdout) == (status, "")
    [line] = result.stderr.splitlines()
    assert cause in line


def test_no_network_takes_one_line():
    result = spawn("rewrite", "--model", "some/model", input=HARD, env={"HF_HUB_OFFLINE": "1"})
    [line] = result.stderr.splitlines()
    assert "check the network" in line


def test_too_little_memory_takes_one_line(cli, flags, monkeypatch):
    import psutil

    monkeypatch.setattr(psutil, "virtual_memory", lambda: type("Memory", (), {"available": 1}))
    result = cli("rewrite", *flags, "--precision", "bfloat16", stdin=HARD)
    assert result.returncode == 3 and "of memory" in result.stderr


def test_without_the_int8_kernel_float_runs_and_says_so(cli, flags, monkeypatch):
    from lexsimp.model import chat, int8

    monkeypatch.setattr(int8, "kernel_works", lambda: False)
    chat.load_chat_model.cache_clear()
    result = cli("rewrite", *flags, stdin=HARD)
    chat.load_chat_model.cache_clear()
    assert result.stdout.startswith("Per ") and result.stderr.count("float32") == 1


def test_the_same_input_again_imports_no_torch(cli, flags):
    first = cli("rewrite", *flags, stdin=HARD)
    again = spawn("rewrite", *flags, input=HARD, python=["-X", "importtime"])
    assert again.stdout == first.stdout
    assert "lexsimp.simplifier" in again.stderr and " torch" not in again.stderr


def test_the_cache_is_private_and_can_be_damaged_skipped_and_cleared(cli, flags):
    database = cache_folder() / "rewrites" / "sentences.sqlite"
    expected = cli("rewrite", "--no-cache", *flags, stdin=HARD).stdout
    assert not database.exists()
    cli("rewrite", *flags, stdin=HARD)
    assert stat.S_IMODE(database.stat().st_mode) == 0o600
    for path in filter(Path.is_file, cache_folder().rglob("*")):
        path.write_bytes(b"damaged" * 100)
    assert cli("rewrite", *flags, stdin=HARD).stdout == expected
    assert str(cache_folder()) in cli("cache").stdout
    cli("cache", "clear")
    assert not database.exists()


def test_a_closed_pipe_ends_quietly(flags):
    Path("long.txt").write_text("Ciao a tutti.\n\n" * 20000)
    command = [sys.executable, "-m", "lexsimp", "rewrite", "long.txt", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"Ciao a tutti.\n"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_api_saves_files_but_never_over_its_input(tiny):
    Path("a.md").write_text(f"# Titolo\n\n{HARD}\n")
    result = Simplifier(tiny).rewrite_file("a.md", "b.md")
    assert Path("b.md").read_text() == result.text != Path("a.md").read_text()
    with pytest.raises(InputError):
        Simplifier(tiny).rewrite_file("a.md", "./a.md")
    for name in ("b.docx", "b.pdf"):
        with pytest.raises(InputError):
            Simplifier(tiny).rewrite_file("a.md", name)
        assert not Path(name).exists()


@pytest.fixture
def tree():
    for name in ("a.txt", "sub/b.md", ".hidden/c.txt", "~$lock.docx"):
        (path := Path("in", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(HARD)
    Path("in/loop").symlink_to(".")


def files_in(folder):
    return sorted(str(Path(top, name)) for top, _, names in os.walk(folder) for name in names)


def test_a_folder_is_mirrored_and_a_bad_file_is_named(cli, flags, tree):
    Path("in/old.doc").write_bytes(b"\xd0\xcf\x11\xe0")
    for _ in range(2):
        result = cli("rewrite", "in", "-o", "in/out", *flags)
        assert result.returncode == 3 and "old.doc" in result.stderr and "Gulpease" in result.stderr
        assert files_in("in/out") == ["in/out/a.txt", "in/out/sub/b.md"]
    assert Path("in/out/a.txt").read_text().startswith("Per ")
    assert Path("in/a.txt").read_text() == HARD


def test_a_run_carries_on_and_spares_edited_outputs(cli, flags, tree):
    cli("rewrite", "in", "-o", "out", *flags)
    Path("out/sub/b.md").unlink()
    Path("out/a.txt").write_text("mine")
    result = cli("rewrite", "in", "-o", "out", *flags)
    assert result.returncode == 3 and "edited" in result.stderr
    assert Path("out/a.txt").read_text() == "mine" and Path("out/sub/b.md").exists()
    assert cli("rewrite", "in", "-o", "out", "--force", *flags).returncode == 0
    Path("in/a.txt").write_text("Ciao.")
    assert cli("rewrite", "in", "-o", "out", *flags).returncode == 0
    assert Path("out/a.txt").read_text() == "Ciao."


def test_inputs_are_overwritten_only_in_place(cli, flags, tree):
    assert cli("rewrite", "in", "-o", "in", "--force", *flags).returncode == 2
    assert Path("in/a.txt").read_text() == HARD
    assert cli("rewrite", "in", "--in-place", *flags).returncode == 0
    assert Path("in/a.txt").read_text().startswith("Per ")


def test_a_file_keeps_its_encoding(cli, flags):
    Path("a.txt").write_bytes("È qui al fine di votare – 5 €.\r\n".encode("cp1252"))
    cli("rewrite", "a.txt", "-o", "b.txt", *flags)
    assert Path("b.txt").read_bytes() == "È qui per votare – 5 €.\r\n".encode("cp1252")


def test_several_files_share_one_page(cli, flags, tree):
    assert cli("rewrite", "in", "-o", "report.html", *flags).returncode == 0
    assert Path("report.html").read_text().count("<h1>") == 2


def test_a_quotation_of_several_sentences_is_kept(tiny):
    quoted = "«Va al fine di votare. Resta al fine di parlare. Esce al fine di bere»"
    text = Simplifier(tiny).rewrite(f"Al fine di capire, legga {quoted} al fine di farlo.").text
    assert text == f"Per capire, legga {quoted} per farlo."


def test_an_equivalent_may_extend_the_last_word(tiny):
    Path("mine.tsv").write_text("replace\tbuono\tx\tbuono di spesa\n")
    simplifier = Simplifier(replace(tiny, glossary=("mine.tsv",)))
    assert simplifier.rewrite("Il socio usa ogni buono.").text.startswith("Il socio usa ogni buono")
