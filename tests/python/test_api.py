"""Arguments, errors, batches, threads and notebooks."""

import json
import pickle
import re
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import warren_maps


def test_error_has_line_and_column():
    with pytest.raises(warren_maps.InputError, match="did you mean 'min-width'") as caught:
        warren_maps.generate("crypt {\n  min-widht: 6;\n}")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column) == ("<recipe>", 2, 3)
    assert "^~~~" in str(error)
    assert error.reason.startswith("unknown property")


@pytest.mark.parametrize(
    ("arguments", "error_class", "message"),
    [
        ({"secret_dors": 1}, warren_maps.UsageError, "secret-doors"),
        ({"size": (1, 1)}, warren_maps.ImpossibleError, "1x1"),
        ({"size": (9000, 9000)}, warren_maps.LimitError, "9000x9000"),
        ({"require": "rooms>999", "tries": 2}, warren_maps.ImpossibleError, "rooms"),
        ({"require": "rooms>1", "tries": -1}, warren_maps.UsageError, "tries must be"),
        ({"seed": 1.5}, TypeError, "seed must be a str or an int; got float"),
        ({"seed": "a\0b"}, warren_maps.UsageError, "NUL"),
        ({"from_": "absent.txt"}, warren_maps.InputError, "cannot read 'absent.txt'"),
        ({"from_": {1, 2}}, TypeError, "got set"),
    ],
)
def test_invalid_arguments(arguments, error_class, message):
    with pytest.raises(error_class, match=message):
        warren_maps.generate("dungeon", **arguments)


@pytest.mark.parametrize(
    ("path", "options", "error_class", "message"),
    [
        ("a.svgg", {}, warren_maps.UsageError, "did you mean 'svg'"),
        ("a.svg", {"view": "players"}, warren_maps.UsageError, "got 'players'"),
        ("a.svg", {"level": 0}, warren_maps.UsageError, "level must be"),
        ("a.svg", {"scale": 0}, warren_maps.UsageError, "scale must be"),
        ("a.svg", {"stile": "ink"}, TypeError, "unknown write option 'stile'"),
        ("absent/a.svg", {}, OSError, "absent/a.svg"),
    ],
)
def test_invalid_write_options(path, options, error_class, message):
    with pytest.raises(error_class, match=message):
        warren_maps.generate("maze", 1).save(path, **options)


def test_recipe_warning_is_issued():
    with pytest.warns(warren_maps.RecipeWarning, match="warning") as caught:
        warren_maps.compile_recipe("a { display: maze; size: 5x5; } b c { width: 3; }")
    assert caught[0].filename == __file__


def test_variable_with_underscore_keeps_its_name():
    text = ":root { --my_size: 3x3; --my-loops: 0; }"
    text += "a { display: maze; size: var(--my_size); loops: var(--my-loops); }"
    generated = warren_maps.generate(text, np.int64(1), my_size=np.array([7, 4]), my_loops=2)
    assert (generated.bounds, generated.stats["loops"], generated.seed) == ((0, 0, 7, 4), 2, "1")


def test_changed_file_is_read_again():
    for width in (9, 11):
        Path("sketch.txt").write_text(("?" * width + "\n") * 9)
        Path("a.css").write_text(f"a {{ display: maze; size: {width}x3; }}")
        assert warren_maps.generate("dungeon", 1, from_="sketch.txt").bounds.right == width
        assert warren_maps.generate("a.css", 1).bounds.right == width


def test_recipe_text_reads_only_given_files():
    Path("part.css").write_text("a { display: maze; size: 4x4; }")
    text = '@import "part.css"; a { loops: 1; }'
    with pytest.raises(warren_maps.InputError, match="assets directory"):
        warren_maps.generate(text)
    assert warren_maps.generate(text, assets=".").bounds.right == 4
    files = {"part.css": "a { display: maze; size: 6x6; }"}
    assert warren_maps.generate(text, files=files).bounds.right == 6


@pytest.mark.parametrize(
    "settings",
    [
        {"data": {"café": np.int64(3), "rope": 5}},
        {"data": [{"name": "café", "value": 3}, {"name": "rope", "value": 5}]},
        {"data": "name,value\ncafé,3\nrope,5\n".encode("cp1252"), "encoding": "windows-1252"},
    ],
)
def test_treemap_from_memory(settings):
    nodes = warren_maps.generate("treemap", **settings).treemap
    assert {node.name: node.value for node in nodes if node.parent == 0} == {"café": 3, "rope": 5}


@pytest.mark.parametrize("jobs", [1, 3])
def test_batch_equals_single_maps(jobs):
    recipe = warren_maps.compile_recipe("dungeon", size=(30, 20), levels=2)
    tiles = recipe.generate_tiles(range(11), level=2, jobs=jobs)
    assert tiles.dtype == np.uint8
    assert np.array_equal(tiles, [recipe.generate(seed).levels[1].tiles for seed in range(11)])


def test_invalid_batches():
    with pytest.raises(warren_maps.UsageError, match="must all have"):
        warren_maps.generate_tiles("a { display: maze; width: choice(5, 9); depth: 5; }", range(20))
    with pytest.raises(warren_maps.UsageError, match="no levels"):
        warren_maps.generate_tiles("partition", [1])
    with pytest.raises(warren_maps.UsageError, match="at least one seed"):
        warren_maps.generate_tiles("maze", "123")


def test_generation_releases_gil():
    recipe = warren_maps.compile_recipe("maze", size=(600, 600))
    is_started = threading.Event()
    has_run = threading.Event()
    thread = threading.Thread(target=lambda: is_started.wait() and has_run.set())
    thread.start()
    # With this interval, the other thread runs only if this one releases the GIL itself.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        is_started.set()
        assert any(recipe.generate(seed) and has_run.is_set() for seed in range(2000))
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_notebook_shows_png():
    generated = warren_maps.generate("dungeon", 1, size=(20, 20), levels=2)
    assert generated._repr_png_().startswith(b"\x89PNG")


def test_maze_graph_is_a_solved_tree():
    graph = warren_maps.generate("maze", 1, lattice="hex", size=(9, 9)).build_maze_graph()
    assert len(graph.passages) == len(graph.centers) - 1
    passages = set(map(frozenset, graph.passages.tolist()))
    steps = np.column_stack([graph.solutions[0][:-1], graph.solutions[0][1:]])
    assert len(steps) > 8
    assert set(map(frozenset, steps.tolist())) <= passages


def test_scene_pixels_match_png():
    village = warren_maps.generate("village", 1, size=(160, 160))
    command = ["convert", "png:-", "-depth", "8", "rgba:-"]
    decoded = subprocess.run(command, input=village.write("png"), capture_output=True, check=True)
    assert village.render_scene().tobytes() == decoded.stdout


def test_stats_and_geo_interface():
    town = warren_maps.generate("town", 1, size=(200, 200))
    assert {"seed": "1", **town.stats} == json.loads(town.write("stats"))
    assert town.__geo_interface__["type"] == "FeatureCollection"


@pytest.mark.parametrize("page", ["python.md", "game-developers.md"])
def test_guide_programs_run(page, project_root):
    text = (project_root / "docs" / page).read_text()
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-Werror", "-c", "\n".join(blocks)], check=True)
