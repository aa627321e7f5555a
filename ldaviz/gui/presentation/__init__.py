"""Lessons and the full-screen layout."""
