/* The public functions that create a map. */
#include "export/saved_map.h"
#include "layout/generate.h"
#include "registry.h"

warren_map *warren_generate(const warren_recipe *recipe, const char *seed, warren_error *error) {
    return warren_generate_until(recipe, seed, SIZE_MAX, error);
}

warren_map *warren_generate_until(const warren_recipe *recipe, const char *seed, size_t pass_count,
                                  warren_error *error) {
    const wr_generation_options options = {.default_kind = wr_map_kinds[0],
                                           .max_pass_count = pass_count};
    return wr_generate_map(recipe, seed, &options, error);
}

warren_map *warren_map_open(const warren_data *data, const warren_allocator *allocator,
                            warren_error *error) {
    return wr_deserialize_map(data, wr_map_kinds, allocator, error);
}
