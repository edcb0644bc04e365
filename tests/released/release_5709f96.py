"""What is held steady from the second release: No Mercy, the host's calls, format 2, and JSON."""

import contextlib
import io
import json
import tempfile
from pathlib import Path

from tests.released import probes
from tests.released import release_657f5f4 as first
from tests.released.probes import digest, number, play_on
from unoadventure import ColorEnum
from unoadventure.bots import first_bot, play
from unoadventure.cli import main
from unoadventure.engine import (
    CardKind,
    Game,
    IllegalMoveError,
    Match,
    Rules,
)

COMMIT = "5709f96"

SWEEP = CardKind(name="Sweep", code="v", points=30, discards_color=True)
NO_MERCY_DECK = Rules.preset("no_mercy").deck
RULES = {
    "no_mercy": Rules.preset("no_mercy"),
    "places": Rules.preset("no_mercy", play_on=True, jump_in=True, hand_size=3, hand_limit=12),
    "teams": Rules(teams=2, play_on=True, hand_size=3, last_card="no_wild", opening="number"),
    "mixed": Rules(deck=NO_MERCY_DECK, hand_size=4, stack_rule="any", **first.HOUSE),
    "numbers last": Rules(deck=NO_MERCY_DECK, wild_draw_four="strict", last_card="number"),
    "own cards": Rules(deck=Rules().deck + tuple(map(SWEEP.card, ColorEnum)) * 3, hand_size=5),
}

PACKAGES = (*first.PACKAGES, ".checker")
COMMANDS = (*first.COMMANDS, "check", "tournament")

TYPED_UNDER = ("no_mercy",)
WORDS = "r g red rz 4 10 p pr cr f e a +4 +6 d4 w wild draw reverse skip all roulette uno"
ENCODED_UNDER = ("no_mercy", "places", "own cards")
ENCODINGS = (0,)


def standing(game):
    """Where a game stands, with what the first release could not tell."""
    outcome, challenge = game.outcome, game.open_challenge
    details = [
        # A roulette's penalty lists its cards in later releases.
        [e.jump_in, e.receivers, e.kind != "penalty" and e.cards and probes.text(e.cards)]
        for e in probes.released_events(game)
    ]
    return probes.standing(game) | {
        "seats": list(game.seats),
        "challenge": challenge and list(vars(challenge).values()),
        "places": outcome and [list(outcome.places), list(outcome.winners)],
        "details": digest(details),
    }


def host(table, game, seed):
    """Play a little, with calls by the host among the moves."""
    for step in range(4):
        play_on(game, [seed, step], 9)
        seat = number(seed, step, len(game.hands))
        call, *arguments = [("penalize", seat, 2), ("join",), ("leave", seat), ("join",)][step]
        with contextlib.suppress(IllegalMoveError):
            getattr(table, call)(*arguments)
    return table


def new_records():
    """Yield the name of a rule set and the record of a game or a match that has begun."""
    for seed, name in enumerate([*RULES] * 2):
        game = Game((4, 12, 6, 2, 4)[seed % 5], RULES[name], seed=seed)
        yield name, (host(game, game, seed) if seed % 4 else play_on(game, seed, 50)).to_json()
    ended = play_on(Game(3, RULES["no_mercy"], seed=1), 1, 5)
    ended.end()
    yield "no_mercy", ended.to_json()
    for seed, name in enumerate(("no_mercy", "places", "teams")):
        match = Match(6, RULES[name], target=90_000, seed=seed, scores=[5, 0, 0, 7, 0, 0])
        game = host(match, match.game, seed).game
        play(game, [first_bot] * len(game.hands))
        match.leave(match.seats[1])
        yield name, match.to_json()
        play_on(match.next_round(), seed, 10)
        yield name, match.to_json()


def json_keys():
    """Return the keys in each kind of JSON that programs read, as paths like "history.kind"."""
    game = Game.from_position(["P+ R1", "B2"], "R5", "Y1 " * 9)
    game.apply("P+ Gz")
    over = game.copy()
    over.end()
    contest = ["--bots", "first", "random", "--games", "4", "--json"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "uno.py").write_text("class Card: ...\nclass Player: ...\n")
        checked = printed("check", folder, "--json")
    samples = {
        "to_dict": [game.to_dict(1), game.to_dict(), over.to_dict(0)],
        "check": checked,
        "simulate": printed("simulate", *contest),
    }
    return {name: probes.keys_in(sample) for name, sample in samples.items()}


def printed(*words):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        main(words)
    return json.loads(output.getvalue())
