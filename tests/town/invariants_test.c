/* Checks the geometric invariants of towns through the public API, using GEOS as the oracle. */
#include <math.h>

#include <warren/town.h>

#include "base/interner.h"
#include "base/union_find.h"
#include "geometry/measure.h"
#include "geometry/projection.h"
#include "kinds/town/town.h"
#include "support/geos.h"

typedef struct town_item {
    warren_town_part part;
    const GEOSGeometry *geometry;
} town_item;

typedef struct town_model {
    const warren_map *map;
    char context[200];
    town_item *items;
    size_t count;
    size_t counts[WARREN_TOWN_SHIP + 1];
    size_t poi_count;
    const GEOSGeometry *water; /* The river and the sea. */
    GEOSSTRtree *index;        /* The obstacles to a building, inflated by their widths. */
} town_model;

#define expect(town_model, condition, message, item)                                               \
    if (!(condition)) {                                                                            \
        fail_msg("%s: %s (%s %u)", (town_model)->context, message, (item)->part.kind_name,         \
                 (item)->part.region);                                                             \
    }

static const GEOSGeometry *get_region_geometry(const town_model *town, uint32_t region) {
    wr_shape shape = wr_get_town_shape(town->map, region);
    return geos_from_valid_shape(&shape, town->context);
}

static double compute_distance(const GEOSGeometry *a, const GEOSGeometry *b) {
    double distance = 0;
    assert_true(GEOSDistance(a, b, &distance));
    return distance;
}

/* Converts each part of the town except the trees to a GEOS geometry, and indexes the obstacles. */
static void load_items(town_model *town) {
    warren_town_part part;
    while (warren_town_part_at(town->map, town->count, &part) && part.kind != WARREN_TOWN_TREE) {
        town->count++;
    }
    town->items = calloc(town->count + 1, sizeof *town->items);
    get_region_geometry(town, 0);
    const wr_town *data = wr_get_town(town->map);
    town->water = geos_unite(
        (const GEOSGeometry *[]){geos_from_shape(&data->water), geos_from_shape(&data->sea)}, 2);
    town->index = GEOSSTRtree_create(10);
    for (town_item *item = town->items; item < town->items + town->count; item++) {
        warren_town_part_at(town->map, (size_t)(item - town->items), &item->part);
        part = item->part;
        town->counts[part.kind]++;
        if (part.kind == WARREN_TOWN_RIVER) {
            item->geometry = geos_from_valid_shape(&wr_get_town(town->map)->water, town->context);
            item->part.width = 0;
        } else if (part.point_count == 1) {
            item->geometry =
                geos_retain(GEOSGeom_createPointFromXY(part.points->x, part.points->y));
        } else {
            item->geometry = part.points ? geos_from_line(part.points, part.point_count)
                                         : get_region_geometry(town, part.region);
        }
        if (part.kind >= WARREN_TOWN_LOT) {
            const GEOSGeometry *bounds = geos_retain(GEOSEnvelope(item->geometry));
            GEOSSTRtree_insert(
                town->index,
                part.points ? geos_retain(GEOSBuffer(bounds, part.width + 6, 1)) : bounds, item);
        }
    }
}

typedef struct neighbours {
    const town_item *items[20000];
    size_t count;
} neighbours;

static void add_neighbour(void *found, void *list) {
    neighbours *near = list;
    if (near->count >= WR_COUNT_OF(near->items)) {
        fail_msg("more than %zu neighbours", near->count);
    } else {
        near->items[near->count++] = found;
    }
}

/* Returns the indexed items whose bounds intersect `geometry`, valid until the next call. */
static const neighbours *find_neighbours(const town_model *town, const GEOSGeometry *geometry) {
    static neighbours near;
    near.count = 0;
    GEOSSTRtree_query(town->index, geometry, add_neighbour, &near);
    return &near;
}

