import subprocess
import sys
from io import BytesIO
from random import Random

import pytest
from PIL import Image
from PySide6.QtGui import QColor

from desktop.map import decoding
from desktop.map.decoding import read_image, size_of
from rules.errors import HeadlongError


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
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


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "shown"),
    [
        ("PNG", "L", 128, "#ff808080"),
        ("PNG", "LA", (255, 51), "#33ffffff"),
        ("PNG", "I;16", 0x8080, "#ff808080"),
        ("PNG", "RGBA", (0, 0, 255, 51), "#330000ff"),
        ("PNG", "P", (0, 0, 255), "#ff0000ff"),
        ("JPEG", "CMYK", (0, 0, 0, 0), "#ffffffff"),
        ("BMP", "1", 1, "#ffffffff"),
        ("AVIF", "RGBA", (255, 255, 255, 51), "#33ffffff"),
    ],
)
def test_colours_and_transparency_are_kept_however_they_are_stored(kind, mode, colour, shown):
    image = read_image(saved(Image.new(mode, (31, 20), colour), kind), 200)
    assert image.pixelColor(5, 5).name(QColor.NameFormat.HexArgb) == shown


def test_a_picture_within_the_limit_keeps_every_pixel():
    noise = Image.frombytes("RGB", (9, 7), Random(1).randbytes(9 * 7 * 3))
    image = read_image(saved(noise, "PNG"), 63)
    assert bytes(image.constBits()) == noise.convert("RGBA").tobytes("raw", "BGRA")


PEAK_GAINED = r"""
import re, sys
from pathlib import Path
from desktop.map.decoding import read_image
def peak():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
data, before = sys.stdin.buffer.read(), peak()
read_image(data, 1_000_000)
print(peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="It reads Linux's own count of memory.")
@pytest.mark.parametrize(("kind", "options"), [("WEBP", {"method": 0}), ("PNG", {}), ("JPEG", {})])
def test_a_large_picture_is_never_unpacked_whole(kind, options):
    data = saved(halves((4000, 8000)), kind, **options)
    ran = subprocess.run([sys.executable, "-c", PEAK_GAINED], input=data, capture_output=True, check=True)
    assert int(ran.stdout) < 4000 * 8000 * 3 / 2


WHOLE = {
    "lossless WebP": ("WEBP", "RGB", {"lossless": True}),
    "lossless WebP with a note": ("WEBP", "RGB", {"lossless": True, "icc_profile": b"VP8 odd"}),
    "transparent WebP": ("WEBP", "RGBA", {}),
    "progressive JPEG": ("JPEG", "RGB", {"progressive": True}),
    "GIF": ("GIF", "P", {}),
    "AVIF": ("AVIF", "RGB", {}),
}


@pytest.fixture
def small_limits(monkeypatch):
    """A picture past the real ones takes minutes to make."""
    monkeypatch.setattr(decoding, "_MOST_PIXELS_WHOLE", 40 * 30)
    monkeypatch.setattr(decoding, "_MOST_PIXELS_FOR_PILLOW", 40 * 30)


@pytest.mark.parametrize(("kind", "mode", "options"), WHOLE.values(), ids=WHOLE)
def test_what_must_be_unpacked_whole_has_a_lower_limit(small_limits, kind, mode, options):
    assert read_image(saved(Image.new(mode, (40, 30)), kind, **options), 2000).width() == 40
    with pytest.raises(HeadlongError, match=r"41 × 30 px.*Save it smaller, or as a PNG"):
        read_image(saved(Image.new(mode, (41, 30)), kind, **options), 2000)


@pytest.mark.parametrize(
    ("kind", "options"), [("PNG", {}), ("JPEG", {}), ("WEBP", {}), ("WEBP", {"icc_profile": b"odd"})]
)
def test_what_shrinks_as_it_is_unpacked_is_free_of_that_limit(small_limits, kind, options):
    assert read_image(saved(halves((80, 60)), kind, **options), 4800).width() == 80


def test_another_format_is_no_picture():
    assert size_of(saved(halves((8, 8)), "TIFF")).isEmpty()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "BMP"])
def test_a_file_that_is_cut_short_is_refused_in_words(qapp, kind):
    data = saved(Image.effect_noise((200, 200), 60).convert("RGB"), kind)
    with pytest.raises(HeadlongError, match=r"cannot be unpacked|not a picture"):
        read_image(data[: len(data) // 2], 10_000)


def test_a_picture_past_the_limit_is_refused_by_its_size():
    with pytest.raises(HeadlongError, match="20,000 × 20,000 px"):
        read_image(saved(Image.new("1", (20_000, 20_000)), "PNG"), 10_000)
