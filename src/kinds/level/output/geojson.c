/* Writes levels as GeoJSON features. */
#include "export/geojson.h"
#include "geometry/point.h"
#include "kinds/level/grid/steps.h"
#include "kinds/level/output/geojson_props.h"
#include "kinds/level/output/saved_props.h"
#include "kinds/level/output/saved_roles.h"
#include "kinds/level/roles.h"
#include "kinds/level/storey.h"
#include "kinds/level/types/door_types.h"
#include "kinds/level/types/feature_types.h"

static void write_floor(wr_geojson *geojson, const wr_level *level, size_t level_index) {
    wr_shape floor = {
        {0, 0, level->width, level->height}, NULL, level->floor.words ? &level->floor : NULL};
    wr_begin_level_feature(geojson, "floor", WR_NO_REGION, level_index);
    wr_geojson_end_shape(geojson, &floor);
}

/* Returns whether `edge` of a thin `level` is a wall with floor on at least one side. */
static bool is_wall(const wr_level *level, wr_edge edge) {
    wr_cell before = wr_get_cell_before_edge(edge);
    return !wr_level_is_passable(level, edge.cell.x, edge.cell.y, edge.side) &&
           (wr_level_is_floor(level, edge.cell.x, edge.cell.y) ||
            wr_level_is_floor(level, before.x, before.y));
}

/* Writes a line for each straight run of walls at `side` of the cells of a thin `level`. */
static void write_walls(wr_geojson *geojson, const wr_level *level, size_t level_index,
                        wr_side side) {
    wr_direction backward = (wr_direction)!side;
    for (int32_t y = 0; y <= level->height && !geojson->json.out->failed; y++) {
        for (int32_t x = 0; x <= level->width; x++) {
            wr_edge end = {{x, y}, side};
            if (!is_wall(level, end) ||
                is_wall(level, (wr_edge){wr_step_cell(end.cell, backward, 1), side})) {
                continue;
            }
            while (is_wall(level, end)) {
                end.cell = wr_get_edge_end_corner(end);
            }
            wr_begin_level_feature(geojson, "wall", WR_NO_REGION, level_index);
            wr_geojson_end_line(geojson, (wr_point[]){{x, y}, {end.cell.x, end.cell.y}}, 2);
        }
    }
}

static void write_rooms(wr_geojson *geojson, const wr_level *level, size_t level_index) {
    const wr_writer *writer = geojson->writer;
    const wr_room_roles *roles = wr_get_room_roles(writer->view.map, level, NULL, writer->scratch);
    geojson->out_of_memory |= !roles;
    for (size_t i = 0; roles && i < level->rooms.count; i++) {
        const wr_room *room = &level->rooms.items[i];
        wr_begin_level_feature(geojson, "room", room->region, level_index);
        if (room->number > 0) {
            wr_json_write_integer(&geojson->json, "number", room->number);
        }
        if (room->name) {
            wr_json_write_text(&geojson->json, "name", room->name);
        }
        if (room->note) {
            wr_json_write_text(&geojson->json, "note", room->note);
        }
        wr_serialize_roles_and_data(&geojson->json, room, roles[i]);
        wr_serialize_stamp_orientation(&geojson->json, room);
        wr_geojson_end_shape(geojson, &room->shape);
    }
}

/* Writes the `lock` property, unless `lock` is 0. */
static void write_lock(wr_geojson *geojson, uint32_t lock) {
    if (lock > 0) {
        wr_json_write_integer(&geojson->json, "lock", lock);
    }
}

/* Writes each door as a line: on its edge in a thin level, or across the middle of its cell in a
 * thick one. */
static void write_doors(wr_geojson *geojson, const wr_level *level, size_t level_index) {
    double inset = level->is_thick ? 0.5 : 0;
    for (size_t i = 0; i < level->doors.count; i++) {
        const wr_door *door = &level->doors.items[i];
        wr_point along = door->side == WR_WEST ? (wr_point){0, 1} : (wr_point){1, 0};
        wr_point hinge = {door->cell.x + inset * along.y, door->cell.y + inset * along.x};
        wr_begin_level_feature(geojson, "door", WR_NO_REGION, level_index);
        wr_json_write_text(&geojson->json, "door", wr_get_door_type(door)->name);
        write_lock(geojson, door->lock);
        if (level->storey) {
            wr_json_write_boolean(&geojson->json, "exterior", door->is_exterior);
        }
        wr_geojson_end_line(
            geojson, (wr_point[]){hinge, wr_add_scaled(hinge, along, wr_get_door_width(door))}, 2);
    }
}

/* Writes each window of `level` as a line on its edge. */
static void write_windows(wr_geojson *geojson, const wr_level *level, size_t level_index) {
    for (size_t i = 0; level->storey && i < level->storey->windows.count; i++) {
        wr_edge window = level->storey->windows.items[i];
        wr_cell end = wr_get_edge_end_corner(window);
        wr_begin_level_feature(geojson, "window", WR_NO_REGION, level_index);
        wr_geojson_end_line(geojson, (wr_point[]){{window.cell.x, window.cell.y}, {end.x, end.y}},
                            2);
    }
}

/* Writes each feature of `level` as a point at the center of its cell. */
static void write_feature_points(wr_geojson *geojson, const wr_level *level, size_t level_index) {
    for (size_t i = 0; i < level->features.count; i++) {
        const wr_feature *feature = &level->features.items[i];
        wr_begin_level_feature(geojson, wr_get_feature_type(feature)->name, WR_NO_REGION,
                               level_index);
        write_lock(geojson, feature->lock);
        wr_geojson_end_point(geojson, (wr_point){feature->cell.x + 0.5, feature->cell.y + 0.5});
    }
}

void wr_write_level_features(wr_geojson *geojson) {
    const wr_writer *writer = geojson->writer;
    for (size_t level_index = writer->view.first_level; level_index < writer->view.end_level;
         level_index++) {
        const wr_level *level = &wr_get_levels(writer->view.map)[level_index];
        write_floor(geojson, level, level_index);
        write_rooms(geojson, level, level_index);
        wr_write_prop_and_terrain_features(geojson, level, level_index);
        write_doors(geojson, level, level_index);
        write_windows(geojson, level, level_index);
        write_feature_points(geojson, level, level_index);
        for (wr_side side = WR_WEST; !level->is_thick && side <= WR_NORTH; side++) {
            write_walls(geojson, level, level_index, side);
        }
    }
}
