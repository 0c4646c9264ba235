"""The plain values that describe a map. Positions in levels are in cells."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Final, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Heading: TypeAlias = Literal["west", "north", "east", "south"]
CustomData: TypeAlias = Mapping[str, str | int | float | bool]

Cells: TypeAlias = NDArray[np.int32]
"""An array of shape (count, 2), whose rows are x and y."""

UNREACHABLE: Final = -1
"""The value in a distance map of a cell that cannot be reached."""


class Tile(IntEnum):
    """The values in `Level.tiles`: the character codes of the text format."""

    WALL = ord("#")
    FLOOR = ord(".")
    DOOR = ord("+")
    SECRET_DOOR = ord("s")
    STAIRS_UP = ord("<")
    STAIRS_DOWN = ord(">")


class Cell(NamedTuple):
    """A column and a row, from the top left. An array is indexed as `array[y, x]`."""

    x: int
    y: int


class Box(NamedTuple):
    """A rectangle that includes `left` and `top`, and excludes `right` and `bottom`."""

    left: float
    top: float
    right: float
    bottom: float


class Exit(NamedTuple):
    """An edge of the room graph, from the cell `x`, `y` to the space at index `to`.

    `door` is an index into `Level.doors`. A choke is the only link between its two sides.
    """

    to: int
    x: int
    y: int
    heading: Heading
    door: int | None
    is_choke: bool


class WorldExit(NamedTuple):
    """A passage from the cell `x`, `y` of a space to the cell `arrival` of the level `neighbor`."""

    space: int
    x: int
    y: int
    heading: Heading
    neighbor: tuple[int, int]
    arrival: tuple[int, int]


class Space(NamedTuple):
    """A node of the room graph: a room, or a corridor between rooms and doors.

    `distance` counts steps from the entrance, and `depth` rooms. Removing a choke disconnects the
    graph.
    """

    is_room: bool
    is_choke: bool
    area: int
    distance: int | None
    depth: int | None
    roles: frozenset[str]
    exits: tuple[Exit, ...]


@dataclass(frozen=True, slots=True)
class Room:
    """A room. It need not fill its `bounds`.

    `index` is its position in `Level.rooms` and `Level.spaces`, and `number` its label on the map.
    `roles` are names such as "entrance" and "goal", and `depth` counts the rooms crossed from the
    entrance. `data` holds its `--name: value` declarations, keyed without the dashes.
    """

    index: int
    number: int
    bounds: tuple[int, int, int, int]
    element: str
    classes: str
    name: str | None
    note: str | None
    data: CustomData
    depth: int | None
    roles: frozenset[str]
    exits: tuple[Exit, ...]

    def __hash__(self) -> int:
        return hash((self.index, self.bounds))


class Door(NamedTuple):
    """A door, of a `kind` such as "plain", "locked" or "secret".

    In a thin level it is on the edge `side` of its cell; in a thick one it fills the cell. It
    extends `width` cells east or south. A locked door shares `lock`, from 1, with its key.
    """

    kind: str
    x: int
    y: int
    side: Heading
    width: int
    lock: int
    is_exterior: bool


class Feature(NamedTuple):
    """Stairs, a pillar or a key: a `kind` such as "stairs-up", "stairs-down" or "key"."""

    kind: str
    x: int
    y: int
    lock: int


class Prop(NamedTuple):
    """An object on the floor. `rotation` is in degrees clockwise, and `room` is an index."""

    kind: str
    x: int
    y: int
    width: int
    height: int
    rotation: int
    room: int | None
    blocks: bool
    blocks_sight: bool
    is_hidden: bool
    light_radius: float
    data: CustomData


class Bridge(NamedTuple):
    """A walkable deck over terrain."""

    x: int
    y: int
    width: int
    height: int
    is_horizontal: bool


@dataclass(frozen=True, slots=True, eq=False)
class Terrain:
    """A pool or a stream. Its `cells` exclude those under its bridges."""

    kind: str
    material: str
    blocks: bool
    cells: Cells
    bridges: tuple[Bridge, ...]


class Building(NamedTuple):
    """The building whose floors are the levels of a map. `type` is a name such as "inn"."""

    type: str
    name: str | None
    owner: str | None


class Window(NamedTuple):
    """A window in the wall on the edge `side` of a cell."""

    x: int
    y: int
    side: Heading


class Storey(NamedTuple):
    """A floor of a building. `elevation` is 0 on the ground, and `front` faces the street."""

    name: str | None
    elevation: int
    entrance: Cell
    front: Heading
    windows: tuple[Window, ...]


class PointOfInterest(NamedTuple):
    """A numbered building of a town. `point` is inside it, in map units."""

    number: int
    type: str
    name: str | None
    owner: str | None
    ward: str | None
    note: str | None
    point: tuple[float, float]


class TreemapNode(NamedTuple):
    """A rectangle of a treemap. `parent` is an index into the same list."""

    name: str
    value: float
    parent: int | None
    box: Box


@dataclass(frozen=True, slots=True, eq=False)
class MazeGraph:
    """A maze on any lattice as a graph.

    Attributes:
        lattice: A name such as "square" or "hex".
        centers: The x and y of each cell, in map units.
        passages: The indices of the two cells of each opening.
        solutions: For each separate part, the indices of the cells from entrance to exit.
    """

    lattice: str
    centers: NDArray[np.float64]
    passages: NDArray[np.int32]
    solutions: tuple[NDArray[np.int32], ...]


def view_as_pairs(data: bytearray) -> NDArray[np.int32]:
    """Return the 32-bit integers in `data` as an array of shape (count, 2), without a copy."""
    return np.ndarray((len(data) // 8, 2), np.int32, data)
