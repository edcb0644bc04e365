"""What holds at every step of any game, under any rules, whatever the host does."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.engine.helpers import OWN_CARDS, OWN_DECK, make_moves, play_at_random, snapshot
from unoadventure.engine import (
    Game,
    IllegalMoveError,
    Match,
    Rules,
    color_of,
    format_card,
    parse_move,
    possible_moves,
)

FLAGS = "voluntary_draw reverse_skips wild_skips stacking seven_zero jump_in draw_until_playable"
# Few colours and many action cards, so that stacks, jump-ins and reshuffles come often.
CROWDED = Rules(deck="R0 R7 R5 G5 Rb Rr Rp Gp G7 Cx P+ P2 " * 5 + "B1").deck
MERCILESS = Rules(deck="R0 R7 Ra Ga Re Rf Gp Pr Cr P10 Sw Sh " * 5 + "B1").deck

any_rules = st.builds(
    Rules,
    deck=st.sampled_from([MERCILESS, Rules().deck, OWN_DECK, CROWDED, CROWDED + OWN_CARDS]),
    hand_size=st.sampled_from([3, 2, 1]),
    opening=st.sampled_from(["act", "ignore", "yellow_zero", "number"]),
    drawn_card=st.sampled_from(["may_play", "must_play", "keep"]),
    wild_draw_four=st.sampled_from(["challenge", "strict", "free"]),
    uno_penalty=st.sampled_from([2, 0, 5]),
    stack_rule=st.sampled_from(["same", "higher", "any"]),
    last_card=st.sampled_from(["any", "no_wild", "number"]),
    multi_play=st.sampled_from(["number", "off", "twins"]),
    hand_limit=st.sampled_from([0, 4, 9]),
    teams=st.sampled_from([0, 0, 2, 3]),
    **dict.fromkeys([*FLAGS.split(), "play_on", "deflect"], st.booleans()),
)


def all_cards(game):
    return Counter(chain(game.draw_pile, game.discard_pile, *game.hands))


def may_call_early(game, seat):
    """Try each play. One that moves hands or knocks out is judged by what it lays down."""

    def cards_left(move):
        twin = game.copy()
        twin.apply(move)
        discarded = [
            event.count
            for event in twin.history_since(len(game.history))
            if event.kind == "discard"
        ]
        return len(game.hands[seat]) - 1 - sum(discarded)

    plays = [move for move in game.legal_moves() if move.kind == "play"]
    return seat == game.turn and 1 in map(cards_left, plays)


class AnyGame(RuleBasedStateMachine):
    @initialize(rules=any_rules, players=st.integers(2, 15), seed=st.integers())
    def deal(self, rules, players, seed):
        players = max(rules.teams, players - players % (rules.teams or 1))
        self.rng = random.Random(seed)
        self.game = Game(players, rules, seed=seed, first=seed % players)
        extra = Rules(deck="Y0").deck if rules.opening == "yellow_zero" else ()
        self.cards = Counter(rules.deck + extra)

    @property
    def seats(self):
        return range(len(self.game.hands))

    def options(self):
        return [(seat, move) for seat in self.seats for move in self.game.legal_moves(seat)]

    def any_call(self):
        seat = self.rng.choice([self.game.turn, self.rng.choice(self.seats)])
        calls = [f"leave {seat}", "join", f"penalize {seat} {self.rng.randint(1, 3)}"] * 5
        return f"host: {self.rng.choice([*calls, 'end'])}"

    @rule(count=st.integers(1, 12))
    def any_seats_move(self, count):
        for _ in range(count):
            if self.game.outcome is None:
                seat, move = self.rng.choice(self.options())
                self.game.apply(move, seat=seat)

    @precondition(lambda self: may_call_early(self.game, self.game.turn))
    @rule()
    def the_seat_on_turn_calls_early(self):
        self.game.apply("uno")

    @rule()
    def the_host_makes_a_call_or_changes_nothing(self):
        before = snapshot(self.game)
        try:
            make_moves(self.game, self.any_call())
        except IllegalMoveError:
            assert snapshot(self.game) == before

    @precondition(lambda self: self.game.outcome is None)
    @rule()
    def undo_after_anything_gives_back_the_same_record_and_views(self):
        game, before = self.game, (snapshot(self.game), self.game.to_json())
        for step in ("{}: {}".format(*self.rng.choice(self.options())), self.any_call()):
            with suppress(IllegalMoveError):
                make_moves(game, step, "host: undo")
            assert (snapshot(game), game.to_json()) == before

    @rule()
    def every_listed_move_applies_and_parses_back(self):
        rules = self.game.rules
        possible = possible_moves(15, rules)
        for seat, move in self.options():
            assert parse_move(str(move), rules) == move
            assert move in possible or move.target >= 15
            twin = self.game.copy()
            twin.apply(str(move), seat=seat)
            assert all_cards(twin) == self.cards

    @rule()
    def every_other_move_is_refused(self):
        game, seat = self.game, self.rng.choice(self.seats)
        texts = ["draw", "pass", "challenge", "catch", "uno", "Gz"]
        for card in {*game.hands[seat][:4], *game.draw_pile[:1], game.top}:
            name = format_card(card) + (" Bz" if color_of(card) is None else "")
            texts += [name + ending for ending in ("", " uno", " swap 0", " swap 1 uno")]
        before, legal = snapshot(game), game.legal_moves(seat)
        if may_call_early(game, seat):
            texts.remove("uno")
        for move in (parse_move(text, game.rules) for text in texts):
            if (move if game.rules.uno_penalty else replace(move, uno=False)) not in legal:
                with pytest.raises(IllegalMoveError):
                    game.apply(move, seat=seat)
        assert snapshot(game) == before

    @rule(seed=st.integers())
    def a_copy_and_a_reloaded_record_go_on_the_same_way(self, seed):
        twins = [self.game.copy(), Game.from_json(self.game.to_json(), rules=self.game.rules)]
        play_at_random(self.game, random.Random(seed), 3)
        for twin in twins:
            assert snapshot(play_at_random(twin, random.Random(seed), 3)) == snapshot(self.game)

    @rule()
    def what_a_seat_is_told_does_not_depend_on_where_the_hidden_cards_are(self):
        seat, twin = self.rng.choice(self.seats), self.game.copy()
        state = twin._state
        piles = [state.draw_pile, *state.hands[:seat], *state.hands[seat + 1 :]]
        hidden = list(chain(*piles))
        self.rng.shuffle(hidden)
        for pile in piles:
            pile[:] = [hidden.pop() for _ in pile]
        assert twin.view(seat) == self.game.view(seat)
        assert (twin.to_dict(seat), twin.to_dict()) == (
            self.game.to_dict(seat),
            self.game.to_dict(),
        )

    @precondition(lambda self: self.game.outcome is None)
    @rule()
    def a_guess_from_any_view_has_that_view_and_can_go_on(self):
        for view in map(self.game.view, self.seats):
            guess = Game.from_view(view, self.rng)
            assert guess.view(view.seat) == view
            assert all_cards(play_at_random(guess, self.rng, 2)) == self.cards

    @invariant()
    def no_card_is_made_or_lost(self):
        assert all_cards(self.game) == self.cards

    @invariant()
    def someone_can_move_until_the_end(self):
        moves = self.game.legal_moves()
        assert len(set(moves)) == len(moves)
        assert bool(moves) == bool(self.game.legal_moves(self.game.next_to_ask))
        assert bool(moves) == (self.game.outcome is None)

    @invariant()
    def a_seat_that_is_out_has_no_cards_and_is_never_asked(self):
        game = self.game
        assert game.seats == tuple(seat for seat in self.seats if game.hands[seat])
        assert {seat for seat, _ in self.options()} <= set(game.seats)
        if game.outcome is not None:
            assert sorted(game.outcome.places) == list(self.seats)


class AnyMatch(RuleBasedStateMachine):
    """Each step is refused, or else undone, made again and saved. Play goes on from the save."""

    @initialize(rules=any_rules, seed=st.integers())
    def deal(self, rules, seed):
        players = 2 * rules.teams or 2 + seed % 3
        self.rng = random.Random(seed)
        self.match = Match(players, rules, target=200, seed=seed)
        self.present = set(range(players))

    def all_of(self, match):
        return match.to_json(), [match.to_dict(seat) for seat in range(len(match.scores))]

    def step(self, text):
        match, before = self.match, self.all_of(self.match)
        try:
            make_moves(match.copy(), text)
        except IllegalMoveError:
            with pytest.raises(IllegalMoveError):
                make_moves(match, text)
            assert self.all_of(match) == before
            return False
        assert self.all_of(make_moves(match, text, "host: undo")) == before
        self.match = Match.from_json(make_moves(match, text).to_json(), rules=match.rules)
        assert self.all_of(self.match) == self.all_of(match)
        return True

    @rule(count=st.integers(1, 4))
    def seats_move_or_call(self, count):
        for _ in range(count):
            seat = self.match.game.next_to_ask
            self.step(f"{seat}: {self.rng.choice(['uno', *self.match.game.legal_moves(seat)])}")

    @rule(call=st.sampled_from(["leave", "rejoin", "join", "end"]))
    def the_host_calls(self, call):
        newcomer = len(self.match.scores)
        seat = self.rng.choice(sorted(set(range(newcomer)) - self.present) or [0])
        if call == "leave" and self.step(f"host: leave {(seat := self.rng.randrange(newcomer))}"):
            self.present.remove(seat)
        elif call == "rejoin" and self.step(f"host: rejoin {seat}"):
            self.present.add(seat)
        elif call == "join" and self.step("host: join"):
            self.present.add(newcomer)
        elif call == "end":
            self.step("host: end")

    @precondition(lambda self: self.match.game.outcome and self.match.winner is None)
    @rule()
    def the_next_round_is_dealt_to_those_present(self):
        scores = self.match.scores
        game = self.match.next_round()
        assert {
            *game.seats,
            *(e.seat for e in game.history if e.kind == "knocked_out"),
        } == self.present
        assert game.outcome or self.match.scores == scores

    @invariant()
    def the_seats_are_those_that_came_and_did_not_go(self):
        assert self.match.seats == tuple(sorted(self.present))
        assert self.match.game.outcome or self.present >= set(self.match.game.seats)


pytestmark = pytest.mark.slow
TestAnyMatch = AnyMatch.TestCase
TestAnyMatch.settings = settings(max_examples=20, stateful_step_count=15)
TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(max_examples=75, stateful_step_count=25)
