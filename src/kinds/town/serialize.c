/* Writes and reads a town's part of the saved map. */
#include <warren/town.h>

#include <string.h>

#include "base/limits.h"
#include "kinds/town/serialize.h"
#include "map/json_values.h"

const char *const wr_town_kind_names[] = {"ward",   "block",  "lot",    "building", "river",
                                          "street", "bridge", "wall",   "tower",    "gate",
                                          "tree",   "sea",    "island", "pier",     "ship"};
static_assert(WR_COUNT_OF(wr_town_kind_names) == WARREN_TOWN_SHIP + 1);
const char *const wr_ground_names[] = {"yard",  "garden", "square",  "market", "park",
                                       "field", "meadow", "orchard", "wood"};
const char *const wr_building_use_names[] = {"house", "inn",   "shop", "smithy",   "temple",
                                             "manor", "tower", "keep", "guildhall"};

wr_building_use wr_get_default_use(const char *element_name) {
    for (wr_building_use use = 0; use < WR_USE_COUNT; use++) {
        if (strcmp(element_name, wr_building_use_names[use]) == 0) {
            return use;
        }
    }
    return WR_USE_HOUSE;
}

/* Returns the default use of the building at index `region` of `map`. */
static wr_building_use get_region_default_use(const warren_map *map, uint32_t region) {
    return wr_get_default_use(map->element_kinds[map->tree.items[region].kind].name);
}

/* Opens an object on a new line, as the next item of an array. */
static void begin_item(wr_json_writer *json) {
    wr_json_break_line(json);
    wr_json_open_object(json, NULL);
}

void wr_write_optional_text(wr_json_writer *json, const char *key, const char *text) {
    if (text) {
        wr_json_write_text(json, key, text);
    }
}

static void write_optional_color(wr_json_writer *json, warren_color color) {
    if (color) {
        wr_json_write_color(json, "color", color);
    }
}

static void write_parcel(wr_json_writer *json, const wr_parcel *parcel) {
    begin_item(json);
    wr_json_write_text(json, "kind", wr_town_kind_names[parcel->kind]);
    wr_json_write_integer(json, "region", parcel->region);
    if (parcel->kind == WR_BLOCK) {
        wr_json_write_text(json, "ground", wr_ground_names[parcel->ground]);
    }
    write_optional_color(json, parcel->color);
    wr_write_optional_text(json, "name", parcel->name);
    wr_json_close_object(json);
}

