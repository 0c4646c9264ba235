#include "layout/boundary/geojson_reader.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"

constexpr int MAX_POINT_COUNT = 2000000;

typedef struct boundary_reader {
    wr_arena *arena;
    warren_error *error;
    const char *file;
    size_t feature; /* The current feature, from 1; 0 outside a collection. */
    wr_source_outline *outline;
    char code_name[sizeof "EPSG:" + WR_MAX_NUMBER_LENGTH]; /* Storage for find_crs_name. */
} boundary_reader;

/* Reports `problem` at the line of `node`, which may be NULL, and names the current feature.
 * Returns false. */
[[nodiscard]] static bool fail_at_node(const boundary_reader *reader, const wr_data_node *node,
                                       const char *problem) {
    char prefix[48] = "";
    if (reader->feature > 0) {
        snprintf(prefix, sizeof prefix, "feature %lu: ", (unsigned long)reader->feature);
    }
    return wr_fail_in_file(reader->error, reader->file, node ? node->line : 0, "%s%s", prefix,
                           problem);
}

static bool is_array(const wr_data_node *node) {
    return node && node->type == WR_DATA_ARRAY;
}

/* Appends the GeoJSON `position` to the points. Like every read_ function, it returns false
 * after an error. */
[[nodiscard]] static bool read_position(boundary_reader *reader, const wr_data_node *position) {
    if (!is_array(position) || position->count < 2 || position->items[0].type != WR_DATA_NUMBER ||
        position->items[1].type != WR_DATA_NUMBER) {
        return fail_at_node(
            reader, position,
            "a position must be two numbers, as in [13.4, 52.5]; a Polygon's coordinates "
            "are a list of rings of them, and a MultiPolygon's a list of those");
    }
    wr_point point = {position->items[0].number, position->items[1].number};
    if (!(fabs(point.x) <= WR_MAX_LENGTH && fabs(point.y) <= WR_MAX_LENGTH)) {
        return fail_at_node(reader, position, "a coordinate exceeds the limit of 1000000000");
    }
    if (reader->outline->points.count == MAX_POINT_COUNT) {
        return wr_fail(reader->error, WARREN_ERROR_LIMIT,
                       "the boundary in '%s' has more than %d points; simplify it", reader->file,
                       MAX_POINT_COUNT);
    }
    return WR_PUSH(reader->arena, &reader->outline->points, point);
}

/* Appends the positions of `ring`, and a ring that counts them. */
[[nodiscard]] static bool read_ring(boundary_reader *reader, const wr_data_node *ring,
                                    bool is_hole) {
    if (!is_array(ring)) {
        return fail_at_node(reader, ring, "a ring must be a list of positions");
    }
    for (size_t i = 0; i < ring->count; i++) {
        if (!read_position(reader, &ring->items[i])) {
            return false;
        }
    }
    return WR_PUSH(reader->arena, &reader->outline->rings,
                   (wr_ring){NULL, (uint32_t)ring->count, is_hole});
}

/* Appends the `rings` of a polygon; all but the first are holes. */
[[nodiscard]] static bool read_polygon(boundary_reader *reader, const wr_data_node *rings) {
    if (!is_array(rings)) {
        return fail_at_node(reader, rings, "a polygon needs \"coordinates\", a list of rings");
    }
    for (size_t i = 0; i < rings->count; i++) {
        if (!read_ring(reader, &rings->items[i], i > 0)) {
            return false;
        }
    }
    return true;
}

/* Appends the polygons in any GeoJSON `object`. WR_MAX_DATA_DEPTH bounds the recursion. */
[[nodiscard]] static bool read_object(boundary_reader *reader, const wr_data_node *object);

/* Reads the next `feature` of a collection, counting it for error messages. */
[[nodiscard]] static bool read_feature(boundary_reader *reader, const wr_data_node *feature) {
    reader->feature++;
    return read_object(reader, feature);
}

/* Calls `read_item` for each item of the array that is member `key` of `object`. */
[[nodiscard]] static bool
read_member_items(boundary_reader *reader, const wr_data_node *object, const char *key,
                  bool (*read_item)(boundary_reader *, const wr_data_node *)) {
    const wr_data_node *list = wr_data_find_member(object, key);
    if (!is_array(list)) {
        char problem[64];
        snprintf(problem, sizeof problem, "\"%s\" is missing, or is not a list", key);
        return fail_at_node(reader, object, problem);
    }
    for (size_t i = 0; i < list->count; i++) {
        if (!read_item(reader, &list->items[i])) {
            return false;
        }
    }
    return true;
}

