/* Small maps of every kind, generated with the core only. They are shared by the tests of
 * invariants that hold for every map: identical bytes on every platform and thread, and recovery
 * from allocation failure. This file and cases.c are C11, for the consumer project. */
#ifndef TESTS_PORTABLE_CASES_H
#define TESTS_PORTABLE_CASES_H

#include <warren/warren.h>

typedef struct map_case {
    const char *recipe;         /* The name of a built-in recipe. */
    warren_setting settings[5]; /* Terminated by an element whose name is NULL. */
} map_case;

/* Returns the case at index, or NULL if index is past the last case. */
const map_case *get_map_case(size_t index);

/* Compiles test_case with a loader that supplies in-memory fixtures for the files that it names.
 * allocator may be NULL. Returns NULL on failure. */
warren_recipe *compile_case(const map_case *test_case, const warren_allocator *allocator,
                            warren_error *error);

/* Returns true if format supports the kind of map and the core can write it without a host. */
bool is_core_format(const warren_format *format, const warren_map *map);

/* Updates the FNV-1a hash in *hash with the bytes of map in format and view. Returns false if
 * writing fails. */
bool hash_format(const warren_map *map, const warren_format *format, warren_view view,
                 uint64_t *hash, warren_error *error);

/* Stores in *hash the hash of map in every core format, in both views. Returns false if writing
 * fails. */
bool hash_map(const warren_map *map, uint64_t *hash, warren_error *error);

/* Adds to `*hash` the pixels of the centre of the drawing of `map`, and those of a scene's image.
 * It is not reentrant. */
bool hash_pixels(const warren_map *map, uint64_t *hash, warren_error *error);

#endif
