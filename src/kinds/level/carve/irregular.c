#include "kinds/level/carve/irregular.h"

#include "kinds/level/grid/counts.h"

static constexpr int SMOOTHING_ROUND_COUNT = 2;
static constexpr int NEIGHBOR_COUNT = 8;

/* In the bit order of wr_get_neighbor_mask. */
static const wr_cell neighbor_offsets[] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1},
                                           {1, 0},  {1, 1},   {0, 1},  {-1, 1}};
static_assert(WR_COUNT_OF(neighbor_offsets) == NEIGHBOR_COUNT);

/* For 64 cells of a row, one word for each of `neighbor_offsets`. */
typedef struct neighborhood {
    uint64_t words[NEIGHBOR_COUNT];
} neighborhood;

/* 64 cells of a row, and the cells to the west and to the east of each. */
typedef struct shifted_row {
    uint64_t west, center, east;
} shifted_row;

/* Returns word `index` of row `y` of `cells`, which is all zeros below the last row. */
static inline shifted_row load_shifted_row(const wr_bitmap *cells, size_t index, int32_t y) {
    if (y >= cells->height) {
        return (shifted_row){};
    }
    const uint64_t *word = wr_bitmap_get_row(cells, y) + index;
    return (shifted_row){*word << 1 | (index > 0 ? word[-1] >> 63 : 0), *word,
                         *word >> 1 | (index + 1 < cells->stride ? word[1] << 63 : 0)};
}

/* Returns a bit for each of 64 cells that survives an erosion step. */
typedef uint64_t erosion_rule(const neighborhood *neighbors, wr_seed seed);

/* Selects every interior cell, and each boundary cell with probability 5/8. */
static uint64_t select_interior_or_random(const neighborhood *neighbors, wr_seed seed) {
    uint64_t interior = UINT64_MAX;
    for (int i = 0; i < NEIGHBOR_COUNT; i++) {
        interior &= neighbors->words[i];
    }
    return interior | wr_derive_seed(seed, 0) | (wr_derive_seed(seed, 1) & wr_derive_seed(seed, 2));
}

/* Selects the cells with at least four neighbors, using a bit-sliced counter. */
static uint64_t select_well_connected(const neighborhood *neighbors, wr_seed) {
    uint64_t ones = 0;
    uint64_t twos = 0;
    uint64_t fours = 0;
    for (int i = 0; i < NEIGHBOR_COUNT; i++) {
        uint64_t carry = ones & neighbors->words[i];
        ones ^= neighbors->words[i];
        fours |= twos & carry;
        twos ^= carry;
    }
    return fours;
}

/* Selects the cells that are part of a 2x2 square. */
static uint64_t select_square_members(const neighborhood *neighbors, wr_seed) {
    uint64_t members = 0;
    for (int i = 0; i < NEIGHBOR_COUNT; i += 2) {
        members |= neighbors->words[i] & neighbors->words[i + 1] &
                   neighbors->words[(i + 2) % NEIGHBOR_COUNT];
    }
    return members;
}

/* Replaces `*cells` by a copy in `scratch` with only the cells that `rule` selects. */
[[nodiscard]] static inline bool erode_cells(wr_bitmap *cells, erosion_rule *rule, wr_seed seed,
                                             wr_arena *scratch) {
    wr_bitmap eroded = *cells;
    if (!wr_bitmap_unshare_words(&eroded, scratch)) {
        return false;
    }
    for (size_t column = 0; column < cells->stride; column++) {
        shifted_row above = {};
        shifted_row row = load_shifted_row(cells, column, 0);
        for (int32_t y = 0; y < cells->height; y++) {
            shifted_row below = load_shifted_row(cells, column, y + 1);
            neighborhood neighbors = {{row.west, above.west, above.center, above.east, row.east,
                                       below.east, below.center, below.west}};
            size_t index = (size_t)y * cells->stride + column;
            eroded.words[index] &= rule(&neighbors, wr_derive_seed(seed, index));
            above = row;
            row = below;
        }
    }
    *cells = eroded;
    return true;
}

bool wr_erode_cave(wr_bitmap *cells, wr_seed seed, wr_arena *scratch) {
    bool ok = erode_cells(cells, select_interior_or_random, seed, scratch);
    for (int round = 0; ok && round < SMOOTHING_ROUND_COUNT; round++) {
        ok = erode_cells(cells, select_well_connected, seed, scratch);
    }
    return ok;
}

/* Returns whether the connected `cells` have a hole, or two cells that touch only diagonally. */
static bool has_hole_or_diagonal_contact(const wr_bitmap *cells) {
    uint64_t contacts = 0;
    for (size_t column = 0; column < cells->stride; column++) {
        shifted_row above = load_shifted_row(cells, column, 0);
        for (int32_t y = 1; y < cells->height; y++) {
            shifted_row row = load_shifted_row(cells, column, y);
            contacts |=
                (row.center ^ row.west) & (row.center ^ above.center) & (row.west ^ above.west);
            above = row;
        }
    }
    const wr_level level = {
        .width = cells->width, .height = cells->height, .is_thick = true, .floor = *cells};
    return contacts || wr_compute_loop_count(wr_count_level_elements(&level), 1) > 0;
}

/* Stores in `*grown` a simply connected subset of the connected `cells`. It grows breadth-first
 * from one cell and skips any cell that would touch it on two separate arcs, which leaves a slit
 * from each hole to the outside. */
[[nodiscard]] static bool grow_simply_connected(const wr_bitmap *cells, wr_bitmap *grown,
                                                wr_arena *scratch) {
    wr_cell_list queue = {};
    wr_cell start = {0, cells->height / 2};
    while (!wr_is_cell_set(cells, start)) {
        start.x++;
        WR_ASSERT(start.x < cells->width);
    }
    if (!wr_bitmap_init(grown, scratch, cells->width, cells->height) ||
        !WR_PUSH(scratch, &queue, start)) {
        return false;
    }
    wr_set_cell(grown, start);
    for (size_t i = 0; i < queue.count; i++) {
        wr_cell cell = queue.items[i];
        unsigned candidates =
            wr_get_neighbor_mask(cells, cell) & ~wr_get_neighbor_mask(grown, cell);
        for (; candidates; candidates &= candidates - 1) {
            wr_cell offset = neighbor_offsets[wr_find_lowest_bit(candidates)];
            wr_cell next = {cell.x + offset.x, cell.y + offset.y};
            unsigned neighbors = wr_get_neighbor_mask(grown, next);
            if (!wr_get_diagonal_contacts(neighbors) &&
                wr_count_bits(wr_get_arc_starts(neighbors)) == 1) {
                wr_set_cell(grown, next);
                if (!WR_PUSH(scratch, &queue, next)) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool wr_normalize_room_shape(const wr_level_context *context, wr_bitmap cells, wr_shape *shape) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_workspace workspace = wr_make_pass_workspace(context);
    wr_rect rect = wr_box_to_rect(shape->box);
    if (!erode_cells(&cells, select_square_members, 0, scratch) ||
        !wr_make_shape_from_bitmap(scratch, &cells, rect.left, rect.top, shape) ||
        (shape->cells && !wr_find_largest_cell_component(&workspace, shape, shape))) {
        return false;
    }
    if (!shape->cells || !has_hole_or_diagonal_contact(shape->cells)) {
        return wr_copy_shape(context->layout->arena, shape, shape);
    }
    rect = wr_box_to_rect(shape->box);
    wr_bitmap grown;
    return grow_simply_connected(shape->cells, &grown, scratch) &&
           wr_make_shape_from_bitmap(context->layout->arena, &grown, rect.left, rect.top, shape);
}
