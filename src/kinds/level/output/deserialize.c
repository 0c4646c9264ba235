/* Reads and validates the levels of a saved map. The room graph is derived data and is not read.
 * Errors are recorded in `reader->failed`. */
#include "export/saved_map.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/math.h"
#include "kinds/level/grid/steps.h"
#include "kinds/level/output/labels.h"
#include "kinds/level/output/saved_props.h"
#include "kinds/level/output/saved_roles.h"
#include "kinds/level/output/saved_storey.h"
#include "kinds/level/output/saved_text.h"
#include "kinds/level/output/tile_rows.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"

static constexpr int32_t MAX_CELL_COUNT = 1 << 29;

/* The limit on the total area of box-shaped rooms, as a multiple of the level's area. A box takes a
 * few bytes to serialize but time proportional to its area to draw. */
static constexpr double MAX_ROOM_COVERAGE = 64;

/* Reads the wall mode and size of `level`, and returns its `tiles` array. Every row's length is
 * checked here, so no bitmap is allocated that is larger than its source text. */
static const wr_data_node *read_dimensions(wr_deserializer *reader, const wr_data_node *object,
                                           wr_level *level) {
    static const char *const wall_keywords[] = {"thin", "thick"};
    level->is_thick = wr_read_keyword(reader, object, "walls", wall_keywords, 2) == 1;
    level->width = (int32_t)wr_read_integer(reader, object, "width", 1, MAX_CELL_COUNT);
    level->height =
        (int32_t)wr_read_integer(reader, object, "height", 1, MAX_CELL_COUNT / level->width);
    wr_box bounds = reader->map->bounds;
    wr_check_member(reader,
                    bounds.left == 0 && bounds.top == 0 && bounds.right == level->width &&
                        bounds.bottom == level->height,
                    object, NULL, "must have the size of the map's bounds; got %d x %d",
                    (int)level->width, (int)level->height);
    wr_cell size = wr_get_size_in_tiles(level);
    const wr_data_node *rows =
        wr_read_array(reader, object, "tiles", (size_t)size.y, (size_t)size.y);
    for (size_t y = 0; y < rows->count; y++) {
        const wr_data_node *row = wr_read_raw_text(reader, &rows->items[y], NULL);
        wr_check_member(reader, row->count == (size_t)size.x, row, NULL,
                        "must be %d characters long; got %zu", (int)size.x, (size_t)row->count);
    }
    return rows;
}

/* Allocates `bitmap` with a bit for each tile of `rows` at a multiple of `step` from `first`, set
 * if the tile is not a wall. Returns false if allocation fails. */
[[nodiscard]] static bool read_bitmap(wr_bitmap *bitmap, wr_arena *arena, const wr_data_node *rows,
                                      wr_cell first, int32_t step) {
    int32_t width = ((int32_t)rows->items[0].count - first.x + step - 1) / step;
    int32_t height = ((int32_t)rows->count - first.y + step - 1) / step;
    if (!wr_bitmap_init(bitmap, arena, width, height)) {
        return false;
    }
    for (int32_t y = 0; y < height; y++) {
        const char *tiles = rows->items[first.y + y * step].text + first.x;
        uint64_t *words = wr_bitmap_get_row(bitmap, y);
        for (int32_t x = 0; x < width; x++) {
            words[x >> 6] |= (uint64_t)(tiles[(ptrdiff_t)x * step] != WARREN_TILE_WALL) << (x & 63);
        }
    }
    return true;
}

/* Reads the floor bitmap of `level` from `rows`, and the edge bitmaps if it is thin. Returns false
 * if allocation fails. */
[[nodiscard]] static bool read_level_bitmaps(wr_level *level, wr_arena *arena,
                                             const wr_data_node *rows) {
    if (level->is_thick) {
        return read_bitmap(&level->floor, arena, rows, (wr_cell){0, 0}, 1);
    }
    return read_bitmap(&level->floor, arena, rows, (wr_cell){1, 1}, 2) &&
           read_bitmap(&level->west, arena, rows, (wr_cell){0, 1}, 2) &&
           read_bitmap(&level->north, arena, rows, (wr_cell){1, 0}, 2);
}

