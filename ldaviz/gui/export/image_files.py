"""Encoding finished pictures. Nothing here touches a widget, so it can run in a worker."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

EXACT_COLORS, GIF_COLORS = 64, 255  # Pillow needs one more for the pixels that a frame leaves as they were


def as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def shared_palette(samples: Iterable[QImage]) -> list[int]:
    """One palette for all frames, so that no color flickers. The commonest colors are kept exactly."""
    from PIL import Image

    pixels = np.concatenate([np.frombuffer(image.constBits(), np.uint32)[::3].copy() for image in samples])
    colors, counts = np.unique(pixels, return_counts=True)
    every = Image.frombytes("RGB", (len(colors), 1), colors.astype("<u4").tobytes(), "raw", "BGRX")
    spread = every.quantize(GIF_COLORS - EXACT_COLORS, Image.Quantize.MAXCOVERAGE).getpalette() or []
    rest = np.reshape(spread, (-1, 3)) @ [1 << 16, 1 << 8, 1] | 0xFF << 24
    return list(dict.fromkeys([*colors[np.argsort(-counts)[:EXACT_COLORS]].tolist(), *rest.tolist()]))


def write_gif(images: Iterable[QImage], palette: Sequence[int], frame_ms: int, path: Path) -> None:
    from PIL import Image

    def indexed(image: QImage) -> Image.Image:
        # Qt finds the nearest color exactly; Pillow's search would turn white paper gray.
        image = image.convertToFormat(QImage.Format.Format_Indexed8, palette)
        size = (image.width(), image.height())
        frame = Image.frombytes("P", size, bytes(image.constBits()), "raw", "P", image.bytesPerLine())
        frame.putpalette(b"".join(color.to_bytes(4)[1:] for color in palette))
        return frame

    frames = map(indexed, images)
    # Given a path, Pillow leaves the file open when it is cancelled, and Windows cannot delete an open file.
    with path.open("wb") as file:
        next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=frame_ms, loop=0)
