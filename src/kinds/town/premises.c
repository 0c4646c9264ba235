#include "kinds/town/premises.h"

#include <string.h>

#include <warren/regions.h>

#include "geometry/polygon.h"
#include "kinds/town/serialize.h"

/* Returns the score of `edge` as a front on `street`, which has `width`: the distance from its
 * midpoint to the kerb, divided by the cosine of its angle to the outward normal, plus a penalty
 * if it is too short for a door. Returns INFINITY if the street is behind it. */
static double score_front(wr_segment edge, wr_segment street, double width) {
    constexpr double SHORT_EDGE_PENALTY = 12; /* Divided by the length of an edge. */
    wr_point midpoint = wr_get_segment_midpoint(edge);
    wr_point offset = wr_subtract_points(midpoint, wr_get_nearest_segment_point(street, midpoint));
    double ahead = wr_dot(offset, wr_rotate_left(wr_get_segment_direction(edge)));
    return ahead > 0 ? wr_dot(offset, offset) / ahead - width / 2 +
                           SHORT_EDGE_PENALTY / wr_get_segment_length(edge)
                     : INFINITY;
}

/* The best front so far of a building with `outline` and `bounds`. */
typedef struct front_search {
    const wr_polygon *outline;
    wr_box bounds;
    wr_segment front;
    double score;
} front_search;

/* Updates `search` with the segments of `street` that are near enough to have a lower score. */
static void consider_street(front_search *search, const wr_town_path *street) {
    for (uint32_t i = 1; i < street->count; i++) {
        wr_segment segment = {street->points[i - 1], street->points[i]};
        if (!wr_do_boxes_intersect(
                wr_get_segment_bounds(segment),
                wr_inflate_box(search->bounds, search->score + street->width / 2))) {
            continue;
        }
        for (wr_edge_iterator edges = {search->outline}; wr_next_edge(&edges);) {
            double score = score_front(edges.segment, segment, street->width);
            search->front = score < search->score ? edges.segment : search->front;
            search->score = WR_MIN(score, search->score);
        }
    }
}

/* Returns the edge of `footprint` that is the best front on a street of `town`, or its first edge
 * if none faces one. */
static wr_segment find_front(const wr_town *town, const wr_shape *footprint) {
    constexpr double FIRST_MAX_SCORE = 40; /* It excludes most streets, and few fronts. */
    wr_box_outline storage;
    front_search search = {wr_get_outline(footprint, &storage), footprint->box};
    search.front = wr_get_ring_edge(search.outline->rings, 0);
    search.score = FIRST_MAX_SCORE;
    for (int pass = 0; pass < 2 && search.score == FIRST_MAX_SCORE; pass++) {
        search.score = pass == 0 ? FIRST_MAX_SCORE : INFINITY;
        for (size_t i = 0; i < town->streets.count; i++) {
            consider_street(&search, &town->streets.items[i]);
        }
    }
    return search.front;
}

/* Stores in `*index` the building of the point of interest whose number is `digits`. */
[[nodiscard]] static bool find_by_number(const wr_town *town, const char *digits, size_t *index,
                                         warren_error *error) {
    size_t number = 0;
    for (const char *digit = digits; *digit && number <= town->pois.count; digit++) {
        number = 10 * number + (size_t)(*digit - '0');
    }
    if (town->pois.count == 0) {
        return wr_fail(error, WARREN_ERROR_USAGE,
                       "there is no point of interest %s: this town has none; name a building by "
                       "its region path, the property 'path' in the town's GeoJSON",
                       digits);
    }
    if (number < 1 || number > town->pois.count) {
        return wr_fail(error, WARREN_ERROR_USAGE,
                       "there is no point of interest %s; this town has 1 to %lu", digits,
                       (unsigned long)town->pois.count);
    }
    *index = town->pois.items[number - 1].building;
    return true;
}

/* Stores in `*index` the building whose region, or whose lot's region, has `path`. */
[[nodiscard]] static bool find_by_path(const warren_map *map, const char *path, size_t *index,
                                       warren_error *error) {
    const wr_town *town = wr_get_town(map);
    uint32_t region = warren_region_find(map, path);
    for (*index = 0; region != WARREN_NO_REGION && *index < town->buildings.count; ++*index) {
        uint32_t building = town->buildings.items[*index].region;
        if (region == building || region == map->tree.items[building].parent) {
            return true;
        }
    }
    char example[128] = "";
    if (town->buildings.count > 0) {
        warren_region_path(map, town->buildings.items->region, example, sizeof example);
    }
    return wr_fail(error, WARREN_ERROR_USAGE,
                   "'%s' is %s; this town has %lu points of interest, numbered from 1, and %lu "
                   "buildings%s%s",
                   path,
                   region == WARREN_NO_REGION ? "neither a number nor the path of a region"
                                              : "the path of a region that is not a building",
                   (unsigned long)town->pois.count, (unsigned long)town->buildings.count,
                   *example ? ", with paths such as " : "", example);
}

bool wr_find_premises(const warren_map *map, const char *selector, wr_premises *premises,
                      warren_error *error) {
    const wr_town *town = wr_get_town(map);
    if (!town) {
        return wr_fail(error, WARREN_ERROR_USAGE,
                       "only a town has buildings to enter, and this map is a %s", map->ops->noun);
    }
    size_t index = 0;
    bool is_number = *selector && selector[strspn(selector, "0123456789")] == '\0';
    if (!(is_number ? find_by_number(town, selector, &index, error)
                    : find_by_path(map, selector, &index, error))) {
        return false;
    }
    const wr_building *building = &town->buildings.items[index];
    wr_shape footprint = wr_get_town_shape(map, building->region);
    *premises = (wr_premises){
        .region = building->region,
        .footprint = footprint,
        .wings = building->wings,
        .wing_count = building->wing_count,
        .height = building->height,
        .front = find_front(town, &footprint),
        .type = wr_building_use_names[building->use],
        .plan = wr_building_use_names[building->use == WR_USE_GUILDHALL ? WR_USE_MANOR
                                                                        : building->use]};
    for (uint32_t i = 0; i < town->pois.count; i++) {
        const wr_poi *poi = &town->pois.items[i];
        if (poi->building == index) {
            premises->number = i + 1;
            premises->name = poi->name;
            premises->owner = poi->owner;
            premises->note = poi->note;
        }
    }
    return true;
}
