"""A complication table as a file that tables can pass around."""

from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from bridge.importers.catalogue import read_path
from bridge.importers.reading import naming, read_json
from desktop.campaign.documents import new_id
from desktop.shared_files import write_shared
from rules.chase.tables import ComplicationTable
from rules.errors import HeadlongError, describe_faults
from rules.values import Value


class _TableFile(Value):
    headlong: Literal["complications"]
    version: Literal[1]
    table: ComplicationTable


def write_table(path: Path, table: ComplicationTable) -> None:
    write_shared(path, _TableFile(headlong="complications", version=1, table=table))


def read_table(path: Path) -> ComplicationTable:
    """One of ours, or a Foundry roll table. It gets a new id, so it replaces none."""
    with naming(str(path)):
        content = read_json(path)
    if isinstance(content, dict) and "headlong" in content:
        try:
            return _TableFile.model_validate(content).table.changed(id=new_id())
        except ValidationError as error:
            raise HeadlongError(
                f"{path.name} is not a table of complications: {describe_faults(error)}."
            ) from error
    for table in read_path(path, pictures=False).tables.values():
        return table.changed(id=new_id())
    raise HeadlongError(f"{path.name} holds no roll table.")
