/* The envelope of a saved map: its format, its origin, and its members in order. */
#include "export/saved_map.h"

#include "base/assert.h"
#include "base/math.h"
#include "geometry/projection.h"
#include "map/appearance.h"

static const char format_name[] = "warren-map";

/* Writes the member "recipe": what is needed to generate the map again. */
static void write_origin(wr_json_writer *json, const wr_origin *origin) {
    wr_json_break_line(json);
    wr_json_open_object(json, "recipe");
    wr_json_write_text(json, "name", origin->name);
    wr_json_write_text(json, "version", origin->version ? origin->version : WARREN_VERSION);
    wr_json_open_array(json, "settings");
    for (size_t i = 0; i < origin->setting_count; i++) {
        wr_json_open_object(json, NULL);
        wr_json_write_text(json, "name", origin->settings[i].name);
        wr_json_write_text(json, "value", origin->settings[i].value);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
    wr_json_break_line(json);
    wr_json_write_text(json, "text", origin->text);
    wr_json_close_object(json);
}

/* Returns the member "recipe", or NULL after a failure. */
[[nodiscard]] static const wr_origin *read_origin(wr_deserializer *reader) {
    const wr_data_node *saved = wr_read_object(reader, reader->root, "recipe");
    const wr_data_node *list = wr_read_array(reader, saved, "settings", 0, INT32_MAX);
    warren_setting *settings = WR_DESERIALIZER_NEW(reader, warren_setting, list->count);
    wr_origin *origin = WR_DESERIALIZER_NEW(reader, wr_origin, 1);
    if (!settings || !origin) {
        return NULL;
    }
    for (size_t i = 0; i < list->count; i++) {
        settings[i].name = wr_read_text(reader, &list->items[i], "name");
        settings[i].value = wr_read_text(reader, &list->items[i], "value");
    }
    *origin = (wr_origin){.settings = settings, .setting_count = list->count};
    origin->name = wr_read_text(reader, saved, "name");
    origin->version =
        wr_has_member(saved, "version") ? wr_read_text(reader, saved, "version") : "unknown";
    origin->text = wr_read_text(reader, saved, "text");
    return origin;
}

static void write_passes(wr_json_writer *json, const warren_map *map) {
    wr_json_break_line(json);
    wr_json_open_array(json, "passes");
    for (size_t i = 0; i < map->passes.count; i++) {
        wr_json_write_text(json, NULL, map->passes.items[i]);
    }
    wr_json_close_array(json);
}

static void read_passes(wr_deserializer *reader) {
    const wr_data_node *list = wr_read_array(reader, reader->root, "passes", 0, INT32_MAX);
    for (size_t i = 0; i < list->count && !reader->failed; i++) {
        const char *name = wr_read_text(reader, &list->items[i], NULL);
        reader->failed = reader->failed || !WR_PUSH(reader->arena, &reader->map->passes, name);
    }
}

static void write_projection(wr_json_writer *json, const wr_projection *projection) {
    wr_json_open_object(json, "projection");
    wr_json_write_point(json, "origin", projection->origin);
    wr_json_write_point(json, "scale", projection->scale);
    if (projection->crs) {
        wr_json_write_text(json, "crs", projection->crs);
    }
    if (projection->wraps_longitude) {
        wr_json_write_boolean(json, "wraps_longitude", true);
    }
    wr_json_close_object(json);
}

/* Returns the member "projection", or NULL after a failure. */
[[nodiscard]] static const wr_projection *read_projection(wr_deserializer *reader) {
    const wr_data_node *saved = wr_read_object(reader, reader->root, "projection");
    wr_projection *projection = WR_DESERIALIZER_NEW(reader, wr_projection, 1);
    if (projection) {
        projection->origin = wr_read_point(reader, saved, "origin");
        projection->scale = wr_read_point(reader, saved, "scale");
        projection->crs = wr_read_optional_text(reader, saved, "crs");
        projection->wraps_longitude = wr_read_boolean(reader, saved, "wraps_longitude");
        wr_check_member(
            reader, WR_MIN(projection->scale.x, -projection->scale.y) >= 1 / WR_MAX_SAVED_LENGTH,
            saved, "scale", "must have x above 0 and y below 0");
    }
    return projection;
}

bool wr_serialize_map(const wr_writer *writer) {
    const warren_map *map = writer->view.map;
    wr_json_writer json = {.out = writer->out};
    wr_json_open_object(&json, NULL);
    wr_json_write_text(&json, "format", format_name);
    wr_json_write_integer(&json, "version", WR_SAVED_VERSION);
    wr_json_write_text(&json, "kind", map->ops->saved_name);
    if (map->seed) {
        wr_json_write_text(&json, "seed", map->seed);
    }
    if (map->hook) {
        wr_json_write_text(&json, "hook", map->hook);
    }
    if (map->player_hook) {
        wr_json_write_text(&json, "player_hook", map->player_hook);
    }
    wr_json_write_box(&json, "bounds", map->bounds);
    if (map->projection) {
        write_projection(&json, map->projection);
    }
    if (map->ops->serialize_levels && !map->ops->serialize_levels(&json, writer)) {
        return false;
    }
    wr_json_break_line(&json);
    wr_serialize_appearance(&json, map);
    if (map->ops->serialize) {
        wr_json_break_line(&json);
        map->ops->serialize(&json, map);
    }
    if (!wr_serialize_regions(&json, map, writer->scratch)) {
        return false;
    }
    if (map->origin) {
        write_passes(&json, map);
        write_origin(&json, map->origin);
    }
    wr_json_close_object(&json);
    wr_put_char(writer->out, '\n');
    return true;
}

/* Checks that the document is a saved map of a version that this library reads. */
[[nodiscard]] static bool check_format(wr_deserializer *reader) {
    const wr_data_node *format = wr_data_find_member(reader->root, "format");
    if (!format || format->type != WR_DATA_TEXT || strcmp(format->text, format_name) != 0) {
        return wr_fail_in_file(reader->error, reader->file, 0,
                               "this is not a saved map: it has no \"format\": \"%s\"",
                               format_name);
    }
    int version = (int)wr_read_integer(reader, reader->root, "version", 1, INT32_MAX);
    if (version > WR_SAVED_VERSION) {
        return wr_fail_in_file(
            reader->error, reader->file, 0,
            "this map is saved in version %d of the format, and Warren " WARREN_VERSION
            " reads up to version %d; open it with a later Warren",
            version, WR_SAVED_VERSION);
    }
    return !reader->failed;
}

constexpr size_t MAX_KIND_NAME_COUNT = 32;

/* Stores the distinct saved names of `kinds` in `names`, and returns their number. Kinds that share
 * a name are consecutive. */
static size_t list_kind_names(const wr_map_kind_ops *const *kinds,
                              const char *names[MAX_KIND_NAME_COUNT]) {
    size_t count = 0;
    for (const wr_map_kind_ops *const *kind = kinds; *kind; kind++) {
        if (count == 0 || strcmp(names[count - 1], (*kind)->saved_name) != 0) {
            WR_ASSERT(count < MAX_KIND_NAME_COUNT);
            names[count++] = (*kind)->saved_name;
        }
    }
    return count;
}

/* Returns the first of `kinds` with the saved map's name, or a later one whose discriminator is
 * present. After a failure it returns `kinds[0]`. */
static const wr_map_kind_ops *read_kind(wr_deserializer *reader,
                                        const wr_map_kind_ops *const *kinds) {
    const char *names[MAX_KIND_NAME_COUNT] = {kinds[0]->saved_name};
    size_t name_count = list_kind_names(kinds, names);
    const char *name = names[wr_read_keyword(reader, reader->root, "kind", names, name_count)];
    const wr_map_kind_ops *match = NULL;
    for (const wr_map_kind_ops *const *kind = kinds; *kind; kind++) {
        const char *discriminator = (*kind)->saved_discriminator;
        if ((!match || discriminator) && strcmp(name, (*kind)->saved_name) == 0 &&
            (!discriminator || wr_has_member(reader->root, discriminator))) {
            match = *kind;
        }
    }

    return match ? match : kinds[0];
}

/* Reads every member into `reader->map`, whose kind is one of `kinds`. */
[[nodiscard]] static bool read_map(wr_deserializer *reader, const wr_map_kind_ops *const *kinds) {
    warren_map *map = reader->map;
    const wr_data_node *root = reader->root;
    map->ops = read_kind(reader, kinds);
    map->seed = wr_read_optional_text(reader, root, "seed");
    map->hook = wr_read_optional_text(reader, root, "hook");
    map->player_hook = wr_read_optional_text(reader, root, "player_hook");
    map->origin = wr_has_member(root, "recipe") ? read_origin(reader) : NULL;
    read_passes(reader);
    map->bounds = wr_read_box(reader, root, "bounds");
    map->projection = wr_has_member(root, "projection") ? read_projection(reader) : NULL;
    wr_deserialize_regions(reader);
    if (wr_has_member(root, "look")) {
        wr_deserialize_appearance(reader, wr_read_object(reader, root, "look"));
    }
    if (map->ops->deserialize && !reader->failed) {
        map->ops->deserialize(reader);
    }
    return !reader->failed;
}

warren_map *wr_deserialize_map(const warren_data *data, const wr_map_kind_ops *const *kinds,
                               const warren_allocator *allocator, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    const wr_data_node *root = wr_data_get_root(data, error);
    warren_map *map = root ? wr_create_map(allocator) : NULL;
    bool ok = map != NULL;
    if (ok) {
        wr_arena scratch = wr_make_arena(allocator);
        wr_deserializer reader = {map,  &map->arena, &scratch, root, wr_data_get_file_name(data),
                                  error};
        ok = check_format(&reader) && read_map(&reader, kinds);
        wr_arena_free(&scratch);
    }
    if (!wr_error_end(error, ok)) {
        warren_map_free(map);
        return NULL;
    }
    return map;
}
