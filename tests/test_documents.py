import io
import re
import zipfile
from pathlib import Path

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexsimp.documents import docx as docx_format
from lexsimp.documents.formats import read_stream, read_string
from lexsimp.errors import InputError
from lexsimp.results import Edit

SWAPS = {"l'erogazione": "la fornitura", "al fine di": "per", "apposito modulo": "modulo adatto"}


def read(data, name, **options):
    return read_stream(io.BytesIO(data), name, **options)


def swapped(document):
    return [
        [
            edit
            for found in re.finditer("|".join(SWAPS), block.text)
            if not block.heading and block.accepts(edit := Edit(*found.span(), SWAPS[found[0]]))
        ]
        for block in document.blocks
    ]


fragments = st.sampled_from(
    [
        *"\n\n\n  \t*_`[]<>&|#-è’\\",
        "\r\n",
        "parola ",
        "Fine. ",
        "1. ",
        "<p>",
        "</p>",
        "<b>",
        "&amp;",
        "](x)",
        "```",
    ]
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(fragments, max_size=40).map("".join),
    st.sampled_from(["a.txt", "a.md", "a.html"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_with_no_edits_a_file_comes_back_byte_for_byte(text, name, encoding):
    document = read(data := text.encode(encoding), name)
    assert document.save([[] for _ in document.blocks]) == data
    same = [[Edit(0, len(block.text), block.text)] for block in document.blocks]
    assert document.text(same).split() == text.split()


@settings(derandomize=True, deadline=None, max_examples=15)
@given(
    st.lists(st.tuples(st.text("ab è'\t", max_size=8), st.booleans()), max_size=5), st.booleans()
)
def test_a_docx_survives_edits_that_change_nothing(runs, tracked):
    paragraph = (original := docx.Document()).add_paragraph()
    for text, bold in runs:
        paragraph.add_run(text).bold = bold
    original.save(data := io.BytesIO())
    document = read(data.getvalue(), "a.docx", track_changes=tracked)
    saved = document.save([[Edit(0, len(block.text), block.text)] for block in document.blocks])
    assert docx.Document(io.BytesIO(saved)).element.xml == original.element.xml


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["a.txt", "stdin"])
def test_encodings_read_alike(encoding, name):
    text = "L’attività costa 70 € – più l’IVA."
    assert [block.text for block in read(f"{text}\r\n".encode(encoding), name).blocks] == [text]


def test_wrapped_lines_are_one_sentence_and_are_wrapped_again(reader):
    text = (
        "AVVISO\r\n\r\n"
        "  1. Si scrive al fine di ottenere il silenzio\r\n"
        "     assenso del Comune, e al fine di avere la\r\n"
        "     risposta.\r\n"
        "  2. Altro.\r\n"
    )
    document = read_string(text, "text")
    assert len(document.blocks) == 3
    assert [term.term for term in reader.terms(document.blocks[1].text)] == ["silenzio assenso"]
    assert document.text(swapped(document)) == (
        "AVVISO\r\n\r\n"
        "  1. Si scrive per ottenere il silenzio\r\n"
        "     assenso del Comune, e per avere la\r\n"
        "     risposta.\r\n"
        "  2. Altro.\r\n"
    )


def test_lines_that_stand_alone_stay_alone():
    text = (
        "Ufficio anagrafe\nVia Roma 1\nIl primo paragrafo finisce qui.\nIl secondo finisce qui.\n"
    )
    assert len(read_string(text, "text").blocks) == 4


def test_markdown_keeps_all_but_its_prose():
    fixed = (
        "---\ntitolo: al fine di\n---\n\n## Più al fine di\n\n```\nal fine di\n```\n\n"
        "![al fine di](a.png) `al fine di` [al fine di]\n\n[al fine di]: b.html\n\n"
    )
    source = (
        "3. Chiedi l'**erogazione** [al fine di votare](al-fine-di.html) "
        "con l'*apposito* modulo.\n\n"
        "> Scrivi al fine\n> di votare.\n\n| a |\n|---|\n| al fine di \\| x |\n"
    )
    document = read_string(fixed + source, "markdown")
    assert document.text(swapped(document)) == fixed + (
        "3. Chiedi la **fornitura** [per votare](al-fine-di.html) con l'*apposito* modulo.\n\n"
        "> Scrivi per votare.\n\n| a |\n|---|\n| per \\| x |\n"
    )


def test_html_keeps_tags_attributes_and_scripts():
    fixed = "<!DOCTYPE html><title>al fine di</title><script>x = 'al fine di' < 1</script>"
    fixed += "<code>al fine di</code> <P title='al fine di'>"
    source = "Chiedi l&#39;<b>erogazione</b> al fine\n  di votare &amp; altro"
    document = read_string(fixed + source, "html")
    assert document.text(swapped(document)) == (
        fixed + "Chiedi la <b>fornitura</b> per votare &amp; altro"
    )


@pytest.fixture
def word_file():
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    document = docx.Document()
    document.add_heading("Titolo al fine di", 2)
    item = document.add_paragraph("Chiedi l'", style="List Number")
    item.add_run("erogazione").bold = True
    item.add_run(" al fi")
    item.add_run("ne di votare.\tFine ")
    result = "<w:r><w:t>al fine di</w:t></w:r>"
    field = f'<w:fldSimple {nsdecls("w")} w:instr="TITLE">{result}</w:fldSimple>'
    item._p.append(parse_xml(field))
    document.add_table(1, 1).cell(0, 0).text = "Scrivi al fine di votare."
    document.sections[0].header.paragraphs[0].text = "al fine di"
    document.save(data := io.BytesIO())
    return data.getvalue()


def test_docx_keeps_styles_tables_fields_and_headers(word_file):
    document = read(word_file, "a.docx")
    saved = docx.Document(io.BytesIO(document.save(swapped(document))))
    heading, item = saved.paragraphs
    assert (heading.text, heading.style.name) == ("Titolo al fine di", "Heading 2")
    assert (item.text, item.style.name) == ("Chiedi la fornitura per votare.\tFine ", "List Number")
    assert [run.text for run in item.runs if run.bold] == ["fornitura"]
    assert item._p.xpath("w:fldSimple//w:t/text()") == ["al fine di"]
    assert saved.tables[0].cell(0, 0).text == "Scrivi per votare."
    assert saved.sections[0].header.paragraphs[0].text == "al fine di"


def test_tracked_changes_can_be_accepted_or_rejected(word_file):
    document = read(word_file, "a.docx", track_changes=True)
    item = docx.Document(io.BytesIO(document.save(swapped(document)))).paragraphs[1]._p
    accepted = "".join(item.xpath("w:r/w:t/text() | w:ins//w:t/text()"))
    rejected = "".join(item.xpath("w:r/w:t/text() | w:del//w:delText/text()"))
    assert accepted == "Chiedi la fornitura per votare.Fine "
    assert rejected == "Chiedi l'erogazione al fine di votare.Fine "
    assert item.xpath("w:ins/w:r[w:rPr/w:b]/w:t/text()") == ["fornitura"]


def pdf_of(*lines):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 11))
    for height, line in lines:
        figure.text(0.1, height, line)
    with rc_context({"pdf.fonttype": 42}):
        figure.savefig(data := io.BytesIO(), format="pdf")
    return data.getvalue()


