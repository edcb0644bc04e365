"""The whole table: the piles at the top, and then a row for each seat."""

from collections.abc import Callable
from dataclasses import dataclass

from unoadventure import Card, ColorEnum
from unoadventure._common.text import counted
from unoadventure.engine.cards.facts import sorted_cards
from unoadventure.engine.notation.spellings import COLOR_NAMES
from unoadventure.engine.picture import card_art
from unoadventure.engine.picture.card_art import HEIGHT, INK, PAPER, WIDTH
from unoadventure.engine.picture.markup import element, moved, text, title

_FULL_WIDTH, _MARGIN, _LABEL_WIDTH = 700, 16, 160
_CARDS_IN_A_LINE, _MOST_BACKS = 8, 36
_STEP, _RAISE = WIDTH + 4, 8
_EXITS = {"out": "went out", "leave": "left", "knocked_out": "knocked out"}


@dataclass(frozen=True, kw_only=True)
class Scene:
    """All that a picture shows. A hand that is not in `hands` is drawn face down."""

    top: Card
    color: ColorEnum | None
    direction: int
    pending_draw: int
    draw_pile_size: int
    turn: int | None  # None once the round is over.
    hand_sizes: tuple[int, ...]
    exits: dict[int, str]
    hands: dict[int, tuple[Card, ...]]
    playable: set[tuple[int, Card | None]]  # Seats and their cards. These are drawn raised.
    winners: tuple[int, ...] = ()

    def to_svg(self, name_of: Callable[[int], str] = "Seat {}".format) -> str:
        parts, y = [moved(_MARGIN, _MARGIN, *self._piles(), *self._notices())], HEIGHT + 52
        for seat in range(len(self.hand_sizes)):
            row, height = self._row(seat, name_of(seat))
            parts.append(moved(_MARGIN, y, *row))
            y += height + 6
        size = {"width": _FULL_WIDTH, "height": y + 10}
        return element(
            "svg",
            title("A table of UNO"),
            element("rect", **size, rx=12, fill="#e6e9ec"),
            *parts,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {_FULL_WIDTH} {size['height']}",
            **size,
            font_family="Helvetica, Arial, sans-serif",
            fill=INK,
        )

    def _piles(self) -> list[str]:
        piles = [
            (card_art.back() if self.draw_pile_size else "", f"{self.draw_pile_size:,} to draw"),
            (card_art.face_of(self.top), "top card"),
        ]
        return [
            moved(x, 0, card, text(label, WIDTH // 2, HEIGHT + 18, 12, 80, text_anchor="middle"))
            for x, (card, label) in zip((12, _LABEL_WIDTH), piles, strict=True)
        ]

    def _notices(self) -> list[str]:
        x = _LABEL_WIDTH + WIDTH + 24
        lines = [f"Play goes {'down' if self.direction == 1 else 'up'} the list"]
        if self.turn is None:
            lines = ["The round is over"]
        elif self.pending_draw:
            lines.append(f"The seat on turn owes {counted(self.pending_draw, 'card')}")
        return [
            moved(x, 0, self._color_in_force()),
            *(text(line, x, 52 + 22 * number, 14, 380) for number, line in enumerate(lines)),
        ]

    def _color_in_force(self) -> str:
        if self.color is None:
            return text("No colour is in force", 0, 19, 14, 380, font_weight="bold")
        fill, ink = card_art.paints_of(self.color)
        return element(
            "g",
            element("rect", width=160, height=28, rx=14, fill=fill),
            moved(14, 8, card_art.shape_of(self.color)),
            text(f"{COLOR_NAMES[self.color].title()} is in force", 34, 19, 14, 140),
            fill=ink,
        )

    def _row(self, seat: int, name: str) -> tuple[list[str], int]:
        cards, height = self._face_up(seat) if self.hands.get(seat) else self._face_down(seat)
        outline = {"stroke": INK, "stroke_width": 2} if seat == self.turn else {}
        width, room = _FULL_WIDTH - 2 * _MARGIN, _LABEL_WIDTH - 24
        return [
            element("rect", width=width, height=height, rx=8, fill=PAPER, **outline),
            element("g", title(name), text(name, 12, 21, 15, room, font_weight="bold")),
            text(", ".join(self._status(seat)), 12, 38, 12, room),
            moved(_LABEL_WIDTH, 0, *cards),
        ], height

    def _status(self, seat: int) -> list[str]:
        size = self.hand_sizes[seat]
        return [
            _EXITS[self.exits[seat]] if seat in self.exits else counted(size, "card"),
            *["UNO"] * (size == 1 and self.turn is not None),
            *["on turn"] * (seat == self.turn),
            *["won"] * (seat in self.winners),
        ]

    def _face_up(self, seat: int) -> tuple[list[str], int]:
        cards, line_height = [], HEIGHT + _RAISE + 4
        for place, card in enumerate(sorted_cards(self.hands[seat])):
            line, column = divmod(place, _CARDS_IN_A_LINE)
            y = line * line_height + 6 + (0 if (seat, card) in self.playable else _RAISE)
            cards.append(moved(column * _STEP, y, card_art.face_of(card)))
        return cards, (line + 1) * line_height + 10

    def _face_down(self, seat: int) -> tuple[list[str], int]:
        small_back = element("g", card_art.back(), transform="scale(0.42)")
        count = min(self.hand_sizes[seat], _MOST_BACKS)
        return [moved(13 * place, 6, small_back) for place in range(count)], 47
