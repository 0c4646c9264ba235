"""Checks the arguments that C would silently wrap or misread."""

import operator
import secrets
from collections.abc import Sequence
from typing import SupportsIndex, TypeAlias

from ._errors import UsageError

Seed: TypeAlias = str | SupportsIndex
"""Any string. An integer is equivalent to its decimal representation."""

_MAX_INT32 = 2**31 - 1


def format_seed(seed: Seed | None) -> str:
    """Return `seed` as a string, or a random seed if it is None."""
    if isinstance(seed, str):
        if "\0" in seed:
            raise UsageError(f"seed must not contain a NUL character; got {seed!r}")
        return seed
    if seed is None:
        return str(secrets.randbelow(10**9))
    try:
        return str(operator.index(seed))
    except TypeError:
        raise TypeError(f"seed must be a str or an int; got {type(seed).__name__}") from None


def check_count(name: str, value: int | None, maximum: int = _MAX_INT32) -> int:
    """Return the parameter `name` if it is from 1 to `maximum`, or 0 if it is None."""
    if value is None:
        return 0
    if not 1 <= operator.index(value) <= maximum:
        raise UsageError(f"{name} must be an integer from 1 to {maximum}; got {value}")
    return value


def find_choice(name: str, value: object, choices: Sequence[object]) -> int:
    """Return the index in `choices` of the parameter `name`."""
    if value not in choices:
        raise UsageError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}")
    return choices.index(value)
