/* The lattices, algorithms and outlines that the tests of lattice mazes iterate over. */
#ifndef TESTS_MAZE_LATTICES_H
#define TESTS_MAZE_LATTICES_H

#include "support/test.h"

/* A recipe with the variables of the built-in maze, whose cells come from nested splitters. */
extern const char test_nested_maze_recipe[];

/* Returns the lattice at `index`: the regular ones, then every splitter, then "nested", then NULL.
 */
const char *test_get_lattice_name(size_t index);

/* Compiles a maze on `lattice`, a name from test_get_lattice_name, with `settings` as for
 * test_compile_recipe, and generates it with `seed`. */
warren_map *test_generate_maze(const char *lattice, long seed, const char *settings, ...);

/* Writes a PNG called `name` from `rows`, which end with NULL, and returns its path. Each character
 * is a square of `scale` pixels: '#' is black, ' ' is white, and '.' is transparent black. */
const char *test_create_mask(const char *name, const char *const *rows, size_t scale);

#endif