/* Checks that `building` is inside a lot on a street, and overlaps nothing. */
static void check_building(const town_model *town, const town_item *building) {
    const wr_region *regions = town->map->tree.items;
    const GEOSGeometry *lot = get_region_geometry(town, regions[building->part.region].parent);
    expect(town, GEOSGetNumGeometries(building->geometry) == 1, "is not one polygon", building);
    expect(town, GEOSContains(lot, building->geometry) == 1, "leaves its lot", building);
    expect(town, geos_get_area(building->geometry) >= 11.9, "is under the minimum area", building);
    double street_gap = INFINITY;
    const neighbours *near = find_neighbours(town, lot);
    for (size_t i = 0; i < near->count; i++) {
        const town_item *other = near->items[i];
        if (other->part.kind == WARREN_TOWN_BUILDING) {
            expect(town,
                   other <= building || GEOSIntersects(other->geometry, building->geometry) == 0,
                   "meets another", building);
        } else if (other->part.kind > WARREN_TOWN_BUILDING) {
            double gap =
                compute_distance(other->geometry, building->geometry) - other->part.width / 2;
            expect(town, gap > 0 || other->part.kind == WARREN_TOWN_GATE, "has a building on it",
                   other);
        }
        if (other->part.kind == WARREN_TOWN_STREET) {
            street_gap =
                fmin(street_gap, compute_distance(other->geometry, lot) - other->part.width / 2);
        }
    }
    expect(town, street_gap < 0.5, "is on a lot that no street reaches", building);
}

/* Checks that every part of `street` that is in `water` is on a bridge. */
static void check_bridged(const town_model *town, const town_item *street,
                          const GEOSGeometry *water) {
    const GEOSGeometry *crossing = geos_intersect(water, street->geometry);
    for (const town_item *other = town->items; other < town->items + town->count; other++) {
        if (other->part.kind == WARREN_TOWN_BRIDGE) {
            crossing = geos_subtract(crossing, geos_retain(GEOSBuffer(other->geometry, 0.5, 1)));
        }
    }
    double unbridged = 0;
    GEOSLength(crossing, &unbridged);
    expect(town, unbridged < 0.01, "is in the water with no bridge", street);
}

/* Checks that `street` crosses walls only at gates, and the river only on bridges. */
static void check_crossings(const town_model *town, const town_item *street) {
    const neighbours *near = find_neighbours(town, street->geometry);
    for (size_t i = 0; i < near->count; i++) {
        const town_item *other = near->items[i];
        if (other->part.kind == WARREN_TOWN_WALL) {
            expect(town, GEOSIntersects(other->geometry, street->geometry) == 0,
                   "meets a wall where there is no gate", street);
        } else if (other->part.kind == WARREN_TOWN_RIVER &&
                   GEOSIntersects(other->geometry, street->geometry)) {
            check_bridged(town, street, other->geometry);
        }
    }
}

/* Streets must share exact points, so that any routing program finds the junctions. */
static void check_network(const town_model *town) {
    wr_arena arena = wr_make_arena(NULL);
    wr_interner points = {0};
    wr_union_find components;
    assert_true(wr_union_find_init(&components, &arena, 200000));
    for (const town_item *street = town->items; street < town->items + town->count; street++) {
        for (size_t i = 1; street->part.kind == WARREN_TOWN_STREET && i < street->part.point_count;
             i++) {
            uint32_t from =
                wr_intern_string(&points, &arena, &street->part.points[i - 1], sizeof(wr_point));
            uint32_t to =
                wr_intern_string(&points, &arena, &street->part.points[i], sizeof(wr_point));
            expect(town, from != to && street->part.width > 0, "has a segment of zero size",
                   street);
            wr_unite_sets(&components, from, to);
        }
    }
    expect(town, wr_get_set_size(&components, 0) == points.list.count,
           "the streets are not connected", town->items);
    wr_arena_free(&arena);
}

/* Checks that the lots of each block are inside it, and have no more area than it. */
static void check_lots(const town_model *town) {
    const GEOSGeometry *block = NULL;
    double remaining_area = 0;
    for (const town_item *item = town->items; item < town->items + town->count; item++) {
        if (item->part.kind == WARREN_TOWN_BLOCK) {
            block = geos_retain(GEOSBuffer(item->geometry, 0.001, 1));
            remaining_area = geos_get_area(block);
        } else if (item->part.kind == WARREN_TOWN_LOT) {
            remaining_area -= geos_get_area(item->geometry);
            expect(town, remaining_area >= 0 && GEOSCovers(block, item->geometry) == 1,
                   "leaves its block", item);
        }
    }
}

/* Checks that no building or wall is in the sea, that each pier joins the land to the sea, and that
 * each ship floats clear of the piers and the other ships. */