static void write_building(wr_json_writer *json, const warren_map *map,
                           const wr_building *building) {
    begin_item(json);
    wr_json_write_integer(json, "region", building->region);
    wr_json_write_double(json, "height", building->height);
    write_optional_color(json, building->color);
    if (building->use != get_region_default_use(map, building->region)) {
        wr_json_write_text(json, "use", wr_building_use_names[building->use]);
    }
    wr_json_open_array(json, "wings");
    for (const wr_wing *wing = building->wings; wing < building->wings + building->wing_count;
         wing++) {
        wr_json_open_object(json, NULL);
        wr_json_write_points(json, "outline", wing->outline.points, wing->outline.count);
        wr_json_write_points(json, "ridge", (wr_point[]){wing->ridge.from, wing->ridge.to}, 2);
        wr_json_write_double(json, "height", wing->height);
        wr_json_write_boolean(json, "hipped", wing->is_hipped);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
    wr_json_close_object(json);
}

static void write_path(wr_json_writer *json, const char *key, const wr_town_path *path) {
    wr_json_break_line(json);
    wr_json_open_object(json, key);
    wr_json_write_integer(json, "region", path->region);
    wr_json_write_double(json, "width", path->width);
    wr_write_optional_text(json, "name", path->name);
    wr_json_write_points(json, "points", path->points, path->count);
    wr_json_close_object(json);
}

static void write_paths(wr_json_writer *json, const char *key, const wr_town_paths *paths) {
    wr_json_open_array(json, key);
    for (size_t i = 0; i < paths->count; i++) {
        write_path(json, NULL, &paths->items[i]);
    }
    wr_json_close_array(json);
}

static void write_circles(wr_json_writer *json, const char *key, const wr_town_circles *circles) {
    wr_json_open_array(json, key);
    for (size_t i = 0; i < circles->count; i++) {
        begin_item(json);
        wr_json_write_point(json, "center", circles->items[i].center);
        wr_json_write_double(json, "radius", circles->items[i].radius);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
}

static void write_pois(wr_json_writer *json, const wr_town *town) {
    wr_json_open_array(json, "pois");
    for (size_t i = 0; i < town->pois.count; i++) {
        const wr_poi *poi = &town->pois.items[i];
        begin_item(json);
        wr_json_write_integer(json, "building", poi->building);
        wr_json_write_point(json, "point", poi->point);
        wr_write_optional_text(json, "name", poi->name);
        wr_write_optional_text(json, "owner", poi->owner);
        wr_write_optional_text(json, "ward", poi->ward);
        wr_write_optional_text(json, "note", poi->note);
        wr_json_close_object(json);
    }
    wr_json_close_array(json);
}

/* Writes `water` as the member `key`, unless it is empty. */
static void write_water(wr_json_writer *json, const char *key, const wr_shape *water,
                        const char *name) {
    if (!wr_shape_is_empty(water)) {
        wr_json_open_object(json, key);
        wr_write_optional_text(json, "name", name);
        wr_json_write_shape(json, water);
        wr_json_close_object(json);
    }
}

void wr_serialize_town(wr_json_writer *json, const warren_map *map) {
    const wr_town *town = wr_get_town(map);
    wr_json_open_object(json, "town");
    wr_write_optional_text(json, "name", town->name);
    wr_json_write_double(json, "enlargement", town->enlargement);
    wr_json_write_boolean(json, "labels", town->has_labels);
    wr_json_open_array(json, "parcels");
    for (size_t i = 0; i < town->parcels.count; i++) {
        write_parcel(json, &town->parcels.items[i]);
    }
    wr_json_close_array(json);
    wr_json_open_array(json, "buildings");
    for (size_t i = 0; i < town->buildings.count; i++) {
        write_building(json, map, &town->buildings.items[i]);
    }
    wr_json_close_array(json);
    write_paths(json, "streets", &town->streets);
    write_paths(json, "bridges", &town->bridges);
    write_paths(json, "walls", &town->walls);
    write_circles(json, "towers", &town->towers);
    write_circles(json, "gates", &town->gates);
    write_circles(json, "trees", &town->trees);
    if (town->river.count > 0) {
        write_path(json, "river", &town->river);
    }
    write_water(json, "water", &town->water, NULL);
    write_water(json, "sea", &town->sea, town->sea_name);
    if (town->piers.count + town->ships.count > 0) {
        write_paths(json, "piers", &town->piers);
        write_paths(json, "ships", &town->ships);
    }
    if (town->pois.count > 0) {
        write_pois(json, town);
    }
    wr_json_close_object(json);
}

typedef void item_reader(wr_deserializer *reader, const wr_data_node *saved, void *item);

/* Returns the objects of `array` as items of `size` bytes, each read by `read_item`, and stores
 * their number in `*count`. After a failure the count is 0. */
static void *read_items(wr_deserializer *reader, const wr_data_node *array, size_t size,
                        item_reader *read_item, size_t *count) {
    char *items = wr_deserializer_allocate(reader, array->count, size);
    for (size_t i = 0; i < array->count && !reader->failed; i++) {
        read_item(reader, wr_read_object(reader, &array->items[i], NULL), items + i * size);
    }
    *count = reader->failed ? 0 : array->count;
    return items;
}

#define READ_LIST(reader, saved, key, read_item, list)                                             \
    ((list)->items = read_items(reader, wr_read_array(reader, saved, key, 0, WR_DEFAULT_BUDGET),   \
                                sizeof *(list)->items, read_item, &(list)->count))

/* Returns the member "region" of `saved`, which must be the index of a box or a polygon. */
static uint32_t read_region(wr_deserializer *reader, const wr_data_node *saved) {
    uint32_t region = wr_read_index(reader, saved, "region", reader->map->tree.count);
    wr_check_member(reader, !wr_get_town_shape(reader->map, region).cells, saved, "region",
                    "must be a box or a polygon");
    return region;
}

static double read_length(wr_deserializer *reader, const wr_data_node *saved, const char *key) {
    return wr_read_number(reader, saved, key, 0, WR_MAX_LENGTH);
}

static warren_color read_optional_color(wr_deserializer *reader, const wr_data_node *saved) {
    return wr_has_member(saved, "color") ? wr_read_color(reader, saved, "color") : 0;
}

static void read_parcel(wr_deserializer *reader, const wr_data_node *saved, void *item) {
    wr_parcel *parcel = item;
    parcel->kind = (wr_parcel_kind)wr_read_keyword(reader, saved, "kind", wr_town_kind_names,
                                                   WR_PARCEL_KIND_COUNT);
    parcel->region = read_region(reader, saved);
    if (parcel->kind == WR_BLOCK) {
        parcel->ground =
            (wr_ground)wr_read_keyword(reader, saved, "ground", wr_ground_names, WR_GROUND_COUNT);
    }
    parcel->color = read_optional_color(reader, saved);
    parcel->name = wr_read_optional_text(reader, saved, "name");
}

static void read_wing(wr_deserializer *reader, const wr_data_node *saved, void *item) {
    wr_wing *wing = item;
    uint32_t count = 0;
    wing->outline.points = wr_read_points(reader, saved, "outline", 3, &wing->outline.count);
    const wr_point *ridge = wr_read_points(reader, saved, "ridge", 2, &count);
    wing->ridge = count > 0 ? (wr_segment){ridge[0], ridge[count - 1]} : (wr_segment){0};
    wing->height = read_length(reader, saved, "height");
    wing->is_hipped = wr_read_boolean(reader, saved, "hipped");
}

static void read_building(wr_deserializer *reader, const wr_data_node *saved, void *item) {
    constexpr int MAX_WINGS = 1000;
    wr_building *building = item;
    size_t count = 0;
    building->region = read_region(reader, saved);
    building->height = read_length(reader, saved, "height");
    building->color = read_optional_color(reader, saved);
    if (wr_has_member(saved, "use")) {
        building->use = (wr_building_use)wr_read_keyword(reader, saved, "use",
                                                         wr_building_use_names, WR_USE_COUNT);
    } else {
        building->use = get_region_default_use(reader->map, building->region);
    }
    building->wings = read_items(reader, wr_read_array(reader, saved, "wings", 1, MAX_WINGS),
                                 sizeof(wr_wing), read_wing, &count);
    building->wing_count = (uint32_t)count;
}

static void read_path(wr_deserializer *reader, const wr_data_node *saved, void *item) {
    wr_town_path *path = item;
    path->region = read_region(reader, saved);
    path->width = read_length(reader, saved, "width");
    path->name = wr_read_optional_text(reader, saved, "name");
    path->points = wr_read_points(reader, saved, "points", 2, &path->count);
}

static void read_circle(wr_deserializer *reader, const wr_data_node *saved, void *item) {
    wr_town_circle *circle = item;
    circle->center = wr_read_point(reader, saved, "center");
    circle->radius = read_length(reader, saved, "radius");
}

/* The town's buildings must have been read. */
static void read_poi(wr_deserializer *reader, const wr_data_node *saved, void *item) {
    const wr_town *town = reader->map->data;
    wr_poi *poi = item;
    poi->building = wr_read_index(reader, saved, "building", town->buildings.count);
    poi->point = wr_read_point(reader, saved, "point");
    poi->name = wr_read_optional_text(reader, saved, "name");
    poi->owner = wr_read_optional_text(reader, saved, "owner");
    poi->ward = wr_read_optional_text(reader, saved, "ward");
    poi->note = wr_read_optional_text(reader, saved, "note");
}

/* Returns the shape in the member `key` of `saved`, which is empty if that is absent. */
static wr_shape read_water(wr_deserializer *reader, const wr_data_node *saved, const char *key) {
    if (!wr_has_member(saved, key)) {
        return (wr_shape){};
    }
    wr_shape water = wr_read_shape(reader, wr_read_object(reader, saved, key));
    wr_check_member(reader, !water.cells, saved, key, "must be a box or a polygon");
    return water;
}

void wr_deserialize_town(wr_deserializer *reader) {
    const wr_data_node *saved = wr_read_object(reader, reader->root, "town");
    if (reader->failed) {
        return;
    }
    wr_town *town = reader->map->data = WR_DESERIALIZER_NEW(reader, wr_town, 1);
    if (!town) {
        return;
    }
    town->name = wr_read_optional_text(reader, saved, "name");
    town->enlargement = wr_read_number(reader, saved, "enlargement", 1, WR_MAX_SAVED_LENGTH);
    town->has_labels = wr_read_boolean(reader, saved, "labels");
    READ_LIST(reader, saved, "parcels", read_parcel, &town->parcels);
    READ_LIST(reader, saved, "buildings", read_building, &town->buildings);
    READ_LIST(reader, saved, "streets", read_path, &town->streets);
    READ_LIST(reader, saved, "bridges", read_path, &town->bridges);
    READ_LIST(reader, saved, "walls", read_path, &town->walls);
    READ_LIST(reader, saved, "towers", read_circle, &town->towers);
    READ_LIST(reader, saved, "gates", read_circle, &town->gates);
    READ_LIST(reader, saved, "trees", read_circle, &town->trees);
    if (wr_has_member(saved, "river")) {
        read_path(reader, wr_read_object(reader, saved, "river"), &town->river);
    }
    town->water = read_water(reader, saved, "water");
    town->sea = read_water(reader, saved, "sea");
    if (wr_has_member(saved, "sea")) {
        town->sea_name =
            wr_read_optional_text(reader, wr_read_object(reader, saved, "sea"), "name");
    }
    READ_LIST(reader, saved, "piers", read_path, &town->piers);
    READ_LIST(reader, saved, "ships", read_path, &town->ships);
    READ_LIST(reader, saved, "pois", read_poi, &town->pois);
}
