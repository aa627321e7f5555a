"""Names for features that are the pixels of a picture."""

from ldaviz.text.i18n import tr


def pixel_names(height: int, width: int) -> tuple[str, ...]:
    return tuple(
        tr("pixel {row}-{column}", row=row + 1, column=column + 1)
        for row in range(height)
        for column in range(width)
    )
