/* Writes a scene for Foundry VTT. */
#include "kinds/level/output/formats.h"

#include "base/json_writer.h"
#include "base/math.h"
#include "base/text.h"
#include "kinds/level/output/labels.h"
#include "kinds/level/output/vtt/barriers.h"
#include "kinds/level/output/vtt/props.h"
#include "map/json_values.h"
#include "render/drawing.h"

/* The values of Foundry's constants. */
typedef enum door_category { NO_DOOR = 0, DOOR = 1, SECRET_DOOR = 2 } door_category;
typedef enum door_state { CLOSED = 0, LOCKED = 2 } door_state;
typedef enum restriction { UNRESTRICTED = 0, RESTRICTED = 20 } restriction;
static constexpr int SQUARE_GRID = 1;
static constexpr int MIN_GRID_SIZE = 50; /* In pixels. */

/* What a wall restricts, and whether it is a door. */
typedef struct wall_style {
    bool blocks_movement, blocks_sight, blocks_sound;
    door_category category;
    door_state state;
} wall_style;

static constexpr wall_style SOLID_WALL = {
    .blocks_movement = true, .blocks_sight = true, .blocks_sound = true};

static wall_style get_door_style(const wr_door_type *type) {
    return (wall_style){.blocks_movement = type->vtt.blocks_movement,
                        .blocks_sight = type->vtt.blocks_sight,
                        .blocks_sound = type->vtt.blocks_sight,
                        .category = type->is_secret ? SECRET_DOOR : DOOR,
                        .state = type->has_lock ? LOCKED : CLOSED};
}

/* Writes a wall of `style` from `from` to `to`, which are in cells of `grid_size` pixels. */
static void write_wall(wr_json_writer *json, wr_point from, wr_point to, double grid_size,
                       wall_style style) {
    const double coordinates[] = {from.x, from.y, to.x, to.y};
    wr_json_break_line(json);
    wr_json_open_object(json, NULL);
    wr_json_open_array(json, "c");
    for (size_t i = 0; i < WR_COUNT_OF(coordinates); i++) {
        wr_json_write_decimal(json, NULL, coordinates[i] * grid_size, 0);
    }
    wr_json_close_array(json);
    wr_json_write_integer(json, "move", style.blocks_movement ? RESTRICTED : UNRESTRICTED);
    wr_json_write_integer(json, "sight", style.blocks_sight ? RESTRICTED : UNRESTRICTED);
    wr_json_write_integer(json, "light", style.blocks_sight ? RESTRICTED : UNRESTRICTED);
    wr_json_write_integer(json, "sound", style.blocks_sound ? RESTRICTED : UNRESTRICTED);
    wr_json_write_integer(json, "door", style.category);
    wr_json_write_integer(json, "ds", style.state);
    wr_json_close_object(json);
}

/* Writes four walls around each prop of `level` that blocks sight. */
static void write_occluders(wr_json_writer *json, const wr_level *level, double grid_size) {
    for (size_t i = 0; i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        wr_box box = wr_get_occluder_box(prop);
        const wr_point corners[] = {{box.left, box.top},
                                    {box.right, box.top},
                                    {box.right, box.bottom},
                                    {box.left, box.bottom}};
        for (size_t side = 0; wr_is_tabletop_occluder(prop) && side < 4; side++) {
            write_wall(
                json, corners[side], corners[(side + 1) % 4], grid_size,
                (wall_style){.blocks_movement = prop->blocks_movement, .blocks_sight = true});
        }
    }
}

/* Writes a solid wall for each segment of the `count` `lines`. */
static void write_polylines(wr_json_writer *json, const wr_wall_polyline *lines, size_t count,
                            double grid_size) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 1; j < lines[i].count; j++) {
            write_wall(json, lines[i].items[j - 1], lines[i].items[j], grid_size, SOLID_WALL);
        }
    }
}

