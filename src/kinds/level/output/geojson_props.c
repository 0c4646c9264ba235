#include "kinds/level/output/geojson_props.h"

#include "geometry/cells.h"
#include "kinds/level/grid/rect.h"
#include "kinds/level/types/materials.h"
#include "map/custom_data.h"
#include "map/json_values.h"

/* Stores in `*shape` the cells of `terrain`, which must have some. Returns false if allocation
 * fails. */
[[nodiscard]] static bool make_terrain_shape(const wr_terrain *terrain, wr_arena *arena,
                                             wr_shape *shape) {
    const wr_cell *cells = terrain->cells.items;
    wr_rect bounds = wr_make_rect_from_cells(cells[0], cells[0]);
    for (size_t i = 1; i < terrain->cells.count; i++) {
        bounds = wr_unite_rects(bounds, wr_make_rect_from_cells(cells[i], cells[i]));
    }
    wr_bitmap bitmap;
    if (!wr_bitmap_init(&bitmap, arena, bounds.right - bounds.left, bounds.bottom - bounds.top)) {
        return false;
    }
    for (size_t i = 0; i < terrain->cells.count; i++) {
        wr_bitmap_set_bit(&bitmap, cells[i].x - bounds.left, cells[i].y - bounds.top);
    }
    return wr_make_shape_from_bitmap(arena, &bitmap, bounds.left, bounds.top, shape);
}

/* Writes the cells of `terrain` as one feature, unless bridges cover them all. */
static void write_terrain(wr_geojson *geojson, const wr_terrain *terrain, size_t level_index) {
    if (terrain->cells.count == 0) {
        return;
    }
    wr_arena *scratch = geojson->writer->scratch;
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    wr_shape shape;
    if (make_terrain_shape(terrain, scratch, &shape)) {
        wr_begin_level_feature(geojson, "terrain", WR_NO_REGION, level_index);
        wr_json_write_text(&geojson->json, "terrain", terrain->kind);
        wr_json_write_text(&geojson->json, "material", wr_materials[terrain->material].name);
        wr_json_write_boolean(&geojson->json, "blocks", terrain->blocks_movement);
        wr_json_write_color(&geojson->json, "color", wr_get_terrain_color(terrain));
        wr_geojson_end_shape(geojson, &shape);
    } else {
        geojson->out_of_memory = true;
    }
    wr_arena_rewind(scratch, mark);
}

static void write_bridges(wr_geojson *geojson, const wr_terrain *terrain, size_t level_index) {
    for (size_t i = 0; i < terrain->bridges.count; i++) {
        const wr_bridge *bridge = &terrain->bridges.items[i];
        wr_begin_level_feature(geojson, "bridge", WR_NO_REGION, level_index);
        wr_json_write_text(&geojson->json, "terrain", terrain->kind);
        wr_json_write_text(&geojson->json, "axis", bridge->axis == WR_X ? "x" : "y");
        wr_geojson_end_shape(geojson, &(wr_shape){.box = wr_rect_to_box(bridge->rect)});
    }
}

static void write_prop(wr_geojson *geojson, const wr_level *level, const wr_prop *prop,
                       size_t level_index) {
    wr_json_writer *json = &geojson->json;
    const wr_room *room = prop->room == WR_NO_ROOM_INDEX ? NULL : &level->rooms.items[prop->room];
    wr_begin_level_feature(geojson, "prop", room ? room->region : WR_NO_REGION, level_index);
    wr_json_write_text(json, "prop", prop->kind);
    if (room && room->number > 0) {
        wr_json_write_integer(json, "room", room->number);
    }
    wr_json_write_integer(json, "rotation", prop->rotation);
    wr_json_write_boolean(json, "blocks", prop->blocks_movement);
    wr_json_write_boolean(json, "blocks_sight", prop->blocks_sight);
    wr_json_write_boolean(json, "hidden", prop->is_hidden);
    if (prop->light.radius > 0) {
        wr_json_write_double(json, "light_radius", prop->light.radius);
        wr_json_write_color(json, "light_color", prop->light.color);
    }
    if (prop->color) {
        wr_json_write_color(json, "color", prop->color);
    }
    wr_json_write_custom_data(json, prop->data);
    wr_geojson_end_shape(geojson, &(wr_shape){.box = wr_rect_to_box(prop->rect)});
}

void wr_write_prop_and_terrain_features(wr_geojson *geojson, const wr_level *level,
                                        size_t level_index) {
    for (size_t i = 0; i < level->terrain.count; i++) {
        write_terrain(geojson, &level->terrain.items[i], level_index);
        write_bridges(geojson, &level->terrain.items[i], level_index);
    }
    for (size_t i = 0; i < level->props.count; i++) {
        write_prop(geojson, level, &level->props.items[i], level_index);
    }
}
