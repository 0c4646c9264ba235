#include "kinds/scene/serialize.h"

#include "base/limits.h"
#include "kinds/scene/scene.h"

/* The lengths of the JSON arrays of numbers that hold one patch, vertex or sprite. */
static constexpr size_t PATCH_FIELD_COUNT = 5;
static constexpr size_t VERTEX_FIELD_COUNT = 5;
static constexpr size_t SPRITE_FIELD_COUNT = 5;

/* The maximum length of each of the scene's arrays. */
static constexpr size_t MAX_ITEM_COUNT = 1 << 28;

static const char *const projection_names[] = {"oblique", "isometric", "plan"};
static_assert(WR_COUNT_OF(projection_names) == WR_SCENE_PLAN + 1);

static const char *const daylight_names[] = {"day", "dusk", "night"};
static_assert(WR_COUNT_OF(daylight_names) == WR_NIGHT + 1);

/* Writes `pattern` as an object whose "rows" are base64 RGBA, from the top row down. */
static void write_pattern(wr_json_writer *json, const wr_pattern *pattern) {
    wr_json_break_line(json);
    wr_json_open_object(json, NULL);
    wr_json_write_integer(json, "width", pattern->width);
    wr_json_open_array(json, "rows");
    for (uint32_t y = pattern->height; y-- > 0;) {
        uint8_t row[4 * WR_MAX_PATTERN_SIDE];
        for (size_t x = 0; x < pattern->width; x++) {
            wr_store_color(&row[4 * x], pattern->texels[(size_t)y * pattern->width + x]);
        }
        wr_json_write_base64(json, NULL, row, 4 * (size_t)pattern->width);
    }
    wr_json_close_array(json);
    wr_json_close_object(json);
}

/* Writes `face` as an object, omitting the members that have their default values. */
static void write_face(wr_json_writer *json, const wr_scene *scene, const wr_face *face) {
    wr_json_break_line(json);
    wr_json_open_object(json, NULL);
    wr_json_write_integer(json, "region", face->region);
    wr_json_open_array(json, "corners");
    for (uint32_t i = 0; i < face->vertex_count; i++) {
        wr_vertex corner = wr_get_face_corners(scene, face)[i];
        const double fields[] = {corner.at.x, corner.at.y, corner.at.z, corner.texel.x,
                                 corner.texel.y};
        wr_json_write_numbers(json, NULL, fields, VERTEX_FIELD_COUNT);
    }
    wr_json_close_array(json);
    if (face->surface.base_pattern != WR_NO_PATTERN) {
        wr_json_write_integer(json, "ground", face->surface.base_pattern);
    }
    if (face->surface.patch_count > 0) {
        wr_json_write_integer(json, "first_patch", face->surface.first_patch);
        wr_json_write_integer(json, "patch_count", face->surface.patch_count);
    }
    if (face->is_two_sided) {
        wr_json_write_boolean(json, "two_sided", true);
    }
    wr_json_close_object(json);
}

void wr_serialize_scene(wr_json_writer *json, const warren_map *map) {
    const wr_scene *scene = wr_get_scene(map);
    wr_json_open_object(json, "scene");
    wr_json_write_text(json, "projection", projection_names[scene->projection]);
    if (scene->daylight != WR_DAY) {
        wr_json_write_text(json, "daylight", daylight_names[scene->daylight]);
    }
    wr_json_write_boolean(json, "shadows", scene->has_shadows);
    wr_json_write_boolean(json, "outlines", scene->has_outlines);
    wr_json_write_color(json, "background", scene->background);
    wr_json_write_integer(json, "picture_width", scene->image_width);
    wr_json_write_integer(json, "picture_height", scene->image_height);
    wr_json_write_double(json, "depth", scene->depth);
    wr_json_open_array(json, "patterns");
    for (size_t i = 0; i < scene->patterns.count; i++) {
        write_pattern(json, &scene->patterns.items[i]);
    }
    wr_json_close_array(json);
    wr_json_break_line(json);
    wr_json_open_array(json, "patches");
    for (size_t i = 0; i < scene->patches.count; i++) {
        wr_patch patch = scene->patches.items[i];
        const double fields[] = {patch.x, patch.y, patch.width, patch.height, patch.pattern};
        wr_json_write_numbers(json, NULL, fields, PATCH_FIELD_COUNT);
    }
    wr_json_close_array(json);
    wr_json_open_array(json, "faces");
    for (size_t i = 0; i < scene->faces.count; i++) {
        write_face(json, scene, &scene->faces.items[i]);
    }
    wr_json_close_array(json);
    wr_json_break_line(json);
    wr_json_open_array(json, "sprites");
    for (size_t i = 0; i < scene->sprites.count; i++) {
        wr_sprite sprite = scene->sprites.items[i];
        const double fields[] = {sprite.position.x, sprite.position.y, sprite.position.z,
                                 sprite.pattern, sprite.face};
        wr_json_write_numbers(json, NULL, fields, SPRITE_FIELD_COUNT);
    }
    wr_json_close_array(json);
    wr_json_close_object(json);
}

