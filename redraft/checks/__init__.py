"""Checklists, rules and the judge."""
