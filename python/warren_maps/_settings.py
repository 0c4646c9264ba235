"""Converts keyword arguments to the settings and files of a recipe."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

Scalar: TypeAlias = str | float | np.generic
FileContents: TypeAlias = str | bytes | Mapping[str, Any] | Iterable[Any]

Setting: TypeAlias = Scalar | Iterable[Scalar] | os.PathLike[str] | FileContents | None
"""A variable's value. One that names a file also takes the file's bytes or JSON values."""

_SCALAR_TYPES = (str, int, float, np.generic)


def _format_scalar(value: Scalar) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    return str(value)


def _convert_array(value: object) -> object:
    if isinstance(value, (np.generic, np.ndarray)):
        return value.tolist()
    raise TypeError(f"a setting or file must be plain data; got {type(value).__name__}")


def encode_file(contents: object) -> bytes:
    """Return the bytes of a file that is given as bytes, as text, or as JSON values."""
    if isinstance(contents, (bytes, bytearray)):
        return bytes(contents)
    if isinstance(contents, str):
        return contents.encode()
    return json.dumps(contents, allow_nan=False, default=_convert_array).encode()


def format_setting(name: str, value: Setting) -> str | None:
    """Return `value` as the command line spells it, or None if it is the contents of a file."""
    if isinstance(value, _SCALAR_TYPES):
        return _format_scalar(value)
    if value is None:
        return "none"
    if isinstance(value, (tuple, list, np.ndarray)):
        texts = [_format_scalar(item) for item in value if isinstance(item, _SCALAR_TYPES)]
        if texts and len(texts) == len(value):
            is_size = len(texts) == 2 and name.endswith(("size", "window"))
            return ("x" if is_size else ",").join(texts)
    return os.fspath(value) if isinstance(value, os.PathLike) else None
