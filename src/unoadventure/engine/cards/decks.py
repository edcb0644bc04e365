"""The decks of the presets."""

from unoadventure import Card, ColorEnum, GameManager
from unoadventure.engine.cards.reader import PLAIN_READER
from unoadventure.engine.cards.spellings import COLOR_LETTERS


def _deck(in_each_color: str, wilds: str) -> tuple[Card, ...]:
    colored = [COLOR_LETTERS[color] + code for color in ColorEnum for code in in_each_color]
    return tuple(PLAIN_READER.cards(colored + wilds.split()))


def _ports_deck() -> tuple[Card, ...]:
    port = GameManager()
    port.create_deck()
    return tuple(port.deck)


CLASSIC_DECK = _deck("0" + "123456789brp" * 2, "Cx " * 4 + "P+ " * 4)
SWAP_HANDS_DECK = CLASSIC_DECK + _deck("", "Sw")
SHUFFLE_HANDS_DECK = CLASSIC_DECK + _deck("", "Sh")
ADVENTURE_DECK = _ports_deck()

# Mattel prints only the total of 168. These counts are the ones that players report.
NO_MERCY_DECK = _deck("0123456789fe" * 2 + "brpa" * 3, "Pr Cr " * 8 + "P6 P10 " * 4)
