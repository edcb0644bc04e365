"""`unoadventure demo`: a game of the port, told turn by turn.

The port prints nothing, so the telling is done by subclasses that watch it play.
"""

import argparse
import random
from collections.abc import Iterable, Iterator, MutableSequence
from itertools import count

from unoadventure import Card, ColorEnum, GameManager, JokerCard, Player, UnoException
from unoadventure._common.text import color_name, counted, printable
from unoadventure.cli.numbers import any_integer

SUMMARY = "watch a game of the UnoAdventure port, turn by turn"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        default=["Alice", "Bob", "Charlie"],
        metavar="NAME",
        help="the players, in order (default: Alice Bob Charlie)",
    )
    deck = parser.add_mutually_exclusive_group()
    deck.add_argument("--seed", type=any_integer, metavar="N", help="shuffle at random first")
    deck.add_argument(
        "--deck", metavar="CARDS", help='play exactly this deck, as in "G7 RSkip Joker4 ..."'
    )


def run(arguments: argparse.Namespace) -> None:
    turns = count(1)
    players = [NarratedPlayer(printable(name), turns) for name in arguments.names]
    game = NarratedGame()
    game.add_players(players)
    game.deck = (
        shuffled_deck(arguments.seed) if arguments.deck is None else read_deck(arguments.deck)
    )
    points = game.play_game()

    winner = next(player for player in players if not player.hand)
    print(f"\n{winner.name} wins after {counted(next(turns) - 1, 'turn')}.")
    for player in players:
        left = f" ({_listed(player.hand)})" if player.hand else ""
        print(f"{player.name}: {counted(points[player], 'point')}{left}")


def shuffled_deck(seed: int | None) -> list[Card]:
    game = GameManager()
    game.create_deck()
    if seed is not None:
        # As text, since `random` takes -7 for 7.
        random.Random(str(seed)).shuffle(game.deck)
    game.shuffle_deck()
    return game.deck


def read_deck(text: str) -> list[Card]:
    every_card = [*shuffled_deck(None), JokerCard(2), JokerCard(6)]
    by_name = {str(card).lower(): card for card in every_card}
    words = text.removeprefix("\ufeff").replace(",", " ").split()
    for place, word in enumerate(words, start=1):
        if word.lower() not in by_name:
            raise UnoException(
                f"card {place} of the deck, {word!r}, is unknown:"
                " write cards like G7, RSkip, BPickTwo, YReverse or Joker4"
            )
    return [by_name[word.lower()] for word in words]


class NarratedGame(GameManager):
    def deal_cards(self) -> None:
        super().deal_cards()
        for player in self.players:
            print(f"{player.name} is dealt {_listed(player.hand)}")
        print("The pile starts with Y0.\n")

    def shuffle_deck(self) -> None:
        super().shuffle_deck()
        if self.deck:
            print(
                f"      The pile is shuffled into a new deck of {counted(len(self.deck), 'card')}"
            )


class NarratedPlayer(Player):
    def __init__(self, name: str, turns: Iterator[int]) -> None:
        super().__init__(name)
        self._turns = turns

    def play(
        self,
        pile: list[Card],
        deck: list[Card],
        players: MutableSequence[Player],
        actual_color: ColorEnum,
    ) -> bool:
        following = players[0]
        pile_size, deck_before = len(pile), list(deck)
        has_won = super().play(pile, deck, players, actual_color)
        drawn = deck_before[: len(deck_before) - len(deck)]

        if len(pile) > pile_size:
            story = self._tell_play(pile[-1], following, drawn)
        elif drawn:
            story = f"draws {_listed(drawn)}"
        else:
            story = "passes, with nothing to play or draw"
        print(f"{next(self._turns):>4}. {self.name} {story}")
        return has_won

    def _tell_play(self, card: Card, following: Player, drawn: list[Card]) -> str:
        story = f"plays {card}"
        if isinstance(card, JokerCard) and self.hand:
            story += f" and picks {color_name(self.get_best_color())}"
        if drawn:
            story += f"; {following.name} draws {_listed(drawn)} and is skipped"
        elif card.get_card_value() == "Reverse":
            story += "; the order is reversed"
        elif not card.get_card_value().isdigit():
            story += f"; {following.name} is skipped"
        return story


def _listed(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
