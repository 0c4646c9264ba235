#include "kinds/town/settlement.h"

#include <string.h>

#include "base/number.h"
#include "geometry/measure.h"
#include "recipe/population.h"

/* Fitted to the built-in recipe, in square metres inside the wall. */
constexpr double AREA_PER_BUILDING = 106;
constexpr double FIXED_AREA = 1500;
constexpr double WALL_BAND_WIDTH = 7; /* What the wall and its street take from the radius. */

/* The factors by which the radius grows to make up for the ground that water takes. */
constexpr double RIVER_RADIUS_FACTOR = 1.035;
constexpr double COAST_RADIUS_FACTOR = 1.16;

/* Where the feature is auto and may be absent. */
constexpr double COAST_PROBABILITY = 0.45;
constexpr double RIVER_PROBABILITY = 0.6;
constexpr double INNER_WALL_PROBABILITY = 0.35;

constexpr int MIN_WALLED_POPULATION = 250;
constexpr double MAX_EXTENT = 0.9; /* Beyond it, the edge of the map cuts off much of the town. */
constexpr double MAP_ASPECT_RATIO = 1.2;

/* Returns whether the feature `property` is present, which has `probability` if it is auto. */
static bool sample_feature(const wr_element *town, wr_property property, wr_seed seed,
                           double probability) {
    wr_feature_switch value = (wr_feature_switch)wr_get_keyword(town, property);
    return value == WR_FEATURE_AUTO ? wr_random_bool(seed, probability) : value == WR_FEATURE_ON;
}

/* Chooses the plan, the wall, the river and the coast. */
static void choose_features(const wr_element *town, wr_settlement *settlement) {
    constexpr double ALWAYS_WALLED_POPULATION = 9000;
    double population = settlement->population;
    bool is_small = settlement->has_population && population < WR_MIN_TOWN_POPULATION;
    double wall_probability = !settlement->has_population ? 1
                              : is_small ? 0
                                         : 0.4 + 0.6 * population / ALWAYS_WALLED_POPULATION;
    settlement->has_wall = sample_feature(
        town, WR_P_TOWN_WALL, WR_DERIVE_NAMED_SEED(town->seed, "walled"), wall_probability);
    settlement->has_river =
        sample_feature(town, WR_P_RIVER, WR_DERIVE_NAMED_SEED(town->seed, "riverine"),
                       settlement->has_population ? RIVER_PROBABILITY : 1);
    settlement->has_coast =
        !wr_has_value(town, WR_P_BOUNDARY) &&
        sample_feature(town, WR_P_COAST, WR_DERIVE_NAMED_SEED(town->seed, "coastal"),
                       COAST_PROBABILITY);
    wr_element village;
    settlement->is_village = is_small && !settlement->has_wall &&
                             wr_make_child(town, WR_P_VILLAGE, 0, town->seed, NULL, &village);
    settlement->plan = settlement->is_village ? village : *town;
}

/* Returns the radius that holds the population of `settlement`. */
static double compute_radius(const wr_settlement *settlement) {
    double building_count = settlement->population / WR_PEOPLE_PER_BUILDING;
    double water_factor = (settlement->has_river ? RIVER_RADIUS_FACTOR : 1) *
                          (settlement->has_coast ? COAST_RADIUS_FACTOR : 1);
    if (settlement->is_village) {
        return 20 + 16 * sqrt(building_count) * water_factor;
    }
    double radius = sqrt((FIXED_AREA + AREA_PER_BUILDING * building_count) / WR_PI);
    return (radius + (settlement->has_wall ? WALL_BAND_WIDTH : 0)) * water_factor;
}

/* Gives the map the size at which `settlement` has the town's `extent`. */
[[nodiscard]] static bool derive_size(wr_layout *layout, const wr_element *town,
                                      const wr_settlement *settlement, wr_shape *land) {
    constexpr double SIZE_STEP = 10;
    double extent = wr_get_number(town, WR_P_EXTENT);
    if (extent > MAX_EXTENT) {
        return wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE,
                          wr_get_property_span(town, WR_P_EXTENT),
                          "with a population, 'extent' must be at most %s, or the houses would "
                          "not fit on the map; got %s",
                          wr_format_number(MAX_EXTENT).text, wr_format_number(extent).text);
    }
    double depth = 2 * settlement->radius / extent / sqrt(MAP_ASPECT_RATIO);
    *land = (wr_shape){.box = {0, 0, SIZE_STEP * ceil(MAP_ASPECT_RATIO * depth / SIZE_STEP),
                               SIZE_STEP * ceil(depth / SIZE_STEP)}};
    layout->map->bounds = land->box;
    return wr_set_region_shape(layout->map->tree.items, land, layout->arena);
}

