/* Writes a Tiled map in XML. */
#include "kinds/level/output/formats.h"

#include "kinds/level/output/tiled/layers.h"

/* Writes a space, the attribute `name` and the quote that starts its value. */
static inline void open_attribute(wr_stream *out, const char *name) {
    wr_put_char(out, ' ');
    wr_put_text(out, name);
    wr_put_text(out, "=\"");
}

/* Writes the attribute `name` with the escaped `value`. */
static inline void write_attribute(wr_stream *out, const char *name, const char *value) {
    open_attribute(out, name);
    wr_put_xml_text(out, value);
    wr_put_char(out, '"');
}

static inline void write_number_attribute(wr_stream *out, const char *name, double value) {
    open_attribute(out, name);
    wr_put_double(out, value);
    wr_put_char(out, '"');
}

static void write_size_attributes(wr_stream *out, double width, double height) {
    write_number_attribute(out, "width", width);
    write_number_attribute(out, "height", height);
}

static void write_tile_size(wr_stream *out, const wr_tiled_map *tiled) {
    write_number_attribute(out, "tilewidth", tiled->tile_size.x);
    write_number_attribute(out, "tileheight", tiled->tile_size.y);
}

static void write_properties(wr_stream *out, const wr_tiled_object *object) {
    wr_put_text(out, "<properties>");
    const warren_custom_value *property = NULL;
    for (size_t i = 0; (property = wr_get_tiled_property(object, i)); i++) {
        wr_put_text(out, "<property");
        write_attribute(out, "name", property->name);
        if (property->type != WARREN_CUSTOM_TEXT) {
            write_attribute(out, "type", wr_get_tiled_type_name(property));
        }
        if (property->type == WARREN_CUSTOM_NUMBER) {
            write_number_attribute(out, "value", property->number);
        } else {
            const char *boolean = property->number != 0 ? "true" : "false";
            write_attribute(out, "value", property->text ? property->text : boolean);
        }
        wr_put_text(out, "/>");
    }
    wr_put_text(out, "</properties>");
}

static void write_outline(wr_stream *out, const wr_ring *outline) {
    wr_put_text(out, "<polygon points=\"");
    for (size_t i = 0; i < outline->count; i++) {
        wr_put_text(out, i > 0 ? " " : "");
        wr_put_double(out, outline->points[i].x);
        wr_put_char(out, ',');
        wr_put_double(out, outline->points[i].y);
    }
    wr_put_text(out, "\"/>");
}

static void write_object(wr_stream *out, const wr_tiled_object *object, size_t id) {
    wr_put_text(out, "<object");
    write_number_attribute(out, "id", (double)id);
    if (*object->name) {
        write_attribute(out, "name", object->name);
    }
    if (*object->type) {
        write_attribute(out, "type", object->type);
    }
    if (object->gid > 0) {
        write_number_attribute(out, "gid", object->gid);
        write_number_attribute(out, "rotation", object->rotation);
    }
    write_number_attribute(out, "x", object->box.left);
    write_number_attribute(out, "y", object->box.top);
    write_size_attributes(out, wr_get_box_width(object->box), wr_get_box_depth(object->box));
    wr_put_char(out, '>');
    if (object->property_count > 0) {
        write_properties(out, object);
    }
    if (object->outline.count > 0) {
        write_outline(out, &object->outline);
    }
    wr_put_text(out, "</object>");
}

/* Writes a `tile` element for each non-blank tile, with a collision shape if it is a wall. */
static void write_tile_definitions(wr_stream *out, const wr_tiled_map *tiled) {
    for (unsigned tile = 0; tile < WR_TILESET_TILE_COUNT; tile++) {
        if (wr_get_tile_type_name(tile)) {
            wr_put_text(out, "  <tile");
            write_number_attribute(out, "id", tile);
            write_attribute(out, "type", wr_get_tile_type_name(tile));
            wr_put_char(out, '>');
            wr_tiled_object description = wr_describe_builtin_tile(tiled, tile);
            if (description.property_count > 0) {
                write_properties(out, &description);
            }
            if (tile < WR_WALL_TILE_COUNT) {
                wr_put_text(out, "<objectgroup draworder=\"index\">");
                write_object(out, &description, 1);
                wr_put_text(out, "</objectgroup>");
            }
            wr_put_text(out, "</tile>\n");
        }
    }
}

/* Writes the `wangsets` element that lets Tiled's terrain brush paint walls. */
static void write_wang_set(wr_stream *out, const wr_tiled_map *tiled) {
    wr_put_text(out,
                "  <wangsets><wangset name=\"walls\" type=\"mixed\" tile=\"-1\">\n"
                "   <wangcolor name=\"wall\" color=\"#9a94a6\" tile=\"-1\" probability=\"1\"/>\n");
    for (unsigned tile = 0; tile < WR_WALL_TILE_COUNT; tile++) {
        wr_put_text(out, "   <wangtile");
        write_number_attribute(out, "tileid", tile);
        wr_put_text(out, " wangid=\"");
        wr_write_wang_id(out, tiled, tile);
        wr_put_text(out, "\"/>\n");
    }
    wr_put_text(out, "  </wangset></wangsets>\n");
}

