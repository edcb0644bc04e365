"""Whether a sort that gives the right order is the selection sort that the spec demands.

A driver watches it on a long list. It reports the `steps`, which are the orders that the list goes
through, the `reads` of the cards' values, in order, and the `names` that the code uses. A card is
known by its place in the list that was given.
"""

from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

_LIBRARY_SORTS = {"sort", "sorted", "nlargest", "heappop", "insort", "insort_left", "insort_right"}
_LIBRARY_SORTS |= {"Sort", "Order", "OrderBy", "OrderDescending", "OrderByDescending"}
_FEW = 5
_MOST_MOVED = 7  # By one pass of a selection sort, even one that swaps at each higher card.


def fault_of_sort(cards: list[str], seen: dict[str, Any]) -> str:
    """Return what shows that this is another kind of sort, or nothing."""
    steps, reads = seen["steps"], seen["reads"]
    uses_library = bool(_LIBRARY_SORTS.intersection(seen["names"]))
    if len(steps) > _FEW:
        # To sort upwards and then reverse the list is fair too.
        goals = sorted(cards, reverse=True), sorted(cards)
        is_selection = any(_stray_steps(cards, steps, goal) < _FEW for goal in goals)
        other = "moves the cards as a bubble sort, an insertion sort or a quicksort does"
    elif _stirring_passes(reads) >= _FEW:  # It works on a copy, from here on.
        is_selection, other = False, "moves many cards at each pass, as a bubble sort does"
    else:
        # To select, it must remember the values, or else read the cards that it takes last again
        # and again.
        ranked = [reads.count(place) for place in sorted(range(len(cards)), key=cards.__getitem__)]
        ends = ranked[: len(cards) // 3], ranked[-len(cards) // 3 :]
        may_remember = len(reads) <= 3 * len(cards) and not uses_library
        is_selection = may_remember or any(min(end) >= len(cards) / 2 for end in ends)
        other = "does not search the rest of the list for each place"
    if is_selection:
        return ""
    fault = "uses the library's sort" if uses_library else other
    return (
        f"The spec demands a selection sort, but this {fault}.\n"
        "For each place, find the highest card that is left, and put it there."
    )


def _stray_steps(cards: list[str], steps: list[list[int]], goal: list[str]) -> int:
    """Count the steps that change neither end of the part of the list that is not sorted yet."""
    count = 0
    for before, after in pairwise(steps):
        unsorted = [place for place, card in enumerate(before) if cards[card] != goal[place]]
        changed = [place for place in unsorted if before[place] != after[place]]
        if changed and changed[0] != unsorted[0] and changed[-1] != unsorted[-1]:
            count += 1
    return count


def _stirring_passes(reads: list[int]) -> int:
    """Count the passes that move many cards. Each pass reads the list in the order that it has."""
    passes: list[list[int]] = [[]]
    for time, card in enumerate(reads):
        if card not in passes[-1]:
            passes[-1].append(card)
        elif card not in reads[max(time - 3, 0) : time]:  # Not one that is being compared.
            passes.append([card])
    return sum(
        min(_moved(before, after), _moved(before, after[::-1])) > _MOST_MOVED
        for before, after in pairwise(passes)
    )


def _moved(before: list[int], after: list[int]) -> int:
    """Count the cards that are in both lists, but not in the same order."""
    in_order = SequenceMatcher(None, before, after).get_matching_blocks()
    return len(set(before) & set(after)) - sum(block.size for block in in_order)
