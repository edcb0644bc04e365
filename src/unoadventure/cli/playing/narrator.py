"""Keeping track of what the people have been told, so that each hears all that they missed."""

from dataclasses import dataclass, field
from itertools import groupby
from time import sleep

from unoadventure import Card
from unoadventure.cli.playing.roster import Roster
from unoadventure.cli.playing.screen import story, table
from unoadventure.cli.terminal.console import Console
from unoadventure.engine import Game, View


@dataclass
class _Missed:
    """What has happened to one person since they last saw their hand. Places are in the history."""

    seen_up_to: int
    noted_up_to: int
    new_cards: list[Card] = field(default_factory=list)
    cards_gone_again: list[Card] = field(default_factory=list)


class Narrator:
    """Tells one round. A round under way is told from the people's last cards or draws.

    At a terminal it waits `pace` seconds before it tells of each bot's doings for the first time.
    """

    def __init__(self, console: Console, game: Game, roster: Roster, pace: float) -> None:
        self._console = console
        self._game = game
        self._roster = roster
        self._pace = pace if console.is_interactive else 0
        self._stale = len(game.history)  # The events before this place are no news to anyone.
        dealt_in = roster.people[: len(game.hands)]  # Others have joined for the next round.
        self._missed = {seat: _Missed(0, 0) for seat in dealt_in}
        for place, event in enumerate(game.history):
            if event.seat in self._missed and event.kind in ("play", "draw"):
                self._missed[event.seat] = _Missed(place, place)
        self._told = min(missed.seen_up_to for missed in self._missed.values())

    def take_note(self) -> None:
        """Note the cards that have come to each person. The next move may take them away again."""
        for seat, missed in self._missed.items():
            view, count = self._game.view(seat), 0
            events, hand = view.history_since(missed.noted_up_to), view.hand
            missed.noted_up_to += len(events)
            for event in events:
                if event.kind in ("draw", "penalty") and event.seat == seat:
                    count += event.count or 0
                elif event.kind == "hands_moved" and event.receivers is None:
                    missed.cards_gone_again += [c for c in missed.new_cards if c not in hand]
                    missed.new_cards, count = [], 0  # Any card of the hand may be an old one.
                elif seat in (receivers := event.receivers or ()) and receivers[seat] != seat:
                    missed.cards_gone_again += missed.new_cards
                    missed.new_cards, count = [], len(hand)
            missed.new_cards += hand[-count:] if count else ()

    def tell_news(self) -> None:
        news = self._game.history_since(self._told)
        if news:
            self._console.say()
        for seat, group in groupby(news, key=lambda event: event.seat):
            is_a_bot = seat is not None and seat not in self._roster.people
            if self._pace and is_a_bot and self._told >= self._stale:
                sleep(self._pace)
            events = list(group)
            story.show_events(self._console, events, self._roster.names)
            self._told += len(events)
        self._stale = max(self._stale, self._told)

    def hurry(self) -> None:
        """Tell the rest of the round without waiting."""
        self._pace = 0

    def start_again(self) -> None:
        """The screen is blank: go back to what the person who has waited longest saw last."""
        waiting = [missed for seat, missed in self._missed.items() if seat in self._game.seats]
        self._told = min([self._told, *(missed.seen_up_to for missed in waiting)])

    def show_seat(self, view: View) -> None:
        self._catch_up(view.seat)
        whose = self._roster.whose(view.seat, "Your")
        table.show_table(self._console, view, self._roster.names, whose)

    def tell_all(self) -> None:
        for seat in self._missed:
            self._catch_up(seat)
        self._console.say()

    def _catch_up(self, seat: int) -> None:
        self.take_note()
        self.tell_news()
        if seat not in self._game.seats:
            return  # They have no hand any more.
        missed, whose = self._missed[seat], self._roster.whose(seat, "your")
        story.show_cards(
            self._console, f"Came into {whose} hand, and left it again:", missed.cards_gone_again
        )
        story.show_cards(self._console, f"New in {whose} hand:", missed.new_cards)
        self._missed[seat] = _Missed(self._told, self._told)
