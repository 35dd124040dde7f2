import csv
import io
import zipfile

import pytest
from openpyxl import load_workbook

from redraft.errors import RedraftError
from redraft.formats import spreadsheets
from redraft.formats.spreadsheets import Table, read_delimited, read_workbook, to_csv, to_xlsx

FORMULAS = ["=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1+1", " =1+1", "＝1+1"]
TABLE = Table("=Title/1", ["=Header"], [[text] for text in FORMULAS], ["=Note"])


def test_no_cell_of_a_workbook_is_a_formula():
    data = to_xlsx(TABLE)
    cells = [cell for [cell] in load_workbook(io.BytesIO(data)).active.iter_rows() if cell.value]
    assert [cell.value for cell in cells] == ["=Title/1", "=Note", "=Header", *FORMULAS]
    assert all(cell.data_type == "s" and cell.quotePrefix for cell in cells)


def test_no_cell_of_a_csv_file_is_a_formula_and_reading_it_undoes_the_guard():
    text = to_csv(TABLE).decode("utf-8-sig")
    assert [cell for [cell] in csv.reader(io.StringIO(text))] == [
        f"'{each}" for each in ["=Header", *FORMULAS]
    ]
    assert read_delimited(text, ",")[1] == ["=1+1"]


def test_text_that_excel_cannot_hold_still_gives_a_workbook():
    [rows] = read_workbook("t.xlsx", to_xlsx(Table("", ["A", "B"], [["a\x0bb\ud800", "x" * 40_000]])))
    assert (rows[-1][0], len(rows[-1][1])) == ("a b", 32_767)


def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(spreadsheets, "MAX_UNPACKED", 2**20)
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 2**21)
    with pytest.raises(RedraftError, match="unpacks to over 1 MB"):
        read_workbook("big.xlsx", out.getvalue())
