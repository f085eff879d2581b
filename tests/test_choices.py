"""What the decoder is offered. The model only ever chooses among these."""

from pathlib import Path

import pytest

from lexsimp import Reader, Settings
from lexsimp.choices.options import Choices
from lexsimp.grammar.parser import load_parser
from lexsimp.results import Job
from lexsimp.text.edits import apply_edits


def own(*lines):
    Path("mine.tsv").write_text("".join(f"{line}\n" for line in lines))
    return Reader.load(Settings(glossary=("mine.tsv",)))


def offered(text, reader, origin="glossary", **options):
    settings = Settings(**options)
    sites = Choices(Job(text), reader, settings).sites(load_parser(settings.grammar_model))
    edits = (option.edit for site in sites for option in site.options)
    return {apply_edits(text, [edit]) for edit in edits if edit.origin == origin}


@pytest.mark.parametrize(
    ("entry", "source", "rewrite"),
    [
        ("espletare\tv\tsvolgere", "Le prove espletate.", "Le prove svolte."),
        ("espletare\tv\tsvolgere", "Deve espletarle.", "Deve svolgerle."),
        ("ausilio\tm\tsostegno", "Grazie all'ausilio.", "Grazie al sostegno."),
        (
            "diniego\tm\trisposta (f)",
            "Riceve il diniego definitivo.",
            "Riceve la risposta definitiva.",
        ),
        ("usufruire di\tv\tusare", "Usufruiscono dello sconto.", "Usano lo sconto."),
        ("ai sensi di\tx\tin base a", "Vale ai sensi degli accordi.", "Vale in base agli accordi."),
        ("idoneo\tadj\tadatto", "Serve un'idonea sala.", "Serve una sala adatta."),
        (
            "diniego\tm\trisposta (f)",
            "Il suo diniego, firmato ieri, è stato spedito.",
            "La sua risposta, firmata ieri, è stata spedita.",
        ),
        (
            "usufruire di\tv\tusare",
            "I soci usufruiscono della palestra e degli spogliatoi.",
            "I soci usano la palestra e gli spogliatoi.",
        ),
        ("costiero\tadj\tdella costa", "Le strade costiere nuove.", "Le strade nuove della costa."),
        (
            "consultabile\tadj\tche si potere* leggere",
            "Gli orari sono consultabili in sede.",
            "Gli orari si possono leggere in sede.",
        ),
    ],
)
def test_swaps_agree(entry, source, rewrite):
    assert rewrite in offered(source, own(f"replace\t{entry}"))


def test_gender_stays_when_a_pronoun_may_stand_for_the_noun():
    reader = own("replace\tdiniego\tm\trisposta (f)")
    assert not offered("Il diniego arriva oggi e la scuola deve leggerlo.", reader)


def test_a_noun_is_not_taken_for_a_verb():
    reader = own("replace\trevocare\tv\ttogliere", "replace\trevoca\tf\trevoca")
    assert "La scuola toglie il posto." in offered("La scuola revoca il posto.", reader)
    assert not offered("La revoca del posto è certa.", reader)


