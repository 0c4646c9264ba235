/* The floor that a routed level has before its rooms. */
#include "kinds/level/carve/claim.h"
#include "kinds/level/grid/clearance.h"
#include "kinds/level/grid/dig.h"
#include "kinds/level/reroll/state.h"
#include "kinds/level/routing/routing.h"
#include "kinds/level/symmetry/mirror.h"

void wr_carve_open_rect(wr_level *level, wr_cell_masks *masks, wr_rect rect) {
    wr_carve_shape(level, &(wr_shape){.box = wr_rect_to_box(rect)});
    wr_set_rect_cells(&level->floor, rect);
    wr_set_rect_cells(&masks->claimed, rect);
}

void wr_carve_mirrored_rect(wr_level *level, wr_cell_masks *masks, wr_rect rect) {
    const wr_mirror *mirror = wr_find_mirror(level, masks, (wr_cell){rect.left, rect.top});
    for (int copy = 0; copy <= (mirror != NULL); copy++) {
        wr_rect whole = copy > 0 ? wr_reflect_rect(mirror, rect) : rect;
        wr_rect clipped = wr_intersect_rects(whole, wr_get_level_interior(level));
        /* The rest of a twin that the border cuts off could be too narrow for a body. */
        bool is_narrowed =
            copy > 0 && wr_get_shorter_length(clipped) < wr_get_shorter_length(whole);
        if (!wr_rect_is_empty(clipped) && !is_narrowed &&
            !wr_is_any_cell_set(&masks->solid, clipped) &&
            !wr_is_any_cell_set(&masks->authored, wr_inflate_rect(clipped, 1))) {
            wr_carve_open_rect(level, masks, clipped);
        }
    }
}

/* Returns the anchor of a body in the level's interior that is as nearly as possible centered on
 * `cell`. */
static wr_cell center_body(const wr_level_context *context, wr_cell cell) {
    int32_t width = wr_get_corridor_width(context);
    wr_rect interior = wr_get_level_interior(context->level);
    return (wr_cell){
        WR_MAX(WR_MIN(cell.x - (width - 1) / 2, interior.right - width), interior.left),
        WR_MAX(WR_MIN(cell.y - (width - 1) / 2, interior.bottom - width), interior.top)};
}

wr_rect wr_get_landing_rect(const wr_level_context *context, const wr_cell_masks *masks,
                            wr_cell cell) {
    wr_rect rect = wr_get_body_rect(center_body(context, cell), wr_get_corridor_width(context));
    const wr_mirror *mirror = wr_find_mirror(context->level, masks, cell);
    wr_rect twin = mirror ? wr_reflect_rect(mirror, rect) : rect;
    bool touches_twin = !wr_rect_is_empty(wr_intersect_rects(wr_inflate_rect(rect, 1), twin));
    return touches_twin ? wr_intersect_rects(wr_unite_rects(rect, twin),
                                             wr_get_level_interior(context->level))
                        : rect;
}

/* Returns whether a body at `anchor` stands on floor that is carved already. */
static bool is_on_carved_floor(const wr_level_context *context, const wr_cell_masks *masks,
                               wr_cell anchor) {
    return wr_is_cell_set(&masks->claimed, anchor) &&
           wr_is_rect_open(context->level,
                           wr_get_body_rect(anchor, wr_get_corridor_width(context)));
}

/* Returns the anchor nearest to `origin`, within a body's width and a wall, at which a body stands
 * on carved floor, or else `origin`. */
static wr_cell find_nearest_anchor(const wr_level_context *context, const wr_cell_masks *masks,
                                   wr_cell origin) {
    int32_t radius = wr_get_corridor_width(context) + context->level->is_thick;
    wr_cell nearest = origin;
    int32_t min_distance = INT32_MAX;
    for (int32_t y = -radius; y <= radius; y++) {
        for (int32_t x = -radius; x <= radius; x++) {
            wr_cell anchor = {origin.x + x, origin.y + y};
            if (x * x + y * y < min_distance && is_on_carved_floor(context, masks, anchor)) {
                min_distance = x * x + y * y;
                nearest = anchor;
            }
        }
    }
    return nearest;
}

/* Carves the landing around `cell`. If that touches other floor, it is extended to that, so that no
 * gap between them is narrower than a body. Stairs that are on such floor need no landing. */