/* Returns the items of the array `node`, which must have exactly `count`, or NULL if `reader` has
 * failed. */
[[nodiscard]] static const wr_data_node *read_fields(wr_deserializer *reader,
                                                     const wr_data_node *node, size_t count) {
    const wr_data_node *fields = wr_read_array(reader, node, NULL, count, count);
    return reader->failed ? NULL : fields->items;
}

static double read_coordinate(wr_deserializer *reader, const wr_data_node *node) {
    return wr_read_number(reader, node, NULL, -WR_MAX_SCENE_COORDINATE, WR_MAX_SCENE_COORDINATE);
}

/* Reads the first three of `fields` as x, y and z. */
static wr_vector read_vector(wr_deserializer *reader, const wr_data_node *fields) {
    wr_vector vector;
    vector.x = read_coordinate(reader, &fields[0]);
    vector.y = read_coordinate(reader, &fields[1]);
    vector.z = read_coordinate(reader, &fields[2]);
    return vector;
}

/* Reads the object that write_pattern writes. Leaves `*pattern` unchanged if `reader` fails. */
static void read_pattern(wr_deserializer *reader, const wr_scene *scene, const wr_data_node *node,
                         wr_pattern *pattern) {
    size_t width = (size_t)wr_read_integer(reader, node, "width", 1, WR_MAX_PATTERN_SIDE);
    const wr_data_node *rows = wr_read_array(reader, node, "rows", 1, WR_MAX_PATTERN_SIDE);
    /* The rows are validated first, so that a short file cannot cause a large allocation. */
    const uint8_t *bytes[WR_MAX_PATTERN_SIDE];
    for (size_t y = 0; y < rows->count; y++) {
        bytes[y] = wr_read_base64(reader, &rows->items[rows->count - 1 - y], NULL, 4 * width);
    }
    warren_color *texels = WR_DESERIALIZER_NEW(reader, warren_color, width * rows->count);
    if (!texels) {
        return;
    }
    for (size_t i = 0; i < width * rows->count; i++) {
        warren_color color = wr_load_color(&bytes[i / width][i % width * 4]);
        bool is_emissive = scene->daylight != WR_DAY && (color & 0xff) == WR_EMISSIVE_ALPHA;
        texels[i] = is_emissive ? color : wr_threshold_alpha(color);
    }
    *pattern = wr_make_pattern(texels, (uint32_t)width, (uint32_t)rows->count);
}

/* Reads `*patch` from the array [x, y, width, height, pattern]. */
static void read_patch(wr_deserializer *reader, const wr_scene *scene, const wr_data_node *node,
                       wr_patch *patch) {
    const wr_data_node *fields = read_fields(reader, node, PATCH_FIELD_COUNT);
    if (fields) {
        patch->x = (int32_t)wr_read_integer(reader, &fields[0], NULL, 0, WR_MAX_SCENE_COORDINATE);
        patch->y = (int32_t)wr_read_integer(reader, &fields[1], NULL, 0, WR_MAX_SCENE_COORDINATE);
        patch->width =
            (int32_t)wr_read_integer(reader, &fields[2], NULL, 1, WR_MAX_SCENE_COORDINATE);
        patch->height =
            (int32_t)wr_read_integer(reader, &fields[3], NULL, 1, WR_MAX_SCENE_COORDINATE);
        patch->pattern = wr_read_index(reader, &fields[4], NULL, scene->patterns.count);
    }
}

/* Reads the base pattern and the range of patches of the face object `node`. */
static wr_surface read_surface(wr_deserializer *reader, const wr_scene *scene,
                               const wr_data_node *node) {
    wr_surface surface = {.base_pattern = WR_NO_PATTERN};
    if (wr_has_member(node, "ground")) {
        surface.base_pattern = wr_read_index(reader, node, "ground", scene->patterns.count);
    }
    if (wr_has_member(node, "first_patch") || wr_has_member(node, "patch_count")) {
        surface.first_patch = wr_read_index(reader, node, "first_patch", scene->patches.count);
        int64_t max_patch_count = (int64_t)scene->patches.count - surface.first_patch;
        surface.patch_count =
            (uint32_t)wr_read_integer(reader, node, "patch_count", 1, max_patch_count);
    }
    return surface;
}

