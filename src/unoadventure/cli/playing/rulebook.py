"""The rules of one game in plain words, for `help` and `rules`. What it lacks is left out."""

from collections.abc import Iterator
from itertools import chain

from unoadventure import Card
from unoadventure._common.text import color_name, counted
from unoadventure.engine import CardKind, Game, Rules, color_of, format_card, kind_of, sorted_cards

Entry = tuple[str, str]  # What to type, and what it means.

_DRAWN_CARD = {
    "may_play": "If you draw a card that fits, you may play it or keep it.",
    "must_play": "If you draw a card that fits, you must play it.",
    "keep": "Drawing ends your turn, even if the card fits.",
}
_DRAWING_WILDS = {
    "free": "A wild with a penalty may be played at any time.",
    "strict": "A wild with a penalty may be played only if you hold no card of the colour.",
    "challenge": "A wild with a penalty is a bluff if you hold a card of the colour,"
    " and the next player may challenge it.",
}
_STACKS = {
    "same": "a card of the same value",
    "higher": "a card whose penalty is at least the top card's",
    "any": "any card that has a penalty",
}
_RUNS = {"twins": "of the same number and colour", "number": "of the same number"}
_LAST_CARDS = {"no_wild": "You cannot go out with a wild.", "number": "You must end on a number."}


def name_of(rules: Rules) -> str:
    """Return the nearest preset and what differs from it, as in "duel, with stacking=true"."""
    preset, changes = rules.nearest_preset()
    words = [
        f"a deck of {counted(len(value), 'card')}" if name == "deck" else f"{name}={value}".lower()
        for name, value in changes.items()
    ]
    return f"{preset}, with {', '.join(words)}" if words else preset


def rules_of(game: Game) -> Iterator[str]:
    rules, kinds = game.rules, _kinds_in(game)
    yield "Play a card that matches the top one by colour or value, or a wild."
    yield (
        "You may draw even if you could play."
        if rules.voluntary_draw
        else "You may draw only if you cannot play."
    )
    if rules.draw_until_playable:
        yield "You draw until a card fits."
    yield _DRAWN_CARD[rules.drawn_card]
    if _has_a_drawing_wild(game):
        yield _DRAWING_WILDS[rules.wild_draw_four]
    if rules.stacking:
        yield f"You may pass a penalty on, and add to it, with {_STACKS[rules.stack_rule]}."
    if rules.deflect:
        yield (
            "You may deflect a penalty with a Skip or a Reverse of the colour in force."
            " It goes to the next player as it is, and nobody is skipped."
        )
    if rules.multi_play in _RUNS:
        but = ", but not 7s or 0s" if rules.seven_zero else ""
        yield f"Unless you have drawn, you may lay several cards {_RUNS[rules.multi_play]}{but}."
    if rules.reverse_skips and any(kind.reverses and not kind.draws for kind in kinds):
        yield "With two players, a Reverse also skips."
    if rules.seven_zero:
        yield "A 7 swaps your hand with another player's. A 0 passes every hand on."
    if rules.jump_in:
        yield "If you hold the very same coloured card as the top one, you may play it out of turn."
    if rules.uno_penalty:
        cost = counted(rules.uno_penalty, "card")
        yield f"Call UNO when you go down to one card. Being caught without a call costs {cost}."
    if rules.last_card in _LAST_CARDS:
        yield _LAST_CARDS[rules.last_card]
    if rules.hand_limit:
        yield f"If your hand reaches {rules.hand_limit} cards, you are knocked out."
    if rules.teams:
        yield f"There are {rules.teams} teams, and partners win together."
    yield "The first player out of cards wins, and scores the points left in the rivals' hands."
    if rules.play_on:
        yield "The others play on for second place, third place, and so on."


def cards_in(game: Game) -> Iterator[Entry]:
    """Explain one plain number card, and one card of every other kind."""
    kinds = _kinds_in(game)
    plain = [card for kind, card in kinds.items() if kind.is_number and not kind.description]
    if plain and (color := color_of(card := plain[len(plain) // 2])) is not None:
        meaning = f"a {color_name(color)} {kind_of(card).title}; the colours are R, G, Y and B"
        yield format_card(card), meaning
    for kind, card in kinds.items():
        if card not in plain:
            title = f"a {kind.title}" if kind.is_number else kind.title
            description = " ".join(kind.description.split()) or "a card of your own"
            yield format_card(card), f"{title}: {description}"


def moves_in(game: Game) -> Iterator[Entry]:
    rules = game.rules
    examples = ["R5", "red 5"]
    wilds = [card for kind, card in _kinds_in(game).items() if kind.wild and not kind.is_roulette]
    examples += [f"{format_card(card)} blue" for card in wilds[:1]]
    yield "a card", f"by its code or in words: {', '.join(map(repr, examples))}"
    yield "a value", "such as '5', when only one such card can be played"
    if rules.multi_play in _RUNS:
        run = "R5 R5" if rules.multi_play == "twins" else "R5 G5"
        yield "several", f"cards {_RUNS[rules.multi_play]}: '{run}', or one at a time"
    if rules.deflect:
        yield "a Skip", "or a Reverse, of the colour in force, deflects a penalty that you face"
    yield "draw", "take a card, or the penalty that you face"
    uses = {
        "keep a drawn card": rules.drawn_card == "may_play",
        "lay no more cards": rules.multi_play in _RUNS,
        "choose not to act out of turn": rules.jump_in or rules.uno_penalty,
    }
    if passes := [use for use, applies in uses.items() if applies]:
        yield "pass", ", or ".join(passes)
    if rules.wild_draw_four == "challenge" and _has_a_drawing_wild(game):
        yield "challenge", "accuse the last player of a bluff"
    if rules.uno_penalty:
        yield "uno", "call UNO, just before your card or with it: 'R5 uno'"
        yield "catch", "catch a player who has not called UNO"
    for kind, card in _kinds_in(game).items():
        if kind.needs_target:
            example = f"{format_card(card)}{' blue' if kind.wild else ''} NAME"
            yield "a name", f"after a card that needs a player: '{example}'"


def _kinds_in(game: Game) -> dict[CardKind, Card]:
    """Return a card of each kind. A game set up from a position need not use the rules' deck."""
    cards = sorted_cards(chain(*game.hands, game.draw_pile, game.discard_pile))
    return {game.rules.kind_of(card): card for card in cards}


def _has_a_drawing_wild(game: Game) -> bool:
    return any(kind.wild and kind.draws for kind in _kinds_in(game))
