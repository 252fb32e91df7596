"""The light and the dark look. Good is blue and bad is orange, so nothing rests on red against green."""

from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from rules.movement.cost import Motion

Theme = Literal["system", "light", "dark"]
Tone = Literal["text", "muted", "good", "bad"]


@dataclass(frozen=True)
class Colours:
    window: str
    base: str
    button: str
    line: str
    text: str
    muted: str
    accent: str  # Fills that carry white text.
    good: str
    bad: str


_LIGHT = Colours(
    "#f3f2ef", "#ffffff", "#fbfaf8", "#c9c6bf", "#1d1f23", "#5d6169", "#1f62b8", "#1458ab", "#ad4a00"
)
_DARK = Colours(
    "#25272c", "#1a1c20", "#363941", "#4b4f59", "#e9e9ec", "#a3a7b0", "#2f6fc6", "#7fb5ff", "#ffab5c"
)

# Mid tones that read on either theme and on a map's picture.
MOTION_COLOURS: dict[Motion, str] = {
    "walk": "#e6b422", "crawl": "#a9744f", "swim": "#2f9be0", "climb": "#e0702f", "fly": "#63d0d6",
    "burrow": "#8a6d3b", "hover": "#a08ce8", "jump": "#d965b5", "stand": "#8d929c",
}  # fmt: skip


def colours() -> Colours:
    """Read them when painting, since the theme can change."""
    return _DARK if QGuiApplication.palette().window().color().lightness() < 128 else _LIGHT


def apply_theme(theme: Theme) -> None:
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = _DARK if theme == "dark" or (theme == "system" and system_is_dark) else _LIGHT
    if QApplication.style().name() != "fusion":
        QApplication.setStyle("Fusion")
    QApplication.setPalette(palette := _palette(chosen))
    if chosen is _DARK:  # Fusion outlines an empty box in a darker shade, which would not show.
        palette.setColor(QPalette.ColorRole.Base, QColor(chosen.line))
    QApplication.setPalette(palette, "QCheckBox")  # type: ignore[arg-type]  # The stub asks for bytes.


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.button), QColor(chosen.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (chosen.text, texts),
        (chosen.base, (role.Base, role.ToolTipBase)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Accent)),
        ("#ffffff", (role.HighlightedText,)),
        (chosen.good, (role.Link, role.LinkVisited)),
        (chosen.bad, (role.BrightText,)),
        (chosen.line, (role.Mid,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(chosen.muted)
    faded.setAlpha(150)
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    return palette


# Labels take their tone from a palette role, and so follow the theme with no code of their own.
TONE_ROLES: dict[Tone, QPalette.ColorRole] = {
    "text": QPalette.ColorRole.WindowText,
    "muted": QPalette.ColorRole.PlaceholderText,
    "good": QPalette.ColorRole.Link,
    "bad": QPalette.ColorRole.BrightText,
}
