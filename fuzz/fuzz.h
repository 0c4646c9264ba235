/* The checks that the fuzzers share. Each aborts the program if an invariant is violated. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <warren/warren.h>

/* The libFuzzer entry point, which each fuzzer defines. Runs the input `bytes` and returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Aborts unless `error`, from a failed call, has a failure status and a message. */
void fuzz_check_error(const warren_error *error);

/* Writes `map` in the formats, style and view that `selector` selects, may paint it, and frees it.
 * If `map` is NULL, checks instead that `error` describes the failure. */
void fuzz_write_map(warren_map *map, size_t selector, const warren_error *error);

/* Checks that the levels of `map` are connected and that its saved form loads, then calls
 * fuzz_write_map. */
void fuzz_check_map(warren_map *map, size_t selector, const warren_error *error);

/* Compiles the recipe `text`, generates a map and calls fuzz_check_map with `selector`. */
void fuzz_run_recipe(const char *text, size_t length, size_t selector);

/* Runs the checks of fuzz_run_recipe on the built-in `recipe` with the splitter `split`. `bytes`
 * is the content of the file that the recipe's `variable` names. */
void fuzz_run_with_file(const char *recipe, const char *variable, const char *split,
                        const uint8_t *bytes, size_t size);

/* Parses `bytes` as JSON. Returns NULL and sets `error` on failure. */
[[nodiscard]] warren_data *fuzz_decode_json(const void *bytes, size_t size, warren_error *error);

/* Loads `bytes` as a saved map. Returns NULL and sets `error` on failure. */
[[nodiscard]] warren_map *fuzz_load_map(const void *bytes, size_t size, warren_error *error);

#endif
