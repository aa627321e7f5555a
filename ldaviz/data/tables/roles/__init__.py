"""From a table of cells to a data set."""
