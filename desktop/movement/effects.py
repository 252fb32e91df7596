"""Its callers are moving to desktop.actions.effects."""

from desktop.actions.effects import moving

__all__ = ["moving"]
