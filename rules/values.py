"""The base of everything that is stored or sent."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Immutable, and validated when it is made. Its dictionaries are never changed in place."""

    # Deferring each validator until its first use keeps the window's start short.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def changed(self, **fields: Any) -> Self:
        """A copy with these fields replaced. They are trusted: use the constructor for user input."""
        if unknown := fields.keys() - vars(self).keys():
            raise AttributeError(f"{type(self).__name__} has no field {min(unknown)}")
        return self.model_copy(update=fields)
