/* The functions of <warren/world.h>. */
#include <warren/world.h>

#include "kinds/world/world.h"
#include "layout/generate.h"

/* Reads `*parameters` from the root element of `recipe`. Fails if that is not a valid world. */
[[nodiscard]] static bool read_recipe_world(const warren_recipe *recipe, const char *seed,
                                            wr_world_parameters *parameters, warren_error *error) {
    wr_element root;
    if (!wr_make_root_element(recipe, seed, &root, error)) {
        return false;
    }
    if (wr_get_display_id(&root, &wr_world_ops) != WR_DISPLAY_WORLD) {
        return wr_fail_at(error, WARREN_ERROR_USAGE, wr_get_property_span(&root, WR_P_DISPLAY),
                          "the recipe is not a world: its root must have 'display: world'");
    }
    return wr_read_world_parameters(&root, parameters, error);
}

bool warren_world_get(const warren_recipe *recipe, const char *seed, warren_world *world,
                      warren_error *error) {
    warren_error fallback_error;
    wr_world_parameters parameters;
    if (!read_recipe_world(recipe, seed, &parameters, wr_error_begin(error, &fallback_error))) {
        return false;
    }
    *world = parameters.world;
    return true;
}

/* Generates the window or overview in `request`. Returns NULL after an error. */
[[nodiscard]] static warren_map *generate_world_map(const warren_recipe *recipe, const char *seed,
                                                    wr_world_request request, warren_error *error) {
    warren_world world;
    return warren_world_get(recipe, seed, &world, error)
               ? wr_generate_map(recipe, seed,
                                 &(wr_generation_options){&wr_world_ops, SIZE_MAX, &request}, error)
               : NULL;
}

warren_map *warren_world_level(const warren_recipe *recipe, const char *seed, warren_place at,
                               warren_error *error) {
    return warren_world_window(recipe, seed, at, 1, 1, error);
}

warren_map *warren_world_window(const warren_recipe *recipe, const char *seed, warren_place at,
                                int32_t columns, int32_t rows, warren_error *error) {
    return generate_world_map(
        recipe, seed, (wr_world_request){.position = at, .columns = columns, .rows = rows}, error);
}

warren_map *warren_world_overview(const warren_recipe *recipe, const char *seed, warren_place at,
                                  int32_t tier, warren_error *error) {
    return generate_world_map(
        recipe, seed, (wr_world_request){.position = at, .is_overview = true, .tier = tier}, error);
}

bool warren_world_route(const warren_recipe *recipe, const char *seed, warren_place from,
                        warren_place to, warren_place *next, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_arena scratch = wr_make_arena(wr_get_recipe_allocator(recipe));
    wr_world_parameters parameters;
    *next = from;
    bool ok = read_recipe_world(recipe, seed, &parameters, error) &&
              wr_validate_world_position(&parameters.world, from, (wr_span){0}, error) &&
              wr_validate_world_position(&parameters.world, to, (wr_span){0}, error) &&
              wr_narrow_goal(&parameters, from, 1, &scratch, &to, next);
    wr_arena_free(&scratch);
    return wr_error_end(error, ok);
}

const warren_world_part *warren_map_world_part(const warren_map *map) {
    return wr_has_levels(map) ? wr_get_level_set(map)->world_part : NULL;
}
