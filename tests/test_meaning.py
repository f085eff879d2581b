import pytest

from lexsimp.meaning.checks import Checks
from lexsimp.meaning.repair import repair
from lexsimp.results import Edit
from lexsimp.text.edits import apply_edits

SYNONYMS = [{"accedere", "entrare"}, {"persone", "solo"}, {"diverse", "solo"}, {"possono", "può"}]


@pytest.fixture
def checks(reader):
    def similarity(_text, words, _other, others):
        return [[float({a.key, b.key} in SYNONYMS) for b in others] for a in words]

    return Checks(reader, similarity)


@pytest.mark.parametrize(
    ("source", "rewrite", "reason"),
    [
        ("Paga entro 180 giorni.", "Paga entro 80 giorni.", "180 giorni"),
        ("Paga entro 30 giorni.", "Paga entro un mese.", "30 giorni"),
        ("Paga subito la tassa.", "Paga subito la tassa 2024.", "invented"),
        ("Prima 5 euro, poi 9 euro.", "Prima 9 euro, poi 5 euro.", "places"),
        ("Vale l'art. 12 della legge.", "Vale il co. 12 della legge.", "art 12"),
        ("Scrivi a uno@esempio.it oggi.", "Scrivi a due@esempio.it oggi.", "uno@esempio.it"),
        ("Lo firma Ada Verdini.", "Lo firma Ada Verdi.", "Verdini"),
        ("Il bonus non spetta ai soci.", "Il bonus spetta ai soci.", "negation"),
        ("Il socio deve pagare.", "Il socio può pagare.", "duty"),
        ("Entri, salvo divieto del custode.", "Entri, con divieto del custode.", "exception"),
        ("Firmi il modulo, a pena di esclusione.", "Firmi il modulo per la gara.", "was lost"),
        ("La casa è data in comodato.", "La casa è data in affitto.", "comodato"),
        ("Porti carta, vetro e lattine.", "Porti carta e vetro.", "lattine"),
        ("Porti la carta al centro.", "Porti la carta pulita al centro.", "pulita"),
        ("Porti la carta al centro.", "Ecco il testo: porti la carta al centro.", "its own"),
        ("Qual è il capoluogo?", "Il capoluogo è quello.", "answered"),
        ("Scriva in inglese una lettera.", "This is the letter for you.", "answered"),
    ],
)
def test_changes_of_meaning_are_caught(checks, source, rewrite, reason):
    assert reason in checks.failure(source, rewrite)


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("Non possono accedere persone diverse dal titolare.", "Può entrare solo il titolare."),
        ("Paga entro trentacinque giorni.", "Paga entro 35 giorni."),
        ("Ecco i moduli per accedere:", "Ecco i moduli per entrare:"),
    ],
)
def test_the_same_meaning_passes(checks, source, rewrite):
    assert checks.failure(source, rewrite) is None


def test_repair_undoes_only_what_failed(checks):
    source = "Al fine di votare, paga entro 30 giorni."
    outcome = repair(source, [Edit(0, 10, "Per", "glossary"), Edit(30, 32, "3")], checks)
    assert apply_edits(source, outcome.edits) == "Per votare, paga entro 30 giorni."
    assert outcome.reasons == ("“30 giorni” was lost",)


def test_a_rewrite_that_is_no_simpler_is_not_used(checks):
    assert not repair("Puoi entrare.", [Edit(5, 12, "accedere")], checks).edits


def test_a_period_equals_its_length_and_no_other(checks):
    assert checks.broken_rule("Ha durata triennale.", "Ha durata di tre anni.") is None
    assert "3 anni" in checks.broken_rule("Ha durata triennale.", "Ha durata di due anni.")
