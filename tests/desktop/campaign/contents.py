"""Reading all that a campaign holds."""

from importlib import import_module
from pathlib import Path

import desktop
from desktop.campaign.documents import Collection
from desktop.campaign.sources import IMPORTED

FORMATS = Path(__file__).with_name("formats")

_ROOT = Path(desktop.__file__).parent
_MODULES = [
    import_module(".".join(path.relative_to(_ROOT.parent).with_suffix("").parts))
    for path in sorted(_ROOT.rglob("*.py"))
    if b" = Collection(" in path.read_bytes()
]
_DECLARED = [each for module in _MODULES for each in vars(module).values() if isinstance(each, Collection)]
COLLECTIONS = {each.name: each for each in (*_DECLARED, *IMPORTED.values())}


def everything(campaign):
    return {name: dict(campaign[collection]) for name, collection in COLLECTIONS.items()}
