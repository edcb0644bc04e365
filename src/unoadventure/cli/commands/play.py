"""`unoadventure play`: set up a game against the computer, or resume one."""

import argparse

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.seeds import rng_from
from unoadventure.cli.options.bots import BOT_HELP, find_bot, own_bots_among
from unoadventure.cli.options.numbers import any_integer
from unoadventure.cli.options.rules import add_rule_options, rules_from
from unoadventure.cli.playing import saves
from unoadventure.cli.playing.host import Host
from unoadventure.cli.playing.roster import default_names, listed_in
from unoadventure.cli.playing.screen import game_of
from unoadventure.engine import Game, Match

SUMMARY = "play UNO against the computer"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--opponents",
        nargs="+",
        action="extend",
        metavar="BOT",
        help=f"{BOT_HELP} (default: strong)",
    )
    add_rule_options(parser, default="duel")
    parser.add_argument(
        "--seed", type=any_integer, metavar="N", help="repeat a deal and the bots' luck"
    )
    parser.add_argument("--match", action="store_true", help="play rounds to 500 points")
    parser.add_argument("--name", help="your name (default: You)")
    parser.add_argument("--resume", metavar="FILE", help="go on with a saved game or match")


def run(arguments: argparse.Namespace) -> None:
    record = _new_record(arguments) if arguments.resume is None else _saved_record(arguments)
    if arguments.name is not None:
        if not arguments.name.strip():
            raise UnoException("--name cannot be empty")
        record.meta["names"][0] = arguments.name
    bots = [find_bot(name) for name in record.meta["opponents"]]
    Host(record, record.meta["names"], bots, rng_from(arguments.seed)).play()


def _new_record(arguments: argparse.Namespace) -> Game | Match:
    opponents = arguments.opponents or ["strong"]
    checks.opponent_count(len(opponents))
    kind = Match if arguments.match else Game
    record = kind(len(opponents) + 1, rules_from(arguments), seed=arguments.seed)
    record.meta.update(names=default_names(opponents), opponents=opponents)
    return record


def _saved_record(arguments: argparse.Namespace) -> Game | Match:
    if arguments.rules is not None or arguments.rule or arguments.match:
        raise UnoException("a saved game keeps its rules: drop --rules, --rule and --match")
    record = saves.load(arguments.resume)
    meta, count = record.meta, len(game_of(record).hands) - 1
    for key, length in (("names", count + 1), ("opponents", count)):
        if key in meta and listed_in(meta, key, length) is None:
            raise UnoException(
                f'cannot resume {arguments.resume}: "{key}" must be {length} strings'
            )

    saved = meta.get("opponents", ["strong"] * count)
    if arguments.opponents is None:
        # Importing is for the user to ask, never for a file.
        if own := own_bots_among(saved):
            raise UnoException(
                f"{arguments.resume} was played against {own[0]!r}, and a file cannot import a bot:"
                " name all the opponents again with --opponents"
            )
    elif len(arguments.opponents) != count:
        raise UnoException(f"--opponents must name {count} for this game, one for each seat")

    meta["opponents"] = arguments.opponents or saved
    names = meta.get("names", default_names(saved))
    if names[1:] == default_names(saved)[1:]:  # Names that came from the bots follow the bots.
        names[1:] = default_names(meta["opponents"])[1:]
    meta["names"] = names
    return record
