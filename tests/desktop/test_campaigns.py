"""Starting, switching and recovering, as the application does them."""

import gc
import threading
import weakref
from functools import partial

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from desktop.campaign.documents import CREATURES
from desktop.campaign.errors import CampaignError
from desktop.map.pictures import Pictures
from desktop.window.campaigns import Campaigns, recent_campaigns, sample_path
from tests.support.makers import creature
from tests.support.window import click, command, control, dialog, wait_for


def stop(campaigns):
    campaigns.stop()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def campaigns(qtbot):
    opened = Campaigns(0)
    yield opened
    stop(opened)


def loaded(campaigns):
    wait_for(lambda: campaigns.window.tabs.count() == 4)
    return campaigns.window


def test_the_first_start_opens_the_sample_and_later_ones_the_last_campaign(campaigns, tmp_path):
    campaigns.start(None)
    assert loaded(campaigns).session.scene.name == "Tollwater Crossing"
    campaigns.switch(mine := tmp_path / "Mine.headlong")
    assert loaded(campaigns).session.scene is None
    stop(campaigns)
    campaigns.start(None)
    assert (loaded(campaigns).session.campaign.path, recent_campaigns()) == (mine, [mine, sample_path()])
    command(campaigns.window, "The sample campaign")
    assert loaded(campaigns).session.scene.name == "Tollwater Crossing"


def test_leaving_a_campaign_frees_its_picture_and_its_threads(campaigns, tmp_path):
    before = set(threading.enumerate())
    campaigns.start(None)
    session = loaded(campaigns).session
    picture = weakref.ref(wait_for(partial(Pictures.of(session).get, session.scene.picture.digest)))
    del session
    started = set(threading.enumerate()) - before
    campaigns.switch(tmp_path / "Mine.headlong")
    loaded(campaigns)
    wait_for(lambda: not any(thread.is_alive() for thread in started))
    gc.collect()
    assert (len(started) > 1, picture()) == (True, None)


def test_a_file_that_is_no_campaign_is_refused_and_the_open_one_stays(campaigns, tmp_path):
    (wrong := tmp_path / "notes.headlong").write_text("Not a database. " * 100)
    with pytest.raises(CampaignError, match="not a campaign"):
        campaigns.start(wrong)
    campaigns.start(None)
    loaded(campaigns)
    campaigns.switch(wrong)
    assert "notes.headlong" in control(campaigns.window, "Why it was refused").text()


def test_a_damaged_campaign_comes_with_an_offer_of_its_backup(campaigns):
    campaigns.start(None)
    loaded(campaigns)
    stop(campaigns)
    sample_path().write_bytes(b"damaged" * 500)
    QTimer.singleShot(
        0, lambda: QApplication.activeModalWidget().button(QMessageBox.StandardButton.Open).click()
    )
    campaigns.start(None)
    session = loaded(campaigns).session
    assert (session.campaign.path.stem, session.scene.name) == ("Sample (restored)", "Tollwater Crossing")
    assert sample_path().read_bytes() == b"damaged" * 500


def test_back_up_now_and_restore_are_in_the_file_menu(campaigns, tmp_path):
    campaigns.start(tmp_path / "Mine.headlong")
    window = loaded(campaigns)
    command(window, "Restore a backup")
    assert "no backup yet" in control(window, "Why it was refused").text()
    window.session.campaign.record([CREATURES.put(creature("Ada"))])
    command(window, "Back up now")
    window.session.campaign.record([CREATURES.put(creature("Bo"))])
    command(window, "Restore a backup")
    click(dialog(window), "Open a copy")
    campaign = loaded(campaigns).session.campaign
    assert (campaign.path.stem, list(campaign[CREATURES])) == ("Mine (restored)", ["ada"])


def test_the_gm_is_told_of_a_replaced_file_without_having_to_save(campaigns, tmp_path):
    campaigns.start(path := tmp_path / "Mine.headlong")
    window = loaded(campaigns)
    with path.open("r+b") as file:
        file.truncate(100)
    assert "Both versions are kept" in wait_for(lambda: window.findChild(QMessageBox)).text()
    assert window.windowTitle().startswith("Mine (kept)")
    assert recent_campaigns()[0].stem == "Mine (kept)"
