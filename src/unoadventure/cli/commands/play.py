"""`unoadventure play`: set up a game for people and bots, or resume one."""

import argparse
from contextlib import suppress

from unoadventure import UnoException
from unoadventure._common import checks
from unoadventure._common.bots import rng_from
from unoadventure.cli.numbers import any_integer, whole_number
from unoadventure.cli.options import (
    BOT_HELP,
    add_rule_options,
    find_bot,
    own_bots_among,
    own_rule_options,
    rules_from,
    rules_of_a_saved_game,
)
from unoadventure.cli.playing.game_or_match import game_of, seat_count
from unoadventure.cli.playing.host import Host
from unoadventure.cli.playing.roster import Roster, bot_names, name_key, strings_in
from unoadventure.cli.records import load
from unoadventure.engine import Game, Match

SUMMARY = "play UNO against the computer, or with friends at one keyboard"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--opponents",
        nargs="+",
        action="extend",
        metavar="BOT",
        help=f"{BOT_HELP} (default: strong, or none for several people)",
    )
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--name", help="your name (default: You)")
    who.add_argument(
        "--people", nargs="+", action="extend", metavar="NAME", help="who shares the keyboard"
    )
    add_rule_options(parser, default="duel")
    parser.add_argument(
        "--seed", type=any_integer, metavar="N", help="repeat a deal and the bots' luck"
    )
    parser.add_argument("--match", action="store_true", help="play rounds until someone has won")
    parser.add_argument(
        "--target",
        type=whole_number(1),
        metavar="N",
        help="play a match to this score (default: Mattel's target for these rules)",
    )
    parser.add_argument(
        "--pace",
        type=_seconds,
        default=0.5,
        metavar="SECONDS",
        help="at a terminal, the wait before each bot's move; 0 for none (default: 0.5)",
    )
    parser.add_argument("--resume", metavar="FILE", help="go on with a saved game or match")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(text)) <= 60:
            return seconds
    raise argparse.ArgumentTypeError(
        f"needs seconds from 0 to 60, such as 0.5, not {checks.quoted(text)}"
    )


def run(arguments: argparse.Namespace) -> None:
    record: Game | Match
    if arguments.resume is None:
        people = _people(arguments) or ["You"]
        opponents = arguments.opponents or (["strong"] if len(people) == 1 else [])
        roster = Roster(people + bot_names(opponents, len(people)), opponents)
        record = _new_record(arguments, roster)
    else:
        if arguments.match or arguments.target:
            raise UnoException("a saved game keeps its rules: drop --match and --target")
        record = load(arguments.resume, rules_of_a_saved_game(arguments))
        roster = _reseated(_saved_roster(record, arguments.resume), arguments)
    bots = [find_bot(name) for name in roster.opponents]
    for bot in bots:
        if hasattr(bot, "check_table"):  # One from `rl.as_bot` plays only the rules that it learnt.
            bot.check_table(game_of(record).view(None))
    rng, rule_options = rng_from(arguments.seed), own_rule_options(arguments)
    Host(record, roster, bots, rng, arguments.pace, rule_options, arguments.resume).play()


def _people(arguments: argparse.Namespace) -> list[str]:
    """Return the names given on the command line, if any."""
    option, names = "--people", arguments.people or []
    if arguments.name is not None:
        option, names = "--name", [arguments.name]
    keys = [name_key(name) for name in names]
    if not all(keys):
        raise UnoException(f"a name in {option} cannot be empty")
    if len(set(keys)) < len(names):
        raise UnoException("two of --people have the same name: give each their own")
    return names


def _new_record(arguments: argparse.Namespace, roster: Roster) -> Game | Match:
    if len(roster.people) == 1:
        checks.opponent_count(len(roster.opponents))
    seats, rules = len(roster.names), rules_from(arguments)
    if not arguments.match and arguments.target is None:
        return Game(seats, rules, seed=arguments.seed)
    return Match(seats, rules, target=arguments.target, seed=arguments.seed)


def _saved_roster(record: Game | Match, path: str) -> Roster:
    """Return who played. A record from elsewhere seats you first, and `strong` in other seats."""
    meta, seats = record.meta, seat_count(record)
    opponents = strings_in(meta, "opponents") if "opponents" in meta else ["strong"] * (seats - 1)
    if opponents is None or len(opponents) >= seats:
        raise UnoException(f'cannot resume {path}: "opponents" must be fewer than {seats} strings')
    names = strings_in(meta, "names") if "names" in meta else ["You", *bot_names(opponents, 1)]
    if names is None or len(names) != seats:
        raise UnoException(f'cannot resume {path}: "names" must be {seats} strings')
    return Roster(names, opponents)


def _reseated(saved: Roster, arguments: argparse.Namespace) -> Roster:
    """Give the saved seats to whoever the command line names."""
    seats, people = len(saved.names), _people(arguments)
    if arguments.people is None:
        people += saved.names[len(people) : len(saved.people)]
    if len(people) > seats:
        raise UnoException(f"--people names {len(people)}, but this game has {seats} seats")

    opponents = arguments.opponents
    if opponents is None:
        opponents = (["strong"] * len(saved.people) + saved.opponents)[len(people) :]
        if own := own_bots_among(opponents):  # Importing is for the user to ask, never for a file.
            raise UnoException(
                f"{arguments.resume} was played against {checks.quoted(own[0])}, and a file cannot"
                " import a bot: name all the opponents again with --opponents"
            )
    elif len(opponents) != seats - len(people):
        raise UnoException(
            f"--opponents must name {seats - len(people)} for this game, one for each seat"
        )

    others = saved.names[len(people) :]
    # Names that came from the bots follow the bots.
    if saved.names[len(saved.people) :] == bot_names(saved.opponents, len(saved.people)):
        others = bot_names(opponents, len(people))
    return Roster(people + others, opponents)
