import re

import pytest

from redraft.formats import Source, export, read
from tests import files as f
from tests.formats.drafts import replaced


def test_a_file_to_send_has_no_ones_tracked_changes_and_no_comments():
    moved = f'<w:moveTo w:id="7" w:author="Reviewer B">{f.run(" Call us.")}</w:moveTo>'
    data = f.word_file(
        f.paragraph("It takes ", f.deleted("12"), f.inserted("ten"), " weeks."),
        f.paragraph(f.deleted("An old offer."), properties=f.tracked_mark("del")),
        f.paragraph(f.commented("It costs $900."), moved),
        comments=f.comment("Too cheap?"),
    )
    source = Source("Bid.docx", data)
    sent = export(source, replaced(source.reading, ("weeks", "days")), ".docx", final=True)
    reading = read("Sent.docx", sent)
    assert [block.text for block in reading.blocks] == ["It takes ten days.", "It costs $900. Call us."]
    assert not re.search(r"<w:(ins|del|moveTo|comment\w+)\b", f.part(sent))
    assert "Too cheap" not in f.part(sent, "comments")


@pytest.mark.parametrize("final", [False, True])
@pytest.mark.parametrize("last", [False, True])
def test_a_removed_row_leaves_no_blank_one_whatever_reviewers_put_in_it(final, last):
    reviewed = [f.paragraph(f.commented("Hinges")), f.paragraph(f.deleted("$70"), f.inserted("$75"))]
    rows = [["Item", "Price"], reviewed, ["Doors", "$900"]][: 2 if last else 3]
    source = Source("Bid.docx", f.word_file(f.table(*rows), comments=f.comment("Too dear?")))
    data = export(source, replaced(source.reading, ("Hinges", ""), ("$75", "")), ".docx", final=final)
    assert f.part(data).count("</w:tr>") == len(rows) - 1
    assert [comment.text for comment in read("Out.docx", data).comments] == ["Too dear?"] * (not final)
