"""The strip above every tab that says a rehearsal is on view."""

from desktop.prep.rehearsal import leave_rehearsal, rehearsal_id, reset_rehearsal, start_rehearsal
from desktop.session import Session
from desktop.widgets.banner import Banner
from desktop.widgets.controls import button, row
from desktop.widgets.text import Label, ShortLabel


class RehearsalBanner(Banner):
    def __init__(self, session: Session) -> None:
        super().__init__("Rehearsal", "#966ee6")
        self._session = session
        layout = row(
            Label("Rehearsal", bold=True),
            ShortLabel("This is a copy. Nothing here reaches Foundry."),
            button("Reset", self.reset, tip="Start again from the real scene as it is now"),
            button("Leave", self.leave, tip="Throw the copy away and go back to the real scene"),
            margin=4,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        scene = self._session.scene
        self.setVisible(bool(scene and scene.rehearsal_of))

    def start(self) -> None:
        session, token = self._session, self._session.selected_token
        if session.scene and session.commit(start_rehearsal(session.campaign, session.scene)) and token:
            session.select(rehearsal_id(token.id))

    def reset(self) -> None:
        campaign = self._session.campaign
        if scene := self._session.scene:
            self._session.attempt(lambda: campaign.commit(reset_rehearsal(campaign, scene)))

    def leave(self) -> None:
        session, understudy = self._session, self._session.selected_token
        if session.scene and session.commit(leave_rehearsal(session.campaign, session.scene)) and understudy:
            originals = (token.id for token in session.tokens if rehearsal_id(token.id) == understudy.id)
            session.select(next(originals, ""))
