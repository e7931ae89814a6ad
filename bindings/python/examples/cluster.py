"""Spreads a sweep and a table over Dask: python cluster.py [SCHEDULER]

With no scheduler's address it starts a cluster on this machine. Workers need the fracas wheel and
nothing else: the compiled pack travels with the work.
"""

import sys
from dataclasses import replace

from distributed import Client, LocalCluster

import fracas


def spread(
    client: Client, matchups: list[fracas.Matchup], fights: int, seed: int = 0, share: int = 50_000
) -> list[fracas.Tally]:
    """For each matchup, exactly what `matchup.sim(fights, seed=seed)` gives."""
    shares = [range(start, min(start + share, fights)) for start in range(0, fights, share)]
    totals = []
    for matchup in matchups:
        # Dask runs a task on each core, so a task takes one thread.
        parts = client.map(matchup.sim, shares, seed=seed, threads=1, pure=False)
        totals.append(client.submit(sum, parts))
    return list(client.gather(totals))


def spread_table(
    client: Client, matrix: fracas.Matrix, fights: int, seed: int = 0, share: int = 4
) -> fracas.Table:
    """Exactly what `matrix.sim(fights, seed=seed)` gives. A task plays `share` of the rows."""
    rows = range(len(matrix.rows))
    shares = [rows[start : start + share] for start in rows[::share]]
    # The pack travels to each worker once, and not with each task.
    [sent] = client.scatter([matrix], broadcast=True, hash=False)
    parts = [
        client.submit(fracas.Matrix.sim, sent, fights, some, seed=seed, threads=1)
        for some in shares
    ]
    tables: list[fracas.Table] = client.gather(parts)
    return sum(tables[1:], tables[0])


def local_cluster() -> LocalCluster:
    """Two workers, with every port on loopback."""
    return LocalCluster(
        n_workers=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )


def sweep(client: Client, fights: int) -> None:
    duel = fracas.Matchup(fracas.compile("diku"), "warrior", "troll")
    matchups = [replace(duel, set={"troll.strength": strength}) for strength in range(14, 25, 2)]
    for tally in spread(client, matchups, fights):
        print(tally.matchup.set, f"the warrior wins {tally.win_rates[0]:.1%}")


def table(client: Client, fights: int) -> None:
    everyone = fracas.Matrix(fracas.compile("diku"))
    for name, mean in spread_table(client, everyone, fights).ranking.items():
        print(f"{name} wins {mean:.1%} of its fights")


if __name__ == "__main__":
    with Client(sys.argv[1] if sys.argv[1:] else local_cluster()) as client:
        sweep(client, 200_000)
        table(client, 100)
