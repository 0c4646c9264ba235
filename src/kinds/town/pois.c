#include "kinds/town/pois.h"

#include <string.h>

#include "base/sort.h"
#include "geometry/measure.h"
#include "kinds/town/facts.h"

/* The best of some random houses becomes the point of interest: one for this many square metres of
 * its preferred area, since large houses are rare. */
constexpr double AREA_PER_CANDIDATE = 3;

/* What a house gains by having all of the preferred area. */
constexpr double AREA_SCORE = 6;

/* What an inn or a smithy gains by standing within this many metres of a main street. */
constexpr double ROADSIDE_SCORE = 1;
constexpr double ROADSIDE_DISTANCE = 22;

/* For each use, the footprint in square metres above which a house is large enough. */
static const double preferred_areas[WR_USE_COUNT] = {
    [WR_USE_HOUSE] = 50,  [WR_USE_INN] = 150,    [WR_USE_SHOP] = 70,
    [WR_USE_SMITHY] = 70, [WR_USE_TEMPLE] = 120, [WR_USE_MANOR] = 170,
    [WR_USE_TOWER] = 60,  [WR_USE_KEEP] = 200,   [WR_USE_GUILDHALL] = 160};

static wr_shape get_footprint(const wr_town_context *context, uint32_t building) {
    return wr_get_town_shape(context->layout->map, context->town->buildings.items[building].region);
}

/* Returns how well `building` suits `element`: it is large enough, near its `site`, and away from
 * the other points of interest. Returns -INFINITY if it is one of those, or has another use. */
static double score_house(const wr_town_site *site, const wr_element *element, wr_building_use use,
                          uint32_t building) {
    const wr_town_context *context = site->context;
    wr_shape footprint = get_footprint(context, building);
    wr_point point = wr_get_box_center(footprint.box);
    double spacing = 0.25 * site->radius;
    double squared_distance = spacing * spacing;
    for (size_t i = 0; i < context->pois.count; i++) {
        squared_distance =
            WR_MIN(squared_distance, wr_get_squared_distance(context->pois.items[i].point, point));
    }
    wr_building_use current = context->town->buildings.items[building].use;
    if (squared_distance == 0 || (current != WR_USE_HOUSE && current != use)) {
        return -INFINITY;
    }
    return AREA_SCORE * WR_MIN(wr_get_shape_area(&footprint) / preferred_areas[use], 1) +
           sqrt(squared_distance) / spacing -
           2 * fabs(wr_get_radial_position(site, point) - wr_get_number(element, WR_P_SITE));
}

/* Fails with an error unless each of the `wards` of `element` is the name of an element. */
[[nodiscard]] static bool check_ward_names(const wr_layout *layout, const wr_element *element) {
    for (size_t i = 0; i < wr_count_items(element, WR_P_WARDS); i++) {
        const char *name = wr_get_text_at(element, WR_P_WARDS, i);
        bool exists = name == NULL;
        for (size_t kind = 0; !exists && kind < layout->map->element_kind_count; kind++) {
            const char *other = layout->map->element_kinds[kind].name;
            exists = other[0] == name[0] && strcmp(other, name) == 0;
        }
        if (!exists) {
            return wr_fail_at(layout->error, WARREN_ERROR_INPUT,
                              wr_get_property_span(element, WR_P_WARDS),
                              "'wards' names '%.60s', but the town has no such element; write the "
                              "name of an element with 'display: ward'",
                              name);
        }
    }
    return true;
}

typedef WR_ARRAY(wr_building_range) building_ranges;

/* Appends to `ranges` the buildings of each ward that `element` lists in `wards`, or all buildings
 * if it lists none or this is a village. Returns false if out of memory. */
[[nodiscard]] static bool find_suitable_wards(const wr_town_context *context,
                                              const wr_element *element, building_ranges *ranges) {
    wr_layout *layout = context->layout;
    const warren_map *map = layout->map;
    size_t name_count = context->settlement.is_village ? 0 : wr_count_items(element, WR_P_WARDS);
    uint32_t building_count = (uint32_t)context->town->buildings.count;
    bool ok = name_count > 0 || building_count == 0 ||
              WR_PUSH(&layout->scratch, ranges, (wr_building_range){0, building_count});
    for (size_t i = 0; i < name_count; i++) {
        const char *name = wr_get_text_at(element, WR_P_WARDS, i);
        for (size_t ward = 0; ok && name && ward < context->ward_count; ward++) {
            wr_building_range range = context->ward_buildings[ward];
            uint32_t region = context->town->parcels.items[ward].region;
            const char *kind = map->element_kinds[map->tree.items[region].kind].name;
            ok = range.end == range.first || kind[0] != name[0] || strcmp(kind, name) != 0 ||
                 WR_PUSH(&layout->scratch, ranges, range);
        }
    }
    return ok;
}

/* Makes the best of a few houses the point of interest `element`, unless no ward suits it. Returns
 * false after an error. */
