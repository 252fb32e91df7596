"""The module's types follow the models, and an older module is sent only what it knows."""

import json
from typing import Annotated

from bridge.protocol.commands import Command, ConditionPart, Result
from bridge.protocol.pages import Show
from bridge.protocol.versions import Since, encode
from rules.values import Value
from tests.bridge.link.test_machine import Bench
from tests.foundry.protocol_types import TARGET, protocol_types


def test_the_modules_types_are_current():
    assert TARGET.read_text("utf-8") == protocol_types(), "Run python -m tests.foundry.protocol_types"


def test_a_newer_field_is_left_out_at_any_depth():
    class Inner(Value):
        old: int = 1
        new: Annotated[int, Since(2)] = 2

    class Outer(Value):
        inners: tuple[Inner, ...] = (Inner(), Inner())

    assert json.loads(encode(Outer(), 1)) == {"inners": [{"old": 1}] * 2}
    assert json.loads(encode(Outer(), 2)) == {"inners": [{"old": 1, "new": 2}] * 2}


def test_a_module_that_names_no_abilities_is_sent_nothing_new(tmp_path):
    bench = Bench(tmp_path)
    caller = bench.paired()
    part = ConditionPart(scene_id="s", token_id="t", condition="grappled", active=True)
    bench.link.dispatcher.tell(Show(topic="reach", views={}))
    bench.link.dispatcher.send(Command(world="w", browser="b", parts=(part,)))
    assert [message["kind"] for message in caller.heard] == ["code", "paired", "follow"]
    assert [event.status for event in bench.events if isinstance(event, Result)] == ["unsent"]
