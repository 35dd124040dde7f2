"""Exporting to PDF."""

from redraft.formats.edits import Order, UnsoundExport
from redraft.formats.office import to_pdf
from redraft.formats.word import final


def write(order: Order) -> bytes:
    try:
        return to_pdf(final.write(order))
    except UnsoundExport as error:
        raise UnsoundExport(error.passages, to_pdf(error.rest)) from error
