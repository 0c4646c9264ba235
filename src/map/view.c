#include "map/view.h"

#include <math.h>

#include "base/error.h"
#include "base/number.h"
#include "map/styles.h"

bool wr_check_write_options(size_t level_count, const warren_write_options *options,
                            warren_error *error) {
    if (options->view != WARREN_VIEW_GM && options->view != WARREN_VIEW_PLAYER) {
        return wr_fail(error, WARREN_ERROR_USAGE, "the view must be gm or player; got %d",
                       (int)options->view);
    }
    if ((unsigned)options->solution > WARREN_SOLUTION_HIDDEN) {
        return wr_fail(error, WARREN_ERROR_USAGE, "solution must be a warren_solution; got %d",
                       (int)options->solution);
    }
    if (!isfinite(options->scale)) {
        return wr_fail(error, WARREN_ERROR_USAGE, "the scale must be a finite number above 0");
    }
    if (options->scale < 0) {
        return wr_fail(error, WARREN_ERROR_USAGE, "the scale must be a number above 0; got %s",
                       wr_format_number(options->scale).text);
    }
    if (options->tile_size > WARREN_MAX_TILE_SIZE) {
        return wr_fail(error, WARREN_ERROR_USAGE, "the tile size must be at most %d; got %lu",
                       WARREN_MAX_TILE_SIZE, (unsigned long)options->tile_size);
    }
    if (options->level > level_count) {
        return wr_fail(error, WARREN_ERROR_USAGE, "there is no level %zu: the map has %zu",
                       options->level, level_count);
    }
    wr_render_style style;
    return !options->style || wr_find_style(options->style, &style, error);
}

/* The seed and the recipe would let a player generate the game master's map. */
static void remove_origin(warren_map *map) {
    map->recipe = NULL;
    map->seed = NULL;
    map->origin = NULL;
    map->passes.count = 0;
}

/* Makes the valid style `name` that of `copy`, so that a saved map keeps it. Returns false if
 * allocation fails. */
[[nodiscard]] static bool apply_style(warren_map *copy, const char *name, wr_arena *arena) {
    wr_appearance appearance = copy->appearance ? *copy->appearance : (wr_appearance){};
    copy->appearance = wr_find_style(name, &appearance.style, NULL)
                           ? wr_copy_items(arena, &appearance, 1, sizeof appearance)
                           : NULL;
    return copy->appearance != NULL;
}

/* Shows or hides the solution of `copy`, according to `solution`. */
[[nodiscard]] static bool apply_solution(warren_map *copy, warren_solution solution,
                                         wr_arena *arena, warren_error *error) {
    bool is_shown = solution == WARREN_SOLUTION_SHOWN;
    if (!copy->ops->set_solution) {
        return !is_shown ||
               wr_fail(error, WARREN_ERROR_USAGE,
                       "a %s has no solution to show; only mazes and levels do", copy->ops->noun);
    }
    return solution == WARREN_SOLUTION_AS_GENERATED ||
           copy->ops->set_solution(copy, is_shown, arena, error);
}

bool wr_init_view(wr_view *view, const warren_map *map, const warren_write_options *options,
                  wr_arena *arena, warren_error *error) {
    if (!wr_check_write_options(map->level_count, options, error)) {
        return false;
    }
    warren_map *copy = wr_copy_items(arena, map, 1, sizeof *map);
    if (!copy || (options->style && !apply_style(copy, options->style, arena))) {
        return false;
    }
    if (options->view == WARREN_VIEW_PLAYER) {
        remove_origin(copy);
        copy->hook = copy->player_hook;
    }
    *view = options->level > 0 ? (wr_view){copy, options->level - 1, options->level}
                               : wr_get_full_view(copy);
    return (!map->ops->apply_view || map->ops->apply_view(copy, options, arena)) &&
           apply_solution(copy, options->solution, arena, error);
}
