import importlib
import pkgutil

import pytest
from PySide6.QtCore import QEvent, QPointF

import ldaviz.gui
from ldaviz.gui.runtime.guard import overrides
from tests.gui.driver import send_mouse


def test_an_error_from_c_code_in_a_handler_is_an_exception_and_no_crash(app, qtbot):
    scatter = app("bands")["scatter"]
    scatter.grab_at = lambda position, modifiers: [][0]
    with qtbot.captureExceptions(), pytest.raises(IndexError):
        send_mouse(scatter.viewport(), QEvent.Type.MouseButtonPress, QPointF(100, 100))


def test_every_method_that_qt_calls_is_guarded():
    modules = pkgutil.walk_packages(ldaviz.gui.__path__, "ldaviz.gui.")
    methods = {
        vars(kind)[name]
        for module in modules
        for kind in vars(importlib.import_module(module.name)).values()
        if isinstance(kind, type) and kind.__module__ == module.name
        for name in overrides(kind)
    }
    assert len(methods) > 30
    assert [method for method in methods if not hasattr(method, "__wrapped__")] == []
