"""Checks the duel's exact odds against a dynamic program, and two of d20's against `sim`.

against_a_dynamic_program.py FRACAS DUEL.yaml
"""

import json
import math
import subprocess
import sys
from collections import defaultdict
from typing import Any

SWINGS = 200
FIGHTS = 100_000


def blows(to_hit: int, dodge: float, bonus: int, factor: float, soak: int) -> dict[int, float]:
    """The chance of each loss in one swing of a d8, of which a natural 20 doubles the whole."""
    chances: dict[int, float] = defaultdict(float)
    for times, faces in ((1, 20 - to_hit), (2, 1)):
        for amount in range(1 + bonus, 9 + bonus):
            chances[math.floor(amount * times * factor + 1e-9) - soak] += faces * (1 - dodge) / 160
    chances[0] += 1 - sum(chances.values())
    return chances


def kills_by_swing(swing: dict[int, float], health: int) -> list[float]:
    left, kills = {health: 1.0}, [0.0]
    for _ in range(SWINGS):
        after: dict[int, float] = defaultdict(float)
        for before, chance in left.items():
            for loss, share in swing.items():
                after[max(0, before - loss)] += chance * share
        left = after
        kills.append(left[0])
    return kills


def run(*command: str) -> Any:
    done = subprocess.run([*command, "--json"], check=True, stdout=subprocess.PIPE)
    return json.loads(done.stdout)


def main(fracas: str, duel: str) -> int:
    chief = kills_by_swing(blows(to_hit=7, dodge=0.14, bonus=5, factor=0.9, soak=1), 75)
    wraith = kills_by_swing(blows(to_hit=3, dodge=0.1, bonus=2, factor=1, soak=0), 105)
    wanted = sum((chief[n] - chief[n - 1]) * (1 - wraith[n - 1]) for n in range(1, SWINGS))
    found = run(fracas, "odds", "--pack", duel, "--fight", "chief", "wraith", "--first", "a")
    print(f"the chief wins {found['wins'][0]:.12f}, and by the dynamic program {wanted:.12f}")
    agreements = [abs(found["wins"][0] - wanted) < 1e-9, f"{wanted:.6f}" == "0.743289"]

    for fight in (("knight", "ogre"), ("priest", "2xgoblin", "--set", "goblin.max_hp=3")):
        exact = run(fracas, "odds", "--pack", "d20", "--fight", *fight)["wins"][0]
        sampled = run(fracas, "sim", "d20", *fight, "-n", str(FIGHTS))["sides"][0]["win_rate"]
        print(f"the {fight[0]} wins {exact:.6f}, and in sim {sampled}")
        agreements.append(abs(exact - sampled) < 4 * math.sqrt(exact * (1 - exact) / FIGHTS))
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
