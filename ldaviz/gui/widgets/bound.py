"""Controls bound to the State. Each reads the current state, and writes only when the user acts."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPaintEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QSlider,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, release_focus
from ldaviz.gui.widgets.basic import RIGHT, Kind, as_tip, button, elided, named, row
from ldaviz.model.derive.snapshot import Snapshot

Applies = Callable[[Snapshot], bool]
WhyNot = Callable[[Snapshot], str | None]
SLIDER_STEPS = 1000
WIDEST_OPTION = 170


@dataclass(frozen=True)
class About:
    """A control's object name, its label and its tooltip; when it is absent, and why it is disabled."""

    name: str
    text: str
    tip: str
    applies: Applies = lambda snapshot: True
    why_not: WhyNot = lambda snapshot: None


class Control(Panel):
    def __init__(self, session: Session, about: About, value: Callable[[Snapshot], Any]) -> None:
        super().__init__(session, spacing=2)
        self.about, self.value = about, value
        self.inputs: list[QWidget] = []

    def applies(self, snapshot: Snapshot) -> bool:
        return self.about.applies(snapshot)

    def key(self, snapshot: Snapshot) -> object:
        return self.value(snapshot), self.about.why_not(snapshot)

    def refresh(self, snapshot: Snapshot) -> None:
        reason = self.about.why_not(snapshot)
        for widget in self.inputs:
            if reason is not None:
                release_focus(widget)
            widget.setEnabled(reason is None)
            widget.setToolTip(as_tip(reason or self.about.tip))
        self.display(self.value(snapshot))

    def display(self, value: Any) -> None:
        raise NotImplementedError


class Check(Control):
    def __init__(
        self,
        session: Session,
        about: About,
        value: Callable[[Snapshot], bool],
        write: Callable[[bool], object],
    ) -> None:
        super().__init__(session, about, value)
        self._box = named(QCheckBox(about.text), about.name, about.text)
        self._box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._box.toggled.connect(self.outdate)
        self._box.toggled.connect(write)
        self.inputs.append(self._box)
        self.add(self._box)

    def display(self, value: bool) -> None:
        with QSignalBlocker(self._box):
            self._box.setChecked(value)


class Button(Control):
    """A button; with `is_on`, one that stays down while that holds."""

    def __init__(
        self,
        session: Session,
        about: About,
        run: Callable[[], object] | None,
        is_on: Callable[[Snapshot], bool] | None = None,
        kind: Kind = "plain",
    ) -> None:
        super().__init__(session, about, is_on or (lambda snapshot: False))
        self.button = button(about.name, about.text, about.tip, run, kind)
        self.button.setCheckable(is_on is not None)
        self.button.clicked.connect(lambda: self.display(self.value(session.snapshot)))
        self.inputs.append(self.button)
        self.add(self.button)

    def display(self, value: bool) -> None:
        self.button.setChecked(value)


class _WheelNeedsFocus:
    """Scrolling a panel must not change the control that passes under the pointer."""

    def wheelEvent(self: Any, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)  # type: ignore[misc]
        else:
            event.ignore()