/* Returns whether the "type" member of `object` is `name`, ignoring case. */
static bool has_type(const wr_data_node *object, const char *name) {
    const wr_data_node *type = wr_data_find_member(object, "type");
    return type && type->type == WR_DATA_TEXT &&
           wr_is_equal_ignoring_case(type->text, type->count, name);
}

/* Returns the name in the "crs" member `crs`, in the forms of the 2008 specification and of its
 * draft, or NULL if it has none. */
static const char *find_crs_name(boundary_reader *reader, const wr_data_node *crs) {
    const wr_data_node *properties = wr_data_find_member(crs, "properties");
    const wr_data_node *code = wr_data_find_member(properties, "code");
    if (code && code->type == WR_DATA_NUMBER) {
        char *name = strcpy(reader->code_name, "EPSG:");
        *wr_append_decimal(name + strlen(name), code->number, 0) = '\0';
        return name;
    }
    const wr_data_node *name =
        crs->type == WR_DATA_TEXT ? crs : wr_data_find_member(properties, "name");
    return name && name->type == WR_DATA_TEXT ? name->text : NULL;
}

/* Records the system that `object` declares, if it declares one. */
[[nodiscard]] static bool read_crs(boundary_reader *reader, const wr_data_node *object) {
    const wr_data_node *crs = wr_data_find_member(object, "crs");
    if (!crs || crs->type == WR_DATA_NULL) {
        return true;
    }
    const char *name = find_crs_name(reader, crs);
    if (!name) {
        return fail_at_node(reader, crs,
                            "\"crs\" must name its system, as in {\"type\": \"name\", "
                            "\"properties\": {\"name\": \"EPSG:27700\"}}");
    }
    if (!reader->outline->crs) {
        reader->outline->crs = wr_copy_text(reader->arena, name, strlen(name));
        return reader->outline->crs != NULL;
    }
    return strcmp(reader->outline->crs, name) == 0 ||
           fail_at_node(reader, crs,
                        "this \"crs\" differs from an earlier one; convert the file to one system, "
                        "as ogr2ogr does");
}

static bool read_object(boundary_reader *reader, const wr_data_node *object) {
    static const char *const TYPES_WITHOUT_AREA[] = {"Point", "MultiPoint", "LineString",
                                                     "MultiLineString"};
    if (!read_crs(reader, object)) {
        return false;
    }
    if (has_type(object, "FeatureCollection")) {
        return read_member_items(reader, object, "features", read_feature);
    }
    if (has_type(object, "Feature")) {
        const wr_data_node *geometry = wr_data_find_member(object, "geometry");
        return !geometry || geometry->type == WR_DATA_NULL || read_object(reader, geometry);
    }
    if (has_type(object, "GeometryCollection")) {
        return read_member_items(reader, object, "geometries", read_object);
    }
    if (has_type(object, "MultiPolygon")) {
        return read_member_items(reader, object, "coordinates", read_polygon);
    }
    if (has_type(object, "Polygon")) {
        return read_polygon(reader, wr_data_find_member(object, "coordinates"));
    }
    for (size_t i = 0; i < WR_COUNT_OF(TYPES_WITHOUT_AREA); i++) {
        if (has_type(object, TYPES_WITHOUT_AREA[i])) {
            return true;
        }
    }
    return fail_at_node(
        reader, object,
        has_type(object, "Topology")
            ? "this is TopoJSON; convert it to GeoJSON, as ogr2ogr does"
            : "this is not GeoJSON: its \"type\" must be Polygon, MultiPolygon, Feature "
              "or a collection");
}

bool wr_read_source_outline(const wr_file *file, wr_arena *arena, wr_source_outline *outline,
                            warren_error *error) {
    *outline = (wr_source_outline){};
    boundary_reader reader = {
        .arena = arena, .error = error, .file = file->path, .outline = outline};
    if (!read_object(&reader, file->root)) {
        return false;
    }
    if (outline->points.count == 0) {
        return wr_fail_in_file(
            error, file->path, 0,
            "there is no Polygon or MultiPolygon in it; points and lines enclose nothing");
    }
    const wr_point *points = outline->points.items;
    for (size_t i = 0; i < outline->rings.count; i++) {
        outline->rings.items[i].points = points;
        points += outline->rings.items[i].count;
    }
    return true;
}
