#include "kinds/level/draw/street_labels.h"

#include "kinds/level/grid/rect.h"
#include "render/font.h"

/* In cells: the font sizes in a street that is one cell wide and in a wider one. */
static constexpr double NARROW_FONT_SIZE = 0.72;
static constexpr double WIDE_FONT_SIZE = 0.95;

/* A label avoids the first this many streets and features, which bounds the time for each. */
static constexpr size_t MAX_OBSTACLE_COUNT = 128;

/* A range of cells along a street. */
typedef struct cell_range {
    int32_t start, end;
} cell_range;

static bool is_vertical(wr_rect rect) {
    return rect.bottom - rect.top > rect.right - rect.left;
}

/* Returns the extent of `rect` along the y axis if `is_along_y`, and otherwise along x. */
static cell_range get_extent(wr_rect rect, bool is_along_y) {
    return is_along_y ? (cell_range){rect.top, rect.bottom} : (cell_range){rect.left, rect.right};
}

/* If `obstacle` covers part of `*range` of `street`, keeps the longer of the two parts beside it.
 */
static void avoid_obstacle(wr_rect street, wr_rect obstacle, cell_range *range) {
    cell_range blocked = get_extent(obstacle, is_vertical(street));
    if (wr_rect_is_empty(wr_intersect_rects(street, obstacle)) || blocked.end <= range->start ||
        blocked.start >= range->end) {
        return;
    }
    if (blocked.start - range->start >= range->end - blocked.end) {
        range->end = blocked.start;
    } else {
        range->start = blocked.end;
    }
}

/* Returns the part of street `index` of `level` that its label can use. */
static cell_range find_free_range(const wr_level *level, size_t index) {
    constexpr int32_t MIN_LABEL_LENGTH = 4;
    wr_rect street = level->streets.items[index].rect;
    cell_range whole = get_extent(street, is_vertical(street));
    cell_range range = whole;
    for (size_t i = 0; i < WR_MIN(index, MAX_OBSTACLE_COUNT); i++) {
        avoid_obstacle(street, level->streets.items[i].rect, &range);
    }
    for (size_t i = 0; i < WR_MIN(level->features.count, MAX_OBSTACLE_COUNT); i++) {
        wr_cell cell = level->features.items[i].cell;
        avoid_obstacle(street, wr_make_rect_from_cells(cell, cell), &range);
    }
    return range.end - range.start >= MIN_LABEL_LENGTH ? range : whole;
}

void wr_draw_street_labels(wr_draw_context *context, const wr_level *level) {
    constexpr double MARGIN = 0.3;
    for (size_t i = 0; i < level->streets.count; i++) {
        const wr_street *street = &level->streets.items[i];
        bool is_along_y = is_vertical(street->rect);
        cell_range range = find_free_range(level, i);
        cell_range across = get_extent(street->rect, !is_along_y);
        warren_font font = {.size = 1, .is_italic = true};
        double fitting_size = (range.end - range.start - MARGIN) /
                              WR_MAX(wr_measure_string_width(street->name, font), 1.0);
        font.size =
            WR_MIN(across.end - across.start > 1 ? WIDE_FONT_SIZE : NARROW_FONT_SIZE, fitting_size);
        double center = (range.start + range.end) / 2.0;
        /* Descenders need space too, so the capitals are a little above the middle. */
        double baseline = (across.start + across.end) / 2.0 + font.size * WR_CAPITAL_HEIGHT * 0.4;
        wr_draw_text(context, (warren_text_mark){.text = street->name,
                                                 .at = is_along_y ? (wr_point){baseline, center}
                                                                  : (wr_point){center, baseline},
                                                 .angle = is_along_y ? -90 : 0,
                                                 .font = font,
                                                 .color = context->theme->colors[WR_INK]});
    }
}
