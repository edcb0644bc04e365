"""What holds at every step of any game, under any rules."""

import random
from collections import Counter
from itertools import chain

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.engine.helpers import OWN_CARDS, OWN_DECK, play_at_random, snapshot
from unoadventure.engine import Game, IllegalMoveError, Rules, format_card, parse_move

FLAGS = "voluntary_draw reverse_skips wild_skips stacking seven_zero jump_in draw_until_playable"
# Few colours and many action cards, so that stacks, jump-ins and reshuffles come often.
CROWDED = Rules(deck="R0 R7 Rb Rr Rp Gp G7 Cx P+ P2 " * 3 + "B1").deck

any_rules = st.builds(
    Rules,
    deck=st.sampled_from([Rules().deck, OWN_DECK, CROWDED, CROWDED + OWN_CARDS]),
    hand_size=st.sampled_from([3, 2, 1]),
    opening=st.sampled_from(["act", "ignore", "yellow_zero"]),
    drawn_card=st.sampled_from(["may_play", "must_play", "keep"]),
    wild_draw_four=st.sampled_from(["challenge", "strict", "free"]),
    uno_penalty=st.sampled_from([2, 0, 5]),
    **dict.fromkeys(FLAGS.split(), st.booleans()),
)


def all_cards(game):
    return Counter(chain(game.draw_pile, game.discard_pile, *game.hands))


class AnyGame(RuleBasedStateMachine):
    @initialize(rules=any_rules, players=st.integers(2, 10), seed=st.integers())
    def deal(self, rules, players, seed):
        self.seats, self.rng = range(players), random.Random(seed)
        self.game = Game(players, rules, seed=seed, first=seed % players)
        extra = Rules(deck="Y0").deck if rules.opening == "yellow_zero" else ()
        self.cards = Counter(rules.deck + extra)

    def options(self):
        return [(seat, move) for seat in self.seats for move in self.game.legal_moves(seat)]

    @rule(count=st.integers(1, 6))
    def any_seats_move(self, count):
        for _ in range(count):
            if self.game.outcome is None:
                seat, move = self.rng.choice(self.options())
                self.game.apply(move, seat=seat)

    @rule()
    def every_listed_move_applies_and_parses_back(self):
        for seat, move in self.options():
            assert parse_move(str(move), self.game.rules) == move
            twin = self.game.copy()
            twin.apply(str(move), seat=seat)
            assert all_cards(twin) == self.cards

    @rule()
    def every_other_move_is_refused(self):
        game, seat = self.game, self.rng.choice(self.seats)
        texts = ["draw", "pass", "challenge", "catch", "uno", "Gz"]
        for card in {*game.hands[seat][:4], *game.draw_pile[:1], game.top}:
            name = format_card(card) + ("" if getattr(card, "color", None) else " Bz")
            texts += [name + ending for ending in ("", " uno", " swap 0", " swap 1 uno")]
        before = snapshot(game)
        for move in (parse_move(text, game.rules) for text in texts):
            is_a_spare_call = move.uno and not game.rules.uno_penalty
            if move not in game.legal_moves(seat) and not is_a_spare_call:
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
    def a_view_does_not_depend_on_where_the_hidden_cards_are(self):
        seat, twin = self.rng.choice(self.seats), self.game.copy()
        state = twin._state
        piles = [state.draw_pile, *state.hands[:seat], *state.hands[seat + 1 :]]
        hidden = list(chain(*piles))
        self.rng.shuffle(hidden)
        for pile in piles:
            pile[:] = [hidden.pop() for _ in pile]
        assert twin.view(seat) == self.game.view(seat)

    @rule()
    def a_guess_from_a_view_has_that_view(self):
        for view in map(self.game.view, self.seats):
            if view.decision is not None:
                guess = Game.from_view(view, self.rng)
                assert guess.view(view.seat) == view
                assert all_cards(guess) == self.cards

    @invariant()
    def no_card_is_made_or_lost(self):
        assert all_cards(self.game) == self.cards

    @invariant()
    def someone_can_move_until_the_end(self):
        moves = self.game.legal_moves()
        assert len(set(moves)) == len(moves)
        assert bool(moves) == bool(self.game.legal_moves(self.game.next_to_ask))
        assert bool(moves) == (self.game.outcome is None)


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(max_examples=120, stateful_step_count=25)
