"""Compares `fracas odds` with icepool, an independent library that works in exact fractions.

against_icepool.py FRACAS           every probability must agree to 1e-9
against_icepool.py FRACAS --time    also: fracas must be the faster on the large questions
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

from icepool import Die, d  # type: ignore[import-untyped]

Question = Callable[[], "Die[Any]"]

TOLERANCE = 1e-9
FATE: "Die[int]" = Die([-1, 0, 1])


def exploding(sides: int) -> "Die[int]":
    return d(sides).explode(depth=20)


def rerolled_then_exploding(sides: int, rerolled: list[int]) -> "Die[int]":
    """Only the first face is rerolled, never an explosion."""
    after_top = sides + d(sides).explode(depth=19)
    return d(sides).reroll(rerolled, depth=1).map({sides: after_top})


def successes(die: "Die[int]", count: int, passes: Callable[[int], bool]) -> "Die[int]":
    return count @ die.map(lambda worth: int(passes(worth)))


def rerolled(sides: int, faces: list[int]) -> "Die[int]":
    return d(sides).reroll(faces, depth=100)


def with_added(first: "Die[int]", count: int, total: Callable[[list[int]], int]) -> "Die[int]":
    """Each top face adds a fresh die, at most 20 times. `total` is given all the dice, sorted."""
    top = first.max_outcome()

    def chain(die: "Die[int]", more: int) -> "Die[Any]":
        if more == 0:
            return die.map(lambda face: (face,))
        after_top = chain(d(top), more - 1).map(lambda rest: (top, *rest), star=False)
        return die.map(lambda face: after_top if face == top else (face,))

    return (count @ chain(first, 20)).map(lambda dice: total(sorted(dice)), star=False)


SMALL: dict[str, Question] = {
    "4d6k3": lambda: d(6).highest(4, 3),
    "2d6!!": lambda: 2 @ exploding(6),
    "5d10cs>=8": lambda: successes(d(10), 5, lambda worth: worth >= 8),
    "2d6r1": lambda: 2 @ rerolled(6, [1]),
    "3d6r<=2kh2": lambda: rerolled(6, [1, 2]).highest(3, 2),
    "1d100r<100": lambda: rerolled(100, list(range(1, 100))),
    "2d20min10": lambda: 2 @ d(20).clip(10),
    "4d6max5dl1": lambda: d(6).clip(None, 5).highest(4, 3),
    "3d6!min2max8kl2": lambda: exploding(6).clip(2, 8).lowest(3, 2),
    "3d6x": lambda: 3 @ exploding(6),
    "2d6xkh2": lambda: with_added(d(6), 2, lambda dice: sum(dice[-2:])),
    "3d3xdl1": lambda: with_added(d(3), 3, lambda dice: sum(dice[1:])),
    "2d6xkl3": lambda: with_added(d(6), 2, lambda dice: sum(dice[:3])),
    "3d3r1xdh2": lambda: with_added(rerolled(3, [1]), 3, lambda dice: sum(dice[:-2])),
    "2d6xmax4": lambda: with_added(d(6), 2, lambda dice: sum(min(face, 4) for face in dice)),
    "2d10xcs>=8": lambda: with_added(d(10), 2, lambda dice: sum(face >= 8 for face in dice)),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "2d20kl1": lambda: d(20).lowest(2),
    "6d8dl2": lambda: d(8).highest(6, 4),
    "7d10dh3": lambda: d(10).lowest(7, 4),
    "6dFkh4": lambda: FATE.highest(6, 4),
    "2d6ro<=2": lambda: 2 @ d(6).reroll([1, 2], depth=1),
    "4d6ro1dl1": lambda: d(6).reroll([1], depth=1).highest(4, 3),
    "3d6!": lambda: 3 @ exploding(6),
    "4d4!kl2": lambda: exploding(4).lowest(4, 2),
    "3d6ro1!kh2": lambda: rerolled_then_exploding(6, [1]).highest(3, 2),
    "10d10>=7": lambda: successes(d(10), 10, lambda worth: worth >= 7),
    "8d6<3": lambda: successes(d(6), 8, lambda worth: worth < 3),
    "5d6=6": lambda: successes(d(6), 5, lambda worth: worth == 6),
    "6d6!>=8": lambda: successes(exploding(6), 6, lambda worth: worth >= 8),
    "6d10kh3>7": lambda: d(10).pool(6).highest(3).keep_outcomes([8, 9, 10]).size(),
    "(1d4)d6": lambda: d(4) @ d(6),
    "2d(1d8)": lambda: d(8).map(lambda sides: 2 @ d(sides)),
    "((1d3)d4)d6": lambda: (d(3) @ d(4)) @ d(6),
    "(1d4+2)d6kh3": lambda: d(4).map(lambda count: d(6).highest(count + 2, 3)),
    "8d6+8d8+4d10+3d12+1d100": lambda: 8 @ d(6) + 8 @ d(8) + 4 @ d(10) + 3 @ d(12) + d(100),
    "floor(8d6 / 2) - 1d4": lambda: (8 @ d(6)) // 2 - d(4),
    "if(1d20 >= 15, 2d6, 1d4)": lambda: (d(20) >= 15).if_else(2 @ d(6), d(4)),
}

LARGE: dict[str, Question] = {
    "100d100": lambda: 100 @ d(100),
    "40d20kh10": lambda: d(20).highest(40, 10),
    "5d10!kh3": lambda: exploding(10).highest(5, 3),
}


def ask_fracas(fracas: str, formula: str) -> tuple[dict[float, float], float]:
    """The distribution, and the seconds that the whole process took."""
    start = time.perf_counter()
    answer = subprocess.run([fracas, "odds", formula, "--json"], check=True, stdout=subprocess.PIPE)
    seconds = time.perf_counter() - start
    return dict(json.loads(answer.stdout)["distribution"]), seconds


def ask_icepool(question: Question) -> tuple[dict[float, float], float]:
    """The distribution, and the seconds that computing it took, with no start-up or import."""
    start = time.perf_counter()
    die = question()
    seconds = time.perf_counter() - start
    ways = die.denominator()
    return {value: count / ways for value, count in die.items() if count}, seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fracas", help="the path of the command")
    parser.add_argument("--time", action="store_true", help="compare the times too")
    arguments = parser.parse_args()

    failed = False
    for formula, question in (LARGE | SMALL).items():
        ours, our_seconds = ask_fracas(arguments.fracas, formula)
        theirs, their_seconds = ask_icepool(question)
        gap = max(abs(ours.get(value, 0) - theirs.get(value, 0)) for value in ours | theirs)
        good = gap <= TOLERANCE and ours.keys() == theirs.keys()
        line = f"{formula:26} {len(ours):5} values, largest gap {gap:7.1e}"
        if arguments.time and formula in LARGE:
            good &= our_seconds < their_seconds
            line += f"; fracas {our_seconds * 1e3:.1f} ms, icepool {their_seconds * 1e3:.0f} ms"
        print(line if good else f"{line}  FAILED")
        failed |= not good
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
