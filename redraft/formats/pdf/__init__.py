"""PDF: read as a new document, and written by way of Word."""
