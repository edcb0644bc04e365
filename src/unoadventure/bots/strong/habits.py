"""The firm habits of `strong_bot`, which leave only a few moves to be scored, and often one."""

from collections.abc import Sequence

from unoadventure import Card, ColorEnum
from unoadventure.bots.simple import ways_to_play
from unoadventure.bots.strong.position import CardSet, Deck, Position, Traits
from unoadventure.engine import Move

# Past these, it plays whenever it can, so that it neither hoards cards nor stalls a game.
PATIENCE_IN_EVENTS = 250
FULL_HAND = 12

# The search for a chain grows fast with each card, and a longer chain is very rare.
LONGEST_CHAIN = 7

# It keeps a wild that swaps or shuffles hands until that saves many cards, or a rival has few.
LARGE_GAIN = 4
NEARLY_OUT = 2

# A move, and the traits of its card, or of the last card of its run. A draw or a pass has none.
Candidate = tuple[Move, Traits | None]
Play = tuple[Move, Traits]


def shortlist(position: Position) -> list[Candidate]:
    """Return the moves worth scoring, for a seat whose first legal move is a play."""
    view, deck, moves = position.view, position.deck, position.moves
    plays = _plays(position)
    if not plays:  # It has just drawn a wild that would be a bluff, and keeps it if it may.
        return [(moves[-1] if moves[-1].kind == "pass" else moves[0], None)]
    has_a_plain_number = any(card.plain for _, card in plays)
    if winner := _winning_play(position, plays):
        return [winner]
    if mixes := [play for play in plays if play[1].mixes]:
        best, plays = _best_mix(position, mixes), [play for play in plays if play not in mixes]
        is_urgent = not plays or position.sizes[position.leaders()[0]] <= NEARLY_OUT
        if _cards_saved(position, best) >= (1 if is_urgent else LARGE_GAIN):
            return [best]
        if not plays:  # Drawing is better than taking more cards from a rival.
            return [(moves[-1], None) if moves[-1].card is None else best]
    if deck.rules.last_card != "any":
        plays = [play for play in plays if _rest(position, play) & deck.last_cards] or plays
    if position.partners:
        plays = [play for play in plays if not _hurts_a_partner(position, play[1])] or plays

    if deck.rules.deflect and view.pending_draw:  # Any answer is better than drawing.
        fewest = min(position.sizes[_victim(position, card)] for _, card in plays)
        return [play for play in plays if position.sizes[_victim(position, play[1])] == fewest]
    if deck.rules.multi_play == "number":
        plays = [run for play in plays for run in _runs_from(position, play)]

    if not deck.duel and not deck.is_harsh:
        return _in_a_plain_crowd(position, plays)
    # An action card may be worth saving for a chain or a stack. And where any colours make a run,
    # drawing costs little, since the new card will often join one.
    if not has_a_plain_number or (deck.rules.multi_play == "number" and view.decision == "turn"):
        return _with_holding_back(position, plays)
    end_is_near = position.turns <= 3 or position.sizes[position.others[0]] <= 2
    if not end_is_near and not deck.is_harsh:
        plays = [play for play in plays if not play[1].wild] or plays
    return [*plays]


def _best_mix(position: Position, plays: list[Play]) -> Play:
    """Save the most cards. Name the colour that the hand has least of, as a rival will hold it."""

    def worth(play: Play) -> tuple[int, int]:
        of_the_color = position.hand & position.deck.of_color[play[0].color]
        return _cards_saved(position, play), -of_the_color.bit_count()

    return max(plays, key=worth)


def _cards_saved(position: Position, mix: Play) -> int:
    """Return how much smaller the hand is after a swap or a shuffle than after a plain card."""
    target, sizes = mix[0].target, position.sizes
    if target is None:  # A shuffle deals to its player last.
        return position.size - 1 - (sum(sizes) - 1) // len(position.view.seats)
    return 0 if target in position.partners else position.size - 1 - sizes[target]


def _in_a_plain_crowd(position: Position, plays: list[Play]) -> list[Candidate]:
    """A wild is too good to spend where another card will do, unless it can stop the next seat."""
    colored = [play for play in plays if not play[1].wild]
    if colored:
        may_stop = position.hand & position.deck.drawing_wilds
        if not may_stop or position.sizes[position.others[0]] > 2:
            return _one_if_alike(position, colored)
    longest = _longest_colors(position)
    plays = [play for play in plays if not play[1].wild or play[0].color in longest] or plays
    return [*plays] if colored else _with_holding_back(position, plays)


def _with_holding_back(position: Position, plays: list[Play]) -> list[Candidate]:
    return [*plays, (position.moves[-1], None)] if _may_hold_back(position) else [*plays]


