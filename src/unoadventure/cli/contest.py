"""What the commands `simulate` and `tournament` share: from the options to the result."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from random import Random
from typing import TypeVar

from unoadventure import UnoException
from unoadventure._common.bots import told_apart
from unoadventure.bots import Bot
from unoadventure.cli.files import replacing, tell_of_copy
from unoadventure.cli.numbers import any_integer, whole_number
from unoadventure.cli.options import (
    BOT_HELP,
    add_rule_options,
    find_bot,
    own_bots_among,
    rules_from,
)
from unoadventure.cli.pool import workers
from unoadventure.cli.records import holds_numbered_games
from unoadventure.cli.terminal.console import progress_bar
from unoadventure.cli.terminal.signals import raise_if_stopped, stopping_once
from unoadventure.engine import Game, Move, View

Result = TypeVar("Result")

_MAX_JOBS = 256


def add_options(parser: argparse.ArgumentParser, bots: Sequence[str], games_help: str) -> None:
    parser.add_argument(
        "--bots",
        nargs="+",
        action="extend",
        metavar="BOT",
        help=f"two or more of {BOT_HELP} (default: {' '.join(bots)})",
    )
    parser.add_argument(
        "--games",
        type=whole_number(1),
        default=1000,
        metavar="N",
        help=f"{games_help} (default: 1000)",
    )
    add_rule_options(parser, default="classic")
    parser.add_argument("--seed", type=any_integer, metavar="N", help="repeat an earlier run")
    parser.add_argument(
        "--jobs",
        type=whole_number(1, _MAX_JOBS),
        default=1,
        metavar="N",
        help="processes to play on (default: 1)",
    )
    parser.add_argument("--records", metavar="FILE", help="write every game there, as JSON Lines")
    parser.add_argument("--json", action="store_true", help="print the result alone, as JSON")


def result_of(
    contest: Callable[..., Result], names: list[str], arguments: argparse.Namespace, total: int
) -> Result:
    """Call `simulate` or `tournament` as the options say. It will play `total` games in all."""
    # Whatever a user's code prints must not end up in the result.
    with redirect_stdout(sys.stderr), stopping_once():
        rules = rules_from(arguments)
        bots = dict(zip(told_apart(names), map(_bot_named, names), strict=True))
        raise_if_stopped()
        with (
            _recorder(arguments.records) as on_game,
            workers(arguments.jobs) as executor,
            progress_bar("Playing", total) as show_progress,
        ):
            return contest(
                bots,
                arguments.games,
                rules=rules,
                seed=arguments.seed,
                executor=executor,
                progress=partial(_go_on_or_stop, show_progress),
                on_game=on_game,
            )


def _go_on_or_stop(show_progress: Callable[[int], None], done: int) -> None:
    raise_if_stopped()  # Python drops a Ctrl-C that comes while an object is being finalized.
    show_progress(done)


def _bot_named(name: str) -> Bot:
    return partial(_move_or_stop, find_bot(name)) if own_bots_among([name]) else find_bot(name)


def _move_or_stop(bot: Bot, view: View, rng: Random) -> Move:
    """Ask a user's bot, whose bare `except:` may swallow a Ctrl-C."""
    try:
        return bot(view, rng)
    finally:
        raise_if_stopped()


@contextmanager
def _recorder(path: str | None) -> Iterator[Callable[[Game], None] | None]:
    """Yield a function that writes a game's record as one line, or `None` if there is no path.

    If a bot fails, its game is the file's last. Any other error leaves the file as it was.
    """
    if path is None:
        yield None
        return

    with replacing(path, holds_numbered_games, on_kept=tell_of_copy) as file:

        def write(game: Game) -> None:
            file.write(game.to_json(one_line=True))

        try:
            yield write
            return
        except UnoException as error:
            if not hasattr(error, "game"):
                raise
            write(error.game)
            failure = error
    raise UnoException(f"{failure}. That game is the last in {path}")
