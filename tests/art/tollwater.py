"""Paints Tollwater Crossing from the sample's own rows of text, so that picture and terrain agree."""

from itertools import pairwise

import numpy as np

from tests.art.brushes import PIXELS, Canvas, mix, step

_BRIDGE = [(11, 8), (12, 8), (13, 8)]
_HOUSE = 19, 10, 25, 16


def paint(rows, walls):
    canvas = Canvas(rows, seed=7)
    for layer in (_meadow, _road, _river, _bridge, _chasm, _quicksand, _bluff, _steps, _floor, _furniture):
        layer(canvas)
    _walls(canvas, walls)
    _plants(canvas)
    canvas.wash(canvas.noise(0.04, octaves=1) * 0.07, "#000000")
    return canvas.image


def _meadow(canvas):
    canvas.image.paste("#5d7f3c", (0, 0, *canvas.size))
    canvas.wash(step(canvas.noise(4), 0.1, 0.9) * 0.75, "#7f9648")
    canvas.wash(step(canvas.noise(2.5), 0.3, 0.7) * 0.6, "#456a35")
    canvas.wash(step(canvas.noise(1.6, octaves=5), 0.72, 0.25) * 0.6, "#93895a")
    _grass(canvas, canvas.cells(".:#o"), "#43652f", "#97ad58")


