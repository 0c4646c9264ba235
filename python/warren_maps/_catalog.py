"""The tables of the C library."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from . import _core


@dataclass(frozen=True, slots=True)
class Format:
    """An output format. `map_kinds` are the values of `Map.kind` that it suits."""

    extension: str
    media_type: str
    help: str
    is_binary: bool
    map_kinds: tuple[str, ...]


FORMATS: Mapping[str, Format] = MappingProxyType(
    {
        name: Format(extension, media_type, help_text, is_binary, tuple(kinds))
        for name, extension, media_type, help_text, is_binary, kinds in _core.list_formats()
    }
)
"""The output formats, by name."""

RECIPES: Mapping[str, str] = MappingProxyType(dict(_core.list_builtins()))
"""The text of each built-in recipe, by name."""

STYLES: Mapping[str, str] = MappingProxyType(dict(_core.list_styles()))
"""The description of each drawing style, by name."""
