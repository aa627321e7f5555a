"""Lessons: steps that set a State, and prose with live values."""

from ldaviz.lessons.library import (
    SUFFIX,
    fault_at,
    has_strayed,
    hidden_marks,
    lesson_at,
    moved,
    names,
    neighbor,
    open_lesson,
    rows_at,
    state_at,
    step_at,
    titles,
    zoom_at,
)

__all__ = [
    "SUFFIX",
    "fault_at",
    "has_strayed",
    "hidden_marks",
    "lesson_at",
    "moved",
    "names",
    "neighbor",
    "open_lesson",
    "rows_at",
    "state_at",
    "step_at",
    "titles",
    "zoom_at",
]
