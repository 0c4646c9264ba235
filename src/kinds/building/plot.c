#include "kinds/building/plot.h"

#include <stdlib.h>

/* In cells. */
static constexpr int32_t YARD_WIDTH = 3;
static constexpr int32_t STREET_WIDTH = 2;
static constexpr int32_t SETBACK = 2;

/* In half cells beyond a disc: where its wall starts to matter from inside, and from outside. */
static constexpr double INNER_TOLERANCE = 0.6;
static constexpr double OUTER_TOLERANCE = 0.5;

size_t wr_find_block(const wr_storey_outline *outline, wr_cell cell) {
    size_t index = 0;
    while (index < outline->blocks.count && !wr_rect_has_cell(outline->blocks.items[index], cell)) {
        index++;
    }
    return index;
}

bool wr_is_in_turret(const wr_storey_outline *outline, wr_cell cell) {
    bool is_found = false;
    for (size_t i = 0; !outline->is_round && i < outline->towers.count; i++) {
        is_found |= wr_disc_has_cell(outline->towers.items[i], cell);
    }
    return is_found;
}

bool wr_is_under_round_wall(const wr_storey_outline *outline, wr_cell cell) {
    for (size_t i = 0; i < outline->towers.count; i++) {
        wr_rect tower = outline->towers.items[i];
        bool is_inside = wr_disc_has_cell(tower, cell);
        /* The cell's farthest corner from the centre if it is inside, and else its nearest. */
        int32_t to_corner = is_inside ? 1 : -1;
        int32_t dx = WR_MAX(abs(2 * cell.x + 1 - tower.left - tower.right) + to_corner, 0);
        int32_t dy = WR_MAX(abs(2 * cell.y + 1 - tower.top - tower.bottom) + to_corner, 0);
        double limit = tower.right - tower.left + (is_inside ? INNER_TOLERANCE : OUTER_TOLERANCE);
        if ((dx * dx + dy * dy > limit * limit) == is_inside) {
            return true;
        }
    }
    return false;
}

/* Appends to `blocks` the parts of `wing` that the blocks from `first_index` on do not cover, if
 * they are wide enough for a room. `end_index` is the block count before the first call. */
[[nodiscard]] static bool add_uncovered_parts(wr_rects *blocks, size_t first_index,
                                              size_t end_index, wr_rect wing, wr_arena *arena) {
    if (wr_get_shorter_length(wing) < WR_MIN_ROOM_SIDE) {
        return true;
    }
    while (first_index < end_index &&
           wr_rect_is_empty(wr_intersect_rects(wing, blocks->items[first_index]))) {
        first_index++;
    }
    if (first_index == end_index) {
        return WR_PUSH(arena, blocks, wing);
    }
    wr_rect parts[4];
    wr_rect block = blocks->items[first_index];
    size_t part_count =
        wr_subtract_rect(wing, block, wr_get_other_axis(wr_get_longer_axis(block)), parts);
    bool ok = true;
    for (size_t i = 0; ok && i < part_count; i++) {
        ok = add_uncovered_parts(blocks, first_index + 1, end_index, parts[i], arena);
    }
    return ok;
}

/* Fills `*outline` with the wings of `footprint`, on a grid of the size of `bounds`. Returns false
 * if allocation fails. */
[[nodiscard]] static bool init_outline(wr_storey_outline *outline, const wr_footprint *footprint,
                                       wr_rect bounds, wr_arena *arena) {
    *outline = (wr_storey_outline){.bounds = wr_get_footprint_bounds(footprint),
                                   .is_round = footprint->wings[0].is_round};
    bool ok = wr_bitmap_init(&outline->cells, arena, bounds.right, bounds.bottom);
    for (size_t i = 0; ok && i < footprint->wing_count; i++) {
        wr_footprint_wing wing = footprint->wings[i];
        wr_set_wing_cells(&outline->cells, wing, (wr_cell){});
        ok = (!wing.is_round || WR_PUSH(arena, &outline->towers, wing.rect)) &&
             ((wing.is_round && i > 0) ||
              add_uncovered_parts(&outline->blocks, 0, outline->blocks.count, wing.rect, arena));
    }
    outline->area = ok ? (int32_t)wr_bitmap_count_bits(&outline->cells) : 0;
    return ok;
}

/* Stores in `*is_valid` whether the turrets of `outline` are apart from each other, and leave the
 * other cells connected. Returns false if allocation fails. */
[[nodiscard]] static bool validate_turrets(const wr_storey_outline *outline, wr_arena *arena,
                                           bool *is_valid) {
    wr_bitmap rest = outline->cells;
    if (!wr_bitmap_unshare_words(&rest, arena)) {
        return false;
    }
    *is_valid = true;
    for (size_t i = 0; i < outline->towers.count; i++) {
        wr_rect tower = outline->towers.items[i];
        for (size_t j = 0; j < i; j++) {
            *is_valid &= wr_rect_is_empty(
                wr_intersect_rects(wr_inflate_rect(tower, 1), outline->towers.items[j]));
        }
        WR_FOR_EACH_CELL(cell, tower) {
            if (wr_disc_has_cell(tower, cell)) {
                wr_bitmap_clear_bit(&rest, cell.x, cell.y);
            }
        }
    }
    wr_rect block = outline->blocks.items[0];
    wr_cell center = {(block.left + block.right) / 2, (block.top + block.bottom) / 2};
    wr_cell_list component = {};
    *is_valid &= wr_is_cell_set(&rest, center);
    if (*is_valid && !wr_extract_component(&rest, center, arena, &component)) {
        return false;
    }
    *is_valid &= wr_bitmap_count_bits(&rest) == 0;
    return true;
}

