from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from ldaviz.gui.panels.controls import CONTROLS
from ldaviz.model.state import CONTROLLED
from ldaviz.text.i18n import tr

BRINGS = {"between_within": ["aside"]}


def test_each_setting_with_a_label_has_a_control_that_changes_it(app, qtbot):
    ui = app("iris")
    for name, setting in CONTROLLED.items():
        if not setting.applies(ui.snapshot):
            ui.choose("plane", "LD" if ui.snapshot.wall is None else "lda")
        control = CONTROLS[name](ui.session)
        qtbot.addWidget(control)
        control.show()
        ui.session.refresh()
        before = ui.state.settings
        widget = control.findChild(QWidget, name)
        assert widget.accessibleName() == tr(setting.label)
        if isinstance(widget, QCheckBox):
            widget.toggle()
        elif isinstance(widget, QComboBox):
            widget.setCurrentIndex((widget.currentIndex() + 1) % widget.count())
        else:
            widget.stepUp()
        ui.session.end_gesture()
        ui.wait()
        changed = {key for key, value in ui.state.settings.items() if value != before[key]}
        assert changed == {setting.key, *BRINGS.get(setting.key, ())}
        ui.act("undo")