/* Fails with an error unless `settlement` fits in `box`. The test does not depend on the seed. */
[[nodiscard]] static bool check_population_fits(const wr_layout *layout, const wr_element *town,
                                                wr_settlement settlement, wr_box box) {
    settlement.has_wall = wr_get_keyword(town, WR_P_TOWN_WALL) != WR_FEATURE_OFF;
    settlement.has_river = wr_get_keyword(town, WR_P_RIVER) != WR_FEATURE_OFF;
    settlement.has_coast = wr_get_keyword(town, WR_P_COAST) != WR_FEATURE_OFF;
    double min_side = ceil(2 * compute_radius(&settlement) / MAX_EXTENT);
    double width = wr_get_box_width(box);
    double depth = wr_get_box_depth(box);
    /* The outline of the town follows the map's aspect ratio up to 2. */
    return WR_MIN(width * depth, 2 * WR_MIN(width, depth) * WR_MIN(width, depth)) >=
               min_side * min_side ||
           wr_fail_at(layout->error, WARREN_ERROR_IMPOSSIBLE,
                      wr_get_property_span(town, WR_P_POPULATION),
                      "a population of %d needs a size of at least %dx%d; got %sx%s; leave out "
                      "the size and it follows from the population",
                      (int)settlement.population, (int)min_side, (int)min_side,
                      wr_format_number(width).text, wr_format_number(depth).text);
}

/* Sets the radius of `settlement` from its population, and derives or validates `*land`. */
[[nodiscard]] static bool fit_population(wr_layout *layout, const wr_element *town, wr_shape *land,
                                         wr_settlement *settlement) {
    if (settlement->has_wall && settlement->population < MIN_WALLED_POPULATION) {
        return wr_fail_at(
            layout->error, WARREN_ERROR_IMPOSSIBLE, wr_get_property_span(town, WR_P_TOWN_WALL),
            "a wall needs a population of at least %d to enclose a market and its streets; got %d",
            MIN_WALLED_POPULATION, (int)settlement->population);
    }
    settlement->radius = compute_radius(settlement);
    return wr_has_value(town, WR_P_WIDTH) || wr_has_value(town, WR_P_DEPTH)
               ? check_population_fits(layout, town, *settlement, land->box)
               : derive_size(layout, town, settlement, land);
}

/* Returns the number of roads that lead out of `settlement`. */
static size_t choose_road_count(const wr_element *town, const wr_settlement *settlement) {
    if (wr_has_value(town, WR_P_MAIN_STREETS)) {
        return (size_t)wr_get_integer(town, WR_P_MAIN_STREETS);
    }
    double population = settlement->has_population ? settlement->population : INFINITY;
    int min_count = population < 300 ? 2 : population < 5000 ? 3 : 4;
    int count = wr_random_int(WR_DERIVE_NAMED_SEED(town->seed, "roads"), min_count,
                              population < 100 ? 2 : min_count + min_count / 2);
    return (size_t)(settlement->has_coast ? WR_MAX(count - count / 3, 2) : count);
}

bool wr_plan_settlement(wr_layout *layout, const wr_element *town, wr_shape *land,
                        wr_settlement *settlement) {
    constexpr double MIN_INNER_WALL_RADIUS = 300;
    bool has_boundary = wr_has_value(town, WR_P_BOUNDARY);
    *settlement =
        (wr_settlement){.has_population = !has_boundary && wr_has_value(town, WR_P_POPULATION),
                        .population = (double)wr_get_integer(town, WR_P_POPULATION)};
    choose_features(town, settlement);
    if (settlement->has_population) {
        if (!fit_population(layout, town, land, settlement)) {
            return false;
        }
    } else {
        wr_shape component;
        if (!wr_find_largest_component(&layout->temporary, land, &component)) {
            return false;
        }
        double area = wr_get_shape_area(&component);
        settlement->radius = wr_get_number(town, WR_P_EXTENT) * sqrt(area) / 2;
        settlement->population = WR_PEOPLE_PER_BUILDING / AREA_PER_BUILDING *
                                 WR_MIN(WR_PI * settlement->radius * settlement->radius, area);
        settlement->radius *= settlement->has_coast ? sqrt(COAST_RADIUS_FACTOR) : 1;
    }
    bool is_large = settlement->has_wall && settlement->radius >= MIN_INNER_WALL_RADIUS;
    settlement->has_inner_wall =
        !settlement->is_village &&
        sample_feature(town, WR_P_INNER_WALL, WR_DERIVE_NAMED_SEED(town->seed, "old wall"),
                       is_large && !has_boundary ? INNER_WALL_PROBABILITY : 0);
    settlement->road_count = choose_road_count(town, settlement);
    return true;
}

bool wr_make_plan_item(const wr_settlement *settlement, wr_property property, size_t index,
                       wr_element *child) {
    const wr_element *plan = &settlement->plan;
    const char *name = wr_properties[property].name;
    wr_seed seed = wr_derive_seed(plan->seed ^ wr_hash_text(name, strlen(name)), index);
    return wr_make_child(plan, property, index, seed, NULL, child) &&
           settlement->population >= wr_get_number(child, WR_P_MIN_POPULATION) &&
           (!wr_has_value(child, WR_P_MAX_POPULATION) ||
            settlement->population <= wr_get_number(child, WR_P_MAX_POPULATION));
}
