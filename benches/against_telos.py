"""Checks that the duel plays as it does in telosMUD, the engine that its creatures come from.

against_telos.py FRACAS DUEL.yaml
"""

import json
import subprocess
import sys

DUELS = 50_000
# Measured in that engine, over as many duels, with the chief swinging first.
WIN_RATE = 0.742
ROUNDS = 16.0


def main(fracas: str, duel: str) -> int:
    command = [fracas, "sim", duel, "chief", "wraith", "--first", "a", "-n", str(DUELS), "--json"]
    result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    win_rate, rounds = result["sides"][0]["win_rate"], result["rounds"]["mean"]
    print(f"the chief wins {win_rate:.1%} in {rounds:.2f} rounds")
    print(f"in telosMUD, {WIN_RATE:.1%} in {ROUNDS}")
    return 0 if abs(win_rate - WIN_RATE) <= 0.01 and abs(rounds - ROUNDS) <= 0.2 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
