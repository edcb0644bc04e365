"""`to_svg`. A notebook does not need it: it asks a `Game` or a `View` for `_repr_svg_`."""

from collections.abc import Sequence

from unoadventure import UnoException
from unoadventure._common.checks import quoted
from unoadventure.engine.errors import name_at
from unoadventure.engine.game import Game
from unoadventure.engine.view import View


def to_svg(game_or_view: Game | View, names: Sequence[str] | None = None) -> str:
    """Draw the table. A game's picture shows every hand, and a view's only its own seat's."""
    if not isinstance(game_or_view, Game | View):
        raise UnoException(f"to_svg draws a Game or a View, not {quoted(game_or_view)}")
    if isinstance(names, str):
        raise UnoException(f"names must be a list with one for each seat, not {quoted(names)}")
    scene = game_or_view._scene()
    return scene.to_svg() if names is None else scene.to_svg(lambda seat: str(name_at(names, seat)))