/* Reports an error if a rock cell of the thin `level` has an open edge. */
static void validate_edges(wr_deserializer *reader, const wr_data_node *rows,
                           const wr_level *level) {
    for (int32_t y = 0; y < level->height && !reader->failed; y++) {
        for (size_t i = 0; i < level->floor.stride; i++) {
            const uint64_t *west = wr_bitmap_get_row(&level->west, y);
            uint64_t east = west[i] >> 1 | (i + 1 < level->west.stride ? west[i + 1] << 63 : 0);
            uint64_t open =
                wr_get_passable_word(level, WR_WEST, y, i) | (i == 0 ? west[0] & 1 : 0) | east |
                wr_bitmap_get_row(&level->north, y)[i] | wr_bitmap_get_row(&level->north, y + 1)[i];
            uint64_t invalid_cells = open & ~wr_bitmap_get_row(&level->floor, y)[i];
            if (invalid_cells) {
                wr_check_member(reader, false, &rows->items[2 * y + 1], NULL,
                                "has rock with an open side at character %zu",
                                2 * (i * 64 + (size_t)wr_find_lowest_bit(invalid_cells)) + 2);
            }
        }
    }
}

/* Regenerates the tile rows from `level` and reports the first difference from `rows`. This one
 * comparison detects every remaining inconsistency. */
static void validate_tiles(wr_deserializer *reader, const wr_data_node *rows,
                           const wr_level *level) {
    wr_arena_mark mark = wr_arena_get_mark(reader->scratch);
    wr_tile_rows expected_rows;
    reader->failed = reader->failed || !wr_tile_rows_init(&expected_rows, level,
                                                          (wr_tile_overlay){0}, reader->scratch);
    for (size_t y = 0; y < rows->count && !reader->failed; y++) {
        const char *expected = wr_get_next_tile_row(&expected_rows);
        const wr_data_node *row = &rows->items[y];
        if (memcmp(expected, row->text, expected_rows.width) != 0) {
            size_t x = 0;
            while (expected[x] == row->text[x]) {
                x++;
            }
            wr_check_member(
                reader, false, row, NULL,
                "must have '%c' as character %zu, to agree with the level's walls, doors "
                "and stairs",
                expected[x], x + 1);
        }
    }
    wr_arena_rewind(reader->scratch, mark);
}

/* Returns the positive integer member `key` of `object`, or 0 if it is absent. */
static uint32_t read_optional_number(wr_deserializer *reader, const wr_data_node *object,
                                     const char *key) {
    return wr_has_member(object, key) ? (uint32_t)wr_read_integer(reader, object, key, 1, INT32_MAX)
                                      : 0;
}

static void read_room(wr_deserializer *reader, const wr_data_node *object, const wr_level *level,
                      wr_room *room) {
    const warren_map *map = reader->map;
    room->shape = wr_read_shape(reader, object);
    wr_box box = room->shape.box;
    wr_check_member(reader,
                    !room->shape.polygon && !wr_shape_is_empty(&room->shape) && box.left >= 0 &&
                        box.top >= 0 && box.right <= level->width && box.bottom <= level->height &&
                        box.left == floor(box.left) && box.top == floor(box.top) &&
                        box.right == floor(box.right) && box.bottom == floor(box.bottom),
                    object, NULL, "must be whole cells within the level, which is %d x %d",
                    (int)level->width, (int)level->height);
    room->number = read_optional_number(reader, object, "number");
    room->region = wr_has_member(object, "region")
                       ? wr_read_index(reader, object, "region", map->tree.count)
                       : WR_NO_REGION;
    room->kind = (uint16_t)wr_read_index(reader, object, "element", map->element_kind_count);
    room->name = wr_read_optional_text(reader, object, "name");
    room->note = wr_read_optional_text(reader, object, "note");
    room->is_cave = wr_read_boolean(reader, object, "cave");
    wr_deserialize_stamp_orientation(reader, object, room);
    wr_deserialize_roles_and_data(reader, object, room);
    room->is_round = wr_read_boolean(reader, object, "round");
}

