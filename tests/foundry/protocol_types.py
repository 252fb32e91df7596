"""Writes the module's types from the protocol's models: `python -m tests.foundry.protocol_types`."""

import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

import bridge
from bridge.protocol import commands, requests, session, topics

TARGET = Path(bridge.__file__).with_name("module") / "types" / "protocol.d.ts"

_HEADING = "/** Generated from bridge/protocol by `python -m tests.foundry.protocol_types`. Do not edit. */"
_SIMPLE = {
    str: "string",
    bytes: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Any: "any",
}
_RECEIVED = {
    "ToModule": [session.ToModule],
    "Part": [commands.Part],
    "Precondition": [commands.Precondition],
    "Request": [requests.Request],
    "View": topics.VIEWS,
}
_SENT = {
    "Message": [session.FromModule.model_fields["message"].annotation],
    "Reply": [requests.Reply],
    "Wish": topics.WISHES,
    "Greeting": [session.Hello],
}


class _Writer:
    def __init__(self):
        self.declarations, self._models = {}, {}

    def declare_union(self, name, members, *, sent):
        names = [each for member in members for each in self._type(member, sent).split(" | ")] or ["never"]
        self.declarations[name] = f"export type {name} =" + "".join(f"\n  | {each}" for each in names) + ";"

    def _type(self, annotation, sent):
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self._type(arguments[0], sent)
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(self._type(each, sent) for each in arguments))
        if origin is dict:
            return f"Record<string, {self._type(arguments[1], sent)}>"
        if origin is tuple and arguments[-1] is Ellipsis:
            return f"Array<{self._type(arguments[0], sent)}>"
        if origin is tuple:
            return f"[{', '.join(self._type(each, sent) for each in arguments)}]"
        if origin is None and annotation in _SIMPLE:
            return _SIMPLE[annotation]
        assert issubclass(annotation, BaseModel), f"{annotation} has no TypeScript type"
        return self._model(annotation, sent)

    def _model(self, model, sent):
        """The module is sent every field, but may leave out of its own messages those with a default."""
        name = model.__name__
        if name not in self._models:
            self._models[name] = model
            lines = [
                f"  {key}{'?' if sent and key != 'kind' and not field.is_required() else ''}: "
                f"{self._type(field.annotation, sent)};\n"
                for key, field in model.model_fields.items()
            ]
            self.declarations[name] = f"export type {name} = {{\n{''.join(lines)}}};"
        assert self._models[name] is model, f"Two models are called {name}"
        return name


def protocol_types():
    writer = _Writer()
    for sent, unions in ((False, _RECEIVED), (True, _SENT)):
        for name, members in unions.items():
            writer.declare_union(name, members, sent=sent)
    return "\n\n".join([_HEADING, *(text for _, text in sorted(writer.declarations.items()))]) + "\n"


if __name__ == "__main__":
    TARGET.write_text(protocol_types(), encoding="utf-8")
