"""Hands laid open, the result of a round, and the scores of a match."""

from collections.abc import Sequence

from unoadventure._common.text import counted, listed, padded, width_of
from unoadventure.cli.playing.game_or_match import game_of
from unoadventure.cli.playing.screen.cards import code_of
from unoadventure.cli.playing.screen.story import ways_out
from unoadventure.cli.terminal.console import Console, Span, words
from unoadventure.engine import Game, Match, sorted_cards


def show_hands(console: Console, game: Game, names: Sequence[str]) -> None:
    width = min(max(map(width_of, names)), 20) + 5
    for seat, hand in enumerate(game.hands):
        spans = [Span(padded(f"    {names[seat]}:", width)), *map(code_of, sorted_cards(hand))]
        points = 0 if game.outcome is None else game.outcome.hand_points[seat]
        if not hand:
            spans += words(ways_out(game.history)[seat] if points else "no cards")
        if points or (hand and game.outcome is not None):
            spans.append(Span(f"({counted(points, 'point')})"))
        console.show(spans, indent=width + 1)


def show_result(console: Console, record: Game | Match, names: Sequence[str]) -> None:
    game = game_of(record)
    outcome = game.outcome
    if outcome is None:
        console.say("The round is not over yet.")
    elif outcome.winner is None:
        console.say("The round ended with no winner.", "bold")
    else:
        winners, points = _team(outcome.winners, names), counted(outcome.score, "point")
        console.say(f"{winners} won the round and scored {points}.", "bold")
        if game.rules.play_on:
            console.say("Places:")
            for place, seat in enumerate(outcome.places, start=1):
                console.write([Span(f"{place:>3}. {names[seat]}")])
    if isinstance(record, Match):
        show_scores(console, record, names)
        if record.winner is not None:
            console.say(f"{_team(record.winners, names)} won the match!", "bold")


def show_scores(console: Console, match: Match, names: Sequence[str]) -> None:
    heading = f"Scores, playing to {match.target}:"
    if console.is_interactive:
        console.say(heading)
        for seat, score in sorted(enumerate(match.scores), key=lambda entry: -entry[1]):
            console.write([Span(f"{score:>6}  {names[seat]}")])
        return
    scores = [f"{names[seat]} {score}" for seat, score in enumerate(match.scores)]
    spans = [Span(f"{score},") for score in scores[:-1]] + [Span(scores[-1])]
    console.show([*words(heading), *spans], indent=2)


def _team(seats: Sequence[int], names: Sequence[str]) -> str:
    return listed((names[seat] for seat in seats), "and")
