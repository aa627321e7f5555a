"""`ldaviz render`: a figure, the report or the whole window, to a file."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage

from ldaviz.export.files import replacing
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.export.exporter import Exporter, Request, check_size
from ldaviz.gui.export.handout import write_handout
from ldaviz.gui.export.image_files import as_png
from ldaviz.gui.runtime.preferences import Preferences
from ldaviz.gui.shell.actions import build_menus
from ldaviz.gui.shell.app import application
from ldaviz.gui.shell.window import LEAST_SIZE, USUAL_SIZE, MainWindow
from ldaviz.model.derive.snapshot import Snapshot, derive
from ldaviz.model.paper_settings import PrintSize
from ldaviz.model.state import State
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

PRESENTING_SCALE = 1.4
Size = tuple[int, int] | None


@contextmanager
def _exporting(snapshot: Snapshot) -> Iterator[Exporter]:
    application()
    with closing(Exporter(snapshot)) as exporter:
        yield exporter
    application().sendPostedEvents(None, QEvent.Type.DeferredDelete)


def encoded_figure(snapshot: Snapshot, figure: str, suffix: str) -> bytes:
    with _exporting(snapshot) as exporter:
        return exporter.encoded(Request(suffix, figure))


def render_figure(
    state: State,
    path: Path,
    sources: Sequence[Path],
    size: Size | PrintSize,
    present: bool,
    dark: bool,
    figure: str | None,
    animation: str | None,
    dpi: int | None,
) -> None:
    suffix, theme = path.suffix.lower(), Theme(dark, PRESENTING_SCALE if present else 1.0)
    if isinstance(size, PrintSize):
        state = state.updated(figure_size=str(size))
    with _exporting(derive(state)) as exporter:
        if suffix == ".html":
            exporter.save_report(path, sources)
        else:
            exporter.save(Request(suffix, figure, size, animation, theme, dpi), path, sources)


def render_handout(state: State, path: Path, sources: Sequence[Path]) -> None:
    if state.lesson is None:
        raise DataError(tr("Only a lesson has a handout."))
    application()
    write_handout(state.lesson, path, sources)
    application().sendPostedEvents(None, QEvent.Type.DeferredDelete)


def render_window(
    state: State, path: Path, sources: Sequence[Path], size: Size, present: bool, dark: bool
) -> None:
    width, height = size or USUAL_SIZE
    check_size((width, height), ".png")
    if width < LEAST_SIZE[0] or height < LEAST_SIZE[1]:
        raise DataError(tr("The window needs at least {size} pixels.", size="{}x{}".format(*LEAST_SIZE)))
    with replacing(path, sources) as temporary:
        temporary.write_bytes(as_png(_window_image(state, width, height, present, dark)))


def _window_image(state: State, width: int, height: int, present: bool, dark: bool) -> QImage:
    app, preferences = application(), Preferences()
    preferences.set("dark", dark)
    window = MainWindow(state, preferences, build_menus, synchronous=True)
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    window.setFixedSize(width, height)
    if present:
        window.show_slides(True)
    window.show()
    for _ in range(3):  # wrapped text and tables settle over a few rounds of layout
        app.processEvents()
    image = window.grab().toImage()
    window.dispose()
    return image
