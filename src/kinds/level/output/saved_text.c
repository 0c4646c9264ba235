#include "kinds/level/output/saved_text.h"

void wr_serialize_level_text(wr_json_writer *json, const wr_level *level) {
    if (level->wandering.count > 0) {
        wr_json_break_line(json);
        wr_json_open_array(json, "wandering");
        for (size_t i = 0; i < level->wandering.count; i++) {
            wr_json_write_text(json, NULL, level->wandering.items[i]);
        }
        wr_json_close_array(json);
    }
    if (level->streets.count > 0) {
        wr_json_open_array(json, "streets");
        for (size_t i = 0; i < level->streets.count; i++) {
            wr_rect rect = level->streets.items[i].rect;
            wr_json_break_line(json);
            wr_json_open_object(json, NULL);
            wr_json_write_text(json, "name", level->streets.items[i].name);
            wr_json_write_integer(json, "x", rect.left);
            wr_json_write_integer(json, "y", rect.top);
            wr_json_write_integer(json, "width", rect.right - rect.left);
            wr_json_write_integer(json, "height", rect.bottom - rect.top);
            wr_json_close_object(json);
        }
        wr_json_close_array(json);
    }
}

/* Returns the street `item`, which must lie inside `level`. */
static wr_street read_street(wr_deserializer *reader, const wr_data_node *item,
                             const wr_level *level) {
    const char *name = wr_read_text(reader, item, "name");
    int32_t x = (int32_t)wr_read_index(reader, item, "x", (size_t)level->width);
    int32_t y = (int32_t)wr_read_index(reader, item, "y", (size_t)level->height);
    int32_t width = (int32_t)wr_read_integer(reader, item, "width", 1, level->width - x);
    int32_t height = (int32_t)wr_read_integer(reader, item, "height", 1, level->height - y);
    return (wr_street){name, {x, y, x + width, y + height}};
}

void wr_deserialize_level_text(wr_deserializer *reader, const wr_data_node *object,
                               wr_level *level) {
    const wr_data_node *rows = wr_read_array(reader, object, "wandering", 0, INT32_MAX);
    for (size_t i = 0; i < rows->count && !reader->failed; i++) {
        const char *row = wr_read_text(reader, &rows->items[i], NULL);
        reader->failed = reader->failed || !WR_PUSH(reader->arena, &level->wandering, row);
    }
    const wr_data_node *streets = wr_read_array(reader, object, "streets", 0, INT32_MAX);
    /* At most two streets cross in a cell. That bounds the time to visit all of their cells. */
    int64_t remaining_area = 2 * (int64_t)level->width * level->height;
    for (size_t i = 0; i < streets->count && !reader->failed; i++) {
        wr_street street = read_street(reader, &streets->items[i], level);
        remaining_area -= (int64_t)(street.rect.right - street.rect.left) *
                          (street.rect.bottom - street.rect.top);
        wr_check_member(reader, remaining_area >= 0, &streets->items[i], NULL,
                        "makes the streets cover more than twice the level's area");
        reader->failed = reader->failed || !WR_PUSH(reader->arena, &level->streets, street);
    }
}
