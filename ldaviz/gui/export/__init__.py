"""Figures, animations and reports as files."""
