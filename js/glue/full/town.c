/* Describes towns, and enters their buildings. */
#include <warren/town.h>

#include "glue.h"
#include "value.h"

/* Adds a `TownPart` to the open array. */
static void add_part(const warren_town_part *part) {
    js_open_object(NULL);
    js_add_string("kind", part->kind_name);
    js_add_number("region", part->region);
    js_add_string("name", part->name);
    js_add_string("ground", part->ground);
    js_add_points(part->points, part->point_count);
    js_add_number("width", part->width);
    js_add_number("height", part->height);
    js_close();
}

/* Adds a `PointOfInterest` to the open array. */
static void add_poi(const warren_town_poi *poi) {
    js_open_object(NULL);
    js_add_number("number", poi->number);
    js_add_number("region", poi->region);
    js_add_number("x", poi->point.x);
    js_add_number("y", poi->point.y);
    js_add_string("type", poi->type);
    js_add_string("name", poi->name);
    js_add_string("owner", poi->owner);
    js_add_string("ward", poi->ward);
    js_add_string("note", poi->note);
    js_close();
}

/* Builds an array of `TownPart`. */
EXPORT(bool, js_describe_town_parts, const warren_map *map) {
    js_open_array(NULL);
    warren_town_part part;
    for (size_t i = 0; warren_town_part_at(map, i, &part); i++) {
        add_part(&part);
    }
    js_close();
    return true;
}

/* Builds a `Town` without its parts. */
EXPORT(bool, js_describe_town, const warren_map *map) {
    js_open_object(NULL);
    js_add_string("name", warren_town_name(map));
    js_add_number("enlargement", warren_town_enlargement(map));
    js_open_array("pois");
    warren_town_poi poi;
    for (size_t i = 0; warren_town_poi_at(map, i, &poi); i++) {
        add_poi(&poi);
    }
    js_close();
    js_close();
    return true;
}

EXPORT(warren_map *, js_enter_building, const warren_map *town, const char *selector) {
    return warren_town_enter(town, selector, NULL, &js_error);
}
