"""Plays the imported monsters against each other, and compares the ranking with challenge rating.

Usage: challenge_rating.py FRACAS 5e-SRD-Monsters.json [--every N] [OPTIONS OF `fracas matrix`]
"""

import argparse
import json
import resource
import statistics
import subprocess
import tempfile
import time
from bisect import bisect_left, bisect_right
from pathlib import Path


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their places."""
    order = sorted(values)
    return [(bisect_left(order, value) + bisect_right(order, value) + 1) / 2 for value in values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("fracas")
    parser.add_argument("monsters", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth monster")
    parser.add_argument("-n", default="100", help="fights in each cell")
    args, options = parser.parse_known_args()
    monsters = json.loads(args.monsters.read_text(encoding="utf-8"))[:: args.every]
    ratings = {one["index"].replace("-", "_"): one["challenge_rating"] for one in monsters}

    with tempfile.TemporaryDirectory() as scratch:
        pack = Path(scratch) / "srd"
        subprocess.run([args.fracas, "import", "srd5e", args.monsters, "-o", pack], check=True)
        # The pack also has the creatures of d20, which have no rating, so the rows are named.
        command = [
            args.fracas,
            "matrix",
            pack,
            "--json",
            "-n",
            args.n,
            *options,
            "--rows",
            *ratings,
        ]
        began = time.monotonic()
        table = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        seconds = time.monotonic() - began

    names = [row["name"] for row in table["ranking"]]
    by_wins = ranks([row["mean"] for row in table["ranking"]])
    by_rating = ranks([ratings[name] for name in names])
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    draws = statistics.mean(map(statistics.fmean, table["draw_rates"]))
    print(f"{len(names)} by {len(names)} at {table['fights']} fights each", end=": ")
    print(f"{seconds:.0f} s, at most {megabytes:.0f} MB, {draws:.1%} draws")
    print(f"Kinds of fault: {len(table['faults'])}")
    print(f"Spearman's rho with challenge rating: {statistics.correlation(by_wins, by_rating):.3f}")
    gaps = sorted(zip((a - b for a, b in zip(by_wins, by_rating, strict=True)), names, strict=True))
    for heading, some in [("above", gaps[:-6:-1]), ("below", gaps[:5])]:
        places = (f"{name} ({ratings[name]:g}, {gap:+.0f} places)" for gap, name in some)
        print(f"Furthest {heading} their rating: {', '.join(places)}")


if __name__ == "__main__":
    main()
