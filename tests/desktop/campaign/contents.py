"""Reading all that a campaign holds."""

from importlib import import_module
from pathlib import Path

import desktop
from desktop.campaign.documents import Collection
from desktop.campaign.sources import IMPORTED, REPORTED_SCENES

FORMATS = Path(__file__).with_name("formats")

_MODULES = [
    import_module(f"desktop.{path.parent.name}.documents")
    for path in sorted(Path(desktop.__file__).parent.glob("*/documents.py"))
]
_DECLARED = [each for module in _MODULES for each in vars(module).values() if isinstance(each, Collection)]
COLLECTIONS = {each.name: each for each in (*_DECLARED, *IMPORTED.values(), REPORTED_SCENES)}


def everything(campaign):
    return {name: dict(campaign[collection]) for name, collection in COLLECTIONS.items()}
