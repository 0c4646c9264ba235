"""Maps, and their input and output."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import check_count
from ._errors import LimitError
from ._level import Level
from ._options import StrPath, WriteOptions, pack_write_options
from ._records import Box, Building, MazeGraph, PointOfInterest, TreemapNode, view_as_pairs
from ._settings import encode_file


class Map:
    """An immutable map, which threads can share. A notebook shows it as an image.

    Attributes:
        kind: A name such as "levels", "town" or "treemap", which decides the formats that apply.
        seed: The seed, or None for a map that was saved in the player view.
        bounds: The extent in map units, which for levels are cells.
        notices: Lines that say how the inputs were interpreted.
        hook: The premise, or None if the map has none.
    """

    def __init__(self, handle: "_core.MapHandle") -> None:
        self._handle = handle
        description = _core.describe_map(handle)
        self.kind, self.seed, bounds, self._level_count, self.notices, self.hook = description
        self.bounds = Box._make(bounds)

    def __repr__(self) -> str:
        return f"<warren_maps.Map kind={self.kind!r} seed={self.seed!r}>"

    def _repr_png_(self) -> bytes | None:
        try:
            return self.write("png")
        except LimitError:
            return None

    def __reduce__(self) -> tuple[Callable[[str], "Map"], tuple[str]]:
        return loads, (self.write("json"),)

    @cached_property
    def levels(self) -> tuple[Level, ...]:
        """The levels from top to bottom. It is empty for other kinds of map."""
        return tuple([Level(self._handle, index) for index in range(self._level_count)])

    @cached_property
    def stats(self) -> dict[str, float]:
        """The statistics that `require` can test, such as "rooms" and "loops"."""
        return dict(_core.list_stats(self._handle))

    @cached_property
    def treemap(self) -> tuple[TreemapNode, ...]:
        """The rectangles of a treemap, the root first. It is empty for other kinds of map."""
        return tuple(
            TreemapNode(name, value, parent, Box._make(box))
            for name, value, parent, box in _core.list_treemap_nodes(self._handle)
        )

    @cached_property
    def building(self) -> Building | None:
        """The building whose floors are the levels, or None for any other map."""
        record = _core.describe_building(self._handle)
        return None if record is None else Building._make(record)

    @cached_property
    def points_of_interest(self) -> tuple[PointOfInterest, ...]:
        """The numbered buildings of a town. It is empty for other kinds of map."""
        return tuple(map(PointOfInterest._make, _core.list_points_of_interest(self._handle)))

    def enter(self, building: int | str) -> "Map":
        """Generate the interior of a town's `building`: a point's number, or a region path."""
        return Map(_core.enter_building(self._handle, str(building)))

    def apply_edits(self, edits: Iterable[Mapping[str, Any]]) -> "Map":
        """Return a copy of the map with `edits`, which have the members of an edits file."""
        return Map(_core.parse_map(self.write("json"), encode_file(list(edits))))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The GeoJSON feature collection, as GeoPandas reads it."""
        return dict(json.loads(self.write("geojson")))

    def to_dict(self) -> dict[str, Any]:
        """Return the saved map, the format "json", as Python values."""
        return dict(json.loads(self.write("json")))

    def build_maze_graph(self) -> MazeGraph:
        """Return the graph of a maze on any lattice, or of any other map of one level."""
        lattice, centers, passages, solutions = _core.build_maze_graph(self._handle)
        return MazeGraph(
            lattice,
            np.frombuffer(centers, np.float64).reshape(-1, 2),
            view_as_pairs(passages),
            tuple(np.frombuffer(cells, np.int32) for cells in solutions),
        )

    def render_scene(self) -> NDArray[np.uint8]:
        """Return the pixels of a scene, such as a village, as RGBA of shape (height, width, 4)."""
        pixels, height, width = _core.render_scene(self._handle)
        return np.ndarray((height, width, 4), np.uint8, pixels)

    @overload
    def write(  # type: ignore[overload-overlap]
        self, format: Literal["png", "pdf", "glb"], **options: Unpack[WriteOptions]
    ) -> bytes: ...

    @overload
    def write(self, format: str, **options: Unpack[WriteOptions]) -> str: ...

    def write(self, format: str, **options: Unpack[WriteOptions]) -> str | bytes:
        """Serialize the map.

        Args:
            format: A key of `FORMATS`.
            **options: See `WriteOptions`.

        Returns:
            The contents of the file: bytes if the format is binary, and otherwise a string.

        Raises:
            UsageError: The format or an option is invalid, or does not suit the map.
            LimitError: The map is too large for the format.
        """
        return _core.write_map(self._handle, format, pack_write_options(options))

    def save(
        self, path: StrPath, format: str | None = None, **options: Unpack[WriteOptions]
    ) -> list[Path]:
        """Save the map atomically, with a file for each level and any images that it needs.

        Args:
            path: The destination, in which `{level}` stands for a level's number.
            format: A key of `FORMATS`. By default the extension of `path` decides.
            **options: See `WriteOptions`.

        Returns:
            The paths of the files that were written.

        Raises:
            OutputError: A file cannot be written. The other errors are those of `write`.
        """
        paths = _core.save_map(self._handle, os.fsencode(path), format, pack_write_options(options))
        return [Path(os.fsdecode(saved_path)) for saved_path in paths.split(b"\0")[:-1]]


def load(path: StrPath) -> Map:
    """Load a map from a file in the format "json". Raise `InputError` if it is invalid."""
    return Map(_core.open_map(os.fsencode(path)))


def loads(text: str | bytes) -> Map:
    """Load a map from `text` in the format "json". Raise `InputError` if it is invalid."""
    return Map(_core.parse_map(text))


def write_book(
    maps: Iterable[Map], *, per_page: int | None = None, **options: Unpack[WriteOptions]
) -> bytes:
    """Return a PDF of `maps`, with `per_page` on each page, and solutions and keys at the back."""
    handles = tuple(item._handle for item in maps)
    return _core.write_book(handles, check_count("per_page", per_page), pack_write_options(options))
