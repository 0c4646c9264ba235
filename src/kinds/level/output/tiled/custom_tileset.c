/* Reads a Tiled tileset. Its JSON and XML forms differ only in how they spell lists and numbers. */
#include "kinds/level/output/tiled/custom_tileset.h"

#include <math.h>
#include <string.h>

#include "base/data.h"
#include "base/number.h"
#include "base/text.h"

const char *const wr_tile_orientation_names[] = {"", "horizontal", "vertical"};

/* A GID has 28 bits below its flags, and is one more than the tile id. */
constexpr uint32_t MAX_TILE_ID = (1U << 28) - 2;
constexpr uint32_t MAX_TILE_SIDE = 1U << 16;

typedef struct tileset_reader {
    warren_tileset *tileset;
    wr_arena *arena;
    warren_error *error;
} tileset_reader;

/* Reads one item of a list into the tileset. Returns false after an error. */
typedef bool item_reader(const tileset_reader *reader, const wr_data_node *item);

#define fail_at_node(reader, node, ...)                                                            \
    wr_fail_in_file((reader)->error, (reader)->tileset->path, (node)->line, __VA_ARGS__)

/* Returns the text of the member `key` of `object`, or "" if it has none. */
static const char *get_text(const wr_data_node *object, const char *key) {
    const wr_data_node *member = wr_data_find_member(object, key);
    return member && member->type == WR_DATA_TEXT ? member->text : "";
}

/* Returns a copy of the result of get_text in the tileset's arena, or NULL if allocation fails. */
[[nodiscard]] static const char *copy_text(const tileset_reader *reader, const wr_data_node *object,
                                           const char *key) {
    const char *text = get_text(object, key);
    return wr_copy_text(reader->arena, text, strlen(text));
}

/* Returns `node`, which may be NULL, as a number, or NaN if it is not one. */
static double get_number(const wr_data_node *node) {
    if (node && node->type == WR_DATA_TEXT) {
        wr_parsed_number number = wr_parse_number(node->text, node->count);
        return number.length > 0 && number.length == node->count ? number.value : NAN;
    }
    if (node && node->type == WR_DATA_BOOLEAN) {
        return node->boolean;
    }
    return node && node->type == WR_DATA_NUMBER ? node->number : NAN;
}

/* Reads the member `key` of `object` into `*value`. Fails unless it is an integer from `min` to
 * `max`. */
[[nodiscard]] static bool read_integer(const tileset_reader *reader, const wr_data_node *object,
                                       const char *key, uint32_t min, uint32_t max,
                                       uint32_t *value) {
    double number = get_number(wr_data_find_member(object, key));
    if (!(number >= min && number <= max && number == floor(number))) {
        return fail_at_node(reader, object, "'%s' must be an integer from %lu to %lu; got '%s'",
                            key, (unsigned long)min, (unsigned long)max,
                            isfinite(number) ? wr_format_number(number).text
                                             : get_text(object, key));
    }
    *value = (uint32_t)number;
    return true;
}

/* A list is the array `plural` in JSON. In XML it is the elements `singular`, which may be inside
 * an element `plural`. Returns the node that holds the items of that list of `parent`. */
static const wr_data_node *get_list(const wr_data_node *parent, const char *plural) {
    const wr_data_node *list = wr_data_find_member(parent, plural);
    return list && (list->type == WR_DATA_ARRAY || list->type == WR_DATA_OBJECT) ? list : parent;
}

/* Calls `read_item` for each item of a list of `parent`; see get_list. */
[[nodiscard]] static bool read_list(const tileset_reader *reader, const wr_data_node *parent,
                                    const char *plural, const char *singular,
                                    item_reader *read_item) {
    const wr_data_node *list = get_list(parent, plural);
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++) {
        const wr_data_node *item = &list->items[i];
        if (item->type == WR_DATA_OBJECT && (!item->key || strcmp(item->key, singular) == 0)) {
            ok = read_item(reader, item);
        }
    }
    return ok;
}

