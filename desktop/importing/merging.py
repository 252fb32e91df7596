"""An import as one action. Importing again takes the source's news and keeps the GM's edits."""

from collections.abc import Iterator, Mapping
from typing import Any

from bridge.importers.imported import Imported
from desktop.campaign.actions import Action
from desktop.campaign.campaign import Campaign
from desktop.campaign.documents import CREATURES, SCENES, SETUP, TABLES, TOKENS, Change, Collection, V
from desktop.campaign.edits import edits_between, with_edits

# Each document as its source last gave it. Whatever differs from this is the GM's doing.
IMPORTED: dict[str, Collection[Any]] = {
    each.name: Collection(f"imported-{each.name}", each.model) for each in (CREATURES, SCENES, TOKENS, TABLES)
}


def importing(campaign: Campaign, imported: Imported) -> Action:
    known = campaign[IMPORTED[TOKENS.name]]
    deleted = {
        id_
        for id_, token in imported.tokens.items()
        if id_ in known and id_ not in campaign[TOKENS] and token.scene_id in campaign[SCENES]
    }
    tokens = {id_: token for id_, token in imported.tokens.items() if id_ not in deleted}
    gone = [id_ for id_ in known if id_ not in imported.tokens and id_.rpartition(".")[0] in imported.scenes]
    changes = [
        *_merged(campaign, CREATURES, imported.creatures),
        *_merged(campaign, SCENES, imported.scenes),
        *_merged(campaign, TOKENS, tokens),
        *_merged(campaign, TABLES, imported.tables),
        *(collection.drop(id_) for id_ in gone for collection in (TOKENS, IMPORTED[TOKENS.name])),
    ]
    setup, why = campaign.setup, list(imported.warnings)
    if imported.diagonals and imported.diagonals != setup.rules.diagonals:
        setup = setup.changed(rules=setup.rules.changed(diagonals=imported.diagonals))
        why.insert(0, f"Diagonals now follow that world: {imported.diagonals}.")
    if imported.scenes and setup.scene_id not in imported.scenes:
        setup = setup.changed(scene_id=next(iter(imported.scenes)), level="")
    return Action(
        f"Import {summary(imported)}", [*changes, SETUP.put(setup)], why, pictures=imported.pictures
    )


def summary(imported: Imported) -> str:
    kinds: dict[str, Mapping[str, Any]] = {
        "creature": imported.creatures,
        "scene": imported.scenes,
        "table": imported.tables,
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
