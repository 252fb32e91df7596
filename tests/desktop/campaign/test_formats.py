"""A file of each released format must open whole. These files never change."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from desktop.campaign import schema
from desktop.campaign.campaign import Campaign
from rules.chase.replay import replay
from tests.desktop.campaign.contents import FORMATS, everything


@pytest.fixture(params=range(1, schema.current_version() + 1))
def path(request, tmp_path):
    return Path(shutil.copy(FORMATS / f"{request.param}.headlong", tmp_path))


def test_every_document_is_read_and_every_step_can_be_undone_and_redone(path):
    with closing(sqlite3.connect(path)) as database:
        stored = set(database.execute("SELECT collection, id FROM documents"))
    with closing(Campaign(path)) as campaign:
        before = everything(campaign)
        assert stored <= {(name, key) for name, held in before.items() for key in held}
        assert any(replay(chase).steps for chase in before["chases"].values() if chase.stage == "run")
        while campaign.undo_title:
            campaign.undo()
        assert everything(campaign) != before
        while campaign.redo_title:
            campaign.redo()
        # Foundry's reports changed the view and the tokens between the steps, and are not replayed.
        assert everything(campaign) | {name: before[name] for name in ("setup", "tokens")} == before


def test_the_latest_holds_every_kind_of_document(tmp_path):
    latest = shutil.copy(FORMATS / f"{schema.current_version()}.headlong", tmp_path)
    with closing(Campaign(Path(latest))) as campaign:
        assert [name for name, held in everything(campaign).items() if not held] == []


def test_it_opens_in_the_window(path, windows):
    window = windows.open(path=path)
    assert (window.session.scene.name, len(window.session.tokens)) == ("Yard", 12)
