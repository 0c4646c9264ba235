#include "kinds/level/output/saved_storey.h"

#include "kinds/level/output/labels.h"
#include "kinds/level/storey.h"

static constexpr int32_t MAX_ELEVATION = 1000;
static constexpr size_t MAX_TOWER_COUNT = 64;

/* Writes `shape` as the object `key`, unless it is empty. */
static void write_cell_set(wr_json_writer *json, const char *key, const wr_shape *shape) {
    if (!wr_shape_is_empty(shape)) {
        wr_json_break_line(json);
        wr_json_open_object(json, key);
        wr_json_write_shape(json, shape);
        wr_json_close_object(json);
    }
}

static void write_windows(wr_json_writer *json, const wr_storey *storey) {
    wr_json_break_line(json);
    wr_json_open_array(json, "windows");
    for (size_t i = 0; i < storey->windows.count; i++) {
        wr_edge window = storey->windows.items[i];
        wr_json_open_object(json, NULL);
        wr_json_write_integer(json, "x", window.cell.x);
        wr_json_write_integer(json, "y", window.cell.y);
        wr_json_write_text(json, "side", wr_direction_names[window.side]);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
}

static void write_chimneys_and_towers(wr_json_writer *json, const wr_storey *storey) {
    wr_json_open_array(json, "chimneys");
    for (size_t i = 0; i < storey->chimneys.count; i++) {
        const wr_chimney *chimney = &storey->chimneys.items[i];
        wr_json_open_object(json, NULL);
        wr_json_write_box(json, "box", wr_rect_to_box(chimney->rect));
        wr_json_write_text(json, "heading", wr_direction_names[chimney->direction]);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
    wr_json_open_array(json, "towers");
    for (size_t i = 0; i < storey->towers.count; i++) {
        wr_json_write_box(json, NULL, wr_rect_to_box(storey->towers.items[i]));
    }
    wr_json_close_array(json);
}

void wr_serialize_storey(wr_json_writer *json, const wr_level *level) {
    const wr_storey *storey = level->storey;
    if (!storey) {
        return;
    }
    wr_json_break_line(json);
    wr_json_open_object(json, "storey");
    if (storey->name) {
        wr_json_write_text(json, "name", storey->name);
    }
    wr_json_write_integer(json, "elevation", storey->elevation);
    wr_json_write_point(json, "entrance", (wr_point){storey->entrance.x, storey->entrance.y});
    wr_json_write_text(json, "front", wr_direction_names[storey->front]);
    wr_json_write_double(json, "wall_thickness", storey->wall_thickness);
    write_chimneys_and_towers(json, storey);
    write_cell_set(json, "paving", &storey->paving);
    write_cell_set(json, "roofs", &storey->roofs);
    wr_json_close_object(json);
    write_windows(json, storey);
}

/* Returns `box`, the value at `key` of `parent`, as a rectangle. Records an error unless it is
 * whole cells within `level`. */
static wr_rect validate_rect(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                             const wr_level *level, wr_box box) {
    bool is_valid = box.left >= 0 && box.top >= 0 && box.left < box.right && box.top < box.bottom &&
                    box.right <= level->width && box.bottom <= level->height &&
                    box.left == floor(box.left) && box.top == floor(box.top) &&
                    box.right == floor(box.right) && box.bottom == floor(box.bottom);
    return wr_check_member(reader, is_valid, parent, key,
                           "must be whole cells within the level, which is %d x %d",
                           (int)level->width, (int)level->height)
               ? wr_box_to_rect(box)
               : (wr_rect){};
}

/* Returns the cells of the object `key`, or an empty shape if it is absent. */
static wr_shape read_cell_set(wr_deserializer *reader, const wr_data_node *object, const char *key,
                              const wr_level *level) {
    if (!wr_has_member(object, key)) {
        return (wr_shape){};
    }
    wr_shape shape = wr_read_shape(reader, wr_read_object(reader, object, key));
    validate_rect(reader, object, key, level, shape.box);
    wr_check_member(reader, !shape.polygon, object, key, "must be a box or cells");
    return shape;
}

static void read_windows(wr_deserializer *reader, const wr_data_node *object, const wr_level *level,
                         wr_storey *storey) {
    const wr_data_node *array = wr_read_array(reader, object, "windows", 0, INT32_MAX);
    storey->windows.items = WR_DESERIALIZER_NEW(reader, wr_edge, array->count);
    storey->windows.count = storey->windows.capacity = array->count;
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        const wr_data_node *item = &array->items[i];
        wr_edge *window = &storey->windows.items[i];
        window->side = (wr_side)wr_read_keyword(reader, item, "side", wr_direction_names, 2);
        const wr_bitmap *edges = wr_get_edge_bitmap(level, window->side);
        window->cell.x = (int32_t)wr_read_index(reader, item, "x", (size_t)edges->width);
        window->cell.y = (int32_t)wr_read_index(reader, item, "y", (size_t)edges->height);
        wr_check_member(reader, !wr_bitmap_get_bit(edges, window->cell.x, window->cell.y), item,
                        NULL, "must be in a wall; got x %d, y %d", (int)window->cell.x,
                        (int)window->cell.y);
    }
}

static void read_chimneys(wr_deserializer *reader, const wr_data_node *saved, const wr_level *level,
                          wr_chimneys *chimneys) {
    const wr_data_node *array = wr_read_array(reader, saved, "chimneys", 0, INT32_MAX);
    chimneys->items = WR_DESERIALIZER_NEW(reader, wr_chimney, array->count);
    chimneys->count = chimneys->capacity = array->count;
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        const wr_data_node *item = &array->items[i];
        chimneys->items[i].rect =
            validate_rect(reader, item, "box", level, wr_read_box(reader, item, "box"));
        chimneys->items[i].direction =
            (wr_direction)wr_read_keyword(reader, item, "heading", wr_direction_names, 4);
    }
}

