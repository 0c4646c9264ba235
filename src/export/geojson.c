#include "export/geojson.h"

#include <warren/regions.h>

#include "export/formats.h"
#include "geometry/cells.h"
#include "geometry/clip.h"
#include "geometry/projection.h"
#include "map/custom_data.h"

/* Returns the decimals that give the largest projected coordinate of `map` fifteen digits. That
 * is far finer than the tolerance, and hides the round-trip error of the projection, so a
 * boundary's own points are written as they were read. */
static int choose_decimal_count(const warren_map *map) {
    wr_point first =
        wr_project_from_map(map->projection, (wr_point){map->bounds.left, map->bounds.top});
    wr_point last =
        wr_project_from_map(map->projection, (wr_point){map->bounds.right, map->bounds.bottom});
    wr_box box = wr_get_segment_bounds((wr_segment){first, last});
    double largest = WR_MAX(WR_MAX(-box.left, box.right), WR_MAX(-box.top, box.bottom));
    int decimal_count = 14;
    while (largest >= 10 && decimal_count > 0) {
        largest /= 10;
        decimal_count--;
    }
    return decimal_count;
}

/* Writes `point` as [x, y], in the boundary's coordinates if the map has a projection. */
static void put_position(wr_geojson *geojson, wr_point point) {
    const wr_projection *projection = geojson->writer->view.map->projection;
    wr_stream *out = geojson->json.out;
    char *text = wr_stream_reserve(out, 2 * WR_MAX_NUMBER_LENGTH + 3);
    *text++ = '[';
    if (projection) {
        point = wr_project_from_map(projection, point);
        if (projection->wraps_longitude) {
            point.x = wr_clamp(point.x - (geojson->is_past_antimeridian ? 2 * WR_ANTIMERIDIAN : 0),
                               -WR_ANTIMERIDIAN, WR_ANTIMERIDIAN);
        }
        text = wr_append_decimal(text, point.x, geojson->decimal_count);
        *text++ = ',';
        text = wr_append_decimal(text, point.y, geojson->decimal_count);
    } else {
        text = wr_append_double(text, point.x);
        *text++ = ',';
        text = wr_append_double(text, point.y);
    }
    *text++ = ']';
    wr_stream_commit(out, text);
}

static void write_position(wr_geojson *geojson, const char *key, wr_point point) {
    wr_json_begin_value(&geojson->json, key);
    put_position(geojson, point);
}

/* Writes `ring` as a closed list of positions. A projection flips y, so then the points are
 * reversed to preserve the winding. */
static void write_ring(wr_geojson *geojson, const wr_ring *ring) {
    bool is_reversed = geojson->writer->view.map->projection != NULL;
    wr_json_open_array(&geojson->json, NULL);
    for (uint32_t i = 0; i < ring->count; i++) {
        write_position(geojson, NULL, ring->points[is_reversed && i > 0 ? ring->count - i : i]);
    }
    write_position(geojson, NULL, ring->points[0]);
    wr_json_close_array(&geojson->json);
}

/* Writes the property "path" of `region`. */
static void write_region_path(wr_geojson *geojson, uint32_t region) {
    const wr_writer *writer = geojson->writer;
    char short_path[128] = "0";
    size_t length = warren_region_path(writer->view.map, region, short_path, sizeof short_path);
    wr_arena_mark mark = wr_arena_get_mark(writer->scratch);
    char *path =
        length < sizeof short_path ? short_path : WR_NEW(writer->scratch, char, length + 1);
    if (path && path != short_path) {
        warren_region_path(writer->view.map, region, path, length + 1);
    }
    geojson->out_of_memory |= !path;
    wr_json_write_text(&geojson->json, "path", path);
    wr_arena_rewind(writer->scratch, mark);
}

void wr_geojson_begin_feature(wr_geojson *geojson, const char *kind, uint32_t region) {
    wr_json_writer *json = &geojson->json;
    wr_json_break_line(json);
    wr_json_open_object(json, NULL);
    wr_json_write_text(json, "type", "Feature");
    wr_json_open_object(json, "properties");
    wr_json_write_text(json, "kind", kind);
    write_region_path(geojson, region);
}

/* Closes the open feature's properties, and opens its geometry of `type`. */
static void open_geometry(wr_json_writer *json, const char *type) {
    wr_json_close_object(json);
    wr_json_open_object(json, "geometry");
    wr_json_write_text(json, "type", type);
}

static void close_feature(wr_json_writer *json) {
    wr_json_close_object(json);
    wr_json_close_object(json);
}

/* Returns the map x of the antimeridian, or INFINITY unless the map's longitudes wrap. RFC 7946
 * recommends that geometry be cut there. */
static double get_antimeridian_x(const wr_geojson *geojson) {
    const wr_projection *projection = geojson->writer->view.map->projection;
    return projection && projection->wraps_longitude
               ? wr_project_to_map(projection, (wr_point){WR_ANTIMERIDIAN, 0}).x
               : INFINITY;
}

/* Writes each component of `shape`, a box or polygon, as an array of rings that is member `key`. */
static void write_components(wr_geojson *geojson, const char *key, const wr_shape *shape) {
    wr_box_outline box_outline;
    const wr_polygon *polygon = wr_get_outline(shape, &box_outline);
    wr_json_open_array(&geojson->json, key);
    for (uint32_t i = 0; i < polygon->ring_count; i++) {
        if (i > 0 && !polygon->rings[i].is_hole) {
            wr_json_close_array(&geojson->json);
            wr_json_open_array(&geojson->json, NULL);
        }
        write_ring(geojson, &polygon->rings[i]);
    }
    wr_json_close_array(&geojson->json);
}

