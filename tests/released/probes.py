"""Ways to observe the package through its public names, as plain JSON data.

freeze.py runs them on a release and stores the results; the tests run them on today's code. So
they may use only what every frozen release had, and they leave out the wording of messages.
"""

import contextlib
import hashlib
import importlib
import inspect
import io
import json
import re
from itertools import chain

from unoadventure import ColorEnum, UnoException
from unoadventure.bots import first_bot, play, random_bot
from unoadventure.cli import main
from unoadventure.engine import CardKind, Game, Match, Rules, format_card, load_record, parse_move
from unoadventure.simulation import simulate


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


def digest(data):
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def text(cards):
    return " ".join(map(format_card, cards))


def number(seed, step, limit):
    """A random number that is the same on every Python."""
    return int(digest([seed, step]), 16) % limit


def play_on(game, seed, moves):
    """Make up to that many moves of every kind, off turn too, but seldom draw by choice."""
    for step in range(moves):
        choices = [
            (seat, move)
            for seat in range(len(game.hands))
            for move in game.legal_moves(seat)
            for _ in range(1 if move.kind == "draw" else 4)
        ]
        if not choices:
            break
        seat, move = choices[number(seed, step, len(choices))]
        game.apply(move, seat=seat)
    return game


def standing(game):
    """Where a game stands."""
    outcome, views = game.outcome, [game.view(seat) for seat in range(len(game.hands))]
    events = [
        [e.kind, e.seat, e.card and format_card(e.card), e.color, e.count, e.target]
        for e in game.history
    ]
    return {
        "hands": [text(hand) for hand in game.hands],
        "table": [game.turn, game.next_to_ask, game.color, game.direction, game.pending_draw],
        "asked": [f"{view.decision}: {', '.join(map(str, view.legal_moves))}" for view in views],
        "outcome": outcome and [outcome.winner, list(outcome.hand_points), outcome.score],
        "piles": digest([text(game.draw_pile), text(game.discard_pile), text(views[0].unseen)]),
        "history": digest(events),
    }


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


def life_of(record, rules):
    """Where a record stands when loaded, at each earlier move, and when played on."""
    loaded = load_record(record, rules=rules)
    game = loaded.game if isinstance(loaded, Match) else loaded
    life = {"loaded": standing(game), "replayed": digest([*map(standing, game.replay())])}
    life["played on"] = standing(play_on(game, "on", 60))
    if game is not loaded:
        play(game, [first_bot] * 3)
        life["next round"] = standing(loaded.next_round())
        life["scores"] = [*loaded.scores, loaded.winner]
    life["saved again"] = digest(loaded.to_json())
    return life


def bot_choices():
    found = {}
    for name, rules in RULES.items():
        for bot in (random_bot, first_bot):
            moves = []
            for seed in range(6):
                players = 2 + seed % 2 if name == "tiny" else 2 + seed
                game = Game(players, rules, seed=seed)
                play(game, [bot] * players, seed=seed, max_moves=300)
                moves.append(json.loads(game.to_json())["moves"])
            found[f"{bot.__name__}, {name}"] = f"{', '.join(moves[0][:8])} ... {digest(moves)}"
        report = simulate([first_bot, random_bot, random_bot], 12, rules=rules, seed=7)
        found[f"simulate, {name}"] = list(report.wins)
    return found


def readings():
    """What each text reads as, among many made of the notation's words, by its first word."""
    words = "r g b y red blue rz 0 4 5 five p + 2 +2 +4 cx wild draw skip joker swap uno w sw f s"
    words, found = words.split(), {}
    for name in ("classic", "own cards"):
        for first in words:
            texts = [f"{first} {b} {c}".strip() for b in ["", *words] for c in ["", *words]]
            read = {}
            for typed in dict.fromkeys(" ".join(typed.split()) for typed in texts):
                with contextlib.suppress(UnoException):
                    read[typed] = str(parse_move(typed, RULES[name]))
            found[f"{name}: {first}"] = "; ".join(f"{k} = {v}" for k, v in read.items())
    return found


def encodings():
    from unoadventure import rl

    found = {}
    for name, rules in RULES.items():
        for players in (2, 3):
            table, steps = rl.env(players, rules, max_moves=80), []
            table.reset(seed=players)
            for step, _ in enumerate(table.agent_iter()):
                seen, reward, terminated, truncated, _ = table.last()
                legal = seen["action_mask"].nonzero()[0].tolist()
                others = [table.observe(agent)["observation"].tolist() for agent in table.agents]
                steps.append([others, len(seen["action_mask"]), legal, float(reward)])
                over = terminated or truncated
                table.step(None if over else legal[number(name, step, len(legal))])
            found[f"env, {name}, {players}"] = f"{len(steps)} steps, {digest(steps)}"

        alone, steps = rl.single_agent_env([random_bot, first_bot], rules, max_moves=150), []
        seen, over = alone.reset(seed=5)[0], False
        while not over:
            legal = alone.action_masks().nonzero()[0].tolist()
            seen, reward, *ends, _ = alone.step(legal[number(name, len(steps), len(legal))])
            steps.append([seen.tolist(), legal, float(reward)])
            over = any(ends)
        found[f"single_agent_env, {name}"] = f"{len(steps)} steps, {digest(steps)}"
    return found


def public_names(package):
    """Every exported name and its public members, each with its parameters if it has any."""
    module, found = importlib.import_module(f"unoadventure{package}"), {}
    for name in module.__all__:
        thing = getattr(module, name)
        found[name] = parameters(thing)
        if isinstance(thing, type):
            for owner in thing.__mro__:
                if owner.__module__.startswith("unoadventure"):
                    members = {*vars(owner), *getattr(owner, "__annotations__", ())}
                    for member in sorted(m for m in members if not m.startswith("_")):
                        found[f"{name}.{member}"] = parameters(getattr(thing, member, None))
    return found


def parameters(thing):
    function = thing.__init__ if isinstance(thing, type) else thing
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return []
    return [
        [
            found.name,
            found.kind.name,
            None if found.default is found.empty else shown(found.default),
        ]
        for found in inspect.signature(function).parameters.values()
    ]


def shown(default):
    return repr(default) if isinstance(default, int | str | Rules | None) else "..."


def options_of(command):
    with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        main([command, "--help"])
    return sorted(set(re.findall(r"--[a-z-]+", printed.getvalue().split("\n\n")[0])))