/* Applies a custom property to the last tile read. Only `orientation` has a meaning. */
static bool read_tile_property(const tileset_reader *reader, const wr_data_node *property) {
    if (strcmp(get_text(property, "name"), "orientation") != 0) {
        return true;
    }
    const char *value = get_text(property, "value");
    for (wr_tile_orientation i = 0; i < WR_TILE_ORIENTATION_COUNT; i++) {
        if (wr_is_equal_ignoring_case(value, strlen(value), wr_tile_orientation_names[i])) {
            reader->tileset->tiles.items[reader->tileset->tiles.count - 1].orientation = i;
            return true;
        }
    }
    return fail_at_node(reader, property,
                        "the property 'orientation' must be horizontal or vertical; got '%s'",
                        value);
}

static bool read_tile(const tileset_reader *reader, const wr_data_node *node) {
    const wr_data_node *probability = wr_data_find_member(node, "probability");
    /* Tiled 1.9 calls the type a class. */
    wr_tile_definition tile = {
        .type = copy_text(reader, node, *get_text(node, "type") ? "type" : "class"),
        .probability = probability ? get_number(probability) : 1};
    if (!(tile.probability >= 0 && isfinite(tile.probability))) {
        return fail_at_node(reader, node, "'probability' must be a number of at least 0; got '%s'",
                            get_text(node, "probability"));
    }
    return tile.type && read_integer(reader, node, "id", 0, MAX_TILE_ID, &tile.id) &&
           WR_PUSH(reader->arena, &reader->tileset->tiles, tile) &&
           (!*tile.type || read_list(reader, node, "properties", "property", read_tile_property));
}

static wr_wang_set *get_last_wang_set(const tileset_reader *reader) {
    return &reader->tileset->wang_sets.items[reader->tileset->wang_sets.count - 1];
}

static bool read_wang_color(const tileset_reader *reader, const wr_data_node *node) {
    const char *name = copy_text(reader, node, "name");
    return name && WR_PUSH(reader->arena, &get_last_wang_set(reader)->color_names, name);
}

/* Stores in `colors` the numbers of the array or comma-separated text `node`, which may be NULL.
 * Returns false unless there are exactly WR_WANG_ID_LENGTH. */
[[nodiscard]] static bool parse_wang_id(const wr_data_node *node,
                                        double colors[WR_WANG_ID_LENGTH]) {
    if (node && node->type == WR_DATA_ARRAY && node->count == WR_WANG_ID_LENGTH) {
        for (size_t i = 0; i < WR_WANG_ID_LENGTH; i++) {
            colors[i] = get_number(&node->items[i]);
        }
        return true;
    }
    if (!node || node->type != WR_DATA_TEXT) {
        return false;
    }
    const char *text = node->text;
    for (size_t i = 0; i < WR_WANG_ID_LENGTH; i++) {
        wr_parsed_number number = wr_parse_number(text, strlen(text));
        colors[i] = number.value;
        text += number.length;
        if (number.length == 0 || *text++ != (i + 1 < WR_WANG_ID_LENGTH ? ',' : '\0')) {
            return false;
        }
    }
    return true;
}

static bool read_wang_tile(const tileset_reader *reader, const wr_data_node *node) {
    wr_wang_set *set = get_last_wang_set(reader);
    double colors[WR_WANG_ID_LENGTH];
    if (!parse_wang_id(wr_data_find_member(node, "wangid"), colors)) {
        return fail_at_node(reader, node,
                            "'wangid' must be a list of 8 colour numbers, as Tiled 1.5 and later "
                            "save it; got '%s'",
                            get_text(node, "wangid"));
    }
    wr_wang_tile tile;
    double color_count = (double)WR_MIN(set->color_names.count, UINT8_MAX);
    for (size_t i = 0; i < WR_WANG_ID_LENGTH; i++) {
        if (!(colors[i] >= 0 && colors[i] <= color_count && colors[i] == floor(colors[i]))) {
            return fail_at_node(reader, node,
                                "'wangid' must have numbers from 0 to %zu, the number of colours "
                                "in the Wang set '%s'",
                                set->color_names.count, set->name);
        }
        tile.colors[i] = (uint8_t)colors[i];
    }
    return read_integer(reader, node, "tileid", 0, MAX_TILE_ID, &tile.id) &&
           WR_PUSH(reader->arena, &set->tiles, tile);
}

