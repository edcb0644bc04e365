"""How UNO looks in the terminal."""

import re
from collections.abc import Iterable, Sequence

from unoadventure import Card, ColorEnum
from unoadventure._common.text import counted
from unoadventure.cli.terminal.console import Console, Span, words
from unoadventure.engine import Event, Game, Match, View, color_of, format_card, points_of
from unoadventure.engine.notation.words import COLOR_NAMES

# Each sets both ink and paper, and so reads the same on a light terminal and a dark one.
_STYLES = {
    ColorEnum.ColorGreen: "bold color(231) on color(28)",
    ColorEnum.ColorRed: "bold color(231) on color(160)",
    ColorEnum.ColorBlue: "bold color(231) on color(26)",
    ColorEnum.ColorYellow: "color(16) on color(220)",
    None: "bold color(231) on color(90)",
}
_LABEL_WIDTH = 11


def show_events(console: Console, events: Iterable[Event], names: Sequence[str]) -> None:
    for event in events:
        spans = [Span(" ")]
        for word in event.describe(names).split(" "):
            bare = re.sub(r"[.,]$", "", word)
            if event.card is not None and bare == format_card(event.card):
                spans.append(Span(word, _STYLES[color_of(event.card)]))
            elif event.color is not None and bare == COLOR_NAMES[event.color]:
                spans.append(Span(word, _STYLES[event.color]))
            else:
                spans.append(Span(word))
        console.show(spans, indent=4)


def show_new_cards(console: Console, view: View, events: Sequence[Event]) -> None:
    """Point out what the seat has just drawn, which is hard to spot in a sorted hand."""
    count = 0
    for event in events:
        if event.kind == "hands_moved":
            count = 0
        elif event.kind in ("draw", "penalty") and event.seat == view.seat:
            count += event.count or 0
    if count:
        new_cards = [_plain_card(card) for card in view.hand[-count:]]
        console.show([Span("  New in your hand:"), *new_cards], indent=4)


def show_table(console: Console, view: View, names: Sequence[str]) -> None:
    """Show all that the seat may know, from its view alone."""
    color = "any" if view.color is None else COLOR_NAMES[view.color]
    facts = [
        Span(f" {format_card(view.top)} ", _STYLES[color_of(view.top)]),
        Span("  Colour:"),
        Span(f" {color} ", _STYLES[view.color]),
        Span(f"  Direction: {'clockwise' if view.direction == 1 else 'anticlockwise'}"),
        Span(f"  Draw pile: {view.draw_pile_size}"),
    ]
    players = len(names)
    opponents = []
    for step in range(1, players):
        seat = (view.seat + step * view.direction) % players
        size, comma = view.hand_sizes[seat], "," if step < players - 1 else ""
        style = "bold underline" if size == 1 else ""
        opponents.append(Span(f"{names[seat]} ({counted(size, 'card')}){comma}", style))
    playable = {move.card for move in view.legal_moves}

    console.say()
    _show_row(console, "Top card:", facts)
    _show_row(console, "After you:", opponents)
    _show_row(console, "Your hand:", [_card(c, c in playable) for c in _in_order(view.hand)])


def show_hands(console: Console, game: Game, names: Sequence[str]) -> None:
    width = min(max(map(len, names)), 20) + 5
    for seat, hand in enumerate(game.hands):
        spans = [Span(f"    {names[seat]}:".ljust(width))]
        spans += [_plain_card(card) for card in _in_order(hand)]
        if not hand:
            spans += words("no cards")
        elif game.outcome is not None:
            spans.append(Span(f"({counted(game.outcome.hand_points[seat], 'point')})"))
        console.show(spans, indent=width + 1)


def show_result(console: Console, record: Game | Match, names: Sequence[str]) -> None:
    outcome = game_of(record).outcome
    if outcome is None:
        console.say("The round is not over yet.")
    elif outcome.winner is None:
        console.say("Nobody can play or draw, so the round ends with no winner.", "bold")
    else:
        points = counted(outcome.score, "point")
        console.say(f"{names[outcome.winner]} won the round and scored {points}.", "bold")
    if isinstance(record, Match):
        show_scores(console, record, names)
        if record.winner is not None:
            console.say(f"{names[record.winner]} won the match!", "bold")


def show_scores(console: Console, match: Match, names: Sequence[str]) -> None:
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, match.scores, strict=True))
    console.say(f"Scores, playing to {match.target}: {scores}")


def game_of(record: Game | Match) -> Game:
    return record.game if isinstance(record, Match) else record


def _show_row(console: Console, label: str, spans: list[Span]) -> None:
    console.show([Span(label.ljust(_LABEL_WIDTH - 1), "bold"), *spans], indent=_LABEL_WIDTH)


def _plain_card(card: Card) -> Span:
    return Span(format_card(card), _STYLES[color_of(card)])


def _card(card: Card, is_playable: bool) -> Span:
    code = format_card(card)
    return Span(f"[{code}]" if is_playable else f" {code} ", _STYLES[color_of(card)])


def _in_order(cards: Iterable[Card]) -> list[Card]:
    colors = list(_STYLES)
    return sorted(cards, key=lambda c: (colors.index(color_of(c)), points_of(c), format_card(c)))
