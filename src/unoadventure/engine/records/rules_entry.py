"""A record's "rules". Format 1 lists each of its options, and format 2 only the changed ones."""

from unoadventure._common.checks import quoted
from unoadventure.engine.cards.facts import format_cards
from unoadventure.engine.cards.kinds import CardKind
from unoadventure.engine.errors import RecordError
from unoadventure.engine.records.json_text import Json, blaming, field
from unoadventure.engine.records.versions import FORMAT_1_OPTIONS
from unoadventure.engine.rules import CLASSIC, Rules, checked_rules, options_of

_KIND_FIELDS = ("name", "code", "points", "wild", "draws", "needs_target")
_FORMAT_1_KEYS = ("deck", "own_cards", *FORMAT_1_OPTIONS)


def write_rules(rules: Rules, version: int) -> Json:
    entry = _in_full(rules)
    if version == 1:
        return {key: entry[key] for key in _FORMAT_1_KEYS}
    return {key: value for key, value in entry.items() if value != _DEFAULTS[key]}


def read_rules(record: Json, given: Rules | None) -> Rules:
    """Return the record's rules. A user's own cards are code, so they come from `given` alone."""
    base = CLASSIC if given is None else checked_rules(given)
    entry = _DEFAULTS | _with_checked_keys(field(record, "rules", dict), record["format"])
    if field(entry, "own_cards", list) != _in_full(base)["own_cards"]:
        raise RecordError(
            "the record has cards of a user's own: load it from Python, with its `rules`"
            if given is None
            else "the record was played under other rules: its own cards differ"
        )

    del entry["own_cards"]
    with blaming("rules"):
        entry["deck"] = base._catalog.reader.cards(field(entry, "deck", str))
        rules = type(base)(**entry)
    if given is not None and rules != given:
        differing = [name for name in entry if getattr(rules, name) != getattr(given, name)]
        raise RecordError(f"the record was played under other rules: see {', '.join(differing)}")
    return rules


def _with_checked_keys(entry: Json, version: int) -> Json:
    if version == 1 and (missing := _FORMAT_1_KEYS - entry.keys()):
        raise RecordError(f'the record\'s "rules" lack {", ".join(sorted(missing))}')
    if unknown := entry.keys() - (_FORMAT_1_KEYS if version == 1 else _DEFAULTS):
        advice = "" if version == 1 else ": if it is a newer rule, upgrade unoadventure"
        raise RecordError(f'the record\'s "rules" have an unknown {quoted(min(unknown))}{advice}')
    return entry


def _in_full(rules: Rules) -> Json:
    own_cards = [_described(kind) for kind in rules._catalog.reader.own_kinds]
    return {"deck": format_cards(rules.deck), "own_cards": own_cards, **options_of(rules)}


def _described(kind: CardKind) -> Json:
    names = (*_KIND_FIELDS, "discards_color") if kind.discards_color else _KIND_FIELDS
    return {name: getattr(kind, name) for name in names}


_DEFAULTS = _in_full(CLASSIC)
