"""What the mathematics runs on: array types, blocks of rows, lazy values and progress."""
