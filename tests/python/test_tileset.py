"""Tiled maps with the user's tileset, as tmxrasterizer renders them.

The tilesets are drawn here, with a pixel for each edge and corner, so that an image shows which
tile was chosen and how it was flipped.
"""

import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import warren_maps
from warren_maps import Tile

# The row and column, in a block of 3x3, of each position of a Wang ID.
RING = [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)]
SIDES, CORNERS = 0b01010101, 0b10101010
TILE_SIZE = 6
BACKGROUND, MATERIAL, MARK = 10, 200, 90

RECIPE = """
a { display: level; size: 41x31; doors: 100%; secret-doors: 40%; locks: 1; body: b; }
b { display: bsp-tree; max-width: 12; max-height: 12; min-width: 7; min-height: 7; body: c; }
c { display: room; shape: choice(plain, cave); props: bed; terrain: pool; --gold: 5; }
bed { size: 1x2; placement: wall; }
pool { material: water; }
"""
TYPES = ["floor", "door", "locked-door", "secret-door", "stairs-up", "stairs-down", "key", "bridge"]


def drop_isolated_corners(mask):
    return sum(
        1 << i for i in range(8) if all(mask >> j % 8 & 1 for j in (i - i % 2, i, i + i % 2))
    )


def draw_wang_tile(mask, bits):
    if bits == CORNERS:
        block = np.array([[mask >> 7, mask >> 1], [mask >> 5, mask >> 3]]) & 1
    else:
        block = np.ones((3, 3), int)
        for i, position in enumerate(RING):
            block[position] = mask >> i & 1
    scale = TILE_SIZE // len(block)
    return np.kron(np.where(block, MATERIAL, BACKGROUND), np.ones((scale, scale), int))


class TilesetBuilder:
    """Writes art/set.tsx and its image."""

    def __init__(self, types=(*TYPES, "water", "prop"), **attributes):
        size = str(TILE_SIZE)
        self.root = ElementTree.Element("tileset", attributes, tilewidth=size, tileheight=size)
        self.images = []
        self.wang_sets = ElementTree.Element("wangsets")
        for name in types:
            self.add_typed_tile(name)

    def add_typed_tile(self, name, image=None, **attributes):
        """Add a tile of the class `name`, by default with a mark at its top left."""
        if image is None:
            image = np.full((TILE_SIZE, TILE_SIZE), BACKGROUND)
            image[:3, :3] = MARK
        attributes |= {"id": str(len(self.images)), "class": name}
        self.images.append(image)
        return ElementTree.SubElement(self.root, "tile", attributes)

    def add_wang_set(self, color, bits, masks):
        """Add a Wang set of one colour. As in Tiled, the tile without colours is not in it."""
        wang_set = ElementTree.SubElement(self.wang_sets, "wangset", name="Stone", tile="-1")
        ElementTree.SubElement(wang_set, "wangcolor", name=color, color="#ff0000", tile="-1")
        for mask in sorted(masks):
            if mask == 0:
                self.add_typed_tile(color.lower(), draw_wang_tile(0, bits))
                continue
            wang_id = ",".join(str(mask >> i & 1) for i in range(8))
            ElementTree.SubElement(
                wang_set, "wangtile", tileid=str(len(self.images)), wangid=wang_id
            )
            self.images.append(draw_wang_tile(mask, bits))

    def save(self):
        """Write the files, and return the tileset's path."""
        Path("art").mkdir()
        pixels = np.hstack(self.images).astype(np.uint8)
        header = f"P5 {pixels.shape[1]} {TILE_SIZE} 255\n"
        Path("art/set.pgm").write_bytes(header.encode() + pixels.tobytes())
        self.root.insert(0, ElementTree.Element("image", source="set.pgm"))
        self.root.append(self.wang_sets)
        ElementTree.indent(self.root)
        ElementTree.ElementTree(self.root).write("art/set.tsx")
        return "art/set.tsx"


def list_masks(bits):
    return {
        (mask if bits == CORNERS else drop_isolated_corners(mask)) & bits for mask in range(256)
    }


def rasterize(path, layer):
    """Return the grey levels of `layer` of the map at `path`; 0 where it is empty."""
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    command = ["tmxrasterizer", "--no-smoothing", "--show-layer", layer, path, "out.pgm"]
    subprocess.run(command, check=True, env=environment, capture_output=True)
    _, size, _, pixels = Path("out.pgm").read_bytes().split(b"\n", 3)
    return np.frombuffer(pixels, np.uint8).reshape(-1, int(size.split()[0]))


