"""Functions that make one State from another."""