static void carve_landing(const wr_level_context *context, wr_cell_masks *masks, wr_cell cell,
                          bool is_opening) {
    wr_level *level = context->level;
    int32_t width = wr_get_corridor_width(context);
    wr_rect rect = wr_get_landing_rect(context, masks, cell);
    wr_cell anchor = center_body(context, cell);
    wr_cell nearest =
        wr_is_rect_free(level, masks, rect) ? anchor : find_nearest_anchor(context, masks, anchor);
    if (!is_opening && !wr_are_cells_equal(nearest, anchor) &&
        wr_rect_has_cell(wr_get_body_rect(nearest, width), cell)) {
        return;
    }
    wr_cell bend = {nearest.x, anchor.y};
    wr_carve_open_rect(level, masks, rect);
    wr_carve_mirrored_rect(level, masks, rect);
    wr_carve_mirrored_rect(level, masks, wr_get_swept_rect(anchor, bend, width));
    wr_carve_mirrored_rect(level, masks, wr_get_swept_rect(bend, nearest, width));
}

/* Opens the border along the landing of the opening with index `opening`. */
static void widen_opening(const wr_level_context *context, wr_cell_masks *masks, size_t opening) {
    wr_level *level = context->level;
    wr_edge edge = context->openings[opening];
    wr_cell cell = wr_get_opening_cell(context, opening);
    wr_cell anchor = center_body(context, cell);
    for (int32_t lane = 0; lane < wr_get_corridor_width(context); lane++) {
        if (edge.side == WR_WEST) {
            edge.cell.y = cell.y = anchor.y + lane;
        } else {
            edge.cell.x = cell.x = anchor.x + lane;
        }
        wr_set_cell(&masks->features, cell);
        if (level->is_thick) {
            wr_set_cell(&level->floor, cell);
        } else {
            wr_open_edge(level, edge);
        }
    }
}

/* Joins `cell` of a thick level and its twin, if they are floor, to floor that touches them only at
 * a corner, and so on from the tiles that join them. */
static void join_diagonal_floor(const wr_level_context *context, wr_cell_masks *masks,
                                wr_cell cell) {
    wr_level *level = context->level;
    const wr_mirror *mirror = wr_find_mirror(level, masks, cell);
    const wr_cell copies[] = {cell,
                              mirror ? wr_reflect_origin(mirror, wr_get_body_rect(cell, 1)) : cell};
    for (size_t i = 0; i < WR_COUNT_OF(copies); i++) {
        wr_cell joint;
        while (wr_is_cell_set(&level->floor, copies[i]) &&
               wr_find_diagonal_joint(level, &masks->solid, copies[i], &joint)) {
            wr_carve_mirrored_rect(
                level, masks,
                wr_get_body_rect(center_body(context, joint), wr_get_corridor_width(context)));
            if (!wr_is_cell_set(&level->floor, joint)) {
                break; /* It is beside authored floor. */
            }
            join_diagonal_floor(context, masks, joint);
        }
    }
}

/* Calls join_diagonal_floor for each landing, and for the tiles that join one to another. */
static void join_diagonal_landings(const wr_level_context *context, wr_cell_masks *masks) {
    const wr_level *level = context->level;
    for (size_t i = 0; i < level->features.count; i++) {
        wr_cell cell = level->features.items[i].cell;
        join_diagonal_floor(context, masks, cell);
        for (wr_direction direction = 0; direction < 4; direction++) {
            wr_cell neighbor = wr_step_cell(cell, direction, 1);
            if (wr_is_cell_set(&level->floor, neighbor)) {
                join_diagonal_floor(context, masks, neighbor);
            }
        }
    }
}

bool wr_carve_landings(const wr_level_context *context, wr_cell_masks *masks) {
    const wr_level *level = context->level;
    if (!wr_ensure_mask(context, &masks->claimed)) {
        return false;
    }
    for (size_t i = 0; i < context->opening_count; i++) {
        carve_landing(context, masks, wr_get_opening_cell(context, i), true);
        widen_opening(context, masks, i);
    }
    for (size_t i = 0; (context->level_above || context->reroll) && i < level->features.count;
         i++) {
        wr_feature feature = level->features.items[i];
        if (context->reroll
                ? wr_is_stairs(feature.kind) && wr_is_cell_mutable(context->reroll, feature.cell)
                : feature.kind == WR_STAIRS_UP) {
            carve_landing(context, masks, feature.cell, false);
            /* Stairs on the border of a thick level lie just outside their landing. */
            wr_carve_open_rect(context->level, masks, wr_get_body_rect(feature.cell, 1));
        }
    }
    if (level->is_thick && masks->mirrors && !context->reroll) {
        join_diagonal_landings(context, masks);
    }
    return true;
}
