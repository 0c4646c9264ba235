"""The Python side of sweep.mjs: prints the CPU seconds of the job that its argument describes."""

import json
import sys
import time
from collections.abc import Callable

import warren_maps

STEP_SECONDS = 0.02


def measure_min_seconds(step: Callable[[], object]) -> float:
    """Repeat `step` for `STEP_SECONDS`, and return the CPU time of its fastest call."""
    durations: list[float] = []
    while sum(durations) < STEP_SECONDS:
        start = time.process_time()
        step()
        durations.append(time.process_time() - start)
    return min(durations)


job = json.loads(sys.argv[1])
recipe = warren_maps.compile_recipe(job["recipe"], **job["settings"])
if "format" in job:
    generated = recipe.generate(job["seed"])
    options = {"view": job["view"]} | ({"level": 1} if len(generated.levels) > 1 else {})
    print(measure_min_seconds(lambda: generated.write(job["format"], **options)))
else:
    print(measure_min_seconds(lambda: recipe.generate(job["seed"])))
