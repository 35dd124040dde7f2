"""Word files, read from their XML and changed in place."""
