"""What the monkey checks."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QLabel,
    QWidget,
)

from ldaviz.export import workspace
from ldaviz.export.snippet import as_python
from ldaviz.export.workspace.checks import first_misfit
from ldaviz.gui.panels.separation import j_in_words
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.widgets.tables import Table
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.state import BuiltIn
from ldaviz.text.notices import DataError
from ldaviz.text.numbers import number, three_digits


def assert_same_picture(shown, fresh):
    assert shown.dataset.classes == fresh.dataset.classes
    assert np.allclose(shown.projection.points, fresh.projection.points, atol=1e-4 * fresh.projection.radius)


def differences(before, after):
    return {name: (old, after[name]) for name, old in before.items() if after.get(name, old) != old}


class Checks:
    """The part of the Monkey that compares the window with other ways to the same results."""

    def readings(self):
        """What each label, box, list and table shows, if its name is its own."""
        readers = {
            QLabel: QLabel.text,
            QAbstractSpinBox: QAbstractSpinBox.text,
            QComboBox: QComboBox.currentText,
            QCheckBox: QCheckBox.isChecked,
            Table: lambda table: list(islice(table.content.rows(), 20)),
        }
        found = [
            (each.objectName(), read(each))
            for kind, read in readers.items()
            for each in self.window.findChildren(kind)
            if each.isVisible() and each.objectName()
        ]
        counts = Counter(name for name, _ in found)
        return {name: value for name, value in found if counts[name] == 1}

    def is_at_rest(self):
        return self.held is None and self.wait(self.answer_dialogs)

    def compare_with_redrawn(self):
        """No plot keeps an outdated still layer."""
        for plot in self.window.findChildren(Plot) if self.is_at_rest() else ():
            if plot.isVisible() and not plot.is_moving:
                cached = plot.grab()
                plot._still = None
                assert plot.grab().toImage() == cached.toImage(), plot.objectName()

    def compare_with_saved(self):
        """A workspace brings back the settings and the picture."""
        if not self.is_at_rest():
            return
        shown, path = self.session.snapshot, self.folder / ".check.ldaviz"
        assert first_misfit(shown.state) is None, first_misfit(shown.state)
        workspace.save(shown.state, path)
        opened = derive(workspace.load(path))
        assert replace(opened.state, source=None, new_rows=None, lesson=None) == replace(
            shown.state, source=None, new_rows=None, lesson=None
        )
        assert_same_picture(shown, opened)

    def compare_with_python(self):
        """The copied code gives the window's results."""
        if not self.is_at_rest():
            return
        shown, names = self.session.snapshot, {"print": lambda *values: None}
        if shown.state.shuffled or shown.analysis.lda is None:
            return
        try:
            code = as_python(shown.state, shown.source)
        except DataError:  # too much to write into the code
            return
        self.log.append(f"{code[:300]} … {code[-450:]}")
        exec(code, names)
        found, wanted = names["result"], shown.analysis
        np.testing.assert_allclose(found.lda.eigenvalues, wanted.lda.eigenvalues, rtol=1e-6, atol=1e-9)
        assert found.cross_validation.correct == wanted.cross_validation.correct

    def compare_with_rebuilt(self):
        """No view is stale: new widgets on a new snapshot show what the old ones did."""
        if not self.is_at_rest():
            return
        before = self.readings()
        self.session.rederive()
        self.window.toggle_dark()
        self.pump()
        self.wait()
        assert not (stale := differences(before, self.readings())), stale

    def check(self):
        """Once idle, what is shown equals a fresh computation from the state."""
        if not self.wait(self.answer_dialogs):
            return
        shown, fresh = self.session.snapshot, derive(replace(self.session.state))
        assert shown.state == fresh.state
        assert_same_picture(shown, fresh)
        with three_digits(self.session.presenting):
            expected = {"eigenvalue_pc1": number(fresh.analysis.pca.eigenvalues[0])}
            if fresh.analysis.lda is not None:
                expected["fisher_j"] = j_in_words(fresh)
                expected["eigenvalue_ld1"] = number(fresh.analysis.lda.eigenvalues[0])
        for name, text in expected.items():
            label = self.window.findChild(QLabel, name)
            assert label is None or not label.isVisible() or label.text() == text, (name, label.text(), text)
        values = dict(fresh.state.source.values) if isinstance(fresh.state.source, BuiltIn) else {}
        for name, value in {
            "angle": fresh.direction.angle,
            **{f"param_{k}": v for k, v in values.items()},
        }.items():
            box = self.window.findChild(QWidget, name)
            if isinstance(box, QAbstractSpinBox) and box.isVisible():
                assert abs(box.value() - value) <= 0.051, (name, box.value(), value)
        for plot in self.window.findChildren(Plot):
            assert not plot.isVisible() or not plot.isEnabled() or plot.snapshot.analysis is shown.analysis, (
                plot
            )
        for label in self.window.findChildren(QLabel):
            assert not (label.isVisible() and re.search(r"\bnan\b", label.text())), label.text()
        before = self.readings()
        self.session.refresh()
        assert not (stale := differences(before, self.readings())), stale
        self.checks += 1