/* Writes Warren's tileset with the image `file_name`, or a reference to the user's in that file. */
static void write_tileset(wr_stream *out, const wr_tiled_map *tiled, const char *file_name) {
    if (tiled->selector.tileset) {
        wr_put_text(out, " <tileset firstgid=\"1\"");
        write_attribute(out, "source", file_name);
        wr_put_text(out, "/>\n");
        return;
    }
    uint32_t image_width = 0;
    uint32_t image_height = 0;
    warren_tileset_get_image_size((uint32_t)tiled->tile_size.x, &image_width, &image_height);
    wr_put_text(out, " <tileset firstgid=\"1\" name=\"" WR_TILESET_NAME "\"");
    write_tile_size(out, tiled);
    write_number_attribute(out, "tilecount", WR_TILESET_TILE_COUNT);
    write_number_attribute(out, "columns", WR_TILESET_COLUMNS);
    wr_put_text(out, ">\n  <image");
    write_attribute(out, "source", file_name);
    write_size_attributes(out, image_width, image_height);
    wr_put_text(out, "/>\n");
    write_tile_definitions(out, tiled);
    write_wang_set(out, tiled);
    wr_put_text(out, " </tileset>\n");
}

/* Writes `tag` and the attributes `id` and `name`, leaving the start tag open. */
static void open_layer(wr_stream *out, const char *tag, size_t id, const char *name) {
    wr_put_text(out, tag);
    write_number_attribute(out, "id", (double)id);
    write_attribute(out, "name", name);
}

/* Writes the tile layer at `index`. Returns false if allocation fails. */
[[nodiscard]] static bool write_tile_layer(wr_stream *out, const wr_tiled_map *tiled,
                                           size_t index) {
    const wr_tile_layer *layer = &tiled->layers.items[index];
    wr_point offset = wr_get_layer_offset(tiled, layer);
    open_layer(out, " <layer", index + 1, layer->name);
    write_size_attributes(out, tiled->size.x, tiled->size.y);
    if (offset.x != 0) {
        write_number_attribute(out, "offsetx", offset.x);
        write_number_attribute(out, "offsety", offset.y);
    }
    wr_put_text(out, ">\n  <data encoding=\"csv\">");
    bool ok = wr_write_tile_layer(out, tiled, layer);
    wr_put_text(out, "</data>\n </layer>\n");
    return ok;
}

static void write_object_layer(wr_stream *out, const wr_object_layer *layer, size_t id,
                               size_t first_object_id) {
    open_layer(out, " <objectgroup", id, layer->name);
    wr_put_text(out, " draworder=\"index\">");
    for (size_t i = 0; i < layer->objects.count; i++) {
        wr_put_text(out, "\n  ");
        write_object(out, &layer->objects.items[i], first_object_id + i);
    }
    wr_put_text(out, "\n </objectgroup>\n");
}

/* Writes the tile layers and the object layers. Returns false if allocation fails. */
[[nodiscard]] static bool write_layers(wr_stream *out, const wr_tiled_map *tiled) {
    bool ok = true;
    for (size_t i = 0; ok && i < tiled->layers.count; i++) {
        ok = write_tile_layer(out, tiled, i);
    }
    write_object_layer(out, &tiled->objects, tiled->layers.count + 1, 1);
    if (tiled->props.objects.count > 0) {
        write_object_layer(out, &tiled->props, tiled->layers.count + 2,
                           tiled->objects.objects.count + 1);
    }
    return ok;
}

bool wr_write_tmx(const wr_writer *writer) {
    wr_stream *out = writer->out;
    wr_tiled_map tiled;
    if (!wr_build_tiled_map(writer, &tiled)) {
        return false;
    }
    wr_put_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<map version=\"" WR_TILED_VERSION
                     "\" orientation=\"orthogonal\" renderorder=\"right-down\"");
    write_size_attributes(out, tiled.size.x, tiled.size.y);
    write_tile_size(out, &tiled);
    write_number_attribute(out, "infinite", 0);
    write_number_attribute(out, "nextlayerid", (double)wr_count_tiled_layers(&tiled) + 1);
    write_number_attribute(out, "nextobjectid", (double)wr_count_tiled_objects(&tiled) + 1);
    wr_put_text(out, ">\n");
    write_tileset(out, &tiled, writer->options.picture_name);
    bool ok = write_layers(out, &tiled);
    wr_put_text(out, "</map>\n");
    return ok;
}
