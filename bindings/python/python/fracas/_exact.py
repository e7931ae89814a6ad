"""The exact odds of a whole fight."""

import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Measure:
    """The exact distribution of a whole number."""

    mean: float
    sd: float
    distribution: dict[int, float]
    """Each value's chance, from the least value up."""


@dataclass(frozen=True)
class FightOdds:
    """Exactly how a fight ends."""

    wins: tuple[float, float]
    """Side A's chance and side B's."""
    draws: float
    unresolved: float
    """The chance of the ways that were not followed to their end: less than 1e-12."""
    rounds: Measure
    """The round in which it ends."""
    health_left: tuple[Measure | None, Measure | None]
    """What each side's survivors have if it wins; None for one that all but never does."""
    states: int
    faults: list[str]
    """What can go wrong on the way."""


def _measure(found: dict[str, Any]) -> Measure:
    chances = {int(value): chance for value, chance in found["distribution"]}
    return Measure(found["mean"], found["sd"], chances)


def read_fight_odds(text: str) -> FightOdds:
    found = json.loads(text)
    a, b = (left and _measure(left) for left in found["health_left"])
    return FightOdds(
        wins=tuple(found["wins"]),
        draws=found["draws"],
        unresolved=found["unresolved"],
        rounds=_measure(found["rounds"]),
        health_left=(a, b),
        states=found["states"],
        faults=found["faults"],
    )
