"""The odds of a chase with 20 creatures: all that the tab computes after one roll."""

from rules.chase import odds
from rules.chase.forecast import stakes
from rules.chase.replay import replay
from tests.benchmarks.figures import Figure, medians
from tests.support.chases import chase_of, wins
from tests.support.makers import creature


def measure(quick):
    sides = ([creature(f"{side}{n}", skills={"athletics": n - 2}) for n in range(10)] for side in "PQ")
    chase = chase_of(*sides, successes=12, failures=12).then(wins("p0"))

    def update():
        for cached in filter(lambda each: hasattr(each, "cache_clear"), vars(odds).values()):
            cached.cache_clear()
        (pursuit,) = replay(chase).pursuits
        odds.odds_of(pursuit)
        stakes(pursuit, pursuit.setup.runners("pursuers")[1], None)

    yield Figure("chase_odds_20_creatures", *medians(update, repeats=9 if quick else 41), "ms", 16)
