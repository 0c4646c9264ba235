/* Writing and reading the compound values of a saved map. Numbers round-trip exactly. Parameters
 * are as in base/json_writer.h and map/deserializer.h. */
#ifndef WR_MAP_JSON_VALUES_H
#define WR_MAP_JSON_VALUES_H

#include "base/json_writer.h"
#include "map/deserializer.h"

/* Writes `count` `numbers` as an array. */
void wr_json_write_numbers(wr_json_writer *json, const char *key, const double *numbers,
                           size_t count);

/* Writes `point` as [x, y]. */
void wr_json_write_point(wr_json_writer *json, const char *key, wr_point point);

/* Returns the point that is stored as [x, y]. */
wr_point wr_read_point(wr_deserializer *reader, const wr_data_node *parent, const char *key);

/* Writes `count` `points` as [[x, y], ...]. */
void wr_json_write_points(wr_json_writer *json, const char *key, const wr_point *points,
                          size_t count);

/* Returns the points of an array of at least `min_count`, and stores their number in `*count`,
 * which is 0 after a failure. */
wr_point *wr_read_points(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                         size_t min_count, uint32_t *count);

/* Writes `box` as [left, top, right, bottom]. */
void wr_json_write_box(wr_json_writer *json, const char *key, wr_box box);

/* Returns the box that is stored as [left, top, right, bottom]. */
wr_box wr_read_box(wr_deserializer *reader, const wr_data_node *parent, const char *key);

/* Adds `shape` to the open object as the member "box" and, unless it is a box, "polygon" or
 * "cells". */
void wr_json_write_shape(wr_json_writer *json, const wr_shape *shape);

/* Returns the shape that wr_json_write_shape added to `object`. Its rings have at least three
 * points, but may intersect or have the wrong winding. */
wr_shape wr_read_shape(wr_deserializer *reader, const wr_data_node *object);

/* Writes `color` as "#rrggbb", or as "#rrggbbaa" unless it is opaque. */
void wr_json_write_color(wr_json_writer *json, const char *key, warren_color color);

/* Returns the colour that is stored in hexadecimal after a `#`. */
warren_color wr_read_color(wr_deserializer *reader, const wr_data_node *parent, const char *key);

/* Writes `size` `bytes` as a Base64 string. */
void wr_json_write_base64(wr_json_writer *json, const char *key, const void *bytes, size_t size);

/* Returns the decoded bytes of a Base64 string, which must hold exactly `size`, or NULL after a
 * failure. It validates the length before it allocates. */
[[nodiscard]] uint8_t *wr_read_base64(wr_deserializer *reader, const wr_data_node *parent,
                                      const char *key, uint64_t size);

#endif