static void read_rooms(wr_deserializer *reader, const wr_data_node *object, wr_level *level) {
    const wr_data_node *array = wr_read_array(reader, object, "rooms", 0, WR_MAX_REGION_COUNT);
    level->rooms.items = WR_DESERIALIZER_NEW(reader, wr_room, array->count);
    level->rooms.count = level->rooms.capacity = array->count;
    double remaining_area = MAX_ROOM_COVERAGE * level->width * level->height;
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        wr_room *room = &level->rooms.items[i];
        read_room(reader, &array->items[i], level, room);
        remaining_area -= room->shape.cells ? 0 : wr_get_box_area(room->shape.box);
        wr_check_member(reader, remaining_area >= 0, array, NULL, "must not overlap");
    }
}

/* Reads the members `x` and `y`. They may equal the level's size, as for an edge on the east or
 * south border. */
static wr_cell read_cell(wr_deserializer *reader, const wr_data_node *object,
                         const wr_level *level) {
    int32_t x = (int32_t)wr_read_integer(reader, object, "x", 0, level->width);
    int32_t y = (int32_t)wr_read_integer(reader, object, "y", 0, level->height);
    return (wr_cell){x, y};
}

/* Returns a key that orders doors by row, column and, in a thin level, side. */
static uint64_t get_door_sort_key(const wr_level *level, const wr_door *door) {
    return (uint64_t)door->cell.y << 33 | (uint64_t)door->cell.x << 1 |
           (level->is_thick ? 0 : door->side);
}

/* Reads the member `kind` of `object` as the name of a door type. */
static wr_door_kind read_door_kind(wr_deserializer *reader, const wr_data_node *object) {
    const char *names[WR_DOOR_KIND_COUNT];
    for (size_t kind = 0; kind < WR_DOOR_KIND_COUNT; kind++) {
        names[kind] = wr_door_types[kind].name;
    }
    return (wr_door_kind)wr_read_keyword(reader, object, "kind", names, WR_DOOR_KIND_COUNT);
}

/* Reads the member `kind` of `object` as the name of a feature type. */
static wr_feature_kind read_feature_kind(wr_deserializer *reader, const wr_data_node *object) {
    const char *names[WR_FEATURE_KIND_COUNT];
    for (size_t kind = 0; kind < WR_FEATURE_KIND_COUNT; kind++) {
        names[kind] = wr_feature_types[kind].name;
    }
    return (wr_feature_kind)wr_read_keyword(reader, object, "kind", names, WR_FEATURE_KIND_COUNT);
}

/* Reads the optional member `width` of `object` into `door`, which must then lie in no wall. */
static void read_door_width(wr_deserializer *reader, const wr_data_node *object,
                            const wr_level *level, wr_door *door) {
    constexpr uint32_t MAX_WIDTH = UINT8_MAX + 1;
    uint32_t width = WR_MAX(read_optional_number(reader, object, "width"), 1);
    wr_check_member(reader, width <= MAX_WIDTH, object, "width", "must be at most %d; got %ld",
                    (int)MAX_WIDTH, (long)width);
    door->extra_width = (uint8_t)(width - 1);
    for (int32_t i = 0; i < wr_get_door_width(door) && !reader->failed; i++) {
        wr_cell cell = wr_get_door_cell(door, i);
        wr_check_member(reader,
                        level->is_thick ? wr_level_is_floor(level, cell.x, cell.y)
                                        : wr_level_is_passable(level, cell.x, cell.y, door->side),
                        object, NULL, "must not be in a wall; got x %d, y %d", (int)cell.x,
                        (int)cell.y);
    }
}

static void read_doors(wr_deserializer *reader, const wr_data_node *object, wr_level *level) {
    const wr_data_node *array = wr_read_array(reader, object, "doors", 0, INT32_MAX);
    level->doors.items = WR_DESERIALIZER_NEW(reader, wr_door, array->count);
    level->doors.count = level->doors.capacity = array->count;
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        const wr_data_node *item = &array->items[i];
        wr_door *door = &level->doors.items[i];
        door->kind = read_door_kind(reader, item);
        door->cell = read_cell(reader, item, level);
        door->side = (wr_side)wr_read_keyword(reader, item, "side", wr_direction_names, 2);
        door->is_exterior = wr_read_boolean(reader, item, "exterior");
        door->lock = read_optional_number(reader, item, "lock");
        read_door_width(reader, item, level, door);
        wr_check_member(
            reader, i == 0 || get_door_sort_key(level, door - 1) < get_door_sort_key(level, door),
            item, NULL, "is out of order; sort doors by y, x and side");
    }
}