@guarded
class ComboBox(_WheelNeedsFocus, QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(20)

    def sizeHint(self) -> QSize:
        """As wide as what is chosen, within reason. Qt would measure every option, or none."""
        wanted = min(self.fontMetrics().horizontalAdvance(self.currentText()), WIDEST_OPTION) + self._trim
        return super().sizeHint().expandedTo(QSize(wanted, 0))

    @property
    def _trim(self) -> int:
        """The width of the border, the padding and the arrow."""
        return self.width() - self._text_width

    @property
    def _text_width(self) -> int:
        self.initStyleOption(option := QStyleOptionComboBox())
        control, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        return self.style().subControlRect(control, option, field, self).width()

    @property
    def shown_text(self) -> str:
        return self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, self._text_width + 1
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long name in mid-letter."""
        self.initStyleOption(option := QStyleOptionComboBox())
        option.currentText = self.shown_text
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 480))
        super().showPopup()


class _Slider(_WheelNeedsFocus, QSlider):
    pass


class _IntegerBox(_WheelNeedsFocus, QSpinBox):
    pass


@guarded
class _DecimalBox(_WheelNeedsFocus, QDoubleSpinBox):
    """Takes a point or a comma as the decimal mark, whatever the system's locale."""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        mark = self.locale().decimalPoint()
        return super().validate(text.replace(".", mark).replace(",", mark), position)


Options = Sequence[tuple[str, Any]]


class Choice(Control):
    """A drop-down list. `value` gives the options as (text, value) pairs, and the current value."""

    def __init__(
        self,
        session: Session,
        about: About,
        value: Callable[[Snapshot], tuple[Options, Any]],
        write: Callable[[Any], object],
        labelled: bool = True,
    ) -> None:
        super().__init__(session, about, value)
        self.combo = named(ComboBox(), about.name, about.text)
        self._options: Options = ()
        self._write = write
        self.combo.currentIndexChanged.connect(self._chosen)
        self.inputs.append(self.combo)
        if labelled:
            self.add(elided(about.text, tip=about.tip))
        self.add(self.combo)

    def _chosen(self, index: int) -> None:
        if index >= 0:
            self._write(self._options[index][1])
        self.display(self.value(self.session.snapshot))  # the choice may have been declined

    def display(self, value: tuple[Options, Any]) -> None:
        options, current = value
        with QSignalBlocker(self.combo):
            if options != self._options:
                self._options = options
                self.combo.clear()
                self.combo.addItems([text for text, _ in options])
                for index, (_, each) in enumerate(options):
                    if isinstance(each, str):
                        self.combo.setItemData(index, each)
            self.combo.setCurrentIndex(
                next((i for i, option in enumerate(options) if option[1] == current), -1)
            )
        self.combo.updateGeometry()


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    decimals: int = 0
    logarithmic: bool = False
    suffix: str = ""

    def position(self, value: float) -> int:
        low, high, value = (
            math.log(max(v, self.low)) if self.logarithmic else v for v in (self.low, self.high, value)
        )
        return round(SLIDER_STEPS * (value - low) / ((high - low) or 1))

    def value(self, position: int) -> float:
        share = position / SLIDER_STEPS
        if self.logarithmic:
            return round(float(self.low * (self.high / self.low) ** share), self.decimals)
        return round(self.low + (self.high - self.low) * share, self.decimals)


def number_box(about: About, span: Range, width: int) -> QSpinBox | QDoubleSpinBox:
    box: QSpinBox | QDoubleSpinBox
    if span.decimals:
        box = _DecimalBox(decimals=span.decimals, minimum=span.low, maximum=span.high)
        box.setSingleStep(
            max(10.0**-span.decimals, 10 ** math.floor(math.log10((span.high - span.low) / 30)))
        )
    else:
        box = _IntegerBox(minimum=int(span.low), maximum=int(span.high))
    box.setSuffix(span.suffix)
    box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    box.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToNearestValue)
    box.setKeyboardTracking(False)
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.setAlignment(RIGHT)
    box.setFixedWidth(width)
    return named(box, about.name, about.text, about.tip)


class Number(Control):
    """A label, a number box and, unless `slider` is off, a slider below them."""

    def __init__(
        self,
        session: Session,
        about: About,
        span: Range,
        value: Callable[[Snapshot], float],
        write: Callable[[float, Hashable], object],
        slider: bool = True,
        beside: QWidget | None = None,
    ) -> None:
        super().__init__(session, about, value)
        self.span, self._write = span, write
        digits = max(6 if span.high > 1e4 else 5, len(f"{span.low:.{span.decimals}f}{span.suffix}"))
        self.spin = number_box(about, span, self.theme.text_width("0" * digits) + self.theme.px(14))
        self.spin.valueChanged.connect(self._stepped)
        self.slider = named(_Slider(Qt.Orientation.Horizontal), f"{about.name}_slider", about.text)
        self.caption = elided(about.text, tip=about.tip)
        self.inputs.append(self.spin)
        self.add(row(self.caption, *([beside] if beside else []), self.spin))
        if slider:
            self.slider.setRange(0, SLIDER_STEPS)
            self.slider.setSingleStep(max(10, span.position(span.low + 10.0**-span.decimals)))
            self.slider.setPageStep(100)
            self.slider.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.slider.valueChanged.connect(self._slid)
            self.slider.sliderPressed.connect(session.begin_gesture)
            self.slider.sliderReleased.connect(session.end_gesture)
            self.inputs.append(self.slider)
            self.add(self.slider)

    def _stepped(self, value: float) -> None:
        self.outdate()  # the box no longer shows the state, should the change fail
        self._write(value, self.about.name)
        self.session.end_gesture_soon()

    def _slid(self, position: int) -> None:
        self.outdate()
        self._write(self.span.value(position), self.about.name)
        if not self.slider.isSliderDown():
            self.session.end_gesture_soon()

    def display(self, value: float) -> None:
        with QSignalBlocker(self.spin), QSignalBlocker(self.slider):
            if isinstance(self.spin, QSpinBox):
                self.spin.setValue(round(value))
            else:
                self.spin.setValue(value)
            if not self.slider.isSliderDown() and self.span.value(self.slider.value()) != value:
                self.slider.setValue(self.span.position(value))
