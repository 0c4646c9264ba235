#include "kinds/scene/size_bounds.h"

#include <string.h>

#include "kinds/scene/displays.h"
#include "kinds/scene/textures/texture.h"
#include "recipe/selector.h"

/* A search for the maximum of a measure over every alternative of a value. */
typedef struct bound_query {
    wr_budget *budget;
    int axis;
    double available;

    /* Measures an element whose display does not depend on its seed. */
    double (*measure_element)(const struct bound_query *query, const wr_element *element);
    double null_measure;
} bound_query;

/* Returns an upper bound on the length `property` of `element`, where percentages refer to
 * `parent`, or INFINITY if the value mixes percentages and numbers. */
static double get_max_length(const bound_query *query, const wr_element *element,
                             wr_property property, double parent) {
    const wr_value *value = wr_get_item(element, property, 0);
    if (!wr_budget_consume(query->budget, value->count)) {
        return INFINITY;
    }
    wr_value_bounds bounds = wr_get_value_bounds(value);
    if (bounds.has_fraction && bounds.has_number) {
        return INFINITY;
    }
    return WR_MAX(bounds.high, 0) * (bounds.has_fraction ? parent : 1);
}

/* Returns the maximum measure of the styles that `link` can select, or INFINITY if the display of
 * one of them is random. */
static double find_max_over_variants(const bound_query *query, const wr_link *link) {
    double maximum = 0;
    for (size_t i = 0; i < link->variants.count && maximum < INFINITY; i++) {
        const wr_element element = {.style = link->variants.items[i].style};
        if (!wr_budget_consume(query->budget, WR_SCENE_ELEMENT_COST) ||
            wr_get_item(&element, WR_P_DISPLAY, 0)->kind == WR_VALUE_CHOICE) {
            return INFINITY;
        }
        double measure = wr_is_display_none(&element) ? query->null_measure
                                                      : query->measure_element(query, &element);
        maximum = WR_MAX(maximum, measure);
    }
    return maximum;
}

/* Returns the maximum measure of the elements, nulls and images that `value` can give. An image is
 * measured by its area. The recursion is as deep as the value's nesting, which is limited. */
static double find_max_measure(const bound_query *query, const wr_value *value) {
    if (!wr_budget_consume(query->budget, 1)) {
        return INFINITY;
    }
    if (value->kind == WR_VALUE_ELEMENT) {
        return find_max_over_variants(query, value->link);
    }
    if (value->kind == WR_VALUE_FILE) {
        const wr_image *image = value->file->root->image;
        return (double)image->width * image->height;
    }
    if (value->kind != WR_VALUE_CHOICE && value->kind != WR_VALUE_LIST) {
        return query->null_measure;
    }
    double maximum = 0;
    for (size_t i = 0; i < value->count && maximum < INFINITY; i++) {
        double measure = find_max_measure(query, &value->items[i]);
        maximum = WR_MAX(maximum, measure);
    }
    return maximum;
}

/* Returns an upper bound on the length of `body` along the query's axis, or INFINITY if it sets
 * none or is a row, which can grow. */
static double get_max_body_length(const bound_query *query, const wr_element *body) {
    wr_property property = wr_get_size_property(query->axis);
    return wr_has_value(body, property) && !wr_get_scene_capabilities(body)->is_row
               ? get_max_length(query, body, property, query->available)
               : INFINITY;
}

double wr_get_max_filler_step(wr_layout *layout, const wr_element *filler, int axis,
                              double available) {
    const bound_query query = {.budget = &layout->budget,
                               .axis = axis,
                               .available = available,
                               .measure_element = get_max_body_length,
                               .null_measure = INFINITY};
    return find_max_measure(&query, filler->style->values[WR_P_BODY]) +
           get_max_length(&query, filler, WR_P_PADDING, available);
}

/* Returns an upper bound on the area of `sprite` if it is a colour or constant rows of `pixels`,
 * and otherwise INFINITY. */
static double get_max_plain_sprite_area(const bound_query *query, const wr_element *sprite) {
    if (wr_get_scene_capabilities(sprite)->texture_layout != WR_TEXTURE_PLAIN ||
        wr_has_value(sprite, WR_P_TEXTURE) || wr_has_value(sprite, WR_P_BUMP_MAP)) {
        return INFINITY;
    }
    double width = get_max_length(query, sprite, WR_P_WIDTH, query->available);
    double height =
        get_max_length(query, sprite, wr_get_texture_height_property(sprite), query->available);
    size_t row_count = wr_count_items(sprite, WR_P_PIXELS);
    for (size_t i = 0; i < row_count; i++) {
        const wr_value *row = wr_get_item(sprite, WR_P_PIXELS, i);
        if (row->kind != WR_VALUE_TEXT) {
            return INFINITY;
        }
        size_t length = strlen(row->text);
        if (!wr_budget_consume(query->budget, 1 + (int64_t)length)) {
            return INFINITY;
        }
        width = WR_MAX(width, (double)length);
    }
    double area = WR_MAX(ceil(width), 1) * WR_MAX(ceil(height), WR_MAX((double)row_count, 1));
    /* A sprite with neither pixels nor a colour is null. */
    return row_count > 0 ? area : WR_MAX(area, query->null_measure);
}

double wr_get_max_sprite_area(wr_layout *layout, const wr_element *material) {
    const bound_query query = {.budget = &layout->budget,
                               .available = WR_TEXTURE_CELL_SIDE,
                               .measure_element = get_max_plain_sprite_area,
                               .null_measure = WR_NULL_SPRITE_AREA};
    double area = find_max_measure(&query, wr_get_item(material, WR_P_POINTS_TEXTURE, 0));
    return WR_MIN(area, (double)WR_MAX_PATTERN_SIDE * WR_MAX_PATTERN_SIDE);
}
