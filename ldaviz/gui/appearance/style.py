"""The theme as Qt's palette and style sheet."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

from ldaviz.gui.appearance.theme import TEXT_SIZE, Theme
from ldaviz.text.resources import RESOURCES


def apply_theme(widget: QWidget, theme: Theme) -> None:
    widget.setFont(theme.font())
    widget.setPalette(_palette(theme))
    widget.setStyleSheet(_style_sheet(theme))


def _palette(theme: Theme) -> QPalette:
    c, role = theme.colors, QPalette.ColorRole
    palette = QPalette(QColor(c.panel), QColor(c.paper))
    for color, roles in (
        (c.paper, (role.Base, role.Window, role.Button, role.HighlightedText)),
        (c.ink, (role.Text, role.WindowText, role.ButtonText, role.Highlight)),
        (c.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    return palette


def _style_sheet(theme: Theme) -> str:
    c, px = theme.colors, theme.px
    icons, variant = (RESOURCES / "icons").as_posix(), "dark" if theme.dark else "light"
    down = f'image: url("{icons}/down-{variant}.svg"); width: {px(12)}px; height: {px(12)}px;'
    knob = px(7)
    families = ", ".join(f'"{family}"' for family in theme.font().families())
    return f"""
    * {{ color: {c.ink}; font-size: {px(TEXT_SIZE)}px; font-family: {families}; }}
    *:disabled {{ color: {c.muted}; }}
    QMainWindow, QDialog, QMenuBar, QMenu, QAbstractItemView {{ background: {c.paper}; }}
    QToolTip {{ background: {c.panel}; color: {c.ink}; border: 1px solid {c.rule}; padding: 5px; }}
    QScrollArea {{ border: none; background: transparent; }}
    QScrollArea > QWidget > QWidget#content {{ background: transparent; }}
    [surface="panel"] {{ background: {c.panel}; }}
    [surface="raised"] {{ background: {c.paper}; border-top: 1px solid {c.rule}; }}
    [surface="notice"] {{ background: {c.notice}; }}
    [surface="rule"], QSplitter::handle {{ background: {c.rule}; }}
    [tone="muted"] {{ color: {c.muted}; }}
    [tone="lda"] {{ color: {c.lda}; }}
    [tone="pca"] {{ color: {c.pca}; }}
    [tone="between"] {{ color: {c.between}; }}
    [tone="within"] {{ color: {c.within}; }}
    [tone="alert"] {{ color: {c.alert}; }}
    QLabel:disabled {{ color: {c.muted}; }}
    [type="small"] {{ font-size: {px(12)}px; }}
    [type="strong"] {{ font-size: {px(12)}px; font-weight: bold; }}
    [type="heading"] {{ font-size: {px(14)}px; font-weight: bold; }}
    [type="prose"] {{ font-size: {px(14)}px; }}
    [type="giant"] {{ font-size: {px(30)}px; font-weight: bold; }}

    QPushButton, QComboBox, QAbstractSpinBox, QLineEdit {{
        background: {c.paper}; border: 1px solid {c.rule}; border-radius: {px(5)}px;
        padding: {px(4)}px {px(8)}px; min-height: {px(18)}px; outline: none;
        selection-background-color: {c.track}; selection-color: {c.ink}; }}
    QAbstractSpinBox {{ padding: {px(2)}px {px(4)}px; }}
    QPushButton:hover, QComboBox:hover, QAbstractSpinBox:hover {{ border-color: {c.muted}; }}
    QPushButton:focus, QComboBox:focus, QAbstractSpinBox:focus, QLineEdit:focus {{ border-color: {c.ink}; }}
    QPushButton:pressed {{ background: {c.track}; }}
    QPushButton:checked, QPushButton[kind="primary"] {{ background: {c.ink}; color: {c.paper}; }}
    QPushButton:checked:focus, QPushButton[kind="primary"]:focus {{ text-decoration: underline; }}
    QPushButton:disabled, QComboBox:disabled, QAbstractSpinBox:disabled {{
        background: transparent; color: {c.muted}; border-style: dashed; }}
    QPushButton[kind="menu"] {{ padding-right: {px(24)}px; }}
    QPushButton::menu-indicator {{ {down} subcontrol-position: right center; left: -{px(7)}px; }}
    QPushButton[kind="link"] {{ border: none; background: transparent; padding: 0 {px(4)}px;
        text-decoration: underline; color: {c.ink}; }}
    QPushButton[kind="link"]:focus, QPushButton[kind="link"]:hover {{ background: {c.track}; }}
    QPushButton[kind="tab"] {{ border: none; border-bottom: {px(2)}px solid transparent; border-radius: 0;
        background: transparent; color: {c.muted}; padding: {px(6)}px {px(9)}px; }}
    QPushButton[kind="tab"]:checked {{ color: {c.ink}; border-bottom-color: {c.ink}; }}
    QPushButton[kind="tab"]:hover, QPushButton[kind="tab"]:focus {{ color: {c.ink}; background: {c.panel}; }}
    QPushButton[kind="section"] {{ border: none; border-top: 1px solid {c.rule}; border-radius: 0;
        background: transparent; color: {c.ink}; font-weight: bold; text-align: left;
        padding: {px(9)}px {px(14)}px; }}
    QPushButton[kind="section"]:hover, QPushButton[kind="section"]:focus {{ background: {c.rule}; }}
    QComboBox {{ combobox-popup: 0; padding-right: {px(2)}px; }}
    QComboBox::drop-down {{ border: none; width: {px(20)}px; }}
    QComboBox::down-arrow {{ {down} }}
    QComboBox QAbstractItemView {{ border: 1px solid {c.rule}; outline: none; }}
    QComboBox QAbstractItemView::item {{ padding: {px(4)}px; }}
    QAbstractItemView {{ selection-background-color: {c.track}; selection-color: {c.ink}; }}

    QCheckBox {{ spacing: {px(8)}px; outline: none; }}
    QCheckBox:focus {{ background: {c.track}; border-radius: {px(3)}px; }}
    QCheckBox::indicator, QAbstractItemView::indicator {{ width: {px(13)}px; height: {px(13)}px;
        border: 1px solid {c.muted}; border-radius: {px(3)}px; background: {c.paper}; }}
    QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{ background: {c.ink};
        border-color: {c.ink}; image: url("{icons}/check-{variant}.svg"); }}
    QCheckBox::indicator:disabled {{ border-color: {c.track}; background: transparent; }}

    QSlider {{ min-height: {2 * knob + 4}px; outline: none; }}
    QSlider::groove {{ height: 4px; background: {c.track}; border-radius: 2px; }}
    QSlider::sub-page {{ background: {c.ink}; border-radius: 2px; }}
    QSlider::sub-page:disabled {{ background: {c.track}; }}
    QSlider::handle {{ width: {2 * knob}px; margin: -{knob - 1}px 0; border-radius: {knob + 1}px;
        background: {c.paper}; border: 1px solid {c.ink}; }}
    QSlider::handle:focus, QSlider::handle:hover {{ background: {c.ink}; }}
    QSlider::handle:disabled {{ border-color: {c.track}; }}
    QProgressBar {{ border: none; border-radius: 3px; background: {c.track}; max-height: 6px; }}
    QProgressBar::chunk {{ border-radius: 3px; background: {c.ink}; }}

    QScrollBar {{ background: transparent; border: none; }}
    QScrollBar:vertical {{ width: 10px; }}
    QScrollBar:horizontal {{ height: 10px; }}
    QScrollBar::handle {{ background: {c.track}; border-radius: 3px; margin: 2px;
        min-height: 24px; min-width: 6px; }}
    QScrollBar::handle:horizontal {{ min-height: 6px; min-width: 24px; }}
    QScrollBar::handle:hover {{ background: {c.muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}

    QMenu {{ border: 1px solid {c.rule}; padding: 4px; }}
    QMenu::item {{ padding: {px(5)}px {px(18)}px; }}
    QMenu::item:selected, QMenuBar::item:selected {{ background: {c.rule}; }}
    QMenu::separator {{ height: 1px; background: {c.rule}; margin: 4px 0; }}
    QTableView {{ border: 1px solid {c.rule}; alternate-background-color: {c.panel}; font-size: {px(12)}px; }}
    QHeaderView, QTableCornerButton::section {{ background: {c.panel}; border: none; }}
    QHeaderView::section {{ background: {c.panel}; color: {c.muted}; border: none; font-size: {px(12)}px;
        border-bottom: 1px solid {c.rule}; padding: {px(3)}px 1px; }}
    """
