"""The options of `Map.write` and `Map.save`."""

import os
from collections.abc import Iterable
from typing import Literal, TypeAlias, TypedDict

from . import _core
from ._arguments import check_count, find_choice
from ._errors import UsageError

StrPath: TypeAlias = str | os.PathLike[str]


class Tileset:
    """A Tiled tileset, loaded once from a .tsx or .tsj file to write many maps with."""

    def __init__(self, path: StrPath) -> None:
        self._handle = _core.open_tileset(os.fsencode(path))


class WriteOptions(TypedDict, total=False):
    """The options of an output. A format ignores those that it does not use.

    Attributes:
        style: A key of `STYLES`. The default is the recipe's.
        scale: Pixels per cell or map unit.
        view: "player" omits room numbers, notes, secrets and the seed.
        level: The number, from 1, of the only level to write.
        paper: The page size of a PDF, or the page to fit an SVG to.
        battle_map: Whether a PDF has sheets at one inch per cell.
        battle_rooms: The numbers of the rooms that get such sheets.
        solution: Whether the path from the entrance to the exit is shown.
        picture_name: The file that a Tiled or tabletop map refers to for its image or tileset.
        tileset: The tileset of a Tiled map, in place of Warren's.
        tile_size: The side of a tile of a Tiled map, in pixels.
    """

    style: str
    scale: float
    view: Literal["gm", "player"]
    level: int
    paper: Literal["a4", "letter"]
    battle_map: bool
    battle_rooms: Iterable[int]
    solution: bool
    picture_name: str
    tileset: Tileset | StrPath
    tile_size: int


def pack_write_options(options: WriteOptions) -> tuple[object, ...]:
    """Check `options`, and return them in the order that python/extension/output.c reads."""
    for name in options:
        if name not in WriteOptions.__optional_keys__:
            names = ", ".join(WriteOptions.__annotations__)
            raise TypeError(f"unknown write option {name!r}; the options are {names}")
    scale = options.get("scale")
    if scale is not None and not scale > 0:
        raise UsageError(f"scale must be a number above 0; got {scale}")
    tileset = options.get("tileset")
    if tileset is not None and not isinstance(tileset, Tileset):
        tileset = Tileset(tileset)
    rooms = options.get("battle_rooms")
    return (
        options.get("style"),
        scale or 0.0,
        find_choice("view", options.get("view", "gm"), ("gm", "player")),
        check_count("level", options.get("level")),
        options.get("paper"),
        options.get("battle_map", False),
        rooms if rooms is None or isinstance(rooms, str) else ",".join(map(str, rooms)),
        find_choice("solution", options.get("solution"), (None, True, False)),
        options.get("picture_name"),
        tileset and tileset._handle,
        check_count("tile_size", options.get("tile_size")),
    )
