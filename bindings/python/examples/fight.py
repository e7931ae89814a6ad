"""Plays one duel and prints its events as JSON: python fight.py diku.frc warrior troll 1"""

import json
import sys
from contextlib import suppress

import fracas

MOST_ROUNDS = 1000


def duel(program: fracas.Program, first: str, second: str, seed: int) -> fracas.Events:
    zone = fracas.Zone(program, seed)
    a, b = zone.spawn(first, team="a"), zone.spawn(second, team="b")
    zone.attack(a, b)
    zone.attack(b, a)

    def both_stand() -> bool:
        return not (a.is_dead or b.is_dead)

    while both_stand() and zone.now < MOST_ROUNDS * program.round:
        # A pack with manual turns waits to be asked. Any other goes by the clock.
        try:
            zone.next_turn()
        except fracas.Refused:
            zone.advance()
        else:
            if both_stand():
                with suppress(fracas.Refused):
                    zone.auto()
    return zone.drain_events()


if __name__ == "__main__":
    file, first, second, seed = sys.argv[1:]
    events = duel(fracas.Program.load(file), first, second, int(seed))
    print(json.dumps(events, separators=(",", ":"), ensure_ascii=False))
