/* Writes a town's parts, except its trees, as GeoJSON features. */
#include <warren/town.h>

#include "geometry/polygon.h"
#include "kinds/town/hull.h"
#include "kinds/town/serialize.h"

/* Begins the feature for `part` and writes its properties. */
static void write_properties(wr_geojson *geojson, const warren_town_part *part) {
    const warren_map *map = geojson->writer->view.map;
    wr_json_writer *json = &geojson->json;
    wr_geojson_begin_feature(geojson, part->kind_name, part->region);
    wr_write_optional_text(json, "name", part->name);
    wr_write_optional_text(json, "ground", part->ground);
    if (part->kind == WARREN_TOWN_WARD || part->kind == WARREN_TOWN_BUILDING) {
        wr_json_write_text(json, "element",
                           map->element_kinds[map->tree.items[part->region].kind].name);
    }
    /* In metres on the ground, even if the map is enlarged. */
    if (part->kind == WARREN_TOWN_BUILDING) {
        wr_json_write_decimal(json, "height", part->height * wr_get_town(map)->enlargement, 2);
    } else if (part->points) {
        wr_json_write_decimal(json, "width", part->width * wr_get_town(map)->enlargement, 3);
    }
}

/* Writes a feature of `kind` whose geometry is the outer ring of `count` `corners`. */
static void write_outline(wr_geojson *geojson, warren_town_kind kind, const wr_point *corners,
                          uint32_t count) {
    wr_ring ring = {corners, count, false};
    wr_shape shape = {wr_get_point_bounds(corners, count), &(wr_polygon){&ring, 1}};
    wr_geojson_begin_feature(geojson, wr_town_kind_names[kind], 0);
    wr_geojson_end_shape(geojson, &shape);
}

/* Writes the sea, whose holes are its islands, and the outlines of the piers and the ships. */
static void write_coast(wr_geojson *geojson, const wr_town *town) {
    if (!wr_shape_is_empty(&town->sea)) {
        wr_geojson_begin_feature(geojson, wr_town_kind_names[WARREN_TOWN_SEA], 0);
        wr_write_optional_text(&geojson->json, "name", town->sea_name);
        wr_geojson_end_shape(geojson, &town->sea);
    }
    wr_point corners[WR_HULL_CORNER_COUNT];
    for (size_t i = 0; i < town->piers.count; i++) {
        wr_trace_deck(&town->piers.items[i], corners);
        write_outline(geojson, WARREN_TOWN_PIER, corners, WR_DECK_CORNER_COUNT);
    }
    for (size_t i = 0; i < town->ships.count; i++) {
        wr_trace_hull(&town->ships.items[i], corners);
        write_outline(geojson, WARREN_TOWN_SHIP, corners, WR_HULL_CORNER_COUNT);
    }
}

static void write_pois(wr_geojson *geojson) {
    wr_json_writer *json = &geojson->json;
    warren_town_poi poi;
    for (size_t i = 0; warren_town_poi_at(geojson->writer->view.map, i, &poi); i++) {
        wr_geojson_begin_feature(geojson, "poi", poi.region);
        wr_json_write_integer(json, "number", poi.number);
        wr_write_optional_text(json, "name", poi.name);
        wr_json_write_text(json, "type", poi.type);
        wr_write_optional_text(json, "owner", poi.owner);
        wr_write_optional_text(json, "ward", poi.ward);
        wr_write_optional_text(json, "note", poi.note);
        wr_geojson_end_point(geojson, poi.point);
    }
}

void wr_write_town_features(wr_geojson *geojson) {
    const warren_map *map = geojson->writer->view.map;
    warren_town_part part;
    for (size_t i = 0; warren_town_part_at(map, i, &part) && part.kind < WARREN_TOWN_TREE; i++) {
        write_properties(geojson, &part);
        if (!part.points || part.kind == WARREN_TOWN_RIVER) {
            wr_shape shape =
                part.points ? wr_get_town(map)->water : wr_get_town_shape(map, part.region);
            wr_geojson_end_shape(geojson, &shape);
        } else if (part.point_count > 1) {
            wr_geojson_end_line(geojson, part.points, part.point_count);
        } else {
            wr_geojson_end_point(geojson, part.points[0]);
        }
    }
    write_coast(geojson, wr_get_town(map));
    write_pois(geojson);
}
