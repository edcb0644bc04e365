"""What is held steady from the third release: runs, deflecting, format 3, and encoding v1."""

import dataclasses

from tests.released import probes
from tests.released import release_657f5f4 as first
from tests.released import release_5709f96 as second
from tests.released.probes import play_on
from unoadventure.bots import first_bot, play, random_bot
from unoadventure.engine import CardKind, Game, Match, Rules
from unoadventure.simulation import simulate, tournament

COMMIT = "9f4418b"


def shuffle_hands(table):
    cards = table.shuffled(card for hand in table.hands for card in hand)
    seats, hands = [*table.others, table.seat], list(table.hands)
    for place, seat in enumerate(seats):
        hands[seat] = cards[place :: len(seats)]
    table.set_hands(hands)


# As that release's manual had them.
SWAP = CardKind(
    name="SwapHands", code="Sw", points=40, wild=True, needs_target=True, effect=first.swap_hands
)
SHUFFLE = CardKind(name="ShuffleHands", code="Sh", points=40, wild=True, effect=shuffle_hands)
RULES = {
    "twins": Rules(multi_play="twins", jump_in=True),
    "runs": Rules.preset("no_mercy", multi_play="number", play_on=True),
    "deflect": Rules(deflect=True, deck=Rules().deck + Rules(deck="Rp Rb Rr P+").deck * 9),
    "deflect house": Rules.preset("no_mercy", deflect=True, jump_in=True, stack_rule="any"),
    "recipe": Rules(deck=Rules().deck + (SWAP.card(), SHUFFLE.card()) * 5, hand_size=4),
}

PACKAGES = second.PACKAGES
COMMANDS = second.COMMANDS

TYPED_UNDER = ("recipe",)
WORDS = "r g red rz 7 1 sw sh s w wild swap shuffle hands with uno"
ENCODED_UNDER = tuple(RULES)
ENCODINGS = (0, 1)

standing = second.standing


def new_records():
    """Yield the name of a rule set and the record of a game or a match that has begun."""
    for seed, name in enumerate([*RULES] * 2):
        game = Game((2, 3, 5)[seed % 3], RULES[name], seed=seed)
        play_on(game, seed, 40)
        yield name, (second.host(game, game, seed) if seed % 2 else game).to_json()
    early_call = Game.from_position(["R1 G1", "B2 B3"], "R5", "Y1 Y2", rules=RULES["twins"], seed=1)
    for move in ("uno", "R1"):
        early_call.apply(move)
        yield "twins", early_call.to_json()
    for seed, name in enumerate(("twins", "deflect", "recipe")):
        match = Match(4, RULES[name], target=90_000, seed=seed)
        match.leave(1)
        play_on(match.game, seed, 10)
        match.rejoin(1)
        play(match.game, [first_bot] * 4)
        match.join()
        match.leave(2)
        yield name, match.to_json()
        play_on(match.next_round(), seed, 10)
        yield name, match.to_json()


def contests():
    """Return the results of two-seat games, which depend only on the seed."""
    bots = [first_bot, random_bot]
    report = simulate(bots, 30, rules=RULES["deflect"], seed=7)
    standings = tournament([*bots, random_bot], 10, seed=7)
    return {
        "simulate": [*report.wins, report.mean_moves, *report.mean_scores],
        "tournament": [list(row) for row in standings.wins],
    }


def json_keys():
    """Return the keys in each kind of JSON that programs read, as paths like "history.kind"."""
    contest = ["--bots", "first", "random", "--games", "4", "--json"]
    samples = {
        "match": Match(2, seed=1).to_dict(0),
        "tournament": second.printed("tournament", *contest),
        "options": dataclasses.asdict(Rules(deck="R1")),
    }
    return second.json_keys() | {name: probes.keys_in(data) for name, data in samples.items()}
