"""The package writes the command's bytes, for every built-in recipe and format."""

import json
import pickle
from pathlib import Path

import pytest

import warren_maps

# Settings that keep a map small, as keyword arguments and as flags.
SETTINGS = {
    "dungeon": ({"size": (30, 20), "secret_doors": 0.2}, "--size 30x20 --secret-doors 0.2"),
    "maze": ({"size": [8, 6], "lattice": "hex"}, "--size 8x6 --lattice hex"),
    "town": ({"size": "200x200"}, "--size 200x200"),
    "treemap": ({"data": Path("table.csv")}, "--data table.csv"),
    "undercity": ({"size": (24, 16), "grid_lines": False}, "--size 24x16 --no-grid-lines"),
    "village": ({"size": (160, 160)}, "--size 160x160"),
    "world": ({"at": (-3, 2), "size": (12, 9)}, "--at -3,2 --size 12x9"),
}


def read_files(directory):
    return {path.name: path.read_bytes() for path in Path(directory).iterdir()}


@pytest.mark.parametrize("recipe", warren_maps.RECIPES)
def test_every_format_matches_command(recipe, run_warren):
    Path("table.csv").write_text("name,value\nale,3\nrope,5\n")
    settings, flags = SETTINGS.get(recipe, ({}, ""))
    generated = warren_maps.generate(recipe, seed=7, **settings)
    formats = {n: f for n, f in warren_maps.FORMATS.items() if generated.kind in f.map_kinds}
    assert {"json", "png", "svg"} <= formats.keys()
    Path("expected").mkdir()
    Path("actual").mkdir()
    outputs = [f"-oexpected/map.{info.extension}" for info in formats.values()]
    run_warren(recipe, "--seed", 7, *flags.split(), *outputs)
    paths = [
        path for info in formats.values() for path in generated.save(f"actual/map.{info.extension}")
    ]
    expected = read_files("expected")
    assert {path.name for path in paths} == expected.keys()
    assert read_files("actual") == expected
    assert generated.write("json").encode() == expected["map.json"]
    assert generated.write("pdf") == expected["map.pdf"]
    assert pickle.loads(pickle.dumps(generated)).write("svg") == generated.write("svg")


@pytest.mark.parametrize(
    ("format_name", "options", "flags"),
    [
        ("svg", {"style": "print", "scale": 9, "level": 2}, "--style print --scale 9 --level 2"),
        ("svg", {"view": "player", "paper": "letter"}, "--view player --paper letter"),
        ("svg", {"solution": True}, "--solution"),
        ("pdf", {"battle_map": True, "level": 1}, "--battle-map --level 1"),
        ("pdf", {"battle_rooms": [1, 2], "level": 1}, "--battle-rooms 1,2 --level 1"),
        ("tmx", {"tile_size": 24, "level": 1}, "--tile-size 24 --level 1"),
    ],
)
def test_write_options_match_flags(format_name, options, flags, run_warren):
    warren_maps.generate("dungeon", 3, size=(24, 20), levels=2).save("map.json")
    output = warren_maps.load("map.json").write(format_name, **options)
    expected = run_warren("convert", "map.json", "--format", format_name, *flags.split())
    assert (output if isinstance(output, bytes) else output.encode()) == expected


def test_entered_building_matches_command(run_warren):
    town = warren_maps.generate("town", 2, population=400, coast=True)
    point = town.points_of_interest[0]
    interior = town.enter(point.number)
    expected = run_warren(
        "town", "--seed=2", "--population=400", "--coast", "--enter=1", "--format=json"
    )
    assert interior.write("json").encode() == expected
    assert (interior.building.name, interior.building.owner) == (point.name, point.owner)
    ground, saved = interior.levels[0], interior.to_dict()["levels"][0]
    assert [window._asdict() for window in ground.storey.windows] == saved["windows"]
    assert any(door.is_exterior for door in ground.doors)
    assert tuple(ground.find_critical_path()[0]) == ground.storey.entrance


def test_edits_match_command(run_warren):
    edits = [{"edit": "room", "room": 1, "name": "Porch"}]
    Path("edits.json").write_text(json.dumps(edits))
    original = warren_maps.generate("dungeon", 1, theme="tomb")
    expected = run_warren(
        "dungeon", "--seed=1", "--theme=tomb", "--edits=edits.json", "--format=md"
    )
    assert original.apply_edits(edits).write("md").encode() == expected
    assert original.levels[0].rooms[0].name != "Porch"
    with pytest.raises(warren_maps.InputError, match="<edits>"):
        original.apply_edits([{"edit": "room", "room": 999, "name": ""}])


def test_book_matches_command(run_warren):
    run_warren("maze", "--size", "8x8", "--seed", 1, "--count", 3, "--per-page", 2, "-obook.pdf")
    recipe = warren_maps.compile_recipe("maze", size=(8, 8))
    book = warren_maps.write_book(map(recipe.generate, (1, 2, 3)), per_page=2)
    assert book == Path("book.pdf").read_bytes()
