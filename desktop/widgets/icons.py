"""Icons by their names in Material Design Icons 6, such as "run-fast".

They come from the font that qtawesome ships. The package itself is never imported: that loads a dozen
fonts, and takes longer than opening an empty window.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, qAddPostRoutine
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QRawFont

_EM = 96  # The side of the square in which outlines are kept.


def paint_icon(painter: QPainter, name: str, area: QRectF, colour: QColor | str) -> None:
    """Draw it as large as fits in the middle of `area`. It is sharp at any size."""
    scale = min(area.width(), area.height()) / _EM
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(area.center())
    painter.scale(scale, scale)
    painter.fillPath(_outline(name), QColor(colour))
    painter.restore()


@cache
def _outline(name: str) -> QPainterPath:
    """The icon's shape, centred on the origin."""
    face = _face()
    (glyph,) = face.glyphIndexesForString(chr(int(_code_points()[name], 16)))
    return face.pathForGlyph(glyph).translated(QPointF(-_EM / 2, (face.ascent() - face.descent()) / 2))


@cache
def _face() -> QRawFont:
    path = _shipped("materialdesignicons6-webfont*.ttf")
    face = QRawFont(str(path), _EM, QFont.HintingPreference.PreferNoHinting)
    qAddPostRoutine(_face.cache_clear)  # A font must not outlive the application.
    return face


@cache
def _code_points() -> dict[str, str]:
    return dict(json.loads(_shipped("materialdesignicons6-webfont-charmap*.json").read_bytes()))


@cache
def _shipped(pattern: str) -> Path:
    package = find_spec("qtawesome")
    if not (package and package.origin):
        raise ModuleNotFoundError("qtawesome, which holds the icons, is not installed")
    return next((Path(package.origin).parent / "fonts").glob(pattern))