static void read_features(wr_deserializer *reader, const wr_data_node *object, wr_level *level) {
    const wr_data_node *array = wr_read_array(reader, object, "features", 0, INT32_MAX);
    level->features.items = WR_DESERIALIZER_NEW(reader, wr_feature, array->count);
    level->features.count = level->features.capacity = array->count;
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        const wr_data_node *item = &array->items[i];
        wr_feature *feature = &level->features.items[i];
        feature->kind = read_feature_kind(reader, item);
        feature->cell = read_cell(reader, item, level);
        feature->lock = read_optional_number(reader, item, "lock");
        wr_check_member(reader, wr_level_is_floor(level, feature->cell.x, feature->cell.y), item,
                        NULL, "must be on the floor; got x %d, y %d", (int)feature->cell.x,
                        (int)feature->cell.y);
    }
}

/* Reads an array of [x, y] pairs, each adjacent to the previous one. */
static wr_path read_path(wr_deserializer *reader, const wr_data_node *array,
                         const wr_level *level) {
    wr_cell *cells = WR_DESERIALIZER_NEW(reader, wr_cell, array->count);
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        const wr_data_node *pair = wr_read_array(reader, &array->items[i], NULL, 2, 2);
        if (pair->count == 2) {
            cells[i].x =
                (int32_t)wr_read_index(reader, &pair->items[0], NULL, (size_t)level->width);
            cells[i].y =
                (int32_t)wr_read_index(reader, &pair->items[1], NULL, (size_t)level->height);
        }
        wr_check_member(
            reader,
            i == 0 || abs(cells[i].x - cells[i - 1].x) + abs(cells[i].y - cells[i - 1].y) == 1,
            &array->items[i], NULL, "must be adjacent to the previous cell; got [%d, %d]",
            (int)cells[i].x, (int)cells[i].y);
    }
    return (wr_path){cells, array->count};
}

/* Reads the solution and the highlighted loops of `level`. */
static void read_paths(wr_deserializer *reader, const wr_data_node *object, wr_level *level) {
    level->solution =
        read_path(reader, wr_read_array(reader, object, "solution", 0, INT32_MAX), level);
    const wr_data_node *array = wr_read_array(reader, object, "highlights", 0, INT32_MAX);
    level->highlights.items = WR_DESERIALIZER_NEW(reader, wr_path, array->count);
    level->highlights.count = level->highlights.capacity = array->count;
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        level->highlights.items[i] =
            read_path(reader, wr_read_array(reader, &array->items[i], NULL, 2, INT32_MAX), level);
    }
}

static void read_level(wr_deserializer *reader, const wr_data_node *object, wr_level *level) {
    const wr_data_node *rows = read_dimensions(reader, object, level);
    if (reader->failed || !read_level_bitmaps(level, reader->arena, rows)) {
        reader->failed = true;
        return;
    }
    if (!level->is_thick) {
        validate_edges(reader, rows, level);
    }
    read_rooms(reader, object, level);
    read_doors(reader, object, level);
    read_features(reader, object, level);
    wr_deserialize_props_and_terrain(reader, object, level);
    read_paths(reader, object, level);
    wr_deserialize_level_text(reader, object, level);
    wr_deserialize_storey(reader, object, level);
    validate_tiles(reader, rows, level);
}

void wr_deserialize_levels(wr_deserializer *reader) {
    warren_map *map = reader->map;
    const wr_data_node *array = wr_read_array(reader, reader->root, "levels", 1, UINT16_MAX);
    wr_level *levels = WR_DESERIALIZER_NEW(reader, wr_level, array->count);
    reader->failed = reader->failed || !wr_set_levels(map, levels, array->count);
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        read_level(reader, &array->items[i], &levels[i]);
    }
}
