"""Colors, sizes and Qt's style sheet."""
