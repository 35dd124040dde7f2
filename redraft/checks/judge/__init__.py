"""The judge, which gives each criterion of a checklist its verdict on a draft."""

from redraft.checks.judge.diagnosis import diagnose, estimate

__all__ = ["diagnose", "estimate"]
