"""One plot a file."""

import os

from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

# pyqtgraph chooses its Qt once, on import, and unless told prefers a PyQt6 that it finds.
_VARIABLE = "PYQTGRAPH_QT_LIB"
_callers_choice = os.environ.get(_VARIABLE)
os.environ[_VARIABLE] = "PySide6"
try:
    from pyqtgraph.Qt import QT_LIB
finally:
    del os.environ[_VARIABLE]
    if _callers_choice is not None:
        os.environ[_VARIABLE] = _callers_choice

if QT_LIB != "PySide6":
    raise DataError(
        tr("pyqtgraph already uses {library} in this program, and the window needs PySide6.", library=QT_LIB)
    )
