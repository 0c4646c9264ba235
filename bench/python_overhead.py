"""Times calls of the Python package on a tiny maze, which bounds what each adds to C."""

import time
import timeit

import warren_maps


def generate_maze():
    """Generate the map that every case uses."""
    return warren_maps.generate("maze", seed=42, size=(2, 2), loops=0)


maze = generate_maze()
level = maze.levels[0]
CASES = {
    "generate": generate_maze,
    "generate, and read the tiles": lambda: generate_maze().levels[0].tiles,
    "write": lambda: maze.write("text"),
    "compute_distances": lambda: level.compute_distances((0, 0)),
    "find_path": lambda: level.find_path((0, 0), (1, 1)),
    "pick_free_cell": lambda: level.pick_free_cell(1),
}
CALL_COUNT = 1000

for name, call in CASES.items():
    seconds = min(timeit.repeat(call, timer=time.thread_time, number=CALL_COUNT, repeat=9))
    print(f"{name:30} {seconds / CALL_COUNT * 1e6:5.1f} µs")
