"""Worlds, whose levels are generated on demand."""

from collections.abc import Iterable

from . import _core
from ._map import Map


class World:
    """A dungeon too large to store, in which each level can be generated alone.

    A position is a pair (x, y) of levels, each from `-side` to `side - 1`. A method raises
    `InputError` for one outside the world.

    Attributes:
        seed: The seed.
        span: The number of cells along each side of an outer map.
        tiers: The number of nested tiers of outer maps.
        side: `span` to the power of `tiers`.
        level_width: The width of a level in cells.
        level_height: The height of a level in cells.
    """

    def __init__(self, recipe: "_core.RecipeHandle", seed: str) -> None:
        self._recipe = recipe
        self.seed = seed
        self.span, self.tiers, self.side, self.level_width, self.level_height = (
            _core.describe_world(recipe, seed)
        )

    def generate(self, at: Iterable[int], columns: int = 1, rows: int = 1) -> Map:
        """Generate the level `at`, or `columns` by `rows` levels from there joined as one."""
        return Map(_core.generate_window(self._recipe, self.seed, at, columns, rows))

    def generate_overview(self, at: Iterable[int], tier: int) -> Map:
        """Generate the outer map of `tier`, from 1 to `tiers`, that contains the level `at`."""
        return Map(_core.generate_overview(self._recipe, self.seed, at, tier))

    def find_next_level(self, start: Iterable[int], end: Iterable[int]) -> tuple[int, int]:
        """Return the level after `start` on a route to `end`, or `start` if they are equal."""
        return _core.find_next_level(self._recipe, self.seed, start, end)
