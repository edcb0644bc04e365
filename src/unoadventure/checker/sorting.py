"""Whether a sort that gives the right order is the selection sort that the spec demands.

A driver watches it on a long list. It reports the `steps`, which are the orders that the list goes
through, how many `reads` of each card's value were made, and the `names` that the code uses.
"""

from itertools import pairwise
from typing import Any

_LIBRARY_SORTS = {"sort", "sorted", "nlargest", "heappop", "insort", "insort_left", "insort_right"}
_LIBRARY_SORTS |= {"Sort", "Order", "OrderBy", "OrderDescending", "OrderByDescending"}
_FEW = 5


def fault_of_sort(cards: list[str], seen: dict[str, Any]) -> str:
    """Return what shows that this is another kind of sort, or nothing."""
    steps, reads = seen["steps"], seen["reads"]
    uses_library = bool(_LIBRARY_SORTS.intersection(seen["names"]))
    if len(steps) > _FEW:
        # To sort upwards and then reverse the list is fair too.
        goals = sorted(cards, reverse=True), sorted(cards)
        is_selection = any(_stray_steps(cards, steps, goal) < _FEW for goal in goals)
        other = "moves the cards as a bubble sort, an insertion sort or a quicksort does"
    else:
        # It works on a copy. To select, it must remember the values, or else read the cards that
        # it takes last again and again.
        ranked = [count for _, count in sorted(zip(cards, reads, strict=True))]
        ends = ranked[: len(cards) // 3], ranked[-len(cards) // 3 :]
        may_remember = sum(reads) <= 3 * len(cards) and not uses_library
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
