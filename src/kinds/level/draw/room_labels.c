#include "kinds/level/draw/room_labels.h"

#include "geometry/measure.h"
#include "kinds/level/grid/cell_set.h"
#include "kinds/level/storey.h"
#include "render/font.h"

/* In cells: the font sizes in order of preference, and the free margin around a number. */
static constexpr double FONT_SIZES[] = {1.15, 0.9, 0.7};
static constexpr double CLEARANCE = 0.2;

typedef struct label_placer {
    const wr_wall_geometry *geometry;
    wr_bitmap occupied; /* Cells with a symbol in them or at their edge. */
} label_placer;

static warren_font get_label_font(double size) {
    return (warren_font){.size = size, .is_bold = true};
}

/* Sets in `placer->occupied` the cells of props, terrain and bridges. */
static void mark_furnished_cells(label_placer *placer) {
    const wr_level *level = placer->geometry->level;
    for (size_t i = 0; i < level->props.count; i++) {
        wr_set_rect_cells(&placer->occupied, level->props.items[i].rect);
    }
    for (size_t i = 0; i < level->terrain.count; i++) {
        const wr_terrain *terrain = &level->terrain.items[i];
        for (size_t cell = 0; cell < terrain->cells.count; cell++) {
            wr_set_cell(&placer->occupied, terrain->cells.items[cell]);
        }
        for (size_t bridge = 0; bridge < terrain->bridges.count; bridge++) {
            wr_set_rect_cells(&placer->occupied, terrain->bridges.items[bridge].rect);
        }
    }
}

/* Sets in `placer->occupied` each cell that holds a feature or touches a door. */
static void mark_occupied_cells(label_placer *placer) {
    const wr_level *level = placer->geometry->level;
    for (size_t i = 0; i < level->features.count; i++) {
        wr_bitmap_set_bit(&placer->occupied, level->features.items[i].cell.x,
                          level->features.items[i].cell.y);
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        wr_rect rect = wr_get_door_rect(door);
        if (!level->is_thick) { /* The symbol also reaches into the cells before its edge. */
            rect.left -= door->side == WR_WEST;
            rect.top -= door->side == WR_NORTH;
        }
        /* A door in the border has cells outside the level. */
        wr_set_rect_cells(&placer->occupied,
                          wr_intersect_rects(rect, (wr_rect){0, 0, level->width, level->height}));
    }
}

/* Sets in `placer->occupied` the cells around each round tower, which its wall covers in part. */
static void mark_round_walls(label_placer *placer) {
    const wr_level *level = placer->geometry->level;
    for (size_t i = 0; level->storey && i < level->storey->towers.count; i++) {
        wr_rect tower = level->storey->towers.items[i];
        wr_rect outer = wr_inflate_rect(tower, 1);
        wr_rect bounds = wr_intersect_rects(outer, (wr_rect){0, 0, level->width, level->height});
        for (wr_cell cell = {.y = bounds.top}; cell.y < bounds.bottom; cell.y++) {
            for (cell.x = bounds.left; cell.x < bounds.right; cell.x++) {
                if (wr_disc_has_cell(outer, cell) && !wr_disc_has_cell(tower, cell)) {
                    wr_set_cell(&placer->occupied, cell);
                }
            }
        }
    }
}

/* Returns true if the box that extends `half_size` from `center` lies inside `room` and covers no
 * symbol or wall. */
static bool is_box_clear(const label_placer *placer, const wr_room *room, wr_point center,
                         wr_point half_size) {
    const wr_level *level = placer->geometry->level;
    wr_rect rect = {(int32_t)floor(center.x - half_size.x), (int32_t)floor(center.y - half_size.y),
                    (int32_t)ceil(center.x + half_size.x), (int32_t)ceil(center.y + half_size.y)};
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            if (!wr_shape_has_cell(&room->shape, x, y) ||
                wr_bitmap_get_bit(&placer->occupied, x, y) ||
                (x > rect.left && !wr_level_is_passable(level, x, y, WR_WEST)) ||
                (y > rect.top && !wr_level_is_passable(level, x, y, WR_NORTH))) {
                return false;
            }
        }
    }
    return true;
}

typedef struct position_search {
    const wr_room *room;
    wr_point half_size, centroid;
    wr_point origin;     /* The nearest point to `centroid` on the grid of half cells. */
    double min_distance; /* The squared distance from `centroid` to `best`. */
    wr_point best;
} position_search;

/* Tests the position (`x`, `y`), in half cells from the origin, and records it in `search` if it
 * is clear and the nearest so far. */