/* Ends the open feature with a Polygon or MultiPolygon: the boxes or polygons `sides`, which lie
 * before and past the antimeridian. */
static void write_polygon(wr_geojson *geojson, const wr_shape sides[2]) {
    wr_json_writer *json = &geojson->json;
    bool has_both = !wr_shape_is_empty(&sides[0]) && !wr_shape_is_empty(&sides[1]);
    int first = !has_both && !wr_shape_is_empty(&sides[1]);
    bool is_multipolygon = has_both || wr_has_multiple_components(&sides[first]);
    open_geometry(json, is_multipolygon ? "MultiPolygon" : "Polygon");
    if (is_multipolygon) {
        wr_json_open_array(json, "coordinates");
    }
    for (int side = first; side <= first + has_both; side++) {
        geojson->is_past_antimeridian = side == 1;
        write_components(geojson, is_multipolygon ? NULL : "coordinates", &sides[side]);
    }
    if (is_multipolygon) {
        wr_json_close_array(json);
    }
    close_feature(json);
}

void wr_geojson_end_shape(wr_geojson *geojson, const wr_shape *shape) {
    wr_arena *scratch = geojson->writer->scratch;
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    wr_workspace workspace = {scratch, scratch, NULL};
    double antimeridian_x = get_antimeridian_x(geojson);
    wr_shape sides[2] = {};
    bool ok = wr_trace_outline(&workspace, shape, &sides[0]);
    if (ok && shape->box.right > antimeridian_x) {
        const wr_shape traced = sides[0];
        ok = wr_cut_by_line(&workspace, &traced, (wr_point){antimeridian_x, 0}, (wr_point){1, 0},
                            sides);
    }
    if (ok) {
        write_polygon(geojson, sides);
    }
    geojson->out_of_memory |= !ok;
    wr_arena_rewind(scratch, mark);
}

void wr_geojson_end_line(wr_geojson *geojson, const wr_point *points, size_t count) {
    wr_json_writer *json = &geojson->json;
    double antimeridian_x = get_antimeridian_x(geojson);
    wr_box bounds = wr_get_point_bounds(points, count);
    bool is_cut = bounds.left < antimeridian_x && bounds.right > antimeridian_x;
    open_geometry(json, is_cut ? "MultiLineString" : "LineString");
    if (is_cut) {
        wr_json_open_array(json, "coordinates");
    }
    wr_json_open_array(json, is_cut ? NULL : "coordinates");
    geojson->is_past_antimeridian = (is_cut ? points[0].x : bounds.right) > antimeridian_x;
    for (size_t i = 0; i < count; i++) {
        if (is_cut && (points[i].x > antimeridian_x) != geojson->is_past_antimeridian) {
            wr_point from = points[i - 1];
            wr_point crossing =
                wr_lerp_points(from, points[i], (antimeridian_x - from.x) / (points[i].x - from.x));
            write_position(geojson, NULL, crossing);
            wr_json_close_array(json);
            wr_json_open_array(json, NULL);
            geojson->is_past_antimeridian = !geojson->is_past_antimeridian;
            write_position(geojson, NULL, crossing);
        }
        write_position(geojson, NULL, points[i]);
    }
    wr_json_close_array(json);
    if (is_cut) {
        wr_json_close_array(json);
    }
    close_feature(json);
}

void wr_geojson_end_point(wr_geojson *geojson, wr_point point) {
    open_geometry(&geojson->json, "Point");
    geojson->is_past_antimeridian = point.x > get_antimeridian_x(geojson);
    write_position(geojson, "coordinates", point);
    close_feature(&geojson->json);
}

void wr_write_leaf_features(wr_geojson *geojson) {
    const warren_map *map = geojson->writer->view.map;
    for (uint32_t i = 0; i < map->tree.count && !geojson->json.out->failed; i++) {
        const wr_region *region = &map->tree.items[i];
        wr_shape shape = wr_get_region_shape(region);
        if (region->child_count > 0 || region->flags & WR_REGION_EMPTY ||
            wr_shape_is_empty(&shape)) {
            continue;
        }
        const wr_element_kind *kind = &map->element_kinds[region->kind];
        wr_geojson_begin_feature(geojson, kind->name, i);
        if (*kind->classes) {
            wr_json_write_text(&geojson->json, "classes", kind->classes);
        }
        if (wr_get_region_data(map, i)) {
            wr_json_write_custom_data(&geojson->json, wr_get_region_data(map, i));
        }
        wr_geojson_end_shape(geojson, &shape);
    }
}

/* Writes the member "crs" in the form of the 2008 specification, which GDAL and QGIS read. */
static void write_crs(wr_json_writer *json, const char *name) {
    wr_json_open_object(json, "crs");
    wr_json_write_text(json, "type", "name");
    wr_json_open_object(json, "properties");
    wr_json_write_text(json, "name", name);
    wr_json_close_object(json);
    wr_json_close_object(json);
}

bool wr_write_geojson(const wr_writer *writer) {
    wr_geojson geojson = {writer, {.out = writer->out}};
    geojson.decimal_count =
        writer->view.map->projection ? choose_decimal_count(writer->view.map) : 0;
    wr_json_open_object(&geojson.json, NULL);
    wr_json_write_text(&geojson.json, "type", "FeatureCollection");
    const wr_projection *projection = writer->view.map->projection;
    if (projection && projection->crs) {
        write_crs(&geojson.json, projection->crs);
    }
    wr_json_open_array(&geojson.json, "features");
    writer->view.map->ops->write_geojson(&geojson);
    wr_json_close_array(&geojson.json);
    wr_json_close_object(&geojson.json);
    wr_put_char(writer->out, '\n');
    return !geojson.out_of_memory;
}
