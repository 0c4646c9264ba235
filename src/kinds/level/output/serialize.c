/* Writes the levels of a saved map. deserialize.c reads them. */
#include "export/saved_map.h"

#include "kinds/level/graph.h"
#include "kinds/level/output/labels.h"
#include "kinds/level/output/saved_props.h"
#include "kinds/level/output/saved_roles.h"
#include "kinds/level/output/saved_storey.h"
#include "kinds/level/output/saved_text.h"
#include "kinds/level/output/tile_rows.h"
#include "kinds/level/roles.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"
#include "kinds/level/world_exits.h"

/* Writes the members `x` and `y`. */
static void write_cell(wr_json_writer *json, wr_cell cell) {
    wr_json_write_integer(json, "x", cell.x);
    wr_json_write_integer(json, "y", cell.y);
}

/* Writes the member `tiles`, with one string per row. Returns false if allocation fails. */
[[nodiscard]] static bool write_tiles(wr_json_writer *json, const wr_level *level,
                                      wr_arena *scratch) {
    wr_tile_rows rows;
    if (!wr_tile_rows_init(&rows, level, (wr_tile_overlay){0}, scratch)) {
        return false;
    }
    wr_json_open_array(json, "tiles");
    for (const char *row; !json->out->failed && (row = wr_get_next_tile_row(&rows));) {
        wr_json_break_line(json);
        wr_json_begin_value(json, NULL);
        wr_put_char(json->out, '"');
        wr_put_bytes(json->out, row, rows.width);
        wr_put_char(json->out, '"');
    }
    wr_json_close_array(json);
    return true;
}

