"""Python's values as the JSON that the native half reads."""

import json
from collections.abc import Callable, Mapping
from datetime import timedelta
from numbers import Integral, Real
from typing import TypeAlias

from ._errors import InvalidInput

Bytes: TypeAlias = bytes | bytearray | memoryview
"""A file or a save, as a disk or a database driver gives it."""


def write(value: object, convert: Callable[[object], object] | None = None) -> str:
    try:
        return json.dumps(value, default=convert or plain, allow_nan=False)
    except ValueError as error:
        raise InvalidInput(str(error), "invalid") from None


def plain(value: object) -> object:
    match value:
        case timedelta():
            return f"{value / timedelta(milliseconds=1)}ms"
        # NumPy's numbers, for instance.
        case Integral():
            return int(value)
        case Real():
            return float(value)
        case Mapping():
            return dict(value)
    raise TypeError(f"fracas cannot take a {type(value).__name__}")
