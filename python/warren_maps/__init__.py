"""Mazes, dungeons, towns, villages and treemaps from recipes.

>>> import warren_maps
>>> dungeon = warren_maps.generate("dungeon", seed=42, size=(80, 50))
>>> dungeon.levels[0].tiles.shape
(50, 80)
"""

from . import _core
from ._catalog import FORMATS, RECIPES, STYLES, Format
from ._errors import (
    ImpossibleError,
    InputError,
    LimitError,
    OutputError,
    RecipeWarning,
    UsageError,
    WarrenError,
)
from ._level import Level
from ._map import Map, load, loads, write_book
from ._options import Tileset, WriteOptions
from ._recipe import Recipe, Variable, compile_recipe, generate, generate_tiles
from ._records import (
    UNREACHABLE,
    Box,
    Bridge,
    Building,
    Cell,
    Door,
    Exit,
    Feature,
    MazeGraph,
    PointOfInterest,
    Prop,
    Room,
    Space,
    Storey,
    Terrain,
    Tile,
    TreemapNode,
    Window,
    WorldExit,
)
from ._world import World

__version__ = _core.VERSION

__all__ = [
    "FORMATS",
    "RECIPES",
    "STYLES",
    "UNREACHABLE",
    "Box",
    "Bridge",
    "Building",
    "Cell",
    "Door",
    "Exit",
    "Feature",
    "Format",
    "ImpossibleError",
    "InputError",
    "Level",
    "LimitError",
    "Map",
    "MazeGraph",
    "OutputError",
    "PointOfInterest",
    "Prop",
    "Recipe",
    "RecipeWarning",
    "Room",
    "Space",
    "Storey",
    "Terrain",
    "Tile",
    "Tileset",
    "TreemapNode",
    "UsageError",
    "Variable",
    "WarrenError",
    "Window",
    "World",
    "WorldExit",
    "WriteOptions",
    "compile_recipe",
    "generate",
    "generate_tiles",
    "load",
    "loads",
    "write_book",
]
