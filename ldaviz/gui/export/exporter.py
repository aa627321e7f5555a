"""Figures, animations and the illustrated report, as files. The window and `ldaviz render` share this."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.progress import checkpoint, part
from ldaviz.export.files import replacing
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.export.figures import DPI, Figure, Print, leads_with_paper, offered_figures
from ldaviz.gui.export.image_files import as_png, shared_palette, write_gif
from ldaviz.gui.runtime.window_thread import WindowThread
from ldaviz.model.changes import animations
from ldaviz.model.derive.paper_content import PaperContent
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.paper_settings import Paper, PrintSize
from ldaviz.model.registry import (
    FIGURES,
)
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

MOST_VECTOR_POINTS = 3000  # in a report; more make a page slow to open
PALETTE_SAMPLES = 9
MOST_PRINTED_PIXELS = 10_000  # a side: a journal's page at 1,200 dots an inch


@dataclass(frozen=True)
class Request:
    suffix: str = ".png"
    figure: str | None = None  # by default, that of the state's page
    size: tuple[int, int] | PrintSize | None = None  # in pixels, or on paper
    animation: str | None = None
    theme: Theme = field(default_factory=Theme)
    dpi: int | None = None  # by default the state's, for a size on paper


def natural_size(figure: str, suffix: str) -> tuple[int, int]:
    width, height = FIGURES[figure].size
    return (2 * width, 2 * height) if suffix == ".png" else (width, height)


def sides(suffix: str) -> tuple[int, int]:
    """The least and the most pixels of a width or height."""
    return 100, 1920 if suffix == ".gif" else 8000


def check_size(size: tuple[int, int], suffix: str) -> None:
    least, most = sides(suffix)
    if min(size) < least or max(size) > most:
        raise DataError(
            tr("The width and height must be from {least} to {most} pixels.", least=least, most=most)
        )


def size_of(request: Request, figure: str, paper: Paper) -> QSize | Print:
    """The size that is asked for, or else the figure's own. Raises DataError if it is out of range."""
    size, dpi = request.size, request.dpi or paper.dpi
    if size is None and figure == "paper":
        size = paper.size
    elif size is None and request.dpi:
        width, height = FIGURES[figure].size
        size = PrintSize(width / DPI, height / DPI, "in")
    if not isinstance(size, PrintSize):
        check_size(pixels := size or natural_size(figure, request.suffix), request.suffix)
        return QSize(*pixels)
    if request.suffix == ".png" and max(size.pixels(dpi)) > MOST_PRINTED_PIXELS:
        text = tr(
            "At {dpi} dots per inch a side would have more than {most:,} pixels. Use fewer, or PDF.",
            dpi=dpi,
            most=MOST_PRINTED_PIXELS,
        )
        raise DataError(text)
    return Print(size, dpi)


@dataclass(frozen=True)
class Exporter:
    """Computes and encodes in the calling thread, and draws in the window's through `window_thread`."""

    snapshot: Snapshot
    window_thread: WindowThread = field(default_factory=WindowThread)
    view: Floats | None = None  # the part of the plane that the user has zoomed to
    _figures: list[Figure] = field(default_factory=list)

    def close(self) -> None:
        """Call this in the window's thread."""
        while self._figures:
            self._figures.pop().close()

    def image(self, request: Request) -> QImage:
        return self.window_thread.call(self._figure(request).image)

    def save(self, request: Request, path: Path, sources: Iterable[Path]) -> None:
        with replacing(path, sources) as temporary:
            if request.suffix == ".gif":
                self._animate(request, temporary)
            else:
                temporary.write_bytes(self.encoded(request))

    def save_report(self, path: Path, sources: Iterable[Path]) -> None:
        from ldaviz.export.report.html import write_html

        snapshot, pictures = self.snapshot, []
        suffix = ".svg" if snapshot.analysis.n_samples <= MOST_VECTOR_POINTS else ".png"
        names = ["explorer", "compare", "features"]
        if len(snapshot.dataset.features) <= 2:
            names.remove("compare")
        if leads_with_paper(snapshot):
            names[0] = "paper"
        for index, name in enumerate(names):
            with part(index, 2 * len(names)):
                caption, size = tr(FIGURES[name].title), None
                if name == "paper":  # at its printed size it would be small on a screen
                    caption = PaperContent(snapshot).caption
                    size = snapshot.state.paper.size.pixels(2 * DPI if suffix == ".svg" else 4 * DPI)
                pictures.append((caption, self.encoded(Request(suffix, name, size))))
        with part(1, 2):
            write_html(snapshot.state, snapshot.analysis, pictures, path, sources)

    def encoded(self, request: Request) -> bytes:
        if request.suffix == ".png":
            return as_png(self.image(request))
        figure = self._figure(request)
        return self.window_thread.call(lambda: figure.vectors(request.suffix))

    def _figure(self, request: Request, zoomed: bool = True) -> Figure:
        offered = offered_figures(self.snapshot, moving=request.suffix == ".gif")
        if request.theme != Theme():  # the paper figure has no dark or enlarged form
            offered.sort(key=lambda name: name == "paper")
        if (name := request.figure or offered[0]) not in offered:
            text = tr(
                "There is no figure “{name}” of this data as {suffix}. Choose from: {names}.",
                name=name,
                suffix=request.suffix,
                names=", ".join(offered),
            )
            raise DataError(text)
        if name == "paper":
            PaperContent(self.snapshot).check()
        size = size_of(request, name, self.snapshot.state.paper)
        parts = (self.snapshot, FIGURES[name], size, request.theme, self.view if zoomed else None)
        self.window_thread.call(lambda: self._figures.append(Figure(*parts)))
        return self._completed(self._figures[-1])

    def _completed(self, figure: Figure, frame: Snapshot | None = None, held: bool = False) -> Figure:
        while awaited := self.window_thread.call(lambda: figure.awaited(frame, held)):
            for result in awaited:
                result.compute()
        return figure

    def _animate(self, request: Request, path: Path) -> None:
        at = animations.loop(self.snapshot, request.animation)
        held = at(0).plain is at(0.5).plain  # another plane has other units
        figure = self._figure(request, zoomed=held)

        def images(frames: Sequence[int], done: int) -> Iterator[QImage]:
            for index, frame in enumerate(frames, done):
                with part(index, PALETTE_SAMPLES + animations.FRAMES + 10):
                    image = self.window_thread.call(
                        self._completed(figure, at(frame / animations.FRAMES), held).image
                    )
                yield image

        # A rehearsal lets the axes grow to what the whole loop needs, so that they hold still in it.
        for frame in range(0, animations.FRAMES if held else 0, 2):
            checkpoint()
            self._completed(figure, at(frame / animations.FRAMES), held)
        palette = shared_palette(images(range(0, animations.FRAMES, animations.FRAMES // PALETTE_SAMPLES), 0))
        write_gif(images(range(animations.FRAMES), PALETTE_SAMPLES), palette, animations.FRAME_MS, path)
