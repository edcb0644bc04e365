"""Ways to observe the package through its public names, as plain JSON data.

freeze.py runs them on a release and stores the results; the tests run them on today's code. So
they may use only what the first release had, and they leave out the wording of messages.
"""

import contextlib
import hashlib
import importlib
import inspect
import io
import json
import re

from unoadventure import UnoException
from unoadventure.bots import first_bot, play, random_bot
from unoadventure.cli import main
from unoadventure.engine import Game, Match, Rules, format_card, load_record, parse_move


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


def released_events(game):
    """New kinds of event may come, so those that no frozen release had are left out."""
    return [event for event in game.history if event.kind != "deflect"]


def standing(game):
    """Where a game stands."""
    outcome, views = game.outcome, [game.view(seat) for seat in range(len(game.hands))]
    events = [
        [e.kind, e.seat, e.card and format_card(e.card), e.color, e.count, e.target]
        for e in released_events(game)
    ]
    return {
        "hands": [text(hand) for hand in game.hands],
        "table": [game.turn, game.next_to_ask, game.color, game.direction, game.pending_draw],
        "asked": [f"{view.decision}: {', '.join(map(str, view.legal_moves))}" for view in views],
        "outcome": outcome and [outcome.winner, list(outcome.hand_points), outcome.score],
        "piles": digest([text(game.draw_pile), text(game.discard_pile), text(views[0].unseen)]),
        "history": digest(events),
    }


def life_of(record, rules, standing=standing):
    """Where a record stands when loaded, at each earlier move, and when played on."""
    loaded = load_record(record, rules=rules)
    game = loaded.game if isinstance(loaded, Match) else loaded
    life = {"loaded": standing(game), "replayed": digest([*map(standing, game.replay())])}
    life["played on"] = standing(play_on(game, "on", 60))
    if game is not loaded:
        play(game, [first_bot] * len(game.hands))
        life["next round"] = standing(loaded.next_round())
        life["scores"] = [*loaded.scores, loaded.winner]
    return life


def bot_choices(rule_sets):
    found = {}
    for name, rules in rule_sets.items():
        for bot in (random_bot, first_bot):
            moves = []
            for seed in range(6):
                players = 2 + seed % 2 if name == "tiny" else 2 + seed
                players *= getattr(rules, "teams", 0) or 1
                game = Game(players, rules, seed=seed)
                play(game, [bot] * players, seed=seed, max_moves=300)
                moves.append(json.loads(game.to_json())["moves"])
            found[f"{bot.__name__}, {name}"] = f"{', '.join(moves[0][:8])} ... {digest(moves)}"
    return found


def readings(rule_sets, words):
    """What each text reads as, among many made of the notation's words, by its first word."""
    words, found = words.split(), {}
    for name, rules in rule_sets.items():
        for first in words:
            texts = [f"{first} {b} {c}".strip() for b in ["", *words] for c in ["", *words]]
            read = {}
            for typed in dict.fromkeys(" ".join(typed.split()) for typed in texts):
                with contextlib.suppress(UnoException):
                    read[typed] = str(parse_move(typed, rules))
            found[f"{name}: {first}"] = "; ".join(f"{k} = {v}" for k, v in read.items())
    return found


def encodings(rule_sets, version):
    from unoadventure import rl

    found, options = {}, {"encoding": version} if version else {}
    for name, rules in rule_sets.items():
        for players in (2, 3):
            table, steps = rl.env(players, rules, max_moves=80, **options), []
            table.reset(seed=players)
            for step, _ in enumerate(table.agent_iter()):
                seen, reward, terminated, truncated, _ = table.last()
                legal = seen["action_mask"].nonzero()[0].tolist()
                others = [table.observe(agent)["observation"].tolist() for agent in table.agents]
                steps.append([others, len(seen["action_mask"]), legal, float(reward)])
                over = terminated or truncated
                table.step(None if over else legal[number(name, step, len(legal))])
            found[f"env, {name}, {players}"] = f"{len(steps)} steps, {digest(steps)}"

        alone = rl.single_agent_env([random_bot, first_bot], rules, max_moves=150, **options)
        seen, over, steps = alone.reset(seed=5)[0], False, []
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


def keys_in(data):
    return sorted(set(paths_in(data)))


def paths_in(data, path=()):
    if isinstance(data, list):
        for item in data:
            yield from paths_in(item, path)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield ".".join((*path, key))
            yield from paths_in(value, (*path, key))
