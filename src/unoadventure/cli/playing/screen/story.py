"""What has happened, in sentences: events, cards gained, and how a round ended."""

import re
from collections.abc import Iterable, Sequence

from unoadventure import Card
from unoadventure._common.columns import padded, width_of
from unoadventure._common.text import color_name, counted
from unoadventure.cli.playing.rounds import game_of
from unoadventure.cli.playing.screen.colors import STYLES, code_of, color_code
from unoadventure.cli.terminal.console import Console, Span, words
from unoadventure.engine import Event, Game, Match, format_card, sorted_cards

_NAME_MARK = re.compile(r"<(\d+)>")


def show_events(console: Console, events: Iterable[Event], names: Sequence[str]) -> None:
    # The names go in last, so that a player called "red" or "R5" is not taken for a card.
    marks = [f"<{seat}>" for seat in range(len(names))]
    for event in events:
        spans = [_painted(word, event) for word in event.describe(marks).split(" ")]
        named = [Span(_NAME_MARK.sub(lambda mark: names[int(mark[1])], t), s) for t, s in spans]
        console.show([Span(" "), *named], indent=4)


def _painted(word: str, event: Event) -> Span:
    bare = word.rstrip(".,:;")
    for card in (event.card, *(event.cards or ())):
        if card is not None and bare == format_card(card):
            return Span(word, code_of(card).style)
    if event.color is not None and bare == color_name(event.color):
        with_code = word.replace(bare, f"{bare} ({color_code(event.color)})")
        return Span(with_code, STYLES[event.color])
    return Span(word)


def show_cards(console: Console, label: str, cards: Sequence[Card]) -> None:
    if cards:
        console.show([Span(" "), *words(label), *map(code_of, cards)], indent=4)


def show_hands(console: Console, game: Game, names: Sequence[str]) -> None:
    width = min(max(map(width_of, names)), 20) + 5
    for seat, hand in enumerate(game.hands):
        spans = [Span(padded(f"    {names[seat]}:", width)), *map(code_of, sorted_cards(hand))]
        if not hand:
            spans += words("no cards")
        if game.outcome is not None and (hand or game.outcome.hand_points[seat]):
            spans.append(Span(f"({counted(game.outcome.hand_points[seat], 'point')})"))
        console.show(spans, indent=width + 1)


def show_result(console: Console, record: Game | Match, names: Sequence[str]) -> None:
    game = game_of(record)
    outcome = game.outcome
    if outcome is None:
        console.say("The round is not over yet.")
    elif outcome.winner is None:
        console.say("The round ended with no winner.", "bold")
    else:
        winners, points = _listed(outcome.winners, names), counted(outcome.score, "point")
        console.say(f"{winners} won the round and scored {points}.", "bold")
        if game.rules.play_on:
            console.say("Places:")
            for place, seat in enumerate(outcome.places, start=1):
                console.write([Span(f"{place:>3}. {names[seat]}")])
    if isinstance(record, Match):
        show_scores(console, record, names)
        if record.winner is not None:
            console.say(f"{_listed(record.winners, names)} won the match!", "bold")


def show_scores(console: Console, match: Match, names: Sequence[str]) -> None:
    scores = [f"{names[seat]} {score}" for seat, score in enumerate(match.scores)]
    spans = [Span(f"{score},") for score in scores[:-1]] + [Span(scores[-1])]
    console.show([*words(f"Scores, playing to {match.target}:"), *spans], indent=2)


def _listed(seats: Sequence[int], names: Sequence[str]) -> str:
    *others, last = (names[seat] for seat in seats)
    return f"{', '.join(others)} and {last}" if others else last