def _grass(canvas, cells, dark, light):
    random = canvas.random
    for x, y in canvas.scatter(cells, 9):
        colour = mix(dark, light, random.random())
        for lean in (-0.05, 0, 0.05):
            canvas.line([(x + lean / 2, y), (x + lean * 1.3, y - random.uniform(0.05, 0.11))], 0.02, colour)
    for x, y in canvas.scatter(random.sample(cells, len(cells) // 12), 5):
        canvas.disc(x, y, 0.025, random.choice(["#ece7c6", "#e6cf62", "#c9b6e2"]))


def _road(canvas):
    highway = [(-1, 9.1), (3, 8.7), (7, 8.3), (10, 8.5), (15, 8.5), (19, 8.1), (23, 8.2), (27, 7.7)]
    path = [(16.3, 8.5), (17.2, 10), (17.6, 11.7), (18.3, 12.4), (19.3, 12.5)]
    field = np.maximum(canvas.track(highway, 1.35), canvas.track(path, 0.7)) + 0.2 * canvas.noise(0.5)
    road = step(field, 0.5, 0.25)
    canvas.wash(step(field, 0.33, 0.3) * 0.45, "#6f6c3d")
    canvas.wash(road, "#a58c62")
    canvas.wash(road * step(canvas.noise(0.9, 0.4, 5), 0.25, 0.8) * 0.5, "#846c4a")
    for x, y in canvas.scatter([(x, 8) for x in range(26)], 3):
        canvas.blob(x, y, canvas.random.uniform(0.02, 0.05), "#bdb098", "#756750")


def _river(canvas):
    cells = canvas.cells("~R") + _BRIDGE
    shore, depth = canvas.field(cells, 0.42, 0.09), canvas.field(cells, 0.85, 0.08, 1.4)
    water = step(shore, 0.5)
    canvas.wash(step(shore, 0.27, 0.16) * 0.9, "#a39668")
    canvas.wash(step(shore, 0.43, 0.08), "#6d6445")
    canvas.wash(water, "#5b9a94")
    canvas.wash(water * step(depth, 0.62, 0.3), "#357583")
    canvas.wash(water * step(depth, 0.86, 0.25) * 0.8, "#265a72")
    canvas.wash(water * step(canvas.noise(0.16, 1.1, 3), 0.55, 0.35) * 0.3, "#b5dcdc")
    canvas.wash(water * (1 - step(shore, 0.55, 0.06)) * 0.45, "#d9eee6")
    rapids = canvas.cells("R")
    churn = canvas.field(rapids, 0.5) * water
    canvas.wash(churn * step(canvas.noise(0.2, 0.7), 0.15, 0.55) * 0.8, "#e6f4f2")
    for x, y in canvas.scatter(rapids[::2], 1):
        canvas.blob(x, y + 0.08, 0.25, "#d5e9e8", corners=11)
        canvas.rock(x, y, 0.19)


def _bridge(canvas):
    left, top, right, bottom = 10.55, 7.95, 14.45, 9.05
    canvas.shadow_under([(left, top, right, bottom)], 2)
    for x in np.arange(left, right - 0.1, 0.195):
        jut, wood = canvas.random.uniform(0, 0.05), mix("#7a5632", "#a37c4c", canvas.random.random())
        canvas.box(x, top - jut, x + 0.195, bottom + jut, wood, "#43301c")
    for y in (top + 0.04, bottom - 0.04):
        canvas.box(left, y - 0.045, right, y + 0.045, "#5d4125", "#33230f")
        for x in np.linspace(left, right, 5):
            canvas.disc(x, y, 0.09, "#8a6538", "#33230f")


def _chasm(canvas):
    cells = canvas.cells("_")
    field = canvas.field(cells, 0.36, 0.13, 0.55)
    canvas.wash(step(field, 0.26, 0.14) * 0.9, "#8b7f60")
    for ledge, edge in enumerate((0.45, 0.57, 0.68, 0.78, 0.88)):
        level = field + 0.05 * canvas.noise(0.3) * bool(ledge)
        canvas.wash(step(level, edge), mix("#3c332b", "#070608", ledge / 4))
        canvas.wash(step(level, edge + 0.035), mix("#6f6150", "#0b0a0d", ledge / 4))


def _quicksand(canvas):
    field = canvas.field(canvas.cells("q"), 0.5, 0.22, 1.1)
    sand = step(field, 0.45, 0.05)
    canvas.wash(step(field, 0.3, 0.2) * 0.8, "#6a623c")
    canvas.wash(sand, "#a3976a")
    canvas.wash(step(field, 0.75, 0.4) * 0.8, "#756b48")
    canvas.wash(sand * step(canvas.noise(0.3), 0.5, 0.3) * 0.5, "#c4bf9c")
    for x, y in canvas.scatter([(16.5, 15.5)], 7):
        canvas.disc(x, y, canvas.random.uniform(0.04, 0.09), "#8b8159", "#544b30")


def _bluff(canvas):
    cells = canvas.cells("H")
    field = canvas.field(cells + canvas.cells("^"), 0.34, 0.12, 0.6)
    canvas.cast_shadow(step(field, 0.12, 0.15), 1.6, 0.5)
    for ledge, edge in enumerate((0.2, 0.36, 0.52)):
        level = field + 0.07 * canvas.noise(0.25)
        canvas.wash(step(level, edge), "#38352f")
        canvas.wash(step(level, edge + 0.035), mix("#625d53", "#a39c8a", ledge / 2))
    top = step(canvas.field(cells, 0.34, 0.1, 0.5), 0.72, 0.05)
    canvas.wash(top, "#8aa052")
    canvas.wash(top * step(canvas.noise(1.5), 0.2, 0.8) * 0.6, "#a9ad66")
    _grass(
        canvas,
        [(x, y) for x, y in cells if top[y * PIXELS + PIXELS - 1, x * PIXELS] > 0.9],
        "#6d8843",
        "#b9c274",
    )
    for x, y in canvas.scatter(canvas.cells("^"), 6):
        vine = [(x - 0.35 + 0.1 * part, y + 0.05 * np.sin(part + 9 * x)) for part in range(7)]
        canvas.line(vine, 0.03, "#2f4a22")
        for leaf in vine:
            canvas.blob(*leaf, 0.06, mix("#35602b", "#77a548", canvas.random.random()))
    for x, y, radius in ((21.3, 0.5, 0.22), (25.4, 3.6, 0.3), (25.1, 4.1, 0.15)):
        canvas.rock(x, y, radius)


def _steps(canvas):
    canvas.shadow_under([(23.1, 5.5, 23.9, 6.9)])
    for tread in range(7):
        top = 6.7 - tread * 0.2
        canvas.box(23.1, top, 23.9, top + 0.2, mix("#77736a", "#b9b3a2", tread / 6), "#3a3835")


def _floor(canvas):
    left, top, right, bottom = _HOUSE
    canvas.shadow_under([_HOUSE], 3)
    for y in np.arange(top, bottom, 0.25):
        joints = [left, *sorted(canvas.random.uniform(left, 23) for _ in range(2)), 23]
        for start, end in pairwise(joints):
            canvas.box(start, y, end, y + 0.25, mix("#86613a", "#a07a4b", canvas.random.random()), "#5a3f24")
    for x in np.arange(23, right, 0.5):
        for y in np.arange(top, bottom, 0.5):
            canvas.box(x, y, x + 0.5, y + 0.5, mix("#6c6a66", "#85827a", canvas.random.random()), "#4a4845")
    canvas.box(20, 12.6, 22.2, 14.9, "#7b2f2c", "#4c1c1a")
    canvas.box(20.15, 12.75, 22.05, 14.75, None, "#c79a4e")


def _furniture(canvas):
    table, crates = (20.3, 10.35, 22.2, 11.05), [(24.1, 10.3, 24.75, 10.95), (23.35, 10.3, 23.95, 10.9)]
    barrels = [(24.45, 15.45, 0.32), (23.75, 15.5, 0.3), (24.5, 14.75, 0.28), (19.6, 15.45, 0.3)]
    stools = [(20.8, 11.35, 0.17), (21.7, 11.38, 0.17)]
    canvas.shadow_under([table, *crates, *barrels, *stools], 0.7)
    canvas.box(*table, "#61421f", "#33230f", 0.05)
    canvas.box(20.55, 10.5, 21, 10.85, "#e2d6b4", "#8e8262")
    for x, y in ((21.5, 10.6), (21.62, 10.72), (21.75, 10.58)):
        canvas.disc(x, y, 0.06, "#e3be4c")
    for left, top, right, bottom in crates:
        canvas.box(left, top, right, bottom, "#a6834f", "#43301c")
        canvas.line([(left, top), (right, bottom), (right, top), (left, bottom)], 0.04, "#6b4f2a")
    for x, y, radius in (*barrels, *stools):
        canvas.disc(x, y, radius, "#5d4125", "#2b1e10")
        canvas.disc(x, y, radius * 0.76, "#94703f", "#43301c")


def _walls(canvas, walls):
    boxes = []
    for wall in walls:
        if not wall.get("door"):
            (left, right), (top, bottom) = map(sorted, zip(wall["start"], wall["end"], strict=True))
            boxes.append((left - 0.14, top - 0.14, right + 0.14, bottom + 0.14))
    canvas.shadow_under(boxes, 1.3)
    for left, top, right, bottom in boxes:
        canvas.box(left, top, right, bottom, "#3a3835")
        for x in np.arange(left, right - 0.15, 0.28):
            for y in np.arange(top, bottom - 0.15, 0.28):
                stone = mix("#7c7a74", "#a9a59b", canvas.random.random())
                canvas.box(x, y, x + 0.28, y + 0.28, stone, "#3a3835", 0.06)


def _plants(canvas):
    random, rough = canvas.random, canvas.cells(":")
    for x, y in canvas.scatter([cell for cell in rough if 8 < cell[0] < 17], 22):
        for _ in range(4):
            tip = x + random.uniform(-0.13, 0.13), y - random.uniform(0.12, 0.3)
            canvas.line([(x, y), tip], 0.025, mix("#3f5a26", "#b7b765", random.random()))
        canvas.disc(*tip, 0.025, "#5a3a1e")
    brambles = [(*at, random.uniform(0.18, 0.3)) for at in canvas.scatter([c for c in rough if c[0] < 8], 6)]
    hedge = [(x + part / 4 + 0.12, y + 0.5, 0.3) for x, y in canvas.cells("o") for part in range(4)]
    trees = [(x + 0.42, y + 0.5, random.uniform(0.8, 0.95)) for x, y in canvas.cells("#") if x < 8]
    boulders = [(x + 0.5, y + 0.55, 0.66) for x, y in canvas.cells("#") if x >= 8]
    canvas.shadow_under([*brambles, *hedge, *boulders])
    for bush in brambles:
        canvas.foliage(*bush, "#3a4423", "#8a8f45")
    for bush in hedge:
        canvas.foliage(*bush, "#244a26", "#6aa04a")
    for boulder in boulders:
        canvas.rock(*boulder)
    canvas.shadow_under(trees, 2.5)
    for tree in trees:
        canvas.foliage(*tree, "#183820", "#6b9c42")