def test_a_pdf_gives_its_paragraphs():
    data = pdf_of(
        (0.9, "La domanda va presen-"), (0.885, "tata entro marzo."), (0.8, "Altro."), (0.1, "1")
    )
    assert [b.text for b in read(data, "a.pdf").blocks] == [
        "La domanda va presentata entro marzo.",
        "Altro.",
    ]


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (pdf_of(), "scan.pdf", "scan"),
        (b"%PDF-1.4 broken", "a.pdf", "damaged"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "a.txt", "binary"),
        (b"\xd0\xcf\x11\xe0", "a.doc", r"save it as \.docx"),
        (b"PK\x03\x04 broken", "a.docx", "not a readable"),
        (b"a" * 20_000_001, "a.txt", "limit of 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_by_name(data, name, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(data, name)


def test_a_docx_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(docx_format, "MAX_XML", 1000)
    with zipfile.ZipFile("a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2000)
    with pytest.raises(InputError, match="unpacks"):
        read(Path("a.docx").read_bytes(), "a.docx")


def test_an_address_is_not_wrapped_again():
    text = "Ufficio al fine di pagare le tasse\nVia Roma 12, 00100 Borgoverde (RM)\nTel 06 123\n"
    document = read_string(text, "text")
    assert document.text(swapped(document)) == text.replace("al fine di", "per")


def test_hidden_word_text_is_not_read():
    paragraph = (original := docx.Document()).add_paragraph("Visibile.")
    paragraph.add_run("Segreto.").font.hidden = True
    original.save(data := io.BytesIO())
    assert [block.text for block in read(data.getvalue(), "a.docx").blocks] == ["Visibile."]


def test_a_law_at_the_foot_of_a_page_is_no_page_number():
    data = pdf_of((0.9, "Vale il decreto"), (0.1, "33/2013"))
    assert read(data, "a.pdf").blocks[-1].text == "33/2013"
