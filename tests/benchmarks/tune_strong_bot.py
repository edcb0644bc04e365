"""Tune strong_bot: `python -m tests.benchmarks.tune_strong_bot [NETWORK ...]`. Needs NumPy.

It rewrites the files in bots/strong/tuned/, one network at a time, on one core.

In each round a learner plays a batch of games. It is strong_bot, but wherever the network being
tuned has the choice, it picks at random, the more often the higher a move's score. A second
network, the critic, sees every hand and estimates the chance of winning, and so how much better or
worse than expected each choice turned out. ppo.py then moves the scores that way.

Game number n is dealt from the seed `FIRST_SEED + n`, so none is a game of the `strength`
benchmark, whose seeds start at 2026 * 2**64.
"""

import argparse
from dataclasses import dataclass
from math import exp, nan
from pathlib import Path
from random import Random

import numpy as np

from tests.benchmarks.ppo import Experience, Net, improve
from unoadventure import JokerCard
from unoadventure.bots import advance, first_bot, random_bot, strong, strong_bot
from unoadventure.bots.strong.bot import move_or_choice
from unoadventure.bots.strong.position import deck_for
from unoadventure.bots.strong.scoring import Network
from unoadventure.engine import Game, Move, Rules

FIRST_SEED = 1_000_000
CRITICS_UNITS = 32
CRITICS_HEAD_START = 2  # Rounds.
RATE = 0.006

SIMPLE, CLASSIC, DUEL, ADVENTURE, NO_MERCY = map(
    Rules.preset, ["simple", "classic", "duel", "adventure", "no_mercy"]
)
HOUSES = [
    Rules(seven_zero=True),
    Rules(stacking=True),
    Rules(seven_zero=True, stacking=True, jump_in=True, draw_until_playable=True),
    Rules(hand_limit=12),
]
BLUFFS = Rules(deck=CLASSIC.deck + (JokerCard(4),) * 8)  # Three times the challenges to learn from.
TEAMS = [Rules(teams=2), Rules(teams=2, seven_zero=True), Rules.preset("no_mercy", teams=2)]

# first_bot names the colour that it holds, as people do, so it punishes what only beats chance.
MOSTLY_RANDOM = [random_bot] * 7 + [first_bot]


@dataclass(frozen=True)
class Course:
    """How one network is tuned. Each game takes its rules, seats and opponents from the lists."""

    rounds: int
    rules: list
    seats: list
    opponents: list
    starts_from: str | None = None
    games: int = 1000  # In each round.
    units: int = 10
    # In wins. Hoarding cards wins a little more, in far longer games.
    price_of_holding_back: float = 0.008


COURSES = {
    "duel": Course(250, [SIMPLE] * 14 + [DUEL, ADVENTURE], [2], MOSTLY_RANDOM),
    "crowd": Course(
        300,
        [SIMPLE],
        [4] * 14 + [3, 6],
        [random_bot] * 15 + [first_bot],
        games=2000,  # A choice counts for less in a crowd, so luck hides more of its worth.
        units=6,  # More play no better here, and cost time.
        price_of_holding_back=0.003,
    ),
    "duel_harsh": Course(150, [NO_MERCY] * 8 + HOUSES, [2], MOSTLY_RANDOM, "duel"),
    "crowd_harsh": Course(60, [NO_MERCY] * 4 + HOUSES, [3, 4, 4, 5], MOSTLY_RANDOM, "duel_harsh"),
    "teams": Course(40, TEAMS, [4], MOSTLY_RANDOM, "crowd_harsh"),
    # The plain bots bluff whenever they can, and strong_bot never does.
    "challenge": Course(150, [BLUFFS], [2, 2, 4], [random_bot, first_bot, strong_bot, strong_bot]),
}


