#include "kinds/level/reroll/clearance.h"

#include "kinds/level/grid/clearance.h"
#include "kinds/level/grid/counts.h"

static constexpr int64_t COST_PER_CELL = 8;

/* Stores in `*largest` the anchors of the largest area of `level` within which a body as wide as
 * the corridors can move. Returns false if allocation fails or the budget is exhausted. */
[[nodiscard]] static bool find_largest_area(const wr_level_context *context, const wr_level *level,
                                            wr_cell_list *largest) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    int32_t width = wr_get_corridor_width(context);
    bool *is_anchor = wr_find_body_anchors(level, (wr_rect){0, 0, level->width, level->height},
                                           NULL, width, scratch);
    wr_bitmap anchors;
    if (!is_anchor || !wr_consume_budget_per_cell(context, COST_PER_CELL + width) ||
        !wr_bitmap_init(&anchors, scratch, level->width, level->height)) {
        return false;
    }
    for (uint32_t i = 0; i < wr_get_level_area(level); i++) {
        if (is_anchor[i]) {
            wr_set_cell(&anchors, wr_get_cell_at_index(level, i));
        }
    }
    wr_cell_list component = {};
    *largest = (wr_cell_list){};
    for (uint32_t i = 0; i < wr_get_level_area(level); i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        if (!wr_is_cell_set(&anchors, cell)) {
            continue;
        }
        if (!wr_extract_component(&anchors, cell, scratch, &component)) {
            return false;
        }
        if (component.count > largest->count) {
            wr_cell_list smaller = *largest;
            *largest = component;
            component = smaller;
        }
    }
    return true;
}

/* Stores in `*covered` the cells that a rectangle of `size` covers at any of `anchors`. Returns
 * false if allocation fails. */
[[nodiscard]] static bool cover_cells(const wr_level_context *context, const wr_cell_list *anchors,
                                      wr_cell size, wr_bitmap *covered) {
    const wr_level *level = context->level;
    if (!wr_bitmap_init(covered, wr_get_pass_scratch(context), level->width, level->height)) {
        return false;
    }
    for (size_t i = 0; i < anchors->count; i++) {
        wr_cell cell = anchors->items[i];
        wr_set_rect_cells(covered, (wr_rect){cell.x, cell.y, cell.x + size.x, cell.y + size.y});
    }
    return true;
}

bool wr_count_narrow_elements(const wr_level_context *context, const wr_level *level,
                              size_t *count) {
    int32_t width = wr_get_corridor_width(context);
    wr_cell_list anchors;
    if (!find_largest_area(context, level, &anchors)) {
        return false;
    }
    wr_level_counts counts = wr_count_level_elements(level);
    *count = (size_t)(counts.cell_count + (level->is_thick ? 0 : counts.edge_count));
    /* In a thin level a gap in a wall can be narrow although the cells on both of its sides are
     * covered. Along each axis, a body covers one edge fewer than it is wide. */
    const wr_cell sizes[] = {{width, width}, {width - 1, width}, {width, width - 1}};
    for (size_t i = 0; i < (level->is_thick ? 1 : WR_COUNT_OF(sizes)); i++) {
        wr_bitmap covered;
        if (!cover_cells(context, &anchors, sizes[i], &covered)) {
            return false;
        }
        *count -= wr_bitmap_count_bits(&covered);
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        *count += wr_get_door_width(&level->doors.items[i]) < width;
    }
    return true;
}

static bool has_covered_cell(const wr_shape *shape, const wr_bitmap *covered) {
    wr_rect rect = wr_box_to_rect(shape->box);
    for (wr_cell cell = {0, rect.top}; cell.y < rect.bottom; cell.y++) {
        for (cell.x = rect.left; cell.x < rect.right; cell.x++) {
            if (wr_is_cell_set(covered, cell) && wr_shape_has_cell(shape, cell.x, cell.y)) {
                return true;
            }
        }
    }
    return false;
}

bool wr_count_unreached_targets(const wr_level_context *context, const wr_level *level,
                                bool are_secret_doors_closed, size_t *count) {
    int32_t width = wr_get_corridor_width(context);
    wr_barriers barriers = {.has_secret_doors = are_secret_doors_closed, .has_obstacles = true};
    wr_zones zones;
    wr_cell_list anchors;
    wr_bitmap covered;
    if (!wr_find_zones(context, level, barriers, &zones) ||
        !find_largest_area(context, &zones.level, &anchors) ||
        !cover_cells(context, &anchors, (wr_cell){width, width}, &covered)) {
        return false;
    }
    *count = 0;
    for (size_t i = 0; i < level->features.count; i++) {
        wr_feature feature = level->features.items[i];
        *count += feature.kind != WR_PILLAR && !wr_is_cell_set(&covered, feature.cell);
    }
    for (size_t i = 0; i < level->doors.count && !are_secret_doors_closed; i++) {
        *count += !wr_is_cell_set(&covered, level->doors.items[i].cell);
    }
    for (size_t i = 0; i < level->rooms.count && !are_secret_doors_closed; i++) {
        *count += !has_covered_cell(&level->rooms.items[i].shape, &covered);
    }
    return true;
}
