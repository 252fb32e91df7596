"""The views and wishes of the overlay: a token's reach, a line from the referee, and the GM's decisions.

Points are pixels on the padded canvas. Tokens and scenes have Foundry's own ids.
"""

from typing import Annotated, Literal

from pydantic import Field

from bridge.protocol.reports import Place
from rules.movement.passing import Contest
from rules.values import Value

_Id = Annotated[str, Field(max_length=100)]
# What it takes to end at a spot. A contest counts as a Dash, since it too takes an action.
SpotKind = Literal["move", "dash", "jump", "passing"]


class Note(Value):
    """Something that happens on a step."""

    sort: Literal["jump", "check", "attack", "harm", "deed"]
    text: str
    token_id: str = ""  # Whom it names. A page that cannot see that token leaves the note out.


class Spot(Value):
    """A step of the tree of routes: where the token's centre then is."""

    x: int
    y: int
    before: int  # The index of an earlier spot. The first spot is the start, and names itself.
    way: SpotKind  # A place has one spot to end on, and may have others that routes only pass.
    cost: str = ""  # Of the whole route, in words.
    notes: tuple[int, ...] = ()  # Indices of the view's notes.


class Target(Value):
    token_id: str
    spot: int  # The best one to attack it from.


class Rival(Value):
    """An enemy that a contest can be tried against, and what that takes."""

    token_id: str
    contest: Contest
    notes: tuple[Note, ...]


class Offer(Value):
    """A button. The module has words of its own for dash, disengage and stand."""

    id: str
    name: str = ""
    price: str = ""


class ReachView(Value):
    """All that a page needs in order to draw a token's reach and trace any route in it."""

    kind: Literal["reach"] = "reach"
    stamp: str = ""  # A digest of the rest, by which a wish names the view that it was made on.
    scene_id: str
    token_id: str
    origin: Place  # The page shows nothing while the token is elsewhere.
    left: str  # The movement that it has left, in words.
    is_turn: bool  # If not, it is shown only because the user asked to look.
    may_move: bool
    is_whole: bool  # If not, it has only the plain move, and the rest is on its way.
    tile: tuple[tuple[float, float], ...]  # The corners of the area that a spot stands for, around it.
    spots: tuple[Spot, ...]
    notes: tuple[Note, ...] = ()
    targets: tuple[Target, ...] = ()
    offers: tuple[Offer, ...] = ()
    rivals: tuple[Rival, ...] = ()  # Each contest among them has a button.


class MayLook(Value):
    """Shown to each user who may ask to see the reach of a token of their own."""

    kind: Literal["may-look"] = "may-look"


class Notice(Value):
    """One quiet line."""

    kind: Literal["notice"] = "notice"
    number: int  # It rises, so that the same words can be said twice.
    text: str


Choice = Literal["allow", "dash", "disengage", "send-back", "apply", "cancel"]


class Decision(Value):
    id: str
    title: str
    lines: tuple[str, ...]
    choices: tuple[Choice, ...]


class Decisions(Value):
    """What waits for the GM's word. It is for the linked GM alone."""

    kind: Literal["decisions"] = "decisions"
    decisions: tuple[Decision, ...]


class Look(Value):
    kind: Literal["look"] = "look"
    token_id: _Id  # Empty to stop looking.


class Go(Value):
    kind: Literal["go"] = "go"
    stamp: _Id
    spot: Annotated[int, Field(ge=1, strict=True)]


class Use(Value):
    kind: Literal["use"] = "use"
    stamp: _Id
    offer: _Id


class Contend(Value):
    kind: Literal["contend"] = "contend"
    stamp: _Id
    contest: Contest
    rival_id: _Id


class Decide(Value):
    kind: Literal["decide"] = "decide"
    id: _Id
    choice: Choice
