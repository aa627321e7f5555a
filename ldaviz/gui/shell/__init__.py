"""The application, its window, menus and commands."""
