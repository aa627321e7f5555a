"""The report, as JSON, text and HTML."""
