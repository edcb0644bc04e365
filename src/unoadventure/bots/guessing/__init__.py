"""`guess_hands`: what the history shows about the hidden cards, and a deal that fits it."""

from unoadventure.bots.guessing.deal import guess_hands

__all__ = ["guess_hands"]
