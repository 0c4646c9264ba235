#include "map/custom_data.h"

#include <float.h>
#include <string.h>

#include "base/text.h"
#include "recipe/custom_data.h"

/* A room has the custom properties of its element and of its purpose. */
static constexpr size_t MAX_VALUE_COUNT = 2 * WR_MAX_CUSTOM_PROPERTY_COUNT;

const warren_custom_value *warren_custom_data_find(warren_custom_data data, const char *name) {
    for (size_t i = 0; i < data.count; i++) {
        if (strcmp(data.items[i].name, name) == 0) {
            return &data.items[i];
        }
    }
    return NULL;
}

const warren_custom_data *wr_get_region_data(const warren_map *map, uint32_t region) {
    return map->seed && region < map->region_data.count ? map->region_data.items[region] : NULL;
}

bool wr_set_region_data(warren_map *map, uint32_t region, const warren_custom_data *data) {
    while (data && map->region_data.count <= region) {
        if (!WR_PUSH(&map->arena, &map->region_data, NULL)) {
            return false;
        }
    }
    if (data) {
        map->region_data.items[region] = data;
    }
    return true;
}

void wr_json_write_custom_value(wr_json_writer *json, const char *key,
                                const warren_custom_value *value) {
    if (value->type == WARREN_CUSTOM_TEXT) {
        wr_json_write_text(json, key, value->text);
    } else if (value->type == WARREN_CUSTOM_BOOLEAN) {
        wr_json_write_boolean(json, key, value->number != 0);
    } else {
        wr_json_write_double(json, key, value->number);
    }
}

void wr_json_write_custom_data(wr_json_writer *json, const warren_custom_data *data) {
    wr_json_open_object(json, "data");
    for (size_t i = 0; data && i < data->count; i++) {
        wr_json_write_escaped_key(json, data->items[i].name);
        wr_json_write_custom_value(json, NULL, &data->items[i]);
    }
    wr_json_close_object(json);
}

/* Returns the value of `member`, which is a member of the object `data`. */
static warren_custom_value read_value(wr_deserializer *reader, const wr_data_node *data,
                                      const wr_data_node *member) {
    size_t length = strlen(member->key);
    warren_custom_value value = {.name = wr_copy_text(reader->arena, member->key, length)};
    reader->failed = reader->failed || !value.name;
    wr_check_member(reader,
                    wr_get_valid_utf8_length(member->key, length) == length &&
                        wr_data_find_member(data, member->key) == member,
                    data, NULL, "must have distinct member names in UTF-8");
    if (member->type == WR_DATA_NUMBER) {
        value.type = WARREN_CUSTOM_NUMBER;
        value.number = wr_read_number(reader, member, NULL, -DBL_MAX, DBL_MAX);
    } else if (member->type == WR_DATA_BOOLEAN) {
        value.type = WARREN_CUSTOM_BOOLEAN;
        value.number = member->boolean;
    } else if (wr_check_member(reader, member->type == WR_DATA_TEXT, member, NULL,
                               "must be a string, a number or a boolean")) {
        value.type = WARREN_CUSTOM_TEXT;
        value.text = wr_read_text(reader, member, NULL);
    }
    return value;
}

const warren_custom_data *wr_read_custom_data(wr_deserializer *reader, const wr_data_node *parent) {
    if (!wr_has_member(parent, "data")) {
        return NULL;
    }
    const wr_data_node *object = wr_read_object(reader, parent, "data");
    if (object->count == 0 || !wr_check_member(reader, object->count <= MAX_VALUE_COUNT, object,
                                               NULL, "must have at most %zu members; got %zu",
                                               MAX_VALUE_COUNT, object->count)) {
        return NULL;
    }
    warren_custom_value *items = WR_DESERIALIZER_NEW(reader, warren_custom_value, object->count);
    warren_custom_data *data = WR_DESERIALIZER_NEW(reader, warren_custom_data, 1);
    for (size_t i = 0; i < object->count && !reader->failed; i++) {
        items[i] = read_value(reader, object, &object->items[i]);
    }
    if (reader->failed) {
        return NULL;
    }
    *data = (warren_custom_data){items, object->count};
    return data;
}
