from collections import Counter
from pathlib import Path

import pytest

from lexsimp import Reader, Settings
from lexsimp.errors import InputError
from lexsimp.lexicon.glossary import inflect_phrase, parse_glossary
from lexsimp.lexicon.inflect import conjugate
from lexsimp.text.words import find_words


def test_lookup_gives_word_lemma_and_tier(cli):
    rows = cli("lexicon", "lookup", stdin="Case\ngodrà ottemperare\ndell'acqua\n").stdout
    assert [row.split("\t")[1:] for row in rows.splitlines()] == [
        ["casa", "FO"],
        ["godere", "FO"],
        ["ottemperare", "-"],
        ["di", "FO"],
        ["acqua", "FO"],
    ]


@pytest.mark.parametrize("word", ["maggiore", "dirglielo", "qual", "sull'", "perché", "IDENTITA'"])
def test_awkward_forms_are_basic(reader, word):
    assert word in reader.lexicon


def test_present_participles_are_not(reader):
    assert "avente" not in reader.lexicon


def test_tiers_narrow_the_lexicon(cli):
    assert cli("lexicon", "lookup", "forchetta").stdout.endswith("AD\n")
    assert cli("lexicon", "lookup", "forchetta", "--tiers", "FO,AU").stdout.endswith("-\n")


def test_a_word_list_becomes_a_lexicon(cli):
    Path("words.txt").write_text("ottemperare\tAU\ngatti\n", encoding="utf-8-sig")
    assert cli("lexicon", "build", "words.txt", "-o", "mine.tsv").returncode == 0
    rows = cli("lexicon", "lookup", "ottemperano", "gatto", "casa", "--lexicon", "mine.tsv").stdout
    assert rows == "ottemperano\tottemperare\tAU\ngatto\tgatto\tFO\ncasa\tcasa\t-\n"
    assert cli("lexicon", "build", "words.txt", "-o", "words.txt").returncode == 2


def test_a_saved_pipeline_gives_lemmas_and_names(cli, flags):
    import spacy

    pipeline = spacy.blank("it")
    pipeline.add_pipe("attribute_ruler").add([[{"LOWER": "casupola"}]], {"LEMMA": "casa"})
    pipeline.add_pipe("entity_ruler").add_patterns([{"label": "ORG", "pattern": "al fine di"}])
    pipeline.to_disk(folder := Path("pipeline").resolve())
    assert (
        cli("lexicon", "lookup", "casupola", "--spacy-model", folder).stdout
        == "casupola\tcasa\tFO\n"
    )
    text = "Scrive al fine di partire."
    assert cli("rewrite", *flags, stdin=text).stdout != text
    assert cli("rewrite", *flags, "--spacy-model", folder, stdin=text).stdout == text


def test_a_missing_pipeline_says_how_to_get_it(cli):
    result = cli("lexicon", "lookup", "casa", "--spacy-model", "it_missing_sm")
    assert result.returncode == 3
    assert "python -m spacy download it_missing_sm" in result.stderr


@pytest.mark.parametrize(
    ("verb", "tag", "form"),
    [
        ("pagare", "fut3", "pagherà"),
        ("ottenere", "pres6", "ottengono"),
        ("ridurre", "fp", "ridotte"),
    ],
)
def test_conjugation(verb, tag, form):
    assert conjugate(verb)[tag] == form


def test_the_bundled_glossary_is_large_and_inflects(reader):
    entries = reader.glossary.entries
    counts = Counter(entry.keep for entry in entries)
    assert counts[False] >= 1500 and counts[True] >= 500
    assert all(entry.text and inflect_phrase(entry.term, entry.word_class) for entry in entries)
    assert all(all(entry.suggestions) for entry in entries)


def test_a_users_glossary_overrides_the_bundled_one():
    Path("mine.tsv").write_text("keep\tagevolare\tv\trendere facile\n")
    [term] = Reader.load(Settings(glossary=("mine.tsv",))).terms("Ti agevola.")
    assert (term.term, term.explanation) == ("agevolare", "rendere facile")


def test_a_bad_glossary_line_is_named():
    Path("mine.tsv").write_text("# mine\nswap\tx\tm\ty\n")
    with pytest.raises(InputError, match=r"mine\.tsv:2"):
        Reader.load(Settings(glossary=("mine.tsv",)))


def test_bundled_equivalents_are_well_formed(reader):
    for entry in reader.glossary.entries:
        for phrase in entry.equivalents:
            assert "[" not in phrase and "]" not in phrase, entry
            if entry.action != "verb" and entry.word_class == "f" and phrase.endswith("mento"):
                assert " " in phrase, f"{entry.term}: mark the gender"


@pytest.mark.parametrize(
    "line",
    ["verb\tmessa in posa\tf\tposare", "replace\terogare\tv\t=", "keep\t___\tm\tx"],
)
def test_an_entry_that_could_not_work_is_refused(line):
    with pytest.raises(InputError, match=r"mine\.tsv:1"):
        list(parse_glossary(line, "mine.tsv"))


def test_an_explained_term_may_still_change(tmp_path):
    (path := tmp_path / "mine.tsv").write_text(
        "explain\tzuzzurellone\tm\tchi gioca sempre\nreplace\tzuzzurellone\tm\t[vedere] bambino\n"
    )
    reader, text = Reader.load(Settings(glossary=(path,))), "Ecco i zuzzurelloni."
    assert [term.explanation for term in reader.terms(text)] == ["chi gioca sempre"]
    assert not reader.kept(text, find_words(text))


def test_a_star_inside_a_word_is_ignored():
    assert inflect_phrase("busta*-paga", "x") == {"x": "busta-paga"}
    assert inflect_phrase("busta*-paga", "f")["fs"] == "busta-paga"


def test_brackets_after_an_equivalent_are_its_own_text():
    [entry] = parse_glossary("replace\tCF\tx\tcodice fiscale [CF] | [breve] codice", "mine.tsv")
    assert entry.senses == [("codice fiscale [CF]", []), ("codice", ["breve"])]
