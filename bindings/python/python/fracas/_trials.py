"""What tuning and stat weights give, and what they share with tables."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ._errors import InvalidInput

MOST_THREADS = 1024
MOST_FIGHTS = 10**12


@dataclass(frozen=True)
class Tuning:
    """The value that comes nearest a target, and side A's wins with it."""

    value: float
    reached: bool
    """If not, the target is out of reach."""
    win_rate: float
    ci95: tuple[float, float]
    fights: int
    summary: dict[str, Any] = field(repr=False, hash=False)
    """Every figure, as `fracas tune --json` prints them."""


@dataclass(frozen=True)
class Weight:
    """What a step in one stat gains side A: in win rate or, with a `duration`, damage a second."""

    stat: str
    value: float
    step: float
    gain: float
    ci95: tuple[float, float]
    changed: int
    """The fights whose result the step changed."""


def thread_count(threads: int | None) -> int:
    if threads is None:
        return min(os.cpu_count() or 1, MOST_THREADS)
    if not 1 <= threads <= MOST_THREADS:
        raise InvalidInput(f"threads must be from 1 to {MOST_THREADS}", "invalid")
    return threads


def effort(seed: int, fights: int, threads: int | None) -> tuple[int, int, int]:
    if not 1 <= fights <= MOST_FIGHTS:
        raise InvalidInput(f"fights must be from 1 to {MOST_FIGHTS:,}", "invalid")
    return seed, fights, thread_count(threads)


def written(settings: Mapping[str, float | str]) -> list[str]:
    """As `--set` takes them."""
    return [f"{name}{'' if '=' in str(value) else '='}{value}" for name, value in settings.items()]


def warn_of_faults(answer: dict[str, Any]) -> None:
    for text, fault in answer["faults"].items():
        warnings.warn(f"fault: {text} (count {fault['count']})", stacklevel=3)
