"""Levels and game queries, against the saved map and NumPy oracles."""

import numpy as np
import pytest

import warren_maps
from warren_maps import Tile


@pytest.fixture(params=["dungeon", "undercity"])
def generated(request):
    return warren_maps.generate(request.param, 5, size=(50, 36), locks=2, secret_doors=0.3)


def select(records, *keys):
    return [tuple(record.get(key) for key in keys) for record in records]


def test_contents_match_saved_map(generated):
    level, saved = generated.levels[0], generated.to_dict()["levels"][0]
    assert [row.tobytes().decode() for row in level.tiles] == saved["tiles"]
    assert [door[:4] for door in level.doors] == select(saved["doors"], "kind", "x", "y", "side")
    assert [item[:3] for item in level.features] == select(saved["features"], "kind", "x", "y")
    keys = ("kind", "x", "y", "width", "height", "rotation", "room", "blocks")
    assert [prop[:8] for prop in level.props] == select(saved["props"], *keys)
    terrain = [(item.kind, item.blocks, item.cells.tolist()) for item in level.terrain]
    assert terrain == select(saved["terrain"], "kind", "blocks", "cells")
    assert len(level.spaces) == len(saved["rooms"]) + len(saved["passages"])
    for room, expected in zip(level.rooms, saved["rooms"], strict=True):
        assert [(room.number, room.name, room.depth)] == select(
            [expected], "number", "name", "depth"
        )
        assert room.roles == set(expected["roles"])
        assert room.data == expected["data"]
        assert [item[:5] for item in room.exits] == select(
            expected["exits"], "to", "x", "y", "heading", "door"
        )


def test_room_queries(generated):
    level = generated.levels[0]
    for room in level.rooms:
        cells = level.list_room_cells(room)
        assert {level.find_room(cell) for cell in cells} == {room}
        assert list(level.find_room_center(room.index)) in cells.tolist()
    cell = level.pick_free_cell("a")
    assert level.is_free(cell)
    assert level.is_walkable(cell)
    assert level.get_tile(level.cell_to_tile(cell)) is Tile.FLOOR
    assert level.tile_to_cell(level.cell_to_tile(cell)) == cell == level.pick_free_cell("a")
    assert level.find_room((-1, 0)) is None
    with pytest.raises(IndexError):
        level.list_room_cells(len(level.rooms))
    with pytest.raises(warren_maps.UsageError, match="got 50,0"):
        level.compute_distances((50, 0))


def test_distances_paths_and_keys(generated):
    level = generated.levels[0]
    walk = level.find_critical_path()
    start, end = walk[0], walk[-1]
    distances = level.compute_distances(start)
    path = level.find_path(start, end)
    assert distances[path[:, 1], path[:, 0]].tolist() == list(range(len(path)))
    both = np.minimum(distances, level.compute_distances(end))
    assert np.array_equal(level.compute_distances(start, end), both)
    assert (level.compute_distances(start, keys=()) >= 0).sum() < (distances >= 0).sum()
    assert np.array_equal(level.compute_distances(start, keys={1, 2}), distances)
    assert level.find_path(start, (0, 0), keys=[]).shape[1] == 2


def test_critical_path_leaves_the_stairs_of_each_floor():
    for level in warren_maps.generate("building", 1, type="inn").levels:
        path = level.find_critical_path()
        assert tuple(path[0]) == level.storey.entrance != tuple(path[-1])


def test_autotile_masks(generated):
    level = generated.levels[0]
    solid = np.pad(np.isin(level.tiles, [Tile.WALL, Tile.SECRET_DOOR]), 1, constant_values=True)
    offsets = [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)]
    ring = [solid[y : y + level.rows, x : x + level.columns] for y, x in offsets]
    sides = sum(ring[2 * i] * 2**i for i in range(4))
    blob = sum(
        (ring[i] & ring[i - 1] & ring[(i + 1) % 8] if i % 2 else ring[i]) * 2**i for i in range(8)
    )
    assert np.array_equal(level.compute_autotile_masks("sides"), sides)
    assert np.array_equal(level.compute_autotile_masks(), blob)


def test_world_exits_follow_route():
    world = warren_maps.compile_recipe("world", walls="thick").open_world("a")
    position, goal = (-3, -2), (2, 3)
    while position != goal:
        next_position = world.find_next_level(position, goal)
        generated = world.generate(position)
        exits = generated.levels[0].world_exits
        saved_exits = generated.to_dict()["levels"][0]["world_exits"]
        assert [item[:4] for item in exits] == select(saved_exits, "from", "x", "y", "heading")
        (passage,) = (item for item in exits if item.neighbor == next_position)
        assert world.generate(next_position).levels[0].is_walkable(passage.arrival)
        position = next_position
    assert world.generate_overview(position, world.tiers).bounds.right == world.span
    with pytest.raises(warren_maps.InputError, match="outside the world"):
        world.generate((world.side, 0))