static bool read_wang_set(const tileset_reader *reader, const wr_data_node *node) {
    wr_wang_set set = {.name = copy_text(reader, node, "name"), .line = node->line};
    return set.name && WR_PUSH(reader->arena, &reader->tileset->wang_sets, set) &&
           read_list(reader, node, "colors", "wangcolor", read_wang_color) &&
           read_list(reader, node, "wangtiles", "wangtile", read_wang_tile);
}

/* Returns the origin of a tile object for the `objectalignment` called `name`. */
static wr_point get_anchor(const char *name) {
    if (!*name || strcmp(name, "unspecified") == 0) {
        name = "bottomleft";
    }
    return (wr_point){strstr(name, "left") ? 0 : (strstr(name, "right") ? 1 : 0.5),
                      strstr(name, "top") ? 0 : (strstr(name, "bottom") ? 1 : 0.5)};
}

/* Fills the tileset from the document's `root`. Returns false after an error. */
[[nodiscard]] static bool read_tileset(const tileset_reader *reader, const wr_data_node *root) {
    warren_tileset *tileset = reader->tileset;
    if (!wr_data_find_member(root, "tilewidth") || wr_data_find_member(root, "renderorder") ||
        wr_data_find_member(root, "layers") || wr_data_find_member(root, "layer")) {
        return fail_at_node(reader, root,
                            "this is not a Tiled tileset; give a .tsx or .tsj file, which Tiled "
                            "writes with 'Export Tileset As'");
    }
    const wr_data_node *transformations = wr_data_find_member(root, "transformations");
    tileset->allows_horizontal_flip = get_number(wr_data_find_member(transformations, "hflip")) > 0;
    tileset->allows_vertical_flip = get_number(wr_data_find_member(transformations, "vflip")) > 0;
    tileset->allows_rotation = get_number(wr_data_find_member(transformations, "rotate")) > 0;
    tileset->anchor = get_anchor(get_text(root, "objectalignment"));
    return read_integer(reader, root, "tilewidth", 1, MAX_TILE_SIDE, &tileset->tile_width) &&
           read_integer(reader, root, "tileheight", 1, MAX_TILE_SIDE, &tileset->tile_height) &&
           read_list(reader, root, "tiles", "tile", read_tile) &&
           read_list(reader, root, "wangsets", "wangset", read_wang_set);
}

warren_tileset *warren_tileset_open(const warren_data *data, const warren_allocator *allocator,
                                    warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    const wr_data_node *root = wr_data_get_root(data, error);
    const char *path = wr_data_get_file_name(data);
    wr_arena arena = wr_make_arena(allocator);
    warren_tileset *tileset = root ? WR_NEW_ZEROED(&arena, warren_tileset, 1) : NULL;
    bool ok = tileset && (tileset->path = wr_copy_text(&arena, path, strlen(path))) &&
              read_tileset(&(tileset_reader){tileset, &arena, error}, root);
    wr_error_end(error, ok);
    if (!ok) {
        wr_arena_free(&arena);
        return NULL;
    }
    tileset->arena = arena;
    return tileset;
}

void warren_tileset_free(warren_tileset *tileset) {
    if (tileset) {
        wr_arena_free(&tileset->arena);
    }
}

const char *warren_tileset_get_path(const warren_tileset *tileset) {
    return tileset->path;
}
