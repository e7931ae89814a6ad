import json
import pickle
from dataclasses import asdict, replace

import pytest

import fracas

PACK = """
pack: pit
formula_defs: {claws: 2}
attribute_defs: {max_hp: 12, might: 0}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
creature_defs:
  orc: {weapon: {dice: 1d6 + might}}
  imp: {name: <script>, weapon: {dice: 1d2 + claws()}}
  oaf: {weapon: {dice: 6 / (1d3 + might)}}
"""


@pytest.fixture
def pit():
    return fracas.compile_text(PACK)


@pytest.fixture
def printed(command, tmp_path):
    path = tmp_path / "pit.yaml"
    path.write_text(PACK)

    def run(line):
        name, *rest = line.split()
        return json.loads(command(name, path, *rest, "--json").stdout)

    return run


def test_tuning_is_the_commands(pit, printed):
    duel = fracas.Matchup(pit, "orc", "imp")
    found = duel.tune("imp.max_hp", win=0.8, between=(1, 30), fights=300, seed=2)
    line = "tune orc imp --vary imp.max_hp --win 80% --between 1..30 -n 300 --seed 2"
    assert found.summary == printed(line) and found.reached
    there = replace(duel, set={"imp.max_hp": found.value}).sim(found.fights, seed=2)
    assert there.win_rates[0] == found.win_rate
    assert replace(duel, a="imp", b="orc").tune("claws", rounds=1, fights=50).value == 11


def test_a_target_out_of_reach_warns(pit):
    duel = fracas.Matchup(pit, "orc", "imp", duration="2 rounds")
    with pytest.warns(UserWarning, match="out of reach"):
        found = duel.tune("orc.might", damage_per_second=100, between="0..4:2", fights=10)
    assert (found.value, found.reached) == (4, False)


def test_weights_are_the_commands(pit, printed):
    weights = fracas.Matchup(pit, "orc", "imp").weights(fights=200)
    assert [weight.stat for weight in weights] == ["orc.might", "orc.max_hp"]
    as_json = json.loads(json.dumps([asdict(weight) for weight in weights]))
    assert as_json == printed("weights orc imp -n 200")["weights"]
    with pytest.warns(UserWarning, match="fault"):
        fracas.Matchup(pit, "oaf", "imp").weights("oaf.might:-1", fights=20)


def test_a_table_is_the_commands_and_its_rows_add_up(pit, printed):
    matrix = fracas.Matrix(pit, columns=["orc", "2xi*"], set={"claws": 1, "oaf.max_hp": "200%"})
    table = matrix.sim(30)
    line = "matrix --columns orc 2xi* --set claws=1 --set oaf.max_hp=200% -n 30"
    assert table.summary == printed(line)
    assert (table.rows, table.columns) == (["imp", "oaf", "orc"], ["orc", "2ximp"])
    assert next(iter(table.ranking)) == "oaf"
    assert table.to_csv().splitlines()[1] == f"imp,{table.win_rates[0][0]},0"
    assert "&lt;script&gt;" in table.to_html()

    twin = pickle.loads(pickle.dumps(matrix))
    first, second, third = (twin.sim(30, range(row, row + 1), threads=1) for row in range(3))
    assert sum([second, third, first]) == table
    for other in (first, third, matrix.sim(31, range(1, 2))):
        with pytest.raises(fracas.InvalidInput):
            first + other


def test_mistakes_are_refused_at_once(pit):
    duel = fracas.Matchup(pit, "orc", "imp")
    for mistake in (
        lambda: duel.tune("orc.might"),
        lambda: duel.tune("orc.might", win=0.5, rounds=3),
        lambda: duel.tune("orc.might", win=60),
        lambda: duel.weights(fights=0),
        lambda: fracas.Matrix(pit, "elf*"),
        lambda: fracas.Matrix(pit).sim(1, range(2, 4)),
    ):
        with pytest.raises(fracas.InvalidInput):
            mistake()
    with pytest.raises(fracas.NotFound, match="elf"):
        fracas.Matrix(pit, ["orc", "elf"])
