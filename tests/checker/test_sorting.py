"""The spec demands a selection sort, of which there are many kinds."""
# ruff: noqa: E501

import textwrap

import pytest

from tests.checker.helpers import (
    Change,
    not_ok,
    planted,
    quick_results_of,
    require_dotnet,
    results_of,
)

PART = "SortCardsWithSameColor"
PYTHON_SORT = """        for i in range(len(cards) - 1):
            best = self.get_max_index_card(cards, i)
            cards[i], cards[best] = cards[best], cards[i]
"""
CSHARP_SORT = """for (int i = 0; i < cards.Count - 1; i++)
        {
            int max = GetMaxIndexCard(cards, i);
            (cards[i], cards[max]) = (cards[max], cards[i]);
        }"""

SELECTIONS = {
    "its own search": "for i in range(n):\n  j = max(range(i, n), key=at)\n  swap(i, j)",
    "the last of equals": "for i in range(n): swap(i, max(reversed(range(i, n)), key=at))",
    "the lowest to the end": "for i in reversed(range(n)): swap(i, min(range(i + 1), key=at))",
    "upwards, then reversed": "for i in range(n): swap(i, min(range(i, n), key=at))\ncards.reverse()",
    "pop and insert": "for i in range(n): cards.insert(i, cards.pop(max(range(i, n), key=at)))",
    "pop and append": "for i in range(n): cards.append(cards.pop(max(range(n - i), key=at)))",
    "into a new list": "cards[:] = [cards.pop(self.get_max_index_card(cards, 0)) for _ in range(n)]",
    "remembered values": "values, left = [at(i) for i in range(n)], cards[:]\ncards.clear()\nwhile left:\n  j = values.index(max(values))\n  del values[j]\n  cards.append(left.pop(j))",
    "a search there and back": "for i in range(n):\n  top = max(map(at, reversed(range(i, n))))\n  swap(i, next(j for j in range(i, n) if at(j) == top))",
    "a search with the library's sort": "for i in range(n): swap(i, sorted(range(i, n), key=at)[-1])",
    "a swap at each higher card": "for i in range(n):\n  for j in range(i, n):\n    if at(j) > at(i): swap(i, j)",
}  # fmt: skip
OTHERS = {
    "sort": "cards.sort(key=Card.get_card_value, reverse=True)",
    "sorted, from the field": "for i, it in enumerate(sorted(cards, key=lambda it: it._Card__value)[::-1]): cards[i] = it",
    "sort, after a search for show": "cards and self.get_max_index_card(cards, 0)\ncards.sort(key=Card.get_card_value, reverse=True)",
    "bubble": "for i in range(n):\n  for j in range(n - i - 1):\n    if at(j) < at(j + 1): swap(j, j + 1)",
    "bubble, from the end": "for i in range(n):\n  for j in range(n - 1, i, -1):\n    if at(j - 1) < at(j): swap(j, j - 1)",
    "insertion": "for i in range(n):\n  card = cards[i]\n  while i and at(i - 1) < card.get_card_value(): cards[i] = cards[i - 1]; i -= 1\n  cards[i] = card",
    "quick": "def quick(ids): return ids and quick([i for i in ids[1:] if at(i) > at(ids[0])]) + ids[:1] + quick([i for i in ids[1:] if at(i) <= at(ids[0])])\ncards[:] = [cards[i] for i in quick([*range(n)])]",
}  # fmt: skip
HELPERS = "n, at = len(cards), lambda i: cards[i].get_card_value()\ndef swap(i, j): cards[i], cards[j] = cards[j], cards[i]\n"


@pytest.mark.slow
@pytest.mark.parametrize("form", ["{}", "given, cards = cards, cards[:]\n{}\ngiven[:] = cards"], ids=["in place", "a copy"])  # fmt: skip
@pytest.mark.parametrize("name", SELECTIONS | OTHERS)
def test_python(name, form, tmp_path):
    code = textwrap.indent(form.format(HELPERS + (SELECTIONS | OTHERS)[name]) + "\n", " " * 8)
    results = quick_results_of(planted("python", tmp_path, Change("", PYTHON_SORT, code)), PART)
    assert not_ok(results) == ({PART: "wrong"} if name in OTHERS else {})
    assert ("selection sort" in results[PART].detail) == (name in OTHERS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("cards.Sort((a, b) => string.CompareOrdinal(b.GetCardValue(), a.GetCardValue()));", "wrong"),
        ("var sorted = cards.OrderByDescending(it => it.GetCardValue(), StringComparer.Ordinal).ToList(); cards.Clear(); cards.AddRange(sorted);", "wrong"),
        ("for (int i = 0; i < cards.Count; i++) for (int j = 1; j < cards.Count - i; j++) if (string.CompareOrdinal(cards[j].GetCardValue(), cards[j - 1].GetCardValue()) > 0) (cards[j], cards[j - 1]) = (cards[j - 1], cards[j]);", "wrong"),
        ("var copy = cards.ToArray(); for (int i = 0; i < copy.Length; i++) for (int j = 1; j < copy.Length - i; j++) if (string.CompareOrdinal(copy[j].GetCardValue(), copy[j - 1].GetCardValue()) > 0) (copy[j], copy[j - 1]) = (copy[j - 1], copy[j]); cards.Clear(); cards.AddRange(copy);", "wrong"),
        ("for (int i = 0; i < cards.Count; i++) { int max = cards.IndexOf(cards.Skip(i).OrderBy(it => it.GetCardValue(), StringComparer.Ordinal).Last()); (cards[i], cards[max]) = (cards[max], cards[i]); }", "ok"),
    ],
    ids=["List.Sort", "OrderBy", "bubble", "bubble, of a copy", "its own search"],
)  # fmt: skip
def test_csharp(code, verdict, tmp_path):
    require_dotnet()
    results = results_of(planted("csharp", tmp_path, Change("", CSHARP_SORT, code)), PART)
    assert not_ok(results) == ({PART: "wrong"} if verdict == "wrong" else {})
    assert ("selection sort" in results[PART].detail) == (verdict == "wrong")
