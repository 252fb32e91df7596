"""The background of the scene on view, decoded once for every map and off the GUI thread."""

from dataclasses import dataclass
from functools import partial
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QImageReader, QPainter

from desktop.session import Session
from desktop.widgets.background import Background
from rules.errors import HeadlongError

_MOST_PIXELS_KEPT = 20_000_000
_MOST_PIXELS_READ = 16_384**2  # The largest texture that Foundry can show.
_SMALLEST_COPY = 512


@dataclass(frozen=True)
class Pyramid:
    """A picture at halving sizes, so that painting never shrinks one by more than half."""

    copies: tuple[QImage, ...]

    def paint(self, painter: QPainter, target: QRectF) -> None:
        wanted = target.width() * painter.device().devicePixelRatioF()
        image = next((copy for copy in reversed(self.copies) if copy.width() >= wanted), self.copies[0])
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(target, image)


class Pictures(QObject):
    """Holds one picture at a time, which is what keeps memory flat however many scenes there are."""

    ready = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._digest = ""
        self._pyramid: Pyramid | None = None
        self._decoder = Background(self)
        self._decoder.refused.connect(session.refused)

    @classmethod
    def of(cls, session: Session) -> "Pictures":
        return session.findChild(cls) or cls(session)

    @property
    def busy(self) -> bool:
        return self._decoder.busy

    def get(self, digest: str) -> Pyramid | None:
        """None until `ready`, and for a picture that the campaign lacks or that cannot be read."""
        if digest != self._digest and (data := self._session.campaign.picture(digest)):
            self._digest, self._pyramid = digest, None
            self._decoder.run(partial(decode, data), self._keep)
        return self._pyramid if digest == self._digest else None

    def _keep(self, pyramid: Pyramid) -> None:
        self._pyramid = pyramid
        self.ready.emit()


def reader_of(path: Path) -> QImageReader:
    """Never of a QBuffer: Qt calls back into Python for one while holding a lock, which can deadlock."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    return reader


def decode(data: bytes) -> Pyramid:
    try:
        with TemporaryDirectory(prefix="headlong-", ignore_cleanup_errors=True) as folder:
            (path := Path(folder, "picture")).write_bytes(data)
            return _read(reader_of(path))
    except OSError as error:
        raise HeadlongError(f"The scene's picture cannot be unpacked: {error.strerror}.") from error


def _read(reader: QImageReader) -> Pyramid:
    size = reader.size()
    pixels = size.width() * size.height()
    if pixels > _MOST_PIXELS_READ:
        raise HeadlongError(
            f"The scene's picture is {size.width():,} × {size.height():,} px, too large to show. "
            "The map works without it."
        )
    if pixels > _MOST_PIXELS_KEPT:
        reader.setScaledSize(size * sqrt(_MOST_PIXELS_KEPT / pixels))
    QImageReader.setAllocationLimit(4 * _MOST_PIXELS_READ // 2**20)
    image = reader.read()
    if image.isNull():
        raise HeadlongError(
            f"The scene's picture cannot be shown: {reader.errorString().lower()}. The map works without it."
        )
    formats = QImage.Format
    image.convertTo(formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB32)
    copies = [image]
    while min(copies[-1].width(), copies[-1].height()) > _SMALLEST_COPY:
        half = copies[-1].width() // 2
        copies.append(copies[-1].scaledToWidth(half, Qt.TransformationMode.SmoothTransformation))
    return Pyramid(tuple(copies))
