"""How the protocol grows without leaving an older module behind.

A module names the kinds of message, request and part that it takes, and is sent no others. A field that
is added to a released kind is marked with `Since`, and is left out for a module that is older than that.
"""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

# A protocol 1 module names no abilities, and has these.
FIRST_ABILITIES = (
    *("message:run", "message:ask", "message:cancel"),
    *("request:search", "request:actor", "request:roll", "request:self-check"),
    *("part:move", "part:damage", "part:restore", "part:condition", "part:door", "part:card"),
    *("part:remove-card", "part:combat", "part:leave-combat", "part:terrain", "part:journal"),
)


@dataclass(frozen=True)
class Since:
    """Marks a field, as in `Annotated[bool, Since(2)]`. The message must still make sense without it."""

    protocol: int


def encode(message: BaseModel, protocol: int) -> str:
    """The message as JSON, for a module that speaks this version of the protocol."""
    return message.model_dump_json(exclude=_newer_fields(message, protocol))


def _newer_fields(value: object, protocol: int) -> dict[Any, Any]:
    """In the nested form that pydantic's `exclude` takes."""
    if isinstance(value, tuple):
        found: dict[Any, Any] = {index: _newer_fields(each, protocol) for index, each in enumerate(value)}
    elif isinstance(value, BaseModel):
        found = {
            name: any(isinstance(mark, Since) and mark.protocol > protocol for mark in field.metadata)
            or _newer_fields(getattr(value, name), protocol)
            for name, field in type(value).model_fields.items()
        }
    else:
        return {}
    return {key: newer for key, newer in found.items() if newer}
