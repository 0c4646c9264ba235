#include "kinds/level/furnish/hidden.h"

#include "kinds/level/grid/components.h"
#include "kinds/level/types/door_types.h"

static constexpr int64_t COST_PER_CELL = 4;

bool wr_find_placed_entrance(const wr_level_context *context, wr_cell *cell) {
    if (!context->level->storey && wr_find_feature(context->level, WR_STAIRS_UP, cell)) {
        return true;
    }
    if (context->opening_count > 0) {
        *cell = wr_get_opening_cell(context, 0);
    }
    return context->opening_count > 0;
}

/* Replaces the secret doors of `copy`, a shallow copy of a level, by wall. The bitmaps that change
 * are first copied to `scratch`. */
[[nodiscard]] static bool close_secret_doors(wr_level *copy, wr_arena *scratch) {
    if (copy->is_thick ? !wr_bitmap_unshare_words(&copy->floor, scratch)
                       : !wr_bitmap_unshare_words(&copy->west, scratch) ||
                             !wr_bitmap_unshare_words(&copy->north, scratch)) {
        return false;
    }
    for (size_t i = 0; i < copy->doors.count; i++) {
        wr_door door = copy->doors.items[i];
        if (door.kind == WR_DOOR_SECRET && copy->is_thick) {
            wr_bitmap_clear_bit(&copy->floor, door.cell.x, door.cell.y);
        } else if (door.kind == WR_DOOR_SECRET) {
            wr_close_edge(copy, (wr_edge){door.cell, door.side});
        }
    }
    return true;
}

/* Stores in `*largest` the one of `components` that has the most floor cells. */
[[nodiscard]] static bool find_largest_component(const wr_level *level,
                                                 wr_grid_components *components, wr_arena *scratch,
                                                 uint32_t *largest) {
    uint32_t *sizes = WR_NEW_ZEROED(scratch, uint32_t, wr_get_level_area(level));
    *largest = 0;
    for (uint32_t i = 0; sizes && i < wr_get_level_area(level); i++) {
        wr_cell cell = wr_get_cell_at_index(level, i);
        if (wr_is_cell_set(&level->floor, cell)) {
            uint32_t component = wr_find_component(components, cell);
            sizes[component]++;
            *largest = sizes[component] > sizes[*largest] ? component : *largest;
        }
    }
    return sizes != NULL;
}

bool wr_ensure_hidden_cells(const wr_level_context *context, wr_level_analysis *analysis) {
    if (analysis->is_hidden || !wr_has_secret_door(context->level)) {
        return true;
    }
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_level closed = *context->level;
    wr_grid_components components;
    analysis->is_hidden = WR_NEW(context->arena, bool, wr_get_level_area(&closed));
    if (!analysis->is_hidden || !wr_consume_budget_per_cell(context, COST_PER_CELL) ||
        !close_secret_doors(&closed, scratch) ||
        !wr_find_floor_components(&closed, scratch, &components, &(size_t){0})) {
        return false;
    }
    wr_cell entrance;
    uint32_t visible_component = 0;
    if (wr_find_placed_entrance(context, &entrance)) {
        visible_component = wr_find_component(&components, entrance);
    } else if (!find_largest_component(&closed, &components, scratch, &visible_component)) {
        return false;
    }
    for (uint32_t i = 0; i < wr_get_level_area(&closed); i++) {
        analysis->is_hidden[i] =
            wr_find_component(&components, wr_get_cell_at_index(&closed, i)) != visible_component;
    }
    return true;
}
