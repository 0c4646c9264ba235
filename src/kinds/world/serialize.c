#include "kinds/world/serialize.h"

#include "base/limits.h"
#include "kinds/world/world.h"

void wr_serialize_world(wr_json_writer *json, const warren_map *map) {
    const warren_world_part *part = wr_get_level_set(map)->world_part;
    wr_json_open_object(json, "world");
    wr_json_write_integer(json, "span", part->world.span);
    wr_json_write_integer(json, "tiers", part->world.tiers);
    wr_json_write_integer(json, "level_width", part->world.level_width);
    wr_json_write_integer(json, "level_height", part->world.level_height);
    wr_json_write_integer_text(json, "x", part->at.x);
    wr_json_write_integer_text(json, "y", part->at.y);
    wr_json_write_integer_text(json, "columns", part->columns);
    wr_json_write_integer_text(json, "rows", part->rows);
    wr_json_write_integer(json, "overview_tier", part->tier);
    wr_json_close_object(json);
}

/* Returns the integer in the string member `key` of `object`. If it is not from `min` to `max`,
 * records an error and returns `min`. */
static int64_t read_count(wr_deserializer *reader, const wr_data_node *object, const char *key,
                          int64_t min, int64_t max) {
    const char *text = wr_read_text(reader, object, key);
    bool is_negative = *text == '-';
    text += is_negative;
    wr_parsed_number number = wr_parse_number(text, strlen(text));
    number.integer *= is_negative ? -1 : 1;
    bool is_valid = number.is_integer && number.length == strlen(text) && number.integer >= min &&
                    number.integer <= max;
    return wr_check_member(reader, is_valid, object, key,
                           "must be a string with a decimal integer that lies within the world")
               ? number.integer
               : min;
}

void wr_deserialize_world(wr_deserializer *reader) {
    wr_deserialize_levels(reader);
    const wr_data_node *object = wr_read_object(reader, reader->root, "world");
    if (reader->failed) {
        return;
    }
    warren_world_part *part = WR_DESERIALIZER_NEW(reader, warren_world_part, 1);
    if (!part) {
        return;
    }
    wr_get_level_set(reader->map)->world_part = part;
    warren_world *world = &part->world;
    world->span = (int32_t)wr_read_integer(reader, object, "span", 2,
                                           (int64_t)wr_properties[WR_P_SPAN].maximum);
    world->tiers =
        (int32_t)wr_read_integer(reader, object, "tiers", 1, wr_get_max_tier_count(world->span));
    world->side = wr_get_block_side(world, 0);
    world->level_width = (int32_t)wr_read_integer(reader, object, "level_width", 1, WR_MAX_LENGTH);
    world->level_height =
        (int32_t)wr_read_integer(reader, object, "level_height", 1, WR_MAX_LENGTH);
    part->at.x = read_count(reader, object, "x", -world->side, world->side - 1);
    part->at.y = read_count(reader, object, "y", -world->side, world->side - 1);
    part->columns = read_count(reader, object, "columns", 1, world->side - part->at.x);
    part->rows = read_count(reader, object, "rows", 1, world->side - part->at.y);
    part->tier = (int32_t)wr_read_integer(reader, object, "overview_tier", 0, world->tiers);
}