static void try_position(const label_placer *placer, position_search *search, int32_t x,
                         int32_t y) {
    wr_point center = {search->origin.x + x / 2.0, search->origin.y + y / 2.0};
    double distance = wr_get_squared_distance(center, search->centroid);
    if (distance < search->min_distance &&
        is_box_clear(placer, search->room, center, search->half_size)) {
        search->min_distance = distance;
        search->best = center;
    }
}

/* Stores in `position` a cell corner, edge midpoint or cell center near the centroid of `room`
 * where a box of `half_size` is clear. It searches squares of increasing size and stops at the
 * first with a result. Returns false if there is none. */
[[nodiscard]] static bool find_label_position(const label_placer *placer, const wr_room *room,
                                              wr_point half_size, wr_point *position) {
    wr_point centroid = wr_get_shape_centroid(&room->shape);
    wr_point origin = {round(2 * centroid.x) / 2, round(2 * centroid.y) / 2};
    position_search search = {room, half_size, centroid, origin, INFINITY};
    /* The largest offsets, in half cells, at which the box can be within the room's bounds. */
    wr_box bounds = room->shape.box;
    int32_t width =
        (int32_t)ceil(2 * (WR_MAX(origin.x - bounds.left, bounds.right - origin.x) - half_size.x));
    int32_t depth =
        (int32_t)ceil(2 * (WR_MAX(origin.y - bounds.top, bounds.bottom - origin.y) - half_size.y));
    for (int32_t ring = 0; ring <= WR_MAX(width, depth) && search.min_distance == INFINITY;
         ring++) {
        for (int32_t x = -WR_MIN(ring, width); ring <= depth && x <= WR_MIN(ring, width); x++) {
            try_position(placer, &search, x, -ring);
            try_position(placer, &search, x, ring);
        }
        for (int32_t y = -WR_MIN(ring, depth); ring <= width && y <= WR_MIN(ring, depth); y++) {
            try_position(placer, &search, -ring, y);
            try_position(placer, &search, ring, y);
        }
    }
    *position = search.best;
    return search.min_distance < INFINITY;
}

/* Returns the position and the largest font size at which the number of `room` fits. */
static wr_room_label place_label(const label_placer *placer, const wr_room *room) {
    char text[WR_MAX_NUMBER_LENGTH];
    double width = wr_measure_text_width(
        text, (size_t)(wr_append_integer(text, room->number) - text), get_label_font(1));
    wr_room_label label = {0};
    for (size_t i = 0; i < WR_COUNT_OF(FONT_SIZES); i++) {
        label.size = FONT_SIZES[i];
        wr_point half_size = {width * label.size / 2 + CLEARANCE,
                              label.size * WR_CAPITAL_HEIGHT / 2 + CLEARANCE};
        if (find_label_position(placer, room, half_size, &label.center)) {
            return label;
        }
    }
    /* The room is too small: use one free cell, or else overlap its symbols. */
    label.size = WR_MIN(label.size, 0.8 / width);
    if (!find_label_position(placer, room, (wr_point){0.4, 0.4}, &label.center)) {
        label.center = wr_find_inner_point(&room->shape);
    }
    return label;
}

wr_room_label *wr_place_room_labels(const wr_wall_geometry *geometry, wr_arena *arena) {
    const wr_level *level = geometry->level;
    label_placer placer = {geometry};
    wr_room_label *labels = WR_NEW(arena, wr_room_label, level->rooms.count);
    if (!labels || !wr_bitmap_init(&placer.occupied, arena, level->width, level->height)) {
        return NULL;
    }
    mark_occupied_cells(&placer);
    mark_furnished_cells(&placer);
    mark_round_walls(&placer);
    for (size_t i = 0; i < level->rooms.count; i++) {
        labels[i] = place_label(&placer, &level->rooms.items[i]);
    }
    return labels;
}

void wr_draw_room_labels(wr_draw_context *context, const wr_wall_geometry *geometry,
                         const wr_room_label *labels) {
    for (size_t i = 0; i < geometry->level->rooms.count; i++) {
        uint32_t number = geometry->level->rooms.items[i].number;
        wr_room_label label = labels[i];
        char text[WR_MAX_NUMBER_LENGTH];
        *wr_append_integer(text, number) = '\0';
        if (number > 0) {
            wr_point baseline = {label.center.x,
                                 label.center.y + label.size * WR_CAPITAL_HEIGHT / 2};
            wr_draw_text(context, (warren_text_mark){.text = text,
                                                     .at = baseline,
                                                     .font = get_label_font(label.size),
                                                     .color = context->theme->colors[WR_INK],
                                                     .halo = context->theme->colors[WR_FLOOR]});
        }
    }
}
