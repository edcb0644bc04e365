"""How often the bots win, on a seed that no tuning has used, and how often nobody does."""

from concurrent.futures import ProcessPoolExecutor

from unoadventure.bots import first_bot, play, random_bot, strong_bot
from unoadventure.engine import Game, Rules, kind_of
from unoadventure.simulation import simulate

GAMES = 20_000
SEED = 2026

MATCHES = [
    ("simple", first_bot, random_bot, 1),
    ("simple", strong_bot, random_bot, 1),
    ("simple", strong_bot, random_bot, 3),
    ("simple", strong_bot, first_bot, 1),
    ("classic", strong_bot, random_bot, 1),
    ("classic", strong_bot, random_bot, 3),
    ("duel", strong_bot, random_bot, 1),
    ("adventure", strong_bot, random_bot, 1),
    ("no_mercy", strong_bot, random_bot, 1),
    ("no_mercy", strong_bot, random_bot, 3),
    ("swap_hands", strong_bot, random_bot, 1),
    ("shuffle_hands", strong_bot, random_bot, 1),
]
HOUSE_RULES = [("multi_play", "twins"), ("multi_play", "number"), ("deflect", True)]


def win_rate(bots, rules, pool):
    report = simulate(bots, GAMES, rules=rules, seed=SEED, executor=pool)
    low, high = report.intervals[0]
    return f"{report.win_rates[0]:.1%} ({low:.1%} to {high:.1%})"


def strength():
    with ProcessPoolExecutor() as pool:
        for preset, bot, opponent, count in MATCHES:
            yield (
                f"{preset}: {bot.__name__} against {count} {opponent.__name__}",
                win_rate([bot] + [opponent] * count, Rules.preset(preset), pool),
            )


def house_rules():
    with ProcessPoolExecutor() as pool:
        for option, value in HOUSE_RULES:
            rules = Rules.preset("simple", **{option: value})
            yield (
                f"simple, {option}={value!r}: strong_bot against 1 random_bot",
                win_rate([strong_bot, random_bot], rules, pool),
            )


def endless(rounds=150, seats=15):
    """With no other card left to draw, each victim of a Draw Two draws its twin and jumps in."""
    looping = 0
    for seed in range(rounds):
        game = Game(seats, Rules(jump_in=True), seed=seed)
        if play(game, [random_bot] * seats, seed=seed) is None:
            plays = [event for event in game.history_since(-1000) if event.kind == "play"]
            looping += all(event.jump_in and kind_of(event.card).draws == 2 for event in plays)
    yield f"jump_in, {seats} random_bots: rounds stuck on a Draw Two", f"{looping} of {rounds}"
