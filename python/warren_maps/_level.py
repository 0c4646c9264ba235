"""Levels, and the queries that a game makes of them."""

from array import array
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Seed, find_choice, format_seed
from ._records import (
    Bridge,
    Cell,
    Cells,
    Door,
    Exit,
    Feature,
    Prop,
    Room,
    Space,
    Storey,
    Terrain,
    Tile,
    Window,
    WorldExit,
    view_as_pairs,
)


class Located(Protocol):
    """Anything that has a cell, such as a `Feature` or a `Door`."""

    @property
    def x(self) -> int: ...

    @property
    def y(self) -> int: ...


Position: TypeAlias = Located | Iterable[int]
"""An object with `x` and `y`, or any pair of integers in that order."""


def _get_pair(position: Position) -> Iterable[int]:
    if hasattr(position, "x") and hasattr(position, "y"):
        return position.x, position.y
    return position


def _pack_walk_options(
    keys: Collection[int] | None, avoid_secret_doors: bool, ignore_obstacles: bool
) -> tuple[bool, bool, bool, bytes]:
    packed_keys = b"" if keys is None else array("I", keys).tobytes()
    return avoid_secret_doors, keys is not None, ignore_obstacles, packed_keys


class Level:
    """One level of a map.

    In a thick level a cell is a tile. In a thin one, whose walls lie between cells, cell (x, y) is
    tile (2x + 1, 2y + 1). Positions are cells unless a parameter is called `tile`.

    Attributes:
        width: The number of cells in a row.
        height: The number of cells in a column.
        columns: The number of tiles in a row.
        rows: The number of tiles in a column.
        is_thick: Whether walls fill cells.
    """

    def __init__(self, map_handle: "_core.MapHandle", index: int) -> None:
        self._handle = (map_handle, index)
        self.width, self.height, self.columns, self.rows, self.is_thick = _core.describe_level(
            self._handle
        )

    def __repr__(self) -> str:
        return f"<warren_maps.Level {self.width}x{self.height}>"

    @cached_property
    def tiles(self) -> NDArray[np.uint8]:
        """The `Tile` values, of shape (rows, columns). Changing them does not affect queries."""
        return np.ndarray((self.rows, self.columns), np.uint8, _core.copy_tiles(self._handle))

    @cached_property
    def rooms(self) -> tuple[Room, ...]:
        """The rooms, in order of number."""
        records = _core.list_rooms(self._handle)
        spaces = self.spaces if records else ()
        return tuple(
            Room(*record, space.depth, space.roles, space.exits)  # type: ignore[call-arg]
            for record, space in zip(records, spaces, strict=False)
        )

    @cached_property
    def doors(self) -> tuple[Door, ...]:
        """The doors, including locked and secret ones."""
        return tuple(map(Door._make, _core.list_doors(self._handle)))

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        """The stairs, pillars and keys."""
        return tuple(map(Feature._make, _core.list_features(self._handle)))

    @cached_property
    def props(self) -> tuple[Prop, ...]:
        """The props, including hidden ones."""
        return tuple(map(Prop._make, _core.list_props(self._handle)))

    @cached_property
    def terrain(self) -> tuple[Terrain, ...]:
        """The pools and streams."""
        return tuple(
            Terrain(kind, material, blocks, view_as_pairs(cells), tuple(map(Bridge._make, bridges)))
            for kind, material, blocks, cells, bridges in _core.list_terrain(self._handle)
        )

    @cached_property
    def storey(self) -> Storey | None:
        """What the level has as a floor of a building, or None."""
        record = _core.describe_storey(self._handle)
        if record is None:
            return None
        name, elevation, entrance, front, windows = record
        return Storey(name, elevation, Cell(*entrance), front, tuple(map(Window._make, windows)))

    @property
    def spaces(self) -> tuple[Space, ...]:
        """The room graph: the rooms, with the same indices as in `rooms`, then the corridors."""
        return self._graph[0]

    @property
    def world_exits(self) -> tuple[WorldExit, ...]:
        """The passages to neighbouring levels. It is empty unless the level is of a world."""
        return self._graph[1]

    @cached_property
    def _graph(self) -> tuple[tuple[Space, ...], tuple[WorldExit, ...]]:
        records, world_exits = _core.describe_graph(self._handle)
        spaces = tuple(
            Space._make((*fields, frozenset(roles), tuple(map(Exit._make, exits))))
            for *fields, roles, exits in records
        )
        return spaces, tuple(map(WorldExit._make, world_exits))

    @cached_property
    def _grid(self) -> "_core.GridHandle":
        return _core.create_grid(self._handle)

    def cell_to_tile(self, cell: Position) -> Cell:
        """Return the column and row in `tiles` of `cell`."""
        return Cell._make(_core.convert_cell_to_tile(self._handle, _get_pair(cell)))

    def tile_to_cell(self, tile: Position) -> Cell | None:
        """Return the cell of `tile`, or None if it is outside the level or between cells."""
        cell = _core.convert_tile_to_cell(self._handle, _get_pair(tile))
        return None if cell is None else Cell._make(cell)

    def get_tile(self, tile: Position) -> Tile:
        """Return the tile at the column and row `tile`. Outside the level it is a wall."""
        return Tile(_core.get_tile(self._grid, _get_pair(tile)))

    def find_room(self, cell: Position) -> Room | None:
        """Return the room that has `cell`, or None."""
        index = _core.find_room(self._grid, _get_pair(cell))
        return None if index is None else self.rooms[index]

    def is_walkable(self, cell: Position) -> bool:
        """Return whether `cell` is floor that no prop or terrain blocks."""
        return _core.is_walkable(self._grid, _get_pair(cell))

    def is_free(self, cell: Position) -> bool:
        """Return whether `cell` is floor with no door, feature, prop, terrain or bridge."""
        return _core.is_free(self._grid, _get_pair(cell))

    def _get_room_index(self, room: Room | int) -> int:
        return room.index if isinstance(room, Room) else self.rooms[room].index

    def list_room_cells(self, room: Room | int) -> Cells:
        """Return the cells of `room`, a room or its index, row by row."""
        return view_as_pairs(_core.list_room_cells(self._grid, self._get_room_index(room)))

    def find_room_center(self, room: Room | int) -> Cell | None:
        """Return the free cell of `room` nearest to its centroid.

        If no cell is free it is the nearest walkable one, and if none is walkable, None.
        """
        cell = _core.find_room_center(self._grid, self._get_room_index(room))
        return None if cell is None else Cell._make(cell)

    def pick_free_cell(self, seed: Seed, room: Room | int | None = None) -> Cell | None:
        """Return a free cell of `room` or of the level, which `seed` determines, or None."""
        index = -1 if room is None else self._get_room_index(room)
        cell = _core.pick_free_cell(self._grid, index, format_seed(seed))
        return None if cell is None else Cell._make(cell)

    def compute_distances(
        self,
        *sources: Position,
        keys: Collection[int] | None = None,
        avoid_secret_doors: bool = False,
        ignore_obstacles: bool = False,
    ) -> NDArray[np.int32]:
        """Compute the number of steps from each cell to the nearest of `sources`.

        Args:
            *sources: The cells at distance 0.
            keys: The locks that can be opened. By default all can.
            avoid_secret_doors: Whether secret doors block.
            ignore_obstacles: Whether blocking props and terrain can be crossed.

        Returns:
            An array of shape (height, width), with `UNREACHABLE` where there is no path.

        Raises:
            UsageError: A source is outside the level.
        """
        packed_sources = array("i")
        for source in sources:
            x, y = _get_pair(source)
            packed_sources.extend((x, y))
        options = _pack_walk_options(keys, avoid_secret_doors, ignore_obstacles)
        distances = _core.compute_distances(
            self._grid, packed_sources.tobytes(), options, self.width * self.height
        )
        return np.ndarray((self.height, self.width), np.int32, distances)

    def find_path(
        self,
        start: Position,
        end: Position,
        *,
        keys: Collection[int] | None = None,
        avoid_secret_doors: bool = False,
        ignore_obstacles: bool = False,
    ) -> Cells:
        """Return a shortest path with both ends, or an empty array if there is none.

        The options and errors are those of `compute_distances`.
        """
        options = _pack_walk_options(keys, avoid_secret_doors, ignore_obstacles)
        return view_as_pairs(_core.find_path(self._grid, _get_pair(start), _get_pair(end), options))

    def find_critical_path(self) -> Cells:
        """Return the walk from the entrance, by the keys that it needs, to the level's goal."""
        return view_as_pairs(_core.find_critical_path(self._grid))

    def compute_autotile_masks(
        self, scheme: Literal["sides", "blob"] = "blob"
    ) -> NDArray[np.uint8]:
        """Compute which neighbours of each tile are walls, secret doors or outside the level.

        Args:
            scheme: In "sides" the bits are north 1, east 2, south 4 and west 8. In "blob" they are
                north 1, north-east 2, and so on clockwise, with a corner only between two sides.

        Returns:
            An array of shape (rows, columns).
        """
        index = find_choice("scheme", scheme, ("sides", "blob"))
        masks = _core.compute_autotile_masks(self._grid, index, self.rows * self.columns)
        return np.ndarray((self.rows, self.columns), np.uint8, masks)