/* Writes the members that the room graph gives a room or a passage. */
static void write_graph_node(wr_json_writer *json, const wr_graph_node *node) {
    wr_json_write_integer(json, "area", node->area);
    if (node->distance != WR_UNREACHED) {
        wr_json_write_integer(json, "distance", node->distance);
    }
    wr_json_write_boolean(json, "choke", node->is_articulation_point);
    wr_json_open_array(json, "exits");
    for (const wr_exit *exit = node->exits; exit < node->exits + node->exit_count; exit++) {
        wr_json_open_object(json, NULL);
        wr_json_write_integer(json, "to", exit->to);
        write_cell(json, exit->cell);
        wr_json_write_text(json, "heading", wr_direction_names[exit->direction]);
        if (exit->door != WR_NO_DOOR) {
            wr_json_write_integer(json, "door", exit->door);
        }
        wr_json_write_boolean(json, "choke", exit->is_bridge);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
}

/* Writes the members that a room has and a passage lacks. Returns false if allocation fails. */
[[nodiscard]] static bool write_room(wr_json_writer *json, const wr_room *room,
                                     const wr_writer *writer) {
    if (room->number > 0) {
        wr_json_write_integer(json, "number", room->number);
    }
    if (room->name) {
        wr_json_write_text(json, "name", room->name);
    }
    if (room->note) {
        wr_json_write_text(json, "note", room->note);
    }
    wr_json_write_integer(json, "element", room->kind);
    if (room->region != WR_NO_REGION) {
        wr_json_write_integer(json, "region", room->region);
    }
    if (room->is_round) {
        wr_json_write_boolean(json, "round", true);
    }
    if (room->is_cave) {
        wr_json_write_boolean(json, "cave", true);
    }
    wr_serialize_stamp_orientation(json, room);
    wr_json_write_shape(json, &room->shape);
    return wr_serialize_classes(json, &writer->view.map->element_kinds[room->kind],
                                writer->scratch);
}

/* Writes the member `world_exits`, if `level`, whose room graph is `graph`, has any. Returns false
 * if allocation fails. */
[[nodiscard]] static bool write_world_exits(wr_json_writer *json, const wr_level *level,
                                            const wr_room_graph *graph, const wr_writer *writer) {
    wr_world_exits exits;
    if (!wr_find_world_exits(writer->view.map, level, graph, writer->scratch, &exits)) {
        return false;
    }
    if (exits.count == 0) {
        return true;
    }
    wr_json_break_line(json);
    wr_json_open_array(json, "world_exits");
    for (const warren_world_exit *exit = exits.items; exit < exits.items + exits.count; exit++) {
        wr_json_open_object(json, NULL);
        if (exit->space != WARREN_NONE) {
            wr_json_write_integer(json, "from", exit->space);
        }
        write_cell(json, (wr_cell){exit->cell.x, exit->cell.y});
        wr_json_write_text(json, "heading", wr_direction_names[exit->heading]);
        wr_json_open_array(json, "neighbor");
        wr_json_write_integer_text(json, NULL, exit->neighbor.x);
        wr_json_write_integer_text(json, NULL, exit->neighbor.y);
        wr_json_close_array(json);
        wr_json_write_point(json, "arrival", (wr_point){exit->arrival.x, exit->arrival.y});
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
    return true;
}

/* Builds the room graph and writes it as the members `rooms`, `passages` and `world_exits`. Returns
 * false if allocation fails. */
[[nodiscard]] static bool write_rooms_and_passages(wr_json_writer *json, const wr_level *level,
                                                   const wr_writer *writer) {
    /* A level without rooms has no room graph, which would be expensive for a large maze. */
    wr_room_graph graph = {0};
    bool ok = level->rooms.count == 0 || wr_build_room_graph(level, writer->scratch, &graph);
    const wr_room_roles *roles =
        ok ? wr_get_room_roles(writer->view.map, level, &graph, writer->scratch) : NULL;
    ok = roles != NULL;
    wr_json_break_line(json);
    wr_json_open_array(json, "rooms");
    for (size_t i = 0; ok && i < graph.node_count; i++) {
        wr_json_break_line(json);
        wr_json_open_object(json, NULL);
        wr_json_write_integer(json, "id", (int64_t)i);
        if (i < level->rooms.count) {
            ok = write_room(json, &level->rooms.items[i], writer);
            wr_serialize_roles_and_data(json, &level->rooms.items[i], roles[i]);
        }
        write_graph_node(json, &graph.nodes[i]);
        wr_json_close_object(json);
        if (i + 1 == level->rooms.count) {
            wr_json_close_array(json);
            wr_json_break_line(json);
            wr_json_open_array(json, "passages");
        }
    }
    wr_json_close_array(json);
    if (level->rooms.count == 0) {
        wr_json_open_array(json, "passages");
        wr_json_close_array(json);
    }
    return ok && write_world_exits(json, level, &graph, writer);
}

/* Opens the object of one door or feature. `side` is omitted if NULL, and `lock` if 0. */
static void open_cell_object(wr_json_writer *json, const char *kind, wr_cell cell, const char *side,
                             uint32_t lock) {
    wr_json_break_line(json);
    wr_json_open_object(json, NULL);
    wr_json_write_text(json, "kind", kind);
    write_cell(json, cell);
    if (side) {
        wr_json_write_text(json, "side", side);
    }
    if (lock > 0) {
        wr_json_write_integer(json, "lock", lock);
    }
}

static void write_doors_and_features(wr_json_writer *json, const wr_level *level) {
    wr_json_break_line(json);
    wr_json_open_array(json, "doors");
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        open_cell_object(json, wr_get_door_type(door)->name, door->cell,
                         wr_direction_names[door->side], door->lock);
        if (level->storey) {
            wr_json_write_boolean(json, "exterior", door->is_exterior);
        }
        if (door->extra_width > 0) {
            wr_json_write_integer(json, "width", wr_get_door_width(door));
        }
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
    wr_json_break_line(json);
    wr_json_open_array(json, "features");
    for (size_t i = 0; i < level->features.count; i++) {
        const wr_feature *feature = &level->features.items[i];
        open_cell_object(json, wr_get_feature_type(feature)->name, feature->cell, NULL,
                         feature->lock);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
}

static void write_path(wr_json_writer *json, const char *key, wr_path path) {
    wr_json_break_line(json);
    wr_json_open_array(json, key);
    for (size_t i = 0; i < path.count; i++) {
        wr_json_write_point(json, NULL, (wr_point){path.cells[i].x, path.cells[i].y});
    }
    wr_json_close_array(json);
}

/* Writes the members `solution` and `highlights`, unless they are empty. */
static void write_paths(wr_json_writer *json, const wr_level *level) {
    if (level->solution.count > 0) {
        write_path(json, "solution", level->solution);
    }
    if (level->highlights.count > 0) {
        wr_json_open_array(json, "highlights");
        for (size_t i = 0; i < level->highlights.count; i++) {
            write_path(json, NULL, level->highlights.items[i]);
        }
        wr_json_close_array(json);
    }
}

bool wr_serialize_levels(wr_json_writer *json, const wr_writer *writer) {
    wr_json_break_line(json);
    wr_json_open_array(json, "levels");
    for (size_t i = writer->view.first_level; i < writer->view.end_level; i++) {
        const wr_level *level = &wr_get_levels(writer->view.map)[i];
        wr_arena_mark mark = wr_arena_get_mark(writer->scratch);
        wr_json_break_line(json);
        wr_json_open_object(json, NULL);
        wr_json_write_integer(json, "width", level->width);
        wr_json_write_integer(json, "height", level->height);
        wr_json_write_text(json, "walls", level->is_thick ? "thick" : "thin");
        if (!write_tiles(json, level, writer->scratch) ||
            !write_rooms_and_passages(json, level, writer)) {
            return false;
        }
        write_doors_and_features(json, level);
        if (!wr_serialize_props_and_terrain(json, level, writer->scratch)) {
            return false;
        }
        wr_serialize_storey(json, level);
        write_paths(json, level);
        wr_serialize_level_text(json, level);
        wr_json_close_object(json);
        wr_arena_rewind(writer->scratch, mark);
    }
    wr_json_close_array(json);
    return true;
}

uint64_t wr_get_min_serialized_level_size(const wr_view *view) {
    uint64_t size = 0;
    for (size_t i = view->first_level; i < view->end_level; i++) {
        wr_cell tile_count = wr_get_size_in_tiles(&wr_get_levels(view->map)[i]);
        size += (uint64_t)tile_count.x * (uint64_t)tile_count.y;
    }
    return size;
}
