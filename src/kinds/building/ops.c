#include "kinds/building/ops.h"

#include <warren/building.h>

#include "kinds/building/generator.h"
#include "map/json_values.h"

static const wr_display displays[] = {
    {{"building-plan", "The furnished floors of a building of one of the 'building-types'."},
     wr_lay_out_building_plan,
     .kind = &wr_building_plan_ops,
     .starts_map = true},
    {},
};

/* The level count depends on where stairs fit, and so on the seed. */
static bool summarize_building([[maybe_unused]] const wr_element *root,
                               [[maybe_unused]] wr_map_summary *summary) {
    return false;
}

static void serialize_building(wr_json_writer *json, const warren_map *map) {
    const warren_building *building = wr_get_level_set(map)->building;
    wr_json_open_object(json, "building");
    wr_json_write_text(json, "type", building->type);
    if (building->name) {
        wr_json_write_text(json, "name", building->name);
    }
    if (building->owner) {
        wr_json_write_text(json, "owner", building->owner);
    }
    wr_json_close_object(json);
}

static void deserialize_building(wr_deserializer *reader) {
    wr_deserialize_levels(reader);
    const wr_data_node *object = wr_read_object(reader, reader->root, "building");
    warren_building *building = WR_DESERIALIZER_NEW(reader, warren_building, 1);
    if (building) {
        building->type = wr_read_text(reader, object, "type");
        building->name = wr_read_optional_text(reader, object, "name");
        building->owner = wr_read_optional_text(reader, object, "owner");
        wr_get_level_set(reader->map)->building = building;
    }
}

const wr_map_kind_ops wr_building_plan_ops = {WR_LEVEL_SET_OPS,
                                              .saved_discriminator = "building",
                                              .displays = displays,
                                              .summarize = summarize_building,
                                              .serialize = serialize_building,
                                              .deserialize = deserialize_building};
