#include "map/json_values.h"

#include "base/color.h"
#include "base/math.h"
#include "base/text.h"

static const char base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void wr_json_write_numbers(wr_json_writer *json, const char *key, const double *numbers,
                           size_t count) {
    wr_json_open_array(json, key);
    for (size_t i = 0; i < count; i++) {
        wr_json_write_double(json, NULL, numbers[i]);
    }
    wr_json_close_array(json);
}

/* Reads an array of exactly `count` coordinates into `numbers`. */
static void read_coordinates(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                             double *numbers, size_t count) {
    const wr_data_node *array = wr_read_array(reader, parent, key, count, count);
    for (size_t i = 0; i < array->count; i++) {
        numbers[i] = wr_read_number(reader, &array->items[i], NULL, -WR_MAX_SAVED_LENGTH,
                                    WR_MAX_SAVED_LENGTH);
    }
}

void wr_json_write_point(wr_json_writer *json, const char *key, wr_point point) {
    wr_json_write_numbers(json, key, (double[]){point.x, point.y}, 2);
}

wr_point wr_read_point(wr_deserializer *reader, const wr_data_node *parent, const char *key) {
    double numbers[2] = {0};
    read_coordinates(reader, parent, key, numbers, 2);
    return (wr_point){numbers[0], numbers[1]};
}

void wr_json_write_points(wr_json_writer *json, const char *key, const wr_point *points,
                          size_t count) {
    wr_json_open_array(json, key);
    for (size_t i = 0; i < count; i++) {
        wr_json_write_point(json, NULL, points[i]);
    }
    wr_json_close_array(json);
}

wr_point *wr_read_points(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                         size_t min_count, uint32_t *count) {
    const wr_data_node *array = wr_read_array(reader, parent, key, min_count, INT32_MAX);
    wr_point *points = WR_DESERIALIZER_NEW(reader, wr_point, array->count);
    for (size_t i = 0; points && i < array->count; i++) {
        points[i] = wr_read_point(reader, &array->items[i], NULL);
    }
    *count = reader->failed ? 0 : (uint32_t)array->count;
    return points;
}

void wr_json_write_box(wr_json_writer *json, const char *key, wr_box box) {
    wr_json_write_numbers(json, key, (double[]){box.left, box.top, box.right, box.bottom}, 4);
}

wr_box wr_read_box(wr_deserializer *reader, const wr_data_node *parent, const char *key) {
    double numbers[4] = {0};
    read_coordinates(reader, parent, key, numbers, 4);
    wr_box box = {numbers[0], numbers[1], numbers[2], numbers[3]};
    return wr_check_member(reader, box.left <= box.right && box.top <= box.bottom, parent, key,
                           "must be left, top, right and bottom, in that order")
               ? box
               : (wr_box){0};
}

/* Writes the member "polygon" as in GeoJSON: a list of components, each a list of rings. */
static void write_polygon(wr_json_writer *json, const wr_polygon *polygon) {
    wr_json_open_array(json, "polygon");
    for (uint32_t i = 0; i < polygon->ring_count; i++) {
        const wr_ring *ring = &polygon->rings[i];
        if (!ring->is_hole) {
            wr_json_open_array(json, NULL);
        }
        wr_json_write_points(json, NULL, ring->points, ring->count);
        if (i + 1 == polygon->ring_count || !ring[1].is_hole) {
            wr_json_close_array(json);
        }
    }
    wr_json_close_array(json);
}

static bool is_ring_within_box(const wr_ring *ring, wr_box box) {
    for (uint32_t i = 0; i < ring->count; i++) {
        wr_point point = ring->points[i];
        if (point.x < box.left || point.x > box.right || point.y < box.top ||
            point.y > box.bottom) {
            return false;
        }
    }
    return true;
}

/* Returns the member "polygon" of `object`, whose points must lie within `box`. */
static const wr_polygon *read_polygon(wr_deserializer *reader, const wr_data_node *object,
                                      wr_box box) {
    const wr_data_node *parts = wr_read_array(reader, object, "polygon", 1, INT32_MAX);
    size_t ring_count = 0;
    for (size_t i = 0; i < parts->count; i++) {
        ring_count += wr_read_array(reader, &parts->items[i], NULL, 1, INT32_MAX)->count;
    }
    wr_polygon *polygon = WR_DESERIALIZER_NEW(reader, wr_polygon, 1);
    wr_ring *ring = WR_DESERIALIZER_NEW(reader, wr_ring, ring_count);
    if (!polygon || !ring) {
        return NULL;
    }
    *polygon = (wr_polygon){ring, (uint32_t)ring_count};
    for (const wr_data_node *part = parts->items; part < parts->items + parts->count; part++) {
        for (size_t i = 0; i < part->count; i++, ring++) {
            ring->points = wr_read_points(reader, &part->items[i], NULL, 3, &ring->count);
            ring->is_hole = i > 0;
            wr_check_member(reader, is_ring_within_box(ring, box), &part->items[i], NULL,
                            "has a point outside the shape's box");
        }
    }
    return polygon;
}

/* Writes the member "cells": a string for each row, with '.' for a set bit and '#' for a clear
 * one. */
static void write_cells(wr_json_writer *json, const wr_bitmap *cells) {
    wr_json_open_array(json, "cells");
    for (int32_t y = 0; y < cells->height; y++) {
        wr_json_begin_value(json, NULL);
        wr_put_char(json->out, '"');
        for (int32_t x = 0; x < cells->width; x++) {
            wr_put_char(json->out, wr_bitmap_get_bit(cells, x, y) ? '.' : '#');
        }
        wr_put_char(json->out, '"');
    }
    wr_json_close_array(json);
}

