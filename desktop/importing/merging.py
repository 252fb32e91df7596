"""An import as one action. Importing again takes the source's news and keeps the GM's edits."""

from collections.abc import Iterator, Mapping
from typing import Any

from bridge.importers.haul import Haul
from desktop.campaign.actions import Action
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import CREATURES, SCENES, SETUP, TABLES, TOKENS, Change, Collection, V
from desktop.campaign.edits import edits_between, with_edits

# Each document as its source last gave it. Whatever differs from this is the GM's doing.
IMPORTED: dict[str, Collection[Any]] = {
    each.name: Collection(f"imported-{each.name}", each.model) for each in (CREATURES, SCENES, TOKENS, TABLES)
}


def importing(campaign: Campaign, haul: Haul) -> Action:
    known = campaign[IMPORTED[TOKENS.name]]
    deleted = {
        id_
        for id_, token in haul.tokens.items()
        if id_ in known and id_ not in campaign[TOKENS] and token.scene_id in campaign[SCENES]
    }
    tokens = {id_: token for id_, token in haul.tokens.items() if id_ not in deleted}
    gone = [id_ for id_ in known if id_ not in haul.tokens and id_.rpartition(".")[0] in haul.scenes]
    changes = [
        *_merged(campaign, CREATURES, haul.creatures),
        *_merged(campaign, SCENES, haul.scenes),
        *_merged(campaign, TOKENS, tokens),
        *_merged(campaign, TABLES, haul.tables),
        *(collection.drop(id_) for id_ in gone for collection in (TOKENS, IMPORTED[TOKENS.name])),
    ]
    setup, why = campaign.setup, list(haul.warnings)
    if haul.diagonals and haul.diagonals != setup.rules.diagonals:
        setup = setup.changed(rules=setup.rules.changed(diagonals=haul.diagonals))
        why.insert(0, f"Diagonals now follow that world: {haul.diagonals}.")
    if haul.scenes and setup.scene_id not in haul.scenes:
        setup = setup.changed(scene_id=next(iter(haul.scenes)), level="")
    return Action(f"Import {summary(haul)}", [*changes, SETUP.put(setup)], why, pictures=haul.pictures)


def summary(haul: Haul) -> str:
    kinds: dict[str, Mapping[str, Any]] = {
        "creature": haul.creatures,
        "scene": haul.scenes,
        "table": haul.tables,
    }
    parts = [
        next(iter(found.values())).name if len(found) == 1 else f"{len(found):,} {kind}s"
        for kind, found in kinds.items()
        if found
    ]
    return ", ".join(parts) or "a world’s settings"


def _merged(campaign: Campaign, collection: Collection[V], fresh: Mapping[str, V]) -> Iterator[Change]:
    sources = IMPORTED[collection.name]
    for id_, document in fresh.items():
        mine, before = campaign[collection].get(id_), campaign[sources].get(id_)
        yield sources.put(document)
        if mine and not before:
            continue  # The live game brought it, and knows better.
        if mine and mine != before:
            kept = with_edits(document.model_dump(mode="json"), edits_between(before, mine), "after")
            yield collection.put(collection.model.model_validate(kept))
        else:
            yield collection.put(document)
