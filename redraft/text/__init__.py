"""Blocks, changes, locating, the diff and the fact guard: pure functions."""