static void read_towers(wr_deserializer *reader, const wr_data_node *saved, const wr_level *level,
                        wr_rects *towers) {
    const wr_data_node *array = wr_read_array(reader, saved, "towers", 0, MAX_TOWER_COUNT);
    towers->items = WR_DESERIALIZER_NEW(reader, wr_rect, array->count);
    towers->count = towers->capacity = array->count;
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        const wr_data_node *item = &array->items[i];
        wr_rect square = validate_rect(reader, item, NULL, level, wr_read_box(reader, item, NULL));
        wr_check_member(reader, square.right - square.left == square.bottom - square.top, item,
                        NULL, "must be a square");
        towers->items[i] = square;
    }
}

static wr_cell read_entrance(wr_deserializer *reader, const wr_data_node *saved,
                             const wr_level *level) {
    const wr_data_node *pair = wr_read_array(reader, saved, "entrance", 2, 2);
    wr_cell cell = {};
    if (pair->count == 2) {
        cell.x = (int32_t)wr_read_index(reader, &pair->items[0], NULL, (size_t)level->width);
        cell.y = (int32_t)wr_read_index(reader, &pair->items[1], NULL, (size_t)level->height);
    }
    wr_check_member(reader, wr_level_is_floor(level, cell.x, cell.y), saved, "entrance",
                    "must be on the floor; got [%d, %d]", (int)cell.x, (int)cell.y);
    return cell;
}

void wr_deserialize_storey(wr_deserializer *reader, const wr_data_node *object, wr_level *level) {
    if (!wr_has_member(object, "storey") ||
        !wr_check_member(reader, !level->is_thick, object, "storey", "requires thin walls")) {
        return;
    }
    const wr_data_node *saved = wr_read_object(reader, object, "storey");
    wr_storey *storey = WR_DESERIALIZER_NEW(reader, wr_storey, 1);
    if (!storey) {
        return;
    }
    level->storey = storey;
    storey->name = wr_read_optional_text(reader, saved, "name");
    storey->elevation =
        (int32_t)wr_read_integer(reader, saved, "elevation", -MAX_ELEVATION, MAX_ELEVATION);
    storey->entrance = read_entrance(reader, saved, level);
    storey->front = (wr_direction)wr_read_keyword(reader, saved, "front", wr_direction_names, 4);
    storey->wall_thickness =
        wr_read_number(reader, saved, "wall_thickness", 0, WR_MAX_OUTER_WALL_THICKNESS);
    storey->paving = read_cell_set(reader, saved, "paving", level);
    storey->roofs = read_cell_set(reader, saved, "roofs", level);
    read_chimneys(reader, saved, level, &storey->chimneys);
    read_towers(reader, saved, level, &storey->towers);
    read_windows(reader, object, level, storey);
}
