import re

import pytest

from unoadventure.tabletop.poker import CardSet, Rank

ROW = re.compile(r"^ (\w+) of (\w+) +\d+\.  (\w+) of (\w+)", re.MULTILINE)


def test_the_computer_is_dealt_first_and_the_chosen_card_is_replaced(run):
    deck = CardSet(seed=1)
    computer, player = sorted(deck.get_cards(5)), sorted(deck.get_cards(5))
    rows = ROW.findall(run("poker", "--seed=1", typed=["2", "quit"]).out)
    assert [f"{row[0]} of {row[1]}" for row in rows[:5]] == [str(card) for card in computer]
    assert [f"{row[2]} of {row[3]}" for row in rows[:5]] == [str(card) for card in player]
    player[1] = deck.get_one_card()
    assert [f"{row[2]} of {row[3]}" for row in rows[5:10]] == [str(c) for c in sorted(player)]


def test_each_round_is_settled_by_the_cards_shown_until_the_money_is_gone(run):
    result = run("poker", "--seed=1", "--cards=2", "--money=5", typed=["0"] * 500)
    *rounds, _ = re.split(r"(?<=Balance: )", result.out)
    money, balances = 5, []
    for text in rounds:
        their_ranks, their_suits, ranks, suits = zip(*ROW.findall(text)[-2:], strict=True)
        their_flush, flush = len(set(their_suits)) == 1, len(set(suits)) == 1
        higher = sum(Rank[rank] for rank in ranks) > sum(Rank[rank] for rank in their_ranks)
        money += 1 if not their_flush and (flush or higher) else -1
        balances.append(str(money))
        assert ("It's a flush!" in text) == (their_flush or flush)
    assert re.findall(r"Balance: \$(\d+)", result.out) == balances
    assert (money, result.lines[-1]) == (0, "You are out of money.")


@pytest.mark.parametrize("ending", [["QUIT"], []])
def test_a_wrong_answer_asks_again_and_leaving_costs_nothing(run, ending):
    result = run("poker", typed=["6", "-1", "", "two", *ending])
    assert result.out.count("is not a number from 0 to 5") == 4
    assert (result.status, result.lines[-1]) == (0, "You leave with $10.")


def test_25_cards_leave_enough_to_draw(run):
    assert run("poker", "--cards=25", "--money=99", typed=["25"] * 9).out.count("Balance") == 9


@pytest.mark.parametrize(
    "option", ["--cards=1", "--cards=26", "--money=0", "--money=-5", "--seed=x"]
)
def test_bad_options_are_refused_in_one_line(run, option):
    assert run("poker", option).is_refusal(option.split("=")[0])
