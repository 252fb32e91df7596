"""The browsers that the GM has paired. The file holds only hashes, so reading it gains nothing."""

import hashlib
import hmac
import secrets
from datetime import date
from pathlib import Path

from pydantic import ValidationError

from bridge.link.state import PairedBrowser
from bridge.protocol.commands import new_id
from rules.errors import HeadlongError, describe_faults
from rules.values import Value


class _Pairing(Value):
    browser: PairedBrowser
    secret_sha256: str


class _File(Value):
    format: int = 1
    pairings: tuple[_Pairing, ...] = ()


def _digest(secret: str) -> str:
    # A secret is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


class Pairings:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._pairings: tuple[_Pairing, ...] = ()

    @property
    def browsers(self) -> tuple[PairedBrowser, ...]:
        return tuple(pairing.browser for pairing in self._pairings)

    def load(self) -> None:
        try:
            self._pairings = _File.model_validate_json(self._path.read_bytes()).pairings
        except FileNotFoundError:
            self._pairings = ()
        except OSError as error:
            raise HeadlongError(f"Cannot read {self._path}: {error.strerror}.") from error
        except ValidationError as error:
            raise HeadlongError(
                f"{self._path} is damaged ({describe_faults(error)}). Delete it, and pair again."
            ) from error

    def recognise(self, origin: str, secret: str) -> PairedBrowser | None:
        """A secret is good only from the origin that it was given to."""
        digest = _digest(secret).encode()
        for pairing in self._pairings:
            if hmac.compare_digest(pairing.secret_sha256.encode(), digest):
                return pairing.browser if pairing.browser.origin == origin else None
        return None

    def add(self, origin: str, label: str) -> tuple[PairedBrowser, str]:
        """The new browser and its secret, which is not kept."""
        secret = secrets.token_urlsafe(32)
        browser = PairedBrowser(id=new_id(), origin=origin, label=label, paired_on=date.today().isoformat())
        self._store((*self._pairings, _Pairing(browser=browser, secret_sha256=_digest(secret))))
        return browser, secret

    def revoke(self, browser_id: str) -> None:
        # It is forgotten at once, even if the file then cannot be written.
        self._pairings = tuple(pairing for pairing in self._pairings if pairing.browser.id != browser_id)
        self._store(self._pairings)

    def _store(self, pairings: tuple[_Pairing, ...]) -> None:
        draft = self._path.with_name(f"{self._path.name}.new")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(_File(pairings=pairings).model_dump_json(indent=2), encoding="utf-8")
            draft.replace(self._path)
        except OSError as error:
            raise HeadlongError(f"Cannot write {self._path}: {error.strerror}.") from error
        self._pairings = pairings