/* Writes the member `walls`: `barriers`, `movement_barriers` and the occluders of `level`. */
static void write_walls(wr_json_writer *json, const wr_level *level, const wr_barriers *barriers,
                        const wr_movement_barriers *movement_barriers, double grid_size) {
    wr_json_break_line(json);
    wr_json_open_array(json, "walls");
    write_polylines(json, barriers->walls.items, barriers->walls.count, grid_size);
    write_polylines(json, barriers->obstacles.items, barriers->obstacles.count, grid_size);
    for (size_t i = 0; i < barriers->doors.count; i++) {
        const wr_portal *door = &barriers->doors.items[i];
        write_wall(json, door->from, door->to, grid_size, get_door_style(door->type));
    }
    for (size_t i = 0; i < barriers->windows.count; i++) {
        wr_segment window = barriers->windows.items[i];
        write_wall(json, window.from, window.to, grid_size, (wall_style){.blocks_movement = true});
    }
    write_occluders(json, level, grid_size);
    for (size_t i = 0; i < movement_barriers->count; i++) {
        wr_segment segment = movement_barriers->items[i];
        write_wall(json, segment.from, segment.to, grid_size,
                   (wall_style){.blocks_movement = true});
    }
    wr_json_close_array(json);
}

/* Writes the member `lights`. A light is bright for half of its radius, which is in the scene's
 * units of `cell_length` per cell. It grants no vision, so players see it only in line of sight. */
static void write_lights(wr_json_writer *json, const wr_level *level, double grid_size,
                         double cell_length) {
    wr_json_break_line(json);
    wr_json_open_array(json, "lights");
    for (size_t i = 0; i < level->props.count; i++) {
        const wr_prop *prop = &level->props.items[i];
        if (wr_is_tabletop_light(prop)) {
            wr_point position = wr_get_light_position(prop);
            wr_json_break_line(json);
            wr_json_open_object(json, NULL);
            wr_json_write_decimal(json, "x", position.x * grid_size, 0);
            wr_json_write_decimal(json, "y", position.y * grid_size, 0);
            wr_json_write_boolean(json, "walls", true);
            wr_json_write_boolean(json, "vision", false);
            wr_json_open_object(json, "config");
            wr_json_write_decimal(json, "dim", prop->light.radius * cell_length, 6);
            wr_json_write_decimal(json, "bright", prop->light.radius * cell_length / 2, 6);
            /* Foundry takes no opacity in a color. */
            wr_json_write_color(json, "color", prop->light.color | 0xff);
            wr_json_close_object(json);
            wr_json_close_object(json);
        }
    }
    wr_json_close_array(json);
}

/* Returns the size of a cell of `level` in `map`. If the map has none, Foundry would use that of
 * the game system, so a level with lights gets a length of 1 for their radii to be measured in. */
static wr_cell_size get_scene_cell_size(const warren_map *map, const wr_level *level) {
    wr_cell_size cell = wr_get_cell_size(map);
    for (size_t i = 0; cell.length == 0 && i < level->props.count; i++) {
        if (wr_is_tabletop_light(&level->props.items[i])) {
            cell = (wr_cell_size){1, ""};
        }
    }
    return cell;
}

/* Writes a map note at the center of each numbered room. It holds only the number, because players
 * can read any visible note that has no journal entry. */
static void write_notes(wr_json_writer *json, const wr_level *level, double grid_size) {
    wr_json_break_line(json);
    wr_json_open_array(json, "notes");
    for (size_t i = 0; i < level->rooms.count; i++) {
        const wr_room *room = &level->rooms.items[i];
        if (room->number > 0) {
            wr_cell center = wr_find_room_center(room);
            wr_json_break_line(json);
            wr_json_open_object(json, NULL);
            wr_json_write_decimal(json, "x", (center.x + 0.5) * grid_size, 0);
            wr_json_write_decimal(json, "y", (center.y + 0.5) * grid_size, 0);
            wr_json_write_text(json, "text", wr_format_number(room->number).text);
            wr_json_close_object(json);
        }
    }
    wr_json_close_array(json);
}

/* Writes the member `background`, with the image file `name` percent-encoded, because Foundry
 * treats it as a URL. */
static void write_background(wr_json_writer *json, const char *name) {
    static const char hex[] = "0123456789ABCDEF";
    wr_json_open_object(json, "background");
    wr_json_begin_value(json, "src");
    wr_put_char(json->out, '"');
    for (; *name; name++) {
        if (wr_is_digit(*name) || (wr_to_lower(*name) >= 'a' && wr_to_lower(*name) <= 'z') ||
            strchr("-._~/", *name)) {
            wr_put_char(json->out, *name);
        } else {
            wr_put_bytes(json->out, (char[]){'%', hex[(uint8_t)*name >> 4], hex[*name & 15]}, 3);
        }
    }
    wr_put_char(json->out, '"');
    wr_json_close_object(json);
}

