"""A campaign with one scene and no window, for tests of actions."""

from random import Random

import pytest

from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import SCENES, SETUP, TOKENS, Setup
from desktop.session import Session
from tests.support.makers import house_rules


@pytest.fixture
def game_on(tmp_path, qapp):
    campaign = Campaign(tmp_path / "Test.headlong")

    def start(scene, *tokens, rules=None, **setup):
        chosen = Setup(rules=rules or house_rules(), scene_id=scene.id, **setup)
        campaign.record([SETUP.put(chosen), SCENES.put(scene), *map(TOKENS.put, tokens)])
        return Session(campaign, Random(1))

    yield start
    campaign.close()
