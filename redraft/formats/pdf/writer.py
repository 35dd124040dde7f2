"""Exporting to PDF."""

from dataclasses import replace

from redraft.formats.edits import Order, UnsoundExport
from redraft.formats.office import to_pdf
from redraft.formats.word import writer as word


def write(order: Order) -> bytes:
    try:
        return to_pdf(word.write(replace(order, comments={})))
    except UnsoundExport as error:
        raise UnsoundExport(error.passages, to_pdf(error.rest)) from error
