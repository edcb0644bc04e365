"""The figures in the port's rulings: `python -m tests.benchmarks.rulings`. It needs no extra."""

import random
from typing import NamedTuple

from unoadventure import GameManager, JokerCard, Player, SpecialCard

GAMES = 5_000
PENALTIES = {"PickTwo": 2, "Joker4": 4, "Joker8": 8}


class Turn(NamedTuple):
    player: Player
    penalty: int
    deck_size: int


class Watched(Player):
    """Plays as the port does, and notes each turn in a list that the table shares."""

    def __init__(self, name, turns):
        super().__init__(name)
        self.turns = turns

    def play(self, pile, deck, players, actual_color):
        pile_size, deck_size = len(pile), len(deck)
        has_won = super().play(pile, deck, players, actual_color)
        played = pile[-1].get_card_value() if len(pile) > pile_size else None
        self.turns.append(Turn(self, PENALTIES.get(played, 0), deck_size))
        return has_won


class MatchesDigitsOnly(Watched):
    """The other reading of R3: a special card on the pile offers no value to match."""

    def play(self, pile, deck, players, actual_color):
        if not isinstance(pile[-1], SpecialCard):
            return super().play(pile, deck, players, actual_color)
        played = []
        has_won = super().play(played, deck, players, actual_color)
        pile += played
        return has_won


class PicksAgain(Watched):
    """Not the spec's R5, but the checker accepts it: whoever moved last picks a joker's colour."""

    def play(self, pile, deck, players, actual_color):
        if isinstance(pile[-1], JokerCard):
            actual_color = self.turns[-1].player.get_best_color()
        return super().play(pile, deck, players, actual_color)


def games(seats, kind=Watched):
    """Yield the turns of each game. Every call plays the same random decks."""
    for seed in range(GAMES):
        game, turns = GameManager(), []
        game.add_players(kind(str(seat), turns) for seat in range(seats))
        game.create_deck()
        random.Random(seed).shuffle(game.deck)
        game.play_game()
        yield turns


def winners(kind):
    return [turns[-1].player.name for turns in games(4, kind)]


def main():
    ours = winners(Watched)
    for ruling, kind in ("R3", MatchesDigitsOnly), ("R5", PicksAgain):
        changed = sum(one != other for one, other in zip(ours, winners(kind), strict=True))
        print(f"{ruling}: {kind.__name__} changes the winner of {changed / GAMES:.0%} of games")

    longest = 0
    for seats in 2, 10:
        cut_short = 0
        for turns in games(seats):
            cut_short += any(turn.penalty > turn.deck_size for turn in turns)
            longest = max(longest, len(turns))
        print(f"R12: a penalty outruns the deck in {cut_short / GAMES:.1%} of {seats}-player games")
    print(f"R15: the longest of those {2 * GAMES:,} games takes {longest} turns")


if __name__ == "__main__":
    main()