def _plays(position: Position) -> list[Play]:
    """Return the plays but for those that leave out the UNO call, bluff or name a poor target."""
    plays = [
        (move, position.deck.traits[move.card])
        for ways in ways_to_play(position.moves)
        for move in ways
        if move.card and (move.target is None or move.target in position.leaders())
    ]
    return [play for play in plays if not _is_a_risky_bluff(position, play[1])]


def _runs_from(position: Position, play: Play) -> list[Play]:
    """Return the play once for each card that could end its run, and so set the colour."""
    move, first = play
    rest = [position.deck.traits[card] for card in position.cards]
    rest.remove(first)
    return [(move, last) for last in dict.fromkeys(rest) if last.copies & first.run] or [play]


def _longest_colors(position: Position) -> list[ColorEnum]:
    """Return the two colours that the hand has most of, which are the best for a wild to name."""
    hand, of_color = position.hand, position.deck.of_color
    return sorted(ColorEnum, key=lambda color: -(hand & of_color[color]).bit_count())[:2]


def _one_if_alike(position: Position, plays: list[Play]) -> list[Candidate]:
    """Of plain numbers of one colour, play the one that the fewest unseen cards fit on."""
    color = plays[0][1].color
    if len(plays) == 1 or not all(card.plain and card.color == color for _, card in plays):
        return [*plays]
    unseen = position.unseen()
    return [min(plays, key=lambda play: (unseen & play[1].matches).bit_count())]


def _is_a_risky_bluff(position: Position, card: Traits) -> bool:
    view, deck = position.view, position.deck
    if not (card.wild and card.draws) or card.rebounds or deck.rules.wild_draw_four != "challenge":
        return False
    return not view.pending_draw and position.hand & deck.of_color[view.color] != 0


def _hurts_a_partner(position: Position, card: Traits) -> bool:
    hurts = card.draws > 0 or card.roulette or position.view.pending_draw > 0
    return hurts and _victim(position, card) in position.partners


def _victim(position: Position, card: Traits) -> int:
    return position.others[-1 if card.reverses else 0]


def _winning_play(position: Position, plays: list[Play]) -> Play | None:
    """Return a play that empties the hand, at once or by a chain."""
    deck, hand = position.deck, position.hand
    if _may_go_in_a_chain(position):
        for move, traits in plays:
            if _goes_out(position.cards, hand, traits, move.color, deck):
                return move, traits
    elif position.turns == 1 or hand & deck.discarders:
        return next((play for play in plays if not _rest(position, play)), None)
    return None


def _rest(position: Position, play: Play) -> CardSet:
    return play[1].played_from(position.hand, position.deck.of_color[play[1].color])


def _may_hold_back(position: Position) -> bool:
    """Tell whether to consider drawing, or passing, to save a good card for later."""
    view, rules = position.view, position.deck.rules
    last, decision = position.moves[-1], view.decision
    if last.card is not None or last.kind == "challenge":
        return False
    if decision == "interrupt":  # Jumping in is a free turn, unless it gives the hand away.
        return position.deck.traits[view.top].exchanges
    if decision == "turn" and rules.draw_until_playable:
        return False
    if 0 < rules.hand_limit <= position.size + max(view.pending_draw, 1):
        return False
    return position.size < FULL_HAND and not view.history_since(PATIENCE_IN_EVENTS)


def _may_go_in_a_chain(position: Position) -> bool:
    """In a duel, a card that costs the other seat its turn lets its player move again.

    Only the last card of such a chain, or the last run, can be one that skips nobody.
    """
    deck, hand = position.deck, position.hand
    ends = (hand & ~deck.skippers).bit_count() - position.saved_by_runs(hand)
    has_one_end = ends <= 1 or hand & deck.discarders != 0
    return deck.duel and has_one_end and position.turns <= LONGEST_CHAIN


def _goes_out(
    cards: Sequence[Card], hand: CardSet, played: Traits, color: ColorEnum | None, deck: Deck
) -> bool:
    """Tell whether the whole hand can go down in one turn, starting with this card and colour."""
    rest = played.played_from(hand, deck.of_color[played.color])
    if not rest:
        return played.copies & deck.last_cards != 0
    if not played.skips or played.roulette:  # A roulette's colour is the other seat's to name.
        return False
    playable = rest & played.followers[color]
    if deck.rules.wild_draw_four != "free" and rest & deck.of_color[color]:
        playable &= ~deck.drawing_wilds
    return any(
        _goes_out(cards, rest, following, its_color, deck)
        for following in dict.fromkeys(deck.traits[card] for card in cards)
        if following.copies & playable
        for its_color in (ColorEnum if following.wild else [following.color])
    )
