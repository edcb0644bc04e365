"""Where older pickles of a user's cards look for their classes."""

from unoadventure.engine.cards.kinds import CardKind, OwnCard

__all__ = ["CardKind", "OwnCard"]
