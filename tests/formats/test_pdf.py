import pytest

from redraft.errors import RedraftError
from redraft.formats import Source, can_export_pdf, export, office, read
from tests.files import pdf_file
from tests.formats.drafts import replaced, shapes, texts, texts_of
from tests.means import need

FULL = "We will deliver the service to each council within ten weeks and at a"


def test_paragraphs_headings_and_items_are_recovered_across_pages():
    first = [
        ("Acme offer", 40, 9),
        ("2.1 Delivery", 110, 16),
        (FULL, 140),
        ("fixed price.", 153),
        (FULL, 690),
        ("1", 760),
    ]
    second = [
        ("Acme offer", 40, 9),
        ("fair price.", 110),
        ("• Setup", 135),
        ("• Inner", 148, 11, 90),
        ("2", 760),
    ]
    assert shapes(read("a.pdf", pdf_file(first, second))) == [
        ("heading", 2, "2.1", "Delivery"),
        ("paragraph", 0, "", f"{FULL} fixed price."),
        ("paragraph", 0, "", f"{FULL} fair price."),
        ("item", 0, "", "Setup"),
        ("item", 1, "", "Inner"),
    ]


@pytest.mark.parametrize(("end", "start", "whole"), [("coun-", "cil", "council"), ("one-", "off", "one-off")])
def test_a_hyphen_at_a_lines_end_is_kept_only_if_the_word_has_one(end, start, whole):
    page = [(f"{FULL} {end}", 140), (f"{start} rate.", 153)]
    assert texts_of(pdf_file(page), "a.pdf") == [f"{FULL} {whole} rate."]


def test_a_ligature_stored_as_a_digit_is_mended_with_a_warning():
    reading = read("a.pdf", pdf_file([("Selec9on, crea9on and tes9ng take 9me from 9am on the 9th.", 140)]))
    assert texts(reading) == ["Selection, creation and testing take time from 9am on the 9th."]
    assert "joined letters" in reading.warnings[1]


def test_a_page_without_text_is_named():
    assert "scans: 2." in read("a.pdf", pdf_file([("Words.", 140)], [])).warnings[1]


def test_a_pdf_exports_to_word():
    source = Source("a.pdf", pdf_file([("2 Price", 110, 16), ("It is low.", 140)]))
    assert texts_of(export(source, replaced(source.reading, ("low", "fair")), ".docx", tracked=True)) == [
        "2 Price",
        "It is fair.",
    ]


def test_libreoffice_makes_the_pdf():
    need("soffice")
    source = Source("a.md", "# Offer\n\nIt costs $5 in Łódź.".encode())
    assert texts_of(export(source, replaced(source.reading, ("$5", "$6")), ".pdf"), "a.pdf") == [
        "Offer",
        "It costs $6 in Łódź.",
    ]


def test_without_libreoffice_the_remedy_is_word(monkeypatch):
    monkeypatch.setattr(office.shutil, "which", lambda program: None)
    source = Source("a.md", b"Words.")
    assert not can_export_pdf()
    with pytest.raises(RedraftError, match=r"needs LibreOffice.*from Word"):
        export(source, source.reading, ".pdf")


def test_a_title_in_ordinary_type_is_a_heading_even_at_the_top_of_a_page():
    second = [("Similar Experience", 110), (FULL, 135), ("fixed price that we hold for three years.", 148)]
    blocks = read("a.pdf", pdf_file([(f"{FULL} fee.", 690)], second)).blocks
    assert [block.kind for block in blocks] == ["paragraph", "heading", "paragraph"]
