"""Tables of results. Each is declared once, and the window, the reports and the clipboard show it."""

from ldaviz.model.results.tables import classifier_tables, fit_tables  # noqa: F401 (they fill TABLES)
