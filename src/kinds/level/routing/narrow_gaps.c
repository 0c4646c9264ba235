#include "kinds/level/routing/narrow_gaps.h"

#include "kinds/level/grid/components.h"
#include "kinds/level/grid/steps.h"

/* Returns whether wall protrudes at the top left corner of `cell`, so that one can walk around it.
 */
static bool is_convex_corner(const wr_level *level, wr_cell cell) {
    bool is_north_open = wr_level_is_passable(level, cell.x, cell.y - 1, WR_WEST);
    bool is_south_open = wr_level_is_passable(level, cell.x, cell.y, WR_WEST);
    if (!is_north_open && !is_south_open) {
        return false;
    }
    return (wr_level_is_passable(level, cell.x - 1, cell.y, WR_NORTH) ||
            wr_level_is_passable(level, cell.x, cell.y, WR_NORTH)) &&
           wr_corner_has_wall(level, cell);
}

/* Appends to `*gaps` those from `corner` to the components of `walls` that are nearer than the
 * corridors' width on both axes, and merges them. */
[[nodiscard]] static bool add_gaps_at(const wr_level_context *context, wr_grid_components *walls,
                                      wr_cell corner, wr_narrow_gap_list *gaps) {
    const wr_level *level = context->level;
    wr_rect window = wr_intersect_rects(
        wr_inflate_rect(wr_make_rect_from_cells(corner, corner), context->extra_corridor_width),
        (wr_rect){0, 0, level->width + 1, level->height + 1});
    for (wr_cell other = {0, window.top}; other.y < window.bottom; other.y++) {
        for (other.x = window.left; other.x < window.right; other.x++) {
            if (wr_corner_has_wall(level, other) && wr_unite_components(walls, corner, other) &&
                !WR_PUSH(context->arena, gaps, (wr_narrow_gap){{corner, other}})) {
                return false;
            }
        }
    }
    return wr_consume_level_budget(context, (int64_t)(window.right - window.left) *
                                                (window.bottom - window.top));
}

/* The least distance between two components is attained at a convex corner of one of them. */
bool wr_find_narrow_gaps(const wr_level_context *context, wr_narrow_gap_list *gaps) {
    const wr_level *level = context->level;
    wr_grid_components walls;
    bool ok = wr_find_wall_components(level, wr_get_pass_scratch(context), &walls);
    for (wr_cell corner = {0, 1}; ok && corner.y < level->height; corner.y++) {
        for (corner.x = 1; ok && corner.x < level->width; corner.x++) {
            ok = !is_convex_corner(level, corner) || add_gaps_at(context, &walls, corner, gaps);
        }
    }
    return ok;
}
