"""The exceptions, one for each status of the C library."""

import os


class WarrenError(Exception):
    """A failure, and its location in a recipe or another file.

    Attributes:
        reason: The message without its location.
        file: The file's name, or None.
        line: The line, from 1, or None.
        column: The column in characters, from 1, or None.
    """

    def __init__(self, report: str) -> None:
        super().__init__(report)
        self.reason = report
        self.file: str | None = None
        self.line: int | None = None
        self.column: int | None = None


class InputError(WarrenError, ValueError):
    """A recipe, a setting's value or a file is invalid."""


class UsageError(WarrenError, ValueError):
    """An argument is invalid, or does not apply to this recipe or map."""


class ImpossibleError(WarrenError):
    """The request is well formed, but no map can meet it."""


class LimitError(WarrenError):
    """The request exceeds one of the documented limits."""


class OutputError(WarrenError, OSError):
    """A file cannot be written."""


class RecipeWarning(UserWarning):
    """A recipe compiles, but a part of it has no effect."""


# Indexed by warren_status. A warning has the status WARREN_OK.
_CLASSES = (WarrenError, InputError, UsageError, ImpossibleError, LimitError, None, OutputError)


def create_error(
    status: int, reason: bytes, file: bytes, line: int, column: int, report: bytes
) -> Exception:
    """Convert the members of a warren_error, and its formatted `report`, to an exception."""
    error_class = _CLASSES[status]
    if error_class is None:
        return MemoryError()
    error = error_class(os.fsdecode(report).removeprefix("error: ").rstrip("\n"))
    error.reason = os.fsdecode(reason)
    error.file = os.fsdecode(file) or None
    error.line = line or None
    error.column = column or None
    return error
