"""A changed bit is harmless, or is caught on opening."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from desktop.campaign.backups import backups_of
from desktop.campaign.campaign import Campaign
from desktop.campaign.errors import UnreadableCampaignError
from tests.desktop.campaign.contents import FORMATS
from tests.desktop.campaign.flipping import outcomes, played_campaign


def test_a_flipped_bit_anywhere_is_harmless_or_caught(tmp_path):
    data = played_campaign(tmp_path)
    bits = Random(3).sample(range(len(data) * 8), 40)
    assert set(outcomes(data, bits, tmp_path)) == {"caught", "harmless"}


def test_a_flipped_bit_in_each_kind_of_content_is_caught(tmp_path):
    data = played_campaign(tmp_path)
    texts = (b"A picture", b'"before": "closed"', b"foundry-receipts", b"why TEXT", Random(1).randbytes(16))
    for text in texts:
        # Some builds of SQLite leave old copies of a row in free space, where a flip is harmless.
        bits = [(found.start() + 1) * 8 + 1 for found in re.finditer(re.escape(text), data)]
        assert set(outcomes(data, bits, tmp_path)) - {"harmless"} == {"caught"}, text
    header = [18, 19, 63]  # How it may be written and read, and its format.
    assert set(outcomes(data, [place * 8 + 1 for place in header], tmp_path)) == {"caught"}


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE log SET why = '[\"cut' WHERE number = 2",
        "UPDATE log SET time = 'x' || time WHERE number = 2",
        "UPDATE log SET title = CAST(x'ff' AS TEXT) WHERE number = 2",
        "UPDATE steps SET edits = replace(edits, 'path', 'qath')",
        "UPDATE steps SET effects = replace(effects, 'move', 'mnve')",
    ],
)
def test_a_damaged_log_or_step_of_format_1_is_caught_before_it_becomes_a_backup(tmp_path, harm):
    path = Path(shutil.copy(FORMATS / "1.headlong", tmp_path))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(harm)
    with pytest.raises(UnreadableCampaignError, match="damaged"):
        Campaign(path)
    assert not backups_of(path)
