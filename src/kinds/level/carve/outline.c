#include "kinds/level/carve/outline.h"

#include "geometry/measure.h"
#include "kinds/level/carve/irregular.h"
#include "kinds/level/grid/clearance.h"

static constexpr int64_t COST_PER_CELL = 8;

/* Clears `width` by `height` cells in a corner. Bit 0 of `corner` selects the right side and bit 1
 * the bottom. */
static void clear_corner(wr_bitmap *cells, unsigned corner, int32_t width, int32_t height) {
    int32_t left = corner & 1 ? cells->width - width : 0;
    int32_t top = corner & 2 ? cells->height - height : 0;
    wr_bitmap_fill_rect(cells, left, top, left + width, top + height, false);
}

/* Cuts the full rectangle `cells` to a geometric `outline`. At least one corner is removed, and the
 * result still touches every side. */
static void cut_corners(wr_bitmap *cells, wr_room_outline outline, wr_seed seed) {
    int32_t width = cells->width;
    int32_t height = cells->height;
    int32_t side = WR_MIN(width, height);
    if (outline == WR_OUTLINE_ELL) {
        clear_corner(cells, seed & 3, wr_random_int(seed, (width + 2) / 3, width / 2),
                     wr_random_int(seed << 16, (height + 2) / 3, height / 2));
        return;
    }
    for (unsigned corner = 0; corner < 4; corner++) {
        if (outline == WR_OUTLINE_CROSS) {
            clear_corner(cells, corner, (width + 1) / 4, (height + 1) / 4);
            continue;
        }
        for (int32_t row = 0; row < side / 2; row++) {
            int32_t cut_width = outline == WR_OUTLINE_OCTAGON ? side * 3 / 10 - row : 0;
            int64_t dy = side - 1 - 2 * row; /* dx and dy are in half cells from the centre. */
            for (int64_t dx = side - 1;
                 outline == WR_OUTLINE_ROUND && dx * dx + dy * dy > (int64_t)side * side; dx -= 2) {
                cut_width++;
            }
            if (cut_width <= 0) {
                break;
            }
            clear_corner(cells, corner, cut_width, row + 1);
        }
    }
}

/* Returns the largest square centred in `rect`. */
static wr_rect get_centered_square(wr_rect rect) {
    int32_t side = WR_MIN(rect.right - rect.left, rect.bottom - rect.top);
    int32_t left = (rect.left + rect.right - side) / 2;
    int32_t top = (rect.top + rect.bottom - side) / 2;
    return (wr_rect){left, top, left + side, top + side};
}

/* Like wr_apply_room_outline, whatever the width of the corridors. */
[[nodiscard]] static bool cut_outline(const wr_level_context *context, const wr_element *element,
                                      wr_shape *shape) {
    wr_arena *scratch = wr_get_pass_scratch(context);
    wr_rect rect = wr_box_to_rect(shape->box);
    wr_room_outline outline = wr_get_room_outline(element, rect);
    if (!shape->cells && outline == WR_OUTLINE_RECTANGLE) {
        return true;
    }
    rect = !shape->cells && outline == WR_OUTLINE_ROUND ? get_centered_square(rect) : rect;
    wr_seed seed = WR_DERIVE_NAMED_SEED(element->seed, "outline");
    bool is_geometric = !shape->cells && outline != WR_OUTLINE_CAVE;
    wr_arena *arena = is_geometric ? context->layout->arena : scratch;
    wr_bitmap cells;
    if (!wr_bitmap_init(&cells, arena, rect.right - rect.left, rect.bottom - rect.top) ||
        !wr_consume_budget(context->layout, element, COST_PER_CELL * cells.width * cells.height)) {
        return false;
    }
    wr_set_shape_cells(
        &cells, &(wr_shape){.box = {0, 0, cells.width, cells.height}, .cells = shape->cells});
    if (is_geometric) {
        cut_corners(&cells, outline, seed);
        *shape = (wr_shape){.box = wr_rect_to_box(rect),
                            .cells = wr_copy_items(arena, &cells, 1, sizeof cells)};
        return shape->cells != NULL;
    }
    if (outline == WR_OUTLINE_CAVE) {
        wr_bitmap eroded = cells;
        wr_shape cave = *shape;
        if (!wr_erode_cave(&eroded, seed, scratch) ||
            !wr_normalize_room_shape(context, eroded, &cave)) {
            return false;
        }
        if (!wr_shape_is_empty(&cave)) {
            *shape = cave;
            return true;
        }
    }
    return wr_normalize_room_shape(context, cells, shape);
}

bool wr_apply_room_outline(const wr_level_context *context, const wr_element *element,
                           wr_shape *shape) {
    wr_shape original = *shape;
    if (!cut_outline(context, element, shape)) {
        return false;
    }
    if (context->extra_corridor_width == 0) {
        return true;
    }
    wr_shape outline = *shape;
    if (!wr_find_walkable_part(&outline, wr_get_corridor_width(context), context->layout->arena,
                               wr_get_pass_scratch(context), shape)) {
        return false;
    }
    /* A geometric outline is kept whole or not at all. */
    bool is_cave = wr_get_keyword(element, WR_P_SHAPE) == WR_OUTLINE_CAVE;
    bool is_spoiled = wr_shape_is_empty(shape) ||
                      (!is_cave && wr_get_shape_area(shape) < wr_get_shape_area(&outline));
    if (is_spoiled && !original.cells) {
        *shape = original;
    }
    return true;
}