static void check_coast(town_model *town) {
    const wr_town *data = wr_get_town(town->map);
    if (wr_shape_is_empty(&data->sea)) {
        assert_int_equal(data->piers.count + data->ships.count, 0);
        return;
    }
    const GEOSGeometry *sea = geos_from_valid_shape(&data->sea, town->context);
    const GEOSGeometry *land = geos_subtract(get_region_geometry(town, 0), town->water);
    const GEOSPreparedGeometry *prepared = GEOSPrepare(sea);
    for (const town_item *item = town->items; item < town->items + town->count; item++) {
        warren_town_kind kind = item->part.kind;
        if (kind == WARREN_TOWN_BUILDING || kind == WARREN_TOWN_BLOCK || kind == WARREN_TOWN_WALL) {
            expect(town, GEOSPreparedIntersects(prepared, item->geometry) == 0, "is in the sea",
                   item);
        } else if (kind == WARREN_TOWN_STREET && GEOSPreparedIntersects(prepared, item->geometry)) {
            check_bridged(town, item, sea);
        }
    }
    GEOSPreparedGeom_destroy(prepared);
    const GEOSGeometry *outlines[200];
    size_t count = 0;
    town_item item;
    for (size_t i = town->count; warren_town_part_at(town->map, i, &item.part); i++) {
        town->counts[item.part.kind]++;
        if (item.part.kind < WARREN_TOWN_PIER) {
            continue;
        }
        const GEOSGeometry *line = geos_from_line(item.part.points, item.part.point_count);
        const GEOSGeometry *outline = geos_retain(GEOSBufferWithStyle(
            line, item.part.width / 2, 1, GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_BEVEL, 1));
        expect(town,
               item.part.kind == WARREN_TOWN_SHIP
                   ? GEOSContains(sea, outline) == 1
                   : GEOSIntersects(land, line) == 1 && GEOSIntersects(sea, line) == 1,
               "is not where it belongs", &item);
        for (size_t other = 0; other < count; other++) {
            expect(town, GEOSIntersects(outlines[other], outline) == 0, "meets another", &item);
        }
        assert_in_range(count, 0, WR_COUNT_OF(outlines) - 1);
        outlines[count++] = outline;
    }
}

/* Checks that each point of interest is inside its building. */
static void check_pois(town_model *town) {
    warren_town_poi poi;
    for (; warren_town_poi_at(town->map, town->poi_count, &poi); town->poi_count++) {
        const GEOSGeometry *point =
            geos_retain(GEOSGeom_createPointFromXY(poi.point.x, poi.point.y));
        assert_int_equal(GEOSContains(get_region_geometry(town, poi.region), point), 1);
    }
}

/* Generates a town and checks every invariant. Only `counts` of the result remains valid. */
static town_model check_town(long seed, const char *settings) {
    warren_map *map = test_compile_and_generate("town", seed, "%s", settings);
    town_model town = {map};
    (void)snprintf(town.context, sizeof town.context, "seed %ld with %s", seed, settings);
    load_items(&town);
    check_network(&town);
    check_lots(&town);
    check_coast(&town);
    check_pois(&town);
    for (const town_item *item = town.items; item < town.items + town.count; item++) {
        if (item->part.kind == WARREN_TOWN_BUILDING) {
            check_building(&town, item);
        } else if (item->part.kind == WARREN_TOWN_STREET) {
            check_crossings(&town, item);
        }
    }
    GEOSSTRtree_destroy(town.index);
    free(town.items);
    geos_clear();
    warren_map_free(map);
    return town;
}

static void test_default_town_has_every_part_kind(void **) {
    for (long seed = 0; seed < test_scale_iterations(2); seed++) {
        town_model town = check_town(seed, "");
        assert_in_range(town.counts[WARREN_TOWN_BUILDING], 1500, 5000);
        assert_in_range(town.counts[WARREN_TOWN_GATE], 3, 14);
        assert_in_range(town.counts[WARREN_TOWN_TOWER], 15, 100);
        assert_in_range(town.counts[WARREN_TOWN_BRIDGE], 1, 8);
        assert_int_equal(town.counts[WARREN_TOWN_RIVER], 1);
    }
}

/* In these, a bridge starts exactly at a corner of the bank, or ends at the edge of the map. */
static void test_degenerate_crossings_have_bridges(void **) {
    assert_int_equal(check_town(26, "").counts[WARREN_TOWN_BRIDGE], 2);
    assert_true(check_town(61, "size=300x300 extent=2 coast=yes").counts[WARREN_TOWN_BRIDGE] > 0);
}

