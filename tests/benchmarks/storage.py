"""Listing a Foundry world, and saving an action."""

import json
import os
from contextlib import closing
from pathlib import Path

from rleveldb import RawLevelDb

from bridge.importers.catalogue import list_paths
from desktop.campaign.actions import Action
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import TOKENS
from tests.benchmarks.figures import medians, ratio
from tests.support import exports
from tests.support.makers import token


def write_world(folder, scenes):
    """200 walls a scene, ten actors to each scene, and ten items an actor."""
    items = [
        {"_id": f"i{n:015}", "name": "Item", "type": "loot", "system": {"description": {"value": "x" * 400}}}
        for n in range(10)
    ]
    walls = [
        {"_id": f"w{n:015}", "c": [n, 0, n, 100], "move": 20, "sight": 20, "door": 0, "ds": 0}
        for n in range(200)
    ]
    return exports.write_world(
        folder,
        actors=[exports.actor(f"Actor {n}", f"a{n:015}", items=items) for n in range(scenes * 10)],
        scenes=[exports.scene(f"Scene {n}", f"s{n:015}", walls=walls) for n in range(scenes)],
    )


def read_and_parse(folder):
    for collection in (folder / "data").iterdir():
        with RawLevelDb(str(collection)) as database:
            for record in database.iterate_records_raw():
                json.loads(record.value)


def measure(quick):
    home = Path(os.environ["HEADLONG_HOME"])
    usual = write_world(home / "usual", 100)
    assert len(list_paths([usual]).entries) == 1100
    ours, parsing = medians(
        lambda: list_paths([usual]), lambda: read_and_parse(usual), repeats=3 if quick else 9
    )
    yield ratio("world_list_vs_parse", ours, parsing, 3)
    if not quick:
        large = write_world(home / "large", 1000)
        yield ratio(
            "world_growth_10x", *medians(lambda: list_paths([large]), lambda: list_paths([usual]), repeats=5)
        )

    with closing(Campaign(home / "long.headlong")) as long, closing(Campaign(home / "new.headlong")) as new:
        with long._database as database:
            database.execute("BEGIN")
            entry = "2026-01-01T20:00:00", "Ada moves", '["Walking 5 ft costs 5 ft."]'
            database.executemany("INSERT INTO log (time, title, why) VALUES (?, ?, ?)", [entry] * 50_000)
        places = iter(range(10**6))

        def saving(campaign):
            return lambda: campaign.commit(Action("Ada moves", [TOKENS.put(token(at=(next(places), 0)))]))

        yield ratio("save_50000_vs_new", *medians(saving(long), saving(new), repeats=41 if quick else 201))