/* Writes the background twice: on the scene for Foundry 13 and earlier, and on its level for 14 and
 * later. Each version ignores the other. */
static void write_backgrounds(wr_json_writer *json, const char *name) {
    wr_json_break_line(json);
    write_background(json, name);
    wr_json_open_array(json, "levels");
    wr_json_open_object(json, NULL);
    wr_json_write_text(json, "_id", "defaultLevel0000");
    wr_json_write_text(json, "name", "Level");
    write_background(json, name);
    wr_json_close_object(json);
    wr_json_close_array(json);
}

static void write_grid(wr_json_writer *json, double grid_size, wr_cell_size cell) {
    wr_json_open_object(json, "grid");
    wr_json_write_integer(json, "type", SQUARE_GRID);
    wr_json_write_double(json, "size", grid_size);
    if (cell.length > 0) {
        wr_json_write_decimal(json, "distance", cell.length, 6);
        wr_json_write_text(json, "units", cell.unit + strspn(cell.unit, " "));
    }
    wr_json_close_object(json);
}

/* Writes the member `environment` with global illumination on. Without it, a token that lacks
 * darkvision would see nothing in a room with no light. Walls still limit sight. */
static void write_environment(wr_json_writer *json) {
    wr_json_open_object(json, "environment");
    wr_json_write_integer(json, "darknessLevel", 0);
    wr_json_open_object(json, "globalLight");
    wr_json_write_boolean(json, "enabled", true);
    wr_json_close_object(json);
    wr_json_close_object(json);
}

/* Returns the map's title, followed by the level number if it has several levels, or NULL if
 * allocation fails. */
[[nodiscard]] static const char *make_scene_name(const wr_writer *writer) {
    static const char level_prefix[] = ", level ";
    const char *title = wr_get_map_title(writer->view.map);
    if (writer->view.map->level_count == 1) {
        return title;
    }
    size_t title_length = strlen(title);
    char *name =
        WR_NEW(writer->scratch, char, title_length + sizeof level_prefix + WR_MAX_NUMBER_LENGTH);
    if (name) {
        memcpy(name, title, title_length + 1);
        memcpy(name + title_length, level_prefix, sizeof level_prefix);
        *wr_append_integer(name + strlen(name), (int64_t)writer->view.first_level + 1) = '\0';
    }
    return name;
}

bool wr_write_foundry(const wr_writer *writer) {
    const wr_level *level = &wr_get_levels(writer->view.map)[writer->view.first_level];
    const char *name = make_scene_name(writer);
    double scale =
        name ? wr_compute_tabletop_scale(writer->view.map, &writer->options, writer->error) : 0;
    wr_barriers barriers;
    wr_movement_barriers movement_barriers;
    if (scale == 0 || !wr_find_barriers(level, true, writer->scratch, &barriers) ||
        !wr_find_movement_barriers(level, writer->scratch, &movement_barriers)) {
        return false;
    }
    /* Foundry scales a smaller image up to the size of the scene. */
    double grid_size = WR_MAX(scale, MIN_GRID_SIZE);
    wr_cell_size cell = get_scene_cell_size(writer->view.map, level);
    wr_json_writer json = {.out = writer->out};
    wr_json_open_object(&json, NULL);
    wr_json_write_text(&json, "name", name);
    wr_json_write_double(&json, "width", level->width * grid_size);
    wr_json_write_double(&json, "height", level->height * grid_size);
    wr_json_write_integer(&json, "padding", 0);
    write_grid(&json, grid_size, cell);
    wr_json_write_boolean(&json, "tokenVision", true);
    write_environment(&json);
    write_backgrounds(&json, writer->options.picture_name);
    write_walls(&json, level, &barriers, &movement_barriers, grid_size);
    write_lights(&json, level, grid_size, cell.length);
    write_notes(&json, level, grid_size);
    wr_json_close_object(&json);
    wr_put_char(writer->out, '\n');
    return true;
}
