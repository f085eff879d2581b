"""What the decoder is offered. The model only ever chooses among these."""

from pathlib import Path

import pytest

from lexsimp import Reader, Settings
from lexsimp.choices.options import Choices
from lexsimp.text.edits import apply_edits


def offered(text, reader, origin="glossary", **options):
    sites = Choices(text, reader, Settings(**options)).sites()
    edits = (option.edit for site in sites for option in site.options)
    return {apply_edits(text, [edit]) for edit in edits if edit.origin == origin}


@pytest.mark.parametrize(
    ("entry", "source", "rewrite"),
    [
        ("espletare\tv\tsvolgere", "Le prove espletate.", "Le prove svolte."),
        ("espletare\tv\tsvolgere", "Deve espletarle.", "Deve svolgerle."),
        ("ausilio\tm\tsostegno", "Grazie all'ausilio.", "Grazie al sostegno."),
        ("diniego\tm\trisposta (f)", "Vale il diniego scritto.", "Vale la risposta scritta."),
        ("usufruire di\tv\tusare", "Usufruiscono dello sconto.", "Usano lo sconto."),
        ("ai sensi di\tx\tin base a", "Vale ai sensi degli accordi.", "Vale in base agli accordi."),
        ("idoneo\tadj\tadatto", "Serve un'idonea sala.", "Serve una sala adatta."),
    ],
)
def test_swaps_agree(entry, source, rewrite):
    Path("mine.tsv").write_text(f"replace\t{entry}\n")
    assert rewrite in offered(source, Reader.load(Settings(glossary=("mine.tsv",))))


def test_gender_stays_when_a_distant_word_agrees():
    Path("mine.tsv").write_text("replace\tdiniego\tm\trisposta (f)\n")
    reader = Reader.load(Settings(glossary=("mine.tsv",)))
    assert not offered("Il diniego del Comune è stato spedito.", reader)


def test_a_plain_conjunction_gets_the_plain_mood(reader):
    source = "Qualora il socio non possa venire o non voglia farlo, perde il posto."
    assert "Se il socio non può venire o non vuole farlo, perde il posto." in offered(
        source, reader
    )


@pytest.mark.parametrize(
    "text",
    [
        "Legga «al fine di agevolare» a voce alta.",
        "Scriva a Mario Espletati in via Ottemperanza 3.",
        "Apra www.esempio.it/agevolare e `agevolare`.",
    ],
)
def test_quotations_names_and_addresses_are_not_offered(reader, text):
    assert not offered(text, reader)


def test_a_kept_term_is_kept_in_every_inflection(reader):
    assert offered("Noi agevoliamo tutti.", reader)
    assert not offered("Noi agevoliamo tutti.", Reader.load(Settings(keep=("agevolare",))))


LONG = "La scuola organizza un corso di nuoto per i bambini"


@pytest.mark.parametrize(
    ("tail", "second"),
    [
        (" e fornisce a tutti la cuffia e la borsa.", "Fornisce a tutti la cuffia e la borsa."),
        (" al fine di migliorare la salute di tutti.", "Lo scopo è migliorare la salute di tutti."),
        (", usando la piscina del paese vicino.", "Lo fa usando la piscina del paese vicino."),
        (
            ", purché le famiglie paghino la quota.",
            "Ciò vale a patto che le famiglie paghino la quota.",
        ),
        ("; le famiglie devono solo pagare.", "Le famiglie devono solo pagare."),
    ],
)
def test_splits(reader, tail, second):
    assert f"{LONG}. {second}" in offered(LONG + tail, reader, "split")
    assert not offered(LONG + tail, reader, "split", level="light")


@pytest.mark.parametrize(
    "text",
    [
        "Se piove la scuola chiude la piscina per i bambini e rimborsa la quota alle famiglie.",
        "È vietato entrare nella piscina della scuola usando le scarpe che si portano in strada.",
        "Il socio comunica ogni cambio di casa alla segreteria, pena la perdita del posto.",
    ],
)
def test_nothing_is_cut_loose_from_its_condition_or_ban(reader, text):
    assert not offered(text, reader, "split")


def test_no_duty_does_not_become_a_ban(reader):
    assert "Il socio deve pagare." in offered("Il socio è tenuto a pagare.", reader)
    assert not any("deve" in text for text in offered("Nessun socio è tenuto a pagare.", reader))


def test_loose_equivalents_are_for_the_strong_level():
    Path("mine.tsv").write_text("loose\tzuzzurellone\tm\tbambino\n")
    reader = Reader.load(Settings(glossary=("mine.tsv",)))
    assert not offered("Il zuzzurellone.", reader)
    assert offered("Il zuzzurellone.", reader, level="strong") == {"Il bambino."}
