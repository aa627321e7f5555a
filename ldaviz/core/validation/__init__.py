"""Checking a fit: folds, held-out results, tests and feature selection."""
