import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexsimp.results import Edit
from lexsimp.text.edits import apply_edits, compose, find_edits
from lexsimp.text.language import is_foreign
from lexsimp.text.sentences import pieces, sentence_spans
from lexsimp.text.view import view_of

prose = st.text("ab è.,;'\nA1", max_size=60)


def test_abbreviations_end_no_sentence():
    text = (
        "Vista la nota prot. n. 77/B del 09.04.2026, la Sig.ra Ada Verdini, ai sensi dell'art. 3, "
        "co. 1, lett. c), del D.Lgs. n. 82/2005 e s.m.i., può scrivere al Geom. Bruni. "
        "Servono mappe, visure, ecc. L'archivio chiude alle 13.30."
    )
    assert [text[start:end].split()[0] for start, end in sentence_spans(text)] == [
        "Vista",
        "Servono",
        "L'archivio",
    ]


def test_apostrophes_and_accents_do_not_change_the_scores(reader):
    text = "L’aria dell’ufficio è un po’ calda."
    spellings = [text, text.replace("’", "'"), unicodedata.normalize("NFD", text)]
    [scores] = {reader.score(spelling) for spelling in spellings}
    assert (scores.words, scores.sentences, scores.hard) == (8, 1, 0)


def test_gulpease_by_hand(reader):
    assert reader.score(
        "Questa frase contiene sette parole abbastanza lunghe."
    ).gulpease == pytest.approx(89 + (300 - 10 * 46) / 7)


def test_names_numbers_and_acronyms_are_not_hard(reader):
    assert (
        reader.score("Paga la TARI a Morriconi: 1.250,50 su www.esempio.it/ottemperanza.").hard == 0
    )
    assert reader.score("Deve ottemperare.").hard == 1


def test_capitals_are_read_as_words_but_acronyms_stay(reader):
    view = view_of("E' VIETATO ESIBIRE LA CARTA D'IDENTITA' PER LA TARI", reader.knows)
    assert view.text == "E' vietato esibire la carta d'identita' per la TARI"


def test_foreign_text_is_told_from_italian():
    assert is_foreign("The office is closed and will open on Monday.")
    assert is_foreign("Das Büro ist geschlossen und wird am Montag geöffnet.")
    assert not is_foreign("Il servizio di customer care è attivo on line per il pubblico.")


@settings(derandomize=True)
@given(prose, st.integers(5, 30))
def test_pieces_lose_no_letter(text, limit):
    kept = "".join(text[start:end] for start, end in pieces(text, limit))
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


@settings(derandomize=True)
@given(prose, prose, st.integers(0, 2))
def test_found_edits_give_the_rewrite(source, rewrite, gap):
    assert apply_edits(source, find_edits(source, rewrite, gap)) == rewrite


@settings(derandomize=True)
@given(prose, st.data())
def test_composed_edits_equal_edits_in_turn(source, data):
    text, edits = source, []
    for _ in range(3):
        start = data.draw(st.integers(0, len(text)))
        edit = Edit(start, data.draw(st.integers(start, len(text))), data.draw(prose))
        text, edits = apply_edits(text, [edit]), compose(source, edits, edit)
    assert apply_edits(source, edits) == text
