"""From a turn's start in the stand-in to its reach on a player's canvas, with a real window in between."""

from statistics import median, quantiles

from PySide6.QtCore import QEventLoop, QTimer

from desktop.campaign.documents import SCENES
from tests.benchmarks.battlefield import Battlefield
from tests.benchmarks.figures import Figure
from tests.benchmarks.windows import window_with
from tests.foundry.pages import Foundry, launched, pair
from tests.foundry.world import actor, scene, token, wall, world
from tests.support.window import wait_for

_SIDE = 50
# The bar is added just after the reach's shapes, in the same task.
_STOPWATCH = """() => {
    let began;
    globalThis.times = [];
    Hooks.on("combatTurnChange", () => void (began = performance.now()));
    new MutationObserver(() => {
        if (!began || !canvas.interface.getChildByName("headlong")) return;
        const bar = document.querySelector(".headlong-bar b");
        if (bar?.textContent !== game.combats.contents[0].combatant.name) return;
        times.push(performance.now() - began);
        began = undefined;
    }).observe(document.body, {childList: true, subtree: true});
}"""


def _world(field):
    """The search's own kind of board at 50 × 50, with fog, four characters and twelve monsters."""
    heroes = [actor(f"Hero {number}", player=True, abilities={"str": 16}) for number in range(4)]
    goblin = actor("Goblin")
    tokens = [token(f"hero {n}", hero, (18 + 4 * n, 20 + n)) for n, hero in enumerate(heroes)]
    tokens += (token(f"goblin {n}", goblin, (14 + 2 * n, 26 + n % 3)) for n in range(12))
    walls = [wall(key, each.start, each.end) for key, each in field.scene.walls.items()]
    yard = scene("Yard", 13, tokens, walls, size=(_SIDE, _SIDE)) | {"tokenVision": True}
    return world(actors=[*heroes, goblin], scenes=[yard])


def _idle(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def measure(quick):
    field, turns = Battlefield(_SIDE), 12 if quick else 40
    with launched() as browser, window_with() as window:
        foundry = Foundry(browser, _world(field), window.live.connection.state.port)
        pair(window, gm := foundry.open())
        window.session.campaign.record([SCENES.put(window.session.scene.changed(paint=field.scene.paint))])
        player = foundry.open("player")
        player.js(_STOPWATCH)
        gm.start_combat(*(f"hero {number}" for number in range(4)))
        for turn in range(turns + 1):
            # Asking the page holds up the window, which shares this thread, so it is asked only afterwards.
            _idle(0.5)
            wait_for(lambda turn=turn: player.js("() => times.length") > turn, 120)
            gm.next_turn()
        times = player.js("() => times")[1 : turns + 1]  # The first waits for the search to be loaded.
        foundry.close()
    detail = f"{turns} turns; 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"
    yield Figure("turn_to_players_reach", median(times), "ms", 100, detail)
