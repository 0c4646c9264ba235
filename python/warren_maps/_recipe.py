"""Compiles recipes and generates maps from them."""

import os
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Seed, check_count, format_seed
from ._catalog import RECIPES
from ._errors import RecipeWarning, UsageError
from ._map import Map
from ._options import StrPath
from ._settings import FileContents, Setting, encode_file, format_setting
from ._world import World

_MAX_BUDGET = 10**15
_MAX_CACHED_RECIPE_COUNT = 32

# The tiles that one task of a batch generates. An interrupt waits for the running tasks.
_TILES_PER_TASK = 200_000


class Variable(NamedTuple):
    """A variable of a recipe, which a keyword argument sets.

    `inactive_reason` says why the other settings leave it without effect, if they do.
    """

    name: str
    initial: str
    value: str
    help: str
    inactive_reason: str | None


class Recipe:
    """An immutable compiled recipe, which threads can share. `compile_recipe` returns one."""

    def __init__(self, handle: "_core.RecipeHandle") -> None:
        self._handle = handle

    @cached_property
    def summary(self) -> str:
        """The recipe's leading comment."""
        return _core.describe_recipe(self._handle)[0]

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        """The variables that the recipe declares in `:root`."""
        return tuple(map(Variable._make, _core.describe_recipe(self._handle)[1]))

    def generate(
        self, seed: Seed | None = None, *, require: str | None = None, tries: int | None = None
    ) -> Map:
        """Generate a map.

        Args:
            seed: The seed. By default a random one, which `Map.seed` reports.
            require: Conditions on `Map.stats`, such as "rooms>=20,loops>=4". Seeds derived from
                `seed` are tried in order until a map meets them.
            tries: The maximum number of seeds for `require`. The default is 1000.

        Raises:
            ImpossibleError: No map meets the recipe or `require`.
            LimitError: The map exceeds a limit or the budget.
        """
        generation = (self._handle, require, check_count("tries", tries))
        return Map(_core.generate_map(generation, format_seed(seed)))

    def generate_tiles(
        self,
        seeds: Iterable[Seed],
        *,
        level: int = 1,
        jobs: int | None = None,
        require: str | None = None,
        tries: int | None = None,
    ) -> NDArray[np.uint8]:
        """Generate a map for each seed, and return the tiles of one level of each.

        Args:
            seeds: One or more seeds.
            level: The level's number, from 1.
            jobs: The number of threads, which does not affect the result. The default is one for
                each core.
            require: As for `generate`.
            tries: As for `generate`.

        Returns:
            An array of shape (seeds, rows, columns).

        Raises:
            UsageError: The maps lack that level, or differ in size.
        """
        texts = [] if isinstance(seeds, str) else [format_seed(seed) for seed in seeds]
        if not texts:
            raise UsageError(f"seeds must be a collection of at least one seed; got {seeds!r}")
        levels = self.generate(texts[0], require=require, tries=tries).levels
        if not levels:
            raise UsageError("the recipe's maps have no levels, and so no tiles")
        first = levels[check_count("level", level, len(levels)) - 1]
        tiles = np.empty((len(texts), first.rows, first.columns), np.uint8)
        tiles[0] = first.tiles
        thread_count = check_count("jobs", jobs) or os.cpu_count() or 1
        step = 1 + min(_TILES_PER_TASK // first.tiles.size, len(texts) // thread_count)
        generation = (self._handle, require, tries or 0)

        def fill_tiles(start: int) -> None:
            task_seeds = "\0".join(texts[start : start + step]) + "\0"
            shape = (first.rows, first.columns)
            _core.generate_tiles(generation, task_seeds, level - 1, shape, tiles[start:][:step])

        with ThreadPoolExecutor(thread_count) as executor:
            list(executor.map(fill_tiles, range(1, len(texts), step)))
        return tiles

    def open_world(self, seed: Seed | None = None) -> World:
        """Return the world of `seed`. Raise `UsageError` unless the root has `display: world`."""
        return World(self._handle, format_seed(seed))


_recipe_cache: dict[tuple[object, ...], Recipe] = {}


def _compile_source(
    recipe: str,
    is_text: bool,
    settings: list[tuple[str, str]],
    files: tuple[tuple[str, bytes], ...],
    assets: str | None,
    budget: int,
) -> tuple[Recipe, bool]:
    """Return the compiled `recipe`, and whether it read a file from disk."""
    name, text = ("<recipe>", recipe) if is_text else (recipe, None)
    exact_names: set[str] = set()
    if recipe not in RECIPES and any("_" in variable for variable, _ in settings):
        schema, _ = _core.compile_recipe(name, text, (), files, assets, True, 0)
        exact_names = {variable.name for variable in Recipe(schema).variables}
    pairs = tuple(
        (variable if variable in exact_names else variable.rstrip("_").replace("_", "-"), value)
        for variable, value in settings
    )
    handle, has_read_disk = _core.compile_recipe(name, text, pairs, files, assets, False, budget)
    for warning in _core.list_warnings(handle):
        warnings.warn(str(warning), RecipeWarning, stacklevel=4)
    return Recipe(handle), has_read_disk


def _compile_cached(
    recipe: StrPath,
    files: Mapping[str, FileContents] | None,
    assets: StrPath | None,
    budget: int | None,
    settings: Mapping[str, Setting],
) -> Recipe:
    """Implement `compile_recipe`. A recipe that depends on no file is compiled only once."""
    contents = {name: encode_file(file) for name, file in files.items()} if files else {}
    pairs = []
    for name, value in settings.items():
        text = format_setting(name, value)
        if text is None:
            text = name.rstrip("_")
            contents[text] = encode_file(value)
        pairs.append((name, text))
    key = (recipe, assets, budget, *pairs)
    if not contents and (cached := _recipe_cache.get(key)):
        return cached

    source = os.fspath(recipe)
    is_text = isinstance(recipe, str) and "{" in recipe
    is_file = not is_text and recipe not in RECIPES
    if is_file and source in RECIPES:
        source = f"./{source}"
    if assets is None and is_file:
        assets = Path(source).parent
    compiled, has_read_disk = _compile_source(
        source,
        is_text,
        pairs,
        tuple(contents.items()),
        None if assets is None else os.fspath(assets),
        check_count("budget", budget, _MAX_BUDGET),
    )
    if not (contents or is_file or has_read_disk):
        if len(_recipe_cache) >= _MAX_CACHED_RECIPE_COUNT:
            _recipe_cache.clear()
        _recipe_cache[key] = compiled
    return compiled


def compile_recipe(
    recipe: StrPath,
    /,
    *,
    files: Mapping[str, FileContents] | None = None,
    assets: StrPath | None = None,
    budget: int | None = None,
    **settings: Setting,
) -> Recipe:
    """Compile a recipe, to generate many maps from it.

    Args:
        recipe: A key of `RECIPES`, a file's path, or a recipe's text.
        files: The contents, by name, of files that the recipe or a setting names.
        assets: The only directory from which the recipe's text can read files. The default is the
            directory of a recipe file, and none for any other recipe.
        budget: The units of work that generating one map may consume.
        **settings: The values of the recipe's variables. An underscore stands for a hyphen, and a
            trailing one is dropped, as in `secret_doors` and `from_`.

    Raises:
        InputError: The recipe, a value or a file is invalid.
        UsageError: The recipe or a variable is unknown, or a setting has no effect.
    """
    return _compile_cached(recipe, files, assets, budget, settings)


def generate(
    recipe: StrPath,
    /,
    seed: Seed | None = None,
    *,
    require: str | None = None,
    tries: int | None = None,
    files: Mapping[str, FileContents] | None = None,
    assets: StrPath | None = None,
    budget: int | None = None,
    **settings: Setting,
) -> Map:
    """Generate one map. The arguments are those of `compile_recipe` and `Recipe.generate`."""
    compiled = _compile_cached(recipe, files, assets, budget, settings)
    return compiled.generate(seed, require=require, tries=tries)


def generate_tiles(
    recipe: StrPath, /, seeds: Iterable[Seed], **settings: Setting
) -> NDArray[np.uint8]:
    """Return the tiles of the first level for each seed; see `Recipe.generate_tiles`."""
    return _compile_cached(recipe, None, None, None, settings).generate_tiles(seeds)
