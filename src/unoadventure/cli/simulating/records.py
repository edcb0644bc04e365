"""The file behind `--records`: JSON Lines, with a game's record on each."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from unoadventure import UnoException
from unoadventure.cli.files import holds_numbered_games, replacing
from unoadventure.engine import Game


@contextmanager
def recorder(path: str | None) -> Iterator[Callable[[Game], None] | None]:
    """Yield a function that writes a game, or `None` if there is no path.

    If a bot fails, its game is the file's last. Any other error leaves the file as it was.
    """
    if path is None:
        yield None
        return
    with replacing(path, holds_numbered_games) as file:

        def write(game: Game) -> None:
            print(json.dumps(json.loads(game.to_json()), separators=(",", ":")), file=file)

        try:
            yield write
            return
        except UnoException as error:
            if not hasattr(error, "game"):
                raise
            write(error.game)
            failure = error
    raise UnoException(f"{failure}. That game is the last in {path}")
