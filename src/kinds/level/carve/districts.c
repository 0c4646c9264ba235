#include "kinds/level/carve/districts.h"

#include "kinds/level/symmetry/halves.h"
#include "layout/nested_bound.h"

/* Stores in `*low` and `*high` the extent along `axis` of district `index`. A district includes the
 * last lanes of the preceding road, where the streets of its rings then run. In a thick level every
 * region ends with its wall, so the last district includes the border. */
static void get_district_extent(const wr_level_context *context, const wr_districts *districts,
                                wr_axis axis, size_t index, int32_t *low, int32_t *high) {
    const wr_level *level = context->level;
    const int32_t *roads = districts->roads[axis].items;
    *low = index > 0
               ? roads[index - 1] + wr_get_road_width(context) - wr_get_corridor_width(context)
               : level->is_thick;
    *high = index < districts->roads[axis].count ? roads[index]
            : axis == WR_X                       ? level->width
                                                 : level->height;
}

/* Fails with an error if the body of `district` groups more copies of its own bodies than the
 * limits allow, as when each element contains the next one twice. */
[[nodiscard]] static bool check_body_limits(wr_layout *layout, const wr_layout_node *district) {
    wr_layout_node body = *district;
    wr_seed seed = wr_derive_child_seed(layout, district->element.seed, 0);
    return wr_needs_position(&district->element, WR_P_BODY) ||
           !wr_make_child(&district->element, WR_P_BODY, 0, seed, NULL, &body.element) ||
           !wr_get_display(&body.element)->is_passive || wr_check_nested_limits(layout, &body);
}

/* Reduces `district`, one of `district_count` in a level that has a `symmetry`, to its first half.
 * Returns false after reporting an error. */
[[nodiscard]] static bool halve_level(const wr_level_context *context, size_t district_count,
                                      wr_layout_node *district) {
    /* An axial room stands for one leaf and not two, so a `room-count` needs more of them. */
    constexpr double LEAF_DENSITY_FACTOR = 1.25;
    if (district_count > 1) {
        return wr_fail_at(context->layout->error, WARREN_ERROR_INPUT,
                          wr_get_property_span(context->element, WR_P_SYMMETRY),
                          "a level with roads cannot have a 'symmetry' as a whole; set it on an "
                          "element of its body");
    }
    context->layout->scope.leaf_density *= LEAF_DENSITY_FACTOR;
    return wr_halve_node(context->layout, district);
}

bool wr_lay_out_districts(const wr_level_context *context, wr_districts *districts) {
    wr_layout *layout = context->layout;
    size_t column_count = districts->roads[WR_X].count + 1;
    size_t district_count = column_count * (districts->roads[WR_Y].count + 1);
    districts->first_region = (uint32_t)layout->map->tree.count;
    layout->scope.has_overlaps = false;
    if (wr_rect_is_empty(wr_get_level_interior(context->level))) {
        return true;
    }
    if (district_count > 1 &&
        wr_add_regions(layout, context->element, context->region, district_count) == WR_NO_REGION) {
        return false;
    }
    for (size_t i = 0; i < district_count; i++) {
        wr_rect rect;
        get_district_extent(context, districts, WR_X, i % column_count, &rect.left, &rect.right);
        get_district_extent(context, districts, WR_Y, i / column_count, &rect.top, &rect.bottom);
        wr_layout_node district = {
            *context->element, context->region, {.box = wr_rect_to_box(rect)}};
        if (district_count > 1) {
            district.region = districts->first_region + (uint32_t)i;
            district.element.seed = wr_derive_child_seed(layout, context->element->seed, i);
            layout->map->tree.items[district.region].rect = rect;
        }
        if ((wr_is_level_symmetric(context) && !halve_level(context, district_count, &district)) ||
            !check_body_limits(layout, &district) || !wr_lay_out_bodies(layout, &district)) {
            return false;
        }
    }
    districts->has_overlaps = layout->scope.has_overlaps;
    return true;
}
