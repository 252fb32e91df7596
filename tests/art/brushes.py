"""What the sample's map is painted with. Places and lengths are in cells, and a mask runs from 0 to 1."""

from random import Random

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter

PIXELS = 100  # For each cell. The picture is shrunk when it is saved, which smooths every edge.
_SHADOW = 0.09, 0.12  # The sun stands in the north-west.


def mix(first, second, share):
    """Two colours as one."""
    pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * min(1, max(0, share))):02x}" for a, b in pairs)


def step(field, edge, softness=0.02):
    """The mask of where the field passes `edge`."""
    return np.clip((field - edge) / softness + 0.5, 0, 1)


class Canvas:
    def __init__(self, rows, seed):
        self.rows = rows
        self.size = len(rows[0]) * PIXELS, len(rows) * PIXELS
        self.image = Image.new("RGB", self.size)
        self.random, self._noise = Random(seed), np.random.default_rng(seed)

    def noise(self, width, height=None, octaves=4):
        """From about -1 to 1, in blotches of that size."""
        total = np.zeros(self.size[::-1], np.float32)
        for octave in range(octaves):
            sides = zip(self.size[::-1], (height or width, width), strict=True)
            shape = [round(side / PIXELS / blotch * 2**octave) + 2 for side, blotch in sides]
            grain = Image.fromarray(self._noise.uniform(-1, 1, shape).astype(np.float32))
            total += np.asarray(grain.resize(self.size, Image.Resampling.BICUBIC)) * 0.55**octave
        return total / 1.3

    def cells(self, characters):
        return [(x, y) for y, row in enumerate(self.rows) for x, each in enumerate(row) if each in characters]

    def field(self, cells, blur, roughness=0.0, grain=0.8):
        """It passes one half at the cells' outline, which `blur` rounds and `roughness` frays."""
        mask = Image.new("L", self.size)
        for x, y in cells:
            ImageDraw.Draw(mask).rectangle(_pixels(x, y, x + 1, y + 1), 255)
        return _blurred(mask, blur) + roughness * self.noise(grain)

    def track(self, points, width):
        """The field of a path through the points."""
        mask = Image.new("L", self.size)
        ImageDraw.Draw(mask).line(_pixels(*sum(points, ())), 255, round(width * PIXELS), "curve")
        return _blurred(mask, 0.25)

    def scatter(self, cells, each):
        """Places in those cells, so many to a cell, from north to south."""
        chance = self.random.random
        return sorted(
            ((x + chance(), y + chance()) for x, y in cells for _ in range(each)), key=lambda at: at[1]
        )

    def wash(self, mask, colour):
        self.image.paste(colour, mask=Image.fromarray((np.clip(mask, 0, 1) * 255).astype(np.uint8)))

    def cast_shadow(self, mask, length=1.0, depth=0.45):
        """On what lies beside the mask. Paint the thing itself afterwards."""
        cover = Image.fromarray((np.clip(mask, 0, 1) * 255).astype(np.uint8))
        offset = tuple(part * length * PIXELS for part in _SHADOW)
        self.wash(_blurred(cover.rotate(0, translate=offset), 0.06 * length) * depth, "#0b1410")

    def shadow_under(self, shapes, length=1.0):
        """Each shape is a box, or a disc as its centre and radius."""
        mask = Image.new("L", self.size)
        for shape in shapes:
            if len(shape) == 4:
                ImageDraw.Draw(mask).rectangle(_pixels(*shape), 255)
            else:
                ImageDraw.Draw(mask).circle(_pixels(*shape[:2]), shape[2] * PIXELS, 255)
        self.cast_shadow(np.asarray(mask) / 255, length)

    def disc(self, x, y, radius, colour, edge=None):
        ImageDraw.Draw(self.image).circle(_pixels(x, y), radius * PIXELS, colour, edge, 3)

    def box(self, left, top, right, bottom, colour, edge=None, rounding=0.02):
        area = _pixels(left, top, right, bottom)
        ImageDraw.Draw(self.image).rounded_rectangle(area, rounding * PIXELS, colour, edge, 2)

    def line(self, points, width, colour):
        ImageDraw.Draw(self.image).line(_pixels(*sum(points, ())), colour, round(width * PIXELS), "curve")

    def blob(self, x, y, radius, colour, edge=None, corners=7):
        """A disc with an uneven outline."""
        turn = self.random.random() * np.pi
        reaches = (radius * self.random.uniform(0.78, 1.08) for _ in range(corners))
        points = [
            (x + reach * np.cos(angle), y + reach * np.sin(angle))
            for reach, angle in zip(reaches, turn + np.arange(corners) * 2 * np.pi / corners, strict=True)
        ]
        ImageDraw.Draw(self.image).polygon(_pixels(*sum(points, ())), colour, edge)

    def rock(self, x, y, radius):
        shade = self.random.uniform(0, 0.3)
        self.blob(x, y, radius, mix("#55534f", "#3c3a38", shade), "#2a2927")
        self.blob(x - radius * 0.12, y - radius * 0.15, radius * 0.74, mix("#86837b", "#66645e", shade))
        self.blob(
            x - radius * 0.25, y - radius * 0.3, radius * 0.38, mix("#a5a197", "#86837b", shade), corners=5
        )

    def foliage(self, x, y, radius, dark, light):
        """A crown of leaves, lit from the sun's side."""
        self.blob(x, y, radius, mix(dark, "#000000", 0.3), corners=16)
        leaves = round(60 + 900 * radius**2)
        for leaf in range(leaves):
            height = leaf / leaves
            reach, angle = (
                radius * (1 - 0.75 * height) * self.random.random() ** 0.4,
                self.random.uniform(0, 7),
            )
            across, down = reach * np.cos(angle), reach * np.sin(angle)
            sun = 0.12 + 0.55 * height - 0.3 * (across + down) / radius + self.random.uniform(-0.14, 0.14)
            self.blob(x + across, y + down, 0.04 + 0.07 * radius, mix(dark, light, sun), corners=6)


def _pixels(*cells):
    return [float(each) * PIXELS for each in cells]


def _blurred(mask, blur):
    return np.asarray(mask.filter(ImageFilter.GaussianBlur(blur * PIXELS)), np.float32) / 255
