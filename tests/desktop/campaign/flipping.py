"""Flips single bits of a campaign file. `python -m tests.desktop.campaign.flipping 5000` is a long trial."""

import shutil
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from desktop.campaign.actions import Action
from desktop.campaign.campaign import Campaign
from desktop.campaign.errors import UnreadableCampaignError
from tests.desktop.campaign.contents import FORMATS, everything

HEADER_BITS = range(100 * 8)


def played_campaign(folder):
    """The bytes of a campaign in the current format, with every kind of row."""
    path = Path(shutil.copy(FORMATS / "1.headlong", folder / "Played.headlong"))
    with closing(Campaign(path)) as campaign:
        campaign.commit(Action("A picture", pictures={"digest": Random(1).randbytes(9000)}))
    return path.read_bytes()


def whole_history(campaign):
    """All that can be read from it, at present and with every step undone, and after one more save."""
    seen = [everything(campaign), campaign.log(10**6), campaign.picture("digest")]
    while campaign.undo_title:
        campaign.undo()
    campaign.commit(Action("One more", pictures={"more": bytes(20_000)}))
    return [*seen, everything(campaign)]


def outcomes(data, bits, folder):
    """For each bit: caught on opening, harmless, or changed unnoticed. A later failure is raised."""
    path = folder / "Flipped.headlong"
    path.write_bytes(data)
    with closing(Campaign(path)) as campaign:
        truth = whole_history(campaign)
    for bit in bits:
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << bit % 8
        path.write_bytes(flipped)
        try:
            campaign = Campaign(path)
        except UnreadableCampaignError:
            yield "caught" if path.read_bytes() == flipped else f"written to, bit {bit}"
            continue
        with closing(campaign):
            same = whole_history(campaign) == truth
        Campaign(path).close()
        yield "harmless" if same else f"changed, bit {bit}"


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        content = played_campaign(Path(name))
        chosen = Random(2).sample(range(len(content) * 8), int(sys.argv[1]))
        print("anywhere:", Counter(outcomes(content, chosen, Path(name))))
        print("each bit of the header:", Counter(outcomes(content, HEADER_BITS, Path(name))))
