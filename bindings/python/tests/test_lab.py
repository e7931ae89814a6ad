import json
import pickle
import signal
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest
from cluster import local_cluster, spread, spread_table, sweep
from distributed import Client

import fracas


@pytest.fixture
def duel(diku):
    return fracas.Matchup(diku, "warrior", "troll")


def test_the_odds_of_a_formula():
    odds = fracas.odds("2d6")
    assert (odds.mean, odds.distribution[7], odds.at_least(11)) == pytest.approx((7, 1 / 6, 1 / 12))
    with pytest.raises(fracas.CompileError):
        fracas.odds("2d6 +")


def test_the_odds_of_the_rules():
    matchup = fracas.Matchup(fracas.compile("d20"), "goblin", "dummy", set={"dummy.ac": 15})
    outcomes = {"miss": 0.5, "avoided": 0, "hit": 0.45, "crit": 0.05}
    assert matchup.odds().outcomes == pytest.approx(outcomes)
    bolt = fracas.Matchup(fracas.compile("windup"), "wizard", "dummy").odds(ability="firebolt")
    assert bolt.mean == pytest.approx(5)
    with pytest.raises(fracas.NotFound, match="luck"):
        matchup.odds(check="luck")


def test_a_simulation_is_the_commands(duel, command):
    line = "sim diku warrior troll -n 60 --seed 3 --set troll.strength=18 --json"
    printed = json.loads(command(*line.split()).stdout)
    tally = replace(duel, set={"troll.strength": 18}).sim(60, seed=3)
    assert tally.summary == {key: printed[key] for key in tally.summary}
    assert tally.win_rates == tuple(side["wins"] / 60 for side in printed["sides"])


def test_ranges_add_up_in_any_order(duel):
    parts = [duel.sim(range(*ends), threads=1) for ends in [(40, 60), (0, 7), (7, 7), (7, 40)]]
    total = sum(pickle.loads(pickle.dumps(parts)))
    assert total == duel.sim(60, threads=3) and total.fights == 60


def test_tallies_that_do_not_belong_together_do_not_add(duel):
    others = [
        duel.sim(range(4, 9)),
        duel.sim(range(5, 9), seed=1),
        replace(duel, b="rat").sim(range(5, 9)),
    ]
    for other in others:
        with pytest.raises(fracas.InvalidInput):
            duel.sim(5) + other


def test_mistakes_are_refused_at_once(duel):
    with pytest.raises(fracas.NotFound, match="trol"):
        replace(duel, b="trol")
    for mistake in (
        lambda: replace(duel, b="0xrat"),
        lambda: replace(duel, max_rounds=0),
        lambda: duel.sim(-1),
        lambda: duel.sim(range(0, 10, 2)),
        lambda: duel.sim(threads=0),
    ):
        with pytest.raises(fracas.InvalidInput):
            mistake()


@pytest.mark.parametrize(
    "call",
    [
        "duel.sim(10**15)",
        "duel.weights(fights=10**12)",
        "while True: duel.odds()",
        "fracas.Matchup(fracas.compile('d20'), 'priest', '2xgoblin').fight_odds()",
    ],
)
def test_other_threads_run_meanwhile_and_ctrl_c_stops_it(call):
    # Python never takes the GIL from the main thread here, so the other runs only if it is let go.
    script = f"""
import os, signal, sys, threading, fracas
signal.signal(signal.SIGINT, signal.default_int_handler)
duel = fracas.Matchup(fracas.compile("windup"), "swordsman", "archer")
sys.setswitchinterval(1000)
begun = threading.Event()
threading.Thread(target=lambda: begun.wait() and os.kill(os.getpid(), signal.SIGINT)).start()
begun.set()
{call}
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert run.returncode == -signal.SIGINT and b"KeyboardInterrupt" in run.stderr


def test_a_cluster_gives_what_one_process_does(duel, capsys):
    matchups = [duel, replace(duel, set={"troll.strength": 12})]
    matrix = fracas.Matrix(duel.program, ["warrior", "troll", "2xrat"], ["troll", "wraith"])
    with local_cluster() as cluster, Client(cluster) as client:
        tallies = spread(client, matchups, 250, seed=5, share=40)
        table = spread_table(client, matrix, 10, seed=5, share=2)
        sweep(client, 10)
        ours = [psutil.Process(), *psutil.Process().children(recursive=True)]
        hosts = {link.laddr.ip for process in ours for link in process.net_connections()}
    assert tallies == [matchup.sim(250, seed=5) for matchup in matchups]
    assert table == matrix.sim(10, seed=5) and len(table.ranking) == 3
    assert tallies[0].summary != tallies[1].summary
    assert capsys.readouterr().out.count("the warrior wins") == 6
    assert hosts == {"127.0.0.1"}


def test_the_sides_take_turns_to_go_first_unless_one_is_pinned():
    pack = """
pack: sudden
attribute_defs: {max_hp: 10}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
creature_defs: {imp: {weapon: {dice: 10}}, twin: {extends: imp}}
"""
    mirror = fracas.Matchup(fracas.compile_text(pack), "imp", "twin")
    rates = [replace(mirror, first=first).sim(10).win_rates for first in (None, "a", "b")]
    assert rates == [(0.5, 0.5), (1, 0), (0, 1)]
    for change, lost in [("50%", 5), ("*0.3", 3), ("-=1", 9), ("+=-2", 8), (4, 4)]:
        assert replace(mirror, set={"twin.max_hp": change}).odds().mean == lost
    with pytest.raises(fracas.InvalidInput):
        replace(mirror, first="c")


def test_the_exact_odds_of_a_fight():
    pack = """
pack: coins
attribute_defs: {max_hp: 1}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
creature_defs: {imp: {weapon: {dice: 1d2 - 1}}, post: {weapon: {dice: 0}}}
"""
    mirror = fracas.Matchup(fracas.compile_text(pack), "imp", "imp", first="a")
    odds = mirror.fight_odds()
    assert odds.wins == pytest.approx((2 / 3, 1 / 3), abs=1e-12) and odds.unresolved < 1e-12
    assert odds.rounds.distribution[2] == pytest.approx(3 / 16)
    assert odds.health_left[0].distribution == pytest.approx({1: 1})

    lopsided = replace(mirror, b="post", max_rounds=2).fight_odds()
    assert (lopsided.wins, lopsided.draws, lopsided.health_left[1]) == ((0.75, 0), 0.25, None)
    with pytest.raises(fracas.TooLarge):
        fracas.Matchup(fracas.compile("d20"), "3xknight", "3xogre").fight_odds()
    with pytest.raises(fracas.InvalidInput):
        replace(mirror, then=["post"]).fight_odds()
