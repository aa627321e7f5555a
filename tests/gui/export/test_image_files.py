import io

import pytest
from PySide6.QtGui import QImage

from ldaviz.core.support.progress import Cancelled
from ldaviz.gui.export.image_files import write_gif


@pytest.mark.parametrize("error", [Cancelled, KeyboardInterrupt])
def test_a_cancelled_gif_is_closed_so_that_windows_can_delete_it(tmp_path, error):
    def images():
        image = QImage(8, 8, QImage.Format.Format_RGB32)
        image.fill(0)
        yield image
        raise error

    with pytest.raises(error) as ending:
        write_gif(images(), [0xFF000000], 40, tmp_path / "a.gif")
    held = [value for entry in ending.traceback for value in entry.locals.values()]
    assert {file.closed for file in held if isinstance(file, io.BufferedIOBase)} == {True}