static void test_every_splitter_works_at_every_stage(void **) {
    for (size_t round = 0, iteration = 0; round < (size_t)test_scale_iterations(2); round++) {
        for (size_t i = 0; test_get_splitter_name(i); i++, iteration++) {
            char settings[160];
            (void)snprintf(settings, sizeof settings,
                           "size=600x500 coast=%d split=%s block-split=%s lot-split=%s",
                           (int)((i + round / 2) % 2), test_get_splitter_name(i),
                           test_get_cyclic_splitter_name(i + round),
                           round % 2 ? test_get_cyclic_splitter_name(3 * i + round / 2)
                                     : "terrace");
            assert_true(check_town((long)iteration, settings).counts[WARREN_TOWN_BUILDING] > 200);
        }
    }
}

static void test_extreme_settings_keep_invariants(void **) {
    static const char *const cases[] = {"size=100x100",
                                        "size=1500x100",
                                        "size=130x700 main-streets=2",
                                        "size=300x300 main-streets=12 winding=100%",
                                        "size=400x400 extent=0.1",
                                        "size=300x300 extent=2",
                                        "size=400x400 main-streets=3 winding=0 sprawl=10",
                                        "size=100x100 extent=0.1"};
    for (size_t iteration = 0; iteration < WR_COUNT_OF(cases) * (size_t)test_scale_iterations(1);
         iteration++) {
        for (int has_coast = 0; has_coast < 2; has_coast++) {
            char settings[160];
            (void)snprintf(settings, sizeof settings, "%s coast=%d",
                           cases[iteration % WR_COUNT_OF(cases)], has_coast);
            town_model town = check_town((long)iteration, settings);
            assert_true(town.counts[WARREN_TOWN_STREET] > 0);
            assert_int_equal(town.counts[WARREN_TOWN_SEA] > 0, has_coast);
        }
    }
}

static void test_every_population_has_its_buildings_and_harbor(void **) {
    static const int populations[] = {20, 60, 200, 600, 999, 1000, 3000};
    for (long seed = 0; seed < (long)WR_COUNT_OF(populations) * test_scale_iterations(2); seed++) {
        int population = populations[(size_t)seed % WR_COUNT_OF(populations)];
        bool has_coast = seed % 2;
        char settings[160];
        (void)snprintf(settings, sizeof settings, "population=%d coast=%d", population, has_coast);
        town_model town = check_town(seed, settings);
        double ratio = (double)town.counts[WARREN_TOWN_BUILDING] * 5 / population;
        if (ratio < 0.6 || ratio > 1.4 || town.poi_count < 2 ||
            (town.counts[WARREN_TOWN_PIER] > 0) != has_coast) {
            fail_msg("%s: %zu buildings, %zu points of interest, %zu piers", town.context,
                     town.counts[WARREN_TOWN_BUILDING], town.poi_count,
                     town.counts[WARREN_TOWN_PIER]);
        }
    }
}

static void test_estuary_leaves_no_sliver_of_land(void **) {
    constexpr double MIN_ISLET_AREA = 60;
    warren_recipe *recipe = test_compile_recipe("town", "population=60 coast=yes river=yes");
    for (long seed = 101; seed <= 100 + test_scale_iterations(40); seed++) {
        warren_map *map = test_generate_map(recipe, seed);
        const wr_town *town = wr_get_town(map);
        const GEOSGeometry *land = geos_from_shape(&(wr_shape){.box = map->bounds});
        const GEOSGeometry *inner = geos_retain(GEOSBuffer(land, -0.01, 1));
        land = geos_subtract(land, geos_retain(GEOSBuffer(geos_from_shape(&town->sea), 1e-3, 1)));
        land = geos_subtract(land, geos_from_shape(&town->water));
        for (int i = 0; i < GEOSGetNumGeometries(land); i++) {
            const GEOSGeometry *piece = GEOSGetGeometryN(land, i);
            if (geos_get_area(piece) < MIN_ISLET_AREA && GEOSContains(inner, piece) == 1) {
                fail_msg("seed %ld: an islet has an area of %g", seed, geos_get_area(piece));
            }
        }
        geos_clear();
        warren_map_free(map);
    }
    warren_recipe_free(recipe);
}

