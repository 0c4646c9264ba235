/* Writes a Tiled map in JSON. */
#include "kinds/level/output/formats.h"

#include "base/json_writer.h"
#include "kinds/level/output/tiled/layers.h"
#include "map/custom_data.h"

/* Opens a layer object and writes the members that all layers share. */
static void open_layer(wr_json_writer *json, const char *key, const char *type, const char *name,
                       size_t id) {
    wr_json_open_object(json, key);
    wr_json_write_text(json, "type", type);
    wr_json_write_text(json, "name", name);
    wr_json_write_integer(json, "id", (int64_t)id);
    wr_json_write_integer(json, "x", 0);
    wr_json_write_integer(json, "y", 0);
    wr_json_write_integer(json, "opacity", 1);
    wr_json_write_boolean(json, "visible", true);
}

static void write_properties(wr_json_writer *json, const wr_tiled_object *object) {
    wr_json_open_array(json, "properties");
    const warren_custom_value *property = NULL;
    for (size_t i = 0; (property = wr_get_tiled_property(object, i)); i++) {
        wr_json_open_object(json, NULL);
        wr_json_write_text(json, "name", property->name);
        wr_json_write_text(json, "type", wr_get_tiled_type_name(property));
        wr_json_write_custom_value(json, "value", property);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
}

static void write_outline(wr_json_writer *json, const wr_ring *outline) {
    wr_json_open_array(json, "polygon");
    for (size_t i = 0; i < outline->count; i++) {
        wr_json_open_object(json, NULL);
        wr_json_write_double(json, "x", outline->points[i].x);
        wr_json_write_double(json, "y", outline->points[i].y);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
}

static void write_object(wr_json_writer *json, const wr_tiled_object *object, size_t id) {
    wr_json_open_object(json, NULL);
    wr_json_write_integer(json, "id", (int64_t)id);
    wr_json_write_text(json, "name", object->name);
    wr_json_write_text(json, "type", object->type);
    wr_json_write_double(json, "x", object->box.left);
    wr_json_write_double(json, "y", object->box.top);
    wr_json_write_double(json, "width", wr_get_box_width(object->box));
    wr_json_write_double(json, "height", wr_get_box_depth(object->box));
    wr_json_write_integer(json, "rotation", object->rotation);
    if (object->gid > 0) {
        wr_json_write_integer(json, "gid", object->gid);
    }
    wr_json_write_boolean(json, "visible", true);
    if (object->outline.count > 0) {
        write_outline(json, &object->outline);
    }
    if (object->property_count > 0) {
        write_properties(json, object);
    }
    wr_json_close_object(json);
}

/* Writes the `count` entries of `objects` into the open layer, with ids from `first_id`, and
 * closes it. */
static void finish_object_layer(wr_json_writer *json, const wr_tiled_object *objects, size_t count,
                                size_t first_id) {
    wr_json_write_text(json, "draworder", "index");
    wr_json_open_array(json, "objects");
    for (size_t i = 0; i < count; i++) {
        if (count > 1) {
            wr_json_break_line(json);
        }
        write_object(json, &objects[i], first_id + i);
    }
    wr_json_close_array(json);
    wr_json_close_object(json);
}

/* Writes the type and properties of each non-blank tile, and the collision shape of each wall tile.
 */
static void write_tile_definitions(wr_json_writer *json, const wr_tiled_map *tiled) {
    wr_json_open_array(json, "tiles");
    for (unsigned tile = 0; tile < WR_TILESET_TILE_COUNT; tile++) {
        if (wr_get_tile_type_name(tile)) {
            wr_json_break_line(json);
            wr_json_open_object(json, NULL);
            wr_json_write_integer(json, "id", tile);
            wr_json_write_text(json, "type", wr_get_tile_type_name(tile));
            wr_tiled_object description = wr_describe_builtin_tile(tiled, tile);
            if (description.property_count > 0) {
                write_properties(json, &description);
            }
            if (tile < WR_WALL_TILE_COUNT) {
                open_layer(json, "objectgroup", "objectgroup", "", 1);
                finish_object_layer(json, &description, 1, 1);
            }
            wr_json_close_object(json);
        }
    }
    wr_json_close_array(json);
}

/* Writes the Wang set that lets Tiled's terrain brush paint walls. */
static void write_wang_set(wr_json_writer *json, const wr_tiled_map *tiled) {
    wr_json_break_line(json);
    wr_json_begin_value(json, "wangsets");
    wr_put_text(json->out,
                "[{\"name\":\"walls\",\"type\":\"mixed\",\"tile\":-1,\"colors\":"
                "[{\"name\":\"wall\",\"color\":\"#9a94a6\",\"tile\":-1,\"probability\":1}]");
    wr_json_open_array(json, "wangtiles");
    for (unsigned tile = 0; tile < WR_WALL_TILE_COUNT; tile++) {
        wr_json_open_object(json, NULL);
        wr_json_write_integer(json, "tileid", tile);
        wr_json_open_array(json, "wangid");
        wr_write_wang_id(json->out, tiled, tile);
        wr_json_close_array(json);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
    wr_put_text(json->out, "}]");
}

static void write_tile_size(wr_json_writer *json, const wr_tiled_map *tiled) {
    wr_json_write_double(json, "tilewidth", tiled->tile_size.x);
    wr_json_write_double(json, "tileheight", tiled->tile_size.y);
}

/* Writes the members of Warren's tileset, whose image is the file `image_name`. */
static void write_builtin_tileset(wr_json_writer *json, const wr_tiled_map *tiled,
                                  const char *image_name) {
    uint32_t image_width = 0;
    uint32_t image_height = 0;
    warren_tileset_get_image_size((uint32_t)tiled->tile_size.x, &image_width, &image_height);
    wr_json_write_text(json, "name", WR_TILESET_NAME);
    wr_json_write_text(json, "image", image_name);
    wr_json_write_integer(json, "imagewidth", image_width);
    wr_json_write_integer(json, "imageheight", image_height);
    write_tile_size(json, tiled);
    wr_json_write_integer(json, "tilecount", WR_TILESET_TILE_COUNT);
    wr_json_write_integer(json, "columns", WR_TILESET_COLUMNS);
    wr_json_write_integer(json, "margin", 0);
    wr_json_write_integer(json, "spacing", 0);
    write_tile_definitions(json, tiled);
    write_wang_set(json, tiled);
}

/* Writes Warren's tileset with the image `file_name`, or a reference to the user's in that file. */
static void write_tileset(wr_json_writer *json, const wr_tiled_map *tiled, const char *file_name) {
    wr_json_break_line(json);
    wr_json_open_array(json, "tilesets");
    wr_json_open_object(json, NULL);
    wr_json_write_integer(json, "firstgid", WR_FIRST_GID);
    if (tiled->selector.tileset) {
        wr_json_write_text(json, "source", file_name);
    } else {
        write_builtin_tileset(json, tiled, file_name);
    }
    wr_json_close_object(json);
    wr_json_close_array(json);
}

/* Writes the tile layer at `index`. Returns false if allocation fails. */
[[nodiscard]] static bool write_tile_layer(wr_json_writer *json, const wr_tiled_map *tiled,
                                           size_t index) {
    const wr_tile_layer *layer = &tiled->layers.items[index];
    wr_point offset = wr_get_layer_offset(tiled, layer);
    wr_json_break_line(json);
    open_layer(json, NULL, "tilelayer", layer->name, index + 1);
    wr_json_write_integer(json, "width", tiled->size.x);
    wr_json_write_integer(json, "height", tiled->size.y);
    if (offset.x != 0) {
        wr_json_write_double(json, "offsetx", offset.x);
        wr_json_write_double(json, "offsety", offset.y);
    }
    wr_json_open_array(json, "data");
    bool ok = wr_write_tile_layer(json->out, tiled, layer);
    wr_json_close_array(json);
    wr_json_close_object(json);
    return ok;
}

static void write_object_layer(wr_json_writer *json, const wr_object_layer *layer, size_t id,
                               size_t first_object_id) {
    wr_json_break_line(json);
    open_layer(json, NULL, "objectgroup", layer->name, id);
    finish_object_layer(json, layer->objects.items, layer->objects.count, first_object_id);
}

/* Writes the tile layers and the object layers. Returns false if allocation fails. */
[[nodiscard]] static bool write_layers(wr_json_writer *json, const wr_tiled_map *tiled) {
    bool ok = true;
    wr_json_open_array(json, "layers");
    for (size_t i = 0; ok && i < tiled->layers.count; i++) {
        ok = write_tile_layer(json, tiled, i);
    }
    write_object_layer(json, &tiled->objects, tiled->layers.count + 1, 1);
    if (tiled->props.objects.count > 0) {
        write_object_layer(json, &tiled->props, tiled->layers.count + 2,
                           tiled->objects.objects.count + 1);
    }
    wr_json_close_array(json);
    return ok;
}

bool wr_write_tmj(const wr_writer *writer) {
    wr_tiled_map tiled;
    if (!wr_build_tiled_map(writer, &tiled)) {
        return false;
    }
    wr_json_writer json = {.out = writer->out};
    wr_json_open_object(&json, NULL);
    wr_json_write_text(&json, "type", "map");
    wr_json_write_text(&json, "version", WR_TILED_VERSION);
    wr_json_write_text(&json, "orientation", "orthogonal");
    wr_json_write_text(&json, "renderorder", "right-down");
    wr_json_write_integer(&json, "width", tiled.size.x);
    wr_json_write_integer(&json, "height", tiled.size.y);
    write_tile_size(&json, &tiled);
    wr_json_write_boolean(&json, "infinite", false);
    wr_json_write_integer(&json, "nextlayerid", (int64_t)wr_count_tiled_layers(&tiled) + 1);
    wr_json_write_integer(&json, "nextobjectid", (int64_t)wr_count_tiled_objects(&tiled) + 1);
    bool ok = write_layers(&json, &tiled);
    write_tileset(&json, &tiled, writer->options.picture_name);
    wr_json_close_object(&json);
    wr_put_char(writer->out, '\n');
    return ok;
}
