/* Writes Universal VTT: a level's image, walls and doors in one file. Roll20 takes the same
 * document without the image. */
#include "kinds/level/output/formats.h"

#include "base/color.h"
#include "geometry/point.h"
#include "kinds/level/output/vtt/barriers.h"
#include "kinds/level/output/vtt/props.h"
#include "map/json_values.h"
#include "render/drawing.h"

static constexpr int COORDINATE_DECIMALS = 4;

static void write_point(wr_json_writer *json, const char *key, wr_point point) {
    wr_json_open_object(json, key);
    wr_json_write_decimal(json, "x", point.x, COORDINATE_DECIMALS);
    wr_json_write_decimal(json, "y", point.y, COORDINATE_DECIMALS);
    wr_json_close_object(json);
}

/* Writes the member `key`: the `count` `lines`, as arrays of points. */
static void write_polylines(wr_json_writer *json, const char *key, const wr_wall_polyline *lines,
                            size_t count) {
    wr_json_break_line(json);
    wr_json_open_array(json, key);
    for (size_t i = 0; i < count; i++) {
        const wr_wall_polyline *line = &lines[i];
        wr_json_break_line(json);
        wr_json_open_array(json, NULL);
        for (size_t j = 0; j < line->count; j++) {
            write_point(json, NULL, line->items[j]);
        }
        wr_json_close_array(json);
    }
    wr_json_close_array(json);
}

/* Writes a portal along `segment`. Importers treat one that is not closed as a window. */
static void write_portal(wr_json_writer *json, wr_segment segment, bool is_closed) {
    wr_json_break_line(json);
    wr_json_open_object(json, NULL);
    write_point(json, "position", wr_get_segment_midpoint(segment));
    wr_json_open_array(json, "bounds");
    write_point(json, NULL, segment.from);
    write_point(json, NULL, segment.to);
    wr_json_close_array(json);
    wr_json_write_decimal(json, "rotation", segment.from.x == segment.to.x ? WR_PI / 2 : 0, 6);
    wr_json_write_boolean(json, "closed", is_closed);
    wr_json_write_boolean(json, "freestanding", false);
    wr_json_close_object(json);
}

/* Writes the member `portals`: the doors and the windows. */
static void write_portals(wr_json_writer *json, const wr_barriers *barriers) {
    wr_json_break_line(json);
    wr_json_open_array(json, "portals");
    for (size_t i = 0; i < barriers->doors.count; i++) {
        const wr_portal *door = &barriers->doors.items[i];
        write_portal(json, (wr_segment){door->from, door->to}, door->type->vtt.blocks_sight);
    }
    for (size_t i = 0; i < barriers->windows.count; i++) {
        write_portal(json, barriers->windows.items[i], false);
    }
    wr_json_close_array(json);
}

/* Appends to the obstacles of `barriers` the closed outline of each prop of `level` that blocks
 * sight. Returns false if allocation fails. */
[[nodiscard]] static bool add_occluders(const wr_level *level, wr_arena *arena,
                                        wr_barriers *barriers) {
    /* An outline starts this far along its top side, where no other polyline has an end. */
    constexpr double START_OFFSET = 0.125;
    bool ok = true;
    for (size_t i = 0; ok && i < level->props.count; i++) {
        if (wr_is_tabletop_occluder(&level->props.items[i])) {
            wr_box box = wr_get_occluder_box(&level->props.items[i]);
            const wr_point points[] = {{box.left + START_OFFSET, box.top},
                                       {box.right, box.top},
                                       {box.right, box.bottom},
                                       {box.left, box.bottom},
                                       {box.left, box.top},
                                       {box.left + START_OFFSET, box.top}};
            wr_wall_polyline outline = {
                .items = wr_copy_items(arena, points, WR_COUNT_OF(points), sizeof *points),
                .count = WR_COUNT_OF(points),
                .capacity = WR_COUNT_OF(points)};
            ok = outline.items && WR_PUSH(arena, &barriers->obstacles, outline);
        }
    }
    return ok;
}

/* Writes the member `lights`. A color is eight hexadecimal digits, with the opacity first. */
static void write_lights(wr_json_writer *json, const wr_level *level) {
    wr_json_break_line(json);
    wr_json_open_array(json, "lights");
    for (size_t i = 0; i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        if (wr_is_tabletop_light(prop)) {
            char color[] = "ffrrggbb";
            memcpy(color + 2, wr_format_color(prop->light.color).text + 1, sizeof "rrggbb" - 1);
            wr_json_break_line(json);
            wr_json_open_object(json, NULL);
            write_point(json, "position", wr_get_light_position(prop));
            wr_json_write_decimal(json, "range", prop->light.radius, COORDINATE_DECIMALS);
            wr_json_write_integer(json, "intensity", 1);
            wr_json_write_text(json, "color", color);
            wr_json_write_boolean(json, "shadows", true);
            wr_json_close_object(json);
        }
    }
    wr_json_close_array(json);
}

/* Writes the first level in the view of `writer`, with `options.picture` if `embeds_image`. Returns
 * false after an error or if allocation fails. */
[[nodiscard]] static bool write_document(const wr_writer *writer, bool embeds_image) {
    const wr_level *level = &wr_get_levels(writer->view.map)[writer->view.first_level];
    double scale = wr_compute_tabletop_scale(writer->view.map, &writer->options, writer->error);
    if (scale > 0 && embeds_image &&
        (!writer->options.picture || writer->options.picture_size == 0)) {
        return wr_fail(
            writer->error, WARREN_ERROR_USAGE,
            "uvtt embeds an image, but options.picture is empty; set it to the level's PNG");
    }
    wr_barriers barriers;
    if (scale == 0 || !wr_find_barriers(level, false, writer->scratch, &barriers) ||
        !add_occluders(level, writer->scratch, &barriers)) {
        return false;
    }
    wr_json_writer json = {.out = writer->out};
    wr_json_open_object(&json, NULL);
    wr_json_write_decimal(&json, "format", 0.3, 1);
    wr_json_open_object(&json, "resolution");
    write_point(&json, "map_origin", (wr_point){0, 0});
    write_point(&json, "map_size", (wr_point){level->width, level->height});
    wr_json_write_double(&json, "pixels_per_grid", scale);
    wr_json_close_object(&json);
    write_polylines(&json, "line_of_sight", barriers.walls.items, barriers.walls.count);
    write_polylines(&json, "objects_line_of_sight", barriers.obstacles.items,
                    barriers.obstacles.count);
    write_portals(&json, &barriers);
    write_lights(&json, level);
    wr_json_open_object(&json, "environment");
    wr_json_write_boolean(&json, "baked_lighting", false);
    wr_json_write_text(&json, "ambient_light", "ffffffff");
    wr_json_close_object(&json);
    if (embeds_image) {
        wr_json_break_line(&json);
        wr_json_write_base64(&json, "image", writer->options.picture, writer->options.picture_size);
    }
    wr_json_close_object(&json);
    wr_put_char(writer->out, '\n');
    return true;
}

bool wr_write_uvtt(const wr_writer *writer) {
    return write_document(writer, true);
}

/* Roll20's importer script cannot create an image, and the user pastes this text by hand. */
bool wr_write_roll20(const wr_writer *writer) {
    return write_document(writer, false);
}
