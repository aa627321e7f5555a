"""The canvas, and the marks that plots draw on it."""
