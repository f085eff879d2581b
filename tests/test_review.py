"""`--review`, in a real terminal."""

import signal
import sys
from functools import partial
from pathlib import Path

import pexpect
import pytest

from lexsimp.config import load_settings

LINES = [f"Scrive {n} volte al fine di votare." for n in range(2, 7)]


@pytest.fixture
def review(cli, flags):
    def walk(text, *answers):
        Path("a.txt").write_text(text)
        cli("rewrite", "a.txt", *flags)  # fills the cache, so that the child needs no model
        command = ["-m", "lexsimp", "rewrite", "a.txt", "--review", "-o", "b.txt", *flags]
        # A test run started in the background ignores Ctrl-C, and its children inherit that.
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        child = pexpect.spawn(
            sys.executable, command, encoding="utf-8", timeout=60, preexec_fn=heed
        )
        screen = ""
        for answer in answers:
            child.expect(r"\[q\]uit|go back")
            screen += child.before
            child.sendintr() if answer == "^C" else child.sendline(answer)
        child.expect(pexpect.EOF)
        return Path("b.txt").read_text(), screen

    return walk


@pytest.mark.parametrize("quit_key", ["q", "^C"])
def test_decisions_made_before_quitting_are_kept(review, quit_key):
    text, _ = review("\n\n".join(LINES), "y", "n", "e", "così da", "y", quit_key)
    assert text.split("\n\n") == [
        "Scrive 2 volte per votare.",
        LINES[1],
        "Scrive 4 volte così da votare.",
        *LINES[3:],
    ]


def test_a_term_is_kept_now_and_in_later_runs(review):
    Path("lexsimp.toml").write_text("# ours\n")
    text = "Va al fine di votare.\n\nResta al fine di parlare."
    assert review(text, "k")[0] == text
    assert load_settings().keep == ("al fine di",)
    assert "# ours" in Path("lexsimp.toml").read_text()


def test_another_wording_can_be_tried_and_doubt_is_marked(review):
    Path("mine.tsv").write_text("replace?\tzuzzurellone\tm\tbambino | ragazzo\n")
    Path("lexsimp.toml").write_text('glossary = ["mine.tsv"]\n')
    text, screen = review("Vedo un zuzzurellone.", "t", "a")
    assert "bambino" in screen and "ragazzo" in screen and "Less sure" in screen
    assert ("bambino" in text) == (screen.index("bambino") > screen.index("ragazzo"))


def test_a_reviewed_output_is_not_overwritten(review, cli, flags):
    review(LINES[0], "n")
    assert cli("rewrite", "a.txt", "-o", "b.txt", *flags).returncode == 3
    assert Path("b.txt").read_text() == LINES[0]
    assert cli("rewrite", "a.txt", "-o", "b.txt", "--force", *flags).returncode == 0
    assert Path("b.txt").read_text() != LINES[0]


def test_typed_words_beside_an_accepted_change_are_kept(review):
    Path("mine.tsv").write_text("replace\tzuzzurellone\tm\tre\n")
    Path("lexsimp.toml").write_text('glossary = ["mine.tsv"]\nlevel = "strong"\n')
    rest = "famiglie del paese non pagano la quota di questo anno."
    source = f"La scuola apre la sala grande per ogni zuzzurellone; le {rest}"
    text, _ = review(source, "y", "e", ": le", "y")
    assert text == f"La scuola apre la sala grande per ogni re: le {rest}"