static void test_trees_leave_streets_in_view(void **) {
    for (long seed = 101; seed <= 100 + test_scale_iterations(12); seed++) {
        warren_map *map = test_compile_and_generate("town", seed, "population=60");
        const wr_town *town = wr_get_town(map);
        for (size_t i = 0; i < town->streets.count * town->trees.count; i++) {
            wr_town_path street = town->streets.items[i / town->trees.count];
            wr_town_circle tree = town->trees.items[i % town->trees.count];
            const GEOSGeometry *trunk =
                geos_retain(GEOSGeom_createPointFromXY(tree.center.x, tree.center.y));
            assert_true(compute_distance(geos_from_line(street.points, street.count), trunk) >
                        tree.radius);
        }
        geos_clear();
        warren_map_free(map);
    }
}

static void test_wall_and_river_can_be_disabled(void **) {
    for (long seed = 0; seed < test_scale_iterations(1); seed++) {
        town_model town = check_town(seed, "size=400x400 wall=no river=no");
        for (int kind = WARREN_TOWN_RIVER; kind <= WARREN_TOWN_GATE; kind++) {
            assert_int_equal(town.counts[kind] > 0, kind == WARREN_TOWN_STREET);
        }
    }
}

static void test_islands_and_holes_are_connected(void **) {
    const char *path = test_create_file(
        "isles.geojson", "{\"type\": \"MultiPolygon\", \"coordinates\": ["
                         "[[[0,0],[500,0],[520,180],[260,200],[250,420],[0,450],[0,0]],"
                         " [[60,300],[130,300],[120,380],[60,370],[60,300]]],"
                         "[[[330,280],[520,260],[500,430],[340,420],[330,280]]]]}");
    char settings[160];
    for (long seed = 0; seed < test_scale_iterations(3); seed++) {
        (void)snprintf(settings, sizeof settings, "boundary=%s split=%s", path,
                       test_get_cyclic_splitter_name((size_t)seed));
        assert_true(check_town(seed, settings).counts[WARREN_TOWN_BUILDING] > 300);
    }
}

/* A circle with a ripple of a metre, and a point every few centimetres. */
static void test_detailed_boundary_is_simplified_inward(void **) {
    constexpr int POINTS = 40000;
    constexpr int BYTES_PER_POINT = 32;
    static wr_point points[POINTS];
    static char text[POINTS * BYTES_PER_POINT];
    int length = sprintf(text, "{\"type\": \"Polygon\", \"coordinates\": [[");
    for (int i = 0; i < POINTS; i++) {
        wr_point direction = wr_degrees_to_direction(360.0 * i / POINTS);
        points[i] = wr_scale_point(direction, 200 + wr_degrees_to_direction(i * 7.2).x);
        length += sprintf(text + length, "%s[%.6f,%.6f]", i ? "," : "", points[i].x, points[i].y);
    }
    (void)sprintf(text + length, "]]}");
    warren_recipe *recipe =
        test_compile_recipe("town", "boundary=%s", test_create_file("coast.geojson", text));
    warren_map *map = test_generate_map(recipe, 1);
    for (int i = 0; i < POINTS; i++) {
        points[i] = wr_project_to_map(map->projection, points[i]);
    }
    wr_shape land = wr_get_region_shape(map->tree.items);
    wr_shape original = {map->bounds, &(wr_polygon){&(wr_ring){points, POINTS}, 1}};
    assert_in_range(wr_count_edges(land.polygon), 100, POINTS / 3);
    assert_true(wr_get_shape_area(&land) > 0.98 * WR_PI * 200 * 200);
    assert_int_equal(GEOSCovers(geos_from_shape(&original), geos_from_valid_shape(&land, "coast")),
                     1);
    warren_map_free(map);
    warren_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_default_town_has_every_part_kind),
        cmocka_unit_test(test_degenerate_crossings_have_bridges),
        cmocka_unit_test(test_every_splitter_works_at_every_stage),
        cmocka_unit_test(test_extreme_settings_keep_invariants),
        cmocka_unit_test(test_every_population_has_its_buildings_and_harbor),
        cmocka_unit_test(test_estuary_leaves_no_sliver_of_land),
        cmocka_unit_test(test_trees_leave_streets_in_view),
        cmocka_unit_test(test_wall_and_river_can_be_disabled),
        cmocka_unit_test(test_islands_and_holes_are_connected),
        cmocka_unit_test(test_detailed_boundary_is_simplified_inward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
