"""A ruleset from before a setting existed takes it from the preset that it otherwise equals."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from desktop.campaign.campaign import Campaign
from desktop.house_rules.sharing import read_rules
from desktop.presets import presets
from tests.desktop.campaign.contents import FORMATS
from tests.support.makers import house_rules


def as_first_stored(rules):
    return rules.model_dump(mode="json", exclude={"edition", "pushes_trigger_zones"})


def write_history(path, rulesets, present):
    """Format 1 steps from each ruleset to the next, of which those after `present` are undone."""
    stored = [as_first_stored(rules) for rules in rulesets]
    body = json.dumps({"id": "setup", "rules": stored[present]}).encode()
    with closing(sqlite3.connect(path)) as database, database:
        query = "UPDATE documents SET body = ?, checksum = ? WHERE collection = 'setup'"
        database.execute(query, (body, zlib.crc32(body)))
        database.execute("DELETE FROM steps")
        for place, (before, after) in enumerate(pairwise(stored)):
            edits = [
                {"path": ["rules", name], "before": before[name], "after": after[name]}
                for name in before
                if before[name] != after[name]
            ]
            entry = 1000 + place, place >= present
            database.execute("INSERT INTO log VALUES (?, '2026-01-01T20:00:00', 'Rules', '[]', ?)", entry)
            step = 1000 + place, json.dumps([["setup", "setup", edits]])
            database.execute("INSERT INTO steps VALUES (?, 'id', '[]', ?)", step)


def test_every_ruleset_in_the_undo_history_is_completed(tmp_path):
    own = house_rules("srd-5.2", pass_by_size=False, edition="2014", pushes_trigger_zones=False)
    history = [*map(house_rules, ("combined", "movement-0.4", "srd-5.2")), own, house_rules("srd-5.1")]
    path = Path(shutil.copy(FORMATS / "1.headlong", tmp_path))
    write_history(path, history, present=2)
    with closing(Campaign(path)) as campaign:
        seen = [campaign.setup.rules]
        for step in (*[campaign.undo] * 2, *[campaign.redo] * 4):
            step()
            seen.append(campaign.setup.rules)
    assert seen == [history[place] for place in (2, 1, 0, 1, 2, 3, 4)]


@pytest.mark.parametrize("preset", presets())
def test_a_shared_file_is_completed_whatever_its_diagonals(tmp_path, preset):
    rules = house_rules(preset, diagonals="5/10/5", quarry_failure="nothing")
    (path := tmp_path / "rules.json").write_text(
        json.dumps({"headlong": "ruleset", "version": 1, "rules": as_first_stored(rules)})
    )
    assert read_rules(path) == rules