def draw_expected_layer(is_covered, is_same, bits, outside):
    """Return the image of a layer in which each covered tile shows its neighbours."""
    padded = np.pad(is_same, 1, constant_values=outside)
    image = np.zeros(np.multiply(is_covered.shape, TILE_SIZE), int)
    for y, x in np.argwhere(is_covered):
        mask = sum(int(padded[y + dy, x + dx]) << i for i, (dy, dx) in enumerate(RING))
        tile = draw_wang_tile(drop_isolated_corners(mask) & bits, bits)
        image[y * TILE_SIZE :, x * TILE_SIZE :][:TILE_SIZE, :TILE_SIZE] = tile
    return image


def assert_walls_match(path, tiles, bits):
    is_wall = tiles == Tile.WALL
    expected = draw_expected_layer(is_wall, is_wall | (tiles == Tile.SECRET_DOOR), bits, True)
    assert np.array_equal(rasterize(path, "walls"), expected)


@pytest.fixture
def generated():
    """Return the first map that has props in all four rotations and a secret door."""
    maps = (warren_maps.generate(RECIPE, seed, require="secret_doors>0") for seed in range(100))
    return next(item for item in maps if len({p.rotation for p in item.levels[0].props}) == 4)


@pytest.mark.parametrize(("bits", "path"), [(255, "a.tmx"), (255, "a.tmj"), (SIDES, "a.tmx")])
def test_walls_and_terrain_follow_wang_sets(generated, bits, path):
    builder = TilesetBuilder((*TYPES, "prop"))
    builder.add_wang_set("Wall", bits, list_masks(bits))
    builder.add_wang_set("water", bits, list_masks(bits))
    Path("maps").mkdir()
    assert generated.save(f"maps/{path}", tileset=builder.save()) == [Path("maps", path)]
    level = generated.levels[0]
    assert_walls_match(f"maps/{path}", level.tiles, bits)
    is_water = np.zeros(level.tiles.shape, bool)
    for terrain in level.terrain:
        is_water[terrain.cells[:, 1], terrain.cells[:, 0]] = True
        for x, y, width, height, _ in terrain.bridges:
            is_water[y : y + height, x : x + width] = True
    assert is_water.any()
    expected = draw_expected_layer(is_water, is_water, bits, False)
    assert np.array_equal(rasterize(f"maps/{path}", "water"), expected)


@pytest.mark.parametrize("flips", [{}, {"hflip": "1"}])
def test_missing_arrangements_are_transformed(generated, flips):
    builder = TilesetBuilder()
    ElementTree.SubElement(builder.root, "transformations", flips, rotate="1")
    masks = {min(mask * 257 >> turn & 255 for turn in (0, 2, 4, 6)) for mask in list_masks(255)}
    builder.add_wang_set("wall", 255, masks - {23} if flips else masks)
    generated.save("a.tmx", tileset=builder.save())
    assert_walls_match("a.tmx", generated.levels[0].tiles, 255)


def test_floor_against_walls_has_the_transitions(generated):
    builder = TilesetBuilder()
    builder.add_wang_set("floor", 255, list_masks(255))
    wang_set = builder.wang_sets[0]
    wang_set.insert(1, ElementTree.Element("wangcolor", name="wall", color="#0000ff", tile="-1"))
    solid_id = builder.add_typed_tile("", np.full((TILE_SIZE, TILE_SIZE), MARK)).get("id")
    ElementTree.SubElement(wang_set, "wangtile", tileid=solid_id, wangid="0,0,0,0,0,0,0,0")
    for tile in wang_set.iter("wangtile"):
        tile.set("wangid", tile.get("wangid").replace("0", "2"))
    generated.save("a.tmx", tileset=builder.save())
    tiles = generated.levels[0].tiles
    is_floor = tiles != Tile.WALL
    expected = draw_expected_layer(is_floor, is_floor & (tiles != Tile.SECRET_DOOR), 255, False)
    assert np.array_equal(rasterize("a.tmx", "floor"), expected)
    assert np.array_equal(rasterize("a.tmx", "walls") == MARK, expected == 0)