[[nodiscard]] static bool assign_house(const wr_town_site *site, const wr_element *element) {
    wr_town_context *context = site->context;
    building_ranges ranges = {};
    wr_building_use use = wr_get_building_use(element);
    int candidate_count = (int)(preferred_areas[use] / AREA_PER_CANDIDATE);
    int64_t cost = candidate_count * (int64_t)context->pois.count +
                   (int64_t)(wr_count_items(element, WR_P_WARDS) *
                             (context->ward_count + context->layout->map->element_kind_count));
    if (!wr_consume_budget(context->layout, element, cost) ||
        !check_ward_names(context->layout, element) ||
        !find_suitable_wards(context, element, &ranges)) {
        return false;
    }
    bool serves_travelers = use == WR_USE_INN || use == WR_USE_SMITHY;
    wr_seed stream = WR_DERIVE_NAMED_SEED(element->seed, "house");
    uint32_t best = 0;
    double best_score = -INFINITY;
    for (int i = 0; ranges.count > 0 && i < candidate_count; i++) {
        wr_building_range range =
            ranges.items[wr_random_index(wr_advance_seed(&stream), (uint32_t)ranges.count)];
        uint32_t building =
            range.first + wr_random_index(wr_advance_seed(&stream), range.end - range.first);
        double score = score_house(site, element, use, building);
        if (serves_travelers && score + ROADSIDE_SCORE > best_score) {
            wr_point point = wr_get_box_center(get_footprint(context, building).box);
            score += ROADSIDE_SCORE * wr_is_near_road(site, point, ROADSIDE_DISTANCE);
        }
        best = score > best_score ? building : best;
        best_score = WR_MAX(score, best_score);
    }
    if (best_score == -INFINITY) {
        return true;
    }
    wr_building *building = &context->town->buildings.items[best];
    building->use = use;
    building->color = wr_get_color(element, WR_P_COLOR, building->color);
    return wr_add_pending_poi(context, element, best);
}

/* Returns the name of the innermost ward that has `building`, or NULL. */
static const char *find_ward_name(const wr_town_context *context, uint32_t building) {
    for (size_t ward = context->ward_count; ward-- > 0;) {
        if (building >= context->ward_buildings[ward].first &&
            building < context->ward_buildings[ward].end) {
            return context->town->parcels.items[ward].name;
        }
    }
    return NULL;
}

/* Returns the middle of the ridge of the largest wing of `building`. */
static wr_point find_main_ridge(const wr_building *building) {
    wr_point middle = {};
    double max_area = 0;
    for (const wr_wing *wing = building->wings; wing < building->wings + building->wing_count;
         wing++) {
        double area = wr_get_ring_area(wing->outline.points, wing->outline.count);
        middle = area > max_area ? wr_get_segment_midpoint(wing->ridge) : middle;
        max_area = WR_MAX(area, max_area);
    }
    return middle;
}

/* What is known while the text of a point of interest is composed. */
typedef struct poi_writer {
    const wr_element *element;
    wr_town_facts facts;
    wr_text_subject subject;
} poi_writer;

/* Adds the pending points of interest to the town, from north to south, and fills `writers`, which
 * has an item for each. Returns false if out of memory or budget. */
[[nodiscard]] static bool number_pois(wr_town_context *context, poi_writer *writers) {
    wr_town *town = context->town;
    wr_arena *scratch = &context->layout->scratch;
    size_t count = context->pois.count;
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, count);
    for (uint32_t i = 0; order && i < count; i++) {
        order[i] = (wr_sort_entry){wr_double_to_sort_key(context->pois.items[i].point.y), i};
    }
    bool ok = order && wr_sort_entries(order, count, scratch) &&
              wr_workspace_consume_budget(&context->temporary,
                                          (int64_t)count * (int64_t)context->ward_count);
    for (uint32_t i = 0; ok && i < count; i++) {
        const wr_pending_poi *pending = &context->pois.items[order[i].index];
        wr_poi poi = {pending->building, find_main_ridge(&town->buildings.items[pending->building]),
                      .ward = find_ward_name(context, pending->building)};
        writers[i] = (poi_writer){&pending->element, {context, .number = i + 1}};
        writers[i].subject =
            (wr_text_subject){pending->element.seed, wr_get_town_fact, &writers[i].facts};
        ok = WR_PUSH(context->persistent.arena, &town->pois, poi);
    }
    return ok;
}

/* Composes every owner and name, and then the notes, which may refer to those of another. */
[[nodiscard]] static bool compose_texts(const wr_town_context *context, poi_writer *writers) {
    wr_layout *layout = context->layout;
    wr_poi *pois = context->town->pois.items;
    uint32_t count = (uint32_t)context->town->pois.count;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        poi_writer *writer = &writers[i];
        ok = wr_compose_text(layout, &writer->subject, writer->element, WR_P_OWNER,
                             &pois[i].owner) &&
             wr_compose_text(layout, &writer->subject, writer->element, WR_P_NAME, &pois[i].name);
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        poi_writer *writer = &writers[i];
        if (count > 1) {
            wr_seed seed = WR_DERIVE_NAMED_SEED(writer->element->seed, "neighbor");
            writer->facts.neighbor_number = 1 + (i + 1 + wr_random_index(seed, count - 1)) % count;
        }
        ok = wr_compose_text(layout, &writer->subject, writer->element, WR_P_NOTE, &pois[i].note);
    }
    return ok;
}

bool wr_add_pois(const wr_town_site *site) {
    wr_town_context *context = site->context;
    const wr_settlement *settlement = &context->settlement;
    wr_arena *scratch = &context->layout->scratch;
    bool ok = true;
    for (size_t i = 0; ok && i < wr_count_items(&settlement->plan, WR_P_POINTS_OF_INTEREST); i++) {
        wr_arena_mark mark = wr_arena_get_mark(scratch);
        wr_element element;
        ok = !wr_make_plan_item(settlement, WR_P_POINTS_OF_INTEREST, i, &element) ||
             assign_house(site, &element);
        wr_arena_rewind(scratch, mark);
    }
    poi_writer *writers =
        ok ? WR_NEW(context->temporary.arena, poi_writer, context->pois.count) : NULL;
    return writers && number_pois(context, writers) && compose_texts(context, writers);
}
