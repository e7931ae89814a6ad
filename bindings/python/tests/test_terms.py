"""Gauntlets, fights of a set length, and settings of fighters, pools and constants."""

import json
import pickle
from dataclasses import replace
from datetime import timedelta

import pytest

import fracas

PACK = """
pack: pit
formula_defs: {bite: 2}
attribute_defs: {max_hp: 10}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
creature_defs: {imp: {weapon: {dice: 2 * bite()}}, post: {weapon: {dice: 0}}}
"""


@pytest.mark.parametrize(
    ("flags", "terms"),
    [
        ("--then rat --then troll --rest 9s", {"then": ["rat", "troll"], "rest": "9s"}),
        ("--then 2xrat --set rat_2.hp=50%", {"then": "2xrat", "set": {"rat_2.hp": "50%"}}),
        ("--for 20s", {"duration": timedelta(seconds=20)}),
    ],
)
def test_shards_add_up_to_what_the_command_prints(diku, command, flags, terms):
    printed = json.loads(command(*f"sim diku warrior rat -n 120 --json {flags}".split()).stdout)
    matchup = fracas.Matchup(diku, "warrior", "rat", **terms)
    shards = [matchup.sim(range(*ends), threads=2) for ends in [(105, 120), (0, 30), (30, 105)]]
    total = sum(pickle.loads(pickle.dumps(shards)))
    assert total == matchup.sim(120, threads=1)
    assert total.summary == {key: printed[key] for key in printed.keys() - {"set", "not_imported"}}


def test_a_constant_is_set_where_the_files_are_not(tmp_path):
    (tmp_path / "pack.yaml").write_text(PACK)
    shipped = pickle.dumps(fracas.compile(tmp_path))
    (tmp_path / "pack.yaml").unlink()
    for program in (pickle.loads(shipped), fracas.compile_text(PACK)):
        duel = fracas.Matchup(program, "imp", "post", duration="10 rounds")
        for change, rate in [(3, 2.4), ("*2", 3.2), ("+0", 1.6)]:
            assert replace(duel, set={"bite": change}).sim(2).damage_per_second == (rate, 0)


def test_mistaken_terms_are_refused_at_once(diku):
    program = fracas.compile_text(PACK)
    for compiled in (fracas.Program(bytes(program)), fracas.compile_text(PACK, strip=True)):
        with pytest.raises(fracas.InvalidInput, match="source"):
            fracas.Matchup(compiled, "imp", "post", set={"bite": 1})
    with pytest.raises(fracas.NotFound, match="no constant `bite`"):
        fracas.Matchup(diku, "rat", "rat", set={"bite": 1})
    with pytest.raises(fracas.InvalidInput, match="duration"):
        fracas.Matchup(program, "imp", "post", duration="9s").odds()
    for terms in (
        {"duration": 300},
        {"duration": "9s", "then": ["imp"]},
        {"rest": "9s"},
        {"set": {"imp.hp": 11}},
    ):
        with pytest.raises(fracas.InvalidInput):
            fracas.Matchup(program, "imp", "post", **terms)
