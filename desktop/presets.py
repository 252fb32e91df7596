"""The rulesets that ship with Headlong."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from rules.ruleset import Ruleset

DEFAULT_PRESET = "combined"


@cache
def presets() -> Mapping[str, Ruleset]:
    return TypeAdapter(dict[str, Ruleset]).validate_json((files("resources") / "presets.json").read_bytes())


def default_rules() -> Ruleset:
    return presets()[DEFAULT_PRESET]
