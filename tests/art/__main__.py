"""Draws the sample's pictures again: `python -m tests.art`, from the project's root."""

import json
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tests.art import tollwater

_FOLDER = Path("resources/sample")
_CELL_PIXELS, _PORTRAIT_PIXELS = 70, 192


def draw_map():
    sample = json.loads((_FOLDER / "campaign.json").read_text("utf-8"))
    scene = sample["scene"]
    picture = tollwater.paint(sample["map"], scene["walls"].values())
    size = scene["columns"] * _CELL_PIXELS, scene["rows"] * _CELL_PIXELS
    picture.resize(size, Image.Resampling.LANCZOS).save(_FOLDER / f"{scene['id']}.webp", quality=78, method=6)


def draw_portraits():
    for source in (Path(__file__).parent / "portraits").glob("*.svg"):
        image = QImage(_PORTRAIT_PIXELS, _PORTRAIT_PIXELS, QImage.Format.Format_RGB888)
        with QPainter(image) as painter:
            QSvgRenderer(str(source)).render(painter)
        portrait = Image.frombytes("RGB", image.size().toTuple(), bytes(image.constBits()))
        portrait.save(_FOLDER / f"{source.stem}.webp", quality=88, method=6)


if __name__ == "__main__":
    draw_map()
    draw_portraits()
