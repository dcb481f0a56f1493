"""One self-contained HTML page about the published database. docs/report.md describes it."""

from mmarp.report.page import write_report

__all__ = ["write_report"]
