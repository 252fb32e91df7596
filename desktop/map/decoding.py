"""A picture's file as an image of limited size. A map can unpack to a gigabyte, so it shrinks on the way."""

import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageFile
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QImageReader

from rules.errors import HeadlongError

_FORMATS = "JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP"
_MOST_PIXELS = 16_384**2  # The largest texture that Foundry can show.
_MOST_AVIF_PIXELS = 10_000**2  # Its decoder holds three whole copies.
_BAND_ROWS = 128  # Of the shrunken picture.
_PNG_SIGNATURE = 8  # Bytes.

Image.MAX_IMAGE_PIXELS = None  # The limits above replace Pillow's, which is below Foundry's.


def size_of(data: bytes) -> QSize:
    """Without decoding it. It is empty for what is no picture."""
    if image := _open(data):
        return QSize(*image.size)
    with _qt_reader(data) as reader:
        return reader.size()


def read_image(data: bytes, most_pixels: int) -> QImage:
    """Safe on any thread. A HeadlongError says what is wrong with the file."""
    try:
        image, size = _open(data), size_of(data)
        pixels = size.width() * size.height()
        if size.isEmpty():
            raise HeadlongError("It is not a picture that can be read.")
        if pixels > (_MOST_AVIF_PIXELS if image and image.format == "AVIF" else _MOST_PIXELS):
            raise HeadlongError(f"It is {size.width():,} × {size.height():,} px, too large to show.")
        # Only Qt draws an SVG, and of a huge WebP it holds one whole copy where Pillow holds four.
        if image is None or (image.format == "WEBP" and pixels > 4 * most_pixels):
            return _read_with_qt(data, size * min(1, math.sqrt(most_pixels / pixels)))
        return _shrunk(image, data, most_pixels)
    except (OSError, ValueError, SyntaxError, RuntimeError, zlib.error) as error:
        raise HeadlongError(f"It cannot be unpacked: {error}.") from error


def _open(data: bytes) -> ImageFile.ImageFile | None:
    try:
        return Image.open(BytesIO(data), formats=_FORMATS)
    except (OSError, ValueError, RuntimeError):
        return None


def _shrunk(image: ImageFile.ImageFile, data: bytes, most_pixels: int) -> QImage:
    def factor() -> int:
        return math.ceil(math.sqrt(image.width * image.height / most_pixels))

    image.draft(None, (max(1, image.width // factor()), max(1, image.height // factor())))  # JPEG alone can.
    by, opaque = factor(), not image.has_transparency_data
    pixels = bytearray()
    for band in _bands(image, data, _BAND_ROWS * by):
        pixels += band.convert("RGBA").convert("RGBa").reduce(by).tobytes("raw", "BGRa")
    width, height = math.ceil(image.width / by), math.ceil(image.height / by)
    layout = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
    return QImage(pixels, width, height, layout).copy()


def _bands(image: ImageFile.ImageFile, data: bytes, rows: int) -> Iterator[Image.Image]:
    """From top to bottom, so that no second copy of the whole is ever made."""
    if image.format == "PNG" and image.tile[0].args in ("RGB", "RGBA") and not image.info.get("interlace"):
        yield from _png_bands(image, data, rows)
        return
    for top in range(0, image.height, rows):
        yield image.crop((0, top, image.width, min(image.height, top + rows)))


def _png_bands(image: Image.Image, data: bytes, rows: int) -> Iterator[Image.Image]:
    """Without a first copy either. Each row is coded against the one above, so a band is given that row."""
    stream, packed = zlib.decompressobj(), b"".join(_png_data_chunks(data))
    above = bytes(image.width * len(image.mode))
    for top in range(0, image.height, rows):
        count = min(rows, image.height - top)
        wanted = count * (1 + len(above))
        if len(coded := stream.decompress(packed, wanted)) < wanted:
            raise OSError("the file is cut short")
        packed, stored = stream.unconsumed_tail, zlib.compress(b"\0" + above + coded, 0)
        band = Image.frombytes(image.mode, (image.width, count + 1), stored, "zip", image.mode)
        above = band.crop((0, count, image.width, count + 1)).tobytes()
        yield band.crop((0, 1, image.width, count + 1))


def _png_data_chunks(data: bytes) -> Iterator[memoryview]:
    """A chunk is its length, its kind, its contents and a checksum."""
    start = _PNG_SIGNATURE
    while start < len(data):
        end = start + 8 + int.from_bytes(data[start : start + 4])
        if data[start + 4 : start + 8] == b"IDAT":
            yield memoryview(data)[start + 8 : end]
        start = end + 4


def _read_with_qt(data: bytes, size: QSize) -> QImage:
    QImageReader.setAllocationLimit(4 * _MOST_PIXELS // 2**20)
    with _qt_reader(data) as reader:
        reader.setScaledSize(size.expandedTo(QSize(1, 1)))
        if (image := reader.read()).isNull():
            raise OSError(reader.errorString().lower())
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


@contextmanager
def _qt_reader(data: bytes) -> Iterator[QImageReader]:
    """Never of a QBuffer: Qt calls back into Python for one while holding a lock, which can deadlock."""
    with TemporaryDirectory(prefix="headlong-", ignore_cleanup_errors=True) as folder:
        (path := Path(folder, "picture")).write_bytes(data)
        reader = QImageReader(str(path))
        reader.setDecideFormatFromContent(True)
        yield reader
        reader.setFileName("")  # Windows removes no file that is still open.
