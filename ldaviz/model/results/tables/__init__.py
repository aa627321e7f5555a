"""Tables of results. Each is declared once, and the window, the reports and the clipboard show it."""

from ldaviz.model.results.tables import (  # noqa: F401 (they fill TABLES)
    classifier_tables,
    equation_tables,
    fit_tables,
    significance_tables,
)
