import tracemalloc
from io import BytesIO
from random import Random

import pytest
from PIL import Image, PngImagePlugin

from desktop.map.decoding import read_image, size_of
from rules.errors import HeadlongError


def saved(image, kind):
    image.save(file := BytesIO(), kind)
    return file.getvalue()


def halves(size):
    image = Image.new("RGB", size, "red")
    image.paste("blue", (0, size[1] // 2, *size))
    return image


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP"])
def test_each_format_is_shown_and_shrunk_to_the_limit(qapp, kind):
    data = saved(halves((400, 300)), kind)
    image = read_image(data, 10_000)
    assert size_of(data).toTuple() == (400, 300)
    assert 2_500 <= image.width() * image.height() <= 10_100
    assert image.pixelColor(5, 5).red() > 240
    assert image.pixelColor(5, image.height() - 5).blue() > 240


def test_a_webp_of_a_few_bytes_is_read():
    Image.new("RGB", (8, 8), "red").save(file := BytesIO(), "WEBP", lossless=True)
    assert read_image(file.getvalue(), 100).pixelColor(4, 4).name() == "#ff0000"


def test_an_svg_is_drawn(qapp):
    square = b'<rect width="8" height="8" fill="red"/>'
    data = b'<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">' + square + b"</svg>"
    assert read_image(data, 100).pixelColor(4, 4).name() == "#ff0000"


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_png_read_in_bands_equals_one_read_whole(mode):
    noise = Image.frombytes(mode, (9, 90), Random(1).randbytes(9 * 90 * len(mode))).resize((90, 900))
    whole = noise.convert("RGBA").convert("RGBa").reduce(3).tobytes("raw", "BGRa")
    assert bytes(read_image(saved(noise, "PNG"), 30 * 300).constBits()) == whole


def test_a_large_png_is_never_unpacked_whole(monkeypatch):
    data = saved(halves((500, 8000)), "PNG")
    monkeypatch.setattr(PngImagePlugin.PngImageFile, "load", None)
    tracemalloc.start()
    image = read_image(data, 250_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (image.height(), peak < 500 * 8000 * 3 / 2) == (2000, True)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "AVIF"])
def test_a_file_that_is_cut_short_is_refused_in_words(qapp, kind):
    data = saved(Image.effect_noise((200, 200), 60).convert("RGB"), kind)
    with pytest.raises(HeadlongError, match=r"cannot be unpacked|not a picture"):
        read_image(data[: len(data) // 2], 10_000)


def test_a_picture_past_the_limit_is_refused_by_its_size():
    with pytest.raises(HeadlongError, match="20,000 × 20,000 px"):
        read_image(saved(Image.new("1", (20_000, 20_000)), "PNG"), 10_000)