/* Returns the member "cells" of `object`, which must have the size of `box` and at least one set
 * bit. */
static const wr_bitmap *read_cells(wr_deserializer *reader, const wr_data_node *object,
                                   wr_box box) {
    constexpr int MAX_CELL_COORDINATE = 1 << 30;
    wr_check_member(reader,
                    box.left == floor(box.left) && box.top == floor(box.top) &&
                        WR_MIN(box.left, box.top) > -MAX_CELL_COORDINATE &&
                        WR_MAX(box.right, box.bottom) < MAX_CELL_COORDINATE,
                    object, "box", "must have integer coordinates");
    const wr_data_node *rows = wr_read_array(reader, object, "cells", 1, INT32_MAX);
    wr_check_member(reader, (double)rows->count == wr_get_box_depth(box), object, "cells",
                    "must have a row for each row of the box");
    bool has_cell = false;
    for (size_t y = 0; y < rows->count; y++) {
        const wr_data_node *row = wr_read_raw_text(reader, &rows->items[y], NULL);
        wr_check_member(reader,
                        (double)row->count == wr_get_box_width(box) &&
                            strspn(row->text, ".#") == row->count,
                        row, NULL, "must have a '.' or a '#' for each column of the box");
        has_cell = has_cell || strchr(row->text, '.');
    }
    wr_check_member(reader, has_cell, object, "cells", "must have at least one '.'");
    wr_bitmap *cells = WR_DESERIALIZER_NEW(reader, wr_bitmap, 1);
    if (!cells || !wr_bitmap_init(cells, reader->arena, (int32_t)wr_get_box_width(box),
                                  (int32_t)rows->count)) {
        reader->failed = true;
        return NULL;
    }
    for (int32_t y = 0; y < cells->height; y++) {
        for (int32_t x = 0; x < cells->width; x++) {
            wr_bitmap_get_row(cells, y)[x >> 6] |= (uint64_t)(rows->items[y].text[x] == '.')
                                                   << (x & 63);
        }
    }
    return cells;
}

void wr_json_write_shape(wr_json_writer *json, const wr_shape *shape) {
    wr_json_write_box(json, "box", shape->box);
    if (shape->polygon) {
        write_polygon(json, shape->polygon);
    } else if (shape->cells) {
        write_cells(json, shape->cells);
    }
}

wr_shape wr_read_shape(wr_deserializer *reader, const wr_data_node *object) {
    wr_shape shape = {.box = wr_read_box(reader, object, "box")};
    if (wr_has_member(object, "polygon")) {
        wr_check_member(reader, !wr_has_member(object, "cells"), object, NULL,
                        "must not have both a polygon and cells");
        shape.polygon = read_polygon(reader, object, shape.box);
    } else if (wr_has_member(object, "cells")) {
        shape.cells = read_cells(reader, object, shape.box);
    }
    return reader->failed ? (wr_shape){0} : shape;
}

void wr_json_write_color(wr_json_writer *json, const char *key, warren_color color) {
    wr_json_write_text(json, key, wr_format_color(color).text);
}

warren_color wr_read_color(wr_deserializer *reader, const wr_data_node *parent, const char *key) {
    const wr_data_node *node = wr_read_raw_text(reader, parent, key);
    warren_color color = 0;
    bool is_color = node->count > 0 && node->text[0] == '#' &&
                    wr_parse_hex_color(node->text + 1, node->count - 1, &color);
    wr_check_member(reader, is_color, parent, key, "must be a colour such as \"#rrggbb\"");
    return color;
}

void wr_json_write_base64(wr_json_writer *json, const char *key, const void *bytes, size_t size) {
    wr_json_begin_value(json, key);
    wr_put_char(json->out, '"');
    for (size_t i = 0; i < size; i += 3) {
        const uint8_t *next = (const uint8_t *)bytes + i;
        size_t remaining = size - i;
        uint32_t group = (uint32_t)(next[0] << 16 | (remaining > 1 ? next[1] << 8 : 0) |
                                    (remaining > 2 ? next[2] : 0));
        char *text = wr_stream_reserve(json->out, 4);
        for (size_t digit = 0; digit < 4; digit++) {
            text[digit] = digit <= remaining ? base64_digits[group >> (18 - 6 * digit) & 63] : '=';
        }
        wr_stream_commit(json->out, text + 4);
    }
    wr_put_char(json->out, '"');
}

uint8_t *wr_read_base64(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                        uint64_t size) {
    const wr_data_node *node = wr_read_raw_text(reader, parent, key);
    size_t digit_count = strspn(node->text, base64_digits);
    wr_check_member(reader,
                    size <= node->count && node->count == (size + 2) / 3 * 4 &&
                        digit_count == (size * 4 + 2) / 3 &&
                        strspn(node->text + digit_count, "=") == node->count - digit_count,
                    parent, key, "must be %s bytes in base64", wr_format_number((double)size).text);
    uint8_t *bytes = WR_DESERIALIZER_NEW(reader, uint8_t, (size_t)size);
    uint8_t values[256] = {0};
    for (uint8_t i = 0; i < 64; i++) {
        values[(uint8_t)base64_digits[i]] = i;
    }
    for (size_t i = 0; bytes && i < size; i++) {
        const uint8_t *pair = (const uint8_t *)node->text + i + i / 3;
        bytes[i] = (uint8_t)((values[pair[0]] << 6 | values[pair[1]]) >> (4 - i % 3 * 2));
    }
    return bytes;
}
