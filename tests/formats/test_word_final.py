import re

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