@pytest.mark.parametrize(
    ("source", "rewrites"),
    [
        ("La banca eroga le somme.", {"La banca paga le somme."}),
        ("Le somme erogate sono poche.", {"Le somme pagate sono poche."}),
        ("La banca eroga un aiuto.", {"La banca dà un aiuto."}),
        ("La pompa eroga acqua.", set()),
    ],
)
def test_cues_pick_the_sense(source, rewrites):
    assert (
        offered(source, own("replace\terogare\tv\tdare | [somma] pagare | [acqua] =")) == rewrites
    )


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        (
            "Arriva per la rimozione dei rami e delle foglie.",
            "Arriva per togliere i rami e le foglie.",
        ),
        ("La ditta provvede alla rimozione dei rami.", "La ditta toglie i rami."),
        ("Pulisce la via mediante la rimozione dei rami.", "Pulisce la via togliendo i rami."),
        ("La ditta paga una multa per la rimozione dei rami.", None),
        ("Arriva per la rimozione e la vendita dei rami.", None),
    ],
)
def test_an_action_noun_becomes_its_verb(source, rewrite):
    found = {
        text for text in offered(source, own("verb\trimozione\tf\ttogliere")) if "togli" in text
    }
    assert rewrite in found if rewrite else not found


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
        ("; le famiglie devono solo pagare la quota.", "Le famiglie devono solo pagare la quota."),
        (", riducendo i rischi al mare in estate.", "Così riduce i rischi al mare in estate."),
        (
            ", nonché una gara di tuffi per i più grandi.",
            "Organizza anche una gara di tuffi per i più grandi.",
        ),
        (", come previsto dalle norme sullo sport.", "Lo prevedono le norme sullo sport."),
        (", mentre la gara resta a carico dei soci.", "Invece la gara resta a carico dei soci."),
    ],
)
def test_splits(reader, tail, second):
    assert f"{LONG}. {second}" in offered(LONG + tail, reader, "split")
    assert not offered(LONG + tail, reader, "split", level="light")


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        (
            "Le domande dei soci sono inviate alla segreteria, che controlla i dati "
            "di ogni famiglia.",
            "Le domande dei soci sono inviate alla segreteria. La segreteria controlla i dati "
            "di ogni famiglia.",
        ),
        (
            "Poiché la piscina del paese è chiusa per lavori, la scuola sposta il corso in città.",
            "La piscina del paese è chiusa per lavori. Quindi la scuola sposta il corso in città.",
        ),
        (
            "Il Museo, che ospita le opere dei pittori del paese, apre tutti i giorni alle nove.",
            "Il Museo ospita le opere dei pittori del paese. Apre tutti i giorni alle nove.",
        ),
        (
            "La scuola pulisce le aule, controlla gli impianti del palazzo e ripara i banchi rotti "
            "dei bambini.",
            "La scuola pulisce le aule e controlla gli impianti del palazzo. Ripara i banchi rotti "
            "dei bambini.",
        ),
    ],
)
def test_other_splits(reader, source, rewrite):
    assert rewrite in offered(source, reader, "split")


def test_a_condition_is_carried_over_the_cut(reader):
    head = "Se piove, la scuola chiude la piscina per i bambini"
    assert offered(f"{head} e rimborsa la quota alle famiglie.", reader, "split") == {
        f"{head}. Sempre in questo caso, rimborsa la quota alle famiglie."
    }


@pytest.mark.parametrize(
    "text",
    [
        "Il fondo non copre le spese di viaggio dei soci, ivi comprese le spese per la notte.",
        "Entro giugno il socio presenta la relazione alla scuola, nonché versa la quota dovuta.",
        "Nell'ipotesi di ritardo la scuola sospende la mensa e applica una multa a ogni socio.",
        "Se manca la firma, la scuola sospende la pratica; il socio perde il posto nella lista.",
        "Entro marzo la scuola chiude la piscina per i bambini e rimborsa la quota alle famiglie.",
        "Possono entrare nella piscina della scuola i bambini che hanno già pagato tutta la quota.",
        "La scuola organizza per i bambini un corso di nuoto in piscina o una gita di tre giorni.",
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
    reader = own("loose\tzuzzurellone\tm\tbambino")
    assert not offered("Il zuzzurellone.", reader)
    assert offered("Il zuzzurellone.", reader, level="strong") == {"Il bambino."}


def test_a_place_does_not_become_a_condition(reader):
    text = "La domanda va presentata al Comune ove il socio abbia la residenza."
    assert not any(" se " in rewrite for rewrite in offered(text, reader))


def test_an_elided_pronoun_is_written_out():
    reader = own("replace\tevincere\tv\tricavare")
    assert offered("Dal testo s'evince che piove.", reader) == {"Dal testo si ricava che piove."}
