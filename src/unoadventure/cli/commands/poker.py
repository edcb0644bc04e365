"""`unoadventure poker`: the draw poker spec's main loop."""

import argparse
from contextlib import suppress

from unoadventure._common.checks import quoted
from unoadventure.cli.numbers import any_integer, whole_number
from unoadventure.cli.terminal.console import Console, Quit, Span
from unoadventure.tabletop.poker import (
    CardSet,
    Suit,
    SuperCard,
    compare_hands,
    computer_draws_one,
    flush,
    player_draws_one,
)

SUMMARY = "play draw poker against the computer, for a dollar a round"

# One card is always a flush, and two hands of 26 would leave none to draw.
_FEWEST_CARDS, _MOST_CARDS = 2, 25
_WHITE_ON_BLUE = "color(231) on color(19)"
_STYLES = {
    Suit.Club: "color(22) on color(231)",
    Suit.Diamond: "color(20) on color(231)",
    Suit.Heart: "color(160) on color(231)",
    Suit.Spade: "color(16) on color(231)",
}
_HELP = (
    "You and the computer may each replace one card. A flush, all of one suit, wins; otherwise the"
    " higher total does. The computer wins ties. A round is for a dollar, and 'quit' leaves."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--cards",
        type=whole_number(_FEWEST_CARDS, _MOST_CARDS),
        default=5,
        metavar="N",
        help=f"cards in a hand, {_FEWEST_CARDS} to {_MOST_CARDS} (default: 5)",
    )
    parser.add_argument(
        "--money", type=whole_number(1), default=10, metavar="N", help="dollars (default: 10)"
    )
    parser.add_argument("--seed", type=any_integer, metavar="N", help="repeat the deals")


def run(arguments: argparse.Namespace) -> None:
    console, deck, money = Console(_WHITE_ON_BLUE), CardSet(arguments.seed), arguments.money
    with suppress(EOFError, Quit):
        while money > 0:
            console.clear()
            console.say(f"You have ${money}.")
            has_won = _play_round(console, deck, arguments.cards)
            money += 1 if has_won else -1
            console.say(f"You {'win' if has_won else 'lose'} a dollar. Balance: ${money}", "bold")
            console.say()
            if money > 0 and console.is_interactive:  # Or the next round would wipe the screen.
                _wait_for_the_deal(console)
    console.say(f"You leave with ${money}." if money else "You are out of money.")


def _play_round(console: Console, deck: CardSet, size: int) -> bool:
    deck.reset_usage()
    computer_hand, player_hand = deck.get_cards(size), deck.get_cards(size)
    _sort_and_show(console, computer_hand, player_hand)
    player_draws_one(player_hand, deck, _ask_position(console, size))
    computer_draws_one(computer_hand, deck)
    console.say()
    _sort_and_show(console, computer_hand, player_hand)
    for owner, hand in (("The computer's", computer_hand), ("Your", player_hand)):
        if flush(hand):
            console.say(f"It's a flush! {owner} cards are all {hand[0].suit.name}s.")
    return compare_hands(computer_hand, player_hand)


def _sort_and_show(console: Console, computer: list[SuperCard], player: list[SuperCard]) -> None:
    computer.sort()
    player.sort()
    totals = [sum(card.rank for card in hand) for hand in (computer, player)]
    console.write([Span(f"Computer (total {totals[0]})".ljust(27) + f"You (total {totals[1]})")])
    for position, cards in enumerate(zip(computer, player, strict=True), start=1):
        theirs, yours = (Span(f" {card!s:<17} ", _STYLES[card.suit]) for card in cards)
        console.write([theirs, Span(f"{position:>8}."), yours])
    console.say()


def _ask_position(console: Console, size: int) -> int:
    choices = [str(position) for position in range(size + 1)]
    prompt = f"Replace which card? 1 to {size}, 0 for none, or 'quit'"
    while (answer := _ask(console, prompt)) not in choices:
        console.say(f"{quoted(answer)} is not a number from 0 to {size}.")
    return int(answer)


def _wait_for_the_deal(console: Console) -> None:
    prompt = "Press Enter for the next round, or type 'quit'"
    while (answer := _ask(console, prompt)).lower() not in ("", "y", "yes", "deal"):
        console.say(f"{quoted(answer)} does not deal: Enter alone does.")


def _ask(console: Console, prompt: str) -> str:
    while (answer := console.ask(prompt)).lower() in ("help", "?"):
        console.say(_HELP)
    return answer
