"""Painting by example on a map of 100 × 100 cells."""

from desktop.prep.alike.appearance import Appearance
from desktop.prep.alike.matching import Example, cells_alike
from rules.board.geometry.grid import Grid
from rules.scene import Picture
from tests.benchmarks.figures import Figure, medians
from tests.support import drawn_map


def measure(quick):
    image, grid = drawn_map.picture().resize((2500, 2500)), Grid("square", 100, 100)

    def read():
        return Appearance.of(image, Picture(width=100, height=100), grid)

    appearance = read()
    river, grass, pond = ((8, 54), (25, 50)), ((35, 8), (42, 30)), ((82, 84), (89, 84))
    strokes = [Example(river), Example(grass, wanted=False), Example(pond)]
    (stroke,) = medians(lambda: cells_alike(appearance, strokes, connected=True), repeats=5 if quick else 21)
    yield Figure("example_stroke", stroke, "ms", 50, "the third stroke, kept to the connected part")
    yield Figure(
        "example_first_look", *medians(read, repeats=1 if quick else 3), "ms", None, "once a picture"
    )
