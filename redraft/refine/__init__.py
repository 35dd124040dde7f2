"""Fix lists, rewriting, modes and metrics."""