/* Sets the cells of the buildings that adjoin the main wing of `footprint`. */
static void add_neighbors(wr_plot *plot, const wr_footprint *footprint) {
    wr_rect main_wing = footprint->wings[0].rect;
    for (wr_direction direction = 0; direction < 4; direction++) {
        if (!(footprint->party_walls >> direction & 1) || direction == plot->front) {
            continue;
        }
        wr_rect neighbor = wr_intersect_rects(
            wr_slice_rect(main_wing, direction, -WR_MAX_FOOTPRINT_SIDE), plot->bounds);
        WR_FOR_EACH_CELL(cell, neighbor) {
            if (!wr_is_cell_set(&plot->ground.cells, cell)) {
                wr_set_cell(&plot->neighbors, cell);
            }
        }
    }
}

bool wr_init_plot(wr_plot *plot, const wr_footprint *footprint, wr_arena *arena) {
    int32_t front_margin = STREET_WIDTH + (footprint->party_walls ? 0 : SETBACK);
    wr_rect built = wr_get_footprint_bounds(footprint);
    wr_rect bounds = wr_inflate_rect(built, YARD_WIDTH);
    int32_t depth = wr_get_rect_length(built, wr_get_step_axis(footprint->front));
    bounds = wr_slice_rect(bounds, wr_reverse_direction(footprint->front),
                           YARD_WIDTH + depth + front_margin);
    wr_cell offset = {-bounds.left, -bounds.top};
    wr_footprint moved = *footprint;
    for (size_t i = 0; i < moved.wing_count; i++) {
        moved.wings[i].rect = wr_translate_rect(moved.wings[i].rect, offset);
    }
    *plot = (wr_plot){.bounds = wr_translate_rect(bounds, offset), .front = footprint->front};
    plot->street = wr_slice_rect(plot->bounds, plot->front, STREET_WIDTH);
    bool are_turrets_valid = true;
    if (!wr_bitmap_init(&plot->neighbors, arena, plot->bounds.right, plot->bounds.bottom) ||
        !init_outline(&plot->ground, &moved, plot->bounds, arena) ||
        (plot->ground.towers.count > 0 && !plot->ground.is_round &&
         !validate_turrets(&plot->ground, arena, &are_turrets_valid))) {
        return false;
    }
    for (size_t i = 0; !are_turrets_valid && i < moved.wing_count; i++) {
        moved.wings[i].is_round = false;
    }
    if (!are_turrets_valid && !init_outline(&plot->ground, &moved, plot->bounds, arena)) {
        return false;
    }
    add_neighbors(plot, &moved);
    return true;
}

/* Returns the ratio of the greater of `area` and `target` to the lesser. */
static double get_area_ratio(double area, double target) {
    return WR_MAX(area, target) / WR_MAX(WR_MIN(area, target), 1);
}

bool wr_reduce_outline(const wr_storey_outline *base, wr_cell stairs, wr_rect room, double area,
                       wr_arena *arena, wr_storey_outline *outline) {
    constexpr int32_t MIN_STOREY_SIDE = 3;
    *outline = *base;
    wr_rect block = base->blocks.items[wr_find_block(base, stairs)];
    room = wr_intersect_rects(room, block);
    const wr_rect candidates[] = {
        block, wr_replace_interval(block, WR_X, wr_get_interval(room, WR_X)),
        wr_replace_interval(block, WR_Y, wr_get_interval(room, WR_Y)), room};
    size_t best_index = WR_COUNT_OF(candidates);
    double best_ratio = get_area_ratio(base->area, area);
    for (size_t i = 0; !base->is_round && i < WR_COUNT_OF(candidates); i++) {
        double ratio = get_area_ratio(wr_count_rect_cells(candidates[i]), area);
        if (ratio < best_ratio && wr_get_shorter_length(candidates[i]) >= MIN_STOREY_SIDE &&
            wr_rect_has_cell(candidates[i], stairs)) {
            best_ratio = ratio;
            best_index = i;
        }
    }
    if (best_index == WR_COUNT_OF(candidates)) {
        return true;
    }
    wr_footprint footprint = {.wings = {{candidates[best_index]}}, .wing_count = 1};
    bool keeps_turrets = best_index == 0 && wr_find_block(base, stairs) == 0;
    for (size_t i = 0; keeps_turrets && i < base->towers.count; i++) {
        wr_rect tower = base->towers.items[i];
        wr_cell center = {(tower.left + tower.right) / 2, (tower.top + tower.bottom) / 2};
        if (wr_rect_has_cell(block, center)) {
            footprint.wings[footprint.wing_count++] = (wr_footprint_wing){tower, true};
        }
    }
    wr_rect bounds = {0, 0, base->cells.width, base->cells.height};
    bool is_valid = true;
    if (!init_outline(outline, &footprint, bounds, arena) ||
        (outline->towers.count > 0 && !validate_turrets(outline, arena, &is_valid))) {
        return false;
    }
    *outline = is_valid ? *outline : *base;
    return true;
}
