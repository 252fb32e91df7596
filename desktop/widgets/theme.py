"""The one look: its colours in light and dark, its spacing and its type scale.

Good is blue and bad is orange, so that nothing rests on telling red from green.
"""

from dataclasses import asdict, dataclass
from importlib.resources import files
from string import Template
from typing import Literal, cast

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from rules.movement.cost import Motion

Theme = Literal["system", "light", "dark"]
Tone = Literal["text", "muted", "good", "bad"]

# Spacing, in pixels: within a control, between controls, and around a card's contents.
TIGHT, GAP, PAD = 3, 6, 12
RADIUS, CARD_RADIUS = 6, 10

# The type scale, in multiples of the system's own font.
SMALL, BODY, HEADING, TITLE = 0.9, 1.0, 1.2, 1.5


@dataclass(frozen=True)
class Colours:
    window: str  # Behind everything.
    surface: str  # Cards, menus and the bar.
    base: str  # Where text is typed or listed.
    button: str
    hover: str
    line: str
    text: str
    muted: str
    faded: str  # What is disabled or spent.
    accent: str  # Fills that carry white text.
    accent_hover: str
    good: str
    good_fill: str  # Behind text in `good`.
    bad: str
    bad_fill: str  # Behind text in `bad`.
    magic: str  # Spells, zones and complications.
    linked: str


LIGHT = Colours(
    window="#f0f1f5", surface="#fbfbfd", base="#ffffff", button="#dfe3ea", hover="#d2d7e1", line="#c9ced8",
    text="#1a1d24", muted="#565d6b", faded="#9299a6", accent="#2563d8", accent_hover="#1d54bd",
    good="#1656b0", good_fill="#dbe9fd", bad="#a34100", bad_fill="#fde5d2", magic="#7038c0", linked="#127447",
)  # fmt: skip
DARK = Colours(
    window="#15161a", surface="#1f2128", base="#17191e", button="#313643", hover="#3d4353", line="#393e4b",
    text="#e9ebef", muted="#a2a8b6", faded="#6b7280", accent="#2f6fe0", accent_hover="#2860c6",
    good="#7dbaff", good_fill="#1f3654", bad="#ffa66b", bad_fill="#522816", magic="#d2adff", linked="#62d69c",
)  # fmt: skip

# Mid tones that read on either theme and on a map's picture.
MOTION_COLOURS: dict[Motion, str] = {
    "walk": "#e6b422", "crawl": "#a9744f", "swim": "#2f9be0", "climb": "#e0702f", "fly": "#63d0d6",
    "burrow": "#8a6d3b", "hover": "#a08ce8", "jump": "#d965b5", "stand": "#8d929c",
}  # fmt: skip

# Labels take their tone from a palette role, and so follow the theme with no code of their own.
TONE_ROLES: dict[Tone, QPalette.ColorRole] = {
    "text": QPalette.ColorRole.WindowText,
    "muted": QPalette.ColorRole.PlaceholderText,
    "good": QPalette.ColorRole.Link,
    "bad": QPalette.ColorRole.BrightText,
}


def colours() -> Colours:
    """Read them when painting, since the theme can change."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def font(scale: float = BODY, *, bold: bool = False) -> QFont:
    made = QGuiApplication.font()
    made.setPointSizeF(made.pointSizeF() * scale)
    made.setBold(bold)
    return made


def set_look(widget: QWidget, look: str) -> None:
    """Give the widget one of the variants in the style sheet."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


def apply_theme(theme: Theme) -> None:
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if theme == "dark" or (theme == "system" and system_is_dark) else LIGHT
    application, folder = cast(QApplication, QApplication.instance()), files("resources") / "look"
    sheet = Template((folder / "style.qss").read_text("utf-8")).substitute(
        asdict(chosen), radius=RADIUS, card_radius=CARD_RADIUS
    )
    if sheet != application.styleSheet():
        QDir.setSearchPaths("look", [str(folder)])
        application.setPalette(_palette(chosen))
        application.setStyleSheet(sheet)


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.button), QColor(chosen.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (chosen.text, texts),
        (chosen.base, (role.Base, role.ToolTipBase)),
        (chosen.surface, (role.AlternateBase,)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Accent)),
        ("#ffffff", (role.HighlightedText,)),
        (chosen.good, (role.Link, role.LinkVisited)),
        (chosen.bad, (role.BrightText,)),
        (chosen.line, (role.Mid,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.faded))
    return palette
