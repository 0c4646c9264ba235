#include "kinds/level/output/saved_roles.h"

#include "map/custom_data.h"

void wr_serialize_roles_and_data(wr_json_writer *json, const wr_room *room, wr_room_roles roles) {
    if (roles.is_known) {
        wr_json_open_array(json, "roles");
        for (size_t i = 0; i < WR_ROOM_ROLE_COUNT; i++) {
            if (roles.mask >> i & 1) {
                wr_json_write_text(json, NULL, wr_room_role_names[i]);
            }
        }
        wr_json_close_array(json);
        wr_json_write_integer(json, "depth", roles.depth);
    }
    if (room->number > 0) {
        wr_json_write_custom_data(json, room->data);
    }
}

void wr_deserialize_roles_and_data(wr_deserializer *reader, const wr_data_node *object,
                                   wr_room *room) {
    room->data = wr_read_custom_data(reader, object);
    if (!wr_has_member(object, "roles") && !wr_has_member(object, "depth")) {
        return;
    }
    room->roles =
        (wr_room_roles){.depth = (uint32_t)wr_read_integer(reader, object, "depth", 0, INT32_MAX),
                        .is_known = true};
    const wr_data_node *names = wr_read_array(reader, object, "roles", 0, WR_ROOM_ROLE_COUNT);
    for (size_t i = 0; i < names->count; i++) {
        room->roles.mask |=
            (uint8_t)(1U << wr_read_keyword(reader, &names->items[i], NULL, wr_room_role_names,
                                            WR_ROOM_ROLE_COUNT));
    }
}
