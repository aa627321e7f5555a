"""Fitting: scatter matrices, whitening, components and classifiers."""