def test_corner_set_covers_exactly_the_walls(generated):
    builder = TilesetBuilder()
    builder.add_wang_set("wall", CORNERS, list_masks(CORNERS))
    generated.save("a.tmj", tileset=builder.save())
    expected = np.kron(generated.levels[0].tiles == Tile.WALL, np.ones((TILE_SIZE, TILE_SIZE)))
    # The image starts half a tile before the map.
    half = TILE_SIZE // 2
    actual = rasterize("a.tmj", "walls")[half:-half, half:-half] == MATERIAL
    assert np.array_equal(actual, expected[:-half, :-half])


@pytest.mark.parametrize("alignment", ["unspecified", "center", "topright"])
def test_props_cover_their_cells_with_rotation(generated, alignment):
    builder = TilesetBuilder((*TYPES, "wall", "water", "Bed"), objectalignment=alignment)
    generated.save("a.tmx", tileset=builder.save())
    image = rasterize("a.tmx", "props")
    props = generated.levels[0].props
    assert len({prop.rotation for prop in props}) == 4
    assert np.count_nonzero(image) == len(props) * 2 * TILE_SIZE**2
    for prop in props:
        block = image[prop.y * TILE_SIZE :, prop.x * TILE_SIZE :]
        block = block[: prop.height * TILE_SIZE, : prop.width * TILE_SIZE]
        upright = np.rot90(block, prop.rotation // 90)
        assert (upright[0, 0], upright[-1, -1], upright[0, -1]) == (MARK, BACKGROUND, BACKGROUND)


def test_doors_follow_orientation_and_floors_probability(generated):
    builder = TilesetBuilder([*TYPES[2:], "wall", "water", "prop"])
    gids = {}
    for side, orientation in (("north", "horizontal"), ("west", "vertical")):
        properties = ElementTree.SubElement(builder.add_typed_tile("door"), "properties")
        ElementTree.SubElement(properties, "property", name="orientation", value=orientation)
        gids[side] = len(builder.images)
    for probability in ("0", "0.75", "0.25"):
        builder.add_typed_tile("floor", probability=probability)
    layers = json.loads(generated.write("tmj", tileset=builder.save()))["layers"]
    level = generated.levels[0]
    floor, _, features = (np.reshape(layer["data"], level.tiles.shape) for layer in layers[:3])
    doors = [door for door in level.doors if door.kind == "plain"]
    assert {door.side for door in doors} == gids.keys()
    assert all(features[door.y, door.x] == gids[door.side] for door in doors)
    shares = np.bincount(floor[level.tiles != Tile.WALL])[-3:] / np.count_nonzero(floor)
    assert shares == pytest.approx([0, 0.75, 0.25], abs=0.06)
    properties = {item["name"]: item["value"] for item in layers[3]["objects"][0]["properties"]}
    assert (properties["depth"], properties["gold"]) == (0, 5)
    assert "entrance" in properties["roles"]


def test_json_tileset_equals_xml(generated):
    builder = TilesetBuilder()
    builder.add_wang_set("wall", 255, list_masks(255))
    command = ["tiled", "--export-tileset", "json", builder.save(), "art/set.tsj"]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(Path.cwd())}
    # Tiled 1.8 knows a tile's class as its type.
    Path("art/set.tsx").write_text(Path("art/set.tsx").read_text().replace("class=", "type="))
    subprocess.run(command, check=True, env=environment, capture_output=True)
    expected = generated.write("tmx", tileset="art/set.tsx").replace("set.tsx", "set.tsj")
    assert generated.write("tmx", tileset=warren_maps.Tileset("art/set.tsj")) == expected


def test_missing_types_are_named(generated):
    tileset = TilesetBuilder(("wall", "floor", "door", "stairs-up", "bridge")).save()
    with pytest.raises(warren_maps.InputError) as caught:
        generated.save("a.tmx", tileset=tileset)
    for name in ("locked-door", "secret-door", "key", "stairs-down", "water", "bed"):
        assert f"'{name}'" in caught.value.reason
    assert caught.value.file == tileset
    assert not Path("a.tmx").exists()


def test_missing_wang_tile_is_named(generated):
    builder = TilesetBuilder()
    builder.add_wang_set("wall", SIDES, list_masks(SIDES) - {0b01010001})
    with pytest.raises(warren_maps.InputError, match="'wall' at exactly: top, bottom, left;"):
        generated.write("tmx", tileset=builder.save())
