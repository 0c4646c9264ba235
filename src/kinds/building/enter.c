/* Implements warren_town_enter. */
#include <stdio.h>
#include <string.h>

#include <warren/regions.h>

#include "geometry/measure.h"
#include "kinds/building/generator.h"
#include "kinds/building/ops.h"
#include "kinds/building/rasterize.h"
#include "layout/generate.h"

static constexpr double STOREY_METRES = 3;

/* Returns whether `point` is in a building of `town` other than that of `region`. */
static bool is_in_other_building(const warren_map *town, uint32_t region, wr_point point) {
    const wr_town *data = wr_get_town(town);
    for (size_t i = 0; i < data->buildings.count; i++) {
        wr_shape shape = wr_get_town_shape(town, data->buildings.items[i].region);
        if (point.x >= shape.box.left && point.x <= shape.box.right &&
            data->buildings.items[i].region != region && wr_shape_contains(&shape, point)) {
            return true;
        }
    }
    return false;
}

/* Returns the unit vector that leads out of a building through its `edge`. */
static wr_point get_outward_normal(wr_segment edge) {
    return wr_scale_point(wr_rotate_left(wr_get_segment_direction(edge)), -1);
}

/* Returns a bit for each direction beside the front in which another building adjoins the longest
 * wall of `premises`. */
static unsigned find_party_walls(const warren_map *town, const wr_premises *premises, wr_point axis,
                                 wr_direction front) {
    constexpr double PROBE_METRES = 0.6;
    wr_segment longest[4] = {};
    wr_box_outline storage;
    for (wr_edge_iterator edges = {wr_get_outline(&premises->footprint, &storage)};
         wr_next_edge(&edges);) {
        wr_segment *wall = &longest[wr_get_grid_direction(axis, get_outward_normal(edges.segment))];
        *wall = wr_get_segment_length(edges.segment) > wr_get_segment_length(*wall) ? edges.segment
                                                                                    : *wall;
    }
    unsigned party_walls = 0;
    for (unsigned turns = 1; turns < 4; turns += 2) {
        wr_direction side = wr_rotate_clockwise(front, turns);
        wr_point probe = wr_add_scaled(wr_get_segment_midpoint(longest[side]),
                                       get_outward_normal(longest[side]), PROBE_METRES);
        party_walls |= (unsigned)(wr_get_segment_length(longest[side]) > 0 &&
                                  is_in_other_building(town, premises->region, probe))
                       << side;
    }
    return party_walls;
}

/* Fills `*request` from `premises` of `town`. Returns false on error. */
[[nodiscard]] static bool make_request(const warren_map *town, const wr_premises *premises,
                                       wr_arena *scratch, wr_building_request *request,
                                       warren_error *error) {
    constexpr double MAX_STOREY_COUNT = 50;
    *request =
        (wr_building_request){.building = {premises->type, premises->name, premises->owner},
                              .fallback_type = premises->plan,
                              .hook = premises->note,
                              .max_storey_count = (size_t)wr_clamp(
                                  round(premises->height / STOREY_METRES), 1, MAX_STOREY_COUNT)};
    wr_point axis = wr_find_grid_axis(premises);
    wr_footprint *footprint = &request->footprint;
    if (!wr_rasterize_premises(premises, axis, scratch, footprint, error)) {
        return false;
    }
    footprint->front = wr_get_grid_direction(axis, get_outward_normal(premises->front));
    footprint->party_walls =
        footprint->wings->is_round ? 0 : find_party_walls(town, premises, axis, footprint->front);
    return true;
}

/* Returns the seed of the interior of `region`: that of `town`, a hyphen and the region's path.
 * Returns NULL if allocation fails. */
[[nodiscard]] static char *make_seed(const warren_map *town, uint32_t region, wr_arena *arena) {
    size_t prefix_length = strlen(town->seed) + 1;
    size_t path_size = warren_region_path(town, region, NULL, 0) + 1;
    char *seed = WR_NEW(arena, char, prefix_length + path_size);
    if (seed) {
        snprintf(seed, prefix_length + 1, "%s-", town->seed);
        warren_region_path(town, region, seed + prefix_length, path_size);
    }
    return seed;
}

/* Returns the interior of `premises` of `town` by `recipe`, or NULL on error. */
[[nodiscard]] static warren_map *generate_interior(const warren_map *town,
                                                   const wr_premises *premises,
                                                   const warren_recipe *recipe, wr_arena *scratch,
                                                   warren_error *error) {
    const char *seed = make_seed(town, premises->region, scratch);
    wr_building_request request;
    wr_element root;
    if (!seed || !make_request(town, premises, scratch, &request, error) ||
        !wr_make_root_element(recipe, seed, &root, error)) {
        return NULL;
    }
    if (wr_get_display(&root)->kind != &wr_building_plan_ops) {
        wr_report_error(error, WARREN_ERROR_USAGE, (wr_span){},
                        "the root of an interior's recipe needs 'display: building-plan'; '%s' has "
                        "'%s'",
                        root.style->kind.name, wr_get_display(&root)->info.name);
        return NULL;
    }
    warren_map *map = wr_generate_map(
        recipe, seed, &(wr_generation_options){.max_pass_count = SIZE_MAX, .request = &request},
        error);
    if (map) {
        map->origin = NULL; /* The recipe and the seed alone do not give this map. */
    }
    return map;
}

warren_map *warren_town_enter(const warren_map *town, const char *selector,
                              const warren_recipe *recipe, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    wr_premises premises;
    if (!town || !selector) {
        wr_report_error(error, WARREN_ERROR_USAGE, (wr_span){},
                        "entering a building needs a town and a selector");
        return NULL;
    }
    if (!wr_find_premises(town, selector, &premises, error)) {
        return NULL;
    }
    if (!town->seed) {
        wr_report_error(error, WARREN_ERROR_USAGE, (wr_span){},
                        "an interior follows from its town's seed, which a town saved in the "
                        "player view lacks; use the game master's file");
        return NULL;
    }
    const warren_recipe_options options = {.allocator = town->arena.allocator};
    warren_recipe *builtin = recipe ? NULL : warren_recipe_builtin("building", &options, error);
    wr_arena scratch = wr_make_arena(&town->arena.allocator);
    warren_map *map =
        recipe || builtin
            ? generate_interior(town, &premises, recipe ? recipe : builtin, &scratch, error)
            : NULL;
    wr_arena_free(&scratch);
    warren_recipe_free(builtin);
    return wr_error_end(error, map != NULL) ? map : NULL;
}
