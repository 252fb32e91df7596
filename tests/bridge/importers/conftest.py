import pytest

from bridge.importers.catalogue import read_path
from tests.support import exports


@pytest.fixture
def read(tmp_path):
    return lambda document, name="file.json": read_path(exports.write(tmp_path / name, document))
