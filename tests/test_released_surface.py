"""Scripts rely on the names in released_surface.txt, so each must still work as it is recorded there."""

import ast
import inspect
import re
from dataclasses import replace
from functools import reduce
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from typing import get_args

import pytest

from rules.reasons import Reason
from rules.ruling import Ruling

_, *SECTIONS = re.split(
    r"^\[(.+)\]$", Path(__file__).with_name("released_surface.txt").read_text("utf-8"), flags=re.MULTILINE
)
RELEASED = dict(zip(SECTIONS[::2], SECTIONS[1::2], strict=True))


@pytest.mark.parametrize("module_name", RELEASED)
def test_a_released_module_keeps_all_that_it_offered(module_name):
    module, breaks = import_module(module_name), []
    for line in RELEASED[module_name].strip().splitlines():
        path, mark, rest = re.fullmatch(r"([\w.]*) ?([(:=])(.*)", line).groups()
        found = reduce(getattr, filter(None, path.split(".")), module)
        check = {"(": broken_calls, ":": lost_attributes, "=": lost_values}[mark]
        breaks += [f"{path}: {each}" for each in check(found, rest)]
    assert breaks == []


def broken_calls(function, recorded):
    """A parameter may be added only with a default, and after all that are passed by position."""
    old = ast.parse(f"def f({recorded}: pass").body[0].args
    if hasattr(function, "model_rebuild"):  # A model has no signature until it is first used.
        function.model_rebuild()
    now = inspect.signature(function).parameters
    positional = [each.arg for each in old.args]
    in_order = [name for name in now if now[name].kind is Parameter.POSITIONAL_OR_KEYWORD]
    if in_order[: len(positional)] != positional:
        yield f"no longer starts with {positional}"
    defaults = [None] * (len(old.args) - len(old.defaults)) + old.defaults + old.kw_defaults
    before = {each.arg: default for each, default in zip(old.args + old.kwonlyargs, defaults, strict=True)}
    before |= {each.arg: None for each in (old.vararg, old.kwarg) if each}
    for name, default in before.items():
        if name not in now:
            yield f"lost {name}"
        elif default and not _keeps_default(now[name], ast.literal_eval(default)):
            yield f"changed the default of {name}"
    for name in now.keys() - before.keys():
        if now[name].default is Parameter.empty:
            yield f"now needs {name}"


def _keeps_default(parameter, recorded):
    """One that is not a literal is recorded as an ellipsis."""
    return parameter.default is not Parameter.empty and recorded in (..., parameter.default)


def lost_attributes(owner, recorded):
    for name in recorded.split():
        if hasattr(owner, name):
            if inspect.isclass(owner) and inspect.isfunction(getattr(owner, name)):
                yield f"made a method of {name}"
        elif not inspect.isclass(owner) or not _is_set_on_instances(owner, name):
            yield f"lost {name}"


def _is_set_on_instances(owner, name):
    return name in inspect.get_annotations(owner) or name in owner.__init__.__code__.co_names


def lost_values(literal, recorded):
    return [f"lost {value}" for value in recorded.split() if value not in map(str, get_args(literal))]


def test_a_ruling_can_be_copied_with_other_lines_or_other_reasons():
    paid, hurt = Reason("cost", "It pays."), Reason("warning", "It hurts.")
    ruling = Ruling(headline="Yes", reasons=(paid,))
    longer = replace(ruling, why=(*ruling.why, "Mine."))
    assert (longer.why, longer.reasons[0]) == (("It pays.", "Mine."), paid)
    assert replace(ruling, reasons=(hurt,)).why == ("It hurts.",)