class Learner:
    """A bot that explores one network's choices, and notes them. Without rows, it picks evenly."""

    def __init__(self, name, rows):
        self.name, self.course, self.network = name, COURSES[name], Network(rows)
        self.game = None
        self.features, self.decisions, self.facts, self.results = [], [], [], []

    def __call__(self, view, rng):
        choice = move_or_choice(view, rng)
        if isinstance(choice, Move):
            return choice
        if choice.network != self.name:
            return strong_bot(view, rng)
        scores = list(map(self.network.score, choice.features))
        best = max(scores)
        odds = [exp(score - best) for score in scores]
        [chosen] = rng.choices(range(len(odds)), odds)
        holds_back = choice.moves[chosen].card is None and choice.moves[0].card is not None
        price = self.course.price_of_holding_back * holds_back
        self.features += choice.features
        self.decisions.append((len(odds), chosen, odds[chosen] / sum(odds), price))
        self.facts.append(facts_for_the_critic(self.game, view))
        self.results.append(nan)
        return choice.moves[chosen]

    def play(self, seed):
        """Play one game, and tell whether it was won."""
        course, rng = self.course, Random(seed)
        seats, decisions_before = rng.choice(course.seats), len(self.results)
        self.game, seat = Game(seats, rng.choice(course.rules), seed=seed), rng.randrange(seats)
        bots = [rng.choice(course.opponents)] * seats
        bots[seat] = self
        advance(self.game, bots, rng, max_moves=1000)
        won = self.game.outcome is not None and seat in self.game.outcome.winners
        if len(self.results) > decisions_before:
            self.results[-1] = won
        return won

    def experience(self):
        counts, chosen, chances, prices = map(np.array, zip(*self.decisions, strict=True))
        features, facts = np.array(self.features, np.float32), np.array(self.facts, np.float32)
        return Experience(features, counts, chosen, chances, prices, facts, np.array(self.results))


def facts_for_the_critic(game, view):
    """It may peek at the hands, as it chooses no move."""
    rules, others, hands = view.rules, view.others, game.hands
    deck = deck_for(rules, duel=len(others) == 1)
    fitting = deck.traits[view.top].followers[view.color]
    facts = [1 / len(others), view.pending_draw, view.decision == "drawn_card"]
    facts += [rules.hand_limit, rules.stacking, rules.seven_zero, rules.voluntary_draw]
    sorts = [deck.wilds, deck.drawing_wilds, deck.numbers, deck.of_color[view.color]]
    sorts += [deck.drawing_at_least[1], deck.exchangers]
    for seat in (view.seat, *others[:2], *others[2:][-1:]):
        hand, size = deck.set_of(hands[seat]), len(hands[seat])
        facts += [size, 1 / size, hand & fitting != 0, (hand & deck.wilds).bit_count() / size]
        facts += [(hand & cards).bit_count() for cards in sorts]
        facts.append(len([1 for cards in deck.colors if hand & cards]))
    return facts + [0] * (51 - len(facts))


def tune(name, rounds, games_per_round, folder, resume):
    course, rng = COURSES[name], np.random.default_rng(0)
    start = name if resume else course.starts_from
    rows = np.empty(0) if start is None else np.loadtxt(folder / f"{start}.csv", delimiter=",")
    actor = critic = None
    for done in range(rounds):
        learner = Learner(name, [] if actor is None else actor.rows().tolist())
        first = FIRST_SEED + done * games_per_round
        wins = [learner.play(seed) for seed in range(first, first + games_per_round)]
        experience = learner.experience()
        if actor is None:  # The first round only shows how the inputs vary.
            actor = Net(experience.features, course.units, rng)
            critic = Net(experience.facts, CRITICS_UNITS, rng)
            if len(rows):
                actor.take_over(rows)
        rate = RATE * min(1, 1.5 * (1 - done / rounds))
        improve(actor, critic, experience, rate, rng, critic_only=done < CRITICS_HEAD_START)
        print(f"{name}, round {done + 1} of {rounds}: won {np.mean(wins):.1%}", flush=True)
        np.savetxt(folder / f"{name}.csv", actor.rows(), fmt="%.3f", delimiter=",")


def main(arguments=None):
    parser = argparse.ArgumentParser(description="Tune the networks of strong_bot.")
    parser.add_argument("networks", nargs="*", metavar="NETWORK", help=", ".join(COURSES))
    parser.add_argument("--rounds", type=int, help="instead of each network's own number")
    parser.add_argument("--games", type=int, help="in each round, likewise")
    parser.add_argument("--output", type=Path, default=Path(strong.__file__).with_name("tuned"))
    parser.add_argument("--resume", action="store_true", help="go on from the present weights")
    options = parser.parse_args(arguments)
    if unknown := set(options.networks) - set(COURSES):
        parser.error(f"unknown network {min(unknown)!r}: choose from {', '.join(COURSES)}")
    for name in options.networks or COURSES:
        rounds, games = options.rounds or COURSES[name].rounds, options.games or COURSES[name].games
        tune(name, rounds, games, options.output, options.resume)


if __name__ == "__main__":
    main()