/* Reads the object that write_face writes, and appends its corners to `scene->vertices`. */
static void read_face(wr_deserializer *reader, wr_scene *scene, const wr_data_node *node,
                      wr_face *face) {
    face->region = wr_read_index(reader, node, "region", reader->map->tree.count);
    face->surface = read_surface(reader, scene, node);
    face->is_two_sided = wr_read_boolean(reader, node, "two_sided");
    const wr_data_node *corners =
        wr_read_array(reader, node, "corners", 3, WR_MAX_FACE_CORNER_COUNT);
    face->first_vertex = (uint32_t)scene->vertices.count;
    face->vertex_count = (uint32_t)corners->count;
    for (size_t i = 0; i < corners->count; i++) {
        const wr_data_node *fields = read_fields(reader, &corners->items[i], VERTEX_FIELD_COUNT);
        if (!fields) {
            return;
        }
        wr_vertex corner = {read_vector(reader, fields), {0, 0}};
        corner.texel.x = read_coordinate(reader, &fields[3]);
        corner.texel.y = read_coordinate(reader, &fields[4]);
        reader->failed |= !WR_PUSH(reader->arena, &scene->vertices, corner);
    }
}

/* Reads `*sprite` from the array [x, y, z, pattern, face]. */
static void read_sprite(wr_deserializer *reader, const wr_scene *scene, const wr_data_node *node,
                        wr_sprite *sprite) {
    const wr_data_node *fields = read_fields(reader, node, SPRITE_FIELD_COUNT);
    if (fields) {
        sprite->position = read_vector(reader, fields);
        sprite->pattern = wr_read_index(reader, &fields[3], NULL, scene->patterns.count);
        sprite->face = wr_read_index(reader, &fields[4], NULL, scene->faces.count);
    }
}

/* Finds the array `key` of `node`, stores its items and length in `*items` and `*count`, and
 * returns storage for that many values of `item_size` bytes. On failure `*count` is 0. */
static void *allocate_for_array(wr_deserializer *reader, const wr_data_node *node, const char *key,
                                size_t item_size, const wr_data_node **items, size_t *count) {
    const wr_data_node *list = wr_read_array(reader, node, key, 0, MAX_ITEM_COUNT);
    void *storage = wr_deserializer_allocate(reader, list->count, item_size);
    *items = list->items;
    *count = storage ? list->count : 0;
    return storage;
}

/* Reads the patterns, patches, faces and sprites, in that order, because each refers to earlier
 * ones by index. */
static void read_arrays(wr_deserializer *reader, wr_scene *scene, const wr_data_node *node) {
    const wr_data_node *items = NULL;
    scene->patterns.items = allocate_for_array(reader, node, "patterns", sizeof(wr_pattern), &items,
                                               &scene->patterns.count);
    for (size_t i = 0; i < scene->patterns.count; i++) {
        read_pattern(reader, scene, &items[i], &scene->patterns.items[i]);
    }
    scene->patches.items = allocate_for_array(reader, node, "patches", sizeof(wr_patch), &items,
                                              &scene->patches.count);
    for (size_t i = 0; i < scene->patches.count; i++) {
        read_patch(reader, scene, &items[i], &scene->patches.items[i]);
    }
    scene->faces.items =
        allocate_for_array(reader, node, "faces", sizeof(wr_face), &items, &scene->faces.count);
    uint64_t patch_count = 0;
    for (size_t i = 0; i < scene->faces.count; i++) {
        read_face(reader, scene, &items[i], &scene->faces.items[i]);
        patch_count += scene->faces.items[i].surface.patch_count;
    }
    wr_check_member(reader, patch_count <= WR_DEFAULT_BUDGET, node, "faces",
                    "must have at most %d patches in total", WR_DEFAULT_BUDGET);
    scene->sprites.items = allocate_for_array(reader, node, "sprites", sizeof(wr_sprite), &items,
                                              &scene->sprites.count);
    for (size_t i = 0; i < scene->sprites.count; i++) {
        read_sprite(reader, scene, &items[i], &scene->sprites.items[i]);
    }
}

void wr_deserialize_scene(wr_deserializer *reader) {
    const wr_data_node *node = wr_read_object(reader, reader->root, "scene");
    if (reader->failed) {
        return;
    }
    wr_scene *scene = reader->map->data = WR_DESERIALIZER_NEW(reader, wr_scene, 1);
    if (!scene) {
        return;
    }
    scene->projection = (wr_scene_projection)wr_read_keyword(
        reader, node, "projection", projection_names, WR_COUNT_OF(projection_names));
    if (wr_has_member(node, "daylight")) {
        scene->daylight = (wr_daylight)wr_read_keyword(reader, node, "daylight", daylight_names,
                                                       WR_COUNT_OF(daylight_names));
    }
    scene->has_shadows = wr_read_boolean(reader, node, "shadows");
    scene->has_outlines = wr_read_boolean(reader, node, "outlines");
    scene->background = wr_read_color(reader, node, "background");
    scene->image_width =
        (uint32_t)wr_read_integer(reader, node, "picture_width", 0, WR_MAX_SCENE_SIDE);
    scene->image_height =
        (uint32_t)wr_read_integer(reader, node, "picture_height", 0, WR_MAX_SCENE_SIDE);
    scene->depth = wr_read_number(reader, node, "depth", 0, WR_MAX_SAVED_LENGTH);
    read_arrays(reader, scene, node);
}
