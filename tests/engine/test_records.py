import hashlib
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from tests.engine.helpers import (
    BLUE,
    HOUSE_RULES,
    OWN_DECK,
    hands,
    make_moves,
    play_at_random,
    position,
    snapshot,
    text,
)
from unoadventure.engine import CardKind, Game, Match, RecordError, Rules, load_record

DATA = Path(__file__).parent / "data"


def sample_game():
    game = position(["R1 G1", "Y1 Y2", "Y3"], top="Cx", color=BLUE, draw="B1 B2 B3", turn=1)
    game.meta = {"names": ["Alice", "Böb"], "table": {"id": 2**70, "stake": 0.5, "open": None}}
    return make_moves(game, "draw", "B1", "draw", "pass", "G1", "2: catch")


def edited(record, **changes):
    return json.dumps(json.loads(record.to_json()) | changes)


def documented_shuffle(cards, key):
    """The shuffle as the manual defines it."""
    stream = hashlib.shake_128(format(key, "x").encode()).digest(8 + 4 * len(cards))
    for index in range(len(cards)):
        other = int.from_bytes(stream[8 + 4 * index :][:4], "little") % (index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return int.from_bytes(stream[:6], "little")


def test_the_format_1_game_sample_opens():
    game = Game.from_json((DATA / "format-1-game.json").read_bytes())
    discards = ["B1", "B2", "B3", "B4", "R5", "R1"]
    documented_shuffle(discards, 12345)
    *left, second, first = discards
    assert hands(game) == ["G1 Y8 Y9", "Y1 Y2", f"Y3 {first} {second}"]
    assert text(game.draw_pile).split() == left[::-1]
    assert (game.turn, game.meta) == (0, {"channel": "kitchen"})


def test_the_format_1_match_sample_opens_and_deals_on():
    match = Match.from_json((DATA / "format-1-match.json").read_bytes())
    assert (match.scores, match.target, match.meta) == (
        (30, 40 + 3 + 6 + 4),
        100,
        {"channel": "kitchen"},
    )
    deck = text(match.game.rules.deck).split()
    documented_shuffle(deck, 777 * 2**32 + 4)
    assert hands(match.next_round()) == [" ".join(deck[0:4:2]), " ".join(deck[1:4:2])]


def test_the_format_2_game_sample_opens():
    game = Game.from_json((DATA / "format-2-game.json").read_bytes())
    assert game.rules == Rules(hand_size=2, stacking=True, stack_rule="higher", play_on=True)
    assert (hands(game), text(game.discard_pile)) == (["", "Y1 B3", "", "B1 B2"], "Y3 G4 R5 Rf P6")
    assert (game.outcome.places, game.outcome.score) == ((0, 3, 1, 2), 4 + 7 + 3)


def test_the_format_3_match_sample_opens_and_deals_on():
    text = (DATA / "format-3-match.json").read_bytes()
    match = Match.from_json(text)
    assert json.loads(match.to_json()) == json.loads(text)
    assert [str(event) for event in match.game.history[1:3]] == [
        "Seat 2 played R3.",
        "Seat 2 called UNO.",
    ]
    assert (match.scores, match.next_round().seats) == ((30, 7, 40 + 2 + 6, 0, 0), (0, 1, 2, 4))


def test_the_format_2_match_sample_opens_and_deals_on():
    match = Match.from_json((DATA / "format-2-match.json").read_bytes())
    assert (match.scores, match.seats, match.round_number) == ((30, 7, 40 + 2 + 3, 0), (0, 2), 4)
    deck = text(match.game.rules.deck).split()
    documented_shuffle(deck, 777 * 2**32 + 4)
    assert hands(match.next_round()) == [deck[0], "", deck[1], ""]


@pytest.mark.parametrize("sample", sorted(DATA.glob("format-*.json")), ids=lambda path: path.stem)
def test_any_sample_is_saved_again_whole_in_format_3(sample):
    loaded = load_record(sample.read_bytes())
    again = load_record(loaded.to_json())
    assert json.loads(loaded.to_json())["format"] == 3
    assert (again.to_dict(0), again.moves, again.meta) == (
        loaded.to_dict(0),
        loaded.moves,
        loaded.meta,
    )


def test_a_record_leaves_out_the_rules_that_are_at_their_defaults():
    assert json.loads(Game(4, Rules(teams=2)).to_json())["rules"] == {"teams": 2}


def format_2_sample(kind, **changes):
    """A change is named by its path, as in `start__first`."""
    record = json.loads((DATA / f"format-2-{kind}.json").read_bytes())
    for path, value in changes.items():
        part, _, key = path.rpartition("__")
        (record[part] if part else record)[key] = value
    return json.dumps(record)


def left(seat, after_moves):
    return [{"seat": seat, "after_moves": after_moves}]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (format_2_sample("game", rules__dancing=True), "unknown 'dancing'.* upgrade"),
        (format_2_sample("game", rules__teams=2), '"start" is damaged.* 2 teams'),
        (format_2_sample("game", rules__hand_limit="9"), '"rules" is damaged: hand_limit'),
        (format_2_sample("game", moves=["host: dance"]), "move 1 .* the host's calls are"),
        (format_2_sample("game", moves=["host: leave"]), "move 1 .* the host's calls are"),
        (format_2_sample("game", moves=["host: leave 1"] * 2), "move 2 .* not in play"),
        (format_2_sample("game", moves=["host: rejoin 1"]), "move 1 .* only a match"),
        (format_2_sample("match", start__absent=[1, 1]), "listed once"),
        (format_2_sample("match", start__absent=[]), "must be dealt 1"),
        (format_2_sample("match", start__first=1), "seat 1 is absent"),
        (format_2_sample("match", match__left_later=left(3, 0)), "seat 3 cannot have left"),
        (format_2_sample("match", match__left_later=left(1, 1)), "seat 1 cannot have left"),
        (format_2_sample("match", match__left_later=left(3, 2)), "after_moves must be from"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_damaged_format_2_record_is_refused(record, cause):
    with pytest.raises(RecordError, match=cause):
        load_record(record)


def test_the_next_reshuffle_uses_the_documented_key():
    game = position(["G1", "Y1"], top="B1 B2 B3 R5", draw="")
    key = json.loads(game.to_json())["shuffle_key"]
    next_key = documented_shuffle(["B1", "B2", "B3"], key)
    assert make_moves(game, "draw")._state.shuffle_key == next_key


def test_a_record_is_readable_and_keeps_meta():
    game = sample_game()
    record = json.loads(game.to_json())
    assert record["format"] == 3
    assert record["moves"] == ["draw", "B1", "draw", "pass", "G1", "2: catch"]
    assert record["start"]["hands"] == ["R1 G1", "Y1 Y2", "Y3"]
    assert load_record(game.to_json()).meta == game.meta


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_opens_after_an_editor_has_saved_it(encoding):
    game = sample_game()
    resaved = json.dumps(json.loads(game.to_json()), indent="\t", ensure_ascii=False)
    resaved = resaved.replace("\n", "\r\n").replace('"G1"', '"green 1"').replace("2: c", " 2 :C")
    assert Game.from_json(resaved.encode(encoding)).to_json() == game.to_json()
    assert Game.from_json("\ufeff" + resaved).to_json() == game.to_json()


@pytest.mark.parametrize("moves", [0, 25, 10_000])
def test_a_match_resumes_exactly(moves):
    match = Match(3, Rules(**HOUSE_RULES), target=5000, seed=5)
    play_at_random(match.game, random.Random(1), 10_000)
    play_at_random(match.next_round(), random.Random(2), moves)
    match.meta["a"], match.game.meta["b"] = 1, 2
    twin = load_record(match.to_json())
    assert (twin.meta, twin.game.meta) == ({"a": 1}, {"b": 2})
    for each in (match, twin):
        play_at_random(each.game, random.Random(3), 10_000)
        each.next_round()
    assert (twin.scores, snapshot(twin.game)) == (match.scores, snapshot(match.game))


def test_each_kind_of_record_names_its_loader():
    with pytest.raises(RecordError, match=r"Match\.from_json"):
        Game.from_json(Match(2).to_json())
    with pytest.raises(RecordError, match=r"Game\.from_json"):
        Match.from_json(Game(2).to_json())


def test_own_cards_need_their_rules_and_other_rules_are_refused():
    rules = Rules(deck=OWN_DECK)
    record = Game(2, rules).to_json()
    assert Game.from_json(record, rules=rules).rules == rules
    for other, cause in [
        (None, "load it with its `rules`"),
        (Rules(), "its own cards differ"),
        (Rules(deck=OWN_DECK, stacking=True), "other rules: it has stacking=False"),
    ]:
        with pytest.raises(RecordError, match=cause):
            Game.from_json(record, rules=other)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("", "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        ('{"format": 1,\n oops', "line 2"),
        ("[]", "not a UNO record"),
        ('{"format": 1, "format": 1}', "'format' twice"),
        ("[" * 200_000, "nested more than 100"),
        (" " * 10_000_001, "10 MB"),
        (edited(sample_game(), format=4), "upgrade"),
        (edited(sample_game(), moves=["draw", "Y1"]), "move 2 of the record, 'Y1'"),
        (edited(sample_game(), moves=["7: draw"]), "move 1 .* from 0 to 2"),
        (edited(sample_game(), moves=["dance"] * 100_001), "the limit is 100,000"),
        (edited(sample_game(), meta={"a": json.loads("[" * 200 + "]" * 200)}), "nested"),
        (Match(2).to_json().replace("G0", "G1", 1), "a deal of the rules' deck"),
        (sample_game().to_json().replace("Y3", "Y3 " * 2000), "at most 2,000"),
        (sample_game().to_json().replace('"Y3"', '"Q3"'), "\"start\" is damaged.*'Q3'"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_record_is_refused(record, cause):
    with pytest.raises(RecordError, match=cause):
        load_record(record)


def damaged_copies(value):
    """Yield the JSON with one field missing, or one value of the wrong type."""
    yield from (wrong for wrong in (None, 1.5, [None], "?") if wrong != value)
    if isinstance(value, dict):
        for key in value:
            yield {name: item for name, item in value.items() if name != key}
            yield from (value | {key: wrong} for wrong in damaged_copies(value[key]))
    elif isinstance(value, list) and value:
        yield from ([wrong, *value[1:]] for wrong in damaged_copies(value[0]))


@pytest.mark.parametrize("original", [position(["R1", "Y1"]), Match(2, seed=1)], ids=repr)
def test_any_missing_or_mistyped_field_is_refused(original):
    for record in damaged_copies(json.loads(original.to_json())):
        with pytest.raises(RecordError):
            type(original).from_json(json.dumps(record))


@pytest.mark.parametrize(
    ("meta", "cause"),
    [
        ({"when": {1, 2}}, "only JSON"),
        ({"odds": float("nan")}, "only JSON"),
        ({"names": {0: "Alice"}}, "cannot keep the key 0"),
        ({"notes": "x" * 10_000_000}, "10 MB"),
        ([], "must be an object"),
    ],
)
def test_to_json_refuses_what_would_not_open_as_it_was(meta, cause):
    game = sample_game()
    game.meta = meta
    with pytest.raises(RecordError, match=cause):
        game.to_json()


@pytest.mark.slow
def test_to_json_refuses_more_moves_than_would_open():
    game = position(["R1 G9", "R1 G9"], top="R1 R1", draw="", uno_penalty=0)
    for _ in range(100_001):
        moves = game.legal_moves()
        game.apply(moves[0] if moves[-1].kind == "pass" else moves[-1])
    with pytest.raises(RecordError, match="100,001 moves"):
        game.to_json()


def gift_rules(effect, **fields):
    gift = CardKind(**{"name": "Gift", "code": "t", "points": 20} | fields, effect=effect)
    unplayed = CardKind(name="Spare", code="x", points=1, effect=print)
    return Rules(deck=[*Rules().deck, *[gift.card("red")] * 12, unplayed.card("red")])


def draws(*counts):
    return lambda table: [table.draw(table.others[0], count) for count in counts]


def after_a_gift(effect, *moves):
    hands, pile = ["Rt G1 G2", "Y1 Y2", "Y3 Y4"], "B1 R2 B3 B4 B6"
    return make_moves(Game.from_position(hands, "R5", pile, rules=gift_rules(effect)), "Rt", *moves)


@pytest.mark.parametrize("moves", [[], ["draw", "R2"]], ids=["legal moves", "an illegal move"])
@pytest.mark.parametrize(
    ("before", "now"),
    [
        (draws(1), draws(2)),
        (draws(1), None),
        (draws(1), lambda table: (table.draw(1, 1), table.skip())),
        (draws(1), lambda table: (table.draw(1, 1), table.reverse())),
    ],
    ids=["more cards", "no effect", "a skip", "a reverse"],
)
def test_a_changed_effect_is_named(before, now, moves):
    with pytest.raises(RecordError, match=r"^the effect of Gift may have changed"):
        load_record(after_a_gift(before, *moves).to_json(), rules=gift_rules(now))


def test_an_effect_that_was_added_is_noticed():
    kind = CardKind(name="Gift", code="t", points=20)
    saved = make_moves(position(["Rt G1 G2", "Y1"], deck=[kind.card("red")]), "Rt").to_json()
    with pytest.raises(RecordError, match="the effect of Gift"):
        load_record(saved, rules=Rules(deck=[replace(kind, effect=draws(1)).card("red")]))


def test_a_change_that_leaves_the_game_the_same_loads():
    def in_another_way(table):
        draws(1, 1)(table)
        table.set_hands(hand[::-1] for hand in table.hands)

    loaded = load_record(after_a_gift(draws(2)).to_json(), rules=gift_rules(in_another_way))
    assert hands(loaded) == ["G2 G1", "R2 B1 Y2 Y1", "Y4 Y3"]


@pytest.mark.parametrize("seed", range(10))
def test_a_match_with_a_changed_effect_loads_only_if_that_card_was_not_played(seed):
    match = Match(3, gift_rules(draws(1)), seed=seed)
    play_at_random(match.game, random.Random(seed), 12)
    if any(move.startswith("Rt") for move in match.moves):
        with pytest.raises(RecordError, match="the effect of Gift may have changed"):
            load_record(match.to_json(), rules=gift_rules(draws(2)))
    else:
        assert hands(load_record(match.to_json(), rules=gift_rules(draws(2))).game) == hands(
            match.game
        )


def test_a_damaged_move_before_any_own_card_blames_no_effect():
    with pytest.raises(RecordError, match=r"^move 1 of the record"):
        load_record(edited(after_a_gift(None), moves=["G1"]), rules=gift_rules(None))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"points": 25}, "Gift had points=20, and now has points=25"),
        ({"code": "q"}, "Gift had code='t', and now has code='q'"),
        (
            {"discards_color": True},
            "Gift had discards_color=False, and now has discards_color=True",
        ),
        ({"name": "Present"}, "'Gift' is no longer in the deck"),
    ],
)
def test_a_changed_card_is_named_with_its_field(fields, cause):
    with pytest.raises(RecordError, match=f"its own cards differ: {cause}"):
        load_record(after_a_gift(None).to_json(), rules=gift_rules(None, **fields))


def test_a_card_that_was_added_is_named():
    with pytest.raises(RecordError, match="Gift was not in the deck"):
        load_record(Game(2).to_json(), rules=gift_rules(None))


def test_only_a_game_with_own_cards_has_an_end():
    assert "end" not in json.loads(Game(2, Rules.preset("no_mercy")).to_json())
    assert json.loads(after_a_gift(draws(1)).to_json())["end"] == {
        "kind": "position",
        "hands": ["G1 G2", "B1 Y1 Y2", "Y3 Y4"],
        "draw_pile": "R2 B3 B4 B6",
        "discard_pile": "R5 Rt",
        "color": "red",
        "turn": 1,
        "direction": 1,
    }
