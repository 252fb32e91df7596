"""An evening of preparation, with Foundry closed."""

import os
import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from desktop.chase.documents import chase_on_view
from tests.support import exports
from tests.support.chasing import add
from tests.support.pointing import click_at, move, paint, token_of
from tests.support.window import answer, choose, click, command, control, import_files, photograph, wait_for


def test_the_preparation(windows, tmp_path, monkeypatch):
    window = windows.open(size=(1920, 1080), theme="dark")
    command(window, "House rules")
    choose(window, "Preset", "Project 5.5")
    click(window, "Use these rules")

    strong = exports.actor("Smith", "p" * 16, kind="character", strength=20, walk=30)
    weak = exports.actor("Scribe", "q" * 16, kind="character", strength=8, walk=30)
    dragon = exports.actor("Dragon", "d" * 16, walk=40, fly=80)
    glade = exports.scene(tokens=[exports.placed(dragon, "k" * 16, (18, 2))])
    import_files(
        window, exports.write_world(tmp_path / "vale", actors=[strong, weak, dragon], scenes=[glade])
    )
    paint(window, "Water", (5, 0), (6, 11))
    paint(window, "Chasm or pit", (10, 0), (13, 11), Depth=0)

    command(window, "Who can cross")
    click_at(window.prep.map, (1, 6))
    click_at(window.prep.map, (16, 6))
    wait_for(lambda: answer(window) == "Stranded: Scribe")
    photograph(window, "prep-crossing")
    rows = {row.cells[0]: row.cells[1] for row in window.prep.crossing.table.rows}
    assert rows["Scribe"] == "The gap is too wide"
    command(window, "Jumping")
    control(window, "Width or height").setValue(20)
    assert control(window, "Who makes it").text() == "1 of 2 can make the 20 ft gap. Not Scribe."

    (real,) = window.session.tokens
    window.session.select(real.id)
    command(window, "Rehearse")
    assert move(window, window.session.selected_token.id, (8, 2)).startswith("50 ft flying")
    photograph(window, "prep-rehearsal")
    click(window, "Leave")
    assert token_of(window, real.id) == real

    command(window, "Chase")
    click(window, "The party as quarry")
    add(window, "pursuers", "Dragon")
    assert abs(int(re.search(r"\d+", answer(window))[0]) - 60) <= 3
    click(window, "Keep as prepared")
    assert chase_on_view(window.session.campaign).stage == "prepared"

    handout = Path(os.environ.get("HEADLONG_SHOTS", tmp_path), "handout.pdf")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(handout), ""))
    command(window, "Handout")
    click(window, "Save as PDF…")
    assert len(re.findall(rb"/Type /Page\b", handout.read_bytes())) == 2
