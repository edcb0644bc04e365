"""What is held steady from the first release: its rule sets and records in format 1."""

from itertools import chain

from tests.released import probes
from tests.released.probes import play_on
from unoadventure import ColorEnum
from unoadventure.bots import first_bot, play
from unoadventure.engine import CardKind, Game, Match, Rules

COMMIT = "657f5f4"


def swap_hands(table):
    hands = list(table.hands)
    hands[table.seat], hands[table.target] = hands[table.target], hands[table.seat]
    table.set_hands(hands)


def shuffle_hands(table):
    cards, seats = table.shuffled(chain(*table.hands)), [*table.others, table.seat]
    table.set_hands(cards[seats.index(seat) :: len(seats)] for seat in range(len(seats)))


def gift(table):
    table.draw(table.others[-1], 1)
    table.reverse()
    table.skip()


# The last two have names and codes that later releases may want for themselves.
WILDS = (
    CardKind(
        name="Swap Hands", code="Sw", points=40, wild=True, needs_target=True, effect=swap_hands
    ),
    CardKind(name="Mix", code="W", points=40, wild=True, effect=shuffle_hands),
)
COLORED = (
    CardKind(name="DrawFive", code="f", points=25, draws=5),
    CardKind(name="SkipEveryone", code="s", points=30, effect=gift),
)
OWN_CARDS = (*(kind.card() for kind in WILDS), *(k.card(c) for k in COLORED for c in ColorEnum))
HOUSE = {"stacking": True, "seven_zero": True, "jump_in": True, "draw_until_playable": True}

RULES = {
    **{name: Rules.preset(name) for name in ("classic", "simple", "duel", "adventure")},
    "house": Rules(**HOUSE),
    "house adventure": Rules.preset("adventure", uno_penalty=1, **HOUSE),
    "tiny": Rules(deck="R1 R1 G2 B3 Y4 Rp Gp Bb Yr Cx Cx P+ P6 G7", hand_size=3, stacking=True),
    "own cards": Rules(deck=Rules().deck + OWN_CARDS * 2, hand_size=4, **HOUSE),
}

PACKAGES = ("", ".cards", ".engine", ".bots", ".simulation", ".cli", ".rl")
PACKAGES += (".tabletop.poker", ".tabletop.ticket_to_ride")
COMMANDS = ("demo", "play", "simulate", "replay", "poker")

TYPED_UNDER = ("classic", "own cards")
WORDS = "r g b y red blue rz 0 4 5 five p + 2 +2 +4 cx wild draw skip joker swap uno w sw f s"
ENCODED_UNDER = tuple(RULES)
ENCODINGS = (0,)

standing = probes.standing


def new_records():
    """Yield the name of a rule set and the record of a game or a match that has begun."""
    for seed, name in enumerate([*RULES] * 3):
        players = 2 + seed % 2 if name == "tiny" else (2, 3, 4, 10, 5)[seed % 5]
        game = Game(players, RULES[name], seed=seed, first=seed % players)
        game.meta["names"] = ["Alice", "Bob"]
        yield name, play_on(game, seed, (25, 70, 150)[seed % 3]).to_json()
    opening_wild = Game(2, Rules(), order="G1 R2 " * 7 + "P+ Cx R3 R4 R5", seed=1)
    yield "classic", play_on(opening_wild, 1, 6).to_json()
    position = Game.from_position(
        ["R1 P+", "R1 G2", "B7 R1"], "G3 Cx", "Y1 Y2", color=ColorEnum.ColorRed,
        turn=2, direction=-1, rules=RULES["house"], seed=2,
    )  # fmt: skip
    yield "house", play_on(position, 2, 3).to_json()
    late_call = Game.from_position(["Rb G1", "B2 B3"], "R5", "Y1 Y2", seed=3)
    late_call.apply("Rb")
    late_call.apply("uno")
    yield "classic", late_call.to_json()
    for seed, name in enumerate(("classic", "duel", "own cards")):
        match = Match(3, RULES[name], target=900, seed=seed)
        play(match.game, [first_bot] * 3)
        play_on(match.next_round(), seed, 20)
        yield name, match.to_json()
