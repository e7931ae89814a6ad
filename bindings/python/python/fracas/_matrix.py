"""Each of some sides against each of some others."""

import json
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import timedelta
from functools import cached_property
from typing import Any, Literal

from . import _native
from ._errors import InvalidInput
from ._lab import Matchup
from ._program import Program
from ._trials import effort, warn_of_faults, written


@dataclass(frozen=True)
class Matrix:
    """Rows to play against columns. The keywords are those of `Matchup`."""

    program: Program
    rows: Sequence[str] = ()
    """Left out, every creature. A `*` in a name makes a side for each creature that fits."""
    columns: Sequence[str] = ()
    """Left out, the rows."""
    _: KW_ONLY
    set: Mapping[str, float | str] = field(default_factory=dict, hash=False)
    max_rounds: int = 1000
    first: Literal["a", "b"] | None = None
    duration: str | timedelta | None = None
    then: Sequence[str] = ()
    rest: str | timedelta | None = None
    _model: Matchup = field(init=False, repr=False)

    def __post_init__(self) -> None:
        asked = [[it] if isinstance(it, str) else list(it) for it in (self.rows, self.columns)]
        rows, columns = map(tuple, _native.expand_sides(self.program._native, *asked))
        terms = ("max_rounds", "first", "duration", "then", "rest")
        # It would warn of its own two sides alone.
        with warnings.catch_warnings(action="ignore"):
            model = Matchup(
                self.program, rows[0], columns[0], **{term: getattr(self, term) for term in terms}
            )
        vars(self).update(
            rows=rows, columns=columns, set=dict(self.set), then=model.then, _model=model
        )
        if lacking := json.loads(self._arrange().not_imported()):
            names = ", ".join(lacking)
            warnings.warn(f"these fight without what was not imported: {names}", stacklevel=3)

    def _arrange(self) -> _native.Matrix:
        return _native.Matrix(self._model._arrange(), self.rows, self.columns, written(self.set))

    def sim(
        self,
        fights: int = 1000,
        rows: range | None = None,
        *,
        seed: int = 0,
        threads: int | None = None,
    ) -> "Table":
        """Plays this many fights in each cell, or in each cell of the rows with these indices."""
        rows = range(len(self.rows)) if rows is None else rows
        if rows.step != 1 or not 0 <= rows.start <= rows.stop <= len(self.rows):
            raise InvalidInput(f"{rows} must count up by 1, within the rows", "invalid")
        played = self._arrange().play(rows.start, rows.stop, effort(seed, fights, threads))
        table = Table(self, seed, fights, rows, played)
        warn_of_faults(table.summary)
        return table


@dataclass(frozen=True)
class Table:
    """What a matrix came to. Tables of neighbouring rows add exactly, with `+` or `sum`."""

    matrix: Matrix
    seed: int
    fights: int
    """In each cell."""
    indices: range
    """Which of the matrix's rows it has."""
    _json: str = field(repr=False)

    @cached_property
    def summary(self) -> dict[str, Any]:
        """Every figure, as `fracas matrix --json` prints them."""
        return dict(json.loads(self._json))

    @property
    def rows(self) -> list[str]:
        """The sides whose wins are counted."""
        return list(self.summary["rows"])

    @property
    def columns(self) -> list[str]:
        """The sides that they met."""
        return list(self.summary["columns"])

    @property
    def win_rates(self) -> list[list[float]]:
        """For each row, how often it beat each column."""
        return list(self.summary["win_rates"])

    @property
    def ranking(self) -> dict[str, float]:
        """Each row's mean win rate or, with a `duration`, damage a second; the best first."""
        return {row["name"]: row["mean"] for row in self.summary["ranking"]}

    def to_csv(self) -> str:
        """What `--csv` writes."""
        return _native.table_csv(self._json)

    def to_html(self) -> str:
        """What `--html` writes: a page with a heat map."""
        return _native.table_html(self._json)

    def __add__(self, other: "Table") -> "Table":
        if not isinstance(other, Table):
            return NotImplemented
        if (self.matrix, self.seed, self.fights) != (other.matrix, other.seed, other.fights):
            raise InvalidInput("only tables of the same matrix, seed and fights add up", "invalid")
        above, below = sorted((self, other), key=lambda it: (it.indices.start, it.indices.stop))
        if above.indices.stop != below.indices.start:
            raise InvalidInput(f"{below.indices} does not follow {above.indices}", "invalid")
        indices = range(above.indices.start, below.indices.stop)
        stacked = _native.stack_tables(above._json, below._json)
        return Table(self.matrix, self.seed, self.fights, indices, stacked)

    def __radd__(self, start: int) -> "Table":
        # `sum` starts from 0.
        return self if start == 0 else NotImplemented
