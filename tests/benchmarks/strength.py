"""How often the bots win, on a seed that no tuning has used."""

from concurrent.futures import ProcessPoolExecutor

from unoadventure.bots import first_bot, random_bot, strong_bot
from unoadventure.engine import Rules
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
]


def strength():
    with ProcessPoolExecutor() as pool:
        for preset, bot, opponent, count in MATCHES:
            bots, rules = [bot] + [opponent] * count, Rules.preset(preset)
            report = simulate(bots, GAMES, rules=rules, seed=SEED, executor=pool)
            low, high = report.intervals[0]
            yield (
                f"{preset}: {bot.__name__} against {count} {opponent.__name__}",
                f"{report.win_rates[0]:.1%} ({low:.1%} to {high:.1%})",
            )
